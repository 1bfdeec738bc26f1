"""Counts the links whose form shows that a purchase is credited to the page."""

import re
from collections.abc import Iterator
from typing import cast
from urllib.parse import SplitResult, unquote, urlsplit

from ledger.recommendations.parsing.document import Signal
from ledger.recommendations.parsing.layout import Layout, Region
from ledger.recommendations.parsing.markup import Element, text_of
from ledger.recommendations.parsing.text import any_of, phrases
from ledger.recommendations.parsing.zones import Zone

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
_NETWORK_PATH = re.compile(r"/c/\d+/\d+/\d+|/click-\d+-\d+|/aff_c\b|/aff(?:iliate)?\.php|/affiliate-link/|/aff/\w")
_TAG_PARAMETER = any_of(
    r"aff, aff(?:iliate)?[_-]?(?:id|code|sub\d?), affiliate, a_aid, ascsubtag, irclickid, awc, campid, fpr, tap_a",
    r"\w*partner(?:_?id|_?key)?, ranmid, clickref, sca_ref, rfsn, linkcode, irgwc, cjevent, ps_xid, refid, fp_ref",
    r"sub_?id\d?, click_?id, referral(?:_?(?:code|id))?, ref_?code",
)
_TAGGED_QUERY = re.compile(
    rf"(?:^|[&;]){_TAG_PARAMETER}=[^&]|utm_(?:medium|source|campaign)=(?:affiliat|aff\b)|^via=[\w-]+$", re.IGNORECASE
)
_STORE_TAG = re.compile(r"(?:^|[?&;])tag=[\w.-]+-\d\d(?:&|$)")  # the Associates format, such as tag=somesite-20
# Blog software adds these to every link, so they count only on one that invites a purchase.
_LOOSE_TAG = re.compile(r"(?:^|&)(?:tag|ref|via)=[\w-]*\d[\w-]*(?:&|$)")
_PLAIN_REDIRECT = any_of("go, goto, out, recommends?, refer, empfiehlt")
_REDIRECT_WORD = any_of(
    f"{_PLAIN_REDIRECT}, redirect, redir, visit, aff, click, clk, clickout, deeplink, links?, outbound, offers?, buy"
)
_REDIRECT_PATH = re.compile(rf"(?:/[^/]+)?/{_REDIRECT_WORD}(?:/[^/]|\.php|/?\?.)", re.IGNORECASE)
_PLAIN_REDIRECT_PATH = re.compile(rf"/{_PLAIN_REDIRECT}/[^/]+/?\?", re.IGNORECASE)
_REDIRECT_HOST = re.compile(rf"(?:{_REDIRECT_WORD}|partners?|affiliates?|track(?:ing)?)\.[^.]+\.")
_WRAPPED_ADDRESS = re.compile(r"(?:^|&)(?:url|u|murl|dest(?:ination)?|target|to)=https?(?::|%3a)", re.IGNORECASE)
_PLAIN_PATH = re.compile(rf"(?:/(?!{_REDIRECT_WORD}\b|aff|c/)[\w-]+)*/?(?:#.*)?", re.IGNORECASE)
_SHORTENED = re.compile(r"\w{1,7}\.\w{2,4}/(?=\w*[\dA-Z])[A-Za-z\d]{5,9}")
_OWN_CHECKOUT = phrases("cart, basket, checkout, account, login, signup, register, pricing, warenkorb, panier")
_AFFILIATE_NAME = phrases("affiliate, aff link, thirstylink, aawp, partnerlink, provisionslink")
_SHOPPING_TEXT = phrases(
    "buy, shop, prices?, deals?, visit, try, kaufen, angebot, preis, acheter, offre, prix, comprar, oferta, precio",
    "acquista, offerta, prezzo, preço, koop, prijs, kup, cen[aęy], köp, pris",
)
_PRICE = re.compile(r"[$€£] ?\d|\d ?€")
_SCRIPTED_ADDRESSES = "(//@data-href | //@data-url | //@data-link)[not(../@href)]"


def find_affiliate_links(layout: Layout, url: str) -> Signal | None:
    home = _site(_split(url))
    tagged = sum(_carries_a_tag(target) for address in _other_addresses(layout) if (target := _split(address)))
    redirected = marked = 0
    for region in layout.regions:
        link = region.element
        if link.tag != "a" or layout.zone_at(region) >= Zone.COMMENTS:
            continue
        target = None if _is_plain_navigation(region) else _split(link.get("href", ""))
        if target is None:
            continue
        # Menus and banners mark their links as sponsored too, and that says nothing about the article.
        is_in_content = layout.zone_at(region) is Zone.CONTENT
        is_abroad = _site(target) not in ("", home)
        if _carries_a_tag(target) or (is_abroad and _LOOSE_TAG.search(target.query) and _invites_a_purchase(link)):
            tagged += 1
        elif _is_marked(region) and (is_in_content or _invites_a_purchase(link)):
            marked += 1
        elif _is_cloaked(link, target, home, is_in_content):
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


def _is_plain_navigation(link: Region) -> bool:
    """True of most links on a page, and far cheaper to see than the rest."""
    return len(link.element.attrib) == 1 and bool(_PLAIN_PATH.fullmatch(link.element.get("href", "")))


def _is_marked(link: Region) -> bool:
    if "sponsored" in link.element.get("rel", "").lower():
        return True
    if "affiliat" in link.element.get("href", "").lower():
        return False  # most likely the site's own programme or policy
    return bool(_AFFILIATE_NAME.search(f"{link.names}, {link.element.get('title', '')}")) or any(
        str(name).startswith(("data-affiliate", "data-aff-")) for name in link.element.attrib
    )


def _is_cloaked(link: Element, target: SplitResult, home: str, is_in_content: bool) -> bool:
    """A redirect: one whose form says so, or an address on the page's own site that behaves as a shop's."""
    address = f"{target.path}?{target.query}"
    is_unfollowed = "nofollow" in link.get("rel", "").lower()
    is_at_home = _site(target) in ("", home)
    leaves_the_page = link.get("target") == "_blank"
    if is_at_home and _PLAIN_REDIRECT_PATH.match(address) and (leaves_the_page or not address.startswith("/go/")):
        return True
    if _REDIRECT_HOST.match(target.hostname or "") or (is_at_home and _REDIRECT_PATH.match(address)):
        return is_unfollowed or _invites_a_purchase(link)
    poses_as_a_page = is_at_home and is_unfollowed and leaves_the_page and not _OWN_CHECKOUT.search(address)
    is_shortened = not is_at_home and _SHORTENED.fullmatch(_site(target) + target.path)
    is_suspect = (
        poses_as_a_page or is_shortened or _REDIRECT_PATH.match(address) or _WRAPPED_ADDRESS.search(target.query)
    )
    return is_in_content and bool(is_suspect) and _invites_a_purchase(link)


def _invites_a_purchase(link: Element) -> bool:
    label = text_of(link, 100)
    return bool(_SHOPPING_TEXT.search(label) or _PRICE.search(label))


def _other_addresses(layout: Layout) -> Iterator[str]:
    """Links that a click reveals, in a tab or a folded list of offers, and those that a script makes of buttons."""
    for folded in layout.unseen:
        yield from (link.get("href", "") for link in folded.iter("a"))
    for region in layout.regions[:1]:
        yield from cast("list[str]", region.element.xpath(_SCRIPTED_ADDRESSES))


def _site(target: SplitResult | None) -> str:
    return (target.hostname or "").removeprefix("www.") if target else ""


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
