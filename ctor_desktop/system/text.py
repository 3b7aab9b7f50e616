"""Line ends, differences and abridgements of text."""

import difflib
import re

BREAK = re.compile(r"\r\n|\r(?!\n)|(?<!\r)\n")
CONTEXT_LINES = 3
COMPARED_LINES = 20_000  # difflib is quadratic, so a larger change is shown as one replaced block


def line_end(text: str) -> str:
    """The kind of line break that the text starts with, or an empty string if it has none."""
    found = BREAK.search(text)
    return found[0] if found else ""


def with_line_end(text: str, end: str) -> str:
    return BREAK.sub(end, text) if end else text


def abridged(text: str, limit: int, remark: str = "") -> str:
    """At most `limit` bytes of it: its start and its end."""
    data = text.encode(errors="replace")
    if len(data) <= limit:
        return data.decode()
    gap = f"\n[{len(data)} bytes in all, so the middle is left out.{remark}]\n"
    half = (limit - len(gap.encode())) // 2
    return data[:half].decode(errors="ignore") + gap + data[-half:].decode(errors="ignore")


def unified_diff(before: str, after: str, name: str) -> str:
    old, new = _lines(before), _lines(after)
    same = _common(old, new)
    if same == len(old) == len(new):
        return ""
    head = max(same - CONTEXT_LINES, 0)
    tail = max(_common(old[same:][::-1], new[same:][::-1]) - CONTEXT_LINES, 0)
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    rows = [f"--- a/{name}", f"+++ b/{name}"]
    for group in _groups(old, new):
        ranges = _range(head, group[0][1], group[-1][2]), _range(head, group[0][3], group[-1][4])
        rows.append("@@ -{} +{} @@".format(*ranges))
        for kind, old_start, old_end, new_start, new_end in group:
            rows += [(" " if kind == "equal" else "-") + line for line in old[old_start:old_end]]
            rows += [f"+{line}" for line in new[new_start:new_end] if kind != "equal"]
    return "\n".join(rows) + "\n"


def _groups(old: list[str], new: list[str]) -> list[list[tuple[str, int, int, int, int]]]:
    if len(old) + len(new) > COMPARED_LINES:
        return [[("replace", 0, len(old), 0, len(new))]]
    return list(difflib.SequenceMatcher(None, old, new).get_grouped_opcodes(CONTEXT_LINES))


def _lines(text: str) -> list[str]:
    lines = BREAK.split(text)
    return lines if lines[-1] else lines[:-1]


def _common(a: list[str], b: list[str]) -> int:
    return next((index for index, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))


def _range(offset: int, start: int, end: int) -> str:
    return f"{offset + start + (end > start)},{end - start}"
