"""One open session: what each command from the person does to it."""

from ctor_desktop.agent.setup import ModelSetup
from ctor_desktop.agent.turns import Turns
from ctor_desktop.agent.workbench import Workbench
from ctor_desktop.assets import prompt
from ctor_desktop.models.client import ModelClient
from ctor_desktop.modes import Mode
from ctor_desktop.planning import execution, slash
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.requests import Answer, Blocked, Questions, Replies, Review, Revise, Unblock, fits
from ctor_desktop.protocol.signals import Accepted
from ctor_desktop.store.trust import trust
from ctor_desktop.tools.person import as_title

MESSAGE_BYTES = 1_000_000


class Declined(Exception):
    """The command does not apply. The message tells the person why."""


class Session:
    def __init__(self, bench: Workbench, models: ModelSetup) -> None:
        self._bench = bench
        self._models = models
        self._log = bench.log
        self._state = bench.log.state
        self._environment = bench.environment
        self._turns = Turns(bench)

    async def open(self, mode: Mode | None) -> None:
        await self._turns.end("closed")  # one that a crash left open
        self._emit(*execution.progress_news(self._state.run))
        await self.refresh()
        if mode and mode is not self._state.mode:
            if self._state.mode is Mode.PLAN:
                raise Declined("This session is planning, so it stays in plan mode until a plan is approved.")
            await self._set_mode(mode)

    async def refresh(self) -> None:
        await self._environment.refresh()
        self._bench.gate.reconsider()

    async def close(self) -> None:
        try:
            await self._turns.end("closed")
        finally:
            await self._bench.close()

    async def handle(self, command: c.SessionCommand) -> None:
        match command:
            case c.Send():
                await self._send(command.text)
                self._log.publish(Accepted(command.session, command.text))
            case c.Respond() if asked := self._state.waiting.get(command.request):
                await self._respond(asked, command.answer)
            case c.Stop():
                await self._turns.end("stopped")
            case c.Resume() if not self._turns.running and not self._state.waiting:
                await self._resume()
            case c.SetMode():
                await self._set_mode(command.mode)
            case c.TogglePlanMode():
                await self._set_mode(self._ordinary_mode() if self._state.mode is Mode.PLAN else Mode.PLAN)
            case _:
                await self._tend(command)

    async def _tend(self, command: c.SessionCommand) -> None:
        match command:
            case c.RefreshPlan():
                self._emit(*execution.progress_news(self._state.run))
            case c.StopJob():
                await self._bench.jobs.stop(command.job)
            case c.Trust():
                trust(self._environment.project, command.digest)
                await self.refresh()
            case c.RestartServers():
                await self.refresh()
                self._environment.servers.restart()

    async def _send(self, text: str) -> None:
        if not text.strip() or len(text.encode(errors="replace")) > MESSAGE_BYTES:
            raise Declined("A message holds some text, and at most 1 MB. Put a longer one in a file and name that.")
        match slash.parse(text):
            case slash.Leave() if self._state.mode is not Mode.PLAN:
                raise Declined("Plan mode is not on.")
            case slash.Leave():
                await self._set_mode(self._ordinary_mode())
            case slash.Execute(path):
                await self._execute(text, path)
            case slash.Enter(task):
                if task and self._state.mode is not Mode.PLAN:
                    await self._ready()  # so that a message which cannot start a turn changes nothing
                await self._set_mode(Mode.PLAN)
                if task:
                    await self._say(text, task)
            case None:
                await self._say(text, text)

    async def _say(self, text: str, gist: str) -> None:
        for asked in self._state.waiting.values():
            if answer := _as_answer(asked, gist):
                return await self._respond(asked, answer)
        said = [e.Said(text), *self._title(gist)]
        if self._turns.running or self._log.roster.lead.history.open_calls:
            return self._emit(*said)
        return self._turns.start(await self._ready(), *said)

    async def _execute(self, text: str, path: str) -> None:
        if self._turns.running and self._state.mode is not Mode.PLAN:
            raise Declined("The agent is working. Stop it, or wait, before you carry out a plan.")
        await self.refresh()
        situation = self._environment.situation(e.LEAD)
        current = execution.saved_plan(situation, path)
        client, opening = await self._ready(), await execution.opening_events(situation, current)
        await self._turns.end("stopped")
        await self._set_mode(self._ordinary_mode())
        self._turns.start(client, e.Said(text), *self._title(current.plan.title), *opening)

    async def _respond(self, asked: e.Asked, answer: Answer) -> None:
        if not fits(asked.request, answer):
            raise Declined("That is not an answer to what was asked.")
        if isinstance(asked.request, Blocked) and isinstance(answer, Unblock):
            await self._turns.wait()
            if answer.remedy == "stop":
                return self._emit(e.Answered(asked.id, answer))
            remedy = execution.unblocking_events(self._state.run, asked.request, answer)
            return self._turns.start(await self._ready(), e.Answered(asked.id, answer), *remedy)
        if self._bench.desk.is_awaited(asked):
            return self._bench.desk.answer(asked, answer)
        client = await self._ready()  # it was asked before a restart, so its call runs again and finds the answer
        self._bench.desk.answer(asked, answer)
        return self._turns.start(client)

    async def _resume(self) -> None:
        cut_short = self._state.last_turn is not None and self._state.last_turn.ending != "finished"
        if not cut_short and not self._state.paused:
            raise Declined("There is nothing to resume.")
        client = await self._ready()
        if self._state.paused and not (cut_short and self._state.mode is Mode.PLAN):
            await self._set_mode(self._ordinary_mode())
        run = self._state.active_run
        self._turns.start(client, e.Noted(execution.resuming_words(run) if run else prompt("go-on")))

    async def _set_mode(self, mode: Mode) -> None:
        old = self._state.mode
        if mode is old:
            return
        if mode is Mode.AUTO and not self._environment.auto_offered:
            raise Declined("Auto mode needs a sandbox that holds, and permissions.auto switched on.")
        if Mode.PLAN in (mode, old):
            await self._turns.end("stopped")
        if mode is Mode.PLAN:
            await self._bench.jobs.stop_all()
        self._emit(e.ModeChanged(mode))
        self._bench.gate.reconsider()
        if old is Mode.PLAN:
            await self._environment.sandbox.drop_scratch()

    def _ordinary_mode(self) -> Mode:
        mode = self._state.earlier_mode if self._state.mode is Mode.PLAN else self._state.mode
        return Mode.DEFAULT if mode is Mode.AUTO and not self._environment.auto_offered else mode

    async def _ready(self) -> ModelClient:
        """All that a turn needs, or an error that says what is missing."""
        if not self._environment.project.is_dir():
            raise Declined(f"The project folder {self._environment.project} is gone. Put it back, or open another.")
        await self.refresh()
        return await self._models.client(self._environment.settings)

    def _title(self, text: str) -> list[e.Event]:
        return [] if self._state.title else [e.Renamed(as_title(text))]

    def _emit(self, *events: e.Event) -> None:
        self._log.append(e.LEAD, *events)


def _as_answer(asked: e.Asked, text: str) -> Answer | None:
    """What a message means while this waits. It never allows or approves anything."""
    match asked.request:
        case Review():
            return Revise(text)
        case Questions():
            return Replies((text,))
        case Blocked():
            return Unblock("retry", text)
    return None
