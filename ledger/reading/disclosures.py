"""Tells whether one sentence discloses an interest, denies one, or does neither."""

import re

from ledger.reading.document import Interest
from ledger.reading.text import any_of, phrases

_GAP = r"[^.!?]{0,80}?"
_FEW_WORDS = r"(?:[\w'’%-]+ ){0,4}?"

# The subject matters: a tool that "lets reps earn commissions" discloses nothing.
_PUBLISHER = any_of(r"we(?:['’]ll)?, i(?:['’]ll)?, (?:this|our) (?:web)?site, this blog, (?<!you )(?:may|might)")
_EARNS = any_of("earns?, receives?, gets?, makes?, collects?, (?:be|are|am) paid, accept")
_COMMISSION = any_of(
    "commissions?(?! report), compensation, (?:referral|affiliate|advertising) (?:fees?|revenue|income)"
)
_MONEY = any_of("money, revenue, payments?, fees?, portion, share, cut, percentage, from")
_TRADE = any_of(r"links?, purchases?, sales?, partners?, companies, brands, retailers, advertisers, affiliate\w*")
_PAYERS = any_of("partners, advertisers, companies, brands, vendors, providers, retailers")
_PIECE = any_of("post, article, review, guide, content, page, video")
_SAMPLE = any_of("(?:review|test|press) (?:units?|samples?|cop(?:y|ies))")
_GIVEN = any_of("provid(?:ed|ing), suppl(?:ied|ying), sent, sending, loan(?:ed|ing), lent, gifted, given, gave")
_HOLDS = any_of("contains?, uses?, has, have, are, is, be, includes?, via, through, our, no")
_FREE = any_of("free of charge, for free, at no cost, free samples?")

