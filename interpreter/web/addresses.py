"""The address at which other machines can reach this one."""

import ipaddress

import ifaddr

from interpreter.web.guard import is_loopback

_VIRTUAL = ("docker", "br-", "virbr", "vmnet", "vboxnet", "veth", "lxc", "vethernet")


def reachable(host: str) -> str | None:
    """For a server that listens on `host`, as it is written in a link; None if only this machine can reach it."""
    if host not in ("0.0.0.0", "::"):
        return None if is_loopback(host) else f"[{host}]" if ":" in host else host
    found = []
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            address = ipaddress.ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
            if address.version == ipaddress.ip_address(host).version and not (
                address.is_loopback or address.is_link_local
            ):
                found.append((adapter.nice_name.lower().startswith(_VIRTUAL), address))
    best = min(found, key=lambda each: each[0], default=(False, None))[1]
    return None if best is None else f"[{best}]" if best.version == 6 else str(best)
