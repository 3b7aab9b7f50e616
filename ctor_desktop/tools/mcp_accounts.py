"""The person's sign-ins to MCP servers. Each belongs to a server's address, whatever an entry calls the server."""

import asyncio
import importlib
import json
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import BaseModel, ValidationError

from ctor_desktop.language import tr
from ctor_desktop.settings import McpServer
from ctor_desktop.store.tokens import Tokens, not_kept
from ctor_desktop.system.files import digest, write_atomically
from ctor_desktop.system.paths import data_folder, private_folder
from ctor_desktop.tools.mcp_link import OAuthOptions, expanded, url_of
from ctor_desktop.tools.web_hosts import Address

if TYPE_CHECKING:
    from ctor_desktop.tools.mcp_oauth import OAuthClient


class _Note(BaseModel):
    """What a file holds of a sign-in. None of it is secret, and it spares other servers a look in the keyring."""

    stamp: str = ""  # new at each sign-in
    scopes: tuple[str, ...] = ()  # those that the server has asked for since


class McpAccount:
    """The sign-in to one server, which every session and every process of the app shares."""

    def __init__(self, identity: str, url: str, options: OAuthOptions) -> None:
        self.id = identity
        self.url = url
        self.options = options
        self._path = data_folder() / "mcp-sign-ins" / f"{identity}.json"
        self._tokens = Tokens()
        self._challenge: dict[str, str] = {}

    @property
    def stamp(self) -> str:
        """A text that changes at each sign-in, in any process. It is empty while the person is signed out."""
        return self._note().stamp

    async def oauth(self) -> "OAuthClient":
        await asyncio.to_thread(importlib.import_module, f"{__package__}.mcp_oauth")  # slow, and seldom needed
        from ctor_desktop.tools.mcp_oauth import KeyringStore, OAuthClient

        store = KeyringStore(self._tokens, self.id)
        await store.unlock()
        return OAuthClient(self.url, self.options, store)

    def note_challenge(self, challenge: dict[str, str]) -> None:
        """Keep the parameters of a refusal's `WWW-Authenticate`, for the next sign-in.

        Scopes that the present sign-in lacks are stored, since `ctor` signs in from another process.
        """
        self._challenge = challenge
        if challenge.get("error") == "insufficient_scope" and (note := self._note()).stamp:
            scopes = dict.fromkeys((*note.scopes, *challenge.get("scope", "").split()))
            self._save(_Note(stamp=note.stamp, scopes=tuple(scopes)))

    async def who(self) -> tuple[bool, str]:
        return bool(self.stamp), ""

    async def sign_in(self, open_page: Callable[[str], None], anew: bool) -> str:
        oauth = await self.oauth()
        await oauth.sign_in(open_page, self._challenge, self._note().scopes, self._signed_in)
        return not_kept() if self._tokens.in_memory(self.id) else ""

    async def sign_out(self) -> str:
        oauth = await self.oauth()
        was_signed_in, found = bool(self.stamp), bool(await self._tokens.read(self.id))
        revoked = await oauth.sign_out()
        self._path.unlink(missing_ok=True)
        if revoked or not was_signed_in:
            return ""
        if not found:
            return tr("No keyring showed the tokens. If yours is locked, unlock it and run `ctor --sign-out`.")
        return tr("You are signed out, but the server did not confirm it. Disconnect the app in your account there.")

    def _signed_in(self) -> None:
        self._challenge = {}
        self._save(_Note(stamp=uuid.uuid4().hex))

    def _note(self) -> _Note:
        with suppress(OSError, ValidationError):
            return _Note.model_validate_json(self._path.read_bytes())
        return _Note()

    def _save(self, note: _Note) -> None:
        private_folder(self._path.parent)
        write_atomically(self._path, note.model_dump_json().encode())


class McpAccounts:
    """The accounts at the servers that this process's sessions have started."""

    def __init__(self) -> None:
        self.by_id: dict[str, McpAccount] = {}

    def of(self, entry: McpServer, project: Path) -> McpAccount | None:
        """The account for an entry, or None if it takes no sign-in. Raises `ServerError` or `ToolError`."""
        has_key = "authorization" in map(str.lower, entry.headers)
        if entry.command or not url_of(entry) or has_key or getattr(entry, "oauth", None) is False:
            return None
        url, options = Address.of(expanded(url_of(entry), project)).url, OAuthOptions.of(entry, project)
        # A digest, since an address may hold a secret.
        identity = "mcp-" + digest(json.dumps([url, options.client_id, options.issuer]).encode())[:32]
        account = self.by_id.setdefault(identity, McpAccount(identity, url, options))
        account.options = options
        return account
