"""Turns markdown into rows. The parser is imported on first use."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TYPE_CHECKING

from ctor_desktop.ui.chat.code import code_block
from ctor_desktop.ui.chat.inline import inline_lines
from ctor_desktop.ui.chat.rows import (
    BODY,
    ICON_ROOM,
    MUTED,
    SMALL,
    Mark,
    Panel,
    Row,
    Span,
    Spans,
    Style,
    Table,
    boxed,
    indented,
    spaced,
)
from ctor_desktop.ui.chat.text import lines_of, revealed
from ctor_desktop.ui.theme import TEXT_SIZE

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

BLOCK_GAP = 10
HEADING_GAP = 20
ITEM_GAP = 4

_HEADING_SIZES = {"h1": TEXT_SIZE + 7, "h2": TEXT_SIZE + 3, "h3": TEXT_SIZE + 1}
_BOX = re.compile(r"\[.\]\*?\s*")
_OPEN_BOX = Mark("- [ ]", "box")
_TICKED_BOX = Mark("- [x]", "box-ticked", "success")
_VERIFY = re.compile(r"verify(?: fails)?\s*[:：]", re.IGNORECASE)
_LABEL = Style("accent", TEXT_SIZE - 1, 500)
_LINE_END = re.compile(r"\r\n?")


def plain_rows(text: str, style: Style = BODY) -> list[Row]:
    return [Row((Span(line, style),)) for line in lines_of(revealed(_LINE_END.sub("\n", text), prose=True))]


def markdown_rows(text: str, style: Style = BODY) -> list[Row]:
    return spaced(_Renderer(style).blocks(_tree(_parse(text))), 0)


def plan_rows(text: str) -> list[Row]:
    """A plan as its reviewer must see it: also the parts that markdown would leave out."""
    from ctor_desktop.plan_file.front_matter import read_front_matter
    from ctor_desktop.plan_file.markdown import plan_tokens

    text = _LINE_END.sub("\n", text.removeprefix("\ufeff"))
    front = text[: read_front_matter(text).end]
    source = text[len(front) :].rjust(len(text) - len(front) + front.count("\n"), "\n").split("\n")
    rows = _PlanRenderer(source).whole(_tree(plan_tokens(text)), front.count("\n"))
    if front:
        rows += [Row((Span("Front matter", SMALL),), gap=HEADING_GAP), *spaced(code_block(front, "yaml"), ITEM_GAP)]
    return spaced(rows, 0)


class Stream:
    """Markdown that arrives in pieces. Blocks that later text cannot change are rendered once."""

    def __init__(self) -> None:
        self.text = ""
        self._settled = 0  # how much of the text `_rows` stands for
        self._rows: list[Row] = []

    def rows(self) -> list[Row]:
        tail = self.text[self._settled :]
        starts = [0, *(match.end() for match in re.finditer(r"\r\n|\n|\r(?=.)", tail))]
        nodes = _tree(_parse(tail))
        # A block is closed once a blank line and the whole first line of the next block follow it.
        unsure = (i for i, node in enumerate(nodes) if any(_may_reach_further(part.token) for part in node.walk()))
        for index in range(next(unsure, len(nodes) - 1), 0, -1):
            line = nodes[index].lines.start
            if line + 1 < len(starts) and not tail[starts[line - 1] : starts[line]].strip(" \t\r\n"):
                self._rows += _Renderer(BODY).blocks(nodes[:index])
                self._settled += starts[line]
                nodes = nodes[index:]
                break
        return spaced(self._rows + _Renderer(BODY, growing=True).blocks(nodes), 0)


def _may_reach_further(token: Token) -> bool:
    """Whether a later line could show this to be the start of a nested fence, or of a comment."""
    if token.type == "fence":
        return token.info.strip().lower() in ("", "md", "markdown") and token.markup in token.content
    return token.type == "inline" and "<!--" in token.content.rpartition("-->")[2]


def _parse(text: str) -> list[Token]:
    return _parser().parse(text)


@cache
def _parser() -> MarkdownIt:
    from ctor_desktop.plan_file.markdown import parser

    return parser()


@dataclass
class _Node:
    token: Token
    children: list[_Node] = field(default_factory=list)

    @property
    def lines(self) -> range:
        return range(*self.token.map) if self.token.map else range(0)

    def walk(self) -> Iterator[_Node]:
        yield self
        for child in self.children:
            yield from child.walk()


def _tree(tokens: Sequence[Token]) -> list[_Node]:
    levels: list[list[_Node]] = [[]]
    for token in tokens:
        if token.nesting < 0:
            levels.pop()
            continue
        levels[-1].append(node := _Node(token))
        if token.nesting > 0:
            levels.append(node.children)
    return levels[0]


class _Renderer:
    disclose = False

    def __init__(self, style: Style, *, growing: bool = False) -> None:
        self._style = style
        self._growing = growing

    def blocks(self, nodes: Sequence[_Node]) -> list[Row]:
        return [row for node in nodes for row in spaced(self._block(node), _gap_above(node.token))]

    def _block(self, node: _Node) -> list[Row]:
        token = node.token
        match token.type:
            case "paragraph_open":
                return self._paragraph(self._lines(node, self._style))
            case "heading_open":
                style = replace(self._style, size=_HEADING_SIZES.get(token.tag, self._style.size), weight=600)
                return [Row(line) for line in self._lines(node, style)]
            case "bullet_list_open" | "ordered_list_open":
                return self._list(node)
            case "blockquote_open":
                return self._quote(node)
            case "table_open":
                return [Row(table=self._table(node))]
            case "hr":
                return [Row(rule=True)]
        return self._code(token)

    def _lines(self, node: _Node, style: Style) -> list[Spans]:
        return inline_lines(node.children[0].token.children or (), style, disclose=self.disclose)

    def _paragraph(self, lines: list[Spans]) -> list[Row]:
        return [Row(line) for line in lines]

    def _code(self, token: Token) -> list[Row]:
        return code_block(token.content, token.info.strip().partition(" ")[0], growing=self._growing)

    def _quote(self, node: _Node) -> list[Row]:
        outer, self._style = self._style, replace(self._style, colour="muted")
        rows = self.blocks(node.children)
        self._style = outer
        return boxed(spaced(rows, 0), Panel(bar="border", pad=2), inset=14)

    def _list(self, node: _Node) -> list[Row]:
        first = int(node.token.attrs.get("start", 1))
        ordered = node.token.type == "ordered_list_open"
        room = ICON_ROOM + (8 * len(str(first + len(node.children) - 1)) - 8 if ordered else 0)
        rows: list[Row] = []
        for number, item in enumerate(node.children, first):
            body = self._item(item, Mark(f"{number}." if ordered else "•"))
            rows += indented(spaced(body, ITEM_GAP + 2 * (body[0].mark in (_OPEN_BOX, _TICKED_BOX))), room)
        return rows

    def _item(self, item: _Node, mark: Mark) -> list[Row]:
        from ctor_desktop.plan_file.markdown import BOX

        rows = self.blocks(item.children)
        if not rows or item.children[0].token.type not in ("paragraph_open", "heading_open"):
            return [Row(mark=mark), *rows]
        spans = rows[0].spans
        if box := BOX.match(item.children[0].children[0].token.content):
            drawn = _BOX.match(rows[0].text)
            optional = [Span("Optional · ", MUTED)] if box["optional"] else []
            spans = (*optional, *_without_start(spans, drawn.end() if drawn else 0))
            mark = _TICKED_BOX if box["state"] in "xX" else _OPEN_BOX
        return [replace(rows[0], spans=spans, mark=mark), *rows[1:]]

    def _table(self, node: _Node) -> Table:
        lines = [line for section in node.children for line in section.children]
        alignments = (str(cell.token.attrs.get("style", "")).partition(":")[2] for cell in lines[0].children)
        return Table(tuple(self._cells(line) for line in lines), tuple(alignments))

    def _cells(self, line: _Node) -> tuple[Spans, ...]:
        style = replace(self._style, size=TEXT_SIZE - 1, weight=600 if line.children[0].token.tag == "th" else 400)
        return tuple(self._lines(cell, style)[0] for cell in line.children)


def _gap_above(token: Token) -> int:
    if token.type == "heading_open":
        return HEADING_GAP
    return ITEM_GAP if token.level and token.type.endswith("list_open") else BLOCK_GAP


class _PlanRenderer(_Renderer):
    disclose = True

    def __init__(self, source: list[str]) -> None:
        super().__init__(BODY)
        self._source = source

    def whole(self, nodes: list[_Node], first_line: int) -> list[Row]:
        """After each block come the lines that no token stands for, such as the definitions of links."""
        body = [node for node in nodes if node.lines.start >= first_line]  # the rest are the front matter's todos
        leaves = (part for node in body for part in node.walk() if _shows_its_lines(part.token))
        shown = {line for leaf in leaves for line in leaf.lines}
        rows, done = [], 0
        for node in nodes:
            rows += self._left_out(range(done, node.lines.start), shown) + self.blocks([node])
            done = max(done, node.lines.start)
        return rows + self._left_out(range(done, len(self._source)), shown)

    def _left_out(self, lines: range, shown: set[int]) -> list[Row]:
        texts = [self._source[line] for line in lines if line not in shown]
        kept = [text for text in texts if re.search(r"[^\s\d>*+.)|:-]", text)]
        return spaced(plain_rows("\n".join(kept), MUTED), BLOCK_GAP) if kept else []

    def _paragraph(self, lines: list[Spans]) -> list[Row]:
        """Wrapped lines flow together, but one that starts with a label keeps a line of its own."""
        rows: list[Row] = []
        after_check = False
        for line in lines:
            row = Row(line, gap=ITEM_GAP - 1)
            if check := _VERIFY.match(row.text):
                rows.append(replace(row, spans=(Span(check[0], _LABEL), *_without_start(line, check.end()))))
            elif not rows or after_check or _starts_with_label(row):
                rows.append(row)
            else:
                rows[-1] = replace(rows[-1], spans=(*rows[-1].spans, Span(" "), *line))
            after_check = bool(check)
        return rows

    def _code(self, token: Token) -> list[Row]:
        rows, info = super()._code(token), token.info.strip()
        if re.fullmatch(r"[\w+#-]{0,16}", info):
            return rows
        return plain_rows(info, MUTED) + spaced(rows, ITEM_GAP)

    def _cells(self, line: _Node) -> tuple[Spans, ...]:
        """Markdown drops the cells past the header's last, as when a command holds a pipe."""
        *cells, last = super()._cells(line)
        written = re.split(r"(?<!\\)\|", self._source[line.lines.start].lstrip("> \t").removeprefix("|"))
        extra = "|".join(written[len(cells) + 1 :]).strip().removesuffix("|")
        return (*cells, (*last, Span(f" |{revealed(extra, prose=True)}", MUTED)) if extra else last)


def _starts_with_label(row: Row) -> bool:
    bold = bool(row.spans) and row.spans[0].style.weight > BODY.weight
    return bold or bool(re.match(r"(?![a-z])\w+(?: \w+){0,2}(?::(?: |$)|：)", row.text))


def _shows_its_lines(token: Token) -> bool:
    return token.nesting == 0 or token.type in ("heading_open", "table_open")


def _without_start(spans: Spans, length: int) -> Spans:
    rest = []
    for span in spans:
        if len(span.text) > length:
            rest.append(replace(span, text=span.text[max(length, 0) :]))
        length -= len(span.text)
    return tuple(rest)
