"""The sample's boards: invented studies and offers, written out as real rows that are dated from today."""

import hashlib
import json
import re
import tomllib
from collections.abc import Iterator
from datetime import date, timedelta
from importlib.resources import files
from pathlib import Path
from random import Random
from typing import Any

from core.files.earlier_rows import keep_if_sealed
from core.files.rows import MAX_FILE_BYTES
from core.files.sources import read_sources, save_source
from core.files.text import decode, read_bytes, write_atomically
from core.records.board import Board

Fields = dict[str, Any]
Observation = tuple[str, str, int, int]  # two cluster levels, a value and a denominator

_SAMPLE = files("resources") / "sample"
_ID_PREFIX = "sample-"
_OUR_LINE = re.compile(rf'\s*\{{\s*"id"\s*:\s*"{_ID_PREFIX}')


def write_sample_boards(root: Path, today: date) -> None:
    """Called again later, it moves its own rows' dates forward and keeps what a person has edited or added."""
    _register_sources(root)
    for definition in _SAMPLE.joinpath("boards").iterdir():
        name, text = definition.name.removesuffix(".toml"), definition.read_text(encoding="utf-8")
        if not (root / "boards" / definition.name).exists():
            write_atomically(root / "boards" / definition.name, text)
        board = Board.model_validate(tomllib.loads(text))
        plan = tomllib.loads((_SAMPLE / "studies" / definition.name).read_text(encoding="utf-8"))
        evidence = [row for study in plan["studies"] for row in _evidence(root, board, study, today)]
        _write_rows(root / "evidence" / f"{name}.jsonl", evidence)
        _write_rows(root / "prices" / f"{name}.jsonl", [_price(offer, today) for offer in plan["offers"]])


def _register_sources(root: Path) -> None:
    registered, faults = read_sources(root)
    if faults:
        return  # someone's edit has broken the register: the boards will say so, and it is theirs to mend
    for source in json.loads((_SAMPLE / "sources.json").read_text(encoding="utf-8"))["sources"]:
        if source["id"] not in registered:
            save_source(root, source)


def _evidence(root: Path, board: Board, study: Fields, today: date) -> Iterator[Fields]:
    versions = {candidate.product: candidate.version for candidate in board.candidates}
    metric = next(metric for metric in board.metrics if metric.id == study["fields"]["metric"])
    source_id, tested = study["fields"]["source_id"], today - timedelta(days=study["days_ago"])
    observed = _observe(root, study) if "observed" in study else {}
    for product, value in study["values"].items():
        row = {
            "id": _row_id(study["id"], product),
            "product": product,
            "version": versions[product],
            "metric": metric.id,
            "unit": metric.unit,
            "value": value,
            "conditions": board.conditions,
            "tested_at": str(tested),
            "retrieved_at": str(tested + timedelta(days=9 if "corrects" in study else 2)),
            "source_url": f"https://{source_id}.example.org/{study['id']}",
            "origin_group": source_id,
            "claim_type": "MEASURED",
            "conflict": "none",
        }
        if spread := study.get("plus_minus"):
            row["uncertainty"] = {"low": round(value - spread, 6), "high": round(value + spread, 6), "kind": "ci95"}
        if "corrects" in study:
            row["supersedes"] = _row_id(study["corrects"], product)
        yield row | study["fields"] | observed.get(product, {})


def _observe(root: Path, study: Fields) -> dict[str, Fields]:
    """Write a study's raw observations, and give each product the fields that follow from them."""
    generate, clusters, scale = {
        "ratings": (_ratings, ["listener", "item"], 1),
        "word_errors": (_word_errors, ["speaker"], 100),
    }[study["observed"]]
    drawn = {product: list(generate(Random(product), level)) for product, level in study["values"].items()}
    lines = [f"{product},{','.join(map(str, line))},true\n" for product in drawn for line in drawn[product]]
    text = f"product,{clusters[0]},item,value,denominator,sample\n{''.join(lines)}"
    name = f"observations/{study['id']}.csv"
    _write_if_changed(root / name, text)
    sha256 = hashlib.sha256(text.encode()).hexdigest()
    return {
        product: {
            "value": round(scale * sum(line[2] for line in own) / sum(line[3] for line in own), 2),
            "sample_units": len(own),
            "observations": {
                "file": name,
                "sha256": sha256,
                "where": {"product": product},
                "clusters": clusters,
                "scale": scale,
            },
        }
        for product, own in drawn.items()
    }


# Both draw only on Random.random, whose stream Python keeps the same from version to version.


def _ratings(chance: Random, mean: float) -> Iterator[Observation]:
    for listener in range(1, 25):
        taste = chance.random() - 0.5
        for track in range(1, 13):
            stars = round(mean + 0.8 * taste + 1.6 * (chance.random() - 0.5))
            yield f"listener-{listener}", f"track-{track}", min(5, max(1, stars)), 1


def _word_errors(chance: Random, per_cent: float) -> Iterator[Observation]:
    for speaker in range(1, 21):
        rate = per_cent / 100 * (0.7 + 0.6 * chance.random())
        for clip in range(1, 13):
            words = 30 + int(50 * chance.random())
            errors = sum(chance.random() < rate for _ in range(words))
            yield f"speaker-{speaker}", f"clip-{speaker}-{clip}", errors, words


def _price(offer: Fields, today: date) -> Fields:
    street = offer.get("kind") == "street"
    plan, source_id = offer.get("plan", "retail" if street else "list price"), "corner-shop" if street else "makers"
    return {
        "id": _row_id(plan, offer["product"]),
        "plan": plan,
        "kind": "tariff",
        "seller": "Corner Shop" if street else offer["product"].split()[0],
        "currency": "USD",
        "verified_at": str(today - timedelta(days=offer["days_ago"])),
        "source_url": f"https://{source_id}.example.org/prices",
        "source_id": source_id,
    } | {name: value for name, value in offer.items() if name != "days_ago"}


def _row_id(*parts: str) -> str:
    return _ID_PREFIX + "-".join(parts).lower().replace(" ", "-")


def _write_rows(path: Path, rows: list[Fields]) -> None:
    # The mark travels with each row, so that a real workspace can refuse it.
    ours = [json.dumps(row | {"sample": True}) for row in rows]
    present = _text_of(path).split("\n")
    theirs = [line for line in present if line.strip() and not _OUR_LINE.match(line)]
    keep_if_sealed(path.parents[1], path.parent.name, {*filter(_OUR_LINE.match, present)} - {*ours})
    _write_if_changed(path, "".join(f"{line}\n" for line in (*ours, *theirs)))


def _write_if_changed(path: Path, text: str) -> None:
    if _text_of(path) != text:
        write_atomically(path, text)


def _text_of(path: Path) -> str:
    try:
        return decode(read_bytes(path, MAX_FILE_BYTES))
    except ValueError:
        return ""
