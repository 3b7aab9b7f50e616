"""A project's MCP servers, and their tools as the agent's tools. The `mcp` package loads with the first server."""

import asyncio
import hashlib
import importlib
import json
import re
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ctor_desktop.assets import prompt
from ctor_desktop.language import tr
from ctor_desktop.models.conversation import ToolSpec
from ctor_desktop.permissions.effects import CallsMcp, Effect
from ctor_desktop.protocol.signals import ServerState, ServerStatus, ServerTool
from ctor_desktop.settings import McpServer
from ctor_desktop.system.text import abridged
from ctor_desktop.tools.mcp_accounts import McpAccount, McpAccounts
from ctor_desktop.tools.mcp_link import ServerError
from ctor_desktop.tools.tool import Preview, Result, Tool, ToolContext, ToolError

if TYPE_CHECKING:
    from ctor_desktop.tools.mcp_connection import Connection
    from ctor_desktop.tools.mcp_replies import RemoteTool

WAIT_SECONDS = 10.0
INSTRUCTION_BYTES = 8_000
_NAME_LENGTH = 64  # the shortest limit among providers
_SERVER_LENGTH = 30


class _Server:
    """One run of a server, in a task of its own, since a client must be entered and left in the same task."""

    def __init__(
        self,
        entry: McpServer,
        project: Path,
        accounts: McpAccounts,
        on_change: Callable[[], None],
        after: set[asyncio.Task[None]],
    ) -> None:
        self.entry = entry
        self.connection: Connection | None = None
        self.tools: Sequence[RemoteTool] = ()
        self.error = ""
        self.state: ServerState = "starting"
        self.account: McpAccount | None = None
        try:
            self.account = accounts.of(entry, project)
        except (ServerError, ToolError) as error:
            self.error, self.state = str(error), "failed"
        self.stamp = self.account.stamp if self.account else ""  # of the sign-in that it started with
        self.done_starting = asyncio.Event()  # it is ready, or has failed
        self.start_deadline = asyncio.get_running_loop().time() + WAIT_SECONDS
        self._on_change = on_change
        self.task = asyncio.create_task(self._run(project, after))

    def serves(self, entry: McpServer | None) -> bool:
        """Whether it runs as this entry says, and the person has not signed in or out since its start."""
        return entry == self.entry and (self.account is None or self.account.stamp == self.stamp)

    async def _run(self, project: Path, after: set[asyncio.Task[None]]) -> None:
        try:
            if self.error:
                return
            if after:  # an earlier run may hold a port or a lock
                await asyncio.wait(after)
            await asyncio.to_thread(importlib.import_module, f"{__package__}.mcp_connection")
            from ctor_desktop.tools.mcp_connection import Connection

            self.connection = Connection(self.entry, project, self.account, self._take)
            await self.connection.serve()
        finally:
            self._take((), self.error)

    def _take(self, tools: Sequence["RemoteTool"], error: str) -> None:
        self.tools, self.error = sorted(tools, key=lambda tool: tool.name), error
        if not error:
            self.state = "ready"
        else:
            self.state = "needs sign-in" if self.connection and self.connection.needs_sign_in else "failed"
        self.done_starting.set()
        self._on_change()


@dataclass(frozen=True)
class _Call:
    """A call of one of a server's tools."""

    server_name: str
    server: Callable[[], _Server]
    remote: "RemoteTool"
    arguments: dict[str, Any]

    def effects(self, context: ToolContext) -> Sequence[Effect]:
        return [CallsMcp(self.remote.read_only)]

    async def preview(self, context: ToolContext) -> Preview:
        arguments = json.dumps(self.arguments, indent=2, ensure_ascii=False)
        return Preview(
            tr("Call {name} on the MCP server {server}", name=self.remote.name, server=self.server_name), arguments
        )

    async def run(self, context: ToolContext) -> Result:
        server = self.server()
        await server.done_starting.wait()
        arguments = {self.remote.own_names.get(name, name): value for name, value in self.arguments.items()}
        try:
            if server.connection is None or server.task.done():
                raise ToolError(f"The MCP server {self.server_name} is no longer running. {server.error}".strip())
            return await server.connection.call(self.remote.name, arguments)
        except ToolError as error:
            if server.connection and server.connection.needs_sign_in:
                raise ToolError(f"{error} Only the person can, in Settings → MCP or with `ctor --sign-in`.") from None
            raise


