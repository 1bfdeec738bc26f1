"""Has a model read a page, chunk by chunk, and then look again at what it left out."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ledger.models.exchange import ModelTrouble, estimate_tokens
from ledger.models.keys import provider_of
from ledger.models.runs import Asker, ParsedReply, TooMuch
from ledger.recommendations.parsing.document import Block, Document
from ledger.recommendations.readers.chunks import chunks, halves
from ledger.recommendations.readers.claims import Claim, PageClaims
from ledger.recommendations.readers.copied_lines import is_copied_line
from ledger.recommendations.readers.page_facts import blocks_to_send
from ledger.recommendations.readers.prompt import (
    PROMPT_VERSION,
    Preamble,
    Recommendations,
    instructions,
    messages_for,
    with_room_for,
)
from ledger.recommendations.readers.rules.reader import read_claims
from ledger.recommendations.readers.second_pass import left_out, passages_about

_SMALLEST_CHUNK = 200
_TEMPLATE_TOKENS = 100
_MOST_HALVINGS = 4
_SPARE_ENTRIES = 4
_MOST_ROUNDS = 3  # of the second pass; a small model may stop early each time


@dataclass
class ModelClaims:
    claims: dict[int, list[Claim]] = field(default_factory=dict)  # by run
    about_page: list[PageClaims] = field(default_factory=list)
    trouble: ModelTrouble | None = None  # why part of the page is unread


def read_with_model(document: Document, asker: Asker, site: str = "", offered: str = "") -> ModelClaims:
    limits = asker.client.limits
    room = limits.context_tokens - limits.output_tokens - estimate_tokens(instructions()) - _TEMPLATE_TOKENS
    preamble = Preamble(site, document.title or "", offered)
    budget = max(_SMALLEST_CHUNK, room - estimate_tokens(f"{preamble.site} {preamble.title} {offered}"))
    reading = ModelClaims()
    leads = read_claims(document)
    answers: dict[int, Recommendations] = {}
    for chunk in chunks(blocks_to_send(document), budget):
        try:
            for reply in _replies(chunk, leads, asker, preamble, _MOST_HALVINGS):
                answers[reply.run_id] = reply.value
        except ModelTrouble as trouble:
            reading.trouble = trouble
            if trouble.general:
                break
    reading.claims = {run_id: answer.claims() for run_id, answer in answers.items()}
    reading.about_page = [answer.page_claims() for answer in answers.values()]
    if reading.trouble is None:
        try:
            _read_again(document, leads, asker, preamble, budget, reading, _names_in(answers, document))
        except ModelTrouble as trouble:
            # The whole page has been read, so only what will stop other pages too is worth reporting.
            reading.trouble = trouble if trouble.general else None
    return reading


def _read_again(
    document: Document,
    leads: list[Claim],
    asker: Asker,
    preamble: Preamble,
    budget: int,
    reading: ModelClaims,
    named: list[str],
) -> None:
    """Show the model the passages of products that it said nothing about, for as long as that brings any."""
    missing = left_out(leads, named)
    for _ in range(_MOST_ROUNDS):
        for chunk in chunks(passages_about(missing, document), budget):
            if chunk == blocks_to_send(document):
                return  # the very question that it has answered
            answers = {each.run_id: each.value for each in _replies(chunk, missing, asker, preamble, halvings_left=0)}
            for run_id, answer in answers.items():
                new = [claim for claim in answer.claims() if _answers(claim, missing, leads)]
                reading.claims.setdefault(run_id, [replace(claim, is_afterthought=True) for claim in new])
            named = [*named, *_names_in(answers, document)]
        missing, before = left_out(leads, named), missing
        if missing == before:
            return


def _answers(claim: Claim, missing: list[Claim], leads: list[Claim]) -> bool:
    """Whether it is about a product in question. Any other was judged when the model had the whole page before it."""
    untouched = left_out(leads, [claim.product])
    return any(lead not in untouched for lead in missing)


def _names_in(answers: dict[int, Recommendations], document: Document) -> list[str]:
    """The products that the model has made up its mind about, those that it found only mentioned included."""
    given = (pointed.product for answer in answers.values() for pointed in answer.recommendations)
    return [name for name in given if not is_copied_line(name, document.article)]


def _replies(
    chunk: list[Block], leads: list[Claim], asker: Asker, preamble: Preamble, halvings_left: int
) -> Iterator[ParsedReply[Recommendations]]:
    """One, or one for each part of a chunk that was too much. Those before a failure are had all the same."""
    smaller = halves(chunk) if halvings_left else []
    try:
        yield _ask(chunk, leads, asker, preamble, divisible=bool(smaller))
    except TooMuch:
        if not smaller:
            raise
        for part in smaller:
            yield from _replies(part, leads, asker, preamble, halvings_left - 1)


def _ask(
    chunk: list[Block], leads: list[Claim], asker: Asker, preamble: Preamble, *, divisible: bool
) -> ParsedReply[Recommendations]:
    """A small local model may go round its list for minutes, so it is first given room for little more than is due."""
    messages, numbers = messages_for(chunk, preamble), {block.number for block in chunk}
    if provider_of(asker.client.model) == "ollama" and not asker.instructions:
        room = sum(not numbers.isdisjoint(lead.blocks) for lead in leads) + _SPARE_ENTRIES
        answer = asker.ask(messages, with_room_for(room), f"{PROMPT_VERSION}-bounded", divisible=divisible)
        if not answer.value.was_stopped_at(room) or is_copied_line(answer.value.recommendations[-1].product, chunk):
            return answer
    return asker.ask(messages, Recommendations, PROMPT_VERSION, divisible=divisible)
