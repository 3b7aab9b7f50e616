"""Walks through the messages that a person sent before."""

from collections.abc import Sequence
from itertools import groupby


class Recall:
    """One walk through earlier messages. The draft comes after the newest, and edits made on the way are kept."""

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
        """Whether the walk stands on an earlier message, and not on the draft."""
        return self._place < len(self._texts) - 1

    def move(self, step: int, current: str) -> bool:
        """Keep `current` as the text here and move by `step`. Returns False if there is no text that way."""
        self._texts[self._place] = current
        if not 0 <= self._place + step < len(self._texts):
            return False
        self._place += step
        return True
