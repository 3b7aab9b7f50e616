"""Tells the agent's work from the person's, by a checkpoint on each side of every call that may write."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from itertools import chain

from ctor_desktop.language import tr
from ctor_desktop.protocol.events import Told, WorkBegan, Worked
from ctor_desktop.protocol.run import Run
from ctor_desktop.tools.tool import Context
from ctor_desktop.workspace.checkpoints import is_build_output
from ctor_desktop.workspace.files import remove_draft
from ctor_desktop.workspace.git import named


@asynccontextmanager
async def tracked(context: Context, paths: tuple[str, ...] | None) -> AsyncIterator[None]:
    """Record as the agent's work what changes meanwhile in these project files, or with None in any."""
    if paths == ():
        yield
        return
    began = WorkBegan(await context.checkpoints.take(paths or ()), paths or ())
    context.emit(began)
    try:
        yield
    finally:
        recording = asyncio.ensure_future(_record(context, began))
        try:
            await asyncio.shield(recording)
        finally:
            await asyncio.wait([recording])  # also after Stop: what the call had written by then is still its work


async def recover(context: Context) -> None:
    """Settle a call that a crash cut short. The person may have changed anything since."""
    if (begun := context.state.begun) is None:
        return
    for path in begun.paths:
        remove_draft(context.situation.project / path)
    work = await measured(context, begun)
    if begun.paths:
        context.emit(work)
    elif doubtful := files_of([work]):
        text = tr(
            "The app ended while a command ran, so it cannot tell whether that command or you changed "
            "{files}. Commits and undo leave those changes alone.",
            files=named(doubtful),
        )
        context.emit(Worked(work.before, work.after, ()), Told(text, "warning"))
    else:
        context.emit(work)


async def measured(context: Context, began: WorkBegan) -> Worked:
    after = await context.checkpoints.take(began.paths)
    changed = await context.checkpoints.changed(began.before, after) if after != began.before else ()
    return Worked(began.before, after, tuple(path for path in changed if not began.paths or path in began.paths))


def touched(run: Run) -> tuple[str, ...]:
    """The files that the agent has changed since the last closed task."""
    return files_of(chain(run.loose_work, *run.work.values()))


def files_of(work: Iterable[Worked]) -> tuple[str, ...]:
    return tuple(sorted({path for span in work for path in span.paths if not is_build_output(path)}))


async def _record(context: Context, began: WorkBegan) -> None:
    context.emit(await measured(context, began))
