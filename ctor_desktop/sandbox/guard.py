"""Keeps commands that may write the project away from the files in it that make git or the app run programs."""

import contextlib
import os
import re
import uuid
from collections.abc import Sequence
from pathlib import Path

from ctor_desktop.sandbox import mounts
from ctor_desktop.sandbox.access import Places
from ctor_desktop.sandbox.folders import alone_in, hold
from ctor_desktop.sandbox.git_layout import layout_of
from ctor_desktop.sandbox.substitute import Substitute
from ctor_desktop.system.folders import entries, is_folder, status_of, unlock
from ctor_desktop.system.paths import PLAN_FOLDER, shown

RESERVED = (".git", ".ctor", ".mcp.json")

# What `git init` and `git clone` write.
_HARMLESS = re.compile(
    r"""\s*( \[ (core|user|extensions|(remote|branch|submodule)\ "[^"\\]*") \]
    | (repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|symlinks|precomposeunicode|objectformat
      |name|email|fetch|remote|merge|active|tagopt) \s*= [^\\]*
    | url \s*=\s* (?!.*::) [^\\"]*
    )?\s*""",
    re.VERBOSE | re.IGNORECASE,
)


class Guard:
    """For all of a session's commands that run at one time: the first one to start sets what counts as the person's."""

    def __init__(self, places: Places) -> None:
        self._places = places
        self._commands: set[object] = set()
        self._theirs: set[Path] = set()  # the person's repositories
        self._ours: set[Path] = set()  # those that commands made, which they may go on changing
        self._links: dict[Path, Path] = {}
        self._placeholders: dict[Path, int] = {}

    def prepare(self, command: object, table: mounts.Mounts, git_folders: list[Path], protected: list[Path]) -> None:
        project = self._places.project
        reserved = [project / name for name in RESERVED]
        reserved += [folder for folder in self._places.app_folders if folder.is_relative_to(project)]
        if not self._commands:
            # A command's repository that now runs programs was set up so by the person.
            self._theirs = {path for path in git_folders if path not in self._ours or _runs_programs(path)}
            self._links = {path: path.readlink() for path in (*reserved, *self._theirs) if path.is_symlink()}
        self._commands.add(command)
        for path in reserved:
            self._reserve(path)
        table[project] = mounts.writable(project)
        tree, *elsewhere = self._places.trees()
        table.reveal(tree)
        pointed_at = [folder for path in self._theirs for folder in _pointed_at(path)]
        # Saving a file anew, as a tick does, undoes a mount on it. A mount on its folder holds.
        plans = project / PLAN_FOLDER
        protected = [plans if path.is_relative_to(plans) else path for path in protected]
        for path in map(Path.resolve, (*reserved, *self._theirs, *pointed_at, *elsewhere, *protected)):
            if path.exists() and (path in elsewhere or table.takes_writes(path)):
                table[path] = mounts.read_only(path)
                table.pin(path)

    def settle(self, command: object, git_folders: list[Path]) -> list[str]:
        """After a command: undo what mounts cannot prevent, and say so."""
        if command not in self._commands:
            return []
        self._commands.remove(command)
        try:
            moved = self._restore_links()
            self._ours = {path for path in set(git_folders) - self._theirs if not self._is_the_projects(path)}
            moved += [_set_aside(path) for folder in self._ours for path in _runs_programs(folder)]
        finally:
            if not self._commands:
                self._release()
        project = self._places.project
        return [
            f"{shown(path, project)} was renamed, since it could run programs outside the sandbox." for path in moved
        ]

    def _is_the_projects(self, git: Path) -> bool:
        """Its .git, or a worktree or submodule kept in that. No command can write there."""
        project, pointed_at = self._places.project, _pointed_at(git)
        if not (pointed_at and (repository := layout_of(project))):
            return git == project / ".git"
        return not git.is_symlink() and all(folder.is_relative_to(repository.common) for folder in pointed_at)

    def _reserve(self, path: Path) -> None:
        """Only what exists can be mounted on. An empty folder holds the name, and git does not see it."""
        while path not in self._placeholders:
            if not status_of(path):
                if not os.access(self._places.project, os.W_OK):
                    return
                path.mkdir(parents=True, exist_ok=True)
            if not is_folder(path) or entries(path):
                return
            with contextlib.suppress(FileNotFoundError):
                descriptor = hold(path)
                if os.fstat(descriptor).st_nlink:
                    self._placeholders[path] = descriptor
                else:  # another session removed it just then
                    os.close(descriptor)

    def _release(self) -> None:
        while self._placeholders:
            path, descriptor = self._placeholders.popitem()
            os.close(descriptor)
            with contextlib.suppress(OSError), alone_in(path):  # removing it would unmount it in another session
                path.rmdir()

    def _restore_links(self) -> list[Path]:
        """A link cannot be mounted on, so a command can replace it."""
        moved = []
        for path, target in self._links.items():
            if not (path.is_symlink() and path.readlink() == target) and path.parent.resolve() == path.parent:
                if status_of(path):
                    moved.append(_set_aside(path))
                with contextlib.suppress(FileNotFoundError):
                    path.symlink_to(target)
        return moved


