"""The one error that users are meant to see."""


class Refusal(Exception):
    """An action was not done, and nothing changed. The message names the cause in plain words."""
