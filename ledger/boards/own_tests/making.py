"""Planning a round of a test, and making its sheets and its key."""

import math
import shutil
import uuid
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from random import Random, SystemRandom

from core.engine.words import listed
from core.files.appending import undone_on_failure
from core.files.held import patiently
from core.files.sources import REGISTER, save_source
from core.files.system_errors import naming
from core.records.board import Board, Metric
from core.records.source import Safeguard, Source
from core.text import counted, one_line
from ledger.boards.editing.cells import read_typed, typed_number
from ledger.boards.editing.entries import board_to_enter
from ledger.boards.editing.facts import facts_text
from ledger.boards.editing.rows import slug, unused
from ledger.boards.editing.sources import SAFEGUARD_WORDS
from ledger.boards.own_tests import drawing
from ledger.boards.own_tests.giveaways import giveaways
from ledger.boards.own_tests.keys import PAIRS, RANKING, RATINGS, BlindingKey, key_path, read_keys, save_key
from ledger.boards.own_tests.known_names import known_names
from ledger.boards.own_tests.outputs import Outputs, find_outputs
from ledger.boards.own_tests.pairs import MOST_PAIRS, pairs_for_a_rater
from ledger.boards.own_tests.sheets import blank_sheet
from ledger.boards.scoring import BoardWorkspace
from ledger.errors import Refusal
from ledger.workspace.lock import files_locked
from ledger.workspace.manifest import read_manifest

LABELS = {
    "design": "Raters give",
    "outputs": "Folder of outputs",
    "tested_at": "Outputs made on",
    "public_endpoint": "Made as any customer would",
    "metric": "Metric",
    "reference": "Reference",
    "question": "Question",
    "worst": "Worst rating",
    "best": "Best rating",
    "raters": "Raters",
    "repeats": "Hidden repeats, %",
    "held_out": "Scripts held out, %",
    "source": "Source",
    "protocol_grade": "Raw ratings",
    "protocol": "Protocol",
    "conditions": "Conditions",
}
DESIGNS = {
    RATINGS: "A rating for each output",
    PAIRS: "A vote between two outputs",
    RANKING: "An expert's ranking, to check the board",
}
# The boxes that a design does not ask for, with what stands in for them.
UNASKED = {
    RATINGS: {"reference": ""},
    PAIRS: {"worst": "0", "best": "100", "repeats": "0"},
    RANKING: dict.fromkeys(("metric", "reference", "source", "protocol_grade", "protocol", "conditions"), "")
    | {"public_endpoint": "n/a", "worst": "0", "best": "1", "repeats": "0", "held_out": "0"},
}
PUBLIC_ENDPOINT: dict[str, Safeguard] = {"yes": True, "no": False, "n/a": "n/a"}
ROUND = "round"  # the condition that tells one round's rows from another's

_LIMITS = {"raters": (1, 50), "repeats": (0, 50), "held_out": (0, 50)}
_FEWEST_LEVELS = 5  # for an interval; see the bootstrap


@dataclass(frozen=True)
class Forecast:
    """What a round would be, in sentences."""

    round: int
    facts: list[str]
    warnings: list[str]
    safeguards: dict[str, Safeguard]


@dataclass(frozen=True)
class _Plan:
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


def first_texts(board: Board, last: BlindingKey | None, source: Source | None) -> dict[str, str]:
    """What the form starts with: the board's last round again, or else the usual design."""
    texts = {"design": RATINGS, "raters": str(_FEWEST_LEVELS), "repeats": "10", "held_out": "20"}
    if last and source:
        return texts | {
            "design": last.design,
            "reference": last.reference,
            "metric": last.metric,
            "question": last.question,
            "worst": f"{last.worst:g}",
            "best": f"{last.best:g}",
            "raters": str(len(last.raters)),
            "source": source.name or source.id,
            "protocol_grade": source.protocol_grade,
            "protocol": last.protocol,
            "conditions": last.conditions,
        }
    return texts | {
        "metric": board.metrics[0].id if len(board.metrics) == 1 else "",
        "worst": "1",
        "best": "5",
        "source": f"Our tests: {board.title}",
        "protocol": "blind-rating/1",
        "conditions": facts_text(board.conditions),
    }


