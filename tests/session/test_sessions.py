import pytest

from ctor_desktop.modes import Mode
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import requests as r
from ctor_desktop.protocol import signals as s
from ctor_desktop.system.paths import session_folder
from tests.support.core import configure
from tests.support.model_server import Say
from tests.support.script import PATH, PLAN, draft, first_task, second_task

pytestmark = pytest.mark.anyio


async def listed(core, query=""):
    await core.runtime.handle(c.ListSessions(query))
    return core.outputs[-1].sessions


@pytest.mark.parametrize(
    ("query", "titles"),
    [
        ("", ["Second", "First"]),
        ("ZEBRA", ["First"]),
        ("深色", ["Second"]),
        ("first cross", ["First"]),
        ("first 深色", []),
        ('100% "a', ["Second"]),
        ("%", ["Second"]),
        ("OR *", []),
    ],
)
async def test_a_search_is_plain_text(core, query, titles):
    await core.open()
    await (await core.open()).say("First", Say("A zebra crossing."))
    await (await core.open()).say("Second", Say('加上深色模式, 100% "as is"'))
    found = await listed(core, query)
    assert [each.title for each in found] == titles
    assert query != "ZEBRA" or found[0].excerpt == "A zebra crossing."


async def test_a_closed_session_can_be_renamed_archived_and_deleted(core):
    tab = await core.open(Mode.AUTO)
    await tab.call("shell", command="seq 100000")
    await tab.do(c.Close)
    await tab.do(c.Rename, "  New\nname ")
    await tab.do(c.Archive, True)
    assert [(each.title, each.archived) for each in await listed(core)] == [("New name", True)]
    assert (await core.open(session=tab.id)).state.title == "New name"
    await tab.do(c.Delete)
    assert (await listed(core), await listed(core, "Done"), session_folder(tab.id).exists()) == ((), (), False)
    assert (await core.open(session=tab.id)).signals(s.OpenFailed)


@pytest.mark.slow
async def test_each_session_and_each_run_has_its_own_model(core, model):
    tab, other = await core.open(), await core.open()
    await tab.do(c.SetModel, r.ModelChoice(model.url, "thinker"))
    tab = await core.restart(tab)
    await tab.say("/plan shout", *draft())
    await tab.approve(*first_task(), *second_task(), model=r.ModelChoice(model.url, "worker"))
    await tab.say("thanks")
    await (await core.open(session=other.id)).say("hello")
    assert [request["model"] for request in model.requests] == ["thinker"] * 2 + ["worker"] * 7 + [
        "thinker",
        "scripted",
    ]


@pytest.mark.slow
async def test_the_spending_cap_pauses_the_run_each_time_it_is_reached(core, model, project, monkeypatch):
    monkeypatch.setattr("ctor_desktop.protocol.run.Spending.add", lambda self, _: setattr(self, "cost", self.cost + 1))
    configure(plan={"spending_cap": 2.5})
    project.write(PATH, PLAN)
    tab = await core.open(Mode.AUTO)
    await tab.say(f"/plan execute {PATH}", *first_task(), *second_task())
    assert (tab.request.spending, len(model.requests)) == (True, 3)
    await tab.answer(r.Unblock("retry"))
    assert (tab.request.spending, len(model.requests)) == (True, 6)
    await tab.answer(r.Unblock("stop"))
    assert (tab.state.paused, len(model.requests)) == (True, 6)
