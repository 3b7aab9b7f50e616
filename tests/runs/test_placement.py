"""Where a run works, what it does when its work cannot land, and how it is ended."""

import shutil

import pytest

from ctor_desktop.modes import Mode
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import requests as r
from ctor_desktop.runs.status import RunState, StepState, TaskState, run_status
from ctor_desktop.system.paths import checkouts_folder
from tests.support.core import configure, until
from tests.support.model_server import Call, Hang, Say
from tests.support.project import GREET
from tests.support.script import PATH, PLAN, draft, finish, first_task, second_task, ticks

pytestmark = pytest.mark.anyio

MINE = "# mine\n\n\n" + GREET
CLASHING = GREET.replace("Hello", "Hi")
ALL = ["Begin", "Add shouting", "Document it"]


async def running(core, *replies, text=PLAN):
    core.project.write(PATH, text)
    tab = await core.open(Mode.AUTO)
    await tab.say(f"/plan execute {PATH}", *replies)
    return tab


async def halfway(core):
    """The first task's work is done, and its last step is still to be finished."""
    return await running(core, *first_task()[:3], Say("Ready?"))


def status(tab):
    return run_status(tab.state, tab.state.run)


@pytest.mark.slow
async def test_the_review_names_what_is_left_out_and_its_copy_writes_nothing_in_the_repository(core, project):
    project.write("notes.txt", "mine")
    project.write("plan/design.md", "The design.")
    before = project.snapshot()
    tab = await core.open()
    await tab.say("/plan shout", *draft())
    assert tab.request.remark == "The run leaves out your uncommitted changes in notes.txt."
    await until(lambda: list(checkouts_folder().glob(f"*/tree/{PATH}")))
    assert project.snapshot() == before
    await tab.approve(look := Call("shell", command="cat plan/design.md; ls notes.txt"), *first_task(), *second_task())
    assert "The design.ls: cannot access" in tab.result(look).output
    assert project.git("status", "--short") == "?? notes.txt\n?? plan/design.md\n"


@pytest.mark.slow
async def test_the_next_run_reuses_the_checkout_and_two_runs_do_not_wait_for_each_other(core, model, project):
    await running(core, finish(1), text="- [ ] Step\n")
    project.write(PATH, PLAN)
    first = await core.open(Mode.AUTO)
    model.play(hang := Hang())
    await first.do(c.Send, f"/plan execute {PATH}")
    await until(hang.reached.is_set)
    assert len(list(checkouts_folder().iterdir())) == 1
    project.write("plan/other.md", "# Other\n- [ ] Step\n")
    second = await core.open(Mode.AUTO)
    await second.say("/plan execute plan/other.md", Call("write_file", path="other", content="x"), finish(1))
    assert (second.state.run.finished, project.files_of()) == (True, {"other", "plan/other.md"})


@pytest.mark.parametrize("remedy", ["commit-mine", "leave-out", "in-place"])
@pytest.mark.slow
async def test_uncommitted_changes_in_a_named_file_are_asked_about_once(core, project, remedy):
    project.write("greet.py", MINE)
    project.write("notes.txt", "mine")
    tab = await running(core)
    assert tab.request.files == ("greet.py",)
    tab = await core.restart(tab)
    await tab.answer(r.Unblock(remedy), look := Call("read_file", path="greet.py"), *first_task(), *second_task())
    assert ("# mine" in tab.result(look).output, tab.state.run.finished) == (remedy != "leave-out", True)
    assert project.subjects() == ["Begin", *["Save work in progress"] * (remedy == "commit-mine"), *ALL[1:]]
    assert project.read("greet.py") == MINE.replace("+ name", "+ name.upper()")
    assert project.git("status", "--short") == " M greet.py\n" * (remedy != "commit-mine") + "?? notes.txt\n"


async def test_a_hook_that_refuses_the_persons_commit_leaves_the_question_open(core, project):
    project.write(".git/hooks/commit-msg", "#!/bin/sh\ngrep -q ^wip $1 || { echo say wip; exit 1; }\n").chmod(0o755)
    project.write("greet.py", MINE)
    tab = await running(core)
    await tab.answer(r.Unblock("commit-mine"))
    assert ("say wip" in tab.request.detail, project.subjects()) == (True, ["Begin"])
    await tab.answer(r.Unblock("commit-mine", "wip: a remark"), Say("Ready?"))
    assert (project.subjects()[-1], project.files_of()) == ("wip: a remark", {"greet.py"})


