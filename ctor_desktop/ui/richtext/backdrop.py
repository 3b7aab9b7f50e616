"""Paints what lies under and beside the text: panels, tints, marks and controls."""

import time
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap, QTextBlock, QTextLine

from ctor_desktop.ui.richtext.page import CHIP, LEADING, RowDocument, font_of
from ctor_desktop.ui.richtext.rows import ICON_ROOM, MUTED, SPINNER, Mark, Row
from ctor_desktop.ui.widgets.icons import icon
from ctor_desktop.ui.widgets.theme import RADIUS, Theme, current

ICON_SIZE = 16
_CONTROL_ICONS = {"expand": "chevron-right", "collapse": "chevron-down", "open": "external", "copy": "copy"}


@dataclass(frozen=True)
class Placed:
    """A row, and where it is in the document. `column` is the whole reading column at the row's height."""

    index: int
    row: Row
    column: QRectF
    block: QTextBlock

    @property
    def text(self) -> QRectF:
        return self.column.adjusted(self.row.left, 0, -self.row.right, 0)

    @property
    def mark(self) -> QRectF:
        return self.button if self.row.right_to_left else self._icon_at(self.text.left() - ICON_ROOM)

    @property
    def button(self) -> QRectF:
        """Where the icon of the row's control is."""
        return self._icon_at(self.text.right() + ICON_ROOM - ICON_SIZE)

    @property
    def target(self) -> QRectF:
        """What a click must hit to work the row's control."""
        if self.row.control and self.row.control.kind == "copy":
            return self.button.adjusted(-5, -5, 5, 5)
        left = ICON_ROOM if self.row.mark else 0
        right = ICON_ROOM if self.row.control else 0
        return self.text.adjusted(-left - 7, -3, right + 7, 3)

    def _icon_at(self, x: float) -> QRectF:
        height = self.block.layout().lineAt(0).height() + LEADING
        return QRectF(x, round(self.column.top() + (height - ICON_SIZE) / 2), ICON_SIZE, ICON_SIZE)


@lru_cache(maxsize=128)
def _pixmap(name: str, colour: str, scale: float, _theme: Theme) -> QPixmap:
    """An icon as a cached pixmap. Drawing each row's icons from their vectors would take a third of a frame."""
    return icon(name, colour).pixmap(QSize(ICON_SIZE, ICON_SIZE), scale)


def _reach(line: QTextLine, start: int, end: int) -> tuple[float, float]:
    """The left and right edge of a part of a line. A cursor's place would mislead where the direction changes."""
    areas = [run.boundingRect() for run in line.glyphRuns(start, end - start)]
    return min((area.left() for area in areas), default=0), max((area.right() for area in areas), default=0)


