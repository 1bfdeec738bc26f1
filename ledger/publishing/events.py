"""What happened to a board's inputs between one snapshot and the next."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, Literal

from core.engine.published import Json
from core.engine.words import SETTINGS, listed
from core.files.rows import Row, RowLine
from core.files.sealing import declared
from core.records.board import Board
from core.records.rules import RULE_CHANGES
from core.records.snapshot import CauseKind, Event, Hashes, Snapshot
from core.records.source import Source, may_publish
from ledger.publishing.material import Material, lines_hash

# What can be switched off to see whether it mattered. The past cannot: an edited row's old content is gone.
Factor = Literal["rules", "definition", "grades", "new_rows", "corrections", "expiry", "prices", "lapses", "past"]

_OF_A_METRIC = {
    "anchors": ("unacceptable", "sufficient"),
    "weight": ("weight",),
    "rules": ("unit", "critical", "protocols", "convert"),
}


class EventFinder:
    def __init__(
        self,
        before: Snapshot,
        material: Material,
        result: Json,
        hashes: Hashes,
        register: Mapping[str, Source],
        earlier_hashes: Collection[str],
    ) -> None:
        """`earlier_hashes` are the hashes that rows had before the program rewrote them."""
        self._before, self._material, self._result, self._hashes = before, material, result, hashes
        self._register, self._earlier_hashes = register, earlier_hashes
        self._rows_then = {row["id"]: row for row in before.result["evidence"]}

    def found(self) -> list[tuple[Factor, Event]]:
        listed_once = dict.fromkeys(_redefinitions(self._before.definition, self._material.board))
        for edition in range(self._before.rules + 1, self._material.rules + 1):
            what = f"Edition {edition} of the rating rules applies: {RULE_CHANGES[edition]}"
            listed_once["rules", Event(kind="engine", what=what)] = None
        then = {product["product"]: product for product in self._before.result["products"]}
        for product in self._result["products"]:
            if (earlier := then.get(product["product"])) is None:
                continue
            for metric, cell in product["metrics"].items():
                if metric in earlier["metrics"]:
                    listed_once |= dict.fromkeys(
                        self._of_evidence(product["product"], earlier["metrics"][metric], cell)
                    )
            listed_once |= dict.fromkeys(self._of_prices(product["product"], earlier["offers"], product["offers"]))
        return list(listed_once)

    def _of_evidence(self, product: str, then: Json, now: Json) -> Iterator[tuple[Factor, Event]]:
        lines, sealed = self._material.evidence, self._before.inputs
        fate_then, fate_now = _fates(then), _fates(now)
        alive = {row_id for row_id, fate in fate_then.items() if fate in ("counted", "same_origin")}
        for row_id in sorted(alive - fate_now.keys()):
            yield self._gone(product, row_id, self._rows_then[row_id]["source_id"], linked_fact=False)
        successors = {lines[row_id].row.supersedes: lines[row_id].row for row_id in fate_now}
        for row_id, fate in fate_now.items():
            row, is_new = lines[row_id].row, row_id not in sealed.evidence
            about = f"Evidence on {row.metric} from {row.origin_group}"
            told: list[tuple[Factor, CauseKind, str]] = []
            corrects = is_new and first_of(row_id, lines, sealed.evidence) in sealed.evidence
            if is_new and fate == "counted":
                new: tuple[Factor, CauseKind, str] = ("new_rows", "new_row", f"New e{about[1:]} counts")
                told.append(("corrections", "correction", f"{about} was corrected") if corrects else new)
            if row_id in alive and fate == "superseded":
                verb = "retracted" if successors.get(row_id, row).retracted else "corrected"
                told.append(("corrections", "correction", f"{about} was {verb}"))
            if fate == "expired" and (row_id in alive or corrects):
                told.append(("expiry", "expiry", f"{about} expired"))
            if not is_new and (row_id in alive or fate == "counted"):
                if self._regraded(row.source_id):
                    told.append(("grades", "source", f"The source {row.source_id} is graded differently"))
                observed = self._hashes.observations.get(row_id)
                if sealed.evidence[row_id] != self._hashes.evidence[row_id]:
                    told.append(("past", "edit", self._edit(about, sealed.evidence[row_id])))
                elif observed and sealed.observations.get(row_id) not in (None, observed, self._as_read_then(row_id)):
                    told.append(("past", "edit", f"The observations of e{about[1:]} were edited"))
            for factor, kind, what in told:
                yield factor, Event(kind=kind, what=what, product=product, source_id=row.source_id, rows=(row_id,))

    def _of_prices(self, product: str, then: list[Json], now: list[Json]) -> Iterator[tuple[Factor, Event]]:
        lines, sealed = self._material.prices, self._before.inputs.prices
        earlier, present = {offer["id"]: offer for offer in then}, {offer["id"]: offer for offer in now}
        renewed = {first_of(price_id, lines, sealed) for price_id in present}
        replaced = {line.row.supersedes for line in lines.values()}
        told: list[tuple[Factor, CauseKind, str, Json]] = []
        for price_id, offer in earlier.items():
            if price_id not in lines and self._material.board.region == self._before.definition.region:
                yield self._gone(product, price_id, offer["source_id"], linked_fact=bool(offer["source_url"]))
            elif price_id in replaced and price_id not in renewed:
                told.append(("prices", "price", "A price was withdrawn", offer))
        for price_id, offer in present.items():
            if price_id not in sealed:
                is_correction = first_of(price_id, lines, sealed) in sealed
                told.append(
                    ("prices", "price", "A price was corrected" if is_correction else "A price was verified", offer)
                )
            elif sealed[price_id] != self._hashes.prices[price_id]:
                told.append(("past", "edit", self._edit("A price", sealed[price_id]), offer))
            if offer["fresh"] != (self._before.result["as_of"] <= offer["fresh_until"]):
                told.append(
                    ("lapses", "price", "A price had not yet lapsed" if offer["fresh"] else "A price lapsed", offer)
                )
        for factor, kind, what, offer in told:
            yield (
                factor,
                Event(kind=kind, what=what, product=product, source_id=offer["source_id"], rows=(offer["id"],)),
            )

    def _gone(self, product: str, row_id: str, source_id: str, *, linked_fact: bool) -> tuple[Factor, Event]:
        if not may_publish(self._register.get(source_id), linked_fact=linked_fact):
            return "past", Event(kind="source", what="A source may no longer be published", product=product)
        return "past", Event(
            kind="edit", what="A row was removed", product=product, source_id=source_id, rows=(row_id,)
        )

    def _edit(self, about: str, old_hash: str) -> str:
        return (
            "The sample's rows were dated afresh"
            if old_hash in self._earlier_hashes
            else f"{about} was edited in place"
        )

    def _as_read_then(self, row_id: str) -> str | None:
        """Other rules may select other lines from the same file."""
        if self._before.rules == self._material.rules:
            return None
        return lines_hash(self._material.observed.under(self._before.rules).lines(self._material.evidence[row_id]))

    def _regraded(self, source_id: str) -> bool:
        then, now = self._before.sources.get(source_id), self._material.sources[source_id]
        return then is not None and _grading(then) != _grading(now)


def first_of(row_id: str, lines: Mapping[str, RowLine[Row]], sealed: Collection[str]) -> str:
    """Follows corrections back to a row that was sealed before, or else to the first."""
    while row_id not in sealed and row_id in lines and (older := lines[row_id].row.supersedes):
        row_id = older
    return row_id


def _fates(cell: Json) -> dict[str, str]:
    return dict.fromkeys(cell["evidence_ids"], "counted") | {row["id"]: row["reason"] for row in cell["left_out"]}


def _grading(source: Source) -> tuple[Any, ...]:
    tolerances = {metric: (each.plus_minus, each.unit) for metric, each in source.tolerances.items()}
    return source.protocol_grade, source.is_safeguarded_own_test, tolerances


def _redefinitions(then: Board, now: Board) -> Iterator[tuple[Factor, Event]]:
    def told(what: str, product: str | None = None) -> tuple[Factor, Event]:
        return "definition", Event(kind="definition", what=what, product=product)

    old, new = declared(then), declared(now)
    if edited := [words for name, words in SETTINGS.items() if repr(old[name]) != repr(new[name])]:
        yield told(f"The board's {listed(edited, at_most=len(edited))} changed")
    before, after = ({metric["id"]: metric for metric in each["metrics"]} for each in (old, new))
    yield from (told(f"The metric {name} was removed") for name in before if name not in after)
    for name, metric in after.items():
        if name not in before:
            yield told(f"The metric {name} was added")
        elif parts := [part for part, keys in _OF_A_METRIC.items() if any(before[name][k] != metric[k] for k in keys)]:
            yield told(f"The {listed(parts)} of {name} changed")
    before, after = ({candidate["product"]: candidate for candidate in each["candidates"]} for each in (old, new))
    yield from (told("The board no longer has a place", name) for name in before if name not in after)
    for name, candidate in after.items():
        if name not in before:
            yield told("The board now has a place", name)
        elif before[name]["version"] != candidate["version"]:
            yield told("The board names another version", name)
        elif repr(before[name]["features"]) != repr(candidate["features"]):
            yield told("The board states other features", name)
