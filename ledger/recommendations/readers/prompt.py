"""What is sent to a model, and the form that its answer must take."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, Field, WithJsonSchema, create_model, field_validator, model_validator

from core.text import one_line
from ledger.models.data import DEFUSED, as_data, fenced
from ledger.models.exchange import Message
from ledger.recommendations.parsing.document import Block, Interest
from ledger.recommendations.readers.claims import Claim, PageClaims, Reason, Stance

PROMPT_VERSION = "extraction/3"  # change it with the instructions, the schema or the layout of the blocks

_DEFUSED_POST = DEFUSED | str.maketrans("{}", "()")  # so that no post can open another poster's

_PAGE_KINDS = ["buying guide", "review", "comparison", "forum", "news", "shop", "how-to", "other"]
# Models choose best among everyday words. Our own words for a stance are understood too.
_STANCES = {"recommended": "pick", "only for some": "conditional", "not recommended": "against"}
_MENTION = "just mentioned"
_INTERESTS: dict[str, Interest] = {
    "disclosed": "disclosed",
    "declares none": "declares_none",
    "not stated": "none_found",
}


def _asked_for(**schema: Any) -> WithJsonSchema:
    """What a server is told to produce, which is narrower than what is accepted from it."""
    return WithJsonSchema(schema)


class _Lenient(BaseModel):
    """A schema requires every field. Servers that cannot enforce one leave out what is empty, or send null."""

    _EMPTY: ClassVar[dict[str, Any]] = {}

    @model_validator(mode="before")
    @classmethod
    def _fill_gaps(cls, fields: Any) -> Any:
        fields = {"recommendations": fields} if isinstance(fields, list) else fields
        return cls._EMPTY | {k: v for k, v in fields.items() if v is not None} if isinstance(fields, dict) else fields


class PointedReason(BaseModel):
    text: str
    block: int = 0


# A model writes the fields in this order, so each verdict comes after what it rests on.
class PointedProduct(_Lenient):
    product: str
    other_names: list[str]
    blocks: Annotated[list[int], _asked_for(type="array", items={"type": "integer"}, maxItems=3)]
    award: str
    rank: int
    top_pick: bool
    use: str
    category: str
    reasons: Annotated[list[PointedReason], _asked_for(type="array", items={"type": "string"}, maxItems=3)]
    drawbacks: Annotated[list[PointedReason], _asked_for(type="array", items={"type": "string"}, maxItems=2)]
    condition: str
    stance: Annotated[Stance | Literal["mention"], _asked_for(type="string", enum=[*_STANCES, _MENTION])]
    sure: bool

    # The name and the stance are never assumed.
    _EMPTY: ClassVar[dict[str, Any]] = {
        **{name: [] for name in ("other_names", "blocks", "reasons", "drawbacks")},
        **dict.fromkeys(("award", "use", "category", "condition"), ""),
        "rank": 0,
        "top_pick": False,
        "sure": True,
    }

    @model_validator(mode="before")
    @classmethod
    def _job_as_use(cls, fields: Any) -> Any:
        """A team's own prompt may ask for the two together."""
        return {"use": fields["job"]} | fields if isinstance(fields, dict) and fields.get("job") else fields

    @field_validator("stance", mode="before")
    @classmethod
    def _in_our_words(cls, stance: Any) -> Any:
        if not isinstance(stance, str):
            return stance
        word = stance.strip().lower()
        return "mention" if word == _MENTION else _STANCES.get(word, word)

    @field_validator("rank", mode="before")
    @classmethod
    def _a_number_or_none(cls, rank: Any) -> Any:
        return rank if str(rank).isdecimal() else 0

    @field_validator("reasons", "drawbacks", mode="before")
    @classmethod
    def _bare_phrases(cls, reasons: Any) -> Any:
        if not isinstance(reasons, list):
            return reasons
        return [{"text": reason} if isinstance(reason, str) else reason for reason in reasons]


