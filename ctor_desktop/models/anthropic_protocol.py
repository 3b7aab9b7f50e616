"""Connects pydantic-ai to a server that speaks Anthropic's Messages protocol, through Anthropic's SDK."""

import warnings

import httpx2
from anthropic import AsyncAnthropic
from pydantic_ai.models import Model
from pydantic_ai.models.anthropic import AnthropicModel, AnthropicStaleThinkingBlockWarning
from pydantic_ai.providers.anthropic import AnthropicProvider

from ctor_desktop.settings import ModelSettings

# This warning is expected when the MCP servers change. The library recovers by dropping the earlier thinking.
warnings.simplefilter("ignore", AnthropicStaleThinkingBlockWarning)


def connect_anthropic(model: ModelSettings, http: httpx2.AsyncClient) -> Model:
    """Make pydantic-ai's model for these settings. `http` adds the key, and `ModelClient` does the retries."""
    sdk = AsyncAnthropic(
        base_url=model.base_url.removesuffix("/v1"),  # the SDK adds it
        api_key="unused",
        http_client=http,
        timeout=http.timeout,
        max_retries=0,
        open_telemetry=False,
    )
    provider = AnthropicProvider(anthropic_client=sdk)
    return AnthropicModel(model.name, provider=provider, settings={"cache": True, "thinking_summary": True})
