"""One connection to an MCP server: its start, its tools, its calls and its end."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack, suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

import mcp_types as types
from mcp import Client
from mcp.client import MCPMessage, SendNext
from mcp.shared.exceptions import ConnectionClosedError, MCPError, SessionNotFoundError
from mcp_types.version import MODERN_PROTOCOL_VERSIONS

from ctor_desktop.language import tr
from ctor_desktop.settings import McpServer
from ctor_desktop.system.paths import APP_NAME
from ctor_desktop.tools.mcp_accounts import McpAccount
from ctor_desktop.tools.mcp_http import HttpLink
from ctor_desktop.tools.mcp_link import Link, ServerError, url_of
from ctor_desktop.tools.mcp_replies import RemoteTool, result_of, tidy_reply
from ctor_desktop.tools.mcp_stdio import StdioLink
from ctor_desktop.tools.tool import Result, ToolError

START_SECONDS = 60.0  # `npx` and `uvx` may have to download the server
PROBE_SECONDS = 4.0
CALL_SECONDS = 300.0
PAUSES = (0.0, 1.0, 5.0, 15.0, 60.0)  # seconds before each try in a row to reach a server again
_MAX_PAGES = 100

Report = Callable[[Sequence[RemoteTool], str], None]  # takes a server's tools, and its error if it has one

# The package's failures reach the person as a server's error. With no handler they would print as tracebacks too.
for _name in ("mcp", "client"):
    logging.getLogger(_name).addHandler(logging.NullHandler())


class Connection:
    """The client for one server. `serve` keeps it connected, and `call` works meanwhile.

    `report` gets each new list of tools, and each failure.
    """

    def __init__(self, entry: McpServer, project: Path, account: McpAccount | None, report: Report) -> None:
        self.instructions = ""
        self._link: Link = (
            HttpLink(entry, project, account) if url_of(entry) and not entry.command else StdioLink(entry, project)
        )
        self._report = report
        self._tools: list[RemoteTool] = []
        self._failure = ""  # what ended the latest connection
        self._client: Client | None = None
        self._settled = asyncio.Event()  # clear while a connection is being made
        self._stale = asyncio.Event()  # set when the tools must be listed again, or the connection is over
        self._ready_since: float | None = None
        self._tries = 0  # to connect again, since a connection last worked

    @property
    def needs_sign_in(self) -> bool:
        return self._link.needs_sign_in

    async def serve(self) -> None:
        """Stay connected until this is cancelled, or the server has failed for good or needs a sign-in.

        A server at an address that once worked is tried again and again, since a network comes back.
        """
        try:
            await self._attempt()
            if self._ready_since is None and self._link.may_be_older and not self._link.older:
                self._link.older = True
                await self._attempt()
            while self._ready_since is not None and self._link.reconnects and not self.needs_sign_in:
                if pause := PAUSES[min(self._tries, len(PAUSES) - 1)]:
                    self._report((), self._failure)
                    self._settled.set()
                    await asyncio.sleep(pause)
                self._tries += 1
                await self._attempt()
            self._report((), self._failure)
        finally:
            self._settled.set()

    async def call(self, name: str, arguments: dict[str, Any]) -> Result:
        try:
            async with asyncio.timeout(CALL_SECONDS):
                try:
                    reply = await self._send_call(name, arguments)
                except SessionNotFoundError:  # the server did not take the call, so it is safe to send again
                    reply = await self._send_call(name, arguments)
        except ToolError:
            raise
        except Exception as error:
            if refusal := self._link.refusal(_innermost(error)):
                if self.needs_sign_in:
                    self._report(self._tools, refusal)  # the tools stay, since others may still work
                raise ToolError(refusal) from None
            cause = _cause(error, CALL_SECONDS)
            raise ToolError(self._link.explain(cause) if self._link.ended or self._link.reconnects else cause) from None
        self._tries = 0
        return result_of(reply)

    async def _send_call(self, name: str, arguments: dict[str, Any]) -> types.CallToolResult:
        await self._settled.wait()
        if (client := self._client) is None:
            raise ToolError(f"The MCP server cannot be used now. {self._failure}")
        try:
            return await client.call_tool(name, arguments)
        except (SessionNotFoundError, ConnectionClosedError) as error:
            lost = isinstance(error, SessionNotFoundError) or error.__cause__  # and not just this call's stream
            if lost and self._client is client:
                self._disconnect()
            raise

    def _disconnect(self) -> None:
        self._client = None
        self._settled.clear()
        self._stale.set()

    async def _attempt(self) -> None:
        """Make one connection and keep it for as long as it lasts."""
        began = time.monotonic()
        try:
            async with AsyncExitStack() as stack:
                async with asyncio.timeout(START_SECONDS):
                    client = await stack.enter_async_context(self._new_client())
                stack.callback(asyncio.create_task(self._listen(client)).cancel)
                stack.callback(self._disconnect)
                await self._follow_tools(client)
                raise ServerError(tr("The server closed the connection."))
        except Exception as error:  # whatever a server does, the session goes on
            if self._ready_since and began <= self._ready_since < time.monotonic() - PAUSES[-1]:
                self._tries = 0
            self._failure = self._link.refusal(_innermost(error)) or self._link.explain(_cause(error, START_SECONDS))

    def _new_client(self) -> Client:
        return Client(
            self._link.transport(self._stale.set),
            mode="legacy" if self._link.older else "auto",
            client_info=types.Implementation(name=APP_NAME, title="CTOR Desktop", version=version(APP_NAME)),
            middleware=[tidy_reply] if self._link.reconnects else [tidy_reply, _hurry_probe],
            message_handler=self._on_notification,
            validate_tool_results=False,
        )

    async def _follow_tools(self, client: Client) -> None:
        """Report the tools each time that they may have changed, until the connection is over."""
        self._client, self.instructions = client, client.instructions or ""
        began = time.monotonic()
        while self._client and not self._link.ended:
            self._stale.clear()
            async with asyncio.timeout(START_SECONDS):
                self._tools = await _list_tools(client)
            self._report(self._tools, "")
            self._ready_since = began
            if self._client:
                self._settled.set()
            await self._stale.wait()

    async def _on_notification(self, message: object) -> None:
        if isinstance(message, types.ToolListChangedNotification):
            self._stale.set()

    async def _listen(self, client: Client) -> None:
        """Ask to hear of changes to the tools. Since protocol 2026-07-28 a server tells only those who ask."""
        tools = client.server_capabilities.tools
        pause = PAUSES[1]
        while tools and tools.list_changed and client.protocol_version in MODERN_PROTOCOL_VERSIONS:
            with suppress(Exception):  # the tools still work without it
                async with client.listen(tools_list_changed=True) as changes:
                    self._stale.set()  # a change may have come while nobody listened
                    async for _ in changes:
                        self._stale.set()
            await asyncio.sleep(pause)
            pause = min(pause * 2, PAUSES[-1])


async def _hurry_probe(message: MCPMessage, call_next: SendNext) -> dict[str, Any]:
    """Give up early on the question of a server's version, to which an older one may say nothing at all.

    The package would wait for as long as a turn does. It asks again if the server turns out to be new, but slow.
    """
    try:
        async with asyncio.timeout(PROBE_SECONDS if message.method == "server/discover" else None):
            return await call_next(message)
    except TimeoutError:
        raise MCPError(types.REQUEST_TIMEOUT, "No answer") from None


async def _list_tools(client: Client) -> list[RemoteTool]:
    tools: dict[str, RemoteTool] = {}
    cursor = None
    for _ in range(_MAX_PAGES):
        try:
            page = await client.list_tools(cursor=cursor)
        except MCPError as error:
            if error.code == types.METHOD_NOT_FOUND and not client.server_capabilities.tools:
                return []  # it has only prompts or resources
            raise
        tools |= {tool.name: RemoteTool.of(tool) for tool in page.tools}
        if not (cursor := page.next_cursor):
            return list(tools.values())
    raise ServerError(tr("The server's list of tools did not end after {limit} pages.", limit=_MAX_PAGES))


def _innermost(error: BaseException) -> BaseException:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return error


def _cause(error: BaseException, seconds: float) -> str:
    """Describe an error in words for the person. `seconds` is the time limit that applied."""
    error = _innermost(error)
    if isinstance(error, TimeoutError):
        return tr("The server did not answer within {seconds:g} s.", seconds=seconds)
    if isinstance(error, ConnectionClosedError) and error.__cause__:
        reason = str(error.__cause__) or type(error.__cause__).__name__
        return tr("The connection to the server failed: {reason}", reason=reason)
    return str(error) or type(error).__name__
