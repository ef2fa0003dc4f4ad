"""The same board in virtual time on the host, which says what the Pi's sign should show."""

from tests.pi.pi import PATIENT, SEED
from tests.support.playing import Playtest


def make_twin(**settings):
    whack = {f"whack.{key}": value for key, value in PATIENT["whack"].items()}
    return Playtest(seed=SEED, settings=whack | settings)


def pictures(twin, seconds=3):
    """Return all that the sign shows for a while, since the Pi may be at any moment of it."""
    shown = []
    for _ in range(seconds * 50):
        shown.append(twin.picture)
        twin.wait(0.02)
    return shown


def next_light(twin):
    while len(twin.lamps) != 1:
        twin.wait(0.1)
    return twin.lamps[0]