_COMMISSION_TIES = (
    f"{_PUBLISHER} {_FEW_WORDS}{_EARNS} {_FEW_WORDS}{_COMMISSION}, qualifying purchases",
    f"{_PUBLISHER} {_FEW_WORDS}{_EARNS} {_FEW_WORDS}{_MONEY} {_GAP}{_TRADE}, earns? (?:us|me) an?",
    f"{_PUBLISHER} {_FEW_WORDS}(?:be|are|am|get) (?:compensated|rewarded|paid (?:by|if|when|a))",
    rf"(?:buy|purchase|click)\w* {_GAP}links?\b{_GAP}(?:earns?|paid|revenue|commissions?)",
    f"commissions? {_GAP}(?:our|these|affiliate) links, earns {_FEW_WORDS}{_COMMISSION}",
    f"(?:funded|supported) (?:by|through) {_FEW_WORDS}(?:{_COMMISSION}|affiliate), money (?:through|from) affiliate",
    f"{_PAYERS} {_FEW_WORDS}(?:compensates?|pays? us), compensation {_FEW_WORDS}(?:impact|influence|affect)",
)
_AFFILIATE_TIES = (
    f"{_HOLDS} {_FEW_WORDS}(?:affiliate|referral|sponsored) links?",
    "affiliate (?:commissions?|partnerships?|relationships?), amazon (?:services llc )?associates?",
    rf"(?:participa\w+|member) (?:in|of) {_GAP}affiliate, (?:is|are|am) an affiliate",
)
_SPONSOR_TIES = (
    rf"this (?:\w+ )?{_PIECE} (?:is|was) (?:not )?(?:sponsored|paid for|\w+ in (?:partnership|collaboration) with)",
    f"sponsor(?:ed|s|ing) this {_PIECE}, paid partnership, partnered with {_GAP}(?:coverage|this {_PIECE})",
    r"(?:we|i) (?:\w+ ){1,3}(?:advertising|financial|commercial) (?:relationships?|partnerships?) with",
    f"disclosure: {_GAP}(?:partner|sponsor|investor|client|employer)s?",
)
_SAMPLE_TIES = (
    f"{_SAMPLE} {_GAP}{_GIVEN}, (?:{_GIVEN}|received|accept) {_FEW_WORDS}{_SAMPLE}, gifted (?:to (?:us|me) )?by",
    f"{_GIVEN} {_GAP}for (?:this )?review, {_GIVEN} (?:us|me) {_GAP}(?:{_FREE}|for testing|to (?:test|review))",
    rf"(?:{_GIVEN}|received) {_GAP}{_FREE} {_GAP}(?:review|test\w*|manufacturer|maker)",
)
_TIES_IN_OTHER_LANGUAGES = (
    rf"(?:erh[aä]lte?|bekomm|verdien)\w* {_GAP}(?:provision\w*|vergütung), provision {_GAP}erhalten, umsatz beteiligt",
    r"(?:sind|enth[aä]lt\w*) (?:[\w.]+ ){0,4}(?:affiliate|provisions|partner|werbe)[- ]?links",
    "qualifizierten (?:ver)?käufen",
    rf"(?:kostenlos|testgerät|testmuster|hersteller) {_GAP}(?:zur verfügung |bereit)gestellt",
    "liens? (?:sont )?(?:d['’]affiliation|affiliés?|sponsorisés?), nous a été (?:prêté|offert|fourni)e?",
    rf"(?:touch|perc[eo]v|perçoi|recev|reço[iy])\w* {_FEW_WORDS}commission, rémunérée?s? {_GAP}liens?",
    rf"(?:enlaces?|links?) {_FEW_WORDS}afilia\w+, (?:recib|gan|obten|percib)\w+ {_FEW_WORDS}comisi[oó]n\w*",
    rf"link (?:di )?affilia\w+, (?:ricev|guadagn|percep)\w+ {_FEW_WORDS}commission[ei]",
    rf"(?:receb|ganh)\w+ {_FEW_WORDS}comiss\w+, (?:ontvang|krijg|verdien)\w* {_GAP}commissie",
    rf"link\w* afiliacyjn\w+, otrzym\w+ {_GAP}prowizj\w+, (?:affiliate|annons|reklame)-?(?:länk|lenke|link)\w*",
)
_TIE = phrases(*_COMMISSION_TIES, *_AFFILIATE_TIES, *_SPONSOR_TIES, *_SAMPLE_TIES, *_TIES_IN_OTHER_LANGUAGES)
_INDEPENDENCE = phrases(
    f"(?:bought|buy|purchased?|paid for|pay for) {_GAP}(?:(?:our|my) own money|ourselves|myself)",
    "no (?:financial|commercial) (?:interests?|ties|relationships?), no conflicts? of interest",
    "not (?:been )?(?:sponsored|paid to|paid for this), selbst gekauft",
)
# Far cheaper to look for than the statements, each of which holds one of these.
_STEMS = any_of(
    "af+ili, com+is, compensat, sponsor, provis, prowiz, vergüt, partner, associate, qualif, link, länk, lenke, lien",
    "sample, free, paid, pay, review, referral, sale, gestellt, money, ourselves, myself, financial, conflict, fee",
    "advertis, earn, commercial, collab, no cost, unit, cop[yi], selbst, gifted, testing, to test, umsatz, nous a",
    "reward, revenue, disclosure, purchase",
)
_HINT = re.compile(_STEMS)
_ABOUT_THE_READERS_BUSINESS = phrases(
    "you(?: can| will| could|['’]ll)? earn, join our, become an?",
    r"your (?:own )?(?:affiliate|referral|store|audience)\w*",
)
_DENIAL = phrases(r"no, not, never, \w+n['’]t, neither, nobody, none, kein\w*, nicht, aucune?, pas, ningun\w*, geen")
_NOT_A_DENIAL = phrases(
    r"no (?:extra |additional |added )?(?:cost|charge), (?:not|\w+n['’]t) (?:affect|influence|impact|cost|change)",
    "keine (?:mehr|zusätzlichen )kosten",
)
_CLAUSE_BREAK = re.compile(r"[;:,]|\b(?:but|and|although|though|however)\b", re.IGNORECASE)
_LONGEST_SENTENCE = 1000


def may_state_interest(text: str) -> bool:
    return bool(_HINT.search(text.lower()))


def interest_stated(sentence: str) -> Interest:
    if len(sentence) > _LONGEST_SENTENCE or sentence.endswith("?") or not may_state_interest(sentence):
        return "none_found"
    ties = list(_TIE.finditer(sentence))
    if ties and _ABOUT_THE_READERS_BUSINESS.search(sentence):
        return "none_found"
    for tie in ties:
        clause = _CLAUSE_BREAK.split(sentence[: tie.start()])[-1] + tie[0]
        if not _DENIAL.search(_NOT_A_DENIAL.sub("", clause)):
            return "disclosed"
    return "declares_none" if ties or _INDEPENDENCE.search(sentence) else "none_found"
