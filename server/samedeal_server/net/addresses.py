"""Whose request this is, and from which site, when it may have come through a proxy."""

import re
from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from urllib.parse import urlsplit

Proxies = Sequence[IPv4Network | IPv6Network]


def is_trusted(host: str, proxies: Proxies) -> bool:
    address = _parse(host)
    return address is not None and any(address in network for network in proxies)


def client_of(host: str, forwarded: Sequence[str], proxies: Proxies) -> str:
    """What limits are counted by. `forwarded` holds the X-Forwarded-For headers.

    Each proxy adds the address that it saw. Anything further left than the first one that is not
    a trusted proxy was written by the client.
    """
    hops = [_without_port(hop.strip()) for header in forwarded for hop in header.split(",")]
    while hops and is_trusted(host, proxies) and _parse(hops[-1]):
        host = hops.pop()
    address = _parse(host)
    if isinstance(address, IPv6Address):  # One customer has a whole /64.
        return str(IPv6Network((int(address) >> 64 << 64, 64)))
    return str(address or host)


def is_own_origin(origin: str, hosts: Sequence[str], allowed: Sequence[str]) -> bool:
    """Whether a page from `origin` may connect. `hosts` are the names that it asked for."""
    try:
        site = urlsplit(origin).netloc.lower()
    except ValueError:
        return False
    own = (host.lower().removesuffix(":443").removesuffix(":80") for host in hosts)
    return origin.lower() in allowed or "*" in allowed or (bool(site) and site in own)


def _without_port(hop: str) -> str:
    """Some load balancers add the client's port."""
    found = re.fullmatch(r"\[(.+)\](?::\d+)?|([\d.]+):\d+", hop)
    return found[1] or found[2] if found else hop


def _parse(host: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(host)
    except ValueError:
        return None
    return address.ipv4_mapped or address if isinstance(address, IPv6Address) else address
