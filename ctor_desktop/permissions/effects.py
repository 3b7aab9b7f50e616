"""What a call would do, the situation it would do it in, and what the policy says to that."""

from dataclasses import dataclass, field
from pathlib import Path

from ctor_desktop.modes import Mode, SandboxProfile
from ctor_desktop.protocol.signals import SandboxStatus
from ctor_desktop.settings import Settings
from ctor_desktop.system.view import View


@dataclass(frozen=True)
class Reads:
    path: Path  # resolved


@dataclass(frozen=True)
class Writes:
    path: Path  # resolved
    foreign_plan: bool = False  # the file is another session's plan


@dataclass(frozen=True)
class Runs:
    line: str
    unsandboxed: bool = False
    background: bool = False
    approved: bool = False  # a check that a person approved in review, or the repository's own hook


@dataclass(frozen=True)
class InspectsGit:
    """A fixed git command that only reads, though the repository's configuration can make it run programs."""


@dataclass(frozen=True)
class Reaches:
    host: str
    private: bool = False  # it is, or resolves to, a loopback or private address
    vouched: bool = False  # the person gave this exact URL, a search returned it, or the host was allowed earlier


@dataclass(frozen=True)
class CallsMcp:
    read_only: bool | None  # the server's hint: None if missing, False for anything but `true`


@dataclass(frozen=True)
class ChangesSession:
    """Renames the session, ticks a step or approves a teammate's plan."""


Effect = Reads | Writes | Runs | InspectsGit | Reaches | CallsMcp | ChangesSession


@dataclass(frozen=True)
class PolicyContext:
    mode: Mode
    settings: Settings
    sandbox: SandboxStatus
    project: Path
    plans: Path  # the folder that planning may write markdown in
    home: Path
    app_folders: tuple[Path, ...]  # the app's own settings and data
    own_plan: Path | None = None
    outputs: Path | None = None  # where this session's long tool results are kept; always readable
    full_access: bool = False  # --yolo
    read_only: bool = False  # an `explore` sub-agent
    powershell: bool = False
    view: View = field(default_factory=View)  # where the project's files are kept

    def resolve(self, spelling: str) -> Path:
        """The file that the agent means by a path."""
        return self.view.resolve(self.project, spelling)


@dataclass(frozen=True)
class Grant:
    profile: SandboxProfile = SandboxProfile.NONE


@dataclass(frozen=True)
class Ask:
    reason: str  # for the person
    profile: SandboxProfile = SandboxProfile.NONE  # if they allow it
    always: tuple[str, ...] = ()  # `allow` rules that would settle this; empty if none can


@dataclass(frozen=True)
class Refuse:
    reason: str  # for the model


Verdict = Grant | Ask | Refuse
