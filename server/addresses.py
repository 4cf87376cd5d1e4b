"""Where other devices can reach this computer. Nothing here sends a packet."""

import ipaddress
import re
import socket
from collections.abc import Iterable

# Containers, virtual machines and tunnels, as Linux, macOS and Windows name them.
_VIRTUAL = re.compile(
    r"^(br-|bridge|lxc|lxd|cni|tun|utun|tap|wg|zt|ppp)|docker|veth|vir|vmnet|vbox|vpn|tailscale", re.I
)


def interfaces() -> list[tuple[str, str]]:
    """The name and IPv4 address of each network interface that is up."""
    import psutil  # noqa: PLC0415 - only a classroom needs it

    running = {name for name, status in psutil.net_if_stats().items() if status.isup}
    return [
        (name, entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in running and entry.family == socket.AF_INET
    ]


def likeliest_first(found: Iterable[tuple[str, str]]) -> list[str]:
    """The addresses that others may reach, with real adapters before virtual ones."""
    ranks = {
        text: (bool(_VIRTUAL.search(name)), address.is_link_local, not address.is_private)
        for name, text in found
        if not (address := ipaddress.ip_address(text)).is_loopback
    }
    return sorted(ranks, key=ranks.__getitem__)


def own_names() -> set[str]:
    name = socket.gethostname().lower()
    short = name.partition(".")[0]
    return {name, short, f"{short}.local"}
