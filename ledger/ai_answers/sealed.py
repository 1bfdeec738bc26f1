"""A sealed measurement: answers/<date>/<board>-<key>[.N].json. It holds all that is needed to check it."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, ValidationError

from core.engine.words import listed
from core.files import sealing
from core.files.text import MEGABYTE
from core.shadow import rates as shadow
from ledger.ai_answers.stances import AGAINST, MENTIONS, RECOMMENDS, Stances, recommended
from ledger.ai_answers.tally import COUNTING, count_recommendations, faults_of, rate_json, rate_of, reading_that_counts
from ledger.models.gate.badges import SHADOW_DIFFERS, Count, Rate, rate_with
from ledger.models.replies import without_reasoning

FOLDER = "answers"
FORMAT = 2  # format 1 left disputed runs out of its rates

_MOST_BYTES = 64 * MEGABYTE
_Stance = Annotated[str, Field(pattern=f"^({RECOMMENDS}|{MENTIONS}|{AGAINST})$")]
_DECIMALS = 9
_NAME = re.compile(r"(?P<measurement>.+-[0-9a-f]{12})(?:\.(?P<edition>\d+))?\.json")


class SealedRun(BaseModel):
    model_config = ConfigDict(defer_build=True)

    number: int
    at: AwareDatetime
    prompt: list[dict[str, str]]
    model_version: str | None
    answer: str
    cited_urls: list[str]
    state: Literal["parsed", "agreed", "settled", "disputed", "left_out"]
    reason: str | None
    parsed: dict[str, _Stance]
    judged: dict[str, _Stance] | None
    judge_version: str | None
    judge_reply: str | None
    settled: dict[str, _Stance] | None

    @property
    def reading(self) -> Stances | None:
        return reading_that_counts(self.state, self.parsed, self.settled)


class Sealed(BaseModel):
    model_config = ConfigDict(defer_build=True)

    format: Literal[1, 2]
    sample: bool
    board: str
    series: str
    question: str
    model: str
    judge: str | None
    started_at: AwareDatetime
    code: dict[str, str | bool | None]
    era_id: int | None = Field(alias="era")
    versions: list[str]
    drift: str | None
    canary_failures: list[str]
    judge_failures: list[str]
    products: dict[str, list[str]]
    runs: list[SealedRun]

    @property
    def valid(self) -> int:
        return sum(run.state in COUNTING for run in self.runs)

    @property
    def disputes(self) -> list[SealedRun]:
        return [run for run in self.runs if run.state == "disputed"]

    @property
    def unjudged(self) -> int:
        return sum(run.state == "parsed" for run in self.runs)

    @cached_property
    def recommended(self) -> dict[str, int]:
        return count_recommendations(self.products, (run.reading for run in self.runs))


def with_seal(content: dict[str, Any]) -> dict[str, Any]:
    """The whole file: the content, its rates, a hash of each run, of all runs, and of everything."""
    runs = [sealing.sealed(run) for run in content["runs"]]
    head = {name: value for name, value in content.items() if name != "runs"}
    rates = _rates(Sealed.model_validate(content))
    return sealing.sealed(head | {"rates": rates, "runs_hash": sealing.digest(runs), "runs": runs})


def sealed_files(root: Path) -> list[Path]:
    return sorted(path for path in root.glob(f"{FOLDER}/*/*.json") if not path.name.startswith("."))


def latest_editions(paths: Iterable[Path]) -> dict[str, Path]:
    """By measurement. One is sealed again when its readings change."""
    named = sorted(
        (int(name["edition"] or 1), name["measurement"], p) for p in paths if (name := _NAME.fullmatch(p.name))
    )
    return {measurement: path for _, measurement, path in named}


def measurement_of(file: str) -> str:
    """The name that all editions of a seal share."""
    return Path(file).name.partition(".json")[0].removesuffix(f".{edition_of(file)}")


def withheld_mark(root: Path, file: str) -> Path:
    """While this file exists beside a measurement's seals, the measurement stays off the site."""
    return (root / file).with_name(f"{measurement_of(file)}.withheld")


