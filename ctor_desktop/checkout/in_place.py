"""A run in the person's own folder. Its commits are still made in a private copy, so no hook runs on their files."""

import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Mapping
from dataclasses import dataclass, replace

from ctor_desktop.checkout.caches import without_caches
from ctor_desktop.checkout.checkout import Commit, CommitRefused, CommitRequest, Stage
from ctor_desktop.checkout.committing import commit_copy
from ctor_desktop.checkout.landing import Landing, as_checked_out
from ctor_desktop.checkout.own import finish_landing_recorded, land_recorded
from ctor_desktop.checkout.private_copy import PrivateCopy
from ctor_desktop.checkout.recorder import Recorder
from ctor_desktop.checkout.spans import changes_in, has_stand_in
from ctor_desktop.checkout.transaction import change_files
from ctor_desktop.checkout.versions import Change, Overlap, Version, merge_versions, read_version
from ctor_desktop.language import tr
from ctor_desktop.modes import Confinement
from ctor_desktop.protocol.events import CommitPrepared
from ctor_desktop.protocol.requests import ListedFile
from ctor_desktop.protocol.run import Run
from ctor_desktop.workspace.git import nested_repository
from ctor_desktop.workspace.processes import Finished, Process
from ctor_desktop.workspace.repository import Repository
from ctor_desktop.workspace.trees import entries_in


@dataclass(frozen=True)
class _File:
    """What the work in hand would make of one file of HEAD."""

    version: Version | None
    mixed: bool  # the work cannot be told from the person's changes, so this is the whole file as it is on disk


class InPlace:
    def __init__(
        self,
        run: Run,
        recorder: Recorder,
        fresh_copy: Callable[[], Awaitable[PrivateCopy]],
        run_here: Callable[[Process, Confinement], Awaitable[Finished]],
    ) -> None:
        self._run = run
        self._recorder = recorder
        self._snapshots = recorder.snapshots
        self._fresh_copy = fresh_copy
        self._run_here = run_here
        self._copy: PrivateCopy | None = None

    async def snapshot(self) -> str:
        return await self._snapshots.take()

    async def added_since(self, snapshot: str) -> list[str]:
        changed = await self._snapshots.changed(snapshot, await self.snapshot())
        return without_caches([path for path, (old, _) in changed.items() if old is None])

    async def staged(self, paths: Collection[str]) -> list[str]:
        repository = await self._repository()
        indexed = await repository.git.records("ls-files", "-z")
        return [path for path in map(repository.to_project, indexed) if path in paths]

    async def unclear_files(self, is_named: Callable[[str], bool]) -> list[ListedFile]:
        """The changed files that may hold the person's work, and that they have not decided about."""
        run, unclear = self._run, []
        files = await self._work(await self._repository())
        interrupted = {path for span in run.work if span.interrupted for path in span.paths}
        by_commands = {path for span in run.work for path in span.by_commands}
        for path, file in sorted(files.items(), key=lambda item: item[0]):
            if path in run.decided:
                continue
            if file.mixed:
                unclear.append(ListedFile(path, tr("Your own uncommitted changes in it would be committed too"), False))
            elif path in interrupted:
                unclear.append(ListedFile(path, tr("Changed around the time that the app was closed")))
            elif path in by_commands and not is_named(path):
                unclear.append(ListedFile(path, tr("Changed while a command ran"), False))
        return unclear

    async def commit(self, request: CommitRequest) -> Commit | None:
        repository = await self._repository()
        await repository.check_idle()
        files = await self._work(repository)
        chosen = {path: file.version for path, file in files.items() if self._run.decided.get(path, not file.mixed)}
        snapshot = await self.snapshot() if await self._is_all_there_is(repository, chosen) else ""
        self._copy = await self._fresh_copy()
        commit = await commit_files(self._copy, chosen, request)
        if commit is None:
            return None
        untouched = commit.before_hooks == await repository.tree_of(commit.id)
        return replace(commit, snapshot=snapshot if untouched else "")

    @contextlib.asynccontextmanager
    async def showing(self, commit: Commit) -> AsyncIterator[Stage | None]:
        if commit.snapshot:
            async with self._recorder.writing(by_command=True):
                yield Stage(self._run_here, is_copy=False)
        else:  # the folder holds other changes too, or the hooks have changed the commit
            yield Stage(self._copy.run, is_copy=True) if self._copy and self._copy.at_real_path else None

    async def land(self, commit: Commit) -> bool:
        assert self._copy
        return await land_from_folder(self._copy, self._recorder, commit)

    async def has_landed(self, prepared: CommitPrepared) -> bool:
        repository = await self._repository()
        await finish_landing_recorded(repository, self._recorder, prepared.files)
        return await repository.holds("HEAD", prepared.commit)

    async def _repository(self) -> Repository:
        return await Repository.of(self._snapshots.project)

    async def _work(self, repository: Repository) -> dict[str, _File]:
        """By their paths from the project, the files that the work in hand changes in HEAD."""
        await self._recorder.close_span()
        changes = await changes_in(self._snapshots, self._run.work)
        names = {path: repository.from_project(path) for path in changes if path not in self._run.made_by_checks}
        entries = await entries_in(repository.git, await repository.tree_of(await repository.tip()), names.values())
        new = [path for path, name in names.items() if not entries[name]]
        caches = set(new).difference(without_caches(new), self._run.edited)
        committed, files = await as_checked_out(repository, entries), {}
        for path in names.keys() - caches:
            head = committed[names[path]]
            try:
                file = _File(await _applied(head, changes[path]), mixed=False)
            except Overlap:
                file = _File(read_version(self._snapshots.project, path), mixed=True)
            if file.version != head:
                files[path] = file
        return files

    async def _is_all_there_is(self, repository: Repository, chosen: Mapping[str, Version | None]) -> bool:
        """Whether the person's folder holds the commit's files and no other change."""
        status, project = await repository.status(), self._snapshots.project
        others = {repository.to_project(path) for path in (*status.changed, *without_caches(status.untracked))}
        others = {
            path for path in others - chosen.keys() - self._run.made_by_checks if str(project / path) != self._run.path
        }
        return not others and all(read_version(project, path) == version for path, version in chosen.items())


