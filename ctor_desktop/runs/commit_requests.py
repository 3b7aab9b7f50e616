"""The message of a task's commit, and the terms on which its hooks run."""

import contextlib
import re
from collections.abc import Sequence
from pathlib import Path

from ctor_desktop.checkout.checkout import CommitRequest
from ctor_desktop.git.repository import Repository
from ctor_desktop.language import tr
from ctor_desktop.modes import Mode, SandboxProfile
from ctor_desktop.permissions.effects import Runs
from ctor_desktop.plan_file.document import Plan, Task, parse_plan
from ctor_desktop.plan_file.ticks import differs_only_in_white_space
from ctor_desktop.protocol.run import Run
from ctor_desktop.runs.context import RunContext
from ctor_desktop.runs.files import load_plan, with_ticks
from ctor_desktop.system.files import FileError
from ctor_desktop.system.paths import inside, shown
from ctor_desktop.tools.tool import Preview, ToolError

_TRAILER_LENGTH = 100  # commitlint's usual limit for a line
_NUMBERING = re.compile(
    r"^(?:(?:task|phase|step|part|任务|任務) ?)?\d[\d.]*(?:\s*[:：.)、–—-]\s*|(?<=\.)\s+)", re.IGNORECASE
)


def subject_of(title: str) -> str:
    """A task's title without its number."""
    return _NUMBERING.sub("", title) or title


def task_message(run: Run, task: Task, waived: bool) -> str:
    """The agent's message or else the task's title, with trailers that name the plan and the task.

    A follow-up with no message takes the subject of the agent's last one, which has passed the project's hooks.
    """
    given = [
        step.message for step in run.settled.values() if step.message and (step.task == task.key or not task.steps)
    ]
    if task.steps:
        text = given[-1] if given else subject_of(task.title)
    elif run.follow_up and run.follow_up_message:
        text = run.follow_up_message
    else:
        text = given[-1].partition("\n")[0] if given else f"Follow up on: {run.progress.title}"
    path, project = Path(run.path), Path(run.project)
    trailers = [f"Plan: {shown(path, project) if inside(path, project) else path.name}", f"Plan-Task: {task.title}"]
    if waived:
        trailers.append("Plan-Verified: no")
    return f"{text}\n\n" + "".join(f"{line[:_TRAILER_LENGTH].rstrip()}\n" for line in trailers)


async def commit_request(context: RunContext, run: Run, message: str, plan: Plan) -> CommitRequest:
    """The terms of a commit that holds `plan`, ticks included. Raises `ToolError` if the hooks may not run."""
    current = load_plan(Path(run.path))

    def accept_plan(given: bytes, formatted: bytes) -> bytes:
        """A formatter's white space goes into the commit, and into the person's file too."""
        if not differs_only_in_white_space(given, formatted):
            return given
        with contextlib.suppress(FileError):
            if (now := load_plan(current.path)).plan.text.split() == current.text.split():
                now.rewritten(
                    with_ticks(parse_plan(formatted.decode(now.file.encoding), now.path), run.unticked, done=False)
                )
        return formatted

    hooks = None if run.without_hooks else await _commit_hooks_sandbox(context)
    return CommitRequest(
        message,
        current.file.encode(plan.text),
        accept_plan,
        hooks,
        context.policy_context.settings.plan.signoff,
        context.secrets,
    )


async def plain_commit_request(context: RunContext, message: str, with_hooks: bool) -> CommitRequest:
    """The terms of a commit that the person makes, and that belongs to no plan."""
    hooks = await _commit_hooks_sandbox(context) if with_hooks else None
    return CommitRequest(
        message, None, lambda given, _: given, hooks, context.policy_context.settings.plan.signoff, context.secrets
    )


async def _commit_hooks_sandbox(context: RunContext) -> SandboxProfile | None:
    return await hooks_sandbox(context, await (await Repository.of(context.project)).hooks())


async def hooks_sandbox(context: RunContext, names: Sequence[str]) -> SandboxProfile | None:
    """Take git's hooks through the gate as an approved check is, since they can run code that the agent wrote."""
    if not names:
        return None
    policy = context.policy_context
    if policy.mode is Mode.PLAN:  # it is the person who commits, and the hooks must be able to write their copy
        if not policy.sandbox.writable:
            raise ToolError(tr("Leave plan mode first."))
        return SandboxProfile.PROJECT
    line = " && ".join(f"git hook run {name}" for name in names)
    await context.authorize(Runs(line, approved=True), preview=Preview(tr("Run the git hooks"), line), tool="shell")
    return context.profile
