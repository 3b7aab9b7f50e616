"""Keeps the snapshots and the idle checkouts of all projects within an age and a size."""

import asyncio
import contextlib
import shutil
import time

from ctor_desktop.checkout.slots import remove_idle_slots
from ctor_desktop.checkout.snapshots import SnapshotStore
from ctor_desktop.git.command import GitError, joined
from ctor_desktop.system.paths import data_folder, snapshots_folder

MAX_AGE = 30 * 24 * 3600
MAX_BYTES = 2_000_000_000
_FRESH = 3600  # snapshots this young may belong to a turn that still runs; nor is it worth pruning more often


async def prune() -> None:
    """Remove the oldest snapshots, halving the age that is kept until the rest fit. Unfinished work stays."""
    now, stamp = time.time(), data_folder() / "last-pruned"
    with contextlib.suppress(OSError):  # no data yet, or a folder that cannot be changed: nothing depends on this
        if stamp.exists() and 0 <= now - stamp.stat().st_mtime < _FRESH:
            return
        stamp.touch()
        await asyncio.to_thread(remove_idle_slots, now - MAX_AGE)
        stores = [SnapshotStore(folder) for folder in snapshots_folder().iterdir() if folder.is_dir()]
        age = float(MAX_AGE)
        while sum([await _sweep(store, now - age) for store in stores]) > MAX_BYTES and age > _FRESH:
            age = max(age / 2, _FRESH)


async def _sweep(store: SnapshotStore, oldest: float) -> int:
    """Remove the snapshots that were last used before a time. Returns the bytes that the others take."""
    with contextlib.suppress(OSError, GitError):
        async with store.locked():
            used = {record: record.stat().st_mtime for record in store.taken.glob("*")}
            kept = [record.name for record, last in used.items() if last >= oldest]
            if not kept:
                await asyncio.to_thread(shutil.rmtree, store.folder)
                return 0
            if len(kept) < len(used):
                root = await store.git.line("mktree", "-z", stdin=joined(f"40000 tree {tree}\t{tree}" for tree in kept))
                await store.git.output("prune", "--expire=now", root)
                for record in (record for record, last in used.items() if last < oldest):
                    record.unlink()
            counts = dict(row.split(": ") for row in (await store.git.line("count-objects", "-v")).splitlines())
            return (int(counts["size"]) + int(counts["size-pack"])) * 1024
    return 0
