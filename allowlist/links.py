"""A URL as it may be shown to the public: without whatever tracks a visitor or lets one in."""

import re
from urllib.parse import unquote_plus

_PARTS = re.compile(
    r"(?P<scheme>[^/?#]*//)?(?:[^/?#]*@)?(?P<path>[^?#]*)(?:\?(?P<query>[^#]*))?(?:#(?P<fragment>.*))?", re.S
)
_PATH_PARAMETER = re.compile(r";[^/;=]+=[^/;]*")  # as in ;jsessionid=…
# The names by which sites tell one page from another.
_NAMES_A_PAGE = re.compile(
    r"[fpqtv]|id|pg|paged?|start|title|slug|name|lang|hl|option|view|cat|category|asin|sku|plan|region|currency"
    r"|(?:page|post|article|story|topic|thread|item|product|news|cat|show)_?(?:id|topic)?",
    re.IGNORECASE,
)
_TRACKS_OR_ADMITS = re.compile(
    r"utm_|clid|^mc_|^_|^ref|^aff|^tag$|^[su]id$|^s$|^k$|^pwd?$|source|campaign|medium|click|track|partner|share|gift|user"
    r"|mail|member|subscr|token|key|secret|auth|sess|sig|pass|pin|otp|code|nonce|ticket|cred|expir|access|invit|login",
    re.IGNORECASE,
)
_PLAIN_VALUE = re.compile(r"\d{0,9}|[a-z]{1,15}(?:[-_ ](?:[a-z]{1,15}|\d{1,4}))+")  # a number, or words


def public_link(url: str) -> str:
    """A parameter stays only if it plainly says which page is meant. Any text may be given."""
    parts = _PARTS.fullmatch(url.strip())
    assert parts  # every part of the pattern is optional
    query = "&".join(filter(_is_public, re.split("[&;]", parts["query"] or "")))
    fragment = parts["fragment"] if parts["fragment"] and "=" not in parts["fragment"] else ""
    start = (parts["scheme"] or "") + _PATH_PARAMETER.sub("", parts["path"])
    return start + (f"?{query}" if query else "") + (f"#{fragment}" if fragment else "")


def _is_public(parameter: str) -> bool:
    name, equals, value = map(unquote_plus, parameter.partition("="))
    if not equals:
        return bool(name and _PLAIN_VALUE.fullmatch(name))
    if _NAMES_A_PAGE.fullmatch(name):
        return len(value) < 20 or bool(_PLAIN_VALUE.fullmatch(value))
    return not _TRACKS_OR_ADMITS.search(name) and bool(_PLAIN_VALUE.fullmatch(value))
