"""Finds what a page says about its own interest: a disclosure, a denial, a sponsorship label."""

import re
from dataclasses import dataclass

from ledger.reading.document import Interest
from ledger.reading.layout import Layout, Quote
from ledger.reading.text import any_of, phrases, sentences, word_count
from ledger.reading.zones import Zone

_GAP = r"[^.!?]{0,80}?"
_EARNS = any_of(r"earn\w*, receiv\w+, gets?, makes?, collect, paid, pay us, take")
_PAYMENT = any_of(
    r"commissions?, compensation, (?:referral|affiliate) (?:fees?|revenue), (?:portion|share|cut) of (?:the )?sales?"
)
_SAMPLE = any_of("(?:review|test|press|free) (?:units?|samples?|cop(?:y|ies)), samples?")
_PAID_FOR = any_of(r"sponsored, paid for, \w+ in (?:partnership|collaboration) with")
_GIVEN = any_of("provided, supplied, sent, loaned, lent, gifted, given, gave")

_TIE = phrases(
    f"{_EARNS} {_GAP}{_PAYMENT}, (?:may|might|are|am|is) (?:be )?compensated, qualifying purchases",
    "affiliate[- ](?:links?|commissions?|partnerships?|relationships?|partners?), amazon (?:services llc )?associates?",
    rf"(?:participa\w+|member) (?:in|of) {_GAP}affiliate, (?:is|are|am) an affiliate",
    rf"(?:buy|purchase|click) {_GAP}links?\b{_GAP}(?:earn|paid|revenue), links? {_GAP}(?:earn us|we get paid)",
    r"compensat(?:es?|ing) us, (?:advertis\w+|financial|commercial) (?:relationships?|partnerships?) with",
    f"(?:our|from) (?:advertising|paying) partners, (?:partners|advertisers|companies) {_GAP}pay us",
    f"(?:reader|audience)-supported {_GAP}(?:earn|links?)",
    "(?:we|i) (?:may|might|will) (?:be paid|get paid|earn (?:money|revenue|a (?:small )?(?:fee|percentage|share)))",
    f"commissions? {_GAP}(?:our|these) links, (?:sponsored|referral|partner|paid) links, werbelinks?",
    rf"this (?:\w+ )?(?:post|article|review|guide|content|page|video) (?:is|was) (?:not )?{_PAID_FOR}",
    f"sponsor(?:ed|s) this (?:post|article|review|guide), paid (?:partnership|us), {_SAMPLE} {_GAP}{_GIVEN}",
    f"(?:{_GIVEN}|received|accept) {_GAP}(?:{_SAMPLE}|for (?:this )?review), {_GIVEN} (?:us|me) {_GAP}free",
    rf"(?:{_GIVEN}|received) {_GAP}(?:free of charge|for free|at no cost) {_GAP}(?:review|test\w*|manufacturer|maker)",
    rf"(?:erhalte\w*|bekomme\w*|verdiene\w*) {_GAP}(?:provision\w*|vergütung), provisions-?links?, partnerlinks?",
    rf"provision {_GAP}erhalten, qualifizierten (?:ver)?käufen, (?:kostenlos|test\w*) {_GAP}zur verfügung gestellt",
    "liens? (?:d['’]affiliation|affiliés?|sponsorisés?)",
    rf"(?:touch|perc[eo]v|perçoi|recev|reço[iy])\w* {_GAP}commission, enlaces? de afiliad\w+",
    rf"(?:recib|gan|obten|percib)\w+ {_GAP}comisi[oó]n\w*, links? de afiliad\w+, link (?:di )?affilia\w+",
    rf"(?:ricev|guadagn|percep)\w+ {_GAP}commission[ei], (?:receb|ganh)\w+ {_GAP}comiss\w+",
    rf"(?:ontvang|krijg|verdien)\w* {_GAP}commissie, link\w* afiliacyjn\w+, otrzym\w+ {_GAP}prowizj\w+",
    r"(?:affiliate|annons|reklame)-?(?:länk|lenke|link)\w*",
)
# Cheap to look for, and one of them is in every statement of a tie or of its absence.
_HINT = re.compile(
    r"af+ili|com+is|compensat|sponsor|provis|prowiz|vergüt|partner|associate|qualif|link|länk|lenke|sample|free|paid"
    r"|review|referral|sale|verfügung|own money|ourselves|myself|financial|conflict|advertis|pay us"
    r"|earn|commercial|collab|no cost|unit|cop[yi]|selbst"
)
_SPEAKS_OF_ITSELF = phrases(
    r"we, us, our, i, me, my, this, these, links?, site, website, disclosure, purchases?, review, \w*links?, wir, uns",
    r"ich, diese\w*, nous, je, liens?, cet?, enlaces?, est[ea], nosotros, quest[oa], wij, deze, link\w+, \w+mos",
    r"\w+iamo, \w+länk\w*",
)
_DENIAL = phrases(
    r"no, not, never, \w+n['’]t, without, neither, nobody, none, kein\w*, nicht, aucune?, pas, ningun\w*, non, geen"
)
_NOT_A_DENIAL = phrases(
    r"(?:at |with )?no (?:extra|additional|added)? ?(?:cost|charge), not? (?:affect|influence|impact|cost|change)\w*",
    r"\w+n['’]t (?:affect|influence|impact|cost|change), without (?:any )?(?:extra|additional)",
    "keine (?:mehr|zusätzlichen )kosten",
)
_INDEPENDENCE = phrases(
    rf"(?:bought|buy|purchased?|paid for|pay for) {_GAP}(?:(?:our|my) own money|ourselves|myself)",
    r"no (?:financial|commercial) (?:interests?|ties|relationships?), no conflicts? of interest",
    r"not (?:been )?(?:sponsored|paid to|paid for this), no sponsor\w*, selbst gekauft",
)
_THE_READER_EARNS = re.compile(r"\byou(?: can| will| could|['’]ll)? (?=earn|receive|get|collect)", re.IGNORECASE)
_LINK_TO_A_POLICY = 4  # words: "Affiliate links" in a footer states nothing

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
_SPONSORED_LABEL = re.compile(rf"\W*(?:{_SPONSORED}\W*|{_SPONSOR}:? .{{2,50}})", re.IGNORECASE)
_LABEL_REACH = 4  # passages from the headline: one farther off labels something else


