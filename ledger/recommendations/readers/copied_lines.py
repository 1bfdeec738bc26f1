"""A small model may copy a page out, line by line, as its list of products."""

from collections.abc import Sequence

from ledger.recommendations.catalogue.names import find_name, name_key
from ledger.recommendations.parsing.document import Block
from ledger.recommendations.parsing.text import sentences
from ledger.recommendations.readers.rules.names import MOST_WORDS, as_name
from ledger.recommendations.readers.rules.wording import FUNCTION_WORDS

_FEWEST_WORDS = 3


def is_copied_line(given: str, blocks: Sequence[Block]) -> bool:
    """Whether a supposed name is a sentence or headline that the page has once. In doubt, it is a name."""
    words, name = given.split(), as_name(given)
    if len(words) < _FEWEST_WORDS or name == given or (name and not given.endswith((".", "!"))):
        return False
    holding = [block for block in blocks if find_name(block.text, given)]
    if len(holding) != 1:
        return False
    [block] = holding
    wholes = {name_key(block.text), *(name_key(sentence) for _, sentence in sentences(block.text))}
    if name_key(given) not in wholes and len(words) <= MOST_WORDS:
        return False
    if block.kind == "paragraph" or block.level == 1:
        return True
    # Headings and lists are where names stand alone, also those that are written like ordinary words.
    is_phrase = given.endswith("?") or any(len(word) > 2 and word in FUNCTION_WORDS for word in words)
    return is_phrase and name is None
