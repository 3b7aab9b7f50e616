"""The line that sums up the plan check, and the way to a second opinion."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ctor_desktop.language import plural, tr
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.commands import AskSecondOpinion, TryChecks
from ctor_desktop.ui.plan.actions import action, icon_action
from ctor_desktop.ui.plan.dock_state import DockState
from ctor_desktop.ui.plan.needs_line import NeedsLine
from ctor_desktop.ui.plan.plan_check import PlanCheck
from ctor_desktop.ui.setup.model_menu import ModelMenu
from ctor_desktop.ui.widgets.basics import STRETCH, ElidedLabel, Glyph, column, frame, named, paragraph, row, tooltip


class CheckBar(QWidget):
    """Sums up what the plan check found, starts and stops the trial of checks, and asks for a second opinion."""

    line_wanted = Signal(int)

    def __init__(self, dock_state: DockState, check: PlanCheck, digest: str) -> None:
        super().__init__()
        self._dock_state, self._check, self._digest = dock_state, check, digest
        self._visited = 0
        session = dock_state.session
        self._glyph, self._summary = Glyph("info", size=14), named(tr("Plan check"), ElidedLabel(role="small"))
        self._next = icon_action(tr("Go to the next flagged line"), "chevron-down", self._visit_next)
        self._stop = icon_action(tr("Stop trying the checks"), "stop", lambda: session.send(TryChecks, False))
        self._start = icon_action(tr("Try the checks"), "play", lambda: session.send(TryChecks, True))
        self._model = ModelMenu(session.context, tr("Model for the second opinion"), tr("Same model"))
        self._model.setProperty("role", "")
        offer = row(
            paragraph(tr("A read-only agent checks the plan against the code."), "small"), margins=(12, 4, 6, 4)
        )
        offer.setStretch(0, 1)
        offer.addLayout(row(self._model, action(tr("Ask", "for a second opinion"), self._ask), gap=4))
        self._offer = frame("card", offer)
        self._opinion = action(tr("Second opinion"), lambda: self._offer.setVisible(self._offer.isHidden()), "quiet")
        self._verdict = named(tr("Result of the second opinion"), paragraph(role="small"))
        self._verdict.setContentsMargins(20, 0, 0, 4)
        buttons = row(self._next, self._stop, self._start, gap=0)
        line = row(self._glyph, self._summary, buttons, STRETCH, self._opinion, gap=6)
        self._needs = NeedsLine(session)
        self.setLayout(column(line, self._needs, self._offer, self._verdict, gap=2, margins=(6, 0, 0, 2)))
        self._offer.hide()

    def refresh(self) -> None:
        trying, flagged = "trying checks" in self._dock_state.busy, bool(self._check.flagged)
        if flagged:
            self._glyph.set_icon("warning", "warning")
        elif trying:
            self._glyph.set_icon("working", "accent")
        else:
            self._glyph.set_icon("info", "muted")
        self._summary.setText(self._check.summary(trying))
        self._summary.setToolTip(
            tooltip(self._summary.text() + "\n" + tr("Checks are tried in a scratch copy, before any work."))
        )
        self._next.setVisible(bool(self._lines_to_visit()))
        self._needs.refresh()
        self._stop.setVisible(trying)
        self._start.setVisible(not trying and self._check.untried > 0)
        self._opinion.setDisabled("second opinion" in self._dock_state.busy)
        self._verdict.setText(self._verdict_text())
        self._verdict.setVisible(bool(self._verdict.text()))

    def _verdict_text(self) -> str:
        """Say how the latest second opinion stands, or nothing if there is none for this text."""
        if "second opinion" in self._dock_state.busy:
            return tr("A second opinion is on its way. You need not wait for it.")
        if waiting := sum(each.suggested for each in self._dock_state.comments.all.values()):
            return plural(
                "{n:,} point from the second opinion. Only those that you keep are sent.",
                "{n:,} points from the second opinion. Only those that you keep are sent.",
                waiting,
            )
        for record in reversed(self._dock_state.session.records):
            match record.event:
                case e.SecondOpinionGiven(digest=self._digest, error=error, points=()):
                    return (
                        tr("The second opinion failed. {error}", error=error[:300])
                        if error
                        else tr("The second opinion found no faults.")
                    )
                case e.SecondOpinionGiven() | e.UserMessage():
                    break
        return ""

    def _ask(self) -> None:
        self._dock_state.session.send(AskSecondOpinion, self._model.choice)
        self._offer.hide()

    def _lines_to_visit(self) -> list[int]:
        """Return the lines that are flagged or that have a point from a second opinion."""
        points = (each.line or 1 for each in self._dock_state.comments.all.values() if each.suggested)
        return sorted({*self._check.flagged, *points})

    def _visit_next(self) -> None:
        """Go to the next flagged line, or back to the first after the last."""
        lines = self._lines_to_visit()
        self._visited = next((line for line in lines if line > self._visited), lines[0])
        self.line_wanted.emit(self._visited)
