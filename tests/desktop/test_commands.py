import csv
import json
import os
import subprocess
import sys
import threading
from urllib.parse import urlsplit

import pytest

from desktop.processes import own_command
from ledger.workspace.settings import save_settings
from tests.support.commands import json_of, recledger, shared
from tests.support.models import ScriptedModel, naming
from tests.support.pages import KETTLES, add_saved, proposed, queue, round_up

with_no_display = pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")

PROPOSAL_KEYS = {
    "id",
    "url",
    "reviewer",
    "product",
    "job",
    "stance",
    "reasons",
    "date",
    "disclosed_interest",
    "evidence",
    "warnings",
    "model",
}


def test_from_an_empty_folder_to_a_checked_row(tmp_path, web):
    root = tmp_path / "new – désk"
    web.serve("/kettles", round_up())
    recledger(root, "init")
    assert "not on the allowlist" in recledger(root, "add", web.url("/kettles"), status=1).stderr
    recledger(root, "allow", web.url(), "--source", "reviews", "--rights", "attribution")
    assert "404" in recledger(root, "add", web.url("/kettles"), web.url("/missing"), status=1).stderr
    recledger(root, "extract")
    page, missing = json_of(root, "pages")
    assert set(page) == {"id", "url", "status", "problem", "title", "reviewer", "date", "signals"}
    assert (page["status"], missing["status"]) == ("extracted", "failed")
    aster, birchline, dunmoor = json_of(root, "queue")
    assert set(aster) >= PROPOSAL_KEYS
    assert set(aster["evidence"][0]) == {"field", "block", "text"}
    recledger(root, "accept", dunmoor["id"], "--as", "Ada")
    recledger(root, "reject", birchline["id"], "--reason", "advert", "--as", "Ada")
    recledger(root, "undo", "--as", "Ada")
    [row] = json_of(root, "rows")
    assert set(row) >= PROPOSAL_KEYS | {"checked_by", "checked_at"}
    assert json.loads((root / "ledger/rows.jsonl").read_bytes()) == row

    web.serve("/kettles", round_up(dict(list(KETTLES.items())[:2])))
    web.serve("/missing", round_up())
    assert "0 unchanged, 0 reworded, 0 reversed, 1 gone" in recledger(root, "refresh").stderr
    assert [entry["change"] for entry in json_of(root, "queue")] == [None, None, "gone"]


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["accept", "7x", "--as", "Ada"], 1, "no proposal 7x"),
        (["reject", "1", "--reason", "boring", "--as", "Ada"], 2, "not_a_recommendation"),
        (["add", "--saved", "page.html"], 2, "go together"),
        (["allow", "https://me@a.example/", "--source", "a", "--rights", "cleared"], 1, "user name"),
        pytest.param([], 1, "no display", marks=with_no_display),
    ],
)
def test_refusals_and_wrong_usage(root, arguments, status, cause):
    done = recledger(root, *arguments, status=status)
    assert (cause in done.stderr, done.stdout) == (True, "")


def test_check_lists_every_fault_with_its_place(root):
    (root / "allowlist.toml").write_text("[[sites]]\nurl = 3\nsource = 'a'\n", encoding="utf-8")
    (root / "evidence").mkdir()
    (root / "evidence/a.jsonl").write_text("\n{broken\n", encoding="utf-8")
    said = recledger(root, "check", status=1).stderr
    assert "allowlist.toml, line 2, sites.url" in said
    assert "evidence/a.jsonl, line 2" in said


def test_text_stays_text_in_a_terminal(workspace):
    proposed(workspace, round_up(title="The best [red]kettles[/red] &#27;[2J"))
    done = recledger(workspace.root, "accept", "\x1b[2J", "--as", "Ada", status=1)
    listed = recledger(workspace.root, "pages").stdout
    assert "[red]kettles[/red]" in listed
    assert "\x1b" not in listed + done.stderr


@with_no_display
def test_the_demo_needs_no_display_and_no_command_loads_qt(tmp_path):
    done = recledger(tmp_path / "sample", "demo", env={"PYTHONPROFILEIMPORTTIME": "1"})
    for shown in ("SAMPLE", "Aster Boil 2", "Best: ", "No winner yet", "Too little evidence", "Nothing fits"):
        assert shown in done.stdout
    assert "trafilatura" in done.stderr
    assert "PySide6" not in done.stderr
    assert "litellm" not in done.stderr


def test_a_killed_extraction_resumes_without_paying_twice(workspace, web):
    many = {f"Maker M{n}": f"We recommend the Maker M{n}. " + "It boils water. " * 60 for n in range(10, 40)}
    add_saved(workspace, round_up(many))
    save_settings(workspace.root, workspace.settings.changed(context_tokens=8192, **ScriptedModel(web).settings()))
    model, second_call = ScriptedModel(web), threading.Event()

    def stall_on_the_second_call(call):
        if len(model.calls) == 2:
            second_call.set()
            call.closing.wait(600)
        return naming(*many)(call)

    model.script = stall_on_the_second_call
    with subprocess.Popen(
        own_command(workspace.root, "extract", *model.options()), stderr=subprocess.DEVNULL
    ) as doomed:
        assert second_call.wait(120)
        doomed.kill()
    said = recledger(workspace.root, "extract", *model.options()).stderr
    assert f"at 127.0.0.1:{web.port} on this computer" in said
    assert set(queue(workspace)) == set(many)
    assert ([call.user for call in model.calls].count(model.calls[0].user), len(model.canary_calls)) == (1, 3)


def real_pages(root, names=None):
    """Adds saved copies of the labelled pages. Their URLs are never requested."""
    folder = shared("data", "pages")
    labels = [json.loads(line) for line in (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines()]
    pages = [
        (label["url"], folder / "pages" / label["file"])
        for label in labels
        if label["file"] in (names or label["file"])
    ]
    with (root / "list.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("url", "file"), *pages])
    origins = {"{0.scheme}://{0.netloc}/".format(urlsplit(url)) for url, _ in pages}
    recledger(root, "allow", *origins, "--source", "corpus", "--rights", "private")
    recledger(root, "add", "--list", root / "list.csv")


def test_a_real_model_takes_a_real_page_to_a_row(root):
    options = os.environ.get("RECLEDGER_TEST_MODEL") or pytest.skip("set RECLEDGER_TEST_MODEL to options of `extract`")
    real_pages(root, ["p028.html"])
    recledger(root, "extract", *options.split(), "--despite-canary")
    first = json_of(root, "queue")[0]
    recledger(root, "accept", first["id"], "--as", "Ada")
    [row] = json_of(root, "rows")
    assert (row["product"], row["model"]) == (first["product"], options.split()[1])
