import pytest

from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import requests as r
from ctor_desktop.protocol import signals as s
from ctor_desktop.session.review_aids import points_in
from tests.support.core import configure, until
from tests.support.model_server import Call, Hang, Say
from tests.support.script import PATH, PLAN, draft, first_task

pytestmark = pytest.mark.anyio


def checking(*commands):
    return "".join(f"## Task {n}: Do\n- [ ] Step.\n  Verify: `{command}`\n" for n, command in enumerate(commands, 1))


async def tried(tab):
    await until(lambda: s.Busy(tab.id, "trying checks", False) in tab.outputs)
    return [trial.prospect for trial in tab.state.trials.values()]


async def test_plain_faults_go_back_once_and_never_block_approval(core):
    write, first = draft(PLAN + "\n## Files\n\n- Modify: `missing.py`\n")
    tab = await core.open()
    await tab.say("/plan shout", write, first, Call("exit_plan_mode", path=PATH))
    assert "missing.py" in first.result
    await tab.say("it is fine", second := Call("exit_plan_mode", path=PATH))
    assert (second.result, [finding.kind for finding in tab.request.findings]) == (None, ["missing file"])
    tab = await core.restart(tab)
    await tab.approve(Say("Shall I?"))
    assert tab.state.run


async def test_checks_are_tried_on_the_project_as_it_really_is(core, project):
    configure(permissions={"ask": ["shell(expr *)"]})
    before, tab = project.snapshot(), await core.open()
    plan = checking("test -e made", "touch litter", "no-such-program", "expr 1")
    await tab.say("/plan it", Call("shell", command="touch made"), *draft(plan))
    assert await tried(tab) == ["fails now", "already passes", "cannot run", "not tried"]
    assert (len(tab.state.waiting), project.snapshot()) == (1, before)


async def test_trials_can_be_stopped_and_end_with_their_review(core):
    tab = await core.open()
    await tab.say("/plan it", *draft(checking("sleep 600")))
    await tab.do(c.TryChecks, False)
    assert await tried(tab) == []
    await tab.do(c.TryChecks, True)
    await tab.answer(r.Reject())
    assert [signal.busy for signal in tab.signals(s.Busy)] == [True, False, True, False]


async def test_a_second_opinion_only_reads_and_leaves_the_review_standing(core, model, project):
    tab = await core.open()
    await tab.say("/plan shout", *draft())
    edit = Call("edit_file", path=PATH, old="Shout the", new="Yell the")
    model.play(edit, Say("> Say so in\n\nThe docs live elsewhere."), when="Another agent wrote")
    await tab.do(c.AskSecondOpinion, r.ModelChoice(model.url, "critic"))
    (critique,) = await until(lambda: tab.events(e.SecondOpinionGiven))
    assert critique.points == (e.OpinionPoint("Say so in", "The docs live elsewhere."),)
    assert (model.requests[-1]["model"], project.read(PATH), tab.request.text) == ("critic", PLAN, PLAN)


@pytest.mark.slow
async def test_approval_ends_a_second_opinion(core, model):
    tab = await core.open()
    await tab.say("/plan shout", *draft())
    model.play(hang := Hang(), when="Another agent wrote")
    await tab.do(c.AskSecondOpinion, None)
    await until(hang.reached.is_set)
    await tab.approve(*first_task(), Say("More?"))
    await until(hang.dropped.is_set)
    assert (tab.events(e.SecondOpinionGiven), tab.state.run.progress.done) == ([], 2)


@pytest.mark.parametrize(
    ("answer", "points"),
    [
        ("**No faults.**", []),
        ("It is too long.", [("", "It is too long.")]),
        ("Two points.\n\n> a\nOne,\n\nat length.\n\n>b\n> c\n\nTwo.", [("a", "One,\n\nat length."), ("b\nc", "Two.")]),
    ],
)
def test_an_answer_in_any_form_loses_no_point(answer, points):
    assert points_in(answer) == tuple(e.OpinionPoint(*point) for point in points)
