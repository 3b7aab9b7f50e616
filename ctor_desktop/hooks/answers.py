"""Reads what a hook answers from its exit status and its output. No answer can allow or approve anything."""

import json
from dataclasses import dataclass
from typing import Any

from ctor_desktop.language import tr
from ctor_desktop.system.processes import Finished
from ctor_desktop.system.screen import plain_output
from ctor_desktop.system.text import abridged

OBJECTING_STATUS = 2
TEXT_BYTES = 10_000


@dataclass(frozen=True)
class HookAnswer:
    """What one hook wants. Each field is empty unless the hook gave it."""

    objection: str = ""  # why the call or message is refused, or what the agent must still do
    question: str = ""  # why the person should be asked about the call
    new_input: dict[str, Any] | None = None  # the arguments that it wants in place of the call's own
    context: str = ""  # for the model
    message: str = ""  # for the person
    halt: str = ""  # why the turn must end
    failure: str = ""  # how the hook itself failed


def read_answer(finished: Finished, prints_context: bool) -> HookAnswer:
    """Read a hook's answer. With `prints_context`, output that is not JSON is meant for the model."""
    errors = _text(plain_output(finished.errors.decode(errors="replace")))
    if finished.status is None:
        return HookAnswer(
            failure=tr("It was ended at its time limit, after {seconds:.0f} s.", seconds=finished.seconds)
        )
    data = _json_object(finished.output)
    answer = _from_json(data) if data is not None else None
    if finished.status == OBJECTING_STATUS:
        return HookAnswer(objection=errors or (answer and answer.objection) or tr("It gave no reason."))
    if answer and (finished.status == 0 or answer.objection):
        return answer
    if finished.status:
        ending = tr("It ended with exit status {status}.", status=finished.status)
        return HookAnswer(failure="\n".join(filter(None, [ending, abridged(errors, 600), finished.note])))
    if prints_context:
        return HookAnswer(context=_text(finished.text))
    if finished.output.lstrip().startswith(b'{"'):
        return HookAnswer(failure=tr("Its output starts like JSON, and is not one JSON object."))
    return HookAnswer()


def _json_object(output: bytes) -> dict[str, Any] | None:
    try:
        data = json.loads(output)
    except (ValueError, RecursionError):
        return None
    return data if isinstance(data, dict) else None


def _from_json(data: dict[str, Any]) -> HookAnswer:
    specific = data.get("hookSpecificOutput")
    fields = data | specific if isinstance(specific, dict) else data
    decisions = fields.get("permissionDecision"), data.get("decision")
    reason = _text(fields.get("permissionDecisionReason") or data.get("reason")) or tr("It gave no reason.")
    new_input = fields.get("updatedInput")
    return HookAnswer(
        objection=reason if "deny" in decisions or "block" in decisions else "",
        question=reason if "ask" in decisions else "",
        new_input=new_input if isinstance(new_input, dict) else None,
        context=_text(fields.get("additionalContext")),
        message=_text(data.get("systemMessage")),
        halt=_text(data.get("stopReason")) or tr("It gave no reason.") if data.get("continue") is False else "",
    )


def _text(value: object) -> str:
    """A value as text of a bounded size. JSON can hold half of a surrogate pair, which no model can be sent."""
    return abridged(str(value or "").encode(errors="replace").decode().strip(), TEXT_BYTES)
