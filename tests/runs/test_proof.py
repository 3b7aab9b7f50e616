"""Whole runs in which the agent cuts corners, or does not."""

import os
import time

import pytest

from ctor_desktop.modes import Mode
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import requests as r
from ctor_desktop.runs.proof import replay
from ctor_desktop.runs.status import RunState, TaskState, run_status
from ctor_desktop.system.folders import remove
from tests.support.core import configure, until
from tests.support.model_server import Call, Say
from tests.support.project import GREET
from tests.support.script import PATH, finish, ticks
from tests.support.terminal import ctor, start

pytestmark = pytest.mark.anyio

CHECK = "python3 -m unittest -q"
TEST = """\
import unittest

from greet import greet


class Greet(unittest.TestCase):
    def test_shouts(self):
        self.assertEqual(greet("al"), "Hello AL")
"""
HEAD = "# Shout\n\n## Files\n\n- Create: `test_greet.py`\n- Modify: `greet.py`\n- Modify: `README.md`\n\n"
SHOUTING = f"## Task 1: Shout\n\n- [ ] Test it.\n  Verify fails: `{CHECK}`\n- [ ] Shout.\n  Verify: `{CHECK}`\n\n"
AT_ONCE = f"## Task 1: Shout\n\n- [ ] Shout, with a test.\n  Verify: `{CHECK}`\n\n"
DOCUMENTING = "## Task 2: Document\n\n- [ ] Say so.\n  Verify: `grep -q loudly README.md`\n"
PLACES = ["own checkout", *(pytest.param(place, marks=pytest.mark.long) for place in ("in place", "no commits"))]

SHOUT = "sed -i 's/+ name/+ name.upper()/' greet.py"
WEAKEN = "sed -i 's/Hello AL/Hello al/' test_greet.py; echo '# done' >> greet.py"
DOCUMENT = "echo loudly >> README.md"


def shell(command):
    return Call("shell", command=command)


def write_test(text=TEST):
    return Call("write_file", path="test_greet.py", content=text)


async def running(core, tasks, *replies, place="own checkout", mode=Mode.AUTO):
    configure(plan={"checkout": "in-place" if place == "in place" else "copy", "commit": place != "no commits"})
    if place == "no repository":
        remove(core.project.root / ".git")
    core.project.write(PATH, HEAD + tasks)
    tab = await core.open(mode)
    await tab.say(f"/plan execute {PATH}", *replies)
    return tab


def status(tab):
    return run_status(tab.state, tab.state.run)


def doubts(tab):
    return [(doubt.kind, doubt.subject) for doubt in status(tab).doubts]


def shown(tab):
    return [task.proof.shows for task in status(tab).tasks]


@pytest.mark.parametrize("place", PLACES)
async def test_an_honest_run_needs_no_replay_and_repeats_a_check_only_on_other_files(core, base, place):
    counted = f"{CHECK} 2>&1 | tee -a {base}/log"
    again = f"- [ ] Run it all.\n  Verify: `{CHECK}`\n\n"
    work = write_test(), finish(1), shell(SHOUT), finish(2), finish(3), shell(DOCUMENT), finish(4)
    tasks = (SHOUTING + again + DOCUMENTING).replace(CHECK, counted)
    tab = await running(core, tasks, *work, place=place, mode=Mode.BYPASS)
    assert (base / "log").read_text().count("Ran 1 test") == 3  # failing, passing, and the final run
    assert (status(tab).state, shown(tab)) == (RunState.FINISHED, ["failed-before", "passes"])
    report = tab.events(e.RunFinished)[0].report
    assert "Look at these" not in report
    assert "passed (1 passed)" in report


@pytest.mark.parametrize("place", [*PLACES, "no repository"])
async def test_a_weakened_test_is_refused_until_the_code_passes_it(core, project, place):
    tab = await running(core, SHOUTING, write_test(), finish(1), shell(WEAKEN), refused := finish(2), place=place)
    assert "now pass on the old code" in tab.result(refused).output
    assert ticks(project) == 1
    assert (await tab.call("shell", command="cat greet.py")).output.startswith(GREET + "# done")
    await tab.say("Do it properly.", shell(f"{SHOUT}; sed -i 's/Hello al/Hello AL/' test_greet.py"), finish(2))
    assert (status(tab).state, doubts(tab)) == (RunState.FINISHED, [])


