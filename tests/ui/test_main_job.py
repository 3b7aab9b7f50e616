import pytest

from ctor_desktop.modes import Mode
from tests.support.model_server import Call, Hang, Say, failure
from tests.ui.story import PATH, PLAN, drafting, first_task, review, second_task


def test_plan_revise_approve_and_carry_out(window, model, project):
    before = project.snapshot()
    review(window, model)
    window.shows("grep -q Goodbye farewell.py")
    assert window.tabs()[0].endswith("waiting for you")
    assert not window.has("Stop")

    model.play(*drafting(PLAN.replace("politely", "warmly")))
    window.click("Request changes")
    window.type("Feedback", "請溫暖一點")
    window.press("Return")
    window.shows("parts warmly")
    assert model.heard("請溫暖一點")
    assert project.snapshot() == before

    model.play(*first_task(), *second_task())
    window.click("Approve plan")
    window.reaches(2, 2)
    window.shows("Both tasks are done.")
    assert not window.has("Exit plan mode")
    assert len(project.subjects()) == 3
    assert window.value("Message") == ""


@pytest.mark.slow
def test_a_restart_paints_progress_and_the_drafts_place_before_the_core_is_up(window, model, launch):
    review(window, model)
    model.play(*first_task(), hang := Hang())
    window.click("Approve plan")
    window.until(hang.reached.is_set)
    window.reaches(1, 2)
    window.type("Message", "half a thought")
    height = window.find("Message").parentWidget().height()
    window.quit()
    requests = len(model.requests)

    window = launch()  # no event has been processed yet
    assert window.has("Plan progress").value() == 1
    assert [each.height() for each in window.visible() if each.property("role") == "outline"] == [height]
    assert window.find("Message").toPlainText() == "half a thought"
    window.until(window.has("Message").hasFocus)
    window.find("Resume")
    assert len(model.requests) == requests
    model.play(*second_task())
    window.click("Resume")
    window.reaches(2, 2)


def test_progress_follows_the_file_however_it_is_saved(window, model, project):
    plan = project.write(PATH, PLAN)
    window.send(f"/plan execute {PATH}")
    window.find("Resume")
    window.reaches(0, 2)
    plan.write_text(PLAN.replace("[ ]", "[x]", 1))
    window.reaches(1, 2)
    project.write("plan/.swap", PLAN).replace(plan)
    window.reaches(0, 2)
    plan.parent.rename(project.root / "elsewhere")
    project.write(PATH, PLAN + "- [x] One more.\n")
    window.reaches(1, 3)


def test_dismissed_progress_stays_away_until_the_menu_brings_it_back(window, project, launch):
    project.write(PATH, PLAN)
    window.send(f"/plan execute {PATH}")
    window.find("Resume")
    window.click("Dismiss progress")
    window.quit()
    window = launch()
    window.shows("Done.")
    assert not window.has("Plan progress")
    window.menu("Session", "Show progress")
    window.reaches(0, 2)


def test_every_way_in_and_out_of_plan_mode(window):
    window.menu("Session", "Plan mode")
    window.holds("Mode", "Plan")
    assert window.action("Session", "Plan mode").isChecked()
    window.shows("Commands run on a throwaway copy")
    window.click("Exit plan mode")
    window.holds("Mode", "Default")
    window.choose("Mode", "Accept edits")
    window.press("Shift+Backtab", "Message")
    window.find("Exit plan mode")
    window.press("Shift+Backtab", "Message")
    window.holds("Mode", "Accept edits")


def test_a_stray_letter_does_not_change_the_mode(window):
    window.press("b", "Mode")
    window.send("hello")
    window.shows("Done.")
    assert window.value("Mode") == "Default"


def test_auto_is_not_offered_when_it_is_off(model, project, launch, configure):
    configure(permissions={"auto": False})
    window = launch(project.root)
    window.until(lambda: window.main.sessions.current.sandbox)
    assert window.options("Mode") == ["Plan", "Default", "Accept edits", "Bypass"]


def test_the_chip_puts_its_command_before_what_was_typed(window, model):
    window.type("Message", "dark mode")
    window.click("Plan")
    window.click("Plan")
    assert window.value("Message") == "/plan dark mode"
    assert not model.requests


def test_stop_ends_the_turn_and_a_message_can_be_sent_during_one(window, model):
    model.play(hang := Hang("Thinking aloud"), Say("Back again."))
    window.send("hello")
    window.shows("Thinking aloud")
    assert window.tabs()[0].endswith("working")
    window.send("one more thing")
    window.shows("one more thing")
    window.click("Stop")
    window.until(hang.dropped.is_set)
    window.idle()
    window.send("go on")
    window.shows("Back again.")
    assert model.heard("one more thing")


@pytest.mark.parametrize("ending", ["failed", "closed"])
def test_an_unfinished_turn_offers_retry(window, model, launch, ending):
    model.play(failure("No such model.", 400) if ending == "failed" else Hang("Thinking aloud"))
    window.send("hello")
    window.shows("No such model." if ending == "failed" else "Thinking aloud")
    if ending == "closed":
        window.quit()
        window = launch()
    model.play(Say("Second time lucky."))
    window.click("Retry")
    window.shows("Second time lucky.")
    assert not window.has("Retry")


def test_a_background_job_shows_its_output_and_can_be_stopped(model, project, launch):
    model.play(Call("shell", command="echo listening; sleep 600", background=True))
    window = launch(project.root, Mode.BYPASS)
    window.send("serve")
    window.click("Background jobs")
    window.click("Output")
    window.until(lambda: "listening" in window.value("Job output"))
    window.click("Stop job")
    window.click("Clear ended jobs")
    window.lacks("Background jobs")
