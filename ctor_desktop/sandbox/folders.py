"""Private folders that go when their owner does, and careful work in trees that a sandbox has written."""

import contextlib
import fcntl
import os
import shutil
import stat
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path


class PrivateFolder:
    """A new folder, locked while it is in use. A crash frees the lock, so the next sandbox can tell what to remove."""

    def __init__(self, parent: Path) -> None:
        parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with _turn(parent.parent):
            parent.mkdir(mode=0o700, exist_ok=True)
            self.path = Path(tempfile.mkdtemp(prefix="sandbox-", dir=parent))
            self._lock = hold(self.path)
            (self.path / "in-use").touch()

    def remove_leftovers(self, app_folders: Sequence[Path]) -> None:
        """Of every session: their folders lie as deep in the app's folder as this one."""
        root = next(filter(self.path.is_relative_to, app_folders), self.path.parent)
        for marker in list(root.glob("*/" * len(self.path.parent.relative_to(root).parts) + "sandbox-*/in-use")):
            with contextlib.suppress(OSError), alone_in(marker.parent):
                self._remove(marker.parent)

    def remove(self) -> None:
        self._remove(self.path)
        os.close(self._lock)

    def _remove(self, path: Path) -> None:
        for entry in entries(path):
            if entry.name != "in-use":  # last, in case of another crash
                remove(Path(entry.path))
        remove(path)
        with contextlib.suppress(OSError), _turn(path.parent.parent):
            path.parent.rmdir()


def hold(folder: Path, how: int = fcntl.LOCK_SH) -> int:
    """Mark a folder as in use, for every process, until the returned descriptor is closed."""
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    try:
        fcntl.flock(descriptor, how)
    except OSError:
        os.close(descriptor)
        raise
    return descriptor


def alone_in(folder: Path) -> contextlib.AbstractContextManager[None]:
    """Raises BlockingIOError if anyone holds the folder."""
    return _turn(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextlib.contextmanager
def _turn(folder: Path, how: int = fcntl.LOCK_EX) -> Iterator[None]:
    descriptor = hold(folder, how)
    try:
        yield
    finally:
        os.close(descriptor)


def made(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def status_of(path: Path | str) -> os.stat_result | None:
    try:
        return os.lstat(path)
    except OSError:
        return None


def is_folder(path: Path | str) -> bool:
    """A real folder, and not a link to one."""
    status = status_of(path)
    return status is not None and stat.S_ISDIR(status.st_mode)


def entries(folder: Path | str) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as found:
            return list(found)
    except OSError:
        return []


def changed_since(path: Path | str, moment: int) -> bool:
    """Whether anything in a tree was written, made or removed after a time in nanoseconds."""
    waiting = [os.fspath(path)]
    while waiting:
        if status := status_of(current := waiting.pop()):
            if status.st_ctime_ns > moment:
                return True
            if stat.S_ISDIR(status.st_mode):
                waiting += [entry.path for entry in entries(current)]
    return False


def unlock(folder: Path) -> None:
    """Give the owner back the rights that overlayfs, Go's module cache or a chmod took away."""
    mode = folder.lstat().st_mode
    if mode & 0o700 != 0o700:
        folder.chmod(mode | 0o700)


def remove(path: Path) -> None:
    """Remove a file or a tree, never following a link."""
    if not is_folder(path):
        path.unlink(missing_ok=True)
        return
    waiting = [path]
    while waiting:
        unlock(folder := waiting.pop())
        waiting += [Path(entry.path) for entry in entries(folder) if entry.is_dir(follow_symlinks=False)]
    shutil.rmtree(path)
