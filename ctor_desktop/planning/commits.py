"""Closes a finished task with one commit, exactly once whenever the app is killed."""

import re
import shlex
from functools import partial
from pathlib import Path

from ctor_desktop.language import tr
from ctor_desktop.permissions.effects import Runs
from ctor_desktop.plan_file.document import Task
from ctor_desktop.planning.checks import evidence_of
from ctor_desktop.planning.files import PlanFile, load_plan
from ctor_desktop.planning.steps import settled
from ctor_desktop.planning.work import files_of, measured, touched
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.run import Run
from ctor_desktop.tools.tool import Context, Preview, ToolError
from ctor_desktop.workspace import commits
from ctor_desktop.workspace.git import GitError
from ctor_desktop.workspace.paths import inside, shown
from ctor_desktop.workspace.processes import Finished, Process, ProcessError

ATTEMPTS = 3  # HEAD may move between making a commit and landing it
_NUMBERING = re.compile(
    r"^(?:(?:task|phase|step|part|任务|任務) ?)?\d[\d.]*(?:\s*[:：.)、–—-]\s*|(?<=\.)\s+)", re.IGNORECASE
)


async def close_task(context: Context, run: Run, current: PlanFile, task: Task) -> e.TaskClosed | e.StepFailed:
    files = files_of(run.work[task.key])
    outcome: e.TaskClosed | e.StepFailed
    try:
        outcome = (
            await _commit(context, run, current, task) if run.commits else e.TaskClosed(task.key, task.title, "", files)
        )
    except (GitError, ProcessError, ToolError) as error:
        outcome = e.TaskClosed(task.key, task.title, "", files, str(error))
    unearned = _unearned(run, task, outcome)
    if unearned:
        load_plan(current.path).ticked(unearned, done=False)
    skips = [settled(step, "skipped") for step in task.steps if step.key in unearned]
    context.emit(*(skips if isinstance(outcome, e.TaskClosed) else ()), outcome)
    if isinstance(outcome, e.TaskClosed) and outcome.commit:
        await _after_commit(context)
    return outcome


def subject_of(title: str) -> str:
    return _NUMBERING.sub("", title) or title


def _unearned(run: Run, task: Task, outcome: e.TaskClosed | e.StepFailed) -> set[str]:
    """The ticks that a missing commit takes back."""
    if isinstance(outcome, e.TaskClosed) and not outcome.problem:
        return set()
    bases = ("commit", "children") if isinstance(outcome, e.StepFailed) else ("commit",)
    keys = {step.key for step in task.steps if step.key in run.settled and run.settled[step.key].basis in bases}
    return keys | {outcome.key} if isinstance(outcome, e.StepFailed) else keys


async def _commit(context: Context, run: Run, current: PlanFile, task: Task) -> e.TaskClosed | e.StepFailed:
    if run.hook_waived:
        raise GitError(tr("A hook refused the commit, and you chose to go on. Commit the work yourself."))
    project = context.situation.project
    plan = current.path if inside(current.path, project) else None
    name = shown(current.path, project) if plan else current.path.name
    message = f"{subject_of(task.title)}\n\nPlan: {name}\nPlan-Task: {task.title}\n"
    prepared = run.prepared if run.prepared and run.prepared.task == task.key else None
    for _ in range(ATTEMPTS):
        if prepared is None:
            paths = touched(run)
            before = await context.checkpoints.take(paths) if paths else ""
            try:
                made = await commits.prepare(
                    project, context.checkpoints, run.work[task.key], plan, message, partial(_run_hook, context)
                )
            except commits.HookRefused as refusal:
                if paths:  # a hook often mends the files and then refuses
                    context.emit(await measured(context, e.WorkBegan(before, paths)))
                return _refused(run, task, refusal)
            if made is None:
                return e.TaskClosed(task.key, task.title)
            by_hooks = await measured(context, e.WorkBegan(before, paths)) if paths else None
            context.emit(prepared := e.CommitPrepared(task.key, made.commit, made.files, by_hooks))
        if await commits.land(project, prepared.commit):
            return e.TaskClosed(task.key, task.title, prepared.commit, prepared.files)
        prepared = None
    raise GitError(tr("HEAD kept moving while the commit was made. Commit the work yourself."))


def _refused(run: Run, task: Task, refusal: commits.HookRefused) -> e.StepFailed:
    """The task's last step of real work is open again, so that finishing it tries the commit again."""
    mine = [step for step in run.settled.values() if step.task == task.key]
    last = next((step for step in reversed(mine) if step.basis not in ("commit", "children", "skipped")), mine[-1])
    evidence = evidence_of(tr("{hook} hook", hook=refusal.hook), Finished(refusal.status, refusal.output.encode()))
    return e.StepFailed(
        last.key, last.number, last.text, tr("the {hook} hook refused the commit", hook=refusal.hook), evidence, True
    )


async def _run_hook(context: Context, process: Process, writable: tuple[Path, ...]) -> Finished:
    line = shlex.join(process.argv)
    await context.authorize(Runs(line, approved=True), preview=Preview(tr("Run a git hook"), line), tool="shell")
    return await context.run(process, writable)


async def _after_commit(context: Context) -> None:
    try:
        await commits.post_commit(context.situation.project, partial(_run_hook, context))
    except (GitError, ProcessError, ToolError) as error:
        context.emit(e.Told(tr("The post-commit hook did not run. {error}", error=error), "warning"))
