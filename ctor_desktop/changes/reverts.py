"""Reverts a file or one hunk of it. A snapshot is kept of what it held, so that the revert can be undone."""

import contextlib
import posixpath
from collections.abc import AsyncIterator
from pathlib import Path

from ctor_desktop.assets import prompt
from ctor_desktop.changes.scopes import ChangedFile, ChangeReader
from ctor_desktop.checkout.diffs import MAX_TEXT_BYTES
from ctor_desktop.checkout.hunks import without_hunk
from ctor_desktop.checkout.snapshots import Snapshots, why_not_kept
from ctor_desktop.checkout.spans import has_stand_in, plan_reversal
from ctor_desktop.checkout.versions import Version, read_version
from ctor_desktop.checkout.working_files import as_checked_out
from ctor_desktop.git.command import GITLINK, Entry, GitError, working_tree
from ctor_desktop.git.repository import Repository
from ctor_desktop.git.trees import Conflict, entries_in
from ctor_desktop.language import tr
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.git import RevertChange
from ctor_desktop.runs.context import RunContext
from ctor_desktop.runs.session_checkout import place_session


class StaleChange(GitError):
    def __init__(self, name: str) -> None:
        super().__init__(tr("{path} has changed since it was shown, so nothing was done. Look at it again.", path=name))


async def revert(context: RunContext, command: RevertChange) -> None:
    await place_session(context, resuming=True)
    reader = ChangeReader(context.state, context.checkouts)
    found = (await reader.read(command.scope)).named(command.path)
    if found is None or found[1].digest != command.digest:
        raise StaleChange(command.path)
    path, file = found
    if has_stand_in([(file.before, file.after)]):
        raise GitError(
            tr("{path} is over {limit:g} MB, so use git to revert it.", path=path, limit=MAX_TEXT_BYTES / 1e6)
        )
    top = await working_tree(context.project)
    name = posixpath.normpath((context.project.relative_to(top) / path).as_posix())
    checkout = await reader.checkout() if file.in_checkout else None
    if file.in_checkout and checkout is None:
        raise StaleChange(command.path)
    snapshots = Snapshots(checkout.copy.slot.tree if checkout else top)
    now, wanted = read_version(snapshots.project, name), await _as_on_disk(context.project, name, file)
    if command.hunk is not None:
        wanted = without_hunk(path, wanted, now, command.hunk)
    before = await snapshots.take_only([name])
    if any(entry.mode == GITLINK for entry in (await entries_in(snapshots.store.git, before)).values() if entry):
        raise GitError(why_not_kept(path))
    async with _as_work_in_hand(context, path):
        await snapshots.restore({name: (now, wanted)})
    work = e.WorkSpan(before, await snapshots.take_only([name]), (name,), reversal=True)
    context.emit(e.ChangeReverted(path, str(snapshots.project), work), e.ModelNote(prompt("reverted", path=path)))


async def undo_revert(context: RunContext) -> None:
    """Bring back what the last revert took out, and keep any later change of the file."""
    last = context.state.work.reverts[-1]
    checkout = await ChangeReader(context.state, context.checkouts).checkout()
    roots = await working_tree(context.project), checkout.copy.slot.tree if checkout else None
    if Path(last.root) not in roots:
        context.emit(e.RevertUndone())
        raise GitError(tr("{path} was reverted in a checkout that the session has left since.", path=last.path))
    snapshots = Snapshots(Path(last.root))
    reversal = await plan_reversal(snapshots, [last.work])
    if reversal.stuck:
        raise Conflict([last.path])
    async with _as_work_in_hand(context, last.path):
        await snapshots.restore(reversal.changes)
    context.emit(e.RevertUndone(), e.ModelNote(prompt("revert-undone", path=last.path)))


async def _as_on_disk(project: Path, name: str, file: ChangedFile) -> Version | None:
    """The file as it was before the change, through git's filters and line-end rules if it comes from git."""
    if file.before is None or not file.from_git:
        return file.before
    repository = await Repository.of(project)
    await repository.programs.check_filters(repository.git, [name])
    blob = await repository.git.line("hash-object", "-w", "--no-filters", "--stdin", stdin=file.before.data)
    return (await as_checked_out(repository, {name: Entry(file.before.mode, blob)}))[name]


@contextlib.asynccontextmanager
async def _as_work_in_hand(context: RunContext, path: str) -> AsyncIterator[None]:
    """Count a change as work of a run in place that has changed the file, or its commit would ignore it."""
    run, recorder = context.state.run, context.checkouts.recorder
    if not (run and any(path in span.paths for span in run.work)):
        yield
        return
    async with recorder.writing(by_command=False, edits=[path]):
        context.emit(e.FileEdited(path))
        yield
    await recorder.close_span()
