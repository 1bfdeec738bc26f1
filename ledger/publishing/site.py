"""The whole site. It depends on what is sealed, the public ledger and the corrections, and never on the clock."""

from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

from core.engine.names import Names
from core.records.correction import OUTCOME_WORDS
from ledger.boards.scoring import collector_paused
from ledger.publishing.answers_pages import AnswerPages
from ledger.publishing.board_pages import BoardPages
from ledger.publishing.credits import Credits
from ledger.publishing.directory import Directory
from ledger.publishing.history import KIND_WORDS
from ledger.publishing.ledger_pages import IndexEntry, LedgerPages
from ledger.publishing.pages import RESOURCES, Pages
from ledger.publishing.plan import PublicationPlan
from ledger.publishing.product_pages import write_products

NAVIGATION = {
    "Boards": "index.html",
    "Products": "products/index.html",
    "Reviewers": "ledger/index.html",
    "Method": "method.html",
    "Search": "search.html",
}
_COPIED = ("site.css", "lapse.js", "search.js", "icon.svg", "board.schema.json")


def write_site(plan: PublicationPlan, folder: Path, progress: Callable[[str, int, int], object]) -> list[str]:
    """Returns the names of the files written."""
    pages, credits = Pages(folder, plan.manifest, NAVIGATION), Credits(plan.register)
    for name in _COPIED:
        pages.write(name, (RESOURCES / name).read_text(encoding="utf-8").encode())
    definitions = {board_id: on_site.shown.definition for board_id, on_site in plan.boards.items()}
    titles = {board_id: each.title for board_id, each in definitions.items()}
    with collector_paused():
        directory = Directory(definitions.values(), plan.ledger.rows, plan.answers.names)
    boards, answers = BoardPages(pages, plan, directory), AnswerPages(pages, plan.answers, plan.ledger, directory)
    for done, on_site in enumerate(plan.boards.values()):
        progress(f"Writing {on_site.shown.definition.title}", done, len(plan.boards))
        with collector_paused():
            # `sections` are further parts of a board's page: a template each, with its values.
            credits.note_board(boards.write(on_site, sections=answers.write))
    progress("Writing the ledger", 0, 0)
    with collector_paused():
        ledger = LedgerPages(pages, plan, directory, titles)
        categories, jobs = ledger.write()
        products: list[IndexEntry] = []
        for listed in write_products(pages, directory, boards.showings, plan.ledger, ledger):
            if len(products) % 250 == 0:
                progress("Writing the products", 0, 0)
            products.append(listed)
    credits.note_ledger(plan.ledger)

    boards_by_title = sorted(plan.boards.values(), key=lambda on_site: on_site.shown.definition.title.casefold())
    verdicts = [
        IndexEntry(
            titles[each.board_id],
            f"boards/{quote(each.board_id)}/index.html",
            each.shown.result["sentence"],
            [each.shown.definition.job],
        )
        for each in boards_by_title
    ]
    everything = {"Boards": verdicts, "Categories": categories, "Products": products, "Other jobs": jobs}
    pages.render("index.html", "index.html", boards=boards_by_title, categories=categories, rows=len(plan.ledger.rows))
    pages.render("products/index.html", "products.html", products=products)
    pages.render("search.html", "search.html", everything=everything)
    pages.render("method.html", "method.html")
    pages.render("sources.html", "sources.html", credits=credits.listed())
    pages.render(
        "corrections.html",
        "corrections.html",
        corrections=plan.corrections,
        own=boards.corrections,
        kinds=KIND_WORDS,
        titles=titles,
        names={board_id: Names(each) for board_id, each in definitions.items()},
        outcomes=OUTCOME_WORDS,
        named=plan.manifest.named_checkers,
    )
    pages.write_sitemap()
    return pages.written
