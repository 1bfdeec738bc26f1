"""Ways for an action to end early that are no fault of the code."""

from core.files.system_errors import cause_of


class Refusal(Exception):
    """An action was not done, and nothing changed. The message names the cause in plain words."""


class Cancelled(Exception):
    """A person stopped the work."""


def explain(error: Refusal | OSError) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename2 or error.filename}: {cause_of(error)}." if error.filename else f"{error.strerror}."
    return str(error)
