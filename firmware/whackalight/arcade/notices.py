"""The warnings at the foot of the sign."""

from whackalight.api.grid import button_name
from whackalight.api.phrases import phrase
from whackalight.arcade.effects import Fault
from whackalight.arcade.options import Mistake, Options
from whackalight.arcade.rewards import pins_in_doubt
from whackalight.arcade.screen import Context

STUCK, NOISY, IGNORING = phrase("Stuck:"), phrase("Noisy:"), phrase("Ignoring:")
WORDS = {
    Fault.NOT_SAVING: phrase("Not saving"),
    Fault.NOT_RECORDING: phrase("Not recording"),
    Fault.SHUTDOWN_FAILED: phrase("Shutdown failed"),
    Fault.WEAK_SUPPLY: phrase("Weak power supply"),
    Fault.GAME_FAILED: phrase("The last game failed"),
}


def notices(context: Context, *, in_a_game: bool = False) -> list[str]:
    """A mistake in the settings lasts all day, so it takes no room from a game."""
    state = context.buttons
    lines = {
        STUCK: state.jammed,
        NOISY: state.noisy - state.left_out,
        IGNORING: state.ignored - state.noisy - state.jammed,
    }
    named = [
        phrase("{fault} {buttons}", fault=words, buttons=list(map(button_name, sorted(buttons))))
        for words, buttons in lines.items()
        if buttons
    ]
    others = [words for fault, words in WORDS.items() if context.has_fault(fault)]
    others += [] if in_a_game else _about_the_settings(context.options)
    return [phrase("⚠ {notice}", notice=notice) for notice in (*named, *others)]


def _about_the_settings(options: Options) -> list[str]:
    words = [_place_of(mistake) for mistake in options.mistakes[:1]]
    if options.card_is_refused and options.rewards:
        words.append(phrase("No prizes"))
    for pin in pins_in_doubt(options.rewards)[:1]:
        words.append(phrase("GPIO{pin}: set active_low", pin=pin))
    return words


def _place_of(mistake: Mistake) -> str:
    if not mistake.line:
        return mistake.file
    # Translators: The line comes first, because a long file name may be cut short.
    return phrase("Line {number}: {file}", number=mistake.line, file=mistake.file)
