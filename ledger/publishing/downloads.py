"""A board for other programs: its JSON twin, its table, and the observations behind its intervals."""

from core.engine.names import Names
from core.engine.published import DECIMALS, Json
from core.engine.words import SAMPLE_IN_BRIEF
from core.files.inert import inert_csv
from core.files.sealing import as_bytes, declared, tightly
from core.records.evidence import LEFT, RIGHT, Evidence
from core.records.fields import as_typed
from core.records.snapshot import Snapshot
from core.shadow.lines import Lines
from ledger.publishing.showings import counted_values


def twin(snapshot: Snapshot, folder: str) -> bytes:
    about: Json = {"$schema": "../../board.schema.json", "sample": snapshot.sample}
    about |= {"notice": SAMPLE_IN_BRIEF} if snapshot.sample else {}
    about |= {"snapshot": f"snapshots/{folder}.json", "seal": snapshot.seal, "code": declared(snapshot.code)}
    about |= {"rules": snapshot.rules}
    parts = {"definition": declared(snapshot.definition), "sources": declared(snapshot.sources)}
    return as_bytes(about | snapshot.result | parts, depth=2, spelt=tightly)


def table(snapshot: Snapshot) -> bytes:
    result, rows = snapshot.result, []
    metrics = [(metric.id, end) for metric in snapshot.definition.metrics for end in ("score", "low", "high")]
    own = ("rank", "product", "version", "eligibility", "q", "low", "high", "on_frontier")
    header = [*own, "shortlisted", "best", "cost_base", "cost_low", "currency", "price_fresh", "as_of", "valid_until"]
    header += [f"{metric}.{end}" for metric, end in metrics]
    board, names, measured = snapshot.definition, Names(snapshot.definition), counted_values(result)
    header += ["board", "board_title", "product_name", "cost_months", "workload_a_month", "workload_unit"]
    header += [f"{metric.id}.{part}" for metric in board.metrics for part in ("measured_min", "measured_max", "unit")]
    for each in result["products"]:
        cost = each["cost"] or {}
        cells = [each[name] for name in own]
        cells += [each["product"] in result["shortlist"], each["product"] == result["best"]]
        cells += [cost.get("base"), cost.get("low"), result["currency"], cost.get("fresh")]
        cells += [result["as_of"], result["valid_until"], *(each["metrics"][metric][end] for metric, end in metrics)]
        cells += [snapshot.board, board.title, names.product(each["product"]), board.horizon_months]
        cells += [board.workload and board.workload.base, board.workload and board.workload.unit]
        for metric in board.metrics:
            values = measured[each["product"], metric.id]
            cells += [min(values, default=None), max(values, default=None), metric.unit]
        rows.append([_cell(value) for value in cells])
    if snapshot.sample:
        header, rows = ["sample", *header], [["SAMPLE", *row] for row in rows or [[]]]
    return inert_csv([header, *rows]).encode(errors="replace")


def observations(lines: Lines, row: Evidence, sample: bool) -> bytes:
    """Enough to repeat the bootstrap. Levels become numbers in the same order, so that no listener is named."""
    wanted = row.observations
    assert wanted
    used = lines.labels.keys() if wanted.clusters is None else {as_typed(name).casefold() for name in wanted.clusters}
    columns: dict[str, list[str]] = {"sample": ["SAMPLE"] * len(lines.values)} if sample else {}
    for name in sorted(lines.labels.keys() - {LEFT, RIGHT}):
        levels = sorted(set(lines.labels[name]))
        codes = {level: f"{number:0{len(str(len(levels)))}}" for number, level in enumerate(levels)}
        heading = f"cluster.{name}" if name in used else name
        columns[heading] = [codes[level] for level in lines.labels[name]]
    columns["value"] = [repr(value) for value in lines.values]
    if lines.denominators:
        columns["denominator"] = [repr(value) for value in lines.denominators]
    if wanted.votes_for:
        columns |= {"left": list(lines.labels[LEFT]), "right": list(lines.labels[RIGHT])}
        columns["value_unit"] = ["wins for left"] * len(lines.values)
        return inert_csv([list(columns), *sorted(zip(*columns.values(), strict=True))]).encode(errors="replace")
    # The other cells are numbers of our own making, which a negative one must remain.
    ending = inert_csv([[f"{wanted.scale or 1:.12g}", row.unit]]).removeprefix("\ufeff")
    body = sorted(f"{','.join(cells)},{ending}" for cells in zip(*columns.values(), strict=True))
    return (inert_csv([[*columns, "scale", "result_unit"]]) + "".join(body)).encode(errors="replace")


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.{DECIMALS}f}".rstrip("0").rstrip(".")
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
