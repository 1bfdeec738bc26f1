"""The words that carry a stance. They are matched against lower-case text in which each name is one mark."""

import re

from ledger.answers.stances import AGAINST, MENTIONS, RECOMMENDS

MARK = "[\ue100-\uf8ff]"

_LINK = "(?:and|or|but|of|for|to|in|on|at|with|from|than|over|that|which|if|when|as|like|is|are|not|by|about|against)"
_ADVERBS = r"(?: (?:[a-z]+ly|also|still|both|all|just|very|quite|often|always|even|then|now|by far|a bit|rather))*"
# Between a verb and its object: "either the", "the cheaper", "a small kettle such as the".
_TO_OBJECT = (
    rf"(?: (?:either|both|neither|only|maybe|perhaps|instead|[a-z]+ly))?(?:(?: (?!{_LINK}\b)[a-z$\d'-]+){{1,4}},? "
    rf"(?:like|such as))?:?(?: (?:the|a|an)(?: (?!{_LINK}\b)[a-z$\d.-]+){{0,2}})? ?$"
)
_ADVISE = (
    r"recommend(?:ing)?|suggest(?:ing)?|advise|endorse|prefer|favou?r|lean towards?|vote (?:for|goes to)|vouch for"
)
_TAKE = (
    r"buy(?:ing)?|get(?:ting)?|choos(?:e|ing)|pick(?:ing)?(?: up)?|go(?:ing)? (?:with|for)|opt(?:ing)? for|try(?:ing)?"
    r"|consider(?:ing)?|us(?:e|ing)|grab|take|(?:start|stick)(?:ing)? (?:with|to)|"
    r"(?:tak(?:e|ing) a )?look(?:ing)? (?:at|into)"
    r"|check(?:ing)? out|invest(?:ing)? in|purchas(?:e|ing)"
    rf"|(?:upgrade|switch|move|step up)(?: from(?: the)? {MARK})? to|shortlist|bother with|touch"
    r"|(?:waste|spend|put) (?:your |my |any |the )?(?:money|time) on|point you (?:to|towards?)"
)
_SHUN = (
    r"avoid(?:ing)?|skip(?:ping)?|(?:steer(?:ing)?|stay(?:ing)?|keep) (?:well )?(?:clear of|away from)|pass(?:ing)? on"
    r"|(?:advise|recommend|warn|caution)(?: you)? against|rule out|forget(?: about)?|beware(?: of)?|be wary of"
    r"|think twice (?:about|before)|discourage(?: you from)?|hold off on"
)
_SHUNS = re.compile(rf"\b(?:{_SHUN})(?: (?:{_TAKE}))?{_TO_OBJECT}")
_ADVISES = re.compile(rf"\b(?:{_ADVISE})(?: (?:that )?(?:you )?(?:not |to |not to )?(?:{_TAKE}))?{_TO_OBJECT}")
_TAKES = re.compile(rf"\b(?:(?:consider|try|think about|look into) )?(?:{_TAKE}){_TO_OBJECT}")
# "If you buy it" and "many offices use it" advise nothing.
_AS_ADVICE = re.compile(
    r"(?:^|[,;:(→–—-]|\b(?:but|so|then|or|otherwise|please|why not|is to|be to|worth|better off|do well to|best to|"
    r"(?:i|we) (?:would|will)|you (?:should|could|might|may|must|ought to|can also)(?: want to)?|"
    r"(?:not|never)(?: think)?(?: (?:i|you) (?:would|should))?|"
    rf"(?:reason|hesitate) to)|{MARK} and){_ADVERBS}(?: instead)? ?$"
)
_YOU_CAN = re.compile(rf"\byou can{_ADVERBS} $")  # "you can use" offers it; "you can buy" only says that it is sold
_NEGATED = re.compile(
    r"\b(?<!why )(?:not(?! only| just)|never|no longer|hardly|(?:hard|difficult|impossible|no reason|unable|hesitate|"
    r"reluctant|struggle) to)(?: (?:[a-z]+ly|ever|in good conscience|to|think|believe|that|you|i|we|should|would|can"
    r"|could|want|be|able|going|worth|need))* ?$"
)
_EAGER = re.compile(r"\b(?:not|never) hesitate to ?$")
_HEARSAY = re.compile(
    r"\b(?<!for )(?<!for most )(?<!for many )(?<!for some )(?:used to|once|previously|formerly|might expect me to"
    r"|(?:some|many|other|most)(?: (?!i\b|we\b|you\b)[a-z]+){0,2}|others|people|reviewers|reviews|users|sites|ads"
    rf"|adverts|experts|they|shops|retailers)(?: (?:will|would|may|might))?{_ADVERBS} ?$"
)
_CANNOT_LOSE = re.compile(
    rf"\b(?:(?:not|hard to) go wrong with|(?:nothing|not|hard to) beats?|not regret(?: [a-z]+ing)?|look no further than"
    r"|(?:pick|choose|recommend)(?: just| only)? one,? \ue100 (?:would be|is)"
    rf"|(?:happy|better off|best served|well served) (?:with|by)|(?:nod|edge|crown|top spot) (?:goes )?to){_TO_OBJECT}"
)
_COMPARED = re.compile(
    r"\b(?:than|over|instead of|in place of|unlike|compared (?:to|with)|versus|vs\.?|(?:alternatives?|similar|successor"
    r"|next) to|beats|outperforms|replaces|ahead of|behind|(?:own|have|had|bought))"
    rf"(?: (?:{_TAKE}))?(?: (?:the|a|an|your)(?: (?!{_LINK}\b)[a-z-]+){{0,2}})? $"
)
_REJECTED = re.compile(r"(?:,|\b(?:but|and|just)) (?:[a-z]+ly )?(?:not|never)(?: the| a| an)? $")
_EQUATED = re.compile(
    rf"(?: (?:is|are|be|remains?|includes?|including|goes to)|,? (?:such as|like)|:){_ADVERBS}{_TO_OBJECT}"
)
_NOT_THE_SUBJECT = re.compile(r"\b(?:of|on|in|with|from|to|about|if|whether|unless)(?: the| a| an)? $")
_DOUBTED = re.compile(r"\b(?:neither|(?:not|never) (?:think|believe|say|feel)(?: that)?|doubt(?: that)?)(?: the)? $")
_SAID_BY_OTHERS = re.compile(r"\b(?:claims?|claimed|says|say|said|thought|hear|heard|insists?)(?: that)?(?: the)? $")

