"""The MCP servers: their JSON, and how each one is doing in the current session."""

from PySide6.QtWidgets import QWidget

from ctor_desktop.language import mark, plural, tr
from ctor_desktop.protocol.signals import ServerStatus, ServerTool
from ctor_desktop.settings import McpServer
from ctor_desktop.ui.setup.mcp_json import read_servers, servers_text
from ctor_desktop.ui.setup.parts import CodeBox, Field
from ctor_desktop.ui.setup.sections import SectionPage
from ctor_desktop.ui.widgets.basics import STRETCH, ElidedLabel, Glyph, button, column, frame, label, paragraph, row
from ctor_desktop.ui.widgets.containers import Fold, discard, holder

EXAMPLE = '{"mcpServers": {"git": {"command": "uvx", "args": ["mcp-server-git"]}}}'
STATES = {
    "starting": ("working", "muted", mark("Starting")),
    "ready": ("check", "success", mark("Ready")),
    "failed": ("warning", "danger", mark("Failed")),
}
HINTS = {True: mark("read-only"), False: mark("makes changes"), None: mark("unmarked")}
TEXT_LIMIT = 2000


class McpPage(SectionPage):
    """The page that edits the MCP servers' JSON, and shows a card for each server of the current session."""

    section = "mcp_servers"

    def __init__(self) -> None:
        super().__init__()
        self._json = CodeBox(lines=10)
        self._json.setPlaceholderText(EXAMPLE)
        self.restart = button(tr("Restart servers"), icon="retry")
        self._empty = paragraph("", "muted")
        self._list = column()
        self._cards: dict[ServerStatus, QWidget] = {}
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
        """Show a card for each server. One whose state is unchanged keeps its card, and so its open list of tools."""
        cards = {server: self._cards.pop(server) if server in self._cards else _card(server) for server in servers}
        for stale in self._cards.values():
            discard(stale)
        for card in cards.values():
            self._list.removeWidget(card)
            self._list.addWidget(card)
        self._cards = cards
        self._refresh()

    def _refresh(self) -> None:
        self.restart.setEnabled(self._has_session and bool(self._cards))
        self._empty.setText(tr("No server is running.") if self._has_session else tr("Servers start with a session."))
        self._empty.setVisible(not self._cards)


def _card(server: ServerStatus) -> QWidget:
    icon, colour, state = STATES[server.state]
    title = row(Glyph(icon, colour), ElidedLabel(server.name, "heading"), STRETCH, label(tr(state), colour))
    body = column(title, gap=6, margins=(14, 10, 14, 10))
    if server.error:
        body.addWidget(paragraph(server.error[:TEXT_LIMIT], "muted"))
    if server.tools:
        tools = holder(column(*map(_tool, server.tools), margins=(26, 0, 0, 4)))
        count = plural("{n} tool", "{n} tools", len(server.tools))
        body.addWidget(Fold(count, tools, unfolded=False))
    card = frame("card", body)
    card.setAccessibleName(f"{server.name}: {tr(state).lower()}")
    return card


def _tool(tool: ServerTool) -> QWidget:
    title = row(ElidedLabel(tool.name, "code"), STRETCH, label(tr(HINTS[tool.read_only]), "small"))
    about = ElidedLabel(" ".join(tool.description[:TEXT_LIMIT].split()), "small")
    return holder(column(title, about, gap=1))