@pytest.mark.parametrize(
    ("remedy", "state"), [("in-place", StepState.VERIFIED), ("own-checkout", StepState.UNVERIFIED)]
)
@pytest.mark.slow
async def test_an_exempt_check_is_evidence_only_in_place(core, remedy, state):
    tab = await core.open()
    await tab.say("/plan go", *draft("- [ ] Step.\n  Verify: `true`\n"))
    await tab.approve(exempt=("true",))
    await tab.answer(r.Unblock(remedy), finish(1))
    assert [step.state for step in status(tab).steps] == [state]


async def test_an_overlap_with_uncommitted_work_changes_nothing_until_resume(core, project):
    tab = await halfway(core)
    project.write("greet.py", CLASHING)
    await tab.say("go", finish(2))
    assert ("greet.py" in tab.request.detail, status(tab).tasks[0].state) == (True, TaskState.NOT_LANDED)
    assert (project.read("greet.py"), project.has("check.sh"), ticks(project)) == (CLASHING, False, 1)
    project.write("greet.py", MINE)
    tab = await core.restart(tab)
    checks = len(tab.events(e.CheckStarted))
    core.model.play(Say("More?"))
    await tab.do(c.Resume)
    await tab.rest()
    assert (project.subjects(), ticks(project), len(tab.events(e.CheckStarted))) == (ALL[:2], 2, checks)


async def test_a_commit_on_a_moved_branch_is_checked_again(core, project):
    text = "- [ ] Step\n  Verify: `test -e made && ! test -e theirs`\n"
    wait = Call("shell", command="touch made", unsandboxed=True)
    tab = await running(core, wait, last := finish(1), Say("So?"), text=text)
    project.write("theirs", "x")
    project.git("add", "theirs")
    project.git("commit", "-qm", "Theirs")
    await tab.answer(r.Allow())
    assert ("on the files of the commit" in tab.result(last).output, project.subjects()) == (True, ["Begin", "Theirs"])


@pytest.mark.slow
async def test_the_agent_can_resolve_a_conflict_with_the_branch(core, project):
    tab = await halfway(core)
    project.write("greet.py", CLASHING)
    project.git("commit", "-qam", "Theirs")
    await tab.say("go", finish(2))
    both = CLASHING.replace("+ name", "+ name.upper()")
    calls = (look := Call("read_file", path="greet.py")), Call("write_file", path="greet.py", content=both), finish(2)
    await tab.answer(r.Unblock("merge"), *calls, Say("More?"))
    assert "<<<<<<<" in tab.result(look).output
    assert (project.read("greet.py"), project.subjects()) == (both, ["Begin", "Theirs", "Add shouting"])


@pytest.mark.parametrize(("remedy", "branch"), [("retry", "main"), ("here", "other")])
@pytest.mark.slow
async def test_after_a_switch_of_branch_the_person_says_where_it_lands(core, project, remedy, branch):
    tab = await halfway(core)
    project.git("switch", "-qc", "other")
    await tab.say("go", finish(2))
    assert ("other" in tab.request.detail, project.read("greet.py")) == (True, GREET)
    project.git("switch", "-q", branch)
    await tab.answer(r.Unblock(remedy), *second_task())
    assert (project.subjects(), project.git("branch", "--contains", "HEAD")) == (ALL, f"* {branch}\n")


async def test_a_deleted_checkout_is_made_anew_from_what_was_saved(core, project):
    tab = await running(core, first_task()[0], Say("Ready?"))
    await tab.say("yes", *first_task()[1:3], Say("More?"))
    shutil.rmtree(checkouts_folder())
    await tab.say("go")
    assert "deleted" in tab.request.detail
    await tab.answer(r.Unblock("retry"), Say("Again?"))
    assert (ticks(project), project.read("greet.py")) == (0, GREET)
    await tab.say("yes", *first_task()[1:], *second_task())
    assert (project.subjects(), project.files_of("HEAD~")) == (ALL, {"check.sh", "greet.py", PATH})


@pytest.mark.parametrize("bring", [True, False])
async def test_ending_a_run_brings_its_work_or_sets_it_aside(core, project, bring):
    tab = await halfway(core)
    project.write("greet.py", MINE)
    await tab.do(c.EndRun, bring)
    await tab.rest()
    assert (status(tab).state, project.subjects(), ticks(project)) == (RunState.ENDED, ["Begin"], int(bring))
    assert project.read("greet.py") == (MINE.replace("+ name", "+ name.upper()") if bring else MINE)
    assert project.git("for-each-ref", "--format=%(refname)", "refs/ctor", "refs/discarded") == (
        "" if bring else "refs/discarded/ctor/shout\n"
    )
    assert bring or project.files_of("refs/discarded/ctor/shout") == {"check.sh", "greet.py"}


