"""Sign in with ChatGPT, by OpenAI's flow for open-source clients (developers.openai.com/siwc)."""

import asyncio
import secrets
import time
import uuid
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING, Any

import httpx2
from pydantic import BaseModel, ValidationError

from ctor_desktop.language import tr
from ctor_desktop.models.conversation import ModelError
from ctor_desktop.models.faults import PassingFault
from ctor_desktop.models.network import sign_in_options
from ctor_desktop.store.tokens import Tokens, not_kept
from ctor_desktop.system.browser_callback import SignInError, listening
from ctor_desktop.system.files import write_atomically
from ctor_desktop.system.paths import data_folder, private_folder

if TYPE_CHECKING:  # it is slow to import, and needed only once an hour
    from authlib.integrations.httpx_client import AsyncOAuth2Client

ISSUER = "https://auth.openai.com"
API = "https://api.openai.com/v1"
EARLY_SECONDS = 120  # a token is renewed this long before it expires
REVOKE_WAITS = (0, 1, 3)  # seconds before each try

_NAME = "chatgpt"
_REGISTERING = "dynamic_agent_client"  # the client id with which a first sign-in asks for one of its own
_PLAN_SCOPE = "chatgpt.tokens.use.direct"
_SCOPE = f"openid profile email offline_access resource.invoke {_PLAN_SCOPE}"
_SPENT = (
    *("invalid_grant", "invalid_refresh_token", "token_expired"),
    *("refresh_token_expired", "refresh_token_invalidated", "refresh_token_reused"),
)


class _Registration(BaseModel):
    """What outlasts a sign-out, so that the next sign-in registers no second client. None of it is secret."""

    host: str  # stands for this installation
    client_id: str = ""
    subject: str = ""
    email: str = ""
    needs_consent: bool = False  # the person did not allow the use of their plan last time
    welcomed: bool = False

    @classmethod
    def load(cls) -> "_Registration":
        with suppress(OSError, ValidationError):
            return cls.model_validate_json((data_folder() / "chatgpt.json").read_bytes())
        return cls(host=uuid.uuid4().urn)

    def save(self) -> None:
        write_atomically(private_folder(data_folder()) / "chatgpt.json", self.model_dump_json().encode())


class _Refused(SignInError):
    """OpenAI's sign-in server has answered with this OAuth error."""

    def __init__(self, code: str) -> None:
        super().__init__(tr("OpenAI refused the sign-in ({code}).", code=code[:100]))
        self.code = code


class ChatGptAccount:
    """The person's ChatGPT sign-in, whose tokens every process of the app shares."""

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._latest: dict[str, Any] = {}  # as last read or written, which spares each request the keyring

    async def who(self) -> tuple[bool, str]:
        async with self._tokens.locked(_NAME):
            self._latest = await self._tokens.read(_NAME)
        return bool(self._latest), _Registration.load().email

    async def access_token(self, refused: str = "") -> str:
        """A token that is good for a request, or a `ModelError`. `refused` is one that the API has just refused."""
        tokens = self._latest
        if not _is_good(tokens, refused):
            # Stop must not drop an answer that holds the only valid refresh token.
            tokens = await asyncio.shield(self._renewed(refused))
        return str(tokens["access_token"])

    async def sign_in(self, open_page: Callable[[str], None], anew: bool) -> str:
        known = _Registration.load()
        known.save()  # the host's id must be the same if this attempt fails
        registration = _Registration(host=known.host, welcomed=known.welcomed) if anew else known
        async with _oauth(registration.client_id or _REGISTERING) as oauth:
            endpoints = await _get(oauth, f"{ISSUER}/.well-known/openid-configuration")
            nonce = secrets.token_urlsafe(32)
            granted = await self._authorize(oauth, endpoints, registration, nonce, open_page)
            claims = _verified(granted["id_token"], await _get(oauth, endpoints["jwks_uri"]), registration, nonce)
            tokens = _essentials(granted) | {"client_id": oauth.client_id, "endpoint": endpoints["token_endpoint"]}
        registration.subject, registration.email = claims["sub"], str(claims.get("email", ""))
        registration.needs_consent = _PLAN_SCOPE not in granted.get("scope", "").split()
        registration.save()
        if registration.needs_consent:
            raise SignInError(tr("You did not let the app use your ChatGPT plan. Continue again, and allow it."))
        remarks = [] if registration.welcomed else [_welcome()]
        async with self._tokens.locked(_NAME):
            self._latest = tokens
            if not await self._tokens.write(_NAME, tokens):
                remarks.append(not_kept())
        registration.welcomed = True
        registration.save()
        return "\n".join(remarks)

    async def sign_out(self) -> str:
        async with self._tokens.locked(_NAME):
            stored, self._latest = await self._tokens.read(_NAME), {}
            await self._tokens.delete(_NAME)
        for seconds in REVOKE_WAITS if stored else ():
            await asyncio.sleep(seconds)
            with suppress(SignInError):
                await _revoke(stored)
                return ""
        unconfirmed = tr("You are signed out, but OpenAI did not confirm it. Disconnect the app in ChatGPT's settings.")
        return unconfirmed if stored else ""

    async def _authorize(
        self,
        oauth: "AsyncOAuth2Client",
        endpoints: Mapping[str, str],
        registration: _Registration,
        nonce: str,
        open_page: Callable[[str], None],
    ) -> Mapping[str, Any]:
        """Send the person to OpenAI's page, and exchange the code that comes back for tokens."""
        verifier = secrets.token_urlsafe(48)
        # The last ID token could be a hint too, but an address is no place for a token.
        extras: dict[str, Any] = {
            "agent_name_hint": None if registration.client_id else "CTOR Desktop",
            "ext_agent_host_id": registration.host,
            "login_hint": registration.email or None,
            "prompt": "consent" if registration.needs_consent else None,
        }
        async with listening("/auth/callback") as callback:
            oauth.redirect_uri = callback.url
            url, state = oauth.create_authorization_url(
                endpoints["authorization_endpoint"],
                code_verifier=verifier,
                scope=_SCOPE,
                resource=API,
                nonce=nonce,
                **extras,
            )
            open_page(url)
            answer = await callback.answer(state)
        issued = answer.get("client_id", registration.client_id)
        if issued in ("", _REGISTERING) or registration.client_id not in ("", issued):
            raise SignInError(tr("OpenAI's answer did not name this app's registration. Continue again."))
        registration.client_id = oauth.client_id = issued
        registration.save()
        try:
            return await oauth.fetch_token(
                endpoints["token_endpoint"], code=answer["code"], code_verifier=verifier, resource=API
            )
        except _Refused as error:
            advice = tr("Check that the account has ChatGPT Plus or Pro, and continue again.")
            raise SignInError(f"{error} {advice}") from None

    async def _renewed(self, refused: str) -> dict[str, Any]:
        """The stored tokens, refreshed unless another process has just done that."""
        async with self._tokens.locked(_NAME):
            stored = self._latest = await self._tokens.read(_NAME)
            if not stored:
                raise signed_out()
            if _is_good(stored, refused):
                return stored
            try:
                async with _oauth(stored["client_id"]) as oauth:
                    renewed = await oauth.refresh_token(stored["endpoint"], stored["refresh_token"], resource=API)
                    self._latest = stored | _essentials(renewed)
            except _Refused as error:
                if error.code not in _SPENT:
                    raise ModelError(
                        tr("{error}\nSign out in the model settings, and in again.", error=error)
                    ) from None
                self._latest = {}
                await self._tokens.delete(_NAME)
                raise ModelError(
                    tr("Your ChatGPT sign-in has expired or was revoked.\nContinue with ChatGPT in the model settings.")
                ) from None
            except SignInError as error:  # the tokens may still be good, so they stay
                raise PassingFault(str(error)) from None
            await self._tokens.write(_NAME, self._latest)
            return self._latest


