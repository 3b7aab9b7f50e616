"""Lands a commit: moves the person's branch to it, and lets their index and files follow without losing a change."""

import contextlib
import json
import shlex
from collections.abc import AsyncIterator, Sequence
from dataclasses import asdict, dataclass, replace

from ctor_desktop.checkout.transaction import Transaction, change_files, explaining_disk_errors
from ctor_desktop.checkout.working_files import entries_on_disk, merged_files, sides
from ctor_desktop.git.command import Differences, Entries, GitError, folders_of, is_under, joined
from ctor_desktop.git.repository import DETACHED, Repository, short_name
from ctor_desktop.git.trees import (
    Conflict,
    entries_in,
    index_rows,
    merge_entries,
    tree_with,
)
from ctor_desktop.language import tr
from ctor_desktop.store.locks import Claim
from ctor_desktop.system.files import replace_file
from ctor_desktop.system.processes import run_to_its_end, uninterrupted

_FOLDER = "ctor-landing"  # in the git folder, while a landing is under way
_ATTEMPTS = 5  # the person may save or stage at the very moment
_FLAGS = {"--assume-unchanged": "hs", "--skip-worktree": "Ss"}  # with their tags in `git ls-files -v`


class BranchSwitched(GitError):
    def __init__(self, wanted: str, current: str) -> None:
        super().__init__(
            tr(
                "This work goes on {wanted}, but your folder is now on {current}. Switch back first.",
                wanted=short_name(wanted),
                current=short_name(current),
            )
        )


class BranchKeptMoving(GitError):
    def __init__(self) -> None:
        super().__init__(tr("The branch kept moving while the commit was made."))


@dataclass(frozen=True)
class Landing:
    """A commit to put on a branch."""

    branch: str
    old: str  # the commit that the branch must be at, or empty before its first
    new: str
    plan: str = ""  # a file that is staged as the commit has it, and left alone on disk
    already: str = ""  # a tree whose changes the files already hold, if the work was done in the person's folder
    only_staged: Sequence[str] = ()  # files of that tree whose staged version is no draft of the work, and must be kept
    aside: bool = False  # the branch is one that the person need not have checked out


@dataclass(frozen=True)
class _IndexUpdate:
    before: str  # a tree of the commit's files alone, as they are staged now
    after: str  # and as they will be
    afterwards: list[str]  # lines of shell that restore what the index knew about those files


async def land(repository: Repository, landing: Landing) -> bool:
    """Land a commit, however often this is called. False means that the branch has moved, and nothing was done.

    Raises `Conflict`, `BranchSwitched` or another `GitError`, and then nothing of the person's has changed.
    """
    async with _one_at_a_time(repository):
        await _Lander(repository).finish_interrupted()
        if await repository.holds(landing.branch, landing.new):
            return True
        if (current := await repository.branch()) != landing.branch:
            if not landing.aside:
                raise BranchSwitched(landing.branch, current)
            return await _move_other_branch(repository, landing)
        await repository.check_idle(landing.branch)
        return await repository.tip() == landing.old and await _Lander(repository).land(landing)


def was_interrupted(repository: Repository) -> bool:
    return (repository.folder / _FOLDER).exists()


async def finish_interrupted_landing(repository: Repository) -> None:
    async with _one_at_a_time(repository):
        await _Lander(repository).finish_interrupted()


async def bring_changes(repository: Repository, differences: Differences) -> None:
    """Merge changes into the person's files, and leave them uncommitted."""
    async with _one_at_a_time(repository):
        await change_files(repository.top, await merged_files(repository, differences))


@contextlib.asynccontextmanager
async def _one_at_a_time(repository: Repository) -> AsyncIterator[None]:
    with explaining_disk_errors():
        async with Claim(f"landing {repository.folder}").holding():
            yield