_KIND = (
    "(?:choices?|options?|picks?|buys?|bets?|fit|match|value|alternatives?|contenders?"
    "|candidates?|purchase|deal|investment|idea|solution|default)"
)
_FINE = (
    "(?:best|top|better|great|excellent|good|solid|strong|strongest|fine|smart|smarter|safe|safer|safest|ideal|perfect"
    "|superb|outstanding|fantastic|reliable|sensible|worthy|right|obvious|clear|first|wise|decent|go-to|standout"
    "|suitable|appropriate|affordable|viable|capable|compelling|competitive|cost-effective|practical|cheaper)"
)
_A = rf"(?:(?:one of |among )?(?:a|an|the|my|our|your|another){_ADVERBS}(?: most)? )?"
_WE_WOULD = rf"(?:i|we)(?: would| can| do)?{_ADVERBS}"
_PRAISE = (
    rf"{_A}(?:[a-z-]+,? (?:and )?)?{_FINE}(?:,? (?!{_LINK}\b|i\b|we\b)[a-z-]+){{0,3}}? {_KIND}\b"
    rf"|{_A}popular {_KIND}\b|{_A}(?:best|top)\b(?!-| (?:avoided|skipped|left|known"
    r"|seller|selling|to|not|if you avoid)\b)"
    r"|(?:ideal|perfect|great|excellent|good|better|well[ -]suited|superb|outstanding) (?:for|if|when)\b"
    r"|(?:excellent|superb|outstanding|unbeatable|great|good|better|ideal)(?= ?$|[.!;]|,(?! (?:but|though|yet)))"
    r"|(?:another|an|one) (?:option|alternative|contender)\b|a close second"
    rf"|better(?: overall)? than(?: the)? {MARK}(?! (?:at|on|in))"
    r"|(?:well )?worth (?:it|buying|getting|trying|considering(?! that)"
    r"|checking out|a (?:look|try)|the|every|its|your)\b"
    r"|recommended\b(?! (?:to|that|by))|(?:easy to recommend|hard to beat|the way to go|a no-brainer|a must-have)"
    rf"|{_A}(?:[a-z]+ )?(?:winner|runner-up)\b|(?:my|our|editor's)(?: [a-z-]+){{0,2}}? "
    r"(?:pick|choice|recommendation|favou?rite)"
    rf"|(?:the [a-z]+|one) to (?:buy|get|beat|pick|choose|consider|go for|go with)"
    rf"|(?:the [a-z]+|one|what|something)(?: that)? {_WE_WOULD} (?:{_ADVISE}|{_TAKE})\b"
)
_BLAME = (
    rf"{_A}(?:poor|bad|terrible|weak|weakest|risky|worst|worse|wrong|awful)(?: [a-z-]+){{0,2}}? {_KIND}\b|the worst\b"
    r"|(?:best|better|to be) (?:avoided|skipped|left)|(?:the [a-z]+|one|a [a-z]+) to (?:avoid|skip)|a waste of"
    r"|a (?:disappointment|dud|letdown|mistake)|(?:disappointing|unsuitable|overpriced"
    r"|bad|terrible|awful)(?= ?$|[.!;]| and| for)"
    rf"|(?:hard|difficult|impossible) to (?:recommend|justify)"
    rf"|(?:the [a-z]+|one|what|something)(?: that)? {_WE_WOULD} (?:{_SHUN}|(?:not|never) (?:{_ADVISE}|{_TAKE}))\b"
)
# "Not the best" forbids nothing.
_FAINT = re.compile(r"(?:the |my |our |an? )?(?:best|top|first|ideal|perfect|better|winner|cheaper|most|afford)")
_AFTER_SUBJECT = rf"(?: (?!{_LINK}\b)[a-z-]+){{0,2}}?(?:,[^,.;]{{1,80}},)?(?:,? which)?{_ADVERBS}"
_IS = re.compile(
    rf"{_AFTER_SUBJECT} (?P<verb>is|are|remains?|(?:would|will|could|might|may|should|can|must)(?: not)?{_ADVERBS} be"
    r"|(?:does not )?(?:seems?(?: to be| like)?|looks? like|makes?(?: for)?|offers?|gives? you|provides?|represents?)"
    rf"|comes|stands out as|works?|has to be){_ADVERBS}(?P<not> not| no longer| never| hardly)?{_ADVERBS}"
    r"(?: (?:considered|regarded as|rated))? "
)
_PRAISES, _BLAMES = re.compile(_PRAISE), re.compile(_BLAME)
_WINS = re.compile(
    rf"{_AFTER_SUBJECT} (?:wins\b(?! on)|stands? out|comes? out (?:on top|ahead)"
    r"|takes the (?:top|crown|win)|tops (?:the|my)"
    r"|(?:gets|has|earns) (?:my|our) (?:vote|recommendation)|(?:will|should|would) "
    r"(?:serve you|suit you|do the job)|fits the bill"
    r"|deserves (?:a look|a place|consideration)|ticks (?:all|every)|will not (?:disappoint|let you down))"
)
_LOSES = re.compile(
    rf"{_AFTER_SUBJECT} (?:(?:should|must) be (?:avoided|skipped|ruled out)|(?:falls|fell) short"
    rf"|(?:does|did) not (?:make the cut|(?:get|earn) (?:my|our) (?:vote|recommendation)))"
)
_RELATIVE = re.compile(
    rf"(?:,? (?:which|that))? {_WE_WOULD}(?P<not> not| never)?{_ADVERBS} "
    rf"(?:(?P<shun>{_SHUN})|{_ADVISE}|buy|pick|choose)"
    r"(?= ?$|[.,;!]| (?:for|if|to|unless)\b)"
)
_FRAGMENT = re.compile(
    rf"(?:(?P<bad>{_BLAME}|❌|👎|(?:avoid|skip|pass|do not buy|steer clear"
    r"|stay away)(?= ?$|[.,;:!)]| (?:if|unless|at all)\b))"
    rf"|(?P<not>not )?(?:[a-z]+ly |still |also )?(?P<good>{_PRAISE}|👍|🏆|(?:buy|recommend)(?= ?$|[.!)])))"
)

