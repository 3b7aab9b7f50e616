import pytest
from PySide6.QtCore import QObject, Qt, QUrl, Slot
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication

from ctor_desktop.modes import Mode
from ctor_desktop.protocol.requests import Edited, Reject, Revise
from tests.support.model_server import Call, Hang
from tests.ui.story import PATH, PLAN, answers, drafting, first_task, review

CHOICE = "Mode after approval"


@pytest.fixture
def editor(base, monkeypatch, launch):
    def write(script):
        path = base / "my editor"
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        monkeypatch.setenv("EDITOR", f"'{path}' --flag")

    return write


@pytest.mark.parametrize(
    ("start", "yolo", "auto", "first", "mode"),
    [
        (None, False, True, "auto-run in a sandbox", "Auto"),
        (None, False, False, "auto-accept edits", "Accept edits"),
        (Mode.BYPASS, False, True, "return to bypass", "Bypass"),
        (Mode.BYPASS, True, True, "Full Access", "Full Access"),
    ],
)
def test_the_first_choice(model, project, launch, configure, start, yolo, auto, first, mode):
    configure(permissions={"auto": auto})
    window = review(launch(project.root, start, yolo), model)
    assert window.options(CHOICE) == [first, "manually approve edits"]
    window.click("Approve plan")
    window.holds("Mode", mode)


def test_the_controls_take_two_rows_and_each_mode_says_what_it_does(reviewing):
    def middle(name):
        widget = reviewing.find(name)
        return widget.mapTo(reviewing.main, widget.rect().center()).y()

    for names in (("Approve plan", CHOICE, "Request changes", "Edit", "Reject"), ("2 commands", "Options")):
        assert all(abs(middle(name) - middle(names[0])) <= 2 for name in names)
    assert reviewing.find("Plan under review").height() > 0.7 * reviewing.main.dock.height()
    assert not reviewing.has("Run outside the sandbox")
    for name in (CHOICE, "Mode"):
        box = reviewing.find(name)
        assert all(box.itemData(place, Qt.ItemDataRole.AccessibleDescriptionRole) for place in range(box.count()))


def test_a_revision_opens_at_its_change(window, model):
    long = PLAN.replace("## Task 2", "".join(f"Remark {number}.\n\n" for number in range(60)) + "## Task 2")
    review(window, model, long)
    model.play(*drafting(long.replace("Remark 40.", "A new thought.")))
    window.send("think again")
    window.shows("A new thought.")
    view = window.find("Plan under review")
    window.until(lambda: "A new thought." in [placed.row.text for placed in view.in_sight()[:4]])


def test_choices_and_feedback_outlast_an_approval_that_came_too_late(reviewing, model, project):
    reviewing.choose(CHOICE, "manually approve edits")
    reviewing.click("Start with fresh context")
    reviewing.click("2 commands")
    reviewing.click("Run test -s USAGE.md outside the sandbox")
    reviewing.click("Request changes")
    reviewing.type("Feedback", "mind the tone")
    project.write(PATH, PLAN.replace("politely", "curtly"))
    reviewing.click("Approve plan")
    reviewing.shows("nothing was approved")
    reviewing.holds("Message", "mind the tone")
    reviewing.click("Changes")
    assert "curtly" in reviewing.value("Changes to the plan")

    model.play(*first_task())
    reviewing.click("Approve plan")
    reviewing.shows("A check runs outside the sandbox")
    approval = answers(reviewing)[-1]
    reviewing.click("Keep the run's checkout")
    reviewing.find("Allow")
    assert (approval.mode, approval.fresh_context, approval.exempt) == (Mode.DEFAULT, True, ("test -s USAGE.md",))


@pytest.mark.parametrize("field", ["Feedback", "Message"])
def test_shift_tab_approves_with_feedback_and_manual_edits(reviewing, model, field):
    model.play(*first_task())
    reviewing.click("Request changes")
    reviewing.type(field, "keep it short")
    reviewing.press("Shift+Backtab")
    reviewing.find("Allow")
    assert model.heard("keep it short")
    assert (reviewing.value("Mode"), reviewing.value("Message")) == ("Default", "")


def test_a_message_is_feedback(reviewing, model):
    model.play(*drafting(PLAN.replace("politely", "warmly")))
    reviewing.send("warmer, please")
    reviewing.shows("parts warmly")
    assert answers(reviewing) == [Revise("warmer, please")]


def test_a_review_does_not_take_the_keyboard(window, model):
    message = window.focus("Message")
    review(window, model)
    assert QApplication.focusWidget() is message
    window.press("Return")
    window.press("Ctrl+J")
    assert QApplication.focusWidget().accessibleName() == "Plan under review"
    window.press("Return")
    window.press("Esc")
    window.lacks("Approve plan")
    assert answers(window) == [Reject()]
    assert QApplication.focusWidget() is message


@pytest.mark.parametrize("where", ["Approve plan", "Feedback", "Message"])
def test_esc_rejects_and_keeps_unsent_feedback(reviewing, where):
    reviewing.click("Request changes")
    reviewing.type("Feedback", "not yet sent")
    reviewing.press("Esc", where)
    reviewing.lacks("Approve plan")
    assert reviewing.has("Exit plan mode")
    assert reviewing.value("Message") == "not yet sent"


def test_editing_in_the_dock(reviewing, model, project):
    reviewing.press("Ctrl+G", "Message")
    reviewing.click("Save changes")
    reviewing.click("Edit")
    assert answers(reviewing) == []
    model.play(Call("exit_plan_mode", path=PATH))
    reviewing.press("Ctrl+End", "Plan text")
    reviewing.type("Plan text", "No\xa0hurry.")
    reviewing.press("Esc")
    reviewing.press("Ctrl+S")
    reviewing.until(lambda: "hurry" in reviewing.value("Plan under review"))
    assert project.read(PATH) == PLAN + "No\xa0hurry."
    assert reviewing.value("Message") == ""


