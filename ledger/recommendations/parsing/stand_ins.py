"""Recognises the pages that stand in for an article: walls, checks and shells."""

import re

from ledger.recommendations.parsing.document import Unreadable
from ledger.recommendations.parsing.layout import Layout, Passage
from ledger.recommendations.parsing.markup import EMPTY_PAGE
from ledger.recommendations.parsing.metadata import Metadata
from ledger.recommendations.parsing.text import phrases

_GAP = r"[^.!?]{0,50}?"
_BOT_CHECK = phrases(
    f"(?:verify|verifying|confirm|prove) {_GAP}(?:human|not a (?:ro)?bot), are you a (?:robot|human), just a moment",
    "checking (?:your browser|if the site connection), unusual traffic",
    "(?:complete|solve) the (?:captcha|security check), attention required, access denied, pardon our interruption",
    "press (?:&|and) hold, security of your connection, kein roboter, pas un robot, no eres un robot",
)
_COOKIE_WALL = phrases(
    f"(?:uses?|using|accept|allow|reject|manage|consent to|agree to) {_GAP}cookies",
    "cookie (?:settings|consent|preferences), (?:accept|reject) all, we (?:value|care about|respect) your privacy",
    "your privacy choices, before you continue",
    rf"(?:verwende|nutze|utilis|utiliz|usa|gebruik|używa|använd)\w* {_GAP}cookies?",
    f"cookies {_GAP}(?:akzeptieren|zustimmen), alle akzeptieren, akzeptieren und weiter, tout accepter",
    "accepter les cookies, aceptar (?:todo|cookies), accetta tutt[oi]",
)
_CONSENT_TALK = phrases(
    r"consent, personal data, privacy (?:policy|settings), (?:our|\d+) partners",
    r"personali[sz]ed (?:ads|advertising|content), einwilligung, zustimmung, personenbezogene\w*, consentement",
    "données personnelles, consentimiento, consenso",
)
_PAYWALL = phrases(
    f"(?:subscribe|subscription|sign in|log in|register|sign up|member|account) {_GAP}to (?:continue|keep) reading",
    rf"to (?:continue|keep) reading\W {_GAP}(?:subscribe|sign in|log in)",
    f"(?:continue|keep) reading with a subscription, subscribe {_GAP}to (?:read|unlock) (?:the|this)",
    "subscribe to continue, unlock (?:this|the full) (?:article|story|review)",
    "(?:for|to) (?:paid |paying |our )?(?:subscribers|members) only",
    "(?:subscriber|member)s?[- ]only (?:article|story|content)",
    r"is (?:only )?(?:available |reserved |exclusive )?(?:only )?(?:for|to) (?:\w+ )?subscribers",
    f"reached your {_GAP}(?:limit|free articles), nur für abonnenten, weiterlesen mit, um weiterzulesen",
    "réservée? aux abonnés, (?:exclusivo|solo) para suscriptores, riservato agli abbonati, alleen voor abonnees",
)
_SUBSCRIBER_TALK = phrases(r"already (?:a subscriber|a member|subscribed), subscribe, abonn\w+, abo, suscr[ií]b\w+")
_NEEDS_SCRIPTS = phrases(
    rf"(?:enable|turn on|requires?|needs?|activer|activa\w*) {_GAP}javascript",
    rf"javascript {_GAP}(?:required|disabled|aktivieren), ^(?:loading|please wait)\b.{{0,20}}$",
)
_LONGEST_TEASER = 1200
_LONGEST_NOTICE = 400
_SHORTEST_SENTENCE = 25


def refuse_stand_ins(layout: Layout, article: list[int], metadata: Metadata, has_scripts: bool) -> None:
    """Raise `Unreadable` if little is left of the page once its notices are set aside."""
    body = [layout.passages[index] for index in article if not layout.passages[index].level]
    if sum(len(passage.text) for passage in body) > 5 * _LONGEST_TEASER:
        return
    own_words = [passage for passage in body if not _is_notice(passage.text)]
    length = sum(len(passage.text) for passage in own_words if len(passage.text) >= _SHORTEST_SENTENCE)
    if length > _LONGEST_TEASER:
        return
    headlines = [*metadata.titles, *(passage.text for passage in layout.passages if passage.level == 1)]

    def stands_in(notice: re.Pattern[str]) -> bool:
        if length < _LONGEST_NOTICE and any(notice.match(headline) for headline in headlines):
            return True
        return not length and any(notice.search(passage.text[:2000]) for passage in layout.passages)

    if stands_in(_BOT_CHECK):
        raise Unreadable("The site showed a bot check instead of the page.")
    if _is_cut_short(layout, own_words, metadata):
        raise Unreadable("The article is behind a paywall: at most its opening is shown.")
    if stands_in(_COOKIE_WALL):
        raise Unreadable("The site showed a cookie wall instead of the page.")
    has_subheadings = any(layout.passages[index].level > 1 for index in article)
    if stands_in(_NEEDS_SCRIPTS) or (has_scripts and not own_words and not has_subheadings):
        raise Unreadable("The page is a script-only shell: its text appears only once JavaScript has run.")
    if not article:
        raise Unreadable(EMPTY_PAGE)


def _is_notice(text: str) -> bool:
    return any(notice.search(text) for notice in (_BOT_CHECK, _COOKIE_WALL, _CONSENT_TALK, _PAYWALL, _NEEDS_SCRIPTS))


def _is_cut_short(layout: Layout, own_words: list[Passage], metadata: Metadata) -> bool:
    """Whether the text ends in a demand to subscribe. An offer with the article going on below it is no wall."""
    prose = {id(passage) for passage in own_words if len(passage.text) > 60}
    for passage in reversed(layout.passages):
        text = passage.text[:2000]
        if _PAYWALL.search(text) or (metadata.is_for_subscribers and _SUBSCRIBER_TALK.search(text)):
            return True
        if id(passage) in prose and not _SUBSCRIBER_TALK.search(text):
            return False
    return False
