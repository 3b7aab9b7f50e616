"""Rewinding to before a message. The journal keeps every record; a `Rewound` one sets the later ones aside."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from ctor_desktop.checkout.branches import set_aside
from ctor_desktop.checkout.checkouts import Checkouts
from ctor_desktop.checkout.landing import BranchKeptMoving, land
from ctor_desktop.checkout.reverting import Reversion, prepare_reversion
from ctor_desktop.checkout.spans import plan_reversal
from ctor_desktop.git.command import Differences, GitError
from ctor_desktop.git.repository import Repository, scratch_commit
from ctor_desktop.git.trees import Conflict, entries_in, tree_with
from ctor_desktop.language import tr
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.requests import ListedFile
from ctor_desktop.protocol.run import NO_PLAN, Run, Spending
from ctor_desktop.protocol.state import SessionState
from ctor_desktop.runs.files import PlanFile, load_plan
from ctor_desktop.runs.undo import working_branch
from ctor_desktop.system.files import FileError

# The person's choices, which are no part of the conversation.
_LASTING = (e.SessionRenamed, e.SessionArchived, e.ModelChosen, e.ProjectMoved, e.ChangeReverted, e.RevertUndone)


def standing(records: Iterable[e.Record]) -> list[e.Record]:
    """The records that no rewind has set aside."""
    kept: list[e.Record] = []
    before: dict[int, list[e.Record]] = {}
    for record in records:
        if isinstance(event := record.event, e.Rewound):
            before[record.number] = kept
            if event.undoes:
                later = (each for each in kept if each.number > event.undoes and isinstance(each.event, _LASTING))
                kept = [*before[event.undoes], *later]
            else:
                kept = [each for each in kept if each.number < event.to or isinstance(each.event, _LASTING)]
        kept.append(record)
    return kept


@dataclass
class _Stretch:
    """What the records from some point on did outside the journal."""

    work: list[e.WorkSpan] = field(default_factory=list)
    commits: list[str] = field(default_factory=list)
    spent: Spending = field(default_factory=Spending)
    ticks: defaultdict[str, dict[str, list[bool]]] = field(default_factory=lambda: defaultdict(dict))
    saved: dict[str, str] = field(default_factory=dict)  # by plan: its run's unfinished work at that point
    worked_on: set[str] = field(default_factory=set)  # the plans whose own checkouts have changed since

    @classmethod
    def of(cls, records: Iterable[e.Record], start: int) -> "_Stretch":
        stretch, state = cls(), SessionState()
        for record in records:
            if record.number >= start:
                stretch._take(record.event, state.run)
                stretch._follow_checkout(record.event, state.current_work)
                if isinstance(record.event, e.AssistantMessage | e.Compacted | e.Rewound):
                    stretch.spent.add(record.event.usage)
            state.apply(record)
        return stretch

    def _take(self, event: e.Event, run: Run | None) -> None:
        match event:
            case e.WorktreeEntered() | e.WorktreeLeft() | e.ProjectMoved():
                raise GitError(
                    tr("The session has changed its folder or worktree since then, so it cannot go back there.")
                )
            case (e.WorkSpan() as work) | e.CommitPrepared(by_hooks=e.WorkSpan() as work) if work.paths:
                self.work.append(work)
            case e.StepSettled() if run and event.basis != "skipped":
                self._tick(run, [event.key], True)
            case e.StepFailed() if run:
                self._tick(run, run.settled.keys() & {event.key, *event.reopens}, False)
            case e.StepsReopened() if run:
                self._tick(run, event.keys, False)
            case e.TaskClosed() if event.commit:
                self.commits.append(event.commit)
            case e.TaskUndone() | e.TaskRedone() if run:
                self.work.append(event.work)
                self.commits += filter(None, [event.commit])
                redone = isinstance(event, e.TaskRedone)
                steps = run.tasks[event.task].undone_steps if redone else run.settled.values()
                self._tick(
                    run, [step.key for step in steps if step.task == event.task and step.basis != "skipped"], redone
                )

    def _follow_checkout(self, event: e.Event, run: Run | None) -> None:
        if run and run.own_checkout and run.path not in self.worked_on:
            self.saved[run.path] = event.commit if isinstance(event, e.WorkSaved) else run.saved
            handed_on = run.path == NO_PLAN and isinstance(event, e.RunStarted | e.FollowUpStarted)
            if handed_on or isinstance(event, e.CallFinished | e.TaskClosed | e.RunFinished):
                self.worked_on.add(run.path)

    def _tick(self, run: Run, keys: Iterable[str], done: bool) -> None:
        for key in keys:
            self.ticks[run.path].setdefault(key, [not done]).append(done)

    def set_ticks(self, backwards: bool) -> PlanFile | None:
        """Bring the boxes to the stretch's start or its end. Returns the last plan that this changed."""
        plan = None
        for path, boxes in self.ticks.items():
            with suppress(FileError):  # a plan that is gone has no ticks to mend
                for done in (True, False):
                    keys = (key for key, states in boxes.items() if states[0 if backwards else -1] == done)
                    plan = load_plan(Path(path)).ticked(keys, done)
        return plan


