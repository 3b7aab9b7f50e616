"""Everything that happens in a session. Each event is in the journal before anyone sees it.

`store/codec.py` gives each class the tag that it is stored under. Renaming a field needs a migration.
"""

from dataclasses import dataclass
from typing import Literal

from ctor_desktop.modes import Mode
from ctor_desktop.protocol.requests import Answer, ModelChoice, Request

LEAD = ""  # the agent that the person talks to; sub-agents have ids


# The session


@dataclass(frozen=True)
class SessionStarted:
    """The first event of every session."""

    project: str


@dataclass(frozen=True)
class ProjectMoved:
    """The person has pointed to the project's folder in its new place."""

    project: str


@dataclass(frozen=True)
class SessionRenamed:
    title: str


@dataclass(frozen=True)
class SessionArchived:
    archived: bool


@dataclass(frozen=True)
class ModelChosen:
    model: ModelChoice | None  # None follows the settings


@dataclass(frozen=True)
class ModeChanged:
    mode: Mode


@dataclass(frozen=True)
class TurnStarted:
    """The agent has begun to work. The turn lasts until `TurnEnded`, through any waits for the person."""


Ending = Literal["finished", "stopped", "failed", "closed"]  # closed: the app quit or crashed


@dataclass(frozen=True)
class TurnEnded:
    ending: Ending
    error: str = ""


@dataclass(frozen=True)
class UserNotice:
    """The app tells the person something that belongs in the chat."""

    text: str
    level: Literal["info", "warning"] = "info"
    link: str = ""  # an address in the text that the person can open


# The conversation


@dataclass(frozen=True)
class Usage:
    """The tokens and cost of one request to the model, or of several together."""

    input: int = 0  # tokens, the cached ones among them
    cached: int = 0
    output: int = 0
    cost: float | None = None  # estimated, in US dollars; None if the price is not known
    window: int = 0  # the model's context window, or 0 if that is not known


@dataclass(frozen=True)
class ContextStarted:
    """A new history for the model begins. Its system prompt is stored, so that it cannot change under that history."""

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
    seen: int = 0  # `kept` also replaces the messages up to this record that the model had not been sent yet


@dataclass(frozen=True)
class ResultsShortened:
    """The model's history keeps only the start and end of its older tool results. The chat keeps them whole."""


@dataclass(frozen=True)
class UserMessage:
    """The person's message, as typed."""

    text: str
    images: tuple[str, ...] = ()  # the session's own copies of the images that it mentions
    waiting: bool = False  # the model gets it only after a `MessageDelivered`
    notes: tuple[str, ...] = ()  # what goes to the model with a waiting message, such as the files that it mentions


@dataclass(frozen=True)
class MessageDelivered:
    """A waiting message goes to the model with its next request."""

    record: int  # the number of its `UserMessage`


@dataclass(frozen=True)
class MessageTakenBack:
    """A waiting message will never reach the model."""

    record: int
    refusal: str = ""  # why a hook refused it; empty if the person took it back


@dataclass(frozen=True)
class ImagesDropped:
    """The model takes no images, so those sent so far are left out of its history."""


@dataclass(frozen=True)
class ModelNote:
    """The app tells the model something. The chat does not show it."""

    text: str
    mode: Mode | None = None  # the mode that it announces, if it does
    source: str = ""  # the file of instructions that it quotes, or the job whose end it tells of
    images: tuple[str, ...] = ()


@dataclass(frozen=True)
class ToolCall:
    """A call that the model asks for in a reply."""

    id: str
    name: str
    arguments: str  # as the model sent them, but for plain slips, so perhaps not valid JSON


@dataclass(frozen=True)
class AssistantMessage:
    """One reply of the model, with the calls that it asks for."""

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
    """The result of a tool call. `output` is what the model is sent."""

    call: str
    tool: str
    outcome: Outcome
    output: str
    diff: str = ""
    dropped: bool = False  # it was not run, because of what came of an earlier call in its reply
    unsandboxed: bool = False  # it ran a command with all the person's rights
    withheld: tuple[str, ...] = ()  # the grants that its command lacked, and may have needed


@dataclass(frozen=True)
class OwnCommandStarted:
    """The person has started a command of their own with `!`."""

    id: str
    command: str
    in_checkout: bool = False  # it runs in the agent's checkout, and not in the person's folder


@dataclass(frozen=True)
class OwnCommandFinished:
    id: str
    outcome: Outcome
    output: str


@dataclass(frozen=True)
class RepetitionNoted:
    """The agent was told that it keeps making the same calls. If it goes on, the turn pauses."""


