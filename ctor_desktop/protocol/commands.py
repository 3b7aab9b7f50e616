"""What a front end asks of the core."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ctor_desktop.modes import Mode
from ctor_desktop.protocol.events import WorktreeEnding
from ctor_desktop.protocol.local_model import LocalModelCommand
from ctor_desktop.protocol.requests import Answer, ModelChoice

if TYPE_CHECKING:  # pydantic loads after the first paint
    from ctor_desktop.settings import ModelSettings, Settings


@dataclass(frozen=True)
class SessionCommand:
    session: str


@dataclass(frozen=True)
class Open(SessionCommand):
    """Open a stored session, or start one under this id if `project` is given. Yields `Opened` or `OpenFailed`."""

    project: str = ""
    mode: Mode | None = None


@dataclass(frozen=True)
class Close(SessionCommand):
    pass


@dataclass(frozen=True)
class Send(SessionCommand):
    """A message or a slash command. Yields `Accepted` or `Returned`."""

    text: str


@dataclass(frozen=True)
class Respond(SessionCommand):
    request: str
    answer: Answer


@dataclass(frozen=True)
class Stop(SessionCommand):
    pass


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
    job: int


@dataclass(frozen=True)
class Trust(SessionCommand):
    digest: str


@dataclass(frozen=True)
class RestartServers(SessionCommand):
    """Start the session's MCP servers again."""


@dataclass(frozen=True)
class MoveProject(SessionCommand):
    """The project's folder is now here. Yields a new `Opened`."""

    project: str


@dataclass(frozen=True)
class SetModel(SessionCommand):
    model: ModelChoice | None  # None follows the settings


@dataclass(frozen=True)
class FindPaths(SessionCommand):
    """The project's files that fuzzily match what follows an `@`. Yields `PathsFound`."""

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
    pass


# Around a review


@dataclass(frozen=True)
class TryChecks(SessionCommand):
    """Start or stop trying the checks of the plan under review. They start by themselves when it is first shown."""

    wanted: bool


@dataclass(frozen=True)
class AskSecondOpinion(SessionCommand):
    """Yields `Critiqued`, unless the review ends first."""

    model: ModelChoice | None


# Around a run. Those that change files need the session to be idle.


@dataclass(frozen=True)
class SetPausing(SessionCommand):
    pausing: bool


@dataclass(frozen=True)
class CheckAgain(SessionCommand):
    """Runs as a turn, which Stop ends. Yields `Rechecked`."""


@dataclass(frozen=True)
class ShowChanges(SessionCommand):
    """Yields `ChangesShown`."""

    task: str  # its key, or empty for the whole run


@dataclass(frozen=True)
class UndoTask(SessionCommand):
    """Yields `TaskUndone`, or a `Notice` that names the conflict, and then nothing has changed.

    For a task with no commit, it first yields `RestoreListed`, and is then sent again with `keep`.
    """

    task: str
    keep: tuple[str, ...] | None = None  # the files that stay as they are


@dataclass(frozen=True)
class RedoTask(SessionCommand):
    task: str


@dataclass(frozen=True)
class ListRewind(SessionCommand):
    """Yields `RestoreListed`, with the files that a `Rewind` would change."""

    record: int


@dataclass(frozen=True)
class Rewind(SessionCommand):
    """Put the files and the conversation back to before a message. Yields a new `Opened`, and `Returned` with it."""

    record: int  # the number of its `Said`
    keep: tuple[str, ...] = ()  # the files that stay as they are


@dataclass(frozen=True)
class UndoRewind(SessionCommand):
    """On offer while `SessionState.rewound` is set. Yields a new `Opened`."""


@dataclass(frozen=True)
class LocateCheckout(SessionCommand):
    """Yields `CheckoutLocated`."""


@dataclass(frozen=True)
class EndRun(SessionCommand):
    """Give up an unfinished run. Its work in hand comes into the person's folder, or is set aside."""

    bring: bool


@dataclass(frozen=True)
class LeaveWorktree(SessionCommand):
    ending: WorktreeEnding


@dataclass(frozen=True)
class MakeReport(SessionCommand):
    """Yields `ReportMade`."""


@dataclass(frozen=True)
class ListPlans(SessionCommand):
    """Yields `PlansListed`."""


# The app


@dataclass(frozen=True)
class ListSessions:
    """Yields `SessionsListed`."""

    query: str = ""  # words that the title or the conversation must hold


@dataclass(frozen=True)
class RepairJournal:
    """Set a damaged journal aside, and go on with all of it that can be read. Yields a `Notice`."""


@dataclass(frozen=True)
class LoadSettings:
    """Yields `SettingsLoaded` or `SettingsFailed`."""


@dataclass(frozen=True)
class SaveSettings:
    """Store what differs between `loaded` and `edited`. Yields `SettingsLoaded` or `SettingsFailed`."""

    loaded: Settings
    edited: Settings


@dataclass(frozen=True)
class ModelCommand:
    model: ModelSettings
    key: str = field(default="", repr=False)  # empty: the one already in the keyring or the environment


@dataclass(frozen=True)
class ListModels(ModelCommand):
    """Yields `ModelsListed`."""


@dataclass(frozen=True)
class TryModel(ModelCommand):
    """Yields `ModelTried`."""


@dataclass(frozen=True)
class UseModel(ModelCommand):
    """Yields `SettingsLoaded` or `SettingsFailed`, and a `Notice` if the key is held only until the app quits."""


Command = SessionCommand | ListSessions | RepairJournal | LoadSettings | SaveSettings | ModelCommand | LocalModelCommand
