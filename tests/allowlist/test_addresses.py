"""The address rules as pure functions: nothing here opens a connection."""

import socket
import threading
from ipaddress import ip_address

import pytest

from allowlist.addresses import check_addresses, look_up, system_resolver
from allowlist.errors import FetchError, Refused
from allowlist.policy import Site

PUBLIC = ["93.184.216.34", "2606:2800:220:1::1", "::ffff:93.184.216.34", "64:ff9b::5db8:d822"]
PRIVATE = [
    *["127.0.0.1", "10.0.0.1", "172.16.0.1", "192.168.0.1", "100.64.0.1", "192.0.0.192"],
    *["::1", "fd00::1", "fec0::1", "::127.0.0.1", "64:ff9b:1::a00:1", "2001:0:1::1"],
    *["::ffff:127.0.0.1", "64:ff9b::a00:1", "2002:a00:1::1"],
]
NEVER_BY_NAME = ["169.254.1.1", "::ffff:169.254.1.1", "fe80::1", "0.0.0.0", "::", "224.0.0.1", "ff0e::1"]


def is_reached(host, *addresses, entry=None, **options):
    try:
        check_addresses(host, [ip_address(a) for a in addresses], Site(f"http://{entry or host}/", "s", **options))
    except Refused:
        return False
    return True


@pytest.mark.parametrize("address", PUBLIC + PRIVATE + NEVER_BY_NAME)
def test_where_a_name_may_lead(address):
    assert is_reached("site.test", address) == (address in PUBLIC)
    assert is_reached("site.test", address, private_network=True) == (address not in NEVER_BY_NAME)


def test_one_private_address_among_public_ones_is_enough_to_refuse():
    assert not is_reached("site.test", PUBLIC[0], "10.0.0.1", PUBLIC[1])


def test_an_entry_may_name_a_private_address_itself():
    assert is_reached("10.0.0.1", "10.0.0.1")
    assert is_reached("::1", "::1", entry="[::1]")
    assert not is_reached("10.0.0.2", "10.0.0.2", entry="10.0.0.1")
    assert not is_reached("0.0.0.0", "0.0.0.0")


def test_localhost_names_loopback_and_nothing_else():
    assert is_reached("localhost", "::1", "127.0.0.1")
    assert not is_reached("localhost", "10.0.0.1")
    assert not is_reached("a.localhost", "127.0.0.1", entry="localhost", subdomains=True)


def test_the_system_resolver_gives_addresses():
    assert look_up("127.0.0.1", system_resolver, 5) == [ip_address("127.0.0.1")]


@pytest.mark.parametrize(("code", "transient"), [(socket.EAI_NONAME, False), (socket.EAI_AGAIN, True)])
def test_an_unknown_name_is_reported(code, transient):
    def resolver(host):
        raise socket.gaierror(code, "failed")

    with pytest.raises(FetchError, match=r"site\.test was not found") as caught:
        look_up("site.test", resolver, 5)
    assert caught.value.transient is transient


def test_a_lookup_that_hangs_is_given_up():
    released = threading.Event()
    try:
        with pytest.raises(FetchError, match="took too long"):
            look_up("site.test", lambda host: released.wait(), 0.01)
    finally:
        released.set()
