"""Sends one request and reads its streamed reply, through pydantic-ai's direct API."""

import asyncio
import hashlib
import re
import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, cast

from pydantic_ai import exceptions
from pydantic_ai.direct import model_request_stream
from pydantic_ai.messages import (
    InstructionPart,
    ModelResponse,
    ModelResponseStreamEvent,
    PartDeltaEvent,
    PartStartEvent,
    TextPart,
    TextPartDelta,
    ThinkingPart,
    ThinkingPartDelta,
)
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.settings import ModelSettings as RequestSettings
from pydantic_ai.tools import ToolDefinition

from ctor_desktop.language import tr
from ctor_desktop.models.conversation import Message, ModelError, Picture, ToolSpec, encodable
from ctor_desktop.models.families import is_claude, is_gpt, reasons_only_if_asked, reasons_unasked
from ctor_desktop.models.faults import Faults, MalformedCall, PassingFault, overflow
from ctor_desktop.models.history import to_assistant_message, to_history
from ctor_desktop.models.options import Options
from ctor_desktop.models.providers import preset_of
from ctor_desktop.protocol.events import AssistantMessage
from ctor_desktop.settings import ModelSettings

warnings.simplefilter("ignore", exceptions.DeprecatedModelWarning)  # the provider says so itself once it matters

# Servers have finish reasons of their own, which the library would let pass as a finished reply.
_MALFORMED = re.compile(r"malformed_function_call|unexpected_tool_call", re.IGNORECASE)  # Gemini
_FILTERED = re.compile(r"content_filter|safety|recitation|prohibited|blocklist|sensitive", re.IGNORECASE)
# The codes, inside a stream, of errors that the same request would meet again. The library gives them no status.
_REJECTED = re.compile(r"invalid_(prompt|request)|policy|content_filter|data_residency|image")
_GIVEN_UP = ("error", "insufficient_system_resource", "network_error", "abort")
_CUT_OFF = re.compile(r"length|max_\w*tokens|context_window|incomplete")
_WHOLE = re.compile(r"(stop|eos|end)(_\w+)?|(tool|function)_(calls?|use)|completed?|finish(ed)?|done|normal")


def first_options(model: ModelSettings) -> Options:
    """The options to try first. With no effort chosen, a model that can reason is asked to.

    That holds in every mode, because a change of reasoning at the plan's approval would void the prompt cache.
    """
    if preset_of(model) == "openrouter":  # it ignores the request where a model cannot reason
        return Options(model.effort or not reasons_unasked(model.name))
    return Options(model.effort or reasons_only_if_asked(model.name))


