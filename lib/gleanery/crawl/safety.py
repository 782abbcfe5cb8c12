"""Which addresses a crawl may connect to. Pure: nothing here resolves a name."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from gleanery.errors import Rejected

# These carry an IPv4 address in their last 32 bits: mapped, and NAT64.
_WRAPPERS = (ip_network("::ffff:0:0/96"), ip_network("64:ff9b::/96"))
_GLOBAL_UNICAST = ip_network("2000::/3")
_PROTOCOL_ASSIGNMENTS = ip_network("192.0.0.0/24")


def is_public(address: str) -> bool:
    ip = ip_address(address.partition("%")[0])
    if isinstance(ip, IPv6Address):
        if any(ip in wrapper for wrapper in _WRAPPERS):
            ip = IPv4Address(int(ip) & 0xFFFFFFFF)
        elif ip.sixtofour:
            ip = ip.sixtofour
        else:
            return ip in _GLOBAL_UNICAST and ip.is_global
    return ip.is_global and not ip.is_multicast and ip not in _PROTOCOL_ASSIGNMENTS


def is_private_name(host: str) -> bool:
    """Whether the host of a resolved URL is `localhost` or a literal address that is not public."""
    if host == "localhost" or host.endswith(".localhost"):
        return True
    if not (host[-1:].isdigit() or host.startswith("[")):
        return False
    try:
        return not is_public(host.strip("[]"))
    except ValueError:
        return False


def private_address(host: str) -> Rejected:
    return Rejected(
        "private_address",
        f"{host} is a loopback, private or link-local address; to fetch it, set `allow_private: true`",
    )
