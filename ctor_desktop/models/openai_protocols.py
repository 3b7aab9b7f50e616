"""Connects pydantic-ai to a server that speaks Chat Completions or Responses, through OpenAI's SDK."""

from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import replace
from typing import Any, cast

import httpx2
from openai import AsyncOpenAI
from openai.types.chat import ChatCompletionChunk, ChatCompletionMessageParam
from openai.types.chat.chat_completion_chunk import ChoiceDelta
from openai.types.responses import Response
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.models.openai import (
    OpenAIChatModel,
    OpenAIResponsesModel,
    OpenAIResponsesModelSettings,
    OpenAIStreamedResponse,
)
from pydantic_ai.profiles import ModelProfile
from pydantic_ai.profiles.openai import OpenAIModelProfile, openai_model_profile
from pydantic_ai.profiles.openai_chatgpt import openai_chatgpt_model_profile
from pydantic_ai.providers import Provider
from pydantic_ai.providers.deepseek import DeepSeekProvider
from pydantic_ai.providers.ollama import OllamaProvider
from pydantic_ai.providers.openai import OpenAIProvider
from pydantic_ai.providers.openai_compatible import OpenAICompatibleProvider
from pydantic_ai.tools import ToolDefinition

from ctor_desktop.models.alternation import alternating, may_insist
from ctor_desktop.models.call_numbers import CallNumbers
from ctor_desktop.models.families import bare_name, is_gpt, stand_in
from ctor_desktop.models.providers import CHATGPT, preset_of
from ctor_desktop.settings import ModelSettings

_CHAT_PROFILE = OpenAIModelProfile(
    openai_chat_streaming_requires_finish_reason=True,  # or a stream that closes early passes as a finished reply
    # Gemini repeats its totals in every chunk and leaves reasoning out of them, also behind a gateway. A server that
    # counts as OpenAI does reads the same with these.
    openai_chat_streaming_repeats_usage_totals=True,
    openai_chat_completion_tokens_omit_reasoning=True,
)
# The library knows which of OpenAI's models reason. Elsewhere an effort is sent until it is refused.
_MAY_REASON = OpenAIModelProfile(supports_thinking=True)


def connect_openai(model: ModelSettings, http: httpx2.AsyncClient, listed: dict[str, Any]) -> Model:
    """Make pydantic-ai's model for these settings. `http` adds the key, and `ModelClient` does the retries."""
    sdk = AsyncOpenAI(base_url=model.base_url, api_key="unused", http_client=http, timeout=http.timeout, max_retries=0)
    preset = preset_of(model)
    if model.protocol == "responses":
        return _responses(model.name, preset, sdk)
    sdk.chat.completions.create = _without_type_walk(sdk.chat.completions.create)  # type: ignore[method-assign]
    if preset == "openrouter" and "/" in model.name:
        return _openrouter(model, sdk)
    profile = _CHAT_PROFILE | (_newer_gpt(model.name) if preset == "openai" else _MAY_REASON)
    chat = _ChatModel(model.name, provider=_provider(preset, sdk), profile=profile)
    chat.alternates = may_insist(model)
    return chat


def _newer_gpt(name: str) -> ModelProfile:
    """The profile of OpenAI's newest known model, if this one is newer still. Otherwise it is empty."""
    newest = stand_in(name)
    return (OpenAIProvider.model_profile(newest) if newest else None) or {}


def _responses(name: str, preset: str, sdk: AsyncOpenAI) -> Model:
    """Make a Responses model that stores nothing at the provider, so its reasoning travels encrypted both ways."""
    sealed = OpenAIModelProfile(openai_supports_encrypted_reasoning_content=True)
    if preset == "openai":
        profile = _newer_gpt(name)
    elif preset == CHATGPT:
        profile = openai_chatgpt_model_profile(stand_in(name) or name)
    elif is_gpt(name):  # at Azure or a gateway
        profile = openai_model_profile(stand_in(name) or bare_name(name))
    else:
        profile = sealed | _MAY_REASON
    settings = OpenAIResponsesModelSettings(openai_store=False, openai_prompt_cache_diagnostics=False)
    sdk.responses.create = _without_type_walk(sdk.responses.create)  # type: ignore[method-assign]
    if preset == CHATGPT:
        sdk.responses.create = _with_namespace(sdk.responses.create)  # type: ignore[method-assign]
    return _ResponsesModel(name, provider=_provider(preset, sdk), profile=profile, settings=settings)