async def exchange(
    server: Model,
    faults: Faults,
    system: str,
    messages: Sequence[Message],
    tools: Sequence[ToolSpec],
    on_delta: Callable[[str, str], None],
    long_cache: bool,
) -> AssistantMessage:
    """Send the conversation once, with `faults.options`, and return the reply. Every failure is a `ModelError`."""
    faults = replace(faults, tools=tuple(tool.name for tool in tools))
    opening = [system, *messages[:1]]
    if not (faults.options.encryption and faults.options.earlier_reasoning):
        messages = [replace(each, opaque="") if isinstance(each, AssistantMessage) else each for each in messages]
    if any(isinstance(message, Picture) for message in messages):
        faults = replace(faults, pictures=True)
        history = await asyncio.to_thread(to_history, messages, faults.model)  # decoding an image takes a while
    else:
        history = to_history(messages, faults.model)
    settings = _settings(faults.model, faults.options, long_cache, opening)
    parameters = ModelRequestParameters(
        function_tools=[
            ToolDefinition(
                name=tool.name,
                description=encodable(tool.description),
                parameters_json_schema=tool.schema,
                strict=False,
            )
            for tool in tools
        ],
        instruction_parts=[InstructionPart(encodable(system))],
    )
    try:
        async with model_request_stream(
            server, history, model_settings=settings, model_request_parameters=parameters, instrument=False
        ) as stream:
            async for event in stream:
                _pass_on(event, on_delta)
            response = stream.get()
        return to_assistant_message(_finished(response, faults), messages, faults.model)
    except (exceptions.AgentRunError, exceptions.UserError) as error:
        raise _fault(error, faults) from None  # the cause may quote the key
    except (AssertionError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise faults.unreadable() from error  # the SDKs check no types, so a malformed event can raise any of these


def _settings(model: ModelSettings, options: Options, long_cache: bool, opening: list[Message]) -> RequestSettings:
    """The library's settings for one request. `opening` is what every request of its conversation starts with."""
    settings: dict[str, Any] = {}
    if options.reasoning:
        settings["thinking"] = options.reasoning
    if options.max_tokens:
        settings["max_tokens"] = options.max_tokens
    if model.protocol == "responses" and not options.encryption:
        settings["extra_body"] = {"include": []}
    hour = long_cache and options.cache_hints and is_claude(model.name)
    if model.protocol == "anthropic":
        settings |= {"cache": "1h" if hour else True, "thinking_summary": True}
    elif preset_of(model) == "openrouter" and is_claude(model.name):
        # Claude caches only on request. The library's way to ask would rewrite the last message of each request.
        settings["extra_body"] = {"cache_control": {"type": "ephemeral"} | ({"ttl": "1h"} if hour else {})}
    elif preset_of(model) == "openai" or (model.protocol == "responses" and is_gpt(model.name)):
        settings["thinking_summary"] = options.summary
        if options.cache_hints:
            settings["openai_prompt_cache_key"] = hashlib.sha256(ascii(opening).encode()).hexdigest()[:32]
    return cast(RequestSettings, settings)


def _pass_on(event: ModelResponseStreamEvent, on_delta: Callable[[str, str], None]) -> None:
    """Hand the text or reasoning in a stream's event to `on_delta`."""
    match event:
        case PartStartEvent(part=TextPart(content=text)) | PartDeltaEvent(delta=TextPartDelta(content_delta=text)):
            if text:
                on_delta(encodable(text), "")
        case (
            PartStartEvent(part=ThinkingPart(content=thought))
            | PartDeltaEvent(delta=ThinkingPartDelta(content_delta=str(thought)))
        ):
            if thought:
                on_delta("", encodable(thought))


def _finished(response: ModelResponse, faults: Faults) -> ModelResponse:
    """Return the response, unless the provider filtered it, failed during it, or broke it off.

    It is marked as cut off unless its ending is one that is known to mean a whole reply.
    """
    details = response.provider_details or {}
    ending = str(details.get("finish_reason", "")).lower()
    if _MALFORMED.search(ending):
        raise MalformedCall
    if response.finish_reason == "content_filter" or _FILTERED.search(ending):
        reason = faults.quote(details.get("refusal")) or tr("The provider stopped this reply.")
        raise ModelError(f"{reason}\n{tr('Reword the request, or use another model.')}")
    if response.finish_reason == "error" or ending in _GIVEN_UP:
        raise PassingFault(tr("The provider could not finish the reply."))
    if response.state != "complete" or not ending:
        raise faults.unfinished()
    # At OpenRouter, `ending` is the provider's own word and `finish_reason` is OpenRouter's, and either may name a cut.
    whole = response.finish_reason in ("stop", "tool_call") or _WHOLE.fullmatch(ending)
    return response if whole and not _CUT_OFF.search(ending) else replace(response, finish_reason="length")


def _fault(error: Exception, faults: Faults) -> ModelError:
    """Our error for one of pydantic-ai's."""
    match error:
        case exceptions.ModelContextWindowExceededError():
            return overflow(faults.quote(error.body or error.message), error.body)
        case exceptions.ModelQuotaExceededError():
            return faults.refused(402, error.body or error.message, error.retry_after)
        case exceptions.ModelHTTPError():
            return faults.refused(error.status_code, error.body, error.retry_after)
        case exceptions.ModelConnectionError():
            return faults.broken(error)
        case exceptions.UnexpectedModelBehavior():
            return faults.unreadable()
        case exceptions.ModelAPIError(body={"status_code": int(named)}):  # Groq, inside a stream
            return faults.refused(named, error.body)
        case exceptions.ModelAPIError() if 300 <= (redirect := getattr(error.__cause__, "status_code", 0)) < 400:
            return faults.refused(redirect, None)
        case exceptions.ModelAPIError():
            codes = f"{error.provider_error_code} {error.provider_error_type}"
            status = 400 if isinstance(error, exceptions.ModelRequestRejectedError) or _REJECTED.search(codes) else None
            return faults.refused(status, error.body or error.message, error.retry_after)
    return ModelError(faults.quote(str(error)))
