"""The HTTP proxy that is a confined command's only way to other hosts."""

import asyncio
import base64
import contextlib
import re
import socket
import urllib.parse
import urllib.request
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from ctor_desktop.sandbox.addresses import is_private, resolve_host
from ctor_desktop.system.processes import Clock

MayReach = Callable[[str, bool], Awaitable[bool]]  # a host, and whether it is private
Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]

PROXY_VARIABLES = (
    "http_proxy",
    "https_proxy",
    "HTTP_PROXY",
    "HTTPS_PROXY",
    "npm_config_proxy",
    "npm_config_https_proxy",
)
PROXY_SETTINGS = {
    **dict.fromkeys(("no_proxy", "NO_PROXY"), "localhost,127.0.0.1,::1,0.0.0.0"),  # the sandbox's own servers
    "NODE_USE_ENV_PROXY": "1",
    # An installer must outwait the person's answer. The command's own time limit still holds.
    **dict.fromkeys(("PIP_DEFAULT_TIMEOUT", "UV_HTTP_TIMEOUT", "CARGO_HTTP_TIMEOUT"), "86400"),
    "npm_config_fetch_timeout": "86400000",
}
_CONNECT_SECONDS = 15
_HOST = re.compile(r"[a-z0-9_.-]{1,253}|[0-9a-f:.]+")
_PER_HOP = ("connection:", "keep-alive:", "proxy-connection:", "proxy-authorization:", "host:")


class _Refusal(Exception):
    def __init__(self, status: int, reason: str) -> None:
        # The reason is in the status line too, since that is all that a client shows of a failed tunnel.
        body = f"{reason}\n".encode("ascii", "replace")
        lines = [f"HTTP/1.1 {status} {body.decode().strip()}", f"Content-Length: {len(body)}", "Connection: close"]
        self.response = _head(lines) + body


