"""The screens, in the sidebar's order. Each is imported when it is first shown, which keeps the start quick."""

from importlib import import_module

from desktop.context import Context
from desktop.screen import Screen

SCREENS = (
    "Review",
    "Boards",
    "Pages",
    "Ledger",
    "Answers",
    "Catalogue",
    "Sources",
    "Quality",
    "Publishing",
    "Settings",
)


def make_screen(name: str, context: Context) -> Screen:
    """The screen called Pages is `PagesScreen` in `desktop.pages.screen`."""
    screen: Screen = getattr(import_module(f"desktop.{name.lower()}.screen"), f"{name}Screen")(context)
    return screen
