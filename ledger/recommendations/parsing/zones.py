"""Tells from an element's tag, role and names which part of a page it is."""

import re
from enum import IntEnum, auto
from functools import lru_cache

from ledger.recommendations.parsing.markup import Element
from ledger.recommendations.parsing.text import phrases


class Zone(IntEnum):
    """A part of the page. Where they nest, the later in this list prevails."""

    CONTENT = auto()
    MARGIN = auto()  # the publisher's words around the article: header, footer, sidebar, author box
    NAVIGATION = auto()  # navigation, related articles, sharing, sign-up forms
    DIALOG = auto()
    ADVERT = auto()
    COMMENTS = auto()
    OTHER_ARTICLE = auto()
    QUOTATION = auto()  # in a forum post
    SIGNATURE = auto()


_ZONE_OF_TAG = {
    "aside": Zone.MARGIN,
    "footer": Zone.MARGIN,
    "nav": Zone.NAVIGATION,
    "button": Zone.NAVIGATION,
    "label": Zone.NAVIGATION,
    "dialog": Zone.DIALOG,
}
_ZONE_OF_ROLE = {
    "complementary": Zone.MARGIN,
    "contentinfo": Zone.MARGIN,
    "banner": Zone.MARGIN,
    "navigation": Zone.NAVIGATION,
    "menu": Zone.NAVIGATION,
    "search": Zone.NAVIGATION,
    "tooltip": Zone.NAVIGATION,
    "dialog": Zone.DIALOG,
    "alertdialog": Zone.DIALOG,
}
_ZONE_OF_NAME = {
    Zone.COMMENTS: phrases(
        "comments?, commentlist, disqus, respond, kommentare?, commentaires?, comentarios?, commenti, reacties",
        "komentarze, (?:user|reader|customer) reviews?",
    ),
    Zone.ADVERT: phrases(
        r"ads?, adverts?, advertis(?:ing|ements?), adsbygoogle, adslot, adunit, dfp, sponsors?, sponsored, promo",
        "werbung, anzeige, publicite, publicidad, taboola, outbrain",
    ),
    Zone.DIALOG: phrases("modal, popup, lightbox, cookies?, consent, gdpr, cmp container, onetrust"),
    Zone.NAVIGATION: phrases(
        r"nav, navbar, navigation, (?:sub|mega)?menu, breadcrumbs?, pagination, toc, table of contents, skip",
        r"related\w*, recirc\w*, trending, (?:most )?popular (?:posts?|articles?), most (?:read|popular), read next",
        r"(?:recommended|recent|more|similar|latest) (?:posts?|articles?|stories|content), also read, read also",
        "share, sharing, sharedaddy, social, newsletter, subscribe, signup, poll, tags",
    ),
    Zone.MARGIN: phrases("sidebar, footer, masthead, site header, author (?:bio|box|info|card), about author"),
}
# These classes describe the state or subject of a wrapper, not what it is: "has-sidebar", "tag-social-media".
_DESCRIPTIVE_CLASS = re.compile(r"(?:^|[-_])(?:has|with|without|no|tag|category)[-_]|[\[:]", re.IGNORECASE)
# Only between real words, or generated names such as "kAdXq" would now and then spell "ad".
_WORD_BREAK = re.compile(r"[-_]+|(?<=[a-z]{2})(?=[A-Z][a-z]{2})")
_LONGEST_NAMES = 400


def names_of(element: Element) -> str:
    """The words that the page's author used for an element: "post author name" for class="postAuthor__name"."""
    if not element.attrib:
        return ""
    identifier = element.get("id", "")
    # An id of many words, or on a heading, is an anchor made from the text: id="best-social-media-tools".
    if identifier.count("-") > 2 or element.tag in ("h1", "h2", "h3", "h4", "h5", "h6"):
        identifier = ""
    hints = (element.get("class"), identifier, element.get("itemprop"), element.get("rel"), element.get("data-testid"))
    return _as_words(" ".join(filter(None, hints))[:_LONGEST_NAMES])


def zone_of(element: Element, names: str) -> Zone:
    if element.tag == "button" and ("aria-expanded" in element.attrib or "accordion" in names or "acc " in names):
        return _zone_named(names)  # the title of a fold, which may be a product's name
    by_markup = _ZONE_OF_TAG.get(element.tag) or _ZONE_OF_ROLE.get(element.get("role", ""), Zone.CONTENT)
    return max(by_markup, _zone_named(names)) if names else by_markup


@lru_cache(maxsize=4096)
def _as_words(hints: str) -> str:
    return ", ".join(
        _WORD_BREAK.sub(" ", hint) for hint in hints.split() if not _DESCRIPTIVE_CLASS.search(hint)
    ).lower()


@lru_cache(maxsize=4096)
def _zone_named(names: str) -> Zone:
    return next((zone for zone, pattern in _ZONE_OF_NAME.items() if pattern.search(names)), Zone.CONTENT)
