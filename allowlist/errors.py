"""Why a page was not fetched, in words that can be shown as they are."""


class FetchError(Exception):
    """A page was not fetched. `str(error)` is a plain sentence that names the cause.

    `transient` says that trying later may work; `retry_after` is how many seconds to leave first, where known.
    `status` is that of the site's reply, if there was one.
    """

    def __init__(
        self, message: str, *, transient: bool = False, retry_after: float | None = None, status: int | None = None
    ) -> None:
        super().__init__(message)
        self.transient = transient
        self.retry_after = retry_after
        self.status = status


class Gone(FetchError):
    """The site says that there is no such page."""


class TooLarge(FetchError):
    """The page is there, and passes the limit on size."""


class Refused(FetchError):
    """A rule stopped the request before it was made: the policy, robots.txt, the address or a malformed URL."""


class NotAllowed(Refused):
    """No site on the allowlist covers the URL."""
