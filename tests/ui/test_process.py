"""The app as a process of its own."""

import signal
import subprocess
import sys
import time

import pytest

from tests.support.model_server import Call, Hang
from tests.support.window import PATIENCE

# Types into Message, and sends the first line.
TYPIST = """
import sys
from PySide6.QtWidgets import QPlainTextEdit
from ctor_desktop.__main__ import main
from ctor_desktop.ui.window.main_window import MainWindow

def type_in(window):
    message = window.findChild(QPlainTextEdit)
    message.setPlainText("hello")
    message.submitted.emit()
    message.setPlainText("not yet sent")

show = MainWindow.show
MainWindow.show = lambda window: (show(window), window.started.connect(lambda: type_in(window)))
sys.exit(main())
"""
FIRST_PAINT = """
import os, sys
from PySide6.QtWidgets import QMainWindow
from ctor_desktop.__main__ import main

QMainWindow.paintEvent = lambda *_: (print(*sys.modules, flush=True), os._exit(0))
main()
"""
AFTER_A_TURN = """
import sys
from PySide6.QtWidgets import QWidget
from ctor_desktop.__main__ import main
from ctor_desktop.ui.window.main_window import MainWindow

def take_a_turn(window):
    session = window.sessions.current
    session.changed.connect(lambda: session.state.last_turn and window.close())
    session.send_message("hello")

MainWindow.show = lambda window: (QWidget.show(window), window.started.connect(lambda: take_a_turn(window)))
main()
print(*sys.modules)
"""


def run(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, timeout=PATIENCE)


@pytest.mark.parametrize(("name", "cause"), [("absent", "does not exist"), ("greet.py", "is a file")])
def test_a_bad_project_gets_a_plain_message(project, name, cause):
    done = run("-m", "ctor_desktop", project.root / name)
    assert done.returncode == 2
    assert f"{name} {cause}" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_no_display_gets_a_plain_message(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.delenv("DISPLAY", raising=False)
    done = run("-m", "ctor_desktop")
    assert done.returncode == 1
    assert done.stderr.startswith("CTOR Desktop cannot open a window.")


def test_nothing_heavy_loads_before_the_first_paint(project):
    loaded = set(run("-c", FIRST_PAINT, project.root).stdout.split())
    assert "ctor_desktop.ui.tab.message_bar" in loaded
    heavy = {"asyncio", "pydantic", "markdown_it", "pygments", "ctor_desktop.app", "ctor_desktop.protocol.events"}
    assert not loaded & heavy


def test_features_that_are_not_in_use_load_nothing(model, project):
    model.play(read := Call("read_file", path="greet.py"))
    loaded = set(run("-c", AFTER_A_TURN, project.root).stdout.split())
    assert "def greet" in read.result
    libraries = {"acp", "mcp", "authlib", "joserfc", "anthropic", "xllamacpp", "huggingface_hub", "PIL"}
    ours = ("engines.acp", "models.chatgpt_account", "models.openrouter_account", "tools.mcp_connection")
    assert not loaded & {*libraries, "ddgs", "lxml", *(f"ctor_desktop.{name}" for name in ours)}


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=lambda ending: ending.name)
@pytest.mark.slow
def test_a_signal_loses_nothing(model, project, launch, home, ending):
    def only_the_unsent_text_is_saved():
        return r"\"draft\": \"not yet sent\"" in (home / "ctor/window.ini").read_text()

    model.play(hang := Hang())
    with subprocess.Popen([sys.executable, "-c", TYPIST, project.root], stderr=subprocess.PIPE, text=True) as app:
        try:
            assert hang.reached.wait(PATIENCE)
            deadline = time.monotonic() + PATIENCE
            while not only_the_unsent_text_is_saved():
                assert time.monotonic() < deadline
                time.sleep(0.01)
            app.send_signal(ending)
            assert "Traceback" not in app.communicate(timeout=PATIENCE)[1]
        finally:
            app.kill()
    assert app.returncode == (-ending if ending is signal.SIGKILL else 0)
    window = launch()
    window.find("Retry")
    assert "hello" in window.value("Conversation")
    assert window.value("Message") == "not yet sent"
