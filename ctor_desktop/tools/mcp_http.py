"""Reaches an MCP server over streamable HTTP, or over the older SSE transport."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import anyio
import httpx2
from mcp.client.sse import sse_client
from mcp.client.streamable_http import MCP_SESSION_ID, streamable_http_client

from ctor_desktop.language import tr
from ctor_desktop.settings import McpServer
from ctor_desktop.tools.mcp_accounts import McpAccount
from ctor_desktop.tools.mcp_link import MESSAGE_BYTES, Link, ServerError, url_of
from ctor_desktop.tools.web_hosts import Address, proxy_for

if TYPE_CHECKING:
    from ctor_desktop.tools.mcp_oauth import OAuthClient

_METADATA_URL = re.compile(r'resource_metadata\s*=\s*"?(?P<resource_metadata>[^"\s,]+)')


class HttpLink(Link):
    """A server at an address. Its requests carry the token of `account` if the person has signed in."""

    reconnects = True

    def __init__(self, entry: McpServer, project: Path, account: McpAccount | None) -> None:
        super().__init__(entry, project)
        self.older = entry.type == "sse"
        self._account = account
        self._oauth: OAuthClient | None = None
        self._refusal: httpx2.Response | None = None  # the answer to the latest message, if it was an error
        self._on_end: Callable[[], None] = lambda: None

    def transport(self, on_end: Callable[[], None]) -> AbstractAsyncContextManager[Any]:
        self.ended, self._refusal, self._on_end = False, None, on_end
        address = Address.of(self._account.url if self._account else self._expanded(url_of(self._entry)))
        return self._sse(address) if self.older else self._streamable(address)

    @property
    def may_be_older(self) -> bool:
        return self._refusal is not None and self._refusal.status_code in (400, 404, 405)

    def explain(self, cause: str) -> str:
        if self._refusal is None:
            return f"{cause.rstrip('.')}."
        status = self._refusal.status_code
        answer = tr("The server answered with HTTP status {status}.", status=status)
        if status in (401, 403):
            return f"{answer} {self._what_it_needs(self._refusal)}"
        if self.older and self._refusal.request.method == "GET":
            advice = tr("Check the address: neither streamable HTTP nor the older SSE is served there.")
            return f"{answer} {advice}"
        return f"{cause.rstrip('.')}.\n{answer}"

    def refusal(self, error: BaseException) -> str:
        challenge, text = None, ""
        if self._oauth:
            challenge, text = self._oauth.wanted_by(error), self._oauth.explain(error)
        elif self._account and self._refusal and self._refusal.status_code == 401:
            found = _METADATA_URL.search(self._refusal.headers.get("www-authenticate", ""))
            challenge, text = found.groupdict() if found else {}, tr("The server asks you to sign in.")
            if not found:
                text += " " + tr('If it takes a key instead, put that in the entry\'s "headers".')
        self.needs_sign_in = challenge is not None
        if self._account and challenge is not None:
            self._account.note_challenge(challenge)
        return text

    def _what_it_needs(self, refusal: httpx2.Response) -> str:
        if self._oauth:
            return tr("The account that you signed in with may not have access.")
        if "authorization" in refusal.request.headers and _METADATA_URL.search(
            refusal.headers.get("www-authenticate", "")
        ):
            return tr('The token in the entry\'s "headers" may have expired. Renew it, or remove it and sign in.')
        return tr('Check the key in the entry\'s "headers".')

    async def _load_sign_in(self) -> None:
        if self._account and self._account.stamp and not self._oauth:
            self._oauth = await self._account.oauth()

    def _client(self, address: Address) -> httpx2.AsyncClient:
        headers = {name: self._expanded(value).strip() for name, value in self._entry.headers.items()}
        if bad := [name for name, value in headers.items() if not (value.isascii() and value.isprintable())]:
            raise ServerError(tr("The header {name} holds a character that HTTP does not allow.", name=bad[0]))
        return httpx2.AsyncClient(
            transport=httpx2.AsyncHTTPTransport(proxy=proxy_for(address)),
            auth=self._oauth.auth if self._oauth else None,
            headers=headers,
            timeout=httpx2.Timeout(30, read=None),
            event_hooks={"response": [self._note_answer]},
        )

    async def _note_answer(self, response: httpx2.Response) -> None:
        request = response.request
        if self._oauth and self._oauth.answers(response):
            return
        if request.method == "POST" and response.status_code == 400 and MCP_SESSION_ID in request.headers:
            response.status_code = 404  # the protocol's answer for a session that is gone; many servers give 400
        if request.method == "POST" or self.older:
            self._refusal = response if response.is_error else None
        if self.older and response.is_error:  # the package only logs this, and would leave the caller waiting
            self._end()

    def _end(self) -> None:
        self.ended = True
        self._on_end()

    @asynccontextmanager
    async def _streamable(self, address: Address) -> AsyncIterator[Any]:
        await self._load_sign_in()
        async with (
            self._client(address) as client,
            streamable_http_client(
                address.url, http_client=client, max_sse_event_size=MESSAGE_BYTES, keep_open_on_network_error=True
            ) as streams,
        ):
            yield streams

    @asynccontextmanager
    async def _sse(self, address: Address) -> AsyncIterator[Any]:
        """The package's transport, with its messages passed on by hand so that their end is noticed."""

        def client(headers: Any = None, timeout: Any = None, auth: Any = None) -> httpx2.AsyncClient:
            return self._client(address)

        async def pass_on() -> None:
            with received, suppress(anyio.BrokenResourceError, anyio.ClosedResourceError):
                async for message in messages:
                    await received.send(message)
            self._end()

        await self._load_sign_in()
        opened = sse_client(address.url, httpx_client_factory=client, max_sse_event_size=MESSAGE_BYTES)
        async with opened as (messages, outgoing):
            received, incoming = anyio.create_memory_object_stream[Any]()
            reader = asyncio.create_task(pass_on())
            try:
                with received, incoming:
                    yield incoming, outgoing
            finally:
                reader.cancel()
