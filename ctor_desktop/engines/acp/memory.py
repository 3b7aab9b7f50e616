"""What an outside agent already knows of a conversation, and how it is told the rest.

The agent keeps a history of its own, but the journal is the truth. Whenever the two may differ, as after a rewind, the
agent gets a new session and the whole conversation as text.
"""

import base64
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from acp import schema as acp
from pydantic import BaseModel

from ctor_desktop.assets import prompt
from ctor_desktop.engines.acp.client import Content
from ctor_desktop.models.conversation import Message, Picture
from ctor_desktop.models.pictures import encoded
from ctor_desktop.protocol.events import AssistantMessage, CallFinished
from ctor_desktop.session.history import History
from ctor_desktop.system.files import FileError, write_atomically
from ctor_desktop.system.text import abridged

RETOLD_BYTES = 2000  # of each earlier call and result; the agent can read a file again
TRANSCRIPT_BYTES = 300_000


class Bookmark(BaseModel):
    """The last reply that an agent gave in one of its own sessions. It knows the conversation up to there."""

    agent: str = ""
    session: str = ""
    length: int = 0  # of the history, which then ended with that reply
    seen: int = 0  # the reply's `seen`, which tells it from one that took its place after a rewind

    @classmethod
    def load(cls, path: Path) -> "Bookmark":
        with suppress(OSError, ValueError):
            return cls.model_validate_json(path.read_bytes())
        return cls()

    def save(self, path: Path) -> None:
        with suppress(FileError):  # without it, the agent is told the conversation anew
            write_atomically(path, self.model_dump_json().encode())

    def holds(self, agent: str, history: History) -> bool:
        """Whether this agent's session is a beginning of this history."""
        reply = history.exchanged[self.length - 1] if 0 < self.length <= len(history.exchanged) else None
        return agent == self.agent and isinstance(reply, AssistantMessage) and reply.seen == self.seen


def as_prompt(untold: Sequence[Message]) -> Content:
    """The messages that an agent has not had, as one prompt.

    It is one text that opens with the app's words, or an agent would take `/plan` for a command of its own.
    """
    replied = max((place for place, each in enumerate(untold, 1) if isinstance(each, AssistantMessage)), default=0)
    transcript = abridged("\n\n".join(map(_retold, untold[:replied])), TRANSCRIPT_BYTES)
    opening = prompt("outside-earlier", transcript=transcript) if replied else prompt("outside-next")
    news = (
        prompt("outside-result", tool=each.tool, outcome=each.outcome, output=each.output)
        if isinstance(each, CallFinished)
        else each
        for each in untold[replied:]
    )
    return as_content([opening, *news])


def as_content(messages: Iterable[Message]) -> Content:
    """Messages as their images and then one text. A call's result is just its output."""
    images: Content = []
    texts = []
    for message in messages:
        match message:
            case Picture():
                data, kind = encoded(message.path)
                images.append(acp.ImageContentBlock(type="image", data=base64.b64encode(data).decode(), mime_type=kind))
            case str(text) | CallFinished(output=text):
                texts.append(text)
    return [*images, acp.TextContentBlock(type="text", text="\n\n".join(texts))]


def _retold(message: Message) -> str:
    match message:
        case AssistantMessage():
            calls = (f"<call>{call.name} {abridged(call.arguments, RETOLD_BYTES)}</call>" for call in message.calls)
            return "\n".join([f"<assistant>{message.text}</assistant>", *calls])
        case CallFinished():
            return f"<result>{abridged(message.output, RETOLD_BYTES)}</result>"
        case Picture():
            return "<user>(an image)</user>"
    return f"<user>{message}</user>"
