"""Picks the agent's work out of a working tree that also holds the person's."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from ctor_desktop.language import mark, tr
from ctor_desktop.protocol.events import Worked
from ctor_desktop.workspace.build_output import is_build_output, is_cache, is_compiled_program, output_folder
from ctor_desktop.workspace.checkpoints import Checkpoints, why_not_kept
from ctor_desktop.workspace.git import GITLINK, PROGRAM, Changes, Entry, GitError, each, nested_repository
from ctor_desktop.workspace.merging import Overlap, merge
from ctor_desktop.workspace.repository import Repository, entangled
from ctor_desktop.workspace.spans import Run, changes_of, extend, ignored_at
from ctor_desktop.workspace.trees import Head


class TaskWork:
    """Paths here start at the top of the working tree. The checkpoints' own start at the project."""

    def __init__(self, repository: Repository, checkpoints: Checkpoints, head: Head) -> None:
        self._repository = repository
        self._objects = checkpoints.objects
        self._tracked = head.files
        self._tracked_folders = head.folders
        self._runs: dict[str, list[Run]] = {}
        self._doubts: dict[str, tuple[str, str]] = {}  # new files that may be the person's, and why
        self._restored: set[str] = set()  # new files that an undo brought back
        self._stored: dict[tuple[str, Entry], Entry] = {}

    async def changes(self, work: Sequence[Worked], plan: str | None) -> Changes:
        """The files of HEAD that differ once the agent's work, and nothing else, is applied to them."""
        for span in work:
            await self._note(span)
        paths = [path for path, runs in self._runs.items() if path != plan and not self.is_output(path, runs[-1][-1])]
        git = self._repository.git
        # For a file in a nested repository, it is that repository which is ignored or not.
        names = {path: nested_repository(git.folder, path) or path for path in paths if path not in self._tracked}
        names = {path: name for path, name in names.items() if name != path or self._runs[path][-1][-1]}
        ignored = await git.ignored(set(names.values())) if names else set()
        for name in {name for path, name in names.items() if name != path} - ignored:
            raise GitError(
                tr("The task changed {name}, which is a repository of its own. Commit the work yourself.", name=name)
            )
        kept = [path for path in paths if path in self._tracked or (path in names and names[path] not in ignored)]
        # A revert adds no file that git has not held: the work may have deleted an untracked one of the person's.
        held = await each(self._restored.intersection(kept), self._was_committed)
        results = await each([path for path in kept if held.get(path, True)], self._apply)
        return {path: entry for path, entry in results.items() if entry != self._tracked.get(path)}

    async def check_staged(self, path: str, staged: Entry | None, result: Entry | None) -> None:
        """Make sure that what the person has staged of a file can stay staged on top of `result`."""
        try:
            await merge(self._repository, self._tracked.get(path), staged, result)
        except Overlap:
            states = [await self.stored(path, state) for run in self._runs.get(path, ()) for state in run[1:]]
            intended = path not in self._tracked and staged and not await self._repository.read(staged)  # git add -N
            if not (staged in states or intended) or await self._repository.on_disk(path, result) != result:
                raise entangled(path, mark("{path} has staged changes in the lines that the task changed.")) from None

    def is_output(self, path: str, state: Entry | None) -> bool:
        """A project that tracks a file, or others in the same output folder, means to. Caches never count as work."""
        name = path.removeprefix(self._repository.prefix)
        if state is None or path in self._tracked:
            return state is not None and is_cache(name)
        if (folder := output_folder(name)) and self._repository.prefix + folder in self._tracked_folders:
            name = name.removeprefix(f"{folder}/")
        return is_build_output(name) or (state.mode == PROGRAM and is_compiled_program(self._objects.read(state.id)))

    async def stored(self, path: str, state: Entry | None) -> Entry | None:
        """A file of a checkpoint, as the repository would store it."""
        tracked = self._tracked.get(path)
        if state is None or state == tracked:
            return state
        if state.mode == GITLINK:
            raise GitError(tr("{reason} Add it to .gitignore, or commit the work yourself.", reason=why_not_kept(path)))
        if (path, state) not in self._stored:
            data = await asyncio.to_thread(self._objects.read, state.id)
            self._stored[path, state] = await self._repository.as_added(path, state.mode, data, tracked)
        return self._stored[path, state]

    async def _note(self, span: Worked) -> None:
        prefix = self._repository.prefix
        changed = {prefix + path: change for path, change in (await changes_of(self._objects, span)).items()}
        added = [path for path, (old, _) in changed.items() if old is None and path not in self._tracked]
        extend(self._runs, changed)
        if span.reversal:
            self._restored.update(added)
            return
        for path, (old, new) in changed.items():
            if added and not new and path not in self._tracked and self._holds_theirs(path, old):
                how = mark("{path} may be your uncommitted {other} under a new name.")
                self._doubts |= dict.fromkeys(added, (how, path))
        if added and any(Path(path).name == ".gitignore" and old for path, (old, _) in changed.items()):
            hidden = await ignored_at(self._objects, span.before, [path.removeprefix(prefix) for path in added])
            how = mark("{path} was ignored until the task changed .gitignore.")
            self._doubts |= {prefix + path: (how, "") for path in hidden}

    async def _was_committed(self, path: str) -> bool:
        entry = await self.stored(path, self._runs[path][-1][-1])
        search = ("log", "-1", "--format=%H", "--no-show-signature", "--full-history", "--no-renames")
        git = self._repository.git
        return bool(entry and await git.answer(*search, f"--find-object={entry.id}", "--", f":(literal){path}"))

    def _holds_theirs(self, path: str, state: Entry | None) -> bool:
        """Whether the person may have written some of an untracked file."""
        runs = self._runs[path]
        return (len(runs) > 1 or runs[0][0] is not None or path in self._doubts) and not self.is_output(path, state)

    async def _apply(self, path: str) -> Entry | None:
        result = self._tracked.get(path)
        try:
            for before, after in await self._uncommitted(path):
                theirs, result = result, await merge(self._repository, before, result, after)
                # A clean merge is not enough: the agent may have moved the person's lines. Theirs must fit back in.
                if await merge(self._repository, theirs, before, result) != after:
                    raise Overlap
        except Overlap:
            ours = path in self._tracked or self._runs[path][0][0] is None
            how = (
                mark("{path} has uncommitted changes in the lines that the task changed.")
                if ours
                else mark("{path} was not committed before.")
            )
            raise entangled(path, how) from None
        if result and path in self._doubts:
            raise entangled(path, *self._doubts[path])
        return result

    async def _uncommitted(self, path: str) -> list[tuple[Entry | None, Entry | None]]:
        """The agent's changes since the file was last as it is in HEAD, which may have moved in the meantime."""
        tracked = self._tracked.get(path)
        steps: list[tuple[Entry | None, Entry | None]] = []
        for run in reversed(self._runs[path]):
            last = await self.stored(path, run[-1])
            for state in run:
                if await self.stored(path, state) == tracked:
                    return [(tracked, last), *steps]
            steps.insert(0, (await self.stored(path, run[0]), last))
        return steps
