"""Connects pydantic-ai to a server that speaks Anthropic's Messages protocol, through Anthropic's SDK."""

import warnings
from typing import Any

import httpx2
from anthropic import AsyncAnthropic
from pydantic_ai.models import Model
from pydantic_ai.models.anthropic import AnthropicModel, AnthropicStaleThinkingBlockWarning
from pydantic_ai.profiles import merge_profile
from pydantic_ai.profiles.anthropic import AnthropicModelProfile
from pydantic_ai.providers.anthropic import AnthropicProvider

from ctor_desktop.models.families import bare_name, is_claude, stand_in
from ctor_desktop.settings import ModelSettings

# This warning is expected when the MCP servers change. The library recovers by dropping the earlier thinking.
warnings.simplefilter("ignore", AnthropicStaleThinkingBlockWarning)


def connect_anthropic(model: ModelSettings, http: httpx2.AsyncClient, listed: dict[str, Any]) -> Model:
    """Make pydantic-ai's model for these settings. `http` adds the key, and `ModelClient` does the retries."""
    sdk = AsyncAnthropic(
        base_url=model.base_url.removesuffix("/v1"),  # the SDK adds it
        api_key="unused",
        http_client=http,
        timeout=http.timeout,
        max_retries=0,
        open_telemetry=False,
    )
    family = AnthropicProvider.model_profile(stand_in(model.name) or bare_name(model.name))
    profile = merge_profile(family if is_claude(model.name) else None, _as_listed(listed))
    return AnthropicModel(model.name, provider=AnthropicProvider(anthropic_client=sdk), profile=profile)


def _as_listed(listed: dict[str, Any]) -> AnthropicModelProfile:
    """What the model's entry in the server's list says of it, which outranks what its name suggests."""
    profile = AnthropicModelProfile()
    match listed:
        case {"max_tokens": int(tokens)} if tokens > 0:
            profile["anthropic_max_output_tokens"] = tokens
    match listed.get("capabilities"):
        case {
            "thinking": {"supported": bool(thinks), "types": {"adaptive": {"supported": bool(adaptive)}}},
            "effort": {"supported": bool(effort)},
        }:
            profile["supports_thinking"] = thinks
            profile["anthropic_supports_adaptive_thinking"] = adaptive
            profile["anthropic_supports_effort"] = effort
            if not adaptive:
                profile["thinking_enabled_by_default"] = profile["thinking_always_enabled"] = False
                profile["anthropic_disallows_budget_thinking"] = False
    return profile
