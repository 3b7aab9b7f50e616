"""Renders a reply while it arrives."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ctor_desktop.ui.chat.prose import (
    Renderer,
    parsed,
)
from ctor_desktop.ui.chat.rows import BODY, Row, spaced

if TYPE_CHECKING:
    from markdown_it.token import Token


class Stream:
    """Markdown that arrives in pieces. Blocks that later text cannot change are rendered once."""

    def __init__(self) -> None:
        self.text = ""
        self._settled = 0  # how much of the text `_rows` stands for
        self._rows: list[Row] = []

    def rows(self) -> list[Row]:
        tail = self.text[self._settled :]
        starts = [0, *(match.end() for match in re.finditer(r"\r\n|\n|\r(?=.)", tail))]
        nodes = parsed(tail)
        # A block is closed once a blank line and the whole first line of the next block follow it.
        unsure = (i for i, node in enumerate(nodes) if any(_may_reach_further(part.token) for part in node.walk()))
        for index in range(next(unsure, len(nodes) - 1), 0, -1):
            line = nodes[index].lines.start
            if line + 1 < len(starts) and not tail[starts[line - 1] : starts[line]].strip(" \t\r\n"):
                self._rows += Renderer(BODY).blocks(nodes[:index])
                self._settled += starts[line]
                nodes = nodes[index:]
                break
        return spaced(self._rows + Renderer(BODY, growing=True).blocks(nodes), 0)


def _may_reach_further(token: Token) -> bool:
    """Whether a later line could show this to be the start of a nested fence, or of a comment."""
    if token.type == "fence":
        return token.info.strip().lower() in ("", "md", "markdown") and token.markup in token.content
    return token.type == "inline" and "<!--" in token.content.rpartition("-->")[2]
