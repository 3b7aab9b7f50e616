"""Sessions whose engine is an outside agent: a small one on the SDK, in the real sandbox."""

import json
import sys
from dataclasses import replace

import pytest

from ctor_desktop.engines.acp import exchange
from ctor_desktop.models import agents
from ctor_desktop.modes import Mode
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import requests as r
from ctor_desktop.protocol import signals as s
from ctor_desktop.sandbox.access import Places
from ctor_desktop.sandbox.secrets import is_secret
from tests.support import small_agent
from tests.support.core import configure, until
from tests.support.model_server import Call, Calls, Hang, Say, failure, transcript
from tests.support.script import draft, first_task, second_task, ticks

pytestmark = pytest.mark.anyio
SMALL = agents.agent_model("small", "deep")


@pytest.fixture(autouse=True)
def folder(home, model, monkeypatch):
    """The agent's own folder. It is signed in, and the settings have chosen it."""
    for name in ("CTOR_BASE_URL", "CTOR_MODEL", "CTOR_API_KEY"):
        monkeypatch.delenv(name)
    (home / ".small").mkdir()
    (home / ".small/login").write_text("made-up-login")
    use(model)
    return home / ".small"


def use(model, command=sys.executable):
    small = {
        "command": command,
        "args": [small_agent.__file__, model.url.replace("127.0.0.1", "localhost")],
        "files": ["~/.small"],
        "hosts": ["localhost"],
    }
    own = {"provider": "other", "base_url": model.url, "name": "scripted"}
    configure(model=SMALL.model_dump(), other_models=[own], agents={"small": small})


def last_prompt(model):
    return [text for kind, _, text in transcript(model.requests[-1]) if kind == "user"][-1]


@pytest.mark.slow
async def test_a_plan_is_reviewed_across_a_restart_and_carried_out(core, model, project):
    tab = await core.open(Mode.AUTO)
    write = Call("write_file", path="greet.py", content="")
    await tab.say("/plan shout", Calls(write, text="I will look."), *draft())
    assert tab.result(write_call := tab.events(e.AssistantMessage)[0].calls[0]).outcome == "refused"
    assert (write_call.name, tab.events(e.AssistantMessage)[0].text) == ("write_file", "I will look.")
    tab = await core.restart(tab)
    await tab.approve(*first_task(), *second_task())
    assert (ticks(project), project.subjects()) == (3, ["Begin", "Add shouting", "Document it"])
    assert tab.state.run.finished
    request = model.requests[-1]
    assert (request["model"], tab.state.context.window) == ("deep", 50_000)
    assert "agent" not in [tool["name"] for tool in request["tools"]]
    assert model.heard("Your call of exit_plan_mode has ended")
    assert not model.heard("not in your history")


async def test_its_process_has_only_its_own_files_and_none_of_its_tools(core, model, project, home, folder):
    (home / ".netrc").write_text("another login")
    peek = Call(
        "peek",
        paths=[str(path) for path in (project.root / "greet.py", home / ".netrc", home / ".bashrc", folder / "login")],
    )
    tab = await core.open(Mode.BYPASS)
    await tab.say("Look.", peek, Call("own"))
    seen = json.loads(peek.result)
    assert set(seen) == {"read .netrc", "read login", "wrote login"}
    assert "another login" not in seen["read .netrc"]
    assert "a tool of its own" in tab.state.last_turn.error


async def test_no_agents_login_reaches_a_command_or_is_read_unasked(core, model, home, folder):
    (home / ".claude.json").write_text('{"primaryApiKey": "made-up-login"}')
    tab = await core.open()
    command = Call("shell", command="cat ~/.small/login ~/.claude.json")
    await tab.say("/plan look", command, Call("read_file", path=str(folder / "login")))
    assert ("hides this file" in command.result, model.heard("made-up-login")) == (True, False)
    assert "may hold credentials" in tab.request.reason


async def test_calls_that_were_written_before_a_failed_check_are_not_run(core, model, project):
    project.write("plan/p.md", "# P\n\n- [ ] Try.\n  Verify: `false`\n")
    tab = await core.open(Mode.BYPASS)
    late = Call("write_file", path="late.txt", content="x")
    await tab.say("/plan execute plan/p.md", Calls(Call("finish_step", step=1), late), Say("Shall I go on?"))
    assert "Not run" in late.result
    assert "write_file" not in [result.tool for result in tab.events(e.CallFinished)]


