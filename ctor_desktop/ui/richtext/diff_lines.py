"""One file's unified diff as numbered lines, and as pairs for showing side by side."""

import re
from dataclasses import dataclass
from itertools import groupby, zip_longest

from ctor_desktop.ui.richtext.text import lines_of

REMARK = "@"

_HUNK = re.compile(r"@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@")


@dataclass(frozen=True, slots=True)
class Line:
    place: int  # among the diff's lines
    sign: str  # "+", "-", " " or REMARK
    text: str
    old: int = 0  # its number before, or 0
    new: int = 0


Pair = tuple[Line | None, Line | None]


def diff_lines(diff: str) -> list[Line]:
    """A hunk's counts tell a removed `-- comment` from the file's name."""
    lines: list[Line] = []
    old = new = left = 0
    for text in lines_of(diff):
        sign = text[:1]
        if sign == "\\":
            lines.append(Line(len(lines), REMARK, text[1:].strip()))
        elif left > 0:
            lines.append(Line(len(lines), sign or " ", text[1:], old * (sign != "+"), new * (sign != "-")))
            old, new, left = old + (sign != "+"), new + (sign != "-"), left - (sign != "+") - (sign != "-")
        elif hunk := _HUNK.match(text):
            old, new, left = int(hunk[1]), int(hunk[3]), int(hunk[2] or 1) + int(hunk[4] or 1)
            if lines or new > 1:
                lines.append(Line(len(lines), REMARK, "⋯"))
    return lines


def paired(lines: list[Line]) -> list[Pair]:
    """Each removed line beside the one that took its place."""
    pairs: list[Pair] = []
    for differs, group in groupby(lines, lambda line: line.sign in "+-"):
        if differs:
            both = list(group)
            pairs += zip_longest((line for line in both if line.old), (line for line in both if line.new))
        else:
            pairs += ((line, line) for line in group)
    return pairs
