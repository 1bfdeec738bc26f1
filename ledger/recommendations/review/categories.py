"""Gives rows a category or a use: many at once, or page by page where they have none."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from sqlalchemy import func
from sqlmodel import col, select

from core.text import counted
from ledger.errors import Refusal
from ledger.recommendations.catalogue.entries import list_entries
from ledger.recommendations.catalogue.likeness import singular, topic_words
from ledger.recommendations.fields import FIELDS, Fields
from ledger.recommendations.review.journal import deciding
from ledger.recommendations.review.rows import enter_row, row_in_force, set_on_rows, set_page_fields
from ledger.workspace.store.tables import Page, Row
from ledger.workspace.workspace import Workspace

MOST_AT_ONCE = 2000  # rows; colleagues cannot decide while one decision is being written
_LACKING = (col(Row.category_id).is_(None), col(Row.in_force).is_not(False))
_PURPOSE = re.compile(r"\s+(?:for|under|with|if|to|on|in|of)\s.*", re.IGNORECASE)
_RANKING = re.compile(r"\b(?:best|budget|cheap|premium|upgrade|value|luxury|affordable|free|overall) ", re.IGNORECASE)
_TOPIC = re.compile(r"\b(?:best|top) (?:\d+ )?((?:(?!20\d\d)[\w'’-]+ ?){1,6})", re.IGNORECASE)
_NO_CATEGORY = re.compile(r"\b(?:alternatives?|competitors?|vs|versus|general use)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Uncategorised:
    page_id: int
    title: str
    products: list[str]
    jobs: list[str]
    suggestion: str  # may be empty


def set_on_many(
    workspace: Workspace, row_ids: Collection[int], name: Literal["category", "use"], value: str, checker: str
) -> str:
    """As one decision. An empty value takes theirs away."""
    check_how_many(row_ids, name)
    tidy, changed = FIELDS[name].tidied(value), 0
    with deciding(workspace, checker, "regroup") as step:
        for row_id in sorted(set(row_ids)):
            row = row_in_force(step.session, row_id)
            if getattr(was := Fields.of(row, row), name) != tidy:
                enter_row(step, row, was.with_stored({name: tidy}).following(was), supersedes=row)
                changed += 1
        if not changed:
            raise Refusal("Nothing was changed.")
        rows = counted(changed, "row")
        step.summary = f"Gave {rows} the {name} “{tidy}”" if tidy else f"Took the {name} from {rows}"
        return step.summary


def check_how_many(row_ids: Collection[int], name: str) -> None:
    if len(row_ids) > MOST_AT_ONCE:
        raise Refusal(f"One decision can change {MOST_AT_ONCE:,} rows. To rename a {name}, use the Catalogue.")


def count_uncategorised(workspace: Workspace) -> int:
    with workspace.database.read() as session:
        return session.exec(select(func.count()).where(*_LACKING)).one()


def next_uncategorised(workspace: Workspace, after: int = 0) -> tuple[Uncategorised | None, int]:
    """The next page that has such rows, and how many pages do, itself included."""
    with workspace.database.read() as session:
        page_ids = session.exec(select(Row.page_id).where(*_LACKING, Row.page_id > after).distinct()).all()
        if not page_ids:
            return None, 0
        page = session.get_one(Page, min(page_ids))
        rows = session.exec(select(Row.product, Row.job).where(*_LACKING, Row.page_id == page.id)).all()
    products, jobs = [product for product, _ in rows], [job for _, job in rows if job]
    known = {name: entry.name for entry in list_entries(workspace, "category") for name in (entry.name, *entry.aliases)}
    suggestion = page.category or suggest_category(page.title or "", jobs, known)
    return Uncategorised(page.id, page.title or page.url, products, [*dict.fromkeys(jobs)], suggestion), len(page_ids)


def suggest_category(title: str, jobs: Sequence[str], known: dict[str, str]) -> str:
    """A category already in use, if the jobs or the title name it; else what most jobs end in, or the title ranks."""
    heads = [_RANKING.sub("", _PURPOSE.sub("", job)).split() for job in jobs if not _NO_CATEGORY.search(job)]
    endings = Counter(" ".join([*words[n:-1], singular(words[-1])]) for words in heads for n in range(len(words)))
    shared = [ending for ending, times in endings.items() if 2 * times > len(heads)]
    own = max(shared, key=len, default="") or _in_title(title)
    for said in (own, _PURPOSE.sub("", title)):
        if named := [name for name in known if topic_words(name) and topic_words(name) <= topic_words(said)]:
            return known[max(named, key=lambda name: len(topic_words(name)))]
    return own


def _in_title(title: str) -> str:
    topic = _TOPIC.search(title)
    if topic is None or _NO_CATEGORY.search(topic[1]):
        return ""
    words = [word.lower() if word.istitle() else word for word in _RANKING.sub("", _PURPOSE.sub("", topic[1])).split()]
    return " ".join([*words[:-1], *map(singular, words[-1:])])


def categorise_page(workspace: Workspace, page_id: int, category: str, checker: str) -> str:
    """Its rows keep their jobs, and one that has a category of its own keeps that."""
    if not (tidy := FIELDS["category"].tidied(category)):
        raise Refusal("Name the kind of product that this page is about.")
    with deciding(workspace, checker, "correct_page") as step:
        page = step.session.get_one(Page, page_id)
        fields = replace(Fields.blank(page), category=tidy)
        set_page_fields(step, page, fields)
        set_on_rows(step, page, fields, ["category"], Fields())  # a later reading may have given only the page one
        if not step.changes:
            raise Refusal("Nothing was changed.")
        step.page_id, step.summary = page_id, f"Gave {page.title or page.url} the category “{tidy}”"
        return step.summary
