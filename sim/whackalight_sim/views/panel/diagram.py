"""Draws the phase machine: its phases in a ring, and an arrow for each step seen so far."""

from functools import lru_cache
from math import atan2, cos, dist, pi, sin, tau
from typing import NamedTuple

from whackalight_sim.inspector.phases import Arrow, Cause, Machine, State
from whackalight_sim.views.panel.pen import (
    BLUE,
    DARK_INK,
    DIM,
    FAINT,
    GLASS,
    GOLD,
    PRINT,
    WHITE,
    Box,
    Pen,
    Point,
)

SIZE = (400, 262)
MIDDLE, RING = (200, 131), (140, 86)
BEND = 15  # Each arrow bows this far to its left, so that two between the same phases lie apart.
CLOSE, WIDE_BEND = 34, 42  # Phases with less room between them are joined round their sides.
CURVE_POINTS = 40
HEAD, CLEAR_BY = 9, 17
MOST_KEPT_APART = 30  # With more arrows than this, no mark would find a clear place.
CAUSE_INKS = {Cause.TIME: BLUE, Cause.BUTTON: GOLD}
OLD_ARROW = "#55639e"
GLOW = "#ff7a1e"


class Node(NamedTuple):
    x: float
    y: float
    half_width: float
    half_height: float

    def box(self, grow: float = 0) -> Box:
        across, down = self.half_width + grow, self.half_height + grow
        return self.x - across, self.y - down, self.x + across, self.y + down

    def is_within(self, gap: float, other: "Node") -> bool:
        across, down = abs(other.x - self.x), abs(other.y - self.y)
        return max(across - 2 * self.half_width, down - 2 * self.half_height) < gap

    def holds(self, point: Point) -> bool:
        left, top, right, bottom = self.box(3)
        return left < point[0] < right and top < point[1] < bottom


class Route(NamedTuple):
    path: list[Point]
    marked_at: int


def draw_diagram(pen: Pen, machine: Machine) -> None:
    if not machine.phases:
        pen.write("No phases yet", (MIDDLE[0], 116), 16, DIM, "centre")
        pen.write("They appear as the game sets self.phase.", (MIDDLE[0], 142), 11, DIM, "centre")
        return
    nodes = _ring(machine.phases)
    if machine.state and machine.state.name in nodes:
        _glow(pen, nodes[machine.state.name])
    taken = machine.taken[:2] if machine.taken else None
    routes = _routes(tuple((nodes[each.source], nodes[each.target]) for each in machine.arrows))
    drawn = list(zip(machine.arrows, routes, strict=True))
    for arrow, route in sorted(drawn, key=lambda pair: pair[0][:2] == taken):
        _arrow(pen, route.path, WHITE if arrow[:2] == taken else OLD_ARROW)
    for name, node in nodes.items():
        is_lit = machine.state is not None and machine.state.name == name
        _phase(pen, name, node, machine.state if is_lit else None)
    for arrow, route in drawn:
        _causes(pen, arrow, route)


def draw_cause(pen: Pen, cause: Cause, centre: Point) -> None:
    """Time is a clock's face, and a button is a button."""
    (x, y), ink = centre, CAUSE_INKS[cause]
    pen.disc(centre, 8.5, GLASS)
    pen.disc(centre, 7, ink)
    if cause is Cause.TIME:
        pen.line([(x, y - 4.6), (x, y), (x + 3.6, y + 1.6)], GLASS, 1.6)
    else:
        pen.disc(centre, 5, GLASS)
        pen.disc(centre, 3.7, ink)


