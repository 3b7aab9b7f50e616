"""A session's conversation. Only the items around the reader's place are rendered."""

import time
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QDialog, QMenu, QVBoxLayout, QWidget

from ctor_desktop.language import tr
from ctor_desktop.protocol.events import (
    LEAD,
    AgentStarted,
    AssistantMessage,
    Compacted,
    OwnCommandStarted,
    Record,
    TurnEnded,
    UserMessage,
)
from ctor_desktop.protocol.git import SubjectsShown
from ctor_desktop.protocol.signals import Busy, CallOutput, Delta, Output, Retrying
from ctor_desktop.ui.chat.calls import agent_title
from ctor_desktop.ui.chat.find_bar import FindBar
from ctor_desktop.ui.chat.history import ChatHistory, ChatItem
from ctor_desktop.ui.chat.items import message_of, reply_rows, rows_of
from ctor_desktop.ui.chat.live import Live, Wait, working_rows
from ctor_desktop.ui.richtext.background import in_background
from ctor_desktop.ui.richtext.controls import ControlView, HoverAction, copy
from ctor_desktop.ui.richtext.prose import markdown_rows
from ctor_desktop.ui.richtext.rows import Control, Row
from ctor_desktop.ui.state.drawing import drawing
from ctor_desktop.ui.widgets import theme

FRAME_MS = 33
BATCH_ROWS = 150  # rendered at once, on opening and on scrolling
KEPT_ROWS = 2_000  # past this, a view that follows the end lets go of its oldest items


