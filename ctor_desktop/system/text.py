"""Converts line ends, shortens long texts, and writes the difference between two texts."""

import difflib
import re

BREAK = re.compile(r"\r\n|\r(?!\n)|(?<!\r)\n")
HUNK_HEADING = re.compile(
    r"@@ -(?P<old>\d{1,9})(?:,(?P<old_count>\d{1,9}))? \+(?P<new>\d{1,9})(?:,(?P<new_count>\d{1,9}))? @@"
)
CONTEXT_LINES = 3
COMPARED_LINES = 20_000  # difflib is quadratic, so a larger change is shown as one replaced block
_BEFORE, _AFTER = "\nbefore", "\nafter"  # no line ends in these, since none holds a line break


def line_end(text: str) -> str:
    """The first line break in the text, or an empty string if it has none."""
    found = BREAK.search(text)
    return found[0] if found else ""


def with_line_end(text: str, end: str) -> str:
    """The text with every line break replaced by `end`, or unchanged if `end` is empty."""
    return BREAK.sub(end, text) if end else text


def abridged(text: str, limit: int, remark: str = "") -> str:
    """The text cut to at most `limit` bytes. Its middle gives way to a notice, which ends with `remark`.

    The cuts fall between lines, unless that would waste more than half of the room.
    """
    data = text.encode(errors="replace")
    if len(data) <= limit:
        return data.decode()
    gap = f"\n[{len(data)} bytes in all, so the middle is left out.{remark}]\n"
    half = (limit - len(gap.encode())) // 2
    start, end = data[:half].decode(errors="ignore"), data[-half:].decode(errors="ignore")
    whole_start, whole_end = start.rpartition("\n")[0], end.partition("\n")[2]
    start = whole_start if len(whole_start) > len(start) // 2 else start
    end = whole_end if len(whole_end) > len(end) // 2 else end
    return start + gap + end


def unified_diff(before: str, after: str, name: str) -> str:
    """The unified diff between two versions of the file `name`, or an empty string if their lines are the same.

    Kinds of line break are not compared. The lines that both versions start and end with are kept from difflib, so
    that a small edit of a large file is quick.
    """
    old, new = _lines(before), _lines(after)
    if old == new:
        return ""
    same_start = _common_length(old, new)
    same_end = _common_length(old[same_start:][::-1], new[same_start:][::-1])
    head, tail = max(same_start - CONTEXT_LINES, 0), max(same_end - CONTEXT_LINES, 0)
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    if len(old) + len(new) > COMPARED_LINES:
        rows = _replaced_block(old, new, name)
    else:
        old, new = (_context_pinned(side, same_start - head, same_end - tail) for side in (old, new))
        pinned = difflib.unified_diff(old, new, f"a/{name}", f"b/{name}", n=CONTEXT_LINES, lineterm="")
        rows = [row.removesuffix(_BEFORE).removesuffix(_AFTER) for row in pinned]
    return "".join(_renumbered(row, head) + "\n" for row in rows)


def _context_pinned(lines: list[str], before: int, after: int) -> list[str]:
    """The lines with a tag on those before and after the change, so that difflib matches none with a changed line.

    It would otherwise show a new function as starting with the last lines of the one above.
    """
    end = len(lines) - after
    return [*(line + _BEFORE for line in lines[:before]), *lines[before:end], *(line + _AFTER for line in lines[end:])]


def _replaced_block(old: list[str], new: list[str], name: str) -> list[str]:
    """The rows of a diff that removes every old line and adds every new one."""
    heading = f"@@ -{1 if old else 0},{len(old)} +{1 if new else 0},{len(new)} @@"
    return [f"--- a/{name}", f"+++ b/{name}", heading, *(f"-{line}" for line in old), *(f"+{line}" for line in new)]


def _renumbered(row: str, skipped: int) -> str:
    """A hunk's heading with its line numbers moved past the `skipped` lines. Any other row stays as it is."""
    hunk = HUNK_HEADING.fullmatch(row)
    if hunk is None:
        return row
    old, new = int(hunk["old"]) + skipped, int(hunk["new"]) + skipped
    return f"@@ -{old},{hunk['old_count'] or 1} +{new},{hunk['new_count'] or 1} @@"


def _lines(text: str) -> list[str]:
    lines = BREAK.split(text)
    return lines if lines[-1] else lines[:-1]


def _common_length(a: list[str], b: list[str]) -> int:
    """How many lines both lists start with."""
    return next((index for index, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))
