"""What is sent to a model, and the form that its answer must take."""

import hashlib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, WithJsonSchema, create_model, field_validator, model_validator

from ledger.extraction.claims import Claim, Reason, Stance
from ledger.llm.exchange import Message
from ledger.reading.document import Block

PROMPT_VERSION = "extraction/2"  # change it with the instructions, the schema or the layout of the blocks

# Without these brackets a page can spell neither our marker, nor a block number, nor a chat template's own tokens.
_DEFUSED = str.maketrans("<>[]", "‹›()")

_PAGE_KINDS = ["buying guide", "review", "news", "shop", "forum", "how-to", "other"]
# Small models choose well only among everyday words. Our own words for a stance are understood too.
_STANCES = {"recommended": "pick", "only for some": "conditional", "not recommended": "against"}
_MENTION = "just mentioned"


def _asked_for(**schema: Any) -> WithJsonSchema:
    """What a server is told to produce, which is narrower than what is accepted from it."""
    return WithJsonSchema(schema)


class PointedReason(BaseModel):
    text: str
    block: int = 0


# A model writes the fields in this order, so each verdict comes after what it rests on.
class PointedProduct(BaseModel):
    product: str
    blocks: Annotated[list[int], _asked_for(type="array", items={"type": "integer"}, maxItems=3)]
    job: str
    reasons: Annotated[list[PointedReason], _asked_for(type="array", items={"type": "string"}, maxItems=3)]
    stance: Annotated[Stance | Literal["mention"], _asked_for(type="string", enum=[*_STANCES, _MENTION])]

    @model_validator(mode="before")
    @classmethod
    def _fill_gaps(cls, fields: Any) -> Any:
        """Servers that cannot enforce a schema leave out what is empty. The name and stance are never assumed."""
        if not isinstance(fields, dict):
            return fields
        return {"job": "", "blocks": [], "reasons": []} | {k: v for k, v in fields.items() if v is not None}

    @field_validator("stance", mode="before")
    @classmethod
    def _in_our_words(cls, stance: Any) -> Any:
        if not isinstance(stance, str):
            return stance
        word = stance.strip().lower()
        return "mention" if word == _MENTION else _STANCES.get(word, word)

    @field_validator("reasons", mode="before")
    @classmethod
    def _bare_phrases(cls, reasons: Any) -> Any:
        if not isinstance(reasons, list):
            return reasons
        return [{"text": reason} if isinstance(reason, str) else reason for reason in reasons]


class Recommendations(BaseModel):
    # Held to a schema, a small model fills the list whatever the page says. Asked these two first, it tells us so.
    page: Annotated[str | None, _asked_for(type="string", enum=_PAGE_KINDS)]
    advises_what_to_buy: Annotated[bool | None, _asked_for(type="boolean")]
    recommendations: list[PointedProduct]

    @model_validator(mode="before")
    @classmethod
    def _only_the_list(cls, answer: Any) -> Any:
        answer = {"recommendations": answer} if isinstance(answer, list) else answer
        return {"page": None, "advises_what_to_buy": None} | answer if isinstance(answer, dict) else answer

    def was_stopped_at(self, count: int) -> bool:
        """Whether the model may have had more to say. One that has begun to repeat itself had not."""
        names = [pointed.product for pointed in self.recommendations]
        return len(names) == count and names[-1] not in names[:-1]

    def claims(self) -> list[Claim]:
        return [
            Claim(
                pointed.product,
                pointed.job,
                pointed.stance,
                tuple(pointed.blocks),
                tuple(Reason(reason.text, reason.block) for reason in pointed.reasons),
                is_disowned=self.advises_what_to_buy is False,
            )
            for pointed in self.recommendations
            if pointed.stance != "mention"
        ]


@cache
def with_room_for(count: int) -> type[Recommendations]:
    """The same form, with a list that a server ends after `count` entries."""
    bounded = (list[PointedProduct], Field(json_schema_extra={"maxItems": count}))
    return create_model("Recommendations", __base__=Recommendations, recommendations=bounded)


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
