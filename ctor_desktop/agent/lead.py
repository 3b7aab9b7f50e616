"""The agent that the person talks to, and the run that the app keeps around it."""

from ctor_desktop.agent.loop import SAME_FAILING_CALLS, Agent, Means
from ctor_desktop.agent.subagents import Crew
from ctor_desktop.modes import Mode
from ctor_desktop.planning import execution, work
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.requests import Blocked, new_request_id
from ctor_desktop.protocol.run import Run
from ctor_desktop.store.locks import Claim
from ctor_desktop.workspace.git import working_tree


class Lead(Agent):
    def __init__(self, means: Means) -> None:
        self._crew = Crew(means)
        super().__init__(means, self._crew.seen_by(e.LEAD), e.LEAD)
        self._planning = self.member.mode is Mode.PLAN
        self._tree: Claim | None = None

    async def take_turn(self) -> None:
        try:
            if run := self.log.state.active_run:
                await self._hold_tree(run)
            await work.recover(self.context)
            await self.work()
        finally:
            try:
                await self._crew.halt()
            finally:
                self._release_tree()

    async def may_go_on(self) -> bool:
        await self._follow_mode()
        run = self.log.state.active_run
        if run:
            await self._hold_tree(run)
            self.context.emit(
                *[e.Noted(execution.outcome_words(each)) for each in await execution.catch_up(self.context, run)]
            )
        if blocked := (execution.stuck(run) if run else None) or self._looping():
            self.context.emit(e.Asked(new_request_id(), "", blocked))
        return blocked is None

    async def has_more_to_do(self, reply: e.Replied) -> bool:
        await self.log.until(lambda: self.history.has_news or not self._crew.busy)
        if self.history.has_news:
            return True
        if not reply.text.strip():
            self.context.emit(e.Told("The model's reply was empty."))
        run = self.log.state.active_run
        reminded = run is not None and await execution.wind_up(self.context, run, reply.text)
        return reminded or self.history.has_news

    async def _follow_mode(self) -> None:
        """The agent has entered plan mode itself, or its plan was approved."""
        was_planning, self._planning = self._planning, self.member.mode is Mode.PLAN
        bench = self.means.bench
        if self._planning and not was_planning:
            await self._crew.halt()
            await bench.jobs.stop_all()
            self._release_tree()
        elif was_planning and not self._planning:
            await bench.environment.sandbox.drop_scratch()
        bench.desk.reconsider()

    def _looping(self) -> Blocked | None:
        if not self.repeats_itself:
            return None
        name, arguments = self.history.failures[-1]
        title = f"The same call has failed {SAME_FAILING_CALLS} times in a row"
        return Blocked(title, f"{name} {arguments[:1000]}", ("retry", "stop"))

    async def _hold_tree(self, run: Run) -> None:
        """One plan runs in a working tree at a time, whichever session or process it is in."""
        if self._tree is None:
            self._tree = Claim(f"tree {await working_tree(self.context.situation.project)}")
        if not self._tree.held and not self._tree.take(run.progress.title):
            self.context.emit(e.Told(f"Waiting for “{self._tree.holder}”, which is running in this working tree."))
            await self._tree.wait(run.progress.title)

    def _release_tree(self) -> None:
        if self._tree:
            self._tree.release()
