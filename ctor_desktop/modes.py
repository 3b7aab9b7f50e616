"""The permission modes, and the sandboxes that they run commands in."""

from enum import StrEnum


class Mode(StrEnum):
    """How much the agent may do in a session without asking the person."""

    PLAN = "plan"
    DEFAULT = "default"
    ACCEPT_EDITS = "accept-edits"
    AUTO = "auto"
    BYPASS = "bypass"


class SandboxProfile(StrEnum):
    """What a sandbox lets a command write and reach."""

    NONE = "none"
    READ_ONLY = "read-only"  # the git tools: the real project, nothing writable, no network
    SCRATCH = "scratch"  # planning: writes land on a layer that is thrown away
    PROJECT = "project"  # auto mode, checks and hooks: the project is writable, but not its .git
