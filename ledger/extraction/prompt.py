"""What is sent to a model, and the form that its answer must take."""

import hashlib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from pydantic import BaseModel, field_validator, model_validator

from ledger.extraction.claims import Claim, Reason, Stance
from ledger.llm.exchange import Message
from ledger.reading.document import Block

PROMPT_VERSION = "extraction/1"

# Without these brackets a page can spell neither our marker, nor a block number, nor a chat template's own tokens.
_DEFUSED = str.maketrans("<>[]", "‹›()")


class PointedReason(BaseModel):
    text: str
    block: int


class PointedProduct(BaseModel):
    product: str
    job: str
    stance: Stance
    blocks: list[int]
    reasons: list[PointedReason]

    @model_validator(mode="before")
    @classmethod
    def _fill_gaps(cls, fields: Any) -> Any:
        """Servers that cannot enforce a schema leave out what is empty. The name and stance are never assumed."""
        if not isinstance(fields, dict):
            return fields
        return {"job": "", "blocks": [], "reasons": []} | {k: v for k, v in fields.items() if v is not None}

    @field_validator("stance", mode="before")
    @classmethod
    def _any_case(cls, stance: Any) -> Any:
        return stance.strip().lower() if isinstance(stance, str) else stance

    @field_validator("reasons", mode="before")
    @classmethod
    def _bare_phrases(cls, reasons: Any) -> Any:
        if not isinstance(reasons, list):
            return reasons
        return [{"text": reason, "block": 0} if isinstance(reason, str) else reason for reason in reasons]

    def claim(self) -> Claim:
        reasons = tuple(Reason(reason.text, reason.block) for reason in self.reasons)
        return Claim(self.product, self.job, self.stance, tuple(self.blocks), reasons)


class Recommendations(BaseModel):
    recommendations: list[PointedProduct]

    @model_validator(mode="before")
    @classmethod
    def _bare_list(cls, answer: Any) -> Any:
        return {"recommendations": answer} if isinstance(answer, list) else answer


@cache
def instructions() -> str:
    return files("resources").joinpath("prompts/extraction.txt").read_text(encoding="utf-8")


def line_for(block: Block) -> str:
    marker = {"heading": "#" * max(block.level, 1) + " ", "list_item": "- "}.get(block.kind, "")
    return f"[{block.number}] {marker}{block.text.translate(_DEFUSED)}"


def messages_for(blocks: Sequence[Block]) -> list[Message]:
    data = "\n".join(map(line_for, blocks))
    marker = f"page-{hashlib.sha256(data.encode()).hexdigest()[:12]}"
    return [
        {"role": "system", "content": instructions()},
        {"role": "user", "content": f"<{marker}>\n{data}\n</{marker}>"},
    ]
