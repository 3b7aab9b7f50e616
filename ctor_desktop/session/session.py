"""One open session: what the person's messages, answers and choices do to it."""

from collections.abc import Callable
from pathlib import Path

from ctor_desktop.assets import prompt
from ctor_desktop.language import tr
from ctor_desktop.modes import Mode
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import signals as s
from ctor_desktop.protocol.git import GitCommand
from ctor_desktop.protocol.requests import Answer, Blocked, Questions, Replies, Review, Revise, Unblock, fits
from ctor_desktop.runs import briefing, execution, remedies, slash
from ctor_desktop.runs.context import RunContext
from ctor_desktop.runs.files import progress_news
from ctor_desktop.runs.follow_up import continues_run, start_follow_up
from ctor_desktop.session.challenges import Challenges
from ctor_desktop.session.environment import Environment
from ctor_desktop.session.errors import Declined
from ctor_desktop.session.gate import Gate
from ctor_desktop.session.git_controls import GitControls
from ctor_desktop.session.log import SessionLog
from ctor_desktop.session.mentions import Enclosures, Mentions
from ctor_desktop.session.pending_requests import PendingRequests
from ctor_desktop.session.plan_watcher import PlanWatcher
from ctor_desktop.session.review_aids import ReviewAids
from ctor_desktop.session.run_controls import RunControls
from ctor_desktop.session.steering import Steering
from ctor_desktop.session.turns import Turns
from ctor_desktop.session.vigil import Vigil
from ctor_desktop.store import grants
from ctor_desktop.store.trust import trust
from ctor_desktop.tools.person import as_title

MESSAGE_BYTES = 1_000_000


