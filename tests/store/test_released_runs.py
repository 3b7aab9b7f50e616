"""Runs that a released format left paused go on under today's code.

Each archive in `released/*/runs` holds the app's data and the project, as that format wrote them under `/stored`. They
are never written again. The script's plan was approved and its first task done. After the message "yes", the agent
edited `README.md`, wrote `NOTES.md`, made `made.txt` with a command, and stopped before it finished the step.
"""

import copy
import hashlib
import os
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from ctor_desktop.modes import Mode
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import requests as r
from ctor_desktop.protocol import signals as s
from tests.support.model_server import Say
from tests.support.project import GREET
from tests.support.script import PATH, PLAN, finish, ticks

pytestmark = pytest.mark.anyio

RUNS = {path.stem: path for path in Path(__file__).with_name("released").glob("*/runs/*.zip")}
PLACEHOLDER = "/stored"
BRANCH = "ctor/shout"
DISCARDED = "refs/discarded/"
WORKTREE = "project.worktrees/shout"
FIRST_TASK = {"check.sh", "greet.py"}
UNFINISHED = {"README.md": "# greet\n\nSays hello loudly.\n", "NOTES.md": "It shouts.\n", "made.txt": "shout\n"}
RECORDS = {"in-place": 64, "worktree": 63, "no-commits": 63}
each_run = pytest.mark.parametrize("run", RECORDS)


@pytest.fixture
def project(base, home, project, run):
    """Unpacks a run, and moves each path in it from the placeholder to here."""

    def snapshots(path):
        return home / "ctor" / "checkpoints" / hashlib.sha256(os.fsencode(path)).hexdigest()[:16]

    with zipfile.ZipFile(RUNS[run]) as archive:
        archive.extractall(base)
    shutil.move(base / "ctor", home)
    with closing(sqlite3.connect(home / "ctor" / "journal.sqlite")) as journal, journal:
        for table, column in (("sessions", "project"), ("events", "event"), ("plans", "path")):
            journal.execute(f"UPDATE {table} SET {column} = replace({column}, ?, ?)", (PLACEHOLDER, str(base)))
    for name in ("project", WORKTREE):
        if (stored := snapshots(f"{PLACEHOLDER}/{name}")).exists():
            stored.rename(snapshots(base / name))
    slots = (home / "ctor" / "checkouts").glob("*/state.json")
    for link in (base / WORKTREE / ".git", base / "project/.git/worktrees/shout/gitdir", *slots):
        if link.exists():
            link.write_text(link.read_text().replace(PLACEHOLDER, str(base)))
    project.root = base / "project"
    return project


@pytest.fixture
def folder(base, project, run):
    """Where the run worked."""
    folder = copy.copy(project)
    if run == "worktree":
        folder.root = base / WORKTREE
    return folder


@pytest.fixture
async def tab(core, run):
    return await core.open(session=run)


async def resume(core, tab):
    core.model.play(finish(3), Say("It shouts."))
    await tab.do(c.Resume)
    await tab.rest()
    if tab.state.waiting:  # no edit tool wrote it, and the plan does not name it
        assert [file.path for file in tab.request.files] == ["made.txt"]
        await tab.answer(r.FilesChosen(("made.txt",)))
    assert tab.state.run.finished


def first_task_of(tab):
    return next(iter(tab.state.run.tasks))


def message(tab, text):
    return next(record.number for record in tab.records if record.event == e.UserMessage(text))


def on_disk(folder):
    return {name: folder.read(name) for name in UNFINISHED if folder.has(name)}


def committed(project, revision):
    return {name: project.git("show", f"{revision}:{name}") for name in UNFINISHED}


@each_run
async def test_it_opens_whole_and_changes_nothing(tab, folder, run):
    assert len(tab.signals(s.Opened)[0].records) == RECORDS[run]
    assert (tab.state.paused, tab.state.mode, tab.state.project) == (True, Mode.AUTO, str(folder.root))
    assert tab.state.run.progress == e.PlanProgress("Shout the greeting", 2, 3)
    assert [task.title for task in tab.state.run.closed] == ["Task 1: Add shouting"]
    assert (on_disk(folder), ticks(folder), tab.signals(s.Notice)) == (UNFINISHED, 2, [])


@pytest.mark.parametrize("run", ["in-place", "worktree"])
async def test_resume_commits_the_unfinished_work(core, model, tab, project, folder, run):
    folder.write("mine.txt", "mine")
    await resume(core, tab)
    assert model.heard("Is that right?")
    assert folder.subjects() == ["Begin", "Add shouting", "Document it"]
    assert (folder.files_of(), committed(folder, "HEAD")) == ({*UNFINISHED, PATH}, UNFINISHED)
    assert (ticks(folder), folder.git("status", "--short")) == (3, "?? mine.txt\n")
    assert "3 of them verified" in tab.events(e.RunFinished)[0].report
    assert run == "in-place" or (project.subjects(), project.read("greet.py")) == (["Begin"], GREET)


