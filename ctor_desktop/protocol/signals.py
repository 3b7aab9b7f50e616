"""What the core tells a front end without storing it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from ctor_desktop.protocol.commands import ChangeScope
from ctor_desktop.protocol.events import Record
from ctor_desktop.protocol.local_model import LocalModelSignal
from ctor_desktop.protocol.requests import ListedFile
from ctor_desktop.protocol.sign_in import AccountChanged

if TYPE_CHECKING:  # pydantic loads after the first paint
    from ctor_desktop.settings import ModelSettings, Settings


@dataclass(frozen=True)
class SessionSignal:
    """A signal about the session with this id."""

    session: str


@dataclass(frozen=True)
class Opened(SessionSignal):
    """The session is open, and these are its records so far. Later records come one by one."""

    records: tuple[Record, ...]


@dataclass(frozen=True)
class OpenFailed(SessionSignal):
    """The session could not be opened."""

    reason: str
    damaged: bool = False  # the journal is damaged, and `RepairJournal` would help


@dataclass(frozen=True)
class ProjectMissing(SessionSignal):
    """Whether the project's folder is gone, which `MoveProject` can mend."""

    missing: bool


@dataclass(frozen=True)
class Accepted(SessionSignal):
    """The typed text is in the journal or has been obeyed, so the front end may forget it."""

    text: str


@dataclass(frozen=True)
class Returned(SessionSignal):
    """The typed text started nothing, and goes back to the person."""

    text: str
    reason: str


@dataclass(frozen=True)
class Notice(SessionSignal):
    """A message that starts no turn. With an empty `session` it concerns the whole app."""

    text: str


@dataclass(frozen=True)
class Delta(SessionSignal):
    """More of the reply that is streaming. The `AssistantMessage` that follows holds all of it."""

    agent: str
    text: str = ""
    reasoning: str = ""


@dataclass(frozen=True)
class Retrying(SessionSignal):
    """The request failed and will be sent again. What it streamed is void."""

    agent: str
    reason: str
    seconds: float


@dataclass(frozen=True)
class CallOutput(SessionSignal):
    """More output of a command that is running. Its `CallFinished` holds what the model was sent."""

    agent: str
    call: str
    text: str


BusyWork = Literal["compacting", "trying checks", "second opinion", "challenge"]


@dataclass(frozen=True)
class Busy(SessionSignal):
    """Work that streams no output has begun or ended, so that a front end can show that it is going on."""

    work: BusyWork
    busy: bool


@dataclass(frozen=True)
class CommandsListed(SessionSignal):
    """The `/` commands of this session, skills among them."""

    commands: tuple[tuple[str, str], ...]  # each with its description


@dataclass(frozen=True)
class WorkLocated(SessionSignal):
    """The reply to `LocateWork`."""

    folder: str


@dataclass(frozen=True)
class PathsFound(SessionSignal):
    """The reply to `FindPaths`."""

    query: str
    paths: tuple[str, ...]  # the best first


@dataclass(frozen=True)
class ImageKept(SessionSignal):
    """The reply to `KeepImage`."""

    name: str  # to mention as `@name`


@dataclass(frozen=True)
class FileChange:
    """What has changed in one file."""

    path: str
    diff: str  # unified; empty if it is not text, or too large to show
    named: bool = True  # False if a run changed it, and the plan does not name it
    digest: str = ""  # of both sides, for a command to name; empty if it cannot be reverted
    folder: str = ""  # in which its path can be opened, if that is not the one of `ChangesShown`
    suggested: bool = False  # it is ticked for a commit, unless the person chooses otherwise


@dataclass(frozen=True)
class ChangesShown(SessionSignal):
    """The reply to `ShowChanges`."""

    task: str
    files: tuple[FileChange, ...]
    folder: str  # in which their paths can be opened
    scope: ChangeScope = "run"
    base: str = ""  # the branch that they are compared with, if it is one
    unlisted: int = 0  # how many more files have changed, past the limit
    error: str = ""  # why they cannot be read


@dataclass(frozen=True)
class ChangesWanted(SessionSignal):
    """The person has typed `/diff`, perhaps with a scope."""

    scope: ChangeScope | None


@dataclass(frozen=True)
class RestoreListed(SessionSignal):
    """The files that a rewind, or the undoing of a task, would change."""

    files: tuple[ListedFile, ...]
    record: int = 0
    task: str = ""


