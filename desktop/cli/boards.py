"""The `boards` and `board` commands."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from core.charts.unranked import unranked_groups
from core.engine import words
from core.engine.results import BoardResult, MetricResult, Outlook, Plan, ProductResult, Robustness, StoppedBoard
from desktop.cli.common import AsJson, is_sample, print_json, print_table, say, warn, workspace_root
from ledger.errors import Refusal

if TYPE_CHECKING:
    from ledger.boards.scoring import BoardWorkspace

AsOf = Annotated[
    str | None,
    typer.Option(
        "--as-of",
        metavar="WHEN",
        help="A day (2026-07-20, meaning its last second in UTC) or an instant (2026-07-20T09:30Z). Default: now.",
    ),
]
IncludePrivate = Annotated[
    bool, typer.Option("--include-private", help="Also count sources that may not be published.")
]

_LAPSES_SHOWN = 8
_DOUBTS_SHOWN = 10
_WORTH_REPORTING = 20  # intervals, which take about a second


def boards(
    context: typer.Context, as_of: AsOf = None, include_private: IncludePrivate = False, as_json: AsJson = False
) -> None:
    """Show every board's verdict."""
    instant = instant_of(as_of)
    if not print_boards(workspace_root(context), instant, include_private=include_private, as_json=as_json):
        raise typer.Exit(1)


def board(
    context: typer.Context,
    board_id: Annotated[str, typer.Argument(metavar="ID", help="The name of its file in boards/, without .toml.")],
    as_of: AsOf = None,
    include_private: IncludePrivate = False,
    as_json: AsJson = False,
) -> None:
    """Show one board in full: verdict, test plan, ranking, evidence and coming expiries."""
    from ledger.boards.scoring import UnknownBoard, finished

    instant, root = instant_of(as_of), workspace_root(context)
    workspace = _opened(root)
    try:
        result = workspace.scorer.score(board_id, instant, include_private)
    except UnknownBoard as error:
        raise Refusal(str(error)) from None
    if isinstance(result, StoppedBoard):
        if as_json:
            print_json(_json(workspace, result, instant))
        _report_stopped([result])
        raise typer.Exit(1)
    _report_near_misses(workspace)
    if as_json:
        print_json(_json(workspace, result, instant))
        return
    outlook, robustness = _follow_up(workspace, result)
    _print_marks(root, include_private)
    _print_verdict(result, outlook, robustness)
    _print_plan(result, finished(workspace.scorer.plan(result)))
    _print_ranking(result)
    _print_comparisons(result)
    _print_evidence(result)
    _print_value(result)
    _print_robustness(robustness)
    _print_outlook(outlook)
    say(f"\n{words.UNVALIDATED}")


def print_boards(
    root: Path, as_of: datetime | None = None, *, include_private: bool = False, as_json: bool = False
) -> bool:
    """Whether every board could be scored. The faults of those that could not go to standard error."""
    workspace, as_of = _opened(root), as_of or datetime.now(UTC)
    outcomes = workspace.scorer.score_all(as_of, include_private)
    results = [(outcome, *_follow_up(workspace, outcome)) for outcome in outcomes if isinstance(outcome, BoardResult)]
    stopped = [outcome for outcome in outcomes if isinstance(outcome, StoppedBoard)]
    if as_json:
        print_json([_json(workspace, outcome, as_of) for outcome in outcomes])
    elif outcomes:
        _print_marks(root, include_private)
        rows = [
            (result.board_id, _title(result), result.verdict.headline, _valid_until(outlook))
            for result, outlook, _ in results
        ]
        rows += [(each.board_id, each.title, "Stopped by a fault", "-") for each in stopped]
        print_table(("Board", "Title", "Verdict", "Holds until"), rows)
        for result, _, robustness in results:
            if robustness.note:
                say(f"{result.board_id}: {robustness.note}")
    if not outcomes:
        warn("This workspace has no boards yet. Each board is a file, boards/<id>.toml.")
    _report_near_misses(workspace)
    _report_stopped(stopped)
    return not stopped


def _report_near_misses(workspace: "BoardWorkspace") -> None:
    from core.files.near_misses import near_misses

    for doubt in near_misses(workspace.files)[:_DOUBTS_SHOWN]:
        warn(str(doubt))


def _opened(root: Path) -> "BoardWorkspace":
    from ledger.boards.scoring import BoardWorkspace

    def report(text: str, done: int, total: int) -> None:
        if total >= _WORTH_REPORTING and done % _WORTH_REPORTING == 0:
            warn(f"{text}: {done + 1} of {total}")

    workspace = BoardWorkspace(root)
    workspace.progress = report
    return workspace


def instant_of(text: str | None) -> datetime:
    from core.engine.instants import parse_as_of

    try:
        return datetime.now(UTC) if text is None else parse_as_of(text)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--as-of") from None


def _follow_up(workspace: "BoardWorkspace", result: BoardResult) -> tuple[Outlook, Robustness]:
    from ledger.boards.scoring import finished

    return finished(workspace.scorer.outlook(result)), finished(workspace.scorer.robustness(result))


def _json(workspace: "BoardWorkspace", outcome: BoardResult | StoppedBoard, as_of: datetime) -> dict[str, object]:
    from ledger.boards.overview.view import as_json

    return as_json(workspace, outcome, as_of)


def _report_stopped(stopped: Sequence[StoppedBoard]) -> None:
    for fault in dict.fromkeys(fault for entry in stopped for fault in entry.faults):
        warn(str(fault))
    if stopped:
        warn(f"Not scored until that is mended: {', '.join(entry.board_id for entry in stopped)}.")


def _print_marks(root: Path, include_private: bool) -> None:
    if is_sample(root):
        say(words.SAMPLE)
    if include_private:
        say(words.UNPUBLISHABLE)


