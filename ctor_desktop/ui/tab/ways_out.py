"""The part of a blocked run's card that offers what the sandbox kept from it."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from ctor_desktop.language import mark, tr
from ctor_desktop.protocol.requests import Blocked, Unblock
from ctor_desktop.ui.widgets.basics import STRETCH, answer_button, column, paragraph, row, tooltip
from ctor_desktop.ui.widgets.containers import Snug
from ctor_desktop.ui.widgets.grant_boxes import GrantBox

WAYS_OUT = {"grant": mark("Grant and retry"), "outside": mark("Run outside the sandbox")}


class WaysOut(QFrame):
    """Has a box for each grant on offer, and the button that lets the check out of the sandbox."""

    def __init__(self, blocked: Blocked, respond: Callable[[Unblock], None]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._lines = [GrantBox(rule) for rule in blocked.grants]
        self._grant = answer_button(tr(WAYS_OUT["grant"]), "primary")
        self._grant.setToolTip(tooltip(tr("It holds for this project, and Settings can take it back.")))
        self._grant.clicked.connect(lambda: respond(Unblock("grant", grants=self._chosen())))
        outside = answer_button(tr(WAYS_OUT["outside"]))
        outside.setToolTip(
            tooltip(tr("For the rest of the run, with all your rights: {command}", command=blocked.command))
        )
        outside.clicked.connect(lambda: respond(Unblock("outside")))
        if self._lines:
            cause = paragraph(tr("The sandbox may be the cause. Tick what commands should be allowed to do:"), "small")
            layout = column(cause, Snug(column(*self._lines, gap=4), 110), row(self._grant, outside, STRETCH))
        else:
            self._grant.setParent(self)
            layout = row(paragraph(tr("The check ran in the sandbox."), "small"), outside)
            layout.setStretch(0, 1)
        layout.setContentsMargins(12, 8, 12, 8)
        self.setLayout(layout)
        self._grant.setVisible(bool(self._lines))
        outside.setVisible(bool(blocked.command))
        for line in self._lines:
            line.box.setChecked(len(self._lines) == 1)  # among several, only the person knows which is needed
            line.box.toggled.connect(self._refresh)
        self._refresh()

    def _chosen(self) -> tuple[str, ...]:
        return tuple(line.rule for line in self._lines if line.box.isChecked())

    def _refresh(self) -> None:
        self._grant.setEnabled(bool(self._chosen()))
