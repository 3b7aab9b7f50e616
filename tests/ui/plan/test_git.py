import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from ctor_desktop.modes import Mode
from ctor_desktop.ui.richtext.diff_lines import changed_words
from tests.support.model_server import Call, Hang, Say
from tests.ui.plan.diffs import SUMMARY, comment, files, select

LINES = "".join(f"line {number}\n" for number in range(30))


@pytest.mark.parametrize(
    ("line", "other", "marked"),
    [
        ("total = price * count + tax", "total = cost * count + fee", ["price", "tax"]),
        ("say a quick word now and then", "say one slow word now and then", ["a quick"]),
        ("返回错误的结果", "返回正确的结果", ["错误"]),
        ("import os", "return compute(1)", []),
    ],
)
def test_the_changed_words_of_a_line_are_marked(line, other, marked):
    assert [line[start:end] for start, end in changed_words(line, other)] == marked


def test_changes_follow_the_files_and_a_hunk_is_reverted_and_comes_back(model, project, launch):
    project.write("src/long.txt", LINES)
    project.commit()
    window = launch(project.root)
    window.holds("Branch", "main")
    window.send("/diff")
    window.shows("Everything is committed.")
    project.write("src/long.txt", edited := LINES.replace("line 2\n", "two\n").replace("line 27", "last"))
    project.git("switch", "-qc", "outside")
    window.holds(SUMMARY, "1 file · +2 −2")
    window.holds("Branch", "outside")
    comment(window, "src/long.txt", "two", "Why two?")
    select(window, "src/long.txt", "last")
    window.click("Revert hunk")
    window.holds(SUMMARY, "1 file · +1 −1")
    window.quit()

    window = launch()
    window.click("Show changes")
    window.click("Undo revert")
    window.until(lambda: project.read("src/long.txt") == edited)
    window.click("Send 1 comment")
    window.until(lambda: model.heard("On `src/long.txt`, line 3:\n\n```diff\n+two\n```\n\nWhy two?"))


def test_the_branch_follows_the_persons_own_command(window):
    window.holds("Branch", "main")
    window.send("!git switch -c mine")
    window.holds("Branch", "mine")


def test_selected_lines_can_be_copied_and_typing_comments_on_them(window, project):
    project.write("notes.txt", "one\ntwo\n")
    window.send("/diff")
    select(window, "notes.txt", "one")
    assert window.find("Comment on these lines").hasFocus()
    window.press("Ctrl+C")
    assert QApplication.clipboard().text() == "one"
    window.press("Down", "Diff")
    for key in "ok":
        window.press(key)
    window.press("Return")
    window.shows("notes.txt, line 2\nok")


@pytest.mark.long
def test_a_refused_commit_and_a_failed_push_say_why_and_keep_what_was_typed(window, model, project):
    project.write(".git/hooks/pre-commit", "#!/bin/sh\necho 'greet.py:1: line too long'; exit 1\n").chmod(0o755)
    project.write("greet.py", "changed\n")
    project.write("notes.txt", "mine\n")
    model.play(drafting := Hang())
    window.menu("Session", "Commit")
    window.until(drafting.reached.is_set)
    window.find("Changed files").item(1).setCheckState(Qt.CheckState.Unchecked)
    window.type("Commit message", "Change the greeting")
    window.click("Commit 1 file")
    window.shows("line too long")
    window.click("Commit without hooks")
    window.until(lambda: files(window) == ["notes.txt"])
    assert (project.subjects()[-1], project.files_of()) == ("Change the greeting", {"greet.py"})
    window.lacks("Commit message")
    window.click("Push")
    window.shows("git remote add origin URL")


@pytest.mark.long
def test_a_branch_name_that_is_taken_approves_nothing(reviewing, project):
    reviewing.holds("Where commits go", "Commits to main")
    project.git("branch", "ctor/farewell")
    reviewing.click("Where commits go")
    reviewing.click("New branch")
    reviewing.shows("Approval switches your folder to ctor/farewell")
    reviewing.click("Approve plan")
    reviewing.shows("Nothing was approved. There is already a branch ctor/farewell.")
    assert (reviewing.value("Name of the new branch"), reviewing.value("Branch")) == ("ctor/farewell", "main")


@pytest.mark.long
def test_a_session_in_its_own_checkout_is_committed_and_merged_from_changes(model, project, launch):
    window = launch(project.root, Mode.ACCEPT_EDITS)
    window.menu("Session", "New branch")
    window.type("Name of the new branch", "aside")
    window.click("In a checkout of its own")
    window.click("Start branch")
    window.holds("Branch", "aside")
    model.play(Call("write_file", path="new.txt", content="new\n"), Say("Written."), Say("Add a file"))
    window.send("add a file")
    window.shows("Written.")
    window.holds(SUMMARY, "1 file · +1 −0")
    window.click("Commit")
    window.click("Commit 1 file")
    window.shows("Everything is committed.")
    assert not project.has("new.txt")
    window.click("Merge into main")
    window.shows("Merged the branch aside into main")
    assert (project.read("new.txt"), project.subjects()[-1]) == ("new\n", "Add a file")
