"""What a front end asks of the core. A command "yields" the signals or events that the core sends in reply."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from ctor_desktop.modes import Mode
from ctor_desktop.protocol.events import WorktreeEnding
from ctor_desktop.protocol.local_model import LocalModelCommand
from ctor_desktop.protocol.requests import Answer, ModelChoice
from ctor_desktop.protocol.sign_in import AccountCommand

if TYPE_CHECKING:  # pydantic loads after the first paint
    from ctor_desktop.settings import ModelSettings, Settings


@dataclass(frozen=True)
class SessionCommand:
    """A command for the session with this id."""

    session: str


@dataclass(frozen=True)
class Open(SessionCommand):
    """Open a stored session, or start one under this id if `project` is given. Yields `Opened` or `OpenFailed`."""

    project: str = ""
    mode: Mode | None = None


@dataclass(frozen=True)
class Close(SessionCommand):
    """Close the session. Its records stay in the journal."""


@dataclass(frozen=True)
class Send(SessionCommand):
    """Send a message or a slash command. Yields `Accepted` or `Returned`."""

    text: str


@dataclass(frozen=True)
class TakeBack(SessionCommand):
    """Take back a message that the model does not have yet. Yields `Returned` with its text."""

    record: int  # the number of its `UserMessage`


@dataclass(frozen=True)
class LocateWork(SessionCommand):
    """Find the folder that the agent works in now, for the person's terminal. Yields `WorkLocated`."""


@dataclass(frozen=True)
class Respond(SessionCommand):
    """Answer the waiting request that has this id."""

    request: str
    answer: Answer


@dataclass(frozen=True)
class Stop(SessionCommand):
    """Stop the turn that is running."""


@dataclass(frozen=True)
class Resume(SessionCommand):
    """Go on with a paused run, or with a turn that failed or was cut short."""


@dataclass(frozen=True)
class SetMode(SessionCommand):
    mode: Mode


@dataclass(frozen=True)
class TogglePlanMode(SessionCommand):
    pass


@dataclass(frozen=True)
class ExecutePlan(SessionCommand):
    """Carry out a saved plan, as `/plan execute` does."""

    path: str


@dataclass(frozen=True)
class Compact(SessionCommand):
    """Replace the conversation with a summary, as `/compact` does."""


@dataclass(frozen=True)
class StopJob(SessionCommand):
    """End a background command."""

    job: int


@dataclass(frozen=True)
class Trust(SessionCommand):
    """Trust the project's own settings, in the content that `Untrusted` showed with this digest."""

    digest: str


@dataclass(frozen=True)
class SetGrant(SessionCommand):
    """Give the project a grant, or take one back. Yields `GrantsListed` or `GrantRefused`."""

    rule: str
    granted: bool


@dataclass(frozen=True)
class RestartServers(SessionCommand):
    """Start the session's MCP servers again."""


@dataclass(frozen=True)
class MoveProject(SessionCommand):
    """Point the session to its project's folder in a new place. Yields a new `Opened`."""

    project: str


@dataclass(frozen=True)
class SetModel(SessionCommand):
    model: ModelChoice | None  # None follows the settings


@dataclass(frozen=True)
class FindPaths(SessionCommand):
    """Find the project's files that fuzzily match what follows an `@`. Yields `PathsFound`."""

    query: str


@dataclass(frozen=True)
class KeepImage(SessionCommand):
    """Store a pasted image, so that a message can mention it. Yields `ImageKept`."""

    png: bytes = field(repr=False)


# These three also work on a session that is not open. Each yields `SessionsListed`.


@dataclass(frozen=True)
class Rename(SessionCommand):
    title: str


@dataclass(frozen=True)
class Archive(SessionCommand):
    archived: bool


@dataclass(frozen=True)
class Delete(SessionCommand):
    """Delete the session for good."""


# Around a review


@dataclass(frozen=True)
class TryChecks(SessionCommand):
    """Start or stop trying the checks of the plan under review. They start by themselves when it is first shown."""

    wanted: bool


@dataclass(frozen=True)
class AskSecondOpinion(SessionCommand):
    """Have a model criticise the plan under review. Yields `SecondOpinionGiven`, unless the review ends first."""

    model: ModelChoice | None


# Around a run. Those that change files need the session to be idle.


@dataclass(frozen=True)
class SetPausing(SessionCommand):
    """Choose whether the run pauses after each task."""

    pausing: bool


@dataclass(frozen=True)
class CheckAgain(SessionCommand):
    """Rerun the checks of the finished steps, as a turn that Stop can end. Yields `Rechecked`."""


