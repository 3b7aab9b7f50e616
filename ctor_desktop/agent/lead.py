"""The agent that the person talks to, and the run that the app keeps around it."""

from pathlib import Path

from ctor_desktop.agent.loop import Agent
from ctor_desktop.agent.subagents import Crew
from ctor_desktop.agent.workbench import Workbench
from ctor_desktop.language import tr
from ctor_desktop.modes import Mode
from ctor_desktop.planning import briefing, obstacles
from ctor_desktop.planning.placement import place_run
from ctor_desktop.planning.runner import PlanRunner
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.requests import Blocked, new_request_id
from ctor_desktop.protocol.run import Run
from ctor_desktop.store.locks import Claim


class Lead(Agent):
    def __init__(self, bench: Workbench) -> None:
        self._crew = Crew(bench)
        super().__init__(bench, self._crew.seen_by(e.LEAD), e.LEAD)
        self._planning = self.member.mode is Mode.PLAN
        self._tree: Claim | None = None

    @property
    def _run(self) -> Run | None:
        """Without its file, after a switch of branch say, the session goes on as if there were no run."""
        run = self.log.state.active_run
        return run if run and Path(run.path).exists() else None

    async def take_turn(self) -> None:
        try:
            await self.bench.load_tools()
            if (run := self.log.state.active_run) and not self._run:
                text = tr("{path} is gone, so its run waits until it is back.", path=run.path)
                self.context.emit(e.Told(text, "warning"))
            if not self._ask(await self._place_run(resuming=True)):
                await self.work()
        finally:
            try:
                await self._crew.halt()
            finally:
                self._release_tree()

    async def may_go_on(self) -> bool:
        await self._follow_mode()
        if self._ask(await self._place_run(resuming=False)):
            return False
        if run := self._run:
            runner = PlanRunner(self.context, run)
            outcomes = await runner.catch_up()
            if outcomes and isinstance(outcomes[-1], Blocked):
                return not self._ask(outcomes[-1])
            pause = () if self.history.has_news else runner.pause_after(outcomes)
            self.context.emit(*[e.Noted(briefing.outcome_words(each)) for each in outcomes], *pause)
            if pause:
                return False
        return not self._ask((obstacles.stuck(run) if run else None) or self.obstacle())

    async def has_more_to_do(self, reply: e.Replied) -> bool:
        await self.log.until(lambda: self.history.has_news or not self._crew.busy)
        if self.history.has_news:
            return True
        if not reply.text.strip():
            self.context.emit(e.Told(tr("The model's reply was empty.")))
        run = self._run
        reminded = run is not None and await PlanRunner(self.context, run).wind_up(reply.text)
        return reminded or (self.history.has_news and not self.log.state.waiting)

    def _ask(self, blocked: Blocked | None) -> bool:
        """Put an obstacle to the person, if there is one."""
        if blocked:
            self.context.emit(e.Asked(new_request_id(), "", blocked))
        return blocked is not None

    async def _place_run(self, resuming: bool) -> Blocked | None:
        if (run := self.log.state.active_run) is None:
            return None
        if not run.own_checkout:
            await self._hold_tree(run)
        return await place_run(self.context, run, resuming)

    async def _follow_mode(self) -> None:
        """The agent has entered plan mode itself, or its plan was approved."""
        was_planning, self._planning = self._planning, self.member.mode is Mode.PLAN
        bench = self.bench
        if self._planning and not was_planning:
            await self._crew.halt()
            await bench.jobs.stop_all()
            self._release_tree()
        elif was_planning and not self._planning:
            await bench.environment.sandbox.drop_scratch()
        bench.desk.reconsider()

    async def _hold_tree(self, run: Run) -> None:
        """One plan runs in place at a time, whichever session or process it is in."""
        if self._tree is None:
            self._tree = await self.bench.tree_claim()
        if not self._tree.held and not self._tree.take(run.progress.title):
            self.context.emit(
                e.Told(tr("Waiting for “{title}”, which is running in this working tree.", title=self._tree.holder))
            )
            await self._tree.wait(run.progress.title)

    def _release_tree(self) -> None:
        if self._tree:
            self._tree.release()
            self._tree = None
