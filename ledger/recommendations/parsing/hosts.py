"""What a URL says of who publishes it."""

import re
from urllib.parse import urlsplit

_SECOND_LEVEL = frozenset({"co", "com", "org", "net", "ac", "gov"})
_PADDING = re.compile(r"^(?:get|try|use|join|meet|with)(?=\w{4})|(?<=\w{4})(?:hq|app)$")


def bare_host(url: str) -> str:
    """Without "www.". Empty for a relative or broken URL."""
    try:
        return (urlsplit(url).hostname or "").removeprefix("www.")
    except ValueError:
        return ""


def domain_name(host: str) -> str:
    """The "aster" of blog.aster.co.uk."""
    labels = host.split(".")[:-1]
    if len(labels) > 1 and labels[-1] in _SECOND_LEVEL:
        labels.pop()
    return labels[-1] if labels and not labels[-1].isdigit() else ""


def unpadded(domain: str) -> str:
    """Makers whose name was taken add a word to it: getaster.example, asterhq.example."""
    return _PADDING.sub("", domain)
