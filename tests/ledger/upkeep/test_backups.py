import os
import zipfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.errors import Refusal
from ledger.review.decide import accept
from ledger.review.export import update_mirror
from ledger.store import schema
from ledger.store.database import Database
from ledger.store.trouble import Damaged
from ledger.upkeep.daily import back_up_if_due, backup_problem, surplus
from ledger.upkeep.restoring import describe_restore, last_good_backup, restore, start_empty
from ledger.workspace.backups import Backup, list_backups, make_backup, scratch_folder
from ledger.workspace.folders import DATABASE
from ledger.workspace.manifest import create_workspace
from ledger.workspace.settings import save_settings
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
        update_mirror(workspace)
    return backup


def test_a_restore_says_what_is_lacking_and_keeps_what_it_replaces(root, backed_up):
    latest = contents(root)
    assert describe_restore(root, backed_up).endswith("lacks the 1 decision made since:\nBen: Accepted Dunmoor D5")
    with Workspace(root) as still_open:
        restore(root, backed_up)
        assert len(rows(still_open)) == 2
        update_mirror(still_open)
    assert len((root / "ledger" / "rows.jsonl").read_bytes().splitlines()) == 2
    replaced = list_backups(root)[0]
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
        assert len(rows(workspace)) == 2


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


def test_with_no_backup_a_person_can_start_empty_and_keeps_the_mirror(root, backed_up):
    backed_up.unlink()
    (root / ".local" / DATABASE).write_bytes(b"junk" * 500)
    assert last_good_backup(root) is None
    start_empty(root)
    assert contents(root)["decision"].rows == 0
    assert len(next(root.glob(".local/set-aside/*/rows.jsonl")).read_bytes().splitlines()) == 3


def test_a_broken_backup_is_passed_over_and_changes_nothing(root, backed_up):
    with Workspace(root) as workspace:
        newer = make_backup(root, workspace.database, "asked")
    whole, before = newer.read_bytes(), contents(root)
    for broken in (whole[:-50], whole[:900] + b"junk" + whole[904:], b"a letter"):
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