@pytest.mark.parametrize("run", ["own-checkout"])
async def test_a_run_goes_on_in_its_stored_checkout(core, tab, project):
    assert (len(tab.signals(s.Opened)[0].records), tab.state.paused, project.has("NOTES.md")) == (73, True, False)
    project.write("mine.txt", "mine")
    await resume(core, tab)
    assert project.subjects() == ["Begin", "Add shouting", "Document it"]
    assert (committed(project, "HEAD"), on_disk(project)) == (UNFINISHED, UNFINISHED)
    assert (ticks(project), project.git("status", "--short")) == (3, "?? mine.txt\n")


@pytest.mark.parametrize("run", ["no-commits"])
async def test_a_run_without_commits_resumes_without_them(core, tab, project):
    await resume(core, tab)
    assert (project.subjects(), on_disk(project), ticks(project)) == (["Begin"], UNFINISHED, 3)


@each_run
async def test_changes_shows_the_finished_task_and_the_work_in_hand(tab):
    await tab.do(c.ShowChanges, first_task_of(tab))
    await tab.do(c.ShowChanges, "")
    task, whole = ({file.path: file.diff for file in shown.files} for shown in tab.signals(s.ChangesShown))
    assert (task.keys(), whole.keys()) == (FIRST_TASK, {*FIRST_TASK, *UNFINISHED})
    assert "name.upper()" in task["greet.py"]
    assert "+Says hello loudly." in whole["README.md"]


@each_run
async def test_undo_reverses_the_finished_task_and_nothing_else(tab, folder, run):
    await tab.do(c.UndoTask, first_task_of(tab))
    if run == "no-commits":
        assert {file.path for file in tab.signals(s.RestoreListed)[0].files} == FIRST_TASK
        await tab.do(c.UndoTask, first_task_of(tab), ())
    assert tab.signals(s.Notice) == []
    assert (folder.read("greet.py"), folder.has("check.sh"), folder.read(PATH)) == (GREET, False, PLAN)
    assert on_disk(folder) == UNFINISHED
    if run != "no-commits":
        assert folder.subjects() == ["Begin", "Add shouting", 'Revert "Add shouting"']
        assert folder.git("status", "--short") == " M README.md\n?? NOTES.md\n?? made.txt\n"

    await tab.do(c.RedoTask, first_task_of(tab))
    assert ("upper" in folder.read("greet.py"), folder.has("check.sh"), ticks(folder)) == (True, True, 2)


@each_run
async def test_rewind_takes_back_the_unfinished_work_and_can_be_undone(tab, folder):
    await tab.do(c.ListRewind, message(tab, "yes"))
    assert {file.path for file in tab.signals(s.RestoreListed)[0].files} == UNFINISHED.keys()
    await tab.do(c.Rewind, message(tab, "yes"))
    assert (on_disk(folder), ticks(folder)) == ({"README.md": "# greet\n\nSays hello.\n"}, 2)
    await tab.do(c.UndoRewind)
    assert (on_disk(folder), tab.signals(s.Notice)) == (UNFINISHED, [])


@pytest.mark.parametrize("run", ["in-place", "no-commits"])
async def test_rewind_to_the_start_takes_back_the_finished_task_too(tab, project):
    await tab.do(c.Rewind, message(tab, "/plan shout"))
    assert (tab.signals(s.Notice), tab.state.run, project.read(PATH)) == ([], None, PLAN)
    assert (project.read("greet.py"), project.git("status", "--short", "--", ".", ":!plan")) == (GREET, "")


@pytest.mark.parametrize("run", ["worktree"])
@pytest.mark.parametrize("finished", [True, False], ids=["finished", "paused"])
@pytest.mark.parametrize("ending", ["merge", "keep", "discard"])
@pytest.mark.slow
async def test_leaving_the_linked_worktree_loses_nothing(core, tab, project, folder, ending, finished):
    if finished:
        await resume(core, tab)
    tip = folder.git("rev-parse", "HEAD").strip()
    await tab.do(c.LeaveWorktree, ending)
    assert (tab.signals(s.Notice), tab.state.worktree, tab.state.project) == ([], None, str(project.root))

    (ref,) = project.git("for-each-ref", "--format=%(refname)", f"--points-at={tip}").split()
    assert ref.startswith({"merge": "refs/heads/main", "keep": f"refs/heads/{BRANCH}", "discard": DISCARDED}[ending])
    assert bool(project.git("branch", "--list", BRANCH)) == (ending == "keep")
    assert ("upper" in project.read("greet.py")) == (ending == "merge")
    assert project.git("status", "--short") == ("?? plan/\n" if ending == "discard" else "")
    if ending != "keep":
        assert ticks(project) == (2 + finished if ending == "merge" else 0)
    if finished:
        assert (committed(project, ref), folder.root.exists()) == (UNFINISHED, False)
    else:
        assert on_disk(folder) == UNFINISHED
        assert f"{folder.root} has uncommitted files" in tab.events(e.UserNotice)[-1].text
    assert (await tab.call("shell", command="pwd")).output.strip() == str(project.root)
