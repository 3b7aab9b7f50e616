"""What is done in a run, and how well it is proven. The dock, the strip, the report and `ctor` all show this."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path

from ctor_desktop.plan_file.document import Plan, Step, Task, parse_plan
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.run import Run, TaskRecord, shown_title
from ctor_desktop.protocol.state import SessionState
from ctor_desktop.runs.proof.untouched import untouched_files
from ctor_desktop.system.paths import shown


class StepState(Enum):
    OPEN = auto()
    VERIFIED = auto()
    UNVERIFIED = auto()  # done with no check, or on somebody's word
    IMPLIED = auto()  # done through its children or the task's commit, so it needs no proof of its own
    SKIPPED = auto()


class TaskState(Enum):
    OPEN = auto()
    NEXT = auto()  # the task in hand of a paused run
    WORKING = auto()
    WAITING = auto()  # for the person
    NOT_LANDED = auto()  # its checks have passed, but its commit is not on the branch
    DONE = auto()
    UNVERIFIED = auto()
    DONE_BEFORE = auto()  # it was ticked before this run began
    SKIPPED = auto()
    BROKEN = auto()  # one of its checks failed when it was run again
    UNDONE = auto()


class RunState(Enum):
    WORKING = auto()
    WAITING = auto()
    PAUSED = auto()
    FINISHED = auto()  # every required step is done, all the work has landed, and no check is known to fail
    ENDED = auto()  # it is over, but short of that


@dataclass(frozen=True)
class StepStatus:
    step: Step
    state: StepState
    latest: e.StepSettled | e.StepFailed | None

    @property
    def done(self) -> bool:
        return self.state not in (StepState.OPEN, StepState.SKIPPED)

    @property
    def owed(self) -> bool:
        """Whether the run cannot finish without this step."""
        return self.state is StepState.OPEN and not self.step.optional


@dataclass(frozen=True)
class TaskStatus:
    key: str
    title: str
    state: TaskState
    steps: tuple[StepStatus, ...]
    record: TaskRecord | None
    can_undo: bool  # or redo, if it is undone

    @property
    def proof(self) -> e.Proof | None:
        """What its evidence shows, once it is finished and unless it is undone."""
        record = self.record
        return record.closed.proof if record and record.closed and not record.undone else None


@dataclass(frozen=True)
class RunStatus:
    plan: Plan  # as it was approved or started
    state: RunState
    tasks: tuple[TaskStatus, ...]
    current: str | None  # the key of the task in hand
    complete: bool  # nothing is left to do or to mend
    doubts: tuple[e.Doubt, ...]  # Look at these

    @property
    def steps(self) -> list[StepStatus]:
        return [step for task in self.tasks for step in task.steps]

    @property
    def done(self) -> int:
        return sum(step.done for step in self.steps)

    def count(self, state: StepState) -> int:
        return sum(step.state is state for step in self.steps)


def run_status(session: SessionState, run: Run) -> RunStatus:
    """Work out the state of each step, each task and the whole run from the journal."""
    plan, rules = parse_plan(run.text, Path(run.path)), _Rules(session, run)
    steps = {task.key: tuple(map(rules.step, task.steps)) for task in plan.tasks}
    unfinished = (key for key, own in steps.items() if any(step.owed for step in own))
    current = run.follow_up.task if run.follow_up else None if run.finished else next(unfinished, None)
    tasks = [rules.task(task, steps[task.key], task.key == current) for task in plan.tasks]
    tasks += [
        rules.task(Task(key, shown_title(closed.title), (), 0, 0), (), False) for key, closed in run.follow_ups.items()
    ]
    if run.follow_up and current not in run.tasks:
        title = shown_title(run.follow_up.title)
        tasks.append(TaskStatus(run.follow_up.task, title, rules.activity(), (), None, False))
    complete = not any(_falls_short(task) for task in tasks)
    if run.finished:
        state = RunState.FINISHED if complete and not run.ended_early else RunState.ENDED
    else:
        state = RunState.WAITING if session.waiting else RunState.WORKING if session.turn_open else RunState.PAUSED
    return RunStatus(plan, state, tuple(tasks), current, complete, _doubts(run, plan, complete))


def _doubts(run: Run, plan: Plan, complete: bool) -> tuple[e.Doubt, ...]:
    """What the person should look at, with the files that the plan does not name last."""
    standing = [task for task in run.tasks.values() if not task.undone]
    doubts = [doubt for task in standing for doubt in task.doubts]
    doubts += [e.Doubt("waived", command, each.output) for command, each in run.checks.waived.items()]
    doubts += [e.Doubt("untouched", path) for path in untouched_files(plan, run.closed)] if complete else []
    unexamined = {path for task in standing if task.closed and not task.closed.proof for path in task.files}
    paths = sorted(unexamined - {shown(Path(run.path), Path(run.project))})
    doubts += [e.Doubt("unnamed", path) for path in paths if not plan.mentions(path)]
    return tuple(sorted(dict.fromkeys(doubts), key=lambda doubt: doubt.kind == "unnamed"))


def _falls_short(task: TaskStatus) -> bool:
    if task.state in (TaskState.NOT_LANDED, TaskState.BROKEN):
        return True
    return any(step.owed or step.state is StepState.SKIPPED for step in task.steps)


class _Rules:
    """The rules that give a step or a task its state."""

    def __init__(self, session: SessionState, run: Run) -> None:
        self._session = session
        self._run = run
        self._failures = {failure.key: failure for failure in run.failures}
        self._ticked = set(run.progress.ticked)
        self._empty = {*run.progress.unticked, *run.unticked}  # boxes that the file does not have ticked
        results = run.rechecked.results if run.rechecked else ()
        self._broken = {key for result in results if result.objection for key in result.steps}

    def step(self, step: Step) -> StepStatus:
        settled = self._run.settled.get(step.key)
        if step.key in self._empty:
            return StepStatus(step, StepState.OPEN, settled if step.key in self._run.unticked else None)
        if step.key in self._ticked or (step.done and settled is None):
            by_hand = e.StepSettled(step.key, step.number, step.text, step.task, "person")
            return StepStatus(step, StepState.UNVERIFIED, None if step.done else by_hand)
        if settled is None:
            return StepStatus(step, StepState.OPEN, self._failures.get(step.key))
        if any(not each.must_fail and each.command in self._run.checks.waived for each in settled.evidence):
            return StepStatus(step, StepState.UNVERIFIED, replace(settled, basis="unverified"))
        return StepStatus(step, _BY_BASIS[settled.basis], settled)

    def task(self, task: Task, steps: tuple[StepStatus, ...], in_hand: bool) -> TaskStatus:
        run, record = self._run, self._run.tasks.get(task.key)
        has_work = bool(record and record.closed and (record.commits or record.work))
        can_undo = has_work and not run.left_worktree
        return TaskStatus(task.key, task.title, self._task_state(task, steps, in_hand), steps, record, can_undo)

    def _task_state(self, task: Task, steps: tuple[StepStatus, ...], in_hand: bool) -> TaskState:
        run, record = self._run, self._run.tasks.get(task.key)
        closed = record.closed if record else None
        if record and record.undone:
            return TaskState.UNDONE
        if any(step.key in self._broken for step in task.steps):
            return TaskState.BROKEN
        owed = [step.step.key for step in steps if step.owed]
        checked = task.key in run.open_tasks and not run.finished and set(owed) <= set(run.unticked)
        if checked or (closed and closed.problem):
            return TaskState.WORKING if checked and self.activity() is TaskState.WORKING else TaskState.NOT_LANDED
        if owed:
            return self.activity() if in_hand else TaskState.OPEN
        return _finished_state(steps, closed, run.finished)

    def activity(self) -> TaskState:
        """The state of the task in hand."""
        session = self._session
        if session.active_run is not self._run:
            return TaskState.NEXT
        return TaskState.WAITING if session.waiting else TaskState.WORKING if session.turn_open else TaskState.NEXT


def _finished_state(steps: tuple[StepStatus, ...], closed: e.TaskClosed | None, run_finished: bool) -> TaskState:
    """The state of a task that owes no step."""
    states = {step.state for step in steps if step.latest}
    if steps and not states:
        if any(step.done for step in steps):
            return TaskState.DONE_BEFORE
        return TaskState.SKIPPED if run_finished else TaskState.OPEN  # all its steps are optional
    if states == {StepState.SKIPPED}:
        return TaskState.SKIPPED
    checked = [step for step in steps if isinstance(step.latest, e.StepSettled) and step.latest.evidence]
    proven = not steps or (StepState.VERIFIED in states and (not checked or checked[-1].state is StepState.VERIFIED))
    return TaskState.DONE if proven and (closed is None or closed.verified) else TaskState.UNVERIFIED


_BY_BASIS: dict[e.Basis, StepState] = {
    "verified": StepState.VERIFIED,
    "unverified": StepState.UNVERIFIED,
    "person": StepState.UNVERIFIED,
    "children": StepState.IMPLIED,
    "commit": StepState.IMPLIED,
    "skipped": StepState.SKIPPED,
}
