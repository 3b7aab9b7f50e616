"""Takes one hunk of a diff back, and keeps every other byte of the file."""

import re
from pathlib import Path

from ctor_desktop.checkout.versions import Version
from ctor_desktop.system.files import TextFile, decode_text
from ctor_desktop.system.text import HUNK_HEADING, unified_diff

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


def without_hunk(path: str, before: Version | None, after: Version | None, number: int) -> Version | None:
    """`after` with one hunk as `before` has it. Hunks count from 0. Raises `FileError` if it cannot be saved so."""
    if not (before and before.data and after and after.data):  # the diff has one hunk
        return before
    old, new = decode_text(before.data, path), decode_text(after.data, path)
    rows = unified_diff(old.text, new.text, path).split("\n")
    heading = [found for row in rows if (found := HUNK_HEADING.fullmatch(row))][number]
    lines = _LINE.findall(new.text)
    lines[_span(heading, "new")] = _LINE.findall(old.text)[_span(heading, "old")]
    return Version(after.mode, TextFile(Path(path), after.data, new.encoding, new.text).encode("".join(lines)))


def _span(heading: re.Match[str], side: str) -> slice:
    start, count = int(heading[side]), int(heading[f"{side}_count"])
    first = start - 1 if count else start  # an empty side names the line before it
    return slice(first, first + count)
