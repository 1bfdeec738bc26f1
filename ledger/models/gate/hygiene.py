"""Which answers are left out, and why."""

import re

from ledger.models.exchange import ModelReply, Repeat

LEFT_OUT_WORDS = {
    "pending": "No answer yet",
    "truncated": "Cut off",
    "empty": "Empty",
    "refused": "Refused",
    "malformed": "Malformed",
    "too_long": "Too long",
    "error": "Error",
    "duplicate": "Duplicate",
}
_LONG_TEXT = 200  # shorter answers may well be alike by chance
_LONGEST_REFUSAL = 400
_REFUSAL = re.compile(
    r"\bI(?: a|['’])m (?:not able|unable|not allowed|not permitted|not in a position) to\b"
    r"|\bI (?:can ?not|can['’]t|won['’]t|will not|do not|don['’]t) "
    r"(?:help|assist|answer|comply|advise|provide|give|make|offer|do that"
    r"|(?:recommend|endorse) (?:specific|particular|any|a specific|a particular|products))"
    r"|\bI (?:must|have to) (?:decline|refuse)\b",
    re.I,
)


def reads_as_refusal(text: str) -> bool:
    """Most providers put no mark on a refusal: the model only says so. Ask this of answers that name no product."""
    return len(text) <= _LONGEST_REFUSAL and _REFUSAL.search(text) is not None


class Duplicates:
    """Watches one measurement, such as the reading of one page, for a cache that replays its answers."""

    def __init__(self) -> None:
        self._by_id: dict[str | None, int] = {}
        self._by_text: dict[str, int] = {}

    def __call__(self, run_id: int, reply: ModelReply) -> Repeat | None:
        same_text, same_id = self._by_text.get(reply.text), self._by_id.get(reply.response_id)
        if same_id and reply.response_id:
            return Repeat(f"It repeats the response id of run {same_id}.", same_text)
        if same_text and len(reply.text) >= _LONG_TEXT:
            return Repeat(f"It repeats the text of run {same_text}.", same_text)
        self._by_text[reply.text] = self._by_id[reply.response_id] = run_id
        return None
