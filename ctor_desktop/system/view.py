"""Where the files that the agent sees are really kept."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ctor_desktop.system.paths import resolve

_MAX_LINKS = 40  # as in the kernel


@dataclass(frozen=True)
class View:
    """Maps the paths that the agent sees to the files on disk.

    In a run's own checkout the agent sees the project's usual paths, while the files lie elsewhere.
    """

    stand_ins: Mapping[Path, Path] = field(default_factory=dict)  # from seen path to real one; the deepest counts
    read_only: frozenset[Path] = frozenset()  # what is lent from the person's folder

    def locate(self, path: Path, resolved: bool = False) -> Path:
        """The file on disk for a path that has been resolved. With `resolved`, that has no link in it either."""
        if self.stand_ins:
            for place in (path, *path.parents):
                if place in self.stand_ins:
                    kept = self.stand_ins[place]
                    return (kept.resolve() if resolved else kept) / path.relative_to(place)
        return path

    def is_lent(self, path: Path) -> bool:
        """Whether a path is lent from the person's folder, and so may only be read."""
        return not self.read_only.isdisjoint((path, *path.parents))

    def resolve(self, project: Path, spelling: str) -> Path:
        """The file that the agent means, with `~`, `..` and links followed as its commands would follow them."""
        if not self.stand_ins:
            return resolve(project, spelling)
        whole = project / os.path.expanduser(spelling)  # noqa: PTH111
        path, waiting, links = Path(whole.anchor), list(reversed(whole.parts[1:])), 0
        while waiting:
            name = waiting.pop()
            if name == "..":
                path = path.parent
            elif os.path.islink(located := self.locate(self._as_seen(path / name))):  # noqa: PTH114
                if (links := links + 1) > _MAX_LINKS:
                    raise OSError(f"{spelling} leads through too many links.")
                waiting += reversed(located.readlink().parts)  # the root, if it is first, starts the path anew
            else:
                path = self._as_seen(path / name)
        return path

    def relabel(self, text: str) -> str:
        """Rewrite a message about files on disk to use their paths as the agent knows them."""
        for seen, kept in self.stand_ins.items():
            text = text.replace(str(kept), str(seen))
        return text

    def _as_seen(self, path: Path) -> Path:
        """Turn a path on disk into the one that the agent sees, so that the rules know each file by one name."""
        for seen, kept in self.stand_ins.items():
            if seen != kept and path.is_relative_to(kept):
                return seen / path.relative_to(kept)
        return path
