"""Chat Completions and Responses, on OpenAI's SDK."""

from collections.abc import AsyncIterator

import httpx2
from openai import AsyncOpenAI
from openai.types.chat import ChatCompletionChunk
from pydantic_ai.models import Model
from pydantic_ai.models.openai import (
    OpenAIChatModel,
    OpenAIResponsesModel,
    OpenAIResponsesModelSettings,
    OpenAIStreamedResponse,
)
from pydantic_ai.profiles.openai import OpenAIModelProfile
from pydantic_ai.providers import Provider
from pydantic_ai.providers.deepseek import DeepSeekProvider
from pydantic_ai.providers.ollama import OllamaProvider
from pydantic_ai.providers.openai import OpenAIProvider
from pydantic_ai.providers.openai_compatible import OpenAICompatibleProvider

from ctor_desktop.models.call_numbers import CallNumbers
from ctor_desktop.models.providers import preset_of
from ctor_desktop.settings import ModelSettings

# Without this, a stream that closes early passes as a finished reply.
_CHAT_PROFILE = OpenAIModelProfile(openai_chat_streaming_requires_finish_reason=True)


def connect(model: ModelSettings, http: httpx2.AsyncClient) -> Model:
    sdk = AsyncOpenAI(base_url=model.base_url, api_key="unused", http_client=http, timeout=http.timeout, max_retries=0)
    preset = preset_of(model)
    if model.protocol == "responses":
        # Nothing is stored at the provider, so reasoning has to come to us sealed, and go back that way.
        profile = OpenAIModelProfile(openai_supports_encrypted_reasoning_content=True)
        settings = OpenAIResponsesModelSettings(openai_store=False)
        known = preset == "openai" and model.name.startswith(("gpt-3", "gpt-4", "chatgpt"))  # these do not reason
        provider = _provider(preset, sdk)
        return OpenAIResponsesModel(
            model.name, provider=provider, profile=None if known else profile, settings=settings
        )
    if preset == "openrouter" and "/" in model.name:
        from pydantic_ai.models.openrouter import OpenRouterModel
        from pydantic_ai.providers.openrouter import OpenRouterProvider

        router = OpenRouterProvider(openai_client=sdk)
        return OpenRouterModel(model.name, provider=router, profile=_CHAT_PROFILE, settings={"cache": True})
    return _ChatModel(model.name, provider=_provider(preset, sdk), profile=_CHAT_PROFILE)


def _provider(preset: str, sdk: AsyncOpenAI) -> Provider[AsyncOpenAI]:
    match preset:
        case "openai":
            return OpenAIProvider(openai_client=sdk)
        case "deepseek":
            return DeepSeekProvider(openai_client=sdk)
        case "ollama":
            return OllamaProvider(openai_client=sdk)
    return OpenAICompatibleProvider(preset, openai_client=sdk)


class _ChatStream(OpenAIStreamedResponse):
    async def validate_chunks(self) -> AsyncIterator[ChatCompletionChunk]:
        numbers = CallNumbers()
        async for chunk in super().validate_chunks():
            for choice in chunk.choices or ():
                for piece in (choice.delta and choice.delta.tool_calls) or ():
                    numbers.assign(piece)
            yield chunk


class _ChatModel(OpenAIChatModel):
    @property
    def streamed_response_cls(self) -> type[OpenAIStreamedResponse]:
        return _ChatStream
