"""The criteria that a model judges, behind the runtime gate and with the board's text as data."""

import tomllib
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from pydantic import BaseModel, ConfigDict, Field
from sqlmodel import col, select

from core.files.sealing import digest
from core.text import one_line, shortened
from ledger.boards.definition_rating.dossier import Dossier
from ledger.boards.definition_rating.rating import BY_MODEL, CRITERIA, Criterion
from ledger.errors import Refusal
from ledger.models.data import as_data
from ledger.models.exchange import BadAnswer, ModelTrouble
from ledger.models.gate.canaries import CanaryResult, failures_today, quarantine_notice
from ledger.models.gate.drift import change_today, present_period
from ledger.workspace.settings import BUILT_IN_READER
from ledger.workspace.store.answer_tables import Opinion
from ledger.workspace.store.tables import now
from ledger.workspace.workspace import Workspace

if TYPE_CHECKING:
    from ledger.models.runs import Asker, ParsedReply

PROMPT_VERSION = "rating/1"  # change it with the instructions, the schema or the canaries

_LONGEST_SENTENCE = 400
_LONGEST_REPLY = 4096  # tokens, with room for a model that reasons first


# A model writes the fields in this order, so the score comes after what it rests on.
class Judged(BaseModel):
    model_config = ConfigDict(defer_build=True)

    reason: str = Field(min_length=1)
    to_raise: str | None = None
    score: float = Field(ge=0, le=100)


class JudgedCriteria(BaseModel):
    model_config = ConfigDict(defer_build=True)

    source_relevancy: Judged
    prompt_subjectivity: Judged
    temporal_soundness: Judged


def ask_opinion(workspace: Workspace, dossier: Dossier, model: str, api_base: str | None) -> Opinion:
    """Raises Refusal if the model cannot be asked, is quarantined or gives no usable answer. It loads litellm."""
    from ledger.models.client import ModelClient
    from ledger.models.runs import Asker

    if model.strip() in ("", BUILT_IN_READER):
        raise Refusal("The rating needs a model's litellm name, such as gemini/gemini-flash-latest.")
    settings = workspace.settings
    role = "judge" if settings.models.get("judge") == (model, api_base) else "reader"  # which key goes to an address
    api_base = settings.changed(api_base=api_base).api_base
    client = ModelClient(model, api_base, role=role, timeout=settings.timeout_seconds, most_output=_LONGEST_REPLY)
    # Within a day the same text is not paid for twice, and cannot be asked again until it pleases.
    asker = Asker(workspace.database, client, settings, "rating", occasion=now().date().isoformat())
    try:
        canaries = replace(asker, purpose="canary")
        if failures := failures_today(workspace.database, model, api_base, "rating", lambda: _run_canaries(canaries)):
            raise Refusal(quarantine_notice(model, failures))
        answer = _judge(asker, dossier.description)
    except ModelTrouble as trouble:
        raise Refusal(str(trouble).replace("to read the page", "to answer")) from None
    with workspace.database.write() as session:
        drift = change_today(present_period(session, model, api_base, version=asker.version))
        criteria = answer.value.model_dump()
        opinion = Opinion(digest=_digest(dossier), run_id=answer.run_id, model=model, drift=drift, criteria=criteria)
        session.add(opinion)
    return opinion


def known_opinion(workspace: Workspace, dossier: Dossier) -> Opinion | None:
    """The latest of exactly this text, which includes its day."""
    of_text = select(Opinion).where(Opinion.digest == _digest(dossier)).order_by(col(Opinion.id).desc())
    with workspace.database.read() as session:
        return session.exec(of_text.limit(1)).first()


def criteria_by_model(opinion: Opinion | None, why_not: str) -> list[Criterion]:
    if opinion is None:
        return [Criterion(name, None, why_not, "Have a model judge the definition.") for name in BY_MODEL]
    whose = f"By {opinion.model}" + (f" (model changed today: {opinion.drift})" if opinion.drift else "")
    judged = {name: Judged.model_validate(opinion.criteria[name]) for name in BY_MODEL}
    return [
        Criterion(name, each.score, f"{whose}: {_sentence(each.reason)}", _sentence(each.to_raise or "") or None)
        for name, each in judged.items()
    ]


def _judge(asker: "Asker", description: str) -> "ParsedReply[JudgedCriteria]":
    messages = [
        {"role": "system", "content": _resource("prompts/rating.txt")},
        {"role": "user", "content": as_data("definition", description)},
    ]
    return asker.ask(messages, JudgedCriteria, PROMPT_VERSION, divisible=False)


def _run_canaries(asker: "Asker") -> CanaryResult:
    texts = tomllib.loads(_resource("canaries/rating.toml"))
    try:
        sound, unsound = (_judge(asker, texts[name]).value for name in ("sound", "unsound"))
    except BadAnswer as trouble:
        return CanaryResult([f"On a control definition: {trouble}"], f"{PROMPT_VERSION} unreadable", asker.version)
    # Only the order counts: the scores themselves vary from day to day in a model that has not changed.
    missed = [name for name in BY_MODEL if getattr(sound, name).score <= getattr(unsound, name).score]
    failures = [
        f"It did not score a sound definition above an unsound one on {CRITERIA[n].title.lower()}." for n in missed
    ]
    return CanaryResult(failures, " ".join([PROMPT_VERSION, *missed]), asker.version)


def _digest(dossier: Dossier) -> str:
    return digest([PROMPT_VERSION, dossier.description])


def _sentence(text: str) -> str:
    return shortened(one_line(text), _LONGEST_SENTENCE)


@cache
def _resource(name: str) -> str:
    return files("resources").joinpath(name).read_text(encoding="utf-8")
