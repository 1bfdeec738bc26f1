"""English grammar: what the words either side of a name say of it. The text is as `spelled_out` leaves it."""

import re

from ledger.language.stances import Stance
from ledger.language.vocabulary import MARK, PRONOUN, english

RECOMMENDS, AGAINST, MENTIONS = Stance.RECOMMENDS, Stance.AGAINST, Stance.MENTIONS

_ANOTHER = rf"(?!{PRONOUN}){MARK}"
_SPELLED_OUT = (
    (r"[*_`\"“”™®]|\[\d+\]|[\[\]]", ""),
    ("’", "'"),
    (r"\bcan(?:'t|not)\b", "can not"),
    (r"\bwon't\b", "will not"),
    (r"n't\b", " not"),
    (r"'d\b", " would"),
    (r"'ll\b", " will"),
    (r"'re\b", " are"),
    (r"'ve\b", " have"),
    (r"\bi'm\b", "i am"),
    (r"\b(?:making|which makes|that makes) (it|them)\b", r"so \1 is"),
    (r"\b(it|that|here|there)'s\b", r"\1 is"),
    (r"\s+", " "),
)


def spelled_out(text: str) -> str:
    """In lower case, without contractions, emphasis or asides."""
    text = text.lower()
    for pattern, words in _SPELLED_OUT:
        text = re.sub(pattern, words, text)
    return re.sub(r" (?=[,.;:!?](?: |$))", "", english("aside").sub("", text)).strip()


def is_compared(before: str) -> bool:
    """Whether the name that follows is only a yardstick."""
    return english("compared").search(before) is not None and not english("cannot_lose").search(before)


def stance_before(before: str, after: str) -> Stance | None:
    """From the words that lead up to a name."""
    if english("cannot_lose").search(before):
        return RECOMMENDS
    if english("compared").search(before):
        return MENTIONS
    if english("rejected").search(before):
        return AGAINST
    if verb := english("shuns").search(before):
        lead = before[: verb.start()]
        return MENTIONS if english("negated").search(lead) or _not_ours(lead) else AGAINST
    if verb := english("advises").search(before) or english("takes").search(before):
        return _stance_of_verb(verb, before[: verb.start()], after)
    if runner_up := english("followed_by").search(before):
        return RECOMMENDS if english("praise").search(before, 0, runner_up.start()) else None
    if verb := english("equated").search(before):
        subject = english("clause_break").split(before[: verb.start()])[-1]
        if english("former").search(subject):
            return Stance.USED_TO
        stance = stance_of_list(subject + verb[0] if re.search(" (?:such as|like)", verb[0]) else subject)
        return None if stance == MENTIONS and verb[0].startswith(":") else stance
    return None


def stance_after(before: str, after: str) -> Stance | None:
    """From what is said of a name that is the subject."""
    if relative := english("relative").match(after):
        if relative["shun"]:
            return None if relative["not"] else AGAINST
        return _denied(relative["not"]) if relative["not"] else RECOMMENDS
    if (role := english("in_role").match(after)) and re.search(r"(?:\b(?:with|and|keep)|,)(?: the)? $", before):
        return RECOMMENDS if english("role").match(after, role.end()) else None
    if english("not_the_subject").search(before):
        return None
    stance = _stance_of_predicate(after, is_doubted=english("doubted").search(before) is not None)
    if stance and english("said_by_others").search(before) and not re.search(r"\bi would\b", before):
        return Stance.SECOND_HAND
    return MENTIONS if stance == RECOMMENDS and (_is_conceded(before, after) or _is_faint(after)) else stance


def is_favoured(before: str, after: str, *, is_stressed: bool) -> bool:
    """Whether its clause offers it for a need, praises it or puts it in bold, and finds no fault with it."""
    if any(english(key).search(before) for key in ("in_passing", "doubted", "said_by_others", "conceding")):
        return False
    lead, rest = english("lead_turn").split(before)[-1], english("sentence_turn").split(after)[0]
    if english("redeemed").match(after, len(rest)):
        return True
    clause = english("need").sub(" ", f"{lead}{PRONOUN}{rest}")
    if _finds_fault(clause) or english("elsewhere").search(clause):
        return False
    if _is_taken_back(after[len(rest) :]) or re.match(rf" is (?:the )?{MARK}", after):
        return False
    is_for_a_need = english("for_a_need").search(before) or english("need_follows").match(rest)
    is_stressed = is_stressed and lead.strip() not in ("", "the") and not re.search(r"\d", rest)  # or it is a fact
    is_bare = not english("verb").search(lead) and english("nothing_said").match(rest)  # the name is the whole reply
    return bool(is_bare or is_stressed or is_for_a_need or english("merit").search(clause))


