"""Learns which pin each button and lamp is on.

Buttons come first. No lamp pin is driven until every switch has been found on a button pin, so
none is ever driven into a switch.
"""

import json
import shlex
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from whackalight.api.grid import START, button_name
from whackalight.api.timers import SECOND
from whackalight.arcade.screen import Context, Screen
from whackalight.arcade.screens.operator.quiz import (
    Answers,
    Done,
    Question,
    Quiz,
    ask_button,
    ask_lamps,
)
from whackalight.commands.wiring.tester import STOPPED, RunDaemon, Verdict
from whackalight.daemon.daemon import DaemonSetup
from whackalight.errors import BoardError
from whackalight.settings.model import Settings
from whackalight.settings.pins import written
from whackalight.settings.write import check_writable, write_keys

BUTTON_TIMEOUT = 15 * SECOND
SEARCH_TIMEOUT = 45 * SECOND
LAMP_TIMEOUT = 10 * SECOND
LAMP_PIN_OFFSET = 100  # A lamp pin that is watched as a button has this number plus its line.
SEARCH_QUESTIONS = 10
UNCHANGED = "The settings were not changed."


def learn_wiring(
    run: RunDaemon, settings: Settings, path: Path, tester: str = "test-board"
) -> Verdict:
    """Learn the pins, and write them to `path`. `tester` is the command to suggest afterwards."""
    check_writable(path)
    buttons = _learn_buttons(run, settings)
    lit = buttons and _learn_lamps(run, settings, buttons)
    if not buttons or lit is None:
        return STOPPED

    lamps, lines = _cell_lamps(settings), []
    if dark := [cell for cell in lamps if cell not in lit]:
        if len(dark) > 1:
            raise BoardError(
                f"Lamps {', '.join(map(str, dark))} never lit. Check their wires, turn the LEDs "
                f"round, and run it again. {UNCHANGED}"
            )
        lit[dark[0]] = next(line for line in lamps.values() if line not in lit.values())
        lines.append(f"Lamp {dark[0]} never lit, so it has the pin left over. Check its wire.")
    pin_map: dict[str, object] = {
        "lamps": written(tuple(map(lit.get, settings.grid.cells))),
        "buttons": written(tuple(map(buttons.get, settings.grid.cells))),
    }
    if START in buttons:
        pin_map["start"] = buttons[START]
    write_keys(path, "pins", pin_map)
    lines += [f"{key} = {json.dumps(value)}" for key, value in pin_map.items()]
    check = f"whackalight {tester} --config {shlex.quote(str(path))}"
    return Verdict([*lines, f"Written to {path}. Check it with: {check}"], 0)


def _cell_lamps(settings: Settings) -> dict[int, int]:
    """The start lamp is not learnt, since it may be on another chip than the rest."""
    return {lamp: line for lamp, line in settings.pins.outputs.items() if lamp != START}


def _learn_buttons(run: RunDaemon, settings: Settings) -> dict[int, int] | None:
    """Return each button's line."""
    inputs = settings.pins.inputs
    places, heard = list(inputs), list[int]()

    def has_gone_wrong(answers: Answers) -> bool:
        return None in answers or len({*heard, *answers}) < len(heard) + len(answers)

    while len(heard) < len(places):
        left = places[len(heard) :]
        questions = [ask_button(settings.grid, place, BUTTON_TIMEOUT) for place in left]
        answers = _ask(run, questions, {}, inputs, has_gone_wrong)
        if answers is None:
            return None
        for place, answer in zip(left, answers, strict=False):
            button = _search_for(run, settings, place) if answer is None else answer
            if button is None:
                return None
            if button in heard:
                names = f"{button_name(places[heard.index(button)])} and {button_name(place)}"
                raise _button_error(
                    f"Buttons {names} came in on one pin. Press each once, as asked."
                )
            heard.append(button)
    return {place: inputs[button] for place, button in zip(places, heard, strict=True)}


def _search_for(run: RunDaemon, settings: Settings, place: int) -> int | None:
    """Ask again for a button that was not heard, and this time watch the lamps' pins too.

    A bare LED holds a pulled-up pin near the level between low and high, where it may flicker. So
    those pins are not watched until now, and one is blamed only when it answers twice running.
    """
    pins, name = settings.pins, button_name(place)
    # An expander with no interrupt wire reports no edges, so a switch there is never found.
    lines = [line for lamp, line in pins.outputs.items() if not pins.on_lamp_chip(lamp)]
    watched = {LAMP_PIN_OFFSET + line: line for line in lines}

    def is_settled(answers: Answers) -> bool:
        return any(answer not in watched for answer in answers) or _last_two_agree(answers)

    questions = [ask_button(settings.grid, place, SEARCH_TIMEOUT)] * SEARCH_QUESTIONS
    answers = _ask(run, questions, {}, pins.inputs | watched, is_settled)
    if answers is None:
        return None
    last = answers[-1]
    if last in pins.inputs:
        return last
    if last is not None and _last_two_agree(answers):
        raise _button_error(
            f"Button {name} is on GPIO{watched[last]}, a lamp pin. Move it to a button pin."
        )
    raise _button_error(f"No press of button {name} arrived. Check its wire and its ground.")


def _last_two_agree(answers: Answers) -> bool:
    return len(answers) > 1 and answers[-1] == answers[-2]


def _button_error(reason: str) -> BoardError:
    return BoardError(f"{reason} No lamp pin was driven. {UNCHANGED}")


def _learn_lamps(
    run: RunDaemon, settings: Settings, buttons: Mapping[int, int]
) -> dict[int, int] | None:
    """Return the line of each lamp that was seen to light."""
    lamps = _cell_lamps(settings)
    answers = _ask(run, ask_lamps(lamps, LAMP_TIMEOUT), lamps, buttons, lambda heard: False)
    if answers is None:
        return None
    for place in lamps:
        if answers.count(place) > 1:
            raise BoardError(
                f"Button {place} was pressed for two lights. Run it again. {UNCHANGED}"
            )
    return {place: line for place, line in zip(answers, lamps.values(), strict=True) if place}


def _ask(
    run: RunDaemon,
    questions: Sequence[Question],
    lamps: Mapping[int, int],
    inputs: Mapping[int, int],
    stop_if: Callable[[Answers], bool],
) -> Answers | None:
    """Run a daemon that asks the questions. Return the answers, or None if the maker stopped it."""
    results: list[Answers] = []

    def opening(context: Context) -> Screen:
        def finish(answers: Answers) -> Screen:
            results.append(answers)
            return Done(context)

        return Quiz(context, questions, finish, stop_if)

    run(DaemonSetup(opening, lamps=lamps, inputs=inputs))
    return results[0] if results else None
