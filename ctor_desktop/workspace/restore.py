"""Takes the agent's work back out of a working tree, and leaves everyone else's in."""

import asyncio
import contextlib
import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from ctor_desktop.language import tr
from ctor_desktop.protocol.events import WorkBegan, Worked
from ctor_desktop.workspace.build_output import is_build_output, is_cache, is_compiled_program
from ctor_desktop.workspace.checkpoints import Checkpoints, why_not_kept
from ctor_desktop.workspace.files import draft_for, exists, replace_file
from ctor_desktop.workspace.git import GITLINK, LINK, PROGRAM, Changes, Entry, GitError, each, folders_of, named
from ctor_desktop.workspace.merging import CheckpointBlobs, Overlap, merge
from ctor_desktop.workspace.objects import Gone
from ctor_desktop.workspace.spans import Run, runs_of


class Conflict(GitError):
    def __init__(self, files: Iterable[str]) -> None:
        self.files = tuple(sorted(files))
        super().__init__(
            tr(
                "Nothing was changed, as later changes overlap this work in {files}. Undo or move those changes first.",
                files=named(self.files),
            )
        )


async def reverse(checkpoints: Checkpoints, work: Sequence[Worked], on_begin: Callable[[WorkBegan], None]) -> Worked:
    """Undo the spans, given oldest first: all of them or none. Reversing the result redoes the work."""
    objects = checkpoints.objects
    current, wanted = await _Reversal(checkpoints).of(work)
    with checkpoints.saving():
        before = await asyncio.to_thread(objects.add_checkpoint, None, current)
        after = await asyncio.to_thread(objects.add_checkpoint, None, wanted)
    paths = tuple(sorted(wanted))
    if paths:
        on_begin(WorkBegan(before, paths))
        await asyncio.to_thread(_apply, checkpoints, current, wanted)
    return Worked(before, after, paths, reversal=True)


class _Reversal:
    def __init__(self, checkpoints: Checkpoints) -> None:
        self._checkpoints = checkpoints
        self._runs: dict[str, list[Run]] = {}
        self._current: Changes = {}
        self._conflicts: set[str] = set()

    async def of(self, work: Sequence[Worked]) -> tuple[Changes, Changes]:
        """The files that must change: as they are, and as they should be."""
        with self._checkpoints.saving():
            await asyncio.to_thread(self._checkpoints.objects.create)
            self._runs = await runs_of(self._checkpoints, work)
            self._current = await asyncio.to_thread(self._checkpoints.on_disk, self._runs)
            results = await each(self._runs, self._without_work)
            wanted = {path: entry for path, entry in results.items() if entry != self._current[path]}
            await asyncio.to_thread(self._make_room, wanted)
            await asyncio.to_thread(self._check_spellings, wanted)
        if self._conflicts:
            raise Conflict(self._conflicts)
        return {path: self._current[path] for path in wanted}, wanted

    async def _without_work(self, path: str) -> Entry | None:
        objects = self._checkpoints.objects
        result = current = self._current[path]
        try:
            for run in reversed(self._runs[path]):
                before, after = run[0], run[-1]
                if before not in (after, result) and any(e and e.mode == GITLINK for e in (before, after)):
                    raise GitError(tr("Nothing was changed. {reason}", reason=why_not_kept(path)))
                result = await merge(CheckpointBlobs(objects), after, result, before)
            if result != current and result and not objects.path(result.id).exists():
                raise Gone
        except Overlap:
            self._note_conflict(path, [path])
            return current
        except GitError:
            if not is_build_output(path):
                raise
            return current
        return result

    def _make_room(self, wanted: Changes) -> None:
        """A file comes back only where nothing that stays is in its way. Caches may go."""
        for path in [path for path, entry in wanted.items() if entry and not self._current[path]]:
            in_the_way = [name for name in self._in_the_way(path) if wanted.get(name, True)]
            caches = self._checkpoints.on_disk(filter(is_cache, in_the_way))
            if staying := [name for name in in_the_way if not caches.get(name)]:
                self._note_conflict(path, staying)
                del wanted[path]
            else:
                self._current |= caches
                wanted |= dict.fromkeys(caches)
        for path in [path for path, entry in wanted.items() if entry]:
            if any(wanted.get(folder) for folder in folders_of(path)):
                self._note_conflict(path, [path])
                del wanted[path]

    def _check_spellings(self, wanted: Changes) -> None:
        """Where a disk ignores case, a file that was renamed by case alone would go under its new name."""
        project = self._checkpoints.project
        staying = {path.casefold(): path for path, entry in self._current.items() if entry and path not in wanted}
        for path in wanted:
            twin = self._current[path] and staying.get(path.casefold())
            if twin and os.path.samestat((project / path).lstat(), (project / twin).lstat()):
                self._conflicts.add(path)

    def _in_the_way(self, path: str) -> list[str]:
        project = self._checkpoints.project
        for name in (*folders_of(path), path):
            if not exists(project / name):
                return []
            if not _is_folder(project / name):
                return [name]
        return [item.relative_to(project).as_posix() for item in (project / path).rglob("*") if not _is_folder(item)]

    def _note_conflict(self, path: str, files: list[str]) -> None:
        """Build output changes with every build, so it is just left as it is."""
        made = self._runs[path][-1][-1]
        compiled = made and made.mode == PROGRAM and is_compiled_program(self._checkpoints.objects.read(made.id))
        if not (compiled or is_build_output(path)):
            self._conflicts.update(files)


def _apply(checkpoints: Checkpoints, current: Changes, wanted: Changes) -> None:
    if moved := [path for path, entry in checkpoints.on_disk(current).items() if entry != current[path]]:
        raise Conflict(moved)
    done: list[str] = []
    for path in sorted(wanted, key=lambda path: wanted[path] is not None):  # removals make room for the rest
        try:
            _put(checkpoints, path, wanted[path])
        except (OSError, Gone) as error:
            for earlier in reversed(done):
                with contextlib.suppress(OSError, Gone):
                    _put(checkpoints, earlier, current[earlier])
            if isinstance(error, Gone):
                raise
            raise GitError(
                tr(
                    "Nothing was changed, as {path} cannot be written: {reason}.",
                    path=named([path]),
                    reason=error.strerror,
                )
            ) from None
        done.append(path)


def _put(checkpoints: Checkpoints, path: str, entry: Entry | None) -> None:
    """A file is replaced and never written into, so no link to it or from it is followed."""
    file = checkpoints.project / path
    if entry is None:
        file.unlink()
        with contextlib.suppress(OSError):  # up to the first that is not empty
            for folder in reversed(folders_of(path)):
                (checkpoints.project / folder).rmdir()
        return
    data = checkpoints.objects.read(entry.id)
    file.parent.mkdir(parents=True, exist_ok=True)
    if _is_folder(file):
        for empty in sorted([file, *file.rglob("*")], reverse=True):
            empty.rmdir()
    if entry.mode == LINK:
        with draft_for(file) as draft:
            draft.symlink_to(os.fsdecode(data))
        return
    replace_file(file, data, file.lstat() if file.is_file() and not file.is_symlink() else None)
    mode = file.stat().st_mode
    if bool(mode & 0o100) != (entry.mode == PROGRAM):
        file.chmod(mode | (mode & 0o444) >> 2 if entry.mode == PROGRAM else mode & ~0o111)


def _is_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()
