"""Shows the waiting requests one at a time, oldest first."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ctor_desktop.language import tr
from ctor_desktop.protocol.requests import Review
from ctor_desktop.ui.state.session import SessionView
from ctor_desktop.ui.tab.request_panels import panel_for
from ctor_desktop.ui.widgets.basics import STRETCH, column, icon_button, label, row
from ctor_desktop.ui.widgets.containers import discard, holder, holds_keyboard


class RequestArea(QWidget):
    """Holds a panel for each waiting request, with a pager if there are several. Reviews are left to the dock."""

    keyboard_released = Signal()

    def __init__(self, session: SessionView) -> None:
        super().__init__()
        self._session = session
        self._panels: dict[str, QWidget] = {}
        self._shown = ""
        self._count = label(role="small")
        back, forth = (
            icon_button(tr("Previous request"), "chevron-left", size=22),
            icon_button(tr("Next request"), "chevron-right", size=22),
        )
        back.clicked.connect(lambda: self._step(-1))
        forth.clicked.connect(lambda: self._step(1))
        self._pager = holder(row(STRETCH, self._count, back, forth, gap=2))
        self._layout = column(self._pager, gap=2)
        self.setLayout(self._layout)

    def refresh(self) -> None:
        waiting = self._waiting()
        for request in self._panels.keys() - waiting:
            if holds_keyboard(self):
                self.keyboard_released.emit()  # or Qt would pass it on to the next request's Allow
            discard(self._panels.pop(request))
        self.setVisible(bool(waiting))
        if not waiting:
            return
        if self._shown not in waiting:
            self._shown = waiting[0]
        if self._shown not in self._panels:
            self._panels[self._shown] = panel_for(self._session, self._session.state.waiting[self._shown])
            self._layout.addWidget(self._panels[self._shown])
        for request, panel in self._panels.items():
            panel.setVisible(request == self._shown)
        self.setFocusProxy(self._panels[self._shown])
        self._pager.setVisible(len(waiting) > 1)
        self._count.setText(tr("Request {n} of {total}", n=waiting.index(self._shown) + 1, total=len(waiting)) + " ")

    def _waiting(self) -> list[str]:
        return [asked.id for asked in self._session.state.waiting.values() if not isinstance(asked.request, Review)]

    def _step(self, places: int) -> None:
        waiting = self._waiting()
        self._shown = waiting[(waiting.index(self._shown) + places) % len(waiting)]
        self.refresh()
