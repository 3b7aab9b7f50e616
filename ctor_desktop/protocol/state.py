"""A session's state, as a fold over its records. The core and each front end keep their own copy."""

from dataclasses import dataclass, field, replace

from ctor_desktop.modes import Mode
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.requests import Approval, Review, Unblock


@dataclass
class Run:
    """A plan that is being, or has been, carried out."""

    path: str
    text: str
    approved: bool
    commits: bool
    exempt: tuple[str, ...]
    progress: e.Progressed
    finished: bool = False
    reminded: bool = False
    offered_modes: bool = False
    settled: dict[str, e.StepSettled] = field(default_factory=dict)
    unticked: list[str] = field(default_factory=list)  # settled, but perhaps not yet ticked in the file
    failures: list[e.StepFailed] = field(default_factory=list)  # since the last progress or answer
    begun: e.WorkBegan | None = None
    loose_work: list[e.Worked] = field(default_factory=list)  # since the last settled step
    work: dict[str, list[e.Worked]] = field(default_factory=dict)  # by task, until it is closed
    prepared: e.CommitPrepared | None = None
    closed: list[e.TaskClosed] = field(default_factory=list)

    def apply(self, event: e.Event) -> None:
        match event:
            case e.RunRevised():
                self.text, self.exempt, self.approved = event.text, event.exempt, True
                self.loosen_work()
            case e.Progressed():
                self.progress = event
            case e.Reminded():
                self.reminded = True
            case e.RunFinished():
                self.finished = True
            case e.Asked(request=Approval()):
                self.offered_modes = True
            case _:
                self._apply_step(event)
                self._apply_work(event)

    def loosen_work(self) -> None:
        """A new text may have other tasks, so uncommitted work goes to the task of the next step that is settled."""
        self.loose_work = [span for spans in (*self.work.values(), self.loose_work) for span in spans]
        self.work = {task: [] for task in self.work}

    def _apply_step(self, event: e.Event) -> None:
        match event:
            case e.StepSettled():
                self.settled[event.key] = event
                self.reminded = False
                if event.basis != "skipped":
                    self.unticked.append(event.key)
            case e.Ticked():
                self.unticked.clear()
            case e.StepFailed():
                self.settled.pop(event.key, None)
                self.failures.append(event)
            case e.TaskClosed() | e.Said() | e.Answered(answer=Unblock()):
                self.failures.clear()

    def _apply_work(self, event: e.Event) -> None:
        match event:
            case e.WorkBegan():
                self.begun = event
            case e.Worked():
                self.begun = None
                if event.paths:
                    self.loose_work.append(event)
            case e.StepSettled():
                self.work.setdefault(event.task, []).extend(self.loose_work)
                self.loose_work.clear()
            case e.CommitPrepared():
                self.prepared = event
            case e.TaskClosed():
                self.work.pop(event.task, None)
                self.prepared = None
                self.closed.append(event)


@dataclass
class SessionState:
    project: str = ""
    title: str = ""
    mode: Mode = Mode.DEFAULT
    earlier_mode: Mode = Mode.DEFAULT  # what plan mode was entered from
    plan: str = ""  # the path of the plan last drafted or started
    reviewed: Review | None = None  # the last one that was shown
    run: Run | None = None
    turn_open: bool = False
    last_turn: e.TurnEnded | None = None
    waiting: dict[str, e.Asked] = field(default_factory=dict)
    empty: bool = True  # nothing has been said yet

    @property
    def review(self) -> e.Asked | None:
        return next((asked for asked in self.waiting.values() if isinstance(asked.request, Review)), None)

    @property
    def can_stop(self) -> bool:
        """Whether a turn runs. One that only waits for a review does not."""
        return self.turn_open and self.review is None

    @property
    def active_run(self) -> Run | None:
        """The run that a turn would go on with."""
        return self.run if self.run and not self.run.finished and self.mode is not Mode.PLAN else None

    @property
    def paused(self) -> bool:
        return bool(self.run and not self.run.finished and not self.turn_open and not self.waiting)

    def apply(self, record: e.Record) -> None:
        match event := record.event:
            case e.Asked():
                self.waiting[event.id] = event
                self.reviewed = event.request if isinstance(event.request, Review) else self.reviewed
            case e.Answered() | e.Withdrawn():
                self.waiting.pop(event.id, None)
            case _ if record.agent == e.LEAD:
                self._apply_session(event)
                self._apply_plan(event)
        # A sub-agent's work counts towards the run too.
        if self.run:
            self.run.apply(event)

    def _apply_session(self, event: e.Event) -> None:
        match event:
            case e.SessionStarted():
                self.project = event.project
            case e.Renamed():
                self.title = event.title
            case e.ModeChanged():
                if self.mode is not Mode.PLAN:
                    self.earlier_mode = self.mode
                self.mode = event.mode
            case e.Said():
                self.empty = False
            case e.TurnStarted():
                self.turn_open, self.last_turn = True, None
            case e.TurnEnded():
                self.turn_open, self.last_turn = False, event

    def _apply_plan(self, event: e.Event) -> None:
        match event:
            case e.PlanDrafted():
                self.plan = event.path
            case e.RunStarted():
                self.plan = event.path
                progress = e.Progressed(event.title, 0, 0)
                run = Run(event.path, event.text, event.approved, event.commits, event.exempt, progress)
                if (old := self.run) and old.path == event.path and not old.finished:
                    # Starting a plan again keeps its evidence and the work that is not yet committed.
                    done = {key: step for key, step in old.settled.items() if step.basis != "skipped"}
                    run = replace(run, settled=done, work=old.work, loose_work=old.loose_work, closed=old.closed)
                    run.begun, run.prepared, run.unticked = old.begun, old.prepared, old.unticked
                    run.loosen_work()
                self.run = run
