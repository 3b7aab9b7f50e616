"""OAuth for one MCP server. The `mcp` package speaks the protocol; the keyring, the callback and the words are ours."""

import asyncio
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from urllib.parse import urlencode

import httpx2
from mcp.client import oauth

from ctor_desktop.language import tr
from ctor_desktop.store.tokens import Tokens
from ctor_desktop.system.browser_callback import SignInError, listening
from ctor_desktop.tools.mcp_link import OAuthOptions
from ctor_desktop.tools.web_hosts import Address, proxy_for


class KeyringStore:
    """The package's `OAuthStore` for one account. Its tokens are in the keyring, and a sign-in under way in memory.

    The package builds its lock around a renewal on `compare_and_set`, which is atomic between processes.
    """

    def __init__(self, tokens: Tokens, name: str, url: str) -> None:
        self._tokens = tokens
        self._name = name
        self._url = url  # kept with the tokens, so that they can be revoked once the server's entry is gone
        self._under_way = oauth.InMemoryOAuthStore()

    async def unlock(self) -> None:
        """Have a locked keyring ask for its password now, since the package gives a store only ten seconds."""
        await self._tokens.read(self._name)

    async def get(self, key: oauth.StoreKey, /) -> str | None:
        if key.kind != "tokens":
            return await self._under_way.get(key)
        async with self._tokens.locked(self._name):  # a value may be written in pieces
            return (await self._tokens.read(self._name)).get("value")

    async def compare_and_set(
        self, key: oauth.StoreKey, expected: str | None, value: str | None, ttl: int | None, /
    ) -> bool:
        if key.kind != "tokens":
            return await self._under_way.compare_and_set(key, expected, value, ttl)
        async with self._tokens.locked(self._name):
            if (await self._tokens.read(self._name)).get("value") != expected:
                return False
            if value:
                await self._tokens.write(self._name, {"value": value, "url": self._url})
            else:
                await self._tokens.delete(self._name)
            return True


class OAuthClient:
    """Signs in to a server and out of it. `auth` signs requests and renews their token, and never opens a browser."""

    def __init__(self, url: str, options: OAuthOptions, store: KeyringStore) -> None:
        self._url = url
        self._options = options
        self._store = store
        self.auth = self._auth(options.issuer)

    async def sign_in(
        self,
        open_page: Callable[[str], None],
        refusal: dict[str, str],
        scopes: Sequence[str],
        on_stored: Callable[[], None],
    ) -> None:
        """Send the person to the server's page, and store the tokens. Raises `SignInError`.

        `refusal` has the parameters of the server's last challenge, and `scopes` are wanted on top of the usual ones.
        """
        options, attempt = self._options, uuid.uuid4().hex
        challenge = oauth.Challenge(server_url=self._url, params=refusal) if refusal else None

        async def finish(auth: oauth.UserAuth, callback_url: str) -> None:
            await auth.finish_authorization(callback_url, session_id=attempt)
            on_stored()

        with _in_our_words():
            issuer = options.issuer or await self._issuer(challenge)
            # A path for each issuer keeps one from passing off another's code. A person's own client has a fixed one.
            path = "/callback" if options.client_id else f"/callback/{oauth.issuer_hash(issuer)}"
            host = "localhost" if options.client_id else "127.0.0.1"
            async with listening(path, host, options.callback_port) as callback:
                auth = self._auth(issuer, callback.url)
                page = await auth.start_authorization(challenge, session_id=attempt, additional_scopes=scopes)
                open_page(page.url)
                answer = await callback.answer(page.state)
            # Cancel must not leave tokens that nothing knows of.
            await asyncio.shield(finish(auth, f"{callback.url}?{urlencode(answer)}"))

    async def sign_out(self) -> bool:
        """Delete the tokens, and return whether the server has revoked them too."""
        with _in_our_words():
            return await self.auth.delete_tokens()

    def answers(self, response: httpx2.Response) -> bool:
        """Whether `auth` deals with this refusal: it renews the token and tries again, or raises an error."""
        return oauth.Challenge.from_response(response, self._url) is not None

    def wanted_by(self, error: BaseException) -> dict[str, str] | None:
        """If only a new sign-in mends this failure of a request, the parameters of the challenge, which may be none."""
        if not isinstance(error, oauth.AuthorizationRequiredError):
            return None
        return error.challenge.params if error.challenge else {}

    def explain(self, error: BaseException) -> str:
        """Why a request could not be signed, or nothing if it failed for another reason."""
        match error:
            case oauth.AuthorizationRequiredError(reason="insufficient_scope"):
                return tr("The server needs more access than you gave it. Sign in again to allow that.")
            case oauth.AuthorizationRequiredError(reason="no_tokens"):
                return tr("No keyring holds your sign-in. Unlock yours and restart the servers, or sign in again.")
            case oauth.AuthorizationRequiredError():
                return tr("Your sign-in has expired or was revoked. Sign in again.")
            case oauth.OAuthUnavailableError():
                return tr("Your sign-in is kept, but cannot be renewed just now: {said}.", said=_said(error))
            case oauth.OAuthError():
                return tr("Your sign-in cannot be used: {said}. Sign out, and in again.", said=_said(error))
        return ""

    async def _issuer(self, challenge: oauth.Challenge | None) -> str:
        """The sign-in server that the MCP server names. It could name any, so none gets a secret on its word alone."""
        context = oauth.StepContext(server_url=self._url, challenge=challenge, http_client_factory=_http_client)
        issuer = (await oauth.OAuthSteps().discover(context)).authorization_server.issuer
        if self._options.client_secret:
            raise SignInError(
                tr(
                    'The client secret would go to {issuer}. If that is right, add it as "issuer" under "oauth".',
                    issuer=issuer,
                )
            )
        return issuer

    def _auth(self, issuer: str, redirect_uri: str | None = None) -> oauth.UserAuth:
        options, client = self._options, None
        if options.client_id and issuer:
            secret = options.client_secret or None
            client = oauth.RegisteredClient(issuer=issuer, client_id=options.client_id, client_secret=secret)
        settings = oauth.ServerSettings(
            client=client,
            issuer=issuer or None,
            scopes=options.scopes.split() or None,
            redirect_uri=redirect_uri,
            allow_fixed_redirect_uri=True,  # the issuer is fixed too, and `sign_in` has put its hash in the path
        )
        app = oauth.OAuthApp(
            "CTOR Desktop", store=self._store, server_settings={self._url: settings}, http_client_factory=_http_client
        )
        return app.auth(self._url, user_id="person")


