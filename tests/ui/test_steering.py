import pytest

from ctor_desktop.ui.desktop.terminal import terminal_command
from tests.support.model_server import Hang, Say, failure


def test_take_a_message_back_stop_with_esc_and_run_a_command(window, model):
    model.play(hang := Hang())
    window.send("Work.")
    window.until(hang.reached.is_set)
    window.send("Use tabs.")
    window.shows("Waiting for the agent's next step")
    assert "Use tabs." not in window.value("Conversation")
    window.click("Take back")
    window.holds("Message", "Use tabs.")
    window.lacks("Waiting messages")
    window.press("Esc", "Message")
    window.shows("Stopped")
    window.idle()

    window.find("Message").clear()
    window.send("!echo $((6 * 7)) things")
    window.shows("42 things")
    window.send("/paln it")
    assert "Did you mean /plan?" in window.value("Notification")
    window.holds("Message", "/paln it")
    assert len(model.requests) == 1


def test_a_limit_counts_down_and_the_turn_goes_on(window, model):
    model.play(failure("Used up.", 429, {"Retry-After": "7230"}))
    window.send("Work.")
    window.shows("Trying again in 2:0")
    window.click("Stop")
    window.idle()
    window.until(lambda: "Trying again" not in window.text())
    model.play(failure("Used up.", 429, {"Retry-After": "0"}), Say("At last."))
    window.send("Go on.")
    window.shows("At last.")


def test_open_terminal_opens_the_persons_own_without_the_key(window, project, base, monkeypatch):
    terminal = base / "my terminal"
    terminal.write_text(f'#!/bin/sh\necho "$PWD key=$CTOR_API_KEY." > {base}/part; mv {base}/part {base}/opened\n')
    terminal.chmod(0o755)
    monkeypatch.setenv("TERMINAL", str(terminal))
    window.click("Open terminal")
    window.until((base / "opened").exists)
    assert (base / "opened").read_text() == f"{project.root} key=.\n"


@pytest.mark.parametrize(("installed", "command"), [("konsole", ["konsole", "--workdir", "/a b"]), ("ls", None)])
def test_which_terminal_is_opened(base, monkeypatch, installed, command):
    (base / installed).touch(0o755)
    monkeypatch.setenv("PATH", str(base))
    monkeypatch.delenv("TERMINAL", raising=False)
    assert terminal_command("/a b") == command
