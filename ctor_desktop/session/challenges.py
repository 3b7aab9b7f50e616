"""Challenges a finished run in the background, sends its faults to be fixed, and tries them again afterwards."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import aclosing
from functools import partial

from ctor_desktop.language import plural, tr
from ctor_desktop.modes import Mode
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.run import Run
from ctor_desktop.protocol.signals import Busy
from ctor_desktop.runs.challenge import ChallengedWork, challenge_task, fix_note
from ctor_desktop.runs.challenger import ChallengerTools
from ctor_desktop.runs.checks import evidence_of
from ctor_desktop.runs.confirmation import reproduce
from ctor_desktop.runs.follow_up import start_follow_up
from ctor_desktop.runs.throwaway import ThrowawayCopy
from ctor_desktop.session.engine import Engine
from ctor_desktop.session.environment import Environment
from ctor_desktop.session.errors import Declined, explain
from ctor_desktop.session.gate import Gate
from ctor_desktop.session.log import SessionLog
from ctor_desktop.session.turns import Turns

WISHES = 10  # how many of the person's last messages the challenger is given


class Challenges:
    """Runs one challenge at a time. It is no turn and asks nothing, and it ends if its run is taken up again."""

    def __init__(self, log: SessionLog, environment: Environment, gate: Gate, engine: Engine, turns: Turns) -> None:
        self._log = log
        self._environment = environment
        self._gate = gate
        self._engine = engine
        self._turns = turns
        self._emit = partial(log.append, e.LEAD)
        self._run = self._finished_run()  # after a restart, nothing runs until the person says so
        self._tasks: set[asyncio.Task[None]] = set()  # those that were stopped may still be clearing up
        self._working: asyncio.Task[None] | None = None
        log.watchers.append(self._follow)

    async def start(self) -> None:
        run = self._required_run()
        if self._working:
            raise Declined(tr("The run is being challenged already."))
        await self._turns.check_ready()
        self._begin(partial(self._challenge, run))

    def stop(self) -> None:
        if task := self._working:
            task.cancel()
            self._set_working(None)

    async def fix(self, numbers: Sequence[int]) -> None:
        """Start a follow-up task that fixes these faults or, with no numbers, all that are not fixed."""
        record = self._required_run().challenge
        unfixed = [number for number in record.faults if record.state_of(number) != "fixed"]
        if not unfixed or not set(numbers) <= set(unfixed):
            raise Declined(tr("The run has no such fault to fix."))
        if self._log.state.mode is Mode.PLAN:
            raise Declined(tr("Leave plan mode first."))
        self._turns.check_idle()
        await self._turns.check_ready()
        await self._environment.checkouts.mark()
        faults = [record.faults[number] for number in dict.fromkeys(numbers or unfixed)]
        lines = (tr("Fix fault {number}: {title}", number=fault.number, title=fault.title) for fault in faults)
        sent = (event for fault in faults for event in (e.FaultSent(fault.number), fix_note(fault)))
        self._turns.start(e.UserMessage("\n".join(lines)), *await start_follow_up(self._log.state), *sent)

    async def close(self) -> None:
        self._log.watchers.remove(self._follow)
        self.stop()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _finished_run(self) -> Run | None:
        run = self._log.state.run
        return run if run and run.finished else None

    def _required_run(self) -> Run:
        if (run := self._finished_run()) is None:
            raise Declined(tr("Only a run that is over can be challenged."))
        return run

    def _follow(self) -> None:
        """Stop when the run is taken up again, and start what is due when it finishes."""
        if (run := self._finished_run()) is not self._run:
            self._run = run
            self.stop()
            if run and run.challenge.wanted and not run.ended_early:
                self._begin(partial(self._challenge, run))
            elif run and run.challenge.sent:
                self._begin(partial(self._retry, run))

    def _begin(self, work: Callable[[], Awaitable[None]]) -> None:
        async def run() -> None:
            try:
                await work()
            except Exception as error:
                self._end(explain(error))
            finally:
                if self._working is task:
                    self._set_working(None)

        task = asyncio.create_task(run())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        self._set_working(task)

    def _set_working(self, task: asyncio.Task[None] | None) -> None:
        self._working = task
        self._log.publish(Busy(self._log.session, "challenge", task is not None))

    async def _challenge(self, run: Run) -> None:
        self._emit(e.ChallengeStarted())
        if not (status := await self._environment.sandbox.probe()).writable:
            raise Declined(tr("It needs a sandbox that can make a throwaway copy. {problem}", problem=status.problem))
        work = await ChallengedWork.of(run, self._environment.checkouts)
        if not work.changes:
            raise Declined(tr("The run changed no file."))
        known = len(run.challenge.faults)
        policy = self._environment.policy_context(e.LEAD)
        task = await challenge_task(run, work, self._log.persons_words[-WISHES:], policy)
        async with self._copy(work) as own, self._copy(work) as fresh:
            await own.reset()
            tools = ChallengerTools(own, fresh, run.challenge, self._emit)
            result = await self._engine.challenge(tr("Challenge"), task, tools.tools)
        if result.outcome != "ok":
            raise Declined(result.output)
        if not tools.commands:
            raise Declined(tr("The challenger ran no command."))
        found = len(run.challenge.faults) - known
        words = plural("The challenge confirmed {n} fault.", "The challenge confirmed {n} faults.", found)
        notice = e.UserNotice(words, "warning") if found else e.UserNotice(tr("The challenge confirmed no new fault."))
        self._emit(e.ChallengeEnded(), notice)

    async def _retry(self, run: Run) -> None:
        """Run the commands of the faults that were sent to be fixed, each with its files as they were reported."""
        async with self._copy(await ChallengedWork.of(run, self._environment.checkouts)) as copy:
            for fault in [run.challenge.faults[number] for number in sorted(run.challenge.sent)]:
                command = fault.evidence.command
                evidence = evidence_of(command, await reproduce(copy, command, dict(fault.files)))
                if evidence.status == 0:
                    notice = e.UserNotice(tr("Fault {number} is fixed: its command passes.", number=fault.number))
                else:
                    notice = e.UserNotice(tr("Fault {number}'s command still fails.", number=fault.number), "warning")
                self._emit(e.FaultRetried(fault.number, evidence), notice)

    def _end(self, error: str) -> None:
        notice = e.UserNotice(tr("The challenge did not finish. {error}", error=error), "warning")
        self._emit(e.ChallengeEnded(error), notice)

    def _copy(self, work: ChallengedWork) -> aclosing[ThrowawayCopy]:
        """A throwaway copy, whose commands reach only the hosts that need no question."""
        sandbox = self._environment.new_sandbox(
            self._gate.may_reach_unasked, rehearsal=True, may_connect=self._gate.may_connect_unasked
        )
        return aclosing(ThrowawayCopy(sandbox, self._environment.project, work.commit, work.changes))
