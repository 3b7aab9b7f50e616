"""Listens on loopback for the browser to come back from a provider's sign-in page."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from urllib.parse import parse_qsl, urlsplit

import h11

from ctor_desktop.language import tr

WAIT_SECONDS = 600
_READ_BYTES = 16_384


class SignInError(Exception):
    """A sign-in cannot be made or used. The text is for the person, and holds no token."""


class Callback:
    """The address that a sign-in page sends the browser back to. Only the first visit counts."""

    def __init__(self, path: str) -> None:
        self.url = ""
        self._path = path
        self._query: asyncio.Future[dict[str, str]] = asyncio.get_running_loop().create_future()
        self._visitors: set[asyncio.StreamWriter] = set()

    async def answer(self, state: str | None) -> dict[str, str]:
        """Wait for the browser, and return its query, which has a `code`. Raises `SignInError` for anything else.

        `state` is what the query must repeat. It is None only if the path itself cannot be guessed.
        """
        try:
            query = await asyncio.wait_for(self._query, WAIT_SECONDS)
        except TimeoutError:
            raise SignInError(tr("The browser did not come back in time. Sign in again.")) from None
        if state is not None and not secrets.compare_digest(query.get("state", "").encode(), state.encode()):
            raise SignInError(tr("The browser's answer was not for this sign-in, so it was not used. Sign in again."))
        if query.get("error") == "access_denied":
            raise SignInError(tr("The sign-in was declined in the browser. Sign in again to allow it."))
        if "error" in query or not query.get("code"):
            said = (query.get("error_description") or query.get("error") or tr("no code came back"))[:300]
            raise SignInError(tr("The sign-in failed: {said}. Sign in again.", said=said.rstrip(".")))
        return query

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """Answer one connection."""
        self._visitors.add(writer)
        connection = h11.Connection(h11.SERVER)
        with suppress(OSError, ValueError, h11.ProtocolError):
            while (request := connection.next_event()) is h11.NEED_DATA:
                connection.receive_data(await reader.read(_READ_BYTES))
            if isinstance(request, h11.Request):
                status, text = self._visit(request.target.decode())
                headers = [("content-type", "text/plain; charset=utf-8"), ("cache-control", "no-store")]
                response = h11.Response(status_code=status, headers=[*headers, ("connection", "close")])
                for event in (response, h11.Data(text.encode()), h11.EndOfMessage()):
                    writer.write(connection.send(event) or b"")
        writer.close()

    def hang_up(self) -> None:
        """Close the connections that a browser has opened ahead of need."""
        for writer in self._visitors:
            writer.close()

    def _visit(self, target: str) -> tuple[int, str]:
        parts = urlsplit(target)
        if parts.path != self._path or self._query.done():
            return 404, ""
        self._query.set_result(dict(parse_qsl(parts.query)))
        return 200, tr("You can close this page. CTOR Desktop shows whether the sign-in worked.")


@asynccontextmanager
async def listening(path: str = "/callback", name: str = "127.0.0.1", port: int = 0) -> AsyncIterator[Callback]:
    """Listen for the length of a block, on a free port unless one is given. `name` is the host in the address."""
    callback = Callback(path)
    try:
        server = await asyncio.start_server(callback.serve, "127.0.0.1", port)
    except OSError:
        text = tr("The browser cannot come back to port {port}. Close what uses it, and sign in again.", port=port)
        raise SignInError(text) from None
    callback.url = f"http://{name}:{server.sockets[0].getsockname()[1]}{path}"
    try:
        yield callback
    finally:
        server.close()
        callback.hang_up()
