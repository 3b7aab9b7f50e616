"""One open session: what the person's messages, answers and choices do to it."""

from pathlib import Path

from ctor_desktop.agent.errors import Declined
from ctor_desktop.agent.lead import Lead
from ctor_desktop.agent.mentions import Enclosures, Mentions
from ctor_desktop.agent.review_aids import ReviewAids
from ctor_desktop.agent.run_controls import RunControls
from ctor_desktop.agent.turns import Turns
from ctor_desktop.agent.workbench import Workbench
from ctor_desktop.assets import prompt
from ctor_desktop.language import tr
from ctor_desktop.modes import Mode
from ctor_desktop.planning import briefing, execution, remedies, slash
from ctor_desktop.planning.files import progress_news
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import signals as s
from ctor_desktop.protocol.requests import Answer, Blocked, Questions, Replies, Review, Revise, Unblock, fits
from ctor_desktop.store.trust import trust
from ctor_desktop.tools.person import as_title

MESSAGE_BYTES = 1_000_000


class Session:
    def __init__(self, bench: Workbench) -> None:
        self.bench = bench
        self.state = bench.log.state
        self._turns = Turns(bench)
        self.controls = RunControls(bench, self._turns)
        self._environment = bench.environment
        self._mentions = Mentions(bench)
        self._aids = ReviewAids(bench)

    async def open(self, mode: Mode | None, ending: e.Ending) -> None:
        await self._turns.end(ending)  # one that a crash or a rewind left open
        self.emit(*progress_news(self.state.run))
        await self.bench.refresh()
        if mode and self.state.mode is not Mode.PLAN:  # only a person's approval, or their own hand, ends planning
            await self._set_mode(mode)

    async def close(self) -> None:
        try:
            await self._aids.close()
            await self._turns.end("closed")
        finally:
            await self.bench.close()

    def emit(self, *events: e.Event) -> None:
        self.bench.log.append(e.LEAD, *events)

    async def handle(self, command: c.SessionCommand) -> None:
        match command:
            case c.Send():
                await self._send(command.text)
                self.bench.log.publish(s.Accepted(command.session, command.text))
            case c.Respond() if asked := self.state.waiting.get(command.request):
                await self._respond(asked, command.answer)
            case c.Stop():
                await self._turns.stop()
            case c.Resume() if asked := self.state.resumable:
                await self._respond(asked, Unblock("retry"))
            case c.Resume() if not self._turns.running and not self.state.waiting:
                await self._resume()
            case c.SetMode():
                await self._set_mode(command.mode)
            case c.TogglePlanMode():
                await self._set_mode(self.ordinary_mode if self.state.mode is Mode.PLAN else Mode.PLAN)
            case c.SetModel():
                self.emit(e.ModelChosen(command.model))
            case _:
                await self._tend(command)

    async def _tend(self, command: c.SessionCommand) -> None:
        match command:
            case c.StopJob():
                await self.bench.jobs.stop(command.job)
            case c.Trust():
                trust(Path(self.state.origin), command.digest)
                await self.bench.refresh()
            case c.RestartServers():
                await self.bench.refresh()
                self._environment.servers.restart()
            case c.FindPaths():
                paths = await self._mentions.find(command.query)
                self.bench.log.publish(s.PathsFound(command.session, command.query, paths))
            case c.KeepImage():
                self.bench.log.publish(s.ImageKept(command.session, self._mentions.keep_image(command.png)))
            case c.TryChecks():
                self._aids.try_checks(command.wanted)
            case c.AskSecondOpinion():
                self._aids.ask_second_opinion(command.model)
            case _:
                await self.controls.handle(command)

    async def _send(self, text: str) -> None:
        if not text.strip() or len(text.encode(errors="replace")) > MESSAGE_BYTES:
            raise Declined(tr("A message holds some text, and at most 1 MB. Put a longer one in a file and name that."))
        match slash.parse(text):
            case slash.Leave() if self.state.mode is not Mode.PLAN:
                raise Declined(tr("Plan mode is not on."))
            case slash.Leave():
                await self._set_mode(self.ordinary_mode)
            case slash.Execute(path):
                await self._execute(text, path)
            case slash.Compact():
                await self._compact()
            case slash.Enter(""):
                await self._set_mode(Mode.PLAN)
            case slash.Enter(task):
                await self._say(text, task, Mode.PLAN)
            case None:
                await self._say(text, text, self.state.mode)

    async def _say(self, text: str, gist: str, mode: Mode) -> None:
        if not self._turns.running or mode is not self.state.mode:
            await self._ready()  # first, so that a message which cannot start a turn changes nothing
        enclosed = self._mentions.enclosures(gist)
        await self._environment.checkouts.mark()
        await self._set_mode(mode)
        for asked in self.state.waiting.values():
            if answer := _as_answer(asked, gist):
                return await self._respond(asked, answer, enclosed)
        said = [e.Said(text, enclosed.images), *enclosed.notes, *self._title(gist)]
        if self._turns.running or self.bench.log.roster.lead.history.open_calls:
            return self.emit(*said)
        return self._turns.start(*said)

    async def _execute(self, text: str, path: str) -> None:
        if self._turns.running and self.state.mode is not Mode.PLAN:
            raise Declined(tr("The agent is working. Stop it, or wait, before you carry out a plan."))
        await self._ready()
        situation = self._environment.situation(e.LEAD)
        current = execution.saved_plan(situation, path)
        opening = await execution.opening_events(
            situation, self.state, current, await self._environment.checkouts.can_copy()
        )
        await self._turns.end("stopped")
        await self._environment.checkouts.mark()
        await self._set_mode(self.ordinary_mode)
        self._turns.start(e.Said(text), *self._title(current.plan.title), *opening)

    async def _compact(self) -> None:
        self._turns.check_idle()
        if not any(isinstance(message, e.Replied) for message in self.bench.log.roster.lead.history.exchanged):
            raise Declined(tr("There is nothing to compact yet."))
        await self._ready()
        self._turns.start(chore=Lead.compact)

    async def _respond(self, asked: e.Asked, answer: Answer, enclosed: Enclosures | None = None) -> None:
        if not fits(asked.request, answer):
            raise Declined(tr("That is not an answer to what was asked."))
        if isinstance(answer, Unblock) and answer.remedy == "stop":
            return self.emit(e.Answered(asked.id, answer))
        awaited = self.bench.desk.is_awaited(asked)
        if not awaited:  # the run is blocked, or it was asked before a restart and its call must run again
            await self._turns.wait()
            await self._ready()
        if enclosed:
            self.emit(*enclosed.notes, *[e.Noted(prompt("images"), images=enclosed.images)] * bool(enclosed.images))
        if isinstance(asked.request, Blocked) and isinstance(answer, Unblock):
            return self._unblock(asked.id, asked.request, answer)
        self.bench.desk.answer(asked, answer)
        return None if awaited else self._turns.start()

    def _unblock(self, request: str, blocked: Blocked, answer: Unblock) -> None:
        async def chore(lead: Lead) -> bool:
            run = self.state.active_run
            return run is None or await remedies.apply_remedy(lead.context, run, blocked, answer)

        events = remedies.remedy_events(self.state.run, blocked, answer)
        self._turns.start(e.Answered(request, answer), *events, chore=chore)

    async def _resume(self) -> None:
        ending = self.state.last_turn.ending if self.state.last_turn else "finished"
        if ending == "finished" and not self.state.paused:
            raise Declined(tr("There is nothing to resume."))
        await self._ready()
        if self.state.paused and ending in ("finished", "stopped"):  # otherwise it is the broken turn that goes on
            await self._set_mode(self.ordinary_mode)
        run = self.state.active_run
        self._turns.start(e.Noted(briefing.resuming_words(run) if run else prompt("go-on")))

    async def _set_mode(self, mode: Mode) -> None:
        old = self.state.mode
        if mode is old:
            return
        if mode is Mode.AUTO and not self._environment.auto_offered:
            raise Declined(tr("Auto mode needs a sandbox that holds, and permissions.auto switched on."))
        if Mode.PLAN in (mode, old):
            await self._turns.end("stopped")
        if mode is Mode.PLAN:
            await self.bench.jobs.stop_all()
        self.emit(e.ModeChanged(mode))
        self.bench.gate.reconsider()
        if old is Mode.PLAN:
            await self._environment.sandbox.drop_scratch()

    @property
    def ordinary_mode(self) -> Mode:
        mode = self.state.earlier_mode if self.state.mode is Mode.PLAN else self.state.mode
        return Mode.DEFAULT if mode is Mode.AUTO and not self._environment.auto_offered else mode

    async def _ready(self) -> None:
        """Raises an error that says what is missing, unless a turn has all that it needs."""
        await self.bench.follow_project()
        await self.bench.refresh()
        if not self._environment.project.is_dir():
            raise Declined(
                tr(
                    "The project folder {project} is gone. Put it back, or point to where it is now.",
                    project=self._environment.project,
                )
            )
        await self.bench.check_model()

    def _title(self, text: str) -> list[e.Event]:
        return [] if self.state.title else [e.Renamed(as_title(text))]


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
