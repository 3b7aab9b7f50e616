"""Reads unified diffs, for the chat's cards and for the plan's table of changes."""

import re
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import accumulate, groupby, takewhile, zip_longest

from ctor_desktop.system.text import HUNK_HEADING
from ctor_desktop.ui.richtext.text import lines_of

REMARK = "@"  # the sign of a line that is about the file and not in it
_WORD = re.compile(r"[^\W\u2e80-\u9fff]+|\s+|.")  # Chinese and Japanese have no spaces, so each character is one


@dataclass(frozen=True, slots=True)
class Line:
    """A line that a diff adds, removes or keeps, or a remark between such lines."""

    place: int  # its index in the list that holds it
    sign: str  # "+", "-", " " or REMARK
    text: str
    old: int = 0  # its number in the old text, or 0 if it has none
    new: int = 0  # its number in the new text, or 0 if it has none


Pair = tuple[Line | None, Line | None]


@dataclass
class Hunk:
    """A run of a diff's lines, and the text that stands above it."""

    file_name: str = ""  # without its folders
    heading: list[str] = field(default_factory=list)  # names of files, the `@@` line and remarks, as written
    start: int | None = None  # the line of the new text that its `@@` line names, if it has one
    lines: list[Line] = field(default_factory=list)


def read_diff(diff: str) -> list[Hunk]:
    """The hunks of a unified diff, which may cover several files or be cut short.

    The counts in each `@@` line tell a removed `-- comment` from the name of the next file. Lines that no count
    covers are kept, without numbers.
    """
    if not diff:
        return []
    hunks = [hunk := Hunk()]
    old_numbers = new_numbers = range(0)  # those that the last `@@` line announced, and no line has taken yet
    for text in lines_of(diff):
        sign = text[:1] or " "
        names_file = text.startswith(("--- ", "+++ ")) and not old_numbers and not new_numbers
        if sign in "+- " and not names_file:
            old = new = 0
            if sign != "+" and old_numbers:
                old, old_numbers = old_numbers[0], old_numbers[1:]
            if sign != "-" and new_numbers:
                new, new_numbers = new_numbers[0], new_numbers[1:]
            hunk.lines.append(Line(len(hunk.lines), sign, text[1:], old, new))
            continue
        if hunk.lines:
            hunks.append(hunk := Hunk(hunk.file_name))
        hunk.heading.append(text)
        if names_file and text[4:] != "/dev/null":
            hunk.file_name = text[4:].partition("\t")[0].rpartition("/")[2]
        elif found := HUNK_HEADING.match(text):
            old_numbers = _numbers(found["old"], found["old_count"])
            new_numbers = _numbers(found["new"], found["new_count"])
            hunk.start = new_numbers.start
    return hunks


def _numbers(start: str, count: str | None) -> range:
    return range(int(start), int(start) + int(count or 1))


def diff_counts(diff: str) -> tuple[int, int]:
    """How many lines a diff adds, and how many it removes."""
    signs = [line.sign for hunk in read_diff(diff) for line in hunk.lines]
    return signs.count("+"), signs.count("-")


def first_change(diff: str) -> int:
    """The line of the new text at which a diff first differs, or 0."""
    for hunk in read_diff(diff):
        if hunk.start is not None:
            context = list(takewhile(lambda line: line.sign == " ", hunk.lines))
            return hunk.start + len(context)
    return 0


def diff_lines(diff: str) -> list[Line]:
    """One file's diff as a single list: its numbered lines, its remarks, and a `⋯` where lines are left out."""
    lines: list[Line] = []
    for hunk in read_diff(diff):
        for text in hunk.heading:
            if text.startswith("\\"):
                lines.append(Line(len(lines), REMARK, text[1:].strip()))
        if hunk.start is not None and (lines or hunk.start > 1):
            lines.append(Line(len(lines), REMARK, "⋯"))
        for line in hunk.lines:
            if line.old or line.new:
                lines.append(Line(len(lines), line.sign, line.text, line.old, line.new))
    return lines


def hunk_of(diff: str, lines: list[Line]) -> int | None:
    """The number, from 0, of the hunk that holds all these lines of `diff_lines`. None if no one hunk does."""
    wanted = {(line.old, line.new) for line in lines}
    hunks = (hunk for hunk in read_diff(diff) if hunk.start is not None) if wanted else ()
    holding = (number for number, hunk in enumerate(hunks) if wanted <= {(each.old, each.new) for each in hunk.lines})
    return next(holding, None)


def changed_words(line: str, other: str) -> list[tuple[int, int]]:
    """Where each run of words starts and ends that a line has and its other version lacks.

    There are none if the two have little in common.
    """
    words, others = _WORD.findall(line), _WORD.findall(other)
    edges = list(accumulate(map(len, words), initial=0))
    runs: list[tuple[int, int]] = []
    for kind, first, last, _, _ in SequenceMatcher(None, words, others).get_opcodes():
        if kind in ("replace", "delete"):
            joins = runs and line[runs[-1][1] : edges[first]].isspace()
            runs.append((runs.pop()[0] if joins else edges[first], edges[last]))
    kept = len(line.strip()) - sum(end - start for start, end in runs)
    return runs if kept > min(len(line.strip()), len(other.strip())) / 3 else []


def paired(lines: list[Line]) -> list[Pair]:
    """The lines in two columns, old and new, with each removed line beside the one that took its place."""
    pairs: list[Pair] = []
    for differs, group in groupby(lines, lambda line: line.sign in "+-"):
        if differs:
            both = list(group)
            pairs += zip_longest((line for line in both if line.old), (line for line in both if line.new))
        else:
            pairs += ((line, line) for line in group)
    return pairs
