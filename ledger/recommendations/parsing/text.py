"""Makes one line of plain text out of whatever characters a page holds."""

import re
import unicodedata
from collections.abc import Iterator

_TAG_CHARACTERS = "\U000e0000-\U000e007f"
# The flags of England, Scotland and Wales are the one honest use of tag characters.
_FLAG = "\U0001f3f4\U000e0067\U000e0062[\U000e0061-\U000e007a]{3}\U000e007f"
_CONTROLS = "\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff"
# Joiners and the left-to-right and right-to-left marks are not here: emoji and some scripts need them.
_INVISIBLE = "\u00ad\u200b\u2060-\u2064\ufeff"
_DIRECTION_OVERRIDES = "\u202a-\u202e\u2066-\u2069"
_UNWANTED = re.compile(f"({_FLAG})|[{_CONTROLS}{_INVISIBLE}{_DIRECTION_OVERRIDES}{_TAG_CHARACTERS}]+")
_TAG_RUN = re.compile(f"{_FLAG}|([{_TAG_CHARACTERS}]+)")
# Normalising a long run of accents takes quadratic time, and no script needs one.
_PILE_OF_ACCENTS = re.compile(r"([^\w\x00-\x7f]{64})(?=[^\w\x00-\x7f])")

_SUPERSCRIPTS = str.maketrans("0123456789+-−=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿ")
_SUBSCRIPTS = str.maketrans("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎")
_SCRIPTABLE = re.compile(r"[\d\s+\-−=()]+|n")

_SENTENCE_END = re.compile(r"([.!?…][\"”’)]*)\s+(?![\sa-zß-ÿ])|([。！？])")
_ABBREVIATION = re.compile(
    r"(?:^\W*\d+|\b(?:[A-Z]|vs|No|Nr|Mr|Mrs|Ms|Dr|St|Inc|Gen|e\.g|i\.e|ca|bzw|ggf|sog|approx))\.$"
)
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]{1,2}|\w+")


def as_seen(raw: str) -> str:
    """The text as a reader sees it: no control or invisible characters, and single spaces."""
    line = " ".join(raw.split())
    if line.isascii() and line.isprintable():
        return line
    line = " ".join(_UNWANTED.sub(r"\1", line).split())
    return line if _PILE_OF_ACCENTS.search(line) else unicodedata.normalize("NFC", line)


def smuggled(raw: str) -> list[str]:
    """Messages spelled in Unicode tag characters, which no screen shows and models can read."""
    messages = (as_seen("".join(chr(ord(tag) - 0xE0000) for tag in run)) for run in _TAG_RUN.findall(raw))
    return [message for message in messages if message]


def raised(text: str) -> str:
    """The content of a <sup>, so that ten squared does not read as 102."""
    if text == "TM":
        return "™"
    return text.translate(_SUPERSCRIPTS) if _SCRIPTABLE.fullmatch(text) else text


def lowered(text: str) -> str:
    return text.translate(_SUBSCRIPTS) if _SCRIPTABLE.fullmatch(text) else text


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where each sentence of a line starts and ends."""
    start = 0
    for gap in _SENTENCE_END.finditer(text):
        end = gap.end(1 if gap[1] else 2)
        if not _ABBREVIATION.search(text[max(start, end - 12) : end]):
            yield start, end
            start = gap.end()
    if start < len(text):
        yield start, len(text)


def sentences(text: str) -> Iterator[tuple[int, str]]:
    """Each sentence of a line, with its offset."""
    return ((start, text[start:end]) for start, end in sentence_spans(text))


def word_count(text: str) -> int:
    """Words, taking two characters of Chinese or Japanese as one."""
    return len(_WORD.findall(text))


def squashed(text: str) -> str:
    """A key under which spellings that differ in case, spacing and punctuation are equal."""
    return "".join(_WORD.findall(text.casefold()))


def any_of(*vocabularies: str) -> str:
    """A pattern for any one of the comma-separated alternatives, so that word lists can be read as lists."""
    alternatives = (entry.strip() for entries in vocabularies for entry in re.split(r",\s", entries))
    return "(?:" + "|".join(filter(None, alternatives)) + ")"


def phrases(*vocabularies: str) -> re.Pattern[str]:
    """Finds any of the comma-separated alternatives as whole words, in any case."""
    return re.compile(rf"(?<!\w){any_of(*vocabularies)}(?!\w)", re.IGNORECASE)
