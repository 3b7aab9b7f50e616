"""Records work in the person's folder as spans between two snapshots, so that it can be shown and taken back."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Collection, Mapping
from dataclasses import dataclass, replace

from ctor_desktop.checkout.caches import is_cache
from ctor_desktop.checkout.saves import Saves
from ctor_desktop.checkout.snapshots import Snapshots
from ctor_desktop.checkout.versions import Change
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.state import SessionState
from ctor_desktop.system.files import remove_draft
from ctor_desktop.system.processes import uninterrupted


@dataclass
class Recording:
    work: e.WorkSpan  # complete once the block has ended


class Recorder:
    """Takes the snapshots around work in the person's folder.

    A turn's span opens before its first write and closes when it ends, so a command costs no snapshot of its own.
    When the person saves a file that the agent edits, the span ends before that save and the next one starts after it.
    """

    def __init__(self, snapshots: Snapshots, state: SessionState, emit: Callable[[e.Event], None]) -> None:
        self.snapshots = snapshots
        self._state = state
        self._emit = emit
        self._lock = asyncio.Lock()
        self._writers = 0
        self._ours = False  # False while the open span is one that a crash left
        self._only_edits = True
        self._saves = Saves(snapshots.project)

    @contextlib.asynccontextmanager
    async def writing(self, by_command: bool, edits: Collection[str] = ()) -> AsyncIterator[None]:
        """Enter this around a call of the agent's that may write. `edits` are the files that it is about to edit."""
        async with self._lock:
            if not (self._ours and self._state.begun) or self._person_has_saved(edits):
                await self._close()
                self._saves = Saves(self.snapshots.project)
                self._emit(e.SpanStarted(await self.snapshots.take(), ()))
                self._ours = True
            self._only_edits &= not by_command
            self._writers += 1
            self._saves.call_starts()
        try:
            yield
        finally:
            self._writers -= 1
            self._saves.call_ends(self._state.edited_in_span, by_command, is_last=not self._writers)

    async def close_span(self) -> None:
        """End the open span. If a call is still writing, the next span starts from the same snapshot."""
        async with self._lock:
            await uninterrupted(self._close())

    async def open_span(self) -> list[e.WorkSpan]:
        """The agent's work in the span that is open, if one is. The span stays open."""
        async with self._lock:
            began = self._state.begun
            return [await self._measure_turn(began)] if began and self._ours and not began.paths else []

    @contextlib.asynccontextmanager
    async def changing(self, paths: Collection[str]) -> AsyncIterator[Recording]:
        """Enter this around a change that the app itself makes to these files. The caller records the span."""
        await self.close_span()
        paths = _in_project(paths)
        began = e.SpanStarted(await self.snapshots.take_only(paths), tuple(sorted(paths)))
        recording = Recording(e.WorkSpan(began.before, began.before, ()))
        if paths:
            self._emit(began)
        try:
            yield recording
        except BaseException:
            if paths:
                self._emit(await uninterrupted(self._measure(began)))
            raise
        if paths:
            recording.work = await uninterrupted(self._measure(began))

    @contextlib.asynccontextmanager
    async def recording(self, paths: Collection[str]) -> AsyncIterator[None]:
        """As `changing`, and records the span too."""
        async with self.changing(paths) as recording:
            yield
        if _in_project(paths):
            self._emit(recording.work)

    async def change(self, changes: Mapping[str, Change]) -> e.WorkSpan:
        """Change files, and return the span for the caller to record."""
        async with self.changing(changes) as recording:
            await self.snapshots.restore(changes)
        return recording.work

    def _person_has_saved(self, edits: Collection[str]) -> bool:
        """Whether a file that the agent has edited, or is about to, was saved between two calls of the open span."""
        return not self._writers and bool(self._saves.overwritten() or any(map(self._saves.was_saved, edits)))

    async def _close(self) -> None:
        if (began := self._state.begun) is None:
            return
        work = await self._measure(began) if began.paths else await self._measure_turn(began)
        self._emit(work if self._ours else replace(work, by_commands=work.paths, interrupted=True))
        self._saves = Saves(self.snapshots.project)
        if self._writers:
            self._saves.call_starts()
            self._emit(e.SpanStarted(work.after, ()))
        else:
            self._ours, self._only_edits = False, True

    async def _measure(self, began: e.SpanStarted) -> e.WorkSpan:
        after = await self.snapshots.take_only(began.paths)
        changed = await self.snapshots.changed(began.before, after)
        return e.WorkSpan(began.before, after, tuple(path for path in changed if path in began.paths), reversal=True)

    async def _measure_turn(self, began: e.SpanStarted) -> e.WorkSpan:
        """Work out which changes of a span are the agent's.

        While only edit tools ran, whatever else changed is the person's. The plan is no part of the work.
        """
        edited = self._state.edited_in_span
        for path in () if self._ours else edited:
            remove_draft(self.snapshots.project / path)
        after, saves = await self.snapshots.take(), self._saves
        if overwritten := saves.overwritten():
            after = await self.snapshots.amended(after, overwritten)
        changed = [path for path in await self.snapshots.changed(began.before, after) if not self._is_plan(path)]
        others = [] if self._ours and self._only_edits else [p for p in changed if p not in edited and not is_cache(p)]
        paths = sorted([*edited.intersection(changed), *others])
        unclear = tuple(sorted(saves.edited_then_changed.intersection(changed).union(others)))
        saved = tuple(filter(saves.was_saved, others)) if self._ours else ()
        return e.WorkSpan(began.before, after, tuple(paths), by_commands=unclear, between_calls=saved)

    def _is_plan(self, path: str) -> bool:
        run = self._state.run
        return str(self.snapshots.project / path) in (self._state.plan, run.path if run else "")


def _in_project(paths: Collection[str]) -> list[str]:
    """No snapshot covers the rest of a repository in which the project is a folder."""
    return [path for path in paths if not path.startswith("../")]