@dataclass(frozen=True)
class _Request:
    method: str
    host: str
    port: int
    path: str
    headers: list[str]

    @property
    def tunnel(self) -> bool:
        return self.method == "CONNECT"

    @property
    def authority(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return host if self.port == 80 and not self.tunnel else f"{host}:{self.port}"

    def header(self, name: str) -> str:
        return next(
            (line.partition(":")[2].strip() for line in self.headers if line.lower().startswith(f"{name}:")), ""
        )


class Proxy:
    """For one command. Each question is put once, however many connections wait for its answer."""

    def __init__(self, may_reach: MayReach, clock: Clock) -> None:
        self._may_reach = may_reach
        self._clock = clock
        self._answers: dict[tuple[str, bool], asyncio.Task[bool]] = {}
        self._refused: set[str] = set()
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def note(self) -> str:
        return f"The sandbox was not allowed to reach {', '.join(sorted(self._refused))}." if self._refused else ""

    def serve(self, listener: socket.socket) -> None:
        listener.setblocking(False)
        self._tasks.add(asyncio.create_task(self._accept(listener)))

    async def close(self) -> None:
        """Drop the connections, and withdraw the questions that are still open."""
        tasks = [*self._tasks, *self._answers.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _accept(self, listener: socket.socket) -> None:
        while True:
            connection, _ = await asyncio.get_running_loop().sock_accept(listener)
            task = asyncio.create_task(self._handle(connection))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
            task.add_done_callback(lambda _, connection=connection: connection.close())  # type: ignore[misc]

    async def _handle(self, connection: socket.socket) -> None:
        reader, writer = await asyncio.open_connection(sock=connection.dup())
        with contextlib.ExitStack() as stack:
            stack.enter_context(contextlib.suppress(OSError, EOFError, ValueError, asyncio.LimitOverrunError))
            stack.callback(writer.transport.abort)
            writer.transport.set_write_buffer_limits(0)  # so that what was drained is sent
            try:
                request = _parse(await _read_head(reader))
                upstream = _upstream_for(request)
                server = await _connect(request, await self._check(request, upstream), upstream)
            except _Refusal as refusal:
                writer.write(refusal.response)
                await writer.drain()
                return
            stack.callback(server[1].transport.abort)
            await _relay(request, (reader, writer), server, upstream)

    async def _check(self, request: _Request, upstream: urllib.parse.SplitResult | None) -> Sequence[str]:
        """The addresses that may be used. Even a look-up can carry data out, so the question comes first."""
        host = request.host
        await self._ask(host, is_private(host))
        try:
            resolved = await resolve_host(host)
        except OSError:
            if upstream:  # on many company networks only the proxy can look names up
                return ()
            raise _Refusal(502, f"The host {host} was not found") from None
        if resolved.private:
            await self._ask(host, True)
        return resolved.addresses

    async def _ask(self, host: str, private: bool) -> None:
        async def ask() -> bool:
            with self._clock.stopped():
                return await self._may_reach(host, private)

        if (host, private) not in self._answers:
            self._answers[host, private] = asyncio.create_task(ask())
        if not await asyncio.shield(self._answers[host, private]):
            self._refused.add(host)
            raise _Refusal(403, f"The sandbox is not allowed to reach {host}")


def _head(lines: Sequence[str]) -> bytes:
    return "\r\n".join([*lines, "", ""]).encode("latin-1")


async def _read_head(reader: asyncio.StreamReader) -> list[str]:
    return re.split(r"\r\n|\r|\n", (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").rstrip("\r\n"))


def _end_to_end(headers: list[str]) -> list[str]:
    return [line for line in headers if line and not line.lower().startswith(_PER_HOP)]


def _parse(lines: list[str]) -> _Request:
    with contextlib.suppress(ValueError):
        method, target, _ = lines[0].split(" ")
        url = urllib.parse.urlsplit(f"http://{target}" if method == "CONNECT" else target)
        host = (url.hostname or "").removesuffix(".")
        if url.scheme == "http" and method.isalpha() and _HOST.fullmatch(host):
            path = urllib.parse.urlunsplit(("", "", url.path or "/", url.query, ""))
            return _Request(method, host, url.port or 80, path, _end_to_end(lines[1:]))
    raise _Refusal(400, "The sandbox's proxy takes CONNECT, or a whole http:// address")


def _upstream_for(request: _Request) -> urllib.parse.SplitResult | None:
    """The person's own proxy for this host."""
    proxies = urllib.request.getproxies()
    address = proxies.get("https" if request.tunnel else "http") or proxies.get("all")
    if not address or urllib.request.proxy_bypass(request.authority):
        return None
    upstream = urllib.parse.urlsplit(address if "://" in address else f"http://{address}")
    if upstream.scheme not in ("http", "https"):
        raise _Refusal(502, f"The sandbox cannot use a {upstream.scheme} proxy. Set https_proxy to an HTTP one")
    return upstream


async def _connect(request: _Request, addresses: Sequence[str], upstream: urllib.parse.SplitResult | None) -> Streams:
    port, secure = request.port, False
    if upstream:
        secure = upstream.scheme == "https"
        addresses, port = [upstream.hostname or ""], upstream.port or (443 if secure else 80)
    reason = ""
    for address in addresses:
        try:
            return await asyncio.wait_for(asyncio.open_connection(address, port, ssl=secure or None), _CONNECT_SECONDS)
        except OSError as error:
            reason = error.strerror or "no answer"
    raise _Refusal(502, f"Could not connect to {'your proxy' if upstream else request.authority}: {reason}")


async def _relay(
    request: _Request, client: Streams, server: Streams, upstream: urllib.parse.SplitResult | None
) -> None:
    if upstream or not request.tunnel:
        server[1].write(_onward(request, upstream))
    if request.tunnel:
        answer = await _read_head(server[0]) if upstream else ["HTTP/1.1 200 Connection established"]
        client[1].write(_head(answer))
        if answer[0].split()[1:2] != ["200"]:
            return await client[1].drain()
    sending = asyncio.create_task(_send(request, client[0], server[1]))
    try:
        if not request.tunnel:
            await _pass_response_head(server[0], client[1])
        await _pump(server[0], client[1])
    finally:
        sending.cancel()


def _onward(request: _Request, upstream: urllib.parse.SplitResult | None) -> bytes:
    target = request.authority if request.tunnel else f"http://{request.authority}" * bool(upstream) + request.path
    lines = [f"{request.method} {target} HTTP/1.1", f"Host: {request.authority}"]
    if upstream and upstream.username:
        login = urllib.parse.unquote_to_bytes(f"{upstream.username}:{upstream.password or ''}")
        lines.append(f"Proxy-Authorization: Basic {base64.b64encode(login).decode()}")
    return _head(lines if request.tunnel else [*lines, *request.headers, "Connection: close"])


async def _send(request: _Request, client: asyncio.StreamReader, server: asyncio.StreamWriter) -> None:
    """Pass on this request's body and no more: a second request could name another host."""
    try:
        if request.tunnel:
            await _pump(client, server)
            if server.can_write_eof():
                server.write_eof()
        elif "chunked" in request.header("transfer-encoding").lower():
            while size := int((await client.readline()).split(b";")[0], 16):
                server.write(b"%x\r\n" % size)
                await _pass_bytes(client, server, size + 2)
            server.write(b"0\r\n\r\n")
        else:
            await _pass_bytes(client, server, int(request.header("content-length") or 0))
    except (OSError, EOFError, ValueError):
        server.transport.abort()


async def _pass_response_head(server: asyncio.StreamReader, client: asyncio.StreamWriter) -> None:
    while re.match(r"\S+ 1\d\d", (lines := await _read_head(server))[0]):  # such as 100 Continue
        client.write(_head(lines))
    client.write(_head([lines[0], *_end_to_end(lines[1:]), "Connection: close"]))
    await client.drain()


async def _pass_bytes(reader: asyncio.StreamReader, writer: asyncio.StreamWriter, count: int) -> None:
    while count > 0:
        writer.write(await reader.readexactly(size := min(count, 65536)))
        await writer.drain()
        count -= size


async def _pump(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    while data := await reader.read(65536):
        writer.write(data)
        await writer.drain()
