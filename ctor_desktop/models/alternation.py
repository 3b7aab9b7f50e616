"""Fits a Chat Completions history to chat templates that insist on alternating roles, as Mistral's do.

Such a template passes over calls and their results, and wants what remains to go user, assistant, user.
"""

from typing import Any

from ctor_desktop.models.providers import PRESETS, preset_of
from ctor_desktop.settings import ModelSettings

BRIDGE = "I have read the results."


def may_insist(model: ModelSettings) -> bool:
    """Whether the server may apply such a template. Only a known provider with another maker's model does not."""
    return not PRESETS[preset_of(model)].key_variable or model.name.startswith("mistralai/")


def alternating(messages: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Join user messages that follow each other, and put a short reply between a tool's result and a user message.

    The user's words are not added to the result, because models rightly distrust instructions in a result.
    """
    fitted: list[dict[str, Any]] = []
    for message in messages:
        roles = fitted[-1]["role"] if fitted else "", message["role"]
        if roles == ("user", "user"):
            fitted[-1] = message | {"content": _joined(fitted[-1]["content"], message["content"])}
        elif roles == ("tool", "user"):
            fitted += [{"role": "assistant", "content": BRIDGE}, message]
        else:
            fitted.append(message)
    return fitted


def _joined(first: str | list[Any], second: str | list[Any]) -> str | list[Any]:
    if isinstance(first, str) and isinstance(second, str):
        return f"{first}\n\n{second}"
    return [*_parts(first), *_parts(second)]


def _parts(content: str | list[Any]) -> list[Any]:
    return [{"type": "text", "text": content}] if isinstance(content, str) else content
