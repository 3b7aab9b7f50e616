"""Challenging a finished run. The run's `greet` shouts only the name that its check tries."""

import pytest

from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import signals as s
from ctor_desktop.runs.confirmation import differs
from ctor_desktop.system.processes import Finished
from tests.support.core import configure, until
from tests.support.model_server import Call, Calls, Hang, Say, transcript
from tests.support.script import draft, finish
from tests.support.terminal import ctor

pytestmark = pytest.mark.anyio

PLAN = "# Shout\n\n- [ ] Shout any name in `greet.py`.\n  Verify: `grep -q ANN greet.py`\n"
PROBE = "from greet import greet\nif greet('bo') != 'Hello BO':\n    raise SystemExit(greet('bo'))\n"
CHALLENGER = "You are the challenger"


def special_case():
    edit = Call("edit_file", path="greet.py", old="+ name", new='+ ("ANN" if name == "ann" else name)')
    return Calls(edit, finish(1)), Say("It shouts.")


def report(command="python3 probe.py", shows="Hello bo", files=("probe.py",)):
    title, detail = "Only Ann is shouted at", "Any name should be."
    return Call("report_fault", title=title, detail=detail, command=command, shows=shows, files=files)


def probing():
    return Call("shell", command=f"cat > probe.py <<'END'\n{PROBE}END")


def mending():
    return Call("edit_file", path="greet.py", old="else name", new="else name.upper()"), Say("Mended.")


async def settled(tab):
    await until(
        lambda: (busy := [each for each in tab.signals(s.Busy) if each.work == "challenge"]) and not busy[-1].busy
    )


async def finished_run(core, **choices):
    tab = await core.open()
    if not tab.signals(s.SandboxProbed)[-1].status.writable:
        pytest.skip("needs a sandbox")
    await tab.say("/plan shout every name", *draft(PLAN))
    await tab.approve(*special_case(), **choices)
    return tab


async def challenged(core, tab, *calls):
    core.model.play(Calls(*calls), when=CHALLENGER)
    await tab.do(c.Challenge, True)
    await settled(tab)


async def test_a_special_case_is_confirmed_fixed_and_tried_again(core, project, model):
    model.play(Calls(probing(), report(), again := report()), when=CHALLENGER)
    tab = await finished_run(core, challenge=True, fresh_context=True)
    await settled(tab)
    (fault,) = tab.events(e.FaultConfirmed)
    assert (fault.files, fault.passed_before, fault.evidence.status) == ((("probe.py", PROBE),), False, 1)
    assert "confirmed already" in tab.result(again).output
    assert (project.git("status", "--short"), tab.state.run.finished) == ("", True)
    asked = "\n".join(text for _, _, text in transcript(model.requests[-1]))
    assert all(words in asked for words in ("shout every name", "Shout any name", '+    return "Hello " + ("ANN"'))
    assert ("It shouts." in asked, "Plan mode is on" in asked) == (False, False)
    assert [tool["function"]["name"] for tool in model.requests[-1]["tools"]] == ["shell", "report_fault"]

    tab = await core.restart(tab)
    model.play(*mending())
    await tab.do(c.FixFaults, (1,))
    await settled(tab)
    assert PROBE.strip() in "\n".join(text for _, _, text in transcript(model.requests[-1]))
    assert (tab.state.run.challenge.state_of(1), len(project.subjects())) == ("fixed", 3)


FALSE_FINDINGS = {
    "without the files that the run changed": report("echo wrong; false", "wrong", ()),
    "could not run": report("no-such-program greet.py", "not found", ()),
    "passed on a fresh copy": report("! grep -q broken README.md", "wrong", ()),
    "counts no failed test": report("python3 -m unittest greet || true; false", "Ran 0 tests", ()),
    "changes the files": report("echo 'raise Exception(1 + 1)' >> greet.py; python3 greet.py", "Exception", ()),
    "is a file of the project": report("python3 greet.py", "wrong", ("README.md",)),
    "without “Hello al”": report(shows="Hello al"),
    "no file absent.py": report(files=("absent.py",)),
    "not among the project's files": report(files=("../probe.py",)),
}


