"""The state of a plan's run, built by applying its session's events in order."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from ctor_desktop.language import tr
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.challenge import ChallengeRecord
from ctor_desktop.protocol.check_history import CheckHistory
from ctor_desktop.protocol.requests import Approval, Blocked, ModelChoice, Remedy, Unblock

FOLLOW_UP = "follow-up"  # the key of the task that holds what changed after the plan's last; later ones add a number
FOLLOW_UP_TITLE = "Follow-up"  # as it is stored and committed; later ones add a number
NO_PLAN = "."  # the path of the `Run` that stands for what a session does in its own checkout between runs
_FOLLOW_UP_KEY = re.compile(rf"{FOLLOW_UP}( \d+)?")
_FOLLOW_UP_TITLE = re.compile(rf"{FOLLOW_UP_TITLE}(?: (\d+))?")


def shown_title(title: str) -> str:
    """A task's title as the person reads it, which for a follow-up is in their language."""
    if not (found := _FOLLOW_UP_TITLE.fullmatch(title)):
        return title
    return tr("Follow-up {number}", number=found[1]) if found[1] else tr("Follow-up")


@dataclass
class Spending:
    """The running total of tokens, money and time that a session or a run has used."""

    input: int = 0  # tokens
    cached: int = 0
    output: int = 0
    cost: float = 0  # US dollars
    unpriced: bool = False  # some of it has no known price
    seconds: float = 0  # of work, without the waits for the person

    @property
    def usage(self) -> e.Usage:
        """The total as a `Usage`. Its cost is unknown only if nothing in it had a price."""
        cost = None if self.unpriced and not self.cost else self.cost
        return e.Usage(self.input, self.cached, self.output, cost)

    def add(self, usage: e.Usage) -> None:
        self.input += usage.input
        self.cached += usage.cached
        self.output += usage.output
        self.cost += usage.cost or 0
        if usage.cost is None and usage.input > 0:
            self.unpriced = True


@dataclass
class TaskRecord:
    """What became of one task, for its diff and its undoing."""

    work: list[e.WorkSpan] = field(default_factory=list)  # if it was done in the person's folder
    commits: list[str] = field(default_factory=list)  # a second one comes of an optional step that is done later
    files: set[str] = field(default_factory=set)
    seconds: float = 0
    cost: float = 0
    closed: e.TaskClosed | None = None
    doubts: list[e.Doubt] = field(default_factory=list)
    undone: e.TaskUndone | None = None
    undone_steps: list[e.StepSettled] = field(default_factory=list)


