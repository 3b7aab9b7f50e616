"""Turns markdown into rows. The parser is imported on first use."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TYPE_CHECKING

from ctor_desktop.language import tr
from ctor_desktop.ui.richtext.code import code_block
from ctor_desktop.ui.richtext.direction import indented_from_right, runs_right_to_left
from ctor_desktop.ui.richtext.inline import inline_lines
from ctor_desktop.ui.richtext.rows import (
    BODY,
    ICON_ROOM,
    MUTED,
    QUIET,
    Mark,
    Panel,
    Row,
    Span,
    Spans,
    Style,
    Table,
    boxed,
    indented,
    sourced,
    spaced,
)
from ctor_desktop.ui.richtext.text import lines_of, revealed

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

BLOCK_GAP = 10
HEADING_GAP = 20
ITEM_GAP = 4

_HEADING_SIZES = {"h1": 7, "h2": 3, "h3": 1}
_BOX = re.compile(r"\[.\]\*?\s*")
_OPEN_BOX = Mark("- [ ]", "box")
_TICKED_BOX = Mark("- [x]", "box-ticked", "success")
LINE_END = re.compile(r"\r\n?")


def plain_rows(text: str, style: Style = BODY) -> list[Row]:
    """A row for each line of the text, which is not read as markdown."""
    return [Row((Span(line, style),)) for line in lines_of(revealed(LINE_END.sub("\n", text), prose=True))]


def aside(mark: Mark, text: str, style: Style = QUIET) -> list[Row]:
    """Plain text with a mark, such as an icon, in the margin before its first row."""
    first, *rest = indented(plain_rows(text.strip(), style), ICON_ROOM)
    return [replace(first, mark=mark), *rest]


def markdown_rows(text: str, style: Style = BODY) -> list[Row]:
    return spaced(Renderer(style).blocks(parsed(text)), 0)


def parsed(text: str) -> list[Node]:
    return tree_of(_parser().parse(text))


@cache
def _parser() -> MarkdownIt:
    from ctor_desktop.plan_file.markdown import parser

    return parser()


@dataclass
class Node:
    """A block of markdown, with the blocks inside it."""

    token: Token
    children: list[Node] = field(default_factory=list)
    drawn: tuple[int, list[Row]] | None = None  # a list item's indent and rows, which a stream uses again

    @property
    def lines(self) -> range:
        return range(*self.token.map) if self.token.map else range(0)

    def walk(self) -> Iterator[Node]:
        yield self
        for child in self.children:
            yield from child.walk()


def tree_of(tokens: Sequence[Token]) -> list[Node]:
    """Nest the parser's flat list of tokens."""
    levels: list[list[Node]] = [[]]
    for token in tokens:
        if token.nesting < 0:
            levels.pop()
            continue
        levels[-1].append(node := Node(token))
        if token.nesting > 0:
            levels.append(node.children)
    return levels[0]


