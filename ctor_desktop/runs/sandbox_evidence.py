"""Judges and tells how the sandbox, and the servers outside it, bear on a check that passed."""

from ctor_desktop.language import tr
from ctor_desktop.protocol.events import Event, Evidence, ModelNote, UserNotice
from ctor_desktop.runs.context import RunContext
from ctor_desktop.runs.outside_servers import why_it_sees_the_folder
from ctor_desktop.system.processes import Finished


async def why_unproven(context: RunContext, evidence: Evidence, finished: Finished, on_copy: bool) -> str:
    """Say why a check's pass would not be proof, if that is so. `on_copy` says that it ran on a copy of the project."""
    if finished.status == 0 and finished.withheld and evidence.counts and evidence.counts.skipped:
        return tr("It skipped tests, and the sandbox has no grant of {rules}.", rules=", ".join(finished.withheld))
    return await why_it_sees_the_folder(finished.reached, context.policy_context) if on_copy else ""


def notes_on_a_pass(evidence: Evidence, finished: Finished) -> list[Event]:
    """Tell the agent and the person how the sandbox bears on a check that passed. Neither is shown its output."""
    if evidence.status != 0 or not evidence.unproven:
        return []
    text = tr("`{command}` passed, but counts as unverified. {why}", command=evidence.command, why=evidence.unproven)
    return [UserNotice(text, "warning"), ModelNote(f"[CTOR] {text}\n{finished.note}".strip())]
