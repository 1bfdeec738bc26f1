import subprocess
import sys

import pytest

from desktop.processes import own_command
from tests.ledger.boards.editing.desk import TOLD, Desk
from tests.ledger.boards.importing.test_formats import PAST_A_LIMIT
from tests.support.commands import recledger

HEADINGS = ";".join(f" {name.upper()} " for name in ("product", "value", *TOLD))


def test_a_plain_file_needs_no_options_and_a_change_needs_one(root):
    desk = Desk(root)

    def imports(value, *options, status=0):
        content = f"{HEADINGS}\r\nAster;{value};{';'.join(TOLD.values()).lower()}\r\n".encode("utf-16")
        return recledger(root, "import", "evidence", desk.file(content), *options, status=status)

    imports("250,5")
    before = desk.state()
    assert "1 was there already" in imports("250,5").stdout
    refused = imports("260", status=1)
    assert "250.5 s becomes 260 s" in refused.stdout
    assert "--corrections" in refused.stderr
    assert (desk.state(), desk.counted()) == (before, {"Aster": 250.5})
    imports("260", "--corrections")
    assert len(desk.board_workspace.files.evidence.successors) == 1
    latest = recledger(root, "import", "--take-back", "none", status=1).stderr.splitlines()[1].split()[0]
    recledger(root, "import", "--take-back", latest)
    assert desk.counted() == {"Aster": 250.5}


def test_each_doubt_is_refused_with_the_option_that_settles_it(root):
    desk = Desk(root)
    path = desk.file('Kettle,Time,Day\nAster,"1,234",01/06/2026\nBirch,-1,01/06/2026\nCobbet,300,02/06/2026\n')
    columns = ["--column", "kettle=product", "--column", "Time=metric:boil:s", "--column", "Day=tested_at"]
    command = ["import", "evidence", path, *columns, "--board", "kettles", "--add-candidates"]
    refusal = recledger(root, *command, status=1).stderr
    for option in ("--decimal point", "--dates dmy", "--missing=-1", "--set FIELD=VALUE"):
        assert option in refusal
    facts = [f"--set={name}={value}" for name, value in TOLD.items()]
    recledger(root, *command, *facts, "--decimal", "point", "--dates", "dmy", "--missing", "-1")
    assert desk.counted() == {"Aster": 1234, "Cobbet": 300}
    assert str(desk.board_workspace.files.evidence_by_subject["Aster", "boil"][0].tested_at) == "2026-06-01"


def test_prices_are_previewed_or_imported(root):
    desk = Desk(root)
    path = desk.file(
        "product,plan,kind,seller,currency,verified_at,source_id,monthly_fee\nAster,a,Tariff,b,USD,2026-07-20,lab,2.50"
    )
    recledger(root, "import", "prices", path, "--dry-run")
    assert desk.costs() == {}
    recledger(root, "import", "prices", path)
    assert desk.costs() == {"Aster": 30}


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory with ulimit")
@pytest.mark.parametrize("name", ["rows.csv", "cells.json", "aliases.yaml", "huge.xlsx"])
def test_a_file_past_a_limit_is_refused_under_a_memory_cap(root, name):
    make, cause = PAST_A_LIMIT[name]
    command = own_command(root, "import", "evidence", str(Desk(root).file(make(), name)))
    capped = ["sh", "-c", 'ulimit -d 400000 && exec "$@"', "sh", *command]
    done = subprocess.run(capped, capture_output=True, encoding="utf-8", timeout=120)
    assert (done.returncode, cause in done.stderr) == (1, True), done.stderr
