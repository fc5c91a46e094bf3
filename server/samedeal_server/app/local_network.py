"""How people on the same network reach this machine."""

import io
import re
from ipaddress import IPv4Address

import ifaddr

# Adapters that lead only to virtual machines, to containers or into a tunnel. Linux and macOS name
# one by its driver, and Windows describes it in words.
_VIRTUAL = re.compile(
    r"^(virbr|vnet|vboxnet|vmnet|vmenet|vnic|bridge\d{3}|br-[0-9a-f]{12}|veth(?!ernet)|lx[cd]br"
    r"|incusbr|mpqemubr|podman|cni|flannel|cali|cilium|kube|waydroid|u?tun|tap|wg|zt|feth|ppp|ipsec"
    r"|gpd|cscotun|ham\d|proton)"
    r"|docker|virtualbox|vmware|\bwsl\b|default switch|vpn|tunnel|wireguard|tailscale|zerotier"
    r"|hamachi|nordlynx|mullvad|anyconnect|pangp|fortinet",
    re.IGNORECASE,
)
_WIRED_OR_WIRELESS = re.compile(r"^(en|eth|wl|br\d|bond)|wi-?fi|wireless", re.IGNORECASE)
# Home and office networks mostly use the first range.
_LIKELIEST = ("192.168.", "10.", "172.")


def local_hosts(listening_on: str) -> list[str]:
    """The IPv4 addresses at which others can reach this machine, with the likeliest first."""
    doubts = {}
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            if not isinstance(host := ip.ip, str) or IPv4Address(host).is_loopback:
                continue
            if host == listening_on:
                return [host]
            names = (adapter.nice_name, ip.nice_name)
            if not (IPv4Address(host).is_link_local or any(map(_VIRTUAL.search, names))):
                doubts[host] = (
                    ip.network_prefix == 32,  # It has no neighbours, as at the end of a tunnel.
                    host.endswith(".1"),  # This machine is the router, as it is for its guests.
                    not any(map(_WIRED_OR_WIRELESS.search, names)),
                    [not host.startswith(start) for start in _LIKELIEST],
                )
    return sorted(doubts, key=lambda host: (doubts[host], host))


def invitation(links: list[str]) -> str:
    """What to print for the others. The code is for the first link."""
    import segno

    code = io.StringIO()
    segno.make_qr(links[0]).terminal(code, compact=True, border=2)
    others = f"\nIf that does not open, try {' or '.join(links[1:])}" if links[1:] else ""
    return (
        f"Others on this network can open {links[0]} or scan this code.{others}\n{code.getvalue()}"
    )