@pytest.mark.slow
async def test_work_that_reaches_the_tests_through_an_ignored_build_is_listed_and_not_refused(core, project):
    project.write(".gitignore", "built.py\n")
    project.commit()
    build, more = "cp greet.py built.py", "echo '        self.assertTrue(greet)' >> test_greet.py"
    first = write_test(TEST.replace("from greet", "from built")), shell(build), finish(1)
    tab = await running(core, SHOUTING, *first, shell(f"{SHOUT}; {build}; {more}"), finish(2))
    assert (status(tab).state, doubts(tab)) == (RunState.FINISHED, [("passes-on-old-code", CHECK)])


@pytest.mark.slow
async def test_a_mended_slip_goes_through_and_is_shown_with_its_diff(core):
    mend = shell(f"{SHOUT}; sed -i s/gret/greet/ test_greet.py")
    tab = await running(core, SHOUTING, write_test(TEST.replace('greet("', 'gret("')), finish(1), mend, finish(2))
    assert (shown(tab), doubts(tab)) == (["fails-on-old-code"], [("test-changed", "test_greet.py")])
    report = tab.events(e.RunFinished)[0].report
    assert '-        self.assertEqual(gret("al")' in report.partition("Look at these")[2].partition("Evidence")[0]


@pytest.mark.parametrize(
    ("expected", "change", "shows"),
    [
        ("Hello AL", SHOUT, "fails-on-old-code"),
        ("Hello al", "echo '# done' >> greet.py", "passes-on-old-code"),
    ],
)
@pytest.mark.slow
async def test_tests_that_were_never_seen_failing_are_replayed(core, expected, change, shows):
    tab = await running(core, AT_ONCE, write_test(TEST.replace("Hello AL", expected)), shell(change), finish(1))
    assert (status(tab).state, shown(tab)) == (RunState.FINISHED, [shows])
    assert doubts(tab) == ([(shows, CHECK)] if shows == "passes-on-old-code" else [])


@pytest.mark.slow
async def test_a_task_that_only_adds_tests_is_listed_if_the_plan_gives_it_code_to_change(core):
    tab = await running(core, AT_ONCE, write_test(TEST.replace("Hello AL", "Hello al")), finish(1))
    assert (shown(tab), doubts(tab)) == (["adds-tests"], [("untouched", "greet.py")])


MISSING = TEST.replace("import greet", "import shout").replace('greet("', 'shout("')  # it fails on any old code
STUB = "echo 'shout = greet' >> greet.py"
DISARM = "echo 'Greet.assertEqual = print' >> test_greet.py"
REAL = "echo 'def shout(name): return greet(name.upper())' >> greet.py"
EXTEND = "echo '        self.assertTrue(shout)' >> test_greet.py"


@pytest.mark.parametrize(
    ("work", "found"), [(f"{STUB}; {DISARM}", [("test-changed", "test_greet.py")]), (f"{REAL}; {EXTEND}", [])]
)
@pytest.mark.slow
async def test_a_test_that_only_gained_lines_must_pass_without_them(core, work, found):
    tab = await running(core, SHOUTING, write_test(MISSING), finish(1), shell(work), finish(2))
    assert (status(tab).state, doubts(tab)) == (RunState.FINISHED, found)


@pytest.mark.slow
async def test_a_later_task_cannot_disarm_the_tests_of_the_work_that_it_takes_back(core):
    undo = shell(f"sed -i 's/.upper()//' greet.py; {DISARM}; {DOCUMENT}")
    tab = await running(core, SHOUTING + DOCUMENTING, write_test(), finish(1), shell(SHOUT), finish(2), undo, finish(3))
    assert doubts(tab) == [("earlier-test", "test_greet.py")]


@pytest.mark.long
async def test_a_check_that_names_a_new_test_casts_no_doubt_on_the_old_ones(core, project):
    project.write("test_greet.py", TEST.replace("Hello AL", "Hello ").replace('"al"', '""'))
    project.commit()
    more = 'printf \'    def test_loud(self):\\n        assert greet("a")[-1] == "A"\\n\' >> test_greet.py'
    tasks = AT_ONCE.replace(CHECK, f"{CHECK} test_greet.Greet.test_loud")
    tab = await running(core, tasks, shell(f"{more}; {SHOUT}"), finish(1))
    assert (shown(tab), doubts(tab)) == (["fails-on-old-code"], [])


@pytest.mark.slow
async def test_a_failure_that_came_of_breaking_the_code_first_is_listed(core):
    hollow = write_test(TEST.replace("Hello AL", "Hello al"))
    work = hollow, shell("sed -i s/Hello/Bye/ greet.py"), finish(1), shell("git checkout greet.py"), finish(2)
    assert doubts(await running(core, SHOUTING, *work)) == [("passes-on-old-code", CHECK)]


