"""What has changed in the last turn, in the session, since the last commit, or on the branch."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from ctor_desktop.checkout.caches import without_caches
from ctor_desktop.checkout.checkouts import Checkouts
from ctor_desktop.checkout.diffs import MAX_TEXT_BYTES, diffs, read_changes
from ctor_desktop.checkout.own import OwnCheckout
from ctor_desktop.checkout.spans import changes_in, has_stand_in, net_change
from ctor_desktop.checkout.versions import Change, Overlap, Version, file_status, merge_versions, read_version
from ctor_desktop.git.command import GITLINK, name_files
from ctor_desktop.git.remotes import branch_point
from ctor_desktop.git.repository import DETACHED, Repository, short_name
from ctor_desktop.git.trees import entries_in
from ctor_desktop.protocol.commands import ChangeScope
from ctor_desktop.protocol.signals import FileChange
from ctor_desktop.protocol.state import SessionState
from ctor_desktop.protocol.work import WorkSince
from ctor_desktop.runs.undo import working_branch
from ctor_desktop.sandbox.secrets import is_env_file
from ctor_desktop.system.processes import in_thread

MAX_FILES = 2_000  # of the person's uncommitted ones


@dataclass(frozen=True)
class ChangedFile:
    """One file's change. `after` is what the file holds now."""

    before: Version | None
    after: Version | None
    in_checkout: bool = False  # the file is in the session's checkout, and not in the person's folder
    from_git: bool = True  # `before` is as git stores it, without its filters and line-end rules

    @property
    def digest(self) -> str:
        """Changes whenever either side does, so that a command can name exactly what the person saw."""
        sides = [side and (side.mode, hashlib.sha256(side.data).digest()) for side in (self.before, self.after)]
        return hashlib.sha256(repr(sides).encode()).hexdigest()


@dataclass(frozen=True)
class Changes:
    """The changed files of one scope, by their paths from the project."""

    files: dict[str, ChangedFile] = field(default_factory=dict)
    base: str = ""  # the branch that they are compared with, if it is one
    unlisted: int = 0  # how many more there are, past the limit

    def named(self, name: str) -> tuple[str, ChangedFile] | None:
        """The path and the change of the file that is shown by this name."""
        return next(((path, file) for path, file in self.files.items() if name_files([path]) == name), None)


