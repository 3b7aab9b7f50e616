"""What a model's name says about it, also when the model is newer than pydantic-ai's profiles."""

import re

from pydantic_ai.profiles import ModelProfile
from pydantic_ai.profiles.anthropic import anthropic_model_profile
from pydantic_ai.profiles.openai import openai_model_profile

# The newest models that the pinned library describes. A test compares them with the SDKs' lists.
NEWEST_GPT = "gpt-6.3-astra"
NEWEST_CLAUDE = {
    "opus": "claude-opus-5-6",
    "sonnet": "claude-sonnet-5-6",
    "haiku": "claude-haiku-5-5",
    "fable": "claude-fable-5-2",
    "mythos": "claude-mythos-5-2",
}
_CLAUDE = re.compile(r"claude-([a-z]+)-(\d{1,2})(?:-(\d{1,2}))?(?!\d)")
_GPT = re.compile(r"(?:gpt-|o)(\d)(?:\.(\d+))?(?![\d])")


def bare_name(name: str) -> str:
    """A model's name as its maker writes it, without a gateway's prefix such as `anthropic/` or `us.anthropic.`."""
    name = name.lower().rpartition("/")[2].rpartition("anthropic.")[2]
    return name.replace(".", "-") if name.startswith("claude-") else name


def is_claude(name: str) -> bool:
    return bare_name(name).startswith("claude-")


def is_gpt(name: str) -> bool:
    """Whether this is one of the models that OpenAI serves itself."""
    return bool(_GPT.match(bare_name(name)))


def stand_in(name: str) -> str:
    """The newest known model of this one's family if the library does not know this one, or else an empty string."""
    name = bare_name(name)
    if claude := _CLAUDE.match(name):
        newest = NEWEST_CLAUDE.get(claude[1], NEWEST_CLAUDE["opus"])
        profile = anthropic_model_profile(name) or {}
        known = profile.get("anthropic_max_output_tokens") or _claude_version(name) < (4, 5)
        return "" if known and _claude_version(name) <= _claude_version(newest) else newest
    if gpt := _GPT.match(name):
        recent = (int(gpt[1]), int(gpt[2] or 0)) >= ((5, 0) if name.startswith("o") else (5, 7))
        # Every recent model that the library knows has this flag, which its catch-all for "gpt-5" lacks.
        return NEWEST_GPT if recent and not openai_model_profile(name).get("openai_supports_phase") else ""
    return ""


def reasons_only_if_asked(name: str) -> bool:
    """Whether a model can reason, but may not do so unless the request asks for it."""
    profile = _profile(name)
    if profile is None:
        return bare_name(name).startswith("gemini-2.5-flash-lite")
    return bool(stand_in(name) or (profile.get("supports_thinking") and not profile.get("thinking_enabled_by_default")))


def reasons_unasked(name: str) -> bool:
    """Whether a model is known to reason, at an effort of its own, when the request says nothing."""
    return not stand_in(name) and bool((_profile(name) or {}).get("thinking_enabled_by_default"))


def _profile(name: str) -> ModelProfile | None:
    if is_claude(name):
        return anthropic_model_profile(bare_name(name))
    return openai_model_profile(bare_name(name)) if is_gpt(name) else None


def _claude_version(name: str) -> tuple[int, int]:
    found = _CLAUDE.match(name)
    return (int(found[2]), int(found[3] or 0)) if found else (0, 0)
