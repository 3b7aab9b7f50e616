"""What the rest of the app says to a model, and how that can fail."""

import uuid
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ctor_desktop.protocol.events import AssistantMessage, CallFinished


@dataclass(frozen=True)
class Picture:
    """An image that belongs to the user message just before it."""

    path: Path


Message = str | Picture | AssistantMessage | CallFinished  # a string is a user message


@dataclass(frozen=True)
class ToolSpec:
    """A tool as the model sees it. `schema` is the JSON Schema of its arguments."""

    name: str
    description: str
    schema: dict[str, Any]


def new_call_id() -> str:
    """An id for a call that came without a usable one, in a form that every provider takes."""
    return f"call_{uuid.uuid4().hex[:24]}"


def encodable(text: str) -> str:
    """Replace the lone surrogates that file names and split emoji leave, so that the text can be encoded."""
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


class ModelError(Exception):
    """No reply can be had. The text is for the person: what went wrong, and the fix."""


class ContextOverflow(ModelError):
    """The conversation does not fit the model's window."""

    def __init__(self, text: str, window: int = 0) -> None:
        super().__init__(text)
        self.window = window  # in tokens, if the server named it


class ImagesRefused(ModelError):
    """The model takes no images, or one of the images cannot be sent."""
