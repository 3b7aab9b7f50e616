"""Finds the lines of a file that an edit nearly matches, and says how they differ. The edit itself is never guessed."""

import heapq
import os
import re
import unicodedata
from collections import Counter
from difflib import SequenceMatcher

from ctor_desktop.system.text import BREAK

SHOWN_LINES = 30
SHOWN_CHARACTERS = 300  # of one line
CANDIDATES = 10  # places to compare, of each kind
COMPARED_WORDS = 500
SHIFT = 3  # lines
LIKENESS = 0.5  # the share of `old` that a place must hold to be worth showing
_WORD = re.compile(r"[a-z0-9_]+|\S")
_LINE_NUMBER = re.compile(r"^ *\d+\t", re.MULTILINE)


def why_no_match(text: str, old: str, new: str) -> str:
    """Tell the model what the text holds in place of `old`, or return an empty string if nothing is like it."""
    text, old, new = (BREAK.sub("\n", each) for each in (text, old, new))
    for mended, advice in (
        (_LINE_NUMBER.sub("", old), "Leave out the line numbers and their tabs, which are not part of the file."),
        (old.replace("\\n", "\n").replace("\\t", "\t").replace('\\"', '"'), "It has a backslash too many in escapes."),
    ):
        if mended.strip() and mended in text:
            return advice
    lines, wanted = text.split("\n"), old.strip("\n").split("\n")
    start = _likeliest_start(lines, wanted)
    if start is None:
        return ""
    found = lines[start : start + len(wanted) + 2]
    row, difference = _first_difference(found, wanted, start + 1)
    if new.strip() and new not in old and new in "\n".join(found):
        difference += " `new` is there already, so this edit may have been made before."
    first = max(row - SHOWN_LINES // 2, 0)
    shown = enumerate(found[first : min(first + SHOWN_LINES, len(wanted) + 1)], start + first + 1)
    listing = "\n".join(f"{number}\t{_cut(line)}" for number, line in shown)
    return f"{difference} Copy from the file's own lines:\n{listing}"


def _likeliest_start(lines: list[str], wanted: list[str]) -> int | None:
    """The index of the line at which the text is most like `wanted`, if it is like it anywhere."""
    words = _words("\n".join(wanted))[:COMPARED_WORDS]

    def likeness(start: int) -> tuple[float, int]:
        found = _words("\n".join(lines[start : start + len(wanted)]))[: COMPARED_WORDS * 2]
        blocks = SequenceMatcher(None, words, found, autojunk=False).get_matching_blocks()
        shared = sum(len(word) for block in blocks for word in words[block.a : block.a + block.size])
        return shared / sum(map(len, words)), -len(found)

    best = max(_candidates(lines, wanted), key=likeness, default=None) if words else None
    if best is None or likeness(best)[0] < LIKENESS:
        return None
    # Lines that `old` adds or leaves out shift all that follows them, so look for its first line nearby.
    nearby = sorted(range(max(best - SHIFT, 0), min(best + SHIFT + 1, len(lines))), key=lambda row: abs(row - best))
    return next((row for row in nearby if lines[row].strip() == wanted[0].strip()), best)


def _candidates(lines: list[str], wanted: list[str]) -> list[int]:
    """Where `wanted` may start: by the lines that it shares with the text, and by the words of its longest line."""
    rows = {"".join(line.split()): row for row, line in reversed(list(enumerate(wanted)))}
    votes = Counter[int]()
    for index, line in enumerate(lines):
        if (squeezed := "".join(line.split())) and squeezed in rows:
            votes[index - rows[squeezed]] += len(squeezed)
    longest = max(wanted, key=lambda line: len(line.strip()))
    words = set(_words(longest))
    overlaps = [sum(map(len, words.intersection(_words(line)))) for line in lines]
    alike = heapq.nlargest(CANDIDATES, range(len(lines)), key=overlaps.__getitem__)
    starts = [*(start for start, _ in votes.most_common(CANDIDATES)), *(each - wanted.index(longest) for each in alike)]
    return list(dict.fromkeys(max(start, 0) for start in starts))


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def _first_difference(found: list[str], wanted: list[str], number: int) -> tuple[int, str]:
    """The row at which `found`, which starts at line `number`, first differs from `wanted`, and how it does."""
    last = len(wanted) - 1
    for row, (theirs, ours) in enumerate(zip(found, wanted, strict=False)):
        # `old` may start and end in the middle of a line.
        if theirs == ours or (row == 0 and theirs.endswith(ours)) or (row == last and theirs.startswith(ours)):
            continue
        following = "".join(found[row + 1 : row + 2])
        if theirs.strip() != ours.strip() and (following == ours or (row == last and following.startswith(ours))):
            return row, f"`old` leaves out line {number + row}."
        if theirs.strip() != ours.strip() and wanted[row + 1 : row + 2] == [theirs]:
            return row, f"The file does not have the line {_cut(ours)!r} before line {number + row}."
        return row, f"Line {number + row} {_how_it_differs(theirs, ours)}."
    if len(found) < len(wanted):
        return 0, "The file ends before `old` does."
    return 0, "`old` differs in the line breaks at its start or its end."


def _how_it_differs(theirs: str, ours: str) -> str:
    if theirs.rstrip() == ours.rstrip():
        return f"ends in {_blanks(theirs[len(theirs.rstrip()) :])}, and `old` in {_blanks(ours[len(ours.rstrip()) :])}"
    if theirs.strip() == ours.strip():
        indents = [line[: -len(line.lstrip())] for line in (theirs, ours)]
        return f"is indented by {_blanks(indents[0])}, and `old` by {_blanks(indents[1])}"
    # Line them up by what they share, since `old` may be only a part of the line.
    block = SequenceMatcher(None, theirs[:10_000], ours[:SHOWN_CHARACTERS], autojunk=False).find_longest_match()
    part = theirs if theirs[:1] == ours[:1] else theirs[max(block.a - block.b, 0) :]
    same = len(os.path.commonprefix([part, ours]))  # noqa: RUF071 (these are not paths)
    has, lacks = part[same : same + 1], ours[same : same + 1]
    if has and lacks and not (has + lacks).isascii():
        return f"has {_named(has)} where `old` has {_named(lacks)}"
    start = max(same - 20, 0)
    return f"has {part[start : same + 40]!r} where `old` has {ours[start : same + 40]!r}"


def _blanks(blanks: str) -> str:
    """White space in words, such as "2 tabs and 1 space"."""
    names = Counter({" ": "space", "\t": "tab"}.get(blank) or _named(blank) for blank in blanks)
    return " and ".join(f"{count} {name}{'s' if count > 1 else ''}" for name, count in names.items()) or "nothing"


def _named(character: str) -> str:
    return f"U+{ord(character):04X} {unicodedata.name(character, '').lower()}".rstrip()


def _cut(line: str) -> str:
    return line if len(line) <= SHOWN_CHARACTERS else f"{line[:SHOWN_CHARACTERS]} [the line goes on]"
