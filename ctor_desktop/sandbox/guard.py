"""Keeps commands that may write the project away from the files in it that make git or the app run programs."""

import contextlib
import json
import math
import os
import re
import uuid
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from ctor_desktop.sandbox import mounts
from ctor_desktop.sandbox.access import Places
from ctor_desktop.sandbox.folders import alone_in, hold
from ctor_desktop.sandbox.git_layout import layout_of
from ctor_desktop.sandbox.sensitive_files import SensitiveFileFinder
from ctor_desktop.sandbox.substitute import Substitute
from ctor_desktop.system.folders import entries, is_folder, status_of, unlock
from ctor_desktop.system.paths import PLAN_FOLDER, shown
from ctor_desktop.system.pinning import pinned

RESERVED = (".git", ".ctor", ".mcp.json")
HEARTBEAT_SECONDS = 20  # how often the record of running commands is marked as still true
_RECORD = "guard.json"

# The lines that `git init` and `git clone` write in a repository's config. None of them can run a program.
_HARMLESS = re.compile(
    r"""\s*( \[ (core|user|extensions|(remote|branch|submodule)\ "[^"\\]*") \]
    | (repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|symlinks|precomposeunicode|objectformat
      |name|email|fetch|remote|merge|active|tagopt) \s*= [^\\]*
    | url \s*=\s* (?!.*::) [^\\"]*
    )?\s*""",
    re.VERBOSE | re.IGNORECASE,
)


class Guard:
    """Protects git's and the app's files while commands write the real project.

    One guard serves all of a session's commands. Of those that run at one time, the first to start decides which
    repositories count as the person's. That is recorded in `folder`, for `disarm_after_crash`.
    """

    def __init__(self, places: Places, root: Path, folder: Path) -> None:
        self.root = root  # what commands may write: the project, or the repository that it is a part of
        self._places = places
        self._record = folder / _RECORD
        self._commands: set[object] = set()
        self._persons_repositories: set[Path] = set()
        self._commands_repositories: set[Path] = set()  # commands made these, and may go on changing them
        self._links: dict[Path, Path] = {}
        self._placeholders: dict[Path, int] = {}

    def prepare(self, command: object, table: mounts.Mounts, git_folders: list[Path], protected: list[Path]) -> None:
        """Mount the root writable for a command, with the reserved, git and `protected` paths read-only."""
        project = self._places.project
        levels = [folder for folder in (project, *project.parents) if folder.is_relative_to(self.root)]
        reserved = [folder / name for folder in levels for name in RESERVED]
        reserved += [folder for folder in self._places.app_folders if folder.is_relative_to(self.root)]
        if not self._commands:
            # Each command's repository is left disarmed, so one that can run programs was set up by the person.
            self._persons_repositories = {
                path
                for path in git_folders
                if path not in self._commands_repositories or _parts_that_run_programs(path)
            }
            self._links = {
                path: path.readlink() for path in (*reserved, *self._persons_repositories) if path.is_symlink()
            }
            self._write_record()
        self._commands.add(command)
        for path in reserved:
            self._reserve(path)
        table[self.root] = mounts.writable(self.root)
        tree, *elsewhere = self._places.trees()
        table.reveal(tree)
        pointed_at = [folder for path in self._persons_repositories for folder in _pointed_at(path)]
        # Ticking a step replaces the plan's file, which would undo a mount on it, so its folder is mounted instead.
        plans = project / PLAN_FOLDER
        protected = [plans if path.is_relative_to(plans) else path for path in protected]
        for path in map(Path.resolve, (*reserved, *self._persons_repositories, *pointed_at, *elsewhere, *protected)):
            if path.exists() and (path in elsewhere or table.takes_writes(path)):
                table[path] = mounts.read_only(path)
                table.pin(path)

    def disarm_and_release(self, command: object, git_folders: list[Path]) -> list[str]:
        """After a command, undo what mounts cannot prevent, and return a note on each path that was renamed.

        Links that it replaced are put back, and whatever could run a program in a repository that it made is set aside.
        """
        if command not in self._commands:
            return []
        self._commands.remove(command)
        project = self._places.project
        try:
            moved = _restore_links(self._links)
            new = set(git_folders) - self._persons_repositories
            self._commands_repositories = {git for git in new if not _is_the_projects(git, project, self.root)}
            moved += _disarm(self._commands_repositories, self.root)
        finally:
            if not self._commands:
                self._remove_placeholders()
                self._record.unlink(missing_ok=True)
        return [
            f"{shown(path, project)} was renamed, since it could run programs outside the sandbox." for path in moved
        ]

    def heartbeat(self) -> None:
        """Note that commands are still running, so that a crash can be dated."""
        with contextlib.suppress(OSError):
            os.utime(self._record)

    def _write_record(self) -> None:
        record = {
            "project": self._places.project,
            "root": self.root,
            "hidden": self._places.app_folders,
            "persons": list(self._persons_repositories),
            "links": list(self._links.items()),
        }
        self._record.write_text(json.dumps(record, default=str))

    def _reserve(self, path: Path) -> None:
        """Put an empty folder at a missing path, since only what exists can be mounted on. Git does not see it."""
        while path not in self._placeholders:
            if not status_of(path):
                if not os.access(next(filter(Path.exists, path.parents)), os.W_OK):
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

    def _remove_placeholders(self) -> None:
        while self._placeholders:
            path, descriptor = self._placeholders.popitem()
            os.close(descriptor)
            with contextlib.suppress(OSError), alone_in(path):  # removing it would unmount it in another session
                path.rmdir()


