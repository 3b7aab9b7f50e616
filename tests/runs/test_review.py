import pytest

from ctor_desktop.modes import Mode
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import requests as r
from ctor_desktop.protocol import signals as s
from tests.support.core import configure
from tests.support.model_server import Call, Calls, Say
from tests.support.script import PATH, PLAN, draft, finish, first_task, second_task, ticks

pytestmark = pytest.mark.anyio


async def reviewing(core, mode=None, text=PLAN):
    tab = await core.open(mode)
    await tab.say("/plan shout", *draft(text))
    return tab


@pytest.mark.parametrize(
    ("start", "auto", "first"),
    [(Mode.DEFAULT, True, Mode.AUTO), (Mode.DEFAULT, False, Mode.ACCEPT_EDITS), (Mode.BYPASS, True, Mode.BYPASS)],
)
async def test_approval_takes_the_first_choice(core, start, auto, first):
    configure(permissions={"auto": auto})
    tab = await reviewing(core, start)
    assert tab.request.modes == (first, Mode.DEFAULT)
    assert tab.request.commands == ("sh check.sh", "grep -q loudly README.md")
    await tab.approve(Say("Shall I?"))
    assert tab.state.mode is first


async def test_a_mode_that_was_not_offered_approves_nothing(core):
    tab = await reviewing(core)
    await tab.approve(mode=Mode.BYPASS)
    assert tab.signals(s.Notice)
    assert (tab.state.mode, tab.state.run) == (Mode.PLAN, None)


@pytest.mark.parametrize("restart", [False, True])
async def test_a_file_that_changed_under_the_review_is_shown_again(core, project, restart):
    tab = await reviewing(core)
    project.write(PATH, PLAN + "- [ ] Delete it all.\n")
    tab = await core.restart(tab) if restart else tab
    await tab.approve()
    assert "Delete it all." in tab.request.text
    assert "nothing was approved" in tab.request.remark
    assert (tab.state.mode, tab.state.run) == (Mode.PLAN, None)


async def test_a_message_is_feedback_and_the_next_review_shows_the_difference(core, model):
    tab = await reviewing(core)
    await tab.say("yes, approve it", *draft(PLAN.replace("Say so", "Mention it")))
    assert model.heard("yes, approve it")
    assert "+- [ ] Mention it" in tab.request.diff
    assert tab.state.run is None


async def test_an_edit_in_the_dock_goes_back_to_the_agent(core, model, project):
    tab = await reviewing(core)
    await tab.answer(r.Edited(PLAN))
    assert (type(tab.request), len(model.requests)) == (r.Review, 2)
    edited = PLAN.replace("Say so", "Mention it")
    await tab.answer(r.Edited(edited), Call("exit_plan_mode", path=PATH))
    assert model.heard("the person edited")
    assert project.read(PATH) == tab.request.text == edited
    await tab.approve(Say("Shall I?"))
    assert model.heard("Mention it")  # though it never read the file again


@pytest.mark.slow
async def test_a_fresh_context_starts_from_the_plan(core, model):
    tab = await core.open()
    await tab.say("/plan a forgettable wish", *draft())
    await tab.approve(*first_task(), *second_task(), fresh_context=True, feedback="be brief")
    latest = str(model.requests[-1])
    assert "forgettable" not in latest
    assert all(words in latest for words in ("Shout in `greet.py`", "be brief", "The mode is auto"))
    assert tab.state.run.finished


@pytest.mark.parametrize("fresh", [False, True])
async def test_calls_written_before_the_answer_do_not_run(core, project, fresh):
    write, leave = draft()
    tab = await core.open()
    await tab.say("/plan shout", write, Calls(leave, Call("write_file", path="early.txt", content="x")))
    await tab.approve(Say("Shall I?"), fresh_context=fresh)
    assert (project.has("early.txt"), tab.state.last_turn.ending) == (False, "finished")


@pytest.mark.parametrize(("text", "fault"), [("# Nothing\n", "no steps"), ("- [ ] Step.\n  Verify fails:\n", "Step 1")])
async def test_a_plan_that_cannot_run_goes_back_to_the_agent(core, text, fault):
    tab = await reviewing(core, text=text)
    assert not tab.state.waiting
    assert fault in tab.events(e.CallFinished)[-1].output


async def test_a_changed_running_plan_is_reviewed_as_a_diff(core, project):
    tab = await reviewing(core)
    weaken = Call("edit_file", path=PATH, old="Verify: `sh check.sh`", new="Verify: `true`")
    await tab.approve(*first_task()[:2], weaken, finish(2))
    assert "+  Verify: `true`" in tab.request.diff
    assert "+- [x]" not in tab.request.diff
    await tab.answer(r.Reject())
    assert ticks(project) == 1
    await tab.say("go on", finish(2))
    await tab.approve(finish(2), Say("More?"))
    assert ticks(project) == 2
    assert project.files_of() == {"check.sh", PATH}


async def test_deleting_the_open_steps_does_not_finish_the_run(core):
    tab = await reviewing(core)
    cut = Call("write_file", path=PATH, content=PLAN.partition("## Task 2")[0].replace("[ ]", "[x]"))
    await tab.approve(*first_task(), cut, Say("All done."), Say("Really."))
    assert tab.result(cut).outcome == "ok"
    assert tab.state.paused


@pytest.mark.slow
async def test_work_survives_a_renamed_task(core, project):
    tab = await reviewing(core)
    rename = Call("edit_file", path=PATH, old="Add shouting", new="Be loud")
    await tab.approve(*first_task()[:3], rename, finish(2))
    await tab.approve(finish(2), *second_task())
    assert project.subjects()[1] == "Be loud"
    assert project.files_of("HEAD~") == {"check.sh", "greet.py", PATH}
    assert "3 of them verified" in tab.events(e.RunFinished)[0].report


@pytest.mark.parametrize("exempt", [False, True])
async def test_a_check_leaves_the_sandbox_only_when_exempted(core, base, exempt):
    tab = await reviewing(core, text="- [ ] Step.\n  Verify: `touch ../outside`\n")
    await tab.approve(finish(1), Say("So?"), mode=Mode.DEFAULT, exempt=tab.request.commands * exempt)
    if exempt:
        await tab.answer(r.Unblock("own-checkout"))
    assert (base / "outside").exists() == exempt


async def test_the_review_says_when_commits_would_fail(core, project):
    project.git("config", "user.useConfigOnly", "true")
    project.git("config", "--unset", "user.email")
    assert "user.email" in (await reviewing(core)).request.remark
