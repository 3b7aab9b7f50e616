"""A run in the person's own folder. Its commits are still made in a private copy, so no hook runs on their files."""

import contextlib
import posixpath
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ctor_desktop.checkout.caches import INSTALLED, without_caches
from ctor_desktop.checkout.checkout import Commit, CommitRefused, CommitRequest, Stage
from ctor_desktop.checkout.committing import commit_copy
from ctor_desktop.checkout.landing import Landing
from ctor_desktop.checkout.own import finish_landing_recorded, land_recorded
from ctor_desktop.checkout.private_copy import PrivateCopy
from ctor_desktop.checkout.recorder import Recorder
from ctor_desktop.checkout.snapshots import is_crowded_folder, why_not_kept
from ctor_desktop.checkout.spans import changes_in, doubts_in, has_stand_in
from ctor_desktop.checkout.transaction import change_files
from ctor_desktop.checkout.versions import Change, Overlap, Version, merge_versions, read_version
from ctor_desktop.checkout.working_files import as_checked_out
from ctor_desktop.git.command import Entry, nested_repository
from ctor_desktop.git.repository import Repository
from ctor_desktop.git.trees import entries_in, index_rows
from ctor_desktop.language import tr
from ctor_desktop.modes import SandboxProfile
from ctor_desktop.protocol.events import CommitPrepared
from ctor_desktop.protocol.requests import ListedFile
from ctor_desktop.protocol.run import Run
from ctor_desktop.system.folders import file_clock, is_folder, status_of
from ctor_desktop.system.processes import Finished, Process


@dataclass(frozen=True)
class _File:
    """What the work in hand would make of one file of HEAD."""

    version: Version | None
    doubt: str = ""  # why the work cannot be told from the person's changes; this is then the whole file as on disk


