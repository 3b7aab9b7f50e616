"""What the window shows and asks about a run's own checkout."""

import shutil
import typing

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from ctor_desktop.protocol import requests as r
from ctor_desktop.terminal import prompts
from ctor_desktop.ui.chat import items
from ctor_desktop.ui.tab import request_panels
from ctor_desktop.ui.window import alerts
from tests.support.core import configure
from tests.support.model_server import Call, Say
from tests.ui.plan.reading import RUN_VIEW, reads
from tests.ui.story import first_task, review, second_task


def rows(window, name):
    files = window.find(name)
    return [files.item(place).text() for place in range(files.count())]


def test_every_remedy_and_request_has_its_words():
    for words in (prompts._REMEDIES, items._REMEDIES, request_panels.REMEDIES):
        assert set(words) == set(typing.get_args(r.Remedy))
    assert set(alerts._REQUESTS) == set(typing.get_args(r.Request))


@pytest.mark.parametrize("choice", ["Commit mine first", "Leave them out", "Work in my folder"])
@pytest.mark.slow
def test_uncommitted_changes_are_named_in_the_review_and_asked_about(window, model, project, choice):
    project.write("USAGE.md", "mine\n")
    review(window, model).shows("leaves out your uncommitted changes in USAGE.md")
    model.play(*first_task(), Say("More?"))
    window.click("Approve plan")
    window.click(choice)
    window.reaches(1, 2)
    window.shows("You chose to")
    assert ("USAGE.md" in project.git("ls-files"), project.read("USAGE.md")) == (
        choice == "Commit mine first",
        "mine\n",
    )


def test_work_that_cannot_land_says_so_everywhere_and_resume_lands_it(reviewing, model, project):
    model.play(first_task()[0], Say("Ready?"), Say("I wait."), first_task()[1], *second_task())
    reviewing.click("Approve plan")
    reviewing.shows("I wait.")
    reviewing.idle()
    mine = project.write("farewell.py", "mine\n")
    reviewing.send("go")
    reviewing.shows("Your uncommitted changes overlap it in farewell.py")
    reads(reviewing, RUN_VIEW, "Add the function  Not landed")
    reviewing.reaches(0, 2)
    mine.unlink()
    reviewing.click("Resume")
    reviewing.reaches(2, 2)
    reviewing.shows("Finished")


@pytest.mark.parametrize("choice", ["Bring it into my folder", "Set it aside"])
@pytest.mark.slow
def test_a_paused_run_can_be_looked_at_and_ended(reviewing, model, project, choice):
    model.play(first_task()[0], Say("Ready?"))
    reviewing.click("Approve plan")
    reviewing.find("Resume")
    reviewing.click("Changes of Task 1: Add the function")
    reviewing.until(lambda: rows(reviewing, "Changed files") == ["farewell.py"])
    reviewing.click("Back to the run")
    reviewing.find("Open folder")
    reviewing.click("End run")
    reviewing.click(choice)
    reviewing.shows("Ended")
    reviewing.lacks("Resume")
    assert project.has("farewell.py") == (choice == "Bring it into my folder")


@pytest.mark.slow
def test_files_are_chosen_for_a_commit_in_place_and_kept_from_an_undo(window, model, project):
    configure(plan={"checkout": "in-place"})
    model_calls = Call("shell", command="touch a b"), *first_task(), Say("More?")
    review(window, model)
    model.play(*model_calls)
    window.click("Approve plan")
    window.find("Files to choose from").item(1).setCheckState(Qt.CheckState.Checked)
    window.click("Go on")
    window.reaches(1, 2)
    assert project.files_of() >= {"b", "farewell.py"}
    assert project.git("status", "--short") == "?? a\n"


@pytest.mark.slow
def test_undo_without_commits_asks_with_its_files(window, model, project):
    configure(plan={"commit": False})
    review(window, model)
    model.play(Call("shell", command="touch thesis"), *first_task(), *second_task())
    window.click("Approve plan")
    window.shows("Both tasks are done.")
    window.idle()
    window.click("Undo Task 1: Add the function")
    assert rows(window, "Files that go back") == ["thesis · Changed while a command ran", "farewell.py"]
    window.find("Files that go back").item(0).setCheckState(Qt.CheckState.Unchecked)
    window.click("Undo")
    window.reaches(1, 2)
    assert (project.has("thesis"), project.has("farewell.py")) == (True, False)


def test_a_moved_folder_can_be_located(window, model, project):
    window.send("hello")
    window.shows("Done.")
    shutil.move(project.root, moved := project.root.with_name("moved"))
    window.send("again")
    window.click("Locate folder")
    (dialog,) = window.main.findChildren(QFileDialog)
    dialog.fileSelected.emit(str(moved))
    dialog.close()
    window.lacks("Locate folder")
    model.play(Say("Found it."))
    window.click("Send")
    window.shows("Found it.")


def test_a_damaged_journal_can_be_repaired(launch, model, project, home):
    project.write(home / "ctor/journal.sqlite", b"rubbish" * 999)
    window = launch(project.root)
    window.click("Repair")
    window.send("hello")
    window.shows("Done.")