_BAD_LIST = re.compile(
    rf"\b(?:{_SHUN}|steer clear|stay away)(?: (?:{_TAKE}))?(?= ?$|[.,:;!)]| "
    r"(?:these|those|them|the following|this|is|are"
    r"|if|at all|for now|and why|entirely)\b)|\b(?:not|never|no longer)(?: [a-z]+ly| to| be)? "
    r"(?:recommend|suggest|advis|worth|buy\b|bother)"
    r"|\bworst\b|\b(?:poor|bad|weak) (?:choice|option|value|buy|pick)|\bdisappoint|\b(?:best|be) avoided|fell short"
    r"|not make the cut|\bnot (?:a )?good\b"
)
_GOOD_LIST = re.compile(
    r"\b(?:recommend(?!ed by)|suggest|best\b(?!-| sell| known)|top\b(?!-sell)|picks?\b"
    r"|winner|favou?rite|shortlist|runners?-up)"
)
_PLAIN_LIST = re.compile(
    r"\b(?:for (?:reference|context|completeness|the record)|exist|not (?:been )?"
    r"(?:tested|tried|reviewed|evaluated|assessed)"
    r"|no (?:view|opinion)|compar|specs?\b|specifications|discontinued|sources|references|competitors|rivals|mentioned"
    r"|factors|things|tips|criteria|features|considerations|questions|steps|cons\b"
    r"|pros\b|(?:prices?|pricing)(?: ?$|:| are)"
    r"|you (?:listed|named|asked)|(?:others?|also)\b.*\b(?:market|sold|sale"
    r"|available|see)|no particular order of merit)"
)
_FAIR_LIST = re.compile(
    r"\b(?:consider|options?\b|choices?\b|worth|good|great|excellent|solid"
    r"|alternatives?\b|honou?rable|buy\b|get\b|try\b"
    r"|choose|go (?:with|for)|popular|leading|stands? out|contenders?|bet\b|answer\b|my "
    r"(?:vote|advice)|verdict|bottom line|tl;dr)"
)


