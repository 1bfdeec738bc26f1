"""What a round would be, and which safeguards it would keep. Nothing is written."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path

from core.engine.words import listed
from core.records.board import Board, Metric
from core.records.source import Safeguard, Source
from core.stats.sample import FEWEST_LEVELS
from core.text import counted, one_line
from ledger.boards.editing.entries import board_to_enter
from ledger.boards.editing.sources import SAFEGUARD_WORDS
from ledger.boards.own_tests import drawing
from ledger.boards.own_tests.form import PUBLIC_ENDPOINT, filled_in, read_day, read_numbers
from ledger.boards.own_tests.giveaways import giveaways
from ledger.boards.own_tests.keys import PAIRS, RANKING, ROUND, read_keys
from ledger.boards.own_tests.known_names import known_names
from ledger.boards.own_tests.outputs import Outputs, find_outputs
from ledger.boards.own_tests.pairs import MOST_PAIRS
from ledger.boards.scoring import BoardWorkspace
from ledger.errors import Refusal


@dataclass(frozen=True)
class Forecast:
    """What a round would be, in sentences."""

    round: int
    facts: list[str]
    warnings: list[str]
    safeguards: dict[str, Safeguard]


@dataclass(frozen=True)
class RoundPlan:
    board: Board
    metric: Metric | None  # None for a ranking
    outputs: Outputs
    texts: dict[str, str]
    numbers: dict[str, float]
    tested_at: date
    source: Source | None
    earlier: list[list[str]]  # what this source's rounds have held out
    held_out: int
    repeats: int  # of each product
    forecast: Forecast


def forecast_test(workspace: BoardWorkspace, board_id: str, texts: Mapping[str, str], now: datetime) -> Forecast:
    return plan_round(workspace, board_id, texts, now).forecast


def plan_round(workspace: BoardWorkspace, board_id: str, given: Mapping[str, str], now: datetime) -> RoundPlan:
    texts = filled_in(given)
    design = texts["design"]
    board = board_to_enter(workspace, board_id)
    metric = next((each for each in board.metrics if each.id == texts["metric"]), None)
    if metric is None and design != RANKING:
        raise Refusal(f"{board.title} has no metric {texts['metric']}.")
    if metric and design == PAIRS and (metric.unit != "%" or metric.sufficient < metric.unacceptable):
        raise Refusal("Votes give a chance of beating the reference. Choose a metric in % where higher is better.")
    numbers, tested_at = read_numbers(texts, metric), read_day(texts, now)
    outputs = find_outputs(Path(texts["outputs"]), board)
    source = _source_called(workspace, texts["source"]) if metric else None
    keys = [key for key in read_keys(workspace.root) if source and key.source_id == source.id]
    earlier = [key.held_out for key in keys]
    held_out = drawing.how_many_held_out(outputs.scripts, int(numbers["held_out"]), earlier)
    rated, products = len(outputs.scripts) - held_out, len(outputs.files)
    repeats, names = (
        drawing.share_of(rated, int(numbers["repeats"])),
        known_names(workspace.root, workspace.files, board),
    )
    leaks = giveaways(outputs, {product: names[product] for product in outputs.files})
    safeguards: dict[str, Safeguard] = {
        "identities_hidden": not leaks,
        "scripts_rotated": held_out > 0,
        "failed_runs_kept": True,
        "public_endpoint": PUBLIC_ENDPOINT[texts["public_endpoint"]],
    }
    if source:
        _refuse_a_weaker_round(source, safeguards, leaks)
        safeguards = {name: getattr(source.safeguards, name) for name in safeguards}
    task, forfeit = _task(texts, numbers, outputs, rated, repeats)
    failed = [f"{product} on {script}" for product, script in outputs.failed]
    facts = [
        f"{counted(products, 'product')} on {counted(rated, 'script')}, with {held_out} more held out for later.",
        task,
        f"{counted(len(failed), 'run')} failed and will {forfeit}, unless held out: {listed(failed)}."
        if failed
        else "Every product has an output for every script.",
    ]
    warnings = list(leaks)
    if absent := [each.product for each in board.candidates if each.product not in outputs.files]:
        warnings.append(f"Not tested, for want of a folder: {listed(absent)}.")
    if metric:
        warnings += _doubts(metric, texts["protocol"], numbers, rated)
    else:
        numbers["worst"], safeguards = products, safeguards | {"scripts_rotated": "n/a"}
        keys = [key for key in read_keys(workspace.root) if key.design == RANKING and key.board_id == board_id]
    if source and source.protocol_grade != texts["protocol_grade"]:
        warnings.append(f"This source stays {source.protocol_grade}. Its grade is changed on the Sources screen.")
    number = 1 + max([0, *(key.round for key in keys), *_rounds_in_evidence(workspace, source)])
    forecast = Forecast(number, facts, warnings, safeguards)
    return RoundPlan(board, metric, outputs, texts, numbers, tested_at, source, earlier, held_out, repeats, forecast)


def _task(
    texts: Mapping[str, str], numbers: Mapping[str, float], outputs: Outputs, scripts: int, repeats: int
) -> tuple[str, str]:
    """What each rater does, and what becomes of a failed run."""
    products = len(outputs.files)
    if texts["design"] == RANKING:
        if products < 3:
            raise Refusal("A ranking needs the outputs of three products or more.")
        return f"Each expert ranks the {products} outputs of each script. No score will change.", "come last"
    if texts["design"] == PAIRS:
        if texts["reference"] not in outputs.files:
            raise Refusal(f"The reference, {texts['reference']}, has no folder of outputs.")
        if not 0 < (pairs := scripts * math.comb(products, 2)) <= MOST_PAIRS:
            raise Refusal(f"Each rater would vote on {pairs:,} pairs. A sheet holds from 1 to {MOST_PAIRS:,}.")
        return f"Each rater votes on up to {counted(pairs, 'pair')}.", "lose to every output"
    task = (
        f"Each rater rates up to {counted(products * (scripts + repeats), 'file')}, of which"
        f" {counted(products * repeats, 'is a hidden repeat', 'are hidden repeats')}."
    )
    return task, f"score {numbers['worst']:g}"


def _source_called(workspace: BoardWorkspace, name: str) -> Source | None:
    register = workspace.files.register
    if register.faults:
        raise Refusal(f"The rights register needs repair first: {register.all_faults[0]}")
    wanted = one_line(name).casefold()
    source = next((each for each in register.sources.values() if (each.name or each.id).casefold() == wanted), None)
    if source and not source.own_test:
        raise Refusal(f"{name} is in the register, but not as a test of our own. Give this source another name.")
    return source


def _refuse_a_weaker_round(source: Source, safeguards: Mapping[str, Safeguard], leaks: list[str]) -> None:
    """A source's safeguards vouch for all of its rows, so each round must keep them."""
    promised = {name for name in safeguards if getattr(source.safeguards, name) in (True, "n/a")}
    if broken := [SAFEGUARD_WORDS[name].lower() for name, kept in safeguards.items() if name in promised and not kept]:
        claim = f"{source.name or source.id} claims a safeguard that this round lacks: {listed(broken)}."
        raise Refusal(" ".join([claim, *leaks, "Mend the round, or give it a source of its own."]))


def _doubts(metric: Metric, protocol: str, numbers: Mapping[str, float], scripts: int) -> Iterator[str]:
    raters, scale = numbers["raters"], (numbers["worst"], numbers["best"])
    low, high = sorted((metric.unacceptable, metric.sufficient))
    if not min(scale) <= low < high <= max(scale):
        yield f"The board's anchors for {metric.id}, {low:g} and {high:g}, are not both on this scale."
    if metric.protocols is not None and protocol not in metric.protocols:
        yield f"The ratings will not count: the board does not list the protocol {protocol}."
    if 1 < raters < FEWEST_LEVELS or scripts < FEWEST_LEVELS:
        yield f"An interval needs {FEWEST_LEVELS} raters and {FEWEST_LEVELS} rated scripts, so there will be none."
    if raters == 1:
        yield "With one rater, the interval says nothing about how other people would rate."


def _rounds_in_evidence(workspace: BoardWorkspace, source: Source | None) -> Iterator[int]:
    """A colleague's rounds have their keys elsewhere."""
    for line in workspace.files.evidence.lines.values() if source else ():
        if source and line.row.source_id == source.id and type(number := line.row.conditions.get(ROUND)) is int:
            yield number
