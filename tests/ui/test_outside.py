import os
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from ctor_desktop.system.editor import EditorError
from ctor_desktop.ui.desktop.editors import command_at, show_file
from ctor_desktop.ui.desktop.launch import LinkOpener
from ctor_desktop.ui.desktop.plan_editor import command_for


@pytest.fixture
def install(base, monkeypatch):
    """Only the programs that it is given are on the PATH."""
    monkeypatch.setenv("PATH", str(base))
    monkeypatch.delenv("TERMINAL", raising=False)

    def install(*names, script=""):
        for name in names:
            (base / name).write_text(f"#!/bin/sh\n{script}\n")
            (base / name).chmod(0o755)

    return install


@pytest.mark.parametrize(
    ("editor", "expected"),
    [
        ("code", "code --wait"),
        ("code --wait", "code --wait"),
        ("emacs", "emacs"),
        ("emacs -nw", "gnome-terminal --wait -- emacs -nw"),
        ("vim -u NONE", "gnome-terminal --wait -- vim -u NONE"),
    ],
)
def test_an_editor_gets_a_terminal_or_is_told_to_wait(install, base, editor, expected):
    install("code", "emacs", "vim", "gnome-terminal", "xterm")
    command = [word.removeprefix(f"{base}{os.sep}") for word in command_for(editor, "/a plan.md")]
    assert command == [*expected.split(), "/a plan.md"]


@pytest.mark.parametrize(("editor", "cause"), [("vim", "needs a terminal"), ("'vim", "cannot be read")])
def test_an_editor_that_cannot_start_says_why(install, editor, cause):
    install("vim")
    with pytest.raises(EditorError, match=cause):
        command_for(editor, "/plan.md")


def test_links_open_without_the_providers_key(qtbot, install, base, monkeypatch):
    monkeypatch.setenv("CTOR_API_KEY", "secret")
    install("xdg-open", "open", script=f'echo "$1 [$CTOR_API_KEY]" > {base}/opened; exit 3')
    opener = LinkOpener()
    try:
        with qtbot.waitSignal(opener.failed, timeout=60_000) as failure:
            QDesktopServices.openUrl(QUrl.fromLocalFile("/a plan.md"))
    finally:
        opener.release()
    assert (base / "opened").read_text() == "/a plan.md []\n"
    assert "status 3" in failure.args[0]


@pytest.mark.parametrize(
    ("editor", "line", "expected"),
    [
        ("vim", 7, "xterm -e vim +7 /{a}.py"),
        ("zed", 7, "zed --wait /{a}.py:7"),
        ("zed", 0, "zed --wait /{a}.py"),
        ("unknown", 7, "unknown /{a}.py"),
        ("", 7, "zed --wait /{a}.py:7"),
    ],
)
def test_each_editor_is_told_the_line_in_its_own_way(install, base, monkeypatch, editor, line, expected):
    install("vim", "zed", "unknown", "xterm")
    monkeypatch.setenv("VISUAL", editor)
    monkeypatch.delenv("EDITOR", raising=False)
    assert [word.removeprefix(f"{base}{os.sep}") for word in command_at(Path("/{a}.py"), line)] == expected.split()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have an editor")
def test_with_no_editor_a_file_is_not_handed_to_what_might_run_it(install, base, monkeypatch):
    for name in ("VISUAL", "EDITOR"):
        monkeypatch.delenv(name, raising=False)
    install("xdg-open", "run.sh", script=f": > {base}/ran")
    complaints = []
    show_file(base / "run.sh", 1, complaints.append)
    assert "$VISUAL" in complaints[0]
    assert not (base / "ran").exists()
