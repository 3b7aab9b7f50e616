"""A run's own checkout: the agent works in a private copy, and only finished commits reach the person's folder."""

import contextlib
from collections.abc import AsyncIterator, Collection, Mapping
from pathlib import Path

from ctor_desktop.checkout.checkout import Commit, CommitRequest, Stage
from ctor_desktop.checkout.committing import commit_copy
from ctor_desktop.checkout.diffs import read_changes
from ctor_desktop.checkout.landing import (
    BranchSwitched,
    Landing,
    finish_interrupted_landing,
    land,
    set_ref,
    was_interrupted,
)
from ctor_desktop.checkout.plan_copy import keep_white_space
from ctor_desktop.checkout.private_copy import PrivateCopy
from ctor_desktop.checkout.recorder import Recorder
from ctor_desktop.checkout.transaction import change_files
from ctor_desktop.checkout.versions import Change, file_status, read_version
from ctor_desktop.git.command import GitError
from ctor_desktop.git.repository import Repository, scratch_commit, short_name
from ctor_desktop.git.trees import Conflict, entries_in, merge_trees
from ctor_desktop.language import tr
from ctor_desktop.modes import SandboxProfile
from ctor_desktop.protocol.events import CommitPrepared
from ctor_desktop.protocol.requests import ListedFile
from ctor_desktop.system.processes import Finished, Process, ProcessError, uninterrupted

PINS = "refs/ctor/checkouts/"


class BranchConflict(Conflict):
    """The work in hand overlaps commits that are new on the branch."""