def _with_namespace(create: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap the SDK's `create` so that the tools and their calls are in a namespace, as a ChatGPT plan requires."""

    def create_namespaced(**request: Any) -> Any:
        if isinstance(tools := request.get("tools"), list):
            request["tools"] = [{"type": "namespace", "name": "ctor", "description": "Your tools.", "tools": tools}]
        for item in request["input"]:
            if item.get("type") == "function_call":
                item["namespace"] = "ctor"
        return create(**request)

    return create_namespaced


def _without_type_walk(create: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap the SDK's `create` so that messages and tools go into the request's body as they are.

    The SDK would walk each of them by its types and change nothing. After 300 calls, that adds 40 to 110% to the CPU
    that a request takes.
    """

    def create_directly(**request: Any) -> Any:
        lists = {name: request[name] for name in ("input", "messages", "tools") if isinstance(request.get(name), list)}
        body = lists | (request.pop("extra_body", None) or {})  # `extra_body` overrides the arguments
        return create(extra_body=body, **(request | dict.fromkeys(lists, ())))

    return create_directly


def _openrouter(model: ModelSettings, sdk: AsyncOpenAI) -> Model:
    from pydantic_ai.models.openrouter import OpenRouterModel
    from pydantic_ai.providers.openrouter import OpenRouterProvider

    class Routed(_FittedRoles, OpenRouterModel):
        alternates = may_insist(model)

    return Routed(model.name, provider=OpenRouterProvider(openai_client=sdk), profile=_CHAT_PROFILE)


def _provider(preset: str, sdk: AsyncOpenAI) -> Provider[AsyncOpenAI]:
    match preset:
        case "openai":
            return OpenAIProvider(openai_client=sdk)
        case "deepseek":
            return DeepSeekProvider(openai_client=sdk)
        case "ollama":
            return OllamaProvider(openai_client=sdk)
    return OpenAICompatibleProvider(preset, openai_client=sdk)


class _ResponsesModel(OpenAIResponsesModel):
    """pydantic-ai's Responses model, in which a reply that ends without a reason has its status as one."""

    def _process_provider_details(self, response: Response) -> dict[str, Any]:
        return {"finish_reason": response.status or ("incomplete" if response.incomplete_details else "completed")}


class _ChatStream(OpenAIStreamedResponse):
    """A chat stream in which each piece of a tool call has the right index, whatever the server sent.

    A "stop" that a gateway adds after the real finish reason is dropped, since it would hide a cut.
    """

    async def validate_chunks(self) -> AsyncIterator[ChatCompletionChunk]:
        numbers, ended = CallNumbers(), False
        async for chunk in super().validate_chunks():
            for choice in chunk.choices or ():
                choice.delta = choice.delta or ChoiceDelta()  # the library ignores a finish reason that has none
                if ended and choice.finish_reason == "stop":
                    choice.finish_reason = None
                ended = ended or bool(choice.finish_reason)
                for piece in choice.delta.tool_calls or ():
                    numbers.assign(piece)
            yield chunk


class _FittedRoles(OpenAIChatModel):
    """A Chat Completions model whose roles alternate, if its chat template may insist on that."""

    alternates = False

    async def _map_messages(self, *args: Any, **kwargs: Any) -> list[ChatCompletionMessageParam]:
        messages: Any = await super()._map_messages(*args, **kwargs)
        return cast(list[ChatCompletionMessageParam], alternating(messages) if self.alternates else messages)


class _ChatModel(_FittedRoles):
    """pydantic-ai's Chat Completions model, adjusted for the many servers that imitate OpenAI's."""

    _given_tools: Sequence[ToolDefinition] = ()
    _fitted_tools: Sequence[ToolDefinition] = ()

    def customize_request_parameters(self, model_request_parameters: ModelRequestParameters) -> ModelRequestParameters:
        """Fit the tools' schemas to the provider only when they change. It is a quarter of a short request's CPU."""
        tools = model_request_parameters.function_tools
        if tools != self._given_tools:
            self._fitted_tools = super().customize_request_parameters(model_request_parameters).function_tools
            self._given_tools = list(tools)
        return replace(model_request_parameters, function_tools=list(self._fitted_tools))

    @property
    def streamed_response_cls(self) -> type[OpenAIStreamedResponse]:
        return _ChatStream

    async def _map_messages(self, *args: Any, **kwargs: Any) -> list[ChatCompletionMessageParam]:
        messages = await super()._map_messages(*args, **kwargs)
        if self.profile.get("openai_chat_send_back_thinking_parts", "auto") == "auto":
            _keep_reasoning_field_stable(cast(list[dict[str, Any]], messages))
        return messages


def _keep_reasoning_field_stable(messages: list[dict[str, Any]]) -> None:
    """Give a reasoning field to every message with calls that follows the first one with reasoning.

    A server that has sent reasoning may want the field on every call. The library adds it to the latest turn only,
    which would change messages that were already sent, and so spoil the prompt cache.
    """
    for field in ("reasoning", "reasoning_content"):
        in_use = False
        for message in messages:
            in_use = in_use or bool(message.get(field))
            if not message.get(field):
                message.pop(field, None)
                if in_use and "tool_calls" in message:
                    message[field] = ""
