"""The HTTP proxy that is a confined command's only way to other hosts."""

import asyncio
import base64
import contextlib
import re
import socket
import urllib.parse
import urllib.request
from collections.abc import Awaitable, Callable, Coroutine, Iterator, Mapping, Sequence
from dataclasses import dataclass

import h11

from ctor_desktop.sandbox.addresses import is_private, resolve_host
from ctor_desktop.system.processes import Clock

MayReach = Callable[[str, bool], Awaitable[bool]]  # is given a host, and whether that is private
_Headers = list[tuple[bytes, bytes]]

PROXY_VARIABLES = (
    "http_proxy",
    "https_proxy",
    "HTTP_PROXY",
    "HTTPS_PROXY",
    "npm_config_proxy",
    "npm_config_https_proxy",
    "YARN_HTTP_PROXY",
    "YARN_HTTPS_PROXY",
)
PROXY_SETTINGS = {
    **dict.fromkeys(("no_proxy", "NO_PROXY"), "localhost,127.0.0.1,::1,0.0.0.0"),  # the sandbox's own servers
    "NODE_USE_ENV_PROXY": "1",
    # An installer must not time out while the person decides. The command's own time limit still holds.
    **dict.fromkeys(("PIP_DEFAULT_TIMEOUT", "UV_HTTP_TIMEOUT", "CARGO_HTTP_TIMEOUT"), "86400"),
    "npm_config_fetch_timeout": "86400000",
}
_CONNECT_SECONDS = 15
_HOST = re.compile(r"[a-z0-9_.-]{1,253}|[0-9a-f:.]+")
_PER_HOP = (b"connection", b"keep-alive", b"proxy-connection", b"proxy-authorization", b"host")
_CLOSE = (b"Connection", b"close")
_PIECE_BYTES = 65536
_BROKEN_CONNECTION = (OSError, ValueError, h11.ProtocolError)


def java_proxy_options(environment: Mapping[str, str], port: str) -> dict[str, str]:
    """Return the variables that send Maven and Gradle through the proxy, since Java heeds none of the usual ones."""
    options = [f"-D{scheme}.proxyHost=127.0.0.1 -D{scheme}.proxyPort={port}" for scheme in ("http", "https")]
    options.append("-Daether.connector.http.useSystemProperties=true")  # for Maven 3.9
    return {name: " ".join([environment.get(name, ""), *options]).strip() for name in ("MAVEN_OPTS", "GRADLE_OPTS")}


class _Refusal(Exception):
    """The proxy does not pass a request on, and answers it with this status and reason."""

    def __init__(self, status: int, reason: str) -> None:
        self.status = status
        self.reason = reason.encode("ascii", "replace")


