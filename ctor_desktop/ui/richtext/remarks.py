"""Renders short texts that may hold markdown and were not surely written as that, such as comments and notices."""

import re
from dataclasses import replace
from itertools import cycle

from ctor_desktop.ui.richtext.code import code_block
from ctor_desktop.ui.richtext.prose import BLOCK_GAP, LINE_END, markdown_rows, plain_rows
from ctor_desktop.ui.richtext.rows import BODY, ICON_ROOM, QUIET, Mark, Row, Span, Style, indented, spaced

LONGEST = 20_000  # characters; a longer text stays plain

_BLOCK = re.compile(
    r"^(?P<fence>```+)(?P<language>[\w+#-]*)\n(?P<code>(?:.*\n)+?)(?P=fence)$|^> (?P<quoted>.*\S.*)(?:\n>.*)*",
    re.MULTILINE,
)
_CODE = re.compile(r"`([^`]+)`")
_CODE_OR_BOLD = re.compile(rf"{_CODE.pattern}|(?<![\w*/])\*\*(\w[^*`]*(?<=\S))\*\*(?![\w*/])")


def remark_rows(text: str, style: Style = BODY, *, typed: bool = False, plan: str = "") -> list[Row]:
    """Rows for a remark. Only fences, `code` and **bold** count, so that `__init__.py` and `*.py` stay as they are.

    In a text that the person `typed`, bold does not count either. A quotation from `plan` is markdown, as the plan is.
    """
    if len(text) > LONGEST:
        return plain_rows(text, style)

    def lines(part: str) -> list[Row]:
        return [Row(_spans(row.text, style, typed)) for row in plain_rows(part, style)]

    text, end = LINE_END.sub("\n", text), 0
    blocks: list[list[Row]] = []
    for block in _BLOCK.finditer(text):
        if block["fence"]:
            rows = code_block(block["code"], block["language"])
        elif block["quoted"].strip() in map(str.strip, plan.splitlines()):
            rows = markdown_rows(block[0], style)
        else:
            continue
        before, end = text[end : block.start()].strip("\n"), block.end()
        blocks += [lines(before), rows] if before else [rows]
    if (rest := text[end:].strip("\n")) or not blocks:
        blocks.append(lines(rest))
    return spaced([row for rows in blocks for row in spaced(rows, BLOCK_GAP)], 0)


def marked_remark(mark: Mark, text: str, style: Style = QUIET, *, typed: bool = False) -> list[Row]:
    """A remark with a mark, such as an icon, in the margin before its first row."""
    first, *rest = indented(remark_rows(text.strip(), style, typed=typed), ICON_ROOM)
    return [first if first.mark or first.panels else replace(first, mark=mark), *rest]


def _spans(line: str, style: Style, typed: bool) -> tuple[Span, ...]:
    styles = style, replace(style, mono=True, chip=True, size=style.size - 1), replace(style, weight=600)
    parts = (_CODE if typed else _CODE_OR_BOLD).split(line)  # plain text and each group of the pattern, in turn
    kinds = cycle(styles[:2] if typed else styles)
    return tuple(Span(part, kind) for part, kind in zip(parts, kinds, strict=False) if part) or (Span("", style),)
