import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ctor_desktop.modes import Mode
from ctor_desktop.protocol.requests import Deny, Replies, Unblock
from tests.support.model_server import Call, Calls, Say
from tests.ui.story import PATH, PLAN, answers, first_task


def test_allow_shows_the_diff_and_leaves_the_keyboard_alone(window, model, project):
    model.play(Call("write_file", path="<b>new.txt", content="fresh words\n"))
    window.send("write it")
    assert "fresh words" in window.value("Details")
    window.shows("<b>new.txt")
    assert QApplication.focusWidget().accessibleName() == "Message"
    window.press("Ctrl+J")
    window.press("Return")
    window.shows("Done.")
    assert project.read("<b>new.txt") == "fresh words\n"
    assert QApplication.focusWidget().accessibleName() == "Message"


def test_deny_gives_the_reason_even_after_a_restart(window, model, project, launch):
    model.play(Call("shell", command="touch made"))
    window.send("run it")
    assert "touch made" in window.value("Details")
    window.type("Reason for denying", "use the makefile")
    window.quit()
    window = launch()
    window.click("Deny")
    window.shows("Done.")
    assert model.heard("use the makefile")
    assert not project.has("made")
    assert window.value("Message") == ""


def test_always_allow_stores_the_rules_that_it_shows(window, model, home):
    model.play(Call("shell", command="touch made"))
    window.send("run it")
    window.find("Always allow")
    shown = window.text()
    window.click("Always allow")
    window.shows("Done.")
    (rule,) = json.loads((home / "ctor/settings.json").read_text())["permissions"]["allow"]
    assert rule in shown


@pytest.mark.slow
def test_a_runs_first_request_offers_to_walk_away(window, model, project):
    project.write(PATH, PLAN)
    model.play(*first_task())
    window.send(f"/plan execute {PATH}")
    window.click("Allow, then auto-run in a sandbox")
    window.reaches(1, 2)
    assert window.value("Mode") == "Auto"


def test_sub_agents_wait_side_by_side_and_a_double_click_answers_one(window, model):
    model.play(Calls(*(Call("agent", task=f"errand {name}", kind="general") for name in "ab")), Say("All back."))
    for name in "ab":
        model.play(Call("shell", command=f"touch {name}"), when=f"errand {name}")
    window.send("split up")
    window.shows("Request 1 of 2")
    first = window.value("Details")
    window.click("Next request")
    assert window.value("Details") != first
    window.click("Deny")
    window.lacks("Next request")
    assert window.value("Details") == first
    QTest.mouseDClick(window.find("Allow"), Qt.MouseButton.LeftButton)
    window.click("Deny")
    window.shows("All back.")
    assert answers(window) == [Deny(), Deny()]


def test_questions_take_an_option_or_free_text(window, model):
    colour = {"question": "Which colour?", "options": ["Red", "Green & blue"], "recommended": "Green & blue"}
    size = {"question": "Which size?", "options": ["Small", "Large"]}
    model.play(Call("ask_user", questions=[colour, size, {"question": "Which name?"}]))
    window.send("ask me")
    window.shows("Recommended")
    window.click("Large")
    window.click("Send answers")
    window.shows("Choose or type an answer first.")
    window.type("Answer 3", "Ada")
    window.press("Return")
    window.shows("Done.")
    assert answers(window) == [Replies(("Green & blue", "Large", "Ada"))]


def test_a_blocked_run_offers_remedies_with_a_note(model, project, launch):
    project.write(PATH, PLAN)
    model.play(*(Call("finish_step", step=1) for _ in range(3)))
    window = launch(project.root, Mode.BYPASS)
    window.send(f"/plan execute {PATH}")
    window.type("Note", "leave that one")
    assert all(map(window.has, ("Retry", "Mark done", "Change the plan")))
    window.click("Skip")
    window.until(lambda: answers(window) == [Unblock("skip", "leave that one")])


def test_a_projects_settings_are_shown_before_they_are_trusted(model, project, launch):
    project.write(".ctor/settings.json", '{"permissions": {"allow": ["shell(touch made)"]}}')
    window = launch(project.root)
    assert "shell(touch made)" in window.value("The project's settings")
    window.click("Trust these settings")
    model.play(Call("shell", command="touch made"))
    window.send("run it")
    window.shows("Done.")
    assert project.has("made")
    assert not window.has("Trust these settings")
