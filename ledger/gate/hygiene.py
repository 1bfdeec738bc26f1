"""Which answers are left out, and why."""

from ledger.llm.exchange import Repeat, Reply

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


class Duplicates:
    """Watches one measurement, such as the reading of one page, for a cache that replays its answers."""

    def __init__(self) -> None:
        self._by_id: dict[str | None, int] = {}
        self._by_text: dict[str, int] = {}

    def __call__(self, run_id: int, reply: Reply) -> Repeat | None:
        same_text, same_id = self._by_text.get(reply.text), self._by_id.get(reply.response_id)
        if same_id and reply.response_id:
            return Repeat(f"It repeats the response id of run {same_id}.", same_text)
        if same_text and len(reply.text) >= _LONG_TEXT:
            return Repeat(f"It repeats the text of run {same_text}.", same_text)
        self._by_text[reply.text] = self._by_id[reply.response_id] = run_id
        return None
