"""The rights register's codes, in words."""

from collections.abc import Mapping

from core.records.source import ProtocolGrade, RightsStatus, Safeguard
from desktop.theme import Tone
from ledger.boards.editing.sources import SAFEGUARD_WORDS

RIGHTS_WORDS: dict[RightsStatus, str] = {
    "private": "Private: never published",
    "facts-only": "Facts only: no quotation",
    "attribution": "Published with credit",
    "cleared": "Cleared to publish",
    "forbidden": "Forbidden: never fetched",
}
RIGHTS_TONES: dict[RightsStatus, Tone] = {"cleared": "good", "attribution": "good", "forbidden": "bad"}
GRADE_WORDS: dict[ProtocolGrade, str] = {
    "unsupported": "Unsupported: claims or opinion",
    "documented": "Documented: a published protocol",
    "auditable": "Auditable: raw observations are public",
}


def safeguards_in_words(kept: Mapping[str, Safeguard]) -> str:
    marks: dict[Safeguard, str] = {True: "✓ {}", "n/a": "{} does not apply"}
    return "   ".join(marks.get(kept.get(name), "✕ {}").format(words) for name, words in SAFEGUARD_WORDS.items())