@dataclass(frozen=True)
class CheckoutLocated(SessionSignal):
    """The folder that the run works in, made safe for the person to open."""

    folder: str


@dataclass(frozen=True)
class ReportMade(SessionSignal):
    """The reply to `MakeReport`."""

    markdown: str


@dataclass(frozen=True)
class PlanSummary:
    """One row of the list of plans. `error` says why the plan could not be read, if it could not."""

    path: str  # as `/plan execute` takes it
    title: str
    done: int
    total: int
    error: str = ""


@dataclass(frozen=True)
class PlansListed(SessionSignal):
    plans: tuple[PlanSummary, ...]  # newest first


@dataclass(frozen=True)
class SandboxStatus:
    """What the sandbox on this computer can do."""

    name: str  # for the banner
    holds: bool  # whether there is a sandbox that passed its test
    writable: bool = False  # whether it has a scratch layer and auto's sandbox, or can only make things read-only
    problem: str = ""  # why there is none, or a lesser one, and how to fix that


@dataclass(frozen=True)
class SandboxProbed(SessionSignal):
    """The sandbox has been tested, with this result."""

    status: SandboxStatus
    auto: bool  # whether auto mode is on offer


@dataclass(frozen=True)
class Job:
    """A command that was started in the background."""

    id: int
    command: str
    running: bool
    status: int | None
    output: str  # the end of its output
    links: tuple[str, ...] = ()  # where the person can open its servers


@dataclass(frozen=True)
class JobsChanged(SessionSignal):
    """All the session's background commands, as they are now."""

    jobs: tuple[Job, ...]


@dataclass(frozen=True)
class GrantsListed(SessionSignal):
    """What the commands of the session's project are granted."""

    project: str
    stored: tuple[str, ...] = ()  # by the person's answers, for this project alone
    written: tuple[str, ...] = ()  # by rules in the settings
    unused: tuple[tuple[str, str], ...] = ()  # those of either kind that give nothing now, each with the reason


@dataclass(frozen=True)
class ServerTool:
    """A tool that an MCP server offers."""

    name: str
    description: str
    read_only: bool | None  # None when the server gives no hint; False for any hint but `true`


ServerState = Literal["starting", "ready", "needs sign-in", "failed"]


@dataclass(frozen=True)
class ServerStatus:
    """The state of one MCP server."""

    name: str
    state: ServerState
    tools: tuple[ServerTool, ...] = ()
    error: str = ""
    account: str = ""  # for `SignIn` and `SignOut`; empty if the server takes no sign-in
    signed_in: bool = False


@dataclass(frozen=True)
class ServersChanged(SessionSignal):
    """All the session's MCP servers, as they are now."""

    servers: tuple[ServerStatus, ...]


@dataclass(frozen=True)
class Untrusted(SessionSignal):
    """The project's own settings are left out until the person trusts this content."""

    files: tuple[tuple[str, str], ...]  # each file's name and text
    digest: str


@dataclass(frozen=True)
class SessionSummary:
    """One row of the list of sessions."""

    id: str
    project: str
    title: str
    updated: float
    archived: bool = False
    excerpt: str = ""  # around what a search matched


@dataclass(frozen=True)
class SessionsListed:
    sessions: tuple[SessionSummary, ...]  # newest first
    query: str = ""


@dataclass(frozen=True)
class SettingsLoaded:
    """The settings as their file now has them."""

    settings: Settings
    path: str
    model: ModelSettings | None  # the one in use, which the environment may have chosen; None on a first run


@dataclass(frozen=True)
class SettingsFailed:
    """The settings could not be read or saved."""

    reason: str
    path: str


@dataclass(frozen=True)
class GrantRefused:
    """The reply to a `SetGrant` whose rule is malformed, or names what cannot be granted."""

    reason: str


@dataclass(frozen=True)
class ModelsListed:
    """The reply to `ListModels`."""

    model: ModelSettings
    names: tuple[str, ...]
    error: str = ""


@dataclass(frozen=True)
class ModelTried:
    """The reply to `TryModel`. The model works if `error` is empty."""

    model: ModelSettings
    error: str = ""


Output = (
    Record
    | SessionSignal
    | SessionsListed
    | SettingsLoaded
    | SettingsFailed
    | GrantRefused
    | ModelsListed
    | ModelTried
    | LocalModelSignal
    | AccountChanged
)
