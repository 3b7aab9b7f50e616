import shutil
from pathlib import Path

import pytest

from ctor_desktop.modes import Mode
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import signals as s
from ctor_desktop.session.log import SessionLog
from ctor_desktop.store.journal import JournalError
from tests.support.core import configure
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
    return next(record.number for record in tab.records if record.event == e.UserMessage(text))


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


@pytest.mark.slow
async def test_an_undone_task_can_be_done_afresh(core, model, project):
    tab = await approved(core)
    await tab.do(c.UndoTask, list(tab.state.run.tasks)[-1])
    await tab.say("What does greet do?", Say("It greets."))
    assert tab.events(e.ReminderSent) == []
    await tab.say("again", *second_task())
    assert model.heard("The person undid")
    assert (project.subjects()[-1], project.files_of()) == ("Document it", {"README.md", PATH})


@pytest.mark.slow
async def test_a_conflict_is_named_and_changes_nothing(core, project):
    tab = await approved(core)
    project.write("greet.py", project.read("greet.py").replace("upper", "title"))
    before = project.snapshot(without=(".git",)), project.git("status", "--short"), project.subjects()
    await tab.do(c.UndoTask, next(iter(tab.state.run.tasks)))
    assert "greet.py" in tab.signals(s.Notice)[0].text
    assert (project.snapshot(without=(".git",)), project.git("status", "--short"), project.subjects()) == before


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


@pytest.mark.parametrize(("checkout", "status"), [("copy", ""), ("in-place", "?? check.sh\n")])
@pytest.mark.slow
async def test_rewind_into_a_task_reverts_its_commit_and_keeps_its_earlier_work(core, project, checkout, status):
    configure(plan={"checkout": checkout})
    tab = await approved(core, *first_task()[:2], Say("Ready?"))
    await tab.say("yes", *first_task()[2:], *second_task())
    await tab.do(c.Rewind, message(tab, "yes"))
    assert (ticks(project), project.read("greet.py"), len(project.subjects())) == (1, GREET, 4)
    assert project.git("status", "--short") == status
    await tab.do(c.UndoRewind)
    assert (ticks(project), project.git("status", "--short"), tab.state.run.finished) == (3, "", True)

    await tab.do(c.Rewind, message(tab, "yes"))
    await tab.say("once more", *first_task()[2:], Say("More?"))
    assert project.files_of() == {"check.sh", "greet.py", PATH}


@pytest.mark.slow
async def test_rewind_to_the_start_is_back_in_plan_mode(core, project):
    tab = await approved(core)
    await tab.do(c.Rename, "Mine")
    spent = tab.state.spent.usage
    await tab.do(c.Rewind, message(tab, "/plan shout"))
    assert tab.state.spent.usage == spent != e.Usage()
    assert (tab.state.mode, tab.state.run, tab.state.title) == (Mode.PLAN, None, "Mine")
    assert (project.read(PATH), project.read("greet.py"), project.git("status", "--short")) == (PLAN, GREET, "")


@pytest.mark.slow
async def test_the_run_pauses_after_each_task_but_the_last(core, model):
    tab = await approved(core, pausing=True)
    assert (tab.state.paused, tab.state.run.progress.done) == (True, 2)
    await tab.do(c.Resume)
    await tab.rest()
    assert tab.state.run.finished


@pytest.mark.slow
async def test_check_again_shows_what_has_broken_and_runs_only_approved_commands(core, project):
    tab = await approved(core)
    project.write("greet.py", GREET)
    project.write(PATH, project.read(PATH) + "- [x] Planted.\n  Verify: `touch planted`\n")
    await tab.do(c.CheckAgain)
    await tab.rest()
    results = [(each.evidence.command, bool(each.objection)) for each in tab.state.run.rechecked.results]
    assert results == [("sh check.sh", True), ("grep -q loudly README.md", False)]


@pytest.mark.slow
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
@pytest.mark.slow
async def test_a_run_in_a_worktree_leaves_the_persons_folder_alone(core, project, ending):
    project.write("mine.txt", "mine")
    tab = await approved(core, *first_task(), Say("More?"), worktree=True)
    tab = await core.restart(tab)
    await tab.say("yes", *second_task())
    branch = tab.state.worktree.branch
    assert (project.read("greet.py"), project.subjects(), tab.state.run.finished) == (GREET, ["Begin"], True)

    await tab.do(c.LeaveWorktree, ending)
    assert (tab.signals(s.Notice), project.read("mine.txt")) == ([], "mine")
    assert bool(project.git("for-each-ref", "refs/discarded")) == (ending == "discard")
    assert ("upper" in project.read("greet.py"), branch in project.git("branch")) == (
        ending == "merge",
        ending == "keep",
    )
    assert ending == "keep" or ticks(project) == 3 * (ending == "merge")
    await tab.do(c.MakeReport)
    assert "- [x] Task 2" in tab.signals(s.ReportMade)[0].markdown or ending == "discard"
    assert (await tab.call("shell", command="cat mine.txt")).output == "mine"


