"""The view of a run: how far it is, the proof so far, and what can be done with it."""

from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QFrame, QWidget

from ctor_desktop.language import tr
from ctor_desktop.protocol.commands import (
    Challenge,
    CheckAgain,
    EndRun,
    LocateCheckout,
    MakeReport,
    SetPausing,
)
from ctor_desktop.protocol.run import Run
from ctor_desktop.protocol.signals import CheckoutLocated, ReportMade
from ctor_desktop.runs.status import RunStatus
from ctor_desktop.ui.desktop.launch import open_file
from ctor_desktop.ui.plan.actions import action
from ctor_desktop.ui.plan.changes.branch_bar import BranchBar
from ctor_desktop.ui.plan.changes.worktree_card import WorktreeCard
from ctor_desktop.ui.plan.dock_state import DockState
from ctor_desktop.ui.plan.progress import Tally
from ctor_desktop.ui.plan.run_rows import spending
from ctor_desktop.ui.plan.run_view import RunView
from ctor_desktop.ui.richtext.controls import copy
from ctor_desktop.ui.state.session import SessionView
from ctor_desktop.ui.widgets.basics import STRETCH, ElidedLabel, column, frame, named, paragraph, row, tooltip
from ctor_desktop.ui.widgets.containers import holder, holds_keyboard


class RunPanel(QFrame):
    """The dock's page for a run: a summary, the tasks, and the actions on the run as a whole."""

    def __init__(self, dock_state: DockState) -> None:
        super().__init__()
        self.setProperty("role", "page")
        self._dock_state = dock_state
        session = self._session = dock_state.session
        self._title, self._facts = ElidedLabel(role="heading"), named(tr("Summary of the run"), paragraph(role="small"))
        self._view, self._worktree = RunView(dock_state), WorktreeCard(session)
        self._branch = BranchBar(session)
        self._pausing = QCheckBox(tr("Pause after each task"))
        self._pausing.clicked.connect(lambda pausing: session.send(SetPausing, pausing))
        self._changes = action(tr("All changes"), dock_state.show_changes)
        self._check = action(tr("Check again"), lambda: session.send(CheckAgain))
        self._challenge = action(tr("Challenge"), lambda: session.send(Challenge, True))
        self._challenge.setToolTip(tooltip(tr("A fresh agent looks for faults in the run's work.")))
        self._copy = action(tr("Copy report"), lambda: session.send(MakeReport))
        self._copied = QTimer(self, singleShot=True, interval=2000)
        self._copied.timeout.connect(lambda: self._copy.setText(tr("Copy report")))
        buttons = row(self._changes, self._check, self._challenge, STRETCH, self._copy)
        self._ending = UnfinishedRun(session, self._pausing)
        self._footer = frame(
            "footer", column(self._worktree, self._ending, self._branch, buttons, gap=10, margins=(14, 12, 14, 12))
        )
        heading = frame("masthead", column(self._title, self._facts, gap=2, margins=(16, 10, 14, 10)))
        layout = column(heading, self._view, self._footer, gap=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setFocusProxy(self._view)
        session.streamed.connect(self._take)

    def refresh(self) -> None:
        state = self._session.state
        self._footer.setVisible(state.run is not None)
        if state.run and (status := self._session.status):
            self._show(state.run, status)
        else:
            self._title.setText(tr("No run yet"))
            self._facts.setText(tr("Once a plan is approved or executed, its tasks and their evidence appear here."))
            self._view.clear_run()

    def _show(self, run: Run, status: RunStatus) -> None:
        progress = run.progress
        steps = [tr("{done} of {total} steps", done=progress.done, total=progress.total), *Tally.of(status).words]
        steps = steps if progress.total else [tr("No steps")]
        self._title.setText(progress.title)
        self._facts.setText(" · ".join([*steps, *spending(run.spent.seconds, run.spent.cost, run)]))
        self._view.show_run(run, status)
        self._pausing.setChecked(run.pausing)
        self._check.setEnabled(progress.done > 0 and self._session.idle)
        self._challenge.setVisible(run.finished)
        self._challenge.setDisabled("challenge" in self._dock_state.busy)
        self._branch.setVisible(run.finished and run.commits and self._session.git.branch is not None)
        self._branch.refresh()
        self._worktree.refresh()
        self._ending.refresh()

    def _take(self, output: object) -> None:
        if isinstance(output, ReportMade):
            copy(output.markdown)
            self._copy.setText(tr("Report copied"))
            self._copied.start()
        elif isinstance(output, CheckoutLocated):
            open_file(Path(output.folder))


class UnfinishedRun(QWidget):
    """The controls of a run that is not over. Ending it asks, in place, what becomes of its work."""

    def __init__(self, session: SessionView, pausing: QCheckBox) -> None:
        super().__init__()
        self._session = session
        self._asking = False
        self._folder = action(tr("Open folder"), lambda: session.send(LocateCheckout), "quiet")
        self._end = action(tr("End run"), self._ask_or_end, "quiet")
        self._controls = holder(row(pausing, STRETCH, self._folder, self._end, gap=2))
        choices = row(
            action(tr("Bring it into my folder"), lambda: self._end_run(bring=True), "primary"),
            action(tr("Set it aside"), lambda: self._end_run(bring=False)),
            STRETCH,
            action(tr("Cancel"), lambda: self._ask(False)),
        )
        text = paragraph(tr("Finished tasks stay committed. What should become of the unfinished work?"))
        self._question = frame("accent-card", column(text, choices, margins=(12, 10, 12, 10)))
        self.setLayout(column(self._controls, self._question, gap=0))

    def refresh(self) -> None:
        state = self._session.state
        self.setVisible(bool(state.run and not state.run.finished))
        if self.isHidden():
            self._asking = False
        self._folder.setVisible(bool(state.run and state.run.slot))
        self._end.setVisible(state.worktree is None)
        self._controls.setHidden(self._asking)
        self._question.setVisible(self._asking)

    def _ask_or_end(self) -> None:
        run = self._session.state.run
        if run and run.own_checkout:
            self._ask(True)
        else:  # its work is in the person's folder already
            self._end_run(bring=True)

    def _ask(self, asking: bool) -> None:
        if holds_keyboard(self):
            self.setFocus()  # or Qt would pass the keyboard on to a button
        self._asking = asking
        self.refresh()

    def _end_run(self, bring: bool) -> None:
        self._ask(False)
        self._session.attempt(EndRun, bring)
