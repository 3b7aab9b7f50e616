"""The sheet of keyboard shortcuts, made from the menus' own actions."""

from collections import defaultdict

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLayout, QWidget

from ctor_desktop.language import mark, tr
from ctor_desktop.ui.widgets import theme
from ctor_desktop.ui.widgets.basics import STRETCH, column, label, row
from ctor_desktop.ui.widgets.containers import scrolling
from ctor_desktop.ui.window.menu_entry import MenuEntry

_IN_MESSAGE = [  # the message box reads these keys itself, so no menu has them
    (mark("Send"), "Enter"),  # not translated
    (mark("New line"), "Shift+Enter"),
    (mark("Plan mode, or approve with feedback"), "Shift+Tab"),
    (mark("Earlier and later messages"), "Up, Down"),  # not translated
    (mark("Mention a file"), "@"),
    (mark("Commands and skills"), "/"),
]


class ShortcutSheet(QDialog):
    """A dialog that lists the shortcuts by menu, in two columns of about equal height."""

    def __init__(self, parent: QWidget, entries: list[MenuEntry]) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Keyboard shortcuts"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        groups: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        for entry in entries:
            if keys := entry.shortcut_text(2):
                groups[entry.menu].append((entry.title, keys))
        groups[tr("Message")] = [(tr(title), keys) for title, keys in _IN_MESSAGE]
        sides: tuple[list[QLayout], ...] = ([], [])
        for name, lines in groups.items():
            min(sides, key=lambda side: sum(group.count() for group in side)).append(_group(name, lines))
        body = row(*(column(*side, STRETCH, gap=20) for side in sides), gap=40, margins=(24, 20, 24, 20))
        self.setLayout(column(scrolling(body)))
        self.resize(theme.TEXT_SIZE * 60, min(body.sizeHint().height() + 8, parent.height() - 40))


def _group(name: str, lines: list[tuple[str, str]]) -> QLayout:
    rows = (row(label(title), STRETCH, label(keys, "small"), gap=16) for title, keys in lines)
    return column(label(name, "accent"), *rows, gap=7)
