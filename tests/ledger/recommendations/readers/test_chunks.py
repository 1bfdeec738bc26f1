from random import Random

import pytest

from ledger.models.exchange import estimate_tokens
from ledger.recommendations.readers.chunks import chunks, halves
from ledger.recommendations.readers.prompt import line_for
from tests.ledger.recommendations.parsing.pages import any_text, document_of

SENTENCE = "It boiled a litre of cold water in three minutes, and the handle stayed cool."


def numbers(parts):
    return [[block.number for block in part] for part in parts]


def test_a_section_stays_whole_where_it_fits():
    document = document_of("## Aster K1", SENTENCE, SENTENCE, "## Birch Two", SENTENCE, SENTENCE)
    assert numbers(chunks(document.article, 1000)) == [[1, 2, 3, 4, 5, 6]]
    assert numbers(chunks(document.article, 120)) == [[1, 2, 3], [4, 5, 6]]


def test_each_part_of_a_long_section_repeats_its_heading():
    assert numbers(chunks(document_of("## Aster K1", SENTENCE, SENTENCE).article, 60)) == [[1, 2], [1, 3]]


def test_halving_stops_at_a_chunk_too_small_to_blame():
    assert len(halves(document_of(*[SENTENCE] * 8).article)) == 2
    assert halves(document_of(SENTENCE).article) == []


@pytest.mark.parametrize("seed", range(40))
def test_chunks_fit_and_lose_no_text(seed):
    random = Random(seed)
    lines = [random.choice(["", "", "## "]) + any_text(random, random.choice([3, 300])) for _ in range(12)]
    document, budget = document_of(*lines), random.randint(200, 900)
    parts = chunks(document.article, budget)
    assert all(sum(estimate_tokens(line_for(block)) for block in part) <= budget for part in parts)
    for block in document.article:
        pieces = [piece.text for part in parts for piece in part if piece.number == block.number]
        assert "".join(pieces) == block.text or (block.level and set(pieces) == {block.text})
