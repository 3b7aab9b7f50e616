import shutil
from pathlib import Path

import pytest

from ctor_desktop.modes import Mode
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import signals as s
from tests.support.model_server import Call, Say
from tests.support.project import GREET
from tests.support.script import PATH, PLAN, draft, first_task, second_task, ticks

pytestmark = pytest.mark.anyio


async def approved(core, *replies, **choices):
    tab = await core.open()
    await tab.say("/plan shout", *draft())
    await tab.approve(*(replies or [*first_task(), *second_task()]), **choices)
    return tab


def message(tab, text):
    return next(record.number for record in tab.records if record.event == e.Said(text))


async def test_undo_reverts_one_task_and_redo_brings_it_back(core, project):
    tab = await approved(core)
    first = next(iter(tab.state.run.tasks))
    project.write("greet.py", "# mine\n\n\n" + project.read("greet.py"))
    await tab.do(c.UndoTask, first)
    assert (project.read("greet.py"), project.has("check.sh"), ticks(project)) == ("# mine\n\n\n" + GREET, False, 1)
    assert project.subjects()[1:] == ["Add shouting", "Document it", 'Revert "Add shouting"']
    assert (project.git("status", "--short"), tab.state.paused) == (" M greet.py\n", True)

    tab = await core.restart(tab)
    await tab.do(c.RedoTask, first)
    assert project.git("diff", "HEAD~2", "HEAD") == ""
    assert (project.read("greet.py").startswith("# mine"), ticks(project), tab.state.run.finished) == (True, 3, True)
    assert "3 of them verified" in tab.events(e.RunFinished)[-1].report


async def test_an_undone_task_can_be_done_afresh(core, model, project):
    tab = await approved(core)
    await tab.do(c.UndoTask, list(tab.state.run.tasks)[-1])
    await tab.say("What does greet do?", Say("It greets."))
    assert tab.events(e.Reminded) == []
    await tab.say("again", *second_task())
    assert model.heard("The person undid")
    assert (project.subjects()[-1], project.files_of()) == ("Document it", {"README.md", PATH})


async def test_a_conflict_is_named_and_changes_nothing(core, project):
    tab = await approved(core)
    project.write("greet.py", project.read("greet.py").replace("upper", "title"))
    before = project.snapshot(without=())
    await tab.do(c.UndoTask, next(iter(tab.state.run.tasks)))
    assert "greet.py" in tab.signals(s.Notice)[0].text
    assert project.snapshot(without=()) == before


async def test_rewind_takes_back_files_and_words_without_git(core, model, project):
    shutil.rmtree(project.root / ".git")
    tab = await core.open(Mode.AUTO)
    await tab.say("first", Call("write_file", path="kept", content="x"), Say("One."))
    await tab.say("second", Call("shell", command="rm greet.py; touch made"), Say("Two."))
    project.write("README.md", "mine")
    await tab.do(c.Rewind, message(tab, "second"))
    assert (project.read("greet.py"), project.has("made"), project.has("kept")) == (GREET, False, True)
    assert tab.signals(s.Returned) == [s.Returned(tab.id, "second", "")]

    tab = await core.restart(tab)
    await tab.do(c.UndoRewind)
    assert (project.has("greet.py"), project.has("made"), project.read("README.md")) == (False, True, "mine")
    await tab.do(c.Rewind, message(tab, "second"))
    await tab.say("third")
    assert [words in str(model.requests[-1]) for words in ("One.", "second", "Two.")] == [True, False, False]


async def test_rewind_into_a_task_reverts_its_commit_and_keeps_its_earlier_work(core, project):
    tab = await approved(core, *first_task()[:2], Say("Ready?"))
    await tab.say("yes", *first_task()[2:], *second_task())
    await tab.do(c.Rewind, message(tab, "yes"))
    assert (ticks(project), project.read("greet.py"), len(project.subjects())) == (1, GREET, 4)
    assert project.git("status", "--short") == "?? check.sh\n"
    await tab.do(c.UndoRewind)
    assert (ticks(project), project.git("status", "--short"), tab.state.run.finished) == (3, "", True)

    await tab.do(c.Rewind, message(tab, "yes"))
    await tab.say("once more", *first_task()[2:], Say("More?"))
    assert project.files_of() == {"check.sh", "greet.py", PATH}


