"""Rates a board's definition: from what is known already, or after checking its sources and asking a model."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from ledger.boards.definition_rating import rules
from ledger.boards.definition_rating.dossier import Dossier
from ledger.boards.definition_rating.opinion import ask_opinion, criteria_by_model, known_opinion
from ledger.boards.definition_rating.rating import CRITERIA, Rating
from ledger.boards.definition_rating.reach import check_sources, checked_today, outages_of
from ledger.errors import Refusal
from ledger.workspace.store.answer_tables import Opinion
from ledger.workspace.workspace import Workspace

_NO_MODEL = "No model has judged it."


class Rated(NamedTuple):
    rating: Rating
    problem: str | None  # why the model that was named gave no opinion


def rate_as_known(workspace: Workspace, dossier: Dossier) -> Rating:
    """With today's checks and opinion, if there are any. It makes no request."""
    return _rating(workspace, dossier, checked_today(workspace, dossier), known_opinion(workspace, dossier), _NO_MODEL)


def rate_afresh(workspace: Workspace, dossier: Dossier, model: str | None, api_base: str | None) -> Rated:
    reaches = check_sources(workspace, dossier)
    if model is None:
        return Rated(_rating(workspace, dossier, reaches, None, _NO_MODEL), None)
    unasked = _rating(workspace, dossier, reaches, None, "A gate has failed, so no model was paid to judge it.")
    if unasked.has_failed_gate:
        return Rated(unasked, None)
    try:
        return Rated(_rating(workspace, dossier, reaches, ask_opinion(workspace, dossier, model, api_base), ""), None)
    except Refusal as refusal:
        return Rated(_rating(workspace, dossier, reaches, None, f"{model} gave no opinion. {refusal}"), str(refusal))


def rate_in(root: Path, dossier: Dossier, model: str | None, api_base: str | None) -> Rated:
    """For a window's passing process. Without a model, an opinion that is known already still stands."""
    with Workspace(root) as workspace:
        if model:
            return rate_afresh(workspace, dossier, model, api_base)
        reaches = check_sources(workspace, dossier)
        return Rated(_rating(workspace, dossier, reaches, known_opinion(workspace, dossier), _NO_MODEL), None)


def _rating(
    workspace: Workspace, dossier: Dossier, reaches: Mapping[str, rules.Reach], opinion: Opinion | None, why_not: str
) -> Rating:
    criteria = [
        rules.source_count(dossier),
        rules.source_agreement(dossier),
        rules.source_history(dossier, outages_of(workspace, dossier)),
        rules.anchor_rationale(dossier),
        *criteria_by_model(opinion, why_not),
    ]
    gates = rules.reachability(dossier, reaches), rules.blocklist(dossier)
    return Rating(gates, tuple(sorted(criteria, key=lambda each: list(CRITERIA).index(each.name))))
