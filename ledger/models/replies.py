"""Finds the JSON answer in a reply that may wrap it in a fence, a preface or reasoning."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from ledger.models.exchange import ModelReply, Outcome, estimate_tokens

_REASONING_END = re.compile(r"</(?:think|thinking|reasoning)>", re.I)
_REASONING_START = re.compile(r"<(?:think|thinking|reasoning)>", re.I)
# A bracket in prose ("see [3]") starts no answer. A bare [] does only on a line of its own or at the very end.
_ANSWER_START = re.compile(r'\{\s*"|\[\s*\{|^[ \t]*\[\s*\](?=[ \t]*$)|\[\s*\](?=[\s`]*\Z)', re.M)


PROBLEMS: dict[str, str] = {
    "truncated": "The model's reply was cut off.",
    "empty": "The model's reply was empty.",
    "refused": "The model refused to read the page.",
    "malformed": "The model's reply was not in the form asked for.",
}
REFUSED_TO_ANSWER = "The model refused to answer."
SPENT_ON_REASONING = "The model spent its tokens on reasoning, and its reply was cut off."

A = TypeVar("A", bound=BaseModel)


def outcome_of(reply: ModelReply) -> Outcome:
    """Of a reply that is held to no form."""
    if reply.finish_reason == "length":
        return "truncated"
    if reply.refusal or reply.finish_reason == "content_filter":
        return "refused"
    return "ok" if without_reasoning(reply.text) else "empty"


def was_spent_on_reasoning(reply: ModelReply) -> bool:
    """Cut off with most of its tokens gone elsewhere than into the answer. Some providers hide the reasoning."""
    if reply.finish_reason != "length":
        return False
    answer = without_reasoning(reply.text)
    thought = len(reply.reasoning or "") + len(reply.text.strip()) - len(answer)
    is_hidden = (reply.output_tokens or 0) > 2 * estimate_tokens(reply.text) + 500
    return not answer or thought > len(answer) or is_hidden


def understand(reply: ModelReply, schema: type[A]) -> tuple[Outcome, A | None]:
    if (outcome := outcome_of(reply)) != "ok":
        return outcome, None
    answer = None
    try:
        for value in json_values(without_reasoning(reply.text)):
            with suppress(ValidationError):
                answer = schema.model_validate(value)  # the last one stands: a preface may quote an example
    except BrokenJson:
        return "malformed", None
    return ("malformed", None) if answer is None else ("ok", answer)


def json_object(body: bytes | str) -> dict[str, Any]:
    """Empty if a server has sent anything else."""
    try:
        value = json.loads(body)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


class BrokenJson(ValueError):
    pass


def without_reasoning(text: str) -> str:
    """Reasoning may hold a draft answer, so nothing is taken from it. Some models omit either tag."""
    return _REASONING_START.split(_REASONING_END.split(text)[-1])[0].strip()


def json_values(text: str) -> Iterator[object]:
    """Each outermost object or list, in order. Stops at a broken one, whose insides could pass for an answer."""
    decoder, at = json.JSONDecoder(strict=False), 0
    while start := _ANSWER_START.search(text, at):
        try:
            value, at = decoder.raw_decode(text, start.end() - len(start[0].lstrip()))
        except (ValueError, RecursionError) as error:
            raise BrokenJson(str(error)) from None
        yield value
