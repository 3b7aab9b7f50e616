"""Works the real window by the names that a person, or a screen reader, sees."""

import time

from PySide6 import QtWidgets as W
from PySide6.QtCore import QCoreApplication, QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest

from ctor_desktop.ui.widgets.entries import EntryList
from ctor_desktop.ui.window.main_window import MainWindow

PATIENCE = 60  # seconds; only a failing test waits this long
FIELDS = (W.QPlainTextEdit, W.QTextEdit, W.QLineEdit)


def process_events():
    QCoreApplication.processEvents()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def _plain(label):
    return label.partition("\t")[0].replace("&&", "\0").replace("&", "").replace("\0", "&").rstrip("…")


def _text_of(widget):
    if isinstance(widget, W.QTextEdit | W.QPlainTextEdit):
        return widget.toPlainText()
    if isinstance(widget, W.QComboBox):
        return widget.currentText()
    return widget.text() if isinstance(widget, W.QLabel | W.QAbstractButton | W.QLineEdit) else ""


class Window:
    """Each method waits for what it needs. Call `quit` at the end."""

    def __init__(self, project=None, mode=None, full_access=False):
        self.main = MainWindow(project and str(project), mode, full_access)
        self.main.resize(1280, 800)
        self.main.show()

    def quit(self):
        if self.main:
            self.main.close()
            self.main.shut_down()
            self.main.deleteLater()
            self.main = None
            process_events()

    def until(self, condition, what="a condition"):
        deadline = time.monotonic() + PATIENCE
        while not (value := condition()):
            assert time.monotonic() < deadline, f"Waited in vain for {what}. On screen:\n{self.text()}"
            process_events()
            time.sleep(0.004)  # unlike Qt's own waits, this lets the worker's thread run
        return value

    def visible(self, kind=W.QWidget):
        return [
            widget for widget in self.main.findChildren(W.QWidget) if isinstance(widget, kind) and widget.isVisible()
        ]

    def has(self, name, kind=W.QWidget):
        """The widget of this name, if it is on screen now."""
        for widget in self.visible(kind):
            label = _plain(widget.text()) if isinstance(widget, W.QAbstractButton) else ""
            if widget.isEnabled() and name in (label, widget.accessibleName()):
                return widget
        return None

    def find(self, name, kind=W.QWidget):
        return self.until(lambda: self.has(name, kind), repr(name))

    def lacks(self, name):
        self.until(lambda: not self.has(name), f"{name!r} to go")

    def text(self):
        return "\n".join(filter(None, map(_text_of, self.visible())))

    def shows(self, text):
        self.until(lambda: text in self.text(), f"{text!r} on screen")

    def value(self, name):
        widget = self.find(name)
        return _text_of(widget) or "".join(map(_text_of, widget.findChildren(W.QLabel)))

    def holds(self, name, text):
        self.until(lambda: self.value(name) == text, f"{text!r} in {name!r}")

    def options(self, name):
        box = self.find(name, W.QComboBox)
        return [box.itemText(place) for place in range(box.count())]

    def tabs(self):
        bar = self.main.findChild(W.QTabBar)
        return [bar.accessibleTabName(place) for place in range(bar.count())]

    def entries(self, name):
        return [entry.title for entry in self.find(name, EntryList).entries]

    def lists(self, name, *titles):
        self.until(lambda: self.entries(name) == list(titles), f"{titles} in {name!r}")

    def pick(self, name, title, end=False):
        """Click an entry of a list, or the button at its end."""
        self.until(lambda: title in self.entries(name), f"{title!r} in {name!r}")
        view = self.find(name, EntryList)
        index = view.model().index(self.entries(name).index(title))
        view.scrollTo(index)
        box = view.visualRect(index)
        place = QPoint(box.right() - 10, box.center().y()) if end else box.center()
        QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=place)

    def reaches(self, done, total):
        def progress():
            bar = self.has("Plan progress")
            return bar and (bar.value(), bar.maximum())

        self.until(lambda: progress() == (done, total), f"progress {done}/{total}")

    def click(self, name):
        self.find(name, W.QAbstractButton).click()

    def choose(self, name, option):
        self.until(lambda: option in self.options(name), f"{option!r} in {name!r}")
        box = self.find(name, W.QComboBox)
        box.setCurrentText(option)
        box.activated.emit(box.currentIndex())

    def focus(self, name, kind=W.QWidget):
        widget = self.find(name, kind)
        widget.activateWindow()
        widget.setFocus()
        self.until(widget.isActiveWindow, "the keyboard")
        return widget

    def type(self, name, text):
        event = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_unknown, Qt.KeyboardModifier.NoModifier, text)
        QCoreApplication.sendEvent(self.focus(name, FIELDS), event)

    def press(self, keys, name=None):
        """On the widget of that name, or on whichever has the keyboard."""
        target = self.focus(name) if name else self.until(W.QApplication.focusWidget, "the keyboard")
        combination = QKeySequence(keys)[0]
        QTest.keyClick(target, combination.key(), combination.keyboardModifiers())

    def send(self, message):
        self.type("Message", message)
        self.click("Send")

    def idle(self):
        self.lacks("Stop")

    def action(self, title, item):
        def offered():
            menu = next(menu for menu in self.main.findChildren(W.QMenu) if _plain(menu.title()) == title)
            return next((each for each in menu.actions() if _plain(each.text()) == item and each.isEnabled()), None)

        return self.until(offered, f"{item!r} in the {title} menu")

    def menu(self, title, item):
        self.action(title, item).trigger()
