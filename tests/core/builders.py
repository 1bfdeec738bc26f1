"""Small boards to work by hand. By default one metric runs from 0 to 100, so a value is its own score."""

import json
from datetime import UTC, datetime, timedelta

import tomlkit

from core.engine.board import score_board
from core.engine.inputs import Inputs
from core.engine.outlook import lapses
from core.engine.results import Outlook
from core.records.board import Board
from core.records.evidence import Evidence
from core.records.price import Price
from core.records.source import Source

NOW = datetime(2026, 7, 20, 23, 59, 59, tzinfo=UTC)
SAFEGUARDS = {"identities_hidden": True, "scripts_rotated": "n/a", "failed_runs_kept": True, "public_endpoint": True}
SOURCES = [
    {"id": "lab", "status": "cleared", "protocol_grade": "auditable"},
    {"id": "paper", "status": "attribution", "protocol_grade": "documented"},
    {"id": "blog", "status": "cleared"},
    {"id": "secret", "status": "private", "protocol_grade": "auditable"},
    {"id": "banned", "status": "forbidden", "protocol_grade": "auditable"},
    {"id": "shop", "status": "facts-only", "protocol_grade": "auditable"},
]


def days_ago(days):
    return str(NOW.date() - timedelta(days=days))


def metric(name="m", **fields):
    return {"id": name, "unit": "pt", "unacceptable": 0, "sufficient": 100, "weight": 1, "critical": True} | fields


def board(products=("a",), **fields):
    return {
        "title": "A board",
        "job": "A job",
        "region": "US",
        "category": "ai_service",
        "currency": "USD",
        "budget": 100,
        "horizon_months": 12,
        "workload": {"unit": "hour", "low": 10, "base": 50},
        "metrics": [metric()],
        "candidates": [{"product": product, "version": "1"} for product in products],
    } | fields


def row(row_id="e1", value=50, *, age=0, ci=None, **fields):
    """Each row is an origin of its own unless told otherwise."""
    return {
        "id": row_id,
        "product": "a",
        "version": "1",
        "metric": "m",
        "unit": "pt",
        "value": value,
        "uncertainty": ci and {"low": ci[0], "high": ci[1], "kind": "ci95"},
        "tested_at": days_ago(age),
        "retrieved_at": days_ago(age),
        "source_id": "lab",
        "origin_group": row_id,
        "claim_type": "MEASURED",
        "conflict": "none",
    } | fields


def price(row_id="p1", cost="10", *, age=0, **fields):
    """Each price is a plan of its own unless told otherwise."""
    return {
        "id": row_id,
        "product": "a",
        "plan": row_id,
        "kind": "tariff",
        "seller": "maker",
        "currency": "USD",
        "verified_at": days_ago(age),
        "source_id": "lab",
        "delivered_price": cost,
    } | fields


def two_origins(product, low, high, **fields):
    """Rows that give a product these bounds, and a Q midway between them."""
    middle, name = (low + high) / 2, f"{product}-{fields.get('metric', 'm')}"
    return [row(f"{name}-{n}", middle, ci=(low, high), product=product, separate_test=True, **fields) for n in (1, 2)]


def priced(*products):
    return [price(f"{product}-price", product=product) for product in products]


def inputs(rows=(), prices=(), definition=None, *, sources=SOURCES, private=False, observed=None):
    evidence, offers = {}, {}
    for fields in rows:
        evidence.setdefault((fields["product"], fields["metric"]), []).append(Evidence(**fields))
    for fields in prices:
        offers.setdefault(fields["product"], []).append(Price(**fields))
    register = {fields["id"]: Source(**fields) for fields in sources}
    return Inputs(Board(**(definition or board())), register, evidence, offers, lambda *_: observed, private)


def score(*world, as_of=NOW, **options):
    return score_board("test", inputs(*world, **options), as_of)


def outlook(*world):
    return Outlook(tuple(lapses(inputs(*world), score(*world).products)))


def by_name(result):
    return {product.product: product for product in result.products}


def write(root, name, content):
    """Text and bytes as they are, a list as JSON Lines, a dict as TOML or JSON."""
    if isinstance(content, list):
        content = "".join(f"{line if isinstance(line, str) else json.dumps(line)}\n" for line in content)
    elif isinstance(content, dict):
        content = tomlkit.dumps(content) if name.endswith(".toml") else json.dumps(content, indent=1)
    (root / name).parent.mkdir(parents=True, exist_ok=True)
    (root / name).write_bytes(content.encode() if isinstance(content, str) else content)


def write_two_boards(root):
    """Board `one` has product a, which is Best; board `two` has product b, also Best, from another source."""
    write(root, "workspace.toml", {"format": 1, "name": "Test"})
    write(root, "rights/sources.json", {"sources": SOURCES})
    write(root, "boards/one.toml", board("a"))
    write(root, "boards/two.toml", board("b"))
    write(root, "evidence/base.jsonl", two_origins("a", 70, 80) + two_origins("b", 40, 50, source_id="paper"))
    write(root, "prices/base.jsonl", [price("a-price"), price("b-price", product="b", source_id="paper")])
