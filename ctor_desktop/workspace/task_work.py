"""Picks the agent's work out of a working tree that also holds the person's."""

import asyncio
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from ctor_desktop.protocol.events import Worked
from ctor_desktop.workspace.build_output import is_build_output, is_cache, is_compiled_program, output_folder
from ctor_desktop.workspace.checkpoints import MAX_FILE_BYTES, Checkpoints
from ctor_desktop.workspace.git import GITLINK, PROGRAM, Entry, GitError, folders_of, nested_repository
from ctor_desktop.workspace.repository import Changes, Overlap, Repository, each, entangled

_Run = list[Entry | None]  # a file's states in the checkpoints, with none but the agent's changes between them


class TaskWork:
    """Paths here start at the top of the working tree. The checkpoints' own start at the project."""

    def __init__(self, repository: Repository, checkpoints: Checkpoints, tracked: dict[str, Entry]) -> None:
        self._repository = repository
        self._objects = checkpoints.objects
        self._tracked = tracked
        self._runs: dict[str, list[_Run]] = defaultdict(list)
        self._doubts: dict[str, str] = {}  # new files that may be the person's, and why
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
        ignored = await git.ignored(set(names.values()))
        for name in {name for path, name in names.items() if name != path} - ignored:
            raise GitError(f"The task changed {name}, which is a repository of its own. Commit the work yourself.")
        kept = [path for path in paths if path in self._tracked or (path in names and names[path] not in ignored)]
        results = await each(kept, self._apply)
        return {path: entry for path, entry in results.items() if entry != self._tracked.get(path)}

    async def check_staged(self, path: str, staged: Entry | None, result: Entry | None) -> None:
        """Make sure that what the person has staged of a file can stay staged on top of `result`."""
        try:
            await self._repository.merge(self._tracked.get(path), staged, result)
        except Overlap:
            states = [await self.stored(path, state) for run in self._runs.get(path, ()) for state in run[1:]]
            intended = path not in self._tracked and staged and not await self._repository.read(staged)  # git add -N
            if not (staged in states or intended) or await self._repository.on_disk(path, result) != result:
                raise entangled(path, "has staged changes in the lines that the task changed") from None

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
            raise GitError(
                f"{path} is unreadable or too large for a checkpoint (the limit is {MAX_FILE_BYTES / 1e6:g} MB). "
                "Add it to .gitignore, or commit the work yourself."
            )
        if (path, state) not in self._stored:
            data = await asyncio.to_thread(self._objects.read, state.id)
            self._stored[path, state] = await self._repository.as_added(path, state.mode, data, tracked)
        return self._stored[path, state]

    @cached_property
    def _tracked_folders(self) -> set[str]:
        return {folder for path in self._tracked for folder in folders_of(path)}

    async def _note(self, span: Worked) -> None:
        differences = await self._objects.git.differences(span.before, span.after)
        changed = {self._repository.prefix + path: differences[path] for path in span.paths if path in differences}
        added = [path for path, (old, _) in changed.items() if old is None and path not in self._tracked]
        for path, (old, new) in changed.items():
            runs = self._runs[path]
            if runs and old in runs[-1]:  # not only its last state: calls that ran side by side overlap
                runs[-1].append(new)
            else:
                runs.append([old, new])
        for path, (old, new) in changed.items():
            if added and not new and path not in self._tracked and self._holds_theirs(path, old):
                self._doubts |= dict.fromkeys(added, f"may be your uncommitted {path} under a new name")
        if added and any(Path(path).name == ".gitignore" and old for path, (old, _) in differences.items()):
            hidden = await self._ignored_at(span.before, added)
            self._doubts |= dict.fromkeys(hidden, "was ignored until the task changed .gitignore")

    def _holds_theirs(self, path: str, state: Entry | None) -> bool:
        """Whether the person may have written some of an untracked file."""
        runs = self._runs[path]
        return (len(runs) > 1 or runs[0][0] is not None or path in self._doubts) and not self.is_output(path, state)

    async def _ignored_at(self, checkpoint: str, paths: list[str]) -> set[str]:
        with tempfile.TemporaryDirectory(prefix="ctor-rules-") as folder:
            for path, entry in (await self._objects.git.entries(checkpoint)).items():
                if Path(path).name == ".gitignore":
                    rules = Path(folder, self._repository.prefix, path)
                    rules.parent.mkdir(parents=True, exist_ok=True)
                    rules.write_bytes(self._objects.read(entry.id))  # noqa: ASYNC240
            env = {"GIT_DIR": str(self._repository.folder), "GIT_WORK_TREE": folder}
            return await replace(self._repository.git, folder=Path(folder), env=env).ignored(paths)

    async def _apply(self, path: str) -> Entry | None:
        result = self._tracked.get(path)
        try:
            for before, after in await self._uncommitted(path):
                theirs, result = result, await self._repository.merge(before, result, after)
                # A clean merge is not enough: the agent may have moved the person's lines. Theirs must fit back in.
                if await self._repository.merge(theirs, before, result) != after:
                    raise Overlap
        except Overlap:
            ours = path in self._tracked or self._runs[path][0][0] is None
            how = "has uncommitted changes in the lines that the task changed" if ours else "was not committed before"
            raise entangled(path, how) from None
        if result and path in self._doubts:
            raise entangled(path, self._doubts[path])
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
