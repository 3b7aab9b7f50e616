"""What a private copy takes along from the person's folder besides the commit that it starts from."""

import os
import stat
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from ctor_desktop.checkout.caches import INSTALLED, is_build_output, without_caches
from ctor_desktop.git.command import folders_of, is_under
from ctor_desktop.git.repository import Repository, WorkingTreeStatus
from ctor_desktop.sandbox.secrets import is_env_file
from ctor_desktop.system.folders import entries, file_clock, status_of
from ctor_desktop.system.paths import MARKDOWN, config_folder, data_folder
from ctor_desktop.system.processes import in_thread

DOCUMENTS = (*MARKDOWN, ".txt", ".rst", ".adoc")
MAX_LENT = 100  # each is a mount, which slows the start of every command


@dataclass
class Ignored:
    """An ignored file or folder, one of installed packages, or an env file that git does not track."""

    size: int = 0
    changed: int = 0  # the latest ctime in it
    env_files: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Inventory:
    """The person's uncommitted and ignored files. Paths start at the top of the working tree."""

    taken: int  # when, in nanoseconds
    changed: tuple[str, ...]  # the person's uncommitted changes to tracked files
    untracked: tuple[str, ...]
    ignored: dict[str, Ignored]
    lent: tuple[str, ...]  # too large to copy, so read-only
    emptied: tuple[str, ...]  # too large to copy, and a build makes them anew or too many are lent already
    left_behind: frozenset[str]  # all that is not copied
    secrets: tuple[str, ...] = ()  # the untracked env files, whose place in the copy a notice takes
    masked: tuple[str, ...] = ()  # those that commands would see where they are: lent, or beyond a link

    @classmethod
    async def of(cls, repository: Repository, limit: float) -> "Inventory":
        """Take stock of a repository. `limit` is the most bytes of ignored files to copy."""
        taken = file_clock()
        if Path.home().resolve().is_relative_to(repository.top):  # dotfiles: git alone fills the copy
            return cls(taken, (), (), {}, (), (), frozenset(entry.name for entry in entries(repository.top)))
        return await in_thread(partial(cls._from_status, repository.top, await repository.status(), limit, taken))

    @classmethod
    def _from_status(cls, top: Path, status: WorkingTreeStatus, limit: float, taken: int) -> "Inventory":
        own = {path.relative_to(top).as_posix() for path in (config_folder(), data_folder()) if top in path.parents}
        outside = [path for path in status.untracked if own.isdisjoint(folders_of(path))]
        untracked = without_caches(outside)
        caches = {_cache_root(path, top) for path in set(outside).difference(untracked)}
        loose_env_files = {path for path in untracked if is_env_file(path.rpartition("/")[2])}
        ignored = {path: _measure(top, path, own) for path in {*status.ignored, *caches, *loose_env_files} - own}
        too_large = _too_large(ignored, limit)
        lent = tuple(path for path in too_large if not (is_build_output(path) and (top / path).is_dir()))[:MAX_LENT]
        emptied = tuple(path for path in too_large if path not in lent)
        env_files = {path for each in ignored.values() for path in each.env_files}
        targets = {(top / path).resolve() for path in env_files}  # a link's target is as secret, whatever its name
        inner = {target.relative_to(top).as_posix() for target in targets if target.is_relative_to(top)}
        env_files.update(path for path in inner if is_under(path, ignored))
        not_copied = set(too_large)
        secrets = tuple(sorted(path for path in env_files if not is_under(path, not_copied)))
        masked = [str(target) for target in targets if not target.is_relative_to(top)]
        masked += [path for path in inner if is_under(path, lent)]
        left_behind = frozenset({".git", *own, *untracked, *too_large, *env_files})
        return cls(taken, status.changed, tuple(untracked), ignored, lent, emptied, left_behind, secrets, tuple(masked))

    def documents(self, plan: str, is_named: Callable[[str], bool]) -> list[str]:
        """The uncommitted documents in the plan's own folder, which the plan may build on.

        A tracked one that the plan names may be one that it changes, so that stays as it was committed.
        """
        folder = plan.rpartition("/")[0]
        changed = [path for path in self.changed if folder and not is_named(path)]
        beside = [path for path in (*self.untracked, *changed) if path.rpartition("/")[0] == folder and path != plan]
        return [path for path in beside if path.lower().endswith(DOCUMENTS)] if plan else []


def _cache_root(path: str, top: Path) -> str:
    """The folder of installed packages or the cache that holds a file, or else the file itself."""
    for folder in folders_of(path):
        if folder.rpartition("/")[2] in INSTALLED or _is_marked(top / folder):
            return folder
    return path


def _is_marked(folder: Path) -> bool:
    return os.path.lexists(f"{folder}/pyvenv.cfg") or os.path.lexists(f"{folder}/CACHEDIR.TAG")


def _measure(top: Path, path: str, skipped: Collection[str]) -> Ignored:
    found, waiting, root = Ignored(), [path], f"{top}/"
    while waiting:
        if (name := waiting.pop()) in skipped or not (status := status_of(root + name)):
            continue
        found.size += status.st_size
        found.changed = max(found.changed, status.st_ctime_ns)
        if stat.S_ISDIR(status.st_mode):
            waiting += [f"{name}/{entry.name}" for entry in entries(root + name)]
        elif ".env" in name.lower() and is_env_file(name.rpartition("/")[2]) and os.path.isfile(root + name):  # noqa: PTH113
            found.env_files.append(name)
    return found


def _too_large(ignored: dict[str, Ignored], limit: float) -> list[str]:
    """The largest ignored items, as many as must be left out for the rest to fit."""
    total, chosen = sum(each.size for each in ignored.values()), []
    for path in sorted(ignored, key=lambda path: -ignored[path].size):
        if total > limit and path not in ignored[path].env_files:
            total -= ignored[path].size
            chosen.append(path)
    return chosen
