"""Where the server listens, and how phones find it."""

from __future__ import annotations

import errno
import socket
from ipaddress import IPv4Address

from ..model.errors import PuzzleError

LOOPBACK = "127.0.0.1"
USUAL_PORT = 7426  # RICO on a telephone. A browser keeps a game under its port, so this stays.
_PORTS_TRIED = 20


def listen(port: int | None, lan: bool) -> socket.socket:
    """A socket on that port, or else on the first free one from the usual."""
    for number in range(USUAL_PORT, USUAL_PORT + _PORTS_TRIED) if port is None else [port]:
        try:
            listener = socket.create_server(("" if lan else LOOPBACK, number))
        except OSError as error:
            is_taken = error.errno == errno.EADDRINUSE
            cause = "is in use" if is_taken else f"cannot be opened ({error.strerror})"
        else:
            # Connections inherit this. Without it, a reply in two pieces waits 40 ms between them.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise PuzzleError(f"port {number} {cause}: choose another with --port, or any with --port 0")


def lan_addresses() -> list[str]:
    """This machine's own, as its adapters have them. Those of a home network come first."""
    import ifaddr

    ips = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    found = [IPv4Address(ip) for ip in ips if isinstance(ip, str)]
    usable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))
