"""The certificates that this computer trusts."""

import os
import ssl
import threading

import httpx2

from allowlist.errors import FetchError

# On Windows and macOS a context is locked for a whole handshake: shared, one slow host would stall the rest.
_per_thread = threading.local()


def tls_context(scheme: str) -> ssl.SSLContext:
    if scheme == "http":
        return ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # Unused, but httpx would load every certificate for it.
    contexts: dict[str | None, ssl.SSLContext] = vars(_per_thread).setdefault("contexts", {})
    file = os.environ.get("SSL_CERT_FILE")
    if file not in contexts:
        try:
            contexts[file] = httpx2.create_ssl_context()
        except OSError as error:
            raise FetchError("This computer's trusted certificates cannot be read; check SSL_CERT_FILE.") from error
    return contexts[file]
