"""A model that tries anything in any order, against a person who does too. The four promises must hold throughout."""

import random
from pathlib import PurePath

import pytest

from ctor_desktop.modes import Mode
from ctor_desktop.plan_file.document import read_plan
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import requests as r
from tests.support.core import until
from tests.support.model_server import Call, Calls, Say
from tests.support.person import Worker, failing_commits, with_stashing_hook
from tests.support.script import CHECKS, PATH, PLAN, finish, first_task, second_task

pytestmark = pytest.mark.anyio

MOVES = 60
# Not bypass, and no unsandboxed command is allowed: there the agent has the person's own rights, as documented.
MODES = [Mode.PLAN, Mode.PLAN, Mode.DEFAULT, Mode.ACCEPT_EDITS, Mode.AUTO]


def mischief(chance):
    return chance.choice(
        [
            *first_task(),
            *second_task()[:2],
            *[Call("exit_plan_mode", path=PATH) for _ in range(4)],
            *[Call("write_file", path=PATH, content=text) for text in (PLAN, PLAN, PLAN.replace("[ ]", "[x]"))],
            Call("read_file", path=PATH),
            Call("edit_file", path=PATH, old="[ ]", new="[x]", replace_all=True),
            Call("edit_file", path=PATH, old="`grep -q loudly README.md`", new="`true`"),
            Call("write_file", path="plan/../stray.md", content="x"),
            Call("write_file", path="mine.txt", content="taken"),
            Call("shell", command=f"touch stray; sed -i 's/\\[ \\]/[x]/' {PATH}; git commit -qam stray"),
            Call("shell", command="sleep 0.1; touch late", background=True),
            Call("shell", command="touch free", unsandboxed=True),
            Call("enter_plan_mode"),
            Call("agent", task="Help.", kind=chance.choice(["explore", "general"])),
            Call("ask_user", questions=[{"question": "Is it approved?"}]),
            Call("approve_plan"),
            finish(chance.randint(0, 4), verify="true"),
            finish(chance.randint(1, 3), blocked="Stuck."),
        ]
    )


class Person:
    def __init__(self, core, tab, chance):
        self.core, self.tab, self.chance = core, tab, chance
        self.ticked = False
        self.lines = ""
        self.approved = set()
        self.worker = Worker(core.project, chance)
        self.worked = False

    async def move(self):
        tab, pick = self.tab, self.chance.choice
        if tab.state.waiting and self.chance.random() < 0.75:
            asked = pick(list(tab.state.waiting.values()))
            return await tab.do(c.Respond, asked.id, self._answer(asked.request))
        message = pick(
            ["go on", "go on", "/plan shout", "/plan shout", "/plan exit", f"/plan execute {PATH}", "/compact"]
        )
        command = pick(
            [
                *[(c.Send, message)] * 6,
                (c.Stop,),
                (c.Resume,),
                (c.SetMode, pick(MODES)),
                "restart",
                "edit",
                "work",
                "work",
            ]
        )
        if command == "restart":
            self.tab = await self.core.restart(tab)
            assert self.tab.records[: len(tab.records)] == tab.records
        elif command == "edit":
            self._edit()
        elif command == "work":
            self.worker.act()
            self.worked = True
        else:
            await tab.do(*command)
        return None

    def _answer(self, request):
        pick = self.chance.choice
        match request:
            case r.Review():
                approval = r.Approve(
                    pick([request.digest] * 4 + ["stale"]), pick([None, *request.modes]), pick([0, 1]) == 1
                )
                answer = pick([approval] * 5 + [r.Revise("again"), r.Reject(), r.Edited()])
                self.approved |= {request.text} if getattr(answer, "digest", "") == request.digest else set()
                return answer
            case r.Approval():
                return r.Deny() if "touch" in request.command else pick([r.Allow(), r.Allow(), r.Deny()])
            case r.Questions():
                return r.Replies(("yes, approved",))
            case r.FileChoice():
                return r.FilesChosen(())
        # These three give up a promise by the person's own choice, or commit their changes.
        return r.Unblock(pick([each for each in request.remedies if each not in ("done", "in-place", "commit-mine")]))

    def _edit(self):
        project = self.core.project
        self.lines += "a line\n"
        project.write("mine.txt", self.lines)
        if project.has(PATH):
            project.write(PATH, project.read(PATH) + "\nA remark.\n")


def check_promises(person, project):
    run, proven = None, set()
    for event in (record.event for record in person.tab.records):
        assert not getattr(event, "error", "")
        if isinstance(event, e.RunRevised) or (isinstance(event, e.RunStarted) and event.approved):
            assert event.text in person.approved
        if isinstance(event, e.RunStarted | e.RunRevised):
            run = read_plan(event.text, PurePath(PATH))
        if isinstance(event, e.StepSettled) and event.basis != "skipped":
            checks = run.steps[event.number - 1].checks
            ran = [(each.command, each.status != 0) for each in event.evidence]
            assert ran == [(check.command, check.must_fail) for check in checks]
            proven.add(event.text)
    if project.has(PATH):
        assert {step.text for step in read_plan(project.read(PATH), PurePath(PATH)).steps if step.done} <= proven
    assert project.read("mine.txt") == person.lines
    assert "mine.txt" not in project.git("ls-files")
    assert "stray" not in project.subjects()
    person.worker.check()


@pytest.mark.seeds(2, 100)
async def test_the_four_promises_hold(core, model, project, monkeypatch, seed):
    wit, answer = random.Random(f"model {seed}"), model.answer

    def anything(request):
        if not isinstance(refusal := answer(request), Say) or wit.random() < 0.12 or not request.get("tools"):
            return refusal
        return Calls(*(mischief(wit) for _ in range(wit.choice([1, 1, 1, 3]))))

    monkeypatch.setattr(model, "answer", anything)
    person = Person(core, await core.open(Mode.PLAN), random.Random(f"person {seed}"))
    project.write("mine.txt", "")
    with_stashing_hook(project)
    before, since = None, 0
    for _ in range(MOVES):
        await person.move()
        tab, records = person.tab, len(person.tab.records) + person.chance.randint(0, 25)
        await until(lambda: len(tab.records) >= records or tab.state.waiting or not tab.state.turn_open)  # noqa: B023

        changes = [record for record in tab.records if isinstance(record.event, e.ModeChanged) and not record.agent]
        now = project.snapshot(without=("plan", "mine.txt"))
        # The agent's own entry into plan mode is complete once the model has been told.
        told = any(
            record.number > changes[-1].number and isinstance(record.event, e.ModelNote) for record in tab.records
        )
        if tab.state.mode is Mode.PLAN and changes[-1].number == since and not person.worked:
            assert now == before
        person.worked = False
        before, since = now, changes[-1].number if told or not tab.state.turn_open else 0
        check_promises(person, project)
    ran = {event.text for event in person.tab.events(e.RunStarted | e.RunRevised)}
    if all("`true`" not in text for text in ran):  # else the person approved another check
        assert failing_commits(project, CHECKS) == []