def _essentials(granted: Mapping[str, Any]) -> dict[str, Any]:
    return {name: granted[name] for name in ("access_token", "refresh_token", "expires_at")}


def signed_out() -> ModelError:
    return ModelError(tr("You are not signed in to ChatGPT.\nContinue with ChatGPT in the model settings."))


def _welcome() -> str:
    return tr(
        "You're using your ChatGPT plan. Eligible usage in this app counts towards it, "
        "and you can manage that in your ChatGPT settings."
    )


def _is_good(tokens: Mapping[str, Any], refused: str) -> bool:
    return bool(tokens) and tokens["access_token"] != refused and tokens["expires_at"] - EARLY_SECONDS > time.time()


@asynccontextmanager
async def _oauth(client_id: str) -> AsyncIterator["AsyncOAuth2Client"]:
    """A client for OpenAI's sign-in server. Every failure within the block becomes a `SignInError`."""
    from authlib.integrations.httpx_client import AsyncOAuth2Client

    options = sign_in_options(ISSUER)
    try:
        async with AsyncOAuth2Client(client_id, code_challenge_method="S256", **options) as oauth:
            for kind in ("access_token_response", "refresh_token_response"):
                oauth.register_compliance_hook(kind, _raising_refusals)
            yield oauth
    except httpx2.HTTPError:
        raise SignInError(tr("OpenAI's sign-in server cannot be reached just now.")) from None
    except (KeyError, TypeError, ValueError):
        raise SignInError(tr("OpenAI's sign-in server sent an answer that cannot be read.")) from None


def _raising_refusals(response: httpx2.Response) -> httpx2.Response:
    """Raise an error in a token response, which comes in OAuth's form or in that of OpenAI's API."""
    if response.is_server_error or response.status_code == httpx2.codes.TOO_MANY_REQUESTS:
        response.raise_for_status()
    match response.json():
        case {"error": str(code) | {"code": str(code)}}:
            raise _Refused(code)
        case {"error": _}:
            raise _Refused(str(response.status_code))
    return response


async def _get(oauth: "AsyncOAuth2Client", url: str) -> Any:
    return (await oauth.request("GET", url, withhold_token=True)).raise_for_status().json()


async def _revoke(stored: Mapping[str, Any]) -> None:
    async with _oauth(stored["client_id"]) as oauth:
        endpoints = await _get(oauth, f"{ISSUER}/.well-known/openid-configuration")
        answer = await oauth.revoke_token(endpoints["revocation_endpoint"], stored["refresh_token"], "refresh_token")
        answer.raise_for_status()


def _verified(id_token: str, keys: Any, registration: _Registration, nonce: str) -> dict[str, Any]:
    """The ID token's claims, if OpenAI signed it for this client, this attempt and the account of last time."""
    from joserfc import errors, jwk, jwt

    expected = jwt.JWTClaimsRegistry(
        leeway=EARLY_SECONDS,
        iss={"essential": True, "value": ISSUER},
        aud={"essential": True, "value": registration.client_id},
        nonce={"essential": True, "value": nonce},
        exp={"essential": True},
        sub={"essential": True},
    )
    try:
        claims = jwt.decode(id_token, jwk.KeySet.import_key_set(keys), algorithms=["RS256"]).claims
        expected.validate(claims)
    except errors.JoseError:
        raise SignInError(
            tr("OpenAI's proof of who you are is not valid. Check the clock, and continue again.")
        ) from None
    if registration.subject not in ("", claims["sub"]):
        raise SignInError(tr("That is not the account that you signed in with before. Choose Use another account."))
    return claims
