import json
import os
import shutil
import zipfile
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.files.text import write_atomically
from ledger.errors import Refusal
from ledger.maintenance.daily import back_up_if_due, backup_problem, surplus
from ledger.maintenance.restoring import describe_restore, last_good_backup, restore, start_empty
from ledger.recommendations.review.decide import accept
from ledger.recommendations.review.syncing import sync
from ledger.workspace.backups import Backup, list_backups, make_backup, scratch_folder
from ledger.workspace.folders import DATABASE
from ledger.workspace.manifest import create_workspace, read_manifest
from ledger.workspace.settings import save_settings
from ledger.workspace.store import schema
from ledger.workspace.store.database import Database
from ledger.workspace.store.tables import Page
from ledger.workspace.store.trouble import Damaged
from ledger.workspace.workspace import Workspace
from tests.support.commands import json_of, recledger
from tests.support.desks import contents, work_a_little
from tests.support.pages import rows


@pytest.fixture
def backed_up(root):
    """A backup, and one more decision after it."""
    with Workspace(root) as workspace:
        undecided = work_a_little(workspace)
        backup = make_backup(root, workspace.database, "asked")
        accept(workspace, undecided, "Ben")
        sync(workspace)
    return backup


def test_a_restore_says_what_is_lacking_and_keeps_what_it_replaces(root, backed_up):
    latest = contents(root)
    assert describe_restore(root, backed_up).endswith("lacks the 1 decision made since:\n  Ben: Accepted Dunmoor D5")
    with Workspace(root) as still_open:
        restore(root, backed_up)
        assert len(rows(still_open)) == 2
        sync(still_open)
    assert len((root / "ledger" / "rows.jsonl").read_bytes().splitlines()) == 2
    replaced = next(each for each in list_backups(root) if each.occasion != "daily")
    assert (replaced.occasion, last_good_backup(root)) == ("replaced", backed_up)
    restore(root, replaced.file)
    assert contents(root) == latest


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:5000], lambda data: b"junk" * 25 + data[100:], None],
    ids=["empty", "cut short", "header", "missing"],
)
def test_damage_is_noticed_and_the_file_is_set_aside_for_the_backup(root, backed_up, damage):
    file = root / ".local" / DATABASE
    damaged = damage(file.read_bytes()) if damage else None
    file.write_bytes(damaged) if damage else file.unlink()
    with pytest.raises(Damaged):
        Workspace(root)
    assert "at least 1 decision" in describe_restore(root, backed_up)
    restore(root, last_good_backup(root))
    assert [kept.read_bytes() for kept in root.glob(f".local/set-aside/*/{DATABASE}")] == ([damaged] if damage else [])
    with Workspace(root) as workspace:
        assert len(rows(workspace)) == 3  # the later one from the mirror


def test_damage_deep_in_the_file_is_found_by_the_check(root, backed_up):
    with Workspace(root) as workspace, workspace.database.snapshot() as connection:
        page = connection.exec_driver_sql("SELECT rootpage FROM sqlite_master WHERE name = 'capture'").scalar()
    with (root / ".local" / DATABASE).open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 64)
    with Workspace(root) as workspace, pytest.raises(Damaged):
        workspace.database.check()
    assert "Ben: Accepted Dunmoor D5" in describe_restore(root, backed_up)
    assert "set-aside" in restore(root, backed_up)


def test_with_no_backup_a_person_can_start_anew_with_the_mirrors_rows(root, backed_up):
    backed_up.unlink()
    (root / ".local" / DATABASE).write_bytes(b"junk" * 500)
    assert last_good_backup(root) is None
    start_empty(root)
    assert contents(root)["ledger_row"].rows == 3


def test_a_broken_backup_is_passed_over_and_changes_nothing(root, backed_up):
    with Workspace(root) as workspace:
        newer = make_backup(root, workspace.database, "asked")
    whole, before = newer.read_bytes(), contents(root)
    for broken in (whole[:-50], whole[:900] + b"junk" + whole[904:], whole[:200] + whole[700:], b"a letter"):
        newer.write_bytes(broken)
        with pytest.raises(Refusal, match="damaged"):
            restore(root, newer)
    assert (last_good_backup(root), contents(root)) == (backed_up, before)


def test_a_lost_computers_workspace_comes_back_in_an_empty_folder(root, backed_up, tmp_path):
    made = Path(recledger(root, "backup", "--to", tmp_path / "drive").stdout.strip())
    with zipfile.ZipFile(made, "a") as packed:
        for name in ("files/../outside", "files/.local/settings.toml", "files/.git/config"):
            packed.writestr(name, "")
    recledger(new := tmp_path / "new" / "laptop", "restore", made)
    assert json_of(new, "rows") == json_of(root, "rows")
    assert (new / "allowlist.toml").read_bytes() == (root / "allowlist.toml").read_bytes()
    assert not any((new / name).exists() for name in ("../outside", ".local/settings.toml", ".git"))


def test_a_samples_backup_cannot_enter_a_real_workspace(root, tmp_path):
    create_workspace(tmp_path / "sample", sample=True)
    with Workspace(tmp_path / "sample") as sample, pytest.raises(Refusal, match="backup of a sample"):
        restore(root, make_backup(sample.root, sample.database, "asked"))


def test_a_backup_is_made_before_a_migration_and_restores_into_the_new_schema(root):
    Database(root / ".local" / DATABASE, revision=schema.REVISIONS[0]).close()
    Workspace(root).close()
    [backup] = list_backups(root)
    assert backup.occasion == "upgrade"
    restore(root, backup.file)
    with Workspace(root) as workspace, workspace.database.snapshot() as connection:
        assert schema.revision_of(connection) == schema.REVISIONS[-1]


