"""The second reader of an answer: a model, which is shown the answer as data and never the parser's reading."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any, Literal

from pydantic import BaseModel, ConfigDict, field_validator, model_validator

from ledger.answers.stances import AGAINST, MENTIONS, RECOMMENDS
from ledger.catalogue.names import find_name, is_short_for, name_key
from ledger.llm.data import as_data
from ledger.llm.exchange import Message
from ledger.text import one_line

if TYPE_CHECKING:
    from ledger.llm.runs import Asker

JUDGE_VERSION = "judge/1"  # change it with the instructions, the schema or the layout of the data

_STANCES = {"recommended": RECOMMENDS, "advised against": AGAINST, "mentioned": MENTIONS}
_OUR_WORDS = {ours: theirs for theirs, ours in _STANCES.items()} | {"not recommended": "advised against"}
_LONGEST_NAME = 60


class JudgedProduct(BaseModel):
    model_config = ConfigDict(defer_build=True)

    product: str
    stance: Literal["recommended", "advised against", "mentioned"]

    @field_validator("stance", mode="before")
    @classmethod
    def _in_its_words(cls, stance: Any) -> Any:
        word = stance.strip().lower() if isinstance(stance, str) else None
        return _OUR_WORDS.get(word, word) if word else stance


class JudgedProducts(BaseModel):
    model_config = ConfigDict(defer_build=True)

    products: list[JudgedProduct]

    @model_validator(mode="before")
    @classmethod
    def _only_the_list(cls, answer: Any) -> Any:
        return {"products": answer} if isinstance(answer, list) else answer


@dataclass(frozen=True)
class Judgement:
    stances: dict[str, str]
    others: list[str]  # recommended, and not tracked
    run_id: int


def judge_answer(asker: "Asker", answer: str, products: Mapping[str, Sequence[str]]) -> Judgement:
    """Raises as `Asker.ask` does."""
    reply = asker.ask(judge_messages(answer, products), JudgedProducts, JUDGE_VERSION, divisible=False)
    known = {name_key(alias): product for product, aliases in products.items() for alias in aliases}
    known |= {name_key(product): product for product in products}
    stances: dict[str, str] = {}
    others = []
    for entry in reply.value.products:
        name, stance = one_line(entry.product), _STANCES[entry.stance]
        in_full = [product for product in products if is_short_for(name, product)]
        if product := known.get(name_key(name)) or (in_full[0] if len(in_full) == 1 else None):
            stances.setdefault(product, stance)
        elif stance == RECOMMENDS and len(name) <= _LONGEST_NAME and find_name(answer, name):
            others.append(name)
    return Judgement(stances, others, reply.run_id)


def judge_messages(answer: str, products: Mapping[str, Sequence[str]]) -> list[Message]:
    listed = "\n".join(
        f"{product} (also called: {'; '.join(aliases)})" if aliases else product
        for product, aliases in products.items()
    )
    return [
        {"role": "system", "content": _instructions()},
        {"role": "user", "content": f"{as_data('products', listed)}\n{as_data('answer', answer)}"},
    ]


@cache
def _instructions() -> str:
    return files("resources").joinpath("prompts/judge.txt").read_text(encoding="utf-8")
