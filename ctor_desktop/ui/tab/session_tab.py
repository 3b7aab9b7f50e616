"""One session's page: the banner, the chat, the cards under it and the message box."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QStackedWidget, QWidget

from ctor_desktop import protocol
from ctor_desktop.language import tr
from ctor_desktop.modes import Mode
from ctor_desktop.ui.desktop.launch import open_in_editor, open_terminal
from ctor_desktop.ui.plan.progress import ProgressStrip
from ctor_desktop.ui.plan.review_dock import ReviewDock
from ctor_desktop.ui.state.session import SessionView
from ctor_desktop.ui.widgets.basics import Glyph, button, column, frame
from ctor_desktop.ui.widgets.containers import centred, discard, holder, holds_keyboard

if TYPE_CHECKING:  # they load when they are needed, which is rarely before the first paint
    from ctor_desktop.ui.chat.transcript import Transcript
    from ctor_desktop.ui.tab.message_bar import MessageBar
    from ctor_desktop.ui.widgets.empty_states import EmptyState, Suggestions
    from ctor_desktop.ui.widgets.notification import Notification

BAR_HEIGHT = "bar_height"  # the preference that holds the message bar's last height


class _Part(Protocol):
    def refresh(self) -> None:
        """Show the session's current state."""


class SessionTab(QFrame):
    """The page of one session. Its parts are made when they are first needed, to keep the first paint fast."""

    close_wanted = Signal()

    def __init__(self, session: SessionView, dock: ReviewDock) -> None:
        super().__init__()
        self.setProperty("role", "page")
        self._session, self._dock = session, dock
        self._chat: Transcript | None = None
        self._requests: QWidget | None = None
        self._suggestions: Suggestions | None = None
        self._failure: EmptyState | None = None
        self._pages = QStackedWidget()
        self._pages.setMinimumHeight(60)
        self._unread = QWidget()  # shown until the session's past has been read
        self._pages.addWidget(self._unread)
        self._banner: QWidget | None = None
        self._notification: Notification | None = None
        self._placeholder = frame("outline", column())  # holds the message bar's place in the first paint
        self._placeholder.setProperty("active", True)
        self._placeholder.setFixedHeight(last_height := session.context.saved.preference(BAR_HEIGHT, 0))
        self._has_placeholder = last_height > 0
        self._progress = ProgressStrip(session)
        self._progress.run_wanted.connect(dock.show_run)
        self._parts: list[_Part] = [self._progress]
        self._cards = column(self._progress, self._placeholder)
        self._below = holder(centred(self._cards, margins=(20, 6, 20, 16)))
        self._layout = column(self._pages, self._below, gap=0)
        self._layout.setStretch(0, 1)
        self.setLayout(self._layout)
        session.changed.connect(self._refresh)
        self._refresh()

    @cached_property
    def _bar(self) -> MessageBar:
        """The message bar, which is made on first use and replaces its placeholder."""
        from ctor_desktop.ui.tab.message_bar import MessageBar

        bar = MessageBar(self._session)
        bar.message.shift_tabbed.connect(self._shift_tab)
        bar.sized.connect(lambda: self._session.context.saved.keep_preference(BAR_HEIGHT, bar.height()))
        self._cards.replaceWidget(self._placeholder, bar)
        discard(self._placeholder)
        bar.show()
        self._parts.append(bar)
        bar.tab_on_to(self._progress)  # Tab enters this page at Message, and never reaches what was made before it
        return bar

    def go_to_request(self) -> None:
        """Give the keyboard to the waiting request, which is in the dock if it is a review."""
        if self._requests and self._requests.isVisible():
            self._requests.setFocus()
        else:
            self._dock.reveal()

    def go_to_chat(self) -> None:
        self._page().setFocus()

    def find_in_chat(self) -> None:
        if self._chat:
            self._chat.find_bar()

    def offer_models(self) -> None:
        self._bar.offer_models()

    def begin_with(self, words: str) -> None:
        """Put these words before the draft, in place of any command that it starts with."""
        text = self._session.draft.text
        command = max(
            (name for name in self._session.commands if f"{text} ".startswith(f"{name} ")), key=len, default=""
        )
        rest = text.removeprefix(command).lstrip(" ")
        self._session.draft.replace(rest if rest.startswith(words) else words + rest)
        self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Let Esc stop what runs, or else reject a plan that is in view."""
        state = self._session.state
        if event.key() != Qt.Key.Key_Escape or event.isAutoRepeat():
            super().keyPressEvent(event)
        elif state.can_stop:
            self._session.send(protocol.commands.Stop)
        elif self._dock.review_panel and self._dock.isVisible():
            self._dock.review_panel.reject()
        else:
            super().keyPressEvent(event)

    def _refresh(self) -> None:
        session = self._session
        bar = None if self._has_placeholder and not session.context.painted else self._bar
        self._add_needed_parts()
        focused = self.focusWidget() if self.isVisible() and holds_keyboard(self) else None
        for part in self._parts:
            part.refresh()
        if self._notification:
            self._notification.say(session.notice)
        self._below.setHidden(bool(session.failure))
        self._pages.setCurrentWidget(self._page())
        if proxy := self._failure_page() if session.failure else bar:
            self.setFocusProxy(proxy)
        if focused and (focused is self or not focused.isVisible()):
            self.setFocus()

    def _add_needed_parts(self) -> None:
        session = self._session
        if session.state.mode is Mode.PLAN and not self._banner:
            from ctor_desktop.ui.plan.banner import Banner

            self._banner = banner = Banner(session)
            self._layout.insertWidget(0, banner)
            self._parts.append(banner)
        if session.notice and not self._notification:
            from ctor_desktop.ui.widgets.notification import Notification

            self._notification = Notification()
            self._notification.dismissed.connect(lambda: session.notify(""))
            self._cards.insertWidget(self._cards.count() - 1, self._notification)
        if session.opened and not self._chat:
            self._add_chat_and_cards()

    def _page(self) -> QWidget:
        if self._session.failure:
            return self._failure_page()
        if self._session.blank:
            return self._suggestions_page()
        return self._chat or self._unread

    def _add_chat_and_cards(self) -> None:
        """Add the parts that need the session's past. Their libraries load here, after the first paint."""
        from ctor_desktop.ui.chat.transcript import Transcript
        from ctor_desktop.ui.tab.jobs import JobsCard
        from ctor_desktop.ui.tab.next_step import CollapsedReview, MissingProjectCard, RetryCard
        from ctor_desktop.ui.tab.request_area import RequestArea
        from ctor_desktop.ui.tab.rewind import RewindCard
        from ctor_desktop.ui.tab.trust import TrustCard
        from ctor_desktop.ui.tab.waiting_messages import WaitingMessages

        session = self._session
        self._chat = chat = Transcript()
        self._pages.addWidget(chat)

        def load() -> None:
            chat.load(session.records)
            session.git.ask_for_subjects(session.records)

        load()
        session.streamed.connect(chat.take)
        session.streamed.connect(self._open_terminal)
        session.reloaded.connect(load)
        chat.file_wanted.connect(self._open_file)
        self._bar.add_opened_parts()
        self._requests = requests = RequestArea(session)
        requests.keyboard_released.connect(self.setFocus)
        collapsed, trust, jobs, retry = (
            CollapsedReview(session),
            TrustCard(session),
            JobsCard(session),
            RetryCard(session),
        )
        collapsed.wanted.connect(self._dock.reveal)
        rewind = RewindCard(session)
        chat.rewind_wanted.connect(rewind.ask)
        missing = MissingProjectCard(session)
        # Place 2 belongs to the progress strip, which is there already.
        cards = (0, trust), (1, jobs), (3, retry), (4, missing), (5, rewind), (6, collapsed), (7, requests)
        for place, card in cards:
            self._cards.insertWidget(place, card)
            self._parts.append(card)
        waiting = WaitingMessages(session)
        self._cards.insertWidget(self._cards.indexOf(self._bar), waiting)
        self._parts.append(waiting)

    def _suggestions_page(self) -> QWidget:
        if not self._suggestions:
            from ctor_desktop.ui.widgets.empty_states import Suggestions

            self._suggestions = Suggestions(self._session.folder)
            self._suggestions.chosen.connect(self.begin_with)
            self._pages.addWidget(self._suggestions)
        return self._suggestions

    def _failure_page(self) -> QWidget:
        if not self._failure:
            from ctor_desktop.ui.widgets.empty_states import EmptyState

            retry, close = button(tr("Try again"), "primary", "retry"), button(tr("Close session"))
            retry.clicked.connect(self._session.open)
            close.clicked.connect(self.close_wanted)
            self._repair = button(tr("Repair"))
            self._repair.clicked.connect(self._session.repair)
            title = tr("This session cannot be opened")
            self._failure = EmptyState(Glyph("warning", "warning", 36), title, "", retry, self._repair, close)
            self._pages.addWidget(self._failure)
        self._repair.setVisible(self._session.damaged)
        self._failure.explain(self._session.failure)
        return self._failure

    def _open_file(self, written: str, line: int) -> None:
        path = Path.home() / written[2:] if written.startswith("~/") else Path(self._session.state.project, written)
        open_in_editor(path, line)

    def _open_terminal(self, output: object) -> None:
        if isinstance(output, protocol.signals.WorkLocated):
            open_terminal(Path(output.folder))

    def _shift_tab(self) -> None:
        """Approve a waiting plan with the draft as feedback. With no plan or no feedback, toggle plan mode."""
        words = self._session.draft.text.split(maxsplit=1)
        if self._dock.review_panel and words and words[0] not in self._session.commands and words[0][0] != "!":
            self._dock.review_panel.approve_with(self._session.draft.text)
        else:
            self._session.send(protocol.commands.TogglePlanMode)
