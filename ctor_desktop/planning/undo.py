"""Undoing a finished task, and taking that back. History is never rewritten: a new commit reverses the old."""

from collections.abc import Callable, Sequence
from pathlib import Path

from ctor_desktop.assets import prompt
from ctor_desktop.language import tr
from ctor_desktop.planning.commits import ATTEMPTS, subject_of
from ctor_desktop.planning.files import load_plan
from ctor_desktop.planning.report import report
from ctor_desktop.planning.steps import required_open
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.run import Run
from ctor_desktop.workspace import commits
from ctor_desktop.workspace.checkpoints import Checkpoints
from ctor_desktop.workspace.git import GitError
from ctor_desktop.workspace.paths import inside
from ctor_desktop.workspace.processes import Finished, Process
from ctor_desktop.workspace.restore import reverse

Begin = Callable[[e.WorkBegan], None]  # records which files are about to change, in case of a crash


async def undo_task(checkpoints: Checkpoints, run: Run, closed: e.TaskClosed, begin: Begin) -> list[e.Event]:
    current = load_plan(Path(run.path))  # before anything changes, in case it cannot be read
    work = await reverse(checkpoints, run.tasks[closed.task].work, begin)
    current = current.ticked((key for key, step in run.settled.items() if step.task == closed.task), done=False)
    message = f'Revert "{subject_of(closed.title)}"\n\nThis reverts commit {closed.commit}.\n'
    commit, problem = await commit_now(checkpoints, [work], current.path, message) if closed.commit else ("", "")
    note = e.Noted(prompt("task-undone", title=closed.title))
    return [e.TaskUndone(closed.task, closed.title, work, commit, problem), current.progress, note]


async def redo_task(checkpoints: Checkpoints, run: Run, undone: e.TaskUndone, begin: Begin) -> list[e.Event]:
    current = load_plan(Path(run.path))
    work = await reverse(checkpoints, [undone.work], begin)
    current = current.ticked(step.key for step in run.tasks[undone.task].undone_steps if step.basis != "skipped")
    message = f'Reapply "{subject_of(undone.title)}"\n\nThis reverts commit {undone.commit}.\n'
    commit, problem = await commit_now(checkpoints, [work], current.path, message) if undone.commit else ("", "")
    note = e.Noted(prompt("task-redone", title=undone.title))
    return [e.TaskRedone(undone.task, undone.title, work, commit, problem), current.progress, note]


def finishing_events(run: Run) -> list[e.Event]:
    """Redoing the last open task leaves nothing to resume."""
    plan = load_plan(Path(run.path)).plan
    return [] if run.finished or run.work or required_open(plan, run) else [e.RunFinished(report(run, plan))]


async def commit_now(
    checkpoints: Checkpoints, work: Sequence[e.Worked], plan: Path | None, message: str
) -> tuple[str, str]:
    """The commit, or why the change stays in the tree. As with `git revert`, no hook has a say."""
    project = checkpoints.project
    plan = plan if plan and inside(plan, project) else None
    try:
        for _ in range(ATTEMPTS):
            prepared = await commits.prepare(project, checkpoints, work, plan, message, _skip_hook)
            if prepared is None or await commits.land(project, prepared.commit):
                return prepared.commit if prepared else "", ""
    except GitError as error:
        return "", str(error)
    return "", tr("HEAD kept moving while the commit was made.")


async def _skip_hook(_process: Process, _writable: tuple[Path, ...]) -> Finished:
    return Finished(0, b"")
