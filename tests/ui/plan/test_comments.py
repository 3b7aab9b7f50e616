import pytest

from ctor_desktop.protocol.requests import Revise
from tests.support.model_server import Hang, Say, failure
from tests.ui.plan.reading import PLAN_VIEW, activate, after, begin_comment, choose_model, comment, reads
from tests.ui.story import PATH, PLAN, answers, drafting, first_task, review

STEP = "> - [ ] Write `USAGE.md`.\n>   Verify: `test -s USAGE.md`"
WARMLY = "<b>Warmly</b>, in __init__ and **here**"
CRITIC = "Another agent wrote the plan"
POINTS = "> Create farewell.py\n\nPut it in greet.py.\n\n> Write `USAGE.md`\n\nThe README would do.\n"


def test_comments_go_with_their_lines_as_a_request_for_changes(reviewing, model):
    comment(reviewing, "Write USAGE.md", "Add an example.")
    view = reviewing.find(PLAN_VIEW)
    view.setTextCursor(view.document().find("politely"))
    reviewing.click("Comment on the selection")
    reviewing.type("Comment", WARMLY)
    reviewing.click("Save comment")
    assert after(reviewing, PLAN_VIEW, "parts politely") == f"“politely”: {WARMLY}"
    model.play(*drafting(PLAN.replace("politely", "warmly")))
    reviewing.click("Request changes")
    reviewing.type("Feedback", "Nearly there.")
    reviewing.click("Send feedback")
    reads(reviewing, PLAN_VIEW, "parts warmly")
    reads(reviewing, "Conversation", f"Goal: farewell parts politely.\nOn “politely”: {WARMLY}")
    goal = f"> **Goal:** `farewell` parts politely.\n\nOn “politely”: {WARMLY}"
    assert answers(reviewing) == [Revise(f"Nearly there.\n\n{goal}\n\n{STEP}\n\nAdd an example.")]
    assert "Add an example" not in reviewing.value(PLAN_VIEW)
    assert reviewing.value("Message") == ""


def test_a_comment_is_edited_left_as_it_was_and_deleted(reviewing):
    comment(reviewing, "Write USAGE.md", "First.")
    activate(reviewing, PLAN_VIEW, "First.")
    reviewing.type("Comment", " Second.")
    reviewing.press("Return")
    activate(reviewing, PLAN_VIEW, "First. Second.")
    reviewing.type("Comment", " Third.")
    reviewing.press("Esc")
    assert "Third" not in reviewing.value(PLAN_VIEW)
    reviewing.shows("1 comment will go with")
    activate(reviewing, PLAN_VIEW, "First. Second.")
    reviewing.click("Delete comment")
    assert "First" not in reviewing.text()
    assert answers(reviewing) == []


@pytest.mark.slow
def test_comments_survive_a_restart_and_a_changed_plan_until_one_is_approved(reviewing, model, project, launch):
    comment(reviewing, "Write USAGE.md", "Add an example.")
    begin_comment(reviewing, "parts politely")
    reviewing.type("Comment", "Half writ")
    reviewing.quit()
    window = launch()
    reads(window, PLAN_VIEW, "Half writ")
    project.write(PATH, PLAN.replace("politely.", "curtly.\n\nA new line."))
    window.click("Approve plan")
    window.shows("nothing was approved")
    assert "not in this text, “Goal: farewell parts politely.”:\nHalf writ" in window.value(PLAN_VIEW)
    assert window.value(PLAN_VIEW).endswith("Add an example.")
    assert window.value("Message") == ""

    model.play(*first_task(), Say("Shall I go on?"))
    window.click("Approve plan")
    window.shows("Shall I go on?")
    assert model.heard(f"{STEP}\n\nAdd an example.")
    window.quit()
    assert "Add an example" not in review(launch(), model).value(PLAN_VIEW)


@pytest.mark.parametrize("key", ["Shift+Backtab", "Return"])
def test_the_message_box_takes_the_comments_along(reviewing, model, key):
    comment(reviewing, "Write USAGE.md", "Add an example.")
    model.play(Hang())
    reviewing.type("Message", "Go.")
    reviewing.press(key)
    reviewing.until(lambda: model.heard(f"Go.\n\n{STEP}\n\nAdd an example."))
    assert reviewing.value("Message") == ""


@pytest.mark.slow
def test_only_the_kept_points_of_a_second_opinion_are_sent(reviewing, model, launch):
    model.play(Say(POINTS + "\n> Say farewell\n\nRename it."), when=CRITIC)
    reviewing.click("Second opinion")
    choose_model(reviewing, "Model for the second opinion", "scripted-large")
    reviewing.click("Ask")
    reads(reviewing, "Result of the second opinion", "3 points")
    assert model.requests[-1]["model"] == "scripted-large"
    reviewing.click("Dismiss: Rename it.")
    reviewing.click("Keep: Put it in greet.py.")
    reviewing.quit()
    window = launch()
    reads(window, "Result of the second opinion", "1 point ")
    assert "Rename it" not in window.value(PLAN_VIEW)
    model.play(*drafting(PLAN.replace("politely", "warmly")))
    window.click("Request changes")
    window.click("Send feedback")
    reads(window, PLAN_VIEW, "parts warmly")
    assert answers(window) == [Revise("> - [ ] Create `farewell.py`.\n\nPut it in greet.py.")]
    assert "README" not in window.value(PLAN_VIEW)


def test_a_second_opinion_without_points_says_why(reviewing, model):
    model.play(failure("No such model.", 404), Say("NO FAULTS"), when=CRITIC)
    for verdict in ("failed", "found no faults"):
        reviewing.click("Second opinion")
        reviewing.click("Ask")
        reads(reviewing, "Result of the second opinion", verdict)
