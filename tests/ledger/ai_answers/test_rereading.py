"""Short names, open disputes, and stored answers that are read again."""

import json
import random
import shutil

import pytest

from core.shadow import rates as shadow
from ledger.ai_answers.browse import measurements_by_id
from ledger.ai_answers.labels import disputed_ids, settle
from ledger.ai_answers.naming import overrule, short_names_in
from ledger.ai_answers.offers import track
from ledger.ai_answers.rereading import catch_up
from ledger.ai_answers.sealed import differences, latest_editions, read_sealed, sealed_files, with_seal
from ledger.ai_answers.seals import set_withheld
from ledger.ai_answers.tally import rate_in_words, rate_of
from ledger.boards.scoring import BoardWorkspace
from ledger.maintenance.moving import move_to_server
from ledger.models.gate.badges import Count
from ledger.publishing.answers import public_answers
from ledger.recommendations.review.journal import undo
from ledger.recommendations.review.merges import merge
from ledger.workspace.store.tables import now
from ledger.workspace.workspace import Workspace
from tests.support.assistants import ASTER, BIRCH, BOARD, COBBET, FOR_ASTER, ask, in_turn, write_board

ONLY_THE_PARSER_SEES = f"Go with the {BIRCH}."


def afresh(workspace, measurement):
    """As the database has it now, which its latest seal must match."""
    catch_up(workspace, BoardWorkspace(workspace.root), "kettles")
    [measurement] = measurements_by_id(workspace, [measurement.id])
    [latest] = latest_editions(sealed_files(workspace.root)).values()
    sealed, document = read_sealed(latest)
    assert (differences(sealed, document), sealed.recommended) == ([], measurement.recommended)
    return measurement


def for_the_site(workspace):
    return public_answers(workspace.root, {"kettles": [ASTER]}, now(), sample=False)


def test_disputes_neither_bend_a_rate_nor_stop_the_asking(workspace, assistant):
    assistant.answers = in_turn(*[FOR_ASTER, FOR_ASTER, ONLY_THE_PARSER_SEES] * 14)
    [measurement] = ask(workspace, assistant.choices())
    assert (measurement.asked, measurement.valid) == (40, 27)
    assert [rate_in_words(rate_of(afresh(workspace, measurement), each)) for each in (ASTER, BIRCH, COBBET)] == [
        "68% (52% to 80%)",
        "0–32% (0% to 48%)",
        "0% (0% to 9%)",
    ]


def test_the_interval_holds_however_the_disputes_end():
    chance = random.Random(13)
    for _ in range(200):
        runs = chance.randint(5, 40)
        undecided = chance.randint(0, runs)
        successes = chance.randint(0, runs - undecided)
        wide, ended = Count(successes, runs, undecided), Count(successes + chance.randint(0, undecided), runs)
        assert wide.estimate.low <= ended.estimate.low <= ended.estimate.high <= wide.estimate.high
        assert shadow.interval(*wide) == pytest.approx((wide.estimate.low, wide.estimate.high), abs=1e-12)


def test_a_seal_of_the_first_format_verifies_by_its_own_rule_and_is_read_again(workspace, assistant):
    assistant.answers = in_turn(*[FOR_ASTER, ONLY_THE_PARSER_SEES] * 5)
    [measurement] = ask(workspace, assistant.choices(most_runs=10))
    path = workspace.root / measurement.sealed_as
    content = {k: v for k, v in json.loads(path.read_bytes()).items() if k not in ("seal", "rates", "runs_hash")}
    runs = [{k: v for k, v in run.items() if k != "seal"} for run in content["runs"]]
    old = with_seal(content | {"format": 1, "code": {"parser": "answers-parser/1"}, "runs": runs})
    path.write_text(json.dumps(old), encoding="utf-8")
    assert (old["rates"][0]["rate"], differences(*read_sealed(path))) == (1.0, [])
    assert rate_of(read_sealed(path)[0], ASTER).estimate.value == 0.5
    assert afresh(workspace, measurement).sealed_as.endswith(".2.json")


def test_a_makers_name_counts_until_the_editor_overrules_it(any_workspace, assistant):
    workspace = any_workspace
    assistant.answers = in_turn("I recommend the Birchline.")
    [measurement] = ask(workspace, assistant.choices(most_runs=5))
    assert (measurement.recommended[BIRCH], measurement.disputed) == (5, 0)
    assert [each[:4] for each in short_names_in(workspace, [measurement])] == [("Birchline", BIRCH, True, 5)]
    overrule(workspace, "Birchline", BIRCH)
    measurement = afresh(workspace, measurement)
    assert (measurement.recommended[BIRCH], measurement.disputed, measurement.others) == (0, 0, {"Birchline": 5})
    assert [each.counts for each in short_names_in(workspace, [measurement])] == [False]
    overrule(workspace, "Birchline", BIRCH, overruled=False)
    assert afresh(workspace, measurement).recommended[BIRCH] == 5
    assert (
        len(assistant.asked),
        len(assistant.judged),
        catch_up(workspace, BoardWorkspace(workspace.root), "kettles"),
    ) == (5, 5, 0)


