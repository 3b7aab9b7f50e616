"""Translates our messages into pydantic-ai's, and its responses into ours.

Each message is translated alone, whatever follows it, so that every request extends the one before.
"""

import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import lru_cache
from itertools import groupby

from pydantic import TypeAdapter, ValidationError
from pydantic_ai.messages import (
    BinaryContent,
    ModelMessage,
    ModelRequest,
    ModelResponse,
    ModelResponsePart,
    TextPart,
    ThinkingPart,
    ToolCallPart,
    ToolReturnPart,
    UserPromptPart,
)

from ctor_desktop.models.conversation import Message, Picture, encodable, new_call_id
from ctor_desktop.models.pictures import encoded
from ctor_desktop.models.prices import estimated_cost
from ctor_desktop.models.providers import CHATGPT, preset_of
from ctor_desktop.protocol.events import AssistantMessage, CallFinished, ToolCall, Usage
from ctor_desktop.settings import ModelSettings

_UserMessage = list[str | BinaryContent]

_RESPONSE = TypeAdapter(ModelResponse)
_PORTABLE_ID = re.compile(r"[A-Za-z0-9_-]{1,40}")  # Anthropic's alphabet, OpenAI's length
# Gemini refuses a call that has no signature, and takes this one for calls that another model made.
_UNSIGNED = {"extra_content": {"google": {"thought_signature": "skip_thought_signature_validator"}}}


def to_history(messages: Sequence[Message], model: ModelSettings) -> list[ModelMessage]:
    return list(_translated(messages, model))


def to_assistant_message(
    response: ModelResponse, messages: Sequence[Message], model: ModelSettings
) -> AssistantMessage:
    """Turn the model's response to `messages` into our event.

    Each call gets an id that is unique in the conversation. The provider's own form of the response is kept in
    `opaque`, so that it can be sent back unchanged.
    """
    taken = {call.id for message in messages if isinstance(message, AssistantMessage) for call in message.calls}
    cut_off = response.finish_reason == "length"
    parts = [copy(part) for part in response.parts]
    calls: list[ToolCall] = []
    for part in parts:
        if isinstance(part, ToolCallPart):
            calls.append(call := _our_call(part, taken, cut_off and part is parts[-1]))
            taken.add(call.id)
            part.tool_call_id, part.tool_name, part.args = call.id, call.name, _as_json_object(call.arguments)
        elif isinstance(part, TextPart | ThinkingPart):
            part.content = encodable(part.content)
    stored = _RESPONSE.dump_json(replace(response, parts=parts), exclude_none=True, warnings="error").decode()
    return AssistantMessage(
        text="".join(part.content for part in parts if isinstance(part, TextPart)),
        reasoning="".join(part.content for part in parts if isinstance(part, ThinkingPart)),
        calls=tuple(calls),
        opaque=_model_tag(model) + stored,
        usage=_usage(response, model),
        cut_off=cut_off,
    )


def _translated(messages: Sequence[Message], model: ModelSettings) -> Iterator[ModelMessage]:
    sent_ids: dict[str, str] = {}
    for _, run in groupby(_with_pictures(messages), type):
        results = []
        for message in run:
            if isinstance(message, CallFinished):
                results.append(_result(message, sent_ids.get(message.call, message.call), model))
            elif isinstance(message, list):
                first, *pictures = message
                yield ModelRequest([UserPromptPart(first if isinstance(first, str) and not pictures else message)])
            elif message.calls or message.text.strip():  # providers refuse a turn that says nothing
                response = _response(message, model)
                sent_ids |= {
                    ours.id: sent.tool_call_id for ours, sent in zip(message.calls, response.tool_calls, strict=True)
                }
                yield response
        if results:
            yield ModelRequest(results)  # Anthropic wants them all in one message


def _result(result: CallFinished, call: str, model: ModelSettings) -> ToolReturnPart:
    """A call's result. Only Anthropic has a mark for a failure: elsewhere the library would wrap the text in JSON."""
    part = ToolReturnPart(result.tool, encodable(result.output) or "(no output)", call)
    return replace(part, outcome="failed") if result.outcome != "ok" and model.protocol == "anthropic" else part


