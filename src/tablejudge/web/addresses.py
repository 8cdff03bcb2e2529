"""Where the server listens, and what to call it."""

import errno
import ipaddress
import socket

import ifaddr

from tablejudge.errors import BadInput, quoted
from tablejudge.web.guards import Hosts

LOOPBACK = "127.0.0.1"
_PORT_MENDS = {
    errno.EADDRINUSE: "is in use. Stop the program that has it, or choose another with --port.",
    errno.EACCES: "needs special rights. Choose one above 1023 with --port.",
}


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        mend = _PORT_MENDS.get(getattr(error, "errno", 0))
        message = f"Port {port} {mend}" if mend else (
            f"{quoted(host)} is not an address of this computer. "
            "Use --host 0.0.0.0 to let phones on your network in."
        )  # fmt: skip
        raise BadInput("bad-address", message) from None
    # Connections inherit this. Without it, each answer of a drag waits 40 ms for more to send.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def is_loopback(address: str) -> bool:
    return ipaddress.ip_address(address).is_loopback


def hosts_for(host: str, address: str) -> Hosts:
    """The Host headers to accept, for a server told `host` and now bound to `address`."""
    if is_loopback(address):
        return Hosts({host.lower()})
    computer = socket.gethostname().lower()
    return Hosts({host.lower(), computer, f"{computer.split('.')[0]}.local"}, any_address=True)


def urls_for(address: str, port: int) -> list[str]:
    """Where a browser finds a server bound to `address`, the likeliest for a phone first."""
    bound = ipaddress.ip_address(address)
    reachable = [bound]
    if bound.is_unspecified:
        own = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
        known = (ipaddress.ip_address(ip if isinstance(ip, str) else ip[0]) for ip in own)
        reachable = [ip for ip in known if ip.version == bound.version and not ip.is_link_local]
        # Home routers hand out 192.168.x.x; containers and VPNs mostly use the other ranges.
        reachable.sort(key=lambda ip: (ip.is_loopback, not str(ip).startswith("192.168.")))
    names = (f"[{ip}]" if ip.version == 6 else str(ip) for ip in reachable or [bound])
    return [f"http://{name}:{port}/" for name in names]
