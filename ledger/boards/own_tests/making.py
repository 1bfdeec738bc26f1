"""Making a round's sheets and its key."""

import shutil
import uuid
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from random import Random, SystemRandom

from core.files.appending import undone_on_failure
from core.files.held import patiently
from core.files.sources import REGISTER, save_source
from core.files.system_errors import naming
from core.text import counted, one_line
from ledger.boards.editing.rows import slug, unused
from ledger.boards.own_tests import drawing
from ledger.boards.own_tests.keys import PAIRS, RANKING, BlindingKey, key_path, read_keys, save_key
from ledger.boards.own_tests.outputs import Outputs
from ledger.boards.own_tests.pairs import pairs_for_a_rater
from ledger.boards.own_tests.planning import RoundPlan, plan_round
from ledger.boards.own_tests.sheets import blank_sheet
from ledger.boards.scoring import BoardWorkspace
from ledger.errors import Refusal
from ledger.workspace.lock import files_locked
from ledger.workspace.manifest import read_manifest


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
    plan = plan_round(workspace, board_id, texts, now)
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


def _drawn(
    workspace: BoardWorkspace, board_id: str, plan: RoundPlan, now: datetime, within: Path, chance: Random
) -> BlindingKey:
    texts, keys = plan.texts, read_keys(workspace.root)
    held_out = drawing.hold_out(plan.outputs.scripts, plan.held_out, plan.earlier, chance)
    runs = {product: [each for each in own if each not in held_out] for product, own in plan.outputs.files.items()}
    taken = {*workspace.files.register.sources, *(key.source_id for key in keys)}
    source_id, stem = "", "experts"  # whose rankings are no source of evidence
    if plan.metric:
        source_id = plan.source.id if plan.source else unused(slug(texts["source"]) or "own-tests", taken)
        stem = slug(source_id) or "own-tests"
    others = {*(key.name for key in keys), *(path.name for path in within.iterdir())}
    name = unused(f"{stem}-round-{plan.forecast.round}", others)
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


def _register(root: Path, source_id: str, plan: RoundPlan) -> None:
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
