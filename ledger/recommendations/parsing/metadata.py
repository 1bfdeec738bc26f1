"""What a page says about itself outside its text: <meta> tags, JSON-LD and microdata."""

import html
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, cast

from ledger.recommendations.parsing.markup import Element, text_of
from ledger.recommendations.parsing.text import as_seen

Node = dict[str, Any]

_ARTICLE_TYPE = re.compile(r"Article|Posting|Review$|Report")
_PRODUCT_TYPE = re.compile(r"/(?:Product|\w+Application)\b")
_AUTHOR_TAGS = ("author", "article:author", "parsely-author", "sailthru.author", "dc.creator", "citation_author")
_PUBLISHED_TAGS = (
    *("article:published_time", "datepublished", "og:published_time", "parsely-pub-date", "pubdate", "publishdate"),
    *("publish-date", "publish_date", "date", "dc.date", "dc.date.issued", "dcterms.created", "sailthru.date"),
)
_MODIFIED_TAGS = ("article:modified_time", "datemodified", "og:updated_time", "dcterms.modified")
_MOST_NODES = 5000
_LONGEST_VALUE = 300


@dataclass(frozen=True, slots=True)
class Metadata:
    titles: tuple[str, ...] = ()  # each tuple is in order of trust
    authors: tuple[tuple[str, ...], ...] = ()
    published: tuple[str, ...] = ()
    modified: tuple[str, ...] = ()
    site_names: tuple[str, ...] = ()
    language_tag: str = ""
    products: tuple[str, ...] = ()  # those that the page lists or reviews
    is_for_subscribers: bool = False
    is_article: bool = False
    is_discussion: bool = False


def read_metadata(root: Element) -> Metadata:
    tags = _meta_tags(root)
    nodes = list(islice(_linked_data(root), _MOST_NODES))
    by_id = {node["@id"]: node for node in nodes if isinstance(node.get("@id"), str) and "name" in node}
    # Only top-level nodes count: the reviews inside a Product are its customers', with their own names and dates.
    articles = [node for node in nodes if any(map(_ARTICLE_TYPE.search, _strings(node.get("@type"))))][:1]
    articles += [node for node in nodes if "WebPage" in _strings(node.get("@type"))][:1]

    def tagged(*names: str) -> list[str]:
        return [tags[name] for name in names if name in tags]

    def stated(key: str) -> list[str]:
        return [value for article in articles for value in _strings(article.get(key))]

    kinds = [kind for node in nodes for kind in _strings(node.get("@type"))]
    kinds += cast("list[str]", root.xpath("//@itemtype"))
    authors = [tuple(_names(article.get("author"), by_id)) for article in articles]
    publishers = [name for article in articles for name in _names(article.get("publisher"), by_id)]
    return Metadata(
        titles=(*tagged("og:title"), *stated("headline"), *_strings(root.findtext("head/title"))),
        authors=(*filter(None, authors), *((name,) for name in tagged(*_AUTHOR_TAGS))),
        published=(*stated("datePublished"), *tagged(*_PUBLISHED_TAGS)),
        modified=(*stated("dateModified"), *tagged(*_MODIFIED_TAGS)),
        site_names=(*tagged("og:site_name", "application-name"), *publishers),
        language_tag=root.get("lang") or next(iter(tagged("content-language", "og:locale")), ""),
        products=(*(name for node in nodes for name in _products(node, by_id)), *_marked_up_products(root)),
        is_for_subscribers=any(str(node.get("isAccessibleForFree")).lower() == "false" for node in articles),
        is_article=any(kind.endswith(("Article", "BlogPosting")) for kind in kinds),
        is_discussion=any(kind.endswith(("DiscussionForumPosting", "QAPage")) for kind in kinds),
    )


def _meta_tags(root: Element) -> dict[str, str]:
    tags: dict[str, str] = {}
    for meta in root.iter("meta"):
        name = meta.get("property") or meta.get("name") or meta.get("itemprop") or meta.get("http-equiv")
        content = as_seen(meta.get("content", "")[:_LONGEST_VALUE])
        if name and content and name.lower() not in tags and not _describes_a_comment(meta):
            tags[name.lower()] = content
    return tags


def _describes_a_comment(meta: Element) -> bool:
    return any(parent.get("itemprop") in ("review", "comment") for parent in islice(meta.iterancestors(), 8))


def _linked_data(root: Element) -> Iterator[Node]:
    for script in root.iter("script"):
        if "ld+json" not in script.get("type", "").lower():
            continue
        try:
            data = json.loads(script.text or "", strict=False)
        except (ValueError, RecursionError):
            continue
        for node in _nodes(data):
            yield node
            yield from _nodes(node.get("@graph"))
            yield from _nodes(node.get("mainEntity"))


def _products(node: Node, by_id: dict[str, Node]) -> Iterator[str]:
    yield from _names(node.get("itemReviewed"), by_id)
    if "ItemList" in _strings(node.get("@type")):
        for entry in _nodes(node.get("itemListElement")):
            yield from _strings(entry.get("name")) or _names(_nodes(entry.get("item")), by_id)


def _marked_up_products(root: Element) -> Iterator[str]:
    """Names in microdata. Each belongs to the nearest item around it, which may be a brand or a customer instead."""
    for attribute in cast("list[Any]", root.xpath("//@itemprop[. = 'name']"))[:_MOST_NODES]:
        name = attribute.getparent()
        item = next((parent for parent in name.iterancestors() if "itemscope" in parent.attrib), None)
        if item is not None and _PRODUCT_TYPE.search(item.get("itemtype", "")):
            yield from _strings(name.get("content") or text_of(name, _LONGEST_VALUE))


def _as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _nodes(value: object) -> list[Node]:
    return [entry for entry in _as_list(value) if isinstance(entry, dict)]


def _strings(value: object) -> list[str]:
    lines = (as_seen(html.unescape(entry[:_LONGEST_VALUE])) for entry in _as_list(value) if isinstance(entry, str))
    return [line for line in lines if line]


def _names(value: object, by_id: dict[str, Node]) -> list[str]:
    nodes = [node if "name" in node else by_id.get(str(node.get("@id")), {}) for node in _nodes(value)]
    return _strings(value) + [name for node in nodes for name in _strings(node.get("name"))]