def test_unsent_edits_and_feedback_survive_a_restart_and_a_cancelled_review(reviewing, launch):
    reviewing.click("Request changes")
    reviewing.type("Feedback", "some feedback")
    reviewing.click("Edit")
    reviewing.type("Plan text", "Draft: ")
    reviewing.quit()
    window = launch()
    assert window.value("Plan text") == "Draft: " + PLAN
    window.click("Exit plan mode")
    window.lacks("Plan text")
    assert "some feedback" in window.value("Message")
    assert "+Draft: # Say farewell" in window.value("Message")


def test_choices_survive_a_restart_and_a_closed_tab_but_not_a_new_plan(reviewing, model, launch):
    boxes = "Start with fresh context", "Run test -s USAGE.md outside the sandbox", "New branch"
    boxes += "Pause after each task", "Run in a worktree", "Challenge the result"
    for name in ("2 commands", "Where commits go", "Options", *boxes):
        reviewing.click(name)
    reviewing.type("Name of the new branch", "-mine")
    reviewing.choose(CHOICE, "manually approve edits")
    reviewing.click("Model for carrying out")
    reviewing.pick("Models", "scripted")
    branch, session = reviewing.value("Name of the new branch"), reviewing.main.sessions.current.id
    reviewing.click("Close tab")
    reviewing.main.sessions.reopen(session)
    reviewing.find("Approve plan")
    reviewing.quit()

    window = launch()
    assert all(window.find(name).isChecked() for name in boxes)
    kept = [window.value(name) for name in ("Name of the new branch", CHOICE, "Model for carrying out")]
    assert kept == [branch, "manually approve edits", "scripted"]

    window.click("Exit plan mode")
    window.lacks("Approve plan")
    window.idle()
    review(window, model)
    assert not window.find("Start with fresh context").isChecked()
    assert not any(map(window.has, boxes[1:]))


def test_an_edit_that_cannot_be_saved_comes_back(reviewing, project):
    reviewing.click("Edit")
    reviewing.type("Plan text", "Draft: ")
    (project.root / PATH).unlink()
    reviewing.click("Save changes")
    reviewing.until(lambda: "+Draft: # Say farewell" in reviewing.value("Message"))


def test_the_persons_editor_is_waited_for_and_gets_no_key(reviewing, model, editor, base):
    editor(f'env > {base}/env; until [ -e {base}/go ]; do sleep 0.02; done; echo "By hand." >> "$2"')
    model.play(Call("exit_plan_mode", path=PATH))
    reviewing.click("Edit")
    reviewing.until((base / "env").exists)
    assert answers(reviewing) == []
    assert not reviewing.has("Approve plan")
    (base / "go").touch()
    reviewing.shows("By hand.")
    assert answers(reviewing) == [Edited()]
    environment = (base / "env").read_text()
    assert "sk-scripted-secret" not in environment
    assert "my editor" in environment


def test_a_missing_editor_is_named_and_the_dock_stands_in(reviewing, monkeypatch):
    monkeypatch.setenv("VISUAL", "no-such-editor")
    reviewing.click("Edit")
    assert "no-such-editor, was not found" in reviewing.value("Notification")
    assert reviewing.value("Plan text") == PLAN


def test_a_changed_running_plan_shows_its_diff_and_no_choice(reviewing, model):
    weaken = Call("edit_file", path=PATH, old="test -s USAGE.md", new="true")
    model.play(Call("read_file", path=PATH), weaken, *first_task(), Hang())
    reviewing.click("Approve plan")
    assert "true" in reviewing.value("Changes to the plan")
    assert not reviewing.has(CHOICE)
    assert not reviewing.has("Start with fresh context")
    reviewing.click("Approve plan")
    reviewing.find("Stop")
    assert answers(reviewing)[-1].mode is None


def test_the_dock_follows_the_tab_and_collapses(reviewing):
    reviewing.click("Request changes")
    reviewing.type("Feedback", "for the first tab")
    reviewing.click("New session")
    assert not reviewing.has("Approve plan")
    reviewing.menu("View", "Previous session")
    assert reviewing.value("Feedback") == "for the first tab"
    reviewing.click("Collapse review")
    assert not reviewing.has("Approve plan")
    reviewing.click("Show review")
    assert reviewing.has("Approve plan")


def test_the_docks_place_is_kept_until_it_is_reset(reviewing, launch):
    reviewing.main.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, reviewing.main.dock)
    reviewing.quit()
    window = launch()
    window.find("Approve plan")
    assert window.main.dockWidgetArea(window.main.dock) is Qt.DockWidgetArea.LeftDockWidgetArea
    window.click("Float or dock review")
    assert window.main.dock.isFloating()
    window.menu("View", "Reset layout")
    assert not window.main.dock.isFloating()
    assert window.main.dockWidgetArea(window.main.dock) is Qt.DockWidgetArea.RightDockWidgetArea


def test_open_plan_file(reviewing, project):
    class Viewer(QObject):
        @Slot(QUrl)
        def open(self, url):
            opened.append(url.toLocalFile())

    opened, viewer = [], Viewer()
    QDesktopServices.setUrlHandler("file", viewer, "open")
    reviewing.click("Open plan file")
    QDesktopServices.unsetUrlHandler("file")
    assert opened == [str(project.root / PATH)]
