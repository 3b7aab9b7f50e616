"""What the person can do with a run besides carrying it out: look at it, check it again, undo it, and land it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from ctor_desktop.agent.errors import Declined
from ctor_desktop.agent.lead import Lead
from ctor_desktop.agent.turns import Turns
from ctor_desktop.agent.workbench import Workbench
from ctor_desktop.assets import prompt
from ctor_desktop.language import tr
from ctor_desktop.planning import rewind, undo
from ctor_desktop.planning.checks import check_again
from ctor_desktop.planning.execution import progress_news
from ctor_desktop.planning.files import parsed, plan_of
from ctor_desktop.planning.library import list_plans
from ctor_desktop.planning.report import pull_request
from ctor_desktop.planning.worktree import leave_worktree
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import signals as s
from ctor_desktop.protocol.run import Run
from ctor_desktop.workspace.checkpoints import Checkpoints
from ctor_desktop.workspace.diffs import diffs
from ctor_desktop.workspace.paths import checkpoint_folder


class RunControls:
    def __init__(self, bench: Workbench, turns: Turns) -> None:
        self._bench = bench
        self._turns = turns
        self._log = bench.log
        self._state = bench.log.state

    async def handle(self, command: c.SessionCommand) -> None:
        match command:
            case c.RefreshPlan():
                self._emit(*progress_news(self._state.run))
            case c.SetPausing():
                self._emit(e.PausingSet(command.pausing))
            case c.CheckAgain():
                await self._check_again(self._run)
            case c.UndoTask() | c.RedoTask():
                await self._undo(self._run, command)
            case c.LeaveWorktree() if self._state.worktree:
                await self._leave_worktree(self._state.worktree, command.ending)
            case c.ShowChanges():
                self._log.publish(s.ChangesShown(command.session, command.task, await self._changes(command.task)))
            case c.MakeReport():
                self._log.publish(s.ReportMade(command.session, pull_request(self._run, plan_of(self._run))))
            case c.ListPlans():
                situation = self._bench.environment.situation(e.LEAD)
                plans = await asyncio.to_thread(list_plans, situation.project, situation.plans)
                self._log.publish(s.PlansListed(command.session, plans))

    async def rewind(self, command: c.Rewind | c.UndoRewind) -> tuple[str, list[e.Event]]:
        """Change the files. Returns the message that is taken back, and the events that change the past."""
        if self._turns.running and self._state.review is None:
            raise Declined(tr("The agent is working. Stop it first."))
        records, checkpoints = self._log.journal.records(self._log.session), self._bench.checkpoints
        number = command.record if isinstance(command, c.Rewind) else self._state.rewound
        event = next((record.event for record in rewind.standing(records) if record.number == number), None)
        if not isinstance(event, e.Said if isinstance(command, c.Rewind) else e.Rewound):
            raise Declined(tr("There is nothing to go back to there."))
        async with self._tree():
            go = rewind.rewind if isinstance(event, e.Said) else rewind.undo_rewind
            events = await go(checkpoints, records, number, self._emit)
        return event.text if isinstance(event, e.Said) else "", events

    @property
    def _run(self) -> Run:
        if self._state.run is None:
            raise Declined(tr("This session has not carried out a plan."))
        return self._state.run

    async def _check_again(self, run: Run) -> None:
        async def chore(lead: Lead) -> None:
            rechecked = await check_again(lead.context, run)
            broken = "\n".join(
                f"- `{each.evidence.command}`: {each.objection}" for each in rechecked.results if each.objection
            )
            self._emit(rechecked, *[e.Noted(prompt("rechecked", broken=broken))] * bool(broken))

        self._turns.check_idle()
        await self._bench.refresh()
        self._turns.start(chore=chore)

    async def _undo(self, run: Run, command: c.UndoTask | c.RedoTask) -> None:
        self._turns.check_idle()
        task = run.tasks.get(command.task)
        if run.project != self._state.project:
            raise Declined(tr("That work was done in a worktree that is gone. Use git revert."))
        async with self._tree():
            if isinstance(command, c.RedoTask) and task and task.undone:
                self._emit(*await undo.redo_task(self._bench.checkpoints, run, task.undone, self._emit))
                self._emit(*undo.finishing_events(run))
            elif isinstance(command, c.UndoTask) and task and task.closed and not task.undone:
                self._emit(*await undo.undo_task(self._bench.checkpoints, run, task.closed, self._emit))
            else:
                raise Declined(tr("Only a finished task can be undone, and only an undone one redone."))

    async def _leave_worktree(self, entered: e.WorktreeEntered, ending: e.WorktreeEnding) -> None:
        self._turns.check_idle()
        await self._bench.jobs.stop_all()
        left = await leave_worktree(self._state, entered, ending)
        self._emit(
            left, e.Noted(prompt("worktree-left", ending=ending, branch=left.branch, project=self._state.origin))
        )
        await self._bench.follow_project()

    async def _changes(self, task: str) -> tuple[s.FileChange, ...]:
        run = self._run
        tasks = [each for key, each in run.tasks.items() if key == task or not (task or each.undone)]
        work = [span for each in tasks for span in each.work]
        if not task or task in run.work or task not in run.tasks:  # the task in hand has work that no step holds yet
            work += [*run.held_work, *run.loose_work]
        plan = parsed(run.text, Path(run.path))
        changed = await diffs(Checkpoints(Path(run.project), checkpoint_folder()), work)
        return tuple(s.FileChange(path, diff, plan.mentions(path)) for path, diff in changed)

    @asynccontextmanager
    async def _tree(self) -> AsyncIterator[None]:
        claim = await self._bench.tree_claim()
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
