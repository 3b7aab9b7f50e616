"""The commands that run in the background."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QWidget

from ctor_desktop.language import mark, tr
from ctor_desktop.protocol.commands import StopJob
from ctor_desktop.protocol.signals import Job
from ctor_desktop.ui.state.session import SessionView
from ctor_desktop.ui.widgets.basics import ElidedLabel, button, column, icon_button, named, row, tooltip
from ctor_desktop.ui.widgets.containers import Fold, Snug, discard


class JobsCard(QFrame):
    """Lists the session's background jobs, each with its output and a button that stops it."""

    def __init__(self, session: SessionView) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._session = session
        self._rows: dict[int, _JobRow] = {}
        self._cleared: set[int] = set()
        self._list = column(gap=2, margins=(6, 0, 0, 5))
        self._clear = icon_button(tr("Clear ended jobs"), "close")
        self._clear.clicked.connect(self._clear_ended)
        self._fold = Fold("", Snug(self._list, 200), self._clear, unfolded=False)
        self._fold.heading.setAccessibleName(tr("Background jobs"))
        self.setLayout(column(self._fold, margins=(8, 3, 8, 3)))

    def refresh(self) -> None:
        jobs = {job.id: job for job in self._session.jobs if job.id not in self._cleared}
        for gone in self._rows.keys() - jobs:
            discard(self._rows.pop(gone))
        for job in jobs.values():
            if job.id not in self._rows:
                self._rows[job.id] = _JobRow(self._session, job)
                self._list.addWidget(self._rows[job.id])
            self._rows[job.id].show_job(job)
        running = sum(job.running for job in jobs.values())
        counts = {mark("{n} running"): running, mark("{n} ended"): len(jobs) - running}
        said = tr(", ").join(tr(words, n=count) for words, count in counts.items() if count)
        self._fold.heading.setText(tr("Background jobs: {counts}", counts=said))
        self._clear.setVisible(running < len(jobs))
        self.setVisible(bool(jobs))

    def _clear_ended(self) -> None:
        self._cleared |= {job.id for job in self._session.jobs if not job.running}
        self.refresh()


class _JobRow(QWidget):
    def __init__(self, session: SessionView, job: Job) -> None:
        super().__init__()
        command = ElidedLabel(" ".join(job.command.split()), "code")
        command.setToolTip(tooltip(job.command))
        self._status = ElidedLabel(role="small")
        self._link = ""
        self._open = icon_button(tr("Open in your browser"), "external")
        self._open.clicked.connect(lambda: QDesktopServices.openUrl(QUrl(self._link)))
        self._text = ""
        self._output = named(tr("Job output"), QPlainTextEdit(readOnly=True, placeholderText=tr("No output yet")))
        self._output.setProperty("role", "code")
        self._output.setFixedHeight(130)
        toggle, self._stop = button(tr("Output"), "quiet"), icon_button(tr("Stop job"), "stop")
        toggle.setCheckable(True)
        toggle.toggled.connect(self._output.setVisible)
        self._stop.clicked.connect(lambda: session.send(StopJob, job.id))
        heading = row(column(command, self._status, gap=0), self._open, toggle, self._stop, gap=2)
        heading.setStretch(0, 1)
        self.setLayout(column(heading, self._output, gap=2))
        self._output.hide()

    def show_job(self, job: Job) -> None:
        ending = tr("Stopped") if job.status is None else tr("Exit status {status}", status=job.status)
        self._link = job.links[0] if job.running and job.links else ""
        self._open.setVisible(bool(self._link))
        running = tr("Serving at {link}", link=self._link) if self._link else tr("Running")
        self._status.setText(running if job.running else ending)
        self._stop.setVisible(job.running)
        if job.output != self._text:
            self._text, bar = job.output, self._output.verticalScrollBar()
            place, following = bar.value(), bar.value() == bar.maximum()
            self._output.setPlainText(job.output)
            bar.setValue(bar.maximum() if following else place)
