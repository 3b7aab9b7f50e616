"""Git's trees, read and written one folder at a time, so that a change costs the same in a project of any size."""

import hashlib
import io
import os
import tempfile
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Protocol

from ctor_desktop.workspace.git import FOLDER, Changes, Entry, Git, folders_of

Folder = Mapping[str, Entry]  # by name


class Trees(Protocol):
    def listing(self, tree: str) -> Folder: ...
    def add(self, kind: str, data: bytes) -> str: ...


class Head:
    """As much of a commit as has been loaded. With no commit, it is empty."""

    def __init__(self, git: Git, commit: str | None, tree: str) -> None:
        self.commit = commit
        self.tree = tree
        self.files: dict[str, Entry] = {}
        self.folders: set[str] = set()
        self._git = git
        self._listings: dict[str, Folder] = {}
        self._unwritten: list[bytes] = []

    async def load(self, paths: Collection[str]) -> None:
        """The folders that lead to these paths, and all that lies below them."""
        leading = {folder for path in paths for folder in folders_of(path)}
        level = [("", self.tree, False)]
        while level:
            await self._fetch({tree for _, tree, _ in level} - self._listings.keys())
            level = [
                (f"{path}/", inner, whole or path in paths)
                for prefix, tree, whole in level
                for path, inner in self._enter(prefix, tree)
                if whole or path in paths or path in leading
            ]

    async def write(self, changes: Changes) -> str:
        """The id of the tree with these changes."""
        await self.load(changes)
        tree = updated(self, self.tree, changes) or self.add("tree", b"")
        with tempfile.TemporaryDirectory(prefix="ctor-trees-") as folder:
            files = [Path(folder, str(number)) for number in range(len(self._unwritten))]
            for file in files:
                file.write_bytes(self._unwritten.pop())
            names = b"".join(os.fsencode(file) + b"\n" for file in files)
            await self._git.output("hash-object", "-w", "-t", "tree", "--no-filters", "--stdin-paths", stdin=names)
        return tree

    def listing(self, tree: str) -> Folder:
        return self._listings[tree]

    def add(self, kind: str, data: bytes) -> str:
        self._unwritten.append(data)
        algorithm = "sha1" if len(self.tree) == 40 else "sha256"
        return hashlib.new(algorithm, with_header(kind, data), usedforsecurity=False).hexdigest()

    def _enter(self, prefix: str, tree: str) -> Iterator[tuple[str, str]]:
        for name, entry in self._listings[tree].items():
            if entry.mode == FOLDER:
                self.folders.add(prefix + name)
                yield prefix + name, entry.id
            else:
                self.files[prefix + name] = entry

    async def _fetch(self, trees: set[str]) -> None:
        if not trees:
            return
        answers = io.BytesIO(
            await self._git.output("cat-file", "--batch=%(objectsize)", stdin="\n".join(trees).encode())
        )
        for tree in trees:
            self._listings[tree] = parse(answers.read(int(answers.readline()) + 1)[:-1], len(tree) // 2)


def parse(data: bytes, id_size: int) -> Folder:
    start, entries = 0, {}
    while start < len(data):
        end = data.index(b"\0", start)
        mode, _, name = os.fsdecode(data[start:end]).partition(" ")
        start = end + 1 + id_size
        entries[name] = Entry(mode.lstrip("0"), data[end + 1 : start].hex())  # some old tools wrote 040000
    return entries


def updated(trees: Trees, tree: str | None, changes: Changes) -> str | None:
    """A tree with some files changed. None if no file is left."""
    entries = dict(trees.listing(tree)) if tree else {}
    below: dict[str, Changes] = defaultdict(dict)
    for path, entry in changes.items():
        name, _, rest = path.partition("/")
        if rest:
            below[name][rest] = entry
        elif entry:
            entries[name] = entry
        elif file_in(entries.get(name)):
            del entries[name]
    for name, inner in below.items():
        if folder := updated(trees, tree_in(entries.get(name)), inner):
            entries[name] = Entry(FOLDER, folder)
        elif tree_in(entries.get(name)):
            del entries[name]
    rows = sorted(
        (os.fsencode(name + "/" * (mode == FOLDER)), os.fsencode(f"{mode} {name}\0") + bytes.fromhex(object_id))
        for name, (mode, object_id) in entries.items()
    )
    return trees.add("tree", b"".join(row for _, row in rows)) if rows else None


def with_header(kind: str, data: bytes) -> bytes:
    return f"{kind} {len(data)}\0".encode() + data


def tree_in(entry: Entry | None) -> str | None:
    return entry.id if entry and entry.mode == FOLDER else None


def file_in(entry: Entry | None) -> Entry | None:
    return entry if entry and entry.mode != FOLDER else None
