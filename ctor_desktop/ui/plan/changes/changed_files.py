"""The list of changed files, each with its whole path, its counts of lines and, for a commit, a box."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from ctor_desktop.language import tr
from ctor_desktop.protocol.signals import FileChange
from ctor_desktop.ui.plan.diff_table import Index
from ctor_desktop.ui.richtext.text import revealed
from ctor_desktop.ui.widgets import theme
from ctor_desktop.ui.widgets.basics import tooltip
from ctor_desktop.ui.widgets.icons import icon

_COUNTS = Qt.ItemDataRole.UserRole
_PADDING = 8


def line_counts(change: FileChange) -> tuple[int, int]:
    """How many lines a file gains and loses. Parsing every diff would be slow."""
    body = change.diff.partition("\n@@")[2]
    return body.count("\n+"), body.count("\n-")


def counts_text(added: int, removed: int) -> str:
    return f"+{added:,} −{removed:,}"


class ChangedFiles(QListWidget):
    """Shows the files of one scope. It keeps the person's choices while the list changes under them."""

    choice_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Changed files"))
        self.setProperty("role", "files")
        self.setIconSize(QSize(16, 16))
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setUniformItemSizes(True)
        self.setMinimumHeight(24)  # Qt's own least is more than one file needs
        self.setItemDelegate(_WithCounts(self))
        self.changes: Sequence[FileChange] = ()
        self._ticked: set[str] | None = None  # None unless the person is choosing files
        self.itemChanged.connect(self._take_tick)

    @property
    def current(self) -> FileChange | None:
        return self.changes[self.currentRow()] if self.changes else None

    @property
    def chosen(self) -> list[FileChange]:
        return [change for change in self.changes if change.path in (self._ticked or ())]

    @property
    def wanted_width(self) -> int:
        """The pixels that would show the longest path whole."""
        longest = max((change.path for change in self.changes), key=len, default="")
        return self.fontMetrics().horizontalAdvance(f"{longest} +999 −99") + 80

    @property
    def wanted_height(self) -> int:
        """The pixels that would show every file."""
        return self.count() * self.sizeHintForRow(0) + _PADDING

    def show_changes(self, changes: Sequence[FileChange]) -> None:
        """List these files, and stay on the current one. If that is gone, the one in its place becomes current."""
        paths, current, scrolled = [change.path for change in changes], self.current, self.verticalScrollBar().value()
        place = paths.index(current.path) if current and current.path in paths else max(self.currentRow(), 0)
        self.changes = changes
        with QSignalBlocker(self):
            self.clear()
            for change in changes:
                self.addItem(self._item(change))
            self.setCurrentRow(min(place, len(changes) - 1))
        self.verticalScrollBar().setValue(scrolled)
        self.choice_changed.emit()

    def choose(self, paths: set[str] | None) -> None:
        """Give each file a box, and tick these. None takes the boxes away."""
        self._ticked = paths
        self.show_changes(self.changes)

    def choose_all_or_none(self) -> None:
        self.choose(set() if len(self.chosen) == len(self.changes) else {change.path for change in self.changes})

    def _take_tick(self, item: QListWidgetItem) -> None:
        if self._ticked is not None:
            path = {self.changes[self.row(item)].path}
            self._ticked = self._ticked | path if item.checkState() is Qt.CheckState.Checked else self._ticked - path
            self.choice_changed.emit()

    def _item(self, change: FileChange) -> QListWidgetItem:
        name, counts = revealed(change.path, prose=True), line_counts(change)
        item = QListWidgetItem(name)
        if self._ticked is None:
            item.setIcon(icon("file") if change.named else icon("warning", "warning"))
        else:
            item.setCheckState(Qt.CheckState.Checked if change.path in self._ticked else Qt.CheckState.Unchecked)
        whole = name if change.named else tr("{name}, not named in the plan", name=name)
        item.setToolTip(tooltip(whole))
        item.setData(_COUNTS, counts_text(*counts) if any(counts) else "")
        item.setData(Qt.ItemDataRole.AccessibleTextRole, f"{whole}, {counts_text(*counts)}")
        return item


class _WithCounts(QStyledItemDelegate):
    """Draws a file's counts at the right end of its row, and shortens its path to leave them room."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, counts = QStyleOptionViewItem(option), index.data(_COUNTS)
        self.initStyleOption(row, index)
        style, metrics = option.widget.style(), QFontMetrics(row.font)
        start = style.subElementRect(QStyle.SubElement.SE_ItemViewItemText, row, option.widget).left()
        room = row.rect.right() - start - metrics.horizontalAdvance(counts) - 2 * _PADDING
        row.text = metrics.elidedText(row.text, Qt.TextElideMode.ElideMiddle, room)
        style.drawControl(QStyle.ControlElement.CE_ItemViewItem, row, painter, option.widget)
        painter.save()
        painter.setPen(QColor(theme.current().muted))
        right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        painter.drawText(row.rect.adjusted(0, 0, -_PADDING, 0), right, counts)
        painter.restore()