class Recommendations(_Lenient):
    # Held to a schema, a small model fills the list whatever the page says. Asked these two first, it tells us so.
    page: Annotated[str | None, _asked_for(type="string", enum=_PAGE_KINDS)]
    advises_what_to_buy: Annotated[bool | None, _asked_for(type="boolean")]
    category: str
    author: Annotated[str | None, _asked_for(type="string")]
    date: str
    interest: Annotated[str, _asked_for(type="string", enum=list(_INTERESTS))]
    interest_sentence: str
    own_product_block: Annotated[int | None, _asked_for(type="integer")]
    tested_block: Annotated[int | None, _asked_for(type="integer")]
    recommendations: list[PointedProduct]

    _EMPTY: ClassVar[dict[str, Any]] = {
        **dict.fromkeys(("page", "advises_what_to_buy", "author", "own_product_block", "tested_block")),
        **dict.fromkeys(("category", "date", "interest", "interest_sentence"), ""),
    }

    def was_stopped_at(self, count: int) -> bool:
        """Whether the model may have had more to say. One that has begun to repeat itself had not."""
        names = [pointed.product for pointed in self.recommendations]
        return len(names) == count and names[-1] not in names[:-1]

    def claims(self) -> list[Claim]:
        return [
            Claim(
                pointed.product,
                pointed.use or None,
                pointed.stance,
                tuple(pointed.blocks),
                tuple(Reason(reason.text, reason.block) for reason in pointed.reasons),
                tuple(Reason(reason.text, reason.block) for reason in pointed.drawbacks),
                category=pointed.category or self.category or None,
                award=pointed.award or None,
                rank=pointed.rank or None,
                top_pick=pointed.top_pick,
                condition=pointed.condition or None,
                other_names=tuple(pointed.other_names),
                doubt=0.0 if pointed.sure else 1.0,
                is_disowned=self.advises_what_to_buy is False,
            )
            for pointed in self.recommendations
            if pointed.stance != "mention"
        ]

    def page_claims(self) -> PageClaims:
        interest = _INTERESTS.get(self.interest.strip().lower().replace("_", " "), "none_found")
        return PageClaims(
            self.author, self.date, interest, self.interest_sentence, self.own_product_block, self.tested_block
        )


@cache
def with_room_for(count: int) -> type[Recommendations]:
    """The same form, with a list that a server ends after `count` entries."""
    bounded = (list[PointedProduct], Field(json_schema_extra={"maxItems": count}))
    return create_model("Recommendations", __base__=Recommendations, recommendations=bounded)


@dataclass(frozen=True)
class Preamble:
    """What every part of a page is sent with."""

    site: str = ""
    title: str = ""
    offered: str = ""  # from `offer`


def offer(categories: Sequence[str], uses: Sequence[str]) -> str:
    """Pages have shaped these names, so they travel as data too."""
    lines = [f"{kind}: {'; '.join(names)}" for kind, names in (("Categories", categories), ("Uses", uses)) if names]
    return as_data("editor", "\n".join(lines)) + "\n" if lines else ""


def offered_in(messages: Sequence[Message]) -> str:
    return messages[1]["content"].partition("<page-")[0]


@cache
def instructions() -> str:
    return files("resources").joinpath("prompts/extraction.txt").read_text(encoding="utf-8")


def line_for(block: Block, before: Block | None = None) -> str:
    marker = {"heading": "#" * max(block.level, 1) + " ", "list_item": "- "}.get(block.kind, "")
    if not block.poster:
        return f"[{block.number}] {marker}{block.text.translate(DEFUSED)}"
    poster = "" if before and before.poster == block.poster else f"{{{block.poster.translate(_DEFUSED_POST)}}} "
    return f"[{block.number}] {poster}{marker}{block.text.translate(_DEFUSED_POST)}"


def messages_for(blocks: Sequence[Block], preamble: Preamble) -> list[Message]:
    about = [
        f"{name}: {one_line(text).translate(DEFUSED)}"
        for name, text in (("Site", preamble.site), ("Title", preamble.title))
        if text
    ]
    data = "\n".join([*about, *map(line_for, blocks, [None, *blocks])])
    return [
        {"role": "system", "content": instructions()},
        {"role": "user", "content": preamble.offered + fenced("page", data)},
    ]
