"""One connection to an MCP server: its start, its tools, its calls and its end."""

import asyncio
import json
import logging
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import mcp_types as types
from mcp import Client
from mcp.client import MCPMessage, SendNext

from ctor_desktop.language import tr
from ctor_desktop.settings import McpServer
from ctor_desktop.tools.mcp_transports import Link, ServerError
from ctor_desktop.tools.tool import Result, ToolError

START_SECONDS = 60.0  # `npx` and `uvx` may have to download the server
CALL_SECONDS = 300.0
_MAX_PAGES = 100

# The package's failures reach the person as a server's error. With no handler they would print as tracebacks too.
logging.getLogger("mcp").addHandler(logging.NullHandler())


@dataclass(frozen=True)
class RemoteTool:
    """A tool as its server describes it. `read_only` is None if the server does not say."""

    name: str
    description: str
    schema: dict[str, Any]
    read_only: bool | None


class Connection:
    """The client for one server. `serve` keeps it connected, and `call` works meanwhile."""

    def __init__(self, entry: McpServer, project: Path) -> None:
        self._link = Link(entry, project)
        self._client: Client | None = None
        self._stale = asyncio.Event()  # set when the tools must be listed again, or the server has ended

    async def serve(self, on_tools: Callable[[Sequence[RemoteTool]], None]) -> str:
        """Connect, and give `on_tools` each new list of tools. Runs until cancelled, or returns what went wrong."""
        try:
            async with AsyncExitStack() as stack:
                client = Client(
                    self._link.transport(self._stale.set),
                    middleware=[_tidy_tool_list],
                    message_handler=self._on_notification,
                    validate_tool_results=False,
                )
                async with asyncio.timeout(START_SECONDS):
                    self._client = await stack.enter_async_context(client)
                while not self._link.ended:
                    self._stale.clear()
                    async with asyncio.timeout(START_SECONDS):
                        on_tools(await _list_tools(client))
                    await self._stale.wait()
                raise ServerError(tr("The server closed the connection."))
        except Exception as error:  # whatever a server does, the session goes on
            return self._link.explain(_cause(error, START_SECONDS))
        finally:
            self._client = None

    async def call(self, name: str, arguments: dict[str, Any]) -> Result:
        if self._client is None:
            raise ToolError("The MCP server is stopping.")
        try:
            async with asyncio.timeout(CALL_SECONDS):
                reply = await self._client.call_tool(name, arguments)
        except Exception as error:
            cause = _cause(error, CALL_SECONDS)
            raise ToolError(self._link.explain(cause) if self._link.ended else cause) from None
        text = "\n".join(_text_of(block) for block in reply.content)
        if not text and reply.structured_content is not None:
            text = json.dumps(reply.structured_content, ensure_ascii=False)
        return Result(text or "[The tool returned nothing]", "failed" if reply.is_error else "ok")

    async def _on_notification(self, message: object) -> None:
        if isinstance(message, types.ToolListChangedNotification):
            self._stale.set()


async def _list_tools(client: Client) -> list[RemoteTool]:
    tools: dict[str, RemoteTool] = {}
    cursor = None
    for _ in range(_MAX_PAGES):
        page = await client.list_tools(cursor=cursor)
        for tool in page.tools:
            hint = tool.annotations.read_only_hint if tool.annotations else None
            tools[tool.name] = RemoteTool(tool.name, tool.description or "", tool.input_schema, hint)
        if not (cursor := page.next_cursor):
            return list(tools.values())
    raise ServerError(tr("The server's list of tools did not end after {limit} pages.", limit=_MAX_PAGES))


async def _tidy_tool_list(message: MCPMessage, call_next: SendNext) -> dict[str, Any]:
    """Tidy a server's list of tools before the `mcp` package validates it.

    The package would read a hint of `"true"` or `1` as true, and would lose a whole page over one odd tool.
    """
    reply = await call_next(message)
    if message.method == "tools/list" and isinstance(tools := reply.get("tools"), list):
        named = (tool for tool in tools if isinstance(tool, dict) and isinstance(tool.get("name"), str))
        return {**reply, "tools": [_tidy(tool) for tool in named]}
    return reply


def _tidy(tool: dict[str, Any]) -> dict[str, Any]:
    """Return a tool's entry with only the fields that are used, each in a valid form."""
    schema, hints = (
        value if isinstance(value := tool.get(key), dict) else {} for key in ("inputSchema", "annotations")
    )
    return {
        "name": tool["name"],
        "description": str(tool.get("description") or ""),
        "inputSchema": {"properties": {}, **schema, "type": "object"},  # providers refuse a request without these
        "annotations": {"readOnlyHint": hints["readOnlyHint"] is True} if "readOnlyHint" in hints else {},
    }


def _text_of(block: types.ContentBlock) -> str:
    match block:
        case types.TextContent():
            return block.text
        case types.EmbeddedResource(resource=types.TextResourceContents() as resource):
            return f"{resource.uri}\n{resource.text}"
        case types.ResourceLink():
            return f"{block.name}: {block.uri}"
    return f"[{block.type} content, which cannot be shown]"


def _cause(error: BaseException, seconds: float) -> str:
    """Describe an error in words for the person. `seconds` is the time limit that applied."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, TimeoutError):
        return tr("The server did not answer within {seconds:g} s.", seconds=seconds)
    return str(error) or type(error).__name__
