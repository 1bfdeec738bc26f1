"""A vendor's request to correct a board, and our answer, as a line of corrections.jsonl gives them."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, model_validator

from core.records.fields import RECORD, BlankIsAbsent, BrokenRule, Day, Name, OptionalName, Text, refuse_all

Outcome = Literal["accepted", "partly_accepted", "declined"]
OUTCOME_WORDS: dict[Outcome | None, str] = {
    None: "Under review",
    "accepted": "Accepted",
    "partly_accepted": "Partly accepted",
    "declined": "Declined",
}


class Correction(BaseModel):
    model_config = RECORD

    id: Name
    vendor: Name
    board: OptionalName = None
    product: OptionalName = None
    claim: Text
    evidence: Text  # a link, or a description of what was sent
    received_at: Day
    outcome: Outcome | None = None
    response: Annotated[Text | None, BlankIsAbsent] = None
    decided_by: OptionalName = None
    decided_at: Day | None = None

    @model_validator(mode="after")
    def _an_outcome_is_explained(self) -> Self:
        needed = ("response", "decided_by", "decided_at") if self.outcome else ()
        refuse_all(BrokenRule("is required with an outcome", name) for name in needed if not getattr(self, name))
        return self