class InPlace:
    """The `Checkout` of a run that works in the person's folder."""

    def __init__(
        self,
        run: Run,
        recorder: Recorder,
        fresh_copy: Callable[[], Awaitable[PrivateCopy]],
        run_here: Callable[[Process, SandboxProfile], Awaitable[Finished]],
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
        between_calls = {path for span in run.work for path in span.between_calls}
        doubts = doubts_in(run.work)
        for path, file in sorted(files.items(), key=lambda item: item[0]):
            if path in run.decided:
                continue
            if file.doubt:
                unclear.append(ListedFile(path, file.doubt, chosen=False, fixed=is_crowded_folder(path)))
            elif path in interrupted:
                unclear.append(ListedFile(path, tr("Changed around the time that the app was closed")))
            elif path in between_calls or (path in doubts and not is_named(path)):
                unclear.append(ListedFile(path, doubts[path], False))
        return unclear

    async def commit(self, request: CommitRequest) -> Commit | None:
        repository = await self._repository()
        await repository.check_idle()
        files = await self._work(repository)
        chosen = {path: file.version for path, file in files.items() if self._run.decided.get(path, not file.doubt)}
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
        return await land_from_folder(self._copy, self._recorder, commit, await self._only_staged(commit))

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
            name, steps = names[path], changes[path]
            head = committed[name]
            if steps[0][0] != head:
                steps = await self._since_it_was(head, path) or steps
            if steps[0][0] != head and await _is_stored_as(repository, name, steps[0][0], entries[name]):
                head = steps[0][0]  # it differs only by its line ends, or by what a filter takes out
            try:
                file = _File(await _applied(head, steps))
            except Overlap:
                file = self._whole(path, why_not_kept(path) if has_stand_in(steps) else "")
            if file.version != head or is_crowded_folder(path):
                files[path] = file
        files |= {path: self._whole(path) for path in await self._edited_unseen(repository, changes)}
        beyond = tr("Changed outside the project's folder, so your own changes in it would be committed too")
        return files | {path: self._whole(path, beyond) for path in await self._changed_beyond_project(repository)}

    async def _changed_beyond_project(self, repository: Repository) -> list[str]:
        """The files in the rest of the repository that changed during the work, such as a workspace's lock file.

        No snapshot covers them, so only their times tell.
        """
        if not (repository.prefix and self._run.work_began):
            return []
        status, since = await repository.status(), file_clock(int(self._run.work_began * 1e9))
        names = (*status.changed, *without_caches(status.untracked))
        others = [repository.top / name for name in names if not name.startswith(repository.prefix)]
        changed = [path for path in others if not is_folder(path) and _last_change(path) >= since]
        return [repository.to_project(path.relative_to(repository.top).as_posix()) for path in changed]

    async def _since_it_was(self, head: Version | None, path: str) -> list[Change]:
        """A file's changes since it was last as in HEAD, for when the person has committed the earlier ones."""
        spans = [span for span in self._run.work if path in span.paths]
        for start in reversed(range(1, len(spans))):
            later = [replace(span, paths=(path,)) for span in spans[start:]]
            if (steps := (await changes_in(self._snapshots, later)).get(path)) and steps[0][0] == head:
                return steps
        return []

    def _whole(self, path: str, doubt: str = "") -> _File:
        doubt = doubt or tr("Your own uncommitted changes in it would be committed too")
        return _File(read_version(self._snapshots.project, path), doubt)

    async def _edited_unseen(self, repository: Repository, seen: Collection[str]) -> list[str]:
        """The untracked files that an edit tool wrote where no snapshot covered them.

        They lie among installed packages, or were ignored until the work changed a `.gitignore`.
        """
        edited = self._run.edited.difference(seen)
        if not any(posixpath.basename(path) == ".gitignore" for path in seen):
            edited = {path for path in edited if set(path.split("/")[:-1]).intersection(INSTALLED)}
        names = [repository.from_project(path) for path in edited if not path.startswith("../")]
        if not names:
            return []
        untracked = await repository.git.records(
            "--literal-pathspecs", "ls-files", "-z", "--others", "--exclude-standard", "--", *names
        )
        return [repository.to_project(name) for name in untracked]

    async def _only_staged(self, commit: Commit) -> list[str]:
        """The commit's files of which the person has staged a version that no snapshot of the work holds."""
        repository = await self._repository()
        parent = await repository.tree_of(commit.parent)
        staged = await repository.git.records("diff", "--cached", "--no-renames", "--name-only", "-z", parent, "--")
        files = {repository.from_project(path) for path in commit.files if not self._run.decided.get(path)}
        if not (names := files.intersection(staged)):
            return []
        unseen = dict.fromkeys(names) | {name: entry for name, entry, _ in await index_rows(repository.git, names)}
        for span in self._run.work:
            for path, steps in (await changes_in(self._snapshots, [span])).items():
                name = repository.from_project(path)
                for version in steps[0]:
                    if name in unseen and await _is_stored_as(repository, name, version, unseen[name]):
                        del unseen[name]
        return sorted(unseen)

    async def _is_all_there_is(self, repository: Repository, chosen: Mapping[str, Version | None]) -> bool:
        """Whether the person's folder holds the commit's files and no other change."""
        status, project = await repository.status(), self._snapshots.project
        if any(path.startswith("../") for path in chosen):  # no snapshot shows what they were when a check passed
            return False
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
    await repository.programs.check_filters(repository.git, versions)
    tree = copy.slot.tree
    async with copy.held():
        copy.unused, copy.added = False, versions.keys() - await repository.git.ignored(versions)
        await change_files(tree, {path: (read_version(tree, path), new) for path, new in versions.items()})
        return await commit_copy(copy, request)


async def land_from_folder(
    copy: PrivateCopy, recorder: Recorder, commit: Commit, only_staged: Sequence[str] = ()
) -> bool:
    """Land a commit of changes that the person's folder already holds. Only what the hooks changed is written."""
    landing = Landing(commit.branch, commit.parent, commit.id, copy.selection().plan, commit.before_hooks, only_staged)
    return await land_recorded(copy.repository, recorder, landing, commit.files)


def _last_change(path: Path) -> int:
    """When a file was last written. For one that is gone, it is when the folder that it went from last changed."""
    return next(filter(None, map(status_of, (path, *path.parents)))).st_ctime_ns


async def _is_stored_as(repository: Repository, path: str, version: Version | None, entry: Entry | None) -> bool:
    """Whether `git add` would make this entry of a file."""
    if version is None or entry is None:
        return version is None and entry is None
    return version.mode == entry.mode and await repository.entry_for(path, version.mode, version.data) == entry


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
