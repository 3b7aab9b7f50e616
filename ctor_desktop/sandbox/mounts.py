"""The file system that a command sees, as bubblewrap's arguments."""

import os
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from ctor_desktop.system.folders import is_folder, made


@dataclass(frozen=True)
class Mount:
    """One mount: what bubblewrap is told, and what a command can then see and do there."""

    options: tuple[str | Path, ...]  # bubblewrap's arguments, without the mount point
    writable: bool = False
    store: Path | None = None  # the sandbox's own folder that takes the writes
    blank: bool = False  # it shows nothing of the real folder
    sealed: bool = False  # turns read-only once the mounts inside it are made
    connectable: bool = False  # a socket file that the person has granted


EMPTY = Mount(("--tmpfs",), writable=True, blank=True)
HIDDEN = Mount(("--tmpfs",), blank=True, sealed=True)
REBUILT = Mount(("--tmpfs",), sealed=True)  # for a folder whose entries are mounted one by one


def link(target: Path) -> Mount:
    return Mount(("--symlink", target))


def if_present(source: Path) -> Mount:
    """Return a read-only mount that is left out if its source has gone by the time that the command starts."""
    return Mount(("--ro-bind-try", source))


def read_only(source: Path) -> Mount:
    return Mount(("--ro-bind", source))


def writable(source: Path) -> Mount:
    return Mount(("--bind", source), writable=True)


def private(store: Path, blank: bool = True) -> Mount:
    """Return a writable mount whose files are kept in `store`, a folder of the sandbox's own."""
    return Mount(("--bind", made(store)), writable=True, store=store, blank=blank)


class Mounts(dict[Path, Mount]):
    """A command's mounts, by mount point. A deeper one covers part of a shallower one, whichever was added first."""

    def __init__(self) -> None:
        super().__init__({Path("/"): read_only(Path("/")), Path("/run"): EMPTY, Path("/tmp"): EMPTY})
        self[Path("/dev")] = Mount(("--dev",), writable=True, blank=True)
        self[Path("/proc")] = Mount(("--proc",), writable=True)
        self.hidden_env_files: dict[Path, Path] = {}  # each with the notice that a command reads in its place

    def above(self, path: Path) -> Path:
        """The mount point that a path lies under."""
        return next(filter(self.__contains__, _lineage(path)))

    def takes_writes(self, path: Path) -> bool:
        """Whether a command both sees this path and can write it."""
        return self.shows(path) and self[self.above(path)].writable

    def shows(self, path: Path) -> bool:
        """Whether a command sees this path, which it does not under a blank mount."""
        return not self[self.above(path)].blank

    def reveal(self, path: Path) -> None:
        """Show a path, read-only, if a blank mount above it would hide it."""
        if not self.shows(path) and path not in self and path.exists():
            self[path] = read_only(path)

    def pin(self, path: Path) -> None:
        """Make mount points of the writable folders on the way to a path, as those cannot be renamed."""
        for folder in reversed(path.parents):
            mount = self[self.above(folder)]
            if folder not in self and mount.options[0] == "--bind" and not mount.store:
                self[folder] = writable(folder)

    def clear_the_way(self) -> None:
        """Remove what a command left where a mount point goes. Bubblewrap before 0.12 would follow a link out."""
        for path in self.keys() - {Path("/")}:
            above = self.above(path.parent)
            if place := self[above].store:
                for name in path.relative_to(above).parts:
                    place /= name
                    if not is_folder(place):
                        if not (place.is_file() and _is_file_mount(self[path], path)) or place.is_symlink():
                            place.unlink(missing_ok=True)
                        break

    def arguments(self) -> list[str]:
        """Return the table as bubblewrap's arguments, with shallower mounts first."""
        places = sorted(self, key=_depth)
        words = [word for place in places for word in (*self[place].options, place)]
        words += [word for place in places if self[place].sealed for word in ("--remount-ro", place)]
        return [str(word) for word in words]


@lru_cache(maxsize=1024)  # each command asks about the same hundred paths
def _lineage(path: Path) -> tuple[Path, ...]:
    return (path, *path.parents)


def _is_file_mount(mount: Mount, path: Path) -> bool:
    return mount.connectable or path.is_file() or (len(mount.options) == 2 and Path(mount.options[1]).is_file())


def _depth(path: Path) -> int:
    return len(path.parts)


def holds_mount(folder: Path) -> bool:
    """Whether there is a mount point inside a folder. An overlay cannot lie on such a folder."""
    return any(point.startswith(f"{str(folder).rstrip('/')}/") for point in mount_points())


def mount_points() -> set[str]:
    """Return the machine's own mount points."""
    escaped = (line.split(b" ")[4] for line in Path("/proc/self/mountinfo").read_bytes().splitlines())
    plain = (re.sub(rb"\\([0-7]{3})", lambda escape: bytes([int(escape[1], 8)]), point) for point in escaped)
    return set(map(os.fsdecode, plain))
