"""The strip that follows a running plan."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QProgressBar

from ctor_desktop import protocol
from ctor_desktop.language import mark, tr
from ctor_desktop.ui.desktop.launch import open_file
from ctor_desktop.ui.state.session import SessionView
from ctor_desktop.ui.widgets import theme
from ctor_desktop.ui.widgets.basics import STRETCH, ElidedLabel, Glyph, button, column, icon_button, label, row, tooltip

if TYPE_CHECKING:  # it loads with the session's records, after the first paint
    from ctor_desktop.runs.status import RunStatus

ROOM_FOR_RESUME = 420  # pixels

# The keys are the names of `RunState`, which is not loaded before the first paint. A run at work needs no word.
_STATES = {
    "WAITING": mark("Waiting for you"),
    "PAUSED": mark("Paused"),
    "FINISHED": mark("Finished"),
    "ENDED": mark("Ended"),
}


class Tally(NamedTuple):
    """How many steps the core counts as verified, unverified and skipped.

    A step that needs no proof, such as a parent or a commit, is in none of these.
    """

    verified: int = 0
    unverified: int = 0
    skipped: int = 0

    @classmethod
    def of(cls, status: RunStatus) -> Tally:
        from ctor_desktop.runs.status import StepState

        return cls(*map(status.count, (StepState.VERIFIED, StepState.UNVERIFIED, StepState.SKIPPED)))

    @property
    def words(self) -> list[str]:
        names = mark("{count:,} verified"), mark("{count:,} unverified"), mark("{count:,} skipped")
        return [tr(name, count=count) for name, count in zip(names, self, strict=True) if count]


class StepsBar(QProgressBar):
    """A progress bar of the steps that are done, coloured by whether they were verified."""

    def __init__(self) -> None:
        super().__init__(textVisible=False)
        self.setAccessibleName(tr("Plan progress"))
        self._tally = Tally()

    def show_steps(self, done: int, total: int, tally: Tally) -> None:
        self.setMaximum(total or 1)  # a maximum of 0 would show a busy bar
        self.setValue(done)
        self._tally = tally
        self.setAccessibleDescription(", ".join(tally.words))
        self.setToolTip(tooltip(self.accessibleDescription()) if any(tally) else "")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the bars over one another, from the longest to the shortest."""
        colours, done, outline = theme.current(), self.value(), QPainterPath()
        outline.addRoundedRect(QRectF(self.rect()), 2, 2)
        ends = (
            (self.maximum(), colours.border),
            (done + self._tally.skipped, colours.warning),
            (done, colours.muted if any(self._tally) else colours.accent),
            (done - self._tally.unverified if any(self._tally) else 0, colours.success),
        )
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for steps, colour in ends:
                painter.setClipRect(0, 0, round(self.width() * steps / self.maximum()), self.height())
                painter.fillPath(outline, QColor(colour))


class ProgressStrip(QFrame):
    """The running plan's title and progress. It draws on the saved session, so that the first paint can show it."""

    run_wanted = Signal()

    def __init__(self, session: SessionView) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._session = session
        self._glyph, self._title, self._count = Glyph("plan"), ElidedLabel(role="heading"), label(role="small")
        self._status, self._doubts = label(role="small"), label(role="small")
        self._bar = StepsBar()
        self._resume = button(tr("Resume"), "primary", "play")
        self._resume.clicked.connect(lambda: session.send(protocol.commands.Resume))
        opener, dismiss = icon_button(tr("Open plan file"), "file"), icon_button(tr("Dismiss progress"), "close")
        opener.clicked.connect(lambda: open_file(self._path()))
        dismiss.clicked.connect(lambda: session.dismiss_progress(True))
        viewer = icon_button(tr("Show the run"), "outline")
        viewer.clicked.connect(self.run_wanted)
        facts = column(
            row(self._glyph, self._title, self._status, self._doubts, STRETCH, self._count), self._bar, gap=6
        )
        layout = row(facts, self._resume, row(viewer, opener, dismiss, gap=0), gap=12, margins=(14, 9, 8, 11))
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        saved, state = self._session.saved, self._session.state
        self.setVisible(bool(saved.plan) and not saved.dismissed)
        status = self._session.status
        word = _STATES.get(status.state.name, "") if status else ""
        finished = bool(status and status.state.name == "FINISHED")
        doubts = len(status.doubts) if status else 0
        ending = ("warning", "warning") if doubts else ("check", "success")
        self._glyph.set_icon(*(ending if finished else ("plan", "accent")))
        self._doubts.setText(tr("{count:,} to look at", count=doubts))
        self._doubts.setVisible(doubts > 0)
        self._title.setText(saved.plan_title)
        self._status.setText(tr(word) if word else "")
        self._count.setText(f"{saved.done}/{saved.total}")
        self._bar.show_steps(saved.done, saved.total, Tally.of(status) if status else Tally())
        self._count.setVisible(saved.total > 0)
        self._bar.setVisible(saved.total > 0)
        self._resume.setVisible(state.paused)
        self._fit_parts()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_parts()

    def _fit_parts(self) -> None:
        """In a narrow strip, Resume takes the room of the word that it implies, and not that of the title."""
        self._status.setVisible(self._resume.isHidden() or self.width() >= ROOM_FOR_RESUME)

    def _path(self) -> Path:
        return Path(self._session.state.project, self._session.saved.plan)