class OwnCheckout:
    """The `Checkout` of a run that works in a private copy."""

    def __init__(self, copy: PrivateCopy, recorder: Recorder) -> None:
        self.copy = copy
        self.aside = False  # its branch is one that the person does not have checked out
        self._recorder = recorder

    @property
    def repository(self) -> Repository:
        return self.copy.repository

    @property
    def folder(self) -> Path:
        """Where the project's files are on disk."""
        return self.copy.slot.tree / self.repository.prefix

    async def run(self, process: Process, profile: SandboxProfile, readable: tuple[Path, ...] = ()) -> Finished:
        """Run a command in the copy. It gets a copy of the plan, of which only changes of white space are kept."""
        try:
            return await self._run(process, profile, readable)
        except OSError as error:
            raise ProcessError(tr("The sandbox could not be prepared: {error}", error=error)) from None

    async def _run(self, process: Process, profile: SandboxProfile, readable: tuple[Path, ...]) -> Finished:
        copy, plan = self.copy, self.copy.selection().plan
        if not (plan and process.starts_programs) or copy.lock.locked():
            return await copy.run(process, profile, readable)
        given = copy.carry(plan)
        finished = await copy.run(process, profile, readable)
        if given and (left := read_version(copy.slot.tree, plan)):
            keep_white_space(self.repository.top / plan, given, left.data)
        return finished

    async def snapshot(self) -> str:
        async with self.copy.held():
            return await self.copy.snapshot()

    async def added_since(self, snapshot: str) -> list[str]:
        changed = await self.copy.git.differences(snapshot, await self.snapshot())
        return [self.repository.to_project(path) for path, (old, _) in changed.items() if old is None]

    async def staged(self, paths: Collection[str]) -> list[str]:
        added = await self.copy.git.records(
            "diff-index", "--cached", "--name-only", "-z", self.copy.slot.state.base, "--"
        )
        return [path for path in map(self.repository.to_project, added) if path in paths]

    async def follow_branch(self, with_markers: bool = False) -> tuple[str, ...]:
        """Move the work in hand on top of the branch as it is now. Returns the files that hold conflict markers."""
        state = self.copy.slot.state
        async with self.copy.held():
            await self.copy.recover()
            if not (tip := await self.repository.tip(state.branch)):
                raise GitError(tr("The branch {branch} is gone. Create it again.", branch=short_name(state.branch)))
            if tip == state.base:
                return ()
            try:
                marked = await self.copy.rebase(tip, with_markers)
            except Conflict as conflict:
                raise BranchConflict(conflict.files) from None
            await self.pin(tip)
        return tuple(map(self.repository.to_project, marked))

    async def commit(self, request: CommitRequest) -> Commit | None:
        self.copy.repository = repository = await Repository.of(self.repository.top / self.repository.prefix)
        if not self.aside:  # before hooks that may take minutes
            await repository.check_idle()
            if (current := await repository.branch()) != self.copy.slot.state.branch:
                raise BranchSwitched(self.copy.slot.state.branch, current)
        await self.follow_branch()
        async with self.copy.held():
            return await commit_copy(self.copy, request)

    @contextlib.asynccontextmanager
    async def showing(self, commit: Commit) -> AsyncIterator[Stage]:
        """A place to check the commit's files in.

        What the checks change is dropped, or the next task would inherit it.
        """
        yield Stage(self.run, is_copy=True)
        async with self.copy.held():
            if await self.copy.snapshot() != commit.snapshot:
                await self.copy.set_files(commit.snapshot, commit.parent)

    async def land(self, commit: Commit) -> bool:
        landing = Landing(commit.branch, commit.parent, commit.id, self.copy.selection().plan, aside=self.aside)
        if not await land_recorded(self.repository, self._recorder, landing, commit.files):
            return False
        await uninterrupted(self._build_on(commit.id))
        return True

    async def take_in(self, commit: Commit) -> None:
        """Build on a commit that was made elsewhere of some of the work in hand, with what its hooks changed."""
        committed = await self.repository.tree_of(commit.id)
        if committed != commit.before_hooks:
            async with self.copy.held():
                files = await self.copy.snapshot()
                merge = await merge_trees(self.copy.git, commit.before_hooks, files, committed)
                await self.copy.set_files(files if merge.conflicts else merge.tree, commit.id)
        await self._build_on(commit.id)

    async def has_landed(self, prepared: CommitPrepared) -> bool:
        state = self.copy.slot.state
        await finish_landing_recorded(self.repository, self._recorder, prepared.files)
        if not await self.repository.holds(state.branch, prepared.commit):
            return False
        if state.base == await self.repository.tip(f"{prepared.commit}^"):
            await self._build_on(prepared.commit)
        return True

    async def save(self, last: str) -> str:
        """Keep the work in hand in the person's repository, as a commit on no branch. It is empty if there is none."""
        async with self.copy.held():
            await self.copy.recover()
            tree, base = await self.copy.snapshot(), self.copy.slot.state.base
            if tree == await self.repository.tree_of(base):
                return ""
            if last and await self.repository.git.answer("show", "-s", "--format=%T %P", last) == f"{tree} {base}":
                return last
            await self.copy.export(tree)
            await self.pin(commit := await scratch_commit(self.repository.git, tree, [base]))
            return commit

    async def changes(self) -> dict[str, Change]:
        """The work in hand, by its paths from the project."""
        git = self.copy.git
        changes = await read_changes(git, await git.differences(self.copy.slot.state.base, await self.snapshot()))
        return {self.repository.to_project(path): change for path, change in changes.items()}

    async def edits_left_out(self) -> dict[ListedFile, Change]:
        """The files that an edit tool wrote and no commit can hold, as the person has them and as the checkout does."""
        copy, top, found = self.copy, self.repository.top, dict[ListedFile, Change]()
        edited = set(copy.selection().edited) - {copy.selection().plan}
        committed = await entries_in(copy.git, await self.snapshot(), edited)
        for path in sorted(edited):
            if committed[path] and path not in copy.slot.state.documents:
                continue
            root = copy.slot.secrets if path in copy.slot.state.secrets else copy.slot.tree
            theirs, ours = read_version(top, path), read_version(root, path)
            if ours and ours != theirs:
                status = file_status(top, path)
                saved_since = bool(status and status.st_ctime_ns >= copy.slot.state.source_read)
                note = tr("You have changed it too, and this would replace your version") if saved_since else ""
                found[ListedFile(self.repository.to_project(path), note, not saved_since)] = theirs, ours
        return found

    async def bring_files(self, changes: Mapping[str, Change]) -> None:
        """Change files of the person's that no commit holds, given by their paths from the project."""
        async with self._recorder.recording(changes):
            await change_files(
                self.repository.top, {self.repository.from_project(p): each for p, each in changes.items()}
            )

    async def pin(self, commit: str) -> None:
        """Keep git from pruning what the checkout builds on, even if the person rewrites their branch."""
        await set_ref(self.repository, PINS + self.copy.slot.name, commit)

    async def release(self) -> None:
        """Hand the copy on to the project's next run."""
        await self.copy.end_commands()
        self.copy.slot.state.owner = ""
        self.copy.slot.save()
        with contextlib.suppress(GitError):
            await self.pin("")

    async def _build_on(self, commit: str) -> None:
        async with self.copy.held():
            await self.copy.adopt_base(commit)
        await self.pin(commit)


async def land_recorded(repository: Repository, recorder: Recorder, landing: Landing, files: Collection[str]) -> bool:
    """Land a commit, and record what that changes in the project's files for Rewind."""
    plan = repository.to_project(landing.plan) if landing.plan else ""
    async with recorder.recording([path for path in files if path != plan]):
        return await land(repository, landing)


async def finish_landing_recorded(repository: Repository, recorder: Recorder, files: Collection[str]) -> None:
    if was_interrupted(repository):
        async with recorder.recording(files):
            await finish_interrupted_landing(repository)
