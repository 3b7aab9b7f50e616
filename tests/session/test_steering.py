from pathlib import Path

import pytest

from ctor_desktop.modes import Mode
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import signals as s
from ctor_desktop.protocol.requests import Approve
from ctor_desktop.session.errors import Declined
from ctor_desktop.session.steering import check_slash_word
from ctor_desktop.system import awake
from tests.support.core import until
from tests.support.model_server import Call, Calls, Say, failure, transcript
from tests.ui.story import PATH, PLAN, drafting, first_task, second_task

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("/paln add a flag", "There is no command /paln. Did you mean /plan?"),
        ("/deplyo now", "Did you mean /deploy?"),
        ("/plan加一個功能", "There is no command"),
        ("/compact the tests", "/compact takes nothing after it."),
        ("/" + "x" * 5000, "There is no command"),
    ],
    ids=lambda text: text[:20],
)
def test_an_unknown_command_is_not_prose(text, problem):
    with pytest.raises(Declined) as caught:
        check_slash_word(text, ["deploy"])
    assert problem in str(caught.value)


@pytest.mark.parametrize(
    "text", ["/deploy now", "/api/users is slow", "/setup.py fails", "/usr is full", "// why?", "/"]
)
def test_a_path_or_a_skill_may_start_a_message(text):
    assert check_slash_word(text, ["deploy"]) is None


async def waiting_command(tab, model, *then):
    """Start a turn whose command waits until the file `go` is there."""
    model.play(Call("shell", command="echo on; until [ -e go ]; do sleep 0.02; done"), *then)
    await tab.do(c.Send, "Work.")
    await until(lambda: tab.signals(s.CallOutput))


async def test_a_message_waits_for_the_next_request_and_can_be_taken_back(core, model, project):
    tab = await core.open(Mode.BYPASS)
    await waiting_command(tab, model, Say("Heeded."))
    await tab.do(c.Send, "Never mind @README.md")
    await tab.do(c.Send, "Use tabs in @greet.py")
    first, second = tab.state.unsent
    await tab.do(c.TakeBack, first)
    assert (list(tab.state.unsent), tab.signals(s.Returned)[-1].text) == ([second], "Never mind @README.md")
    project.write("go", "")
    await tab.rest()
    said = "\n".join(text for _, _, text in transcript(model.requests[-1]))
    assert (
        said.index("while you were at work") < said.index("Use tabs in @greet.py") < said.index("mentioned `greet.py`")
    )
    assert not model.heard("Never mind")
    assert not model.heard("mentioned `README.md`")
    await tab.do(c.TakeBack, second)
    assert "has that message already" in tab.signals(s.Notice)[-1].text


async def test_a_waiting_message_outlasts_stop_and_a_restart_and_keeps_its_place(core, model):
    tab = await core.open(Mode.BYPASS)
    await waiting_command(tab, model)
    await tab.do(c.Send, "First")
    await tab.do(c.Stop)
    tab = await core.restart(tab)
    assert [message.text for message in tab.state.unsent.values()] == ["First"]
    await tab.say("Second", Say("Both."))
    assert "\n\n".join(text for _, _, text in transcript(model.requests[-1])).endswith("First\n\nSecond")
    assert not tab.state.unsent


async def test_the_persons_command_is_shared_and_starts_no_turn(core, model, project):
    tab = await core.open(Mode.PLAN)
    await tab.do(c.Send, "!echo made$((40 + 2)) | tee mine.txt; echo key=$CTOR_API_KEY.; exit 3")
    (finished,) = await until(lambda: tab.events(e.OwnCommandFinished))
    assert (finished.outcome, finished.output) == ("failed", "made42\nkey=.\n[Exit status 3]")
    assert (project.read("mine.txt"), model.requests) == ("made42\n", [])
    await tab.say("Why?", Say("Because."))
    assert model.heard("made42")


async def test_stop_ends_the_persons_command_and_spares_the_review(core, model):
    tab = await core.open()
    await tab.say("/plan add a farewell", *drafting())
    await tab.do(c.Send, "!echo begun; sleep 600")
    await until(lambda: tab.signals(s.CallOutput))
    assert tab.state.can_stop
    await tab.do(c.Stop)
    assert [(each.outcome, each.output) for each in tab.events(e.OwnCommandFinished)] == [
        ("interrupted", "begun\n[Stopped]")
    ]
    assert tab.state.review


@pytest.mark.slow
async def test_steering_a_run_that_waits_out_a_limit_and_keeps_the_computer_awake(
    core, model, project, base, monkeypatch
):
    mark = base / "awake"
    holder = f"trap 'rm {mark}; exit' INT TERM; touch {mark}; sleep 600 & wait"
    monkeypatch.setattr(awake, "inhibitor", lambda _reason: ["sh", "-c", holder])
    tab = await core.open()
    await tab.say("/plan add a farewell", *drafting())
    assert not mark.exists()
    write, finish = first_task()
    model.play(write, failure("Used up.", 429, {"Retry-After": "7200"}))
    await tab.do(c.Respond, next(iter(tab.state.waiting)), Approve(tab.request.digest))
    await until(lambda: tab.signals(s.Retrying) and mark.exists())
    await tab.do(c.Send, "Keep it short.")
    await tab.do(c.Stop)
    await until(lambda: not mark.exists())

    tab = await core.restart(tab)
    await tab.do(c.Send, "!pwd; cat farewell.py")
    (finished,) = await until(lambda: tab.events(e.OwnCommandFinished))
    assert finished.output.startswith(f"{project.root}\ndef farewell")
    await tab.do(c.LocateWork)
    assert Path(tab.signals(s.WorkLocated)[0].folder, "farewell.py").exists()
    assert not (project.root / "farewell.py").exists()

    model.play(failure("Used up.", 429, {"Retry-After": "0"}), finish, *second_task())
    await tab.do(c.Resume)
    await tab.rest()
    assert model.heard("The approved plan still holds")
    assert model.heard("Keep it short.")
    assert tab.state.run.finished


async def test_a_message_does_not_wait_for_the_later_steps_of_one_reply(core, model, project):
    project.write(PATH, PLAN)
    tab = await core.open(Mode.AUTO)
    waiting = Call("shell", command="echo on; until [ -e go ]; do sleep 0.02; done; rm go")
    model.play(Calls(waiting, *first_task(), *second_task()[:-1]), Call("ask_user", questions=[{"question": "How?"}]))
    await tab.do(c.Send, f"/plan execute {PATH}")
    await until(lambda: tab.signals(s.CallOutput))
    await tab.do(c.Send, "Describe it otherwise.")
    await tab.do(c.Send, "!touch go")
    await until(lambda: tab.state.waiting)
    assert model.heard("Describe it otherwise.")
    assert (project.has("farewell.py"), project.has("USAGE.md")) == (True, False)
