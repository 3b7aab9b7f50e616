"""Reads from Linux which TCP servers are listening, on the machine or in a sandbox."""

import contextlib
import ipaddress
import socket
import struct
from dataclasses import dataclass
from pathlib import Path

Host = ipaddress.IPv4Address | ipaddress.IPv6Address
_LISTENING = "0A"


@dataclass(frozen=True)
class Address:
    """An address on loopback."""

    host: Host
    port: int

    @classmethod
    def on_loopback(cls, host: Host, port: int) -> "Address | None":
        """Return where a connection to this host leads, or None if that is not on loopback."""
        host = _plain(host)
        if host.is_unspecified:
            host = ipaddress.ip_address("127.0.0.1" if host.version == 4 else "::1")
        return cls(host, port) if host.is_loopback else None

    @property
    def family(self) -> socket.AddressFamily:
        return socket.AF_INET if self.host.version == 4 else socket.AF_INET6

    @property
    def pair(self) -> tuple[str, int]:
        return str(self.host), self.port


@dataclass(frozen=True)
class Listener:
    """A socket that accepts connections."""

    host: Host
    port: int
    inode: int

    def serves(self, address: Address) -> bool:
        """Whether it takes connections to this address. One on `::` takes those of IPv4 too."""
        on_every_host = self.host.is_unspecified and self.host.version >= address.host.version
        return self.port == address.port and (on_every_host or self.host == address.host)


def listeners(process: int | str = "self") -> list[Listener]:
    """Return the listeners in the network that a process is in."""
    found = []
    for name in ("tcp", "tcp6"):
        with contextlib.suppress(OSError), Path(f"/proc/{process}/net/{name}").open() as table:
            table.readline()
            for row in map(str.split, table):
                if row[3] != _LISTENING:  # listeners come first, and the rest can be many
                    break
                host, _, port = row[1].partition(":")
                packed = b"".join(struct.pack("=I", int(host[at : at + 8], 16)) for at in range(0, len(host), 8))
                found.append(Listener(_plain(ipaddress.ip_address(packed)), int(port, 16), int(row[9])))
    return found


def _plain(host: Host) -> Host:
    """Turn an IPv4 address that is spelled as one of IPv6 into its usual form."""
    return (host.ipv4_mapped or host) if isinstance(host, ipaddress.IPv6Address) else host
