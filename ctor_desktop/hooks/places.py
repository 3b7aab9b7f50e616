"""Chooses the sandbox that a hook runs in, so that no hook can do what the session's promises rule out."""

from ctor_desktop.modes import Mode, SandboxProfile
from ctor_desktop.permissions.effects import PolicyContext


def profile_for(policy: PolicyContext, unsandboxed: bool, in_run: bool, in_checkout: bool) -> SandboxProfile | None:
    """The sandbox for a hook, or None if it needs one and there is none.

    A hook is held as the mode holds an allowed command, and in a run as a check is, since it may run code that the
    agent wrote. In a run that works in the person's folder it may only read. `unsandboxed` is the person's exemption
    for this hook, which does not count while planning or exploring.
    """
    holds = policy.sandbox.holds and not policy.powershell
    read_only = SandboxProfile.READ_ONLY if holds else None
    if policy.mode is Mode.PLAN:
        return SandboxProfile.SCRATCH if holds and policy.sandbox.writable else read_only
    if policy.read_only:
        return read_only
    if unsandboxed:
        return SandboxProfile.NONE
    if in_run and not in_checkout:
        return read_only
    if policy.mode is Mode.AUTO or (in_run and policy.mode is not Mode.BYPASS):
        return SandboxProfile.PROJECT if holds and policy.sandbox.writable else read_only
    return SandboxProfile.NONE
