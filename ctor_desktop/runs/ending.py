"""The end of a run, whether it has finished or the person gives it up."""

import contextlib
from dataclasses import replace
from pathlib import Path

from ctor_desktop.assets import prompt
from ctor_desktop.checkout.branches import set_aside
from ctor_desktop.checkout.checkouts import CheckoutGone
from ctor_desktop.checkout.landing import bring_changes
from ctor_desktop.checkout.own import OwnCheckout, finish_landing_recorded
from ctor_desktop.checkout.packages import missing_installs
from ctor_desktop.git.command import Git, GitError, name_files
from ctor_desktop.git.repository import Repository
from ctor_desktop.language import tr
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.requests import FileChoice, FilesChosen
from ctor_desktop.protocol.run import Run
from ctor_desktop.runs.context import RunContext
from ctor_desktop.runs.files import load_plan, progress_news
from ctor_desktop.runs.report import Extras, report
from ctor_desktop.runs.status import run_status
from ctor_desktop.system.files import FileError


async def finish_run(context: RunContext, run: Run, early: bool = False) -> None:
    """Write the report, and go back to the person's folder."""
    checkouts, slot, extras = context.checkouts, run.slot, Extras()
    in_sandbox = checkouts.private_packages()
    with contextlib.suppress(CheckoutGone):
        if checkout := await checkouts.reopen(run):
            landed = {path for task in run.tasks.values() if not task.undone for path in task.files}
            installs = missing_installs(checkout.copy, landed, in_sandbox)
            extras = Extras(await offer_ignored_files(context, checkout), installs)
    if run.commits and not run.own_checkout and run.edited:
        names = {path for path in run.edited if not path.startswith("../") and str(Path(run.project, path)) != run.path}
        extras = Extras(tuple(sorted(await Git(context.project).ignored(names))))
    if not run.own_checkout:
        extras = replace(extras, installs=missing_installs(None, (), in_sandbox))
    status = run_status(context.state, run)
    ended: e.Event = e.RunFinished(report(run, status, extras), status.complete and not early, bool(status.doubts))
    if run.follow_up and run.follow_up.task not in run.tasks:
        ended = e.FollowUpDropped()
    context.emit(ended, e.ModelNote(prompt("run-over")))
    await checkouts.release(slot)


async def end_run(context: RunContext, run: Run, bring: bool, or_set_aside: bool = False) -> None:
    """Give a run up. Its unfinished work comes into the person's folder, or is kept under `refs/discarded/`."""
    if run.own_checkout:
        repository = await Repository.of(context.project)
        if run.prepared:
            await finish_landing_recorded(repository, context.checkouts.recorder, run.prepared.files)
        if work := await context.checkouts.save(run):
            try:
                brought = bring and not context.state.worktree and await _bring(context, repository, work)
            except GitError as error:
                if not or_set_aside:
                    raise
                context.emit(e.UserNotice(str(error), "warning"))
                brought = False
            if not brought:
                await _set_aside(context, run, repository, work)
    await finish_run(context, run, early=True)


async def _bring(context: RunContext, repository: Repository, work: str) -> bool:
    differences = await repository.git.differences(f"{work}^", work)
    files = sorted(map(repository.to_project, differences))
    async with context.checkouts.recorder.recording(files):
        await bring_changes(repository, differences)
    context.emit(
        e.UserNotice(tr("The unfinished work is now in your folder, uncommitted: {files}.", files=name_files(files)))
    )
    return True


async def _set_aside(context: RunContext, run: Run, repository: Repository, work: str) -> None:
    """Keep the unfinished work under a ref, and open its steps again, since it is not in the project."""
    ref = await set_aside(repository, work, Path(run.path))
    undone = tuple(key for key, step in run.settled.items() if step.task in run.open_tasks)
    with contextlib.suppress(FileError):  # a plan that is gone has no ticks to mend
        load_plan(Path(run.path)).ticked(undone, done=False)
    notice = tr("The unfinished work is set aside as {ref}. `git cherry-pick -n {ref}` brings it back.", ref=ref)
    context.emit(e.StepsReopened(undone), e.UserNotice(notice))
    context.emit(*progress_news(run))


async def offer_ignored_files(context: RunContext, checkout: OwnCheckout) -> tuple[str, ...]:
    """Ask about the files that an edit tool wrote and git ignores. Returns those that the person declines."""
    files = await checkout.edits_left_out()
    if not files:
        return ()
    detail = tr("The agent wrote these in its own checkout, and no commit can hold them.")
    answer = await context.ask(
        FileChoice(tr("Which ignored files should come into your folder?"), detail, tuple(files))
    )
    assert isinstance(answer, FilesChosen)
    chosen = {file.path: change for file, change in files.items() if file.path in answer.paths}
    await checkout.bring_files(chosen)
    return tuple(file.path for file in files if file.path not in chosen)
