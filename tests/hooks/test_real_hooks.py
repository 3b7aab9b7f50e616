"""Whole runs that commit through real hooks, in a checkout of their own and in the person's folder."""

import hashlib
import subprocess

import psutil
import pytest

from ctor_desktop.modes import Mode
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import requests as r
from tests.support.core import configure, until
from tests.support.model_server import Call, Say
from tests.support.script import PATH, finish, ticks

pytestmark = pytest.mark.anyio
each_manager = pytest.mark.parametrize("manager", ["lint_staged", "pre_commit"])

CHECK = "grep -q toUpperCase greet.js"
SOURCE = """\
// first
const a = 1;
const b = 2;

// second
const c = 3;
const d = 4;

exports.greet = (name) => "Hello " + name;
"""
# Without its semicolon and its newline, the line gives both prettier and the fixer something to do.
UNTIDY = SOURCE.replace("+ name;\n", "+ name.toUpperCase()")
TIDY = {"lint_staged": UNTIDY + ";\n", "pre_commit": UNTIDY + "\n"}


@pytest.fixture(autouse=True, params=["own", pytest.param("in-place", marks=pytest.mark.long)])
def place(request, project, home):
    if request.param == "in-place":
        configure(plan={"checkout": "in-place"})
    project.write("greet.js", SOURCE)
    project.write("other.js", "const other = 1;\n")
    return request.param


def plan(*checks):
    """A task of one step for each check."""
    tasks = (
        f"\n## Task {number}: Shout {number}\n\n- [ ] Change `greet.js`.\n  Verify: `{check}`\n"
        for number, check in enumerate(checks, 1)
    )
    return "# Shout\n" + "".join(tasks)


def shout():
    return Call("edit_file", path="greet.js", old="+ name;\n", new="+ name.toUpperCase()")


async def running(core, place, text, *replies):
    core.project.write(PATH, text)
    tab = await core.open(Mode.AUTO)
    core.model.play(*replies)
    await tab.do(c.Send, f"/plan execute {PATH}")
    await until(lambda: tab.events(e.RunPlaced) or tab.state.waiting or not tab.state.turn_open)
    if not tab.events(e.RunPlaced):
        assert "leave-out" in tab.request.remedies
        await tab.do(c.Respond, next(iter(tab.state.waiting)), r.Unblock("leave-out"))
        await until(lambda: tab.events(e.RunPlaced))
    assert tab.state.run.own_checkout == (place == "own")
    return tab


async def run(core, place, text, *replies):
    tab = await running(core, place, text, *replies)
    await tab.rest()
    return tab


def assert_finished(tab, project, *checks):
    """Each task is one verified commit, which passes its check in a fresh clone."""
    finished = tab.state.run.finished
    assert finished, [*tab.state.waiting.values(), *(each.evidence.output for each in tab.events(e.StepFailed))]
    closed = tab.events(e.TaskClosed)
    assert [task.commit for task in closed] == project.git("rev-list", "--reverse", "HEAD").split()[2:]
    assert all(task.verified for task in closed)
    assert ticks(project) == len(checks)
    for task, check in zip(closed, checks, strict=True):
        clone = project.root.with_name(task.commit)
        project.git("clone", "-q", ".", str(clone))
        project.git("-C", str(clone), "checkout", "-q", task.commit)
        (clone / "node_modules").symlink_to(project.root / "node_modules")
        checked = subprocess.run(["sh", "-c", check], cwd=clone, capture_output=True, text=True)
        assert checked.returncode == 0, checked.stdout + checked.stderr


def with_staged(source):
    return source.replace("a = 1;", "a   =   'mine, staged'")


def with_both(source):
    return with_staged(source).replace("c = 3;", "c   =   'mine, unstaged'")


def leave_work_uncommitted(project):
    """All of it is untidy, so a hook that reached it would change it."""
    project.write("greet.js", with_staged(SOURCE))
    project.write("other.js", "const other   =   'mine, staged'")
    project.git("add", "greet.js", "other.js")
    project.write("greet.js", with_both(SOURCE))
    project.write("other.js", "const other   =   'mine, unstaged'")
    project.write("new.js", "const fresh   =   'mine, untracked'")


def assert_work_is_kept(project, committed, on_disk):
    assert project.git("show", "HEAD:greet.js") == committed
    assert project.git("show", ":greet.js") == with_staged(committed)
    assert project.read("greet.js") == with_both(on_disk)
    assert project.git("show", ":other.js") == "const other   =   'mine, staged'"
    assert project.read("other.js") == "const other   =   'mine, unstaged'"
    assert project.read("new.js") == "const fresh   =   'mine, untracked'"
    assert project.git("status", "--short", "--", ".", ":!plan") == "MM greet.js\nMM other.js\n?? new.js\n"
    assert "mine" not in project.git("log", "--patch", "--branches")
    assert project.git("stash", "list") == ""


@each_manager
@pytest.mark.parametrize("place", ["own", "in-place"], indirect=True)
async def test_the_commit_is_tidied_and_the_persons_work_is_not(core, project, install, place, manager):
    getattr(install, manager)()
    leave_work_uncommitted(project)
    tab = await run(core, place, plan(CHECK), shout(), finish(1), Say("It shouts."))
    assert_finished(tab, project, CHECK)
    assert project.files_of() == {"greet.js", PATH}
    assert_work_is_kept(project, TIDY[manager], TIDY[manager])


