"""Buttons that call a function, to be placed in a layout or beside the rows of a view."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeySequence, QMouseEvent
from PySide6.QtWidgets import QButtonGroup, QPushButton, QWidget

from ctor_desktop.ui.richtext.backdrop import Placed
from ctor_desktop.ui.richtext.rows import Row
from ctor_desktop.ui.richtext.view import RowView
from ctor_desktop.ui.widgets.basics import answer_button, button, icon_button, row, tooltip
from ctor_desktop.ui.widgets.containers import discard, holder


def action(text: str, slot: Callable[[], object], role: str = "", icon: str = "", key: str = "") -> QPushButton:
    """Make a button that calls `slot`. `key` is only named in its tooltip, so the caller must handle that key."""
    made = answer_button(text, role, icon)
    made.clicked.connect(lambda: slot())
    if key:
        made.setToolTip(tooltip(f"{text} ({QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)})"))
    return made


def icon_action(name: str, icon: str, slot: Callable[[], object]) -> QPushButton:
    made = icon_button(name, icon)
    made.clicked.connect(lambda: slot())
    return made


def switch(first: str, second: str, slot: Callable[[bool], object], on_second: bool = False) -> QWidget:
    """Make two buttons, of which one is always down. `slot` is told whether that is the second."""
    made = holder(layout := row(gap=2))
    group = QButtonGroup(made)
    for place, text in enumerate((first, second)):
        choice = button(text, "quiet")
        choice.setCheckable(True)
        choice.setChecked(place == on_second)
        group.addButton(choice, place)
        layout.addWidget(choice)
    group.idClicked.connect(lambda place: slot(bool(place)))
    return made


@dataclass(frozen=True)
class RowAction:
    """Describes a button beside a row. Equal actions keep the same button when the view is redrawn."""

    text: str
    name: str  # for a screen reader: the text, and what it acts on
    key: str  # identifies what it acts on, since two rows may have the same name
    take: Callable[[], object] = field(compare=False)
    enabled: bool = True


class RowButtons(QObject):
    """Real buttons at the right end of a view's rows. Only those in sight exist, so a view may have thousands."""

    def __init__(self, view: RowView, actions_of: Callable[[Row, bool], Sequence[RowAction]]) -> None:
        """`actions_of` returns a row's actions, given the row and whether the pointer is on it."""
        super().__init__(view)
        self._view, self._actions_of = view, actions_of
        self._buttons: dict[RowAction, QPushButton] = {}
        self._pointer: float | None = None
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._place)
        view.viewport().installEventFilter(self)
        view.document().contentsChanged.connect(self.refresh)
        view.verticalScrollBar().valueChanged.connect(self.refresh)

    def refresh(self) -> None:
        """Place the buttons again, once the pending events have been handled."""
        self._soon.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.MouseMove, QEvent.Type.Leave):
            self._pointer = event.position().y() if isinstance(event, QMouseEvent) else None
            self.refresh()
        elif event.type() in (QEvent.Type.Resize, QEvent.Type.Show):
            self.refresh()
        return False

    def _place(self) -> None:
        """Make the buttons of the rows in sight, discard the others, and put them in the order of Tab."""
        view, stale, self._buttons = self._view, self._buttons, {}
        pointed = view.index_at(self._pointer - 4) if self._pointer is not None and view.page.rows else None
        for placed in view.in_sight():
            actions = self._actions_of(placed.row, placed.index == pointed)
            self._buttons |= {each: stale.pop(each) if each in stale else self._make(each) for each in actions}
            self._line_up([self._buttons[each] for each in actions], placed)
        for gone in stale.values():
            if gone.hasFocus():
                view.setFocus()  # or Qt would pass the keyboard on to another button
            discard(gone)
        before: QWidget = view
        for each in self._buttons.values():
            QWidget.setTabOrder(before, each)
            before = each

    def _make(self, wanted: RowAction) -> QPushButton:
        made = action(wanted.text, wanted.take, "small")
        made.setAccessibleName(wanted.name)
        made.setEnabled(wanted.enabled)
        made.setParent(self._view.viewport())
        made.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        made.show()
        return made

    def _line_up(self, buttons: list[QPushButton], placed: Placed) -> None:
        right = round(placed.column.right()) - (placed.row.panels[-1].right + 8 if placed.row.panels else 0)
        for each in reversed(buttons):
            each.adjustSize()
            right -= each.width()
            each.move(right, round(placed.mark.center().y() - each.height() / 2) - self._view.scrolled().y())
            right -= 4
