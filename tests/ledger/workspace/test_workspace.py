import pytest

from allowlist.errors import Refused
from allowlist.policy import Site
from ledger.errors import Refusal
from ledger.models import keys
from ledger.workspace import sites
from ledger.workspace.locate import NoWorkspace, find_workspace
from ledger.workspace.manifest import create_workspace
from ledger.workspace.settings import Settings
from ledger.workspace.workspace import Workspace, workspace_faults
from tests.support.pages import SITE, allow


def test_the_current_folder_comes_before_the_last_one_opened(root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(NoWorkspace):
        find_workspace(None)
    assert find_workspace(root) == find_workspace(None) == root
    create_workspace(tmp_path)
    assert find_workspace(None) == tmp_path


def test_a_newer_format_is_refused(root):
    (root / "workspace.toml").write_text("format = 2\nname = 7\n", encoding="utf-8")
    with pytest.raises(Refusal, match="Update recledger"):
        Workspace(root)


def test_broken_files_are_all_reported_and_the_workspace_still_opens(root):
    (root / "workspace.toml").write_text("format = 1\nsample = true\nname = 7\n", encoding="utf-8")
    (root / "allowlist.toml").write_text(
        '[[sites]]\nurl = "ftp://a.example/"\n\n[[sites]]\nsource = "b"\n', encoding="utf-8"
    )
    with Workspace(root) as workspace:
        assert workspace.manifest.sample
        with pytest.raises(Refused, match="until this is repaired"):
            workspace.permissions.policy.admit(SITE)
    assert {(fault.file, fault.line, fault.field) for fault in workspace_faults(root)} == {
        ("workspace.toml", 3, "name"),
        ("allowlist.toml", 1, "sites.source"),
        ("allowlist.toml", 2, "sites.url"),
        ("allowlist.toml", 4, "sites.url"),
    }


def test_allowing_keeps_comments_and_repeats_safely(workspace):
    file = workspace.root / "allowlist.toml"
    file.write_bytes(
        b'\xef\xbb\xbf# Agreed with legal\r\n[[sites]]\r\nurl = "https://A.example"  # ours\r\nsource = "a"\r\n'
    )
    for _ in range(2):
        allow(workspace.root)
    assert [site.url for site in workspace.permissions.sites] == ["https://a.example/", SITE]
    assert "# Agreed with legal" in file.read_text(encoding="utf-8")
    assert "# ours" in file.read_text(encoding="utf-8")


def test_allowing_never_changes_a_known_sources_rights_or_a_sites_owner(workspace):
    allow(workspace.root, rights="forbidden")
    allow(workspace.root, "https://other.example/", rights="cleared")
    assert workspace.permissions.sources["reviews"].status == "forbidden"
    with pytest.raises(Refusal, match="already allowed"):
        allow(workspace.root, source="another")


def test_a_site_can_be_changed_and_removed(workspace):
    allow(workspace.root)
    narrower = Site(SITE + "kitchen/", "reviews", subdomains=True)
    sites.save_site(workspace.root, narrower, in_place_of=SITE)
    assert workspace.permissions.sites == (narrower,)
    sites.disallow(workspace.root, [narrower.url])
    assert workspace.permissions.sites == ()


@pytest.mark.parametrize(
    "address", ["localhost:11434", "https://user:secret@a.example/", "https://a.example/?key=secret"]
)
def test_a_models_address_is_a_plain_one(address):
    with pytest.raises(Refusal, match="api_base") as refusal:
        Settings().changed(api_base=address)
    assert "secret" not in str(refusal.value)


def test_with_no_keyring_a_key_is_held_for_its_own_address_only():
    address = "http://127.0.0.1:1/v1"
    try:
        assert keys.save_key("openai/a", address, " sk-1 ") is False
        assert keys.find_key("openai/b", address) == "sk-1"
        assert keys.find_key("openai/a", None) is keys.find_key("openai/a", "http://127.0.0.1:2/v1") is None
    finally:
        keys.forget_key("openai/a", address)
    assert keys.find_key("openai/a", address) is None