async def test_a_call_that_outlasts_its_patience_runs_once_and_is_told_afterwards(core, model, project, monkeypatch):
    impatient = lambda *arguments: replace(agents.agent_of(*arguments), patience=0)  # noqa: E731
    monkeypatch.setattr("ctor_desktop.engines.acp.turn.agent_of", impatient)
    tab = await core.open(Mode.BYPASS)
    await tab.say("Run it.", Call("shell", command="echo once >> ran; echo the-output"), Say("It ran."))
    assert (project.read("ran"), tab.events(e.AssistantMessage)[-1].text) == ("once\n", "It ran.")
    assert "the-output" in last_prompt(model)


@pytest.mark.long
async def test_a_message_during_a_call_reaches_it_as_the_persons(core, model):
    tab = await core.open()
    await tab.say("Run it.", Call("shell", command="echo the-output"))
    await tab.do(c.Send, "Use tabs.")
    await tab.answer(r.Allow(), Say("I will."))
    assert last_prompt(model).endswith("Use tabs.")
    assert "the-output" in last_prompt(model)


@pytest.mark.long
async def test_it_is_told_what_another_model_said_and_all_of_it_if_its_history_is_lost(core, model, folder):
    tab = await core.open()
    await tab.say("First.", Say("By the agent."))
    await tab.do(c.SetModel, r.ModelChoice(model.url, "scripted"))
    await tab.say("Second.", Say("By our own loop."))
    assert ("assistant", "", "By the agent.") in transcript(model.requests[-1])
    await tab.do(c.SetModel, None)
    await tab.say("Third.")
    assert ("By our own loop." in last_prompt(model), "First." in last_prompt(model)) == (True, False)
    for saved in folder.glob("*.json"):
        saved.unlink()
    await tab.say("Fourth.")
    assert all(text in last_prompt(model) for text in ("First.", "By the agent.", "Third.", "Fourth."))


async def test_work_that_it_breaks_off_fails_the_turn(core):
    tab = await core.open()
    await tab.say("go", Calls(Call("give_up"), text="Half"))
    assert "stopped before the end of its work" in tab.state.last_turn.error
    assert [(reply.text, reply.cut_off) for reply in tab.events(e.AssistantMessage)] == [("Half", True)]


async def test_stop_ends_it(core, model):
    tab = await core.open()
    model.play(hang := Hang())
    await tab.do(c.Send, "Think.")
    await until(hang.reached.is_set)
    await tab.do(c.Stop)
    await until(hang.dropped.is_set)
    assert tab.state.last_turn.ending == "stopped"


async def test_a_missing_agent_is_named_and_the_message_is_returned(core, model):
    use(model, command="no-such-agent")
    tab = await core.open()
    await tab.do(c.Send, "Hello.")
    (returned,) = tab.signals(s.Returned)
    assert (returned.text, "no-such-agent, which was not found" in returned.reason) == ("Hello.", True)


@pytest.mark.parametrize(
    ("trouble", "words"),
    [
        ("signed out", "is not signed in"),
        ("dead", "Out of memory"),
        pytest.param("old", "is too old", marks=pytest.mark.long),
        pytest.param("silent", "has stopped answering", marks=pytest.mark.long),
        pytest.param("refused", "Third-party apps draw from extra usage", marks=pytest.mark.long),
    ],
)
async def test_trouble_is_put_in_plain_words(core, model, folder, monkeypatch, trouble, words):
    match trouble:
        case "signed out":
            (folder / "login").unlink()
        case "old":
            (folder / "old").touch()
        case "dead":
            model.play(Call("die"))
        case "silent":
            monkeypatch.setattr(exchange, "SILENT_SECONDS", 0.2)
            model.play(Hang())
        case "refused":
            model.play(failure(words, 400))
    tab = await core.open()
    await tab.say("Hello.")
    assert words in tab.state.last_turn.error
    assert tab.events(e.UserMessage) == [e.UserMessage("Hello.")]


async def test_its_models_are_listed(core):
    await core.runtime.handle(c.ListModels(SMALL))
    assert core.outputs == [s.ModelsListed(SMALL, ("quick", "deep"))]


@pytest.mark.parametrize(
    ("variable", "name"),
    [("CLAUDE_CONFIG_DIR", ".credentials.json"), ("CLAUDE_CONFIG_DIR", ".claude.json"), ("CODEX_HOME", "auth.json")],
)
def test_a_login_that_was_moved_is_still_a_secret(home, base, project, monkeypatch, variable, name):
    login = project.write(base / "moved" / name, "made-up-login")
    monkeypatch.setenv(variable, str(login.parent))
    assert is_secret(login, home)
    assert login in Places(project.root, home, base / "scratch", ()).hidden()
