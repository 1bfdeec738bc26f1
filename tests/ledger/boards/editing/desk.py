"""A workspace with one board and one source, and the steps of an import in one call."""

import json
from datetime import UTC, datetime

from core.files.sources import save_source
from core.files.text import write_atomically
from ledger.boards.importing import actions
from ledger.boards.importing.plan import make_plan
from ledger.boards.importing.recipe import Recipe
from ledger.boards.scoring import BoardWorkspace
from ledger.publishing.publish import publish
from ledger.publishing.verify import verify

NOW = datetime(2026, 7, 25, 12, tzinfo=UTC)
BOARD = """\
# Agreed with the desk in June.
title = "Kettles"
job = "Boil water"
region = "US"
category = "hardware"
currency = "USD"
budget = 90  # Ada's ceiling
horizon_months = 12
owner = "Ada"

# Speed is all that matters.
[[metrics]]
id = "boil"
unit = "s"
unacceptable = 400  # a pan is quicker
sufficient = 200
weight = 1.0
critical = true

# The shortlist.
[[candidates]]
product = "Aster"
version = "2"

# Birch was recalled once.
[[candidates]]
product = "Birch"
version = "1"
"""
TOLD = {
    "version": "2",
    "metric": "boil",
    "unit": "s",
    "tested_at": "2026-07-01",
    "retrieved_at": "2026-07-20",
    "source_id": "lab",
    "origin_group": "lab",
    "claim_type": "MEASURED",
    "conflict": "none",
}
OFFER = {"plan": "retail", "kind": "tariff", "seller": "Shop", "verified_at": "2026-07-20", "source_id": "lab"}


class Desk:
    def __init__(self, root):
        self.root, self.board_workspace = root, BoardWorkspace(root)
        write_atomically(root / "boards" / "kettles.toml", BOARD)
        save_source(root, {"id": "lab", "name": "The Lab", "status": "cleared", "protocol_grade": "auditable"})

    def file(self, content, name="results.csv"):
        write_atomically(self.root.parent / name, content)
        return self.root.parent / name

    def plan(self, content, name="results.csv", **recipe):
        return make_plan(self.board_workspace, self.file(content, name), _recipe(recipe), NOW)

    def preview(self, content, name="results.csv", **recipe):
        return actions.preview_import(self.board_workspace, self.file(content, name), _recipe(recipe), NOW, NOW)

    def imports(self, content, name="results.csv", now=NOW, **recipe):
        seal = self.preview(content, name, **recipe).seal
        summary = actions.import_rows(self.board_workspace, self.root.parent / name, _recipe(recipe), now, seal)
        assert self.board_workspace.faults() == []
        return summary

    def values(self, content, name="results.csv", **recipe):
        plan = self.plan(content, name, **recipe)
        assert plan.is_settled, (plan.problems, plan.questions, plan.drafts.lacking, plan.drafts.unfit)
        return [(line.row.product, line.row.value) for line in plan.lines.values()]

    def counted(self, as_of=NOW):
        products = self.board_workspace.scorer.score("kettles", as_of).products
        return {each.product: row.value for each in products for row in each.metrics[0].counted}

    def costs(self, as_of=NOW):
        return {
            each.product: each.cost
            for each in self.board_workspace.scorer.score("kettles", as_of).products
            if each.cost is not None
        }

    def state(self):
        files = (path for path in self.root.rglob("*") if path.is_file() and ".local" not in path.parts)
        return {path: path.read_bytes() for path in files}


def _recipe(fields):
    return Recipe(**{"facts": OFFER if fields.get("kind") == "prices" else TOLD} | fields)


def published(desk):
    """The board's figures, once both calculators agree on them and the snapshot verifies."""
    publish(desk.board_workspace, None, NOW, desk.root.parent / "site")
    assert [problem for each in verify(desk.board_workspace, ()) for problem in each.problems] == []
    return json.loads(max((desk.root / "snapshots").rglob("kettles.json")).read_bytes())["result"]
