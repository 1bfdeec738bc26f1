"""What people do with answers: settle disagreements, label blind, and take up other products."""

import pytest

from ledger.ai_answers.accuracy import measure_accuracy
from ledger.ai_answers.browse import measurements_by_id
from ledger.ai_answers.labels import disputed_ids, label_blind, next_to_label, settle, settlers, to_read, undo_label
from ledger.ai_answers.offers import offers, pass_over, track, untracked_favourites
from ledger.ai_answers.sealed import differences, latest_editions, read_sealed, sealed_files
from ledger.ai_answers.side_by_side import BoardStanding, picks_for, side_by_side
from ledger.ai_answers.tally import rate_of
from ledger.errors import Refusal
from ledger.recommendations.catalogue.entries import list_entries
from ledger.recommendations.consensus.counting import RowInForce
from ledger.recommendations.review.decide import accept
from ledger.recommendations.review.journal import undo
from ledger.recommendations.review.merges import merge
from ledger.workspace.store.answer_tables import Measurement
from tests.support.assistants import ASTER, BIRCH, COBBET, FOR_ASTER, ask, in_turn
from tests.support.pages import proposed

ONLY_THE_PARSER_SEES = f"Go with the {ASTER}."
PRODUCTS = [ASTER, BIRCH, COBBET]


def test_a_disagreement_keeps_a_rate_provisional_until_a_person_decides(any_workspace, assistant):
    workspace = any_workspace
    assistant.answers = in_turn(ONLY_THE_PARSER_SEES, FOR_ASTER)
    [measured] = ask(workspace, assistant.choices())
    first_seal = (workspace.root / measured.sealed_as).read_bytes()

    def standing():
        [measurement] = measurements_by_id(workspace, [measured.id])
        [latest] = latest_editions(sealed_files(workspace.root)).values()
        sealed, document = read_sealed(latest)
        assert (differences(sealed, document), rate_of(sealed, ASTER)) == ([], rate_of(measurement, ASTER))
        return rate_of(measurement, ASTER)

    waiting = standing()
    assert (waiting.n, waiting.badge) == (34, "provisional")
    assert waiting.failed == (
        "The readers do not agree on 1 answer. Until a person decides, the rates allow for either reading.",
    )
    [disputed] = disputed_ids(workspace, "kettles")
    with pytest.raises(Refusal, match="not a reading"):
        settle(workspace, disputed, {"Something else": "recommends"}, "Ada")
    settle(workspace, disputed, {ASTER: "recommends"}, "Ada")
    assert (standing().n, standing().badge, settlers(workspace, measured.id)) == (35, "verified", {disputed: "Ada"})
    with pytest.raises(Refusal, match="a colleague has settled it"):
        settle(workspace, disputed, {}, "Ben")
    with pytest.raises(Refusal, match="Ben has settled no answer"):
        undo_label(workspace, "Ben", blind=False)
    assert undo_label(workspace, "Ada", blind=False) == disputed
    assert standing() == waiting
    assert (workspace.root / measured.sealed_as).read_bytes() == first_seal


def test_an_answer_that_the_judge_cannot_read_goes_to_a_person(workspace, assistant):
    assistant.judges = in_turn("I would rather not use JSON.")
    [measurement] = ask(workspace, assistant.choices(most_runs=5))
    [first, *_] = to_read(workspace, disputed_ids(workspace, "kettles")).values()
    assert (measurement.valid, measurement.disputed, first.shown.answer.judged) == (0, 5, None)
    assert first.shown.judge_run.reply["text"] == "I would rather not use JSON."


def test_accuracy_is_not_measured_until_two_people_have_labelled_the_same_answers(any_workspace, assistant):
    workspace = any_workspace
    ask(workspace, assistant.choices(judge=False, most_runs=10))

    def label(checker, readings):
        ids = []
        for stances in readings:
            ids.append(next_to_label(workspace, checker).shown.answer.id)
            label_blind(workspace, ids[-1], dict.fromkeys(stances, "recommends"), checker)
        return ids

    by_ada = label("Ada", [[ASTER]] * 5 + [[BIRCH], [ASTER]])
    assert "not measured" in measure_accuracy(workspace).sentences[0]
    assert "%" not in " ".join(measure_accuracy(workspace).sentences)
    with pytest.raises(Refusal, match="someone else's"):
        label_blind(workspace, by_ada[0], {}, "Ada")
    assert label("Ben", [[ASTER]] * 5 + [[BIRCH], []]) == by_ada
    accuracy = measure_accuracy(workspace)
    assert (accuracy.labelled_twice, accuracy.differing, accuracy.judge.precision) == (7, 1, None)
    assert str(accuracy.parser) == "precision 83% (44% to 97%, n = 6); recall 83% (44% to 97%, n = 6)"
    assert undo_label(workspace, "Ben", blind=True) == by_ada[-1] == next_to_label(workspace, "Ben").shown.answer.id
    assert next_to_label(workspace, "Ada").shown.answer.id not in by_ada


