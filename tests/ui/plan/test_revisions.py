import pytest

from ctor_desktop.system.text import unified_diff
from ctor_desktop.ui.plan.revisions import changed_lines
from tests.support.model_server import Call
from tests.ui.chat.driving import hover, index_of
from tests.ui.plan.reading import PLAN_VIEW, activate, reads
from tests.ui.story import PATH, PLAN, answers, drafting, review

FIRST_TASK_ALONE = PLAN[: PLAN.index("## Task 2")]


@pytest.fixture
def revised(reviewing, model):
    model.play(*drafting(PLAN.replace("politely", "warmly")))
    reviewing.send("warmer, please")
    reads(reviewing, PLAN_VIEW, "parts warmly")
    return reviewing


@pytest.mark.parametrize(
    ("after", "changed", "removed"),
    [("a\nB\n-- c\nd\n", {2}, {}), ("a\nd\n", set(), {1: 2}), ("new\n\na\nb\n-- c\nd\n", {1}, {})],
)
def test_which_lines_changed(after, changed, removed):
    assert changed_lines(unified_diff("a\nb\n-- c\nd\n", after, "plan.md")) == (changed, removed)


def test_nothing_approves_while_an_earlier_revision_shows(revised):
    assert revised.options("Revision") == ["Revision 2 of 2", "Revision 1 of 2"]
    revised.choose("Revision", "Revision 1 of 2")
    assert "parts politely" in revised.value("Earlier revision")
    assert not revised.has("Approve plan")
    revised.type("Message", "go")
    revised.press("Shift+Backtab")
    revised.click("Changes")
    assert "+ **Goal:** `farewell` parts warmly" in revised.value("Changes to the plan")
    revised.click("Full plan")
    revised.press("Esc", "Earlier revision")
    revised.click("Reject")
    revised.lacks("Approve plan")
    assert [type(answer).__name__ for answer in answers(revised)] == ["Revise", "Reject"]


@pytest.mark.slow
def test_going_back_to_a_revision(revised, model, project):
    model.play(Call("exit_plan_mode", path=PATH))
    revised.choose("Revision", "Revision 1 of 2")
    revised.click("Go back to this revision")
    revised.holds("Revision", "Revision 3 of 3")
    assert project.read(PATH) == PLAN
    assert revised.value("Message") == ""


def test_an_edit_has_a_preview_that_cannot_be_approved(reviewing):
    reviewing.click("Edit")
    reviewing.type("Plan text", "**Bold** start\n\n")
    reviewing.click("Preview")
    reads(reviewing, "Preview of your edit", "Bold start")
    assert not reviewing.has("Approve plan")
    reviewing.click("Preview")
    assert reviewing.value("Plan text").startswith("**Bold**")


@pytest.mark.parametrize("where", ["outline", "heading"])
def test_leaving_a_task_out(reviewing, model, project, where):
    model.play(Call("exit_plan_mode", path=PATH))
    if where == "outline":
        reviewing.click("Outline")
    else:
        reads(reviewing, "Plan check", "2 checks fail now")
        hover(reviewing.find(PLAN_VIEW), "Describe it")
    reviewing.click("Leave out Task 2: Describe it")
    reads(reviewing, PLAN_VIEW, "3 lines removed here")
    assert project.read(PATH) == FIRST_TASK_ALONE


def test_the_outline_leads_to_a_task(window, model):
    notes = "\n".join(f"Note {number}.\n" for number in range(60))
    review(window, model, PLAN.replace("## Task 2", f"{notes}\n## Task 2"))
    window.click("Outline")
    activate(window, "Tasks of the plan", "Describe it")
    view = window.find(PLAN_VIEW)
    assert index_of(view, "Describe it") in [placed.index for placed in view.in_sight()]
