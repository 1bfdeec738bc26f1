"""Network failures, put in words."""

import ssl
from collections.abc import Iterator

import httpx2

from allowlist.errors import FetchError

# OpenSSL's X509_V_ERR codes, and the CERT_E codes of Windows, which checks certificates itself.
_CERTIFICATE_FAULTS = {
    9: "is not valid yet",
    10: "has expired",
    62: "belongs to another name",
    64: "belongs to another name",
    0x800B0101: "has expired, or is not valid yet",
    0x800B010F: "belongs to another name",
}


def out_of_time(host: str, seconds: float) -> FetchError:
    return FetchError(f"{host} took too long: the time limit for a page is {seconds:g} seconds.", transient=True)


def is_unreachable(error: Exception) -> bool:
    """Did this fail before anything answered, so that another address of the same host may do better?"""
    return isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout) and not any(
        isinstance(cause, ssl.SSLError) for cause in _causes(error)
    )


def explain(error: httpx2.HTTPError, host: str, *, proxied: bool) -> FetchError:
    if is_unreachable(error):
        return _unreachable(error, f"The proxy for {host}" if proxied else host)
    for cause in _causes(error):
        if isinstance(cause, ssl.SSLCertVerificationError):
            fault = _CERTIFICATE_FAULTS.get(getattr(cause, "verify_code", 0), "is not trusted by this computer")
            return FetchError(f"The security certificate of {host} {fault}.")
    match error:
        case httpx2.ConnectError():
            hung_up = any(isinstance(cause, ssl.SSLEOFError) for cause in _causes(error))
            return FetchError(f"A secure connection to {host} could not be set up.", transient=hung_up)
        case httpx2.ProxyError():
            status = str(error).partition(" ")[0]
            problem = "asks for a login" if status == "407" else f"would not connect to {host}"
            return FetchError(f"The proxy {problem} (HTTP {status}).", transient=status.startswith("5"))
        case httpx2.DecodingError():
            return FetchError(f"{host} sent a compressed reply that is damaged.")
        case httpx2.RemoteProtocolError():
            return FetchError(f"{host} sent an incomplete or unreadable reply.", transient=True)
        case _:
            return FetchError(f"The connection to {host} was lost.", transient=True)


def _unreachable(error: httpx2.HTTPError, server: str) -> FetchError:
    if any(isinstance(cause, ConnectionRefusedError) for cause in _causes(error)):
        return FetchError(f"{server} refused the connection; its server may be down.", transient=True)
    return FetchError(f"{server} could not be reached; its server or the network may be down.", transient=True)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__
