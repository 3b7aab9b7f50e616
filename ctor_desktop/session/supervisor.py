"""What the app does around an engine's requests: it tells the agent of its mode, and keeps a plan's run in step."""

import contextlib
from collections.abc import AsyncIterator
from dataclasses import replace
from pathlib import Path

from ctor_desktop.assets import prompt
from ctor_desktop.language import tr
from ctor_desktop.modes import Mode
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.requests import Blocked, new_request_id
from ctor_desktop.protocol.run import Run
from ctor_desktop.runs import briefing, obstacles
from ctor_desktop.runs.drafting import mode_note
from ctor_desktop.runs.placement import place_run
from ctor_desktop.runs.runner import PlanRunner
from ctor_desktop.runs.session_checkout import place_session
from ctor_desktop.session.delivery import Delivery
from ctor_desktop.session.environment import Environment
from ctor_desktop.session.hooks import Hooks
from ctor_desktop.session.instructions import later_instructions, starting_events
from ctor_desktop.session.log import SessionLog
from ctor_desktop.session.project_facts import project_facts
from ctor_desktop.session.repetition import ROUNDS
from ctor_desktop.session.toolbox import Toolbox
from ctor_desktop.store.locks import Claim
from ctor_desktop.system.paths import shown


class Supervisor:
    """The methods that an engine calls around its requests. It is the engine's only link to a plan's run."""

    def __init__(self, log: SessionLog, environment: Environment, toolbox: Toolbox, hooks: Hooks) -> None:
        self._log = log
        self._environment = environment
        self._toolbox = toolbox
        self._hooks = hooks
        self._delivery = Delivery(log, hooks)
        self._context = toolbox.run_context(e.LEAD)
        self._history = log.agents.lead.history
        self._planning = False
        self._folder_claim: Claim | None = None

    @contextlib.asynccontextmanager
    async def turn(self) -> AsyncIterator[bool]:
        """Enter this around an engine's turn. It yields False if the run is blocked before the engine can start."""
        self._planning = self._log.state.mode is Mode.PLAN
        self._hooks.begin_turn()
        self._delivery = Delivery(self._log, self._hooks)
        try:
            await self._toolbox.load()
            if (run := self._log.state.active_run) and not self._run:
                text = tr("{path} is gone, so its run waits until it is back.", path=run.path)
                self._context.emit(e.UserNotice(text, "warning"))
            yield not self._ask(await self._place_run(resuming=True))
        finally:
            self._release_folder()

    async def before_request(self) -> bool:
        """Bring the run up to date before the lead's next request: open its checkout, and commit any task that is due.

        Then deliver the person's waiting messages. Returns False if the turn must end here.
        """
        await self._follow_mode()
        if self._hooks.halted or self._ask(await self._place_run(resuming=False)):
            return False
        if run := self._run:
            runner = PlanRunner(self._context, run)
            outcomes = await runner.catch_up()
            if outcomes and isinstance(outcomes[-1], Blocked):
                self._ask(outcomes[-1])
                return False
            pause = () if self._history.has_news else runner.pause_after(outcomes)
            self._context.emit(*map(briefing.outcome_note, outcomes), *pause)
            if pause:
                return False
        if self._ask((obstacles.stuck(run) if run else None) or self.obstacle(e.LEAD)):
            return False
        if not await self._delivery.deliver() or self._hooks.halted:
            return False
        if not self._history.system:
            self.brief(e.LEAD, await project_facts(self._environment, self._context.policy_context))
        return True

    async def after_last_reply(self, text: str) -> bool:
        """The lead has replied without a call. True means that it has been told more, and should be asked again."""
        if not text.strip():
            self._context.emit(e.UserNotice(tr("The model's reply was empty.")))
        if await self._hooks.extend_turn(text):  # first, so that what a hook changes is still part of the run
            return True
        run = None if self._hooks.halted else self._run
        reminded = run is not None and await PlanRunner(self._context, run).wind_up()
        return reminded or (self._history.has_news and not self._log.state.waiting)

    def obstacle(self, agent: str) -> Blocked | None:
        """A limit that this agent has reached, and that only the person can lift."""
        repetition = self._log.agents[agent].history.repetition
        if not repetition.is_stuck:
            return obstacles.over_cap(self._log.state.active_run, self._environment.settings.plan.spending_cap)
        calls = "\n".join(f"{call.name} {call.arguments[:300]}" for call in repetition.cycle)
        return Blocked(tr("The agent keeps making the same calls, with the same results"), calls, ("retry", "stop"))

    def brief(self, agent: str, facts: str = "") -> None:
        """Record what an agent must be told before its next request: its prompt, a new mode, a job's end, a repetition.

        The `facts` go with the note on the mode, so that they come before the person's message.
        """
        state, context = self._log.agents[agent], self._toolbox.run_context(agent)
        from_servers = self._environment.servers.instructions()
        if not state.history.system:
            context.emit(*starting_events(context.policy_context, from_servers))
        if notes := later_instructions(from_servers, state.history):
            context.emit(*notes)
        if state.history.told_mode is not state.mode and state.kind != "challenger":  # whose task says what it may do
            note = mode_note(context, after_planning=state.history.told_mode is Mode.PLAN)
            context.emit(replace(note, text=f"{note.text}\n\n{facts}".rstrip()))
        if agent == e.LEAD:
            context.emit(*state.history.jobs.endings(self._environment.jobs))
        if state.history.repetition.needs_warning:
            context.emit(e.RepetitionNoted(), e.ModelNote(prompt("repeating", rounds=ROUNDS)))

    def plan_summary(self, room: int) -> list[str]:
        """The state of the session's plan in at most `room` bytes, for a lead whose history is being replaced."""
        state = self._log.state
        if state.active_run:
            return [briefing.standing_words(state.active_run, room)]
        if state.run and state.run.finished:
            return [prompt("compacted-finished", path=shown(Path(state.run.path), Path(state.project)))]
        return []  # in plan mode, the mode's own note names the unfinished plan

    @property
    def _run(self) -> Run | None:
        """The run to keep in step. One whose plan file is gone, after a switch of branch say, waits for it."""
        run = self._log.state.active_run
        return run if run and Path(run.path).exists() else None

    def _ask(self, blocked: Blocked | None) -> bool:
        """Put an obstacle to the person. Returns whether there is one."""
        if blocked:
            self._context.emit(e.Asked(new_request_id(), "", blocked))
        return blocked is not None

    async def _follow_mode(self) -> None:
        """Clear up after a change of mode within the turn: the agent entered plan mode, or its plan was approved."""
        was_planning, self._planning = self._planning, self._log.state.mode is Mode.PLAN
        if self._planning and not was_planning:
            await self._environment.jobs.stop_all()
            self._release_folder()
        elif was_planning and not self._planning:
            await self._environment.sandbox.drop_scratch()
        self._toolbox.reconsider_requests()

    async def _place_run(self, resuming: bool) -> Blocked | None:
        """Give the run, or else the session, its place to work, or return what stands in the way."""
        if (run := self._log.state.active_run) is None:
            await place_session(self._context, resuming)
            return None
        if not run.own_checkout:
            await self._claim_folder(run)
        return await place_run(self._context, run, resuming)

    async def _claim_folder(self, run: Run) -> None:
        """Wait until no other plan runs in the person's folder, whichever session or process it is in."""
        claim = self._folder_claim = self._folder_claim or await self._environment.folder_claim()
        if not claim.held and not claim.take(run.progress.title):
            text = tr("Waiting for “{title}”, which is running in this working tree.", title=claim.holder)
            self._context.emit(e.UserNotice(text))
            await claim.wait(run.progress.title)

    def _release_folder(self) -> None:
        if self._folder_claim:
            self._folder_claim.release()
            self._folder_claim = None
