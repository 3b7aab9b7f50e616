"""Reads and works a view as a person would."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QPushButton


def feed(chat, *outputs):
    for output in outputs:
        chat.take(output)
        chat.refresh()


def lines(view):
    return [row.text for row in view.page.rows]


def index_of(view, text):
    return next(index for index, line in enumerate(lines(view)) if text in line)


def click(qtbot, view, text):
    """Clicks the control of the row that holds this text."""
    point = view.placed(index_of(view, text)).target.center().toPoint() - view.scrolled()
    qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=point)


def point_of(view, text):
    cursor = view.document().find(text)
    cursor.setPosition(cursor.selectionStart() + 2)
    return view.cursorRect(cursor).center()


def hover(view, text):
    """The buttons that show while the pointer is on this text."""
    point, none = QPointF(point_of(view, text)), Qt.MouseButton.NoButton
    move = QMouseEvent(QEvent.Type.MouseMove, point, point, none, none, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(view.viewport(), move)
    return [button for button in view.viewport().findChildren(QPushButton) if button.isVisible()]


def heard(signal):
    """A list that grows by the arguments of each emission."""
    emitted = []
    signal.connect(lambda *arguments: emitted.append(arguments))
    return emitted
