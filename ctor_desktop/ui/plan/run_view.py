"""A run's tasks, with what can be done to each."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from ctor_desktop.language import tr
from ctor_desktop.protocol.commands import Challenge, FixFaults, RedoTask, UndoTask
from ctor_desktop.protocol.events import Doubt
from ctor_desktop.protocol.run import Run
from ctor_desktop.runs.status import RunStatus, TaskState, TaskStatus
from ctor_desktop.ui.chat.cards import CARD_GAP
from ctor_desktop.ui.desktop.launch import open_in_editor
from ctor_desktop.ui.plan.actions import RowAction, RowButtons
from ctor_desktop.ui.plan.challenge_rows import challenge_rows
from ctor_desktop.ui.plan.dock_state import DockState
from ctor_desktop.ui.plan.doubt_rows import doubt_rows
from ctor_desktop.ui.plan.run_rows import StepShown, TaskShown, recheck_rows, task_facts, task_rows
from ctor_desktop.ui.richtext.controls import ControlView
from ctor_desktop.ui.richtext.rows import Control, Row, spaced

FEW_STEPS = 24  # a longer plan unfolds only the tasks that need a look
_RECHECK = "recheck"


class RunView(ControlView):
    """Draws a card for each task of a run, with buttons to see its changes and to undo or redo it."""

    margin = 14

    def __init__(self, dock_state: DockState) -> None:
        super().__init__(tr("Tasks of the run"))
        self._dock_state, self._session = dock_state, dock_state.session
        self._unfolded: dict[str, bool] = {}  # the tasks that the person has folded or unfolded
        self._toggled: set[str] = set()  # the steps, doubts, faults and rechecks that the person has folded or unfolded
        self._drawn: dict[TaskShown, tuple[list[Row], Row | None]] = {}
        self._challenge: tuple[list[Row], dict[int, Row]] = [], {}
        self._doubts: dict[tuple[tuple[Doubt, ...], frozenset[str]], list[Row]] = {}
        self._actions: dict[int, list[RowAction]] = {}  # by the identity of their row
        self._shown: list[Row] = []
        self._followed: str | None = None
        self._buttons = RowButtons(self, self._actions_of)
        self.activated.connect(self._toggle)
        self.file_wanted.connect(lambda path, line: open_in_editor(Path(self._session.state.project, path), line))

    def show_run(self, run: Run, status: RunStatus) -> None:
        """Draw the run. The rows of a task that has not changed are used again, which keeps a long plan fast."""
        tasks, current = status.tasks, status.current
        shown = self._describe(run, status)
        self._drawn = {each: self._drawn.get(each) or task_rows(each) for each in shown}
        self._actions, top = {}, 0
        rows = self._doubt_rows(status.doubts) + self._challenge_rows(run)
        if run.rechecked:
            rows += spaced(recheck_rows(run.rechecked, _RECHECK, _RECHECK in self._toggled), CARD_GAP if rows else 0)
        for task, (own, facts) in zip(tasks, self._drawn.values(), strict=True):
            top = len(rows) if task.key == current else top
            rows += own
            if facts:
                self._actions[id(facts)] = self._actions_for(task, task.key == current)
        if list(map(id, rows)) != list(map(id, self._shown)):
            self._shown = rows
            self.fill(rows)
        self._buttons.refresh()
        self._keep_in_sight(current, top)

    def clear_run(self) -> None:
        self._shown = []
        self.fill([])

    def _challenge_rows(self, run: Run) -> list[Row]:
        """The rows of the run's challenge, with a button to stop it and one to have each fault fixed."""
        working, session = "challenge" in self._dock_state.busy, self._session
        if (drawn := challenge_rows(run.challenge, working, self._toggled)) != self._challenge:
            self._challenge = drawn
        rows, places = self._challenge
        if working and rows:
            stop = RowAction(tr("Stop"), tr("Stop challenge"), "", partial(session.send, Challenge, False))
            self._actions[id(rows[0])] = [stop]
        for number, place in places.items():
            if run.challenge.state_of(number) != "fixed":
                name, fix = tr("Fix fault {number}", number=number), partial(session.send, FixFaults, (number,))
                self._actions[id(place)] = [RowAction(tr("Fix"), name, str(number), fix, run.finished and session.idle)]
        return list(rows)

    def _doubt_rows(self, doubts: tuple[Doubt, ...]) -> list[Row]:
        """The rows of Look at these, which are made again only when they change."""
        shown = doubts, frozenset(self._toggled)
        if shown not in self._doubts:
            self._doubts = {shown: doubt_rows(*shown)}
        return self._doubts[shown]

    def _describe(self, run: Run, status: RunStatus) -> list[TaskShown]:
        """Gather all that each task's card shows, and decide which cards are unfolded."""
        rechecks = defaultdict(list)
        for result in run.rechecked.results if run.rechecked else ():
            for key in result.steps:
                rechecks[key].append(result)
        described = []
        for task in status.tasks:
            in_hand = task.key == status.current
            facts, problem = task_facts(task.record, run) if task.record else (tr("In progress") if in_hand else "", "")
            notable = status.plan.total <= FEW_STEPS or in_hand or task.state is TaskState.BROKEN
            steps = (
                StepShown(
                    each.step,
                    each.done,
                    each.latest,
                    tuple(rechecks.get(each.step.key, ())),
                    each.step.key in self._toggled,
                )
                for each in task.steps
            )
            unfolded = self._unfolded.get(task.key, notable)
            described.append(
                TaskShown(
                    task.key, task.title, task.state, facts, problem, task.proof, tuple(steps) if unfolded else None
                )
            )
        return described

    def _actions_for(self, task: TaskStatus, in_hand: bool) -> list[RowAction]:
        key, record, actions = task.key, task.record, []
        if in_hand or (record and (record.commits or record.work)):
            name = tr("Changes of {title}", title=task.title)
            actions.append(RowAction(tr("Changes"), name, key, lambda: self._dock_state.show_changes(key, task.title)))
        if record and task.can_undo:
            command = RedoTask if record.undone else UndoTask
            words = (
                (tr("Redo task"), tr("Redo {title}", title=task.title))
                if record.undone
                else (tr("Undo task"), tr("Undo {title}", title=task.title))
            )
            actions.append(RowAction(*words, key, partial(self._session.attempt, command, key), self._session.idle))
        return actions

    def _actions_of(self, row: Row, _pointed: bool) -> Sequence[RowAction]:
        return self._actions.get(id(row), ())

    def _keep_in_sight(self, current: str | None, top: int) -> None:
        """Keep the task in hand in sight, unless the person is looking at another."""
        if current and current != self._followed and not (self._followed and (self.underMouse() or self.hasFocus())):
            self.fill_to(top)
            bar, place = self.verticalScrollBar(), round(self.page.bounds(top).top())
            if not bar.value() <= place <= bar.value() + self.viewport().height() * 2 // 3:
                bar.setValue(place - self.viewport().height() // 3)
        self._followed = current

    def _toggle(self, control: Control) -> None:
        if any(task.key == control.value for task in self._drawn):
            self._unfolded[control.value] = control.kind == "expand"
        else:
            self._toggled ^= {control.value}
        if (run := self._session.state.run) and (status := self._session.status):
            self.show_run(run, status)
