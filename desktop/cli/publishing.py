"""Commands that publish boards, and check what was published."""

from collections.abc import Callable

COMMANDS: tuple[Callable[..., None], ...] = ()
