"""The sandbox's private folder, and the locks that show whether a folder is still in use."""

import contextlib
import fcntl
import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from ctor_desktop.system.folders import entries, remove


class PrivateFolder:
    """A new folder, locked while it is in use. A crash frees the lock, so the next sandbox can tell what to remove."""

    def __init__(self, parent: Path) -> None:
        parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with _locked(parent.parent):
            parent.mkdir(mode=0o700, exist_ok=True)
            self.path = Path(tempfile.mkdtemp(prefix="sandbox-", dir=parent))
            self._lock = hold(self.path)
            (self.path / "in-use").touch()

    def remove_leftovers(self, app_folders: Sequence[Path], finish: Callable[[Path], object] = bool) -> None:
        """Remove the private folders that crashes left behind, in this session and all others.

        `finish` gets each of them first. Other sessions' folders are found by their depth in the app's folder, which is
        the same as this one's.
        """
        root = next(filter(self.path.is_relative_to, app_folders), self.path.parent)
        for marker in list(root.glob("*/" * len(self.path.parent.relative_to(root).parts) + "sandbox-*/in-use")):
            with contextlib.suppress(OSError), alone_in(marker.parent):
                finish(marker.parent)
                self._remove(marker.parent)

    def remove(self) -> None:
        self._remove(self.path)
        os.close(self._lock)

    def _remove(self, path: Path) -> None:
        for entry in entries(path):
            if entry.name != "in-use":  # the marker goes last, so that what a crash leaves is still found
                remove(Path(entry.path))
        remove(path)
        with contextlib.suppress(OSError), _locked(path.parent.parent):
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
    """Lock a folder against everyone else for a `with` block. Raises BlockingIOError if anyone holds it."""
    return _locked(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextlib.contextmanager
def _locked(folder: Path, how: int = fcntl.LOCK_EX) -> Iterator[None]:
    descriptor = hold(folder, how)
    try:
        yield
    finally:
        os.close(descriptor)