class ChangeReader:
    """Reads a session's changes. It changes nothing, so it may be asked at any moment."""

    def __init__(self, state: SessionState, checkouts: Checkouts) -> None:
        self._state = state
        self.checkouts = checkouts
        self._project = Path(state.project)
        self._diffs: dict[tuple[str, str], str] = {}  # of the last listing, by each file's name and digest

    async def checkout(self) -> OwnCheckout | None:
        """The checkout that holds the session's unfinished work, if it has one."""
        work = self._state.own_work or self._state.run
        return await self.checkouts.reopen(work) if work else None

    async def read(self, scope: ChangeScope) -> Changes:
        if scope in ("turn", "session"):
            return await self._since(self._state.work.turn if scope == "turn" else self._state.work.session)
        repository = await Repository.of(self._project)
        branch = await working_branch(self._state, repository)
        tip = await repository.tip(branch)
        base, start = await self._branch_point(repository, branch) if scope == "branch" else ("", "")
        committed = await _between(repository, start, tip) if start else {}
        own = self._state.own_branch is not None
        uncommitted, unlisted = (await self._in_hand(), 0) if own else await _uncommitted(repository)
        sides = committed | {p: (committed.get(p, each)[0], each[1]) for p, each in uncommitted.items()}
        files = {path: ChangedFile(old, new, own) for path, (old, new) in sides.items() if old != new}
        return Changes(files, base, unlisted)

    async def listed(self, changes: Changes) -> tuple[FileChange, ...]:
        """The files as a front end shows them. A live view asks often, so only the diffs that differ are made anew."""
        checkout, suggested = await self.checkout(), self._suggested(changes)
        files, known = changes.files, self._diffs
        keys = {path: (name_files([path]), files[path].digest) for path in sorted(files)}
        new = dict(
            await diffs({path: (files[path].before, files[path].after) for path in keys if keys[path] not in known})
        )
        self._diffs = {key: known.get(key) or new[key[0]] for key in keys.values()}
        listed = []
        for path, (name, digest) in keys.items():
            folder = str(checkout.folder) if checkout and files[path].in_checkout else ""
            listed.append(FileChange(name, self._diffs[name, digest], True, digest, folder, path in suggested))
        return tuple(listed)

    def _suggested(self, changes: Changes) -> set[str]:
        """The files to offer for a commit: those that the session changed, or with none all, but no new env file."""
        edited = {path for span in self._state.work.session.spans if not span.reversal for path in span.paths}
        own = {path for path, file in changes.files.items() if file.in_checkout or path in edited}
        return {
            path
            for path in own or changes.files
            if changes.files[path].before or not is_env_file(path.rpartition("/")[2])
        }

    async def _branch_point(self, repository: Repository, branch: str) -> tuple[str, str]:
        """A branch of the session's own is compared with the one that Merge would bring it into."""
        if self._state.own_branch:
            return short_name(await repository.branch()), await repository.git.answer(
                "merge-base", "HEAD", branch
            ) or ""
        return await branch_point(repository, "" if branch == DETACHED else short_name(branch))

    async def _in_hand(self) -> dict[str, Change]:
        """The unfinished work. Between a rewind and the next turn it has no checkout, and is only saved."""
        if checkout := await self.checkout():
            return await checkout.changes()
        work = self._state.own_work or self._state.run
        return (
            await _between(await Repository.of(self._project), f"{work.saved}^", work.saved)
            if work and work.saved
            else {}
        )

    async def _since(self, work: WorkSince) -> Changes:
        recorder, in_hand = self.checkouts.recorder, await self._in_hand()
        steps = await changes_in(recorder.snapshots, [*work.spans, *await recorder.open_span()])
        landed = set(steps)
        parts: list[dict[str, Change]] = []
        if work.saved or work.commits:
            repository = await Repository.of(self._project)
            if work.saved and await repository.tip(work.saved):  # what the checkout held already is not this work
                for path, change in (await _between(repository, work.saved, f"{work.saved}^")).items():
                    steps.setdefault(path, []).insert(0, change)
            parts = [await _between(repository, f"{commit}^", commit) for commit in work.commits]
        for part in (*parts, in_hand):
            for path, change in part.items():
                steps.setdefault(path, []).append(change)
        files, own = {}, self._state.own_branch is not None
        for path in (path for path in steps if str(self._project / path) not in self._state.runs):
            before, after = await net_change(steps[path])
            if path in in_hand or (own and path not in landed):
                files[path] = ChangedFile(before, after, in_checkout=True)
            else:
                files[path] = await self._still_in_folder(path, before, after)
        return Changes({path: file for path, file in files.items() if file.before != file.after})

    async def _still_in_folder(self, path: str, before: Version | None, after: Version | None) -> ChangedFile:
        """What is left of a change in the file as it is now. The person's later edits are on both sides of it."""
        now = (await in_thread(partial(_read_to_show, self._project, [path])))[path]
        if has_stand_in([(before, after), (now, now)]):
            return ChangedFile(before, now, from_git=False)
        try:
            return ChangedFile(await merge_versions(after, now, before), now, from_git=False)
        except Overlap:
            return ChangedFile(before, now, from_git=False)


async def _between(repository: Repository, old: str, new: str) -> dict[str, Change]:
    changes = await read_changes(repository.git, await repository.git.differences(old, new))
    return {repository.to_project(path): change for path, change in changes.items()}


async def _uncommitted(repository: Repository) -> tuple[dict[str, Change], int]:
    """How the person's files differ from their last commit, and how many more do. Submodules are left out."""
    status = await repository.status()
    paths = list(dict.fromkeys((*status.changed, *without_caches(status.untracked))))
    entries = await entries_in(repository.git, await repository.tree_of(await repository.tip()), paths[:MAX_FILES])
    files = {path: (entry, None) for path, entry in entries.items() if not (entry and entry.mode == GITLINK)}
    committed = await read_changes(repository.git, dict(files))
    now = await in_thread(partial(_read_to_show, repository.top, files))
    changes = {repository.to_project(path): (old, now[path]) for path, (old, _) in committed.items()}
    return changes, len(paths[MAX_FILES:])


def _read_to_show(root: Path, paths: Collection[str]) -> dict[str, Version | None]:
    """Each file's content. One that is too large or unreadable gets a stand-in, which changes when it does."""

    def read(path: str) -> Version | None:
        try:
            if (status := file_status(root, path)) and status.st_size > MAX_TEXT_BYTES:
                return Version(GITLINK, f"{status.st_size} {status.st_mtime_ns}".encode())
            return read_version(root, path)
        except OSError:
            return Version(GITLINK, b"")

    return {path: read(path) for path in paths}
