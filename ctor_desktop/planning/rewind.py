"""Rewinding to before a message. The journal keeps every record; a `Rewound` one sets the later ones aside."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from ctor_desktop.language import tr
from ctor_desktop.planning.files import load_plan
from ctor_desktop.planning.undo import Begin, commit_now
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.run import Run, Spending
from ctor_desktop.protocol.state import SessionState
from ctor_desktop.workspace.checkpoints import Checkpoints
from ctor_desktop.workspace.files import FileError
from ctor_desktop.workspace.git import GitError
from ctor_desktop.workspace.restore import reverse

_LASTING = (e.Renamed, e.Archived, e.ModelChosen)  # the person's choices, which are no part of the conversation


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

    work: list[e.Worked] = field(default_factory=list)
    committed: list[e.Worked] = field(default_factory=list)  # a commit may hold work from before that point
    commits: list[str] = field(default_factory=list)
    spent: Spending = field(default_factory=Spending)
    ticks: defaultdict[str, dict[str, list[bool]]] = field(default_factory=lambda: defaultdict(dict))

    @classmethod
    def of(cls, records: Iterable[e.Record], start: int) -> "_Stretch":
        stretch, state = cls(), SessionState()
        for record in records:
            if record.number >= start:
                stretch._take(record.event, state.run)
                if isinstance(record.event, e.Replied | e.Compacted | e.Rewound):
                    stretch.spent.add(record.event.usage)
            state.apply(record)
        return stretch

    def _take(self, event: e.Event, run: Run | None) -> None:
        match event:
            case e.WorktreeEntered() | e.WorktreeLeft():
                raise GitError(tr("The session has entered or left a worktree since then, so it cannot go back there."))
            case (e.Worked() as work) | e.CommitPrepared(by_hooks=e.Worked() as work) if work.paths:
                self.work.append(work)
            case e.StepSettled() if run and event.basis != "skipped":
                self._tick(run, [event], True)
            case e.StepFailed() if run and event.key in run.settled:
                self._tick(run, [run.settled[event.key]], False)
            case e.TaskClosed() if run and event.commit:
                self.committed += run.work[event.task]
                self.commits.append(event.commit)
            case e.TaskUndone() | e.TaskRedone() if run:
                self.work.append(event.work)
                self.committed += [event.work] * bool(event.commit)
                self.commits += filter(None, [event.commit])
                redone = isinstance(event, e.TaskRedone)
                steps = run.tasks[event.task].undone_steps if redone else run.settled.values()
                self._tick(run, [step for step in steps if step.task == event.task and step.basis != "skipped"], redone)

    def _tick(self, run: Run, steps: Iterable[e.StepSettled], done: bool) -> None:
        for step in steps:
            self.ticks[run.path].setdefault(step.key, [not done]).append(done)

    async def settle(self, checkpoints: Checkpoints, backwards: bool, subject: str) -> list[e.Event]:
        """Bring the ticks and the commits to the stretch's start or its end. The files are there already."""
        plan = None
        for path, boxes in self.ticks.items():
            with suppress(FileError):  # a plan that is gone has no ticks to mend
                for done in (True, False):
                    keys = (key for key, states in boxes.items() if states[0 if backwards else -1] == done)
                    plan = load_plan(Path(path)).ticked(keys, done).path
        if not self.commits:
            return []
        inverse = [e.Worked(span.after, span.before, span.paths, reversal=True) for span in reversed(self.committed)]
        message = f"{subject}\n\n" + "".join(f"- {commit}\n" for commit in self.commits)
        commit, problem = await commit_now(checkpoints, inverse if backwards else self.committed, plan, message)
        if problem:
            return [
                e.Told(tr("The files are changed, but that is not committed. {problem}", problem=problem), "warning")
            ]
        return [e.Told(tr("Committed {commit}: {subject}", commit=commit[:7], subject=subject))] if commit else []


async def rewind(checkpoints: Checkpoints, records: Sequence[e.Record], to: int, begin: Begin) -> list[e.Event]:
    stretch = _Stretch.of(standing(records), to)
    work = await reverse(checkpoints, stretch.work, begin) if stretch.work else None
    return [
        e.Rewound(to, 0, work, stretch.spent.usage),
        *await stretch.settle(checkpoints, True, "Revert the commits after a rewind"),
    ]


async def undo_rewind(
    checkpoints: Checkpoints, records: Sequence[e.Record], number: int, begin: Begin
) -> list[e.Event]:
    rewound = next(record.event for record in records if record.number == number)
    assert isinstance(rewound, e.Rewound)
    stretch = _Stretch.of(standing(record for record in records if record.number < number), rewound.to)
    work = await reverse(checkpoints, [rewound.work], begin) if rewound.work else None
    return [e.Rewound(0, number, work), *await stretch.settle(checkpoints, False, "Reapply the rewound commits")]
