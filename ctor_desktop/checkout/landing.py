"""Lands a commit: moves the person's branch to it, and lets their index and files follow without losing a change."""

import contextlib
import json
import shlex
import tempfile
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path

from ctor_desktop.checkout.transaction import Transaction, change_files
from ctor_desktop.checkout.versions import Change, Version, read_version
from ctor_desktop.language import tr
from ctor_desktop.store.locks import Claim
from ctor_desktop.workspace.files import replace_file
from ctor_desktop.workspace.git import GITLINK, Differences, Entries, GitError, joined
from ctor_desktop.workspace.processes import in_thread, run_to_its_end, uninterrupted
from ctor_desktop.workspace.repository import DETACHED, Repository, short_name
from ctor_desktop.workspace.trees import (
    Conflict,
    add_from_disk,
    entries_in,
    index_rows,
    merge_entries,
    scratch_index,
    tree_with,
)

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


@dataclass(frozen=True)
class Landing:
    branch: str
    old: str  # the commit that the branch must be at, or empty before its first
    new: str
    plan: str = ""  # a file that is staged as the commit has it, and left alone on disk
    already: str = ""  # a tree whose changes the files already hold, if the work was done in the person's folder
    aside: bool = False  # the branch is one that the person need not have checked out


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
        await repository.check_idle()
        return await repository.tip() == landing.old and await _Lander(repository).land(landing)


def was_interrupted(repository: Repository) -> bool:
    return (repository.folder / _FOLDER).exists()


async def finish_interrupted_landing(repository: Repository) -> None:
    async with _one_at_a_time(repository):
        await _Lander(repository).finish_interrupted()


async def bring_changes(repository: Repository, differences: Differences) -> None:
    """Merge changes into the person's files, and leave them uncommitted."""
    async with _one_at_a_time(repository):
        await change_files(repository.top, await _merged_files(repository, differences))


def _one_at_a_time(repository: Repository) -> contextlib.AbstractAsyncContextManager[None]:
    return Claim(f"landing {repository.folder}").holding()


class _Lander:
    """The files go first, then the index and the branch together. A record lets a crash between them be mended."""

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
        changes = await _merged_files(self._repository, {p: pair for p, pair in to_write.items() if p != landing.plan})
        index_update = await self._index_update(landing, committed)
        try:
            await self._files.prepare(changes)
            replace_file(self._record, json.dumps(asdict(landing)).encode(), None)
        except OSError as error:
            self._forget()
            raise GitError(
                tr(
                    "Nothing was changed, as {path} cannot be written: {reason}.",
                    path=self._record,
                    reason=error.strerror,
                )
            ) from None
        except BaseException:
            self._forget()
            raise
        return await uninterrupted(self._finish(landing, index_update))

    async def finish_interrupted(self) -> None:
        """A landing that the person has moved on from is dropped. Its commit is then made again, on their branch."""
        if self._record.exists():
            landing = Landing(**json.loads(self._record.read_bytes()))
            here = await self._repository.branch(), await self._repository.tip()
            if here == (landing.branch, landing.old) and await self._repository.tip(landing.new):
                await self._repository.check_idle()
                await uninterrupted(self._finish(landing, None))
        self._forget()

    async def _finish(self, landing: Landing, index_update: list[str] | None) -> bool:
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
                await self._repository.check_idle()
                index_update = None
        self._forget()
        return await self._repository.holds(landing.branch, landing.new)

    async def _move_index_and_branch(self, landing: Landing, index_update: list[str]) -> None:
        """In one process that outlives a crash: either change without the other would mislead the next commit."""
        branch = shlex.quote(landing.branch if landing.branch != DETACHED else "")
        read_tree, *afterwards = index_update
        await replace(self._git, runner=run_to_its_end).script(
            f'test "$(git symbolic-ref -q HEAD)" = {branch}',
            f'test "$(git rev-parse -q --verify HEAD)" = "{landing.old}"',
            read_tree,
            f'git update-ref -m "commit: $(git log -1 --no-show-signature --format=%s {landing.new})" '
            f'HEAD {landing.new} "{landing.old}"',
            *(f"{{ {line} || true; }}" for line in afterwards),
        )

    async def _index_update(self, landing: Landing, committed: Differences) -> list[str]:
        """The lines of shell that add a commit's changes to the index, and keep all that the person has staged."""
        rows = list(await index_rows(self._git, committed))
        if unmerged := [path for path, _, tag in rows if tag in "Mm"]:
            raise Conflict(unmerged)
        staged: Entries = dict.fromkeys(committed) | {path: entry for path, entry, _ in rows}
        base, wanted = _sides(committed)
        taken = {landing.plan} & committed.keys()
        try:
            merged = await merge_entries(self._git, base, staged | {path: base[path] for path in taken}, wanted)
        except Conflict as conflict:
            # Work in the person's folder may have been staged half done. The files on disk are then the whole of it.
            unclear = [path for path in conflict.files if path in committed]
            on_disk = await _entries_on_disk(self._repository, {path: staged[path] for path in unclear})
            if not landing.already or on_disk != await entries_in(self._git, landing.already, unclear):
                raise
            taken.update(unclear)
            merged = await merge_entries(self._git, base, staged | {path: base[path] for path in taken}, wanted)
        before, after = await tree_with(self._git, staged), await tree_with(self._git, merged)
        # Without the files' status, git's plumbing would take them for modified.
        lines = [f"git read-tree -m -i {before} {after}"]
        lines.append(
            self._for_paths("add --refresh --pathspec-file-nul --pathspec-from-file=-", "refresh", merged, True)
        )
        for flag, tags in _FLAGS.items():
            if flagged := {path: merged[path] for path, _, tag in rows if tag in tags}:
                lines.append(self._for_paths(f"update-index {flag} -z --stdin", flag, flagged, False))
        return lines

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


