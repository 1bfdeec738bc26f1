import ssl
from datetime import UTC, datetime

import httpx2
import pytest
import trustme

from allowlist.errors import FetchError
from allowlist.failures import explain
from tests.allowlist.conftest import allowing, secure_web


def test_each_name_at_an_address_has_its_certificate_checked(authority, fetcher):
    with secure_web(authority.issue_cert("site.test")) as web:
        web.serve("/", "page")
        right, wrong = web.url(host="site.test"), web.url(host="other.test")

        assert fetcher.fetch(right, allowing(right)).body == b"page"
        with pytest.raises(FetchError, match=r"certificate of other\.test belongs to another name"):
            fetcher.fetch(wrong, allowing(wrong))
        assert web.paths == ["/robots.txt", "/"]


@pytest.mark.parametrize("fault", ["has expired", "is not trusted"])
def test_a_bad_certificate_is_named(authority, fetcher, fault):
    if fault == "has expired":
        certificate = authority.issue_cert("site.test", not_after=datetime(2020, 1, 1, tzinfo=UTC))
    else:
        certificate = trustme.CA().issue_cert("site.test")
    with secure_web(certificate) as web:
        url = web.url(host="site.test")
        with pytest.raises(FetchError, match=fault) as caught:
            fetcher.fetch(url, allowing(url))
    assert (caught.value.transient, web.requests) == (False, [])


@pytest.mark.parametrize(
    ("code", "fault"), [(0x800B0101, "has expired"), (0x800B010F, "another name"), (0x800B0109, "is not trusted")]
)
def test_a_certificate_that_windows_refuses_is_named(code, fault):
    error = httpx2.ConnectError("")
    error.__cause__ = ssl.SSLCertVerificationError()
    error.__cause__.verify_code = code
    assert fault in str(explain(error, "site.test", proxied=False))


def test_a_missing_certificate_file_is_named(web, fetcher, monkeypatch, tmp_path):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "missing.pem"))
    url = f"https://127.0.0.1:{web.port}/"
    with pytest.raises(FetchError, match="SSL_CERT_FILE"):
        fetcher.fetch(url, allowing(url))