@pytest.mark.parametrize("checkout", ["copy", "in-place"])
@pytest.mark.slow
async def test_undo_covers_what_a_formatting_hook_changed(core, project, checkout):
    configure(plan={"checkout": checkout})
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


@pytest.mark.parametrize("checkout", ["copy", "in-place"])
@pytest.mark.slow
async def test_undo_leaves_half_done_work_to_its_own_task(core, project, checkout):
    configure(plan={"checkout": checkout})
    tab = await approved(core, *first_task(), second_task()[0], Say("So far?"))
    await tab.do(c.UndoTask, next(iter(tab.state.run.tasks)))
    await tab.say("again", *first_task(), *second_task()[1:])
    assert (project.files_of("HEAD~"), project.files_of()) == ({"check.sh", "greet.py", PATH}, {"README.md", PATH})


async def test_rewind_lists_its_files_marks_those_of_commands_and_keeps_the_chosen(core, project):
    tab = await core.open(Mode.AUTO)
    edit = Call("edit_file", path="greet.py", old="Hello", new="Hi")
    await tab.say("go", edit, Call("shell", command="touch made thesis.md; echo x > README.md"), Say("Done."))
    project.write("README.md", "mine")
    await tab.do(c.ListRewind, message(tab, "go"))
    listed = {file.path: (file.chosen, "command" in file.note) for file in tab.signals(s.RestoreListed)[0].files}
    assert listed == {
        "greet.py": (True, False),
        "made": (True, True),
        "thesis.md": (True, True),
        "README.md": (False, False),
    }
    await tab.do(c.Rewind, message(tab, "go"), ("thesis.md",))
    assert [project.has(name) for name in ("made", "thesis.md")] == [False, True]
    assert (project.read("greet.py"), project.read("README.md")) == (GREET, "mine")


@pytest.mark.slow
async def test_rewind_sets_unfinished_work_aside_and_can_keep_a_file_of_it(core, project):
    tab = await approved(core, *first_task()[:2], Say("Ready?"))
    await tab.say("yes", first_task()[2], Call("write_file", path="idea", content="x"), Say("More?"))
    await tab.do(c.ListRewind, message(tab, "yes"))
    assert [file.path for file in tab.signals(s.RestoreListed)[0].files] == ["greet.py", "idea"]
    await tab.do(c.Rewind, message(tab, "yes"), ("idea",))
    assert (await tab.call("shell", command="ls check.sh idea; grep -c upper greet.py")).output.startswith(
        "check.sh\nidea\n0"
    )
    assert "upper" in project.git("show", "refs/discarded/ctor/shout:greet.py")


async def test_undo_without_commits_lists_its_files_first(core, project):
    configure(plan={"commit": False})
    tab = await approved(core)
    first = next(iter(tab.state.run.tasks))
    await tab.do(c.UndoTask, first)
    assert ([file.path for file in tab.signals(s.RestoreListed)[0].files], ticks(project)) == (
        ["check.sh", "greet.py"],
        3,
    )
    await tab.do(c.UndoTask, first, ("check.sh",))
    assert (project.read("greet.py"), project.has("check.sh"), ticks(project)) == (GREET, True, 1)
    await tab.do(c.RedoTask, first)
    assert ("upper" in project.read("greet.py"), tab.state.run.finished) == (True, True)


async def test_changes_show_the_work_in_hand_where_it_can_be_opened(core, project):
    tab = await approved(core, *first_task()[:3], Say("Ready?"))
    await tab.do(c.ShowChanges, "")
    await tab.do(c.LocateCheckout)
    (shown,), (located,) = tab.signals(s.ChangesShown), tab.signals(s.CheckoutLocated)
    assert ([file.path for file in shown.files], shown.folder) == (["check.sh", "greet.py"], located.folder)
    assert ("upper" in Path(located.folder, "greet.py").read_text(), project.read("greet.py")) == (True, GREET)


async def test_a_rewind_that_cannot_be_stored_leaves_the_session_working(core, monkeypatch):
    def full_disk(*_):
        raise JournalError("The disk is full.")

    tab = await core.open()
    await tab.say("first")
    monkeypatch.setattr(SessionLog, "append_unseen", full_disk)
    await tab.do(c.Rewind, message(tab, "first"))
    assert (await tab.call("list_dir")).outcome == "ok"
    await tab.do(c.Close)
    assert [each.text for each in core.outputs if isinstance(each, s.Notice)] == ["The disk is full."]
