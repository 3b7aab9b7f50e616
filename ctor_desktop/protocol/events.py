"""Everything that happens in a session. Each event is in the journal before anyone sees it.

Class and field names are the stored format: renaming one needs a migration.
"""

from dataclasses import dataclass
from typing import Literal

from ctor_desktop.modes import Mode
from ctor_desktop.protocol.requests import Answer, ModelChoice, Request

LEAD = ""  # the agent that the person talks to; sub-agents have ids


# The session


@dataclass(frozen=True)
class SessionStarted:
    project: str


@dataclass(frozen=True)
class Renamed:
    title: str


@dataclass(frozen=True)
class Archived:
    archived: bool


@dataclass(frozen=True)
class ModelChosen:
    model: ModelChoice | None  # None follows the settings


@dataclass(frozen=True)
class ModeChanged:
    mode: Mode


@dataclass(frozen=True)
class TurnStarted:
    pass


Ending = Literal["finished", "stopped", "failed", "closed"]  # closed: the app quit or crashed


@dataclass(frozen=True)
class TurnEnded:
    ending: Ending
    error: str = ""


@dataclass(frozen=True)
class Told:
    """The app tells the person something that belongs in the chat."""

    text: str
    level: Literal["info", "warning"] = "info"


# The conversation


@dataclass(frozen=True)
class Usage:
    input: int = 0  # tokens, the cached ones among them
    cached: int = 0
    output: int = 0
    cost: float | None = None  # estimated, in US dollars; None if the price is not known
    window: int = 0  # the model's context window, or 0 if that is not known


@dataclass(frozen=True)
class ContextStarted:
    """A history is about to begin. Its system prompt is stored, so that it never changes under that history."""

    system: str


@dataclass(frozen=True)
class ContextCleared:
    """The model's history ends here. The chat keeps it."""


@dataclass(frozen=True)
class Compacted:
    """The model's history is replaced by the person's own messages and this summary. The chat keeps it all."""

    summary: str
    kept: tuple[str, ...]  # what the new history starts with
    usage: Usage
    seen: int = 0  # the last record whose message `kept` replaces, though the model has not had it yet


@dataclass(frozen=True)
class Said:
    """The person's message, as typed."""

    text: str
    images: tuple[str, ...] = ()  # the session's own copies of the images that it mentions


@dataclass(frozen=True)
class ImagesDropped:
    """The model takes no images, so those sent so far are left out of its history."""


@dataclass(frozen=True)
class Noted:
    """The app tells the model something. The chat does not show it."""

    text: str
    mode: Mode | None = None  # the mode that it announces, if it does
    source: str = ""  # the file of instructions that it quotes, if it does
    images: tuple[str, ...] = ()


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: str  # as the model sent them, so perhaps not valid JSON


@dataclass(frozen=True)
class Replied:
    text: str
    reasoning: str = ""
    calls: tuple[ToolCall, ...] = ()
    opaque: str = ""  # the provider's own form of the reply, which only `models` reads
    usage: Usage = Usage()
    cut_off: bool = False  # by Stop, a fault or the output limit
    seen: int = 0  # the last record that the request held; later messages follow this reply


Outcome = Literal["ok", "failed", "refused", "denied", "interrupted"]


@dataclass(frozen=True)
class CallFinished:
    call: str
    tool: str
    outcome: Outcome
    output: str
    diff: str = ""


@dataclass(frozen=True)
class FileSeen:
    """The agent has read or written this content, so it may replace it."""

    path: str
    digest: str


@dataclass(frozen=True)
class Asked:
    id: str
    call: str  # empty when the loop itself asks
    request: Request


@dataclass(frozen=True)
class Answered:
    id: str
    answer: Answer


@dataclass(frozen=True)
class Withdrawn:
    id: str


AgentKind = Literal["explore", "general", "teammate"]


@dataclass(frozen=True)
class AgentStarted:
    """Recorded for the parent. What the new agent does is recorded under its id."""

    agent: str
    call: str
    kind: AgentKind
    name: str
    task: str


@dataclass(frozen=True)
class Mailed:
    """Recorded for the recipient."""

    sender: str
    text: str


@dataclass(frozen=True)
class MailRead:
    pass


# The plan


@dataclass(frozen=True)
class PlanDrafted:
    path: str


@dataclass(frozen=True)
class FindingsReturned:
    """The plan's plain faults went back to the agent, which happens once before each review."""


Prospect = Literal["cannot run", "fails now", "already passes", "not tried"]


@dataclass(frozen=True)
class CheckTried:
    """What one of a plan's checks does before any work, in a scratch copy."""

    digest: str  # of the plan under review
    command: str
    prospect: Prospect
    output: str  # its end, or why it was not tried
    hollow: tuple[str, ...] = ()  # the keys of tasks that are now known to prove nothing: all their checks pass


@dataclass(frozen=True)
class Point:
    quote: str  # words of the plan that it concerns, or empty for the whole
    text: str


@dataclass(frozen=True)
class Critiqued:
    """A second opinion on the plan under review."""

    digest: str
    model: str
    points: tuple[Point, ...]
    error: str = ""


