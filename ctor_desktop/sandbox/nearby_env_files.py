"""Finds the env files of the person's other projects, since a mount can hide only a file that is known."""

import asyncio
import os
import threading
import time
from collections import Counter
from concurrent.futures import Future
from pathlib import Path

from ctor_desktop.sandbox.access import Places
from ctor_desktop.sandbox.caches import locate_caches
from ctor_desktop.sandbox.masks import is_as_committed
from ctor_desktop.sandbox.mounts import mount_points
from ctor_desktop.sandbox.secrets import is_env_file
from ctor_desktop.system.folders import entries, status_of

_NOT_THE_PERSONS = {".git", "node_modules", "site-packages"}
_REST = 100  # a search holds for this many times as long as it took
_WORTH_WAITING = 0.25  # seconds; while a slower search is repeated, commands go by the last
_CROWD = 500  # each file is a mount, and bubblewrap takes no more than 3,000
_SEARCHES: dict[tuple[Path, Path], "NearbyEnvFiles"] = {}


class NearbyEnvFiles:
    """Searches beside a repository and in the home folder, and again whenever that takes a small share of the time."""

    def __init__(self, places: Places) -> None:
        self._places = places
        self._search: Future[list[Path]] | None = None
        self._stale_at = 0.0
        self._meanwhile: list[Path] | None = None  # what the last search found, if it was slow

    def refresh(self) -> Future[list[Path]]:
        """Start a search, unless one is under way or the last is recent enough."""
        if not self._search or (self._search.done() and time.monotonic() > self._stale_at):
            self._search = Future()
            self._search.set_running_or_notify_cancel()  # a command that is stopped must not cancel it for others
            threading.Thread(target=self._run, args=[self._search], daemon=True).start()  # quitting does not wait
        return self._search

    async def current(self) -> list[Path]:
        """Return the files to hide, and the folders that hold too many to hide them one by one."""
        search = self.refresh()
        if search.done():
            return search.result()
        return await asyncio.wrap_future(search) if self._meanwhile is None else self._meanwhile

    def _run(self, search: Future[list[Path]]) -> None:
        began = time.thread_time()
        try:
            found = _without_crowds(_env_files(self._places), self._places.home)
        except Exception as error:
            search.set_exception(error)
        else:
            seconds = time.thread_time() - began
            self._stale_at = time.monotonic() + _REST * seconds
            self._meanwhile = found if seconds > _WORTH_WAITING else None
            search.set_result(found)


def nearby_env_files(places: Places) -> NearbyEnvFiles:
    """Return the search that all of a project's sandboxes share."""
    return _SEARCHES.setdefault((places.project, places.home), NearbyEnvFiles(places))


def _env_files(places: Places) -> list[Path]:
    """Only the person's own folders are read, and none that is hidden anyway, holds packages or is another disk."""
    tree, home = places.trees()[0], places.home
    caches = locate_caches(home, tree)
    waiting = list({str(folder) for folder in (tree.parent, home) if not folder.is_relative_to(tree)})
    skipped = {*waiting, *mount_points(), *map(str, (tree, "/tmp", *places.hidden()))}
    skipped.update(str(real / "pkg" if cache.variable == "GOPATH" else real) for cache, real in caches.items())
    found = []
    while waiting:
        if not (status := status_of(folder := waiting.pop())) or status.st_uid != os.getuid():
            continue
        for entry in entries(folder):
            if entry.is_dir(follow_symlinks=False):
                if entry.name not in _NOT_THE_PERSONS and entry.path not in skipped:
                    waiting.append(entry.path)
            elif entry.name[:4].lower() == ".env" and is_env_file(entry.name) and os.path.isfile(entry):  # noqa: PTH113
                found.append(Path(entry.path).resolve())
    return [path for path in dict.fromkeys(found) if not (path.is_relative_to(tree) or is_as_committed(path))]


def _without_crowds(files: list[Path], home: Path) -> list[Path]:
    """Put the deepest folders that hold a crowd of these files in their place."""
    counts = Counter(folder for path in files for folder in path.parents if not home.is_relative_to(folder))
    crowded = {folder for folder, count in counts.items() if count > _CROWD}
    crowded -= {parent for folder in crowded for parent in folder.parents}
    return [*crowded, *(path for path in files if crowded.isdisjoint(path.parents))]
