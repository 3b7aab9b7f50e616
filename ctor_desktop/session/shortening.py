"""Shortens the results of old calls, which frees a small context window without a summary."""

from collections.abc import Sequence
from dataclasses import replace

from ctor_desktop.models.conversation import Message
from ctor_desktop.protocol import events as e
from ctor_desktop.system.text import abridged

WHOLE_REPLIES = 2  # the results of this many of the latest replies stay whole
SHORT_BYTES = 400
# Any other tool's result may hold the person's answer, instructions, or work that would be dear to repeat.
_REPEATABLE = ("read_file", "list_dir", "glob", "grep", "shell", "job", "git_", "web_", "mcp__")


def shortened(messages: Sequence[Message]) -> list[Message]:
    """The messages with their old results cut short, and without the counts of tokens that this makes wrong."""
    replies = [place for place, message in enumerate(messages) if isinstance(message, e.AssistantMessage)]
    recent = min(replies[-WHOLE_REPLIES:], default=0)
    return [_shortened(message, place < recent) for place, message in enumerate(messages)]


def _shortened(message: Message, is_old: bool) -> Message:
    if isinstance(message, e.AssistantMessage):
        return replace(message, usage=e.Usage())
    if is_old and isinstance(message, e.CallFinished) and message.tool.startswith(_REPEATABLE):
        return replace(message, output=abridged(message.output, SHORT_BYTES, " It was cut to free the context."))
    return message
