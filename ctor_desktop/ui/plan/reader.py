"""The upper part of a review: the plan, its earlier revisions and its changes, and what was found in it."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QAbstractButton, QStackedWidget, QWidget

from ctor_desktop.language import tr
from ctor_desktop.plan_file.document import read_plan
from ctor_desktop.protocol.requests import Review
from ctor_desktop.protocol.state import SessionState
from ctor_desktop.system.paths import shown
from ctor_desktop.system.text import unified_diff
from ctor_desktop.ui.desktop.launch import open_file
from ctor_desktop.ui.plan.actions import icon_action, switch
from ctor_desktop.ui.plan.check_bar import CheckBar
from ctor_desktop.ui.plan.dock_state import DockState
from ctor_desktop.ui.plan.outline import OutlineView
from ctor_desktop.ui.plan.plan_check import PROSPECTS, PlanCheck
from ctor_desktop.ui.plan.plan_view import PlanView
from ctor_desktop.ui.plan.revisions import revisions
from ctor_desktop.ui.richtext.diff import DiffView
from ctor_desktop.ui.richtext.markdown import MarkdownView
from ctor_desktop.ui.richtext.text import terminal_lines
from ctor_desktop.ui.widgets.basics import STRETCH, ElidedLabel, column, combo_box, frame, named, paragraph, row
from ctor_desktop.ui.widgets.containers import Snug, holder, holds_keyboard


class PlanReader(QWidget):
    """Shows the plan under review, an earlier revision of it, or a diff, under a heading that chooses among them."""

    revision_chosen = Signal()
    task_unwanted = Signal(str)  # its key

    def __init__(self, dock_state: DockState, review: Review) -> None:
        super().__init__()
        self._session, self._review = dock_state.session, review
        plan = read_plan(review.text, Path(review.path))
        self._revisions = revisions(dock_state.session.records, review.path)
        # The review of a running plan offers no modes. It opens on the diff, since the change is what is judged.
        self._comparing = bool(review.diff) and not review.modes
        self._check = PlanCheck(plan, review.findings)
        self.plan = PlanView(plan, review.diff, self._check, dock_state.comments)
        self._bar, self._outline = CheckBar(dock_state, self._check, review.digest), OutlineView(plan)
        self._earlier = named(tr("Earlier revision"), MarkdownView())
        self._diff = named(tr("Changes to the plan"), DiffView())
        self._changes = holder(column(self._diff, margins=(14, 4, 14, 12)))
        self._changes.setFocusProxy(self._diff)
        self._views = QStackedWidget()
        for view in (self.plan, self._earlier, self._changes):
            self._views.addWidget(view)
        self._views.setMinimumHeight(30)
        self._trial = self._make_trial()
        layout = column(self._make_heading(), self._outline, self._views, self._trial, gap=0)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self._outline.hide()
        self._trial.hide()
        self._outliner.setVisible(len(plan.tasks) > 1)
        self._revision.setVisible(len(self._revisions) > 1)
        for part in (self._bar, self._outline):
            part.line_wanted.connect(self._go_to)
        self._outline.task_unwanted.connect(self.task_unwanted)
        self.plan.task_unwanted.connect(self.task_unwanted)
        self.plan.trial_wanted.connect(self._show_trial)
        self._show()

    @property
    def earlier_text(self) -> str | None:
        """The text of the earlier revision that is showing, or None while the current one is."""
        age = self._revision.currentIndex()
        return self._revisions[-1 - age] if age > 0 else None

    def hasHeightForWidth(self) -> bool:
        """Always say no. Qt would otherwise take the plan's preferred height as a minimum, and squeeze the answers."""
        return False

    def show_current(self) -> None:
        self._revision.setCurrentIndex(0)

    def refresh(self) -> None:
        if isinstance(state := self._session.state, SessionState):
            self._check.trials = state.trials
        self.plan.refresh()
        self._bar.refresh()
        if self._outliner.isChecked():
            self._outline.flag(self._check.flagged)
        self._outline.setVisible(self._outliner.isChecked() and self.earlier_text is None)

    def _make_heading(self) -> QWidget:
        path, count = Path(self._review.path), len(self._revisions)
        self._switch = switch(tr("Full plan"), tr("Changes"), self._compare, self._comparing)
        self._revision = combo_box(tr("Revision"), "quiet")
        self._revision.addItems(
            [tr("Revision {number} of {count}", number=number, count=count) for number in range(count, 0, -1)]
        )
        self._revision.currentIndexChanged.connect(self._choose_revision)
        self._outliner = icon_action(tr("Outline"), "outline", self.refresh)
        self._outliner.setCheckable(True)
        name = ElidedLabel(shown(path, Path(self._session.state.project)) if count < 2 else "", "small")
        name.setContentsMargins(6, 0, 0, 0)
        tools = row(self._outliner, icon_action(tr("Open plan file"), "file", lambda: open_file(path)), gap=0)
        line = row(self._switch, self._revision, name, STRETCH, tools, gap=4)
        layout = column(line, self._bar, gap=0, margins=(14, 4, 8, 2))
        if self._review.remark:
            remark = Snug(column(paragraph(self._review.remark)), 90)
            layout.addLayout(row(frame("warning-card", row(remark, margins=(12, 8, 12, 8))), margins=(0, 2, 6, 6)))
        return frame("masthead", layout)

    def _make_trial(self) -> QWidget:
        """Make the footer that shows the output of a check that was tried."""
        self._tried, self._output = ElidedLabel(role="small"), named(tr("Output of the check"), DiffView())
        self._output.setMaximumHeight(150)
        close = icon_action(tr("Hide the output"), "close", lambda: self._trial.hide())
        return frame("footer", column(row(self._tried, STRETCH, close), self._output, gap=0, margins=(14, 2, 14, 8)))

    def _show_trial(self, command: str) -> None:
        tried = self._check.trials[command]
        self._tried.setText(tr(PROSPECTS[tried.prospect]) + ": " + " ".join(command.split()))
        self._output.set_code("\n".join(terminal_lines(tried.output)) or tr("It printed nothing."), "")
        self._trial.show()

    def _go_to(self, line: int) -> None:
        if self._comparing:
            self._switch.findChildren(QAbstractButton)[0].click()
        self.plan.scroll_to_line(line)

    def _compare(self, wanted: bool) -> None:
        self._comparing = wanted
        self._show()

    def _choose_revision(self) -> None:
        self._trial.hide()
        self._show()
        self.refresh()
        self.revision_chosen.emit()

    def _show(self) -> None:
        """Bring the chosen view to the front.

        An earlier revision has a view of its own, so that the current one's view never shows another text.
        """
        review, earlier, focused = self._review, self.earlier_text, holds_keyboard(self._views)
        diff = review.diff if earlier is None else unified_diff(earlier, review.text, Path(review.path).name)
        view: QWidget = self.plan
        if diff and self._comparing:
            self._diff.set_diff(diff)
            view = self._changes
        elif earlier is not None:
            self._earlier.set_plan(earlier)
            view = self._earlier
        self._switch.setVisible(bool(diff))
        self._bar.setVisible(earlier is None)
        self._views.setCurrentWidget(view)
        self.setFocusProxy(view)
        if focused:
            view.setFocus()
