"""Tells the agent's work from the person's, by a checkpoint on each side of every call that may write."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import replace
from itertools import chain
from pathlib import Path

from ctor_desktop.language import tr
from ctor_desktop.planning.files import parsed
from ctor_desktop.protocol.events import Told, WorkBegan, Worked
from ctor_desktop.protocol.run import Run
from ctor_desktop.tools.tool import Context
from ctor_desktop.workspace.build_output import is_build_output
from ctor_desktop.workspace.files import remove_draft
from ctor_desktop.workspace.git import named

HUMAN_SECONDS = 1  # a quicker command is taken to have made all the changes in its time
HUMAN_FILES = 3  # and so is one during which more unexplained files change, as with a formatter or a generator
_LOCK_FILE = re.compile(r"([.-]lock(b|\.json|\.yaml)?|(^|/)(go\.sum|go\.mod|package\.json))$")


@asynccontextmanager
async def tracked(context: Context, paths: tuple[str, ...] | None) -> AsyncIterator[list[str]]:
    """Record as the agent's work what changes meanwhile in these project files, or with None in any.

    The caller adds the command and its output to the list, as clues to which files are its own.
    """
    clues: list[str] = []
    if paths == ():
        yield clues
        return
    began = WorkBegan(await context.checkpoints.take(paths or ()), paths or ())
    context.emit(began)
    start = time.monotonic()
    try:
        yield clues
    finally:
        slow = paths is None and time.monotonic() - start > HUMAN_SECONDS
        recording = asyncio.ensure_future(_record(context, began, "\n".join(clues) if slow else None))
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
    changed = await context.checkpoints.changed(began.before, after)
    return Worked(began.before, after, tuple(path for path in changed if not began.paths or path in began.paths))


def touched(run: Run) -> tuple[str, ...]:
    """The files that the agent has changed since the last closed task."""
    return files_of(chain(run.held_work, run.loose_work, *run.work.values()))


def files_of(work: Iterable[Worked]) -> tuple[str, ...]:
    return tuple(sorted({path for span in work for path in span.paths if not is_build_output(path)}))


async def _record(context: Context, began: WorkBegan, clues: str | None) -> None:
    work = await measured(context, began)
    doubtful = () if clues is None else _perhaps_the_persons(work, context.state.active_run, clues)
    context.emit(replace(work, paths=tuple(path for path in work.paths if path not in doubtful)))
    if doubtful:
        text = tr(
            "{files} changed while a command ran, and nothing shows that the command did it. "
            "Commits and undo leave those changes alone.",
            files=named(doubtful),
        )
        context.emit(Told(text, "warning"))


def _perhaps_the_persons(work: Worked, run: Run | None, clues: str) -> tuple[str, ...]:
    """People save files while tests run. Nothing says who wrote one, so these are the few that nothing accounts for."""
    plan, known = (parsed(run.text, Path(run.path)), touched(run)) if run else (None, ())
    unexplained = tuple(
        path
        for path in files_of([work])
        if path.rpartition("/")[2] not in clues
        and path not in known
        and not (plan and plan.mentions(path))
        and not _LOCK_FILE.search(path)
    )
    return unexplained if len(unexplained) <= HUMAN_FILES else ()