@dataclass(frozen=True, slots=True)
class Statement:
    interest: Interest
    quote: Quote


def find_statement(layout: Layout, article: list[int]) -> Statement | None:
    """The first disclosure, in the article if there is one there; failing any, the first denial of an interest."""
    inside = set(article)
    denial = None
    for index in (*article, *(index for index in range(len(layout.passages)) if index not in inside)):
        passage = layout.passages[index]
        is_menu_entry = passage.linked > 0.9 and word_count(passage.text) < 2 * _LINK_TO_A_POLICY
        if passage.zone is Zone.COMMENTS or is_menu_entry or not _HINT.search(passage.text.lower()):
            continue
        for start, sentence in sentences(passage.text):
            interest = _interest_stated(sentence)
            if interest == "none_found":
                continue
            statement = Statement(interest, Quote(index, start, start + len(sentence)))
            if interest == "disclosed":
                return statement
            denial = denial or statement
    return denial


def find_sponsored_label(layout: Layout, headline: int) -> Quote | None:
    for index in range(max(0, headline - _LABEL_REACH), min(len(layout.passages), headline + _LABEL_REACH + 1)):
        passage = layout.passages[index]
        if passage.zone in (Zone.CONTENT, Zone.MARGIN, Zone.ADVERT) and _SPONSORED_LABEL.fullmatch(passage.text):
            return Quote(index, 0, len(passage.text))
    return None


def _interest_stated(sentence: str) -> Interest:
    if not _HINT.search(sentence.lower()) or not _SPEAKS_OF_ITSELF.search(sentence) or sentence.endswith("?"):
        return "none_found"
    ties = list(_TIE.finditer(sentence)) if word_count(sentence) >= _LINK_TO_A_POLICY else []
    earned_by_the_reader = {found.end() for found in _THE_READER_EARNS.finditer(sentence)}
    ties = [tie for tie in ties if tie.start() not in earned_by_the_reader]
    for tie in ties:
        clause = re.split(r"[;:]|\bbut\b|, (?:and )?(?=(?:we|i) )", sentence[max(0, tie.start() - 60) : tie.start()])[
            -1
        ]
        if not _DENIAL.search(_NOT_A_DENIAL.sub("", clause + tie[0])):
            return "disclosed"
    return "declares_none" if ties or _INDEPENDENCE.search(sentence) else "none_found"
