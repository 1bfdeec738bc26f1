"""Counts a consensus from the saved CRM and team-chat pages in ../shared, as their labels have it.

Each page is read for real. Its labelled picks are then entered, and every likely duplicate that the labels confirm is
merged. With a folder as its argument, it leaves the workspace there.
"""

import json
import re
import sys
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

from ledger.recommendations.catalogue.duplicates import likely_duplicates
from ledger.recommendations.catalogue.names import find_name, name_key
from ledger.recommendations.consensus.queries import consensus_of
from ledger.recommendations.fields import Fields
from ledger.recommendations.pages.add import add_pages
from ledger.recommendations.pages.listing import read_document
from ledger.recommendations.pages.lists import Wanted
from ledger.recommendations.parsing.document import Span
from ledger.recommendations.review.decide import add_missed
from ledger.recommendations.review.merges import keep_apart, merge
from ledger.worker.runner import Worker
from ledger.workspace.store.tables import Page
from ledger.workspace.workspace import Workspace
from tests.benchmarks.timing import new_workspace, scratch
from tests.support.commands import SHARED
from tests.support.pages import allow

CATEGORIES = {"CRM": "crm", "team chat app": "team (chat|messaging)|slack"}


def labelled_pages():
    for folder in (SHARED / "data/pages", SHARED / "data/corpus"):
        for label in map(json.loads, (folder / "labels.jsonl").read_text("utf-8").splitlines()):
            is_held_back = folder.name == "corpus" and int(label["file"][1:4]) % 4 == 0
            about = f"{label.get('category')} {urlsplit(label['url']).path}".lower()
            for category, pattern in CATEGORIES.items():
                if re.search(pattern, about) and not is_held_back:
                    yield category, label, next(folder.rglob(label["file"]))


def enter_page(workspace, category, label, file):
    host = urlsplit(label["url"]).hostname
    allow(workspace.root, f"https://{host}/", host.removeprefix("www."))
    [page_id] = add_pages(workspace, [Wanted(label["url"], file)]).page_ids
    Worker(workspace).drain()
    with workspace.database.read() as session:
        page = session.get_one(Page, page_id)
    blocks = read_document(workspace, page.capture_id).blocks
    for pick in label["recommended"]:
        places = ((block, name) for name in (pick["product"], *pick["aliases"]) for block in blocks)
        span = next(Span(block.number, *found) for block, name in places if (found := find_name(block.text, name)))
        fields = replace(Fields.blank(page), product=pick["product"], category=category, rank=pick.get("rank"))
        add_missed(workspace, page_id, page.capture_id, span, "The labels", fields)


def main(folder):
    pages = list(labelled_pages())
    same = [
        {*map(name_key, (pick["product"], *pick["aliases"]))} for _, label, _ in pages for pick in label["recommended"]
    ]
    with Workspace(new_workspace(folder)) as workspace:
        for page in pages:
            enter_page(workspace, *page)
        while pairs := likely_duplicates(workspace, "product"):
            names = pairs[0].other.name, pairs[0].fuller.name
            is_same = any({*map(name_key, names)} <= each for each in same)
            print((merge if is_same else keep_apart)(workspace, "product", *names, "The labels"))
        for found in consensus_of(workspace, None):
            print(f"\n{found.category}: {found.headline} {found.dissent}")
            for each in found.products:
                own = [f"{owner}'s own" for owner, voice in each.voices.items() if voice.is_own_product]
                if each.picked_by > 1 or own:
                    print(f"    {each.product}: {each.picked_by} of {len(found.owners)}", *own, sep="; ")


if __name__ == "__main__":
    with scratch() as place:
        main(Path(sys.argv[1]) if sys.argv[1:] else place / "workspace")
