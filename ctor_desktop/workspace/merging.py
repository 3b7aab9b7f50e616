"""Three-way merges of one file, wherever its bytes are kept."""

import asyncio
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from ctor_desktop.workspace.git import Entry, Git, is_file
from ctor_desktop.workspace.objects import ObjectStore


class Overlap(Exception):
    """Two changes of one file cannot both be kept, or cannot be told apart."""


class Blobs(Protocol):
    @property
    def git(self) -> Git: ...
    async def read(self, entry: Entry) -> bytes: ...
    async def add(self, data: bytes) -> str: ...


@dataclass(frozen=True)
class CheckpointBlobs:
    objects: ObjectStore

    @property
    def git(self) -> Git:
        return self.objects.git

    async def read(self, entry: Entry) -> bytes:
        return await asyncio.to_thread(self.objects.read, entry.id)

    async def add(self, data: bytes) -> str:
        return await asyncio.to_thread(self.objects.add, "blob", data)


async def merge(blobs: Blobs, base: Entry | None, ours: Entry | None, theirs: Entry | None) -> Entry | None:
    """`ours` with the change from `base` to `theirs`."""
    if base == theirs or ours == theirs:
        return ours
    if base == ours:
        return theirs
    if not (is_file(base) and is_file(ours) and is_file(theirs)):
        raise Overlap
    mode = ours.mode if base.mode == theirs.mode else theirs.mode
    if len({base.id, ours.id, theirs.id}) < 3:
        return Entry(mode, theirs.id if base.id == ours.id else ours.id)
    with tempfile.TemporaryDirectory(prefix="ctor-merge-") as folder:
        files = [Path(folder, name) for name in ("ours", "base", "theirs")]
        for file, entry in zip(files, (ours, base, theirs), strict=True):
            file.write_bytes(await blobs.read(entry))
        merged = await blobs.git.attempt("merge-file", "--stdout", *map(str, files))
    if merged.status != 0:
        raise Overlap
    return Entry(mode, await blobs.add(merged.output))
