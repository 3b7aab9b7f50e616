"""Changes several files of a folder that a person may be working in: all of them or none, and never half a file."""

import contextlib
import errno
import json
import os
import shutil
import stat
import tempfile
from collections.abc import Collection, Iterator, Mapping
from functools import partial
from pathlib import Path

from ctor_desktop.checkout.caches import is_cache
from ctor_desktop.checkout.versions import (
    Change,
    Overlap,
    Version,
    file_status,
    merge_versions,
    read_version,
    signature,
    write_version,
)
from ctor_desktop.git.command import GitError, beyond_link, folders_of, name_files
from ctor_desktop.git.trees import Conflict
from ctor_desktop.language import tr
from ctor_desktop.system.files import draft_for, exists, replace_file
from ctor_desktop.system.folders import is_folder
from ctor_desktop.system.paths import data_folder, private_folder
from ctor_desktop.system.pinning import make_if_missing, pinned
from ctor_desktop.system.processes import in_thread, uninterrupted

_ATTEMPTS = 5  # for a file that is saved again each time that it is about to be replaced


class Transaction:
    """One change of several files. The new files wait in a folder of their own, and each is renamed into place."""

    def __init__(self, root: Path, folder: Path, private: Collection[str] = ()) -> None:
        """A new file at one of the `private` paths is for its owner alone."""
        self._root = root
        self._private = private
        self._folder = folder
        self._list = folder / "paths.json"

    async def prepare(self, changes: Mapping[str, Change]) -> None:
        """Write the new files aside. Raises `Conflict` if something of the person's is in their way."""
        with explaining_disk_errors():
            await in_thread(partial(self._prepare, dict(changes)))

    async def apply(self) -> None:
        """Put the files in place. What was saved since `prepare` is merged in, or else this raises `Conflict`."""
        await uninterrupted(self._apply())

    def discard(self) -> None:
        self._list.unlink(missing_ok=True)
        shutil.rmtree(self._folder, ignore_errors=True)

    def _prepare(self, changes: dict[str, Change]) -> None:
        self.discard()
        self._folder.mkdir(parents=True)
        if twins := renamed_by_case(self._root, changes):
            raise Conflict(twins)
        changes = {path: (old, new) for path, (old, new) in changes.items() if old != new}
        leaving = {path for path, (_, new) in changes.items() if new is None}
        added = [path for path, (old, _) in changes.items() if old is None]
        obstacles = {name for path in added for name in _in_the_way(self._root, path)} - leaving
        if staying := [name for name in obstacles if not is_cache(name)]:
            raise Conflict(staying)
        changes |= {name: (read_version(self._root, name), None) for name in obstacles}
        paths = sorted(changes, key=lambda path: changes[path][1] is not None)  # removals make room for the rest
        for number, path in enumerate(paths):
            self._stage(number, path, *changes[path])
        replace_file(self._list, json.dumps(paths).encode(), None)

    def _stage(self, number: int, path: str, old: Version | None, new: Version | None) -> None:
        like = file_status(self._root, path)
        if new:
            with draft_for(self._folder / f"{number}.new") as draft:
                write_version(draft, new, like)
                if not like and path in self._private and not draft.is_symlink():
                    draft.chmod(draft.stat().st_mode & stat.S_IRWXU)
        else:
            (self._folder / f"{number}.delete").touch()
        if old:
            with draft_for(self._folder / f"{number}.old") as draft:
                write_version(draft, old, like)
        else:
            (self._folder / f"{number}.old").unlink(missing_ok=True)

    async def _apply(self) -> None:
        paths = json.loads(self._list.read_bytes()) if self._list.exists() else []
        waiting = [(number, path) for number, path in enumerate(paths) if self._is_waiting(number)]
        done: list[tuple[int, str, Version | None]] = []
        try:
            with explaining_disk_errors():
                for number, path in waiting:  # first, so that an overlap is found before any file changes
                    await self._merge_later_changes(number, path)
                for number, path in waiting:
                    done.append((number, path, await self._replace(number, path)))
        except GitError:
            for number, path, new in reversed(done):
                with contextlib.suppress(OSError):
                    if read_version(self._root, path) == new:
                        self._put(self._folder / f"{number}.old", path)
            self.discard()
            raise
        self.discard()

    def _is_waiting(self, number: int) -> bool:
        return exists(self._folder / f"{number}.new") or exists(self._folder / f"{number}.delete")

    async def _merge_later_changes(self, number: int, path: str) -> Version | None:
        """Merge in what the person saved since `prepare`, and return what the file is to hold."""
        old, new = (read_version(self._folder, f"{number}.{side}") for side in ("old", "new"))
        if (now := read_version(self._root, path)) != old:
            try:
                new = await merge_versions(old, now, new)
            except Overlap:
                raise Conflict([path]) from None
            if new is None:
                (self._folder / f"{number}.new").unlink(missing_ok=True)
            self._stage(number, path, now, new)
        return new

    async def _replace(self, number: int, path: str) -> Version | None:
        for _ in range(_ATTEMPTS):
            seen = signature(self._root, path)
            new = await self._merge_later_changes(number, path)
            if beyond_link(self._root, path) and new:
                break
            if signature(self._root, path) == seen:
                if new or seen:
                    self._put(self._folder / f"{number}.new", path)
                (self._folder / f"{number}.delete").unlink(missing_ok=True)
                return new
        raise Conflict([path])

    def _put(self, staged: Path, path: str) -> None:
        """Move a staged file into place. With no such file, remove the one that is there."""
        *folders, name = path.split("/")
        self._root.mkdir(parents=True, exist_ok=True)
        if not exists(staged):
            with contextlib.suppress(FileNotFoundError), pinned(self._root, folders) as parent:
                (parent / name).unlink()
            with contextlib.suppress(OSError):  # up to the first that is not empty
                for folder in reversed(folders_of(path)):
                    (self._root / folder).rmdir()
            return
        with pinned(self._root, folders, make_if_missing) as parent:
            _make_way(file := parent / name)
            try:
                staged.replace(file)
            except OSError as error:
                if error.errno != errno.EXDEV:
                    raise
                with draft_for(file) as draft:
                    shutil.copy2(staged, draft, follow_symlinks=False)
                staged.unlink()  # last, since this marks the file as done


