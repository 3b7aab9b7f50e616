"""The main job with no mouse, in the smallest window that the app is made for."""

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from tests.support.model_server import Call, Hang
from tests.ui.story import PLAN, drafting, first_task, second_task

SMALL = QSize(1024, 640)


def write(window, text):
    QTest.keyClicks(window.until(QApplication.focusWidget), text)
    window.press("Return")


def tab_to(window, name):
    """It must be within reach, and wholly in view."""
    target = window.find(name, QAbstractButton)
    for _ in range(40):
        if target.hasFocus():
            break
        window.press("Tab")
    assert target.hasFocus(), f"Tab does not reach {name!r}."
    assert window.main.size() == SMALL
    assert window.main.rect().contains(QRect(target.mapTo(window.main, QPoint()), target.size()))
    assert target.visibleRegion().boundingRect() == target.rect()
    # A text that has just arrived, such as the model's name, gets its room at the next layout.
    window.until(lambda: not target.text() or target.width() >= target.sizeHint().width(), f"room for {name!r}")


def ready(window):
    window.main.resize(SMALL)
    window.until(lambda: window.main.sessions.current.opened and window.find("Message").hasFocus())
    return window


def test_plan_revise_approve_quit_and_resume(window, model, project, launch):
    ready(window).press("Shift+Tab")
    window.holds("Mode", "Plan")
    model.play(*drafting())
    write(window, "add a farewell")
    window.find("Approve plan")
    window.press("Ctrl+J")
    tab_to(window, "Request changes")
    window.press("Space")
    model.play(*drafting(PLAN.replace("politely", "warmly")))
    write(window, "be warmer")
    window.shows("parts warmly")

    model.play(*first_task(), hang := Hang())
    window.press("Ctrl+J")
    tab_to(window, "Approve plan")
    window.press("Space")
    window.until(hang.reached.is_set)
    window.reaches(1, 2)
    window.press("Ctrl+Q")
    assert not window.main.isVisible()
    window.quit()

    window = ready(launch())
    model.play(*second_task())
    window.find("Resume")
    for name in ("Change model", "Show the run", "Settings", "Resume"):
        tab_to(window, name)
    window.press("Space")
    window.shows("Both tasks are done.")
    window.reaches(2, 2)
    assert len(project.subjects()) == 3


def test_the_settings_fit_the_screen(window):
    window.action("File", "Settings")
    window.press("Ctrl+,", "Message")
    dialog = window.find("Settings pages").window()
    assert dialog.size().boundedTo(dialog.screen().availableSize()) == dialog.size()


def test_allow_an_edit(window, model, project):
    model.play(Call("write_file", path="new.txt", content="new\n"), Hang())
    write(ready(window), "write a file")
    window.find("Allow")
    window.press("Ctrl+J")
    for name in ("Deny", "Allow"):
        tab_to(window, name)
    window.press("Return")
    window.until((project.root / "new.txt").exists)