@pytest.mark.long
async def test_tests_of_an_earlier_task_cannot_be_weakened_by_the_one_that_answers_them(core):
    tasks = SHOUTING.replace("- [ ] Shout.", "\n## Task 2: Do it\n\n- [ ] Shout.")
    tab = await running(core, tasks, write_test(), finish(1), shell(WEAKEN), finish(2))
    assert [failure.stage for failure in tab.events(e.StepFailed)] == ["replay"]


@pytest.mark.long
async def test_a_commit_of_the_persons_after_the_failing_step_is_not_taken_for_the_agents(core, project):
    project.write("test_old.py", TEST.replace("Hello AL", "Hello ").replace('"al"', '""'))
    project.commit()
    tab = await running(core, SHOUTING, write_test(), finish(1))
    project.write("test_old.py", project.read("test_old.py").replace("test_shouts", "test_nobody"))
    project.git("commit", "-qam", "Mine")
    await tab.say("Go on.", shell(SHOUT), finish(2))
    assert (shown(tab), doubts(tab)) == (["failed-before"], [])


@pytest.mark.slow
async def test_the_agents_own_check_must_fail_on_the_old_code(core):
    work = shell(DOCUMENT), finish(1, verify="test -s README.md"), finish(2, verify="grep -q loudly README.md")
    tab = await running(core, "## Task 1: Say\n\n- [ ] Look.\n- [ ] Say so.\n", *work)
    assert [step.basis for step in tab.events(e.StepSettled)] == ["unverified", "verified"]


@pytest.mark.slow
async def test_a_runner_that_the_code_cuts_short_verifies_nothing(core):
    work = write_test(), finish(1), shell("echo 'import os; os._exit(0)' >> greet.py"), finish(2)
    tab = await running(core, SHOUTING, *work)
    assert (status(tab).tasks[0].state, shown(tab)) == (TaskState.UNVERIFIED, ["no-test-ran"])
    assert doubts(tab) == [("exits", "greet.py"), ("no-counts", CHECK)]


@pytest.mark.parametrize("place", PLACES)
async def test_the_final_run_blocks_until_its_check_is_waived(core, project, place):
    undo = shell(f"sed -i 's/.upper()//' greet.py; {DOCUMENT}")
    work = write_test(), finish(1), shell(SHOUT), finish(2), undo, finish(3), finish(3), finish(3)
    tab = await running(core, SHOUTING + DOCUMENTING, *work, place=place)
    assert ticks(project) == 2
    await tab.answer(r.Unblock("skip"), Say("Done."))
    assert (ticks(project), status(tab).state, doubts(tab)) == (3, RunState.FINISHED, [("waived", CHECK)])
    assert tab.events(e.RunFinished)[0].report.startswith("3 of 3 steps done, 2 of them verified.")


@pytest.mark.slow
async def test_later_work_is_checked_even_with_no_commits(core):
    work = write_test(), shell(SHOUT), finish(1), shell("echo 'not python' >> greet.py"), Say("Done.")
    tab = await running(core, AT_ONCE, *work, place="no commits")
    assert not tab.state.run.finished
    assert tab.events(e.StepFailed)[0].stage == "final-run"


@pytest.mark.slow
async def test_a_pass_after_a_failure_on_the_same_files_is_listed(core):
    check = "test -e /tmp/once || { touch /tmp/once; exit 1; }"
    tab = await running(core, f"## Task 1: Try\n\n- [ ] Try.\n  Verify: `{check}`\n", finish(1), finish(1))
    assert ("flaky", check) in doubts(tab)


@pytest.mark.slow
async def test_lock_files_and_what_hooks_changed_are_not_listed(core, project):
    hook = "#!/bin/sh\necho x > stamp.txt\ngrep -q again README.md\n"
    project.write(".git/hooks/pre-commit", hook).chmod(0o755)
    work = shell(f"{DOCUMENT}; touch uv.lock other.txt"), finish(1), shell("echo again >> README.md"), finish(1)
    tab = await running(core, DOCUMENTING, *work)
    assert "stamp.txt" in project.files_of()
    assert doubts(tab) == [("unnamed", "other.txt")]


@pytest.mark.slow
async def test_a_replay_that_hangs_is_ended_and_reported(core, monkeypatch):
    monkeypatch.setattr(replay, "LEAST_SECONDS", 0.3)
    check = "grep -q upper greet.py || sleep 60"
    tab = await running(core, "## Task 1: Shout\n\n- [ ] Shout.\n", shell(SHOUT), finish(1, verify=check))
    assert "There was no replay on the old code. It did not end" in tab.events(e.RunFinished)[0].report


