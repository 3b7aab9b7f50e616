"""Shows the agent's work alone, as unified diffs."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from ctor_desktop.language import mark, tr
from ctor_desktop.protocol.events import Worked
from ctor_desktop.workspace.build_output import is_build_output
from ctor_desktop.workspace.checkpoints import Checkpoints, why_not_kept
from ctor_desktop.workspace.files import FileError, encoding_of
from ctor_desktop.workspace.git import FILE, GITLINK, LINK, PROGRAM, Entry, named
from ctor_desktop.workspace.merging import CheckpointBlobs, Overlap, merge
from ctor_desktop.workspace.objects import ObjectStore
from ctor_desktop.workspace.spans import Run, runs_of
from ctor_desktop.workspace.text import unified_diff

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
_Step = tuple[Entry | None, Entry | None]


async def diffs(checkpoints: Checkpoints, work: Sequence[Worked]) -> tuple[tuple[str, str], ...]:
    """Each changed file with its diff. What a diff cannot show is said in a line that starts with a backslash."""
    objects = checkpoints.objects
    found, room = [], MAX_TOTAL
    for path, runs in sorted((await runs_of(checkpoints, work)).items()):
        with checkpoints.saving():
            steps = [] if is_build_output(path) else await _net(objects, runs)
        if not steps:
            continue
        name = named([path])
        if room > 0:
            text = _cut("".join([await asyncio.to_thread(_diff, objects, name, *step) for step in steps]))
        else:
            text = _remark(name, tr("Not shown: the changes before it are already too long."))
        room -= len(text)
        found.append((name, text))
    return tuple(found)


async def _net(objects: ObjectStore, runs: list[Run]) -> list[_Step]:
    """One step, with the person's changes on both sides of it. Where those overlap the work, there are more."""
    steps: list[_Step] = []
    for run in reversed(runs):
        try:
            if not steps:
                raise Overlap
            steps[0] = (await merge(CheckpointBlobs(objects), run[-1], steps[0][0], run[0]), steps[0][1])
        except Overlap:
            steps.insert(0, (run[0], run[-1]))
    return [(before, after) for before, after in steps if before != after]


def _diff(objects: ObjectStore, name: str, before: Entry | None, after: Entry | None) -> str:
    if any(entry and entry.mode == GITLINK for entry in (before, after)):
        return _remark(name, why_not_kept(name))
    old, new = (objects.read(entry.id) if entry else b"" for entry in (before, after))
    verb = "changed" if before and after else "added" if after else "deleted"
    if max(len(old), len(new)) > MAX_TEXT_BYTES:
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
    return data.decode(encoding_of(Path(name), data), "replace") if data else ""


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