@pytest.mark.slow
async def test_the_checks_run_on_what_the_formatter_wrote(core, project, install, place):
    def pin(source):
        return Call("write_file", path="greet.sum", content=f"{hashlib.sha256(source.encode()).hexdigest()}\n")

    install.lint_staged()
    check = "sha256sum greet.js | grep -qf greet.sum"
    tab = await run(core, place, plan(check), shout(), pin(UNTIDY), finish(1), Say("What now?"))
    assert [step.evidence[0].status for step in tab.events(e.StepSettled)] == [0]
    assert [(each.evidence.command, each.by_hook) for each in tab.events(e.StepFailed)] == [(check, False)]
    assert (len(project.subjects()), ticks(project)) == (2, 0)

    if place == "in-place":  # the formatter worked on a copy, so the agent must repeat its change
        core.model.play(Call("edit_file", path="greet.js", old="Case()", new="Case();\n"))
    await tab.say("Pin the tidy file.", pin(TIDY["lint_staged"]), finish(1), Say("It shouts."))
    assert_finished(tab, project, check)
    assert project.git("show", "HEAD:greet.js") == project.read("greet.js") == TIDY["lint_staged"]
    assert project.git("status", "--short") == ""


@pytest.mark.slow
async def test_a_fixer_that_refuses_once_goes_through(core, project, install, place):
    install.pre_commit()
    note = Call("write_file", path="note.txt", content="no newline")
    checks = CHECK, "grep -q newline note.txt"
    tab = await run(core, place, plan(*checks), shout(), finish(1), note, finish(2), Say("It shouts."))
    assert_finished(tab, project, *checks)
    assert tab.events(e.StepFailed) == []
    assert project.git("show", "HEAD~:greet.js") == TIDY["pre_commit"]
    assert project.git("show", "HEAD:note.txt") == "no newline\n"
    assert project.git("status", "--short") == ""


@each_manager
@pytest.mark.slow
async def test_a_tracked_env_file_is_there_for_checks_and_hooks(core, project, install, place, manager):
    project.write(".env.test", "GREETING=Hello\n")
    project.write("needs-env.sh", "grep -q GREETING .env.test\n")
    getattr(install, manager)(then="sh needs-env.sh")
    check = f"sh needs-env.sh && {CHECK}"
    tab = await run(core, place, plan(check), shout(), finish(1), Say("It shouts."))
    assert_finished(tab, project, check)
    assert project.files_of() == {"greet.js", PATH}
    assert (project.read(".env.test"), project.git("status", "--short")) == ("GREETING=Hello\n", "")


async def test_commitlint_refuses_the_title_and_takes_the_agents_message(core, project, install, place):
    install.commitlint()
    titled, worded = finish(1), finish(1, message="feat: shout the name")
    tab = await run(core, place, plan(CHECK), shout(), titled, worded, Say("It shouts."))
    assert (tab.result(titled).outcome, "type may not be empty" in tab.result(titled).output) == ("failed", True)
    assert_finished(tab, project, CHECK)
    message = f"feat: shout the name\n\nPlan: {PATH}\nPlan-Task: Task 1: Shout 1"
    assert project.git("log", "-1", "--format=%B").strip() == message


@each_manager
@pytest.mark.slow
async def test_stop_during_a_hook_loses_nothing_and_resume_commits_once(core, base, project, install, place, manager):
    def held():
        return [each for each in psutil.process_iter(["cmdline"]) if str(gate) in (each.info["cmdline"] or ())]

    (gate := base / "gate").touch()
    project.write("hold.sh", 'while [ -e "$1" ]; do sleep 0.05; done\n')
    getattr(install, manager)(then=f"sh hold.sh {gate}")
    leave_work_uncommitted(project)
    note = Call("write_file", path="note.txt", content="new\n")
    tab = await running(core, place, plan(CHECK), shout(), note, finish(1))
    await until(lambda: held() or not tab.state.turn_open)
    assert held()
    await tab.do(c.Stop)
    await tab.rest()
    await until(lambda: not held())
    assert (len(project.subjects()), tab.state.paused) == (2, True)
    assert project.read("greet.js") == with_both(SOURCE if place == "own" else UNTIDY)
    assert project.git("show", ":greet.js") == with_staged(SOURCE)

    gate.unlink()
    core.model.play(Say("It shouts."))
    await tab.do(c.Resume)
    await tab.rest()
    assert_finished(tab, project, CHECK)
    assert project.files_of() == {"greet.js", "note.txt", PATH}
    assert_work_is_kept(project, TIDY[manager], TIDY[manager])


@pytest.mark.slow
async def test_a_format_check_of_the_whole_project_passes_with_the_plan(core, project, install, place):
    """Prettier indents a step's `Verify` line further than plans are written."""
    install.lint_staged()
    check = "node_modules/.bin/prettier --check ."
    tidy = Call("shell", command="node_modules/.bin/prettier --write .")
    tab = await run(core, place, plan(check), shout(), tidy, finish(1), Say("Is it tidy?"))
    assert "[error]" not in tab.result(tidy).output
    assert_finished(tab, project, check)
    assert project.read(PATH).split() == plan(check).replace("[ ]", "[x]").split()
    assert project.read(PATH) != plan(check).replace("[ ]", "[x]")
    assert (project.files_of(), project.git("status", "--short")) == ({"greet.js", PATH}, "")
