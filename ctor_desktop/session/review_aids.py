"""What works in the background while a plan waits for review: trying its checks, and a second opinion."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from ctor_desktop.assets import prompt
from ctor_desktop.language import tr
from ctor_desktop.modes import SandboxProfile
from ctor_desktop.permissions.effects import Runs
from ctor_desktop.plan_file.document import parse_plan
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.requests import ModelChoice, Review
from ctor_desktop.protocol.signals import Busy, BusyWork, Notice
from ctor_desktop.runs.checks import check_process
from ctor_desktop.runs.trials import try_checks
from ctor_desktop.sandbox.sandbox import Sandbox
from ctor_desktop.session.engine import Engine
from ctor_desktop.session.environment import Environment
from ctor_desktop.session.errors import Declined, explain
from ctor_desktop.session.gate import Gate
from ctor_desktop.session.log import SessionLog
from ctor_desktop.system.processes import Finished, ProcessError

TRIAL_SECONDS = 120
_POINT = re.compile(r"^((?:>.*\n?)+)((?:(?!>).*\n?)*)", re.MULTILINE)


class ReviewAids:
    """Starts the background work of a review, and cancels it when the review ends."""

    def __init__(self, log: SessionLog, environment: Environment, gate: Gate, engine: Engine) -> None:
        self._log = log
        self._environment = environment
        self._gate = gate
        self._engine = engine
        self._review = log.state.review  # after a restart, nothing runs until the person says so
        self._tasks: dict[asyncio.Task[None], BusyWork] = {}
        self._log.watchers.append(self._follow)

    def try_checks(self, wanted: bool) -> None:
        self._cancel("trying checks")
        if wanted:
            self._start("trying checks", self._try_checks)

    def try_again(self, granted: bool) -> None:
        """After a change of grants, try the checks that lacked one, or all of them if one was taken back."""
        if self._review and self._log.state.trials:
            self._cancel("trying checks")
            kept = {command: each for command, each in self._log.state.trials.items() if granted and not each.withheld}
            self._start("trying checks", partial(self._try_checks, known=kept))

    def ask_second_opinion(self, model: ModelChoice | None) -> None:
        self._cancel("second opinion")
        self._start("second opinion", partial(self._critique, model))

    async def close(self) -> None:
        self._log.watchers.remove(self._follow)
        self._cancel("trying checks", "second opinion")
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _follow(self) -> None:
        review = self._log.state.review
        if review is not self._review:
            self._review = review
            self._cancel("trying checks", "second opinion")
            if (
                self._environment.options.attended
                and review
                and isinstance(review.request, Review)
                and review.request.modes
            ):
                self.try_checks(True)

    def _cancel(self, *works: BusyWork) -> None:
        for task, work in self._tasks.items():
            if work in works and not task.cancelling():
                task.cancel()
                self._log.publish(Busy(self._log.session, work, False))

    def _start(self, work: BusyWork, aid: Callable[[Review], Awaitable[None]]) -> None:
        if self._review is None or not isinstance(review := self._review.request, Review):
            raise Declined(tr("No plan is under review."))

        async def run() -> None:
            try:
                await aid(review)
            except Exception as error:
                self._log.publish(Notice(self._log.session, explain(error)))
            self._log.publish(Busy(self._log.session, work, False))

        self._log.publish(Busy(self._log.session, work, True))
        task = asyncio.create_task(run())
        self._tasks[task] = work
        task.add_done_callback(self._tasks.pop)

    async def _try_checks(self, review: Review, known: dict[str, e.CheckTried] | None = None) -> None:
        """Try the plan's checks on the unchanged project, but for the `known` ones. Nothing asks the person.

        They get a scratch layer of their own, since the agent may have tried its change out in the session's.
        """
        sandbox = self._environment.new_sandbox(
            self._gate.may_reach_unasked, rehearsal=True, may_connect=self._gate.may_connect_unasked
        )
        plan = parse_plan(review.text, Path(review.path))
        known = dict(self._log.state.trials) if known is None else known
        try:
            async for tried in try_checks(plan, review.digest, known, partial(self._try, sandbox)):
                self._log.append(e.LEAD, tried)
        finally:
            await sandbox.close()

    async def _try(self, sandbox: Sandbox, command: str) -> Finished | str:
        if self._log.state.own_branch:
            return tr("A trial would see your folder, and not the session's own checkout.")
        if self._gate.grants(Runs(command)) is not SandboxProfile.SCRATCH:
            return tr("It cannot run unasked in a scratch sandbox.")
        process = check_process(command, self._environment.project, TRIAL_SECONDS)
        try:
            await sandbox.drop_scratch()  # what one check wrote must not decide the next
            return await sandbox.run(process, SandboxProfile.SCRATCH)
        except ProcessError as error:
            return str(error)

    async def _critique(self, model: ModelChoice | None, review: Review) -> None:
        """Have a fresh agent look for faults in the plan."""
        wishes = "\n\n".join(self._log.agents.lead.history.persons_words[-10:])
        task = prompt("second-opinion", wishes=wishes, plan=review.text)
        result = await self._engine.consult(tr("Second opinion"), task, model)
        points, error = (points_in(result.output), "") if result.outcome == "ok" else ((), result.output)
        self._log.append(e.LEAD, e.SecondOpinionGiven(review.digest, model.name if model else "", points, error))


def points_in(answer: str) -> tuple[e.OpinionPoint, ...]:
    """Split a second opinion into points, each a quoted line and the words after it.

    An answer in another form is one point about the whole plan.
    """
    found = [
        e.OpinionPoint(re.sub(r"(?m)^> ?", "", quote).strip(), text.strip()) for quote, text in _POINT.findall(answer)
    ]
    if found or answer.strip(" .*\n").upper() == "NO FAULTS":
        return tuple(point for point in found if point.text)
    return (e.OpinionPoint("", answer.strip()),)
