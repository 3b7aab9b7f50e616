"""One file's diff, unified or side by side. Only the lines in sight are coloured and painted."""

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QPointF,
    QRect,
    QRectF,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QHeaderView, QScrollBar, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from ctor_desktop.language import mark, tr
from ctor_desktop.ui.richtext.controls import copy
from ctor_desktop.ui.richtext.diff_lines import REMARK, Line, changed_words, diff_lines, paired
from ctor_desktop.ui.richtext.page import font_of
from ctor_desktop.ui.richtext.rows import CODE, Spans
from ctor_desktop.ui.richtext.syntax import highlighted
from ctor_desktop.ui.richtext.text import more_characters, revealed
from ctor_desktop.ui.widgets import theme

PIECE = 120  # lines that are coloured together
LONGEST = 1_000  # characters of a line that are shown

Index = QModelIndex | QPersistentModelIndex

_SHORTCUT = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.MetaModifier
_COLOURS = {"+": "success", "-": "danger"}
_SPOKEN = {
    "+": mark("Added line {number}: {text}"),
    "-": mark("Removed line {number}: {text}"),
    " ": mark("Line {number}: {text}"),
}


def _shown(text: str) -> str:
    more = f" … {more_characters(len(text) - LONGEST)}" if len(text) > LONGEST else ""
    return revealed(text[:LONGEST], prose=True).expandtabs(4) + more


def _columns(text: str) -> int:
    """Estimate a line's width. Outside ASCII, a character may take two columns."""
    length = len(text.expandtabs(4))
    return length if text.isascii() else 2 * length


class DiffModel(QAbstractTableModel):
    """The lines of a diff, in one column or, side by side, in two."""

    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.split = False
        self.lines: list[Line] = []
        self.digits = 1
        self._name = ""
        self._rows: list[tuple[Line | None, ...]] = []
        self._partners: dict[int, Line] = {}
        self._spans: dict[int, Spans] = {}
        self._words: dict[int, list[tuple[int, int]]] = {}

    def load(self, path: str, diff: str, split: bool) -> None:
        self.beginResetModel()
        self._name, self.split, self.lines, self._spans = path.rpartition("/")[2], split, diff_lines(diff), {}
        pairs, self._words = paired(self.lines), {}
        self._rows = [*pairs] if split else [(line,) for line in self.lines]
        changed = [(old, new) for old, new in pairs if old and new and old is not new]
        self._partners = {old.place: new for old, new in changed} | {new.place: old for old, new in changed}
        self.digits = len(str(max((max(line.old, line.new) for line in self.lines), default=0)))
        self.endResetModel()

    def line(self, index: Index) -> Line | None:
        return self._rows[index.row()][index.column()]

    def spans(self, line: Line) -> Spans:
        """Return a line's syntax colours. They are worked out on first use, for `PIECE` lines at a time."""
        if line.place not in self._spans:
            start = line.place - line.place % PIECE
            for without in "+-":  # each side apart: mixed together they are not valid code
                side = [each for each in self.lines[start : start + PIECE] if each.sign not in (without, REMARK)]
                coloured = highlighted([_shown(each.text) for each in side], self._name)
                self._spans |= {each.place: spans for each, spans in zip(side, coloured, strict=True)}
        return self._spans[line.place]

    def changed_parts(self, line: Line) -> list[tuple[str, str]]:
        """Return each run of words that the line's other version lacks, after all the text that comes before it."""
        if not (partner := self._partners.get(line.place)):
            return []
        own = _shown(line.text)
        if line.place not in self._words:
            self._words[line.place] = changed_words(own, _shown(partner.text))
        return [(own[:start], own[start:end]) for start, end in self._words[line.place]]

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self._rows)

    def columnCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 2 if self.split else 1

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return None
        line = self.line(index)
        if line is None or line.sign == REMARK:
            return line.text if line else ""
        return tr(_SPOKEN[line.sign], number=line.new or line.old, text=line.text[:LONGEST])


