"""Parses TOML, and says how to mend a line that is not TOML."""

import re
import tomllib
from typing import Any

DEEPEST = 20
LARGEST_NUMBER = 10**300  # Anything larger would overflow a float.
# The closing quote is optional in this pattern, so that an unclosed string is scanned once, and not
# again from each quote inside it.
_STRING_OR_COMMENT = (
    r'"""(?:\\[\s\S]|"{1,2}(?!")|[^"\\])*+"{0,5}'
    r"|'{3}(?:'{1,2}(?!')|[^'])*+'{0,5}"
    r'|"(?:\\.|[^"\\\n])*+"?'
    r"|'[^'\n]*+'?|#.*"
)
_LITERALS = re.compile(rf"({_STRING_OR_COMMENT})|\b(true|false|0x)", re.IGNORECASE)

GENERAL_ADVICE = (
    'A line is a [section], key = 5, key = "text" or key = [1, "none"], '
    "with plain quotes and spaces."
)
BACKSLASH_ADVICE = (
    "Between double quotes, a backslash starts a code. "
    'Write a path with /, like "games/mole.py", and a backslash in text as \\\\.'
)
TEXT_KEYS = ("player", "title", "message", "group")  # A comma does not make one of these a list.
LONGEST_LINE = 400
_ASSIGNMENT = re.compile(r"\s*([\w.-]+)\s*[=:]\s*([^#]*)")
_PLAIN_QUOTES = str.maketrans("\u201c\u201d\u201e\u2018\u2019", '"""\'\'')


def lower_literals(toml: str) -> str:
    """TOML wants true, false and 0x in lower case. Strings and comments are left as they are."""
    return _LITERALS.sub(lambda found: found[1] or found[2].lower(), toml)


def parse_toml(toml: str) -> dict[str, Any]:
    """Return the values in the text. Raise ValueError if it is not TOML."""
    # tomllib's time and memory grow with the square of the number of parts in a dotted key.
    keys = re.split(r"[\n=,]", re.sub(_STRING_OR_COMMENT, "", toml))
    if any(key.count(".") > DEEPEST for key in keys):
        raise ValueError("Nested too deeply")
    try:
        values = tomllib.loads(lower_literals(toml))
    except RecursionError:
        raise ValueError("Nested too deeply") from None
    except tomllib.TOMLDecodeError:
        raise
    except ValueError:  # Python refuses to read a number of thousands of digits.
        raise ValueError("A number is too large") from None
    _refuse_extremes(values)
    return values


def _refuse_extremes(value: object, depth: int = 0) -> None:
    """Refuse nesting and numbers so large that merging, comparing or printing them would fail."""
    if depth > DEEPEST:
        raise ValueError("Nested too deeply")
    if isinstance(value, int) and abs(value) > LARGEST_NUMBER:
        raise ValueError("A number is too large")
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            _refuse_extremes(each, depth + 1)


def line_of_error(toml: str, error: Exception) -> int:
    """Return the number of the line that a syntax error is about, or 0 if it names none."""
    place = re.search(r"\(at (?:line (\d+),|end of document)", str(error))
    return int(place[1] or toml.rstrip().count("\n") + 1) if place else 0


def cure_for(toml: str, error: ValueError) -> str:
    """Return advice for a syntax error, with the user's line mended if its meaning is clear."""
    if re.match("Unescaped|Invalid hex|Escaped character", str(error)):
        return BACKSLASH_ADVICE
    lines = toml.rstrip().split("\n")
    number = line_of_error(toml, error)
    line = lines[number - 1] if 1 <= number <= len(lines) else ""
    if spaced := re.match(r"\s*([a-z]{1,20}) ([a-z]{1,20})\s*=", line):
        return f"A key has no spaces. Join its words with _, like {spaced[1]}_{spaced[2]}."
    found = _ASSIGNMENT.match(line) if len(line) <= LONGEST_LINE else None
    if not found or not found[2].strip() or is_toml(line):
        return GENERAL_ADVICE
    key, value = found[1], found[2].strip().translate(_PLAIN_QUOTES)
    if is_toml(f"a = {value}"):
        how = "like this" if line.isascii() else "with plain spaces and quotes"
        return f"Write {key} {how}: {key} = {value}"
    if key.endswith(TEXT_KEYS):
        return f"{key} is text, which needs quotes: {key} = {_quoted(value)}"
    if re.search(r"^[\[({]|[,;]|^[\d\s]+\s\d+$", value):
        between = r"[,;]" if re.search(r"[,;]", value) else r"\s"
        items = [item.strip() for item in re.split(between, value.strip("[](){}"))]
        if re.fullmatch(r"\d+,\d", value):  # This is more likely a number with a decimal comma.
            return f"Write a fraction with a point: {key} = {'.'.join(items)}"
        listed = ", ".join(_as_toml(item) for item in items if item)
        how = (
            "with commas, and quotes round any text"
            if value[0] + value[-1] == "[]"
            else "in square brackets"
        )
        return f"{key} is a list, so write it {how}: {key} = [{listed}]"
    return f"Write {key} like this: {key} = {_as_toml(value)}"


def _as_toml(word: str) -> str:
    if re.fullmatch(r"[0-9]+", word):
        return str(int(word))  # TOML allows no leading zero.
    return word if is_toml(f"a = {word}") else _quoted(word)


def _quoted(word: str) -> str:
    text = word.strip("\"'").replace("\\", "\\\\").replace('"', '\\"')
    return f'"{text}"'


def is_toml(text: str) -> bool:
    try:
        parse_toml(text)
    except ValueError:
        return False
    return True
