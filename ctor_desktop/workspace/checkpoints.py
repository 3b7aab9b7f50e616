"""Snapshots of a project's files, as git trees in a store of the app's own."""

import asyncio
import hashlib
import json
import os
import stat
import time
from pathlib import Path

from ctor_desktop.workspace.build_output import is_build_output
from ctor_desktop.workspace.git import (
    FILE,
    GITLINK,
    LINK,
    PROGRAM,
    Entry,
    Git,
    GitError,
    folders_of,
    has_repository,
    nested_repository,
    split,
    top_level,
)
from ctor_desktop.workspace.objects import ObjectStore
from ctor_desktop.workspace.paths import data_folder

__all__ = ["Checkpoints", "is_build_output"]

MAX_FILE_BYTES = 50_000_000
MAX_NEW_BYTES = 1_000_000_000  # in one checkpoint; the smallest files come first
_SETTLED_NS = 3_000_000_000  # a younger file could change again within the same tick of a coarse clock
_MAX_PATHS = 100  # more may not fit on a command line, and are no quicker than the whole project
_WORTH_SAVING = 50  # files read


class Checkpoints:
    """A file that is too large or unreadable is kept as a stand-in: its changes are seen, but not its bytes."""

    def __init__(self, project: Path, store: Path) -> None:
        self.project = project
        self.objects = ObjectStore(store / hashlib.sha256(os.fsencode(project)).hexdigest()[:16])
        own = [folder for folder in (store, data_folder()) if project in folder.parents]
        self._own = tuple(f"{folder.relative_to(project).as_posix()}/" for folder in own)
        self._lock = asyncio.Lock()
        self._in_repository = False
        self._known: dict[str, tuple[str, str, str]] = {}  # path: the file's status, mode and id when it was read
        self._files: dict[str, Entry] = {}
        self._tree = ""

    async def take(self, paths: tuple[str, ...] = ()) -> str:
        """The id of a tree of all files that are not ignored. With `paths`, only those need be up to date."""
        async with self._lock:
            try:
                self.objects.create()
                if not self._tree:
                    self._known = await asyncio.to_thread(self._load_known)
                    self._in_repository = await top_level(self.project) is not None
                if not self._tree or len(paths) > _MAX_PATHS:
                    paths = ()
                found = await self._find("", paths)
                self._files, self._tree = await asyncio.to_thread(self._store, found, paths)
            except OSError as error:
                raise GitError(f"A checkpoint cannot be saved in {self.objects.folder}: {error.strerror}.") from None
            return self._tree

    async def changed(self, before: str, after: str) -> tuple[str, ...]:
        return () if before == after else tuple(await self.objects.git.differences(before, after))

    async def _find(self, prefix: str, paths: tuple[str, ...]) -> dict[str, os.stat_result]:
        """The files of the project, or of the repository nested at `prefix`, each under its own ignore rules."""
        root = self.project / prefix
        names = await self._list(root, [nested_repository(root, path) or path for path in paths])
        found, repositories = await asyncio.to_thread(self._inspect, prefix, names)
        for name in repositories:
            within = tuple(path.removeprefix(f"{name}/") for path in paths if path.startswith(f"{name}/"))
            found |= await self._find(f"{prefix}{name}/", within)
        return found

    async def _list(self, root: Path, paths: list[str]) -> list[str]:
        arguments = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", "--"]
        arguments += [f":(literal){path}" for path in paths]
        if has_repository(root) or (self._in_repository and root == self.project):
            listed = await Git(root).attempt(*arguments)
            if listed.status == 0:
                return split(listed.output)
        return await Git(root, {**self.objects.git.env, "GIT_WORK_TREE": str(root)}).records(*arguments)

    def _inspect(self, prefix: str, names: list[str]) -> tuple[dict[str, os.stat_result], list[str]]:
        root = f"{self.project / prefix}/"
        found, repositories = {}, []
        # Git still lists the tracked files of a folder that has become a link.
        folders = {folder for name in {name.rpartition("/")[0] for name in names} for folder in folders_of(name + "/")}
        links = tuple(f"{folder}/" for folder in folders if Path(root, folder).is_symlink())
        for name in dict.fromkeys(names):
            if name.startswith(links) or (prefix + name).startswith(self._own) or name == "./":
                continue
            try:
                status = os.lstat(root + name)
            except OSError:
                continue
            if stat.S_ISREG(status.st_mode) or stat.S_ISLNK(status.st_mode):
                found[prefix + name] = status
            elif has_repository(Path(root, name)):
                repositories.append(name.removesuffix("/"))
        return found, repositories

    def _store(self, found: dict[str, os.stat_result], paths: tuple[str, ...]) -> tuple[dict[str, Entry], str]:
        files = self._other_files(paths) if paths else {}
        unread = []
        for path, status in found.items():
            known = self._known.get(path)
            if known and known[0] == _signature(status) and not paths:
                files[path] = Entry(*known[1:])
            else:
                unread.append((status.st_size, path))
        settled, room = time.time_ns() - _SETTLED_NS, MAX_NEW_BYTES
        for size, path in sorted(unread):
            status = found[path]
            room -= size
            kept = self._read(path, status) if size <= MAX_FILE_BYTES and room >= 0 else None
            files[path] = kept or _stand_in(status)
            if not kept or max(status.st_mtime_ns, status.st_ctime_ns) < settled:
                self._known[path] = (_signature(status), *files[path])
            else:
                self._known.pop(path, None)
        if len(unread) >= _WORTH_SAVING:
            current = {path: self._known[path] for path in files if path in self._known}
            self.objects.save(self.objects.folder / "known.json", json.dumps(current).encode())
        return files, self._tree if self._tree and files == self._files else self.objects.add_tree(files)

    def _other_files(self, paths: tuple[str, ...]) -> dict[str, Entry]:
        replaced = {*paths, *(folder for path in paths for folder in folders_of(path))}
        below = tuple(f"{path}/" for path in paths)
        return {path: entry for path, entry in self._files.items() if not (path in replaced or path.startswith(below))}

    def _read(self, path: str, status: os.stat_result) -> Entry | None:
        file = self.project / path
        try:
            if stat.S_ISLNK(status.st_mode):
                mode, data = LINK, os.readlink(os.fsencode(file))  # noqa: PTH115 (a Path would tidy the target)
            else:
                mode, data = PROGRAM if status.st_mode & stat.S_IXUSR else FILE, file.read_bytes()
        except OSError:
            return None
        return Entry(mode, self.objects.add("blob", data))

    def _load_known(self) -> dict[str, tuple[str, str, str]]:
        try:
            return dict(json.loads((self.objects.folder / "known.json").read_bytes()))
        except (OSError, ValueError):
            return {}


def _signature(status: os.stat_result) -> str:
    return f"{status.st_mode} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"


def _stand_in(status: os.stat_result) -> Entry:
    """A gitlink is the one kind of entry whose object need not exist."""
    return Entry(GITLINK, hashlib.sha1(_signature(status).encode(), usedforsecurity=False).hexdigest())
