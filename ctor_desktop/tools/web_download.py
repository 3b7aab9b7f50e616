"""Gets a URL within limits of size and time, passing the host rule at every step."""

import asyncio
from dataclasses import dataclass, field

import httpx

from ctor_desktop.language import tr
from ctor_desktop.permissions.effects import Reaches
from ctor_desktop.sandbox.addresses import resolve_host
from ctor_desktop.tools.tool import Preview, ToolContext, ToolError
from ctor_desktop.tools.web_hosts import Address, is_local, system_proxy

MAX_BYTES = 3_000_000
MAX_SECONDS = 30.0
MAX_REDIRECTS = 10
_HEADERS = {
    "User-Agent": "Mozilla/5.0 (compatible; CTOR-Desktop)",
    "Accept": "text/markdown, text/html;q=0.9, text/plain;q=0.8, */*;q=0.5",
    "Accept-Encoding": "gzip, deflate",
}
_BINARY = ("image/", "audio/", "video/", "font/", "application/pdf", "application/zip", "application/gzip")


@dataclass
class WebPage:
    """A server's response, as far as it was read."""

    url: str
    status: int = 0
    kind: str = ""  # its media type
    charset: str | None = None
    location: str = ""  # where it redirects to
    body: bytearray = field(default_factory=bytearray)
    cut: str = ""  # why the body is not whole


async def download_page(address: Address, context: ToolContext) -> WebPage:
    """Get a page, following redirects. The caller has passed the gate for the first host; each redirect passes here."""
    for _ in range(MAX_REDIRECTS + 1):
        page = await _get(address, *await _route(address, context))
        if not page.location:
            return page
        source, address = address.host, address.redirected(page.location)
        await context.authorize(
            address.reach(), preview=Preview(tr("Follow a redirect from {source}", source=source), address.url)
        )
    raise ToolError(f"The page redirects more than {MAX_REDIRECTS} times. The last step was {address.url}.")


async def _route(address: Address, context: ToolContext) -> tuple[tuple[str, ...], str | None]:
    """Return the addresses to try, and the proxy if one is used. A name that leads to a private address asks first."""
    proxy = system_proxy(address.url.partition(":")[0].lower(), address.host)
    try:
        resolved = await resolve_host(address.host)
    except OSError as error:
        if proxy and not is_local(address.host):  # behind a proxy, often only the proxy knows outside names
            return (address.host,), proxy
        raise ToolError(f"The host {address.host} was not found: {error.strerror or error}.") from None
    if resolved.private and not (is_local(address.host) or address.trusted):
        title = tr("Fetch from {host}, which leads to {address}", host=address.host, address=resolved.addresses[0])
        await context.authorize(Reaches(address.host, private=True), preview=Preview(title, address.url))
    return ((address.host,), proxy) if proxy and not resolved.private else (resolved.addresses, None)


async def _get(address: Address, targets: tuple[str, ...], proxy: str | None) -> WebPage:
    page = WebPage(address.url)
    try:
        transport = await asyncio.to_thread(httpx.AsyncHTTPTransport, proxy=proxy)  # it reads certificates from disk
        async with asyncio.timeout(MAX_SECONDS), httpx.AsyncClient(transport=transport, trust_env=False) as client:
            response = await _connect(client, address, targets)
            try:
                await _read(response, page)
            finally:
                await response.aclose()
    except TimeoutError:
        if not page.body:
            raise ToolError(f"{address.host} sent nothing within {MAX_SECONDS:g} s.") from None
        page.cut = f"it was still arriving after {MAX_SECONDS:g} s"
    except (httpx.HTTPError, httpx.InvalidURL, ImportError, ValueError) as error:  # the last two: an unusable proxy
        raise ToolError(f"{address.url} could not be fetched: {str(error) or type(error).__name__}") from None
    return page


async def _connect(client: httpx.AsyncClient, address: Address, targets: tuple[str, ...]) -> httpx.Response:
    """Connect to an address that was checked, under the host's name, so that no second look-up can differ."""
    url = httpx.URL(address.url).copy_with(host=address.host)
    request = client.build_request(
        "GET",
        url.copy_with(host=targets[0]),
        headers={**_HEADERS, "Host": url.netloc.decode()},
        timeout=httpx.Timeout(None, connect=5 if targets[1:] else None),
        extensions={"sni_hostname": address.host},
    )
    try:
        return await client.send(request, stream=True)
    except (httpx.ConnectError, httpx.ConnectTimeout):
        if not targets[1:]:
            raise
        return await _connect(client, address, targets[1:])


async def _read(response: httpx.Response, page: WebPage) -> None:
    """Fill in `page` from the response, up to the limit of size. Raises ToolError for what cannot be text."""
    page.status, page.charset = response.status_code, response.charset_encoding
    page.kind = response.headers.get("content-type", "").partition(";")[0].strip().lower()
    if response.has_redirect_location:
        page.location = response.headers["location"]
        return
    if page.kind.startswith(_BINARY) and not page.kind.endswith("+xml"):
        raise ToolError(f"{page.url} is {page.kind}, not text. If you need it, download it with a command.")
    # One layer of these grows a piece at most a thousandfold; other kinds, or several layers, have no such bound.
    if (coding := response.headers.get("content-encoding", "").lower()) not in ("", "identity", "gzip", "deflate"):
        raise ToolError(f"{page.url} is compressed as {coding}, which was not asked for and is not read.")
    async for piece in response.aiter_bytes():
        room = MAX_BYTES - len(page.body)
        page.body += piece[:room]
        if len(piece) > room:
            page.cut = f"it is larger than the limit of {MAX_BYTES / 1e6:g} MB"
            return
