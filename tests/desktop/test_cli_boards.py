import json
from datetime import UTC, datetime

import pytest
import typer
from typer.testing import CliRunner

from desktop.cli import boards as commands
from ledger.errors import Refusal
from ledger.sample.boards import write_sample_boards
from tests.core.builders import board, metric, row, write, write_two_boards
from tests.ledger.publishing.press import Press

THEN = ("--as-of", "2026-07-20")


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("RECLEDGER_HOME", str(tmp_path / "home"))
    write_two_boards(tmp_path / "workspace")
    return tmp_path / "workspace"


def run(root, *arguments):
    app = typer.Typer()
    app.command()(commands.boards)
    app.command()(commands.board)
    return CliRunner().invoke(app, arguments, obj=root, catch_exceptions=False)


def test_the_list_and_the_single_board_give_the_same_json(root):
    listed, single = run(root, "boards", *THEN, "--json"), run(root, "board", "one", *THEN, "--json")
    assert (listed.exit_code, listed.stderr) == (0, "")
    first, _ = json.loads(listed.stdout)
    assert first == json.loads(single.stdout)
    assert (first["best"], first["as_of"]) == ("a", "2026-07-20T23:59:59Z")
    assert (first["sample"], first["publishable"]) == (False, True)


def test_an_abstention_is_a_result(root):
    result = run(root, "board", "one", "--as-of", "2026-07-19")
    assert result.exit_code == 0
    assert result.stdout.index("No winner yet. a is the only contender, but too few") < result.stdout.index(
        "To settle it"
    )
    assert result.stdout.index("To settle it") < result.stdout.index("Ranking")


def test_value_and_robustness_are_shown_and_fragility_stands_beside_the_verdict(root):
    write(root, "boards/one.toml", board(metrics=[metric(yields="pages")]))
    output = run(root, "board", "one", *THEN).stdout
    note = "The verdict changes if the origin a-m-1 or a-m-2 is left out."
    assert (
        output.index("a is the only eligible product")
        < output.index(note)
        < output.index("Ranking")
        < output.index("Without a-m-1")
    )
    assert "a pages 45,000 4,500" in " ".join(output.split())
    assert json.loads(run(root, "board", "one", *THEN, "--json").stdout)["notes"] == [note]


def test_the_private_view_is_marked(root):
    write(root, "evidence/new.jsonl", [row(value=10, source_id="secret")])
    assert "No right to use" in run(root, "board", "one", *THEN).stdout
    assert "UNPUBLISHABLE" in run(root, "boards", *THEN, "--include-private").stdout
    document = json.loads(run(root, "board", "one", *THEN, "--include-private", "--json").stdout)
    assert (document["publishable"], document["products"][0]["low"]) == (False, 10)


def test_a_stopped_board_fails_the_command_and_the_others_still_print(root):
    write(root, "evidence/new.jsonl", [row(value="high")])
    listed, single = run(root, "boards", *THEN, "--json"), run(root, "board", "one", *THEN)
    stopped, scored = json.loads(listed.stdout)
    assert (stopped["status"], stopped["best"], scored["status"]) == ("stopped", None, "best")
    assert stopped.keys() - {"faults"} == scored.keys()
    assert [(each["file"], each["line"], each["field"]) for each in stopped["faults"]] == [
        ("evidence/new.jsonl", 1, "value")
    ]
    assert json.loads(run(root, "board", "one", *THEN, "--json").stdout) == stopped
    for result in (listed, single):
        assert result.exit_code == 1
        assert 'evidence/new.jsonl, line 1, value: must be a number, not "high"' in result.stderr
    assert run(root, "board", "two", *THEN).exit_code == 0


def test_wrong_arguments(root):
    assert run(root, "boards", "--as-of", "20/07/2026").exit_code == 2
    with pytest.raises(Refusal, match='no board "three"'):
        run(root, "board", "three")


def test_no_boards(root):
    for path in (root / "boards").iterdir():
        path.unlink()
    result = run(root, "boards", "--json")
    assert (result.exit_code, json.loads(result.stdout), "no boards yet" in result.stderr) == (0, [], True)


def test_names_are_only_text(root):
    write(root, "boards/one.toml", board(["[red]x\x1b[2J"]))
    output = run(root, "board", "one", *THEN).stdout
    assert ("[red]x" in output, "\x1b" in output) == (True, False)


def test_a_sample_says_so_everywhere(root, capsys):
    write(root, "workspace.toml", {"format": 1, "sample": True})
    write_sample_boards(root, datetime.now(UTC).date())
    for arguments in (["boards"], ["boards", "--json"], ["board", "kettles"], ["board", "headphones", "--json"]):
        assert "SAMPLE" in run(root, *arguments).stdout
    assert commands.print_boards(root)
    assert "Best: Aster Boil 2" in capsys.readouterr().out


def test_more_testing_is_not_asked_for_where_the_plan_finds_it_useless(root):
    write(root, "workspace.toml", {"format": 1, "sample": True})
    write_sample_boards(root, datetime.now(UTC).date())
    output = run(root, "board", "headphones").stdout
    assert ("More samples cannot help" in output, "Publish the shortlist" in output) == (True, True)
    assert "points short" not in output


def test_a_published_board_is_backtested(root, tmp_path):
    Press(root, tmp_path / "site").publish()
    assert "2026-07-20: a is no longer Best, but is still shortlisted." in run(root, "board", "one").stdout
