"""Providers' keys, each under the address that it was given for. These calls block: a keyring may ask to be unlocked."""

SERVICE = "ctor-desktop"


class Keys:
    """The system keyring, or this process's memory where there is none."""

    def __init__(self) -> None:
        self._held: dict[str, str] = {}

    def find(self, address: str) -> str:
        if address in self._held:
            return self._held[address]
        import keyring  # slow to import, and not needed when the environment has the key

        try:
            return keyring.get_password(SERVICE, address) or ""
        except Exception:  # back ends let D-Bus and system errors through as they are
            return ""

    def keep(self, address: str, key: str) -> bool:
        """Returns whether the key will outlast this process."""
        import keyring

        self._held[address] = key
        try:
            keyring.set_password(SERVICE, address, key)
        except Exception:
            return False
        return True
