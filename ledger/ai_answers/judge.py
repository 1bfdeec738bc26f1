"""The second reader of an answer: a model, which is shown the answer as data and never the parser's reading."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any, Literal

from pydantic import BaseModel, ConfigDict, field_validator, model_validator

from core.text import one_line
from ledger.ai_answers.parser.mentions import SoughtNames, may_be_product
from ledger.ai_answers.parser.reader import read_answer
from ledger.ai_answers.parser.short_names import own_names, ruled_out_names
from ledger.ai_answers.stances import AGAINST, MENTIONS, RECOMMENDS
from ledger.models.data import as_data
from ledger.models.exchange import Message, ModelReply
from ledger.models.replies import understand
from ledger.recommendations.catalogue.names import find_name
from ledger.workspace.store.tables import Run

if TYPE_CHECKING:
    from ledger.models.runs import Asker

JUDGE_VERSION = "judge/2"  # change it with the instructions, the schema or the layout of the data

_STANCES = {"recommended": RECOMMENDS, "advised against": AGAINST, "mentioned": MENTIONS}
_OUR_WORDS = {ours: theirs for theirs, ours in _STANCES.items()} | {"not recommended": "advised against"}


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
    return _judgement(reply.value, reply.run_id, answer, products)


def stored_judgement(run: Run, answer: str, products: Mapping[str, Sequence[str]]) -> Judgement | None:
    """A judge lists every product that an answer names, so its reply can be matched to new names without a call."""
    found = understand(ModelReply(**run.reply), JudgedProducts)[1] if run.outcome == "ok" else None
    return _judgement(found, run.id, answer, products) if found else None


def _judgement(found: JudgedProducts, run_id: int, answer: str, products: Mapping[str, Sequence[str]]) -> Judgement:
    names, stances, others = SoughtNames(products, answer), dict[str, str](), []
    overruled = _named_only_as_ruled_out(answer, products)
    for judged in found.products:
        name, stance = one_line(judged.product), _STANCES[judged.stance]
        if product := names.product_called(name):
            if product not in overruled:
                stances.setdefault(product, stance)
        elif stance == RECOMMENDS and may_be_product(name) and find_name(answer, name):
            others.append(name)
    return Judgement(stances, others, run_id)


def _named_only_as_ruled_out(answer: str, products: Mapping[str, Sequence[str]]) -> set[str]:
    """The editor's word on a name binds the judge too."""
    if not any(map(ruled_out_names, products.values())):
        return set()
    unruled = {product: own_names(names) for product, names in products.items()}
    return read_answer(answer, unruled).stances.keys() - read_answer(answer, products).stances.keys()


def judge_messages(answer: str, products: Mapping[str, Sequence[str]]) -> list[Message]:
    listed = "\n".join(
        f"{product} (also called: {'; '.join(aliases)})" if (aliases := own_names(names)) else product
        for product, names in products.items()
    )
    return [
        {"role": "system", "content": _instructions()},
        {"role": "user", "content": f"{as_data('products', listed)}\n{as_data('answer', answer)}"},
    ]


@cache
def _instructions() -> str:
    return files("resources").joinpath("prompts/judge.txt").read_text(encoding="utf-8")
