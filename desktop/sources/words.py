"""The rights register's codes, in words."""

from core.records.source import ProtocolGrade, RightsStatus
from desktop.theme import Tone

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
