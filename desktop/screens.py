"""The screens, in the sidebar's order. Each is imported when it is first shown, which keeps the start quick."""

from desktop.context import Context
from desktop.screen import Screen

# In the order of the work. The last group is looked after now and then, and stands apart.
GROUPS = {
    "Check": ("Pages", "Review"),
    "Know": ("Ledger", "Boards", "Answers"),
    "Publish": ("Publishing",),
    "Set up": ("Catalogue", "Sources", "Quality", "Settings"),
}
SCREENS = tuple(name for names in GROUPS.values() for name in names)
_TITLES = {"Answers": "AI answers"}


def screen_title(name: str) -> str:
    return _TITLES.get(name, name)


def make_screen(name: str, context: Context) -> Screen:
    match name:
        case "Review":
            from desktop.review.screen import ReviewScreen

            return ReviewScreen(context)
        case "Boards":
            from desktop.boards.screen import BoardsScreen

            return BoardsScreen(context)
        case "Pages":
            from desktop.pages.screen import PagesScreen

            return PagesScreen(context)
        case "Ledger":
            from desktop.ledger.screen import LedgerScreen

            return LedgerScreen(context)
        case "Publishing":
            from desktop.publishing.screen import PublishingScreen

            return PublishingScreen(context)
        case "Answers":
            from desktop.ai_answers.screen import AnswersScreen

            return AnswersScreen(context)
        case "Catalogue":
            from desktop.catalogue.screen import CatalogueScreen

            return CatalogueScreen(context)
        case "Sources":
            from desktop.sources.screen import SourcesScreen

            return SourcesScreen(context)
        case "Quality":
            from desktop.quality.screen import QualityScreen

            return QualityScreen(context)
        case "Settings":
            from desktop.settings.screen import SettingsScreen

            return SettingsScreen(context)
    raise LookupError(name)
