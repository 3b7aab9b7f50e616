"""Adds to a check's evidence what the sandbox kept from it, and whether that leaves its pass without proof."""

from dataclasses import replace

from ctor_desktop.language import tr
from ctor_desktop.modes import SandboxProfile
from ctor_desktop.protocol.events import Event, Evidence, ModelNote, UserNotice
from ctor_desktop.protocol.grants import split_grant
from ctor_desktop.runs.context import RunContext
from ctor_desktop.runs.outside_servers import why_it_sees_the_folder
from ctor_desktop.system.processes import Finished


async def with_sandbox_facts(context: RunContext, evidence: Evidence, finished: Finished, on_copy: bool) -> Evidence:
    """Complete the evidence of a check that has just run. `on_copy` says that it did not see the person's folder."""
    unproven = await why_it_sees_the_folder(finished.reached, context.policy_context) if on_copy else ""
    refused = [rule for rule in finished.withheld if split_grant(rule)[0] in ("port", "socket")]
    if refused and _skipped_tests(evidence):
        unproven = tr("It skipped tests after it was refused {rules}.", rules=", ".join(refused))
    return replace(evidence, sandboxed=context.profile is not SandboxProfile.NONE, unproven=unproven)


def notes_on_a_pass(evidence: Evidence, finished: Finished) -> list[Event]:
    """Tell the agent and the person how the sandbox bears on a check that passed. Neither is shown its output."""
    if evidence.status != 0:
        return []
    if evidence.unproven:
        text = tr(
            "`{command}` passed, but counts as unverified. {why}", command=evidence.command, why=evidence.unproven
        )
    elif evidence.withheld and _skipped_tests(evidence):
        text = tr(
            "`{command}` skipped tests, perhaps because the sandbox has no grant of {rules}.",
            command=evidence.command,
            rules=", ".join(evidence.withheld),
        )
    else:
        return []
    return [UserNotice(text, "warning"), ModelNote(f"[CTOR] {text}\n{finished.note}".strip())]


def _skipped_tests(evidence: Evidence) -> bool:
    return bool(evidence.counts and evidence.counts.skipped)