def is_kind(remark: str) -> bool:
    return bool(english("merit").search(remark)) and not _finds_fault(english("need").sub(" ", remark))


def is_unkind(remark: str) -> bool:
    """Whether it finds fault, and no merit."""
    remark = english("need").sub(" ", remark)
    return _finds_fault(remark) and not english("merit").search(remark)


def stance_of_fragment(fragment: str) -> Stance | None:
    """From a verdict that has no subject: "Not recommended", "A fine choice for travel"."""
    if (verdict := english("fragment").match(fragment)) is None:
        return None
    if verdict["not"]:
        return None if english("faint").match(verdict["good"]) else AGAINST
    return AGAINST if verdict["bad"] else RECOMMENDS


def stance_of_list(introduction: str) -> Stance | None:
    """What a heading, a label or a lead-in says of the products under it."""
    cues = {"bad_list": AGAINST, "lesser_list": MENTIONS, "good_list": RECOMMENDS}
    cues |= {"plain_list": MENTIONS, "fair_list": RECOMMENDS}
    return next((stance for key, stance in cues.items() if english(key).search(introduction)), None)


def _stance_of_verb(verb: re.Match[str], lead: str, after: str) -> Stance | None:
    advises = verb.re is english("advises")
    if hearsay := _not_ours(lead):
        return hearsay if advises else None
    is_offered = english("you_can").search(lead) and not verb[0].startswith(("buy", "get", "purchase", "pick up"))
    if not (advises or is_offered or english("as_advice").search(lead)):
        return None
    negation = None if english("eager").search(lead) else english("negated").search(lead)
    negation = negation or re.search(r"\b(?:not|neither)\b", verb[0])
    if negation and english("not_a_warning").match(after):
        return RECOMMENDS if "enough" in after[:20] else MENTIONS
    return _denied(negation[0]) if negation else RECOMMENDS


def _stance_of_predicate(after: str, *, is_doubted: bool) -> Stance | None:
    if english("loses").match(after):
        return None if is_doubted else AGAINST
    if english("was_our_pick").match(after):
        return Stance.USED_TO
    if english("others_pick").match(after):
        return Stance.SECOND_HAND
    if verb := english("is").match(after):
        is_negated, said = is_doubted or bool(verb["not"]) or " not" in verb["verb"], after[verb.end() :]
        if english("blame").match(said):
            return None if is_negated else AGAINST
        if english("praise").match(said) or (is_negated and english("fitting").match(said)):
            if not is_negated:
                return RECOMMENDS
            stance = _denied(verb["not"] or "")
            return None if stance == AGAINST and english("faint").match(said) else stance
    return RECOMMENDS if english("wins").match(after) and not is_doubted else None


def _finds_fault(clause: str) -> bool:
    return english("fault").search(english("no_fault").sub(" ", clause)) is not None


def _is_conceded(before: str, after: str) -> bool:
    """ "While A is good, B is better" grants A its due. "While A is good for travel" still gives it a use."""
    granted = after.partition(",")[0]
    has_rival = re.search(MARK, after) is not None
    return bool(english("conceding").search(before)) and has_rival and not re.search(r" (?:for|if|when) ", granted)


def _is_faint(after: str) -> bool:
    """ "A is a good app, but it gets sluggish": praise that only leads up to the fault."""
    praise = english("sentence_turn").split(after)[0]
    return bool(english("mild").search(praise) and _is_taken_back(after[len(praise) :]))


def _is_taken_back(turn: str) -> bool:
    """Of what follows praise. In "A is quick, but B is quicker" and "A is quick, but loud", the last word counts."""
    return bool(english("taken_back").match(turn)) and not (is_kind(turn) and not re.search(_ANOTHER, turn))


def _not_ours(lead: str) -> Stance | None:
    if english("in_the_past").search(lead):
        return Stance.USED_TO
    return Stance.SECOND_HAND if english("hearsay").search(lead) else None


def _denied(negation: str) -> Stance:
    return Stance.NO_LONGER if "no longer" in negation else AGAINST
