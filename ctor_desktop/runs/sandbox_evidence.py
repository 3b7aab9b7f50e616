"""Judges and tells how the sandbox, and the servers outside it, bear on a check that passed."""

from ctor_desktop.language import tr
from ctor_desktop.protocol.events import Event, Evidence, ModelNote, UserNotice
from ctor_desktop.protocol.grants import split_grant
from ctor_desktop.runs.context import RunContext
from ctor_desktop.runs.outside_servers import why_it_sees_the_folder
from ctor_desktop.system.processes import Finished


async def why_unproven(context: RunContext, evidence: Evidence, finished: Finished, on_copy: bool) -> str:
    """Say why a check's pass would not be proof, if that is so. `on_copy` says that it ran on a copy of the project."""
    refused = [rule for rule in finished.withheld if split_grant(rule)[0] in ("port", "socket")]
    if refused and _skipped_tests(evidence):
        return tr("It skipped tests after it was refused {rules}.", rules=", ".join(refused))
    return await why_it_sees_the_folder(finished.reached, context.policy_context) if on_copy else ""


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