@dataclass(frozen=True)
class Rewinder:
    """Changes the files, the commits and the ticks, and returns the events that change the past."""

    state: SessionState
    checkouts: Checkouts
    records: Sequence[e.Record]
    emit: Callable[[e.Event], None]

    async def files(self, to: int) -> tuple[ListedFile, ...]:
        """What a rewind to this record would change, in the person's folder and in a run's own checkout."""
        stretch = _Stretch.of(standing(self.records), to)
        listed = {
            each.path: each for each in (await plan_reversal(self.checkouts.recorder.snapshots, stretch.work)).listing
        }
        for plan in stretch.worked_on:
            repository = await self._repository()
            _, unfinished = await self._unfinished(repository, plan)
            earlier = await _work_in(repository, stretch.saved[plan])
            for path in sorted(path for path in {*unfinished, *earlier} if unfinished.get(path) != earlier.get(path)):
                name = repository.to_project(path)
                listed.setdefault(name, ListedFile(name, tr("In the run's checkout")))
        return tuple(listed.values())

    async def rewind(self, to: int, keep: Collection[str]) -> list[e.Event]:
        stretch = _Stretch.of(standing(self.records), to)
        reversal = await plan_reversal(self.checkouts.recorder.snapshots, stretch.work)
        changes = {path: change for path, change in reversal.changes.items() if path not in keep}
        work = await self.checkouts.recorder.change(changes) if changes else None
        closed = [await self._close_checkout(plan, stretch.saved[plan], keep) for plan in stretch.worked_on]
        told = await self._commit(stretch, True, {*keep, *reversal.stuck})
        return [e.Rewound(to, 0, work, stretch.spent.usage), *closed, *told]

    async def take_back(self, number: int) -> list[e.Event]:
        """Undo the rewind that this record holds."""
        rewound = next(record.event for record in self.records if record.number == number)
        assert isinstance(rewound, e.Rewound)
        stretch = _Stretch.of(standing(record for record in self.records if record.number < number), rewound.to)
        reversal = await plan_reversal(self.checkouts.recorder.snapshots, [rewound.work] if rewound.work else [])
        if reversal.stuck:
            raise Conflict(reversal.stuck)
        work = await self.checkouts.recorder.change(reversal.changes) if reversal.changes else None
        return [e.Rewound(0, number, work), *await self._commit(stretch, False, ())]

    async def _repository(self) -> Repository:
        return await Repository.of(Path(self.state.project))

    async def _unfinished(self, repository: Repository, plan: str) -> tuple[str, Differences]:
        commit = await self.checkouts.save(self.state.runs[plan]) if plan in self.state.runs else ""
        return commit, await _work_in(repository, commit)

    async def _close_checkout(self, plan: str, earlier: str, keep: Collection[str]) -> e.CheckoutClosed:
        """The run will go on in a new checkout, from the work that it had then. What it has now is set aside."""
        repository = await self._repository()
        now, unfinished = await self._unfinished(repository, plan)
        if now and now != earlier:
            await set_aside(repository, now, Path(plan))
        if (run := self.state.runs.get(plan)) and (slot := run.slot):
            self.emit(e.CheckoutClosed(plan, now))
            await self.checkouts.release(slot)
        if kept := [path for path in unfinished if repository.to_project(path) in keep]:
            base = await repository.tip(f"{earlier or now}^")
            tree = await tree_with(repository.git, await entries_in(repository.git, now, kept), earlier or base)
            earlier = await scratch_commit(repository.git, tree, [base])
        return e.CheckoutClosed(plan, earlier)

    async def _commit(self, stretch: _Stretch, backwards: bool, keep: Collection[str]) -> list[e.Event]:
        """Bring the ticks and the commits to the stretch's start or its end. The files are there already."""
        plan = stretch.set_ticks(backwards)
        if not stretch.commits:
            return []
        subject = "Revert the commits after a rewind" if backwards else "Reapply the rewound commits"
        message = f"{subject}\n\n" + "".join(f"- {commit}\n" for commit in stretch.commits)
        try:
            repository = await self._repository()
            name, data = (repository.name_of(plan.path), plan.file.data) if plan else ("", b"")
            reversion = Reversion(
                stretch.commits, backwards, message, name, data, set(map(repository.from_project, keep))
            )
            landing = await prepare_reversion(repository, await working_branch(self.state, repository), reversion)
            if landing is None:
                return []
            outside = await repository.git.differences(landing.old, landing.new)  # of the project, so in no snapshot
            outside = {path: pair for path, pair in outside.items() if not path.startswith(repository.prefix)}
            already = await tree_with(repository.git, {path: old for path, (old, _) in outside.items()}, landing.new)
            if not await land(repository, replace(landing, already=already, aside=bool(self.state.worktree))):
                raise BranchKeptMoving
        except GitError as error:
            return [
                e.UserNotice(
                    tr("The files are changed, but that is not committed. {problem}", problem=error), "warning"
                )
            ]
        return [e.UserNotice(tr("Committed {commit}: {subject}", commit=landing.new[:7], subject=subject))]


async def _work_in(repository: Repository, saved: str) -> Differences:
    """The unfinished work that a commit saved. It is empty once git has pruned that."""
    return await repository.git.differences(f"{saved}^", saved) if saved and await repository.tip(saved) else {}
