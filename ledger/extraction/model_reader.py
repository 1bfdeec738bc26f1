"""Has a model read a page, chunk by chunk."""

from dataclasses import dataclass, field

from ledger.extraction.chunks import chunks, halves
from ledger.extraction.claims import Claim
from ledger.extraction.prompt import PROMPT_VERSION, Recommendations, instructions, messages_for
from ledger.llm.exchange import ModelTrouble, estimate_tokens
from ledger.llm.runs import Asker, TooMuch
from ledger.reading.document import Block, Document

_LARGEST_CHUNK = 12_000  # tokens; even a model with room for more overlooks the middle of a long text
_SMALLEST_CHUNK = 200
_TEMPLATE_TOKENS = 100
_MOST_HALVINGS = 4


@dataclass
class Reading:
    claims: dict[int, list[Claim]] = field(default_factory=dict)  # by run
    trouble: ModelTrouble | None = None  # why part of the page is unread


def read_with_model(document: Document, asker: Asker) -> Reading:
    limits = asker.client.limits
    room = limits.context_tokens - limits.output_tokens - estimate_tokens(instructions()) - _TEMPLATE_TOKENS
    reading = Reading()
    for chunk in chunks(document.article, max(_SMALLEST_CHUNK, min(room, _LARGEST_CHUNK))):
        try:
            _read_chunk(chunk, asker, reading, _MOST_HALVINGS)
        except ModelTrouble as trouble:
            reading.trouble = trouble
            if trouble.general:
                break
    return reading


def _read_chunk(chunk: list[Block], asker: Asker, reading: Reading, halvings_left: int) -> None:
    smaller = halves(chunk) if halvings_left else []
    try:
        answer = asker.ask(messages_for(chunk), Recommendations, PROMPT_VERSION, divisible=bool(smaller))
    except TooMuch:
        if not smaller:
            raise
        for part in smaller:
            _read_chunk(part, asker, reading, halvings_left - 1)
    else:
        reading.claims[answer.run_id] = [pointed.claim() for pointed in answer.value.recommendations]
