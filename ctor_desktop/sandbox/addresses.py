"""Where a host name leads, and whether that is on this machine or its own network."""

import asyncio
import ipaddress
import socket
from dataclasses import dataclass

_NAT64 = ipaddress.ip_network("64:ff9b::/96")


@dataclass(frozen=True)
class Resolved:
    """The addresses that a host name leads to."""

    addresses: tuple[str, ...]  # connect to these, since a second look-up may answer differently
    private: bool  # any of them is not a public address


async def resolve_host(host: str) -> Resolved:
    """Look a host name up. Raises OSError if it is unknown."""
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except UnicodeError:
        raise OSError(f"{host} is not a valid host name") from None
    addresses = tuple(dict.fromkeys(str(entry[4][0]) for entry in found))
    return Resolved(addresses, any(map(is_private, addresses)))


def is_private(host: str) -> bool:
    """Whether a host is an address, in any spelling, that is not public. A name is not looked up."""
    try:
        address = ipaddress.ip_address(host if ":" in host else socket.inet_aton(host))
    except (OSError, ValueError):
        return False
    if address.version == 6 and (address.ipv4_mapped or address in _NAT64):
        address = ipaddress.IPv4Address(address.packed[-4:])
    return not address.is_global or address.is_multicast