ChangeScope = Literal["turn", "session", "uncommitted", "branch", "run"]


@dataclass(frozen=True)
class Challenge(SessionCommand):
    """Start or stop a challenge of the finished run. It works in the background, and yields each `FaultConfirmed`."""

    wanted: bool


@dataclass(frozen=True)
class FixFaults(SessionCommand):
    """Send faults that a challenge has confirmed to be fixed, in one follow-up task."""

    numbers: tuple[int, ...]  # empty for all that are not fixed


@dataclass(frozen=True)
class ShowChanges(SessionCommand):
    """Get the diff of one scope. Yields `ChangesShown`."""

    task: str  # the key of one task of the run, or empty for the whole scope
    scope: ChangeScope = "run"


@dataclass(frozen=True)
class UndoTask(SessionCommand):
    """Reverse a task's changes. Yields `TaskUndone`, or changes nothing and yields a `Notice` of the conflict.

    For a task with no commit, it first yields `RestoreListed`, and is then sent again with `keep`.
    """

    task: str
    keep: tuple[str, ...] | None = None  # the files that stay as they are


@dataclass(frozen=True)
class RedoTask(SessionCommand):
    """Bring back a task that was undone. Yields `TaskRedone`."""

    task: str


@dataclass(frozen=True)
class ListRewind(SessionCommand):
    """List the files that a `Rewind` to this record would change. Yields `RestoreListed`."""

    record: int


@dataclass(frozen=True)
class Rewind(SessionCommand):
    """Put the files and the conversation back to before a message.

    Yields a new `Opened`, and `Returned` with the message's text.
    """

    record: int  # the number of its `UserMessage`
    keep: tuple[str, ...] = ()  # the files that stay as they are


@dataclass(frozen=True)
class UndoRewind(SessionCommand):
    """Take back the last rewind, which is possible while `SessionState.rewound` is set. Yields a new `Opened`."""


@dataclass(frozen=True)
class LocateCheckout(SessionCommand):
    """Find the folder that the run works in, so that the person can open it. Yields `CheckoutLocated`."""


@dataclass(frozen=True)
class EndRun(SessionCommand):
    """Give up an unfinished run. With `bring`, its uncommitted work comes into the person's folder.

    Otherwise that work is set aside.
    """

    bring: bool


@dataclass(frozen=True)
class LeaveWorktree(SessionCommand):
    """Merge, keep or discard the branch that the session's runs have landed on."""

    ending: WorktreeEnding


@dataclass(frozen=True)
class MakeReport(SessionCommand):
    """Write the run's report as markdown. Yields `ReportMade`."""


@dataclass(frozen=True)
class ListPlans(SessionCommand):
    """List the project's plans with their progress. Yields `PlansListed`."""


# The app


@dataclass(frozen=True)
class ListSessions:
    """List or search the stored sessions. Yields `SessionsListed`."""

    query: str = ""  # words that the title or the conversation must hold


@dataclass(frozen=True)
class RepairJournal:
    """Set a damaged journal aside, and go on with all of it that can be read. Yields a `Notice`."""


@dataclass(frozen=True)
class LoadSettings:
    """Read the settings file. Yields `SettingsLoaded` or `SettingsFailed`."""


@dataclass(frozen=True)
class SaveSettings:
    """Store what differs between `loaded` and `edited`. Yields `SettingsLoaded` or `SettingsFailed`."""

    loaded: Settings
    edited: Settings


@dataclass(frozen=True)
class ModelCommand:
    """A command about a model that the person is setting up."""

    model: ModelSettings
    key: str = field(default="", repr=False)  # empty: the one already in the keyring or the environment
    secrets: dict[str, str] = field(default_factory=dict, repr=False)  # the typed values of secret headers, by name


@dataclass(frozen=True)
class ListModels(ModelCommand):
    """Ask the server which models it has. Yields `ModelsListed`."""


@dataclass(frozen=True)
class TryModel(ModelCommand):
    """Test the model with one short request. Yields `ModelTried`."""


@dataclass(frozen=True)
class UseModel(ModelCommand):
    """Save the model and its key. Yields `SettingsLoaded` or `SettingsFailed`.

    It also yields a `Notice` if the key is held only until the app quits.
    """


Command = (
    SessionCommand
    | ListSessions
    | RepairJournal
    | LoadSettings
    | SaveSettings
    | ModelCommand
    | LocalModelCommand
    | AccountCommand
)
