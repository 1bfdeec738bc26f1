"""Finds the JSON answer in a reply that may wrap it in a fence, a preface or reasoning."""

import json
import re
from collections.abc import Iterator

_REASONING_END = re.compile(r"</(?:think|thinking|reasoning)>", re.I)
_REASONING_START = re.compile(r"<(?:think|thinking|reasoning)>", re.I)
# A bracket in prose ("see [3]") starts no answer. A bare [] does only on a line of its own or at the very end.
_ANSWER_START = re.compile(r'\{\s*"|\[\s*\{|^[ \t]*\[\s*\](?=[ \t]*$)|\[\s*\](?=[\s`]*\Z)', re.M)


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
