"""The dock that shows the review of the session in front."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QStackedWidget

from ctor_desktop import protocol
from ctor_desktop.ui import theme
from ctor_desktop.ui.containers import discard, holds_keyboard
from ctor_desktop.ui.session import Session
from ctor_desktop.ui.sessions import Sessions
from ctor_desktop.ui.widgets import STRETCH, Glyph, frame, icon_button, label, row

if TYPE_CHECKING:  # it brings the markdown parser, which loads after the first paint
    from ctor_desktop.ui.plan.review_panel import ReviewPanel

SHARE_OF_WINDOW = 0.44


class _Pages(QStackedWidget):
    def sizeHint(self) -> QSize:
        """The dock's size until the person chooses one."""
        window = self.window().size()
        return QSize(round(window.width() * SHARE_OF_WINDOW), window.height() // 2)


class ReviewDock(QDockWidget):
    keyboard_released = Signal()

    def __init__(self, window: QMainWindow, sessions: Sessions) -> None:
        super().__init__("Review", window)
        self.setObjectName("review")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)  # when it floats
        self._window, self._sessions = window, sessions
        self._panels: dict[Session, ReviewPanel] = {}
        self._stack = _Pages()
        self._shown = ""  # the request
        self.setWidget(self._stack)
        window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self)
        self.hide()
        sessions.changed.connect(self._refresh)

    @property
    def panel(self) -> ReviewPanel | None:
        return self._panels.get(self._sessions.current) if self._sessions.current else None

    def reset(self) -> None:
        self.setFloating(False)
        self._window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self)
        self._window.resizeDocks([self], [self._stack.sizeHint().width()], Qt.Orientation.Horizontal)

    def reveal(self) -> None:
        if self._sessions.current and self.panel:
            self._sessions.current.collapse_review(False)
            self.activateWindow()
            self.panel.setFocus()

    def show_run(self) -> None:
        self.reveal()

    def show_plans(self) -> None:
        if self._sessions.current:
            self._sessions.current.send(protocol.commands.ListPlans)

    def edit_plan(self) -> None:
        self.reveal()
        if self.panel:
            self.panel.edit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:  # Qt draws no frame round a dock that has its own title bar
            painter.fillRect(self.rect(), QColor(theme.current().border))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._sessions.current and self._window.isVisible():
            self._sessions.current.collapse_review(True)

    def _refresh(self) -> None:
        session = self._sessions.current
        asked = session.state.review if session else None
        wanted = bool(session and session.review_shown)
        stays = wanted and asked and asked.id == self._shown
        self._shown = asked.id if asked else ""
        if not stays and self.isVisible() and holds_keyboard(self):
            self.keyboard_released.emit()  # or Qt would pass it on to a button
        self._drop_answered()
        if session and asked and isinstance(asked.request, protocol.requests.Review):
            if session not in self._panels:
                from ctor_desktop.ui.plan.review_panel import ReviewPanel

                self._panels[session] = ReviewPanel(session, asked.id, asked.request)
                self._stack.addWidget(self._panels[session])
            self._stack.setCurrentWidget(self._panels[session])
        if wanted and not self.titleBarWidget():
            self._add_title_bar()
        self.setVisible(wanted)

    def _add_title_bar(self) -> None:
        floater, collapse = (
            icon_button("Float or dock review", "float"),
            icon_button("Collapse review", "chevron-right"),
        )
        floater.clicked.connect(lambda: self.setFloating(not self.isFloating()))
        collapse.clicked.connect(self.close)
        title = row(Glyph("plan", "accent"), label("Review", "heading"), STRETCH, row(floater, collapse, gap=0))
        title.setContentsMargins(14, 3, 8, 4)
        self.setTitleBarWidget(frame("bar", title))

    def _drop_answered(self) -> None:
        for session, panel in list(self._panels.items()):
            if session not in self._sessions.all or panel.request not in session.state.waiting:
                self._stack.removeWidget(panel)
                discard(self._panels.pop(session))
