"""Reads the host out of a URL, so that the policy can judge it, and finds the person's proxy for it."""

import re
from dataclasses import dataclass
from urllib.parse import urljoin, urlsplit
from urllib.request import getproxies, proxy_bypass

from ctor_desktop.permissions.effects import Reaches
from ctor_desktop.permissions.rules import is_host
from ctor_desktop.sandbox.addresses import is_private
from ctor_desktop.tools.tool import ToolError


@dataclass(frozen=True)
class Address:
    """A valid http or https URL, with what the policy needs to know about its host."""

    url: str
    host: str  # in ASCII: the one name that is judged, looked up and sent
    vouched: bool  # the person gave it, or a search returned it
    trusted: bool  # from the person's settings, so it may lead to a private address

    @classmethod
    def of(cls, url: str, vouched: bool = False, trusted: bool = False) -> "Address":
        """Parse a URL, taking https if it has no scheme. Raises ToolError if it is not valid."""
        url = url.strip()
        if not re.match(r"[A-Za-z][\w+.-]*:(?!\d+(/|$))", url):
            url = f"https://{url}"
        try:
            parts = urlsplit(url)
            host = (parts.hostname or "").encode("idna").decode().lower().rstrip(".")
            valid = parts.scheme in ("http", "https") and is_host(host) and parts.port != 0
        except ValueError:
            valid = False
        if not valid:
            raise ToolError(f"{url[:300]} is not a valid http or https URL.")
        return cls(url, host, vouched, trusted)

    def reach(self) -> Reaches:
        """Return the effect of fetching this address, for the gate to judge."""
        return Reaches(self.host, is_local(self.host), self.vouched)

    def redirected(self, location: str) -> "Address":
        """Return the address that a redirect leads to. It is vouched for or trusted only if the host stays the same."""
        try:
            target = Address.of(urljoin(self.url, location))
        except ValueError:
            raise ToolError(f"{self.url} redirects to {location[:300]}, which is not a valid URL.") from None
        return Address(target.url, target.host, True, self.trusted) if target.host == self.host else target


def is_local(host: str) -> bool:
    """Whether the name alone shows a loopback or private address."""
    return f".{host}".endswith(".localhost") or is_private(host)


def proxy_for(address: Address) -> str | None:
    """Return the person's proxy for an address. A loopback or private one is always reached directly."""
    return None if is_local(address.host) else system_proxy(address.url.partition(":")[0], address.host)


def system_proxy(scheme: str, host: str) -> str | None:
    """Return the URL of the person's proxy for this host, or None if it is reached directly."""
    proxies = getproxies()
    proxy = proxies.get(scheme) or proxies.get("all")
    if not proxy or proxy_bypass(host):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"
