"""The person's repository: its state, and files as it would store and merge them."""

import asyncio
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ctor_desktop.language import mark, tr
from ctor_desktop.workspace.git import (
    FILE,
    LINK,
    PROGRAM,
    Changes,
    Entry,
    Git,
    GitError,
    complaint,
    folders_of,
    is_file,
    named,
    top_level,
)
from ctor_desktop.workspace.programs import Programs

_OPERATIONS = {
    "rebase-merge": "rebase",
    "rebase-apply": "rebase",
    "MERGE_HEAD": "merge",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "REVERT_HEAD": "revert",
    "BISECT_LOG": "bisect",
}
_LOCK_WAITS = 20  # of 50 ms: editors lock the index for a moment whenever files change


@dataclass(frozen=True)
class Repository:
    """Paths here start at the top of the working tree."""

    git: Git
    folder: Path  # .git, or a linked worktree's own folder in it
    prefix: str  # the project's place in the working tree: empty, or with a final slash
    config: Mapping[str, str]
    programs: Programs

    @classmethod
    async def of(cls, project: Path) -> "Repository":
        top = await top_level(project)
        if top is None:
            raise GitError(
                tr("{project} is not in a git repository. Run `git status` there to see why.", project=project)
            )
        folder, _, prefix = (await Git(project).line("rev-parse", "--absolute-git-dir", "--show-prefix")).partition(
            "\n"
        )
        rows = (row.partition("\n") for row in await Git(top).records("config", "-z", "--list"))
        config = {key: value if given else "true" for key, given, value in rows}
        programs = await Programs.of(Git(top), config)
        return cls(programs.disarm(Git(top)), Path(folder), prefix, config, programs)

    def is_on(self, setting: str, default: str) -> bool:
        return self.config.get(setting, default).lower() not in ("false", "no", "off", "0", "")

    async def head(self) -> str | None:
        """None before the first commit."""
        return await self.git.answer("rev-parse", "-q", "--verify", "HEAD^{commit}")

    async def tree_of(self, commit: str | None) -> str:
        command = ("rev-parse", f"{commit}^{{tree}}") if commit else ("hash-object", "-t", "tree", "--stdin")
        return await self.git.line(*command)

    async def check_idle(self) -> None:
        for name, operation in _OPERATIONS.items():
            if (self.folder / name).exists():
                raise GitError(
                    tr(
                        "A git {operation} is in progress. Finish or abort it, then commit the work.",
                        operation=operation,
                    )
                )
        await self.wait_for_index()

    async def wait_for_index(self) -> None:
        lock = self.folder / "index.lock"
        for _ in range(_LOCK_WAITS):
            if not lock.exists():
                return
            await asyncio.sleep(0.05)
        raise GitError(tr("Git's index is locked. If no other git program is running, delete {lock}.", lock=lock))

    async def add(self, data: bytes) -> str:
        return await self.git.line("hash-object", "-w", "--no-filters", "--stdin", stdin=data)

    async def read(self, entry: Entry) -> bytes:
        return await self.git.output("cat-file", "blob", entry.id)

    async def as_added(self, path: str, mode: str, data: bytes, tracked: Entry | None) -> Entry:
        """A file as `git add` would store it in place of `tracked`: through its filters and line-end rules."""
        if mode == LINK:
            return Entry(mode, await self.add(data))
        await self.programs.check_filters(self.git, [path])
        if not self.is_on("core.filemode", "true"):
            mode = tracked.mode if tracked else FILE
        converted = Entry(mode, await self.git.line("hash-object", "-w", f"--path={path}", "--stdin", stdin=data))
        # `git add` leaves the line ends of a file that was committed with CRLF. hash-object does not know that.
        if b"\r\n" in data and is_file(tracked) and b"\r\n" in await self.read(tracked):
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

    async def check_identity(self) -> None:
        for role in ("GIT_AUTHOR_IDENT", "GIT_COMMITTER_IDENT"):
            if await self.git.answer("var", role) is None:
                raise GitError(
                    tr(
                        "Git has no identity to commit under. "
                        'Run `git config --global user.name "Your Name"` and `git config --global user.email '
                        "you@example.com`."
                    )
                )

    async def commit(self, tree: str, parents: Sequence[str], message: bytes) -> str:
        """Make a commit object, under the person's identity and signed if they sign."""
        signs = self.is_on("commit.gpgsign", "false")
        if signs:
            self.programs.check_signing()
        options = [*(part for parent in parents for part in ("-p", parent)), *(["-S"] if signs else [])]
        made = await self.git.attempt("commit-tree", *options, tree, stdin=message)
        if made.status == 0:
            return made.text.strip()
        await self.check_identity()
        failure = (
            tr("Git could not sign the commit. Unlock or correct your signing key.")
            if signs
            else tr("Git could not make the commit.")
        )
        raise GitError(f"{failure}\n{complaint(made)}")


def check_room(files: Mapping[str, Entry | None], changes: Changes) -> None:
    """Git would silently drop a file that is in the way of a new folder, or the other way round."""
    kept = {path for path, entry in {**files, **changes}.items() if entry}
    for folder in {folder for path in kept for folder in folders_of(path)} & kept:
        raise entangled(folder, mark("{path} is a file in one set of changes and a folder in the other."))


def entangled(path: str, how: str, other: str = "") -> GitError:
    """`how` is a marked text, which may name `{path}` and `{other}`."""
    reason = tr(how, path=named([path]), other=other)
    return GitError(
        tr(
            "The task's work cannot be told apart from your own: {reason} Commit what you want yourself, for "
            "example with `git add -p`.",
            reason=reason,
        )
    )
