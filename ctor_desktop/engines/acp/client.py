"""The app's side of the Agent Client Protocol: it serves our tools over MCP, and queues what the agent does."""

import asyncio
import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from acp import schema as acp
from mcp_types import METHOD_NOT_FOUND

from ctor_desktop.models.conversation import ToolSpec, new_call_id
from ctor_desktop.protocol.events import ToolCall, Usage

SERVER = "ctor"
MCP_VERSION = "2026-07-28"
_NEVER_CACHED = {"ttlMs": 0, "cacheScope": "private"}
Content = list[acp.TextContentBlock | acp.ImageContentBlock]  # MCP has blocks of the same form


@dataclass(frozen=True)
class Spoke:
    """A piece of the agent's reply."""

    text: str = ""
    reasoning: str = ""


@dataclass(frozen=True)
class Called:
    """The agent has called one of our tools, and waits for `answer`."""

    call: ToolCall
    own_id: str  # the agent's name for the call
    result: asyncio.Future[dict[str, Any]]

    def answer(self, content: Content, failed: bool) -> None:
        if not self.result.done():
            blocks = [block.model_dump(by_alias=True, exclude_none=True) for block in content]
            self.result.set_result({"content": blocks, "isError": failed})


@dataclass(frozen=True)
class UsedOwnTool:
    """The agent has turned to a tool that is not ours."""

    title: str


Happening = Spoke | Called | UsedOwnTool | Usage


class Client:
    """Answers the agent's requests. It offers no file system and no terminal, since those would run unconfined."""

    def __init__(self, tools: Sequence[ToolSpec]) -> None:
        self.happenings: asyncio.Queue[Happening] = asyncio.Queue()
        self.announced: set[str] = set()  # the agent's ids of the calls of our tools that its model has written
        self._tools = tools

    async def session_update(self, session_id: str, update: object, **_: Any) -> None:
        match update:
            case acp.AgentMessageChunk(content=acp.TextContentBlock(text=text)):
                self.happenings.put_nowait(Spoke(text=text))
            case acp.AgentThoughtChunk(content=acp.TextContentBlock(text=text)):
                self.happenings.put_nowait(Spoke(reasoning=text))
            case acp.UsageUpdate():
                self.happenings.put_nowait(Usage(input=update.used, window=update.size))
            case acp.ToolCallStart() if update.title.startswith(f"{SERVER}: "):
                self.announced.add(update.tool_call_id)
            case acp.ToolCallStart():
                self.happenings.put_nowait(UsedOwnTool(update.name or update.title))

    async def request_permission(
        self, session_id: str, tool_call: acp.ToolCallUpdate, options: list[acp.PermissionOption], **_: Any
    ) -> acp.RequestPermissionResponse:
        """Allow a call of our tools, which the gate judges when it arrives, and nothing else."""
        once = next((option.option_id for option in options if option.kind == "allow_once"), None)
        if once and tool_call.tool_call_id in self.announced:
            return acp.RequestPermissionResponse(outcome=acp.AllowedOutcome(outcome="selected", option_id=once))
        self.happenings.put_nowait(UsedOwnTool(tool_call.name or tool_call.title or tool_call.tool_call_id))
        return acp.RequestPermissionResponse(outcome=acp.DeniedOutcome(outcome="cancelled"))

    async def mcp_message(
        self, method: str, params: dict[str, Any] | None = None, tool_call_id: str | None = None, **_: Any
    ) -> acp.McpResultResponse | acp.McpErrorResponse:
        result: dict[str, Any]
        match method, params:
            case "server/discover", _:
                result = {"supportedVersions": [MCP_VERSION], "capabilities": {"tools": {}}, **_NEVER_CACHED}
            case "tools/list", _:
                result = {"tools": [_listed(tool) for tool in self._tools], **_NEVER_CACHED}
            case "tools/call", {"name": str(name), **rest}:
                arguments = json.dumps(rest.get("arguments") or {}, ensure_ascii=False)
                call = ToolCall(new_call_id(), name, arguments)
                called = Called(call, tool_call_id or call.id, asyncio.get_running_loop().create_future())
                self.happenings.put_nowait(called)
                result = await called.result
            case _:
                return acp.McpErrorResponse(error=acp.McpError(code=METHOD_NOT_FOUND, message="Method not found"))
        return acp.McpResultResponse(result={**result, "resultType": "complete"})


def _listed(tool: ToolSpec) -> dict[str, Any]:
    return {"name": tool.name, "description": tool.description, "inputSchema": tool.schema}
