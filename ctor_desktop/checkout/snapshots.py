"""Snapshots of the files in the person's folder, as trees in a git repository of the app's own."""

import contextlib
import hashlib
import os
import shutil
import stat
from collections.abc import AsyncIterator, Callable, Collection, Iterable, Mapping
from functools import partial
from pathlib import Path

from ctor_desktop.checkout.listing import MAX_UNTRACKED, Listing
from ctor_desktop.checkout.transaction import change_files
from ctor_desktop.checkout.versions import Change, Version, file_status
from ctor_desktop.git.command import GITLINK, Entries, Entry, Git, GitError
from ctor_desktop.git.trees import add_from_disk, entries_in, read_blobs, scratch_index, tree_with
from ctor_desktop.language import tr
from ctor_desktop.store.locks import Claim
from ctor_desktop.system.files import digest, replace_file
from ctor_desktop.system.paths import data_folder, private_folder, snapshots_folder
from ctor_desktop.system.processes import in_thread

MAX_FILE_BYTES = 50_000_000
MAX_NEW_BYTES = 500_000_000  # in one snapshot; the smallest files come first
_ALL_FILES = "*"  # the name of the stand-in for a folder that is left out
_EXACT_BYTES = b"* -text -eol -filter -ident -working-tree-encoding\n"
_SETTINGS = ("core.autocrlf=false", "core.looseCompression=1", "core.sparseCheckout=false", "core.ignoreStat=false")


class SnapshotGone(GitError):
    def __init__(self) -> None:
        super().__init__(tr("The snapshots of this work are gone: they were pruned as too old, or are damaged."))


