"""Invented pages, and short ways to bring them as far as a test needs."""

import html
import itertools

from ledger.recommendations.pages.add import add_pages
from ledger.recommendations.pages.listing import list_pages
from ledger.recommendations.pages.lists import Wanted
from ledger.recommendations.readers.requests import Request, pages_to_read, request_extraction
from ledger.recommendations.review.listing import queue_json, rows_json
from ledger.recommendations.review.queue_reader import QueueReader
from ledger.worker.runner import Worker
from ledger.workspace.sites import Allowance, allow_all

SITE = "https://reviews.example/"
KETTLES = {
    "Aster Boil 2": "We recommend the Aster Boil 2 for most kitchens. It has a quiet element.",
    "Birchline K7": "The Birchline K7 is our budget pick. Its handle stays cool.",
    "Dunmoor D5": "We recommend the Dunmoor D5 for big families. It holds two litres.",
}
_AWARDS = ("Best overall", "Best budget kettle", "Best for families", "Also great")


def article(body, title="The best electric kettles", head="", attributes='lang="en"'):
    return f"""<!doctype html><html {attributes}><head><meta charset="utf-8"><title>{title}</title>{head}</head><body>
    <article><h1>{title}</h1>
    <p class="byline">By <a rel="author">Tamsin Example</a>, <time datetime="2026-03-04">4 March 2026</time></p>
    {body}</article></body></html>"""


def round_up(picks=KETTLES, extra="", **page):
    sections = (
        f"<h2>{award}: {html.escape(name)}</h2><p>{html.escape(text)}</p>"
        for award, (name, text) in zip(itertools.cycle(_AWARDS), picks.items())
    )
    intro = "<p>We boiled a great deal of water over six weeks, and timed and listened to every boil.</p>"
    return article(intro + "".join(sections) + extra, **page)


def allow(root, url=SITE, source="reviews", rights="attribution"):
    allow_all(root, [Allowance(url, source, rights)])


def add_saved(workspace, content, path="kettles"):
    """Adds a saved copy, and has it read into blocks. Returns the page."""
    allow(workspace.root)
    file = workspace.root.parent / f"{path}.html"
    file.write_text(content, encoding="utf-8")
    added = add_pages(workspace, [Wanted(SITE + path, file)])
    Worker(workspace).drain()
    return list_pages(workspace, added.page_ids)[0]


def extract(workspace, *, again=False, despite_canary=False, **settings):
    request = Request(settings=workspace.settings.changed(**settings), despite_canary=despite_canary)
    request_extraction(workspace, pages_to_read(workspace, again=again), request)
    Worker(workspace).drain()
    return list_pages(workspace)


def proposed(workspace, content=None, path="kettles"):
    """Takes a page as far as the queue. Returns the proposals' ids by product."""
    add_saved(workspace, content or round_up(), path)
    extract(workspace)
    return {product: entry["id"] for product, entry in queue(workspace).items()}


def queue(workspace):
    return {entry["product"]: entry for entry in queue_json(workspace)}


def rows(workspace):
    return {row["product"]: row for row in rows_json(workspace)}


def pages_to_check(workspace, wanted):
    return QueueReader(workspace).read(wanted)
