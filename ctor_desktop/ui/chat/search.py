"""Finds text in a transcript's items, whether they are rendered, folded or neither."""

import re
import time
from dataclasses import replace

from ctor_desktop.protocol.events import AssistantMessage, ToolCall
from ctor_desktop.ui.chat.history import ChatItem, Lookups
from ctor_desktop.ui.chat.items import rows_of
from ctor_desktop.ui.richtext.rows import Row

SLICE_SECONDS = 0.015

_PARTLY_SHOWN = re.compile(r"(?:[\[&|]|```|~~~).*")  # links, entities, tables and fences


class ChatSearch:
    """Counts a query's matches in each item, from the newest to the oldest.

    It works in short slices of time, so that the window stays responsive.
    """

    def __init__(self) -> None:
        self.query = ""
        self._items: list[ChatItem] = []
        self._left = 0  # how many of them are still to be read
        self._counts: dict[ChatItem, int] = {}
        self._texts: dict[ChatItem, tuple[object, str]] = {}  # each with the state that it was made from

    @property
    def done(self) -> bool:
        return not self._left

    def begin(self, query: str, items: list[ChatItem]) -> None:
        """Start a search. If the query is the same as before, each item keeps its count until it is read again."""
        if query != self.query:
            self.query, self._counts = query, {}
        self._items, self._left = list(items), len(items) if query else 0

    def advance(self) -> None:
        """Read further items for one slice of time."""
        deadline, query = time.monotonic() + SLICE_SECONDS, self.query.lower()
        while self._left and time.monotonic() < deadline:
            self._left -= 1
            item = self._items[self._left]
            count = _quick_count(item, query)
            self._counts[item] = self._text(item).count(query) if count is None else count

    def found(self) -> list[tuple[ChatItem, int]]:
        """The items that match, newest first, each with how often."""
        return [(item, count) for item in reversed(self._items) if (count := self._counts.get(item))]

    def _text(self, item: ChatItem) -> str:
        """All the text that the item shows when it is open, in lower case."""
        state = item.state, item.event, item.latest
        if item not in self._texts or self._texts[item][0] != state:
            rows = rows_of(bare := replace(item, output="", within=None, rows=None))
            if is_folded(rows):
                rows = rows_of(replace(bare, toggled=not item.toggled, rows=None))
            self._texts[item] = state, text_of(rows)
        return self._texts[item][1]


def is_folded(rows: list[Row]) -> bool:
    return any(row.control and row.control.kind == "expand" for row in rows)


def text_of(rows: list[Row]) -> str:
    return "\n".join(Row(cell).text for row in rows for cell in row.cells).lower()


def _quick_count(item: ChatItem, query: str) -> int | None:
    """Count the matches from the source of a reply or a call, or return None if only the slow rendering can tell."""
    words = re.findall(r"[^\W_]+", query)
    match item.event:
        case AssistantMessage(text, reasoning, cut_off=False):
            source = f"{text}\n{reasoning}".lower()
            if not all(word in source for word in words):
                return 0
            plain = query.isalpha() and not any(query in rest for rest in _PARTLY_SHOWN.findall(source))
            return source.count(query) if plain else None
        case Lookups():  # its calls are found by themselves
            return 0
        case ToolCall(_, _, arguments) if result := item.result:
            source = (
                f"{text_of(rows_of(replace(item, within=None)))}\n{arguments}\n{result.output}\n{result.diff}".lower()
            )
            escaped = "\x1b" in result.output or "\\u" in arguments
            return None if escaped or all(word in source for word in words) else 0
    return None
