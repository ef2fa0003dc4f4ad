"""Turns the recording of a game into the text of a script."""

import json
import re

from whackalight.api.grid import button_name
from whackalight.api.timers import SECOND
from whackalight.arcade.buttons.edges import Edge, Input, Start, Stop
from whackalight.arcade.effects import Recording
from whackalight.scripts.read import FORMAT, RECORDED


def script_of(recording: Recording) -> str:
    lines = [
        f"format {FORMAT}",
        f"game {recording.source}",
        f"seed {recording.seed}",
        f"player {recording.player}",
    ]
    if recording.best:
        lines.append(f"best {recording.best.score!r} {recording.best.player}")
    if recording.saved is not None:
        lines.append(f"saved {json.dumps(recording.saved)}")
    lines += [f"absent {button_name(button)}" for button in sorted(recording.absent)]
    lines += [f"noisy {button_name(button)}" for button in sorted(recording.noisy)]
    lines += [
        f"held {button_name(button)} {_time(time)}" for button, time in recording.held.items()
    ]
    lines += [f"set {key} {_toml(value)}" for key, value in recording.settings.items()]
    lines += [
        "referee off",
        RECORDED,
        "set contacts.press_ms 0",
        "set contacts.release_ms 0",
        "",
    ]
    lines += [f"{_time(each.time)} {_event(each)}" for each in recording.inputs]
    return "\n".join([*lines, f"{_time(recording.end)} end", ""])


def _event(change: Input) -> str:
    if isinstance(change, Start | Stop):
        return "play" if isinstance(change, Start) else "stop"
    if isinstance(change, Edge):
        return f"{'down' if change.closed else 'up'} {button_name(change.button)}"
    return f"{'noisy' if change.noisy else 'quiet'} {button_name(change.button)}"


def _toml(value: object) -> str:
    """JSON writes numbers, booleans, text and lists just as TOML does."""
    return json.dumps(value, ensure_ascii=False)


def _time(time: int) -> str:
    whole, fraction = divmod(time, SECOND)
    return re.sub(r"0{1,7}$", "", f"{whole}.{fraction:09d}")
