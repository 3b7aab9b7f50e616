"""Renders a reply while it arrives."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ctor_desktop.ui.richtext.prose import Node, Renderer, parsed
from ctor_desktop.ui.richtext.rows import BODY, Row, spaced

if TYPE_CHECKING:
    from markdown_it.token import Token

LONG_LINES = 200  # colouring this much code at once takes about a frame


def _is_long_code(token: Token) -> bool:
    return token.type in ("fence", "code_block") and token.content.count("\n") > LONG_LINES


class _StreamRenderer(Renderer):
    def _in_pieces(self, token: Token) -> bool:
        return super()._in_pieces(token) or _is_long_code(token)


class Stream:
    """Markdown that arrives in pieces. Blocks and list items that later text cannot change are rendered once.

    A long block of code stays coloured in pieces, which can be wrong for a string or a comment that spans two.
    """

    def __init__(self) -> None:
        self.text = ""
        self.has_long_code = False  # among the rows so far
        self._final_length = 0  # how much of the text `_rows` and `_list` stand for
        self._rows: list[Row] = []
        self._list: Node | None = None  # the final items of the list that the rest of the text begins in

    def rows(self, *, ended: bool = False) -> list[Row]:
        """The rows for all of `text` so far. `ended` says that no more will come."""
        tail = self.text[self._final_length :]
        starts = [0, *(match.end() for match in re.finditer(r"\r\n|\n|\r(?=.)", tail))]
        nodes = parsed(tail)
        parts = [(index, part.token) for index, node in enumerate(nodes) for part in node.walk()]
        self.has_long_code |= any(_is_long_code(token) for _, token in parts)
        unsure = next((index for index, token in parts if _may_reach_further(token)), None)
        fresh = nodes[-1].children if nodes and unsure is None and nodes[-1].token.type.endswith("list_open") else []
        if self._list:
            nodes[0] = Node(self._list.token, self._list.children + nodes[0].children)
        if cut := _final_items(fresh, tail, starts):
            self._keep_rendered(nodes[:-1], starts[fresh[cut].lines.start])
            nodes = nodes[-1:]
            self._list = Node(nodes[0].token, nodes[0].children[: cut - len(fresh)])
        elif cut := _final_blocks(nodes if unsure is None else nodes[: unsure + 1], tail, starts):
            self._keep_rendered(nodes[:cut], starts[nodes[cut].lines.start])
            nodes, self._list = nodes[cut:], None
        growing = parts[-1][1] if parts and not ended else None
        return spaced(self._rows + _StreamRenderer(BODY, growing=growing).blocks(nodes), 0)

    def _keep_rendered(self, nodes: list[Node], length: int) -> None:
        """Render these final blocks for good, and leave their `length` characters out of later parsing."""
        self._rows += _StreamRenderer(BODY).blocks(nodes)
        self._final_length += length


def _final_blocks(nodes: list[Node], tail: str, starts: list[int]) -> int:
    """How many of the blocks later text cannot change.

    A block is final once a blank line and the whole first line of the next block follow it.
    """
    for index in range(len(nodes) - 1, 0, -1):
        line = nodes[index].lines.start
        if line + 1 < len(starts) and not tail[starts[line - 1] : starts[line]].strip(" \t\r\n"):
            return index
    return 0


def _final_items(items: list[Node], tail: str, starts: list[int]) -> int:
    """How many of a list's items later text cannot change.

    That is all but the last two, provided those two would be read as a list on their own, and not as a table or code.
    """
    if len(items) < 3:
        return 0
    line = items[-2].lines.start
    first = tail[starts[line] : starts[line + 1]]
    return 0 if "|" in first or first[0].isspace() else len(items) - 2


def _may_reach_further(token: Token) -> bool:
    """Whether a later line could show this to be the start of a nested fence, a comment or a formula."""
    from ctor_desktop.plan_file.formulas import awaited_closer

    if token.type == "fence":
        return token.info.strip().lower() in ("", "md", "markdown") and token.markup in token.content
    if token.type != "inline":
        return False
    opens_formula = any(awaited_closer(line.lstrip()) for line in token.content.split("\n"))
    return opens_formula or "<!--" in token.content.rpartition("-->")[2]
