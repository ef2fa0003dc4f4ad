"""Tells a faulty line from a finger, by four things that no finger does.

- Blips: most of its recent presses were over within 10 ms, or were strings of brief touches.
  Loose crimps and hum look like this.
- Chatter: its edges go on for 100 ms without a pause, far longer than any switch bounces.
- Flood: it makes 1,200 edges in a second. The kernel drops some, which can look like pauses. A slow
  Pi reads fewer than that, so the count goes on for as long as there is no pause.
- Flicker: it has been closed for half a minute, but for openings too brief to lift a finger in.

A touch is one closing of the contact, with its bounce. Touches that come too fast for the filter
to see a release between them are a string, and make one press.

How often a line is pressed is no evidence, so no drumming can be taken for noise.
"""

from collections import deque

from whackalight.api.timers import MILLISECOND, SECOND

BURST_GAP = 5 * MILLISECOND  # Edges that are closer together than this belong to one burst.
LONGEST_BURST = 100 * MILLISECOND
FLOOD = 1200  # A drummer on a badly bouncing switch makes a few hundred edges in a second.
DRUMMERS_PAUSE = 20 * MILLISECOND  # The fastest drummer leaves the contact still for this long.

LONGEST_BLIP = 10 * MILLISECOND
FIRM_CONTACT = 3 * MILLISECOND  # A contact that is closed for less than this is only bouncing.
# Mains hum repeats every 20 ms, so a touch that it makes lasts that long less a BURST_GAP.
LONGEST_HUM = 15 * MILLISECOND
FEWEST_IN_A_STRING = 3
TOUCHES_IN_A_HUM = 10  # Steady hum is one endless press, so each string this long counts as a blip.
PRESSES_JUDGED, ODD_PRESSES_FOR_NOISE = 12, 8

FLICKERS_FOR = 30 * SECOND
FEWEST_OPENINGS = 3
USUAL_OPENING, LONGEST_OPENING = 75 * MILLISECOND, 250 * MILLISECOND
MOST_OPEN = 0.1  # A drummer's button is open for far more of the time than this.

FIRST_QUIET, LONGEST_QUIET = 20 * SECOND, 160 * SECOND


class NoiseMeter:
    """Judges one line. The filter hides openings shorter than `release`, so they do not count."""

    def __init__(self, release: int) -> None:
        self._release = release
        self._last_edge = self._burst_began = self._touch_began = -LONGEST_OPENING
        self._longest_touch = self._extra_touches = 0  # Both describe the present press.
        self._count_began = self._last_counted = self._edges_counted = 0
        self._closed_since = self._openings = self._open_time = 0
        self._unlike_a_finger: deque[bool] = deque(maxlen=PRESSES_JUDGED)
        self._quiet_needed = FIRST_QUIET
        self._follows_a_flicker = False
        self.is_noise = False

    @property
    def is_doubtful(self) -> bool:
        """Whether the latest press could be a fault's, on a line that is not yet named noisy."""
        recent = self._unlike_a_finger
        return self._follows_a_flicker or bool(recent and recent[-1])

    def count_edge(self, time: int) -> None:
        """Count towards a flood, in which many edges arrive with their level unchanged."""
        pause, self._last_counted = time - self._last_counted, time
        if time - self._count_began >= SECOND and pause >= min(DRUMMERS_PAUSE, self._release):
            self._count_began, self._edges_counted = time, 0
        self._edges_counted += 1
        self.is_noise |= self._edges_counted >= FLOOD

    def edge(self, time: int, closed: bool, pressed: bool) -> None:
        """`pressed` says whether the filter takes the line to be held."""
        steady, self._last_edge = time - self._last_edge, time
        if steady >= BURST_GAP:
            self._burst_began = time
        elif time - self._burst_began >= LONGEST_BURST:
            self._burst_began = time
            self._judge(unlike_a_finger=True)
        if not closed:
            self._end_touch(time - self._touch_began, steady, pressed)
            return
        if steady >= BURST_GAP:
            self._touch_began = time
            if not pressed:
                self._follows_a_flicker = steady < USUAL_OPENING
            self._extra_touches = self._extra_touches + 1 if pressed else 0
            if self._extra_touches and self._extra_touches % TOUCHES_IN_A_HUM == 0:
                self._judge(unlike_a_finger=True)
        self._watch_for_flicker(time, opening=steady)

    def released(self) -> None:
        """The filter has seen one whole press."""
        is_a_string = self._extra_touches + 1 >= FEWEST_IN_A_STRING
        too_brief = LONGEST_HUM if is_a_string else LONGEST_BLIP
        self._judge(unlike_a_finger=self._longest_touch <= too_brief)
        self._longest_touch = 0

    def begin_quiet(self) -> int:
        """Return how long the line must now be quiet. That doubles if it is soon noisy again."""
        quiet, self.is_noise, self._longest_touch = self._quiet_needed, False, 0
        self._quiet_needed = min(2 * quiet, LONGEST_QUIET)
        return quiet

    def _end_touch(self, length: int, steady: int, pressed: bool) -> None:
        if pressed and length == 0:  # This is a Playtest's tap, which stands for a firm press.
            length = steady = SECOND
        if steady >= FIRM_CONTACT:
            self._longest_touch = max(self._longest_touch, length)
            if length > LONGEST_HUM:
                self._extra_touches = 0

    def _judge(self, unlike_a_finger: bool) -> None:
        recent = self._unlike_a_finger
        recent.append(unlike_a_finger)
        self.is_noise |= unlike_a_finger and sum(recent) >= ODD_PRESSES_FOR_NOISE
        if not any(recent):
            self._quiet_needed = FIRST_QUIET

    def _watch_for_flicker(self, time: int, opening: int) -> None:
        if opening < self._release:
            return
        if opening < LONGEST_OPENING:
            self._openings += 1
            self._open_time += opening
            lasted = time - self._closed_since
            if lasted < FLICKERS_FOR or self._openings < FEWEST_OPENINGS:
                return
            brief = self._open_time < self._openings * USUAL_OPENING
            self.is_noise |= brief and self._open_time < MOST_OPEN * lasted
        self._closed_since, self._openings, self._open_time = time, 0, 0
