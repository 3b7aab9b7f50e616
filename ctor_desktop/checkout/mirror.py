"""Makes one folder the same as another, copying only what differs."""

import contextlib
import os
import shutil
import stat
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from ctor_desktop.git.command import GitError
from ctor_desktop.language import tr
from ctor_desktop.system.copying import copy_file
from ctor_desktop.system.folders import entries, is_folder, remove, unlock
from ctor_desktop.system.pinning import pinned

_SPARE_BYTES = 500_000_000  # a copy never takes the last of a disk, or of a small one its last tenth
_BLOCK_BYTES = 4096


class NoRoom(GitError):
    def __init__(self, folder: Path) -> None:
        super().__init__(
            tr(
                "There is no room for a copy of the project in {folder}. "
                "Free some space there, or lower plan.copy_limit.",
                folder=folder,
            )
        )


class Abandoned(Exception):
    """Nobody wants the copy any longer."""


@dataclass
class Mirror:
    """Mirrors one folder to another, keeping times and permissions so that builds stay warm. No link is followed."""

    source: Path
    target: Path
    leaves_out: Callable[[str], bool]  # given a relative path; what it leaves out is removed from the target
    # A file can change and keep its size and date, as npm's do. Its ctime, in nanoseconds, gives that away.
    source_read: int = 0  # when the source was last copied
    target_written: int = 0  # and when that ended
    abandoned: threading.Event = field(default_factory=threading.Event)
    _room: int = 0
    _pins: bool = False

    def run(self, path: str = "") -> None:
        """Mirror everything, or one file or folder. Only for the latter may commands be running. Raises `NoRoom`."""
        self.target.mkdir(parents=True, exist_ok=True)
        unlock(self.target)
        free = shutil.disk_usage(self.target).free
        self._room = free - min(_SPARE_BYTES, free // 10)
        self._pins = bool(path)
        if not path:
            self._folder(f"{self.source}/", f"{self.target}/", "")
            return
        with folder_for(self.target, path) as folder:
            source, target = self.source / path, folder / Path(path).name
            if not (os.path.lexists(source) and self._entry(str(source), str(target), path, os.path.lexists(target))):
                remove(target)

    def _folder(self, source: str, target: str, prefix: str) -> None:
        if self.abandoned.is_set():
            raise Abandoned
        extra = {entry.name for entry in entries(target)}
        for entry in entries(source):
            name = entry.name
            if not self.leaves_out(prefix + name) and self._entry(
                source + name, target + name, prefix + name, name in extra
            ):
                extra.discard(name)
        for name in extra:
            remove(Path(target + name))

    def _entry(self, source: str, target: str, path: str, present: bool) -> bool:
        """Mirror one entry. Returns False if the source is gone by now, a socket, or not the person's to read."""
        try:
            status, old = os.lstat(source), os.lstat(target) if present else None
        except (FileNotFoundError, PermissionError):
            return False
        if stat.S_ISDIR(status.st_mode):
            self._make_folder(target, status, old)
            parent, name = os.path.split(target)
            with pinned(Path(parent), [name]) if self._pins else contextlib.nullcontext(target) as folder:
                self._folder(f"{source}/", f"{folder}/", f"{path}/")
            return True
        if old and self._is_same(status, old):
            return True
        if old:
            remove(Path(target))
        self._spend(status.st_size)
        try:
            return _copy(source, target, status)
        except (FileNotFoundError, PermissionError):
            return False

    def _is_same(self, status: os.stat_result, old: os.stat_result) -> bool:
        return (
            status.st_mtime_ns == old.st_mtime_ns
            and status.st_size == old.st_size
            and status.st_mode == old.st_mode
            and status.st_ctime_ns < self.source_read
            and old.st_ctime_ns <= self.target_written
        )

    def _make_folder(self, target: str, status: os.stat_result, old: os.stat_result | None) -> None:
        mode = stat.S_IMODE(status.st_mode) | 0o700
        if old is None or not stat.S_ISDIR(old.st_mode):
            if old:
                remove(Path(target))
            self._spend(0)
            os.mkdir(target, mode)  # noqa: PTH102 (a Path for each of 100,000 files would double the time)
        elif stat.S_IMODE(old.st_mode) != mode:
            os.chmod(target, mode)  # noqa: PTH101

    def _spend(self, size: int) -> None:
        self._room -= size + _BLOCK_BYTES
        if self._room < 0:
            raise NoRoom(self.target.parent.parent)


def folder_for(root: Path, path: str) -> contextlib.AbstractContextManager[Path]:
    """Make the folders that lead to a file, and pin the last. A link that a command left on the way is replaced."""

    def make(folder: Path) -> None:
        if not is_folder(folder):
            folder.unlink(missing_ok=True)
            folder.mkdir()
        unlock(folder)

    unlock(root)
    return pinned(root, path.split("/")[:-1], make)


def make_folders(root: Path, path: str) -> None:
    """Make the folders that lead to a file."""
    with folder_for(root, path):
        pass


def put_file(root: Path, path: str, data: bytes) -> None:
    """Write a file in a folder that commands can change, in the place of whatever has its name."""
    with folder_for(root, path) as folder:
        remove(place := folder / Path(path).name)
        with place.open("xb") as file:
            file.write(data)


def _copy(source: str, target: str, status: os.stat_result) -> bool:
    times = status.st_atime_ns, status.st_mtime_ns
    if stat.S_ISLNK(status.st_mode):
        os.symlink(os.readlink(source), target)  # noqa: PTH115, PTH211
        with contextlib.suppress(NotImplementedError):
            os.utime(target, ns=times, follow_symlinks=False)
    elif not stat.S_ISREG(status.st_mode):
        return False
    else:
        copy_file(source, target, status)
    return True
