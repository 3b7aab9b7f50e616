"""What a front end asks of the core."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ctor_desktop.modes import Mode
from ctor_desktop.protocol.requests import Answer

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
class RefreshPlan(SessionCommand):
    """The running plan's file may have changed."""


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
class ListSessions:
    """Yields `SessionsListed`."""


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


Command = SessionCommand | ListSessions | LoadSettings | SaveSettings | ModelCommand
