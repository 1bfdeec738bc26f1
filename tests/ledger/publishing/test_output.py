import os
import shutil
import signal
import sys

import pytest

from core.files import replacing
from ledger.boards.scoring import BoardWorkspace, finished
from ledger.errors import Refusal
from ledger.publishing import publish as publishing
from tests.core.builders import NOW, row, write
from tests.ledger.publishing.press import contents


def test_a_folder_that_is_not_our_site_is_refused_untouched(press, tmp_path):
    write(tmp_path, "theirs/index.html", "Someone's work")
    before = contents(tmp_path)
    for folder, why in (
        (tmp_path / "theirs", "not a site that recledger built"),
        (tmp_path / "theirs/index.html", "is a file"),
        (tmp_path, "workspace's own files"),
        (press.root / "snapshots", "workspace's own files"),
    ):
        with pytest.raises(Refusal, match=why):
            press.publish(out=folder)
    assert contents(tmp_path) == before


def test_what_people_added_to_the_site_stays(press):
    added = {"CNAME": b"example.org", ".git/HEAD": b"ref"}
    for name, content in added.items():
        write(press.out, name, content)
    (press.out / ".git/refs").mkdir()
    press.publish()
    write(press.out, "boards/one/note.txt", "mine")
    press.publish(days=1)
    assert contents(press.out).items() >= (added | {"boards/one/note.txt": b"mine"}).items()
    assert (press.out / ".git/refs").is_dir()
    press.edit("workspace.toml", "format = 1", "format = 1\nsample = true")
    with pytest.raises(Refusal, match="SAMPLE workspace may not replace"):
        press.publish()


def test_a_build_that_fails_at_its_last_step_changes_nothing(press, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    press.publish()
    before = contents(press.root.parent)
    monkeypatch.setattr(replacing, "_exchange", full_disk)
    with pytest.raises(OSError, match="No space"):
        press.publish(days=1)
    assert contents(press.root.parent) == before
    assert not (press.root / "snapshots/2026-07-21").exists()


def test_only_what_was_previewed_is_published(press):
    seen = finished(publishing.preview(BoardWorkspace(press.root), None, NOW, press.out))
    assert (seen.boards["one"].story.summary, press.out.exists()) == ("First publication.", False)
    press.write("evidence/more.jsonl", [row("late")])
    with pytest.raises(Refusal, match="changed since the preview"):
        publishing.publish(BoardWorkspace(press.root), None, NOW, press.out, seen.fingerprint)


def killed_at(press, step):
    """Publishes in a child that is killed just before its `step`th change to the disk. False if it made fewer."""
    if child := os.fork():
        return os.waitpid(child, 0)[1] != 0
    left = [step]

    def count(event, arguments):
        is_write = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if is_write or event in ("os.rename", "os.link", "os.remove", "os.mkdir", "os.rmdir", "ctypes.dlopen"):
            left[0] -= 1
            if left[0] == 0:
                os.kill(os.getpid(), signal.SIGKILL)

    try:
        sys.addaudithook(count)
        press.publish(days=1)
    finally:
        os._exit(0)


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
def test_a_build_killed_at_any_point_leaves_a_whole_site_and_whole_snapshots(press):
    (press.root / "boards/two.toml").unlink()
    press.publish()
    outcomes, kept = set(), shutil.copytree(press.root.parent, press.root.parent.with_suffix(".kept"))
    old = contents(press.out)
    press.publish(days=1)
    new = contents(press.out)
    for step in range(1, 500):
        shutil.rmtree(press.root.parent)
        shutil.copytree(kept, press.root.parent)
        if not killed_at(press, step):
            break
        site, snapshots = contents(press.out), contents(press.root / "snapshots")
        assert site in (old, new), step
        assert set(snapshots.values()) <= set(new.values()), step
        assert site == old or len(snapshots) == 2
        if (outcome := (site == new, len(snapshots))) not in outcomes:
            outcomes.add(outcome)
            press.publish(days=1)
            assert contents(press.out) == new
            assert sorted(path.name for path in press.root.parent.iterdir()) == ["site", "workspace"]
    assert outcomes == {(False, 1), (False, 2), (True, 2)}


def test_without_an_atomic_exchange_the_next_build_puts_the_old_site_back(press, monkeypatch):
    monkeypatch.setattr(replacing, "_exchange", lambda *_: False)
    press.publish()
    write(press.out, "CNAME", "example.org")
    press.out.rename(press.out.with_name(".site.recledger-old"))
    press.publish("one", days=1)
    assert {"CNAME", "boards/two/index.html", "boards/one/snapshots/2026-07-21.json"} <= contents(press.out).keys()
    assert sorted(path.name for path in press.root.parent.iterdir()) == ["site", "workspace"]
