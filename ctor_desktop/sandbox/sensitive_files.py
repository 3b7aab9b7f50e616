"""Finds the `.env` files and git folders of a tree, reading again only the folders that changed."""

import os
import time
from dataclasses import dataclass
from pathlib import Path

from ctor_desktop.sandbox.secrets import is_env_file
from ctor_desktop.system.folders import entries, status_of

_COARSEST_CLOCK = 2_000_000_000  # a folder this young may change again with no change in its time


@dataclass(frozen=True)
class SensitiveFiles:
    env_files: list[Path]  # resolved
    git_folders: list[Path]  # anything named .git


class SensitiveFileFinder:
    def __init__(self) -> None:
        self._known: dict[str, tuple[int, list[str], list[Path]]] = {}

    def of(self, root: Path, hidden: list[Path]) -> SensitiveFiles:
        known, skipped = {}, {str(path) for path in hidden if path != root}
        settled = time.time_ns() - _COARSEST_CLOCK
        waiting, found = [str(root)], []
        while waiting:
            folder = waiting.pop()
            if folder in skipped or not (status := status_of(folder)):
                continue
            entry = self._known.get(folder)
            if not entry or entry[0] != status.st_ctime_ns:
                entry = (status.st_ctime_ns, *_read(folder))
            if status.st_ctime_ns < settled:
                known[folder] = entry
            waiting += entry[1]
            found += entry[2]
        self._known = known
        return SensitiveFiles(
            [path.resolve() for path in found if is_env_file(path.name) and os.path.isfile(path)],  # noqa: PTH113
            [path for path in found if path.name.lower() == ".git"],
        )


def _read(folder: str) -> tuple[list[str], list[Path]]:
    inner, notable = [], []
    for entry in entries(folder):
        if entry.name.lower() != ".git" and entry.is_dir(follow_symlinks=False):
            inner.append(entry.path)
        elif entry.name.lower().startswith((".git", ".env")):
            notable.append(Path(entry.path))
    return inner, notable
