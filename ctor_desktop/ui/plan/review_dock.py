"""The dock beside the session in front: its review, its run, its changes, or the project's plans."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, cast

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QStackedWidget, QWidget

from ctor_desktop.language import tr
from ctor_desktop.ui.plan.dock_panels import DockPanels
from ctor_desktop.ui.plan.dock_state import DockPage, DockState
from ctor_desktop.ui.state.saved_state import SavedState
from ctor_desktop.ui.state.session import SessionView
from ctor_desktop.ui.state.sessions import TabSessions
from ctor_desktop.ui.widgets import theme
from ctor_desktop.ui.widgets.basics import STRETCH, Glyph, frame, icon_button, label, row, tooltip
from ctor_desktop.ui.widgets.containers import discard, holds_keyboard

if TYPE_CHECKING:  # it brings the markdown parser, which loads after the first paint
    from ctor_desktop.protocol.commands import ChangeScope
    from ctor_desktop.ui.plan.changes.panel import ChangesPanel
    from ctor_desktop.ui.plan.dock_panels import DockPanel
    from ctor_desktop.ui.plan.review_panel import ReviewPanel

SHARE_OF_WINDOW = 0.44
ROOM_FOR_CHAT = 620  # pixels; if the chat would have fewer, the dock closes on approval
ROOM_BESIDE_CHANGES = 410
USUAL_WIDTH = "usual dock width"  # not translated: a preference's key; its value is 0 unless the dock is widened


class _PanelStack(QStackedWidget):
    def sizeHint(self) -> QSize:
        """Give the dock a share of the window until the person chooses a size."""
        window = self.window().size()
        return QSize(round(window.width() * SHARE_OF_WINDOW), window.height() // 2)

    def minimumSizeHint(self) -> QSize:
        """Ask only for the room that the visible panel needs. Qt would count the hidden ones too."""
        return page.minimumSizeHint() if (page := self.currentWidget()) else QSize()


class _TitleBar(QWidget):
    def __init__(self, dock: QDockWidget) -> None:
        super().__init__()
        self._title = label(role="heading")
        floater, self._collapse = icon_button(tr("Float or dock review"), "float"), icon_button("", "chevron-right")
        floater.clicked.connect(lambda: dock.setFloating(not dock.isFloating()))
        self._collapse.clicked.connect(dock.close)
        buttons = row(floater, self._collapse, gap=0)
        line = row(Glyph("plan", "accent"), self._title, STRETCH, buttons, margins=(14, 3, 8, 4))
        self.setLayout(row(frame("bar", line)))

    def show_words(self, title: str, collapsing: str) -> None:
        self._title.setText(title)
        self._collapse.setAccessibleName(collapsing)
        self._collapse.setToolTip(tooltip(collapsing))


def _words_for(page: DockPage | Literal["review"]) -> tuple[str, str]:
    """Return the dock's title, and the name of the button that collapses it."""
    return {
        "review": (tr("Review"), tr("Collapse review")),
        "run": (tr("Run", "the noun"), tr("Collapse run")),
        "changes": (tr("Changes"), tr("Collapse changes")),
        "plans": (tr("Plans"), tr("Collapse plans")),
    }[page]


