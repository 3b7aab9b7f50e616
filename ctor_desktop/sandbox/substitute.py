"""A run's private copy of the repository, as commands see it: in the place of the real one."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Substitute:
    """What to mount in place of the real repository. Each mapping's keys are paths as commands see them."""

    top: Path  # the real working tree
    tree: Path  # the folder that takes its place
    git: Path  # the folder that takes the place of its .git
    lent: Mapping[Path, Path]  # real files and folders that commands may only read
    lent_secrets: tuple[Path, ...]  # the env files in those, and those outside the copy that a link in it leads to
    secrets: Mapping[Path, Path]  # env files that only commands outside the sandbox get
    submodules: Mapping[Path, bytes]  # what the `.git` file of each submodule should hold

    def locate(self, path: Path) -> Path:
        """Return the copy's file for a path in the real working tree."""
        return self.tree / path.relative_to(self.top)
