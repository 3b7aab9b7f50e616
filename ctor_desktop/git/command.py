"""Runs git on the app's own behalf: with no hook and no file monitor, since those are programs of the repository's."""

import os
import shlex
from collections.abc import Awaitable, Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from ctor_desktop.language import tr
from ctor_desktop.system.processes import Finished, Process, ProcessError, run

FILE, PROGRAM, LINK, GITLINK = "100644", "100755", "120000", "160000"
TIMEOUT_SECONDS = 1800
_NAMED_FILES = 10
_HOOK_EVENTS = (
    *("pre-commit", "prepare-commit-msg", "commit-msg", "post-commit", "pre-merge-commit", "post-merge"),
    *("pre-rebase", "post-rewrite", "post-checkout", "post-index-change", "reference-transaction"),
    *("pre-push", "pre-auto-gc"),
)
# The path stops the hooks that are files, and the switches stop those that the configuration defines.
_NO_HOOKS = (f"core.hooksPath={os.devnull}", *(f"hook.{event}.enabled=false" for event in _HOOK_EVENTS))


class GitError(Exception):
    """Git cannot do something. The message says why, and how to fix it."""


class Entry(NamedTuple):
    """A file in a tree or an index."""

    mode: str
    id: str


Entries = dict[str, Entry | None]  # by path; None is a file that is not there
Differences = dict[str, tuple[Entry | None, Entry | None]]  # by path: before and after
Runner = Callable[[Process], Awaitable[Finished]]


def configured_hooks(config: Mapping[str, str]) -> list[str]:
    """The names of the hooks that a configuration defines, as it can since git 2.54."""
    return [key[len("hook.") : -len(".event")] for key in config if key.startswith("hook.") and key.endswith(".event")]


@dataclass(frozen=True)
class Git:
    """The git command, in one folder."""

    folder: Path
    env: Mapping[str, str] = field(default_factory=dict)
    settings: tuple[str, ...] = ("core.fsmonitor=false", *_NO_HOOKS)
    runner: Runner = run

    def without_hooks_of(self, config: Mapping[str, str]) -> "Git":
        """Switch off each hook of this configuration by its name, since git 2.54 has no switch for an event."""
        switches = [f"hook.{name}.enabled=false" for name in configured_hooks(config) if "=" not in name]
        return replace(self, settings=(*self.settings, *switches))

    def with_index(self, index: Path, **env: str) -> "Git":
        """Work on a private index, all of which lies in that one file."""
        settings = (*self.settings, "core.splitIndex=false")
        return replace(self, env={**self.env, **env, "GIT_INDEX_FILE": str(index)}, settings=settings)

    async def attempt(self, *arguments: str, stdin: bytes = b"") -> Finished:
        """Run a command whose failure is for the caller to judge."""
        argv = ["git", *(part for setting in self.settings for part in ("-c", setting)), *arguments]
        env = {"GIT_OPTIONAL_LOCKS": "0", **self.env}
        process = Process(argv, self.folder, env, TIMEOUT_SECONDS, stdin, split_errors=True, limit=2**31)
        try:
            return await self.runner(process)
        except ProcessError as error:
            raise GitError(str(error)) from None

    async def script(self, *lines: str | Sequence[str], stdin: bytes = b"") -> bytes:
        """Run lines of shell, or lists of git's arguments, in one process until one fails.

        They run as an alias, since git brings a shell along on every system.
        """
        text = " && ".join(line if isinstance(line, str) else shlex.join(["git", *line]) for line in lines)
        finished = await self.attempt("-c", f"alias.ctor-script=!{text}", "ctor-script", stdin=stdin)
        if finished.status != 0:
            raise GitError(tr("Git failed: {reason}", reason=complaint(finished)))
        return finished.output

    async def output(self, *arguments: str, stdin: bytes = b"") -> bytes:
        finished = await self.attempt(*arguments, stdin=stdin)
        if finished.status != 0:
            raise GitError(tr("git {command} failed: {reason}", command=arguments[0], reason=complaint(finished)))
        return finished.output

    async def line(self, *arguments: str, stdin: bytes = b"") -> str:
        return os.fsdecode(await self.output(*arguments, stdin=stdin)).removesuffix("\n")

    async def records(self, *arguments: str) -> list[str]:
        """Run a command that was given `-z`, and split its output."""
        return split(await self.output(*arguments))

    async def answer(self, *arguments: str) -> str | None:
        """Run a command that asks git something. Returns its output, or None if it fails."""
        finished = await self.attempt(*arguments)
        return os.fsdecode(finished.output).removesuffix("\n") if finished.status == 0 else None

    async def differences(self, before: str, after: str) -> Differences:
        """The files that differ between two trees or commits."""
        if before == after:
            return {}
        records = await self.records("diff-tree", "-r", "-z", "--ignore-submodules=none", before, after)
        rows = ((path, facts[1:].split()) for facts, path in zip(records[::2], records[1::2], strict=True))
        return {path: (_entry(row[0], row[2]), _entry(row[1], row[3])) for path, row in rows}

    async def set_entries(self, entries: Entries) -> None:
        """Put files in the index, or take them out, whatever is on disk."""
        if entries:
            width = next((len(entry.id) for entry in entries.values() if entry), 0) or len(await self.empty_tree())
            rows = (f"{' '.join(entry or Entry('0', '0' * width))}\t{path}" for path, entry in entries.items())
            await self.output("update-index", "-z", "--index-info", stdin=joined(rows))

    async def empty_tree(self) -> str:
        return await self.line("hash-object", "-w", "-t", "tree", "--stdin")

    async def ignored(self, paths: Iterable[str]) -> set[str]:
        """Those of the paths that git ignores. It has no say about one in another repository or beyond a link."""
        paths = [path for path in paths if not (nested_repository(self.folder, path) or beyond_link(self.folder, path))]
        if not paths:
            return set()
        # The dot keeps a name that starts with a colon from being read as a pattern.
        finished = await self.attempt("check-ignore", "-z", "--stdin", stdin=joined(f"./{path}" for path in paths))
        if finished.status not in (0, 1):
            raise GitError(tr("git check-ignore failed: {reason}", reason=complaint(finished)))
        return {path.removeprefix("./") for path in split(finished.output)}


