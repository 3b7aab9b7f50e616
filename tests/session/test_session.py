import itertools
import shutil

import pytest

from ctor_desktop.app.runtime import Runtime
from ctor_desktop.modes import Mode
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import requests as r
from ctor_desktop.protocol import signals as s
from ctor_desktop.store.settings_file import settings_path
from tests.support.core import until
from tests.support.model_server import Call, Calls, Hang, Say, failure, transcript

pytestmark = pytest.mark.anyio


async def test_a_message_sent_during_a_call_follows_its_result(core, model, project):
    tab = await core.open(Mode.BYPASS)
    model.play(Call("shell", command="touch began; until [ -e go ]; do sleep 0.02; done"))
    await tab.do(c.Send, "first")
    await until(lambda: project.has("began"))
    await tab.do(c.Send, "second")
    await tab.do(c.SetMode, Mode.AUTO)
    project.write("go", "")
    await tab.rest()
    kinds = [(kind, text) for kind, _, text in transcript(model.requests[-1])][-3:]
    assert [kind for kind, _ in kinds] == ["result", "assistant", "user"]  # the roles alternate
    assert kinds[2][1].endswith("\n\nsecond")  # after the note on the mode
    for earlier, later in itertools.pairwise(model.requests):
        assert later["messages"][: len(earlier["messages"])] == earlier["messages"]


async def test_stop_keeps_what_was_streamed(core, model):
    tab = await core.open()
    model.play(hang := Hang("So far"))
    await tab.do(c.Send, "hello")
    await until(lambda: tab.signals(s.Delta))
    await tab.do(c.Stop)
    await until(hang.dropped.is_set)
    assert [(reply.text, reply.cut_off) for reply in tab.events(e.AssistantMessage)] == [("So far", True)]
    await tab.say("again", Say("Back."))
    assert tab.state.last_turn.ending == "finished"


async def test_stop_answers_every_open_call(core, model, project):
    tab = await core.open(Mode.BYPASS)
    calls = Call("shell", command="touch began; sleep 600"), Call("shell", command="touch later")
    model.play(Calls(*calls))
    await tab.do(c.Send, "go")
    await until(lambda: project.has("began"))
    await tab.do(c.Stop)
    await tab.say("again")
    assert [tab.result(call).outcome for call in calls] == ["interrupted"] * 2
    assert (tab.state.last_turn.ending, project.has("later")) == ("finished", False)


async def test_a_failed_turn_can_be_tried_again(core, model):
    tab = await core.open()
    await tab.say("hello", failure("Incorrect API key", 401))
    assert "Incorrect API key" in tab.state.last_turn.error
    await tab.do(c.Resume)
    await tab.rest()
    assert tab.state.last_turn.ending == "finished"
    assert "hello" in str(model.requests[-1])


async def test_a_question_survives_a_restart(core, model):
    tab = await core.open()
    ask = Call("ask_user", questions=[{"question": "Which?", "options": ["a", "b"], "recommended": "a"}])
    await tab.say("hello", ask)
    tab = await core.restart(tab)
    assert tab.request == r.Questions((r.Question("Which?", ("a", "b"), "a"),))
    assert len(model.requests) == 1
    await tab.answer(r.Replies(("neither",)))
    assert ask.result == "Which?\nAnswer: neither"


async def test_the_same_failing_call_pauses_the_turn(core, model):
    tab = await core.open()
    await tab.say("go", *[Call("read_file", path="none") for _ in range(7)])
    assert (type(tab.request), len(model.requests)) == (r.Blocked, 6)
    await tab.answer(r.Unblock("retry"))
    assert (tab.state.waiting, len(model.requests)) == ({}, 8)


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ('{\n"plan": }', "line 2"),
        ('{"permissions": {"denny": []}}', "permissions.denny"),
        ('{"permissions": {"deny": ["shell(rm"]}}', "shell(rm"),
    ],
)
async def test_broken_settings_start_no_turn_and_return_the_message(core, model, text, place):
    tab = await core.open()
    settings_path().write_text(text)
    await tab.say("/plan shout")
    (returned,) = tab.signals(s.Returned)
    assert returned.text == "/plan shout"
    assert "settings.json" in returned.reason
    assert place in returned.reason
    assert (model.requests, settings_path().read_text(), tab.state.mode) == ([], text, Mode.DEFAULT)


async def test_a_vanished_project_keeps_its_history(core, project):
    tab = await core.open()
    await tab.say("hello")
    shutil.rmtree(project.root)
    tab = await core.restart(tab)
    await tab.say("again")
    assert tab.events(e.UserMessage) == [e.UserMessage("hello")]
    assert "is gone" in tab.signals(s.Returned)[0].reason


async def test_one_process_at_a_time_works_in_a_session(core):
    tab, outputs = await core.open(), []
    other = Runtime(outputs.append)
    await other.handle(c.Open(tab.id))
    await tab.do(c.Close)
    await other.handle(c.Open(tab.id))
    await other.close()
    assert [type(output) for output in outputs[:2]] == [s.OpenFailed, s.Opened]


@pytest.mark.parametrize(("files", "wanted"), [(["AGENTS.md", "CLAUDE.md"], "AGENTS.md"), (["CLAUDE.md"], "CLAUDE.md")])
async def test_the_projects_instructions_go_in_once(core, model, project, files, wanted):
    for name in files:
        project.write(name, f"Rule of {name}: 用繁體 $HOME\r\n".encode("utf-16"))
    tab = await core.open()
    await tab.say("one")
    project.write(wanted, "Changed.")
    await tab.say("two")
    system = model.requests[-1]["messages"][0]["content"]
    assert system.endswith(f"Rule of {wanted}: 用繁體 $HOME")
    assert system.count("Rule of") == 1


async def test_instructions_that_lead_to_a_secret_are_left_out(core, model, project):
    project.write(".env", "TOKEN=hush")
    (project.root / "AGENTS.md").symlink_to(".env")
    tab = await core.open()
    await tab.say("hello")
    assert not model.heard("hush")
    assert "AGENTS.md" in tab.events(e.UserNotice)[0].text
