"""The screens, in the sidebar's order. Each is imported when it is first shown, which keeps the start quick."""

from importlib import import_module

from desktop.context import Context
from desktop.screen import Screen

# The daily three, then where their work goes, then what is looked after now and then.
SCREENS = (
    "Review",
    "Boards",
    "Pages",
    "Ledger",
    "Publishing",
    "Answers",
    "Catalogue",
    "Sources",
    "Quality",
    "Settings",
)
_TITLES = {"Answers": "AI answers"}


def screen_title(name: str) -> str:
    return _TITLES.get(name, name)


def make_screen(name: str, context: Context) -> Screen:
    """The screen called Pages is `PagesScreen` in `desktop.pages.screen`."""
    screen: Screen = getattr(import_module(f"desktop.{name.lower()}.screen"), f"{name}Screen")(context)
    return screen