def forecast_test(workspace: BoardWorkspace, board_id: str, texts: Mapping[str, str], now: datetime) -> Forecast:
    return _plan(workspace, board_id, texts, now).forecast


def make_test(
    workspace: BoardWorkspace,
    board_id: str,
    texts: Mapping[str, str],
    now: datetime,
    within: Path,
    chance: Random | None = None,
) -> str:
    """Makes the raters' folder in `within`, the key, and the source if it is new: all of them, or none."""
    root, chance = workspace.root, chance or SystemRandom()
    plan = _plan(workspace, board_id, texts, now)
    if within.resolve().is_relative_to(Path(plan.texts["outputs"]).resolve()):
        raise Refusal("Put the sheets outside the folder of outputs, whose names would give the products away.")
    key = _drawn(workspace, board_id, plan, now, within, chance)
    draft = within / f".{uuid.uuid4().hex}.tmp"
    try:
        with naming(Path(key.folder)):
            _fill(workspace, draft, key, plan.outputs, chance)
        with files_locked(root), undone_on_failure([root / REGISTER, key_path(root, key.name)]):
            if key_path(root, key.name).exists():
                raise Refusal("Someone has just made this round. Look at the list of tests again.")
            if plan.source is None and key.design != RANKING:
                _register(root, key.source_id, plan)
            save_key(root, key)
            patiently(draft.rename, key.folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return f"Made {counted(len(key.raters), 'sheet')} in {key.folder}."


def _plan(workspace: BoardWorkspace, board_id: str, given: Mapping[str, str], now: datetime) -> _Plan:
    texts = {name: given.get(name, "").strip() for name in LABELS}
    design = texts["design"] = texts["design"] or RATINGS
    texts |= UNASKED[design]
    optional = ("conditions", *UNASKED[design])
    if lacking := [LABELS[name].lower() for name, text in texts.items() if not text and name not in optional]:
        raise Refusal(f"Still needed: {listed(lacking, at_most=14)}.")
    board = board_to_enter(workspace, board_id)
    metric = next((each for each in board.metrics if each.id == texts["metric"]), None)
    if metric is None and design != RANKING:
        raise Refusal(f"{board.title} has no metric {texts['metric']}.")
    if metric and design == PAIRS and (metric.unit != "%" or metric.sufficient < metric.unacceptable):
        raise Refusal("Votes give a chance of beating the reference. Choose a metric in % where higher is better.")
    numbers, tested_at = _numbers(texts, metric), _checked_day(texts, now)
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
    return _Plan(board, metric, outputs, texts, numbers, tested_at, source, earlier, held_out, repeats, forecast)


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


def _numbers(texts: Mapping[str, str], metric: Metric | None) -> dict[str, float]:
    numbers = {}
    for name in ("worst", "best", *_LIMITS):
        try:
            numbers[name] = float(typed_number(texts[name]))
        except ValueError as error:
            raise Refusal(f"{LABELS[name]}: “{texts[name]}” {error}.") from None
    for name, (least, most) in _LIMITS.items():
        if not (numbers[name].is_integer() and least <= numbers[name] <= most):
            raise Refusal(f"{LABELS[name]}: must be a whole number from {least} to {most}.")
    # The wrong way round, a failed run would earn the top score.
    if metric and (numbers["best"] - numbers["worst"]) * (metric.sufficient - metric.unacceptable) <= 0:
        way = ("higher", "above") if metric.sufficient > metric.unacceptable else ("lower", "below")
        raise Refusal(f"On this board a {way[0]} {metric.id} is better, so the best rating must be {way[1]} the worst.")
    return numbers


def _checked_day(texts: Mapping[str, str], now: datetime) -> date:
    """Also checks the conditions, which are better refused now than once the sheets have come back."""
    read = {}
    for name in ("tested_at", "conditions"):
        try:
            read[name] = read_typed("evidence", name, texts[name])
        except ValueError as error:
            raise Refusal(f"{LABELS[name]}: “{texts[name]}” {error}.") from None
    if not read["tested_at"] or (day := date.fromisoformat(read["tested_at"][:10])) > now.date():
        raise Refusal(f"{LABELS['tested_at']}: must be a day up to {now:%Y-%m-%d}.")
    return day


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
    if 1 < raters < _FEWEST_LEVELS or scripts < _FEWEST_LEVELS:
        yield f"An interval needs {_FEWEST_LEVELS} raters and {_FEWEST_LEVELS} rated scripts, so there will be none."
    if raters == 1:
        yield "With one rater, the interval says nothing about how other people would rate."


def _rounds_in_evidence(workspace: BoardWorkspace, source: Source | None) -> Iterator[int]:
    """A colleague's rounds have their keys elsewhere."""
    for line in workspace.files.evidence.lines.values() if source else ():
        if source and line.row.source_id == source.id and type(number := line.row.conditions.get(ROUND)) is int:
            yield number


def _drawn(
    workspace: BoardWorkspace, board_id: str, plan: _Plan, now: datetime, within: Path, chance: Random
) -> BlindingKey:
    texts, keys = plan.texts, read_keys(workspace.root)
    held_out = drawing.hold_out(plan.outputs.scripts, plan.held_out, plan.earlier, chance)
    runs = {product: [each for each in own if each not in held_out] for product, own in plan.outputs.files.items()}
    taken = {*workspace.files.register.sources, *(key.source_id for key in keys)}
    source_id = plan.source.id if plan.source else unused(slug(texts["source"]) or "own-tests", taken)
    source_id = source_id if plan.metric else ""  # experts' rankings are no source of evidence
    others = {*(key.name for key in keys), *(path.name for path in within.iterdir())}
    name = unused(f"{slug(source_id) or 'own-tests' if plan.metric else 'experts'}-round-{plan.forecast.round}", others)
    return BlindingKey(
        name=name,
        source_id=source_id,
        round=plan.forecast.round,
        made_at=now,
        board_id=board_id,
        design=texts["design"],
        reference=texts["reference"],
        metric=texts["metric"],
        unit=plan.metric.unit if plan.metric else "",
        question=one_line(texts["question"]),
        worst=plan.numbers["worst"],
        best=plan.numbers["best"],
        protocol=texts["protocol"],
        conditions=texts["conditions"],
        tested_at=plan.tested_at,
        versions={each.product: each.version for each in plan.board.candidates if each.product in runs},
        held_out=held_out,
        failed=[run for run in plan.outputs.failed if run[1] not in held_out],
        codes=drawing.coded(runs, plan.repeats, {code for key in keys for code in key.codes}, chance),
        raters=[f"R{number}" for number in range(1, int(plan.numbers["raters"]) + 1)],
        folder=str(within.absolute() / name),
    )


def _fill(workspace: BoardWorkspace, folder: Path, key: BlindingKey, outputs: Outputs, chance: Random) -> None:
    (folder / "files").mkdir(parents=True)
    files = {}
    for done, (code, (product, script)) in enumerate(key.codes.items()):
        workspace.progress("Copying the outputs", done, len(key.codes))
        original = outputs.files[product][script]
        files[code] = f"files/{code}{original.suffix.lower()}"
        shutil.copyfile(original, folder / files[code])  # not its dates, which would group it with its product's
    is_sample = read_manifest(workspace.root)[0].sample
    for rater in key.raters:
        order = pairs_for_a_rater(key, chance) if key.design == PAIRS else drawing.order_for_a_rater(key.codes, chance)
        if key.design == RANKING:  # the outputs of one script stand together
            order.sort(key=lambda code: key.codes[code][1])
        ordered = {line: [files[code] for code in line.split("-")] for line in order}
        (folder / f"sheet-{rater}.xlsx").write_bytes(blank_sheet(key, rater, ordered, is_sample))


def _register(root: Path, source_id: str, plan: _Plan) -> None:
    entry = {
        "id": source_id,
        "name": one_line(plan.texts["source"]),
        "status": "cleared",
        "supplies": "Blind ratings that we collected",
        "protocol_grade": plan.texts["protocol_grade"],
        "own_test": True,
        "safeguards": plan.forecast.safeguards,
    }
    try:
        save_source(root, entry)
    except ValueError as error:
        raise Refusal(str(error)) from None
