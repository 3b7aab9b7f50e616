"""Makes text from models, files and programs fit to show."""

import re
import unicodedata

from ctor_desktop.language import plural
from ctor_desktop.system.screen import plain_output

_UNUSUAL = re.compile(r"[^\t\n -~]")
_BLANK_GLYPHS = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\uffa0\U000e0100-\U000e01ef]")
_SELECTORS = re.compile("[\ufe00-\ufe0f]")
_PART_OF_WRITING = "\u200c\u200d\u200e\u200f"  # emoji, Persian, Hebrew and Indic text need them


def lines_of(text: str) -> list[str]:
    """The text's lines. Unlike `splitlines`, it breaks only where a shell or git would."""
    return text.removesuffix("\n").split("\n")


def revealed(text: str, *, prose: bool = False) -> str:
    """The text with each character that is invisible, or that reorders its neighbours, spelled out.

    With `prose`, the spaces, joiners and selectors that ordinary writing needs are left as they are.
    """

    def spelled(match: re.Match[str]) -> str:
        return f"‹U+{ord(match[0]):04X}›" if _is_hidden(match[0], prose) else match[0]

    return _UNUSUAL.sub(spelled, text)


def _is_hidden(character: str, prose: bool) -> bool:
    category = unicodedata.category(character)
    if category == "Zs" or character in _PART_OF_WRITING or _SELECTORS.match(character):
        return not prose
    return category in ("Cc", "Cf", "Cs", "Zl", "Zp") or bool(_BLANK_GLYPHS.match(character))


def terminal_lines(output: str) -> list[str]:
    """What a terminal would leave on screen: no escape codes, and only the last state of a progress bar."""
    return lines_of(plain_output(output).rstrip())


def shortened(text: str, limit: int) -> str:
    """The start of the text, on one line."""
    words = " ".join(text.strip()[: limit * 4].split())
    return revealed(words if len(words) <= limit else words[: limit - 1].rstrip() + "…", prose=True)


def file_count(count: int) -> str:
    return plural("{n:,} file", "{n:,} files", count)


def more_lines(count: int) -> str:
    return plural("{n:,} more line", "{n:,} more lines", count)


def more_characters(count: int) -> str:
    return plural("{n:,} more character", "{n:,} more characters", count)


def dollars(cost: float, unpriced: bool) -> str:
    """Word a cost. A plus sign means that some requests had no price."""
    if unpriced:
        return f"${cost:,.2f}+"
    return "<$0.01" if 0 < cost < 0.005 else f"${cost:,.2f}"
