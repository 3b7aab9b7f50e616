"""Makes the HTTP client that talks to a model's server. The key is added here, so the SDKs never see it."""

from typing import Any

import httpx2

from ctor_desktop.language import tr
from ctor_desktop.models.conversation import ModelError
from ctor_desktop.models.headers import check_header
from ctor_desktop.models.providers import is_loopback, runs_locally
from ctor_desktop.settings import ModelSettings

CONNECT_SECONDS = 15
SILENCE_SECONDS = 300  # hosted models can think this long without a word
LOCAL_SILENCE_SECONDS = 1800  # a laptop may read a long prompt at ten tokens a second
PAGE_SECONDS = 20

# The SDKs add headers that describe the machine, and others from environment variables that were meant for
# other servers. Only these get through.
_HEADERS = {"accept", "accept-encoding", "anthropic-beta", "connection", "content-length", "content-type", "host"}


def http_client(
    model: ModelSettings, key: str, transport: httpx2.AsyncBaseTransport | None = None
) -> httpx2.AsyncClient:
    """Make a client that sends the key and only our own and the person's headers.

    It follows no redirect: a key is for one address.
    """
    ours = {"user-agent": "ctor-desktop", **_credentials(model, key)}
    for name, value in model.headers.items():
        check_header(name, value)
        ours[name.lower()] = value.strip()

    async def sign(request: httpx2.Request) -> None:
        kept = {name: value for name, value in request.headers.items() if name in _HEADERS}
        request.headers = httpx2.Headers(kept | ours)
        if "anthropic-beta" in kept and "anthropic-beta" in ours:  # a list, and the SDK needs its own entries
            request.headers["anthropic-beta"] = f"{kept['anthropic-beta']},{ours['anthropic-beta']}"

    silence = LOCAL_SILENCE_SECONDS if runs_locally(model) else SILENCE_SECONDS
    # llama.cpp hangs up after a stream without saying so, and without TLS a new connection costs next to nothing.
    limits = httpx2.Limits(max_keepalive_connections=8 if model.base_url.startswith("https:") else 0)
    timeout = httpx2.Timeout(silence, connect=CONNECT_SECONDS)
    try:
        if transport is None and is_loopback(model.base_url):
            transport = httpx2.AsyncHTTPTransport(limits=limits)  # a transport of our own rules out any proxy
        return httpx2.AsyncClient(limits=limits, timeout=timeout, transport=transport, event_hooks={"request": [sign]})
    except (ImportError, OSError, ValueError, httpx2.InvalidURL) as error:
        raise unusable_network_settings(str(error)) from None


def sign_in_options(url: str) -> dict[str, Any]:
    """The options of an HTTP client for a sign-in's server."""
    return {"timeout": PAGE_SECONDS, "headers": {"user-agent": "ctor-desktop"}, "trust_env": not is_loopback(url)}


def unusable_network_settings(reason: str) -> ModelError:
    """The error for a proxy or certificate variable with which no HTTP client can be made."""
    return ModelError(
        tr(
            "The system's network settings cannot be used: {error}\nCheck HTTPS_PROXY, ALL_PROXY and SSL_CERT_FILE.",
            error=reason,
        )
    )


async def get_json(http: httpx2.AsyncClient, url: str, params: dict[str, str] | None = None) -> Any:
    """Fetch a page of JSON. Raises `httpx2.HTTPError`, or `ValueError` if the answer is not JSON."""
    response = await http.get(url, params=params, timeout=PAGE_SECONDS)
    return response.raise_for_status().json()


def _credentials(model: ModelSettings, key: str) -> dict[str, str]:
    """The headers that carry the key in this model's protocol."""
    if not (key.isascii() and key.isprintable()):
        raise ModelError(tr("The key holds a line break or a character that no key has. Copy it again."))
    if model.protocol == "anthropic":
        return {"anthropic-version": "2023-06-01"} | ({"x-api-key": key} if key else {})
    return {"authorization": f"Bearer {key}"} if key else {}
