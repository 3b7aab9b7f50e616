"""Finds the `.env` files, git folders and hard links of a tree, reading again only the folders that changed."""

import os
import time
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ctor_desktop.sandbox.hard_links import has_several_links
from ctor_desktop.sandbox.secrets import is_env_file
from ctor_desktop.system.folders import entries, status_of

# A folder that changed less than this many nanoseconds ago may change again and keep the same time stamp.
_COARSEST_CLOCK = 2_000_000_000


@dataclass(frozen=True)
class _Listing:
    """What matters of one folder's entries, as they were when its change time was `changed`."""

    folder: str
    changed: int
    subfolders: list[str]
    candidates: list[Path]

    @cached_property
    def has_hard_links(self) -> bool:
        return any(has_several_links(entry.path) for entry in entries(self.folder))


@dataclass(frozen=True)
class SensitiveFiles:
    """The files in a tree that the sandbox must hide or protect."""

    env_files: list[Path]  # with links resolved
    git_folders: list[Path]  # anything named .git
    listings: list[_Listing]

    def has_hard_links(self) -> bool:
        """Whether any file has several names. The first answer looks at every file, so planning never asks."""
        return any(listing.has_hard_links for listing in self.listings)


class SensitiveFileFinder:
    """Searches one tree before each command, and remembers its folders' listings from one search to the next."""

    def __init__(self) -> None:
        self._known: dict[str, _Listing] = {}

    def find(self, root: Path, hidden: list[Path]) -> SensitiveFiles:
        """Search the tree under `root`, but not the `hidden` folders in it."""
        known, skipped = {}, {str(path) for path in hidden if path != root}
        old_enough = time.time_ns() - _COARSEST_CLOCK
        waiting, found, listings = [str(root)], [], []
        while waiting:
            folder = waiting.pop()
            if folder in skipped or not (status := status_of(folder)):
                continue
            listing = self._known.get(folder)
            if not listing or listing.changed != status.st_ctime_ns:
                listing = _read(folder, status.st_ctime_ns)
            if listing.changed < old_enough:
                known[folder] = listing
            waiting += listing.subfolders
            found += listing.candidates
            listings.append(listing)
        self._known = known
        return SensitiveFiles(
            [path.resolve() for path in found if is_env_file(path.name) and os.path.isfile(path)],  # noqa: PTH113
            [path for path in found if path.name.lower() == ".git"],
            listings,
        )


def _read(folder: str, changed: int) -> _Listing:
    subfolders, candidates = [], []
    for entry in entries(folder):
        if entry.name.lower() != ".git" and entry.is_dir(follow_symlinks=False):
            subfolders.append(entry.path)
        elif entry.name.lower().startswith((".git", ".env")):
            candidates.append(Path(entry.path))
    return _Listing(folder, changed, subfolders, candidates)
