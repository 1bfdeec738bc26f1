"""Boards as text for a terminal: all in brief, or one in full."""

from collections.abc import Sequence

from core.charts.unranked import unranked_groups
from core.engine import words
from core.engine.comparisons import origin_records, pairs
from core.engine.planning.wording import advice, chance_in_words, cheapest_first
from core.engine.results import BoardResult, MetricResult, Outlook, Plan, ProductResult, Robustness, StoppedBoard
from core.engine.settle import beside_the_plan
from core.engine.value import value_ratios
from core.files.snapshots import snapshots_of
from desktop.cli.common import print_table, say, warn
from ledger.boards.overview.testing_costs import costs_of_testing
from ledger.boards.scoring import BoardWorkspace, finished

_LAPSES_SHOWN = 8


def print_verdicts(workspace: BoardWorkspace, results: Sequence[BoardResult], stopped: Sequence[StoppedBoard]) -> None:
    scorer = workspace.scorer
    rows = [
        (each.board_id, _title(each), each.verdict.headline, _valid_until(finished(scorer.outlook(each))))
        for each in results
    ]
    rows += [(each.board_id, each.title, "Stopped by a fault", "-") for each in stopped]
    print_table(("Board", "Title", "Verdict", "Holds until"), rows)
    for each in results:
        if note := finished(scorer.robustness(each)).note:
            say(f"{each.board_id}: {note}")


def print_board(workspace: BoardWorkspace, result: BoardResult) -> None:
    outlook, robustness = finished(workspace.scorer.outlook(result)), finished(workspace.scorer.robustness(result))
    _print_verdict(result, outlook, robustness)
    _print_plan(result, finished(workspace.scorer.plan(result)))
    _print_ranking(result)
    _print_comparisons(result)
    _print_evidence(result)
    _print_value(result)
    _print_robustness(robustness)
    _print_outlook(outlook)
    if snapshots_of(workspace.root, result.board_id):
        _print_backtest(workspace, result.board_id)
    say(f"\n{words.UNVALIDATED}")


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
    steps = beside_the_plan(result.verdict.to_settle, plan)
    if steps:
        say("\nTo settle it")
    for number, step in enumerate(steps, start=1):
        say(f"{number:2}. {step.text}")
    if plan is None:
        return
    say("\nTest plan")
    for line in filter(None, dict.fromkeys((plan.text, None if plan.steps else advice(plan, {})))):
        say(line)
    for test, cost in cheapest_first(plan, costs_of_testing(result.board)):
        price = "" if cost is None else f", for {words.money(cost, result.board.currency)}"
        say(f"- {test.text}. Chance to settle it: {chance_in_words(test.chance)}{price}.")


def _print_comparisons(result: BoardResult) -> None:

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


def _print_backtest(workspace: BoardWorkspace, board_id: str) -> None:
    from ledger.publishing.history import board_history  # slow to import

    published, problems = finished(board_history(workspace, board_id))
    say("\nPublications, against today's evidence")
    for each in published:
        if each.backtest:
            say(f"{each.folder}: {each.backtest.text}")
    for problem in problems:
        warn(problem)