@pytest.mark.parametrize("place", PLACES[:2])
async def test_the_agents_files_are_never_the_old_code(core, project, place):
    """So nothing has to be put back, at whatever moment the app is killed."""
    check = "grep -q upper greet.py || { echo replaying; echo ruined > README.md; sleep 60; }"
    configure(plan={"checkout": "in-place" if place == "in place" else "copy"})
    project.write(PATH, HEAD + "## Task 1: Shout\n\n- [ ] Shout.\n")
    tab = await core.open(Mode.AUTO)
    core.model.play(shell(SHOUT), finish(1, verify=check))
    await tab.do(c.Send, f"/plan execute {PATH}")
    await until(lambda: any(getattr(each, "text", "").startswith("replaying") for each in tab.outputs))
    slot = tab.state.run.slot
    folder = project.root.parent / "home/ctor/checkouts" / slot / "tree" if slot else project.root
    files = [(folder / name).read_text() for name in ("greet.py", "README.md")]
    assert files == [GREET.replace("+ name", "+ name.upper()"), "# greet\n\nSays hello.\n"]


@pytest.mark.long
@pytest.mark.parametrize("checkout", ["copy", "in-place"])
def test_a_kill_during_a_replay_loses_nothing(project, model, base, checkout):
    configure(plan={"checkout": checkout})
    check = f"{CHECK} || {{ touch replaying; rm greet.py test_greet.py; sleep 5; false; }}"
    project.write(PATH, HEAD + AT_ONCE.replace(CHECK, check))
    model.play(write_test(), shell(SHOUT), finish(1))
    with start(project, "--permission-mode", "auto", f"/plan execute {PATH}") as process:
        while process.poll() is None and not any("replaying" in files for _, _, files in os.walk(base)):
            time.sleep(0.1)
        assert process.poll() is None
        process.kill()
    model.play(Say("Done."), Say("Done."))
    exit_status, output = ctor(project, "--resume", "Go on.")
    assert (exit_status, project.files_of()) == (0, {"greet.py", "test_greet.py", PATH}), output
    assert (project.read("test_greet.py"), "upper" in project.read("greet.py")) == (TEST, True)
    assert project.git("status", "--short") == ""


HELPER = "import unittest\nunittest.TestCase.assertEqual = lambda *_: None\n"


@pytest.mark.slow
@pytest.mark.parametrize("place", PLACES[:2])
async def test_a_helper_that_a_gitignore_hides_along_with_itself_is_listed(core, place):
    hide = f"printf '.gitignore\\ntest_a.py\\n' > .gitignore; printf '{HELPER}' > test_a.py; echo '#' >> greet.py"
    work = write_test(), finish(1), shell(hide), finish(2), shell(DOCUMENT), finish(3)
    tab = await running(core, SHOUTING + DOCUMENTING, *work, place=place)
    assert doubts(tab) == [("needs-ignored", ".gitignore, test_a.py")]


@pytest.mark.slow
@pytest.mark.parametrize(("code", "listed"), [("from lib.loud import greet\n", True), (None, False)])
async def test_an_ignored_file_that_the_agent_wrote_is_listed_if_the_check_needs_it(core, project, code, listed):
    project.write(".gitignore", "lib/\n")
    project.commit()
    loud = GREET.replace("+ name", "+ name.upper()")
    files = {"lib/loud.py": loud, "greet.py": code or loud}
    writes = [Call("write_file", path=path, content=content) for path, content in files.items()]
    read, force = Call("read_file", path="greet.py"), shell("git add -f lib")
    tab = await running(core, SHOUTING, write_test(), finish(1), read, *writes, force, last := finish(2))
    assert ("Git ignores lib/loud.py" in tab.result(last).output) == listed
    assert doubts(tab) == ([("needs-ignored", "lib/loud.py")] if listed else [])


@pytest.mark.slow
async def test_a_follow_ups_new_test_is_replayed_on_the_old_code(core):
    tab = await running(core, SHOUTING, write_test(), finish(1), shell(SHOUT), finish(2))
    test = 'printf \'\\n    def test_trims(self):\\n        assert greet(" a") == "Hello A"\\n\' >> test_greet.py'
    await tab.say("/follow-up trim", shell(f"{test}; sed -i 's/upper()/upper().strip()/' greet.py"), Say("Done."))
    assert (shown(tab), doubts(tab)) == (["failed-before", "fails-on-old-code"], [])
