import os

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from ctor_desktop.ui.outside import LinkOpener
from ctor_desktop.ui.plan.editor import EditorError, command_for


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
