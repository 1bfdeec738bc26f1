"""The system's proxy settings."""

from urllib.request import getproxies, proxy_bypass

import httpx2

from allowlist.addresses import names_loopback
from allowlist.errors import FetchError
from allowlist.urls import Url


def proxy_for(url: Url) -> httpx2.Proxy | None:
    """The proxy to reach `url` through, or None to connect directly."""
    proxies = getproxies()
    setting = proxies.get(url.scheme) or proxies.get("all")
    # To a proxy, loopback would mean the proxy's own machine.
    if not setting or names_loopback(url.host) or proxy_bypass(url.authority):
        return None
    # The setting may hold a password, so no message repeats it.
    if setting.lower().startswith("socks"):
        raise FetchError("This computer is set to use a SOCKS proxy; only HTTP and HTTPS proxies are supported.")
    try:
        return httpx2.Proxy(setting if "://" in setting else f"http://{setting}")
    except (ValueError, httpx2.InvalidURL):
        raise FetchError("This computer's proxy setting is not a valid address.") from None
