"""The wiring test. It lights each lamp and waits for the lit button, then asks for each button by
its place. The second pass is what tells crossed lamps from crossed buttons, and a dead lamp
from a dead button.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import NamedTuple

from whackalight.api.grid import START, button_name
from whackalight.api.phrases import joined, phrase
from whackalight.api.signs import Message
from whackalight.api.timers import MILLISECOND, SECOND
from whackalight.arcade.effects import Fault
from whackalight.arcade.scene import Scene
from whackalight.arcade.screen import Context, Screen
from whackalight.arcade.screens.operator.quiz import Answers, Quiz, ask_button, ask_lamps

TIMEOUT = 8 * SECOND
WORN_BOUNCE = 10 * MILLISECOND
BOUNCES_A_PAGE = 10
# A four-legged switch that sits sideways joins the two wires through its own legs.
FREE_IT = phrase("Free it, or look for a short. Four legs? Give it a quarter turn.")
REWIRE = phrase("Move the wires, or run test-board --learn.")


class Finding(NamedTuple):
    problem: str
    cure: str


class Report(NamedTuple):
    faults: list[Finding]
    bounce: dict[int, int]


def wiring_test(
    context: Context, then: Callable[[Report], Screen], leave: Callable[[], Screen] | None = None
) -> Screen:
    options = context.options
    buttons = [each for each in (*options.grid.cells, START) if each not in options.absent]
    lamps = [each for each in buttons if each != START or options.has_start_lamp]
    closed_at_rest, returns_before = context.buttons.jammed, context.recoveries_from(Fault.NO_SIGN)
    context.buttons.forget_bounces()

    def diagnose(answers: Answers) -> Screen:
        input_at = dict(zip(buttons, answers[len(lamps) :], strict=True))
        place_of = {heard: place for place, heard in input_at.items() if heard is not None}
        lit_at = {
            lamp: None if heard is None else place_of.get(heard, heard)
            for lamp, heard in zip(lamps, answers, strict=False)
        }
        bounce = {place: context.buttons.longest_bounce(heard) for heard, place in place_of.items()}
        faults = [
            *_button_faults(input_at, closed_at_rest, quiz.noisy),
            *_crossings(input_at, _crossed_buttons),
            *_dark_lamps(lit_at, input_at),
            *_crossings(
                {place: lamp for lamp, place in lit_at.items() if place is not None}, _crossed_lamps
            ),
            *_worn_switches(bounce),
            *_sign_faults(
                context.has_fault(Fault.NO_SIGN),
                context.recoveries_from(Fault.NO_SIGN) - returns_before,
            ),
        ]
        return then(Report(faults, bounce))

    questions = [
        *ask_lamps(lamps, TIMEOUT),
        *(ask_button(options.grid, button, TIMEOUT) for button in buttons),
    ]
    quiz = Quiz(context, questions, diagnose, leave=leave)
    return quiz


def _button_faults(
    input_at: Mapping[int, int | None], closed_at_rest: Collection[int], noisy: Collection[int]
) -> Iterator[Finding]:
    for place, heard in input_at.items():
        name = button_name(place)
        if place in noisy:
            yield Finding(
                phrase("Button {name} is noisy.", name=name),
                phrase("Check its crimps and its ground."),
            )
        elif heard in closed_at_rest:
            yield Finding(
                phrase("Button {name} is wired to its NC tab.", name=name),
                phrase("Move that wire to NO."),
            )
        elif heard is None and place in closed_at_rest:
            yield Finding(
                phrase("Button {name} is stuck closed.", name=name),
                FREE_IT,
            )
        elif heard is None:
            yield Finding(
                phrase("Button {name} is dead.", name=name),
                phrase("Check its wire and its ground."),
            )


def _crossings(
    pin_at: Mapping[int, int | None], words: Callable[[str, str, bool], str]
) -> Iterator[Finding]:
    for place, pin in pin_at.items():
        if pin is None or pin == place:
            continue
        swapped = pin_at.get(pin) == place
        if place < pin or not swapped:
            yield Finding(words(button_name(place), button_name(pin), swapped), REWIRE)


def _crossed_buttons(name: str, other: str, swapped: bool) -> str:
    if swapped:
        return phrase("Buttons {name} and {other} are swapped.", name=name, other=other)
    return phrase("Button {name} is on the pin of button {other}.", name=name, other=other)


def _crossed_lamps(name: str, other: str, swapped: bool) -> str:
    if swapped:
        return phrase("Lamps {name} and {other} are swapped.", name=name, other=other)
    return phrase("Lamp {name} is on the pin of lamp {other}.", name=name, other=other)


def _dark_lamps(
    lit_at: Mapping[int, int | None], input_at: Mapping[int, int | None]
) -> Iterator[Finding]:
    for lamp in (lamp for lamp, place in lit_at.items() if place is None):
        name = button_name(lamp)
        if input_at[lamp] is None:
            yield Finding(
                phrase("Lamp {name} is unchecked.", name=name),
                phrase("Mend its button and test again."),
            )
        else:
            yield Finding(
                phrase("Lamp {name} is dead.", name=name),
                phrase("Check its wire, and turn the LED round."),
            )


def _worn_switches(bounce: Mapping[int, int]) -> Iterator[Finding]:
    for place, time in bounce.items():
        if time > WORN_BOUNCE:
            name, length = button_name(place), round(time / MILLISECOND)
            problem = phrase("Button {name} bounces for {length} ms.", name=name, length=length)
            yield Finding(problem, phrase("Tighten its tabs, or change the switch."))


def _sign_faults(missing: bool, returns: int) -> Iterator[Finding]:
    if returns:
        yield Finding(phrase("The sign is loose."), phrase("Press its four wires home."))
    elif missing:
        yield Finding(phrase("The sign does not answer."), phrase("Run whackalight doctor."))


def bounce_list(report: Report) -> list[str]:
    return [
        phrase("{name}:{bounce:.1f}", name=button_name(place), bounce=time / MILLISECOND)
        for place, time in report.bounce.items()
    ]


def report_pages(report: Report) -> list[Scene]:
    count, bounces = len(report.faults), bounce_list(report)
    signs = [
        Message(phrase("Fault {number}/{count}", number=number, count=count), [joined(" ", fault)])
        for number, fault in enumerate(report.faults, 1)
    ] or [Message(phrase("All good"), [phrase("Every lamp and button is where it should be.")])]
    signs += [
        Message(phrase("Bounce, ms"), [joined("  ", bounces[first : first + BOUNCES_A_PAGE])])
        for first in range(0, len(bounces), BOUNCES_A_PAGE)
    ]
    return [Scene(sign, hints=[phrase("Any button: next")]) for sign in signs]
