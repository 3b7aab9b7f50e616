"""The card that holds Message, Mode, the model, the meter, Stop and Send."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QMouseEvent, QResizeEvent, QShowEvent, QTextCursor
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from ctor_desktop import protocol
from ctor_desktop.language import tr
from ctor_desktop.modes import Mode
from ctor_desktop.ui.chat.composer import MessageEdit
from ctor_desktop.ui.state.session import SessionView
from ctor_desktop.ui.widgets.basics import (
    STRETCH,
    ElidedLabel,
    Glyph,
    button,
    column,
    combo_box,
    icon_button,
    named,
    restyle,
    row,
    tooltip,
)
from ctor_desktop.ui.widgets.containers import holder
from ctor_desktop.ui.widgets.mode_box import offer_modes
from ctor_desktop.ui.widgets.mode_names import MEANINGS, name_of

if TYPE_CHECKING:  # they load after the first paint
    from ctor_desktop.ui.setup.model_menu import ModelMenu
    from ctor_desktop.ui.tab.branch_label import BranchLabel
    from ctor_desktop.ui.tab.meter import Meter

# In pixels. A narrow bar keeps its room for the branch: first the folder goes, then the terminal and some words.
ROOM_FOR_FOLDER = 600
ROOM_FOR_EXTRAS = 500
LEAST_WIDTH = 370


class MessageBar(QFrame):
    """Where a message is typed and sent. Enter and the Send button both call `SessionView.send_draft`."""

    sized = Signal()  # its height may have changed

    def __init__(self, session: SessionView) -> None:
        super().__init__()
        self.setProperty("role", "outline")
        self.setProperty("active", True)  # it starts with the keyboard
        self.setMinimumWidth(LEAST_WIDTH)  # or its parts would widen the window, and never have to give way
        self._session = session
        self.message = MessageEdit(tr("Message"), protocol.slash_commands())
        self._mode = combo_box(tr("Mode"), "quiet")
        self._modes: list[Mode] = []
        self._model: ModelMenu | None = None
        self._meter: Meter | None = None
        self._branch: BranchLabel | None = None
        self._terminal: QWidget | None = None
        self._stop = named(tr("Stop"), button(tr("Stop"), icon="stop"))
        self._stop.setToolTip(tooltip(tr("Stop (Esc)")))
        self._send = icon_button(tr("Send"), "send", "primary", 30)
        self._folder = ElidedLabel(role="small")
        self._project = holder(row(Glyph("folder", size=14), self._folder, gap=5))
        self._place = row(self._project, gap=5, margins=(0, 0, 4, 0))
        self._controls = controls = row(self._mode, STRETCH, self._place, self._stop, self._send, gap=4)
        self.setLayout(column(row(self.message, margins=(6, 0, 4, 0)), controls, gap=4, margins=(8, 10, 8, 8)))
        self.setFocusProxy(self.message)

        self._show_draft()
        self.message.installEventFilter(self)
        self._mode.installEventFilter(self)
        self.message.textChanged.connect(self._typed)
        self.message.submitted.connect(session.send_draft)
        self._send.clicked.connect(session.send_draft)
        self._stop.clicked.connect(lambda: session.send(protocol.commands.Stop))
        self._mode.activated.connect(lambda place: session.send(protocol.commands.SetMode, self._modes[place]))
        session.draft.replaced.connect(self._show_draft)

    def add_opened_parts(self) -> None:
        """Add the parts that need the session's past."""
        from ctor_desktop.ui.setup.model_menu import ModelMenu
        from ctor_desktop.ui.setup.plan_usage import usage_link
        from ctor_desktop.ui.tab.branch_label import BranchLabel
        from ctor_desktop.ui.tab.message_aids import MessageAids
        from ctor_desktop.ui.tab.meter import Meter

        session = self._session
        MessageAids(self.message, session)
        self._model, self._meter = ModelMenu(session.context, tr("Change model"), ""), Meter(session)
        self._model.chosen.connect(lambda choice: session.send(protocol.commands.SetModel, choice))
        self._controls.insertWidget(1, self._model)
        self._controls.insertWidget(self._controls.indexOf(self._stop), self._meter)
        self._terminal = terminal = icon_button(tr("Open terminal"), "terminal")
        terminal.clicked.connect(lambda: session.send(protocol.commands.LocateWork))
        self._controls.insertWidget(self._controls.indexOf(self._meter), terminal)
        self.setTabOrder(self._mode, self._model)
        menu, plan = self._model, usage_link(tr("Using ChatGPT plan"))
        self._controls.insertWidget(2, plan)
        plan.setVisible(menu.is_on_plan)
        menu.shown.connect(lambda: plan.setVisible(menu.is_on_plan))
        self.setTabOrder(menu, plan)
        self.setTabOrder(plan, terminal)
        self.setTabOrder(terminal, self._meter)
        self._branch = BranchLabel(session)
        self._place.addWidget(self._branch)
        self.setTabOrder(self._model, self._branch.changes)
        self._fit_parts()

    def tab_on_to(self, card: QWidget) -> None:
        """Put the card's buttons after Send in the order of Tab."""
        for each in reversed(list(card.findChildren(QPushButton))):
            self.setTabOrder(self._send, each)

    def offer_models(self) -> None:
        if self._model:
            self._model.click()

    def refresh(self) -> None:
        state, sandbox = self._session.state, self._session.sandbox
        auto = state.mode is Mode.AUTO or bool(sandbox and sandbox.auto)
        modes = [mode for mode in Mode if auto or mode is not Mode.AUTO]
        if modes != self._modes:
            self._modes = modes
            offer_modes(self._mode, modes, lambda mode: name_of(mode, self._session.context.full_access))
        if not self._mode.view().isVisible():
            self._mode.setCurrentIndex(modes.index(state.mode))
        self._mode.setToolTip(tooltip(tr(MEANINGS[state.mode])))
        self._fit_mode()
        self._folder.setText(self._session.folder)
        self._folder.setToolTip(tooltip(state.project))
        restyle(self._mode, "mode", state.mode.value)
        if self._stop.hasFocus() and not state.can_stop:
            self.setFocus()
        self._stop.setVisible(state.can_stop)
        if self.message.placeholderText() != self._prompt():
            self.message.setPlaceholderText(self._prompt())
            self.message.viewport().update()  # Qt does not repaint for a new placeholder
        if self._model and self._meter and self._branch:
            self._model.set_choice(state.model)
            self._meter.refresh()
            self._branch.refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self.message and event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            restyle(self, "active", event.type() is QEvent.Type.FocusIn)
        elif event.type() is QEvent.Type.FontChange:
            self._fit_mode()
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_parts()
        self.sized.emit()

    def showEvent(self, event: QShowEvent) -> None:
        self.sized.emit()

    def _fit_parts(self) -> None:
        self._project.setVisible(self.width() >= ROOM_FOR_FOLDER)
        has_room = self.width() >= ROOM_FOR_EXTRAS
        self._stop.setText(self._stop.accessibleName() if has_room else "")
        restyle(self._stop, "bare", not has_room)
        self._stop.setMinimumSize(self._send.size())
        if self._terminal and self._meter:
            self._terminal.setVisible(has_room)
            self._meter.show_words(has_room)

    def _fit_mode(self) -> None:
        self._mode.setFixedWidth(self._mode.fontMetrics().horizontalAdvance(self._mode.currentText()) + 44)

    def _prompt(self) -> str:
        state = self._session.state
        if state.review:
            return tr("Say what should change in the plan")
        if state.turn_open:
            return tr("Add a message for the agent's next step")
        return (
            tr("Describe what to plan")
            if state.mode is Mode.PLAN
            else tr("Ask anything, type / for commands or ! for the shell")
        )

    def _typed(self) -> None:
        self._session.draft.typed(self.message.toPlainText())
        restyle(self._send, "empty", not self._session.draft.text.strip())

    def _show_draft(self) -> None:
        if (text := self._session.draft.text) != self.message.toPlainText():
            self.message.setPlainText(text)
            self.message.moveCursor(QTextCursor.MoveOperation.End)
        restyle(self._send, "empty", not text.strip())