class _Lander:
    """Lands one commit: first the files, and then the index and the branch together.

    A record on disk lets a crash between the two be mended.
    """

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._git = repository.git
        self._folder = repository.folder / _FOLDER
        self._record = self._folder / "landing.json"
        self._files = Transaction(repository.top, self._folder / "files")

    async def land(self, landing: Landing) -> bool:
        start = await self._repository.tree_of(landing.old)
        committed = await self._git.differences(start, landing.new)
        self._repository.programs.check_changes(committed)
        to_write = await self._git.differences(landing.already, landing.new) if landing.already else committed
        changes = await merged_files(self._repository, {p: pair for p, pair in to_write.items() if p != landing.plan})
        try:
            index_update = await self._index_update(landing, committed)
            await self._files.prepare(changes)
            replace_file(self._record, json.dumps(asdict(landing)).encode(), None)
        except BaseException:
            self._forget()
            raise
        return await uninterrupted(self._finish(landing, index_update))

    async def finish_interrupted(self) -> None:
        """Finish a landing that a crash cut short.

        One that the person has moved on from is dropped, and its commit is then made again on their branch.
        """
        if self._record.exists():
            landing = Landing(**json.loads(self._record.read_bytes()))
            here = await self._repository.branch(), await self._repository.tip()
            if here == (landing.branch, landing.old) and await self._repository.tip(landing.new):
                await self._repository.check_idle(landing.branch)
                await uninterrupted(self._finish(landing, None))
        self._forget()

    async def _finish(self, landing: Landing, index_update: _IndexUpdate | None) -> bool:
        try:
            await self._files.apply()
        except GitError:
            self._forget()
            raise
        for attempt in range(1, _ATTEMPTS + 1):
            if index_update is None:
                committed = await self._git.differences(await self._repository.tree_of(landing.old), landing.new)
                index_update = await self._index_update(landing, committed)
            try:
                await self._move_index_and_branch(landing, index_update)
                break
            except GitError:
                if (await self._repository.branch(), await self._repository.tip()) != (landing.branch, landing.old):
                    break
                if attempt == _ATTEMPTS:
                    raise
                await self._repository.check_idle(landing.branch)
                index_update = None
        self._forget()
        return await self._repository.holds(landing.branch, landing.new)

    async def _move_index_and_branch(self, landing: Landing, index: _IndexUpdate) -> None:
        """Change the index and the branch in one process that outlives a crash of the app.

        Either change without the other would mislead the person's next commit.
        """
        branch = shlex.quote(landing.branch if landing.branch != DETACHED else "")
        subject = f"$(git log -1 --no-show-signature --format=%s {landing.new})"
        move_branch = f'git update-ref -m "commit: {subject}" HEAD {landing.new} "{landing.old}"'
        await replace(self._git, runner=run_to_its_end).script(
            f'test "$(git symbolic-ref -q HEAD)" = {branch}',
            f'test "$(git rev-parse -q --verify HEAD)" = "{landing.old}"',
            f"git read-tree -m -i {index.before} {index.after}",
            f"{{ {move_branch} || {{ git read-tree -m -i {index.after} {index.before}; false; }}; }}",
            *(f"{{ {line} || true; }}" for line in index.afterwards),
        )

    async def _index_update(self, landing: Landing, committed: Differences) -> _IndexUpdate:
        """Work out how to add a commit's changes to the index, and keep all that the person has staged."""
        rows = list(await index_rows(self._git, committed))
        if in_the_way := await self._staged_in_the_way(committed):
            raise Conflict(in_the_way)
        if unmerged := [path for path, _, tag in rows if tag in "Mm"]:
            raise Conflict(unmerged)
        staged: Entries = dict.fromkeys(committed) | {path: entry for path, entry, _ in rows}
        base, wanted = sides(committed)
        taken = {landing.plan} & committed.keys()
        try:
            merged = await merge_entries(self._git, base, staged | {path: base[path] for path in taken}, wanted)
        except Conflict as conflict:
            # Work in the person's folder may have been staged half done. The files on disk are then the whole of it.
            unclear = [path for path in conflict.files if path in committed]
            if not landing.already or set(unclear).intersection(landing.only_staged):
                raise
            on_disk = await entries_on_disk(self._repository, {path: staged[path] for path in unclear})
            if on_disk != await entries_in(self._git, landing.already, unclear):
                raise
            taken.update(unclear)
            merged = await merge_entries(self._git, base, staged | {path: base[path] for path in taken}, wanted)
        # Without the files' status, git's plumbing would take them for modified.
        lines = [self._for_paths("add --refresh --pathspec-file-nul --pathspec-from-file=-", "refresh", merged, True)]
        for flag, tags in _FLAGS.items():
            if flagged := {path: merged[path] for path, _, tag in rows if tag in tags}:
                lines.append(self._for_paths(f"update-index {flag} -z --stdin", flag, flagged, False))
        return _IndexUpdate(await tree_with(self._git, staged), await tree_with(self._git, merged), lines)

    async def _staged_in_the_way(self, committed: Differences) -> list[str]:
        """The staged files that stand where the commit adds a folder, or lie in a folder where it adds a file."""
        added = {path for path, (old, _) in committed.items() if old is None}
        if not added:
            return []
        folders = {folder for path in added for folder in folders_of(path)}
        head = await self._repository.tree_of(await self._repository.tip())
        staged = await self._git.records("diff-index", "--cached", "--name-only", "--diff-filter=A", "-z", head, "--")
        return [path for path in staged if path not in committed and (path in folders or is_under(path, added))]

    def _for_paths(self, command: str, name: str, entries: Entries, as_patterns: bool) -> str:
        """A line that gives a git command the paths of these files, by way of a list on disk."""
        self._folder.mkdir(exist_ok=True)
        (listing := self._folder / f"{name}.paths").write_bytes(joined(path for path in entries if entries[path]))
        options = "--literal-pathspecs " if as_patterns else ""
        return f"git {options}{command} < {shlex.quote(str(listing))}"

    def _forget(self) -> None:
        self._record.unlink(missing_ok=True)
        self._files.discard()
        for listing in self._folder.glob("*"):
            listing.unlink()
        with contextlib.suppress(OSError):
            self._folder.rmdir()


async def _move_other_branch(repository: Repository, landing: Landing) -> bool:
    if f"branch {landing.branch}" in await repository.git.records("worktree", "list", "--porcelain", "-z"):
        raise GitError(
            tr(
                "{branch} is checked out in another folder. Switch away from it there.",
                branch=short_name(landing.branch),
            )
        )
    if await repository.tip(landing.branch) != landing.old:
        return False
    await set_ref(repository, landing.branch, landing.new, landing.old)
    return True


async def set_ref(repository: Repository, ref: str, commit: str, *expected: str) -> None:
    """Point a ref at a commit, or delete it if there is none."""
    arguments = [ref, commit] if commit else ["-d", ref]
    await replace(repository.git, runner=run_to_its_end).output("update-ref", *arguments, *expected)