@dataclass(frozen=True)
class FileSeen:
    """The agent has read or written this content. It may replace the file once no line is left unread."""

    path: str
    digest: str
    unread: tuple[tuple[int, int], ...] = ()  # the first and last line of each part that it was not shown


@dataclass(frozen=True)
class Asked:
    """A request now waits for the person, until it is `Answered` or `Withdrawn`."""

    id: str
    call: str  # the id of the tool call that asks; empty when the app itself asks
    request: Request


@dataclass(frozen=True)
class Answered:
    """The person has answered the request with this id."""

    id: str
    answer: Answer


@dataclass(frozen=True)
class Withdrawn:
    """The request with this id has stopped waiting, without an answer."""

    id: str


AgentKind = Literal["explore", "general", "teammate", "challenger"]


@dataclass(frozen=True)
class AgentStarted:
    """A sub-agent has started. This is recorded for its parent, and what it does is recorded under its own id."""

    agent: str
    call: str
    kind: AgentKind
    name: str
    task: str


@dataclass(frozen=True)
class MailReceived:
    """One agent has sent a message to another. This is recorded for the recipient."""

    sender: str
    text: str


@dataclass(frozen=True)
class MailRead:
    """The agent has read all the messages in its inbox."""


# The plan


@dataclass(frozen=True)
class PlanDrafted:
    """This file is now the session's plan."""

    path: str


@dataclass(frozen=True)
class FindingsReturned:
    """The plan's plain faults went back to the agent, which happens once before each review."""


TrialResult = Literal["cannot run", "fails now", "already passes", "not tried"]


@dataclass(frozen=True)
class CheckTried:
    """What one of a plan's checks does before any work, in a scratch copy."""

    digest: str  # of the plan under review
    command: str
    prospect: TrialResult
    output: str  # its end, or why it was not tried
    hollow: tuple[str, ...] = ()  # the keys of tasks that are now known to prove nothing: all their checks pass
    withheld: tuple[str, ...] = ()  # the grants that it wanted and did not get


@dataclass(frozen=True)
class OpinionPoint:
    quote: str  # words of the plan that it concerns, or empty for the whole
    text: str


@dataclass(frozen=True)
class SecondOpinionGiven:
    """A second opinion on the plan under review."""

    digest: str
    model: str
    points: tuple[OpinionPoint, ...]
    error: str = ""


@dataclass(frozen=True)
class ReviewAnswerApplied:
    """The person's approval or edit has taken effect. This is not recorded if the file had changed, or on a fault."""

    feedback: str = ""  # that went to the agent with an approval


@dataclass(frozen=True)
class PlanRejected:
    """The person has turned the plan down."""

    title: str
    text: str


Renames = tuple[tuple[str, str], ...]  # the old and the new key of each step and task whose heading was reworded


@dataclass(frozen=True)
class RunStarted:
    """A plan has begun to be carried out, after an approval or `/plan execute`."""

    path: str
    title: str
    text: str
    approved: bool  # it was approved in review, so its checks run unasked; False after `/plan execute`
    commits: bool  # whether each finished task is committed
    exempt: tuple[str, ...] = ()  # the checks that may run outside the sandbox
    model: ModelChoice | None = None
    own_checkout: bool = False  # it works in a private copy, and not in the person's folder
    renamed: Renames = ()  # since an earlier run of the same plan


@dataclass(frozen=True)
class RunPlaced:
    """It is decided whether the run works in a private copy, and which branch its commits go on."""

    own_checkout: bool
    branch: str = ""


@dataclass(frozen=True)
class CheckoutOpened:
    """The run has a private copy, in the slot with this name."""

    slot: str


@dataclass(frozen=True)
class CheckoutClosed:
    """A run has given up its private copy. If it goes on, a new one is made that holds the saved work."""

    plan: str
    saved: str | None = None  # None keeps what was saved last


@dataclass(frozen=True)
class StepsReopened:
    """These steps are open again, because their work is lost or set aside."""

    keys: tuple[str, ...]


@dataclass(frozen=True)
class WorkHeld:
    """The current task's unfinished work is put aside, because an earlier task is being undone."""

    task: str
    ref: str  # the git ref that keeps the work, if it was in the run's own checkout


@dataclass(frozen=True)
class WorkResumed:
    """The run is back at the task of the last `WorkHeld`, and that work is restored."""


@dataclass(frozen=True)
class WorkSaved:
    """The run's unfinished work is saved in the person's repository, as a commit on no branch."""

    commit: str  # empty if there is no such work