async def change_files(root: Path, changes: Mapping[str, Change], private: Collection[str] = ()) -> None:
    """Change files in a transaction that need not be finished after a crash."""
    with explaining_disk_errors(), tempfile.TemporaryDirectory(dir=private_folder(data_folder() / "staging")) as folder:
        transaction = Transaction(root, Path(folder, "files"), private)
        await transaction.prepare(changes)
        await transaction.apply()


@contextlib.contextmanager
def explaining_disk_errors() -> Iterator[None]:
    """Turn a full disk, or a lack of rights, into a `GitError` that names the file."""
    try:
        yield
    except OSError as error:
        path = name_files([os.fsdecode(error.filename2 or error.filename or tr("a file"))])
        raise GitError(
            tr("Nothing was changed, as {path} cannot be written: {reason}.", path=path, reason=error.strerror)
        ) from None


def _make_way(file: Path) -> None:
    if is_folder(file):
        for empty in sorted([file, *file.rglob("*")], reverse=True):
            empty.rmdir()


def _in_the_way(root: Path, path: str) -> list[str]:
    """The files that stand where a new file, or a folder that leads to it, must go."""
    for name in folders_of(path):
        if not is_folder(root / name):
            return [name] if exists(root / name) else []
    if not is_folder(root / path):
        return []
    return [item.relative_to(root).as_posix() for item in (root / path).rglob("*") if not is_folder(item)]


def renamed_by_case(root: Path, changes: Mapping[str, Change]) -> list[str]:
    """The files that cannot be removed, since the disk ignores case and they are to stay under another spelling."""
    staying = {path.casefold(): path for path, (old, new) in changes.items() if old and new}
    leaving = [path for path, (old, new) in changes.items() if old and not new and path.casefold() in staying]
    return [
        path for path in leaving if os.path.samestat((root / path).lstat(), (root / staying[path.casefold()]).lstat())
    ]