async def commit_files(copy: PrivateCopy, files: Mapping[str, Version | None], request: CommitRequest) -> Commit | None:
    """Commit these versions of the project's files, in a copy that is level with HEAD."""
    repository = copy.repository
    versions = {repository.from_project(path): version for path, version in files.items()}
    if nested := {name for path in versions if (name := nested_repository(repository.top, path))}:
        refusal = tr(
            "{files} is a repository of its own, so a commit cannot hold the changes in it.", files=min(nested)
        )
        raise CommitRefused(Finished(1, refusal.encode()))
    repository.programs.check_changes(versions)
    await change_files(
        copy.slot.tree, {path: (read_version(copy.slot.tree, path), new) for path, new in versions.items()}
    )
    return await commit_copy(copy, request)


async def land_from_folder(copy: PrivateCopy, recorder: Recorder, commit: Commit) -> bool:
    """Land a commit of changes that the person's folder already holds. Only what the hooks changed is written."""
    landing = Landing(commit.branch, commit.parent, commit.id, copy.selection().plan, commit.before_hooks)
    return await land_recorded(copy.repository, recorder, landing, commit.files)


async def _applied(head: Version | None, steps: list[Change]) -> Version | None:
    """A file of HEAD with the agent's changes and none of the person's. Raises `Overlap`."""
    if has_stand_in(steps):
        raise Overlap
    if steps[-1][1] == head:
        return head
    result = head
    for before, after in steps:
        theirs, result = result, await merge_versions(before, result, after)
        # A clean merge is not enough: the agent may have moved the person's lines. Those must fit back in.
        if await merge_versions(theirs, before, result) != after:
            raise Overlap
    return result
