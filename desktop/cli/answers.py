"""Commands that put questions to models about a board."""

from collections.abc import Callable

COMMANDS: tuple[Callable[..., None], ...] = ()
