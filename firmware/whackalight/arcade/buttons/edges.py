"""What happens to the core from outside, with buttons in the board's own numbers."""

from typing import NamedTuple


class Edge(NamedTuple):
    """A contact closes or opens. Past the contact filter, that is a press or a release.

    The filter marks a release `doubtful` if that press was unlike a finger's. It cannot know that
    of a press yet, and so goes by what came just before it.
    """

    time: int
    button: int
    closed: bool
    doubtful: bool = False


class Noise(NamedTuple):
    """The contact filter has found a line noisy, or quiet again."""

    time: int
    button: int
    noisy: bool


class Start(NamedTuple):
    """The idle board is to begin a game with no press. With no name, it is the one start would."""

    time: int
    game: str | None = None


class Stop(NamedTuple):
    """The game that is on is to end, as at the operator's stop."""

    time: int


Input = Edge | Noise | Start | Stop