def _ring(phases: tuple[str, ...]) -> dict[str, Node]:
    """The first phase is at the upper left, and the rest follow clockwise."""
    count = len(phases)
    if count == 1:
        return {phases[0]: Node(*MIDDLE, 60, 20)}
    size = (47, 19) if count <= 6 else (37, 13) if count <= 9 else (30, 11)
    first = pi if count % 2 == 0 else -pi / 2 - tau / count * ((count + 1) // 4)
    # An odd ring has a phase at its top and none at its bottom, so it is lowered to the middle.
    y = MIDDLE[1] + (count % 2) * RING[1] * (1 - cos(pi / count)) / 2
    across, down = RING[0] + (47 - size[0]) / 2, RING[1] + (19 - size[1])
    angles = (first + tau * place / count for place in range(count))
    return {
        name: Node(MIDDLE[0] + across * cos(angle), y + down * sin(angle), *size)
        for name, angle in zip(phases, angles, strict=True)
    }


@lru_cache(maxsize=4)
def _routes(ends: tuple[tuple[Node, Node], ...]) -> list[Route]:
    paths, routes = [_path(*pair) for pair in ends], []
    for (source, target), path in zip(ends, paths, strict=True):
        others = [point for each in paths if each is not path for point in each[::2]]
        middle = len(path) // 2 if source == target else len(path) * 2 // 5
        has_room = len(ends) <= MOST_KEPT_APART
        routes.append(Route(path, _clearest(path, middle, others) if has_room else middle))
    return routes


def _clearest(path: list[Point], middle: int, others: list[Point]) -> int:
    """Return a place near an arrow's middle where no other arrow could seem to own its marks."""

    def clearance(place: int) -> float:
        return min([CLEAR_BY, *(dist(path[place], point) for point in others)])

    places = range(len(path) // 5, len(path) * 3 // 4)
    return max(places, key=lambda place: (clearance(place), -abs(place - middle)))


def _path(source: Node, target: Node) -> list[Point]:
    steps = [step / CURVE_POINTS for step in range(CURVE_POINTS + 1)]
    if source == target:  # A loop stands on the side of its phase that faces out of the ring.
        out = 1 if source.y > MIDDLE[1] else -1
        x = source.x + (source.x - MIDDLE[0]) / RING[0] * source.half_width * 0.45
        y = source.y + out * (source.half_height + 6)
        points = [(x - 17 * sin(tau * t), y - out * 11 * cos(tau * t)) for t in steps]
    else:
        across, down = target.x - source.x, target.y - source.y
        are_close = source.is_within(CLOSE, target)
        bow = 4 * (WIDE_BEND if are_close else BEND) / dist(source[:2], target[:2])
        points = [
            (
                source.x + t * across + t * (1 - t) * bow * down,
                source.y + t * down - t * (1 - t) * bow * across,
            )
            for t in steps
        ]
    outside = [point for point in points if not (source.holds(point) or target.holds(point))]
    return outside if len(outside) > 2 else points[CURVE_POINTS // 2 - 1 : CURVE_POINTS // 2 + 2]


def _arrow(pen: Pen, path: list[Point], ink: str) -> None:
    tip = path[-1]
    shaft = [point for point in path if dist(point, tip) > 0.7 * HEAD] or path[:1]
    angle = atan2(tip[1] - shaft[-1][1], tip[0] - shaft[-1][0])
    pen.line([*shaft, ((shaft[-1][0] + tip[0]) / 2, (shaft[-1][1] + tip[1]) / 2)], ink, 2)
    barbs = [(tip[0] - HEAD * cos(angle + a), tip[1] - HEAD * sin(angle + a)) for a in (-0.5, 0.5)]
    pen.polygon([tip, *barbs], ink)


def _causes(pen: Pen, arrow: Arrow, route: Route) -> None:
    (x, y), ahead = route.path[route.marked_at : route.marked_at + 2]
    angle = atan2(ahead[1] - y, ahead[0] - x)
    for number, cause in enumerate(sorted(arrow.causes)):
        shift = 14 * (number - (len(arrow.causes) - 1) / 2)
        draw_cause(pen, cause, (x + shift * cos(angle), y + shift * sin(angle)))


def _glow(pen: Pen, node: Node) -> None:
    for grow in range(18, 0, -1):
        share = 0.6 * (1 - grow / 18) ** 2.5
        ends = zip(bytes.fromhex(GLASS[1:]), bytes.fromhex(GLOW[1:]), strict=True)
        colour = bytes(round(dark + share * (bright - dark)) for dark, bright in ends)
        pen.fill(node.box(grow), f"#{colour.hex()}", node.half_height + grow)


def _phase(pen: Pen, name: str, node: Node, state: State | None) -> None:
    rim, face = ("#fff3c0", "#ffb534") if state else (FAINT, "#131a36")
    pen.fill(node.box(), rim, node.half_height)
    pen.fill(node.box(-1.5), face, node.half_height - 1.5)
    room, size = 2 * node.half_width - 10, 0.5 * node.half_height + 5
    fields = "  ".join(f"{key} {value}" for key, value in state.fields) if state else ""
    ink, lift = DARK_INK if state else PRINT, 0.36 * node.half_height if fields else 0
    pen.write(name, (node.x, node.y - lift), pen.size_to_fit(name, size, room), ink, "centre", room)
    if fields:
        pen.write(fields, (node.x, node.y + 1.2 * lift), 0.72 * size, ink, "centre", room)