class Session:
    """Carries out the person's commands in one session. `assembly.assemble_session` makes one."""

    def __init__(
        self,
        log: SessionLog,
        environment: Environment,
        gate: Gate,
        requests: PendingRequests,
        turns: Turns,
        context_for: Callable[[str], RunContext],
        controls: RunControls,
        git: GitControls,
        aids: ReviewAids,
        challenges: Challenges,
        mentions: Mentions,
        steering: Steering,
        vigil: Vigil,
        watcher: PlanWatcher | None,
    ) -> None:
        self.log = log
        self.state = log.state
        self.controls = controls
        self._environment = environment
        self._gate = gate
        self._requests = requests
        self._turns = turns
        self._context_for = context_for
        self._git = git
        self._aids = aids
        self._challenges = challenges
        self._mentions = mentions
        self._steering = steering
        self._vigil = vigil
        self._watcher = watcher

    async def open(self, mode: Mode | None, ending: e.Ending) -> None:
        """End any turn that a crash or a rewind left open, with this ending, and take up a mode if one is given."""
        await self._turns.end(ending)
        await self._steering.stop_commands()
        self.emit(*progress_news(self.state.run))
        await self.refresh()
        if mode and self.state.mode is not Mode.PLAN:  # only a person's approval, or their own hand, ends planning
            await self._set_mode(mode)

    async def refresh(self) -> None:
        """Read the settings again."""
        await self._environment.refresh()

    async def close(self) -> None:
        try:
            if self._watcher:
                self._watcher.close()
            await self._git.cancel()
            await self._aids.close()
            await self._challenges.close()
            await self._turns.end("closed")
            await self._steering.stop_commands()
        finally:
            await self._vigil.close()
            await self._environment.close()

    def emit(self, *events: e.Event) -> None:
        self.log.append(e.LEAD, *events)

    async def handle(self, command: c.SessionCommand) -> None:
        """Carry out a command about the conversation, or pass it on. One that nothing handles raises an error."""
        match command:
            case c.Send():
                await self._send(command.text)
                self.log.publish(s.Accepted(command.session, command.text))
            case c.Respond():
                await self._respond_if_waiting(command.request, command.answer)
            case c.Stop():
                await self._stop()
            case c.Resume():
                await self._resume()
            case c.ExecutePlan():
                await self._execute(f'/plan execute "{command.path}"', command.path)
            case c.Compact():
                await self._compact()
            case c.SetMode():
                await self._set_mode(command.mode)
            case c.TogglePlanMode():
                await self._set_mode(self.ordinary_mode if self.state.mode is Mode.PLAN else Mode.PLAN)
            case _:
                await self._handle_aside(command)

    async def _handle_aside(self, command: c.SessionCommand) -> None:
        """Carry out a command that starts no turn."""
        match command:
            case c.SetModel():
                self.emit(e.ModelChosen(command.model))
            case c.TakeBack():
                self._steering.take_back(command.record)
            case c.LocateWork():
                await self._steering.locate_work()
            case c.StopJob():
                await self._environment.jobs.stop(command.job)
            case c.Trust():
                trust(Path(self.state.origin), command.digest)
                await self.refresh()
            case c.RestartServers():
                await self.refresh()
                self._environment.servers.restart()
            case c.FindPaths():
                paths = await self._mentions.find(command.query)
                self.log.publish(s.PathsFound(command.session, command.query, paths))
            case c.KeepImage():
                self.log.publish(s.ImageKept(command.session, self._mentions.keep_image(command.png)))
            case GitCommand() | c.ShowChanges():
                await self._git.handle(command)
            case _:
                await self._handle_around_plan(command)

    async def _handle_around_plan(self, command: c.SessionCommand) -> None:
        """Carry out a command about a review or a run."""
        match command:
            case c.SetGrant():
                await self._set_grant(command.rule, command.granted)
            case c.TryChecks():
                self._aids.try_checks(command.wanted)
            case c.AskSecondOpinion():
                self._aids.ask_second_opinion(command.model)
            case _:
                await self._handle_for_run(command)

    async def _handle_for_run(self, command: c.SessionCommand) -> None:
        match command:
            case c.Challenge(wanted=True):
                await self._challenges.start()
            case c.Challenge():
                self._challenges.stop()
            case c.FixFaults():
                await self._challenges.fix(command.numbers)
            case _:
                await self.controls.handle(command)

    async def _set_grant(self, rule: str, granted: bool) -> None:
        """Give the project a grant, or take one back."""
        if not granted:
            grants.take_back(Path(self.state.origin), [rule])
        elif rule not in self.state.wanted_grants and (why := self._environment.grants.objection_to(rule)):
            self.log.publish(s.GrantRefused(why))
            return
        else:
            self._environment.allow_always((rule,))
        await self.refresh()
        self._aids.try_again(granted)

    async def _stop(self) -> None:
        """End the person's own commands and the turn. A review outlasts a Stop that was there for such a command."""
        if not await self._steering.stop_commands() or self.state.can_stop:
            await self._turns.stop()

    async def _send(self, text: str) -> None:
        """Act on what the person typed: a `/` command, a `!` command of their own, or a message for the agent."""
        _check_length(text)
        match slash.parse_command(text):
            case slash.Leave():
                await self._leave_plan_mode()
            case slash.Execute(path):
                await self._execute(text, path)
            case slash.CompactCommand():
                await self._compact()
            case slash.Enter(task):
                await (self._say(text, task, Mode.PLAN) if task else self._set_mode(Mode.PLAN))
            case slash.Diff(scope):
                self._git.show_changes(scope)
            case slash.Challenge(fix):
                await (self._challenges.start() if fix is None else self._challenges.fix(fix))
            case slash.FollowUp(task):
                await self._follow_up(text, task)
            case slash.OwnCommand(line):
                await self._steering.start_command(line)
                self.emit(*self._title(text))
            case None:
                self._steering.check_prose(text)
                await self._say(text, text, self.state.mode)

    async def _leave_plan_mode(self) -> None:
        if self.state.mode is not Mode.PLAN:
            raise Declined(tr("Plan mode is not on."))
        await self._set_mode(self.ordinary_mode)

    async def _follow_up(self, text: str, task: str) -> None:
        """Give a finished run one more task. For a run that is not over, this is a message like any other."""
        if not task or self.state.run is None:
            raise Declined(tr("A follow-up adds a task to this session's run, as in /follow-up rename the flag."))
        if self.state.mode is Mode.PLAN:
            raise Declined(tr("Leave plan mode first."))
        if self.state.run.finished:
            self._turns.check_idle()
        await self._say(text, task, self.state.mode, follows_up=True)

    async def _say(self, text: str, gist: str, mode: Mode, follows_up: bool = False) -> None:
        """Give the agent a message. It answers the request that waits, or joins the turn, or else starts one.

        `text` is what was typed, and `gist` is that without a leading `/plan`.
        """
        if not self._turns.running or mode is not self.state.mode:
            await self._turns.check_ready()  # first, so that a message which cannot start a turn changes nothing
        enclosed = self._mentions.enclosures(gist)
        await self._environment.checkouts.mark()
        await self._set_mode(mode)
        for asked in self.state.waiting.values():
            if answer := _as_answer(asked, gist):
                return await self._respond(asked, answer, enclosed)
        joins_turn = self._turns.running or bool(self.log.agents.lead.history.open_calls)
        said = [*self._steering.message_events(text, enclosed, joins_turn), *self._title(gist)]
        if joins_turn:
            return self.emit(*said)
        if follows_up or (mode is not Mode.PLAN and continues_run(self.state)):
            said += await start_follow_up(self.state)
        return self._turns.start(*said)

    async def _execute(self, text: str, path: str) -> None:
        """Start to carry out a saved plan without a review."""
        if self._turns.running and self.state.mode is not Mode.PLAN:
            raise Declined(tr("The agent is working. Stop it, or wait, before you carry out a plan."))
        await self._turns.check_ready()
        policy = self._environment.policy_context(e.LEAD)
        current = execution.saved_plan(policy, path)
        opening = await execution.opening_events(
            policy, self.state, current, await self._environment.checkouts.can_copy()
        )
        await self._turns.end("stopped")
        await self._environment.checkouts.mark()
        await self._set_mode(self.ordinary_mode)
        self._turns.start(e.UserMessage(text), *self._title(current.plan.title), *opening)

    async def _compact(self) -> None:
        self._turns.check_idle()
        if not any(isinstance(message, e.AssistantMessage) for message in self.log.agents.lead.history.exchanged):
            raise Declined(tr("There is nothing to compact yet."))
        await self._turns.check_ready()
        self._turns.start_compaction()

    async def _respond_if_waiting(self, request: str, answer: Answer) -> None:
        """Answer a request, unless it has just ended, as it has at the second click of a double click."""
        if asked := self.state.waiting.get(request):
            await self._respond(asked, answer)

    async def _respond(self, asked: e.Asked, answer: Answer, enclosed: Enclosures | None = None) -> None:
        """Record the person's answer, and start a turn to act on it if no call is waiting for it."""
        if not fits(asked.request, answer):
            raise Declined(tr("That is not an answer to what was asked."))
        if isinstance(answer, Unblock) and answer.remedy == "stop":
            return self.emit(e.Answered(asked.id, answer))
        awaited = self._requests.is_awaited(asked)
        if not awaited:  # the run is blocked, or it was asked before a restart and its call must run again
            await self._turns.wait()
            await self._turns.check_ready()
        if enclosed:
            images = [e.ModelNote(prompt("images"), images=enclosed.images)] if enclosed.images else []
            self.emit(*enclosed.notes, *images)
        if isinstance(asked.request, Blocked) and isinstance(answer, Unblock):
            return self._unblock(asked.id, asked.request, answer)
        self._requests.answer(asked, answer)
        return None if awaited else self._turns.start()

    def _unblock(self, request: str, blocked: Blocked, answer: Unblock) -> None:
        """Start a turn that first applies the remedy that the person chose for a blocked run."""

        async def chore() -> bool:
            run = self.state.active_run
            return run is None or await remedies.apply_remedy(self._context_for(e.LEAD), run, blocked, answer)

        if answer.grants:
            self._environment.allow_always(answer.grants)
        events = remedies.remedy_events(self.state.run, blocked, answer)
        self._turns.start(e.Answered(request, answer), *events, chore=chore)

    async def _resume(self) -> None:
        """Go on with a paused run, or with a turn that failed. There is nothing to do while the session is busy."""
        if asked := self.state.resumable:
            await self._respond(asked, Unblock("retry"))
            return
        if self._turns.running or self.state.waiting:
            return
        ending = self.state.last_turn.ending if self.state.last_turn else "finished"
        if ending == "finished" and not self.state.paused:
            raise Declined(tr("There is nothing to resume."))
        await self._turns.check_ready()
        if self.state.paused and ending in ("finished", "stopped"):  # otherwise it is the broken turn that goes on
            await self._set_mode(self.ordinary_mode)
        run = self.state.active_run
        self._turns.start(e.ModelNote(briefing.resuming_words(run) if run else prompt("go-on")))

    async def _set_mode(self, mode: Mode) -> None:
        """Change the mode. Entering or leaving plan mode ends the turn."""
        old = self.state.mode
        if mode is old:
            return
        if mode is Mode.AUTO and not self._environment.auto_offered:
            raise Declined(tr("Auto mode needs a sandbox that holds, and permissions.auto switched on."))
        if Mode.PLAN in (mode, old):
            await self._turns.end("stopped")
        if mode is Mode.PLAN:
            await self._environment.jobs.stop_all()
        self.emit(e.ModeChanged(mode))
        self._gate.reconsider()
        if old is Mode.PLAN:
            await self._environment.sandbox.drop_scratch()

    @property
    def ordinary_mode(self) -> Mode:
        """The mode that holds outside plan mode: the present one, or the one from before planning."""
        mode = self.state.earlier_mode if self.state.mode is Mode.PLAN else self.state.mode
        return Mode.DEFAULT if mode is Mode.AUTO and not self._environment.auto_offered else mode

    def _title(self, text: str) -> list[e.Event]:
        """The event that names a session after its first message, if it has no name yet or only a `!command`'s."""
        return [] if self.state.title and not self.state.title.startswith("!") else [e.SessionRenamed(as_title(text))]


def _check_length(text: str) -> None:
    if not text.strip() or len(text.encode(errors="replace")) > MESSAGE_BYTES:
        raise Declined(tr("A message holds some text, and at most 1 MB. Put a longer one in a file and name that."))


def _as_answer(asked: e.Asked, text: str) -> Answer | None:
    """The answer that a typed message gives to a waiting request, if any. It never allows or approves anything."""
    match asked.request:
        case Review():
            return Revise(text)
        case Questions():
            return Replies((text,))
        case Blocked():
            return Unblock("retry", text)
    return None
