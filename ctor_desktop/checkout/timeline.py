"""The earlier states of a run's files: what changed between two snapshots, and a place to run old code."""

import contextlib
import os
import time
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from ctor_desktop.checkout.caches import without_caches
from ctor_desktop.checkout.diffs import read_changes
from ctor_desktop.checkout.ignored_work import ignored_work
from ctor_desktop.checkout.mirror import Mirror
from ctor_desktop.checkout.private_copy import PrivateCopy
from ctor_desktop.checkout.recorder import Recorder
from ctor_desktop.checkout.slots import Slot
from ctor_desktop.checkout.snapshots import MAX_FILE_BYTES
from ctor_desktop.checkout.transaction import change_files, explaining_disk_errors
from ctor_desktop.checkout.versions import Change, Version, archive, file_status, read_version
from ctor_desktop.git.command import Differences, Git, GitError
from ctor_desktop.language import tr
from ctor_desktop.modes import SandboxProfile
from ctor_desktop.protocol.run import Run
from ctor_desktop.sandbox.sandbox import Sandbox
from ctor_desktop.system.folders import file_clock
from ctor_desktop.system.processes import Finished, Process, in_thread, uninterrupted

_PUT_FILES = 'for f; do rm -f -- "$f"; rmdir -p -- "$(dirname -- "$f")" 2>/dev/null; done; tar -xmf - --no-same-owner'


class NoReplay(GitError):
    """The old code cannot be run. The message says why."""


class Timeline(Protocol):
    """A run's snapshots. Paths start at the project, and the plan's file is never among them."""

    @property
    def folder(self) -> Path:
        """Where the project's files are on disk."""

    async def start(self) -> str:
        """The snapshot that the work in hand began with."""

    async def differences(self, before: str, after: str) -> Differences:
        """The files that differ between two snapshots. With none, a check would give the same result on both."""

    async def changes(self, before: str, after: str) -> dict[str, Change]:
        """The run's work between two snapshots."""

    async def ignored_work(self, edited: Collection[str]) -> list[str]:
        """The files that no commit holds because git ignores them: among those `edited`, or hidden by a new rule."""

    async def replay(self, files: Mapping[str, Version | None], process: Process, profile: SandboxProfile) -> Finished:
        """Run a process at the project's real path, on a throwaway copy in which these files are replaced.

        The files that the agent works on are not touched, so a crash leaves nothing to put back.
        """


class CopyTimeline:
    """The `Timeline` of a run's own checkout. Replays run in a second copy, which is kept for the next one."""

    def __init__(self, copy: PrivateCopy, twin: Callable[[], PrivateCopy]) -> None:
        self._copy = copy
        self._twin = twin

    @property
    def folder(self) -> Path:
        return self._copy.slot.tree / self._copy.repository.prefix

    async def start(self) -> str:
        return await self._copy.repository.tree_of(self._copy.slot.state.base)

    async def differences(self, before: str, after: str) -> Differences:
        copy = self._copy
        changed, plan = await copy.git.differences(before, after), copy.selection().plan
        return {copy.repository.to_project(path): pair for path, pair in changed.items() if path != plan}

    async def changes(self, before: str, after: str) -> dict[str, Change]:
        return await read_changes(self._copy.git, await self.differences(before, after), MAX_FILE_BYTES)

    async def ignored_work(self, edited: Collection[str]) -> list[str]:
        copy = self._copy
        found = await copy.ignored_work([copy.repository.from_project(path) for path in edited])
        return [copy.repository.to_project(path) for path in found if path != copy.selection().plan]

    async def replay(self, files: Mapping[str, Version | None], process: Process, profile: SandboxProfile) -> Finished:
        copy, twin = self._copy, self._twin()
        versions = {copy.repository.from_project(path): version for path, version in files.items()}
        async with copy.held():
            await in_thread(lambda: _mirror(copy.slot, twin.slot))
        tree = twin.slot.tree
        with explaining_disk_errors():
            await change_files(tree, {path: (read_version(tree, path), old) for path, old in versions.items()})
        try:
            return await twin.run(process, profile)
        finally:  # a build cache outside the project now holds the old code, and goes by dates
            for path in versions:
                if file_status(copy.slot.tree, path):
                    with contextlib.suppress(OSError):
                        os.utime(copy.slot.tree / path, follow_symlinks=False)


class FolderTimeline:
    """The `Timeline` of a run in the person's folder. Replays run on the scratch layer that planning uses."""

    def __init__(self, run: Run, recorder: Recorder, sandbox: Sandbox, has_servers: Callable[[], bool]) -> None:
        self._run = run
        self._recorder = recorder
        self._snapshots = recorder.snapshots
        self._sandbox = sandbox
        self._has_servers = has_servers

    @property
    def folder(self) -> Path:
        return self._snapshots.project

    async def start(self) -> str:
        await self._recorder.close_span()
        return self._run.work[0].before if self._run.work else await self._snapshots.take()

    async def differences(self, before: str, after: str) -> Differences:
        run, changed = self._run, await self._snapshots.changed(before, after)
        paths = {*without_caches(changed), *run.edited.intersection(changed)} - run.made_by_checks
        return {path: changed[path] for path in paths if str(self.folder / path) != run.path}

    async def changes(self, before: str, after: str) -> dict[str, Change]:
        run = self._run
        ours = {path for span in run.work for path in span.paths if run.decided.get(path, True)}
        changed = {path: pair for path, pair in (await self.differences(before, after)).items() if path in ours}
        versions = await self._snapshots.read(entry for pair in changed.values() for entry in pair)
        return {path: (versions[old], versions[new]) for path, (old, new) in changed.items()}

    async def ignored_work(self, edited: Collection[str]) -> list[str]:
        run = self._run
        if not (run.commits and run.work_began):
            return []
        found = await ignored_work(Git(self.folder), self.folder, edited, file_clock(int(run.work_began * 1e9)))
        return [path for path in found if str(self.folder / path) != run.path]

    async def replay(self, files: Mapping[str, Version | None], process: Process, profile: SandboxProfile) -> Finished:
        if not (await self._sandbox.probe()).writable:
            raise NoReplay(tr("This system cannot show the old code at the project's path."))
        gone = [path for path, version in files.items() if version is None]
        put = Process(["sh", "-c", _PUT_FILES, "sh", *gone], self.folder, stdin=archive(files))
        try:
            await self._sandbox.drop_scratch()
            # The layer has less than the check had. A check that needs more would fail there on any code.
            may_lack_something = profile is SandboxProfile.NONE or self._has_servers()
            if may_lack_something and (await self._on_layer(process)).status != 0:
                raise NoReplay(tr("The check does not pass on a throwaway copy of your folder."))
            if (placed := await self._on_layer(put)).status != 0:
                raise NoReplay(tr("The old code could not be put in place: {reason}", reason=placed.text.strip()))
            return await self._on_layer(process)
        finally:
            await uninterrupted(self._sandbox.drop_scratch())

    async def _on_layer(self, process: Process) -> Finished:
        return replace(await self._sandbox.run(process, SandboxProfile.SCRATCH), note="")


def _mirror(source: Slot, target: Slot) -> None:
    state, began = target.state, file_clock()
    for folder, copy in ((source.tree, target.tree), (source.git, target.git)):
        Mirror(folder, copy, lambda _: False, state.source_read, state.target_written).run()
    state.source_read, state.target_written = began, time.time_ns()
    target.save()
