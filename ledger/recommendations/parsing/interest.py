"""Finds what a page says about its own interest: a disclosure, a denial, a sponsorship label."""

import re
from dataclasses import dataclass

from ledger.recommendations.parsing.disclosures import interest_stated, may_state_interest
from ledger.recommendations.parsing.document import Interest
from ledger.recommendations.parsing.layout import Layout, PassageSpan
from ledger.recommendations.parsing.text import any_of, sentences, word_count
from ledger.recommendations.parsing.zones import Zone

_LONGEST_MENU_ENTRY = 7  # words: a link to "Our affiliate links policy" states nothing

_SPONSORED = any_of(
    "sponsored(?: (?:post|content|article|review|feature))?, paid (?:post|content|partnership), advertorial",
    "advertisement feature, partner content, promoted content, gesponsert(?:er beitrag)?, bezahlte partnerschaft",
    "(?:contenu|article) sponsorisé, publireportage, (?:contenido )?patrocinado, (?:contenuto )?sponsorizzato",
    "gesponsord, artykuł sponsorowany, sponsrat inlägg",
)
_SPONSOR = any_of(
    f"{_SPONSORED} (?:by|with|von|par|por|da|door), brought to you by, in (?:paid )?partnership with, paid for by",
    "in kooperation mit, en partenariat avec",
)
_BYLINE = r"(?:(?!not? |non|un|never )(?-i:[A-Z])\w* ){2,4}"  # the label may share its line
_SPONSORED_LABEL = re.compile(rf"\W*(?:(?:{_BYLINE})?{_SPONSORED}\W*|{_SPONSOR}:? .{{2,50}})", re.IGNORECASE)
_DISCLOSURE_LABEL = re.compile(r"\W*(?:advertiser|advertising|affiliate|partner) disclosure\W*", re.IGNORECASE)
_LABEL_REACH = 4  # passages from the headline: one farther off labels something else


@dataclass(frozen=True, slots=True)
class InterestStatement:
    interest: Interest
    quote: PassageSpan


def find_statement(layout: Layout, article: list[int]) -> InterestStatement | None:
    """The first disclosure, in the article if there is one there; failing any, the first denial of an interest."""
    inside = set(article)
    denial = None
    for index in (*article, *(index for index in range(len(layout.passages)) if index not in inside)):
        passage = layout.passages[index]
        is_label = passage.linked > 0.9 and not passage.text.endswith(".")
        is_menu_entry = is_label and word_count(passage.text) <= _LONGEST_MENU_ENTRY
        if not passage.is_the_publishers or is_menu_entry or not may_state_interest(passage.text):
            continue
        for start, sentence in sentences(passage.text):
            interest = interest_stated(sentence)
            if interest == "none_found":
                continue
            statement = InterestStatement(interest, PassageSpan(index, start, start + len(sentence)))
            if interest == "disclosed":
                return statement
            denial = denial or statement
    return denial


def find_folded_disclosure(layout: Layout, headline: int, article: list[int]) -> InterestStatement | None:
    """A label by the headline that opens the disclosure when clicked. In a footer it would only name a policy."""
    for index in range(max(0, headline - _LABEL_REACH), min(article[-1], headline + 3 * _LABEL_REACH)):
        text = layout.passages[index].text
        if _DISCLOSURE_LABEL.fullmatch(text):
            return InterestStatement("disclosed", PassageSpan(index, 0, len(text)))
    return None


def find_sponsored_label(layout: Layout, headline: int) -> PassageSpan | None:
    for index in range(max(0, headline - _LABEL_REACH), min(len(layout.passages), headline + _LABEL_REACH + 1)):
        passage = layout.passages[index]
        is_in_place = passage.zone in (Zone.CONTENT, Zone.MARGIN, Zone.ADVERT) and passage.level != 1
        if is_in_place and _SPONSORED_LABEL.fullmatch(passage.text):
            return PassageSpan(index, 0, len(passage.text))
    return None