@pytest.mark.slow
async def test_work_that_cannot_be_brought_keeps_the_run_or_is_set_aside(core, project):
    tab = await halfway(core)
    project.write("greet.py", CLASHING)
    await tab.do(c.EndRun, True)
    await tab.rest()
    assert ("greet.py" in tab.state.last_turn.error, tab.state.run.finished) == (True, False)
    await tab.say("go", finish(2))
    await tab.answer(r.Unblock("end"))
    assert (project.read("greet.py"), project.has("check.sh"), tab.state.run.finished) == (CLASHING, False, True)
    assert "upper" in project.git("show", "refs/discarded/ctor/shout:greet.py")


async def test_deleting_a_session_sets_its_unfinished_work_aside(core, project):
    tab = await halfway(core)
    await tab.do(c.Delete)
    assert project.files_of("refs/discarded/ctor/shout") == {"check.sh", "greet.py"}
    assert project.git("for-each-ref", "refs/ctor") == ""


async def test_ignored_files_that_the_agent_wrote_are_offered_and_packages_are_named(core, project):
    project.write(".gitignore", "*.local\n")
    project.commit()
    writes = [Call("write_file", path=name, content="x") for name in ("a.local", "b.local", "web/pnpm-lock.yaml")]
    tab = await running(core, *writes, finish(1), text="- [ ] Step\n")
    assert [file.path for file in tab.request.files] == ["a.local", "b.local"]
    await tab.answer(r.FilesChosen(("a.local",)))
    assert (project.has("a.local"), project.has("b.local")) == (True, False)
    report = tab.events(e.RunFinished)[0].report
    assert ("in no commit**\n\n- `b.local`" in report, "`cd web && pnpm install`" in report) == (True, True)


@pytest.mark.slow
async def test_in_place_the_person_decides_about_files_that_may_be_theirs(core, project):
    configure(plan={"checkout": "in-place"})
    project.write("README.md", "# greet\n\nSays hi.\n")
    work = (
        Call("shell", command="touch named generated thesis"),
        Call("edit_file", path="README.md", old="hi", new="ho"),
    )
    tab = await running(core, *work, finish(1), text="- [ ] Make `named`.\n  Verify: `ls gen*`\n")
    assert [(file.path, file.chosen) for file in tab.request.files] == [
        (name, False) for name in ("README.md", "generated", "thesis")
    ]
    tab = await core.restart(tab)
    await tab.answer(r.FilesChosen(("generated",)))
    assert project.files_of() == {"named", "generated", PATH}
    assert (project.git("status", "--short"), tab.state.run.finished) == (" M README.md\n?? thesis\n", True)


async def test_in_place_a_check_does_not_pass_on_the_persons_uncommitted_work(core, project):
    configure(plan={"checkout": "in-place"})
    project.write("helper", "mine")
    work = Call("write_file", path="made", content="x"), (last := finish(1))
    tab = await running(core, *work, Say("So?"), text="- [ ] Step\n  Verify: `test -e helper`\n")
    assert (tab.result(last).outcome, project.subjects(), ticks(project)) == ("failed", ["Begin"], 0)


async def test_a_repository_with_no_commit_gets_its_first(core, project):
    project.git("update-ref", "-d", "HEAD")
    project.git("rm", "-rq", "--cached", ".")
    work = Call("write_file", path="made", content="x"), finish(1)
    tab = await running(core, *work, text="# First\n- [ ] Step\n  Verify: `test -e made`\n")
    assert (tab.state.run.own_checkout, project.subjects(), project.files_of()) == (False, ["First"], {"made", PATH})


async def test_file_tools_follow_links_within_the_checkout(core, project):
    link = Call("shell", command='ln -s "$PWD/greet.py" absolute; ln -s .. up')
    edit = Call("edit_file", path="absolute", old="Hello", new="Hi")
    around = Call("read_file", path=f"up/{project.root.name}/greet.py")
    missing, search = Call("read_file", path="none"), Call("grep", pattern="Hi ")
    tab = await running(core, link, edit, around, missing, search, Say("So?"))
    assert ("Hi" in tab.result(around).output, tab.result(search).output[:10]) == (True, "greet.py:2")
    assert (tab.result(missing).output, project.read("greet.py")) == ("none does not exist.", GREET)
