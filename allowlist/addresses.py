"""Which network addresses a site may be reached at, so that a public name cannot lead into the user's own network."""

import socket
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from threading import Thread

from allowlist.errors import FetchError, Refused
from allowlist.policy import Site
from allowlist.urls import host_of

Address = IPv4Address | IPv6Address
Resolver = Callable[[str], Sequence[str]]
"""A host name's addresses, best first. Raises OSError as `socket.getaddrinfo` does."""

_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_UNICAST = ip_network("2000::/3")
_PROTOCOL_ASSIGNMENTS = ip_network("192.0.0.0/24")  # Older Pythons call most of this range global.


def system_resolver(host: str) -> list[str]:
    return [str(info[4][0]) for info in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def look_up(host: str, resolver: Resolver, timeout: float) -> list[Address]:
    """The addresses of a host name. A lookup cannot be interrupted, so it gets a thread that can be left behind."""
    answer: Future[Sequence[str]] = Future()

    def ask() -> None:
        try:
            answer.set_result(resolver(host))
        except Exception as error:
            answer.set_exception(error)

    Thread(target=ask, name=f"look up {host}", daemon=True).start()
    not_found = f"The name {host} was not found. Check its spelling and the internet connection."
    try:
        found = answer.result(timeout)
    except TimeoutError:
        raise FetchError(f"Looking up the name {host} took too long.", transient=True) from None
    except OSError as error:
        raise FetchError(not_found, transient=error.errno == socket.EAI_AGAIN) from error
    if not found:
        raise FetchError(not_found)
    return [ip_address(text) for text in dict.fromkeys(found)]


def literal_address(host: str) -> Address | None:
    """The address that a normalised host spells out; None for a name."""
    try:
        return ip_address(host)
    except ValueError:
        return None


def names_loopback(host: str) -> bool:
    """Does a normalised host mean this computer, with no lookup needed to tell?"""
    address = literal_address(host)
    return host == "localhost" if address is None else _unwrapped(address).is_loopback


def check_addresses(host: str, addresses: Sequence[Address], site: Site) -> None:
    """Raise Refused unless `site` may be reached at every one of `host`'s addresses."""
    is_named = host == host_of(site.url)
    for address in addresses:
        real = _unwrapped(address)
        if real.is_unspecified or real.is_multicast:
            raise Refused(f"{host} leads to {address}, which is not the address of a web server.")
        if is_named and (address == literal_address(host) or (host == "localhost" and real.is_loopback)):
            continue
        # Cloud machines hand out their credentials at a link-local address, and no office names a server there.
        if real.is_link_local:
            raise Refused(f"{host} leads to the link-local address {address}, which is never reached by name.")
        if not (_is_public(real) or site.private_network):
            raise Refused(
                f"{host} leads to the private address {address}. "
                "If it is a server of your own, set private_network on its allowlist entry."
            )


def _unwrapped(address: Address) -> Address:
    """The IPv4 address that an IPv4-mapped, 6to4 or NAT64 address delivers to; any other address as it is."""
    if isinstance(address, IPv4Address):
        return address
    if address in _NAT64:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address.sixtofour or address


def _is_public(address: Address) -> bool:
    if isinstance(address, IPv4Address):
        return address.is_global and address not in _PROTOCOL_ASSIGNMENTS
    return address.is_global and address in _GLOBAL_UNICAST
