"""Tries a plan's checks before any work, to show which can run and which prove something."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping

from ctor_desktop.language import tr
from ctor_desktop.plan_file.document import Plan, Step, Task
from ctor_desktop.plan_file.outcomes import could_not_run, missing
from ctor_desktop.plan_file.will_create import will_create
from ctor_desktop.protocol.events import CheckTried, TrialResult
from ctor_desktop.system.excerpts import last_lines
from ctor_desktop.system.processes import Finished

OUTPUT_LENGTH = 2_000


async def try_checks(
    plan: Plan, digest: str, known: Mapping[str, CheckTried], run: Callable[[str], Awaitable[Finished | str]]
) -> AsyncIterator[CheckTried]:
    """Try each command of the open steps once, except those that are `known` for this revision of the plan."""
    results = {command: tried.prospect for command, tried in known.items() if tried.digest == digest}
    to_prove = _tasks_to_prove(plan)
    for step in (step for step in plan.order if not step.done):
        for command in (check.command for check in step.checks):
            if command in results:
                continue
            result = await run(command)
            results[command], output = _judge(plan, step, result)
            proving_nothing = tuple(task.key for task in to_prove if _all_pass(task, results))
            withheld = result.withheld if isinstance(result, Finished) else ()
            yield CheckTried(digest, command, results[command], output, proving_nothing, withheld)


def _judge(plan: Plan, step: Step, result: Finished | str) -> tuple[TrialResult, str]:
    """What a trial of one command shows, and the end of its output."""
    if isinstance(result, str):
        return "not tried", result
    if result.status is None:
        return "not tried", tr("It ran out of time.")
    output = last_lines("\n".join(filter(None, [result.text.rstrip(), result.note])), OUTPUT_LENGTH)
    if result.status == 0:
        return "already passes", output
    if could_not_run(result.status, result.text) and not will_create(plan, step, missing(result.text)):
        return "cannot run", output
    return "fails now", output


def _tasks_to_prove(plan: Plan) -> list[Task]:
    """The tasks whose checks should fail before the work, or else they prove nothing.

    A task that is begun, or that expects a failure of its own, is not among them.
    """
    checked = [task for task in plan.tasks if any(step.checks for step in task.steps)]
    # The last checks are there to show that nothing broke, unless no task comes before theirs.
    if checked and checked[-1] is not plan.tasks[0]:
        checked.pop()
    return [
        task for task in checked if not any(step.done or any(c.must_fail for c in step.checks) for step in task.steps)
    ]


def _all_pass(task: Task, results: Mapping[str, TrialResult]) -> bool:
    return all(results.get(check.command) == "already passes" for step in task.steps for check in step.checks)
