"""A private store of git objects.

Objects are written directly, each by one rename. With no index there is no lock to share or to go stale,
no filter or line-end rule can touch the bytes, and no process has to start.
"""

import hashlib
import os
import uuid
import zlib
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from ctor_desktop.workspace.git import Entry, Git, GitError

_FOLDER = "40000"


class ObjectStore:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.git = Git(folder, {"GIT_DIR": str(folder)})

    def create(self) -> None:
        """Lay out the least that git takes for a repository."""
        if not (self.folder / "HEAD").exists():
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
            (self.folder / "objects").mkdir(exist_ok=True)
            (self.folder / "refs").mkdir(exist_ok=True)
            self.save(self.folder / "HEAD", b"ref: refs/heads/main\n")

    def add(self, kind: str, data: bytes) -> str:
        content = f"{kind} {len(data)}\0".encode() + data
        object_id = hashlib.sha1(content, usedforsecurity=False).hexdigest()
        path = self._path(object_id)
        if not path.exists() or not path.stat().st_size:  # a power cut can leave a file empty
            path.parent.mkdir(exist_ok=True)
            self.save(path, zlib.compress(content, 1))
        return object_id

    def add_tree(self, files: Mapping[str, Entry]) -> str:
        folders: dict[str, dict[str, Entry]] = defaultdict(dict, {"": {}})
        for path, entry in files.items():
            folder, _, name = path.rpartition("/")
            folders[folder][name] = entry
            while folder and (folder := folder.rpartition("/")[0]) not in folders:
                folders[folder] = {}
        for folder in sorted(folders.keys() - {""}, key=len, reverse=True):
            parent, _, name = folder.rpartition("/")
            folders[parent][name] = Entry(_FOLDER, self._add_folder(folders[folder]))
        return self._add_folder(folders[""])

    def read(self, object_id: str) -> bytes:
        try:
            return zlib.decompress(self._path(object_id).read_bytes()).partition(b"\0")[2]
        except (OSError, zlib.error):
            raise GitError(f"A checkpoint in {self.folder} is missing or damaged. Commit the work yourself.") from None

    def save(self, path: Path, data: bytes) -> None:
        # Unlike a person's file, an object is not worth a flush to disk: the first checkpoint writes thousands.
        draft = self.folder / f"draft-{uuid.uuid4().hex}"
        try:
            draft.write_bytes(data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)

    def _add_folder(self, entries: Mapping[str, Entry]) -> str:
        rows = sorted(
            (os.fsencode(name + "/" * (mode == _FOLDER)), os.fsencode(f"{mode} {name}\0") + bytes.fromhex(object_id))
            for name, (mode, object_id) in entries.items()
        )
        return self.add("tree", b"".join(row for _, row in rows))

    def _path(self, object_id: str) -> Path:
        return self.folder / "objects" / object_id[:2] / object_id[2:]