@dataclass(frozen=True)
class PausingSet:
    pausing: bool  # whether the run pauses after each task


@dataclass(frozen=True)
class WorktreeEntered:
    """The session now works on a branch of its own."""

    project: str  # where the session works
    folder: str  # a linked worktree that holds that project, in a journal of format 1; otherwise empty
    branch: str


WorktreeEnding = Literal["merge", "keep", "discard"]


@dataclass(frozen=True)
class WorktreeLeft:
    ending: WorktreeEnding
    branch: str
    into: str = ""  # the branch that it was merged into


@dataclass(frozen=True)
class RunRevised:
    """The person approved a new text for the running plan."""

    title: str
    text: str
    exempt: tuple[str, ...] = ()
    renamed: Renames = ()


@dataclass(frozen=True)
class PlanProgress:
    """How many steps the plan's file has ticked now, and where its ticks differ from the journal."""

    title: str
    done: int
    total: int
    ticked: tuple[str, ...] = ()  # the keys of the steps that the file has done and the journal does not
    unticked: tuple[str, ...] = ()  # the keys of those that the journal has done and the file does not


@dataclass(frozen=True)
class Counts:
    """How many tests a command ran, by their outcome."""

    passed: int = 0
    failed: int = 0
    skipped: int = 0

    @property
    def ran(self) -> int:
        return self.passed + self.failed


@dataclass(frozen=True)
class Evidence:
    """One run of a check or a hook, and its result."""

    command: str
    status: int | None  # None after a timeout
    output: str
    seconds: float
    must_fail: bool = False
    agents_choice: bool = False  # the step has no check, and the agent offered this command
    snapshot: str = ""  # of the files that it ran on
    counts: Counts | None = None  # None if its output gave none
    base: str = ""  # for a check that must fail: the snapshot that its task began with
    ran_no_test: bool = False  # it passed, but its runner ran no test or did not get to its end
    on_old_code: Literal["", "fails", "passes"] = ""  # for the agent's own check, once it has been replayed
    no_replay: str = ""  # why the agent's own check could not be replayed
    unsandboxed: bool = False  # it ran with all the person's rights
    withheld: tuple[str, ...] = ()  # the grants that it lacked, and may have needed
    unproven: str = ""  # why the sandbox or the checkout keeps its pass from being proof

    @property
    def is_hollow(self) -> bool:
        """Whether it passed and yet shows nothing, so that its step is unverified."""
        return self.ran_no_test or self.on_old_code == "passes" or bool(self.unproven)


DoubtKind = Literal[
    "test-changed",  # after it was seen failing
    "earlier-test",
    "switched-off",
    "runner-changed",
    "exits",
    "knows-of-runner",
    "needs-ignored",
    "untouched",
    "reports-failures",
    "passes-on-old-code",
    "fewer-tests",
    "more-skips",
    "no-counts",
    "flaky",
    "waived",
    "unnamed",
]


@dataclass(frozen=True)
class Doubt:
    """One line of Look at these. `runs/proof/wording.py` says what each kind means."""

    kind: DoubtKind
    subject: str  # a file or a command
    detail: str = ""  # the file's diff, or the command's output
    remark: str = ""


Showing = Literal[
    "failed-before",
    "fails-on-old-code",
    "passes-on-old-code",
    "passes",
    "adds-tests",
    "fails",
    "no-test-ran",
    "unchecked",
]


@dataclass(frozen=True)
class Proof:
    """What a task's evidence shows, and what the person should look at."""

    shows: Showing
    doubts: tuple[Doubt, ...] = ()
    replay: Evidence | None = None  # its check's failure on the old code
    not_replayed: str = ""  # why a replay that was due gave no result


Basis = Literal[
    "verified",  # its checks passed
    "unverified",  # the agent finished it, and no check proves that
    "children",  # its sub-steps are done
    "commit",  # the task's commit met it
    "person",  # the person marked it done
    "skipped",
]


@dataclass(frozen=True)
class StepSettled:
    """A step is no longer open: it is done or skipped, and `basis` says on what grounds."""

    key: str
    number: int
    text: str
    task: str  # the task's key
    basis: Basis
    evidence: tuple[Evidence, ...] = ()  # one for each check
    message: str = ""  # for the task's commit, from the agent


@dataclass(frozen=True)
class BoxesTicked:
    """The file now has the box of every settled step ticked."""


FailedStage = Literal["", "replay", "final-run"]  # its tests passed on the old code, or an earlier check failed