class SnapshotStore:
    """The repository that holds one project's snapshots."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.taken = folder / "taken"  # an empty file for each snapshot, named by its tree and dated by its last use
        # Git keeps no permissions, so each file that others could not read has an empty one here, named by its digest.
        self.private = folder / "private"
        self.git = Git(folder, {"GIT_DIR": str(folder)})

    @classmethod
    def of(cls, project: Path) -> "SnapshotStore":
        return cls(snapshots_folder() / _digest(project))

    def locked(self) -> contextlib.AbstractAsyncContextManager[None]:
        return Claim(f"snapshots {self.folder}").holding()

    def move_to(self, other: "SnapshotStore") -> None:
        """Follow a project that has moved. The snapshots of both places are kept."""
        if self.folder.exists():
            shutil.copytree(
                self.folder, other.folder, ignore=_only_missing(self.folder, other.folder), dirs_exist_ok=True
            )

    def create(self) -> None:
        """Lay out the least that git takes for a repository."""
        for name in ("objects", "refs", "info", "taken", "private"):
            (private_folder(self.folder) / name).mkdir(exist_ok=True)
        for name, data in (("HEAD", b"ref: refs/heads/main\n"), ("info/attributes", _EXACT_BYTES)):
            if not (self.folder / name).exists():
                replace_file(self.folder / name, data, None)


class Snapshots:
    """Takes and reads snapshots. Taking one writes nothing in the project, and runs none of its programs.

    A file that is too large or unreadable is kept as a stand-in: its changes are seen, but not its bytes.
    """

    def __init__(self, project: Path) -> None:
        self.project = project
        self.store = store = SnapshotStore.of(project)
        self._git = Git(project, {**store.git.env, "GIT_WORK_TREE": str(project)}, (*store.git.settings, *_SETTINGS))
        self._listing = Listing(project, store.git, (data_folder(),))

    async def take(self) -> str:
        """The id of a tree of all the files that are not ignored."""
        async with self._writing():
            git = self._git.with_index(self.store.folder / "index")
            (self.store.folder / "index.lock").unlink(missing_ok=True)  # a crash left it, since we hold the store
            try:
                return await self._take_all(git)
            except GitError:  # a file changed as git read it, or the index is damaged
                (self.store.folder / "index").unlink(missing_ok=True)
                return await self._take_all(git)

    async def take_only(self, paths: Collection[str]) -> str:
        """The id of a tree of these files alone, ignored or not."""
        async with self._writing():
            with scratch_index(self._git) as git:
                return await self._write(git, paths, {})

    async def amended(self, tree: str, files: Mapping[str, Version | None]) -> str:
        """The id of a snapshot with other versions of these files. One that is on disk and ignored stays out."""
        git, entries = self.store.git, Entries()
        async with self._writing():
            held = await entries_in(git, tree, files)
            for path, version in files.items():
                if version is None:
                    entries[path] = None
                elif held[path] or not file_status(self.project, path):
                    blob = await git.line("hash-object", "-w", "--no-filters", "--stdin", stdin=version.data)
                    entries[path] = Entry(version.mode, blob)
            tree = await tree_with(git, entries, tree)
            (self.store.taken / tree).touch()
            return tree

    async def changed(self, before: str, after: str) -> dict[str, tuple[Entry | None, Entry | None]]:
        try:
            return await self.store.git.differences(before, after)
        except GitError:
            raise SnapshotGone from None

    async def read(self, entries: Iterable[Entry | None]) -> dict[Entry | None, Version | None]:
        """Each entry's content. That of a stand-in is only its id."""
        wanted = {entry for entry in entries if entry}
        blobs = await read_blobs(self.store.git, (entry.id for entry in wanted if entry.mode != GITLINK))
        blobs |= {entry.id: entry.id.encode() for entry in wanted if entry.mode == GITLINK}
        if any(entry.id not in blobs for entry in wanted):
            raise SnapshotGone
        return {None: None, **{entry: Version(entry.mode, blobs[entry.id]) for entry in wanted}}

    async def restore(self, changes: Mapping[str, Change]) -> None:
        """Change the project's files. One that comes back is private again, if it was."""
        private = {path for path in changes if (self.store.private / _digest(path)).exists()}
        await change_files(self.project, changes, private)

    @contextlib.asynccontextmanager
    async def _writing(self) -> AsyncIterator[None]:
        try:
            async with self.store.locked():
                self.store.create()
                yield
        except OSError as error:
            raise GitError(
                tr("A snapshot cannot be saved in {folder}: {reason}.", folder=self.store.folder, reason=error.strerror)
            ) from None

    async def _take_all(self, git: Git) -> str:
        listed = set(await self._listing.everything())
        known = set(await git.records("ls-files", "-z"))
        stale = await git.records("diff-files", "--name-only", "-z", "--ignore-submodules=dirty")
        entries: Entries = dict.fromkeys(known - listed)
        entries |= {folder + _ALL_FILES: _stand_in(None) for folder in self._listing.left_out}
        return await self._write(git, (listed - known) | listed.intersection(stale), entries)

    async def _write(self, git: Git, paths: Collection[str], entries: Entries) -> str:
        readable, others = await in_thread(partial(self._sort_out, paths))
        await git.set_entries(entries | others)
        if readable:
            await add_from_disk(git, readable)
        tree = await git.line("write-tree")
        (self.store.taken / tree).touch()
        return tree

    def _sort_out(self, paths: Collection[str]) -> tuple[list[str], Entries]:
        """The files for git to read, and the entries of the others: stand-ins, and None for those that are gone."""
        statuses = {path: file_status(self.project, path) for path in paths}
        self._note_private(statuses)
        others: Entries = {path: None for path, status in statuses.items() if status is None}
        readable, room = [], MAX_NEW_BYTES
        for _, path, status in sorted((status.st_size, path, status) for path, status in statuses.items() if status):
            room -= status.st_size
            may_read = stat.S_ISLNK(status.st_mode) or os.access(self.project / path, os.R_OK)
            if may_read and room >= 0 and status.st_size <= MAX_FILE_BYTES:
                readable.append(path)
            else:
                others[path] = _stand_in(status)
        return readable, others

    def _note_private(self, statuses: Mapping[str, os.stat_result | None]) -> None:
        noted = {note.name for note in self.store.private.iterdir()}
        for path, status in statuses.items():
            if status and not status.st_mode & stat.S_IROTH:
                (self.store.private / _digest(path)).touch()
            elif status and noted and _digest(path) in noted:
                (self.store.private / _digest(path)).unlink()


def is_crowded_folder(path: str) -> bool:
    """Whether this is the path of the stand-in for a folder that has too many files."""
    return path.rpartition("/")[2] == _ALL_FILES


def why_not_kept(path: str) -> str:
    """Explains the stand-in at this path."""
    if is_crowded_folder(path):
        return tr(
            "There are too many untracked files at {path} for a snapshot (the limit is {limit:,}).",
            path=path,
            limit=MAX_UNTRACKED,
        )
    return tr(
        "{path} is unreadable or too large for a snapshot (the limit is {file_limit:g} MB for a file, "
        "and {limit:g} MB of new content at once).",
        path=path,
        file_limit=MAX_FILE_BYTES / 1e6,
        limit=MAX_NEW_BYTES / 1e6,
    )


def _digest(path: Path | str) -> str:
    return digest(os.fsencode(path))[:16]


def _only_missing(source: Path, target: Path) -> Callable[[str, list[str]], list[str]]:
    def present(folder: str, names: list[str]) -> list[str]:
        return [name for name in names if (target / Path(folder).relative_to(source) / name).is_file()]

    return present


def _stand_in(status: os.stat_result | None) -> Entry:
    """An entry that changes when the file does. A gitlink is the one kind whose object need not exist."""
    facts = (status.st_mode, status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino) if status else ()
    return Entry(GITLINK, hashlib.sha1(str(facts).encode(), usedforsecurity=False).hexdigest())
