"""The band across a session that is in plan mode."""

from __future__ import annotations

from PySide6.QtWidgets import QFrame

from ctor_desktop import protocol
from ctor_desktop.language import tr
from ctor_desktop.modes import Mode
from ctor_desktop.ui.state.session import SessionView
from ctor_desktop.ui.widgets.basics import STRETCH, ElidedLabel, Glyph, button, column, label, paragraph, row, tooltip


class Banner(QFrame):
    """Says that plan mode is on and what holds its commands, and offers to leave it."""

    def __init__(self, session: SessionView) -> None:
        super().__init__()
        self.setProperty("role", "banner")
        self._session = session
        self._shield = Glyph("shield")
        self._sandbox = ElidedLabel(role="small")
        self._problem = paragraph(role="warning")
        leave = button(tr("Exit plan mode"), "quiet")
        leave.clicked.connect(lambda: session.send(protocol.commands.TogglePlanMode))
        title = row(Glyph("plan", "accent"), label(tr("Plan mode"), "accent"), margins=(0, 0, 10, 0))
        line = row(title, self._shield, self._sandbox, STRETCH, leave, gap=5)
        self._problem.setContentsMargins(24, 0, 8, 6)
        self.setLayout(column(line, self._problem, gap=0, margins=(16, 3, 8, 3)))

    def refresh(self) -> None:
        self.setVisible(self._session.state.mode is Mode.PLAN)
        status = self._session.sandbox.status if self._session.sandbox else None
        self._sandbox.setText(_in_plain_words(status) if status else tr("Finding a sandbox…"))
        back_end = tr("Sandbox: {name}", name=status.name) if status and status.holds else ""
        self._sandbox.setAccessibleDescription(back_end)
        self._sandbox.setToolTip(tooltip(f"{self._sandbox.text()}\n{back_end}".strip()))
        self._shield.set_icon(*(("warning", "warning") if status and not status.holds else ("shield", "muted")))
        self._problem.setText(status.problem if status else "")
        self._problem.setVisible(bool(self._problem.text()))


def _in_plain_words(status: protocol.signals.SandboxStatus) -> str:
    if not status.holds:
        return tr("Each command asks first, as there is no sandbox")
    return tr("Commands run on a throwaway copy") if status.writable else tr("Commands can only read")
