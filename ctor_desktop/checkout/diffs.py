"""Shows work as unified diffs."""

import asyncio
from collections.abc import Mapping
from pathlib import Path

from ctor_desktop.checkout.versions import Change, Version
from ctor_desktop.git.command import FILE, GITLINK, LINK, PROGRAM, Differences, Entry, Git, name_files
from ctor_desktop.git.trees import read_blobs
from ctor_desktop.language import mark, tr
from ctor_desktop.system.files import FileError, decode_text
from ctor_desktop.system.text import unified_diff

MAX_TEXT_BYTES = 2_000_000  # of a file that is compared
MAX_DIFF = 200_000  # characters for one file
MAX_TOTAL = 2_000_000  # and for all
_KINDS = {FILE: mark("an ordinary file"), PROGRAM: mark("executable"), LINK: mark("a link")}
_TOO_LARGE = {
    "changed": mark("This file was changed. Over {limit:g} MB is too large to show."),
    "added": mark("This file was added. Over {limit:g} MB is too large to show."),
    "deleted": mark("This file was deleted. Over {limit:g} MB is too large to show."),
}
_BINARY = {
    "changed": mark("This binary file was changed."),
    "added": mark("This binary file was added."),
    "deleted": mark("This binary file was deleted."),
}
_NO_LINES = {
    "changed": mark("Only its line ends or encoding changed."),
    "added": mark("Empty file added."),
    "deleted": mark("Empty file deleted."),
}


async def read_changes(git: Git, differences: Differences, limit: int = MAX_TEXT_BYTES) -> dict[str, Change]:
    """The content on both sides of each difference. A file of more than `limit` bytes is only a stand-in."""
    ids = (entry.id for pair in differences.values() for entry in pair if entry)
    blobs = await read_blobs(git, ids, limit)

    def version(entry: Entry | None) -> Version | None:
        if entry is None:
            return None
        return Version(entry.mode, blobs[entry.id]) if entry.id in blobs else Version(GITLINK, entry.id.encode())

    return {path: (version(old), version(new)) for path, (old, new) in differences.items()}


async def diffs(changes: Mapping[str, Change]) -> tuple[tuple[str, str], ...]:
    """Each changed file with its diff. What a diff cannot show is said in a line that starts with a backslash."""
    found, room = [], MAX_TOTAL
    for path, (before, after) in sorted(changes.items(), key=lambda item: item[0]):
        if before == after:
            continue
        name = name_files([path])
        if room > 0:
            text = _cut(await asyncio.to_thread(_diff, name, before, after))
        else:
            text = _remark(name, tr("Not shown: the changes before it are already too long."))
        room -= len(text)
        found.append((name, text))
    return tuple(found)


def _diff(name: str, before: Version | None, after: Version | None) -> str:
    old, new = (version.data if version else b"" for version in (before, after))
    verb = "changed" if before and after else "added" if after else "deleted"
    if max(len(old), len(new)) > MAX_TEXT_BYTES or any(each and each.mode == GITLINK for each in (before, after)):
        return _remark(name, tr(_TOO_LARGE[verb], limit=MAX_TEXT_BYTES / 1e6))
    try:
        lines = unified_diff(_text(name, old), _text(name, new), name)
    except FileError:
        return _remark(name, tr(_BINARY[verb]))
    if before and after and before.mode != after.mode:
        change = tr("It was {old}, and is now {new}.", old=tr(_KINDS[before.mode]), new=tr(_KINDS[after.mode]))
        return f"{lines or _header(name)}\\ {change}\n"
    return lines or _remark(name, tr(_NO_LINES[verb]))


def _text(name: str, data: bytes) -> str:
    return decode_text(data, Path(name)).text if data else ""


def _cut(diff: str) -> str:
    if len(diff) <= MAX_DIFF:
        return diff
    end = diff.rindex("\n", 0, MAX_DIFF) + 1
    rest = tr("The rest is too long to show ({count:,} more lines).", count=diff.count("\n", end))
    return f"{diff[:end]}\\ {rest}\n"


def _remark(name: str, text: str) -> str:
    return f"{_header(name)}\\ {text}\n"


def _header(name: str) -> str:
    return f"--- a/{name}\n+++ b/{name}\n"
