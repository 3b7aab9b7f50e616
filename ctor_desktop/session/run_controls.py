"""What the person can do with a run besides carrying it out: look at it, check it again, undo it, and land it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from ctor_desktop.assets import prompt
from ctor_desktop.checkout.branches import set_aside
from ctor_desktop.checkout.checkouts import CheckoutGone, Checkouts
from ctor_desktop.git.repository import Repository
from ctor_desktop.language import tr
from ctor_desktop.modes import Mode
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import signals as s
from ctor_desktop.protocol.run import Run
from ctor_desktop.runs.checks import check_again
from ctor_desktop.runs.context import RunContext
from ctor_desktop.runs.ending import end_run, offer_ignored_files
from ctor_desktop.runs.files import progress_news
from ctor_desktop.runs.held_work import hold_work
from ctor_desktop.runs.library import list_plans
from ctor_desktop.runs.report import Extras, pull_request, report
from ctor_desktop.runs.rewind import Rewinder, standing
from ctor_desktop.runs.status import run_status
from ctor_desktop.runs.undo import TaskUndoer
from ctor_desktop.runs.worktree import leave_worktree, work_on_branch
from ctor_desktop.session.environment import Environment
from ctor_desktop.session.errors import Declined, UnhandledCommand
from ctor_desktop.session.log import SessionLog
from ctor_desktop.session.turns import Turns


class RunControls:
    """Carries out the commands that concern a run."""

    def __init__(
        self, log: SessionLog, environment: Environment, turns: Turns, context_for: Callable[[str], RunContext]
    ) -> None:
        self._log = log
        self._state = log.state
        self._environment = environment
        self._turns = turns
        self._context_for = context_for

    async def handle(self, command: c.SessionCommand) -> None:
        match command:
            case c.SetPausing():
                self._emit(e.PausingSet(command.pausing))
            case c.CheckAgain():
                await self._check_again(self._run)
            case c.UndoTask() | c.RedoTask():
                await self._undo(self._run, command)
            case c.EndRun():
                await self._end(self._run, command.bring)
            case c.LeaveWorktree():
                await self._leave_worktree(command.ending)
            case _:
                await self._show(command)

    async def _show(self, command: c.SessionCommand) -> None:
        match command:
            case c.ListRewind():
                files = await (await self._rewinder()).files(self._message(command.record).number)
                self._log.publish(s.RestoreListed(command.session, files, record=command.record))
            case c.LocateCheckout():
                checkout = await self._checkouts.reopen(self._state.own_work or self._run)
                if checkout:
                    await checkout.copy.disarm()  # the person's editor or shell may run git there
                self._log.publish(
                    s.CheckoutLocated(command.session, str(checkout.folder if checkout else self._state.project))
                )
            case c.MakeReport():
                self._log.publish(
                    s.ReportMade(command.session, pull_request(self._run, run_status(self._state, self._run)))
                )
            case c.ListPlans():
                policy = self._environment.policy_context(e.LEAD)
                plans = await asyncio.to_thread(list_plans, policy.project, policy.plans)
                self._log.publish(s.PlansListed(command.session, plans))
            case _:
                raise UnhandledCommand(command)

    async def rewind(self, command: c.Rewind | c.UndoRewind) -> tuple[str, list[e.Event]]:
        """Put the files back for a rewind. Returns the message that is taken back, and the events to record."""
        rewinder = await self._rewinder()
        async with self._holding_folder():
            if isinstance(command, c.UndoRewind):
                if not self._state.rewound:
                    raise Declined(tr("There is nothing to go back to there."))
                return "", await rewinder.take_back(self._state.rewound)
            said = self._message(command.record).event
            assert isinstance(said, e.UserMessage)
            return said.text, await rewinder.rewind(command.record, command.keep)

    async def abandon_runs(self) -> None:
        """Before the session is deleted, set aside the unfinished work in its checkouts, and free those."""
        for run in self._state.runs.values():
            if run.slot and Path(run.project).is_dir():
                if work := await self._checkouts.save(run):
                    await set_aside(await Repository.of(Path(run.project)), work, Path(run.path))
                await self._checkouts.release(run.slot)

    async def _rewinder(self) -> Rewinder:
        if self._turns.running and self._state.review is None:
            raise Declined(tr("The agent is working. Stop it first."))
        await self._checkouts.recorder.close_span()
        return Rewinder(self._state, self._checkouts, self._log.journal.records(self._log.session), self._emit)

    def _message(self, number: int) -> e.Record:
        for record in standing(self._log.journal.records(self._log.session)):
            if record.number == number and isinstance(record.event, e.UserMessage):
                return record
        raise Declined(tr("There is nothing to go back to there."))

    @property
    def _checkouts(self) -> Checkouts:
        return self._environment.checkouts

    @property
    def _run(self) -> Run:
        if self._state.run is None:
            raise Declined(tr("This session has not carried out a plan."))
        return self._state.run

    async def _check_again(self, run: Run) -> None:
        async def chore() -> None:
            checkout = await self._checkouts.reopen(run) if run is self._state.active_run else None
            rechecked = await check_again(self._context_for(e.LEAD), run, checkout)
            broken = "\n".join(
                f"- `{each.evidence.command}`: {each.objection}" for each in rechecked.results if each.objection
            )
            notes = [e.ModelNote(prompt("rechecked", broken=broken))] if broken else []
            self._emit(rechecked, *notes)

        self._turns.check_idle()
        await self._environment.refresh()
        self._turns.start(chore=chore)

    async def _undo(self, run: Run, command: c.UndoTask | c.RedoTask) -> None:
        """Undo or redo a task. Without a commit to revert, the person first chooses among its files."""
        self._turns.check_idle()
        task = next((each for each in run_status(self._state, run).tasks if each.key == command.task), None)
        if not (task and task.record and task.can_undo and bool(task.record.undone) == isinstance(command, c.RedoTask)):
            raise Declined(tr("Only a finished task can be undone, and only an undone one redone."))
        undoer = TaskUndoer(self._state, run, task.key, self._checkouts.recorder)
        if isinstance(command, c.UndoTask) and command.keep is None and not task.record.commits:
            self._log.publish(s.RestoreListed(command.session, await undoer.files(), task=task.key))
            return
        in_hand, slot = run_status(self._state, run).current, run.slot
        async with self._holding_folder():
            self._emit(*await (undoer.undo(command.keep or ()) if isinstance(command, c.UndoTask) else undoer.redo()))
        if in_hand and isinstance(command, c.UndoTask):
            self._emit(*await hold_work(self._checkouts, run, in_hand))
            if not run.slot:
                await self._checkouts.release(slot)
        self._emit(*progress_news(run))
        status = run_status(self._state, run)
        if not run.finished and not run.slot and not run.work and not any(step.owed for step in status.steps):
            # Nothing is left to resume.
            self._emit(e.RunFinished(report(run, status, Extras()), status.complete, bool(status.doubts)))

    async def _end(self, run: Run, bring: bool) -> None:
        async def chore() -> None:
            await end_run(self._context_for(e.LEAD), run, bring)

        if run.finished:
            raise Declined(tr("This run is already over."))
        if self._state.mode is Mode.PLAN:
            raise Declined(tr("Leave plan mode first."))
        await self._turns.end("stopped")
        await self._environment.refresh()
        self._turns.start(chore=chore)

    async def _leave_worktree(self, ending: e.WorktreeEnding) -> None:
        """End the session's branch. If it has ignored files that no commit can hold, the person is asked first."""
        self._turns.check_idle()
        if (entered := self._state.worktree) is None:
            raise Declined(tr("This session is not on a branch of its own."))
        own, checkout = self._state.own_work, None
        with suppress(CheckoutGone):
            checkout = await self._checkouts.reopen(own) if own and ending != "discard" else None
        if not (checkout and await checkout.edits_left_out()):
            return await self._end_branch(entered, ending)

        async def chore() -> None:
            await offer_ignored_files(self._context_for(e.LEAD), checkout)
            await self._end_branch(entered, ending)

        return self._turns.start(chore=chore)

    async def _end_branch(self, entered: e.WorktreeEntered, ending: e.WorktreeEnding) -> None:
        await self._environment.jobs.stop_all()
        slots = [work.slot for work in work_on_branch(self._state)]
        note = e.ModelNote(prompt("worktree-left", ending=ending, branch=entered.branch, project=self._state.origin))
        self._emit(*await leave_worktree(self._state, self._checkouts, ending), note)
        self._emit(*progress_news(self._state.run))
        for slot in slots:
            await self._checkouts.release(slot)
        await self._environment.follow_project()

    @asynccontextmanager
    async def _holding_folder(self) -> AsyncIterator[None]:
        claim = await self._environment.folder_claim()
        if not claim.take():
            raise Declined(
                tr("“{title}” is running in this working tree. Wait for it, or stop it.", title=claim.holder)
            )
        try:
            yield
        finally:
            claim.release()

    def _emit(self, *events: e.Event) -> None:
        self._log.append(e.LEAD, *events)