def test_an_alias_a_tracked_name_and_a_new_candidate_reach_stored_answers(workspace, assistant):
    assistant.answers = in_turn("I recommend the AB2. I recommend the Hollin 9. I recommend the Elsby Q.")
    [measurement] = ask(workspace, assistant.choices(most_runs=5))
    merge(workspace, "product", "AB2", ASTER, "Ada")
    track(workspace, "kettles", "Hollin 9", "Ada")
    write_board(
        workspace.root, BOARD.replace("candidates = [", 'candidates = [{ product = "Elsby Q", version = "1" },')
    )
    assert afresh(workspace, measurement).recommended == {ASTER: 5, BIRCH: 0, COBBET: 0, "Elsby Q": 5, "Hollin 9": 5}
    undo(workspace, "Ada")
    undo(workspace, "Ada")
    assert afresh(workspace, measurement).recommended == {ASTER: 0, BIRCH: 0, COBBET: 0, "Elsby Q": 5}


def test_a_persons_decision_outlives_a_new_reading_unless_it_raises_a_new_dispute(workspace, assistant):
    assistant.answers = in_turn(f"{ONLY_THE_PARSER_SEES} I recommend the AB2. Or get the CP9.", FOR_ASTER)
    [measurement] = ask(workspace, assistant.choices(most_runs=5))
    [disputed] = disputed_ids(workspace, "kettles")
    settle(workspace, disputed, {BIRCH: "recommends"}, "Ada")
    merge(workspace, "product", "AB2", ASTER, "Ada")
    assert afresh(workspace, measurement).recommended == {ASTER: 5, BIRCH: 1, COBBET: 0}
    merge(workspace, "product", "CP9", COBBET, "Ada")
    assert (afresh(workspace, measurement).valid, disputed_ids(workspace, "kettles")) == (4, [disputed])


@pytest.mark.parametrize("is_on_a_team", [False, True])
def test_the_site_never_shows_older_rates_than_the_window(root, assistant, request, is_on_a_team):
    Workspace(root).close()
    if is_on_a_team:
        move_to_server(root, *request.getfixturevalue("team").login("keeper"))
    workspace = Workspace(root)
    request.addfinalizer(workspace.close)
    assistant.answers = in_turn(ONLY_THE_PARSER_SEES, ONLY_THE_PARSER_SEES, FOR_ASTER)
    [measurement] = ask(workspace, assistant.choices(most_runs=10))
    settle(workspace, disputed_ids(workspace, "kettles")[0], {BIRCH: "recommends"}, "Ada")
    [published] = for_the_site(workspace).by_board["kettles"]
    assert rate_of(published.outline, BIRCH).counted == Count(1, 10, 1)

    published.path.unlink()  # as for a colleague who has yet to pull it
    [blocker] = for_the_site(workspace).blockers
    assert published.path.name in blocker.text
    set_withheld(workspace, measurement.sealed_as, withheld=True)
    assert (for_the_site(workspace).blockers, for_the_site(workspace).by_board) == ([], {})
    shutil.rmtree(workspace.root / "answers")
    assert len(for_the_site(workspace).blockers) == is_on_a_team


def test_a_measurement_that_lists_a_private_candidate_stays_off_the_site(workspace, assistant):
    ask(workspace, assistant.choices(judge=False, most_runs=5))
    found = public_answers(workspace.root, {"kettles": [ASTER]}, now(), sample=False, private=[BIRCH])
    assert (found.by_board, found.blockers, len(found.warnings)) == ({}, [], 1)


def test_a_seal_that_missed_a_new_reading_is_made_again_for_the_site(workspace, assistant):
    assistant.answers = in_turn("I recommend the Birchline.")
    ask(workspace, assistant.choices(most_runs=5))
    away = (workspace.root / "answers").rename(workspace.root / "on another branch")
    overrule(workspace, "Birchline", BIRCH)
    assert catch_up(workspace, BoardWorkspace(workspace.root), "kettles") == 1
    away.rename(workspace.root / "answers")
    [published] = for_the_site(workspace).by_board["kettles"]
    assert rate_of(published.outline, BIRCH).counted == Count(0, 5)
