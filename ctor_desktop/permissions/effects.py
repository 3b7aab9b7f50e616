"""The policy's inputs and outputs: what a call would do, the context that it is judged in, and the verdict."""

from dataclasses import dataclass, field
from pathlib import Path

from ctor_desktop.modes import Mode, SandboxProfile
from ctor_desktop.protocol.signals import SandboxStatus
from ctor_desktop.settings import Settings
from ctor_desktop.system.view import View


@dataclass(frozen=True)
class Reads:
    """The call reads a file or a folder."""

    path: Path  # resolved


@dataclass(frozen=True)
class Writes:
    """The call creates or changes a file."""

    path: Path  # resolved
    foreign_plan: bool = False  # the file is another session's plan


@dataclass(frozen=True)
class Runs:
    """The call runs a shell line."""

    line: str
    unsandboxed: bool = False
    background: bool = False
    approved: bool = False  # a check that a person approved in review, or the repository's own hook


@dataclass(frozen=True)
class InspectsGit:
    """The call runs a fixed git command that only reads. The repository's settings can still make git run programs."""


@dataclass(frozen=True)
class Reaches:
    """The call connects to a host."""

    host: str
    private: bool = False  # it is, or resolves to, a loopback or private address
    vouched: bool = False  # the person gave this exact URL, a search returned it, or the host was allowed earlier


@dataclass(frozen=True)
class Connects:
    """A sandboxed command connects to a server on the person's localhost."""

    port: int
    allowed: bool = False  # the person has allowed it for this run


@dataclass(frozen=True)
class CallsMcp:
    """The call goes to a tool of an MCP server."""

    read_only: bool | None  # the server's hint: None if missing, False for anything but `true`


@dataclass(frozen=True)
class ChangesSession:
    """The call renames the session, ticks a step or approves a teammate's plan."""


@dataclass(frozen=True)
class Questioned:
    """One of the person's hooks wants them asked about the call, whatever the mode."""

    reason: str


Effect = Reads | Writes | Runs | InspectsGit | Reaches | Connects | CallsMcp | ChangesSession | Questioned


@dataclass(frozen=True)
class PolicyContext:
    """All that the policy knows besides the call itself: the mode, the rules, the sandbox and the folders."""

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
    view: View = field(default_factory=View)  # maps the project's paths to the run's checkout, if it has one

    def resolve(self, spelling: str) -> Path:
        """The file that the agent means by a path."""
        return self.view.resolve(self.project, spelling)


@dataclass(frozen=True)
class Grant:
    """The call may run, in the sandbox that `profile` names."""

    profile: SandboxProfile = SandboxProfile.NONE


@dataclass(frozen=True)
class Ask:
    """The call may run only if the person allows it."""

    reason: str  # for the person
    profile: SandboxProfile = SandboxProfile.NONE  # the sandbox that it runs in if they allow it
    always: tuple[str, ...] = ()  # the `allow` rules that would let it run unasked; empty if no rule can


@dataclass(frozen=True)
class Refuse:
    """The call may not run, and the person is not asked."""

    reason: str  # for the model


Verdict = Grant | Ask | Refuse
