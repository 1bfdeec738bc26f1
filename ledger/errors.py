"""Ways for an action to end early that are no fault of the code."""


class Refusal(Exception):
    """An action was not done, and nothing changed. The message names the cause in plain words."""


class Cancelled(Exception):
    """A person stopped the work."""