def test_one_backup_a_day_goes_to_the_chosen_folder_and_a_missing_drive_is_reported(workspace, tmp_path):
    work_a_little(workspace)
    save_settings(workspace.root, workspace.settings.changed(backup_folder=str(tmp_path / "drive" / "backups")))
    back_up_if_due(workspace)
    assert "Is its drive connected?" in backup_problem(workspace.root)
    (tmp_path / "drive").mkdir()
    back_up_if_due(workspace), back_up_if_due(workspace)
    assert (len(list(tmp_path.glob("drive/backups/*"))), backup_problem(workspace.root)) == (1, "")


def test_a_restore_names_the_rows_and_pages_that_it_loses(root, backed_up):
    with Workspace(root) as workspace:
        empty = make_backup(root, workspace.database, "asked")
        assert describe_restore(root, empty).endswith("It lacks no page, row or decision.")
        with workspace.database.write() as session:
            session.add(Page(url="https://example.org/later", address="https://example.org/later"))
    said = describe_restore(root, backed_up)
    assert "lacks 1 row of the ledger:\n  Dunmoor D5, on " in said
    assert "lacks 1 page:\n  https://example.org/later" in said


@pytest.mark.parametrize("name", ["Other", None], ids=["another name", "the same name"])
def test_another_workspaces_backup_replaces_no_work(root, backed_up, tmp_path, name):
    create_workspace(other := tmp_path / "other" / root.name, name=name or read_manifest(root)[0].name)
    shutil.copy(root / "allowlist.toml", other)
    with Workspace(other) as workspace:
        accept(workspace, work_a_little(workspace), "Zed")  # as many decisions, on the same page
        foreign = make_backup(other, workspace.database, "asked")
    before = contents(root)
    for action in (describe_restore, restore):
        with pytest.raises(Refusal, match="a backup of another workspace"):
            action(root, foreign)
    assert contents(root) == before
    restore(root, backed_up.rename(tmp_path / "renamed.zip"))
    create_workspace(fresh := tmp_path / "fresh")
    assert "brings 3 rows into the ledger" in describe_restore(fresh, foreign)


def test_observations_are_backed_up_wherever_in_the_workspace_they_lie(workspace, tmp_path):
    root, names = workspace.root, ("data/runs.csv", "data/uncited.csv", ".git/config", "../outside.csv")
    for name in names:
        write_atomically(root / name, "value\n1\n")
    cited = ("data\\runs.csv", "gone.csv", "x" * 300, *names[2:])
    write_atomically(root / "evidence/e.jsonl", "\n".join(json.dumps({"observations": {"file": n}}) for n in cited))
    backup = make_backup(root, workspace.database, "asked")
    with zipfile.ZipFile(backup) as packed:
        assert [name for name in packed.namelist() if name.endswith((".csv", "config"))] == ["files/data/runs.csv"]
    restore(new := tmp_path / "new" / "laptop", backup)
    assert (new / "data/runs.csv").read_bytes() == b"value\n1\n"


def test_the_command_line_alone_keeps_one_backup_that_holds_the_days_work(root):
    with Workspace(root) as workspace:
        undecided = work_a_little(workspace)
    asked = Path(recledger(root, "backup").stdout.strip())
    recledger(root, "pages")
    recledger(root, "accept", undecided, "--as", "Ben")
    assert [backup.occasion for backup in list_backups(root)] == ["daily", "asked"]
    assert last_good_backup(root) == asked  # to undo a mistake
    (root / ".local" / DATABASE).write_bytes(b"")
    recledger(root, "restore")
    assert len(json_of(root, "rows")) == 3


def test_a_large_backup_is_made_again_only_after_an_hour(workspace, monkeypatch):
    undecided = work_a_little(workspace)
    write_atomically(workspace.root / "observations/large.csv", Random(0).randbytes(3_100_000))
    back_up_if_due(workspace)
    first = list_backups(workspace.root)
    accept(workspace, undecided, "Ben")
    back_up_if_due(workspace)
    assert list_backups(workspace.root) == first
    monkeypatch.setattr("ledger.maintenance.daily.now", lambda: datetime.now(UTC) + timedelta(hours=1))
    back_up_if_due(workspace)
    assert "lacks no page, row or decision" in describe_restore(workspace.root, list_backups(workspace.root)[0].file)


def dated(days_ago, occasion="daily"):
    return Backup(datetime(2026, 12, 25, tzinfo=UTC) - timedelta(days=days_ago), occasion, Path(str(days_ago)))


def test_two_years_of_daily_backups_thin_to_days_weeks_months_and_years():
    kept = []
    for days_ago in range(730, -1, -1):
        kept.append(dated(days_ago))
        gone = surplus(kept)
        kept = [backup for backup in kept if backup not in gone]
    ages = sorted(int(backup.file.name) for backup in kept)
    assert (ages[:8], ages[-2:], len(ages)) == ([0, 1, 2, 3, 4, 5, 6, 12], [359, 724], 26)


@given(st.sets(st.integers(-400, 4000), max_size=60))
def test_thinning_spares_the_latest_week_of_backups_and_every_other_kind(ages):
    gone = surplus([*map(dated, ages), dated(9000, "upgrade")])
    assert not {*map(dated, sorted(ages)[:7]), dated(9000, "upgrade")} & set(gone)


def test_only_scratch_folders_that_a_crash_left_are_cleared_whatever_the_clock_says(workspace, monkeypatch):
    monkeypatch.setattr("ledger.workspace.backups.now", lambda: datetime.now(UTC) + timedelta(days=5))
    (left := workspace.local / "scratch-left").mkdir()
    os.utime(left, (0, 0))
    with scratch_folder(workspace.root) as in_use, scratch_folder(workspace.root):
        assert (in_use.exists(), left.exists()) == (True, False)