class McpServers:
    """Keeps a project's MCP servers running, offers their tools, and reports their state to `on_change`."""

    def __init__(
        self, project: Path, accounts: McpAccounts, on_change: Callable[[tuple[ServerStatus, ...]], None]
    ) -> None:
        self._project = project
        self._accounts = accounts
        self._on_change = on_change
        self._servers: dict[str, _Server] = {}
        self._stopping: set[asyncio.Task[None]] = set()
        self._reported: tuple[ServerStatus, ...] = ()

    def configure(self, servers: dict[str, McpServer]) -> None:
        """Start and stop servers to match these entries.

        A server that has failed for good stays so until `restart`, or until its entry or its sign-in changes.
        """
        wanted = {name: entry for name, entry in servers.items() if getattr(entry, "disabled", None) is not True}
        self._stop([name for name, server in self._servers.items() if not server.serves(wanted.get(name))])
        self._servers = {
            name: self._servers.get(name)
            or _Server(wanted[name], self._project, self._accounts, self._report, set(self._stopping))
            for name in sorted(wanted)
        }
        self._report()

    def restart(self) -> None:
        entries = {name: server.entry for name, server in self._servers.items()}
        self._stop(list(entries))
        self.configure(entries)

    async def tools(self) -> list[Tool]:
        """Return all servers' tools, after a wait for those that are starting.

        The wait counts from a server's start, so that one that hangs does not hold up every turn.
        """
        for server in list(self._servers.values()):
            try:
                async with asyncio.timeout_at(server.start_deadline):
                    await server.done_starting.wait()
            except TimeoutError:
                continue
        return [
            Tool(
                ToolSpec(name, remote.description, remote.schema),
                partial(_Call, server_name, partial(self._latest, server_name, server), remote),
            )
            for server_name, server, named in self._named()
            for name, remote in named.items()
        ]

    def instructions(self) -> list[str]:
        """What each server that has tools tells a model about their use."""
        return [
            prompt("server-instructions", server=name, text=abridged(text, INSTRUCTION_BYTES))
            for name, server in self._servers.items()
            if server.tools and server.connection and (text := server.connection.instructions.strip())
        ]

    async def close(self) -> None:
        self._stop(list(self._servers))
        self._reported = ()
        if self._stopping:
            await asyncio.wait(self._stopping)

    def _latest(self, name: str, server: _Server) -> _Server:
        """The present run of a server, which a sign-in or a restart may have replaced since the turn began."""
        now = self._servers.get(name, server)
        return now if now.entry == server.entry else server

    def _stop(self, names: list[str]) -> None:
        for name in names:
            server = self._servers.pop(name)
            server.done_starting.set()
            server.task.cancel()
            self._stopping.add(server.task)
            server.task.add_done_callback(self._stopping.discard)

    def _named(self) -> Iterator[tuple[str, _Server, dict[str, "RemoteTool"]]]:
        """Each server's tools, under names that every provider takes and that no two tools share."""
        labels: set[str] = set()
        for server_name, server in self._servers.items():
            # With no `__` in a label, a rule for one server cannot match another's tools.
            plain = re.sub(r"[^A-Za-z0-9-]+", "_", server_name).strip("_")
            label = _fitted(plain, server_name, _SERVER_LENGTH, {"", *labels}).lstrip("_")
            labels.add(label)
            named: dict[str, RemoteTool] = {}
            for remote in server.tools:
                name = f"mcp__{label}__{re.sub(r'[^A-Za-z0-9_-]', '_', remote.name)}"
                named[_fitted(name, remote.name, _NAME_LENGTH, named)] = remote
            yield server_name, server, named

    def _report(self) -> None:
        statuses = tuple(
            ServerStatus(
                server_name,
                server.state,
                tuple(ServerTool(name, remote.description, remote.read_only) for name, remote in named.items()),
                server.error,
                server.account.id if server.account else "",
                bool(server.stamp),
            )
            for server_name, server, named in self._named()
        )
        if statuses != self._reported:
            self._reported = statuses
            self._on_change(statuses)


def _fitted(name: str, original: str, length: int, taken: Container[str]) -> str:
    """Return `name` if it is short enough and free, and else a form of it that ends in a hash of `original`."""
    if len(name) <= length and name not in taken:
        return name
    return f"{name[: length - 9].rstrip('_')}_{hashlib.sha256(original.encode(errors='replace')).hexdigest()[:8]}"
