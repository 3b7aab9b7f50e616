"""A private store of git objects.

Objects are written directly, each by one rename. With no index there is nothing to go stale,
no filter or line-end rule can touch the bytes, and no process has to start.
"""

import hashlib
import os
import uuid
import zlib
from functools import lru_cache
from pathlib import Path

from filelock import FileLock

from ctor_desktop.language import tr
from ctor_desktop.workspace.git import Changes, Differences, Entry, Git, GitError
from ctor_desktop.workspace.trees import Folder, file_in, parse, tree_in, updated, with_header

_KEPT_LISTINGS = 256
_ID_SIZE = 20


class Gone(GitError):
    def __init__(self) -> None:
        super().__init__(tr("The checkpoints of this work are gone: they were pruned as too old, or are damaged."))


class ObjectStore:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.git = Git(folder, {"GIT_DIR": str(folder)})
        self.taken = folder / "taken"  # an empty file for each checkpoint, named by its tree and dated by its last use
        self.lock = FileLock(folder.with_suffix(".lock"))  # held to add a checkpoint, and to prune
        self._listing = lru_cache(_KEPT_LISTINGS)(lambda tree: parse(self.read(tree), _ID_SIZE))

    def create(self) -> None:
        """Lay out the least that git takes for a repository. The date of its HEAD tells pruning that it is in use."""
        with self.lock:
            if (self.folder / "HEAD").exists() and self.taken.exists():
                (self.folder / "HEAD").touch()
                return
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
            for name in ("objects", "refs", "taken"):
                (self.folder / name).mkdir(exist_ok=True)
            self.save(self.folder / "HEAD", b"ref: refs/heads/main\n")

    def add(self, kind: str, data: bytes) -> str:
        content = with_header(kind, data)
        object_id = hashlib.sha1(content, usedforsecurity=False).hexdigest()
        path = self.path(object_id)
        if not path.exists() or not path.stat().st_size:  # a power cut can leave a file empty
            path.parent.mkdir(exist_ok=True)
            self.save(path, zlib.compress(content, 1))
        return object_id

    def add_tree(self, tree: str | None, changes: Changes) -> str:
        """A tree, or an empty one, with some files changed."""
        return tree if tree and not changes else updated(self, tree, changes) or self.add("tree", b"")

    def add_checkpoint(self, tree: str | None, changes: Changes) -> str:
        """A tree that pruning keeps, with all that it holds, until it is too old."""
        with self.lock:
            tree = self.add_tree(tree, changes)
            (self.taken / tree).touch()
            return tree

    def read(self, object_id: str) -> bytes:
        try:
            return zlib.decompress(self.path(object_id).read_bytes()).partition(b"\0")[2]
        except (OSError, zlib.error):
            raise Gone from None

    def listing(self, tree: str) -> Folder:
        return self._listing(tree)

    def file(self, tree: str, path: str) -> Entry | None:
        *folders, name = path.split("/")
        for folder in folders:
            if not (inner := tree_in(self.listing(tree).get(folder))):
                return None
            tree = inner
        return file_in(self.listing(tree).get(name))

    def differences(self, before: str | None, after: str | None, prefix: str = "") -> Differences:
        old, new = (self.listing(tree) if tree else {} for tree in (before, after))
        found: Differences = {}
        for name in sorted({name for name, _ in old.items() ^ new.items()}):
            was, now = old.get(name), new.get(name)
            if file_in(was) or file_in(now):
                found[prefix + name] = (file_in(was), file_in(now))
            found |= self.differences(tree_in(was), tree_in(now), f"{prefix}{name}/")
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