def _title(result: BoardResult) -> str:
    return f"{result.title} (draft)" if result.board.draft else result.title


def _valid_until(outlook: Outlook) -> str:
    return words.moment(outlook.valid_until) if outlook.valid_until else "the data changes"


def _print_verdict(result: BoardResult, outlook: Outlook, robustness: Robustness) -> None:
    definition, verdict = result.board, result.verdict
    budget = f"{words.money(definition.budget, definition.currency)} over {definition.horizon_months} months"
    say(f"{_title(result)}, as of {words.moment(result.as_of)}")
    say(f"{definition.job} ({definition.region}, {budget})")
    say(f"\n{verdict.sentence}")
    for line in filter(None, (verdict.explanation, robustness.note)):
        say(line)
    say(f"This holds until {_valid_until(outlook)}.")
    if verdict.checks:
        say("")
    for check in verdict.checks:
        say(f"{'[ok]' if check.met else '[no]'} {words.CONDITION[check.condition]}: {check.text}")


def _print_plan(result: BoardResult, plan: Plan | None) -> None:
    from core.engine.planning.wording import advice, chance_in_words, cheapest_first
    from core.engine.settle import beside_the_plan
    from ledger.boards.overview.rates import rates_of

    tasks = beside_the_plan(result.verdict.to_settle, plan)
    if tasks:
        say("\nTo settle it")
    for number, task in enumerate(tasks, start=1):
        say(f"{number:2}. {task.text}")
    if plan is None:
        return
    say("\nTest plan")
    for line in filter(None, dict.fromkeys((plan.text, None if plan.steps else advice(plan, {})))):
        say(line)
    for step, cost in cheapest_first(plan, rates_of(result.board)):
        price = "" if cost is None else f", for {words.money(cost, result.board.currency)}"
        say(f"- {step.text}. Chance to settle it: {chance_in_words(step.chance)}{price}.")


def _print_comparisons(result: BoardResult) -> None:
    from core.engine.comparisons import origin_records, pairs

    rows = [
        (
            lead.product,
            lead.rival,
            "-" if lead.estimate is None else words.points(lead.estimate),
            f"{words.points(lead.low)} to {words.points(lead.high)}",
            "; ".join(
                words.agreement(metric.id, part.ahead, part.origins)
                for metric, part in zip(result.board.metrics, lead.metrics, strict=True)
            ),
        )
        for lead in pairs(result)
    ]
    if rows:
        say("\nHead to head")
        print_table(("Product", "Against", "Lead", "Range", "Origins that put it ahead"), rows)
    for record in origin_records(result):
        say(f"{record.origin}, on {record.metric}: {record.text}")


def _print_ranking(result: BoardResult) -> None:
    if not result.products:
        return
    say("\nRanking")
    rows = [
        (
            words.places(product.rank_range) if product.rank_range else "-",
            product.product,
            "-" if product.q is None else words.points(product.q),
            _bounds(product),
            _cost(product, result.board.currency),
            "yes" if product.on_frontier else "",
            words.ELIGIBILITY[product.eligibility],
        )
        for product in result.products
    ]
    print_table(("Place", "Product", "Score", "Bounds", "Cost", "Frontier", "Eligibility"), rows)
    for group in unranked_groups(result.products):
        say(group.sentence)


def _bounds(result: ProductResult | MetricResult) -> str:
    return f"{words.points(result.low)} to {words.points(result.high)}"


def _cost(product: ProductResult, currency: str) -> str:
    chosen = product.pricing.chosen
    if chosen is None or chosen.cost is None:
        return "-"
    return words.money(chosen.cost, currency) + ("" if chosen.fresh else " (stale)")


def _print_evidence(result: BoardResult) -> None:
    metrics = [(product.product, metric) for product in result.products for metric in product.metrics]
    rows = [
        (
            name,
            metric.metric.id,
            "-" if metric.score is None else words.points(metric.score),
            _bounds(metric),
            words.BOUNDS[metric.bounds],
            ", ".join(f"{row.row.id} ({words.quantity(row.value, metric.metric.unit)})" for row in metric.counted),
        )
        for name, metric in metrics
    ]
    if rows:
        say("\nEvidence")
        print_table(("Product", "Metric", "Score", "Bounds", "Kind", "Counted rows"), rows)
    left_out = [
        (name, left.row.id, words.REASON[left.reason], left.detail)
        for name, metric in metrics
        for left in metric.left_out
    ]
    if left_out:
        say("\nLeft out")
        print_table(("Product", "Row", "Reason", "Why"), left_out)


def _print_value(result: BoardResult) -> None:
    from core.engine.value import value_ratios

    currency = result.board.currency
    rows = [
        (each.product, each.metric.yields, words.figure(each.total), words.figure(each.ratio), each.caveat)
        for each in value_ratios(result)
    ]
    if rows:
        say("\nValue ratio")
        print_table(("Product", "Yield", "Over the horizon", f"For 1 {currency}", "Note"), rows)


def _print_robustness(robustness: Robustness) -> None:
    rows = [(each.text, each.leader or "-", each.effect) for each in robustness.variations]
    if rows:
        say("\nRobustness")
        print_table(("Variation", "Leader", "Effect"), rows)
    for repeats in robustness.reliability:
        say(f"Test-retest of {repeats.metric.id} at {repeats.origin}: {repeats.text}")


def _print_outlook(outlook: Outlook) -> None:
    if outlook.lapses:
        say("\nOutlook, with no new data")
    for position, lapse in enumerate(outlook.lapses):
        if position < _LAPSES_SHOWN or lapse.changes_verdict:
            say(f"After {words.moment(lapse.last_instant)}: {lapse.text}")
