"""Walks through the messages that a person sent before."""

from collections.abc import Sequence
from itertools import groupby


class Recall:
    """One walk. The draft comes after the newest message, and what is edited on the way is kept."""

    def __init__(self, messages: Sequence[str], draft: str) -> None:
        self._texts = [*(text for text, _ in groupby(messages)), draft]
        self._place = len(self._texts) - 1

    @property
    def draft(self) -> str:
        return self._texts[-1]

    @property
    def text(self) -> str:
        return self._texts[self._place]

    @property
    def away(self) -> bool:
        return self._place < len(self._texts) - 1

    def move(self, step: int, current: str) -> bool:
        """Whether there is a text in that direction."""
        self._texts[self._place] = current
        if moves := 0 <= self._place + step < len(self._texts):
            self._place += step
        return moves
