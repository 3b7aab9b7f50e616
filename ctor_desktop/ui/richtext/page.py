"""Keeps a text document equal to a list of rows, rewriting only the rows that changed."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextLength,
    QTextTableCellFormat,
    QTextTableFormat,
)

from ctor_desktop.ui.richtext.rows import BODY, CODE, Row, Spans, Style, Table
from ctor_desktop.ui.widgets import theme

CHIP = QTextFormat.Property.UserProperty.value
SOFT_BREAK = "\u2028"  # never in the text of a row, since `revealed` spells it out
LEADING = 4  # added under each line

Change = tuple[int, int, Sequence[Row]]  # the start and the end of a stretch of old rows, and the rows that replace it

_LONG_WORD = re.compile(r"(?<![^ ])[^ ]{2000,}")  # Qt's time to wrap a word grows with the square of its length
_FRAME_MARKS = re.compile("[\ufdd0\ufdd1]")  # Qt's own, which would start a block
_ALIGNMENTS = {"center": Qt.AlignmentFlag.AlignHCenter, "right": Qt.AlignmentFlag.AlignRight}
_SLIVER = Style(size=-99)  # for the empty blocks that Qt requires, so that they take no room
_WIDE_SPACE = Style(size=-2, mono=True)


def font_of(style: Style) -> QFont:
    font = QFont(theme.CODE_FAMILIES if style.mono else theme.TEXT_FAMILIES)
    font.setPixelSize(max(theme.TEXT_SIZE + style.size, 1))
    font.setWeight(QFont.Weight(style.weight))
    font.setItalic(style.italic)
    font.setStrikeOut(style.struck)
    if style.mono:  # `->` and `!=` must look like what they are
        font.setStyleHint(QFont.StyleHint.Monospace)
        font.setFeature(QFont.Tag("calt"), 0)
    return font


class RowDocument:
    """Writes rows into a `QTextDocument`, and says where each one is.

    Each row is a paragraph break and the text after it. The document's first block belongs to no row.
    """

    def __init__(self, document: QTextDocument) -> None:
        self.rows: list[Row] = []
        self.theme, self._text_size = theme.current(), theme.TEXT_SIZE
        self._document = document
        self._sizes: list[int] = []  # how many positions of the document each row takes
        self._starts = [0]  # the position of each row's paragraph break, and then the end
        document.setUndoRedoEnabled(False)
        document.setDefaultFont(font_of(BODY))
        QTextCursor(document).setBlockCharFormat(self._format(_SLIVER))

    def show(self, rows: Sequence[Row]) -> list[Change]:
        """Make the document hold these rows, and return what that changed."""
        cursor, changes = QTextCursor(self._document), _changes(self.rows, rows)
        for start, stop, new in reversed(changes):  # last first, so that earlier positions hold
            cursor.beginEditBlock()
            self._splice(cursor, start, stop, new)
            cursor.endEditBlock()
        self.rows = list(rows)
        self._starts = [0, *accumulate(self._sizes)]
        return changes

    @property
    def outdated(self) -> bool:
        """Whether the theme or the zoom has changed."""
        return (self.theme, self._text_size) != (theme.current(), theme.TEXT_SIZE)

    def restyle(self) -> None:
        """Write every row again in the current theme and zoom."""
        rows, self.theme, self._text_size = list(self.rows), theme.current(), theme.TEXT_SIZE
        self.show([])
        self.show(rows)

    def index_at(self, position: int) -> int:
        """The row that holds this position of the document."""
        return min(max(bisect_left(self._starts, position) - 1, 0), len(self.rows) - 1)

    def extent(self, index: int) -> tuple[int, int]:
        """The positions at which the row's text starts and ends."""
        return self._starts[index] + 1, self._starts[index + 1]

    def written(self, index: int) -> str:
        """A row's text as the document has it, with a line break in the place of each border between cells."""
        block, end, texts = self.block(index), self.extent(index)[1], []
        while block.isValid() and block.position() <= end:
            texts.append(block.text())
            block = block.next()
        return "\n".join(texts)

    def block(self, index: int) -> QTextBlock:
        return self._document.findBlock(self._starts[index] + 1)

    def bounds(self, index: int) -> QRectF:
        """Where the row is, with half of the leading above it. Only its top and bottom are meaningful."""
        layout = self._document.documentLayout()
        if self.rows[index].table:
            return layout.frameBoundingRect(self._document.frameAt(self._starts[index] + 2))
        return layout.blockBoundingRect(self.block(index)).adjusted(0, -LEADING / 2, 0, LEADING / 2)

    def _splice(self, cursor: QTextCursor, start: int, stop: int, rows: Sequence[Row]) -> None:
        """Replace the rows from `start` up to `stop` with these."""
        previous = self.rows[start - 1] if start else None
        cursor.setPosition(self._starts[start])
        kept = cursor.blockFormat(), cursor.blockCharFormat()
        cursor.setPosition(self._starts[stop], QTextCursor.MoveMode.KeepAnchor)
        cursor.removeSelectedText()
        # An empty block takes on the formats of what was removed after it.
        cursor.setBlockFormat(kept[0])
        cursor.setBlockCharFormat(kept[1])
        sizes = []
        for row in rows:
            position = cursor.position()
            self._write(cursor, row, _room_below(previous))
            sizes.append(cursor.position() - position)
            previous = row
        if stop < len(self.rows):
            cursor.setPosition(cursor.position() + 1)
            cursor.setBlockFormat(_block_format(self.rows[stop], _room_below(previous)))
        self._sizes[start:stop] = sizes
        self.rows[start:stop] = rows

    def _write(self, cursor: QTextCursor, row: Row, room: int) -> None:
        if row.table:
            style = _SLIVER
        elif row.spans:
            style = row.spans[0].style
        else:
            style = BODY
        cursor.insertBlock(_block_format(row, room), self._format(style))
        if row.table:
            self._write_table(cursor, row, row.table)
        else:
            self._write_spans(cursor, row.spans)

    def _write_spans(self, cursor: QTextCursor, spans: Spans) -> None:
        for index, span in enumerate(spans):
            text = _LONG_WORD.sub(_broken, _FRAME_MARKS.sub("\ufffd", span.text))
            # A chip's tint reaches into the space on each side, so that space is the code font's wider one.
            if index and spans[index - 1].style.chip and text.startswith(" "):
                text = text[1:]
                cursor.insertText(" ", self._format(_WIDE_SPACE))
            before_chip = index + 1 < len(spans) and spans[index + 1].style.chip and text.endswith(" ")
            cursor.insertText(text[:-1] if before_chip else text, self._format(span.style))
            if before_chip:
                cursor.insertText(" ", self._format(_WIDE_SPACE))

    def _write_table(self, cursor: QTextCursor, row: Row, table: Table) -> None:
        frame = cursor.insertTable(len(table.cells), len(table.alignments), _table_format(row))
        for y, line in enumerate(table.cells):
            for x, spans in enumerate(line):
                cell = frame.cellAt(y, x)
                cell.setFormat(_cell_format(self.theme.border))
                inside, form = cell.firstCursorPosition(), QTextBlockFormat()
                form.setAlignment(_ALIGNMENTS.get(table.alignments[x], Qt.AlignmentFlag.AlignLeft))
                inside.setBlockFormat(form)
                self._write_spans(inside, spans)
        cursor.setPosition(frame.lastPosition() + 1)
        cursor.setBlockFormat(_block_format(None, 0))
        cursor.setBlockCharFormat(self._format(_SLIVER))

    def _format(self, style: Style) -> QTextCharFormat:
        return _char_format(style, getattr(self.theme, style.colour), self._text_size)