def _with_pictures(messages: Sequence[Message]) -> list[_UserMessage | AssistantMessage | CallFinished]:
    """Turn each user message into a list of its text and the pictures that follow it."""
    joined: list[_UserMessage | AssistantMessage | CallFinished] = []
    for message in messages:
        if isinstance(message, Picture):
            data, media_type = encoded(message.path)
            picture = BinaryContent(data, media_type=media_type)
            if joined and isinstance(joined[-1], list):
                joined[-1].append(picture)
            else:
                joined.append([picture])
        else:
            joined.append([encodable(message)] if isinstance(message, str) else message)
    return joined


@lru_cache(maxsize=2048)
def _response(reply: AssistantMessage, model: ModelSettings) -> ModelResponse:
    """Rebuild a reply in the provider's own form if this model wrote it, or else from its text and calls alone."""
    tag = _model_tag(model)
    if reply.opaque.startswith(tag):
        try:
            response = _RESPONSE.validate_json(reply.opaque.removeprefix(tag))
        except ValidationError:
            pass  # stored by another version of the library
        else:
            if [call.tool_call_id for call in response.tool_calls] == [call.id for call in reply.calls]:
                return replace(response, parts=[part for part in response.parts if not _is_blank(part)])
    text = [TextPart(encodable(reply.text))] if reply.text.strip() else []
    return ModelResponse([*text, *(_foreign_call(call, model) for call in reply.calls)])


def _usage(response: ModelResponse, model: ModelSettings) -> Usage:
    used, details = response.usage, response.provider_details or {}
    cost = details.get("cost")  # OpenRouter names its charge
    if cost is None:
        cost = estimated_cost(model, used)
    elif details.get("is_byok"):  # the charge is only its fee, and the provider bills the person's own key
        cost += details.get("upstream_inference_cost") or 0
    return Usage(used.input_tokens, used.cache_read_tokens, used.output_tokens, cost)


def _model_tag(model: ModelSettings) -> str:
    """The first line of `opaque`, which says which model wrote a stored response."""
    way = CHATGPT if model.provider == CHATGPT else model.protocol  # a key's account cannot read a plan's reasoning
    return f"{way} {model.base_url} {model.name}\n"


def _is_blank(part: ModelResponsePart) -> bool:
    return isinstance(part, TextPart) and not part.content.strip()


def _our_call(part: ToolCallPart, taken: set[str], cut_off: bool) -> ToolCall:
    """Our form of a call, with a new id if its own is missing or in `taken`."""
    fresh = part.tool_call_id and part.tool_call_id not in taken
    arguments = json.dumps(part.args, ensure_ascii=False) if part.args and isinstance(part.args, dict) else part.args
    if not (isinstance(arguments, str) and arguments.strip()):
        arguments = "{" if cut_off else "{}"  # a call that was cut before its arguments must not run without them
    return ToolCall(
        id=part.tool_call_id if fresh else new_call_id(),
        name=encodable(part.tool_name) or "unnamed",
        arguments=encodable(arguments),
    )


def _foreign_call(call: ToolCall, model: ModelSettings) -> ToolCallPart:
    """A call that another model made, with an id and a name that every provider accepts."""
    portable = call.id if _PORTABLE_ID.fullmatch(call.id) else hashlib.sha256(call.id.encode()).hexdigest()[:24]
    part = ToolCallPart(re.sub(r"[^A-Za-z0-9_-]", "_", call.name)[:64], _as_json_object(call.arguments), portable)
    return replace(part, provider_name="gemini", provider_details=_UNSIGNED) if preset_of(model) == "gemini" else part


def _as_json_object(arguments: str) -> str:
    """Wrap arguments that are not a JSON object in one, or a server would refuse every later request."""
    try:
        value = json.loads(arguments)
        json.dumps(value, allow_nan=False, ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        value = None
    return arguments if isinstance(value, dict) else json.dumps({"invalid_json": arguments})