async def _merged_files(repository: Repository, differences: Differences) -> dict[str, Change]:
    """Each file as it is on disk, and as it should be with these changes merged in. Raises `Conflict`."""
    base, wanted = _sides(
        {p: pair for p, pair in differences.items() if not any(x and x.mode == GITLINK for x in pair)}
    )
    await repository.programs.check_filters(repository.git, wanted)
    for _ in range(_ATTEMPTS):
        versions = await _read_all(repository.top, wanted)
        on_disk = await _entries_on_disk(repository, base)
        if versions == await _read_all(repository.top, wanted):
            break
    else:
        raise Conflict(wanted)
    merged = await merge_entries(repository.git, base, on_disk, wanted)
    written = await as_checked_out(repository, {p: entry for p, entry in merged.items() if entry != on_disk.get(p)})
    return {path: (versions.get(path), written.get(path, versions.get(path))) for path in merged}


async def _entries_on_disk(repository: Repository, tracked: Entries) -> Entries:
    """These files as `git add` would store them. How they are tracked decides about line ends and modes."""
    if not tracked:
        return {}
    versions = await _read_all(repository.top, tracked)
    with scratch_index(repository.git) as git:
        await git.set_entries({path: entry for path, entry in tracked.items() if versions[path] and entry})
        await add_from_disk(git, [path for path in tracked if versions[path]])
        return dict.fromkeys(tracked) | {path: entry for path, entry, _ in await index_rows(git, tracked)}


async def as_checked_out(repository: Repository, entries: Entries) -> dict[str, Version | None]:
    """These files as git would write them, through their filters and line-end rules."""
    with scratch_index(repository.git) as git, tempfile.TemporaryDirectory(prefix="ctor-files-") as folder:
        if any(entries.values()):
            await git.set_entries({path: entry for path, entry in entries.items() if entry})
            await git.output("checkout-index", "--all", f"--prefix={folder}/")
        return await _read_all(Path(folder), entries)


async def _read_all(root: Path, paths: Collection[str]) -> dict[str, Version | None]:
    def read(names: Sequence[str]) -> dict[str, Version | None]:
        return {name: read_version(root, name) for name in names}

    try:
        return await in_thread(partial(read, list(paths)))
    except OSError as error:
        raise GitError(tr("{path} cannot be read: {reason}.", path=error.filename, reason=error.strerror)) from None


def _sides(differences: Differences) -> tuple[Entries, Entries]:
    return {path: old for path, (old, _) in differences.items()}, {path: new for path, (_, new) in differences.items()}
