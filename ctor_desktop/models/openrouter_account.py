"""Sign in with OpenRouter, whose PKCE flow ends in an ordinary API key."""

import asyncio
import secrets
from collections.abc import Callable
from urllib.parse import urlencode

import httpx2

from ctor_desktop.language import tr
from ctor_desktop.models.network import sign_in_options
from ctor_desktop.models.providers import PRESETS
from ctor_desktop.store.secrets import Keys
from ctor_desktop.store.tokens import not_kept
from ctor_desktop.system.browser_callback import SignInError, listening


class OpenRouterAccount:
    """Gets a key through the browser, and keeps it where a typed one would be."""

    def __init__(self, keys: Keys) -> None:
        self._keys = keys
        self._api = PRESETS["openrouter"].base_url
        self._site = self._api.removesuffix("/v1").removesuffix("/api")

    async def who(self) -> tuple[bool, str]:
        return bool(await asyncio.to_thread(self._keys.find, self._api)), ""

    async def sign_in(self, open_page: Callable[[str], None], anew: bool) -> str:
        from authlib.oauth2.rfc7636 import create_s256_code_challenge  # slow to import

        verifier, method = secrets.token_urlsafe(48), {"code_challenge_method": "S256"}
        # OpenRouter documents no `state`, so the path is what a forger would have to guess.
        async with listening(f"/callback/{secrets.token_urlsafe(24)}", "localhost") as callback:
            query = {"callback_url": callback.url, "code_challenge": create_s256_code_challenge(verifier), **method}
            open_page(f"{self._site}/auth?{urlencode(query)}")
            code = (await callback.answer(None))["code"]
        key = await self._exchange({"code": code, "code_verifier": verifier, **method})
        if await asyncio.to_thread(self._keys.keep, self._api, key):
            return ""
        return not_kept()

    async def sign_out(self) -> str:
        await asyncio.to_thread(self._keys.forget, self._api)
        page = f"{self._site}/settings/keys"
        return tr("The key is gone from this computer. It stays valid until you delete it at {page}.", page=page)

    async def _exchange(self, proof: dict[str, str]) -> str:
        try:
            async with httpx2.AsyncClient(**sign_in_options(self._api)) as http:
                answer = await http.post(f"{self._api}/auth/keys", json=proof)
            body = answer.json()
        except (httpx2.HTTPError, ValueError):
            raise SignInError(
                tr("OpenRouter cannot be reached just now. Check the network, and sign in again.")
            ) from None
        match body:
            case {"key": str(key)} if key:
                return key
            case {"error": {"message": str(said)}}:
                said = said[:300].rstrip(".")
            case _:
                said = str(answer.status_code)
        raise SignInError(tr("The sign-in failed: {said}. Sign in again.", said=said))