class Backdrop:
    """Paints the shapes that go with rows, in the document's coordinates. Qt then draws the text over them."""

    def __init__(self, painter: QPainter, page: RowDocument) -> None:
        self._painter = painter
        self._theme = page.theme
        self._scale, self._icon_theme = painter.device().devicePixelRatio(), current()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def panels(self, rows: list[Placed]) -> None:
        """Paint the panels that these rows lie on, outermost first."""
        for depth in range(max((len(placed.row.panels) for placed in rows), default=0)):
            run: list[Placed] = []
            for placed in rows:
                if depth < len(placed.row.panels):
                    run.append(placed)
                    if placed.row.panels[depth].closes or placed is rows[-1]:
                        self._panel(run[0], placed, depth)
                        run = []

    def highlight(self, placed: Placed, *, focused: bool) -> None:
        """Outline the row if it has the keyboard, or else tint it as under the mouse."""
        self.rounded(placed.target, "" if focused else "hover", "accent" if focused else "", RADIUS - 2)

    def row(self, placed: Placed, *, copied: bool) -> None:
        """Paint one row's tint, rule, mark, control and inline code. `copied` shows a tick on its control."""
        row = placed.row
        if row.tint:
            self._painter.fillRect(placed.text.adjusted(-6, 0, 6, 0).toRect(), self._colour(row.tint))
        if row.rule:
            line = QRectF(placed.text.left(), round(placed.text.center().y()), placed.text.width(), 1)
            self._painter.fillRect(line, self._colour("border"))
        if row.mark:
            self._mark(row.mark, placed)
        if row.control and row.control.kind in _CONTROL_ICONS:
            name, colour = ("check", "success") if copied else (_CONTROL_ICONS[row.control.kind], "muted")
            self._icon(name, colour, placed.button)
        if any(span.style.chip for span in row.spans):
            self._chips(placed.block)

    def _panel(self, first: Placed, last: Placed, depth: int) -> None:
        panel = first.row.panels[depth]
        beyond = 200  # a panel that goes on out of sight shows no corner
        above = sum(each.pad for each in first.row.panels[depth:] if each.opens) if panel.opens else beyond
        closing = last.row.panels[depth:]
        below = sum(each.pad for each in closing if each.closes) if closing[0].closes else beyond
        area = first.column.united(last.column).adjusted(panel.left, -above, -panel.right, below)
        if panel.bar:
            area = QRectF(area.right() - 3 if first.row.right_to_left else area.left(), area.top(), 3, area.height())
        self.rounded(area, panel.bar or panel.fill, panel.border, 1.5 if panel.bar else RADIUS)

    def _mark(self, mark: Mark, placed: Placed) -> None:
        painter = self._painter
        if mark == SPINNER:
            painter.setPen(QPen(self._colour(mark.colour), 1.6, c=Qt.PenCapStyle.RoundCap))
            painter.drawArc(placed.mark.adjusted(2.5, 2.5, -2.5, -2.5), -int(time.monotonic() % 1 * 5760), 270 * 16)
        elif mark.icon:
            self._icon(mark.icon, mark.colour, placed.mark)
        else:
            painter.setFont(font_of(MUTED))
            painter.setPen(self._colour(mark.colour))
            width = painter.fontMetrics().horizontalAdvance(mark.text)
            baseline = placed.column.top() + LEADING / 2 + placed.block.layout().lineAt(0).ascent()
            if placed.row.right_to_left:  # the isolate puts a number's full stop on its left
                x, text = placed.mark.left() + max(0, (ICON_SIZE - width) / 2), f"\u2067{mark.text}\u2069"
            else:
                x, text = placed.mark.right() - max(width, (ICON_SIZE + width) / 2), mark.text
            painter.drawText(QPointF(x, baseline), text)

    def _icon(self, name: str, colour: str, area: QRectF) -> None:
        self._painter.drawPixmap(area.toRect().topLeft(), _pixmap(name, colour, self._scale, self._icon_theme))

    def _chips(self, block: QTextBlock) -> None:
        """Paint the rounded tint behind each piece of inline code in the block."""
        layout = block.layout()
        for piece in block.textFormats():
            if not piece.format.hasProperty(CHIP):
                continue
            start, end = piece.start, piece.start + piece.length
            first, last = (layout.lineForTextPosition(position).lineNumber() for position in (start, end - 1))
            for line in map(layout.lineAt, range(first, last + 1)):
                ends = max(start, line.textStart()), min(end, line.textStart() + line.textLength())
                left, right = _reach(line, *ends)
                area = QRectF(left - 2.5, line.y(), right - left + 5, line.height() + 1)
                self.rounded(area.translated(layout.position()), "hover", "", 4)

    def rounded(self, area: QRectF, fill: str, border: str, radius: float = RADIUS) -> None:
        """Paint a rounded rectangle. `fill` and `border` are fields of `Theme`, or empty for none."""
        self._painter.setPen(self._colour(border) if border else Qt.PenStyle.NoPen)
        self._painter.setBrush(self._colour(fill) if fill else Qt.BrushStyle.NoBrush)
        inset = 0.5 if border else 0
        self._painter.drawRoundedRect(QRectF(area.toRect()).adjusted(inset, inset, -inset, -inset), radius, radius)

    def _colour(self, name: str) -> QColor:
        return QColor(getattr(self._theme, name))