@dataclass
class Run:
    """What the journal says about one plan's run: where it works, which steps are settled, and what was committed."""

    project: str
    path: str
    text: str
    approved: bool
    commits: bool
    exempt: tuple[str, ...]
    progress: e.PlanProgress
    model: ModelChoice | None = None
    finished: bool = False
    ended_early: bool = False  # by the person, or with something left undone
    left_worktree: bool = False  # its branch has been merged, kept or discarded
    pausing: bool = False
    reminded: bool = False  # the agent has been reminded of its open steps since it last settled one
    offered_modes: bool = False  # an approval has been asked for; only the first offers a change of mode
    spent: Spending = field(default_factory=Spending)
    cap_from: float = 0  # the cost when the spending cap last asked
    follow_up: e.FollowUpStarted | None = None  # the follow-up in hand, for which the run was taken up again
    follow_up_message: str = ""  # for its commit
    challenge: ChallengeRecord = field(default_factory=ChallengeRecord)

    # Where it works
    own_checkout: bool = False
    placed: bool = False  # the place is decided, and the person is not asked about it again
    keeps_checkout: bool = False  # the person has declined to let it work in their folder
    newly_exempt: bool = False  # a check was let out of the sandbox after the place was decided
    branch: str = ""  # the branch that its own checkout lands on
    slot: str = ""  # the slot that holds its own checkout now
    saved: str = ""  # the commit that last saved its unfinished work
    saved_steps: frozenset[str] = frozenset()  # the keys of the steps that were settled at that save

    # Its steps
    settled: dict[str, e.StepSettled] = field(default_factory=dict)
    unticked: list[str] = field(default_factory=list)  # settled, but perhaps not yet ticked in the file
    failures: list[e.StepFailed] = field(default_factory=list)  # since the last progress or answer
    withheld: tuple[str, ...] = ()  # the grants that commands have lacked in that time
    blocked_check: str = ""  # the check that the last obstacle offered to run outside the sandbox
    reopened: list[e.StepSettled] = field(default_factory=list)  # the steps that the last failure reopened
    rechecked: e.Rechecked | None = None
    checking: e.CheckStarted | None = None
    checks: CheckHistory = field(default_factory=CheckHistory)

    # Its files, by their paths relative to the project
    edited: set[str] = field(default_factory=set)
    made_by_checks: set[str] = field(default_factory=set)

    # The current work, which is everything since the last closed task
    open_tasks: set[str] = field(default_factory=set)  # the keys of tasks with a step settled in that time
    work: list[e.WorkSpan] = field(default_factory=list)  # in the person's folder
    work_began: float = 0  # when its first span started
    decided: dict[str, bool] = field(default_factory=dict)  # whether the person wants each unclear file committed
    without_hooks: bool = False
    waived: bool = False  # the person went past a failing check, so the commit is unverified
    prepared: e.CommitPrepared | None = None
    held: e.WorkHeld | None = None
    held_work: list[e.WorkSpan] = field(default_factory=list)
    tasks: dict[str, TaskRecord] = field(default_factory=dict)  # by key, in the order that they were begun

    @classmethod
    def started(cls, event: e.RunStarted, project: str, earlier: "Run | None") -> "Run":
        """The run that this event starts.

        If `earlier`, the same plan's last run, is unfinished, the new one keeps its evidence, its uncommitted work and
        the place where it works.
        """
        progress = e.PlanProgress(event.title, 0, 0)
        if earlier is None or earlier.finished:
            run = cls(project, event.path, event.text, event.approved, event.commits, event.exempt, progress)
            run.model, run.own_checkout = event.model, event.own_checkout
            return run
        run = replace(earlier, text=event.text, approved=event.approved, exempt=event.exempt, model=event.model)
        run = replace(run, progress=progress, settled=earlier.done, failures=[], reminded=False, follow_up=None)
        run.commits = event.commits or run.own_checkout
        run._rename(dict(event.renamed))
        return run

    @classmethod
    def without_plan(cls, project: str, branch: str) -> "Run":
        """What a session on its own branch does between runs. It has a checkout as they do, but no steps."""
        run = cls(project, NO_PLAN, "", False, True, (), e.PlanProgress("", 0, 0))
        run.own_checkout, run.branch = True, f"refs/heads/{branch}"
        return run

    def take_checkout_of(self, other: "Run") -> None:
        """Go on in the other's checkout, so that its uncommitted work becomes this run's work in hand."""
        self.own_checkout = self.commits = True
        if (other.slot or other.saved) and not (self.slot or self.saved):
            self.slot, self.saved, self.branch, self.placed = other.slot, other.saved, other.branch, True
            self.edited |= other.edited
            other.slot, other.saved, other.edited = "", "", set()

    @property
    def done(self) -> dict[str, e.StepSettled]:
        """The settled steps, but for the skipped ones."""
        return {key: step for key, step in self.settled.items() if step.basis != "skipped"}

    @property
    def closed(self) -> list[e.TaskClosed]:
        """The tasks that are finished and have not been undone."""
        return [task.closed for task in self.tasks.values() if task.closed and not task.undone]

    @property
    def follow_ups(self) -> dict[str, e.TaskClosed]:
        """The finished tasks that came after the plan's own, by their keys."""
        return {key: task.closed for key, task in self.tasks.items() if task.closed and _FOLLOW_UP_KEY.fullmatch(key)}

    @property
    def broken_check(self) -> e.StepFailed | None:
        """The latest failure, if it is that of an earlier check in the final run."""
        return self.failures[-1] if self.failures and self.failures[-1].stage == "final-run" else None

    def apply(self, event: e.Event) -> None:
        self._apply_overall(event)
        self._apply_follow_up(event)
        self._apply_place(event)
        self._apply_step(event)
        self._apply_sandbox(event)
        self._apply_files(event)
        self._apply_task(event)
        self.challenge.apply(event)
        self.checks.apply(event)

    def close_checkout(self, event: e.CheckoutClosed) -> None:
        self.slot, self.checking = "", None
        if event.saved is not None:
            self.saved = event.saved

    def _apply_overall(self, event: e.Event) -> None:
        match event:
            case e.RunRevised():
                self.text, self.exempt, self.approved = event.text, event.exempt, True
                self._rename(dict(event.renamed))
            case e.PlanProgress():
                self.progress = event
            case e.PausingSet():
                self.pausing = event.pausing
            case e.ReminderSent():
                self.reminded = True
            case e.RunFinished():
                self.finished, self.ended_early = True, not event.complete
                self.slot = self.saved = ""
                self._reopen(list(self.unticked))
                self._clear_current_work()
            case e.Asked(request=Approval()):
                self.offered_modes = True
            case e.Asked(request=Blocked(spending=True)):
                self.cap_from = self.spent.cost

    def _apply_follow_up(self, event: e.Event) -> None:
        match event:
            case e.FollowUpStarted():
                self.follow_up, self.follow_up_message, self.finished = event, "", False
                self.rechecked = None
            case e.FollowUpDescribed():
                self.follow_up_message = event.message
            case e.FollowUpDropped():
                self.follow_up, self.finished, self.slot, self.saved = None, True, "", ""
                self._clear_current_work()
            case e.RunFinished() | e.WorktreeLeft():
                self.follow_up = None

    def _apply_place(self, event: e.Event) -> None:
        match event:
            case e.RunPlaced():
                self.own_checkout, self.branch, self.placed = event.own_checkout, event.branch, True
            case e.CheckoutOpened():
                self.slot = event.slot
            case e.WorkSaved():
                self.saved, self.saved_steps = event.commit, frozenset(self.settled)
            case e.WorkHeld():
                self.held, self.held_work, self.work = event, self.work, []
            case e.WorkResumed():
                self.held, self.held_work, self.work = None, [], self.held_work + self.work

    def _apply_step(self, event: e.Event) -> None:
        match event:
            case e.StepSettled():
                self.settled[event.key] = event
                self.reminded, self.rechecked = False, None
                if event.basis != "skipped":
                    self.unticked.append(event.key)
            case e.BoxesTicked():
                self.unticked.clear()
            case e.StepFailed():
                self.reopened = self._reopen([event.key, *event.reopens])
                self.failures.append(event)
            case e.StepsReopened():
                self._reopen(event.keys)
            case e.Rechecked():
                self.rechecked = event
            case e.Answered(answer=Unblock(remedy=remedy)):
                self._apply_remedy(remedy)
                self.failures = []
            case e.TaskClosed() | e.UserMessage():
                self.failures = []

    def _apply_remedy(self, remedy: Remedy) -> None:
        if remedy == "no-hooks":
            self.without_hooks = True
        elif remedy == "done" or (remedy == "skip" and not self.broken_check):  # skipping that waives it alone
            self.waived = True

    def _apply_sandbox(self, event: e.Event) -> None:
        match event:
            case e.CallFinished(withheld=withheld) | e.StepFailed(evidence=e.Evidence(withheld=withheld)):
                self.withheld = tuple(dict.fromkeys((*withheld, *self.withheld)))
            case e.Asked(request=Blocked(command=command)):
                self.blocked_check = command
            case e.Answered(answer=Unblock(remedy="outside")):
                self.exempt, self.withheld, self.newly_exempt = (*self.exempt, self.blocked_check), (), True
            case e.Answered(answer=Unblock(remedy="own-checkout")):
                self.keeps_checkout = True
            case e.Answered(answer=Unblock()) | e.StepSettled():
                self.withheld = ()

    def _apply_files(self, event: e.Event) -> None:
        match event:
            case e.FileEdited():
                self.edited.add(event.path)
                self.made_by_checks.discard(event.path)
            case e.CheckStarted():
                self.checking = event
            case e.CheckEnded():
                self.checking = None
                self.made_by_checks.update(event.made)
            case e.FilesDecided():
                self.decided |= dict.fromkeys(event.taken, True) | dict.fromkeys(event.left, False)
            case e.WorkSpan() if event.paths and not (event.reversal or self.finished or self.own_checkout):
                self.work.append(event)

    def _apply_task(self, event: e.Event) -> None:
        match event:
            case e.StepSettled():
                self.open_tasks.add(event.task)
                self._charge(event.task)
            case e.CommitPrepared():
                self.prepared = event
                if event.by_hooks:
                    self.work.append(event.by_hooks)
            case e.TaskClosed():
                task = self._charge(event.task)
                task.closed = event
                task.doubts += event.proof.doubts if event.proof else ()
                task.work += self.work
                if event.commit:
                    task.commits.append(event.commit)
                task.files.update(event.files)
                self.open_tasks.discard(event.task)
                self.saved = ""
                self._clear_current_work()
            case e.TaskUndone():
                task = self.tasks[event.task]
                task.undone_steps = self._reopen([key for key, step in self.settled.items() if step.task == event.task])
                task.undone, self.finished, self.rechecked = event, False, None
                self.reminded = True  # nothing urges the agent to do again what the person has just taken out
            case e.TaskRedone():
                task = self.tasks[event.task]
                self.settled |= {step.key: step for step in task.undone_steps}
                task.undone, self.rechecked = None, None
                if task.closed:
                    task.closed = replace(task.closed, commit=event.commit, problem=event.problem)

    def _charge(self, key: str) -> TaskRecord:
        """Add to a task the time and cost that no task has been charged yet, and return its record.

        A task that was undone is being done afresh, so it gets a new record that keeps only its time and cost.
        """
        task = self.tasks.setdefault(key, TaskRecord())
        task.seconds += self.spent.seconds - sum(each.seconds for each in self.tasks.values())
        task.cost += self.spent.cost - sum(each.cost for each in self.tasks.values())
        if task.undone:
            task = self.tasks[key] = TaskRecord(seconds=task.seconds, cost=task.cost)
        return task

    def _clear_current_work(self) -> None:
        self.work, self.work_began, self.decided, self.prepared = [], 0, {}, None
        self.without_hooks = self.waived = False

    def _reopen(self, keys: Sequence[str]) -> list[e.StepSettled]:
        """Make these steps open again, and return those of them that had been settled."""
        self.unticked = [key for key in self.unticked if key not in keys]
        steps = [self.settled.pop(key) for key in keys if key in self.settled]
        self.open_tasks &= {step.task for step in self.settled.values()}
        return steps

    def _rename(self, names: Mapping[str, str]) -> None:
        """Replace old keys of steps and tasks with new ones, so that rewording a heading loses no progress."""

        def renamed(step: e.StepSettled) -> e.StepSettled:
            return replace(step, key=names.get(step.key, step.key), task=names.get(step.task, step.task))

        self.settled = {step.key: step for step in map(renamed, self.settled.values())}
        self.unticked = [names.get(key, key) for key in self.unticked]
        self.open_tasks = {names.get(key, key) for key in self.open_tasks}
        self.tasks = {names.get(key, key): task for key, task in self.tasks.items()}
        for task in self.tasks.values():
            task.undone_steps = [renamed(step) for step in task.undone_steps]