def is_compared(before: str) -> bool:
    """Whether the name that follows is only a yardstick."""
    return _COMPARED.search(before) is not None and not _CANNOT_LOSE.search(before)


def stance_before(before: str, after: str) -> str | None:
    """From the words that lead up to a name."""
    if _CANNOT_LOSE.search(before):
        return RECOMMENDS
    if _COMPARED.search(before):
        return MENTIONS
    if _REJECTED.search(before):
        return AGAINST
    if verb := _SHUNS.search(before):
        lead = before[: verb.start()]
        return MENTIONS if _NEGATED.search(lead) or _HEARSAY.search(lead) else AGAINST
    if verb := _ADVISES.search(before) or _TAKES.search(before):
        lead = before[: verb.start()]
        is_offered = _YOU_CAN.search(lead) and not verb[0].startswith(("buy", "get", "purchase", "pick up"))
        if _HEARSAY.search(lead) or not (verb.re is _ADVISES or is_offered or _AS_ADVICE.search(lead)):
            return None
        is_negated = (_NEGATED.search(lead) and not _EAGER.search(lead)) or re.search(r"\b(?:not|neither)\b", verb[0])
        return AGAINST if is_negated and not re.match(r" (?:highly |strongly )?enough", after) else RECOMMENDS
    if runner_up := re.search(r",? (?:closely )?followed (?:closely )?by(?: the)? $", before):
        return RECOMMENDS if _PRAISES.search(before, 0, runner_up.start()) else None
    if verb := _EQUATED.search(before):
        subject = re.split(r"[,;:]| (?:but|and (?:its|the)|while|whereas) ", before[: verb.start()])[-1]
        stance = stance_of_list(subject + verb[0] if re.search(" (?:such as|like)", verb[0]) else subject)
        return None if stance == MENTIONS and verb[0].startswith(":") else stance
    return None


def stance_after(before: str, after: str) -> str | None:
    """From what is said of a name that is the subject."""
    if relative := _RELATIVE.match(after):
        if relative["shun"]:
            return None if relative["not"] else AGAINST
        return AGAINST if relative["not"] else RECOMMENDS
    if after.startswith(" as ") and re.search(r"\bwith(?: the)? $", before) and _PRAISES.match(after, len(" as ")):
        return RECOMMENDS
    if _NOT_THE_SUBJECT.search(before) or (_SAID_BY_OTHERS.search(before) and not re.search(r"\bi would\b", before)):
        return None
    is_doubted = _DOUBTED.search(before) is not None
    if _LOSES.match(after):
        return None if is_doubted else AGAINST
    if verb := _IS.match(after):
        is_negated, said = is_doubted or bool(verb["not"]) or " not" in verb["verb"], after[verb.end() :]
        if _BLAMES.match(said):
            return None if is_negated else AGAINST
        if _PRAISES.match(said) or (is_negated and said.startswith(("suitable", "for you", "advisable"))):
            return (None if _FAINT.match(said) else AGAINST) if is_negated else RECOMMENDS
    return RECOMMENDS if _WINS.match(after) and not is_doubted else None


def stance_of_fragment(fragment: str) -> str | None:
    """From a verdict that has no subject: "Not recommended", "A fine choice for travel"."""
    if (verdict := _FRAGMENT.match(fragment)) is None:
        return None
    if verdict["not"]:
        return None if _FAINT.match(verdict["good"]) else AGAINST
    return AGAINST if verdict["bad"] else RECOMMENDS


def stance_of_list(introduction: str) -> str | None:
    """What a heading, a label or a lead-in says of the products under it."""
    for cue, stance in (
        (_BAD_LIST, AGAINST),
        (_GOOD_LIST, RECOMMENDS),
        (_PLAIN_LIST, MENTIONS),
        (_FAIR_LIST, RECOMMENDS),
    ):
        if cue.search(introduction):
            return stance
    return None
