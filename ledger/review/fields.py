"""The fields of a row as a checker sees and edits them."""

import datetime
import re
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from ledger.catalogue.names import LONGEST_NAME, LONGEST_PHRASE, name_key
from ledger.errors import Refusal
from ledger.store.tables import Page, Recommendation, Row
from ledger.text import one_line

STANCE_WORDS = {"pick": "Pick", "conditional": "Conditional", "against": "Against"}
INTEREST_WORDS = {"none_found": "None found", "disclosed": "Disclosed", "declares_none": "Declares none"}
REJECT_WORDS = {
    "not_a_recommendation": "Not a recommendation",
    "wrong_product": "Wrong product",
    "wrong_reviewer": "Wrong reviewer",
    "outdated": "Outdated",
    "advert": "Advert",
    "duplicate": "Duplicate",
    "other": "Other",
}
PAGE_FIELDS = ("reviewer", "date", "interest", "disclosure")
_ISO_DATE = re.compile(r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?")


@dataclass(frozen=True)
class Fields:
    product: str
    job: str
    stance: str
    reasons: tuple[str, ...]
    reviewer: str | None
    date: str | None
    interest: str
    disclosure: str | None

    @classmethod
    def of(cls, recommendation: Recommendation, page: Page | Row) -> Self:
        """`page` gives the page-level fields; a row carries its own."""
        own = (recommendation.product, recommendation.job, recommendation.stance, tuple(recommendation.reasons))
        return cls(*own, page.reviewer, page.date, page.interest, page.disclosure)

    @classmethod
    def blank(cls, page: Page, product: str = "", job: str = "") -> Self:
        return cls(product, job, "pick", (), page.reviewer, page.date, page.interest, page.disclosure)

    @property
    def page_level(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in PAGE_FIELDS}

    @property
    def own(self) -> dict[str, Any]:
        return {"product": self.product, "job": self.job, "stance": self.stance, "reasons": list(self.reasons)}

    def as_json(self) -> dict[str, Any]:
        return asdict(self) | {"reasons": list(self.reasons)}

    def tidied(self) -> Self:
        """As they should be stored. Raises Refusal, naming the field, if they cannot be."""
        product, job = _limited("product", self.product, LONGEST_NAME), _limited("job", self.job, LONGEST_PHRASE)
        if not name_key(product):
            raise Refusal("A row needs the product's name.")
        if self.stance not in STANCE_WORDS:
            raise Refusal(f"The stance must be one of: {', '.join(STANCE_WORDS)}.")
        reasons = dict.fromkeys(_limited("reason", reason, LONGEST_PHRASE) for reason in self.reasons)
        return replace(self.tidied_page_level(), product=product, job=job, reasons=tuple(filter(None, reasons)))

    def tidied_page_level(self) -> Self:
        if self.interest not in INTEREST_WORDS:
            raise Refusal(f"The interest must be one of: {', '.join(INTEREST_WORDS)}.")
        disclosure = None if self.interest == "none_found" else one_line(self.disclosure or "") or None
        if self.interest == "disclosed" and not disclosure:
            raise Refusal("A disclosed interest needs the sentence that discloses it.")
        reviewer = _limited("reviewer", self.reviewer or "", 2 * LONGEST_NAME) or None
        return replace(self, reviewer=reviewer, date=_iso_date(self.date or ""), disclosure=disclosure)


def check_reject_reason(reason: str) -> None:
    if reason not in REJECT_WORDS:
        raise Refusal(f"The reason must be one of: {', '.join(REJECT_WORDS)}.")


def _limited(field: str, text: str, limit: int) -> str:
    text = one_line(text)
    if len(text) > limit:
        raise Refusal(f"The {field} is {len(text)} characters long; the limit is {limit}.")
    return text


def _iso_date(text: str) -> str | None:
    """Year first, or not at all: 01-06-1999 is one day in London and another in New York."""
    if not text.strip():
        return None
    match = _ISO_DATE.fullmatch(text.strip())
    if not match:
        raise Refusal("Write the date with its year first: 2026-06-01, or 2026-06 or 2026 if the page says no more.")
    given = [int(part) for part in match.groups() if part]
    try:
        day = datetime.date(*[*given, 1, 1][:3])
    except ValueError:
        raise Refusal(f"There is no such date as {text.strip()}.") from None
    return "-".join(day.isoformat().split("-")[: len(given)])
