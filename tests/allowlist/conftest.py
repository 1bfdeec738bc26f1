"""Every name in these tests resolves to loopback, and every port is one that a test holds open."""

import os
import socket
import ssl
import threading

import pytest
import trustme

from allowlist.fetcher import Fetcher
from allowlist.pacing import Clock
from allowlist.policy import Policy, Site
from tests.support.web import Web

USER_AGENT = "recledger/1.0 (+https://contact.test/about)"


class FakeClock(Clock):
    def __init__(self):
        self.time = 0.0
        self.sleeps = []

    def now(self):
        return self.time

    def sleep(self, seconds, interrupt):
        self.sleeps.append(seconds)
        self.time += seconds


class FakeResolver:
    def __init__(self):
        self.addresses = ["127.0.0.1"]
        self.asked = []

    def __call__(self, host):
        self.asked.append(host)
        return self.addresses


def allowing(*urls, private_network=True):
    return Policy(Site(url, "source", private_network=private_network) for url in urls)


@pytest.fixture(autouse=True)
def no_system_proxy(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    # With no variable at all, Windows and macOS would fall back on their own settings.
    monkeypatch.setenv("no_proxy", "unused.test")


@pytest.fixture(autouse=True)
def no_thread_is_left_behind():
    before = set(threading.enumerate())
    yield
    for thread in set(threading.enumerate()) - before:
        thread.join(5)
        assert not thread.is_alive()


@pytest.fixture
def web():
    with Web() as server:
        yield server


@pytest.fixture
def other_web():
    with Web() as server:
        yield server


@pytest.fixture
def dead_port():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


@pytest.fixture
def authority(monkeypatch, tmp_path):
    """A certificate authority that the system trusts."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    return authority


def secure_web(certificate):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    certificate.configure_cert(context)
    return Web(tls=context)


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
def resolver():
    return FakeResolver()


@pytest.fixture
def fetcher(resolver, clock):
    with Fetcher(USER_AGENT, resolver=resolver, clock=clock) as fetcher:
        yield fetcher
