"""Reads a server's lists of tools and its results, so that one odd part does not lose the rest."""

import base64
import binascii
import json
from dataclasses import dataclass
from typing import Any

import mcp_types as types
from mcp.client import MCPMessage, SendNext
from pydantic import TypeAdapter, ValidationError

from ctor_desktop.tools.mcp_schemas import portable, with_plain_names
from ctor_desktop.tools.tool import Result

_BLOCK: TypeAdapter[types.ContentBlock] = TypeAdapter(types.ContentBlock)


@dataclass(frozen=True)
class RemoteTool:
    """A tool as its server describes it. `read_only` is None if the server does not say."""

    name: str
    description: str
    schema: dict[str, Any]
    read_only: bool | None
    own_names: dict[str, str]  # the server's name for each argument that the schema calls otherwise

    @classmethod
    def of(cls, tool: types.Tool) -> "RemoteTool":
        schema, own_names = with_plain_names(portable(tool.input_schema))
        description = " ".join(filter(None, [tool.description, tool.input_schema.get("description")]))
        hint = tool.annotations.read_only_hint if tool.annotations else None
        return cls(tool.name, description, schema, hint, own_names)


async def tidy_reply(message: MCPMessage, call_next: SendNext) -> dict[str, Any]:
    """Tidy a server's reply before the `mcp` package validates it.

    The package would read a hint of `"true"` or `1` as true, and would lose a whole reply over one odd tool or block.
    """
    reply = await call_next(message)
    if message.method == "tools/list" and isinstance(tools := reply.get("tools"), list):
        return {**reply, "tools": [_tidy_tool(tool) for tool in tools if _can_be_called(tool)]}
    if message.method == "tools/call" and reply.get("resultType", "complete") == "complete":
        blocks = reply.get("content") or []
        return {**reply, "content": [_tidy_block(each) for each in (blocks if isinstance(blocks, list) else [blocks])]}
    return reply


def result_of(reply: types.CallToolResult) -> Result:
    """A call's result as the model gets it: its text, and its images after that."""
    parts = [(block, _image_in(block)) for block in reply.content]
    lines = ["[An image, which follows]" if image else _text_of(block) for block, image in parts]
    if reply.structured_content is not None and not any(getattr(block, "text", "") for block in reply.content):
        lines.append(json.dumps(reply.structured_content, ensure_ascii=False))
    text = "\n".join(filter(None, lines)) or "[The tool returned nothing]"
    return Result(text, "failed" if reply.is_error else "ok", images=tuple(image for _, image in parts if image))


def _can_be_called(tool: Any) -> bool:
    """Whether an entry has a name, and takes a plain call. This client starts no long-running tasks."""
    match tool:
        case {"execution": {"taskSupport": "required"}}:
            return False
        case {"name": str(name)}:
            return bool(name)
    return False


def _tidy_tool(tool: dict[str, Any]) -> dict[str, Any]:
    """Return a tool's entry with only the fields that are used, each in a valid form."""
    hints = value if isinstance(value := tool.get("annotations"), dict) else {}
    return {
        "name": tool["name"],
        "description": str(tool.get("description") or ""),
        "inputSchema": portable(tool.get("inputSchema"), keep=("x-mcp-header",)),  # the package sends those headers
        "annotations": {"readOnlyHint": hints["readOnlyHint"] is True} if "readOnlyHint" in hints else {},
    }


def _tidy_block(block: Any) -> Any:
    """A block of a result, or its JSON as text if it is of no known kind."""
    try:
        return _BLOCK.validate_python(block, by_name=False).model_dump(mode="json", by_alias=True, exclude_none=True)
    except ValidationError:
        return {"type": "text", "text": block if isinstance(block, str) else json.dumps(block, ensure_ascii=False)}


def _image_in(block: types.ContentBlock) -> bytes:
    match block:
        case types.ImageContent(data=data):
            pass
        case types.EmbeddedResource(resource=types.BlobResourceContents(blob=data, mime_type=str(kind))):
            data = data if kind.startswith("image/") else ""
        case _:
            return b""
    try:
        return base64.b64decode(data)
    except (binascii.Error, ValueError):
        return b""


def _text_of(block: types.ContentBlock) -> str:
    match block:
        case types.TextContent():
            return block.text
        case types.EmbeddedResource(resource=types.TextResourceContents() as resource):
            return f"{resource.uri}\n{resource.text}"
        case types.ResourceLink():
            return f"{block.name}: {block.uri}"
    return f"[{block.type} content, which cannot be shown]"
