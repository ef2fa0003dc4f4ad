"""Reads the manual's lesson from its page, so that a test can do just what a pupil is told to."""

import re
import shlex
import tomllib
from argparse import Namespace
from pathlib import Path
from typing import NamedTuple

from tests.sim.inspected import Inspected
from whackalight.cli import build_parser

PAGE = (Path(__file__).parents[2] / "docs/simulator.md").read_text("utf-8")
LESSON, _, ANSWERS = PAGE.split("## A ten-minute lesson")[1].partition("<summary>Answers")
ANSWER = {int(number): words for number, words in re.findall(r"(?m)^(\d)\. (.*)", ANSWERS)}
FILE_NAME, SETTINGS = re.search(r"(?s)`(\w+\.toml)`.*?```toml\n(.*?)```", LESSON).groups()
UNTIL = r"the phase is `(\w+)`|`left` is (\d+)|(the phase changes)"
PRESS = rf"[Pp]ress \*\*(\w+)\*\*(?: until (?:{UNTIL}))?"


class Part(NamedTuple):
    """One start of the simulator. Each question is its number and what it says to try."""

    options: Namespace
    settings: str
    opening: str
    questions: list[tuple[str, str]]

    def running(self):
        values, options = tomllib.loads(self.settings), self.options
        return Inspected(values, options.game, options.fault, options.seed).running()


def parts():
    for part in re.split(r"(?m)^whackalight ", LESSON)[1:]:
        command, opening = re.match(r"(?s)(.*?)\n(.*?)\n\d\. ", part).groups()
        options = build_parser().parse_args(shlex.split(command))
        assert options.inspect
        settings = {FILE_NAME: SETTINGS}[options.config.name] if options.config else ""
        questions = re.findall(r"(?m)^(\d)\. .*\n +\*Try it:\* (.*)", part)
        yield Part(options, settings, opening, questions)


def follow(words, rig):
    """Strike the keys that the words name, and yield each with the phase that it led to."""
    for key, phase, left, until_it_changes in re.findall(PRESS, words):
        before, wanted = rig.phase, f"left={left})" if left else phase
        for _ in range(50):
            rig.type(" " if key == "Space" else key.lower())
            yield key, rig.state
            if wanted in rig.state and not (until_it_changes and rig.phase == before):
                break
        else:
            raise AssertionError(f"A pupil is stuck in {rig.state}: {words}")