class _LinePainter(QStyledItemDelegate):
    def __init__(self, model: DiffModel, sideways: QScrollBar) -> None:
        super().__init__(model)
        self._model, self._sideways = model, sideways

    def gutter(self) -> int:
        """Return the width of the line numbers and the sign, in pixels."""
        numbers = (self._model.digits + 1) * (1 if self._model.split else 2)
        return round(QFontMetricsF(font_of(CODE)).horizontalAdvance("0") * (numbers + 3))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, line, area = theme.current(), self._model.line(index), option.rect
        painter.save()
        painter.setFont(font_of(CODE))
        painter.setPen(QColor(colours.muted))
        if line is None or line.sign == REMARK:
            painter.fillRect(area, QColor(colours.card))
            if line:
                painter.drawText(area.adjusted(10, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, line.text)
        else:
            selected, colour = bool(option.state & QStyle.StateFlag.State_Selected), _COLOURS.get(line.sign)
            if selected or colour:
                painter.fillRect(area, QColor(getattr(colours, "accent_tint" if selected else f"{colour}_tint")))
            if selected:
                painter.fillRect(QRect(area.x(), area.y(), 2, area.height()), QColor(colours.accent))
            painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, self._numbers(line, index.column()))
            self._paint_code(painter, line, QRectF(area.adjusted(self.gutter(), 0, -4, 0)))
        painter.restore()

    def _numbers(self, line: Line, column: int) -> str:
        numbers = (line.old, line.new)[column : column + 1] if self._model.split else (line.old, line.new)
        return "".join(str(number or "").rjust(self._model.digits + 1) for number in numbers) + f" {line.sign}"

    def _paint_code(self, painter: QPainter, line: Line, area: QRectF) -> None:
        colours, metrics = theme.current(), QFontMetricsF(painter.font())
        painter.setClipRect(area, Qt.ClipOperation.IntersectClip)
        x = area.left() - self._sideways.value()
        for before, part in self._model.changed_parts(line):
            # A line under it, since a second tint behind it would take code's colours below a readable contrast.
            underline = QRectF(
                x + metrics.horizontalAdvance(before), area.bottom() - 2, metrics.horizontalAdvance(part), 2
            )
            painter.fillRect(underline, QColor(getattr(colours, _COLOURS[line.sign])))
        baseline = area.center().y() + (metrics.ascent() - metrics.descent()) / 2
        for span in self._model.spans(line):
            if x > area.right():
                break
            painter.setPen(QColor(getattr(colours, span.style.colour)))
            painter.drawText(QPointF(x, baseline), span.text)
            x += metrics.horizontalAdvance(span.text)


class DiffTable(QTableView):
    """Shows a diff whose lines can be selected. Its owner places `sideways`, the horizontal scroll bar."""

    lines_chosen = Signal()  # the selection changed
    comment_wanted = Signal(str)  # with any character that was typed to begin it

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Diff"))
        self.setAccessibleDescription(tr("Select lines and press Enter to comment on them."))
        self.setProperty("role", "diff")
        self.sideways = QScrollBar(Qt.Orientation.Horizontal)  # moves both sides at once
        self.sideways.setSingleStep(24)
        self.sideways.valueChanged.connect(lambda: self.viewport().update())
        self._model = DiffModel(self)
        self._painter = _LinePainter(self._model, self.sideways)
        self._widest = 0  # characters
        self._path = ""
        self.setModel(self._model)
        self.setItemDelegate(self._painter)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.ContiguousSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().setMinimumSectionSize(1)
        for heading in (self.horizontalHeader(), self.verticalHeader()):
            heading.hide()
        self.selectionModel().selectionChanged.connect(self.lines_chosen)

    def show_diff(self, path: str, diff: str, split: bool) -> None:
        """Show a file's diff. A new diff of the same file stays scrolled to where the last one was."""
        scrolled = self.verticalScrollBar().value() if path == self._path else 0
        self._path = path
        self._model.load(path, diff, split)
        lines = self._model.lines
        self._widest = max((_columns(each.text) for each in lines), default=0)
        self.sideways.setValue(0)
        self._measure()
        self.updateGeometries()
        self.verticalScrollBar().setValue(scrolled)

    def chosen_lines(self) -> list[Line]:
        lines = {line for index in self.selectedIndexes() if (line := self._model.line(index)) and line.sign != REMARK}
        return sorted(lines, key=lambda line: line.place)

    def copy_lines(self) -> None:
        copy("\n".join(line.text for line in self.chosen_lines()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.comment_wanted.emit("")  # now, since an input method needs a text field before its first key

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.comment_wanted.emit("")
        elif event.matches(QKeySequence.StandardKey.Copy):
            self.copy_lines()
        elif event.text().strip() and event.text().isprintable() and not event.modifiers() & _SHORTCUT:
            self.comment_wanted.emit(event.text())
        elif event.key() in steps and (not self._model.split or event.modifiers() & Qt.KeyboardModifier.AltModifier):
            self.sideways.setValue(self.sideways.value() + steps[event.key()] * self.sideways.singleStep())
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if abs(event.angleDelta().x()) > abs(event.angleDelta().y()):
            self.sideways.event(event)
        else:
            super().wheelEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._measure()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.StyleChange, QEvent.Type.FontChange) and self.model():  # the zoom
            self._measure()

    def _measure(self) -> None:
        """Fit the rows' height and the range of `sideways` to the font and the width."""
        metrics = QFontMetricsF(font_of(CODE))
        self.verticalHeader().setDefaultSectionSize(round(metrics.height()) + 4)
        room = self.viewport().width() // self._model.columnCount() - self._painter.gutter()
        self.sideways.setRange(
            0, max(round((min(self._widest, 2 * LONGEST) + 1) * metrics.horizontalAdvance("0")) - room, 0)
        )
        self.sideways.setPageStep(room)
        self.sideways.setEnabled(self.sideways.maximum() > 0)
