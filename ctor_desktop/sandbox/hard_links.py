"""Keeps a command from changing a file outside through a hard link, such as pnpm and uv make to their stores."""

import os
import stat
from collections.abc import Awaitable, Callable, Sequence
from functools import cached_property
from pathlib import Path

from ctor_desktop.sandbox import mounts
from ctor_desktop.system.copying import copy_file
from ctor_desktop.system.files import draft_for
from ctor_desktop.system.folders import files_by_inode, status_of
from ctor_desktop.system.pinning import pinned_file


class HardLinks:
    """Replaces a file with a copy before one command changes it, if it has a name that the command may not write.

    `folders` are the real folders that the command writes. `on_disk` does work in turn with other commands'.
    """

    def __init__(
        self, folders: Sequence[Path], table: mounts.Mounts, on_disk: Callable[[Callable[[], None]], Awaitable[None]]
    ) -> None:
        self._folders = folders
        self._table = table
        self._on_disk = on_disk

    async def separate(self, path: Path) -> None:
        """Make one file safe to change. Raises OSError if it is not."""
        await self._on_disk(lambda: self._separate(path))

    async def separate_all(self) -> None:
        """Make every file safe to change, for a system that does not tell which ones a command opens."""

        def separate_all() -> None:
            for names in self._names.values():
                for name in filter(has_several_links, names):
                    self._separate(Path(name))

        await self._on_disk(separate_all)

    def _separate(self, path: Path) -> None:
        if not (self._is_written(path) and (status := status_of(path)) and self._leads_outside(status)):
            return
        with pinned_file(path) as file, draft_for(file) as draft:
            descriptor = os.open(file, os.O_PATH | os.O_NOFOLLOW)
            try:
                copy_file(f"/proc/self/fd/{descriptor}", str(draft), status)
            finally:
                os.close(descriptor)
            if os.geteuid() == 0:
                os.chown(draft, status.st_uid, status.st_gid, follow_symlinks=False)

    def _is_written(self, path: Path) -> bool:
        """Whether the command can write the real file at this path."""
        mount = self._table[self._table.above(path)]
        return any(map(path.is_relative_to, self._folders)) and mount.writable and not (mount.store or mount.blank)

    def _leads_outside(self, status: os.stat_result) -> bool:
        if status.st_nlink == 1 or not stat.S_ISREG(status.st_mode):
            return False
        inside = (status_of(name) for name in self._names.get(status.st_ino, ()) if self._is_written(Path(name)))
        return sum(1 for each in inside if each and os.path.samestat(each, status)) < status.st_nlink

    @cached_property
    def _names(self) -> dict[int, set[str]]:
        """The files in the folders, by inode. Few commands change a linked file, so few pay for this search."""
        return files_by_inode(self._folders)


def has_several_links(path: str) -> bool:
    status = status_of(path)
    return status is not None and stat.S_ISREG(status.st_mode) and status.st_nlink > 1
