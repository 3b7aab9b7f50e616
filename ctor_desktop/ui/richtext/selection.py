"""Finds a place in the text again after its row was written anew, as the last row of a reply is while it streams."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from ctor_desktop.ui.richtext.page import Change, RowDocument

_UNITS = "utf-16-le"  # Qt counts positions in these


@dataclass(frozen=True)
class Place:
    """A place in a row, known by the text that comes before it there."""

    index: int
    before: str

    @classmethod
    def at(cls, page: RowDocument, position: int) -> Self:
        index = page.index_at(position)
        offset = max(position - page.extent(index)[0], 0)
        return cls(index, page.written(index).encode(_UNITS)[: offset * 2].decode(_UNITS, "ignore"))

    def position(self, page: RowDocument, changes: Sequence[Change]) -> int | None:
        """Where this place is after the changes, or None if its text is gone."""
        index = self.index
        for start, stop, new in changes:
            if stop <= self.index:
                index += len(new) - (stop - start)
            elif start + len(new) <= self.index:  # its row was removed
                return None
        text = page.written(index)
        kept = len(self.before) if text.startswith(self.before) else _left_of(self.before, text)
        if kept < len(self.before) // 2:
            return None
        return page.extent(index)[0] + len(text[:kept].encode(_UNITS)) // 2


def _left_of(before: str, text: str) -> int:
    """How much of the text's start is what remains of `before`, once markup such as `**` has taken effect."""
    kept = 0
    for character in before:
        kept += text[kept : kept + 1] == character
    return kept
