from types import SimpleNamespace

import pytest
from PySide6.QtWidgets import QApplication

from ctor_desktop.protocol.run import Spending
from ctor_desktop.ui.plan.run_rows import spending
from ctor_desktop.ui.widgets import theme
from tests.support.model_server import Call, Hang, Say
from tests.ui.plan.reading import RUN_VIEW, activate, after, choose_model, reads
from tests.ui.story import PATH, PLAN, drafting, first_task, second_task

SUMMARY = "Summary of the run"


def test_tasks_show_their_evidence_and_commits(finished, project):
    reads(finished, SUMMARY, "2 of 2 steps · 2 verified")
    commit = project.git("rev-parse", "HEAD")[:7]
    assert after(finished, RUN_VIEW, "Describe it").startswith(f"{commit} · 1 file and the plan · ")
    reads(finished, RUN_VIEW, "Its check only passes: the run did not see it fail.")
    assert "Look at these" not in finished.value(RUN_VIEW)
    activate(finished, RUN_VIEW, "Step 2")
    assert after(finished, RUN_VIEW, "Step 2") == "test -s USAGE.md"
    assert after(finished, RUN_VIEW, "test -s").startswith("Exit status 0 · ")
    finished.click("Copy report")
    finished.find("Report copied")
    assert "`test -s USAGE.md` passed" in QApplication.clipboard().text()


def test_a_doubt_opens_to_its_diff(window, model, project):
    project.write(PATH, "# Stray\n\n- [ ] Look\n  Verify: `true`\n")
    model.play(Call("write_file", path="stray.txt", content="<b>lost</b>\n"), Call("finish_step", step=1), Say("Done."))
    window.choose("Mode", "Auto")
    window.send(f"/plan execute {PATH}")
    window.click("Show the run")
    reads(window, RUN_VIEW, "Look at these  1")
    assert "lost" not in window.value(RUN_VIEW)
    activate(window, RUN_VIEW, "stray.txt changed, and the plan does not name it.")
    reads(window, RUN_VIEW, "+ <b>lost</b>")


