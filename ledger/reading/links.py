"""Counts the links whose form shows that a purchase is credited to the page."""

import re
from urllib.parse import SplitResult, urljoin, urlsplit

from ledger.reading.document import Signal
from ledger.reading.layout import Layout
from ledger.reading.text import any_of, phrases
from ledger.reading.zones import Zone

_NETWORK_HOSTS = any_of(
    r"amzn\.to, geni\.us, awin1\.com, tidd\.ly, shareasale\.com, shrsl\.com, linksynergy\.com, avantlink\.com",
    r"(?:anrdoezrs|dpbolvw)\.net, (?:jdoqocy|tkqlhce|kqzyfj)\.com, (?:sjv|pxf)\.io, prf\.hn, viglink\.com, sovrn\.co",
    r"(?:skimresources|redirectingat)\.com, tradedoubler\.com, webgains\.com, tradetracker\.net, adtraction\.com",
    r"(?:howl|shopmy)\.(?:me|us|link), rstyle\.me, clickbank\.net, partnerlinks\.io, grsm\.io, pntra[cs]?\.com",
    r"adcell\.(?:de|com), effiliation\.com, go2cloud\.org, ebay\.us, bam-x\.com, narrativ\.com",
)
_NETWORK_HOST = re.compile(rf"(?:^|\.){_NETWORK_HOSTS}$")
_NETWORK_PATH = re.compile(r"/c/\d+/\d+/\d+|/click-\d+-\d+|/aff_c\b|/aff(?:iliate)?\.php|/affiliate-link/")
_TAG_PARAMETER = any_of(
    r"aff, aff(?:iliate)?[_-]?(?:id|code|sub\d?), affiliate, a_aid, ascsubtag, irclickid, awc, campid, fpr, tap_a",
    r"\w*partner(?:_?id)?, ranmid, clickref, sca_ref, rfsn",
)
_TAGGED_QUERY = re.compile(rf"(?:^|[&;]){_TAG_PARAMETER}=[^&]|utm_(?:medium|source)=affiliat", re.IGNORECASE)
_STORE_TAG = re.compile(r"(?:^|[&;])tag=[\w.-]+-\d\d(?:&|$)")  # the Associates format, such as tag=somesite-20
_REDIRECT_PATH = re.compile(r"/(?:go|goto|out|recommends?|refer|redirect|visit|aff|click)/[^/]", re.IGNORECASE)
_SHOPPING_TEXT = phrases(
    "buy, shop, prices?, deals?, kaufen, angebot, preis, acheter, offre, comprar, oferta, acquista"
)
_PRICE = re.compile(r"[$€£] ?\d|\d ?€")


def find_affiliate_links(layout: Layout, url: str) -> Signal | None:
    tagged = redirected = marked = 0
    for region in layout.regions:
        link = region.element
        if link.tag != "a" or layout.zone_at(region) in (Zone.COMMENTS, Zone.WIDGET, Zone.OVERLAY):
            continue
        target = _split(url, link.get("href", ""))
        if target is None:
            continue
        relations = link.get("rel", "").lower()
        is_in_content = layout.zone_at(region) is Zone.CONTENT
        if _carries_a_tag(target):
            tagged += 1
        elif is_in_content and ("sponsored" in relations or "affiliate link" in region.names):
            marked += 1
        elif is_in_content and _REDIRECT_PATH.search(target.path):
            label = layout.passages[region.start].text[:100] if region.end > region.start else ""
            redirected += bool("nofollow" in relations or _SHOPPING_TEXT.search(label) or _PRICE.search(label))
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


def _carries_a_tag(target: SplitResult) -> bool:
    return bool(
        _NETWORK_HOST.search(target.hostname or "")
        or _NETWORK_PATH.search(target.path)
        or _TAGGED_QUERY.search(target.query)
        or _STORE_TAG.search(target.query)
    )


def _split(page_url: str, href: str) -> SplitResult | None:
    try:
        target = urlsplit(urljoin(page_url, href.strip()[:2000]))
    except ValueError:
        return None
    return target if target.scheme in ("http", "https") else None