class ReviewDock(QDockWidget):
    """Shows one panel of the session in front, and hides itself when that session has none to show."""

    keyboard_released = Signal()  # the keyboard should go back to the message box

    def __init__(self, window: QMainWindow, sessions: TabSessions) -> None:
        super().__init__(window)
        self.setObjectName("review")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)  # when it floats
        self._window, self._sessions = window, sessions
        self._panels: dict[SessionView, DockPanels] = {}
        self._stack = _PanelStack()
        self.setWidget(self._stack)
        window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self)
        self.hide()
        self._follow_sessions()
        sessions.changed.connect(self._refresh)

    @property
    def review_panel(self) -> ReviewPanel | None:
        """The panel of the review that waits in the session in front, even while it is collapsed."""
        return self._front.review if self._front else None

    def reset(self) -> None:
        """Put the dock back on the right, at its first width."""
        self.setFloating(False)
        self._window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self)
        self._resize(self._stack.sizeHint().width())

    def reveal(self) -> None:
        """Show the waiting review, and give it the keyboard."""
        if self._sessions.current and self.review_panel:
            self._sessions.current.collapse_review(False)
            self._take_keyboard()

    def show_run(self) -> None:
        self._turn_to("run")

    def show_plans(self) -> None:
        self._turn_to("plans")

    def show_changes(self, scope: ChangeScope | None = None) -> ChangesPanel:
        """Show the changes of the session in front, and return their panel."""
        assert self._front
        self._front.state.show_scope(scope)
        self._take_keyboard()
        return cast("ChangesPanel", self._front.current())

    def edit_plan(self) -> None:
        self.reveal()
        if self.review_panel:
            self.review_panel.edit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:  # Qt draws no frame round a dock that has its own title bar
            painter.fillRect(self.rect(), QColor(theme.current().border))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._front and self._window.isVisible():
            self._front.state.turn_to(None)

    @property
    def _front(self) -> DockPanels | None:
        return self._panels.get(self._sessions.current) if self._sessions.current else None

    def _turn_to(self, page: DockPage) -> None:
        if self._front:
            self._front.state.turn_to(page)
            self._take_keyboard()

    def _take_keyboard(self) -> None:
        self.activateWindow()
        if page := self._stack.currentWidget():
            page.setFocus()

    def _follow_sessions(self) -> None:
        """Give each session its state from the start, so that it hears what happens while its tab is behind another."""
        for session in self._sessions.all:
            if session not in self._panels:
                state = DockState(session, self)
                state.approved.connect(self._stay_for_run)
                state.message_wanted.connect(self.keyboard_released)
                self._panels[session] = DockPanels(state)
        for session in self._panels.keys() - self._sessions.all:
            self._panels.pop(session).close()

    def _stay_for_run(self) -> None:
        """After an approval, keep the dock open on the run if that leaves the chat enough room."""
        state = self.sender()
        beside = self.dockLocation() in (Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea)
        left_over = self._window.width() - max(self.width(), self._stack.sizeHint().width())
        has_room = self.isFloating() or (beside and left_over >= ROOM_FOR_CHAT)
        if has_room and isinstance(state, DockState):
            state.page = state.page or "run"

    def _refresh(self) -> None:
        """Discard the panels of answered reviews, and show the panel that the session in front calls for."""
        self._follow_sessions()
        front = self._front
        stale = [answered for each in self._panels.values() if (answered := each.pop_answered_review())]
        panel = front.current() if front else None
        leaves = panel is not self._stack.currentWidget() and (stale or panel is None or panel is self.review_panel)
        if leaves and self.isVisible() and holds_keyboard(self):
            self.keyboard_released.emit()  # keys meant for one page must not work the buttons of the next
        for each in stale:
            discard(each)
        for part in filter(None, (self.review_panel, panel)):
            if self._stack.indexOf(part) < 0:
                self._stack.addWidget(part)
        if front and panel:
            self._show(front.state, panel)
        else:
            self.hide()

    def _show(self, state: DockState, panel: DockPanel) -> None:
        if not isinstance(bar := self.titleBarWidget(), _TitleBar):
            self.setTitleBarWidget(bar := _TitleBar(self))
        page = None if panel is self.review_panel else state.page
        title, collapsing = _words_for(page or "review")
        self.setWindowTitle(title)
        bar.show_words(title, collapsing)
        follows = panel is not self._stack.currentWidget() and self.isVisible() and holds_keyboard(self)
        self._stack.setCurrentWidget(panel)
        panel.refresh()
        if self.isHidden():
            self._appear()
        if follows:
            panel.setFocus()
        self._fit(state.session.context.saved, wide=page == "changes")

    def _appear(self) -> None:
        """Show the dock. The window is laid out only once the sidebar has given way, or it would grow to hold both."""
        if (layout := self._window.layout()) and (centre := self._window.centralWidget()):
            layout.setEnabled(False)
            if not self.isFloating():
                self.resize(self.size().expandedTo(self._stack.sizeHint()))
            self.show()
            centre.updateGeometry()
            layout.setEnabled(True)
            layout.activate()

    def _fit(self, saved: SavedState, wide: bool) -> None:
        """Widen the dock for a diff, or narrow it again.

        The usual width is saved, since the window may close while the dock is wide.
        """
        usual = saved.preference(USUAL_WIDTH, 0)
        if wide and not usual:
            saved.keep_preference(USUAL_WIDTH, self.width())
            self._resize(max(self.width(), self._window.width() - ROOM_BESIDE_CHANGES))
        elif usual and not wide:
            saved.keep_preference(USUAL_WIDTH, 0)
            self._resize(usual)

    def _resize(self, width: int) -> None:
        if self.isFloating():
            self.resize(width, self.height())
        else:
            self._window.resizeDocks([self], [width], Qt.Orientation.Horizontal)
