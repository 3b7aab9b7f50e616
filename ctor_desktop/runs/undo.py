"""Undoing a finished task, and taking that back. History is never rewritten: a new commit reverses the old."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

from ctor_desktop.assets import prompt
from ctor_desktop.checkout.landing import BranchKeptMoving, land
from ctor_desktop.checkout.recorder import Recorder
from ctor_desktop.checkout.reverting import Reversion, prepare_reversion
from ctor_desktop.checkout.spans import plan_reversal
from ctor_desktop.git.command import GitError
from ctor_desktop.git.repository import Repository
from ctor_desktop.git.trees import Conflict
from ctor_desktop.language import tr
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.requests import ListedFile
from ctor_desktop.protocol.run import Run, TaskRecord
from ctor_desktop.protocol.state import SessionState
from ctor_desktop.runs.commit_requests import subject_of
from ctor_desktop.runs.files import PlanFile, load_plan, with_ticks


@dataclass(frozen=True)
class TaskUndoer:
    """Undoes one task, or redoes it if it is undone."""

    state: SessionState
    run: Run
    key: str
    recorder: Recorder

    @property
    def _task(self) -> TaskRecord:
        return self.run.tasks[self.key]

    async def files(self) -> tuple[ListedFile, ...]:
        """What undoing a task that has no commit would change."""
        return (await plan_reversal(self.recorder.snapshots, self._task.work)).listing

    async def undo(self, keep: Collection[str]) -> list[e.Event]:
        title, current = self._title(), load_plan(Path(self.run.path))  # first, in case it cannot be read
        keys = [key for key, step in self.run.settled.items() if step.task == self.key]
        text = with_ticks(current.plan, keys, done=False)
        reverted = "".join(f"This reverts commit {commit}.\n" for commit in self._task.commits)
        work, commit = await self._change(current, text, f'Revert "{subject_of(title)}"\n\n{reverted}', keep)
        load_plan(current.path).ticked(keys, done=False)
        return [e.TaskUndone(self.key, title, work, commit), e.ModelNote(prompt("task-undone", title=title))]

    async def redo(self) -> list[e.Event]:
        title, current = self._title(), load_plan(Path(self.run.path))
        keys = [step.key for step in self._task.undone_steps if step.basis != "skipped"]
        assert self._task.undone
        message = f'Reapply "{subject_of(title)}"\n\nThis reverts commit {self._task.undone.commit}.\n'
        work, commit = await self._change(current, with_ticks(current.plan, keys), message, ())
        load_plan(current.path).ticked(keys)
        return [e.TaskRedone(self.key, title, work, commit), e.ModelNote(prompt("task-redone", title=title))]

    def _title(self) -> str:
        assert self._task.closed
        return self._task.closed.title

    async def _change(
        self, current: PlanFile, text: str, message: str, keep: Collection[str]
    ) -> tuple[e.WorkSpan, str]:
        """Undo or redo the task. Returns what changed in the person's folder, and the commit if there is one."""
        task = self._task
        if not task.commits:
            reversal = await plan_reversal(self.recorder.snapshots, [task.undone.work] if task.undone else task.work)
            if task.undone and reversal.stuck:
                raise Conflict(reversal.stuck)
            return await self.recorder.change({p: each for p, each in reversal.changes.items() if p not in keep}), ""
        repository = await Repository.of(Path(self.state.project))
        branch = await working_branch(self.state, repository)
        plan = repository.name_of(current.path)
        reversion = Reversion(task.commits, not task.undone, message, plan, current.file.encode(text))
        landing = await prepare_reversion(repository, branch, reversion)
        changed = await repository.git.differences(landing.old, landing.new) if landing else {}
        files = [repository.to_project(path) for path in changed if path != plan]
        if not files and not await repository.holds(branch, task.commits[-1]):
            raise GitError(tr("That task's commit is not on this branch. Switch to the branch that has it."))
        async with self.recorder.changing(files) as recording:
            if landing and not await land(repository, replace(landing, aside=bool(self.state.worktree))):
                raise BranchKeptMoving
        return recording.work, landing.new if landing else ""


async def working_branch(state: SessionState, repository: Repository) -> str:
    """The branch that the session's commits are on."""
    return f"refs/heads/{state.worktree.branch}" if state.worktree else await repository.branch()
