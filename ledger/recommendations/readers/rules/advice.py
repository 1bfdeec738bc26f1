"""Whether a page looks like buying advice, whatever was found on it."""

from ledger.recommendations.parsing.document import Document
from ledger.recommendations.parsing.text import phrases
from ledger.recommendations.readers.rules.wording import BEST, REVIEW_TITLE, ROUND_UP_TITLE

_ADVISING_TITLE = phrases(
    rf"{BEST}, top \d+, alternatives?, favou?rites?, picks, recommend\w*, suggestions?, ranked, tested, vs, versus",
    r"(?:buy\w+|gift|shopping)(?:['’]s)? guide, compar\w+, worth, to buy, must-haves?, which, \w*vergleich",
    r"empfehlung\w*",
)
_ADVISING_WORDS = phrases(
    r"(?:i|we)(?:['’]d)?(?: \w+)? (?:recommend|suggest|love|tested|bought), best (?:for|overall), pros",
    r"(?:my|our) (?:top )?(?:picks?|favou?rites?), worth (?:it|buying|the), go with, highly recommend\w*",
    r"empf[eo]hl\w+, recommand\w+, recom[ie]+nd[ao]\w*, consigli\w+",
)
_OPINION = phrases(
    r"i(?:['’]\w+)?(?: \w+)? (?:use|like|prefer|own|tried), recommend\w*, advice, looking for, check out, favou?rite",
    rf"the {BEST}, fazit, getestet, ausprobiert, begeistert, überzeugt, schönsten, lohnt",
)
_ENOUGH = 3  # blocks that advise, under a title that does not
_BLOCKS_READ = 500


def looks_like_advice(document: Document) -> bool:
    """Cheap, and errs towards yes: it only asks a checker to look twice at a page with no proposals."""
    if gives_buying_advice(document) or ROUND_UP_TITLE.search((document.title or "")[:300]):
        return True
    texts = [document.title or "", *(block.text for block in document.article[:_BLOCKS_READ])]
    opinions = sum(bool(_ADVISING_WORDS.search(text[:1000]) or _OPINION.search(text[:1000])) for text in texts)
    return opinions >= (1 if any(block.poster for block in document.blocks) else 2)


def gives_buying_advice(document: Document) -> bool:
    """By its title, or again and again in its words."""
    title = (document.title or "")[:300]
    if _ADVISING_TITLE.search(title) or REVIEW_TITLE.search(title):
        return True
    return sum(bool(_ADVISING_WORDS.search(b.text[:1000])) for b in document.article[:_BLOCKS_READ]) >= _ENOUGH
