"""Sends one request and reads its streamed reply, through pydantic-ai's direct API."""

import asyncio
import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace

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
from pydantic_ai.settings import ModelSettings
from pydantic_ai.tools import ToolDefinition

from ctor_desktop.language import tr
from ctor_desktop.models.conversation import Message, ModelError, Picture, ToolSpec
from ctor_desktop.models.faults import Faults, PassingFault, overflow
from ctor_desktop.models.history import encodable, to_assistant_message, to_history
from ctor_desktop.protocol.events import AssistantMessage

warnings.simplefilter("ignore", exceptions.DeprecatedModelWarning)  # the provider says so itself once it matters


async def exchange(
    server: Model,
    faults: Faults,
    system: str,
    messages: Sequence[Message],
    tools: Sequence[ToolSpec],
    on_delta: Callable[[str, str], None],
) -> AssistantMessage:
    """Send the conversation once and return the reply. Every failure is raised as a `ModelError`."""
    if any(isinstance(message, Picture) for message in messages):
        faults = replace(faults, pictures=True)
        history = await asyncio.to_thread(to_history, messages, faults.model)  # decoding an image takes a while
    else:
        history = to_history(messages, faults.model)
    effort = faults.model.effort
    settings = ModelSettings(thinking=effort) if effort else None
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
        _require_finished(response, faults)
        return to_assistant_message(response, messages, faults.model)
    except (exceptions.AgentRunError, exceptions.UserError) as error:
        raise _fault(error, faults) from None  # the cause may quote the key
    except (AssertionError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise faults.unreadable() from error  # the SDKs check no types, so a malformed event can raise any of these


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


def _require_finished(response: ModelResponse, faults: Faults) -> None:
    """Raise if the provider filtered the reply, failed during it, or broke it off."""
    details = response.provider_details or {}
    if response.finish_reason == "content_filter":
        reason = faults.quote(details.get("refusal")) or tr("The provider stopped this reply.")
        raise ModelError(tr("{reason}\nReword the request, or use another model.", reason=reason))
    if response.finish_reason == "error" or details.get("finish_reason") in ("error", "insufficient_system_resource"):
        raise PassingFault(tr("The provider could not finish the reply."))
    if response.state != "complete":
        raise faults.unfinished()


def _fault(error: Exception, faults: Faults) -> ModelError:
    """Our error for one of pydantic-ai's."""
    match error:
        case exceptions.ModelContextWindowExceededError():
            return overflow(faults.quote(error.body or error.message), error.body)
        case exceptions.ModelQuotaExceededError():
            return faults.refused(402, error.body or error.message)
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
            status = 400 if isinstance(error, exceptions.ModelRequestRejectedError) else None
            return faults.refused(status, error.body or error.message, error.retry_after)
    return ModelError(faults.quote(str(error)))