class CopyGuard:
    """Keeps commands in a run's copy from writing or creating the project's settings for the app."""

    def __init__(self, project: Path) -> None:
        self._reserved = [project / name for name in RESERVED if name != ".git"]
        self._commands: set[object] = set()
        self._placeholders: set[Path] = set()

    def prepare(self, command: object, table: mounts.Mounts, substitute: Substitute) -> None:
        self._commands.add(command)
        for path in self._reserved:
            kept = substitute.locate(path)
            if kept.is_symlink() or kept.parent.resolve() != kept.parent or not kept.parent.is_dir():
                continue  # a link cannot be mounted on, and a change to it shows in the task's commit
            if not kept.exists():
                kept.mkdir()
            if kept.is_dir() and not entries(kept):
                self._placeholders.add(kept)
            table[path] = mounts.read_only(kept)

    def settle(self, command: object) -> None:
        self._commands.discard(command)
        while self._placeholders and not self._commands:
            placeholder = self._placeholders.pop()
            with contextlib.suppress(OSError):
                if placeholder.parent.resolve() == placeholder.parent:  # or a command has put a link on the way
                    placeholder.rmdir()


def disarm_copy(substitute: Substitute, git_folders: list[Path], modules: Sequence[Path]) -> None:
    """Set aside whatever could run a program in the git folders that commands made in a copy."""
    for folder in (*git_folders, *modules):
        if folder != substitute.tree / ".git" and not _is_the_persons(folder, substitute):
            for path in _runs_programs(folder):
                _set_aside(path)


def _is_the_persons(git: Path, substitute: Substitute) -> bool:
    """Whether this `.git` of a copy has the same settings as the one that it was copied from."""
    if not git.is_relative_to(substitute.tree) or git.is_symlink():
        return False
    real = substitute.top / git.relative_to(substitute.tree)
    if real in substitute.submodules and git.is_file():
        return git.read_bytes() == substitute.submodules[real]
    return all(_same(part, real / part.relative_to(git)) for part in _runs_programs(git))


def _same(ours: Path, theirs: Path) -> bool:
    if is_folder(ours):
        return all(_same(Path(entry.path), theirs / entry.name) for entry in entries(ours))
    return ours.is_file() and theirs.is_file() and ours.read_bytes() == theirs.read_bytes()


def _pointed_at(git: Path) -> list[Path]:
    """The git folder that a `.git` file names."""
    repository = layout_of(git.parent) if git.is_file() else None
    return [repository.own, repository.common] if repository and repository.top == git.parent else []


def _runs_programs(git: Path) -> list[Path]:
    """The parts of a new repository through which the person's next `git add` or `git commit` could run a program."""
    if not is_folder(git):
        return [git] if status_of(git) else []
    unlock(git)
    config, hooks = git / "config", git / "hooks"
    parts = [git / "commondir", git / "config.worktree"]
    if config.is_symlink() or not (config.is_file() and _is_harmless(config)):
        parts.append(config)
    if not (is_folder(hooks) and os.access(hooks, os.R_OK)) or any(
        ".sample" not in hook.name for hook in entries(hooks)
    ):
        parts.append(hooks)
    return [part for part in parts if status_of(part)]


def _is_harmless(config: Path) -> bool:
    if config.stat().st_size > 100_000 or not os.access(config, os.R_OK):
        return False
    return all(_HARMLESS.fullmatch(line) for line in config.read_text("latin-1").split("\n"))


def _set_aside(path: Path) -> Path:
    unlock(path.parent)
    path.rename(path.with_name(f"{path.name}.disabled-{uuid.uuid4().hex[:6]}"))
    return path
