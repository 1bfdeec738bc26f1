"""What asking is likely to cost, and where the text will go."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from core.text import counted
from ledger.ai_answers.canaries import ANSWERING, JUDGING
from ledger.ai_answers.judge import judge_messages
from ledger.models.exchange import ModelLimits, dollars_in_words, estimate_tokens
from ledger.models.gate.canaries import quarantined
from ledger.models.gate.replication import fewest_runs
from ledger.models.providers import destination
from ledger.models.spend import spent_today
from ledger.workspace.settings import Settings
from ledger.workspace.store.answer_tables import Measurement
from ledger.workspace.workspace import Workspace

if TYPE_CHECKING:
    from ledger.models.client import ModelClient

Address = tuple[str, str | None]  # a model's name, and its server's address

LONGEST_ANSWER = 4096  # tokens
_USUAL_ANSWER = 600
_USUAL_JUDGEMENT = 120


def client_for(model: str, api_base: str | None, settings: Settings, role: str) -> "ModelClient":
    """`role` says which key goes to an address."""
    from ledger.models.client import ModelClient

    limits = {"calls_at_once": settings.calls_at_once, "most_output": LONGEST_ANSWER}
    return ModelClient(model, api_base, role=role, timeout=settings.timeout_seconds, **limits)


def models_of(planned: Sequence[Measurement]) -> list[Address]:
    judges = [(plan.judge, plan.judge_api_base) for plan in planned if plan.judge]
    return list(dict.fromkeys([*((plan.model, plan.api_base) for plan in planned), *judges]))


def find_limits(models: Sequence[Address]) -> dict[Address, ModelLimits]:
    """It loads litellm, so a window calls it in a passing process."""
    return {model: client_for(*model, Settings(), "reader").limits for model in models}


@dataclass
class _Bill:
    """Each list holds the figure for the fewest runs, then that for the most."""

    calls: list[int]
    sent: list[int]
    received: list[int]
    measurements: int = 0

    def add(self, runs: Sequence[int], sent: int, received: int) -> None:
        self.measurements += 1
        for end, count in enumerate(runs):
            self.calls[end] += count
            self.sent[end] += count * sent
            self.received[end] += count * received


def describe_asking(
    workspace: Workspace, planned: Sequence[Measurement], limits: Mapping[Address, ModelLimits]
) -> list[str]:
    """A sentence or two for each model, and what else a person should know before it starts."""
    settings, spent = workspace.settings, spent_today(workspace.database)
    lines, dollars, priced, unpriced = [], [0.0, 0.0], 0, 0
    for (is_judge, model), bill in sorted(_bills(planned).items(), key=lambda each: each[0][0]):
        costs = [limits[model].microdollars(*use) for use in zip(bill.sent, bill.received, bill.calls, strict=True)]
        if costs[0] is None or costs[1] is None:
            tokens = [round(sent + received, -2) for sent, received in zip(bill.sent, bill.received, strict=True)]
            unpriced += tokens[1]
            cost = f"Its price is unknown: about {_between(*(f'{count:,}' for count in tokens))} tokens."
        else:
            priced += costs[1] > 0
            dollars = [dollars[0] + costs[0] / 1e6, dollars[1] + costs[1] / 1e6]
            cost = f"Estimated cost: {_between(dollars_in_words(costs[0] / 1e6), dollars_in_words(costs[1] / 1e6))}."
        does = "judges the answers" if is_judge else f"is asked {counted(bill.measurements, 'question')}"
        calls = _between(*(f"{count:,}" for count in bill.calls))
        lines.append(f"{model[0]}, {destination(*model)}, {does}: {calls} calls. {cost}")
    if priced > 1:
        lines.append(f"In all, where the price is known: {_between(*map(dollars_in_words, dollars))}.")
    if unjudged := list(dict.fromkeys(plan.model for plan in planned if not plan.judge)):
        lines.append(f"No judge from another provider reads {', '.join(unjudged)}, so its rates stay Provisional.")
    if resumed := sum(bool(plan.id) for plan in planned):
        lines.append(f"{counted(resumed, 'interrupted measurement')} will go on; no answer is paid for twice.")
    if dollars[1] and spent.dollars + dollars[1] > settings.spend_cap:
        left = dollars_in_words(max(0, settings.spend_cap - spent.dollars))
        lines.append(f"Today's cap leaves {left}, so the asking may stop early. It can go on later.")
    if unpriced and spent.unpriced_tokens + unpriced > settings.token_cap:
        left = f"{max(0, settings.token_cap - spent.unpriced_tokens):,} tokens"
        lines.append(f"Today's cap leaves {left}, so the asking may stop early. It can go on later.")
    return lines


def quarantines(workspace: Workspace, planned: Sequence[Measurement]) -> list[str]:
    """A sentence for each of the models that has already failed today."""
    assistants = dict.fromkeys((plan.model, plan.api_base) for plan in planned)
    judges = dict.fromkeys((plan.judge, plan.judge_api_base) for plan in planned if plan.judge)
    return quarantined(workspace.database, assistants, ANSWERING) + quarantined(workspace.database, judges, JUDGING)


def _bills(planned: Sequence[Measurement]) -> dict[tuple[bool, Address], _Bill]:
    bills: dict[tuple[bool, Address], _Bill] = {}

    def bill(is_judge: bool, model: Address) -> _Bill:
        return bills.setdefault((is_judge, model), _Bill([0, 0], [0, 0], [0, 0]))

    for plan in planned:
        runs = [max(0, limit - plan.asked) for limit in (fewest_runs(plan.most_runs), plan.most_runs)]
        bill(False, (plan.model, plan.api_base)).add(runs, estimate_tokens(plan.question), _USUAL_ANSWER)
        if plan.judge:
            prompt = sum(estimate_tokens(message["content"]) for message in judge_messages("", plan.products))
            bill(True, (plan.judge, plan.judge_api_base)).add(runs, prompt + _USUAL_ANSWER, _USUAL_JUDGEMENT)
    return bills


def _between(least: str, most: str) -> str:
    return least if least == most else f"{least} to {most}"
