"""Runs the person's commit hooks. They can run code that the agent wrote, so the caller confines them."""

import contextlib
import os
import shutil
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path

from ctor_desktop.language import tr
from ctor_desktop.workspace.git import Entry, Git, GitError
from ctor_desktop.workspace.processes import Finished, Process, ProcessError
from ctor_desktop.workspace.repository import Repository

HookRunner = Callable[[Process, tuple[Path, ...]], Awaitable[Finished]]
BEFORE_COMMIT = ("pre-commit", "prepare-commit-msg", "commit-msg")
_TIMEOUT = 1800


class HookRefused(Exception):
    def __init__(self, hook: str, status: int | None, output: str) -> None:
        super().__init__(tr("The {hook} hook refused the commit.\n{output}", hook=hook, output=output))
        self.hook = hook
        self.status = status
        self.output = output


@dataclass(frozen=True)
class Hooks:
    repository: Repository
    runner: HookRunner
    names: frozenset[str]

    @classmethod
    async def of(cls, repository: Repository, runner: HookRunner) -> "Hooks":
        top = repository.git.folder
        folder = top / await Git(top, settings=()).line("rev-parse", "--git-path", "hooks")
        names = (name for name in (*BEFORE_COMMIT, "post-commit") if os.access(folder / name, os.X_OK))
        return cls(repository, runner, frozenset(names))

    async def run(self, name: str, *arguments: str, bench: "Bench | None" = None) -> None:
        if name not in self.names:
            return
        env = {"GIT_EDITOR": ":", **(bench.git.env if bench else {})}
        process = Process(["git", "hook", "run", name, "--", *arguments], self.repository.git.folder, env, _TIMEOUT)
        try:
            finished = await self.runner(process, (bench.folder,) if bench else ())
        except ProcessError as error:
            raise GitError(tr("The {name} hook could not run. {error}", name=name, error=error)) from None
        if finished.status != 0:
            raise HookRefused(name, finished.status, finished.text)


class Bench:
    """A folder for all that hooks write while .git is read-only: an index, new objects and the message."""

    def __init__(self, repository: Repository, folder: Path) -> None:
        self.folder = folder
        self.message = folder / "COMMIT_EDITMSG"
        self.git = repository.git.with_index(folder / "index", GIT_OBJECT_DIRECTORY=str(folder / "objects"))
        self._repository = repository

    async def set_up(self, tree: str, message: str) -> None:
        objects = self._repository.git.folder / await self._repository.git.line("rev-parse", "--git-path", "objects")
        (self.folder / "objects/info").mkdir(parents=True)
        (self.folder / "objects/info/alternates").write_bytes(os.fsencode(objects) + b"\n")
        self.message.write_bytes(message.rstrip().encode() + b"\n")
        with contextlib.suppress(FileNotFoundError):  # a copy knows which files are unchanged, and which are sparse
            shutil.copy2(self._repository.folder / "index", self.folder / "index")
        await self.git.output("read-tree", "--reset", "-i", tree)
        await self.git.attempt("update-index", "-q", "--refresh")

    def read_message(self) -> bytes:
        if self.message.is_symlink() or not self.message.is_file():
            raise GitError(tr("A hook removed the commit message. Correct the hook, or commit the work yourself."))
        return self.message.read_bytes()

    async def fetch(self, entry: Entry | None) -> Entry | None:
        """Copy a file that a hook staged into the repository."""
        if entry is None:
            return None
        return Entry(entry.mode, await self._repository.add(await self.git.output("cat-file", "blob", entry.id)))
