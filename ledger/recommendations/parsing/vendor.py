"""Notices when the site that compares products also offers one of them."""

import re
from collections.abc import Iterable
from typing import cast

from core.text import shortened
from ledger.recommendations.parsing.document import Signal
from ledger.recommendations.parsing.hosts import bare_host, domain_name, unpadded
from ledger.recommendations.parsing.layout import Layout, Passage
from ledger.recommendations.parsing.metadata import Metadata
from ledger.recommendations.parsing.text import any_of, phrases, sentences, squashed
from ledger.recommendations.parsing.zones import Zone

_COMPARES = phrases(
    r"best\w*, top, alternativ\w+, vs, versus, compar\w+, competitors, tools, apps, software, guide, picks, choose",
    r"favou?rites?, recommend\w+, essentials?, must-haves?, gifts?",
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
_SPACING = re.compile(r"\W+")
_OWN_SHOP = re.compile(r"/(?:products?|produkte?|produits?|productos?|prodott[oi]|collections|shop|p)/[^/]")
_CART = re.compile(r"/(?:cart|basket|warenkorb|panier|carrito|carrello|winkelwagen)\b")
_ENTRY_PARTS = re.compile(r"^\W*\d+\W+|: | [-|] | ?[–—] ?| \(|, | by ")
_ABOUT_THE_SITE = phrases(
    r"\w+['’]s, verdict, score, rating, picks?, team, newsletter, recommends, awards?, review, tests?, deals",
    # A person's title, or a part of the site.
    r"editor\w*, writers?, authors?, staff, contributors?, experts?, reporters?",
    r"correspondents?, columnists?, analysts?",
    r"reviewers?, reviews, founder, ceo, manager, director, lead, readers?, members?, community, forums?, podcasts?",
    r"magazine, news, blog, guides?, tips?, advice, take, says, labs?, tested, approved, choice, shopping, insider",
    r"redakt\w+, rédact\w+, redac\w+, redatt\w+, autor\w*, auteur",
)
_TITLE_PARTS = re.compile(" [-–—|·] ")
_BLOG = re.compile(r"^the |(?: \w\w)? blog$| [-–|] .*", re.IGNORECASE)
_SETS_AGAINST_OTHERS = phrases(
    r"best, alternatives?, vs, versus, unlike, better, top (?:choice|pick), stands out, ideal"
)
_SUBJECT = re.compile(r"\b((?:[A-Z][\w.]* )?[A-Z][\w.]*) (?:is|stands|offers|vs)\b|\b(?:vs\.?|[Cc]hoose) ([A-Z]\w*)")
_FEWEST_GOODS = 2
_MOST_QUOTED = 160


def find_own_products(layout: Layout, article: list[int], metadata: Metadata, title: str, url: str) -> list[Signal]:
    if not _COMPARES.search(title) and not title[:1].isdigit():
        return []
    host = bare_host(url)
    own, elsewhere = _shop_links(layout, article, host)
    fact = _own_product(layout, article, metadata, host)
    if own and not fact:
        fact = f"The article links to {own} of the site's own shop pages"
    signals = [Signal("vendor_author", fact)] if fact else []
    if own >= _FEWEST_GOODS and own > elsewhere:
        signals.append(Signal("sells_it", f"{own} products link to the site's own shop"))
    return signals


def _own_product(layout: Layout, article: list[int], metadata: Metadata, host: str) -> str | None:
    passages = [layout.passages[index] for index in article]
    domain = domain_name(host)
    # A title ends in the site's name, which is often the domain's without its padding.
    endings = (_TITLE_PARTS.split(title)[-1] for title in metadata.titles)
    names = [*metadata.site_names, domain, unpadded(domain)]
    names += [ending for ending in endings if len(squashed(ending)) > 3 and squashed(ending) in domain]
    brands = {brand for name in names if len(brand := squashed(_BLOG.sub("", name))) >= 3}
    unspaced = ((passage, _SPACING.sub("", passage.text.casefold())) for passage in passages)
    naming = [passage for passage, text in unspaced if any(brand in text for brand in brands)]
    if entry := _own_entry((each.text for each in naming if each.level > 1), brands):
        return f"“{entry}” is listed on the page and shares the site's name"
    if any(_speaks_as_the_maker(passage.text, brands) for passage in passages):
        return "The page speaks of a product as its publisher's own"
    # A company's blog names the company anywhere. That counts only where it is set among what is compared.
    if not any(_SELLS_A_SERVICE.search(each.text[:200]) for each in layout.passages if _is_a_button(each)):
        return None
    if entry := _own_entry((line for each in naming for line in _entry_lines(each)), brands, most_words=2):
        return f"“{entry}” is listed on the page and shares the site's name"
    for passage in naming:
        for _, sentence in sentences(passage.text):
            if _SETS_AGAINST_OTHERS.search(sentence) and _is_a_subject(sentence, brands):
                return f"The site offers a product, and says “{shortened(sentence, _MOST_QUOTED)}”"
    return None


def _is_a_button(passage: Passage) -> bool:
    return passage.zone < Zone.ADVERT and (passage.linked > 0.5 or passage.zone is Zone.NAVIGATION)


def _entry_lines(passage: Passage) -> list[str]:
    if passage.kind == "table_row":
        return passage.text.split(" | ")
    if passage.lead_in:
        return [passage.text[: passage.lead_in].rstrip(":")]
    return [passage.text] if passage.kind == "list_item" or passage.is_bold or passage.text[0] in "#123456789" else []


def _is_a_subject(sentence: str, brands: set[str]) -> bool:
    return any(
        squashed(name) in brands or squashed(name.split()[-1]) in brands
        for found in _SUBJECT.finditer(sentence)
        if (name := found[1] or found[2])
    )


def _shop_links(layout: Layout, article: list[int], host: str) -> tuple[int, int]:
    """How many products in the article link to the site's own shop, and how many links lead to other sites."""
    inside = set(article)
    links = (
        each for each in layout.regions if each.element.tag == "a" and each.start in inside and each.end > each.start
    )
    targets = {link.element.get("href", "").partition("?")[0] for link in links}
    own = [target for target in targets if _OWN_SHOP.search(target) and _is_at_home(target, host)]
    addresses = cast("list[str]", layout.regions[0].element.xpath("//a/@href | //form/@action")) if own else []
    if not any(map(_CART.search, addresses)):
        return 0, 0
    return len(own), sum(not _is_at_home(target, host) for target in targets)


def _is_at_home(target: str, host: str) -> bool:
    other = bare_host(target)
    return not other or other.removeprefix("shop.").removeprefix("store.") == host.removeprefix("blog.")


def _speaks_as_the_maker(text: str, brands: set[str]) -> bool:
    if not _FIRST_PERSON_OR_PITCH.search(text.lower()):
        return False
    pitched = (name for pitch in _PITCH.finditer(text) for name in (pitch[1], pitch[1] + (pitch[2] or "")))
    return bool(_OWN_PRODUCT.search(text)) or not brands.isdisjoint(map(squashed, pitched))


def _own_entry(lines: Iterable[str], brands: set[str], most_words: int = 4) -> str | None:
    """An entry's product whose name opens with the site's."""
    for line in lines:
        if line.endswith("?"):
            continue
        for part in _ENTRY_PARTS.split(line[:200]):
            words = part.split()
            openings = {squashed("".join(words[:length])) for length in (1, 2, 3)} | {squashed(part.split(".")[0])}
            is_a_name = 0 < len(words) <= most_words and (most_words > 2 or not any(map(str.islower, words[1:])))
            if is_a_name and openings & brands and not _ABOUT_THE_SITE.search(_after_brand(words, brands)):
                return str(part)
    return None


def _after_brand(words: list[str], brands: set[str]) -> str:
    """A site may itself be called Staff Hub or Lead Lab."""
    length = next((length for length in (3, 2, 1) if squashed("".join(words[:length])) in brands), 0)
    return " ".join(words[length:])