@dataclass(frozen=True)
class PlanRejected:
    title: str
    text: str


@dataclass(frozen=True)
class RunStarted:
    path: str
    title: str
    text: str
    approved: bool  # in review, which covers the plan's checks; `/plan execute` does not
    commits: bool
    exempt: tuple[str, ...] = ()
    model: ModelChoice | None = None


@dataclass(frozen=True)
class PausingSet:
    pausing: bool  # after each task


@dataclass(frozen=True)
class WorktreeEntered:
    """The session now works in a folder and on a branch of its own."""

    project: str  # there
    folder: str  # the worktree's top
    branch: str


WorktreeEnding = Literal["merge", "keep", "discard"]


@dataclass(frozen=True)
class WorktreeLeft:
    ending: WorktreeEnding
    branch: str


@dataclass(frozen=True)
class RunRevised:
    """The person approved a new text for the running plan."""

    title: str
    text: str
    exempt: tuple[str, ...] = ()


@dataclass(frozen=True)
class Progressed:
    title: str
    done: int
    total: int


@dataclass(frozen=True)
class Evidence:
    command: str
    status: int | None  # None after a timeout
    output: str
    seconds: float
    must_fail: bool = False
    agents_choice: bool = False


Basis = Literal["verified", "unverified", "children", "commit", "person", "skipped"]


@dataclass(frozen=True)
class StepSettled:
    key: str
    number: int
    text: str
    task: str  # the task's key
    basis: Basis
    evidence: tuple[Evidence, ...] = ()  # one for each check


@dataclass(frozen=True)
class Ticked:
    """The file now has the box of every settled step ticked."""


@dataclass(frozen=True)
class StepFailed:
    """A check or a hook said no. The step is open, even if it had been settled."""

    key: str
    number: int
    text: str
    reason: str
    evidence: Evidence
    by_hook: bool = False


@dataclass(frozen=True)
class Reminded:
    pass


@dataclass(frozen=True)
class WorkBegan:
    """A call that may write is about to run. With no `Worked` after it, a crash cut it short."""

    before: str
    paths: tuple[str, ...]  # all that it can write, or empty if that is not known


@dataclass(frozen=True)
class Worked:
    """What differs in `paths` between two checkpoints is the agent's work."""

    before: str
    after: str
    paths: tuple[str, ...]
    reversal: bool = False  # it undid other work, so the files that it brought back may be the person's


@dataclass(frozen=True)
class CommitPrepared:
    task: str
    commit: str
    files: tuple[str, ...]
    by_hooks: Worked | None = None  # what a formatter changed on the way, which is part of the task


@dataclass(frozen=True)
class TaskClosed:
    task: str
    title: str
    commit: str = ""  # empty if there was nothing to commit, or a problem
    files: tuple[str, ...] = ()
    problem: str = ""  # why the work stays in the tree


@dataclass(frozen=True)
class TaskUndone:
    """The task's changes are reversed and its steps are open again."""

    task: str
    title: str
    work: Worked  # what the undoing changed, so that it can be undone in turn
    commit: str = ""  # the one that reverts the task's
    problem: str = ""  # why there is none


@dataclass(frozen=True)
class TaskRedone:
    """An undoing is taken back."""

    task: str
    title: str
    work: Worked
    commit: str = ""
    problem: str = ""


@dataclass(frozen=True)
class Rewound:
    """The session goes on from before an earlier record. Front ends get it only within a new `Opened`."""

    to: int  # this record and those after it are set aside
    undoes: int = 0  # instead: the `Rewound` record that this one takes back
    work: Worked | None = None  # what it changed in the files
    usage: Usage = Usage()  # of the requests that it sets aside, which were paid for all the same


@dataclass(frozen=True)
class Recheck:
    steps: tuple[str, ...]  # the keys of the finished steps that have this check
    evidence: Evidence
    objection: str  # empty if it still passes


@dataclass(frozen=True)
class Rechecked:
    results: tuple[Recheck, ...]


@dataclass(frozen=True)
class RunFinished:
    report: str  # markdown


Event = (
    SessionStarted
    | Renamed
    | Archived
    | ModelChosen
    | Rewound
    | ModeChanged
    | TurnStarted
    | TurnEnded
    | Told
    | ContextStarted
    | ContextCleared
    | Compacted
    | Said
    | ImagesDropped
    | Noted
    | Replied
    | CallFinished
    | FileSeen
    | Asked
    | Answered
    | Withdrawn
    | AgentStarted
    | Mailed
    | MailRead
    | PlanDrafted
    | FindingsReturned
    | CheckTried
    | Critiqued
    | PlanRejected
    | RunStarted
    | PausingSet
    | WorktreeEntered
    | WorktreeLeft
    | RunRevised
    | Progressed
    | StepSettled
    | Ticked
    | StepFailed
    | Reminded
    | WorkBegan
    | Worked
    | CommitPrepared
    | TaskClosed
    | TaskUndone
    | TaskRedone
    | Rechecked
    | RunFinished
)


@dataclass(frozen=True)
class Record:
    """An event as the journal holds it."""

    session: str
    number: int
    time: float
    agent: str
    event: Event