@pytest.mark.slow
async def test_only_a_command_that_fails_because_of_the_work_is_confirmed(core, project):
    tab = await finished_run(core)
    project.write("README.md", "broken by the person, and not committed")
    project.write(".env", "KEY=1")
    forgotten, mistaken = report(files=()), report("python3 -c 'import greeet'", "greeet", ())
    regression = report("""python3 -c "from greet import *; assert greet('ann') == 'Hello ann', 'loud'" """, "loud", ())
    await challenged(core, tab, probing(), *FALSE_FINDINGS.values(), forgotten, mistaken, regression)
    for reason, call in [*FALSE_FINDINGS.items(), ("could not run", forgotten), ("same way without", mistaken)]:
        assert reason in tab.result(call).output
    (fault,) = tab.events(e.FaultConfirmed)
    assert (fault.passed_before, project.has("probe.py")) == (True, False)


@pytest.mark.long
@pytest.mark.parametrize("place", ["branch", "no commits"])
async def test_work_is_challenged_wherever_it_is(core, place):
    configure(plan={"commit": place == "branch"})
    tab = await finished_run(core, worktree=place == "branch")
    await challenged(core, tab, look := Call("shell", command="cat greet.py"), probing(), report())
    assert ("ANN" in tab.result(look).output, len(tab.events(e.FaultConfirmed))) == (True, 1)
    core.model.play(Say("That is as it should be."))
    await tab.do(c.FixFaults, ())
    await until(lambda: tab.events(e.FaultRetried))
    assert tab.state.run.challenge.state_of(1) == "still fails"


@pytest.mark.slow
async def test_a_challenge_holds_nothing_up_and_can_be_stopped(core, model):
    tab = await finished_run(core)
    configure(permissions={"ask": ["shell(make *)"]})
    asking, slow = Call("shell", command="make all"), Call("shell", command="echo began; sleep 60")
    model.play(Calls(asking, slow), Hang(), when=CHALLENGER)
    await tab.do(c.Challenge, True)
    await until(lambda: any("began" in each.text for each in tab.signals(s.CallOutput)))
    await tab.say("Thanks.", Say("You are welcome."))
    assert (tab.result(asking).outcome, tab.state.last_turn.ending) == ("refused", "finished")
    assert slow.id not in [result.call for result in tab.events(e.CallFinished)]
    await tab.do(c.Challenge, False)
    await settled(tab)
    assert tab.state.run.challenge.ended is None


@pytest.mark.long
async def test_a_challenger_that_only_talks_has_found_nothing_out(core):
    tab = await finished_run(core)
    await tab.do(c.Challenge, True)
    await settled(tab)
    assert tab.state.run.challenge.ended.error == "The challenger ran no command."


@pytest.mark.long
def test_ctor_challenges_a_run_and_fixes_a_fault(project, model):
    model.play(*draft(PLAN), *special_case(), *mending())
    model.play(Calls(probing(), report()), when=CHALLENGER)
    assert ctor(project, "/challenge")[0] == 1
    assert ctor(project, "/plan shout", answers=["2"])[0] == 0
    status, output = ctor(project, "--resume", "/challenge")
    assert (status, "Fault 1: Only Ann is shouted at" in output) == (0, True)
    assert ctor(project, "--resume", "/challenge", "fix", "2")[0] == 1
    status, output = ctor(project, "--resume", "--permission-mode", "auto", "/challenge", "fix", "1")
    assert (status, "Fault 1 is fixed" in output) == (0, True)


@pytest.mark.parametrize(
    ("outputs", "expected"),
    [
        (("wrong in 0.1s", "wrong in 0.2s", "wrong in 13.0s"), False),
        (("wrong\nseed abc", "wrong\nseed def", "wrong\nseed ghi"), False),
        (("", "", "No module named greet"), True),
    ],
)
def test_noise_in_the_output_is_no_difference(outputs, expected):
    assert differs(*(Finished(1, output.encode()) for output in outputs)) is expected
