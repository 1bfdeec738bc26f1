"""Counts the links whose form shows that a purchase is credited to the page."""

import re
from urllib.parse import SplitResult, unquote, urlsplit

from ledger.reading.document import Signal
from ledger.reading.layout import Layout, Region
from ledger.reading.markup import Element, text_of
from ledger.reading.text import any_of, phrases
from ledger.reading.zones import Zone

_NETWORK_HOSTS = any_of(
    r"amzn\.to, geni\.us, awin1\.com, tidd\.ly, shareasale\.com, shrsl\.com, linksynergy\.com, avantlink\.com",
    r"(?:anrdoezrs|dpbolvw)\.net, (?:jdoqocy|tkqlhce|kqzyfj)\.com, (?:sjv|pxf)\.io, prf\.hn, viglink\.com, sovrn\.co",
    r"(?:skimresources|redirectingat)\.com, tradedoubler\.com, webgains\.com, tradetracker\.net, adtraction\.com",
    r"(?:howl|shopmy)\.(?:me|us|link), rstyle\.me, clickbank\.net, partnerlinks\.io, grsm\.io, pntra[cs]?\.com",
    r"adcell\.(?:de|com), effiliation\.com, go2cloud\.org, ebay\.us, bam-x\.com, narrativ\.com",
    r"(?:ojrq|evyy|7eer)\.net, pjtra\.com, gopjn\.com, zanox\.com",
    r"digistore24\.com, financeads\.net, belboon\.(?:com|de), daisycon\.io, admitad\.com",
)
_NETWORK_HOST = re.compile(rf"(?:^|\.){_NETWORK_HOSTS}$")
_NETWORK_PATH = re.compile(r"/c/\d+/\d+/\d+|/click-\d+-\d+|/aff_c\b|/aff(?:iliate)?\.php|/affiliate-link/")
_TAG_PARAMETER = any_of(
    r"aff, aff(?:iliate)?[_-]?(?:id|code|sub\d?), affiliate, a_aid, ascsubtag, irclickid, awc, campid, fpr, tap_a",
    r"\w*partner(?:_?id)?, ranmid, clickref, sca_ref, rfsn, linkcode, irgwc, cjevent, ps_xid, refid",
)
_TAGGED_QUERY = re.compile(rf"(?:^|[&;]){_TAG_PARAMETER}=[^&]|utm_(?:medium|source)=affiliat", re.IGNORECASE)
_STORE_TAG = re.compile(r"(?:^|[?&;])tag=[\w.-]+-\d\d(?:&|$)")  # the Associates format, such as tag=somesite-20
_REDIRECT_WORD = any_of("go, goto, out, recommends?, refer, redirect, redir, visit, aff, click, clk, track, deeplink")
_REDIRECT_PATH = re.compile(rf"/{_REDIRECT_WORD}(?:/[^/]|\.php)", re.IGNORECASE)
_REDIRECT_HOST = re.compile(rf"(?:{_REDIRECT_WORD}|partners?|affiliates?|tracking)\.[^.]+\.")
_AFFILIATE_NAME = phrases("affiliate, aff link, thirstylink, aawp")
_SHOPPING_TEXT = phrases(
    "buy, shop, prices?, deals?, visit, try, kaufen, angebot, preis, acheter, offre, comprar, oferta, acquista",
)
_PRICE = re.compile(r"[$€£] ?\d|\d ?€")


def find_affiliate_links(layout: Layout) -> Signal | None:
    tagged = redirected = marked = 0
    for region in layout.regions:
        link = region.element
        if link.tag != "a" or layout.zone_at(region) is Zone.COMMENTS:
            continue
        target = _split(link.get("href", ""))
        if target is None:
            continue
        # Menus and banners mark their links as sponsored too, and that says nothing about the article.
        is_in_content = layout.zone_at(region) is Zone.CONTENT
        if _carries_a_tag(target):
            tagged += 1
        elif is_in_content and _is_marked(region):
            marked += 1
        elif is_in_content and _is_cloaked(link, target):
            redirected += 1
    facts = [
        f"1 link {one}" if count == 1 else f"{count} links {many}"
        for count, one, many in (
            (tagged, "carries an affiliate tag", "carry an affiliate tag"),
            (marked, "is marked as sponsored or affiliate", "are marked as sponsored or affiliate"),
            (redirected, "goes through a tracking redirect", "go through a tracking redirect"),
        )
        if count
    ]
    return Signal("affiliate_link", "; ".join(facts)) if facts else None


def _is_marked(link: Region) -> bool:
    if "sponsored" in link.element.get("rel", "").lower():
        return True
    if "affiliat" in link.element.get("href", "").lower():
        return False  # most likely the site's own programme or policy
    return bool(_AFFILIATE_NAME.search(link.names)) or any(
        str(name).startswith("data-affiliate") for name in link.element.attrib
    )


def _is_cloaked(link: Element, target: SplitResult) -> bool:
    """A redirect, on a link that invites a purchase or that search engines are told not to follow."""
    if not (_REDIRECT_PATH.search(target.path) or _REDIRECT_HOST.match(target.hostname or "")):
        return False
    label = text_of(link, 100)
    return "nofollow" in link.get("rel", "").lower() or bool(_SHOPPING_TEXT.search(label) or _PRICE.search(label))


def _carries_a_tag(target: SplitResult) -> bool:
    return bool(
        _NETWORK_HOST.search(target.hostname or "")
        or _NETWORK_PATH.search(target.path)
        or _TAGGED_QUERY.search(target.query)
        or _STORE_TAG.search(unquote(target.query))
    )


def _split(href: str) -> SplitResult | None:
    try:
        target = urlsplit(href.strip()[:2000])
    except ValueError:
        return None
    return target if target.scheme in ("", "http", "https") else None
