from pathlib import PurePosixPath, PureWindowsPath

import pytest

from ledger.ai_answers.choices import Choices, read_choices, save_choices
from ledger.errors import Refusal
from ledger.maintenance.cautions import storage_cautions
from ledger.maintenance.location import is_on_network, shared_folder
from ledger.maintenance.moving import keep_apart, leave_server, move_to_server, move_to_this_computer
from ledger.maintenance.restoring import restore
from ledger.recommendations.review.decide import accept
from ledger.recommendations.review.journal import undo
from ledger.workspace.backups import make_backup
from ledger.workspace.manifest import create_workspace
from ledger.workspace.server import Server
from ledger.workspace.store import log
from ledger.workspace.store.trouble import StoreTrouble, Unreachable
from ledger.workspace.workspace import Workspace
from tests.support.desks import contents, work_a_little
from tests.support.pages import proposed, rows


def test_a_workspace_moves_to_a_server_and_back_whole(team, workspace, tmp_path):
    undecided, root = work_a_little(workspace), workspace.root
    before = contents(root)
    assert "1 page and 5 decisions arrived" in move_to_server(root, *team.login("keeper"))
    assert contents(root) == before
    with pytest.raises(StoreTrouble, match="has moved to 127"):  # a program that still has the old one open
        accept(workspace, undecided, "Ada")

    with Workspace(team.workstation(tmp_path / "ada", "ada")) as colleague:
        undo(colleague, "Ada")
        accept(colleague, undecided, "Ada")
        proposed(colleague, path="another")  # numbering goes on from what arrived
        shared = contents(root)
        move_to_this_computer(root)
        with pytest.raises(StoreTrouble, match="has moved to the computer of keeper"):
            undo(colleague, "Ada")
    with Workspace(root) as back, back.database.read() as session:
        assert (back.server, log.first_broken_link(session), contents(root)) == (None, None, shared)
    move_to_server(root, *team.login("keeper"))
    assert contents(root) == shared


def test_a_move_needs_a_keeper_and_never_overwrites_a_teams_work(team, workspace, tmp_path):
    work_a_little(workspace)
    with pytest.raises(Refusal, match="Only a keeper"):
        move_to_server(workspace.root, *team.login("ada"))
    with Workspace(team.workstation(tmp_path / "ben", "ben")) as colleague:
        proposed(colleague)
    with pytest.raises(Refusal, match="already holds a team's work"):
        move_to_server(workspace.root, *team.login("keeper"))
    undo(workspace, "Ada")  # it is still the one in use


def test_a_servers_database_is_backed_up_by_anyone_and_restored_by_a_keeper(team, root, tmp_path):
    keeper = team.workstation(root, "keeper")
    with Workspace(team.workstation(tmp_path / "ada", "ada")) as ada:
        undecided = work_a_little(ada)
        before, backup = contents(ada.root), make_backup(ada.root, ada.database, "asked")
        accept(ada, undecided, "Ada")
        with pytest.raises(Refusal, match="Only a keeper"):
            restore(ada.root, backup)
        assert "is kept in" in restore(keeper, backup)
        assert contents(ada.root) == before
        accept(ada, undecided, "Ada")


def test_a_colleague_who_has_not_joined_is_told_and_one_who_leaves_has_their_own_again(team, workspace, tmp_path):
    work_a_little(workspace)
    move_to_server(workspace.root, *team.login("keeper"))
    (clone := tmp_path / "clone").mkdir()
    (clone / "workspace.toml").write_bytes((workspace.root / "workspace.toml").read_bytes())
    with Workspace(clone) as colleague:
        assert "Join it in Settings" in storage_cautions(colleague)[0]
    leave_server(workspace.root)
    undo(workspace, "Ada")


def test_broken_server_settings_never_fall_back_on_the_local_database(root):
    (root / ".local" / "database.toml").write_text("host = ", encoding="utf-8")
    with pytest.raises(Unreachable, match="need repair"):
        Workspace(root)


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("postgresql://ada:secret@db.example/team", "Leave the password out"),
        ("mysql://ada@db.example/team", "looks like"),
        ("postgresql://ada@db.example:port/team", "looks like"),
        ("postgresql://db.example/team", "The login is required"),
        ("postgresql://ada@db.example/team?sslmode=maybe", "The tls"),
    ],
)
def test_a_wrong_address_is_refused_with_its_cause(address, cause):
    with pytest.raises(Refusal, match=cause):
        Server.parse(address)


def test_another_computer_is_reached_with_verified_tls_unless_asked_otherwise():
    assert [Server.parse(f"postgresql://a@{host}/t").tls for host in ("db.example", "localhost")] == [
        "verify-full",
        "disable",
    ]


def test_a_database_in_a_synced_folder_gets_a_warning_and_a_way_out(tmp_path):
    create_workspace(root := tmp_path / "OneDrive - Example Ltd" / "team")
    with Workspace(root) as synced:
        work_a_little(synced)
        assert "in a folder that OneDrive syncs" in storage_cautions(synced)[0]
    before = contents(root)
    save_choices(root, assistants := Choices(assistants=[{"model": "openai/invented"}]))
    keep_apart(root)
    renamed = root.rename(root.with_name("renamed"))
    with Workspace(renamed) as apart:
        assert (storage_cautions(apart), contents(renamed), len(rows(apart))) == ([], before, 2)
        assert not apart.local.is_relative_to(renamed)
    assert read_choices(renamed) == assistants


def test_sync_tools_are_known_by_their_markers_too(tmp_path):
    (tmp_path / "synced" / ".stfolder").mkdir(parents=True)
    assert "Syncthing" in shared_folder(tmp_path / "synced" / "team" / ".local")
    assert shared_folder(tmp_path / "dropbox notes" / ".local") is None


def test_the_innermost_mount_says_whether_a_folder_is_on_the_network():
    mounts = [("/", "ext4", "rw"), ("/mnt/team", "cifs", "rw"), ("/mnt/team/own", "ext4", "rw")]
    on_network = [
        is_on_network(PurePosixPath(path), mounts) for path in ("/mnt/team/a", "/mnt/team/own/a", "/mnt/teams")
    ]
    assert on_network == [True, False, False]
    assert is_on_network(PureWindowsPath(r"\\server\share\team"), [])
    assert is_on_network(PureWindowsPath(r"Z:\team"), [("Z:\\", "NTFS", "rw,remote")])
