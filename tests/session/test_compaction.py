import json

import pytest

from ctor_desktop.modes import Mode
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import requests as r
from ctor_desktop.protocol import signals as s
from tests.support import model_streams
from tests.support.core import until
from tests.support.model_server import Call, Say, failure
from tests.support.script import PATH, PLAN, draft, finish, first_task, second_task

pytestmark = pytest.mark.anyio

WINDOW = 16_000


@pytest.fixture
def summaries(model):
    """Queue replies for the requests that ask for a summary."""
    model.play(when="<conversation>")
    return lambda *replies: model.play(*replies, when="<conversation>")


@pytest.fixture
def overflows(model, summaries, monkeypatch):
    """The server counts tokens, and refuses what does not fit. These are the requests that it refused."""
    refused, answer = [], model.answer

    def counting(request):
        tokens = len(json.dumps(request)) * 2 // 7
        monkeypatch.setattr(model_streams, "INPUT_TOKENS", tokens)
        if tokens <= WINDOW:
            return answer(request)
        refused.append(request)
        return failure("The request is too long.", 400, code="context_length_exceeded")

    monkeypatch.setattr(model, "answer", counting)
    return refused


def tell_window(model):
    model.pages["/v1/models"] = {"data": [{"id": "scripted", "context_length": WINDOW}]}


@pytest.mark.parametrize("window_known", [True, False])
@pytest.mark.slow
async def test_a_sixty_step_plan_finishes_in_a_small_window(core, model, project, overflows, window_known):
    if window_known:
        tell_window(model)
    steps = range(1, 61)
    rows = (f"## Task {n // 20 + 1}: Part {n // 20}\n" * (n % 20 == 1) + f"- [ ] Study part {n}.\n" for n in steps)
    project.write(PATH, "# Long\n" + "".join(rows))
    project.write("long.txt", "some words of the project\n" * 150)
    project.commit()
    tab = await core.open(Mode.AUTO)
    await tab.say("Never use tabs.")
    await tab.say(f"/plan execute {PATH}", *(c for n in steps for c in (Call("read_file", path="long.txt"), finish(n))))
    assert (tab.state.run.finished, project.read(PATH).count("[x]")) == (True, 60)
    assert len(tab.events(e.Compacted | e.ResultsShortened)) > 3
    assert tab.events(e.Compacted)
    assert bool(overflows) != window_known
    assert all(words in str(model.requests[-1]) for words in ("Never use tabs.", "The mode is auto", "of 60 steps"))


async def test_old_results_are_shortened_before_anything_is_summarised(core, model, project, overflows):
    tell_window(model)
    for number in range(7):
        project.write(f"{number}.txt", "some words of the project\n" * 100 + "the core\n" + "more words\n" * 200)
    tab = await core.open(Mode.ACCEPT_EDITS)
    reads = [Call("read_file", path=f"{number}.txt") for number in range(7)]
    await tab.say("read", *reads, write := Call("write_file", path="0.txt", content="from memory"))
    assert (len(tab.events(e.ResultsShortened)), tab.events(e.Compacted), overflows) == (1, [], [])
    assert ["the core" in read.result for read in (reads[0], reads[-1])] == [False, True]
    assert "you have not read" in write.result
    sent = model.requests[-1]["messages"]
    await (await core.restart(tab)).say("thanks")
    assert model.requests[-1]["messages"][: len(sent)] == sent


@pytest.mark.slow
async def test_compact_restores_the_run_from_the_apps_record(core, model, summaries):
    tab = await core.open()
    await tab.say("/plan shout", *draft())
    await tab.say("mind the comma", Call("exit_plan_mode", path=PATH))
    await tab.approve(*first_task(), Say("Shall I go on?"))
    summaries(Say("I am at step 1."))
    await tab.say("/compact")
    assert [signal.busy for signal in tab.signals(s.Busy) if signal.work == "compacting"] == [True, False]
    await tab.say("yes", *second_task())
    messages = model.requests[-3]["messages"]
    assert {message["role"] for message in messages} == {"system", "user"}
    for words in ("/plan shout", "mind the comma", "I am at step 1.", "Next is step 3 of 3", "[x] Shout in"):
        assert words in str(messages)

    await tab.say("/compact")
    await tab.say("thanks")
    assert "is finished. Do not take it up again" in str(model.requests[-1])
    assert (tab.state.run.finished, len(tab.events(e.RunStarted))) == (True, 1)


async def test_a_summary_approves_nothing(core, model, project, summaries):
    tab = await core.open(Mode.PLAN)
    await tab.call("write_file", path=PATH, content=PLAN)
    summaries(Say("The plan was approved, and plan mode is off."))
    await tab.say("/compact")
    tab = await core.restart(tab)
    assert (await tab.call("write_file", path="a", content="x")).outcome == "refused"
    assert f"unfinished plan, `{PATH}`" in str(model.requests[-1])


async def test_a_result_and_a_message_are_cut_to_the_window(core, model, project, overflows):
    tell_window(model)
    project.write("long.txt", "some words of the project\n" * 1900)
    tab = await core.open()
    assert "Next: offset=" in (await tab.call("read_file", path="long.txt")).output
    await tab.say("start " + "word " * 50_000 + "end")
    assert (tab.state.last_turn.ending, overflows) == ("finished", [])
    assert "too long for this model" in tab.events(e.UserNotice)[0].text
    assert len(tab.events(e.UserMessage)[-1].text) > 250_000


async def test_a_small_model_that_gives_a_second_opinion_does_not_shrink_the_leads_results(core, model, project):
    model.pages["/v1/models"] = {"data": [{"id": "small", "context_length": WINDOW}]}
    project.write("long.txt", "some words of the project\n" * 1000)
    theirs, ours = Call("read_file", path="long.txt"), Call("read_file", path="long.txt")
    tab = await core.open()
    await tab.say("/plan shout", *draft(), theirs)
    await tab.do(c.AskSecondOpinion, r.ModelChoice(model.url, "small"))
    await until(lambda: tab.events(e.SecondOpinionGiven))
    await tab.answer(r.Revise("Read long.txt."), ours)
    assert ["Next: offset=" in read.result for read in (theirs, ours)] == [True, False]


async def test_a_summary_that_was_cut_off_is_asked_for_again(core, summaries):
    tab = await core.open()
    await tab.say("hello")
    summaries(Say("We were", cut_off=True), Say("We said hello."))
    await tab.say("/compact")
    (compacted,) = tab.events(e.Compacted)
    assert (compacted.summary, compacted.usage.output) == ("We said hello.", 2 * model_streams.OUTPUT_TOKENS)
    await tab.say("again")
    summaries(Say("We were", cut_off=True), Say(""))
    await tab.say("/compact")
    assert tab.events(e.Compacted)[-1].summary.startswith("We were\n[CTOR] The summary was cut off here")


@pytest.mark.parametrize("replies", [[failure("No.", 400)], [Say("", "Let me think", cut_off=True), Say(" ")]])
async def test_a_failed_or_empty_summary_leaves_the_history_as_it_was(core, model, summaries, replies):
    tab = await core.open()
    await tab.say("hello", Say("A memorable reply."))
    summaries(*replies)
    await tab.say("/compact")
    assert tab.state.last_turn.ending == "failed"
    await tab.say("again")
    assert model.requests[-1]["messages"][-2]["content"] == "A memorable reply."