class Transcript(ControlView):
    """The view of one agent's conversation. It renders more items as the reader scrolls near either edge."""

    rewind_wanted = Signal(int)  # the number of the message's record
    follows_end = True

    def __init__(self, parent: QWidget | None = None, *, agent: str = LEAD) -> None:
        super().__init__(tr("Conversation"), parent)
        self._agent = agent
        self._records: list[Record] = []
        self._history = ChatHistory(agent)
        self._live: Live | None = None
        self._helpers_wait: Wait | None = None  # a sub-agent's, which would otherwise show only in its own window
        self._compacting = False
        self._first = 0  # the oldest item that is rendered
        self._stop: int | None = None  # the item after the newest rendered one, or None if the end is rendered
        self._shown: list[ChatItem] = []
        self._ends: list[int] = []  # for each shown item, the row after its last
        self._opened: dict[str, Transcript] = {}  # the sub-agents' transcripts, each in its own window
        self._find: FindBar | None = None
        self._frame = QTimer(self, singleShot=True)
        self._frame.timeout.connect(self.refresh)
        self.activated.connect(self._obey)
        self.verticalScrollBar().valueChanged.connect(self._near_edge)
        self.verticalScrollBar().sliderReleased.connect(self._schedule)

    @property
    def items(self) -> list[ChatItem]:
        return self._history.items

    def load(self, records: Iterable[Record]) -> None:
        """Show these records in place of all earlier ones, scrolled to the end."""
        self._records, self._live, self._compacting = list(records), None, False
        self._history = ChatHistory(self._agent)
        self._history.load(self._records)
        while self._opened:
            self._opened.popitem()[1].window().deleteLater()
        self._jump(None)
        self.refresh()
        if self._find:
            self._find.reset()

    def take(self, output: Output) -> None:
        """Note a record or a signal. All that arrives within one frame is drawn together."""
        match output:
            case Record():
                self._take_record(output)
            case Delta() | Retrying() if output.agent == self._agent:
                self._live = self._live or Live(self._history.last)
                self._live.take(output)
            case Retrying() if self._agent == LEAD:
                self._helpers_wait = Wait(output)
            case CallOutput() if output.agent == self._agent:
                self._history.add_output(output.call, output.text)
            case SubjectsShown():
                self._history.add_subjects(dict(output.subjects))
            case Busy(work="compacting") if self._agent == LEAD:
                self._compacting = output.busy
            case Busy(work="second opinion" | "challenge", busy=False):
                self._history.end_opinions()
        for transcript in self._opened.values():
            transcript.take(output)
        self._schedule()

    def find_bar(self) -> None:
        """Open the find bar."""
        self._find = self._find or FindBar(view=self, chat=self)
        self._find.open()

    @drawing()
    def refresh(self) -> None:
        """Draw what has been taken, without waiting for the next frame."""
        began = time.monotonic()
        self._frame.stop()
        if self._following() and len(self.page.rows) > KEPT_ROWS and not self.textCursor().hasSelection():
            self._first = len(self.items)
            self._reach_back()
        self._draw()
        while self._wants_older():
            self._reach_back()
            self._draw()
        while self._wants_newer():
            self._reach_on()
            self._draw(follow=False)
        # After a costly frame, leave the window most of the time for everything else.
        self._frame.setInterval(min(max(FRAME_MS, int((time.monotonic() - began) * 3000)), 250))
        if self._helpers_wait and (self._helpers_wait.over or not self._history.running):
            self._helpers_wait = None
            self._schedule()
        if self._helpers_wait or (self._live and self._live.counting_down):
            self._frame.start(250)

    def reach(self, item: ChatItem) -> None:
        """Render this item. If it is far from those that are rendered, it and its neighbours replace them."""
        if item not in self._shown:
            self._jump(self.items.index(item))
        self._draw(follow=False)

    def extent_of(self, item: ChatItem) -> tuple[int, int] | None:
        """Where the item's text starts and ends in the document, if it is rendered."""
        rows = self._rows_at(self._shown.index(item)) if item in self._shown else None
        return (self.page.extent(rows[0])[0], self.page.extent(rows[-1])[1]) if rows else None

    def offer_at(self, index: int) -> HoverAction | None:
        place = bisect_right(self._ends, index)
        if self._agent != LEAD or place == len(self._shown) or not isinstance(self._shown[place].event, UserMessage):
            return None
        number, first = self._shown[place].number, self._rows_at(place).start
        return HoverAction(
            tr("Rewind to before this message"), "history", first, lambda: self.rewind_wanted.emit(number)
        )

    def menu_for(self, index: int) -> QMenu:
        menu, place = super().menu_for(index), bisect_right(self._ends, index)
        if place < len(self._shown):
            message = message_of(self._shown[place])
            menu.addAction(tr("Copy message")).triggered.connect(lambda: copy(message))
        return menu

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_End:
            self._show_end()
        super().keyPressEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._schedule()

    def _take_record(self, record: Record) -> None:
        self._records.append(record)
        self._history.apply(record)
        event, own = record.event, record.agent == self._agent
        if self._live and ((own and isinstance(event, AssistantMessage | Compacted)) or isinstance(event, TurnEnded)):
            for item in self.items[self._first :]:
                if item.event is event:
                    self._live.hand_over(item)
                    if isinstance(event, AssistantMessage) and item.rows and self._live.provisional:
                        self._render_in_background(item, event)
            self._live = None
        if own and isinstance(event, Compacted | TurnEnded):
            self._compacting = False
        if own and isinstance(event, UserMessage | OwnCommandStarted):
            self._show_end()
        if self._find:
            self._find.search_again()

    def _render_in_background(self, item: ChatItem, reply: AssistantMessage) -> None:
        """Replace the rows that a long reply streamed in with those of its whole text."""

        def show(rows: list[Row]) -> None:
            item.rows = reply_rows(item, reply, rows)
            self._schedule()

        in_background(self, lambda: markdown_rows(reply.text), show)

    def _rows_at(self, place: int) -> range:
        return range(self._ends[place - 1] if place else 0, self._ends[place])

    def _schedule(self) -> None:
        if not self._frame.isActive():
            self._frame.start()

    def _following(self) -> bool:
        return self._stop is None and self.at_end()

    def _near_edge(self) -> None:
        if self._wants_older() or self._wants_newer():
            self._schedule()

    def _wants_older(self) -> bool:
        return self._first > 0 and self._is_near(0)

    def _wants_newer(self) -> bool:
        return self._stop is not None and self._is_near(self.verticalScrollBar().maximum())

    def _is_near(self, edge: int) -> bool:
        """Whether the view is within a page of this value of the scroll bar.

        It never is while the bar's handle is held, since more rows would make the handle jump from under the pointer.
        """
        bar = self.verticalScrollBar()
        return self.isVisible() and abs(bar.value() - edge) < bar.pageStep() and not bar.isSliderDown()

    def _show_end(self) -> None:
        if self._stop is not None:
            self._jump(None)
            self._draw()
        self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _jump(self, index: int | None) -> None:
        """Drop what is rendered, and choose the items around this index, or for None those at the end."""
        self._first, self._stop = len(self.items) if index is None else index, index
        self._shown, self._ends = [], []
        self.show_rows([])
        self._reach_back()
        self._reach_on()

    def _reach_back(self) -> None:
        """Add a batch of older items to those that are to be rendered."""
        rows = 0
        while self._first and rows < BATCH_ROWS:
            self._first -= 1
            rows += len(rows_of(self.items[self._first]))

    def _reach_on(self) -> None:
        """Add a batch of newer items to those that are to be rendered."""
        rows = 0
        while self._stop is not None and rows < BATCH_ROWS:
            rows += len(rows_of(self.items[self._stop]))
            self._stop = self._stop + 1 if self._stop + 1 < len(self.items) else None

    def _draw(self, *, follow: bool = True) -> None:
        self._shown = self.items[self._first : self._stop]
        groups = [rows_of(item) for item in self._shown]
        if self._live and self._stop is None:
            place = max(self._history.place_after(self._live.item.number) - self._first, 0)
            self._shown.insert(place, self._live.item)
            groups.insert(place, self._live.rows())
        self._ends = list(accumulate(map(len, groups)))
        rows = [row for group in groups for row in group]
        self.show_rows(rows + self._status(), follow=follow and self._stop is None)
        if self._find:
            self._find.mark()

    def _status(self) -> list[Row]:
        """The spinner under the last item, while the agent works and nothing else shows it."""
        if self._stop is not None or self._live:
            return []
        if self._helpers_wait:
            return self._helpers_wait.rows()
        if self._compacting:
            return working_rows(tr("Summarising the conversation to make room…"))
        return working_rows() if self._history.thinking else []

    def _obey(self, control: Control) -> None:
        """Fold or unfold the control's item, or open its sub-agent."""
        for item in self._shown:
            if control.kind != "open" and item.key == control.value:
                item.toggle()
                self._draw(follow=False)
                return
            if control.kind == "open" and isinstance(item.event, AgentStarted) and item.event.agent == control.value:
                self._open(item.event)
                return

    def _open(self, agent: AgentStarted) -> None:
        """Show a sub-agent's transcript in a window of its own."""
        if agent.agent not in self._opened:
            window = QDialog(self)
            window.setWindowTitle(agent_title(agent))
            window.resize(theme.COLUMN_WIDTH + 60, 640)
            transcript = self._opened[agent.agent] = Transcript(agent=agent.agent)
            transcript.file_wanted.connect(self.file_wanted)
            QShortcut(QKeySequence.StandardKey.Find, window).activated.connect(transcript.find_bar)
            layout = QVBoxLayout(window)
            layout.setContentsMargins(0, 0, 0, 0)
            layout.addWidget(transcript)
            transcript.load(self._records)
        opened = self._opened[agent.agent].window()
        opened.show()
        opened.activateWindow()
