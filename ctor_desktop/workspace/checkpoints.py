"""Snapshots of a project's files, as git trees in a store of the app's own."""

import asyncio
import contextlib
import hashlib
import json
import os
import stat
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from ctor_desktop.language import tr
from ctor_desktop.workspace.git import FILE, GITLINK, LINK, PROGRAM, Changes, Entry, GitError, folders_of
from ctor_desktop.workspace.listing import MAX_UNTRACKED, Listing
from ctor_desktop.workspace.objects import ObjectStore
from ctor_desktop.workspace.paths import data_folder

MAX_FILE_BYTES = 50_000_000
MAX_NEW_BYTES = 500_000_000  # in one checkpoint; the smallest files come first
PRUNED = "pruned"  # a file in the store that pruning rewrites before it removes anything
_SETTLED_NS = 3_000_000_000  # a younger file could change again within the same tick of a coarse clock
_MAX_PATHS = 100  # more may not fit on a command line, and are no quicker than the whole project
_WORTH_SAVING = 50  # files read
_ALL_FILES = "*"  # the name of the stand-in for a folder that is left out


class Checkpoints:
    """A file that is too large or unreadable is kept as a stand-in: its changes are seen, but not its bytes."""

    def __init__(self, project: Path, store: Path) -> None:
        self.project = project
        self.objects = ObjectStore(store / hashlib.sha256(os.fsencode(project)).hexdigest()[:16])
        self._listing = Listing(project, self.objects.git, (store, data_folder()))
        self._lock = asyncio.Lock()
        self._pruned = b""
        self._tree = ""
        self._files: dict[str, Entry] = {}  # those of the tree
        self._signatures: dict[str, int] = {}  # of each file that need not be read again while it stays the same

    async def take(self, paths: tuple[str, ...] = ()) -> str:
        """The id of a tree of all files that are not ignored. With `paths`, only those need be up to date."""
        async with self._lock:
            with self.saving():
                await asyncio.to_thread(self.objects.create)
                if not (self._tree and 0 < len(paths) <= _MAX_PATHS):
                    await asyncio.to_thread(self._refresh, await self._listing.everything(), ())
                if 0 < len(paths) <= _MAX_PATHS:
                    await asyncio.to_thread(self._refresh, await self._listing.among(paths), paths)
            return self._tree

    async def changed(self, before: str, after: str) -> tuple[str, ...]:
        return () if before == after else tuple(await asyncio.to_thread(self.objects.differences, before, after))

    def on_disk(self, paths: Iterable[str]) -> Changes:
        """Files as they are now, ignored or not. A folder is no file, and nor is what lies beyond a link."""
        files: Changes = dict.fromkeys(paths)
        for path, status in self._statuses(list(files)):
            files[path] = self._read(path, status) or _stand_in(_signature(status))
        return files

    @contextlib.contextmanager
    def saving(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise GitError(
                tr(
                    "A checkpoint cannot be saved in {folder}: {reason}.",
                    folder=self.objects.folder,
                    reason=error.strerror,
                )
            ) from None

    def _refresh(self, listed: list[str], paths: tuple[str, ...]) -> None:
        with self.objects.lock:
            self._catch_up()
            gone = self._replaced_by(paths) if paths else set(self._files)
            unread = []
            for path, status in self._statuses(listed):
                gone.discard(path)
                if paths or self._signatures.get(path) != _signature(status):
                    unread.append((path, status))
            found, signatures = self._read_all(unread)
            found |= {folder + _ALL_FILES: _stand_in(0) for folder in self._listing.left_out}
            changes: Changes = {**dict.fromkeys(gone), **found}
            self._tree = self.objects.add_checkpoint(
                self._tree, {path: entry for path, entry in changes.items() if entry != self._files.get(path)}
            )
            for path in changes:
                self._files.pop(path, None)
                self._signatures.pop(path, None)
            self._files |= found
            self._signatures |= signatures
            if len(unread) >= _WORTH_SAVING:
                known = {path: (signature, *self._files[path]) for path, signature in self._signatures.items()}
                self.objects.save(self.objects.folder / "known.json", json.dumps(known).encode())

    def _catch_up(self) -> None:
        """At the start and after a pruning, go on from the known files whose objects are still there."""
        marker = self.objects.folder / PRUNED
        pruned = marker.read_bytes() if marker.exists() else b""
        if self._tree and pruned == self._pruned and (self.objects.taken / self._tree).exists():
            return
        files, signatures = (self._files, self._signatures) if self._tree else self._load_known()
        stored = self.objects.ids()
        self._files = {path: entry for path, entry in files.items() if entry.mode == GITLINK or entry.id in stored}
        self._signatures = {path: signature for path, signature in signatures.items() if path in self._files}
        self._tree, self._pruned = self.objects.add_tree(None, dict(self._files)), pruned

    def _load_known(self) -> tuple[dict[str, Entry], dict[str, int]]:
        try:
            known = json.loads((self.objects.folder / "known.json").read_bytes())
        except (OSError, ValueError):
            return {}, {}
        return {path: Entry(*row[1:]) for path, row in known.items()}, {path: row[0] for path, row in known.items()}

    def _replaced_by(self, paths: tuple[str, ...]) -> set[str]:
        """The files at these paths, above them and below them."""
        near = {name for path in paths for name in (path, *folders_of(path)) if name in self._files}
        below = tuple(f"{path}/" for path in paths if path not in near)
        return near.union(path for path in self._files if path.startswith(below)) if below else near

    def _statuses(self, paths: list[str]) -> Iterator[tuple[str, os.stat_result]]:
        root = f"{self.project}/"
        # Git still lists the tracked files of a folder that has become a link.
        folders = {folder for name in {path.rpartition("/")[0] for path in paths} for folder in folders_of(name + "/")}
        links = tuple(f"{folder}/" for folder in folders if folder and os.path.islink(root + folder))  # noqa: PTH114
        for path in [path for path in paths if not path.startswith(links)] if links else paths:
            try:
                status = os.lstat(root + path)
            except OSError:
                continue
            if stat.S_ISREG(status.st_mode) or stat.S_ISLNK(status.st_mode):
                yield path, status

    def _read_all(self, unread: list[tuple[str, os.stat_result]]) -> tuple[dict[str, Entry], dict[str, int]]:
        files, signatures = {}, {}
        settled, room = time.time_ns() - _SETTLED_NS, MAX_NEW_BYTES
        for path, status in sorted(unread, key=lambda file: (file[1].st_size, file[0])):
            room -= status.st_size
            kept = self._read(path, status) if room >= 0 else None
            files[path] = kept or _stand_in(_signature(status))
            if not kept or max(status.st_mtime_ns, status.st_ctime_ns) < settled:
                signatures[path] = _signature(status)
        return files, signatures

    def _read(self, path: str, status: os.stat_result) -> Entry | None:
        if status.st_size > MAX_FILE_BYTES:
            return None
        file = self.project / path
        try:
            if stat.S_ISLNK(status.st_mode):
                mode, data = LINK, os.readlink(os.fsencode(file))  # noqa: PTH115 (a Path would tidy the target)
            else:
                mode, data = PROGRAM if status.st_mode & stat.S_IXUSR else FILE, file.read_bytes()
        except OSError:
            return None
        return Entry(mode, self.objects.add("blob", data))


def why_not_kept(path: str) -> str:
    """What a stand-in means."""
    if path.rpartition("/")[2] == _ALL_FILES:
        return tr(
            "{path} are too many untracked files for a checkpoint (the limit is {limit:,}).",
            path=path,
            limit=MAX_UNTRACKED,
        )
    return tr(
        "{path} is unreadable or too large for a checkpoint (the limit is {file_limit:g} MB for a file, "
        "and {limit:g} MB of new content at once).",
        path=path,
        file_limit=MAX_FILE_BYTES / 1e6,
        limit=MAX_NEW_BYTES / 1e6,
    )


def _signature(status: os.stat_result) -> int:
    """Numbers hash the same in every process."""
    return hash((status.st_mode, status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino))


def _stand_in(signature: int) -> Entry:
    """A gitlink is the one kind of entry whose object need not exist."""
    return Entry(GITLINK, hashlib.sha1(str(signature).encode(), usedforsecurity=False).hexdigest())
