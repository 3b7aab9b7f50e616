"""A session's state, built by applying its records in order. The core and each front end keep their own copy."""

from dataclasses import dataclass, field
from pathlib import PurePath

from ctor_desktop.modes import Mode
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.commands import ChangeScope
from ctor_desktop.protocol.grants import is_grant
from ctor_desktop.protocol.requests import Allow, Approval, Blocked, ModelChoice, Review
from ctor_desktop.protocol.run import NO_PLAN, Run, Spending
from ctor_desktop.protocol.work import WorkLog

# Nearly all of a long session's records are of these kinds. They bear only on its turns and on its run.
_TALK = {e.UserMessage, e.TurnStarted, e.AssistantMessage, e.CallFinished, e.FileSeen, e.ModelNote, e.TurnEnded}
_PAID_FOR = e.AssistantMessage | e.Compacted | e.Rewound


@dataclass
class SessionState:
    """What the journal says about one session now. Only `apply` changes it."""

    project: str = ""  # where it works: `origin`, unless a journal of format 1 put it in a linked worktree
    origin: str = ""  # the project that the session was started in
    worktree: e.WorktreeEntered | None = None
    title: str = ""
    mode: Mode = Mode.DEFAULT
    earlier_mode: Mode = Mode.DEFAULT  # what plan mode was entered from
    chosen_model: ModelChoice | None = None
    spent: Spending = field(default_factory=Spending)
    context: e.Usage = field(default_factory=e.Usage)  # of the lead's last request; empty when its history is new
    plan: str = ""  # the path of the plan last drafted or started
    reviewed: Review | None = None  # the last review that was shown
    reviewing_call: str = ""  # the call that showed it
    findings_returned: bool = False  # the plan's faults have gone back to the agent since that review
    trials: dict[str, e.CheckTried] = field(default_factory=dict)  # of that review's checks, by command
    withheld_in_planning: list[str] = field(default_factory=list)  # the grants that the planner's commands lacked
    run: Run | None = None
    runs: dict[str, Run] = field(default_factory=dict)  # each plan's last run by its path, for taking it up again
    begun: e.SpanStarted | None = None  # the span of work that is open in the person's folder
    edited_in_span: set[str] = field(default_factory=set)
    allowed_for_run: set[str] = field(default_factory=set)  # the grants of a plain Allow, until a run finishes
    work: WorkLog = field(default_factory=WorkLog)
    turn_open: bool = False
    last_turn: e.TurnEnded | None = None
    waiting: dict[str, e.Asked] = field(default_factory=dict)
    unsent: dict[int, e.UserMessage] = field(default_factory=dict)  # the waiting messages, by their records
    own_commands: set[str] = field(default_factory=set)  # the ids of the person's commands that are running
    rewound: int = 0  # the record of a rewind that can still be taken back
    empty: bool = True  # nothing has been said yet
    _time: float = 0  # of the last record

    @property
    def review(self) -> e.Asked | None:
        """The review that waits for the person, if there is one."""
        return next((asked for asked in self.waiting.values() if isinstance(asked.request, Review)), None)

    @property
    def wanted_grants(self) -> list[str]:
        """The grants that a review offers.

        A tried check may fail before it reaches what it needs, so what commands lacked in planning counts too.
        """
        of_trials = (rule for tried in self.trials.values() for rule in tried.withheld)
        of_planning = (rule for rule in self.withheld_in_planning if rule not in self.allowed_for_run)
        return list(dict.fromkeys((*of_trials, *of_planning)))

    @property
    def resumable(self) -> e.Asked | None:
        """The waiting `Blocked` request that Resume would answer, if there is one."""
        blocked = (
            asked for asked in self.waiting.values() if isinstance(asked.request, Blocked) and asked.request.resumable
        )
        return next(blocked, None)

    @property
    def can_stop(self) -> bool:
        """Whether there is a turn or a `!command` for Stop to end. A turn that waits for a review does not count."""
        return bool(self.own_commands) or (self.turn_open and self.review is None)

    @property
    def active_run(self) -> Run | None:
        """The run that a turn would go on with."""
        return self.run if self.run and not self.run.finished and self.mode is not Mode.PLAN else None

    @property
    def own_branch(self) -> e.WorktreeEntered | None:
        """The branch of the session's own, if it has one that no folder of the person's shows."""
        return self.worktree if self.worktree and not self.worktree.folder else None

    @property
    def branch_run(self) -> Run | None:
        """The session's run, if it has worked on the session's present branch of its own."""
        run, entered = self.run, self.worktree
        if run and entered and (entered.folder or not run.finished or run.branch == f"refs/heads/{entered.branch}"):
            return run
        return None

    @property
    def own_work(self) -> Run | None:
        """What the session does in a checkout of its own, if it has its own branch and no run is unfinished."""
        return None if self.run and not self.run.finished else self.runs.get(NO_PLAN)

    @property
    def current_work(self) -> Run | None:
        """What the agent's calls belong to now. If that has no checkout, they go to the person's folder."""
        return self.active_run or self.own_work

    def first_scope(self, in_repository: bool) -> ChangeScope:
        """The changes that the person most likely wants to see now."""
        if self.run and not (self.run.finished and self.work.edited_since_run):
            return "run"
        return "uncommitted" if in_repository else "session"

    @property
    def paused(self) -> bool:
        """Whether a run is unfinished, with no turn working on it and no request waiting."""
        return bool(self.run and not self.run.finished and not self.turn_open and not self.waiting)

    @property
    def model(self) -> ModelChoice | None:
        """The model that the next request goes to. None means the one in the settings."""
        if self.active_run and self.active_run.model:
            return self.active_run.model
        return self.chosen_model

    def apply(self, record: e.Record) -> None:
        self._count_spending(record)
        if record.agent == e.LEAD:
            self._apply_turn(record.event)
            self._apply_steering(record)
        if type(record.event) not in _TALK:
            self._apply_other(record)
        elif self.run:
            self.run.apply(record.event)

    def _apply_other(self, record: e.Record) -> None:
        self._follow_grants(record.event)
        match event := record.event:
            case e.Asked():
                self.waiting[event.id] = event
            case e.Answered() | e.Withdrawn():
                self.waiting.pop(event.id, None)
            case e.SpanStarted():
                self.begun, self.rewound = event, 0
                if self.run and not event.paths:
                    self.run.work_began = self.run.work_began or record.time
            case e.FileEdited() if self.begun:
                self.edited_in_span.add(event.path)
            case e.WorkSpan() | e.TaskUndone() | e.TaskRedone():
                self.begun, self.edited_in_span = None, set()
            case e.Rewound():
                self.begun = None
                self.rewound = 0 if event.undoes else record.number
        if record.agent == e.LEAD:
            self._apply_place(event)
            self._apply_session(event)
            self._apply_plan(event)
        self._apply_work(event)

    def _apply_work(self, event: e.Event) -> None:
        """Pass an event on to the run, or to the work that the session does outside one."""
        self.work.apply(event, self.own_branch is not None)
        if (own := self.own_work) and isinstance(event, e.CheckoutOpened | e.WorkSaved | e.FileEdited):
            own.apply(event)
        elif self.run and not (self.run.finished and isinstance(event, e.FileEdited)):
            self.run.apply(event)  # a sub-agent's work counts towards it too
        if self.run and NO_PLAN in self.runs and isinstance(event, e.RunStarted | e.FollowUpStarted):
            self.run.take_checkout_of(self.runs[NO_PLAN])

    def _count_spending(self, record: e.Record) -> None:
        """Add a record's usage, and the working time since the last record, to the session and its run."""
        event = record.event
        # After a crash, these are recorded at the next start. The time until then was not work.
        interrupted = isinstance(event, e.CallFinished) and event.outcome == "interrupted"
        may_be_late = interrupted or isinstance(event, e.TurnEnded)
        working = self.turn_open and not self.waiting and not may_be_late
        for spent in (self.spent, run.spent) if (run := self.active_run) else (self.spent,):
            if working and record.time > self._time:
                spent.seconds += record.time - self._time
            if isinstance(event, _PAID_FOR):
                spent.add(event.usage)
        self._time = record.time

    def _follow_grants(self, event: e.Event) -> None:
        match event:
            case e.Answered(answer=Allow(always=False)) if asked := self.waiting.get(event.id):
                if isinstance(asked.request, Approval):
                    self.allowed_for_run.update(filter(is_grant, asked.request.always))
            case e.RunFinished():
                self.allowed_for_run.clear()

    def _apply_place(self, event: e.Event) -> None:
        match event:
            case e.SessionStarted():
                self.project = self.origin = event.project
            case e.ProjectMoved():
                self._move(event.project)
            case e.WorktreeEntered():
                self.project, self.worktree = event.project, event
                if self.own_branch:
                    self.runs[NO_PLAN] = Run.without_plan(event.project, event.branch)
            case e.WorktreeLeft():
                self._leave_worktree()

    def _apply_session(self, event: e.Event) -> None:
        match event:
            case e.SessionRenamed():
                self.title = event.title
            case e.ModeChanged():
                if self.mode is not Mode.PLAN:
                    self.earlier_mode = self.mode
                self.mode = event.mode
            case e.ModelChosen() if self.active_run and self.active_run.model and event.model:
                self.active_run.model = event.model
            case e.ModelChosen():
                self.chosen_model = event.model
                if self.run and self.mode is not Mode.PLAN:
                    self.run.model = None

    def _apply_turn(self, event: e.Event) -> None:
        match event:
            case e.UserMessage():
                self.empty = False
                if not self.turn_open:
                    self.work.start_turn(self.current_work.saved if self.current_work else "")
            case e.TurnStarted():
                self.turn_open, self.last_turn, self.rewound = True, None, 0
            case e.TurnEnded():
                self.turn_open, self.last_turn = False, event
            case e.AssistantMessage() if event.usage.input:
                self.context = event.usage
            case e.CallFinished() if self.mode is Mode.PLAN:
                self.withheld_in_planning += event.withheld
            case e.Compacted() | e.ContextCleared():
                self.context = e.Usage(window=self.context.window)

    def _apply_steering(self, record: e.Record) -> None:
        match event := record.event:
            case e.UserMessage(waiting=True):
                self.unsent[record.number] = event
            case e.MessageDelivered() | e.MessageTakenBack():
                self.unsent.pop(event.record, None)
            case e.OwnCommandStarted():
                self.own_commands.add(event.id)
                self.empty = False
            case e.OwnCommandFinished():
                self.own_commands.discard(event.id)

    def _apply_plan(self, event: e.Event) -> None:
        match event:
            case e.PlanDrafted():
                self.plan = event.path
            case e.FindingsReturned():
                self.findings_returned = True
            case e.Asked(request=Review() as review):
                if self.reviewed is None or self.reviewed.digest != review.digest:
                    self.trials = {}
                self.reviewed, self.reviewing_call, self.findings_returned = review, event.call, False
            case e.CheckTried() if self.reviewed and self.reviewed.digest == event.digest:
                self.trials[event.command] = event
            case e.RunStarted():
                self.run = self.runs[event.path] = Run.started(event, self.project, self.runs.get(event.path))
                self.plan, self.withheld_in_planning = event.path, []
            case e.CheckoutClosed() if event.plan in self.runs:
                self.runs[event.plan].close_checkout(event)

    def _move(self, project: str) -> None:
        """Rewrite the stored paths for a project whose folder has moved."""

        def moved(path: str) -> str:
            inside = path and PurePath(path).is_relative_to(self.origin)
            return str(project / PurePath(path).relative_to(self.origin)) if inside else path

        for run in self.runs.values():
            run.project, run.path = moved(run.project), moved(run.path)
        self.runs = {run.path: run for run in self.runs.values()}
        self.plan, self.project, self.origin = moved(self.plan), moved(self.project), project

    def _leave_worktree(self) -> None:
        """End the run, and point the session and its plan back at the original project."""
        if self.plan.startswith(self.project):
            self.plan = self.origin + self.plan.removeprefix(self.project)
        if run := self.branch_run:
            run.path, run.finished, run.left_worktree = (
                self.plan if self.project != self.origin else run.path,
                True,
                True,
            )
        self.runs.pop(NO_PLAN, None)
        self.project, self.worktree = self.origin, None
