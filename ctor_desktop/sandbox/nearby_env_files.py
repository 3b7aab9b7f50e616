"""Finds the env files of the person's other projects, since a mount can hide only a file that is known."""

import os
from collections import deque
from pathlib import Path

from ctor_desktop.sandbox.access import Places
from ctor_desktop.sandbox.masks import is_as_committed
from ctor_desktop.sandbox.mounts import mount_points
from ctor_desktop.sandbox.secrets import is_env_file
from ctor_desktop.system.folders import entries, status_of

_MOST_FOLDERS = 2_000
_MOST_FILES = 100  # each is a mount, which slows the start of every command


def nearby_env_files(places: Places) -> list[Path]:
    """Search beside the repository and in the home folder, the shallowest folders first.

    Only the person's own folders are read, and none that is hidden, holds packages or is another disk.
    """
    tree = places.trees()[0]
    waiting = deque(dict.fromkeys(map(str, (tree.parent, places.home))))
    known = {*waiting, *mount_points(), *map(str, (tree, *places.hidden()))}
    found: list[Path] = []
    for _ in range(_MOST_FOLDERS):
        if not waiting:
            break
        folder = waiting.popleft()
        if Path(folder).is_relative_to(tree) or not (status := status_of(folder)) or status.st_uid != os.getuid():
            continue
        for entry in entries(folder):
            if entry.is_dir(follow_symlinks=False):
                if not (entry.path in known or entry.name.startswith(".") or entry.name == "node_modules"):
                    waiting.append(entry.path)
            elif entry.name.startswith(".") and is_env_file(entry.name) and entry.is_file(follow_symlinks=False):
                found.append(Path(entry.path))
    return [path for path in found if not is_as_committed(path)][:_MOST_FILES]
