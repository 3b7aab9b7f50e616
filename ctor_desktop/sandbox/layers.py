"""Two ways to let commands write a folder while the real one stays as it is: an overlay, and a copy.

With either, later changes to the real folder show through.
"""

import contextlib
import os
import shutil
import stat
import time
from collections.abc import Collection, Iterator
from pathlib import Path

from ctor_desktop.language import tr
from ctor_desktop.sandbox import masks, mounts
from ctor_desktop.sandbox.secrets import is_env_file
from ctor_desktop.system.copying import copy_file
from ctor_desktop.system.folders import changed_since, entries, is_folder, made, remove, status_of, unlock
from ctor_desktop.system.processes import ProcessError


class Overlay:
    """A copy-on-write layer over a real folder. Its `store` holds only what commands changed."""

    def __init__(self, real: Path, folder: Path) -> None:
        self.real = real
        self.store = made(folder / "upper")
        self.store.chmod(stat.S_IMODE(real.stat().st_mode) | 0o700)
        options = ("--overlay-src", real, "--overlay", self.store, made(folder / "work"))
        self.mount = mounts.Mount(options, writable=True, store=self.store)
        self._refreshed = 0
        self._covering: set[Path] = set()

    def refresh(self, spared: Collection[Path]) -> None:
        """Drop each entry whose real file has changed, as it would hide the change. The `spared` paths stay."""
        since, self._refreshed = self._refreshed, time.time_ns()
        for kept, real in list(self._entries(self.store, self.real)):
            stale = changed_since(real, since) if status_of(real) else real in self._covering
            if stale and real not in spared:
                unlock(kept.parent)
                remove(kept)

    def note_covered_files(self) -> None:
        """After a command, note which entries cover a real file, so that `refresh` can tell if that is deleted."""
        covered = [real for _, real in self._entries(self.store, self.real) if status_of(real)]
        self._covering = {*covered, *(folder for real in covered for folder in real.parents)}

    def _entries(self, store: Path, real: Path) -> Iterator[tuple[Path, Path]]:
        """Yield each entry of the store with the real path that it covers, going into folders that both have."""
        for entry in entries(store):
            pair = Path(entry.path), real / entry.name
            if entry.is_dir(follow_symlinks=False) and is_folder(pair[1]) and not _is_opaque(entry.path):
                yield from self._entries(*pair)
            else:
                yield pair


def _is_opaque(folder: str) -> bool:
    """Whether a command removed the real folder and made this one in its place."""
    try:
        return os.getxattr(folder, "user.overlay.opaque") == b"y"
    except OSError:
        return False


class Copy:
    """A whole copy of a real folder, for systems without overlays. Secrets are never copied."""

    def __init__(self, real: Path, folder: Path, hidden: Collection[Path]) -> None:
        self.real = real
        self.store = folder / "copy"
        self.mount = mounts.private(self.store, blank=False)
        self._hidden = {str(path) for path in hidden}
        self._copied: dict[str, tuple[int, ...]] = {}

    def refresh(self, spared: Collection[Path]) -> None:
        """Copy what has changed in the real folder, but for the `spared` paths, and remove what is gone from it."""
        found = dict(self._walk())
        changed = [path for path, status in found.items() if self._copied.get(path) != _version(status)]
        self._check_room(sum(found[path].st_size for path in changed))
        ready: set[Path] = set()
        for path in sorted(self._copied.keys() - found.keys(), reverse=True):
            target = self._target(path)
            if target.parent.resolve() == target.parent and status_of(target):  # never through a command's link
                unlock(target.parent)
                remove(target)
        for path in changed:
            if Path(path) not in spared:
                self._copy(path, found[path], ready)
        self._copied = {path: _version(status) for path, status in found.items()}

    def note_covered_files(self) -> None:
        """Do nothing, since `refresh` keeps its own list of the files that it copied."""

    def _walk(self) -> Iterator[tuple[str, os.stat_result]]:
        waiting = [str(self.real)]
        while waiting:
            for entry in entries(waiting.pop()):
                if entry.path not in self._hidden and (status := status_of(entry.path)):
                    yield entry.path, status
                    if stat.S_ISDIR(status.st_mode):
                        waiting.append(entry.path)

    def _check_room(self, size: int) -> None:
        if size > shutil.disk_usage(self.store).free // 2:
            raise ProcessError(
                tr(
                    "A scratch copy of {real} needs {size:.1f} GB, over half of the free disk space. "
                    "Free some space, or install bubblewrap 0.11 or later, which needs no copy.",
                    real=self.real,
                    size=size / 1e9,
                )
            )

    def _target(self, path: str) -> Path:
        return self.store / path[len(str(self.real)) + 1 :]

    def _make_folder(self, folder: Path, ready: set[Path]) -> None:
        """Make a real, writable folder in the copy, with its parents. `ready` collects those that are done.

        A link that a command left on the way is replaced, since writing through it would leave the copy.
        """
        if folder not in ready:
            if folder != self.store:
                self._make_folder(folder.parent, ready)
            if not is_folder(folder):
                remove(folder)
                folder.mkdir()
            unlock(folder)
            ready.add(folder)

    def _copy(self, path: str, status: os.stat_result, ready: set[Path]) -> None:
        target = self._target(path)
        if stat.S_ISDIR(status.st_mode):
            self._make_folder(target, ready)
            return
        self._make_folder(target.parent, ready)
        remove(target)
        with contextlib.suppress(FileNotFoundError, PermissionError):  # gone by now, or not the person's to read
            if stat.S_ISLNK(status.st_mode):
                target.symlink_to(Path(path).readlink())
            elif is_env_file(target.name) and not masks.is_as_committed(Path(path)):
                target.touch()
            elif stat.S_ISREG(status.st_mode):
                copy_file(path, str(target), status)


def _version(status: os.stat_result) -> tuple[int, ...]:
    """Return a value that changes whenever the file does. A folder's never changes."""
    return () if stat.S_ISDIR(status.st_mode) else (status.st_ino, status.st_ctime_ns, status.st_size)
