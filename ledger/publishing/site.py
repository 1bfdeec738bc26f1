"""The whole site. It depends on what is sealed, the public ledger and the corrections, and never on the clock."""

from collections.abc import Callable
from pathlib import Path

from core.records.correction import OUTCOME_WORDS
from ledger.publishing.answers_pages import AnswerPages
from ledger.publishing.board_pages import BoardPages
from ledger.publishing.credits import Credits
from ledger.publishing.ledger_pages import write_ledger
from ledger.publishing.pages import RESOURCES, Pages
from ledger.publishing.plan import Plan
from ledger.scoring import collector_paused

NAVIGATION = {
    "Boards": "index.html",
    "Ledger": "ledger/index.html",
    "Method": "method.html",
    "Sources": "sources.html",
    "Corrections": "corrections.html",
}
_COPIED = ("site.css", "lapse.js", "icon.svg", "board.schema.json")


def write_site(plan: Plan, folder: Path, progress: Callable[[str, int, int], object]) -> list[str]:
    """Returns the names of the files written."""
    pages, credits = Pages(folder, plan.manifest, NAVIGATION), Credits(plan.register)
    for name in _COPIED:
        pages.write(name, (RESOURCES / name).read_text(encoding="utf-8").encode())
    boards, answers = BoardPages(pages, plan), AnswerPages(pages, plan.answers, plan.ledger)
    for done, edition in enumerate(plan.editions.values()):
        progress(f"Writing {edition.shown.definition.title}", done, len(plan.editions))
        with collector_paused():
            # `sections` are further parts of a board's page: a template each, with its values.
            credits.note_board(boards.write(edition, sections=answers.write))
    progress("Writing the ledger", 0, 0)
    titles = {board_id: edition.shown.definition.title for board_id, edition in plan.editions.items()}
    with collector_paused():
        write_ledger(pages, plan.ledger, plan.register, titles)
    credits.note_ledger(plan.ledger.rows)

    editions = sorted(plan.editions.values(), key=lambda edition: edition.shown.definition.title.casefold())
    pages.render("index.html", "index.html", editions=editions, rows=len(plan.ledger.rows))
    pages.render("method.html", "method.html")
    pages.render("sources.html", "sources.html", credits=credits.listed())
    pages.render(
        "corrections.html", "corrections.html", corrections=plan.corrections, titles=titles, outcomes=OUTCOME_WORDS
    )
    return pages.written