def disarm_after_crash(folder: Path) -> None:
    """Do what a `Guard` with this folder would have done when its commands ended, had the app lived.

    What was made after the crash is the person's, and stays.
    """
    try:
        record = json.loads((folder / _RECORD).read_text())
    except (FileNotFoundError, ValueError):  # no command was running, or the first had yet to start
        return
    ended = (folder / _RECORD).stat().st_mtime + 2 * HEARTBEAT_SECONDS
    project, root = Path(record["project"]), Path(record["root"])
    _restore_links({Path(path): Path(target) for path, target in record["links"] if not _made_after(Path(path), ended)})
    found = SensitiveFileFinder().find(root, list(map(Path, record["hidden"]))).git_folders
    new = set(found).difference(map(Path, record["persons"]))
    _disarm((git for git in new if not (_is_the_projects(git, project, root) or _made_after(git, ended))), root)


def _made_after(path: Path, moment: float) -> bool:
    """Whether a file, or all that a folder holds, has changed since a time."""
    statuses = map(status_of, [entry.path for entry in entries(path)] if is_folder(path) else [str(path)])
    return min((status.st_ctime for status in statuses if status), default=-math.inf) > moment


def _is_the_projects(git: Path, project: Path, root: Path) -> bool:
    """Whether this is the project's `.git`, or names a worktree or submodule in that. No command writes there."""
    pointed_at = _pointed_at(git)
    if not (pointed_at and (repository := layout_of(project))):
        return git in (project / ".git", root / ".git")
    return not git.is_symlink() and all(folder.is_relative_to(repository.common) for folder in pointed_at)


def _restore_links(links: Mapping[Path, Path]) -> list[Path]:
    """Put back the protected links that a command replaced, and return the paths of what was set aside.

    A link cannot be mounted on, so nothing stops a command from replacing it.
    """
    moved = []
    for path, target in links.items():
        if not (path.is_symlink() and path.readlink() == target) and path.parent.resolve() == path.parent:
            if status_of(path):
                moved.append(_set_aside(path, Path(path.anchor)))
            with contextlib.suppress(FileNotFoundError):
                path.symlink_to(target)
    return moved