class Renderer:
    """Turns parsed blocks of markdown into rows."""

    disclose = False  # whether each link's address is written out after its text

    def __init__(self, style: Style, *, growing: Token | None = None) -> None:
        """`growing` is the block that more text may still join."""
        self._style = style
        self._growing = growing
        self._right_to_left = False  # whether the list item around the current block runs so

    def blocks(self, nodes: Sequence[Node]) -> list[Row]:
        return [row for node in nodes for row in spaced(self._block(node), _gap_above(node.token))]

    def _block(self, node: Node) -> list[Row]:
        match node.token.type:
            case "bullet_list_open" | "ordered_list_open":
                return self._list(node)
            case "blockquote_open":
                return self._quote(node)
            case "fence" | "code_block" if node.token is self._growing:
                # It is drawn every frame and no note can join it, so its rows go without their line numbers.
                return self._code(node.token)
            case "fence" | "code_block":
                rows = self._code(node.token)
                closing_lines = 1 if node.token.type == "fence" else 0
                first = max(node.lines.stop - len(rows) - closing_lines, node.lines.start)
                return [replace(row, lines=range(line, line + 1)) for line, row in enumerate(rows, first + 1)]
        return sourced(self._leaf(node), node.lines)

    def _leaf(self, node: Node) -> list[Row]:
        token = node.token
        match token.type:
            case "paragraph_open":
                return self._paragraph(self._lines(node, self._style))
            case "heading_open":
                style = replace(self._style, size=_HEADING_SIZES.get(token.tag, self._style.size), weight=600)
                return [Row(line) for line in self._lines(node, style)]
            case "table_open":
                return [Row(table=self._table(node))]
        return [Row(rule=True)]

    def _lines(self, node: Node, style: Style) -> list[Spans]:
        return inline_lines(node.children[0].token.children or (), style, disclose=self.disclose)

    def _paragraph(self, lines: list[Spans]) -> list[Row]:
        return [Row(line) for line in lines]

    def _code(self, token: Token) -> list[Row]:
        return code_block(token.content, token.info.strip().partition(" ")[0], in_pieces=self._in_pieces(token))

    def _in_pieces(self, token: Token) -> bool:
        """Whether a block of code is coloured a piece at a time."""
        return token is self._growing

    def _quote(self, node: Node) -> list[Row]:
        outer, self._style = self._style, replace(self._style, colour="muted")
        rows = self.blocks(node.children)
        self._style = outer
        if _runs_right_to_left(node):
            rows = indented_from_right(rows, 0)
        return boxed(spaced(rows, 0), Panel(bar="border", pad=2), inset=14)

    def _list(self, node: Node) -> list[Row]:
        first = int(node.token.attrs.get("start", 1))
        ordered = node.token.type == "ordered_list_open"
        digits = len(str(first + len(node.children) - 1)) if ordered else 1
        room = ICON_ROOM + 8 * (digits - 1)
        rows: list[Row] = []
        outer = self._right_to_left
        whole = outer or _runs_right_to_left(node.children[0])
        for number, item in enumerate(node.children, first):
            if item.drawn is None or item.drawn[0] != room:
                self._right_to_left = whole or _runs_right_to_left(item)
                body = self._item(item, Mark(f"{number}." if ordered else "•"))
                gap = ITEM_GAP + 2 if body[0].mark in (_OPEN_BOX, _TICKED_BOX) else ITEM_GAP
                item.drawn = room, (indented_from_right if self._right_to_left else indented)(spaced(body, gap), room)
            rows += item.drawn[1]
        self._right_to_left = outer
        return rows

    def _item(self, item: Node, mark: Mark) -> list[Row]:
        """Render a list item under this mark, or under a checkbox if its text starts with one."""
        from ctor_desktop.plan_file.markdown import BOX

        rows = self.blocks(item.children)
        if not rows or item.children[0].token.type not in ("paragraph_open", "heading_open"):
            return [Row(mark=mark), *rows]
        spans = rows[0].spans
        if box := BOX.match(item.children[0].children[0].token.content):
            drawn = _BOX.match(rows[0].text)
            optional = [Span(tr("Optional · "), MUTED)] if box["optional"] else []
            spans = (*optional, *without_start(spans, drawn.end() if drawn else 0))
            mark = _TICKED_BOX if box["state"] in "xX" else _OPEN_BOX
        return [replace(rows[0], spans=spans, mark=mark), *rows[1:]]

    def _table(self, node: Node) -> Table:
        lines = [line for section in node.children for line in section.children]
        alignments = (str(cell.token.attrs.get("style", "")).partition(":")[2] for cell in lines[0].children)
        return Table(tuple(self._cells(line) for line in lines), tuple(alignments))

    def _cells(self, line: Node) -> tuple[Spans, ...]:
        style = replace(self._style, size=-1, weight=600 if line.children[0].token.tag == "th" else 400)
        return tuple(self._lines(cell, style)[0] for cell in line.children)


def _runs_right_to_left(node: Node) -> bool:
    return runs_right_to_left(next((part.token.content for part in node.walk() if part.token.type == "inline"), ""))


def _gap_above(token: Token) -> int:
    if token.type == "heading_open":
        return HEADING_GAP
    return ITEM_GAP if token.level and token.type.endswith("list_open") else BLOCK_GAP


def without_start(spans: Spans, length: int) -> Spans:
    """The spans without their first `length` characters."""
    rest = []
    for span in spans:
        if len(span.text) > length:
            rest.append(replace(span, text=span.text[max(length, 0) :]))
        length -= len(span.text)
    return tuple(rest)