@pytest.mark.slow
def test_the_bar_tells_verified_from_unverified_and_skipped(window, model, project):
    project.write(PATH, "# Mixed\n\n- [ ] Own\n- [ ] Bare\n- [ ] Hard\n  Verify: `false`\n- [ ] Last\n")
    failing = [Call("finish_step", step=3) for _ in range(3)]
    own = Call("write_file", path="own", content="x"), Call("finish_step", step=1, verify="test -e own")
    model.play(*own, Call("finish_step", step=2), *failing, Hang())
    window.choose("Mode", "Auto")
    window.send(f"/plan execute {PATH}")
    window.click("Show the run")
    reads(window, RUN_VIEW, "Mixed  Waiting for you")
    assert "Hard  Failed" in window.value(RUN_VIEW)
    window.click("Skip")
    reads(window, SUMMARY, "2 of 4 steps · 1 verified · 1 unverified · 1 skipped")
    for words in ("Own  Passed the agent's own check", "Bare  Unverified", "Hard  Skipped", "Mixed  Working"):
        reads(window, RUN_VIEW, words)
    window.reaches(2, 4)
    picture, colours = window.find("Plan progress").grab().toImage(), theme.current()
    quarters = [picture.pixelColor(picture.width() * eighth // 8, 2).name() for eighth in (1, 3, 5, 7)]
    assert quarters == [colours.success, colours.muted, colours.warning, colours.border]


@pytest.mark.parametrize(
    ("seconds", "cost", "unpriced", "words"),
    [(0.2, 0, True, ["under 1 s"]), (75, 0.001, False, ["1 min 15 s", "<$0.01"]), (9, 1.5, True, ["9 s", "$1.50+"])],
)
def test_time_and_cost(seconds, cost, unpriced, words):
    assert spending(seconds, cost, SimpleNamespace(spent=Spending(unpriced=unpriced))) == words


@pytest.mark.slow
def test_undo_and_redo(finished, project):
    finished.click("Undo Task 2: Describe it")
    reads(finished, RUN_VIEW, "Describe it  Undone\nReverted by ")
    finished.reaches(1, 2)
    assert not project.has("USAGE.md")
    finished.click("Redo Task 2: Describe it")
    finished.reaches(2, 2)
    assert project.has("USAGE.md")


@pytest.mark.slow
def test_checking_again_shows_what_broke(finished, project):
    project.write("USAGE.md", "")
    finished.click("Check again")
    reads(finished, RUN_VIEW, "1 broken  1 still passing")
    assert "Describe it  Broken since" in finished.value(RUN_VIEW)
    assert after(finished, RUN_VIEW, "Step 1") == "Still passes"


@pytest.mark.slow
def test_another_model_carries_out_the_plan_and_pauses(reviewing, model):
    model.play(*first_task())
    reviewing.click("Options")
    reviewing.click("Pause after each task")
    choose_model(reviewing, "Model for carrying out", "scripted-large")
    reviewing.click("Approve plan")
    reviewing.find("Resume")
    reads(reviewing, RUN_VIEW, "Describe it  Next")
    assert model.requests[-1]["model"] == "scripted-large"
    assert reviewing.find("Pause after each task").isChecked()
    reviewing.click("Pause after each task")
    reviewing.until(lambda: not reviewing.main.sessions.current.state.run.pausing)


@pytest.mark.parametrize(
    ("clicks", "merged", "branches"),
    [
        (["Merge"], True, 1),
        (["Keep the branch"], False, 2),
        (["Discard", "Cancel", "Discard", "Discard the work"], False, 1),
    ],
)
@pytest.mark.slow
def test_the_end_of_a_worktree(reviewing, model, project, clicks, merged, branches):
    model.play(*first_task(), *second_task())
    reviewing.click("Options")
    reviewing.click("Run in a worktree")
    reviewing.click("Approve plan")
    reviewing.reaches(2, 2)
    assert not project.has("USAGE.md")
    for name in clicks:
        reviewing.click(name)
    reviewing.until(lambda: reviewing.main.sessions.current.state.worktree is None)
    assert (project.has("USAGE.md"), len(project.git("branch").splitlines())) == (merged, branches)
    reviewing.lacks("Undo task")


def test_a_narrow_window_gives_its_room_back_to_the_chat(window, model):
    window.main.resize(1024, 640)
    model.play(*drafting(), Say("Shall I begin?"))
    window.send("/plan add a farewell")
    window.click("Approve plan")
    window.shows("Shall I begin?")
    assert window.main.width() == 1024
    assert not window.main.dock.isVisible()
    window.menu("Session", "Show run")
    reads(window, RUN_VIEW, "Add the function")
    window.click("Collapse run")
    assert not window.main.dock.isVisible()


def test_plans_are_listed_to_revise_or_execute(window, model, project):
    window.find("Change model")
    window.menu("Session", "Plans")
    window.shows("no plans yet")
    project.write("plan/old one.md", "# Old <i>\n\n- [x] One\n- [ ] Two\n")
    project.write(PATH, PLAN)
    window.click("Look again")
    reads(window, "Plans of the project", "Old <i>  1/2")
    window.click("Revise Say farewell")
    window.click("Revise Old <i>")
    assert window.value("Message") == "/plan revise plan/old one.md: "
    assert QApplication.focusWidget().accessibleName() == "Message"
    window.type("Filter plans", "old")
    window.lacks("Execute Say farewell")
    model.play(Hang())
    window.click("Execute Old <i>")
    window.reaches(1, 2)
    reads(window, RUN_VIEW, "One  Done before")


def test_a_review_behind_another_page_is_not_answered_by_a_key(reviewing):
    reviewing.menu("Session", "Plans")
    reviewing.press("Esc", "Message")
    reviewing.type("Message", "go")
    reviewing.press("Shift+Backtab")
    reviewing.click("Show review")
    reads(reviewing, "Plan check", "2 checks fail now")
    assert reviewing.has("Approve plan")


@pytest.mark.slow
def test_a_commits_card_has_the_subject_that_git_has(reviewing, model, project, launch):
    project.write(".git/hooks/commit-msg", '#!/bin/sh\nprintf "AB-1 %s\\n" "$(cat "$1")" > "$1"\n').chmod(0o755)
    model.play(first_task()[0], Call("finish_step", step=1, message="Part politely\n\nA body."), Hang())
    reviewing.click("Approve plan")
    reviewing.shows("  AB-1 Part politely  2 files")
    reviewing.quit()
    launch().shows(f"Committed  {project.git('rev-parse', 'HEAD')[:7]}  AB-1 Part politely  2 files")
