"""Follows the manual's lesson as it is written, and checks each answer against the inspector."""

from typing import NamedTuple

from tests.sim import lesson
from tests.sim.lesson import ANSWER
from whackalight_sim.inspector.trace import Probe


class Seen(NamedTuple):
    phases: list[str]
    values: dict
    arrows: dict
    trace: dict


def do_the_lesson():
    """Yield each question's number, and what a pupil has seen by the end of it."""
    for part in lesson.parts():
        with part.running() as rig:
            if list(lesson.follow(part.opening, rig)):
                assert f"It is `{rig.state}`" in part.opening
            for number, words in part.questions:
                phases = [phase for _, phase in lesson.follow(words, rig)]
                yield int(number), Seen(phases, rig.values, rig.arrows, rig.report().trace)


def left(phase):
    return phase.split("left=")[1].rstrip(")")


def test_each_answer_is_what_the_pupil_sees():
    seen = dict(do_the_lesson())
    assert list(seen) == list(ANSWER)

    *_, darkest, lit = seen[1].phases
    assert ANSWER[1] == f"It is {left(darkest)}. The next tick goes straight to `{lit}`."
    assert left(seen[2].phases[-2]) == "1"
    assert ANSWER[2].startswith(f"Yes, you score {seen[2].values['score']}.")
    assert seen[3].phases == seen[2].phases[-1:]
    assert ANSWER[3].startswith(f"No, you still have {seen[3].values['lives']} lives.")
    after_the_light = seen[4].phases[-1].split("(")[0]
    assert ANSWER[4] == f"`{after_the_light}`, and you have {seen[4].values['lives']} lives left."

    [(source, target)] = [ends for ends, marks in seen[5].arrows.items() if marks == "button+time"]
    assert seen[4].arrows[source, target] == "time"
    assert ANSWER[5].startswith(f"No. The arrow from `{source}` to `{target}` gets a second mark")

    assert ANSWER[6].startswith(f"{left(seen[6].phases[-1])} ticks.")
    assert ANSWER[7].startswith(f"{left(seen[7].phases[-1])} ticks.")
    presses = sum(change.level for change in seen[8].trace[Probe.PRESS, 5])
    edges = seen[8].trace[Probe.CONTACT, 5]
    assert (sum(edge.level for edge in edges), seen[8].values["score"]) == (5, "2")
    assert ANSWER[8].startswith(f"{presses} press, made from {len(edges)} edges.")
    assert seen[9].arrows == seen[5].arrows
    assert ANSWER[9].startswith(f"No, it has the same {len(seen[9].arrows)} arrows.")


def test_the_lesson_says_how_to_find_its_command_after_make_sim():
    assert "```sh\n. .venv/bin/activate\nwhackalight sim" in lesson.LESSON
