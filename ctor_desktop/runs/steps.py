"""Which steps of a running plan are open, and which are settled by others. Nothing here touches a file.

A step is settled once the run has recorded it as done or skipped. Its box is ticked when its task has landed.
"""

from collections import defaultdict
from collections.abc import Iterator

from ctor_desktop.assets import prompt
from ctor_desktop.plan_file.document import Plan, Step, Task
from ctor_desktop.protocol.events import Basis, Evidence, Renames, StepSettled
from ctor_desktop.protocol.run import FOLLOW_UP, FOLLOW_UP_TITLE, Run


def is_skipped(step: Step, run: Run | None) -> bool:
    settled = run.settled.get(step.key) if run else None
    return not step.done and settled is not None and settled.basis == "skipped"


def is_open(step: Step, run: Run | None) -> bool:
    return not step.done and not is_skipped(step, run)


def required_open(plan: Plan, run: Run | None) -> list[Step]:
    """The open steps that are not optional, in the order that they must be finished."""
    return [step for step in plan.order if is_open(step, run) and not step.optional]


def first_blocker(plan: Plan, run: Run, step: Step) -> Step | None:
    """An open step that must be finished before this one."""
    for earlier in plan.order:
        if earlier is step:
            break
        if is_open(earlier, run) and not earlier.optional:
            return earlier
    return None


def settled(step: Step, basis: Basis, *evidence: Evidence) -> StepSettled:
    return StepSettled(step.key, step.number, step.text, step.task, basis, evidence)


def ticked_from_outside(plan: Plan, run: Run, earlier: Plan) -> list[StepSettled]:
    was_open = {step.key for step in earlier.steps if not step.done}
    proven = run.done
    return [
        settled(step, "person") for step in plan.order if step.done and step.key in was_open and step.key not in proven
    ]


def implied(plan: Plan, run: Run, at_start: Plan) -> Iterator[StepSettled]:
    """Steps that are settled without a call of their own: ticked from outside, by their children, or by a commit."""
    yield from ticked_from_outside(plan, run, at_start)
    for step in plan.order:
        if is_open(step, run) and not step.checks and (basis := _by_children(plan, run, step)):
            yield settled(step, basis)
    upcoming = required_open(plan, run)
    closing = [step for step in upcoming if step.task == upcoming[0].task and not step.children]
    if run.commits and closing and closing[0].task in run.open_tasks and all(step.says_commit for step in closing):
        yield from (settled(step, "commit") for step in closing)


def ready_to_close(plan: Plan, run: Run) -> list[Task]:
    """The begun tasks whose work is due for its commit: they owe no step, and nor does any task before them."""
    ready = []
    for task in plan.tasks:
        if any(is_open(step, run) and not step.optional for step in task.steps):
            break
        if task.key in run.open_tasks:
            ready.append(task)
    return ready


def follow_up_task(run: Run) -> Task:
    """The task that takes in what has changed since the plan's last one."""
    key, title = (run.follow_up.task, run.follow_up.title) if run.follow_up else (FOLLOW_UP, FOLLOW_UP_TITLE)
    return Task(key, title, (), 0, 0)


def renames(old: Plan, new: Plan) -> Renames:
    """The keys that differ only because a heading was reworded: the steps under it have the same text and checks."""
    old_keys, new_keys = ({step.key for step in plan.steps} for plan in (old, new))
    gone: dict[object, list[Step]] = defaultdict(list)
    for step in old.steps:
        if step.key not in new_keys:
            gone[step.text, step.checks].append(step)
    old_tasks, new_tasks = ({task.key for task in plan.tasks} for plan in (old, new))
    names = {}
    for step in new.steps:
        if step.key not in old_keys and (alike := gone[step.text, step.checks]):
            before = alike.pop(0)
            names[before.key] = step.key
            if before.task not in new_tasks and step.task not in old_tasks:
                names.setdefault(before.task, step.task)
    return tuple(names.items())


def next_words(plan: Plan, run: Run | None) -> str:
    if run and run.follow_up:
        return "Finish the follow-up that the person asked for, and sum up."
    upcoming = required_open(plan, run)
    if not plan.total:
        return prompt("run-no-steps")
    if not upcoming:
        return "That was the last step. Run the tests and lint of what you touched, unless a check just did. Sum up."
    step = upcoming[0]
    checks = (f"\n{'Verify fails' if check.must_fail else 'Verify'}: {check.command}" for check in step.checks)
    return f"Next is step {step.number} of {plan.total}: {step.text}{''.join(checks)}"


def _by_children(plan: Plan, run: Run, parent: Step) -> Basis | None:
    children = [plan.steps[number - 1] for number in parent.children]
    required = [child for child in children if not child.optional] or children
    if any(is_open(child, run) for child in required) or not any(child.key in run.settled for child in children):
        return None
    return "children" if all(child.done for child in required) else "skipped"
