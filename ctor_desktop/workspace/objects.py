"""A private store of git objects.

Objects are written directly, each by one rename. With no index there is nothing to go stale,
no filter or line-end rule can touch the bytes, and no process has to start.
"""

import hashlib
import os
import uuid
import zlib
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from filelock import FileLock

from ctor_desktop.workspace.git import FOLDER, Changes, Differences, Entry, Git, GitError

_KEPT_LISTINGS = 256


class Gone(GitError):
    def __init__(self) -> None:
        super().__init__("The checkpoints of this work are gone: they were pruned as too old, or are damaged.")


class ObjectStore:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.git = Git(folder, {"GIT_DIR": str(folder)})
        self.taken = folder / "taken"  # an empty file for each checkpoint, named by its tree and dated by its last use
        self.lock = FileLock(folder.with_suffix(".lock"))  # held to add a checkpoint, and to prune
        self.listing = lru_cache(_KEPT_LISTINGS)(self._listing)

    def create(self) -> None:
        """Lay out the least that git takes for a repository."""
        if not ((self.folder / "HEAD").exists() and self.taken.exists()):
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
            for name in ("objects", "refs", "taken"):
                (self.folder / name).mkdir(exist_ok=True)
            self.save(self.folder / "HEAD", b"ref: refs/heads/main\n")

    def add(self, kind: str, data: bytes) -> str:
        content = f"{kind} {len(data)}\0".encode() + data
        object_id = hashlib.sha1(content, usedforsecurity=False).hexdigest()
        path = self.path(object_id)
        if not path.exists() or not path.stat().st_size:  # a power cut can leave a file empty
            path.parent.mkdir(exist_ok=True)
            self.save(path, zlib.compress(content, 1))
        return object_id

    def add_checkpoint(self, tree: str | None, changes: Changes) -> str:
        """A tree with some files changed. Pruning keeps it, and all that it holds, until it is too old."""
        with self.lock:
            if changes or not tree:
                tree = self._updated(tree, changes) or self.add("tree", b"")
            (self.taken / tree).touch()
            return tree

    def read(self, object_id: str) -> bytes:
        try:
            return zlib.decompress(self.path(object_id).read_bytes()).partition(b"\0")[2]
        except (OSError, zlib.error):
            raise Gone from None

    def file(self, tree: str, path: str) -> Entry | None:
        *folders, name = path.split("/")
        for folder in folders:
            if not (inner := _tree_in(self.listing(tree).get(folder))):
                return None
            tree = inner
        return _file_in(self.listing(tree).get(name))

    def differences(self, before: str | None, after: str | None, prefix: str = "") -> Differences:
        old, new = (self.listing(tree) if tree else {} for tree in (before, after))
        found: Differences = {}
        for name in sorted({name for name, _ in old.items() ^ new.items()}):
            was, now = old.get(name), new.get(name)
            if _file_in(was) or _file_in(now):
                found[prefix + name] = (_file_in(was), _file_in(now))
            found |= self.differences(_tree_in(was), _tree_in(now), f"{prefix}{name}/")
        return found

    def ids(self) -> set[str]:
        return {group.name + name for group in self.folder.glob("objects/??") for name in os.listdir(group)}  # noqa: PTH208

    def path(self, object_id: str) -> Path:
        return self.folder.joinpath("objects", object_id[:2], object_id[2:])

    def save(self, path: Path, data: bytes) -> None:
        # Unlike a person's file, an object is not worth a flush to disk: the first checkpoint writes thousands.
        draft = self.folder / f"draft-{uuid.uuid4().hex}"
        try:
            draft.write_bytes(data)
            draft.replace(path)
        except OSError:
            draft.unlink(missing_ok=True)
            raise

    def _listing(self, tree: str) -> Mapping[str, Entry]:
        data, start, entries = self.read(tree), 0, {}
        while start < len(data):
            end = data.index(b"\0", start)
            mode, _, name = os.fsdecode(data[start:end]).partition(" ")
            start = end + 21
            entries[name] = Entry(mode, data[end + 1 : start].hex())
        return entries

    def _updated(self, tree: str | None, changes: Changes) -> str | None:
        """None if no file is left. Only the folders that hold a change are read and written."""
        entries = dict(self.listing(tree)) if tree else {}
        below: dict[str, Changes] = defaultdict(dict)
        for path, entry in changes.items():
            name, _, rest = path.partition("/")
            if rest:
                below[name][rest] = entry
            elif entry:
                entries[name] = entry
            elif _file_in(entries.get(name)):
                del entries[name]
        for name, inner in below.items():
            if folder := self._updated(_tree_in(entries.get(name)), inner):
                entries[name] = Entry(FOLDER, folder)
            elif _tree_in(entries.get(name)):
                del entries[name]
        rows = sorted(
            (os.fsencode(name + "/" * (mode == FOLDER)), os.fsencode(f"{mode} {name}\0") + bytes.fromhex(object_id))
            for name, (mode, object_id) in entries.items()
        )
        return self.add("tree", b"".join(row for _, row in rows)) if rows else None


def _tree_in(entry: Entry | None) -> str | None:
    return entry.id if entry and entry.mode == FOLDER else None


def _file_in(entry: Entry | None) -> Entry | None:
    return entry if entry and entry.mode != FOLDER else None
