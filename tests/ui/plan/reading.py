"""Works the dock's painted views as a person would."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.ui.chat.driving import hover, index_of, lines

PLAN_VIEW, RUN_VIEW = "Plan under review", "Tasks of the run"


def reads(window, name, text):
    window.until(lambda: text in window.value(name), f"{text!r} in {name!r}")


def after(window, name, text):
    """The line that follows the one with this text."""
    view = window.find(name)
    return lines(view)[index_of(view, text) + 1]


def activate(window, name, text):
    reads(window, name, text)
    view = window.find(name)
    point = view.placed(index_of(view, text)).target.center().toPoint() - view.scrolled()
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=point)


def begin_comment(window, line):
    buttons = hover(window.find(PLAN_VIEW), line)
    next(button for button in buttons if button.accessibleName() == "Add a comment").click()


def comment(window, line, text):
    begin_comment(window, line)
    window.type("Comment", text)
    window.press("Return")
    reads(window, PLAN_VIEW, text)


def choose_model(window, name, model):
    window.click(name)
    window.pick("Models", model)