def test_other_products_are_offered_to_the_catalogue_and_then_tracked(workspace, assistant):
    assistant.answers = in_turn("Top picks:\n1. Hollin Brew 9\n2. AB2 Kettle\n3. Gooseneck Style")
    economy = assistant.choices(judge=False, most_runs=5)
    [first] = ask(workspace, economy)
    offered = offers(workspace, "kettles", PRODUCTS)
    assert {(each.name, each.answers, each.is_in_catalogue) for each in offered} == {
        (name, 5, False) for name in ("Hollin Brew 9", "AB2 Kettle", "Gooseneck Style")
    }
    pass_over(workspace, "Gooseneck Style")
    merge(workspace, "product", "AB2 Kettle", ASTER, "Ada")
    [parting] = side_by_side([], [], [first], untracked_favourites(workspace, [first], PRODUCTS)).partings
    assert parting.startswith(
        "Hollin Brew 9 is recommended in at least half the answers of each measurement, but is not on this board"
    )
    track(workspace, "kettles", "Hollin Brew 9", "Ada")
    assert all(each.is_tracked != each.is_passed_over for each in offers(workspace, "kettles", PRODUCTS))
    [later] = ask(workspace, economy)
    assert later.recommended == {ASTER: 5, BIRCH: 0, COBBET: 0, "Hollin Brew 9": 5}
    undo(workspace, "Ada")
    assert [entry.name for entry in list_entries(workspace, "product")] == [ASTER]


def test_an_alias_that_no_answer_uses_is_not_sealed(workspace, assistant):
    merge(workspace, "product", "Members-only name", ASTER, "Ada")
    [measurement] = ask(workspace, assistant.choices(judge=False, most_runs=5))
    assert "Members-only name" in measurement.products[ASTER]
    assert "Members-only" not in (workspace.root / measurement.sealed_as).read_text(encoding="utf-8")


def test_no_order_is_printed_that_the_evidence_does_not_carry():
    [voices] = side_by_side([BoardStanding("A", 80, 1, "eligible", False, (1, 2))], [], []).products
    assert voices.measured == "Rank 1 to 2, score 80.0"


def row(product, owner, **fields):
    return RowInForce(0, "", product, owner, f"https://{owner}.example/", **fields)


def test_publishers_are_counted_as_a_consensus_counts_them():
    picks = [
        *(row("A", "x", reviewer=writer) for writer in ("Ann", "Bo")),
        row("A", "y", date="2025"),
        row("a", "y", date="2026", stance="against"),
        row("A", "z", stance="conditional"),
        row("B", "b", is_own_product=True),
        *(row("B", "forum", reviewer=poster, in_thread=True) for poster in ("p", "q")),
    ]
    found = side_by_side([BoardStanding("A", 60, 2, "eligible", False, (1, 2))], picks, [])
    assert [each.publishers for each in found.products] == [
        "1 for, 1 conditional, 1 against",
        "Only its maker and forums",
    ]
    assert found.partings == []  # B is nobody's pick, and A may yet be first


def test_where_measurements_publishers_and_assistants_part_is_said_as_fact():
    standings = [
        BoardStanding("A", 80, 1, "eligible", True),
        BoardStanding("B", 60, 2, "eligible", False),
        BoardStanding("C", None, None, "eligible", False),
        BoardStanding("D", 90, None, "excluded", False),
    ]
    picks = [row("B", "x", stance="against"), *(row("D", owner) for owner in "xyy"), *(row("E", o) for o in "xyz")]
    measured = [
        Measurement(valid=25, products=dict.fromkeys("ABCD"), recommended={"A": 0, "B": 25, "C": 13, "D": 0}),
        Measurement(valid=4, recommended={"A": 4}),  # too few to speak
    ]
    found = side_by_side(standings, picks, measured)
    assert [(each.measured, each.publishers, each.assistants) for each in found.products[::4]] == [
        ("Best, score 80.0", "No rows", "0% (0% to 13%), Verified"),
        ("Not on this board", "3 for", "Not asked"),
    ]
    assert found.partings == [
        "A is the measured Best, and is recommended by no independent publisher in the ledger "
        "and no assistant's answer.",
        "B is recommended in 25 of 25 answers (Verified), and advised against by 1 publisher.",
        "C is recommended in 13 of 25 answers (Provisional), but has no score: evidence is missing.",
        "D is recommended by 2 publishers, but the board's budget or requirements exclude it.",
        "E is recommended by 3 publishers, but is not on this board, so it is unmeasured.",
        "Assistants recommend B most often. The measurements rank it 2.",
    ]
    assert side_by_side(standings, [], []).partings == []  # silence is no parting


def test_publishers_speak_through_the_ledgers_rows_under_any_name(workspace):
    accept(workspace, proposed(workspace)["Dunmoor D5"], "Ada")
    merge(workspace, "product", "Dunmoor D5", COBBET, "Ada")
    [pick] = picks_for(workspace, "kettles", PRODUCTS)
    assert (pick.product, pick.reviewer, pick.stance) == (COBBET, "Tamsin Example", "pick")
