"""Lays out rows for scripts that run from right to left."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ctor_desktop.ui.richtext.rows import Row, indented

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_CODE = re.compile(r"`[^`]*`|\]\([^)]*\)|^\[.\]")


def runs_right_to_left(markdown: str) -> bool:
    """Whether a text has at least as many words in such a script as in others, not counting its code and addresses."""
    if not _RIGHT_TO_LEFT.search(markdown):
        return False
    words = re.findall(r"[^\W\d_]+", _CODE.sub(" ", markdown))
    return bool(words) and sum(bool(_RIGHT_TO_LEFT.match(word)) for word in words) * 2 >= len(words)


def indented_from_right(rows: Sequence[Row], room: int) -> list[Row]:
    """The rows with room for their marks on the right, where their text starts. Blocks of code keep their direction."""
    return indented((row if _is_code(row) else replace(row, right_to_left=True) for row in rows), 0, room)


def _is_code(row: Row) -> bool:
    return any(panel.fill for panel in row.panels)
