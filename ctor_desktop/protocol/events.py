"""Everything that happens in a session. Each event is in the journal before anyone sees it.

Class and field names are the stored format: renaming one needs a migration.
"""

from dataclasses import dataclass
from typing import Literal

from ctor_desktop.modes import Mode
from ctor_desktop.protocol.requests import Answer, Request

LEAD = ""  # the agent that the person talks to; sub-agents have ids


# The session


@dataclass(frozen=True)
class SessionStarted:
    project: str


@dataclass(frozen=True)
class Renamed:
    title: str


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
class ContextStarted:
    """A history is about to begin. Its system prompt is stored, so that it never changes under that history."""

    system: str


@dataclass(frozen=True)
class ContextCleared:
    """The model's history ends here. The chat keeps it."""


@dataclass(frozen=True)
class Said:
    """The person's message, as typed."""

    text: str


@dataclass(frozen=True)
class Noted:
    """The app tells the model something. The chat does not show it."""

    text: str
    mode: Mode | None = None  # the mode that it announces, if it does


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: str  # as the model sent them, so perhaps not valid JSON


@dataclass(frozen=True)
class Usage:
    input: int = 0
    cached: int = 0
    output: int = 0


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


@dataclass(frozen=True)
class Reminded:
    pass


@dataclass(frozen=True)
class Checkpointed:
    tree: str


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


@dataclass(frozen=True)
class CommitPrepared:
    task: str
    commit: str
    files: tuple[str, ...]


@dataclass(frozen=True)
class TaskClosed:
    task: str
    title: str
    commit: str = ""  # empty if there was nothing to commit, or a problem
    files: tuple[str, ...] = ()
    problem: str = ""  # why the work stays in the tree


@dataclass(frozen=True)
class RunFinished:
    report: str  # markdown


Event = (
    SessionStarted
    | Renamed
    | ModeChanged
    | TurnStarted
    | TurnEnded
    | Told
    | ContextStarted
    | ContextCleared
    | Said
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
    | PlanRejected
    | RunStarted
    | RunRevised
    | Progressed
    | StepSettled
    | Ticked
    | StepFailed
    | Reminded
    | Checkpointed
    | WorkBegan
    | Worked
    | CommitPrepared
    | TaskClosed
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
