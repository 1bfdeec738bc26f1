"""Keeps a workspace as this release stores it, with what commands print of it. `python -m tests.releases.make NAME`

Its pages, products and people are invented. The database is kept as SQL text, which git can show.
"""

import json
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from core.files.rankings import rankings_folder
from core.files.text import write_atomically
from core.records.rankings import Rankings
from ledger.publishing.corrections import decide_correction, record_correction
from ledger.recommendations.review import decide
from ledger.sample.boards import write_sample_boards
from ledger.workspace.folders import DATABASE
from ledger.workspace.manifest import create_workspace, set_second_check_share
from ledger.workspace.store.tables import now
from ledger.workspace.workspace import Workspace
from tests.benchmarks.timing import scratch
from tests.support.assistants import Assistant, ask
from tests.support.commands import json_of, recledger
from tests.support.desks import work_a_little
from tests.support.models import ScriptedModel, naming
from tests.support.pages import KETTLES, add_saved, extract, proposed, round_up
from tests.support.web import Web


def _add_experts_and_a_scale(root):
    versions = {"Fennel Hush 3": "3", "Fennel Hush 2": "2", "Garrow Q9": "2.1"}
    orders = [dict(zip(versions, places, strict=True)) for places in ((1, 3, 2), (2, 3, 1), (1, 3, 2), (1, 2, 3))]
    rankings = Rankings(ranked_on=now().date(), versions=versions, orders=orders, sample=True)
    write_atomically(rankings_folder(root, "headphones") / "round-1.json", rankings.model_dump_json())
    rows = [json.loads(line) for line in (root / "evidence/headphones.jsonl").read_text("utf-8").splitlines()]
    for row in rows:
        row.get("observations", {}).update(lowest=1, highest=5)
    write_atomically(root / "evidence/headphones.jsonl", "".join(json.dumps(row) + "\n" for row in rows))


def make(kept):
    with scratch() as folder, Web() as web, Web() as assistants:
        create_workspace(root := folder / "workspace", name="Invented", sample=True)
        set_second_check_share(root, 1)
        write_sample_boards(root, now().date())
        _add_experts_and_a_scale(root)
        with Workspace(root) as workspace:
            decide.park(workspace, work_a_little(workspace), "Ben")
            proposed(workspace, round_up({name: KETTLES[name] for name in list(KETTLES)[1:]}))  # a row is gone
            add_saved(workspace, round_up(title="Kettles, as a model reads them"), "more")
            extract(workspace, **ScriptedModel(web, naming(*KETTLES)).settings())
            board = min((root / "boards").glob("*.toml")).stem
            ask(workspace, Assistant(assistants).choices(most_runs=5), board=board)
        claim = {"vendor": "Aster", "claim": "The price has fallen.", "evidence": "An invented price list"}
        correction = record_correction(root, **claim, received_at=now().date(), board=board)
        decide_correction(root, correction.id, "declined", "It has not.", "Ada", now().date())
        recledger(root, "publish", "--out", folder / "site")
        as_of = f"{now():%Y-%m-%dT%H:%M:%SZ}"
        printed = {line: json_of(root, *line.split()) for line in ("pages", "queue", "rows", f"boards --as-of {as_of}")}
        shutil.copytree(root, kept / "workspace", ignore=shutil.ignore_patterns(".local"))
        with closing(sqlite3.connect(root / ".local" / DATABASE)) as database:
            # The text index is whole in its own tables, and cannot be written through its name.
            statements = [each for each in database.iterdump() if not each.startswith('INSERT INTO "row_words" ')]
            (kept / "database.sql").write_text("\n".join(statements) + "\n", encoding="utf-8")
        (kept / "printed.json").write_text(json.dumps(printed, separators=(",", ":")) + "\n", encoding="utf-8")


if __name__ == "__main__":
    make(Path(__file__).parent / sys.argv[1])