@dataclass(frozen=True)
class _Request:
    """What a command asks for: a tunnel to a host, or one plain HTTP exchange with it."""

    method: bytes
    host: str
    port: int
    path: str
    headers: _Headers

    @property
    def tunnel(self) -> bool:
        return self.method == b"CONNECT"

    @property
    def authority(self) -> str:
        """The host and the port, as a URL spells them."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        return host if self.port == 80 and not self.tunnel else f"{host}:{self.port}"


class _Peer:
    """A connection to the command or to a server, which sends and receives h11's events."""

    def __init__(
        self, our_role: type[h11.CLIENT | h11.SERVER], reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        self.http = h11.Connection(our_role, max_incomplete_event_size=_PIECE_BYTES)
        self.reader = reader
        self.writer = writer

    async def receive(self) -> object:
        while (event := self.http.next_event()) is h11.NEED_DATA:
            self.http.receive_data(await self.reader.read(_PIECE_BYTES))
        return event

    async def send(self, event: h11.Event) -> None:
        self.writer.write(self.http.send(event) or b"")
        await self.writer.drain()


class Proxy:
    """Serves one command's connections, and lets through those that `may_reach` allows.

    It asks about each host once, however many connections wait for the answer. The command's clock stops meanwhile.
    """

    def __init__(self, may_reach: MayReach, clock: Clock) -> None:
        self._may_reach = may_reach
        self._clock = clock
        self._answers: dict[tuple[str, bool], asyncio.Task[bool]] = {}
        self._refused: set[str] = set()
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def note(self) -> str:
        """A sentence for the model that names the refused hosts, or nothing if there were none."""
        return f"The sandbox was not allowed to reach {', '.join(sorted(self._refused))}." if self._refused else ""

    def serve(self, listener: socket.socket) -> None:
        """Accept connections on a listening socket until `close` is called."""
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
        """Serve one request and close the connection, since a second request could name another host."""
        client = _Peer(h11.SERVER, *await asyncio.open_connection(sock=connection.dup()))
        with contextlib.suppress(*_BROKEN_CONNECTION), contextlib.ExitStack() as stack:
            stack.callback(client.writer.transport.abort)
            client.writer.transport.set_write_buffer_limits(0)  # so that what was drained is sent before the abort
            try:
                request = await _read_request(client)
                upstream = _upstream_for(request)
                addresses = await self._allowed_addresses(request, upstream)
                server = await _connect(request, addresses, upstream)
            except _Refusal as refusal:
                await _refuse(client, refusal)
                return
            stack.callback(server.writer.transport.abort)
            if request.tunnel:
                await _open_tunnel(request, client, server, upstream)
            else:
                await _forward(request, client, server, upstream)

    async def _allowed_addresses(self, request: _Request, upstream: urllib.parse.SplitResult | None) -> Sequence[str]:
        """Return the addresses of the request's host, or raise _Refusal if it may not be reached.

        Permission comes before the look-up, since even a look-up can carry data out.
        """
        host = request.host
        await self._require_permission(host, is_private(host))
        try:
            resolved = await resolve_host(host)
        except OSError:
            if upstream:  # on many company networks only the proxy can look names up
                return ()
            raise _Refusal(502, f"The host {host} was not found") from None
        if resolved.private:
            await self._require_permission(host, True)
        return resolved.addresses

    async def _require_permission(self, host: str, private: bool) -> None:
        async def ask() -> bool:
            with self._clock.stopped():
                return await self._may_reach(host, private)

        if (host, private) not in self._answers:
            self._answers[host, private] = asyncio.create_task(ask())
        if not await asyncio.shield(self._answers[host, private]):
            self._refused.add(host)
            raise _Refusal(403, f"The sandbox is not allowed to reach {host}")


async def _read_request(client: _Peer) -> _Request:
    """Read the head of the command's request. Raises _Refusal unless it is one that a proxy can serve."""
    with contextlib.suppress(h11.RemoteProtocolError, ValueError):
        head = await client.receive()
        if isinstance(head, h11.Request):
            target = head.target.decode()
            url = urllib.parse.urlsplit(f"http://{target}" if head.method == b"CONNECT" else target)
            host = (url.hostname or "").removesuffix(".")
            if url.scheme == "http" and _HOST.fullmatch(host):
                path = urllib.parse.urlunsplit(("", "", url.path or "/", url.query, ""))
                return _Request(head.method, host, url.port or 80, path, _end_to_end_headers(head))
    raise _Refusal(400, "The sandbox's proxy takes CONNECT, or a whole http:// address")


def _end_to_end_headers(head: h11.Request | h11.Response) -> _Headers:
    """Return the headers to pass on, which are those that are not about one connection."""
    return [(name, value) for name, value in head.headers.raw_items() if name.lower() not in _PER_HOP]


async def _refuse(client: _Peer, refusal: _Refusal) -> None:
    """Answer with the reason, in the status line too, since that is all that a client shows of a failed tunnel."""
    body = refusal.reason + b"\n"
    headers = [(b"Content-Length", b"%d" % len(body)), _CLOSE]
    await client.send(h11.Response(status_code=refusal.status, reason=refusal.reason, headers=headers))
    await client.send(h11.Data(body))


def _upstream_for(request: _Request) -> urllib.parse.SplitResult | None:
    """Return the person's own proxy for this host, if their environment names one."""
    proxies = urllib.request.getproxies()
    address = proxies.get("https" if request.tunnel else "http") or proxies.get("all")
    if not address or urllib.request.proxy_bypass(request.authority):
        return None
    upstream = urllib.parse.urlsplit(address if "://" in address else f"http://{address}")
    if upstream.scheme not in ("http", "https"):
        raise _Refusal(502, f"The sandbox cannot use a {upstream.scheme} proxy. Set https_proxy to an HTTP one")
    return upstream


async def _connect(request: _Request, addresses: Sequence[str], upstream: urllib.parse.SplitResult | None) -> _Peer:
    """Connect to the person's own proxy if there is one, and else to the first of the addresses that answers."""
    port, secure = request.port, False
    if upstream:
        secure = upstream.scheme == "https"
        addresses, port = [upstream.hostname or ""], upstream.port or (443 if secure else 80)
    reason = ""
    for address in addresses:
        try:
            async with asyncio.timeout(_CONNECT_SECONDS):
                return _Peer(h11.CLIENT, *await asyncio.open_connection(address, port, ssl=secure or None))
        except OSError as error:
            reason = error.strerror or "no answer"
    raise _Refusal(502, f"Could not connect to {'your proxy' if upstream else request.authority}: {reason}")


def _onward(request: _Request, upstream: urllib.parse.SplitResult | None) -> h11.Request:
    """Return the head of the request as the server, or the person's own proxy, should get it."""
    headers = [(b"Host", request.authority.encode())]
    if upstream and upstream.username:
        login = urllib.parse.unquote_to_bytes(f"{upstream.username}:{upstream.password or ''}")
        headers.append((b"Proxy-Authorization", b"Basic " + base64.b64encode(login)))
    if request.tunnel:
        return h11.Request(method=request.method, target=request.authority, headers=headers)
    target = f"http://{request.authority}{request.path}" if upstream else request.path
    return h11.Request(method=request.method, target=target, headers=[*headers, *request.headers, _CLOSE])


async def _forward(request: _Request, client: _Peer, server: _Peer, upstream: urllib.parse.SplitResult | None) -> None:
    """Pass on a plain HTTP request and its response. The server may answer before it has the whole body."""
    await server.send(_onward(request, upstream))
    with _sending(_pass_body(client, server), server):
        while isinstance(head := await server.receive(), h11.InformationalResponse):  # such as 100 Continue
            await client.send(h11.InformationalResponse(status_code=head.status_code, reason=head.reason, headers=[]))
        if isinstance(head, h11.Response):
            await _pass_response(head, server, client)


async def _open_tunnel(
    request: _Request, client: _Peer, server: _Peer, upstream: urllib.parse.SplitResult | None
) -> None:
    """Answer a CONNECT, then pass bytes both ways until the server closes the connection."""
    if upstream:
        await server.send(_onward(request, upstream))
        await server.send(h11.EndOfMessage())
        answer = await server.receive()
        if not isinstance(answer, h11.Response):
            return
        if answer.status_code != 200:
            await _pass_response(answer, server, client)
            return
    await client.send(h11.Response(status_code=200, reason="Connection established", headers=[]))
    with _sending(_pass_bytes(client, server), server):
        await _pass_bytes(server, client)


@contextlib.contextmanager
def _sending(transfer: Coroutine[None, None, None], server: _Peer) -> Iterator[None]:
    """Run a transfer to the server while the block runs. If it breaks, drop the server, which ends the block too."""

    def drop_server_if_broken(task: asyncio.Task[None]) -> None:
        if not task.cancelled() and task.exception():
            server.writer.transport.abort()

    task = asyncio.create_task(transfer)
    task.add_done_callback(drop_server_if_broken)
    try:
        yield
    finally:
        task.cancel()


async def _pass_response(head: h11.Response, server: _Peer, client: _Peer) -> None:
    headers = [*_end_to_end_headers(head), _CLOSE]
    await client.send(h11.Response(status_code=head.status_code, reason=head.reason, headers=headers))
    await _pass_body(server, client)


async def _pass_body(source: _Peer, target: _Peer) -> None:
    while isinstance(event := await source.receive(), h11.Data):
        await target.send(event)
    await target.send(h11.EndOfMessage())


async def _pass_bytes(source: _Peer, target: _Peer) -> None:
    """Pass on one direction of a tunnel, starting with what h11 has read beyond the head."""
    target.writer.write(source.http.trailing_data[0])
    await target.writer.drain()
    while data := await source.reader.read(_PIECE_BYTES):
        target.writer.write(data)
        await target.writer.drain()
    if target.writer.can_write_eof():
        target.writer.write_eof()
