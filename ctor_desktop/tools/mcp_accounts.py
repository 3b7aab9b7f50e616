"""The person's sign-ins to MCP servers. Each belongs to a server's address, whatever an entry calls the server."""

import asyncio
import importlib
import json
import uuid
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import BaseModel, ValidationError

from ctor_desktop.language import tr
from ctor_desktop.settings import McpServer
from ctor_desktop.store.settings_file import SettingsError
from ctor_desktop.store.tokens import Tokens, not_kept
from ctor_desktop.system.browser_callback import SignInError
from ctor_desktop.system.files import FileError, digest, write_atomically
from ctor_desktop.system.paths import data_folder, private_folder
from ctor_desktop.tools.mcp_link import OAuthOptions, expanded, url_of
from ctor_desktop.tools.web_hosts import Address

if TYPE_CHECKING:
    from ctor_desktop.tools.mcp_oauth import OAuthClient

Listed = Callable[[Path], Iterable[McpServer]]  # gives the entries that a project has now, or raises `SettingsError`


class _Note(BaseModel):
    """What a file holds of a sign-in. None of it is secret, and it spares other servers a look in the keyring."""

    stamp: str = ""  # new at each sign-in
    scopes: tuple[str, ...] = ()  # those that the server has asked for since
    uses: frozenset[tuple[Path, str]] = frozenset()  # each project that has used it, with the `_mark` of its entry

    @classmethod
    def load(cls, path: Path) -> "_Note":
        with suppress(OSError, ValidationError):
            return cls.model_validate_json(path.read_bytes())
        return cls()

    def is_abandoned(self, listed: Listed) -> bool:
        """Whether every entry that used the sign-in is gone. One in a file that cannot be read may still be there."""
        with suppress(SettingsError):
            return bool(self.uses) and not any(mark in map(_mark, listed(project)) for project, mark in self.uses)
        return False


class McpAccount:
    """The sign-in to one server, which every session and every process of the app shares."""

    def __init__(self, identity: str, url: str, options: OAuthOptions) -> None:
        self.id = identity
        self.url = url
        self.options = options
        self._path = _notes_folder() / f"{identity}.json"
        self._tokens = Tokens()
        self._challenge: dict[str, str] = {}
        self._uses: set[tuple[Path, str]] = set()

    @property
    def stamp(self) -> str:
        """A text that changes at each sign-in, in any process. It is empty while the person is signed out."""
        return self._note().stamp

    async def oauth(self) -> "OAuthClient":
        await asyncio.to_thread(importlib.import_module, f"{__package__}.mcp_oauth")  # slow, and seldom needed
        from ctor_desktop.tools.mcp_oauth import KeyringStore, OAuthClient

        store = KeyringStore(self._tokens, self.id, self.url)
        await store.unlock()
        return OAuthClient(self.url, self.options, store)

    def note_challenge(self, challenge: dict[str, str]) -> None:
        """Keep the parameters of a refusal's `WWW-Authenticate`, for the next sign-in.

        Scopes that the present sign-in lacks are stored, since `ctor` signs in from another process.
        """
        self._challenge = challenge
        if challenge.get("error") == "insufficient_scope" and (note := self._note()).stamp:
            scopes = dict.fromkeys((*note.scopes, *challenge.get("scope", "").split()))
            self._save(note.model_copy(update={"scopes": tuple(scopes)}))

    def note_use(self, entry: McpServer, project: Path) -> None:
        """Remember an entry that leads here, so that the sign-in can end with the last of them."""
        self._uses.add((project, _mark(entry)))
        if (note := self._note()).stamp and not self._uses <= note.uses:
            with suppress(FileError):  # a full disk is no reason for the server to fail
                self._save(note.model_copy(update={"uses": note.uses | self._uses}))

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
        self._save(_Note(stamp=uuid.uuid4().hex, uses=self._note().uses | self._uses))

    def _note(self) -> _Note:
        return _Note.load(self._path)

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
        account.note_use(entry, project)
        return account

    async def sign_out_of_removed(self, listed: Listed) -> list[str]:
        """Sign out of each server whose entries have all been removed. Returns any remarks for the person."""
        remarks = []
        for path in sorted(_notes_folder().glob("*.json")):
            if _Note.load(path).is_abandoned(listed) and (account := await self._stored(path.stem)):
                try:
                    remark = await account.sign_out()
                except SignInError as error:
                    remark = str(error)
                if remark:
                    host = Address.of(account.url).host
                    remarks.append(tr("The MCP server at {host} was removed. {remark}", host=host, remark=remark))
        return remarks

    async def _stored(self, identity: str) -> McpAccount | None:
        """The account with this id, or None while no keyring shows its tokens, beside which its address is kept."""
        if account := self.by_id.get(identity):
            return account
        url = (await Tokens().read(identity)).get("url")
        return McpAccount(identity, url, OAuthOptions()) if url else None


def _notes_folder() -> Path:
    return data_folder() / "mcp-sign-ins"


def _mark(entry: McpServer) -> str:
    """A digest of an entry's address as it is written, since another process may have other variables."""
    return digest(json.dumps(url_of(entry)).encode())
