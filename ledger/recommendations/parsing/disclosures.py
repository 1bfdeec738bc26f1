"""Tells whether one sentence discloses an interest, denies one, or does neither."""

import re

from ledger.recommendations.parsing import interest_wording
from ledger.recommendations.parsing.document import Interest
from ledger.recommendations.parsing.text import any_of, phrases

_TIE = phrases(*interest_wording.IN_ENGLISH, *interest_wording.IN_OTHER_LANGUAGES)
_INDEPENDENCE = phrases(
    f"(?:bought|buy|purchased?|paid for|pay for) {interest_wording.GAP}(?:(?:our|my) own money|ourselves|myself)",
    "no (?:financial|commercial) (?:interests?|ties|relationships?), no conflicts? of interest",
    "not (?:been )?(?:sponsored|paid to|paid for this), selbst gekauft",
)
_HINT = re.compile(any_of(*interest_wording.STEMS, "ourselves, myself, financial, conflict, selbst"))
_ABOUT_THE_READERS_BUSINESS = phrases(
    "you(?: can| will| could|['’]ll)? earn, join our, become an?",
    "(?:reps|teams|staff|agents|sellers|affiliates|creators|users) (?:may|might|could) (?:earn|get|receive)",
    "(?:streamers|creators|influencers|bloggers) earn, you can [^.]{0,200}(?:marketing|sponsorships?|partner with)",
    r"your (?:own )?(?:affiliate|referral|store|audience|links)\w*",
)
_IN_THE_FIRST_PERSON = re.compile(r"(?:we|i)\b", re.IGNORECASE)
_DENIAL = phrases(
    r"no, not, never, \w+n['’]t, neither, nobody, none, kein\w*, nicht, aucune?, pas, ningun\w*, geen, non, não",
    "nie, inte, ingen, inga",
)
_NOT_A_DENIAL = phrases(
    r"no (?:extra |additional |added )?(?:cost|charge), (?:not|\w+n['’]t) (?:affect|influence|impact|cost|change)",
    r"keine \w* ?(?:mehr)?kosten, no (?:site|nosso)",  # the last is Portuguese for "on the site"
)
_CLAUSE_BREAK = re.compile(r"[;:,]|\b(?:but|and|although|though|however|if|when|because)\b", re.IGNORECASE)
_LONGEST_SENTENCE = 1000


def may_state_interest(text: str) -> bool:
    return bool(_HINT.search(text.lower()))


def interest_stated(sentence: str) -> Interest:
    if len(sentence) > _LONGEST_SENTENCE or sentence.endswith("?") or not may_state_interest(sentence):
        return "none_found"
    found = list(_TIE.finditer(sentence))
    if found and _ABOUT_THE_READERS_BUSINESS.search(sentence) and not _IN_THE_FIRST_PERSON.match(found[0][0]):
        return "none_found"
    for tie in found:
        clause = _CLAUSE_BREAK.split(sentence[: tie.start()])[-1] + tie[0]
        if not _DENIAL.search(_NOT_A_DENIAL.sub("", clause)):
            return "disclosed"
    return "declares_none" if found or _INDEPENDENCE.search(sentence) else "none_found"
