"""The Settings dialog. It is never modal, and edits wait in it until they are saved or discarded."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QStackedWidget, QWidget

from ctor_desktop.language import mark, tr
from ctor_desktop.protocol.commands import Command, LoadSettings, RestartServers, SetGrant
from ctor_desktop.protocol.signals import (
    GrantRefused,
    GrantsListed,
    Output,
    ServerStatus,
    SettingsFailed,
    SettingsLoaded,
)
from ctor_desktop.settings import Settings
from ctor_desktop.ui.desktop.launch import open_file
from ctor_desktop.ui.setup.edits import Edits
from ctor_desktop.ui.setup.grants_page import GrantsPage
from ctor_desktop.ui.setup.mcp_page import McpPage
from ctor_desktop.ui.setup.model_page import ModelPage
from ctor_desktop.ui.setup.parts import StatusLine
from ctor_desktop.ui.setup.sections import InvalidEdit, PermissionsPage, PlansPage, WebSettingsPage
from ctor_desktop.ui.widgets.basics import STRETCH, button, column, frame, label, paragraph, row
from ctor_desktop.ui.widgets.containers import holder, scrolling
from ctor_desktop.ui.widgets.icons import icon

PAGES = {  # title, icon, and what the page is for
    "model": (mark("Model"), "chat", mark("The model of every session that has not chosen its own.")),
    "permissions": (mark("Permissions"), "shield", mark("What the agent may do without asking.")),
    "grants": (mark("Grants"), "folder", mark("What this project's commands get from outside the sandbox.")),
    "plans": (mark("Plans"), "plan", mark("How plans are kept and carried out.")),
    "mcp": ("MCP", "terminal", mark("Servers that give the agent more tools.")),
    "web": (mark("Web"), "search", mark("Where the agent's searches go.")),
}


class SettingsDialog(QDialog):
    """The pages of the settings, with a list to choose among them and the buttons that save or discard."""

    def __init__(self, send: Callable[[Command], None], parent: QWidget | None) -> None:
        super().__init__(parent)
        self._send = send
        self._session = self._path = ""
        self._readable = False
        self._model, self._mcp = ModelPage(send, tunable=True), McpPage(send)
        self._sections = PermissionsPage(), PlansPage(), self._mcp, WebSettingsPage()
        self._grants = GrantsPage()
        self._edits = Edits(self._sections)
        self.setWindowTitle(tr("Settings"))
        self.resize(QSize(860, 760).boundedTo(self.screen().availableSize() * 0.9))
        self.setLayout(row(self._side(), self._body(), gap=0))
        self._connect()
        self.show_page("model")
        self._refresh()

    def _side(self) -> QWidget:
        self._navigation = QListWidget()
        self._navigation.setAccessibleName(tr("Settings pages"))
        self._navigation.setProperty("role", "navigation")
        self._navigation.setIconSize(QSize(20, 16))
        for title, picture, _ in PAGES.values():
            QListWidgetItem(icon(picture), tr(title), self._navigation).setSizeHint(QSize(0, 36))
        side = holder(column(self._navigation, margins=(8, 16, 8, 8)))
        side.setFixedWidth(184)
        return side

    def _body(self) -> QWidget:
        self._stack = QStackedWidget()
        self._pages: list[QWidget] = [self._model, *self._sections]
        self._pages.insert(list(PAGES).index("grants"), self._grants)
        for (title, _, purpose), page in zip(PAGES.values(), self._pages, strict=True):
            heading = column(label(tr(title), "title"), paragraph(tr(purpose), "muted"), gap=2)
            self._stack.addWidget(scrolling(column(heading, page, gap=18, margins=(28, 22, 28, 16))))
        self._problem = StatusLine(tr("Settings problem"))
        self._open, self._state = button(tr("Open file"), "quiet", "file"), label("", "small")
        self._discard, self._save = button(tr("Discard changes")), button(tr("Save"), "primary")
        self._close = button(tr("Close"))
        actions = row(self._open, STRETCH, self._state, self._discard, self._save, self._close)
        body = column(self._stack, column(self._problem, actions, gap=10, margins=(28, 10, 28, 16)), gap=0)
        body.setStretch(0, 1)
        return frame("page", body)

    def _connect(self) -> None:
        self._navigation.currentRowChanged.connect(self._stack.setCurrentIndex)
        for page in self._sections:
            page.changed.connect(self._refresh)
        self._mcp.restart.clicked.connect(lambda: self._send(RestartServers(self._session)))
        self._grants.take_back.connect(lambda rule: self._send(SetGrant(self._session, rule, False)))
        self._grants.form.wanted.connect(lambda rule: self._send(SetGrant(self._session, rule, True)))
        self._open.clicked.connect(lambda: open_file(Path(self._path)))
        self._discard.clicked.connect(self._discard_edits)
        self._save.clicked.connect(self._save_edits)
        self._close.clicked.connect(self.close)
        QShortcut(QKeySequence.StandardKey.Save, self).activated.connect(self._save.click)

    def show_page(self, name: str) -> None:
        self._navigation.setCurrentRow(list(PAGES).index(name))

    def set_session(self, session_id: str) -> None:
        """Set the session whose MCP servers are shown. An empty string stands for none."""
        self._session = session_id
        self._mcp.set_session(bool(session_id))

    def set_servers(self, servers: tuple[ServerStatus, ...]) -> None:
        self._mcp.set_servers(servers)

    def set_grants(self, grants: GrantsListed | None) -> None:
        self._grants.show_grants(grants)

    def take(self, output: Output) -> None:
        for_model_page = self._model.saving
        self._model.take(output)
        self._mcp.take(output)
        match output:
            case SettingsLoaded():
                self._loaded(output)
            case SettingsFailed() if not for_model_page:
                self._failed(output)
            case GrantRefused():
                self._grants.form.show_refusal(output.reason)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._send(LoadSettings())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() is QEvent.Type.ActivationChange and self.isActiveWindow():
            self._send(LoadSettings())  # the person may be back from editing the file

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):  # in a field, it would press the first button
            super().keyPressEvent(event)

    def _loaded(self, loaded: SettingsLoaded) -> None:
        was_saving = self._edits.saving
        self._edits.loaded(loaded.settings)
        if not self._readable or not self._edits.edited_pages():
            self._problem.say("")
        self._path = loaded.path if loaded.settings != Settings() else ""  # there may be no file yet
        self._readable = True
        self._refresh()
        if was_saving and not self._edits.saving:
            self._state.setText(tr("Saved"))

    def _failed(self, failed: SettingsFailed) -> None:
        """Show why loading or saving failed.

        A refused edit can be mended here. A file that cannot be read disables the pages until it is mended in an
        editor.
        """
        self._path, self._readable = failed.path, self._readable and self._edits.saving
        self._edits.saving = False
        fix = "" if self._readable else "\n" + tr("Nothing can be saved until this is mended.")
        self._problem.say(failed.reason + fix, "danger")
        self._refresh()

    def _save_edits(self) -> None:
        for page in self._sections:
            try:
                page.value()
            except InvalidEdit as error:
                self._navigation.setCurrentRow(self._pages.index(page))
                self._problem.say(str(error), "danger")
                return
        self._send(self._edits.save())

    def _discard_edits(self) -> None:
        self._edits.discard()
        self._problem.say("")
        self._refresh()

    def _refresh(self) -> None:
        edited = self._readable and bool(self._edits.edited_pages())
        for page in (self._model, *self._sections):
            page.setEnabled(self._readable)
        self._open.setVisible(bool(self._path))
        self._state.setText(tr("Unsaved changes") if edited else "")
        self._discard.setVisible(edited)
        self._save.setVisible(edited)
        self._save.setEnabled(edited)
        self._close.setVisible(not edited)
