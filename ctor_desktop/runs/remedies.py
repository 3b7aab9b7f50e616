"""Does what the person chose when a run was blocked."""

import re
from dataclasses import replace
from pathlib import Path

from ctor_desktop.assets import prompt
from ctor_desktop.checkout.checkout import CommitRefused
from ctor_desktop.checkout.checkouts import CheckoutGone
from ctor_desktop.checkout.in_place import commit_files, land_from_folder
from ctor_desktop.checkout.landing import BranchKeptMoving
from ctor_desktop.checkout.versions import read_version
from ctor_desktop.git.command import GitError, name_files
from ctor_desktop.git.repository import Repository
from ctor_desktop.language import tr
from ctor_desktop.plan_file.document import parse_plan
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.requests import Blocked, Unblock, new_request_id
from ctor_desktop.protocol.run import Run
from ctor_desktop.runs import steps
from ctor_desktop.runs.commit_requests import commit_request
from ctor_desktop.runs.context import RunContext
from ctor_desktop.runs.ending import end_run
from ctor_desktop.runs.files import load_plan, progress_news
from ctor_desktop.runs.moving import move_into_folder
from ctor_desktop.runs.placement import brief_in_place
from ctor_desktop.tools.tool import ToolError

_CONVENTIONAL = re.compile(r"\w+(\(.+\))?!?: ")


def remedy_events(run: Run | None, blocked: Blocked, answer: Unblock) -> list[e.Event]:
    """What is recorded together with the answer. The turn that follows ticks and commits."""
    words = f"\nThey add: {answer.note}" if answer.note.strip() else ""
    if run and answer.remedy == "no-hooks":
        return [*run.reopened, e.ModelNote(prompt("unblock-no-hooks") + words)]
    if run and (broken := run.broken_check) and answer.remedy == "skip" and blocked.step == broken.key:
        note = e.ModelNote(prompt("unblock-waived", command=broken.evidence.command) + words)
        return [e.CheckWaived(broken.evidence), *run.reopened, note]
    if answer.remedy in ("grant", "outside"):
        text = prompt(f"unblock-{answer.remedy}", grants=", ".join(answer.grants), command=blocked.command)
        return [e.ModelNote(text + words)]
    if blocked.resumable or answer.remedy not in ("retry", "skip", "done", "change"):
        return (
            [e.ModelNote(f"[CTOR] The person says: {answer.note}")] if words and answer.remedy != "commit-mine" else []
        )
    plan = parse_plan(run.text, Path(run.path)) if run else None
    step = next((step for step in plan.steps if step.key == blocked.step), None) if plan else None
    if step is None:
        return [e.ModelNote(prompt("go-on" if blocked.spending or blocked.step else "unblock-calls") + words)]
    note = e.ModelNote(prompt(f"unblock-{answer.remedy}", step=step.number) + words)
    if answer.remedy in ("skip", "done"):
        return [steps.settled(step, "skipped" if answer.remedy == "skip" else "person"), note]
    return [note]


async def apply_remedy(context: RunContext, run: Run, blocked: Blocked, answer: Unblock) -> bool:
    """Do the part of a remedy that takes time. True if the run goes on."""
    match answer.remedy:
        case "end":
            await end_run(context, run, bring=True, or_set_aside=True)
            return False
        case "in-place":
            return await _work_in_place(context, run, blocked)
        case "leave-out":
            context.emit(e.RunPlaced(True))
        case "commit-mine":
            return await _commit_theirs(context, run, blocked, answer.note)
        case "here":
            context.emit(e.RunPlaced(True, await (await Repository.of(context.project)).branch()))
        case "merge":
            await _hand_over_conflict(context, run)
        case "retry" if blocked.resumable:
            await _replace_lost_checkout(context, run)
    return True


async def _work_in_place(context: RunContext, run: Run, blocked: Blocked) -> bool:
    """Let the run go on in the person's folder, or ask again if its work cannot be brought there."""
    try:
        await move_into_folder(context, run)
    except GitError as error:
        detail = tr("The run's work cannot be brought into your folder, and stays in its checkout.")
        context.emit(e.Asked(new_request_id(), "", replace(blocked, detail=f"{detail}\n{error}")))
        return False
    await brief_in_place(context, run)
    return True


async def _commit_theirs(context: RunContext, run: Run, blocked: Blocked, message: str) -> bool:
    """Commit the person's changes in the files that the plan names, by the same safe path as a task's."""
    project, current = context.project, load_plan(Path(run.path))
    try:
        if not message.strip():
            subjects = await (await Repository.of(project)).subjects(1)
            conventional = subjects and _CONVENTIONAL.match(subjects[0])
            message = "chore: save work in progress" if conventional else "Save work in progress"
        request = replace(await commit_request(context, run, message, current.plan), plan=None)
        copy = await context.checkouts.fresh_copy(current.path, current.plan)
        commit = await commit_files(copy, {path: read_version(project, path) for path in blocked.files}, request)
        if commit and not await land_from_folder(copy, context.checkouts.recorder, commit):
            raise BranchKeptMoving
    except (CommitRefused, GitError, ToolError) as error:
        detail = tr("Your changes in {files} could not be committed.", files=name_files(blocked.files))
        context.emit(e.Asked(new_request_id(), "", replace(blocked, detail=f"{detail}\n{error}")))
        return False
    if commit:
        subject = message.partition("\n")[0]
        context.emit(e.UserNotice(tr("Committed {commit}: {subject}", commit=commit.id[:7], subject=subject)))
    context.emit(e.RunPlaced(True))
    return True


async def _hand_over_conflict(context: RunContext, run: Run) -> None:
    """Merge the branch into the checkout with conflict markers, and open the step that ended the task again."""
    checkout = await context.checkouts.reopen(run)
    if checkout is None or not (marked := await checkout.follow_branch(with_markers=True)):
        return
    pending = [step for step in run.settled.values() if step.key in run.unticked]
    evidence = e.Evidence("git rebase", 1, "\n".join(marked), 0)
    if pending:
        first, others = pending[0], tuple(step.key for step in pending[1:])
        reason = tr("new commits on the branch conflict with the task")
        context.emit(e.StepFailed(first.key, first.number, first.text, reason, evidence, reopens=others))
    context.emit(e.ModelNote(prompt("unblock-merge", files=name_files(marked))))


async def _replace_lost_checkout(context: RunContext, run: Run) -> None:
    try:
        await context.checkouts.reopen(run)
    except CheckoutGone:
        lost = tuple(
            key for key, step in run.settled.items() if step.task in run.open_tasks and key not in run.saved_steps
        )
        slot = run.slot
        load_plan(Path(run.path)).ticked(lost, done=False)
        context.emit(e.CheckoutClosed(run.path), e.StepsReopened(lost), e.ModelNote(prompt("checkout-lost")))
        context.emit(*progress_news(run))
        await context.checkouts.release(slot)
    except GitError:  # the turn will meet it again, and say so
        return
