"""The part of a transcript that is in no record yet: the reply that streams, or why none does."""

import time

from ctor_desktop.language import tr
from ctor_desktop.protocol.events import AssistantMessage
from ctor_desktop.protocol.signals import Delta, Retrying
from ctor_desktop.system.countdown import countdown_words
from ctor_desktop.ui.chat.cards import TEXT_GAP
from ctor_desktop.ui.chat.history import ChatItem
from ctor_desktop.ui.chat.items import reasoning_rows, reply_rows
from ctor_desktop.ui.chat.stream import LONG_LINES, Stream
from ctor_desktop.ui.richtext.prose import aside
from ctor_desktop.ui.richtext.rows import SPINNER, Mark, Row, indented, spaced
from ctor_desktop.ui.richtext.text import shortened


class Wait:
    """The wait before a failed request is sent again."""

    def __init__(self, signal: Retrying) -> None:
        self._reason = shortened(signal.reason, 400)
        self._end = time.time() + signal.seconds

    @property
    def over(self) -> bool:
        return time.time() >= self._end

    def rows(self) -> list[Row]:
        words = tr("{countdown}: {reason}", countdown=countdown_words(self._end), reason=self._reason)
        return _status(Mark(icon="retry", colour="warning"), words)


class Live:
    """Shows one request to the model, from its first streamed text or retry until its `AssistantMessage`."""

    def __init__(self, after: int) -> None:
        self.item = ChatItem(AssistantMessage(""), after)  # stands in for the reply, and knows if its reasoning is open
        self._stream = Stream()
        self._reasoning = ""
        self._retry: Wait | None = None

    @property
    def counting_down(self) -> bool:
        """Whether a wait before the next try is still running."""
        return self._retry is not None and not self._retry.over

    @property
    def provisional(self) -> bool:
        """Whether the whole text may render otherwise than it streamed.

        A late definition of a link changes the text before it, and long code was coloured in pieces.
        """
        return "]:" in self._stream.text or self._stream.has_long_code

    def take(self, signal: Delta | Retrying) -> None:
        if isinstance(signal, Retrying):
            self._stream, self._reasoning = Stream(), ""
            self._retry = Wait(signal)
        else:
            self._stream.text += signal.text
            self._reasoning += signal.reasoning
            self._retry = None

    def hand_over(self, item: ChatItem) -> None:
        """Give the finished reply's item the rows that streamed, so that the reader's place and selection stay.

        Provisional rows are given only to a long reply, which the transcript renders afresh in the background.
        """
        item.toggled, reply = self.item.toggled, item.event
        if (
            isinstance(reply, AssistantMessage)
            and reply.text
            and reply.text == self._stream.text
            and (not self.provisional or _is_long(reply))
        ):
            item.rows = reply_rows(item, reply, self._stream.rows(ended=not self.provisional))

    def rows(self) -> list[Row]:
        self.item.event = AssistantMessage(self._stream.text)
        if self._retry:
            return self._retry.rows()
        text = spaced(self._stream.rows(), TEXT_GAP)
        if not self._reasoning.strip():
            return text or working_rows()
        mark, title = (Mark(icon="spark"), tr("Reasoning")) if text else (SPINNER, tr("Thinking…"))
        return reasoning_rows(self.item, self._reasoning, mark, title) + text


def _is_long(reply: AssistantMessage) -> bool:
    """Whether rendering a whole reply at once could stall the window."""
    return reply.text.count("\n") > LONG_LINES


def working_rows(text: str = "") -> list[Row]:
    """A spinner, with this text or the usual one."""
    return _status(SPINNER, text or tr("Working…"))


def _status(mark: Mark, text: str) -> list[Row]:
    return spaced(indented(aside(mark, text), 12), 12)
