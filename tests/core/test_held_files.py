"""Files that another program holds open, and keyrings that fail, as on Windows."""

import os
import threading

import keyring
import pytest
from keyring.backend import KeyringBackend

from core.files import held
from core.files.replacing import replace_folder
from core.files.text import write_atomically
from ledger.workspace.secrets import forget_secret, keep_secret, keyring_name, locate_secret


def refuse(monkeypatch, call, times):
    real, refusals = getattr(os, call), [PermissionError(13, "Access is denied")] * times

    def scanned(*arguments, **options):
        if refusals:
            raise refusals.pop()
        return real(*arguments, **options)

    monkeypatch.setattr(os, call, scanned)


def test_a_write_waits_for_a_reader(tmp_path, monkeypatch):
    write_atomically(file := tmp_path / "rows", "old")
    if os.name == "posix":
        refuse(monkeypatch, "replace", 3)
    closing = threading.Timer(0.1, file.open("rb").close)
    closing.start()
    write_atomically(file, "new")
    closing.join()
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"new"]


def test_a_file_that_stays_held_is_named_and_whole(tmp_path, monkeypatch):
    write_atomically(file := tmp_path / "rows", "old")
    monkeypatch.setattr(held, "_PAUSES", (0, 0))
    refuse(monkeypatch, "replace", 3)
    with pytest.raises(PermissionError, match="rows"):
        write_atomically(file, "new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_a_folder_is_moved_once_the_scanner_has_left_it(tmp_path, monkeypatch):
    write_atomically(tmp_path / "draft/page", "new")
    refuse(monkeypatch, "rename", 3)
    replace_folder(tmp_path / "draft", tmp_path / "site", tmp_path / "aside")
    assert (tmp_path / "site/page").read_bytes() == b"new"


def test_a_keyring_that_fails_in_its_own_way_counts_as_none(monkeypatch):
    class NoVault(KeyringBackend):
        priority = -1

        def get_password(self, *_):
            raise Exception(1312, "CredRead", "A specified logon session does not exist.")

        set_password = delete_password = get_password

    monkeypatch.setattr(keyring.core, "_keyring_backend", NoVault())
    assert (locate_secret("account", "NO_SUCH_VARIABLE")[0], keyring_name()) == (None, None)
    assert keep_secret("account", "key") is False
    assert locate_secret("account", "NO_SUCH_VARIABLE")[0] == "key"
    forget_secret("account")
    assert locate_secret("account", "NO_SUCH_VARIABLE")[0] is None
