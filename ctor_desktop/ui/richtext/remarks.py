"""Renders short texts that may hold markdown and were not surely written as that, such as comments and notices."""

import re
from dataclasses import replace

from ctor_desktop.ui.richtext.prose import markdown_rows, plain_rows
from ctor_desktop.ui.richtext.rows import BODY, ICON_ROOM, QUIET, Mark, Row, Span, Style, indented

LONGEST = 20_000  # characters; a longer text stays plain

_QUOTE_OR_FENCE = re.compile(r"^(> |```)", re.MULTILINE)
_MARKED = re.compile(r"`([^`]+)`|(?<![\w*/])\*\*(\w[^*`]*(?<=\S))\*\*(?![\w*/])")


def remark_rows(text: str, style: Style = BODY) -> list[Row]:
    """Rows for a remark. One that quotes or has a fence is markdown.

    In any other only `code` and **bold** count, so that `__init__.py` and `*.py` stay as they were typed.
    """
    if len(text) > LONGEST:
        return plain_rows(text, style)
    if _QUOTE_OR_FENCE.search(text) and (rows := markdown_rows(text, style)):
        return rows
    return [Row(_spans(row.text, style)) for row in plain_rows(text, style)]


def marked_remark(mark: Mark, text: str, style: Style = QUIET) -> list[Row]:
    """A remark with a mark, such as an icon, in the margin before its first row."""
    first, *rest = indented(remark_rows(text.strip(), style), ICON_ROOM)
    return [first if first.mark or first.panels else replace(first, mark=mark), *rest]


def _spans(line: str, style: Style) -> tuple[Span, ...]:
    styles = style, replace(style, mono=True, chip=True, size=style.size - 1), replace(style, weight=600)
    parts = _MARKED.split(line)  # plain text, code and bold, in turn
    return tuple(Span(part, styles[place % 3]) for place, part in enumerate(parts) if part) or (Span("", style),)
