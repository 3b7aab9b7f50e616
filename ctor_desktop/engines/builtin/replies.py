"""Makes sense of a weaker model's reply: takes what it plainly meant, and names the slip in one that cannot stand."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ctor_desktop.engines.builtin.arguments import mended
from ctor_desktop.engines.builtin.written_calls import seems_to_call, written_calls
from ctor_desktop.language import mark
from ctor_desktop.models.conversation import ToolSpec, encodable, new_call_id
from ctor_desktop.protocol.events import AssistantMessage, ToolCall


@dataclass(frozen=True)
class Slip:
    """Why a reply is neither an answer nor a step of work."""

    prompt: str  # tells the model what to do
    error: str  # tells the person, if the model keeps slipping


CUT_OFF = Slip(
    "reply-cut-off",
    mark("The model's replies keep reaching its output limit.\nAsk for less at a time, or use another model."),
)
EMPTY = Slip("reply-empty", mark("The model keeps sending empty replies.\nTry again, or use another model."))
CALL_AS_TEXT = Slip(
    "reply-call-as-text",
    mark(
        "The model keeps writing its tool calls as text, so none of them ran.\n"
        "Check that its server has tool calling switched on, or use another model."
    ),
)


def understood(reply: AssistantMessage, specs: Sequence[ToolSpec]) -> AssistantMessage:
    """The reply with its calls mended, and with calls that it wrote as text made into real ones."""
    tools = {spec.name: spec for spec in specs}
    if not (reply.calls or reply.cut_off):
        prose, written = written_calls(reply.text, tools)
        calls = tuple(
            ToolCall(new_call_id(), name, encodable(json.dumps(arguments, ensure_ascii=False)))
            for name, arguments in written
        )
        reply = replace(reply, text=prose, calls=calls, opaque="") if calls else reply
    return replace(reply, calls=tuple(mended(call, tools) for call in reply.calls))


def slip_in(reply: AssistantMessage, specs: Sequence[ToolSpec]) -> Slip | None:
    """What is wrong with a reply that `understood` has returned, if anything."""
    if reply.cut_off:
        return CUT_OFF if len(reply.calls) < 2 else None  # all calls but the last are whole, and will run
    if reply.calls:
        return None
    if not reply.text.strip():
        return EMPTY
    return CALL_AS_TEXT if seems_to_call(reply.text, [spec.name for spec in specs]) else None
