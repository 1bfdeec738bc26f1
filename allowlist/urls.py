"""One spelling for each URL, so that what is matched is exactly what is requested.

The parser is deliberately narrow: where programs disagree about what a URL means, the URL is refused.
"""

import re
import string
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address
from urllib.parse import quote

import idna

from allowlist.errors import Refused

MAX_URL_LENGTH = 8000  # The least that RFC 9110 asks servers to accept.

_DEFAULT_PORTS = {"http": 80, "https": 443}
_UNRESERVED = frozenset(string.ascii_letters + string.digits + "-._~")

_URL = re.compile(r"(?P<scheme>https?)://(?P<authority>[^/?#]*)(?P<path>[^?#]*)(?:\?(?P<query>[^#]*))?", re.I | re.A)
_AUTHORITY = re.compile(r"(?P<host>\[[^\]]*\]|[^:]*)(?::(?P<port>[0-9]{0,5}))?")
_LABEL = re.compile(r"[a-z0-9_-]{1,63}")
_NUMERIC_LABEL = re.compile(r"[0-9]+|0x[0-9a-f]*")
_CONTROL_OR_SURROGATE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_ESCAPE_OR_UNSAFE = re.compile(r"%([0-9A-Fa-f]{2})|[^A-Za-z0-9\-._~!$&'()*+,;=:@/?\[\]]")


@dataclass(frozen=True, slots=True)
class Url:
    """A normalised URL in parts. `host` is ASCII, without brackets; `port` is None where it is the default."""

    scheme: str
    host: str
    port: int | None
    path: str
    query: str

    @property
    def authority(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return host if self.port is None else f"{host}:{self.port}"

    @property
    def origin(self) -> str:
        return f"{self.scheme}://{self.authority}"

    def __str__(self) -> str:
        return self.origin + self.path + (f"?{self.query}" if self.query else "")


def normalise(url: str) -> str:
    """The one spelling of `url`, without its fragment. Raises Refused if it is not a plain web address."""
    return str(parse(url))


def host_of(url: str) -> str:
    """The normalised host of `url`, with no port or brackets."""
    return parse(url).host


def parse(url: str) -> Url:
    """`normalise`, in parts."""
    url = url.strip()
    _check_length(url)
    if _CONTROL_OR_SURROGATE.search(url):
        raise Refused("The URL contains a line break or another control character.")
    parts = _URL.match(url)
    if parts is None:
        raise Refused("The URL must begin with https:// or http://.")
    if "\\" in parts["authority"] + parts["path"]:
        raise Refused("The URL contains a backslash, which different programs read differently.")
    if "@" in parts["authority"]:
        raise Refused("The URL contains a user name; pages that need a login are not fetched.")

    scheme = parts["scheme"].lower()
    host, port = _host_and_port(parts["authority"])
    parsed = Url(
        scheme=scheme,
        host=host,
        port=None if port == _DEFAULT_PORTS[scheme] else port,
        path=_normalise_path(parts["path"]),
        query=_normalise_escapes(parts["query"] or ""),
    )
    _check_length(str(parsed))  # Escaping makes it longer.
    return parsed


def without_dot_segments(segments: Iterable[str]) -> list[str]:
    """Path segments with "." and ".." applied."""
    kept: list[str] = []
    for segment in segments:
        if segment == "..":
            del kept[-1:]
        elif segment != ".":
            kept.append(segment)
    return kept


def _check_length(url: str) -> None:
    if len(url) > MAX_URL_LENGTH:
        raise Refused(f"The URL is longer than {MAX_URL_LENGTH:,} characters.")


def _host_and_port(authority: str) -> tuple[str, int | None]:
    parts = _AUTHORITY.fullmatch(authority)
    if parts is None or (parts["port"] and not 0 < int(parts["port"]) < 65536):
        raise Refused("The URL's port must be a number from 1 to 65535.")
    try:
        host = _normalise_host(parts["host"])
    except ValueError:  # idna and ipaddress both raise subclasses of it.
        raise Refused("The URL has no valid host name or address.") from None
    return host, int(parts["port"]) if parts["port"] else None


def _normalise_host(host: str) -> str:
    if host.startswith("[") and host.endswith("]"):
        address = IPv6Address(host[1:-1])
        if address.scope_id:
            raise ValueError("an address with a zone means something on one machine only")
        # Python versions print mapped addresses differently, and URLs are stored.
        return f"::ffff:{address.ipv4_mapped}" if address.ipv4_mapped else str(address)

    name = (host.lower() if host.isascii() else idna.encode(host, uts46=True).decode("ascii")).removesuffix(".")
    labels = name.split(".")
    if len(name) > 253 or not all(_LABEL.fullmatch(label) for label in labels):
        raise ValueError("not a host name")
    if _NUMERIC_LABEL.fullmatch(labels[-1]):
        # Resolvers read 2130706433, 0x7f.1 and 0177.0.0.1 as addresses. Only four plain decimals get through here.
        return str(IPv4Address(name))
    return name


def _normalise_path(path: str) -> str:
    # Escapes come first, because %2e%2e is a dot segment too.
    segments = _normalise_escapes(path).split("/")[1:]
    if segments and segments[-1] in (".", ".."):
        segments.append("")
    return "/" + "/".join(without_dot_segments(segments))


def _normalise_escapes(text: str) -> str:
    def respell(match: re.Match[str]) -> str:
        if match[1] is None:
            return quote(match[0], safe="")
        character = chr(int(match[1], 16))
        return character if character in _UNRESERVED else match[0].upper()

    return _ESCAPE_OR_UNSAFE.sub(respell, text)
