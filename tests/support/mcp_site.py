"""The `mcp` package's own server, on the listening socket whose descriptor is the argument.

`/keyed/mcp` wants a key, `/oauth/mcp` wants a sign-in, `/sessions/mcp` speaks the protocol that has sessions, and
`/sse` the older transport.
"""

import socket
import sys

import uvicorn
from mcp.server.mcpserver import Context, MCPServer
from starlette.responses import Response

server = MCPServer("sums")
expired = {}  # by session, the status that it is refused with


@server.tool(annotations={"readOnlyHint": True})
def add(a: int, b: int) -> int:
    return a + b


@server.tool()
def large() -> str:
    return "x" * 2_000_000


@server.tool()
async def grow(context: Context) -> str:
    server.add_tool(add, name="grown")
    await context.notify_tools_changed()
    return "grown"


@server.tool()
def expire(status: int, context: Context) -> int:
    expired[context.request_context.request.headers["mcp-session-id"]] = status
    return len(expired)


streamable, sse = server.streamable_http_app(), server.sse_app()


def refusal(place, headers):
    if place == "oauth":
        return Response(status_code=401, headers={"WWW-Authenticate": 'Bearer resource_metadata="/metadata"'})
    if place == "keyed" and headers.get("authorization") != "Bearer sesame":
        return Response(status_code=401)
    if place == "sessions" and headers.get("mcp-method") == "server/discover":
        return Response(status_code=400)
    if status := expired.get(headers.get("mcp-session-id")):
        return Response(status_code=status)
    return None


async def app(scope, receive, send):
    if scope["type"] != "http":
        return await streamable(scope, receive, send)
    place = scope["path"].split("/")[1]
    if response := refusal(place, {name.decode(): value.decode() for name, value in scope["headers"]}):
        return await response(scope, receive, send)
    if place in ("keyed", "sessions"):
        return await streamable({**scope, "path": "/mcp"}, receive, send)
    return await sse(scope, receive, send)


uvicorn.Server(uvicorn.Config(app, log_level="critical")).run([socket.socket(fileno=int(sys.argv[1]))])