@dataclass(frozen=True)
class StepFailed:
    """A check failed or a hook refused the commit. The step is open, even if it had been settled."""

    key: str
    number: int
    text: str
    reason: str
    evidence: Evidence
    by_hook: bool = False
    reopens: tuple[str, ...] = ()  # the keys of other steps that were done only through this one
    stage: FailedStage = ""  # empty if it failed on its own check or its commit


@dataclass(frozen=True)
class ReminderSent:
    """The agent stopped with steps open, and was reminded of them. If it stops again, the run pauses."""


@dataclass(frozen=True)
class FileEdited:
    """An edit tool is about to write this file, or the agent has run `git add` on one that a check made."""

    path: str  # relative to the project


@dataclass(frozen=True)
class CheckStarted:
    """A check is about to run. The snapshot lets the app tell afterwards which files the check made."""

    snapshot: str


@dataclass(frozen=True)
class CheckEnded:
    """The check of the last `CheckStarted` is over."""

    made: tuple[str, ...]  # the new files that are left out of commits, relative to the project


@dataclass(frozen=True)
class CheckRepeated:
    """A check that had passed has passed again, on the files of a commit."""

    evidence: Evidence


@dataclass(frozen=True)
class CheckWaived:
    """The person lets the run go on although this earlier check fails. It is not run again."""

    evidence: Evidence


@dataclass(frozen=True)
class HooksChanged:
    """The hooks of a commit that did not go through have changed these files, and the agent has not."""

    paths: tuple[str, ...]


@dataclass(frozen=True)
class FilesDecided:
    """The person has said which of the files that may be theirs go into the task's commit."""

    taken: tuple[str, ...]
    left: tuple[str, ...]


@dataclass(frozen=True)
class SpanStarted:
    """The agent is about to change files in the person's folder, which is now as in the snapshot `before`.

    A `WorkSpan` is recorded when that stretch of work ends.
    """

    before: str
    paths: tuple[str, ...]  # all the files that the work can write, or empty if that is not known


@dataclass(frozen=True)
class WorkSpan:
    """A stretch of work in the person's folder has ended. Its changes are what differs in `paths` between snapshots."""

    before: str
    after: str
    paths: tuple[str, ...]
    reversal: bool = False  # the app itself made the change, to land or to undo other work
    by_commands: tuple[str, ...] = ()  # the paths that changed other than by an edit tool, so perhaps by the person
    interrupted: bool = False  # a crash ended it, so the person may have changed any of the paths since
    between_calls: tuple[str, ...] = ()  # those of `by_commands` that last changed while no call was running


@dataclass(frozen=True)
class CommitPrepared:
    """The task's commit is made and checked, and is about to land."""

    task: str
    commit: str
    files: tuple[str, ...]
    by_hooks: WorkSpan | None = None  # what hooks changed in the person's folder, in a journal of format 1
    snapshot: str = ""  # on which the task's checks passed
    verified: bool = True
    proof: Proof | None = None


@dataclass(frozen=True)
class TaskClosed:
    """A task is finished, and its commit has landed if it has one."""

    task: str
    title: str
    commit: str = ""  # empty if there was nothing to commit
    files: tuple[str, ...] = ()
    problem: str = ""  # why the work stayed uncommitted, in a journal of format 1
    verified: bool = True  # False if its checks could not be run on the commit, or the person waived them
    proof: Proof | None = None  # None in a journal of format 1


@dataclass(frozen=True)
class TaskUndone:
    """The task's changes are reversed and its steps are open again."""

    task: str
    title: str
    work: WorkSpan  # what the undoing changed, so that it can be undone in turn
    commit: str = ""  # the commit that reverts the task's commit
    problem: str = ""  # why there is no such commit


@dataclass(frozen=True)
class TaskRedone:
    """A task that was undone is back. The fields are as in `TaskUndone`."""

    task: str
    title: str
    work: WorkSpan
    commit: str = ""
    problem: str = ""


@dataclass(frozen=True)
class Rewound:
    """The session goes on from before an earlier record. Front ends get it only within a new `Opened`."""

    to: int  # this record and those after it are set aside
    undoes: int = 0  # if set, this takes back the `Rewound` record with that number, and `to` is unused
    work: WorkSpan | None = None  # what it changed in the files
    usage: Usage = Usage()  # of the requests that it sets aside, which were paid for all the same


@dataclass(frozen=True)
class Recheck:
    """The result of running one check again."""

    steps: tuple[str, ...]  # the keys of the finished steps that have this check
    evidence: Evidence
    objection: str  # why it no longer passes; empty if it does


