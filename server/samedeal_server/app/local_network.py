"""How people on the same network reach this machine."""

import io
from ipaddress import IPv4Address

import ifaddr

# Home and office networks mostly use the first range. Containers and VPNs mostly use the others.
_LIKELIEST = ("192.168.", "10.", "172.")


def local_hosts() -> list[str]:
    """This machine's IPv4 addresses, with the likeliest first."""
    found = {ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips}
    addresses = (IPv4Address(ip) for ip in found if isinstance(ip, str))
    hosts = (str(each) for each in addresses if not (each.is_loopback or each.is_link_local))
    return sorted(hosts, key=lambda host: ([not host.startswith(r) for r in _LIKELIEST], host))


def invitation(links: list[str]) -> str:
    """What to print for the others. The code is for the first link."""
    import segno

    code = io.StringIO()
    segno.make_qr(links[0]).terminal(code, compact=True, border=2)
    others = f"\nIf that does not open, try {' or '.join(links[1:])}" if links[1:] else ""
    return (
        f"Others on this network can open {links[0]} or scan this code.{others}\n{code.getvalue()}"
    )
