"""The row of tabs, each with a sign of what its session is doing."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QHideEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QTabBar, QWidget

from ctor_desktop.language import mark, tr
from ctor_desktop.ui.state.session import Activity, SessionView
from ctor_desktop.ui.state.sessions import TabSessions
from ctor_desktop.ui.widgets.basics import tooltip
from ctor_desktop.ui.widgets.icons import icon

NARROWEST_TAB = 130
SIGNS = {  # for each activity: an icon, its colour, and words for a screen reader
    "idle": ("chat", "muted", ""),
    "working": ("working", "accent", mark("working")),
    "waiting": ("dot", "warning", mark("waiting for you")),
    "failed": ("warning", "danger", mark("failed")),
}


class ActivitySign(QWidget):
    """The icon on a tab that shows what its session is doing. It turns while the session works."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(24, 16)  # with the tab's left padding, which the style sheet cannot give it
        self._activity: Activity = "idle"
        self._angle = 0
        self._timer = QTimer(self, interval=60)
        self._timer.timeout.connect(self._turn)

    def set_activity(self, activity: Activity) -> None:
        if activity != self._activity:
            self._activity, self._angle = activity, 0
            self._pace()
            self.update()

    def showEvent(self, event: QShowEvent) -> None:
        self._pace()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()

    def paintEvent(self, event: QPaintEvent) -> None:
        name, colour, _ = SIGNS[self._activity]
        with QPainter(self) as painter:
            painter.translate(16, 8)
            painter.rotate(self._angle)
            icon(name, colour).paint(painter, -8, -8, 16, 16)

    def _pace(self) -> None:
        """Run the animation only while it can be seen."""
        if self._activity == "working" and self.isVisible():
            self._timer.start()
        else:
            self._timer.stop()

    def _turn(self) -> None:
        self._angle = (self._angle + 24) % 360
        self.update()


class TabStrip(QTabBar):
    """A tab for each of `TabSessions`, kept in the same order."""

    def __init__(self, sessions: TabSessions) -> None:
        super().__init__(movable=True, tabsClosable=True, expanding=False, elideMode=Qt.TextElideMode.ElideRight)
        self.setAccessibleName(tr("Sessions"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._sessions = sessions
        self._signs: dict[SessionView, ActivitySign] = {}
        sessions.changed.connect(self._refresh)
        self._refresh()
        self.currentChanged.connect(self._select)
        self.tabCloseRequested.connect(lambda place: sessions.close(self.tabData(place)))
        self.tabMoved.connect(sessions.move)

    def minimumSizeHint(self) -> QSize:
        return super().minimumSizeHint().boundedTo(self.sizeHint())

    def minimumTabSizeHint(self, place: int) -> QSize:
        """Keep a tab wide enough to read. With many tabs, the strip scrolls instead."""
        wanted = self.tabSizeHint(place)
        return QSize(min(wanted.width(), NARROWEST_TAB), wanted.height())

    def _select(self, place: int) -> None:
        self._sessions.select(self.tabData(place))

    def _refresh(self) -> None:
        with QSignalBlocker(self):
            for place in reversed(range(self.count())):
                if self.tabData(place) not in self._sessions.all:
                    del self._signs[self.tabData(place)]
                    self.removeTab(place)
            for session in self._sessions.all[self.count() :]:
                self._add(session)
            for place in range(self.count()):
                self._describe(place, self.tabData(place))

    def _add(self, session: SessionView) -> None:
        place = self.addTab(session.title.replace("&", "&&"))
        self.setTabData(place, session)
        self._signs[session] = ActivitySign()
        self.setTabButton(place, QTabBar.ButtonPosition.LeftSide, self._signs[session])
        if close := self.tabButton(place, QTabBar.ButtonPosition.RightSide):
            close.setAccessibleName(tr("Close tab"))

    def _describe(self, place: int, session: SessionView) -> None:
        name = ", ".join(filter(None, (session.title, tr(SIGNS[session.activity][2]))))
        if (text := session.title.replace("&", "&&")) != self.tabText(place):
            self.setTabText(place, text)
        if name != self.accessibleTabName(place):
            self.setAccessibleTabName(place, name)
            self.setTabToolTip(place, tooltip(f"{name}\n{session.state.project}"))
        self._signs[session].set_activity(session.activity)
        if session is self._sessions.current:
            self.setCurrentIndex(place)