@dataclass(frozen=True)
class Rechecked:
    """The checks of the finished steps have been run again."""

    results: tuple[Recheck, ...]


@dataclass(frozen=True)
class FollowUpStarted:
    """A finished run is taken up again, for one more task that has no steps."""

    task: str
    title: str


@dataclass(frozen=True)
class FollowUpDescribed:
    """The agent has given the message for the follow-up's commit."""

    message: str


@dataclass(frozen=True)
class FollowUpDropped:
    """The follow-up has changed nothing, so the run is over again and its last report stands."""


@dataclass(frozen=True)
class RunFinished:
    """The run is over, whether it was completed or given up."""

    report: str  # markdown
    complete: bool = True  # every required step is done, and all the work has landed
    has_doubts: bool = False  # the report has a section Look at these


# What the person does in Changes


@dataclass(frozen=True)
class ChangeReverted:
    """The person has reverted a file, or a hunk of it."""

    path: str  # relative to the project
    root: str  # the working tree that holds the file: the person's, or a checkout's
    work: WorkSpan  # between two snapshots of that tree, so that the revert can be undone


@dataclass(frozen=True)
class RevertUndone:
    """The last `ChangeReverted` that still stood is taken back."""


@dataclass(frozen=True)
class ChangesCommitted:
    """The person has committed files, outside any task."""

    commit: str


# Challenging a finished run


@dataclass(frozen=True)
class ChallengeWanted:
    """The person has asked for the run to be challenged as soon as it finishes."""


@dataclass(frozen=True)
class ChallengeStarted:
    """An agent with a fresh context has begun to look for faults in the run's work."""


@dataclass(frozen=True)
class FaultConfirmed:
    """The app has run a command that the challenger reported, and it fails because of the run's work."""

    number: int  # counted through all the run's challenges
    title: str
    detail: str
    evidence: Evidence
    files: tuple[tuple[str, str], ...]  # the path and text of each new file that the command needs
    passed_before: bool  # the command passes on the code from before the run


@dataclass(frozen=True)
class ChallengeEnded:
    """The challenge is over. This is not recorded for one that was stopped."""

    error: str = ""


@dataclass(frozen=True)
class FaultSent:
    """The person has sent a fault to be fixed."""

    number: int


@dataclass(frozen=True)
class FaultRetried:
    """A fault's command has been run again, after the follow-up that should have fixed it."""

    number: int
    evidence: Evidence


Event = (
    SessionStarted
    | ProjectMoved
    | SessionRenamed
    | SessionArchived
    | ModelChosen
    | Rewound
    | ModeChanged
    | TurnStarted
    | TurnEnded
    | UserNotice
    | ContextStarted
    | ContextCleared
    | Compacted
    | ResultsShortened
    | UserMessage
    | MessageDelivered
    | MessageTakenBack
    | OwnCommandStarted
    | OwnCommandFinished
    | ImagesDropped
    | ModelNote
    | AssistantMessage
    | CallFinished
    | RepetitionNoted
    | FileSeen
    | Asked
    | Answered
    | Withdrawn
    | AgentStarted
    | MailReceived
    | MailRead
    | PlanDrafted
    | FindingsReturned
    | CheckTried
    | SecondOpinionGiven
    | ReviewAnswerApplied
    | PlanRejected
    | RunStarted
    | RunPlaced
    | CheckoutOpened
    | CheckoutClosed
    | StepsReopened
    | WorkHeld
    | WorkResumed
    | WorkSaved
    | PausingSet
    | WorktreeEntered
    | WorktreeLeft
    | RunRevised
    | PlanProgress
    | StepSettled
    | BoxesTicked
    | StepFailed
    | ReminderSent
    | FileEdited
    | CheckStarted
    | CheckEnded
    | CheckRepeated
    | CheckWaived
    | HooksChanged
    | FilesDecided
    | SpanStarted
    | WorkSpan
    | CommitPrepared
    | TaskClosed
    | TaskUndone
    | TaskRedone
    | Rechecked
    | FollowUpStarted
    | FollowUpDescribed
    | FollowUpDropped
    | RunFinished
    | ChallengeWanted
    | ChallengeStarted
    | FaultConfirmed
    | ChallengeEnded
    | FaultSent
    | FaultRetried
    | ChangeReverted
    | RevertUndone
    | ChangesCommitted
)


@dataclass(frozen=True)
class Record:
    """An event as the journal holds it."""

    session: str
    number: int
    time: float
    agent: str
    event: Event
