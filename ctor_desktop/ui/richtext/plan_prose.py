"""Turns a plan into rows. Its reviewer must also see the parts that markdown would leave out."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from ctor_desktop.language import tr
from ctor_desktop.ui.richtext.code import code_block
from ctor_desktop.ui.richtext.prose import (
    BLOCK_GAP,
    HEADING_GAP,
    ITEM_GAP,
    LINE_END,
    Node,
    Renderer,
    plain_rows,
    tree_of,
    without_start,
)
from ctor_desktop.ui.richtext.rows import BODY, MUTED, SMALL, Row, Span, Spans, Style, sourced, spaced
from ctor_desktop.ui.richtext.text import revealed

if TYPE_CHECKING:
    from markdown_it.token import Token

_VERIFY = re.compile(r"verify(?: fails)?\s*[:：]", re.IGNORECASE)
_LABEL = Style("accent", -1, 500)


def plan_rows(text: str) -> list[Row]:
    """The rows of a plan, with its front matter as a block of code at the end."""
    from ctor_desktop.plan_file.front_matter import read_front_matter
    from ctor_desktop.plan_file.markdown import plan_tokens

    text = LINE_END.sub("\n", text.removeprefix("\ufeff"))
    matter = read_front_matter(text)
    front = text[: matter.end]
    source = [""] * front.count("\n") + text[len(front) :].split("\n")
    rows = _PlanRenderer(source).whole(tree_of(plan_tokens(text)), front.count("\n"))
    # Todos are rendered from a checklist of their own, with a line for each.
    spans = [range(text.count("\n", 0, todo.start), text.count("\n", 0, todo.end - 1) + 1) for todo in matter.todos]
    todos = dict(enumerate(spans, 1))
    rows = [sourced([row], todos[row.lines.start])[0] if row.lines.start in todos else row for row in rows]
    if front:
        rows += [Row((Span(tr("Front matter"), SMALL),), gap=HEADING_GAP), *spaced(code_block(front, "yaml"), ITEM_GAP)]
    return spaced(rows, 0)


class _PlanRenderer(Renderer):
    """Renders markdown so that nothing in its source is hidden."""

    disclose = True

    def __init__(self, source: list[str]) -> None:
        super().__init__(BODY)
        self._source = source

    def whole(self, nodes: list[Node], first_line: int) -> list[Row]:
        """Render every block, and between them the lines that no token stands for, such as definitions of links."""
        body = [node for node in nodes if node.lines.start >= first_line]  # the rest are the front matter's todos
        leaves = (part for node in body for part in node.walk() if _shows_its_lines(part.token))
        shown = {line for leaf in leaves for line in leaf.lines}
        rows, done = [], 0
        for node in nodes:
            rows += self._left_out(range(done, node.lines.start), shown) + self.blocks([node])
            done = max(done, node.lines.start)
        return rows + self._left_out(range(done, len(self._source)), shown)

    def _left_out(self, lines: range, shown: set[int]) -> list[Row]:
        kept = [line for line in lines if line not in shown and re.search(r"[^\s\d>*+.)|:-]", self._source[line])]
        rows = (sourced(plain_rows(self._source[line], MUTED), range(line, line + 1))[0] for line in kept)
        return spaced(list(rows), BLOCK_GAP)

    def _paragraph(self, lines: list[Spans]) -> list[Row]:
        """Join a paragraph's wrapped lines. A line that starts with a label keeps a row of its own."""
        rows: list[Row] = []
        after_check = False
        for line in lines:
            row = Row(line, gap=ITEM_GAP - 1)
            if check := _VERIFY.match(row.text):
                rows.append(replace(row, spans=(Span(check[0], _LABEL), *without_start(line, check.end()))))
            elif not rows or after_check or _starts_with_label(row):
                rows.append(row)
            else:
                rows[-1] = replace(rows[-1], spans=(*rows[-1].spans, Span(" "), *line))
            after_check = bool(check)
        return rows

    def _code(self, token: Token) -> list[Row]:
        """Render a block of code, and above it any words after its fence that are more than a language's name."""
        rows, info = super()._code(token), token.info.strip()
        if re.fullmatch(r"[\w+#-]{0,16}", info):
            return rows
        return plain_rows(info, MUTED) + spaced(rows, ITEM_GAP)

    def _cells(self, line: Node) -> tuple[Spans, ...]:
        """Render a table's line, with the cells past the header's last.

        Markdown drops those, as when a command holds a pipe.
        """
        *cells, last = super()._cells(line)
        written = re.split(r"(?<!\\)\|", self._source[line.lines.start].lstrip("> \t").removeprefix("|"))
        extra = "|".join(written[len(cells) + 1 :]).strip().removesuffix("|")
        return (*cells, (*last, Span(f" |{revealed(extra, prose=True)}", MUTED)) if extra else last)


def _starts_with_label(row: Row) -> bool:
    bold = bool(row.spans) and row.spans[0].style.weight > BODY.weight
    return bold or bool(re.match(r"(?![a-z])\w+(?: \w+){0,2}(?::(?: |$)|：)", row.text))


def _shows_its_lines(token: Token) -> bool:
    return token.nesting == 0 or token.type in ("heading_open", "table_open")
