"""A run's private copy of the repository, as commands see it: in the place of the real one."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Substitute:
    top: Path  # the real working tree
    tree: Path  # what takes its place
    git: Path  # and that of its .git
    lent: Mapping[Path, Path]  # by where commands see it, each real file or folder that they may only read
    lent_secrets: tuple[Path, ...]  # the env files in those, and those outside the copy that a link in it leads to
    secrets: Mapping[Path, Path]  # by where it belongs, each env file that only commands outside the sandbox get
    submodules: Mapping[Path, bytes]  # by where it belongs, what the `.git` file of each submodule should hold

    def locate(self, path: Path) -> Path:
        return self.tree / path.relative_to(self.top)
