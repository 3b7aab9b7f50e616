"""The person's repository: its state, and files as it would store and merge them."""

import asyncio
import os
import tempfile
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from ctor_desktop.workspace.git import FILE, LINK, PROGRAM, Entry, Git, GitError, folders_of, joined, top_level

Changes = dict[str, Entry | None]  # by path from the top of the working tree; None deletes the file
_Result = TypeVar("_Result")

_OPERATIONS = {
    "rebase-merge": "rebase",
    "rebase-apply": "rebase",
    "MERGE_HEAD": "merge",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "REVERT_HEAD": "revert",
    "BISECT_LOG": "bisect",
}
_LOCK_WAITS = 20  # of 50 ms: editors lock the index for a moment whenever files change


class Overlap(Exception):
    """Two changes of one file cannot both be kept, or cannot be told apart."""


@dataclass(frozen=True)
class Repository:
    git: Git
    folder: Path  # .git, or a linked worktree's own folder in it
    prefix: str  # the project's place in the working tree: empty, or with a final slash
    trusts_modes: bool

    @classmethod
    async def of(cls, project: Path) -> "Repository":
        top = await top_level(project)
        if top is None:
            raise GitError(f"{project} is not in a git repository. Run `git status` there to see why.")
        git = Git(top)
        folder = Path(await git.line("rev-parse", "--absolute-git-dir"))
        prefix = await Git(project).line("rev-parse", "--show-prefix")
        return cls(git, folder, prefix, await git.answer("config", "--type=bool", "core.fileMode") != "false")

    async def head(self) -> str | None:
        """None before the first commit."""
        return await self.git.answer("rev-parse", "-q", "--verify", "HEAD^{commit}")

    async def tree_of(self, commit: str | None) -> str:
        return f"{commit}^{{tree}}" if commit else await self.git.line("hash-object", "-t", "tree", "--stdin")

    async def check_idle(self) -> None:
        for name, operation in _OPERATIONS.items():
            if (self.folder / name).exists():
                raise GitError(f"A git {operation} is in progress. Finish or abort it, then commit the work.")
        await self.wait_for_index()

    async def wait_for_index(self) -> None:
        lock = self.folder / "index.lock"
        for _ in range(_LOCK_WAITS):
            if not lock.exists():
                return
            await asyncio.sleep(0.05)
        raise GitError(f"Git's index is locked. If no other git program is running, delete {lock}.")

    async def add(self, data: bytes) -> str:
        return await self.git.line("hash-object", "-w", "--no-filters", "--stdin", stdin=data)

    async def read(self, entry: Entry) -> bytes:
        return await self.git.output("cat-file", "blob", entry.id)

    async def as_added(self, path: str, mode: str, data: bytes, tracked: Entry | None) -> Entry:
        """A file as `git add` would store it in place of `tracked`: through its filters and line-end rules."""
        if mode == LINK:
            return Entry(mode, await self.add(data))
        if not self.trusts_modes:
            mode = tracked.mode if tracked else FILE
        converted = Entry(mode, await self.git.line("hash-object", "-w", f"--path={path}", "--stdin", stdin=data))
        # `git add` leaves the line ends of a file that was committed with CRLF. hash-object does not know that.
        if b"\r\n" in data and _is_file(tracked) and tracked and b"\r\n" in await self.read(tracked):
            only_line_ends = await self.read(converted) == data.replace(b"\r\n", b"\n")
            return Entry(mode, await self.add(data)) if only_line_ends else converted
        return converted

    async def on_disk(self, path: str, tracked: Entry | None) -> Entry | None:
        """An ordinary file of the working tree, as `git add` would store it."""
        file = self.git.folder / path
        if not file.is_file():
            return None
        mode = PROGRAM if os.access(file, os.X_OK) else FILE
        return await self.as_added(path, mode, await asyncio.to_thread(file.read_bytes), tracked)

    async def merge(self, base: Entry | None, ours: Entry | None, theirs: Entry | None) -> Entry | None:
        """`ours` with the change from `base` to `theirs`."""
        if base == theirs or ours == theirs:
            return ours
        if base == ours:
            return theirs
        if not (base and ours and theirs and all(map(_is_file, (base, ours, theirs)))):
            raise Overlap
        mode = ours.mode if base.mode == theirs.mode else theirs.mode
        if len({base.id, ours.id, theirs.id}) < 3:
            return Entry(mode, theirs.id if base.id == ours.id else ours.id)
        with tempfile.TemporaryDirectory(prefix="ctor-merge-") as folder:
            files = [Path(folder, name) for name in ("ours", "base", "theirs")]
            for file, entry in zip(files, (ours, base, theirs), strict=True):
                file.write_bytes(await self.read(entry))
            merged = await self.git.attempt("merge-file", "--stdout", *map(str, files))
        if merged.status != 0:
            raise Overlap
        return Entry(mode, await self.add(merged.output))

    async def write_tree(self, head: str | None, changes: Changes) -> str:
        with tempfile.TemporaryDirectory(prefix="ctor-index-") as folder:
            git = self.git.with_index(Path(folder, "index"))
            await git.output("read-tree", head or "--empty")
            await self.stage(git, changes)
            return await git.line("write-tree")

    async def stage(self, git: Git, changes: Changes) -> None:
        absent = Entry("0", "0" * len(await self.tree_of(None)))
        rows = (f"{' '.join(changes[path] or absent)}\t{path}" for path in changes)
        await git.output("update-index", "-z", "--index-info", stdin=joined(rows))


async def each(paths: Iterable[str], action: Callable[[str], Awaitable[_Result]]) -> dict[str, _Result]:
    """Run an action that starts git processes for several files at once. The first file's failure is raised."""
    slots = asyncio.Semaphore(8)

    async def attempt(path: str) -> _Result:
        async with slots:
            return await action(path)

    ordered = sorted(paths)
    results = {}
    for path, result in zip(ordered, await asyncio.gather(*map(attempt, ordered), return_exceptions=True), strict=True):
        if isinstance(result, BaseException):
            raise result
        results[path] = result
    return results


def check_room(files: Mapping[str, Entry], changes: Changes) -> None:
    """Git would silently drop a file that is in the way of a new folder, or the other way round."""
    kept = {path for path, entry in {**files, **changes}.items() if entry}
    for folder in {folder for path in kept for folder in folders_of(path)} & kept:
        raise entangled(folder, "is a file in one set of changes and a folder in the other")


def entangled(path: str, how: str) -> GitError:
    name = os.fsencode(path).decode(errors="replace")
    return GitError(
        f"The task's work cannot be told apart from your own: {name} {how}. "
        "Commit what you want yourself, for example with `git add -p`."
    )


def _is_file(entry: Entry | None) -> bool:
    return entry is not None and entry.mode in (FILE, PROGRAM)