def _changes(old: Sequence[Row], new: Sequence[Row]) -> list[Change]:
    """The stretches of `old` to replace, in order.

    Callers reuse the objects of unchanged rows, so comparing identities finds those quickly.
    """
    places = {id(row): index for index, row in enumerate(old)}
    changes, a, b = [], 0, 0
    for a_end, b_end in [*((places.get(id(row), -1), index) for index, row in enumerate(new)), (len(old), len(new))]:
        if a_end < a:
            continue
        after = a_end + 1, b_end + 1
        while a < a_end and b < b_end and old[a] == new[b]:
            a, b = a + 1, b + 1
        while a < a_end and b < b_end and old[a_end - 1] == new[b_end - 1]:
            a_end, b_end = a_end - 1, b_end - 1
        if a < a_end or b < b_end:
            changes.append((a, a_end, new[b:b_end]))
        a, b = after
    return changes


def _broken(word: re.Match[str]) -> str:
    return SOFT_BREAK.join(word[0][start : start + 2000] for start in range(0, len(word[0]), 2000))


def _room_below(row: Row | None) -> int:
    """The padding of the panels that end at this row."""
    return sum(panel.pad for panel in row.panels if panel.closes) if row else 0


def _block_format(row: Row | None, room: int) -> QTextBlockFormat:
    form = QTextBlockFormat()
    if row is None:
        return form
    form.setTopMargin(room + row.gap + sum(panel.pad for panel in row.panels if panel.opens))
    hanging = row.hanging and row.hanging * _code_width(theme.TEXT_SIZE)
    form.setLeftMargin(row.left + hanging)
    form.setTextIndent(-hanging)
    form.setRightMargin(row.right)
    if row.right_to_left:
        form.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
    elif row.spans and row.spans[0].style.mono:  # code reads from the left, whatever script it starts in
        form.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
    if row.table:  # without this, Qt drops the margins of the empty block before a table
        form.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_Auto)
    else:
        form.setLineHeight(LEADING, QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value)
    return form


@lru_cache
def _code_width(_text_size: int) -> float:
    return QFontMetricsF(font_of(CODE)).horizontalAdvance(" ")


@lru_cache(maxsize=512)
def _char_format(style: Style, colour: str, _text_size: int) -> QTextCharFormat:
    form = QTextCharFormat()
    form.setFont(font_of(style), QTextCharFormat.FontPropertiesInheritanceBehavior.FontPropertiesSpecifiedOnly)
    form.setForeground(QColor(colour))
    if style.chip:
        form.setProperty(CHIP, True)
    if style.link:
        form.setAnchor(True)
        form.setAnchorHref(style.link)
    return form


def _table_format(row: Row) -> QTextTableFormat:
    form = QTextTableFormat()
    form.setBorder(0)
    form.setBorderCollapse(True)
    form.setCellSpacing(0)
    form.setLeftMargin(row.left)
    form.setRightMargin(row.right)
    form.setBottomMargin(LEADING)
    form.setWidth(QTextLength(QTextLength.Type.PercentageLength, 99.5))  # rounding could widen the page by a pixel
    return form


def _cell_format(border: str) -> QTextTableCellFormat:
    form = QTextTableCellFormat()
    form.setPadding(6)
    form.setBottomBorder(1)
    form.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    form.setBottomBorderBrush(QColor(border))
    return form
