"""Keeps providers' API keys, each under the address of the server that it was given for.

The value of a secret header is kept in the same way, under the address and the header's name.
"""

from contextlib import suppress

SERVICE = "ctor-desktop"


class Keys:
    """Keeps keys in the system keyring, or in memory where there is none.

    Calls may block for a long time, because a keyring may ask for a password.
    """

    def __init__(self) -> None:
        self._held: dict[str, str] = {}

    def find(self, address: str) -> str:
        """The key for this address, or an empty string."""
        import keyring  # slow to import, and not needed when the environment has the key

        if address not in self._held:
            with suppress(Exception):  # back ends let D-Bus and system errors through as they are
                self._held.setdefault(address, keyring.get_password(SERVICE, address) or "")
        return self._held.get(address, "")

    def keep(self, address: str, key: str) -> bool:
        """Store a key. Returns False if no keyring took it, so that it lasts only as long as this process."""
        import keyring

        self._held[address] = key
        try:
            keyring.set_password(SERVICE, address, key)
            return keyring.get_password(SERVICE, address) == key  # the null back end takes it and keeps nothing
        except Exception:
            return False

    def forget(self, address: str) -> None:
        import keyring

        self._held[address] = ""
        with suppress(Exception):  # there may be no keyring, or no key in it
            keyring.delete_password(SERVICE, address)