async def top_level(project: Path) -> Path | None:
    """The repository's working tree. A folder that the repository around it ignores is no part of it."""
    git = Git(project)
    try:
        top = await git.answer("rev-parse", "--show-toplevel")
        if not top or (not project.samefile(top) and await git.answer("check-ignore", ".")):
            return None
    except GitError:  # git is not installed, or the folder is gone
        return None
    return Path(top)


async def is_repository(project: Path) -> bool:
    return await top_level(project) is not None


async def working_tree(project: Path) -> Path:
    return await top_level(project) or project


def name_files(paths: Sequence[str]) -> str:
    """The first few paths as text for a message, even if their names are not valid UTF-8."""
    more = len(paths) - _NAMED_FILES
    names = os.fsencode(", ".join(paths[:_NAMED_FILES])).decode(errors="replace")
    return tr("{names} and {more} more", names=names, more=more) if more > 0 else names


def literal_pattern(path: str) -> str:
    """A line for an ignore file that matches just this path."""
    return "".join(f"\\{character}" if character in "\\*?[ " else character for character in path).replace("\n", "?")


def complaint(finished: Finished) -> str:
    return (
        tr("it did not finish in time.")
        if finished.status is None
        else finished.errors.decode(errors="replace").strip()
    )


def split(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]


def joined(records: Iterable[str]) -> bytes:
    return b"".join(os.fsencode(record) + b"\0" for record in records)


def folders_of(path: str) -> list[str]:
    """The folders that lead to a file, outermost first."""
    parts = path.split("/")
    return ["/".join(parts[:count]) for count in range(1, len(parts))]


def is_under(path: str, places: Container[str]) -> bool:
    """Whether a path, or a folder that leads to it, is one of the places."""
    return path in places or any(folder in places for folder in folders_of(path))


def nested_repository(root: Path, path: str) -> str | None:
    """The outermost submodule or other repository below `root` that holds `path`."""
    return next((folder for folder in folders_of(path) if has_repository(root / folder)), None)


def beyond_link(root: Path, path: str) -> bool:
    """Whether one of the folders that lead to a file is a link."""
    return any((root / folder).is_symlink() for folder in folders_of(path))


def has_repository(folder: Path) -> bool:
    """Whether a folder has a repository of its own. An empty `.git`, as a sandbox leaves for a mount point, is none."""
    try:
        return (folder / ".git/HEAD").exists() or ((folder / ".git").is_file() and (folder / ".git").stat().st_size > 0)
    except OSError:
        return False


def _entry(mode: str, object_id: str) -> Entry | None:
    return Entry(mode, object_id) if int(mode) else None
