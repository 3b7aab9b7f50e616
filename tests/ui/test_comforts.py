import pytest
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

from ctor_desktop.protocol.requests import Approve
from tests.support.model_server import Call, Hang, Say
from tests.ui.chat.driving import hover, point_of
from tests.ui.story import review


def exchange(window, model, message, *replies):
    model.play(*replies)
    window.send(message)
    window.shows(replies[-1].text)
    window.idle()


def ask_to_rewind(window, message):
    (offer,) = hover(window.find("Conversation"), message)
    offer.click()
    window.shows(f"Rewind to before “{message}”?")


@pytest.fixture
def edited(window, model):
    window.choose("Mode", "Accept edits")
    exchange(window, model, "first errand", Say("First answer."))
    exchange(window, model, "second errand", Call("write_file", path="new.txt", content="x"), Say("Second answer."))
    return window


def test_a_rewind_is_confirmed_keeps_the_draft_and_can_be_undone(edited, project):
    edited.type("Message", "a draft")
    ask_to_rewind(edited, "second errand")
    edited.press("Esc")
    edited.lacks("Rewind")
    assert (project.root / "new.txt").exists()
    for _ in range(2):
        ask_to_rewind(edited, "second errand")
        edited.click("Rewind")
        edited.holds("Message", "second errand\n\na draft")
        edited.find("Undo rewind")
        assert "Second answer." not in edited.text()
        assert "First answer." in edited.text()
        assert not (project.root / "new.txt").exists()
        edited.click("Undo rewind")
        edited.shows("Second answer.")
        edited.lacks("Undo rewind")
        assert project.read("new.txt") == "x"


def test_a_rewind_past_a_review_keeps_what_was_typed_for_it(window, model):
    review(window, model).click("Request changes")
    window.type("Feedback", "warmer")
    ask_to_rewind(window, "/plan add a farewell")
    window.click("Rewind")
    window.holds("Message", "/plan add a farewell\n\nwarmer")
    assert not window.has("Approve plan")


def test_up_recalls_earlier_messages_after_a_restart(edited, launch):
    edited.quit()
    window = launch()
    window.shows("Second answer.")
    for expected in ("second errand", "first errand"):
        window.press("Up", "Message")
        assert window.value("Message") == expected


def test_a_path_in_a_reply_opens_the_editor_at_its_line(window, model, project, base, monkeypatch):
    (base / "code").write_text(f'#!/bin/sh\necho "$@" > {base}/said && mv {base}/said {base}/opened\n')
    (base / "code").chmod(0o755)
    monkeypatch.setenv("VISUAL", str(base / "code"))
    model.play(Say("See `greet.py:2` or `gone.py`, please."))
    window.send("where")
    window.shows("please.")
    window.idle()
    chat = window.find("Conversation")
    QTest.mouseClick(chat.viewport(), Qt.MouseButton.LeftButton, pos=point_of(chat, "greet.py:2"))
    window.until((base / "opened").exists)
    assert (base / "opened").read_text() == f"--wait --goto {project.root}/greet.py:2\n"
    QTest.mouseClick(chat.viewport(), Qt.MouseButton.LeftButton, pos=point_of(chat, "gone.py"))
    assert "gone.py could not be opened" in window.value("Notification")


def test_a_mention_is_completed_from_the_project(window):
    window.find("Change model")
    window.type("Message", "see @grt")
    window.find("Files")
    window.press("Tab", "Message")
    assert window.value("Message") == "see @greet.py "


def test_a_pasted_image_reaches_the_model(window, model):
    window.find("Change model")
    image, pasted = QImage(8, 8, QImage.Format.Format_RGB32), QMimeData()
    image.fill(Qt.GlobalColor.red)
    pasted.setImageData(image)
    window.find("Message").insertFromMimeData(pasted)
    window.until(lambda: window.value("Message").startswith("@"))
    window.click("Send")
    window.shows("Done.")
    assert "data:image/" in str(model.requests[0])


def test_a_skill_is_a_command_in_the_box_and_the_palette(model, project, launch):
    project.write(".ctor/skills/ship/SKILL.md", "---\nname: ship\ndescription: Ship it\n---\nTag the release.\n")
    window = launch(project.root)
    window.until(lambda: "/ship" in window.main.sessions.current.commands)
    window.type("Message", "/sh")
    window.press("Tab", "Message")
    window.type("Message", "today")
    assert window.value("Message") == "/ship today"
    window.press("Ctrl+K", "Message")
    window.pick("Command palette", "/plan")
    assert window.value("Message") == "/plan today"


def test_find_opens_from_the_message_box(edited):
    edited.press("Ctrl+F", "Message")
    edited.type("Find in the chat", "errand")
    edited.shows("of 2")


def test_a_running_commands_output_shows(window, model):
    window.choose("Mode", "Bypass")
    model.play(Call("shell", command="echo $((6 * 707)); sleep 600"))
    window.send("run")
    window.shows("4242")
    assert window.has("Stop")


def test_the_branch_is_always_in_view(window, model, project):
    session = review(window, model).main.sessions.current
    window.holds("Branch", "main")
    model.play(Hang())
    session.respond(session.state.review.id, Approve(session.state.review.request.digest, worktree=True))
    window.holds("Branch", "ctor/farewell")
    window.menu("File", "New session")
    assert window.main.sessions.current.state.project == str(project.root)