class _Transport(httpx2.AsyncBaseTransport):
    """Uses the proxy that suits the first request. The package makes a client for each address that it visits."""

    _inner: httpx2.AsyncHTTPTransport | None = None

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        self._inner = self._inner or httpx2.AsyncHTTPTransport(proxy=proxy_for(Address.of(str(request.url))))
        return await self._inner.handle_async_request(request)

    async def aclose(self) -> None:
        if self._inner:
            await self._inner.aclose()


def _http_client() -> httpx2.AsyncClient:
    return httpx2.AsyncClient(transport=_Transport(), headers={"user-agent": "ctor-desktop"})


@contextmanager
def _in_our_words() -> Iterator[None]:
    """Turn the package's errors into a `SignInError` that says what the person can do."""
    try:
        yield
    except oauth.PreRegistrationRequiredError as error:
        text = tr(
            "{issuer} does not let an app register itself. Register one there, and add "
            '"oauth": {{"clientId": "…", "callbackPort": 8123}} to the entry. '
            "Its redirect address is then http://localhost:8123/callback.",
            issuer=error.issuer,
        )
        raise SignInError(text) from None
    except oauth.OAuthUnavailableError as error:
        text = tr("The sign-in server cannot be used just now: {said}. Sign in again later.", said=_said(error))
        raise SignInError(text) from None
    except oauth.AuthorizationFailedError as error:
        raise SignInError(tr("The sign-in failed: {said}. Sign in again.", said=_said(error))) from None
    except oauth.OAuthError as error:
        text = tr(
            'You cannot sign in to this server: {said}. Check the entry\'s "url" and "oauth", or put a key in its '
            '"headers".',
            said=_said(error),
        )
        raise SignInError(text) from None


def _said(error: oauth.OAuthError) -> str:
    """The package's first sentence, which holds no token. Any more is advice for programmers."""
    if error.reason == "insecure_server_url":
        return tr("tokens go only to an https address, or to this computer")
    return str(error).partition(". ")[0][:300]
