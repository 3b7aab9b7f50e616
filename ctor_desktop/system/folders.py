"""Reads and removes trees that a command has written, without following links or being stopped by permissions."""

import os
import shutil
import stat
import time
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

_CLOCK_TICK_NS = 20_000_000  # a file's times lag behind the clock by up to this much


def made(folder: Path) -> Path:
    """Create a folder if it is missing, and return it."""
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def status_of(path: Path | str) -> os.stat_result | None:
    """Return a path's own status, without following a link, or None if it cannot be had."""
    try:
        return os.lstat(path)
    except OSError:
        return None


def is_folder(path: Path | str) -> bool:
    """Whether a path is a real folder, and not a link to one."""
    status = status_of(path)
    return status is not None and stat.S_ISDIR(status.st_mode)


def entries(folder: Path | str) -> list[os.DirEntry[str]]:
    """Return a folder's entries, or none if it cannot be listed."""
    try:
        with os.scandir(folder) as found:
            return list(found)
    except OSError:
        return []


def file_clock(now: int | None = None) -> int:
    """The earliest time that a file can get if it is changed from now on. Both are in nanoseconds."""
    return (time.time_ns() if now is None else now) - _CLOCK_TICK_NS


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


def files_by_inode(folders: Iterable[Path]) -> dict[int, set[str]]:
    """Return the paths of all the files in some trees, so that a file's hard links there can be counted."""
    names, waiting = defaultdict(set), list(map(str, folders))
    while waiting:
        for entry in entries(waiting.pop()):
            if entry.is_dir(follow_symlinks=False):
                waiting.append(entry.path)
            else:
                names[entry.inode()].add(entry.path)
    return names


def has_links_only_in(folder: Path, file: Path) -> bool:
    """Whether a file has several hard links, and all of them are in this tree."""
    status = status_of(file)
    if status is None or status.st_nlink == 1:
        return False
    names = map(status_of, files_by_inode([folder]).get(status.st_ino, ()))
    return sum(1 for each in names if each and os.path.samestat(each, status)) == status.st_nlink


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