def edition_of(file: str) -> int:
    name = _NAME.fullmatch(Path(file).name)
    return int(name["edition"] or 1) if name else 1


def board_of(measurement: str) -> str:
    """From its name, so that even a file that cannot be read is known to be that board's."""
    return measurement.rpartition("-")[0]


def read_sealed(path: Path) -> tuple[Sealed, dict[str, Any]]:
    """Raises ValueError with the cause."""
    document = sealing.read_document(path, _MOST_BYTES)
    if isinstance(stated := document.get("format"), int) and stated > FORMAT:
        raise ValueError(f"it has format {stated}; update recledger to read it")
    try:
        return Sealed.model_validate(document), document
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the file"
        raise ValueError(f"it is not a sealed measurement ({where}: {first['msg'].lower()})") from None


def differences(sealed: Sealed, document: dict[str, Any], *, read_again: bool = True) -> list[str]:
    """All in which a file differs from its seal, or from what its own runs give. Empty if it is sound."""
    edited = [str(run["number"]) for run in document["runs"] if not sealing.seal_holds(run)]
    found = (
        [f"{'Runs' if edited[1:] else 'Run'} {listed(edited, 8)} {'have' if edited[1:] else 'has'} been edited."]
        if edited
        else []
    )
    if not found and sealing.digest(document["runs"]) != document.get("runs_hash"):
        found.append("Runs have been added, removed or replaced.")
    found += [*(_misread(sealed) if read_again else ()), *_misrated(sealed, document.get("rates"))]
    return found or ([] if sealing.seal_holds(document) else ["It has been edited since it was sealed."])


def _rates(sealed: Sealed) -> list[dict[str, Any]]:
    rates = [rate_json(product, _rate_as_sealed(sealed, product)) for product in sealed.products]
    return [{name: round(x, _DECIMALS) if isinstance(x, float) else x for name, x in rate.items()} for rate in rates]


def _rate_as_sealed(sealed: Sealed, product: str) -> Rate:
    if sealed.format == 1:
        return rate_with(Count(sealed.recommended[product], sealed.valid), sealed.valid, faults_of(sealed))
    return rate_of(sealed, product)


def _readers_picks(run: SealedRun) -> list[list[str] | None]:
    readings = (
        [run.parsed, run.judged] if run.state == "disputed" else [run.parsed if run.settled is None else run.settled]
    )
    return [None if each is None else [name for name in each if each[name] == RECOMMENDS] for each in readings]


def _misread(sealed: Sealed) -> Iterator[str]:
    from ledger.ai_answers.parser.reader import PARSER_VERSION, read_answer

    for run in sealed.runs:
        if run.state == "agreed" and (run.judged is None or recommended(run.parsed) != recommended(run.judged)):
            yield f"Run {run.number} is marked as agreed, but its readers differ."
        # Another parser may rightly read it otherwise.
        is_ours = run.state != "left_out" and sealed.code.get("parser") == PARSER_VERSION
        if is_ours and read_answer(without_reasoning(run.answer), sealed.products).stances != run.parsed:
            yield f"The parser reads run {run.number} differently."


def _misrated(sealed: Sealed, stated: object) -> Iterator[str]:
    rates = stated if isinstance(stated, list) else []
    by_product = {str(rate.get("product")): rate for rate in rates if isinstance(rate, dict)}
    left_out = ("left_out", "disputed") if sealed.format == 1 else ("left_out",)
    picks = [_readers_picks(run) for run in sealed.runs if run.state not in left_out]
    for rate in _rates(sealed):
        product = rate["product"]
        count = _rate_as_sealed(sealed, product).counted
        if shadow.count(product, picks) != (count.successes, count.undecided, count.runs):
            yield f"The shadow calculator counts {product} differently."
        if SHADOW_DIFFERS in rate["failed"]:
            yield f"The shadow calculator gives {product} another interval or badge."
        for name in ("valid_runs", "rate", "low", "high", "badge"):
            if (was := by_product.get(product, {}).get(name)) != rate[name]:
                yield f"{product}: {name} is sealed as {json.dumps(was)}, and its runs give {json.dumps(rate[name])}."
