"""Finds a project's git folders by reading files, since running git unconfined can run other programs."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class GitLayout:
    """Where a repository's working tree and git folders are."""

    top: Path
    own: Path  # this working tree's HEAD and index
    common: Path  # objects and branches, which a worktree shares

    def head(self, locate: Callable[[Path], Path] = Path) -> str:
        """Return a text that changes whenever HEAD moves. `locate` says where a file is really kept."""
        head = _text(locate(self.own / "HEAD"))
        if not head.startswith("ref: "):
            return head
        branch = head.removeprefix("ref: ")
        if commit := _text(locate(self.common / branch)):
            return f"{commit} {branch}"
        packed = _text(locate(self.common / "packed-refs")).splitlines()
        stack = _text(locate(self.own / "reftable/tables.list"))
        return next((line for line in packed if line.endswith(f" {branch}")), branch + stack)


def layout_of(project: Path) -> GitLayout | None:
    """Return the layout of the repository that holds a folder, or None if there is none."""
    for top in (project, *project.parents):
        own = top / ".git"
        if pointer := _text(own):
            own = top / pointer.removeprefix("gitdir: ")
        if _text(own / "HEAD"):
            return GitLayout(top, own.resolve(), (own / _text(own / "commondir")).resolve())
    return None


def _text(path: Path) -> str:
    try:
        return os.fsdecode(path.read_bytes()).strip() if path.is_file() else ""
    except (OSError, ValueError):
        return ""
