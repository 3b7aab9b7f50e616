"""A second start of the app, as a real process, and a drop."""

import stat
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PySide6.QtCore import QCoreApplication, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent

from ctor_desktop.modes import Mode
from ctor_desktop.ui.desktop import single_instance
from ctor_desktop.ui.desktop.single_instance import HandOverRefused, Instance, Request
from ctor_desktop.ui.window.open_requests import OpenRequests
from tests.support.window import Window

PLAIN = Request(None, None, False)


@pytest.fixture
def first(qapp, model, project, base, monkeypatch):
    """Opens the running window, as the app does."""
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", f"unix:path={base}/bus")
    instance, windows = Instance(), []

    def first(mode=None, full_access=False):
        request = Request(str(project.root), mode, full_access)
        assert instance.claim(request)
        windows.append(window := Window(*request[:3]))
        instance.listen(OpenRequests(window.main, request).take)
        return window

    first.instance = instance
    yield first
    instance.release()
    for window in windows:
        window.quit()


def start_again(window, *arguments):
    with subprocess.Popen([sys.executable, "-m", "ctor_desktop", *arguments], stderr=subprocess.PIPE, text=True) as app:
        try:
            window.until(lambda: app.poll() is not None, "the second start to end")
        finally:
            app.kill()
        return app.returncode, app.stderr.read()


def test_a_second_start_only_brings_the_window_back(first):
    window = first()
    window.main.showMinimized()
    assert start_again(window) == (0, "")
    assert not window.main.isMinimized()
    assert len(window.tabs()) == 1


@pytest.mark.parametrize(
    ("running", "flags", "shown"),
    [(None, ["--permission-mode", "plan"], "Plan"), (Mode.BYPASS, [], "Default")],
)
def test_its_folder_becomes_a_session_in_its_own_mode(first, base, running, flags, shown):
    window = first(running)
    (folder := base / "other 專案").mkdir()
    assert start_again(window, folder, *flags) == (0, "")
    window.until(lambda: window.main.sessions.current.opened)
    assert window.main.sessions.current.state.origin == str(folder)
    window.holds("Mode", shown)


def test_its_bypass_is_for_that_session_alone(first, base):
    window = first()
    start_again(window, base, "--dangerously-skip-permissions")
    window.holds("Mode", "Bypass")
    window.click("New session")
    window.holds("Mode", "Default")


@pytest.mark.parametrize(
    ("full_access", "arguments", "reason"),
    [
        (False, [".", "--yolo"], "without Full Access"),
        (True, [".", "--dangerously-skip-permissions"], "would have Full Access"),
        (False, ["--dangerously-skip-permissions"], "name its folder"),
    ],
)
def test_flags_that_the_window_cannot_honour_change_nothing(first, full_access, arguments, reason):
    window = first(Mode.BYPASS if full_access else None, full_access)
    status, said = start_again(window, *arguments)
    assert status == 1
    assert reason in said
    window.shows(reason)
    assert (len(window.tabs()), window.main.context.full_access) == (1, full_access)


@pytest.mark.skipif(sys.platform == "win32", reason="a named pipe has no mode")
def test_only_the_user_can_use_the_socket_and_it_goes_with_the_window(first, home):
    first()
    socket = Path((home / "ctor/window.address").read_text())
    assert stat.S_IMODE(socket.stat().st_mode) & 0o077 == 0
    first.instance.release()
    assert not socket.exists()


def test_each_data_folder_has_its_own_window(first, base, monkeypatch):
    first()
    monkeypatch.setenv("CTOR_HOME", str(base / "another"))
    other = Instance()
    assert other.claim(PLAIN)
    other.release()


def test_a_start_takes_over_from_a_window_that_was_killed(qapp, model, home):
    address = home / "ctor/window.address"
    with subprocess.Popen([sys.executable, "-m", "ctor_desktop"]) as app:
        while app.poll() is None and not (address.exists() and address.read_text()):
            time.sleep(0.01)
        socket = Path(address.read_text())
        app.kill()
    instance = Instance()
    assert instance.claim(PLAIN)
    instance.release()
    assert not socket.exists()


def test_a_window_that_does_not_answer_is_reported(first, monkeypatch):
    first()
    first.instance.stop_listening()
    monkeypatch.setattr(single_instance, "PATIENCE", 0)
    with pytest.raises(HandOverRefused, match="does not answer"):
        (second := Instance()).claim(PLAIN)
    second.release()


def drop(window, path, on):
    """Through the window system's own route. Returns what the file manager is told to do with the file."""
    data, place = QMimeData(), window.find(on).mapTo(window.main, QPoint(20, 10))
    data.setUrls([QUrl.fromLocalFile(path)])
    actions = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
    for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
        event = kind(QPointF(place), actions, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier)
        QCoreApplication.sendEvent(window.main.windowHandle(), event)
        if not event.isAccepted():
            return None
    return event.dropAction()


def test_a_dropped_folder_becomes_a_session_and_a_file_does_not(first, project, base):
    window = first()
    window.send("hello")
    window.shows("Done.")
    assert drop(window, project.root / "greet.py", on="Conversation") is None
    assert drop(window, base, on="Conversation") is Qt.DropAction.CopyAction
    assert [session.state.origin for session in window.main.sessions.all] == [str(project.root), str(base)]
