"""A plan's run, as a fold over its session's records."""

from dataclasses import dataclass, field, replace

from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.requests import Approval, Blocked, ModelChoice, Unblock


@dataclass
class Spending:
    input: int = 0  # tokens
    cached: int = 0
    output: int = 0
    cost: float = 0  # US dollars
    unpriced: bool = False  # some of it has no known price
    seconds: float = 0  # of work, without the waits for the person

    @property
    def usage(self) -> e.Usage:
        return e.Usage(self.input, self.cached, self.output, self.cost if self.cost or not self.unpriced else None)

    def add(self, usage: e.Usage) -> None:
        self.input += usage.input
        self.cached += usage.cached
        self.output += usage.output
        self.cost += usage.cost or 0
        self.unpriced |= usage.cost is None and usage.input > 0


@dataclass
class TaskRecord:
    """What became of one task. It outlasts the task's commit, for its diff and its undoing."""

    work: list[e.Worked] = field(default_factory=list)  # all of it, committed or not
    seconds: float = 0
    cost: float = 0
    closed: e.TaskClosed | None = None
    undone: e.TaskUndone | None = None
    undone_steps: list[e.StepSettled] = field(default_factory=list)


@dataclass
class Run:
    project: str
    path: str
    text: str
    approved: bool
    commits: bool
    exempt: tuple[str, ...]
    progress: e.Progressed
    model: ModelChoice | None = None
    finished: bool = False
    pausing: bool = False
    reminded: bool = False
    offered_modes: bool = False
    spent: Spending = field(default_factory=Spending)
    cap_from: float = 0  # the cost when the spending cap last asked
    settled: dict[str, e.StepSettled] = field(default_factory=dict)
    unticked: list[str] = field(default_factory=list)  # settled, but perhaps not yet ticked in the file
    failures: list[e.StepFailed] = field(default_factory=list)  # since the last progress or answer
    hook_waived: bool = False  # the person went past a hook's refusal, so the task closes without its commit
    rechecked: e.Rechecked | None = None
    loose_work: list[e.Worked] = field(default_factory=list)  # since the last settled step
    held_work: list[e.Worked] = field(default_factory=list)  # the same, from before an earlier task was undone
    work: dict[str, list[e.Worked]] = field(default_factory=dict)  # by task, until it is closed
    prepared: e.CommitPrepared | None = None
    tasks: dict[str, TaskRecord] = field(default_factory=dict)  # by key, in the order that they were begun

    @classmethod
    def started(cls, event: e.RunStarted, project: str, earlier: "Run | None") -> "Run":
        """Starting an unfinished plan again keeps its evidence and the work that is not yet committed."""
        progress = e.Progressed(event.title, 0, 0)
        if earlier is None or earlier.finished:
            return cls(
                project, event.path, event.text, event.approved, event.commits, event.exempt, progress, event.model
            )
        terms = replace(earlier, text=event.text, approved=event.approved, commits=event.commits, exempt=event.exempt)
        run = replace(terms, model=event.model, progress=progress, settled=earlier.done, failures=[], reminded=False)
        run._loosen_work()
        return run

    @property
    def done(self) -> dict[str, e.StepSettled]:
        """The settled steps, but for the skipped ones."""
        return {key: step for key, step in self.settled.items() if step.basis != "skipped"}

    @property
    def closed(self) -> list[e.TaskClosed]:
        return [task.closed for task in self.tasks.values() if task.closed and not task.undone]

    def apply(self, event: e.Event) -> None:
        self._apply_terms(event)
        self._apply_step(event)
        self._apply_work(event)
        self._apply_undoing(event)

    def _apply_terms(self, event: e.Event) -> None:
        match event:
            case e.RunRevised():
                self.text, self.exempt, self.approved = event.text, event.exempt, True
                self._loosen_work()
            case e.Progressed():
                self.progress = event
            case e.PausingSet():
                self.pausing = event.pausing
            case e.Reminded():
                self.reminded = True
            case e.RunFinished():
                self.finished = True
            case e.Asked(request=Approval()):
                self.offered_modes = True
            case e.Asked(request=Blocked(spending=True)):
                self.cap_from = self.spent.cost

    def _apply_step(self, event: e.Event) -> None:
        match event:
            case e.StepSettled():
                self.settled[event.key] = event
                self.reminded, self.rechecked = False, None
                if event.basis != "skipped":
                    self.unticked.append(event.key)
            case e.Ticked():
                self.unticked.clear()
            case e.StepFailed():
                self.settled.pop(event.key, None)
                self.failures.append(event)
            case e.Rechecked():
                self.rechecked = event
            case e.Answered(answer=Unblock(remedy="skip" | "done")) if self.failures and self.failures[-1].by_hook:
                self.failures, self.hook_waived = [], True
            case e.TaskClosed() | e.Said() | e.Answered(answer=Unblock()):
                self.failures, self.hook_waived = [], self.hook_waived and not isinstance(event, e.TaskClosed)

    def _apply_work(self, event: e.Event) -> None:
        match event:
            case e.Worked() if event.paths and not self.finished:
                self.loose_work.append(event)
            case e.StepSettled():
                task = self.tasks.setdefault(event.task, TaskRecord())
                task.seconds += self.spent.seconds - sum(each.seconds for each in self.tasks.values())
                task.cost += self.spent.cost - sum(each.cost for each in self.tasks.values())
                if task.undone:  # it is being done afresh
                    task.work, task.closed, task.undone = [], None, None
                if not task.undone_steps or task.closed:  # not one that is being done again
                    self.loose_work, self.held_work = self.held_work + self.loose_work, []
                task.work += self.loose_work
                self.work.setdefault(event.task, []).extend(self.loose_work)
                self.loose_work = []
            case e.CommitPrepared():
                self.prepared = event
                for work in (self.work[event.task], self.tasks[event.task].work):
                    work.extend(filter(None, [event.by_hooks]))
            case e.TaskClosed():
                self.work.pop(event.task, None)
                self.prepared = None
                self.tasks[event.task].closed = event

    def _apply_undoing(self, event: e.Event) -> None:
        match event:
            case e.TaskUndone():
                task = self.tasks[event.task]
                task.undone_steps = [step for step in self.settled.values() if step.task == event.task]
                self.settled = {key: step for key, step in self.settled.items() if step.task != event.task}
                self.held_work, self.loose_work = self.held_work + self.loose_work, []
                task.undone, self.finished, self.rechecked = event, False, None
                self.reminded = True  # nothing urges the agent to do again what the person has just taken out
            case e.TaskRedone():
                task = self.tasks[event.task]
                self.settled |= {step.key: step for step in task.undone_steps}
                task.undone, self.rechecked = None, None
                task.closed = task.closed and replace(task.closed, commit=event.commit, problem=event.problem)

    def _loosen_work(self) -> None:
        """A new text may have other tasks, so uncommitted work goes to the task of the next step that is settled."""
        for key, spans in self.work.items():
            self.tasks[key].work = [span for span in self.tasks[key].work if span not in spans]
        self.loose_work = [span for spans in (*self.work.values(), self.loose_work) for span in spans]
        self.work = {task: [] for task in self.work}
