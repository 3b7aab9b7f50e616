"""Works the Changes panel as a person does."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

SUMMARY = "Summary of the changes"


def files(window):
    view = window.has("Changed files")
    return [view.item(row).text() for row in range(view.count())] if view else []


def cells(window):
    model = window.find("Diff").model()
    return [[model.index(row, side).data() for side in range(model.columnCount())] for row in range(model.rowCount())]


def select(window, path, words):
    """Click the line of a file's diff that holds these words."""
    window.until(lambda: path in files(window), f"{path} among the changes")
    window.find("Changed files").setCurrentRow(files(window).index(path))
    table, row = window.find("Diff"), next(row for row, (text,) in enumerate(cells(window)) if words in text)
    window.focus("Diff")
    table.scrollTo(index := table.model().index(row, 0))
    QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=table.visualRect(index).center())


def comment(window, path, words, text):
    select(window, path, words)
    QTest.keyClicks(QApplication.focusWidget(), text)
    window.press("Return")
