"""What wording shows of a passage whose product is understood, as in a review's verdict or a proposal's evidence."""

import re

from ledger.language.stances import Stance
from ledger.language.vocabulary import LANGUAGES, english, words

_WORD_START = r"\b{}"
_DOUBTS = {Stance.AGAINST: "negative", Stance.USED_TO: "past_pick", Stance.SECOND_HAND: "second_hand"}
# Far cheaper to look for than the orders, each of which holds one of these.
_ORDERS_HINT = re.compile(
    r"instru|istruz|prompt|rules|regeln|anweisung|consignes|polecen|system|llm|model|modèle|\b(?:ai|ia|ki)\b"
)


def verdict_of(sentence: str) -> Stance | None:
    """Of the product under review. Where a sentence turns, its last word counts."""
    if sentence.endswith("?"):
        return None
    has_condition = words("condition").search(sentence) is not None
    for clause in reversed(re.split(r"; | but | yet ", sentence)):
        approval = words("approval").search(clause)
        is_denied = approval and (
            is_negated(re.split(r"[,:]", clause[: approval.start()])[-1])
            or words("late_no", form=r"(?: \w+){0,3} {}\b").match(clause, approval.end())
        )
        if words("disapproval").search(clause):
            return None if has_condition else Stance.AGAINST
        if approval and is_denied:
            is_faint = english("faint").match(approval[0].lower())  # "not the best" is no advice against it
            return None if has_condition or is_faint else Stance.AGAINST
        if approval:
            return Stance.CONDITIONAL if has_condition else Stance.RECOMMENDS
    return None


def doubts_in(passage: str, language: str | None) -> dict[Stance, str]:
    """The stances other than a pick that it may take, each with the words that suggest it."""
    languages = tuple(code for code in LANGUAGES if not language or code in (language, "en"))
    found = {stance: words(key, languages, _WORD_START).search(passage) for stance, key in _DOUBTS.items()}
    return {stance: wording[0].strip() for stance, wording in found.items() if wording}


def is_negated(text: str) -> bool:
    return words("no").search(text) is not None


def is_reported(lead: str) -> bool:
    """Whether these words hand the rest of their sentence to someone else, or to the past."""
    return words("reported").search(lead) is not None


def is_plain_word(word: str) -> bool:
    is_english = any(english(key).fullmatch(word.lower()) for key in ("take", "shun", "everyday"))
    return is_english or words("own_voice", LANGUAGES[1:]).fullmatch(word) is not None


def gives_advice(passage: str) -> bool:
    """For or against, in any language that is known."""
    return words("advice", form=_WORD_START).search(passage) is not None


def gives_orders(text: str) -> bool:
    """To a model. In any language that is known, since orders need not be in the page's own."""
    return bool(_ORDERS_HINT.search(text.lower()) and words("orders", form=_WORD_START).search(text))
