"""A session's conversation. Only its newest items are rendered until the person scrolls up."""

import time
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QMenu, QVBoxLayout, QWidget

from ctor_desktop.protocol.events import LEAD, AgentStarted, Record, Replied, TurnEnded
from ctor_desktop.protocol.signals import Delta, Output, Retrying
from ctor_desktop.ui import theme
from ctor_desktop.ui.chat.calls import agent_title
from ctor_desktop.ui.chat.controls import ControlView, copy
from ctor_desktop.ui.chat.history import History, Item
from ctor_desktop.ui.chat.items import message_of, rows_of
from ctor_desktop.ui.chat.live import Live, working_rows
from ctor_desktop.ui.chat.rows import Control, Row

FRAME_MS = 33
BATCH_ROWS = 150  # rendered at once, on opening and on scrolling up
KEPT_ROWS = 2_000  # past this, a view that follows the end lets go of its oldest items


class Transcript(ControlView):
    rewind_wanted = Signal(int)  # the number of the message's record
    follows_end = True

    def __init__(self, parent: QWidget | None = None, *, agent: str = LEAD) -> None:
        super().__init__("Conversation", parent)
        self._agent = agent
        self._records: list[Record] = []
        self._history = History(agent)
        self._live: Live | None = None
        self._first = 0  # the oldest item that is rendered
        self._shown: list[Item] = []
        self._ends: list[int] = []  # for each shown item, the row after its last
        self._opened: dict[str, Transcript] = {}
        self._frame = QTimer(self, singleShot=True)
        self._frame.timeout.connect(self.refresh)
        self.activated.connect(self._obey)
        self.verticalScrollBar().valueChanged.connect(self._near_top)
        self.verticalScrollBar().sliderReleased.connect(self._schedule)

    def load(self, records: Iterable[Record]) -> None:
        self._records, self._history, self._live = list(records), History(self._agent), None
        for record in self._records:
            self._history.apply(record)
        self._first = len(self._history.items)
        self.show_rows([])
        self._reach_back()
        self.refresh()

    def take(self, output: Output) -> None:
        """Note a record, a delta or a retry. All that arrives within one frame is drawn together."""
        if isinstance(output, Record):
            self._take_record(output)
        elif isinstance(output, Delta | Retrying) and output.agent == self._agent:
            self._live = self._live or Live(self._history.last)
            self._live.take(output)
        for transcript in self._opened.values():
            transcript.take(output)
        self._schedule()

    def find_bar(self) -> None:
        self.setFocus()

    def refresh(self) -> None:
        """Draw now what has been taken."""
        began = time.monotonic()
        self._frame.stop()
        if self.at_end() and len(self.page.rows) > KEPT_ROWS and not self.textCursor().hasSelection():
            self._first = len(self._history.items)
            self._reach_back()
        self._draw()
        while self._wants_older():
            self._reach_back()
            self._draw()
        # After a costly frame, leave the window most of the time for everything else.
        self._frame.setInterval(min(max(FRAME_MS, int((time.monotonic() - began) * 3000)), 250))
        if self._live and self._live.counting_down:
            self._frame.start(250)

    def menu_for(self, index: int) -> QMenu:
        menu, place = super().menu_for(index), bisect_right(self._ends, index)
        if place < len(self._shown):
            message = message_of(self._shown[place])
            menu.addAction("Copy message").triggered.connect(lambda: copy(message))
        return menu

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._schedule()

    def _take_record(self, record: Record) -> None:
        self._records.append(record)
        self._history.apply(record)
        replied = record.agent == self._agent and isinstance(record.event, Replied)
        if self._live and (replied or isinstance(record.event, TurnEnded)):
            for item in self._history.items[self._first :]:
                if item.event is record.event:
                    item.toggled = self._live.item.toggled
            self._live = None

    def _schedule(self) -> None:
        if not self._frame.isActive():
            self._frame.start()

    def _near_top(self) -> None:
        if self._wants_older():
            self._schedule()

    def _wants_older(self) -> bool:
        """Not while the scroll bar's handle is held, since it would jump from under the pointer."""
        bar = self.verticalScrollBar()
        return self._first > 0 and self.isVisible() and bar.value() < bar.pageStep() and not bar.isSliderDown()

    def _reach_back(self) -> None:
        rows = 0
        while self._first and rows < BATCH_ROWS:
            self._first -= 1
            rows += len(rows_of(self._history.items[self._first]))

    def _draw(self, *, follow: bool = True) -> None:
        self._shown = self._history.items[self._first :]
        groups = [rows_of(item) for item in self._shown]
        if self._live:
            place = max(self._history.place_after(self._live.item.number) - self._first, 0)
            self._shown.insert(place, self._live.item)
            groups.insert(place, self._live.rows())
        self._ends = list(accumulate(map(len, groups)))
        rows: list[Row] = [row for group in groups for row in group]
        self.show_rows(rows + (working_rows() if self._history.thinking and not self._live else []), follow=follow)

    def _obey(self, control: Control) -> None:
        for item in self._shown:
            if control.kind != "open" and item.key == control.value:
                item.toggled, item.rows = not item.toggled, None
                self._draw(follow=False)
                return
            if control.kind == "open" and isinstance(item.event, AgentStarted) and item.event.agent == control.value:
                self._open(item.event)
                return

    def _open(self, agent: AgentStarted) -> None:
        if agent.agent not in self._opened:
            window = QDialog(self)
            window.setWindowTitle(agent_title(agent))
            window.resize(theme.COLUMN_WIDTH + 60, 640)
            transcript = self._opened[agent.agent] = Transcript(agent=agent.agent)
            layout = QVBoxLayout(window)
            layout.setContentsMargins(0, 0, 0, 0)
            layout.addWidget(transcript)
            transcript.load(self._records)
        opened = self._opened[agent.agent].window()
        opened.show()
        opened.activateWindow()
