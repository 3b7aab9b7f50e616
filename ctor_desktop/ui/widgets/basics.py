"""The small parts that every page is made of. They never read text as HTML. A role selects a look in `style.qss`."""

from typing import TypeVar

from PySide6 import QtGui
from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionButton,
    QWidget,
)

from ctor_desktop.ui.widgets import icons
from ctor_desktop.ui.widgets.theme import GAP

Widget = TypeVar("Widget", bound=QWidget)
Button = TypeVar("Button", bound=QPushButton)
Margins = tuple[int, int, int, int]
STRETCH = None  # in a row or a column, the space that is left over


def label(text: str = "", role: str = "") -> QLabel:
    """One line of plain text. Roles: hero, title, heading, muted, small, code, accent, success, warning, danger."""
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText)
    made.setProperty("role", role)
    return made


def paragraph(text: str = "", role: str = "") -> QLabel:
    """A label that wraps, and can be copied."""
    made = label(text, role)
    made.setWordWrap(True)
    made.setMinimumWidth(1)  # or a long path would widen the window
    made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return made


def button(text: str, role: str = "", icon: str = "") -> QPushButton:
    """A push button. Roles: primary, quiet, danger, chip."""
    return styled_button(QPushButton(), text, role, icon)


def styled_button(made: Button, text: str, role: str, icon: str) -> Button:
    made.setText(text.replace("&", "&&"))
    made.setProperty("role", role)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keyboard where the person was typing
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    made.setAutoDefault(True)  # Enter presses it while it has the keyboard
    if icon:
        made.setIconSize(QSize(19 if text else 16, 16))
        made.setIcon(icons.icon(icon, {"primary": "on_accent", "danger": "danger"}.get(role, "muted")))
    return made


def answer_button(text: str, role: str = "", icon: str = "") -> QPushButton:
    """A button that answers a request.

    It ignores the second half of a double click, whose first half answered the request before this one.
    """
    made = button(text, role, icon)
    made.installEventFilter(_SingleClicks(made))
    return made


def icon_button(name: str, icon: str, role: str = "quiet", size: int = 28) -> QPushButton:
    """A square button that shows only an icon. Screen readers and its tooltip say `name`."""
    made = button("", role, icon)
    made.setProperty("bare", True)
    made.setFixedSize(size, size)
    made.setAccessibleName(name)
    made.setToolTip(tooltip(name))
    return made


def combo_box(name: str, role: str = "") -> QComboBox:
    """A drop-down choice that neither the mouse wheel nor a stray letter changes."""
    made = _ComboBox()
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setAccessibleName(name)
    made.setProperty("role", role)
    made.setItemDelegate(QStyledItemDelegate(made))  # the default one ignores the style sheet
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    return made


def frame(role: str, layout: QLayout) -> QFrame:
    """A styled box around a layout. Roles: page, bar, footer, card, accent-card, warning-card, danger-card, outline."""
    made = QFrame()
    made.setProperty("role", role)
    made.setLayout(layout)
    return made


def row(*items: QWidget | QLayout | None, gap: int = GAP, margins: Margins = (0, 0, 0, 0)) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, items, gap, margins)


def column(*items: QWidget | QLayout | None, gap: int = GAP, margins: Margins = (0, 0, 0, 0)) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, gap, margins)


def _box(
    direction: QBoxLayout.Direction, items: tuple[QWidget | QLayout | None, ...], gap: int, margins: Margins
) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setSpacing(gap)
    box.setContentsMargins(*margins)
    for item in items:
        if item is STRETCH:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)
    return box


def named(name: str, widget: Widget) -> Widget:
    """Give the widget the name that a screen reader calls it, and return it."""
    widget.setAccessibleName(name)
    return widget


def tooltip(text: str) -> str:
    """Plain text made safe for a tooltip.

    Qt guesses whether a tooltip is HTML, so this escapes it and marks it as HTML.
    """
    return f"<qt>{QtGui.Qt.convertFromPlainText(text, Qt.WhiteSpaceMode.WhiteSpaceNormal)}</qt>"


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Change a property that the style sheet selects on."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().polish(widget)
            widget.update()


class _SingleClicks(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return event.type() is QEvent.Type.MouseButtonDblClick


class _ComboBox(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling past a choice must not change it

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.isEditable() or not event.text().isalnum():  # a stray b must not choose Bypass
            super().keyPressEvent(event)


class LineEdit(QLineEdit):
    """A one-line field in which the Enter that confirms an input method's text submits nothing."""

    _composing = False

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._composing = bool(event.preeditString())
        super().inputMethodEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (self._composing and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)):
            super().keyPressEvent(event)


class ElidedLabel(QLabel):
    """One line that ends in an ellipsis when it is short of room."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setMinimumWidth(1)

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment() | Qt.TextFlag.TextSingleLine, text)


class ElidedButton(QPushButton):
    """A button that shows `brief` in place of its text when it is short of room, with an ellipsis if need be."""

    brief = ""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def minimumSizeHint(self) -> QSize:
        return QSize(30, self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        self.initStyleOption(option := QStyleOptionButton())
        if (lacking := self.sizeHint().width() - self.width()) > 0:
            metrics = self.fontMetrics()
            room = metrics.horizontalAdvance(self.text()) - lacking
            option.text = metrics.elidedText(self.brief, Qt.TextElideMode.ElideRight, room).replace("&", "&&")
        with QPainter(self) as painter:
            self.style().drawControl(QStyle.ControlElement.CE_PushButton, option, painter, self)


class Glyph(QWidget):
    """An icon on its own."""

    def __init__(self, name: str, colour: str = "muted", size: int = 16) -> None:
        super().__init__()
        self._icon = icons.icon(name, colour)
        self.setFixedSize(size, size)

    def set_icon(self, name: str, colour: str) -> None:
        self._icon = icons.icon(name, colour)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._icon.paint(painter, self.rect())
