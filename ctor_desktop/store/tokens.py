"""Keeps the tokens of sign-ins in the system keyring, where other processes of the app share and renew them."""

import asyncio
import json
import sys
from contextlib import AbstractAsyncContextManager, suppress
from itertools import count
from typing import Any

from ctor_desktop.language import tr
from ctor_desktop.store.locks import Claim
from ctor_desktop.store.secrets import SERVICE

PIECE = 1000 if sys.platform == "win32" else 10**6  # characters in one entry; Windows refuses more than 1,280


class Tokens:
    """Keeps a JSON object for each name. With no keyring it is held in memory, and lasts as long as the process."""

    def __init__(self) -> None:
        self._held: dict[str, dict[str, Any]] = {}

    def locked(self, name: str) -> AbstractAsyncContextManager[None]:
        """Hold this from reading a refresh token to writing the next, since a provider takes each only once."""
        return Claim(f"tokens {name}").holding()

    async def read(self, name: str) -> dict[str, Any]:
        """What is stored now, by any process. It is empty if there is nothing."""
        return self._held.get(name) or await asyncio.to_thread(_read, name)

    async def write(self, name: str, tokens: dict[str, Any]) -> bool:
        """Store the tokens. Returns False if no keyring took them."""
        self._held[name] = tokens
        if kept := await asyncio.to_thread(_write, name, tokens):
            self._held.pop(name, None)
        return kept

    def in_memory(self, name: str) -> bool:
        """Whether there are tokens that no keyring took."""
        return name in self._held

    async def delete(self, name: str) -> None:
        self._held.pop(name, None)
        await asyncio.to_thread(_delete, name, 0)


def not_kept() -> str:
    """What to tell the person of a sign-in that no keyring took."""
    return tr(
        "No system keyring would take the sign-in, so it lasts only until you quit. "
        "To keep it, install or unlock a keyring."
    )


def _entry(name: str, piece: int) -> str:
    return f"tokens {name} {piece}"


def _read(name: str) -> dict[str, Any]:
    import keyring  # slow to import

    text = ""
    with suppress(Exception):  # back ends let D-Bus and system errors through as they are
        for piece in count():
            if not (part := keyring.get_password(SERVICE, _entry(name, piece))):
                return dict(json.loads(text))
            text += part
    return {}


def _write(name: str, tokens: dict[str, Any]) -> bool:
    import keyring

    text = json.dumps(tokens)
    pieces = [text[start : start + PIECE] for start in range(0, len(text), PIECE)]
    with suppress(Exception):
        for number, piece in enumerate(pieces):
            keyring.set_password(SERVICE, _entry(name, number), piece)
    _delete(name, len(pieces))
    return _read(name) == tokens


def _delete(name: str, first: int) -> None:
    import keyring

    with suppress(Exception):
        for piece in count(first):
            if not keyring.get_password(SERVICE, _entry(name, piece)):
                return
            keyring.delete_password(SERVICE, _entry(name, piece))
