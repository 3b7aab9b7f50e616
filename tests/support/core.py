"""Drives the core as a front end does: commands in, outputs folded."""

import asyncio
import json
import uuid

from ctor_desktop.app.runtime import Runtime
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import requests as r
from ctor_desktop.protocol import signals as s
from ctor_desktop.protocol.state import SessionState
from ctor_desktop.store.settings_file import settings_path
from tests.support.model_server import Call, Say

PATIENCE = 60  # seconds; only a failing test waits this long


def configure(**settings):
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    settings_path().write_text(json.dumps(settings))


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not (value := condition()):
            await asyncio.sleep(0.005)
    return value


class Core:
    def __init__(self, project, model, full_access=False):
        self.project = project
        self.model = model
        self.outputs = []
        self.tabs = {}
        self.runtime = Runtime(self._take, full_access)

    async def open(self, mode=None, session=None):
        tab = Tab(self, session or uuid.uuid4().hex)
        self.tabs[tab.id] = tab
        await self.runtime.handle(c.Open(tab.id, "" if session else str(self.project.root), mode))
        return tab

    async def restart(self, tab):
        await self.runtime.close()
        self.runtime = Runtime(self._take)
        return await self.open(session=tab.id)

    def _take(self, output):
        self.outputs.append(output)
        if tab := self.tabs.get(getattr(output, "session", None)):
            tab.take(output)


class Tab:
    def __init__(self, core, session):
        self.id = session
        self.state = SessionState()
        self.records = []
        self.outputs = []
        self._core = core

    def take(self, output):
        self.outputs.append(output)
        if isinstance(output, s.Opened):
            self.state, self.records = SessionState(), []
        for record in output.records if isinstance(output, s.Opened) else [output] * isinstance(output, e.Record):
            self.records.append(record)
            self.state.apply(record)

    def events(self, kind):
        return [record.event for record in self.records if isinstance(record.event, kind)]

    def signals(self, kind):
        return [output for output in self.outputs if isinstance(output, kind)]

    def result(self, call):
        return next(result for result in self.events(e.CallFinished) if result.call == call.id)

    async def do(self, command, *arguments):
        await self._core.runtime.handle(command(self.id, *arguments))

    async def rest(self):
        """Until the turn has ended or waits for the person."""
        await until(lambda: self.state.waiting or not self.state.turn_open)

    async def say(self, text, *replies):
        self._core.model.play(*replies)
        await self.do(c.Send, text)
        await self.rest()

    async def call(self, tool, /, **arguments):
        """The result of a turn that makes one call."""
        await self.say("Go on.", call := Call(tool, **arguments), Say("Done?"))
        return self.result(call)

    @property
    def request(self):
        (asked,) = self.state.waiting.values()
        return asked.request

    async def answer(self, answer, *replies):
        self._core.model.play(*replies)
        await self.do(c.Respond, next(iter(self.state.waiting)), answer)
        await self.rest()

    async def approve(self, *replies, **choices):
        await self.answer(r.Approve(self.request.digest, **choices), *replies)