def _disarm(git_folders: Iterable[Path], root: Path) -> list[Path]:
    """Set aside whatever could run a program in these repositories under `root`, and return the paths that it had."""
    return [_set_aside(path, root) for folder in git_folders for path in _parts_that_run_programs(folder)]


class CopyGuard:
    """Keeps commands in a run's copy from writing or creating the project's settings for the app."""

    def __init__(self, project: Path) -> None:
        self._reserved = [project / name for name in RESERVED if name != ".git"]
        self._commands: set[object] = set()
        self._placeholders: set[Path] = set()

    def prepare(self, command: object, table: mounts.Mounts, substitute: Substitute) -> None:
        """Mount the reserved paths read-only for a command, with an empty folder in place of each missing one."""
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

    def release(self, command: object) -> None:
        """Note that a command has ended, and remove the empty folders if it was the last one."""
        self._commands.discard(command)
        while self._placeholders and not self._commands:
            placeholder = self._placeholders.pop()
            with contextlib.suppress(OSError):
                if placeholder.parent.resolve() == placeholder.parent:  # never through a link that a command made
                    placeholder.rmdir()


def disarm_copy(substitute: Substitute, git_folders: list[Path], modules: Sequence[Path]) -> None:
    """Set aside whatever could run a program in the git folders that commands made in a copy."""
    others = (git for git in git_folders if git != substitute.tree / ".git")
    _disarm((git for git in others if not _is_the_persons(git, substitute)), substitute.tree)
    _disarm(modules, substitute.git)


def _is_the_persons(git: Path, substitute: Substitute) -> bool:
    """Whether this `.git` of a copy has the same settings as the one that it was copied from."""
    if not git.is_relative_to(substitute.tree) or git.is_symlink():
        return False
    real = substitute.top / git.relative_to(substitute.tree)
    if real in substitute.submodules and git.is_file():
        return git.read_bytes() == substitute.submodules[real]
    return all(_same(part, real / part.relative_to(git)) for part in _parts_that_run_programs(git))


def _same(ours: Path, theirs: Path) -> bool:
    """Whether a file, or every file in a folder, has the same content on the other side."""
    if is_folder(ours):
        return all(_same(Path(entry.path), theirs / entry.name) for entry in entries(ours))
    return ours.is_file() and theirs.is_file() and ours.read_bytes() == theirs.read_bytes()


def _pointed_at(git: Path) -> list[Path]:
    """Return the git folders that a `.git` file names: the working tree's own, and the shared one."""
    repository = layout_of(git.parent) if git.is_file() else None
    return [repository.own, repository.common] if repository and repository.top == git.parent else []


def _parts_that_run_programs(git: Path) -> list[Path]:
    """Return the parts of a repository through which the person's next git command could run a program."""
    if not is_folder(git):
        return [git] if status_of(git) else []
    unlock(git)
    config, hooks = git / "config", git / "hooks"
    parts = [git / "commondir", git / "config.worktree"]
    if config.is_symlink() or not (config.is_file() and _is_harmless(config)):
        parts.append(config)
    can_be_listed = is_folder(hooks) and os.access(hooks, os.R_OK)
    if not can_be_listed or any(".sample" not in hook.name for hook in entries(hooks)):
        parts.append(hooks)
    return [part for part in parts if status_of(part)]


def _is_harmless(config: Path) -> bool:
    """Whether a repository's config holds only lines that are known to run no program."""
    if config.stat().st_size > 100_000 or not os.access(config, os.R_OK):
        return False
    return all(_HARMLESS.fullmatch(line) for line in config.read_text("latin-1").split("\n"))


def _set_aside(path: Path, root: Path) -> Path:
    """Rename a path under `root` so that git and the app ignore it, and return the name that it had."""
    unlock(path.parent)
    with pinned(root, path.parent.relative_to(root).parts) as folder:
        (folder / path.name).rename(folder / f"{path.name}.disabled-{uuid.uuid4().hex[:6]}")
    return path
