"""Compares two versions of a file line by line."""

import difflib
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from ctor_desktop.checkout.versions import Version
from ctor_desktop.system.text import COMPARED_LINES


class Stretch(NamedTuple):
    """Lines of the earlier version, and those that stand for them in the later one."""

    same: bool
    before: range
    after: range


def lines_of(version: Version | None) -> list[str]:
    """A file's lines with their ends. Joined and given to `data_of`, they are the same bytes in any encoding."""
    return [line.decode(errors="surrogateescape") for line in version.data.splitlines(True)] if version else []


def data_of(lines: Sequence[str]) -> bytes:
    ended = (line if line.endswith(("\n", "\r")) else f"{line}\n" for line in lines[:-1])
    return "".join([*ended, *lines[-1:]]).encode(errors="surrogateescape")


def stretches(before: Sequence[Hashable], after: Sequence[Hashable]) -> list[Stretch]:
    """Both versions from top to bottom, as stretches that are the same and stretches that differ."""
    shortest = min(len(before), len(after))
    head = next((index for index in range(shortest) if before[index] != after[index]), shortest)
    tail = next((index for index in range(shortest - head) if before[~index] != after[~index]), shortest - head)
    old_end, new_end = len(before) - tail, len(after) - tail
    if old_end + new_end - 2 * head > COMPARED_LINES:
        middle = [Stretch(False, range(head, old_end), range(head, new_end))]
    else:
        matcher = difflib.SequenceMatcher(None, before[head:old_end], after[head:new_end])
        middle = [
            Stretch(tag == "equal", range(head + a, head + b), range(head + c, head + d))
            for tag, a, b, c, d in matcher.get_opcodes()
        ]
    ends = (
        Stretch(True, range(head), range(head)),
        Stretch(True, range(old_end, len(before)), range(new_end, len(after))),
    )
    return [each for each in (ends[0], *middle, ends[1]) if each.before or each.after]