async def test_rewind_to_the_start_is_back_in_plan_mode(core, project):
    tab = await approved(core)
    await tab.do(c.Rename, "Mine")
    spent = tab.state.spent.usage
    await tab.do(c.Rewind, message(tab, "/plan shout"))
    assert tab.state.spent.usage == spent != e.Usage()
    assert (tab.state.mode, tab.state.run, tab.state.title) == (Mode.PLAN, None, "Mine")
    assert (project.read(PATH), project.read("greet.py"), project.git("status", "--short")) == (PLAN, GREET, "")


async def test_the_run_pauses_after_each_task_but_the_last(core, model):
    tab = await approved(core, pausing=True)
    assert (tab.state.paused, tab.state.run.progress.done) == (True, 2)
    await tab.do(c.Resume)
    await tab.rest()
    assert tab.state.run.finished


async def test_check_again_shows_what_has_broken_and_runs_only_approved_commands(core, project):
    tab = await approved(core)
    project.write("greet.py", GREET)
    project.write(PATH, project.read(PATH) + "- [x] Planted.\n  Verify: `touch planted`\n")
    await tab.do(c.CheckAgain)
    await tab.rest()
    results = [(each.evidence.command, bool(each.objection)) for each in tab.state.run.rechecked.results]
    assert results == [("sh check.sh", True), ("grep -q loudly README.md", False)]


async def test_changes_and_the_report(core, project):
    tab = await approved(core, *first_task(), Call("shell", command="echo x > extra"), *second_task())
    project.write("README.md", "mine\n")
    await tab.do(c.ShowChanges, list(tab.state.run.tasks)[-1])
    await tab.do(c.ShowChanges, "")
    task, whole = (signal.files for signal in tab.signals(s.ChangesShown))
    assert [(file.path, file.named) for file in task] == [("README.md", True), ("extra", False)]
    assert ("+Says hello loudly." in task[0].diff, "mine" in task[0].diff, len(whole)) == (True, False, 4)
    await tab.do(c.MakeReport)
    report = tab.signals(s.ReportMade)[0].markdown
    assert all(words in report for words in ("# Shout the", "- [x] Task 2", "`sh check.sh` passed", "**Commits**"))


@pytest.mark.parametrize("ending", ["merge", "keep", "discard"])
async def test_a_run_in_a_worktree_leaves_the_persons_folder_alone(core, project, ending):
    project.write("mine.txt", "mine")
    tab = await approved(core, *first_task(), Say("More?"), worktree=True)
    tab = await core.restart(tab)
    await tab.say("yes", *second_task())
    folder, branch = Path(tab.state.worktree.folder), tab.state.worktree.branch
    assert (project.read("greet.py"), project.subjects(), tab.state.run.finished) == (GREET, ["Begin"], True)

    await tab.do(c.LeaveWorktree, ending)
    assert (tab.signals(s.Notice), folder.exists(), project.read("mine.txt")) == ([], False, "mine")
    assert ("upper" in project.read("greet.py"), branch in project.git("branch")) == (
        ending == "merge",
        ending == "keep",
    )
    assert ending == "keep" or ticks(project) == 3 * (ending == "merge")
    await tab.do(c.MakeReport)
    assert "- [x] Task 2" in tab.signals(s.ReportMade)[0].markdown or ending == "discard"
    assert (await tab.call("shell", command="cat mine.txt")).output == "mine"


async def test_undo_covers_what_a_formatting_hook_changed(core, project):
    hook = "#!/bin/sh\nsed -i 's/upper()$/upper()  # tidy/' greet.py && git add greet.py\n"
    project.write(".git/hooks/pre-commit", hook).chmod(0o755)
    tab = await approved(core)
    assert "tidy" in project.git("show", "HEAD:greet.py")
    await tab.do(c.UndoTask, next(iter(tab.state.run.tasks)))
    assert (project.read("greet.py"), project.git("status", "--short")) == (GREET, "")


async def test_rewinding_does_not_leave_plan_mode(core):
    tab = await core.open(Mode.BYPASS)
    await tab.say("first")
    await tab.say("/plan")
    await tab.do(c.Rewind, message(tab, "first"))
    assert tab.state.mode is Mode.PLAN


async def test_undo_leaves_half_done_work_to_its_own_task(core, project):
    tab = await approved(core, *first_task(), second_task()[0], Say("So far?"))
    await tab.do(c.UndoTask, next(iter(tab.state.run.tasks)))
    await tab.say("again", *first_task(), *second_task()[1:])
    assert (project.files_of("HEAD~"), project.files_of()) == ({"check.sh", "greet.py", PATH}, {"README.md", PATH})
