"""A published board's links, which carry no token or tracking parameter."""

from functools import lru_cache

from allowlist.links import public_link
from core.engine.published import Json
from core.records.snapshot import Snapshot
from core.records.source import Source

_public_link = lru_cache(maxsize=4096)(public_link)  # rows share links, and each is looked at again once sealed


def make_links_public(result: Json) -> None:
    for row in _linked_rows(result):
        row["source_url"] = _public_link(row["source_url"])


def has_private_links(snapshot: Snapshot) -> bool:
    """Whether it was sealed with a link that may hold a token."""
    return any(source != with_public_links(source) for source in snapshot.sources.values()) or any(
        _public_link(row["source_url"]) != row["source_url"] for row in _linked_rows(snapshot.result)
    )


def with_public_links(source: Source) -> Source:
    tolerances = {
        metric: each.model_copy(update={"url": each.url and public_link(each.url)})
        for metric, each in source.tolerances.items()
    }
    return source.model_copy(update={"url": source.url and public_link(source.url), "tolerances": tolerances})


def _linked_rows(result: Json) -> list[Json]:
    offers = [offer for product in result["products"] for offer in product["offers"]]
    return [row for row in (*result["evidence"], *offers) if row["source_url"]]
