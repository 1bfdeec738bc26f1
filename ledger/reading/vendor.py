"""Notices when the site that compares products also offers one of them."""

import re
from urllib.parse import urlsplit

from ledger.reading.document import Signal
from ledger.reading.layout import Layout, Passage
from ledger.reading.metadata import Metadata
from ledger.reading.text import any_of, phrases, squashed
from ledger.reading.zones import Zone

_COMPARES = phrases(
    r"best\w*, top, alternativ\w+, vs, versus, compar\w+, competitors, tools, apps, software, guide, picks, choose",
    r"vergleich, meilleure?s?, mejore?s?, miglior[ei], melhor(?:es)?, najlepsz\w+, bästa",
)
_SELLS_A_SERVICE = phrases(
    r"pricing, free trial, (?:book|request|get|schedule) a demo, (?:try|start) (?:\w+ )?(?:for )?free, get started",
    "contact sales, preise, tarifs, precios, prezzi, kostenlos testen, essai gratuit",
)
_OWN_PRODUCT = phrases(
    r"our (?:very )?own (?:product|tool|app|software|platform|service), (?:is|it['’]s) our (?:product|tool|app)",
    r"we['’]re (?:a (?:little|bit) )?biased, we (?:may|might) be (?:a (?:little|bit) )?biased, unser eigenes produkt",
    "unsere eigene (?:software|app|lösung), notre propre (?:produit|outil|logiciel)",
    "nuestr[oa] propi[oa] (?:producto|app)",
)
# What a maker says just before its product's name, and a publisher does not say before its own.
_PITCH = re.compile(
    any_of(
        "we (?:built|created|developed|designed), free trial of, demo of, (?:sign up for|get started with|switch to)"
    )
    + r" (\w+)( \w+)?",
    re.IGNORECASE,
)
# Far cheaper to look for than the two patterns above.
_FIRST_PERSON_OR_PITCH = re.compile(r"our |we |biased|eigene|prop[ri]|trial|demo|sign up|started|switch")
# Makers whose name was taken add a word to it: getaster.example, asterhq.example.
_DOMAIN_PADDING = re.compile(r"^(?:get|try|use|join|meet)(?=\w{4})|(?<=\w{4})(?:hq|app)$")
_SPACING = re.compile(r"\W+")
_OWN_SHOP = re.compile(r"/(?:products?|produkte?|produits?)/[^/]")
_CART = re.compile(r"/(?:cart|basket|warenkorb|panier)\b")
_ENTRY_PARTS = re.compile(r"^\W*\d+\W+|: | [-–—|] | \(|, ")
_ABOUT_THE_SITE = phrases(
    r"\w+['’]s, verdict, score, rating, picks?, team, newsletter, recommends, awards?, review, tests?, deals"
)
_SECOND_LEVEL_SUFFIXES = frozenset({"co", "com", "org", "net", "ac", "gov"})
_FEWEST_MENTIONS = 3


def find_vendor_author(layout: Layout, article: list[int], metadata: Metadata, title: str, url: str) -> Signal | None:
    passages = [layout.passages[index] for index in article]
    if not _COMPARES.search(title) and not title[:1].isdigit():
        return None
    host = _host(url)
    names = (*metadata.site_names, _domain_name(host), _DOMAIN_PADDING.sub("", _domain_name(host)))
    brands = {brand for name in names if len(brand := squashed(name)) >= 3}
    unspaced = ((passage, _SPACING.sub("", passage.text.casefold())) for passage in passages)
    naming = [passage for passage, text in unspaced if any(brand in text for brand in brands)]
    if entry := _own_entry(naming, brands):
        return Signal("vendor_author", f"“{entry}” is listed on the page and shares the site's name")
    if any(_speaks_as_the_maker(passage.text, brands) for passage in passages):
        return Signal("vendor_author", "The page speaks of a product as its publisher's own")

    inside = set(article)
    links = [region for region in layout.regions if region.element.tag == "a" and region.end > region.start]
    mentions = sum(not brands.isdisjoint(_possible_names(passage.text)) for passage in naming)
    sells = mentions >= _FEWEST_MENTIONS and any(
        _SELLS_A_SERVICE.search(passage.text[:200])
        for index, passage in enumerate(layout.passages)
        if index not in inside and passage.zone is not Zone.ADVERT and passage.linked > 0.5
    )
    if sells:
        return Signal("vendor_author", f"The site offers a product, and the article names it in {mentions} places")
    targets = {link.element.get("href", "") for link in links if link.start in inside}
    goods = [target for target in targets if _OWN_SHOP.search(target) and _host(target) in ("", host)]
    if goods and any(_CART.search(region.element.get("href", "")) for region in layout.regions):
        return Signal("vendor_author", f"The article links to {len(goods)} of the site's own shop pages")
    return None


def _speaks_as_the_maker(text: str, brands: set[str]) -> bool:
    if not _FIRST_PERSON_OR_PITCH.search(text.lower()):
        return False
    pitched = (name for pitch in _PITCH.finditer(text) for name in (pitch[1], pitch[1] + (pitch[2] or "")))
    return bool(_OWN_PRODUCT.search(text)) or not brands.isdisjoint(map(squashed, pitched))


def _own_entry(passages: list[Passage], brands: set[str]) -> str | None:
    """A heading's product whose name opens with the site's."""
    for passage in passages:
        if passage.level < 2 or passage.text.endswith("?"):
            continue
        for part in _ENTRY_PARTS.split(passage.text[:200]):
            words = part.split()
            openings = {squashed("".join(words[:length])) for length in (1, 2, 3)} | {squashed(part.split(".")[0])}
            if len(words) <= 4 and openings & brands and not _ABOUT_THE_SITE.search(part):
                return str(part)
    return None


def _possible_names(text: str) -> set[str]:
    words = re.findall(r"\w+", text)
    pairs = zip(words, [*words[1:], ""], strict=False)
    return {name.casefold() for word, after in pairs if not word.islower() for name in (word, word + after)}


def _host(url: str) -> str:
    try:
        return (urlsplit(url).hostname or "").removeprefix("www.")
    except ValueError:
        return ""


def _domain_name(host: str) -> str:
    """The "aster" of blog.aster.co.uk."""
    labels = host.split(".")[:-1]
    if len(labels) > 1 and labels[-1] in _SECOND_LEVEL_SUFFIXES:
        labels.pop()
    return labels[-1] if labels and not labels[-1].isdigit() else ""
