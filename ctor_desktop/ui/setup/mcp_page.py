"""The MCP servers: their JSON, and how each one is doing in the current session."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QWidget

from ctor_desktop.language import mark, plural, tr
from ctor_desktop.protocol.commands import Command
from ctor_desktop.protocol.sign_in import AccountChanged
from ctor_desktop.protocol.signals import Output, ServerStatus, ServerTool
from ctor_desktop.settings import McpServer
from ctor_desktop.ui.setup.mcp_json import read_servers, servers_text
from ctor_desktop.ui.setup.parts import CodeBox, Field
from ctor_desktop.ui.setup.sections import SectionPage
from ctor_desktop.ui.setup.sign_in_row import SignInRow
from ctor_desktop.ui.widgets.basics import STRETCH, ElidedLabel, Glyph, button, column, label, paragraph, restyle, row
from ctor_desktop.ui.widgets.containers import Fold, discard, holder

EXAMPLE = '{"mcpServers": {"git": {"command": "uvx", "args": ["mcp-server-git"]}}}'
STATES = {
    "starting": ("working", "muted", mark("Starting")),
    "ready": ("check", "success", mark("Ready")),
    "needs sign-in": ("warning", "warning", mark("Needs sign-in")),
    "failed": ("warning", "danger", mark("Failed")),
}
HINTS = {True: mark("read-only"), False: mark("makes changes"), None: mark("unmarked")}
TEXT_LIMIT = 2000


class McpPage(SectionPage):
    """The page that edits the MCP servers' JSON, and shows a card for each server of the current session."""

    section = "mcp_servers"

    def __init__(self, send: Callable[[Command], None]) -> None:
        super().__init__()
        self._send = send
        self._json = CodeBox(lines=10)
        self._json.setPlaceholderText(EXAMPLE)
        self.restart = button(tr("Restart servers"), icon="retry")
        self._empty = paragraph("", "muted")
        self._list = column()
        self._cards: dict[tuple[str, str], _Card] = {}  # by the server's name and account
        self._has_session = False
        hint = tr(
            "Paste the JSON from a server's README below what is there. Write ${NAME} for a secret in a variable."
        )
        heading = row(label(tr("In this session"), "heading"), STRETCH, self.restart)
        self._lay_out(Field(tr("MCP servers"), self._json, hint), column(heading, self._empty, self._list))
        self._refresh()

    def show_value(self, value: dict[str, McpServer]) -> None:
        self._json.setPlainText(servers_text(value))

    def value(self) -> dict[str, McpServer]:
        return read_servers(self._json.toPlainText())

    def set_session(self, has_session: bool) -> None:
        self._has_session = has_session
        self._refresh()

    def set_servers(self, servers: tuple[ServerStatus, ...]) -> None:
        """Show a card for each server. One that stays keeps its card, and so its open list and its sign-in's words."""
        cards = {}
        for server in servers:
            key = server.name, server.account
            cards[key] = self._cards.pop(key) if key in self._cards else _Card(server, self._send)
            cards[key].show_status(server)
        for stale in self._cards.values():
            discard(stale)
        for place, card in enumerate(cards.values()):
            if self._list.indexOf(card) != place:
                self._list.removeWidget(card)
                self._list.insertWidget(place, card)
        self._cards = cards
        self._refresh()

    def take(self, output: Output) -> None:
        for card in self._cards.values():
            if card.sign_in:
                card.sign_in.take(output)

    def _refresh(self) -> None:
        self.restart.setEnabled(self._has_session and bool(self._cards))
        self._empty.setText(tr("No server is running.") if self._has_session else tr("Servers start with a session."))
        self._empty.setVisible(not self._cards)


class _Card(QFrame):
    """One server's state, error and tools, and its sign-in if it has or needs one."""

    def __init__(self, server: ServerStatus, send: Callable[[Command], None]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.sign_in = SignInRow(send, server.account, tr("Sign in")) if server.account else None
        self._shown = ServerStatus(server.name, "starting", signed_in=server.signed_in)
        self._glyph, self._state, self._error = Glyph("working"), label(), paragraph("", "muted")
        self._tools: QWidget | None = None
        title = row(self._glyph, ElidedLabel(server.name, "heading"), STRETCH, self._state)
        self._body = column(title, self._error, gap=6, margins=(14, 10, 14, 10))
        self.setLayout(self._body)
        if self.sign_in:
            self._body.addWidget(self.sign_in)
            self.sign_in.hide()

    def show_status(self, server: ServerStatus) -> None:
        icon, colour, state = STATES[server.state]
        self._glyph.set_icon(icon, colour)
        self._state.setText(tr(state))
        restyle(self._state, "role", colour)
        self.setAccessibleName(f"{server.name}: {tr(state).lower()}")
        self._error.setText(server.error[:TEXT_LIMIT])
        self._error.setVisible(bool(server.error))
        if server.tools != self._shown.tools:
            self._show_tools(server.tools)
        if self.sign_in:
            self._show_sign_in(self.sign_in, server)
        self._shown = server

    def _show_tools(self, tools: tuple[ServerTool, ...]) -> None:
        if self._tools:
            discard(self._tools)
            self._tools = None
        if tools:
            listed = holder(column(*map(_tool, tools), margins=(26, 0, 0, 4)))
            self._tools = Fold(plural("{n} tool", "{n} tools", len(tools)), listed, unfolded=False)
            self._body.addWidget(self._tools)

    def _show_sign_in(self, sign_in: SignInRow, server: ServerStatus) -> None:
        sign_in.set_lapsed(server.state == "needs sign-in")
        if server.signed_in not in (self._shown.signed_in, sign_in.state.signed_in) and not sign_in.state.url:
            sign_in.take(AccountChanged(server.account, server.signed_in))  # another process has signed in or out
        if server.signed_in or server.state == "needs sign-in":
            sign_in.show()


def _tool(tool: ServerTool) -> QWidget:
    title = row(ElidedLabel(tool.name, "code"), STRETCH, label(tr(HINTS[tool.read_only]), "small"))
    about = ElidedLabel(" ".join(tool.description[:TEXT_LIMIT].split()), "small")
    return holder(column(title, about, gap=1))
