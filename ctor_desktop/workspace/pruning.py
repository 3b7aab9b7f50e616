"""Keeps the checkpoints of all projects within an age and a size."""

import contextlib
import shutil
import time
import uuid
from collections.abc import Iterator
from pathlib import Path

from ctor_desktop.workspace.checkpoints import PRUNED
from ctor_desktop.workspace.git import FOLDER, GITLINK
from ctor_desktop.workspace.objects import Gone, ObjectStore

MAX_AGE = 30 * 24 * 3600
MAX_BYTES = 2_000_000_000
_FRESH = 3600  # checkpoints this young may belong to a call that still runs; nor is it worth pruning more often
_BLOCK = 4096  # a file takes whole blocks of a disk


def prune(store: Path) -> None:
    """Remove the oldest checkpoints. Other processes may take new ones meanwhile."""
    now, stamp = time.time(), store / "last-pruned"
    with contextlib.suppress(OSError):  # no store yet, or one that cannot be changed: nothing depends on this
        if stamp.exists() and 0 <= now - stamp.stat().st_mtime < _FRESH:
            return
        projects = [_Project(ObjectStore(folder)) for folder in store.iterdir() if folder.is_dir()]
        oldest = _oldest_to_keep(projects, now)
        for project in projects:
            with contextlib.suppress(OSError):
                project.sweep(oldest)
        stamp.touch()


class _Project:
    def __init__(self, objects: ObjectStore) -> None:
        self._objects = objects
        self._kept: set[str] = set()

    def checkpoints(self) -> list[tuple[float, str]]:
        return [(record.stat().st_mtime, record.name) for record in self._objects.taken.glob("*")]

    def weigh(self, tree: str) -> tuple[set[str], int]:
        """The objects that a checkpoint needs beyond those that are kept already, and their size on disk."""
        needed = set(self._walk(tree, set()))
        paths = (path for path in map(self._objects.path, needed) if path.exists())
        return needed, sum(-(-path.stat().st_size // _BLOCK) * _BLOCK for path in paths)

    def keep(self, objects: set[str]) -> None:
        self._kept |= objects

    def sweep(self, oldest: float) -> None:
        objects = self._objects
        with objects.lock:
            for taken, tree in self.checkpoints():  # again, as some may be new or in use once more
                if taken >= oldest:
                    self.keep(self.weigh(tree)[0])
                else:
                    (objects.taken / tree).unlink()
            if not self._kept and (objects.folder / "HEAD").stat().st_mtime < oldest:
                shutil.rmtree(objects.folder)
            elif unused := objects.ids() - self._kept:
                objects.save(objects.folder / PRUNED, uuid.uuid4().bytes)
                for object_id in unused:
                    objects.path(object_id).unlink()

    def _walk(self, tree: str, seen: set[str]) -> Iterator[str]:
        if tree in self._kept or tree in seen:
            return
        seen.add(tree)
        yield tree
        with contextlib.suppress(Gone):
            for mode, object_id in self._objects.listing(tree).values():
                if mode == FOLDER:
                    yield from self._walk(object_id, seen)
                elif mode != GITLINK and object_id not in self._kept:
                    yield object_id


def _oldest_to_keep(projects: list[_Project], now: float) -> float:
    """Going back in time, keep checkpoints for as long as they fit."""
    checkpoints = [(taken, tree, project) for project in projects for taken, tree in project.checkpoints()]
    oldest, room = now - _FRESH, MAX_BYTES
    for taken, tree, project in sorted(checkpoints, key=lambda checkpoint: -checkpoint[0]):
        if taken < now - MAX_AGE:
            break
        needed, size = project.weigh(tree)
        room -= size
        if room < 0 and taken < now - _FRESH:
            break
        project.keep(needed)
        oldest = min(oldest, taken)
    return oldest
