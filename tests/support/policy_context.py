"""Situations for the policy, on paths that need not exist."""

from pathlib import Path

from ctor_desktop.modes import Mode, SandboxProfile
from ctor_desktop.permissions.effects import Ask, Grant, PolicyContext, Runs
from ctor_desktop.permissions.policy import decide
from ctor_desktop.protocol.signals import SandboxStatus
from ctor_desktop.settings import Settings

HOME = Path("/home/ada")
PROJECT = HOME / "code/my [app]"
DATA = HOME / ".local/share/ctor-desktop"
SANDBOX = SandboxStatus("bubblewrap", holds=True, writable=True)
READ_ONLY_SANDBOX = SandboxStatus("sandbox-exec", holds=True, problem="It can only make things read-only.")
NO_SANDBOX = SandboxStatus("none", holds=False, problem="Install bubblewrap.")


def policy_context(
    mode="default", allow=(), ask=(), deny=(), disabled=(), auto=True, mcp="declared", searxng="", **fields
):
    permissions = {"allow": allow, "ask": ask, "deny": deny, "disabled": disabled, "auto": auto}
    settings = Settings(permissions=permissions, plan={"mcp": mcp}, web={"searxng": searxng})
    usual = {"sandbox": SANDBOX, "project": PROJECT, "plans": PROJECT / "plan", "home": HOME, "app_folders": (DATA,)}
    return PolicyContext(Mode(mode), settings, **(usual | fields))


def word(verdict):
    """A verdict as the manual's table words it."""
    if not isinstance(verdict, Grant | Ask):
        return "refused"
    sandbox = "" if verdict.profile is SandboxProfile.NONE else f" ({verdict.profile})"
    return ("runs" if isinstance(verdict, Grant) else "asks") + sandbox


def judge_line(line, *args, **fields):
    """Only judges the text. Nothing is run."""
    return decide("shell", [Runs(line)], policy_context(*args, **fields))
