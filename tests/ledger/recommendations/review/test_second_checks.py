from dataclasses import replace

import pytest

from ledger.errors import Refusal
from ledger.recommendations.review.decide import accept, reject, sign_off
from ledger.recommendations.review.journal import undo
from ledger.recommendations.review.notes import add_note
from ledger.recommendations.review.quality import measure_quality
from ledger.recommendations.review.queue import Filter
from ledger.recommendations.review.second_checks import answer
from ledger.recommendations.review.sheet import give_verdict, open_sheet
from ledger.workspace.manifest import set_second_check_share
from tests.ledger.recommendations.review.test_review import ASIDE, add_elsby, edited
from tests.support.pages import pages_to_check, proposed, queue, round_up, rows


@pytest.fixture
def decided(any_workspace):
    set_second_check_share(any_workspace.root, 1)
    aster, birchline, dunmoor = proposed(any_workspace).values()
    accept(any_workspace, aster, "Ada")
    accept(any_workspace, birchline, "Ada")
    reject(any_workspace, dunmoor, "Ada", "advert")
    return any_workspace


def asked(workspace, checker, view):
    return open_sheet(workspace, 1, Filter(checker, view)).asked


def test_a_second_check_is_blind_and_for_someone_else(decided):
    add_note(decided, asked(decided, "Ben", "second_checks")[2].proposal, "Ada", "Plainly an advert")
    assert pages_to_check(decided, Filter("ada", "second_checks")) == {}
    with pytest.raises(Refusal, match="second person"):
        answer(decided, 1, "ADA", "other")
    assert [(item.outcome, item.notes) for item in asked(decided, "Ben", "second_checks")] == [
        ("Decided by a colleague", [])
    ] * 3
    assert (queue(decided), len(rows(decided))) == ({}, 2)


def test_disagreements_are_settled_into_the_ledger(decided):
    aster, birchline, dunmoor = asked(decided, "Ben", "second_checks")
    give_verdict(decided, aster, "Ben", replace(aster.fields, job="other words"))
    give_verdict(decided, birchline, "Ben", "outdated")
    give_verdict(decided, dunmoor, "Ben", None)
    assert list(rows(decided)) == ["Aster Boil 2", "Birchline K7"]
    birchline, dunmoor = asked(decided, "Cy", "disagreements")
    assert birchline.verdicts == ["Ada accepted “Birchline K7” (pick).", "Ben rejected it (outdated)."]
    give_verdict(decided, birchline, "Cy", "outdated")
    give_verdict(decided, dunmoor, "Cy", None)
    assert list(rows(decided)) == ["Aster Boil 2", "Dunmoor D5"]
    everyone, pair = measure_quality(decided).agreement
    assert (everyone.agreed.value, everyone.agreed.n, pair.checkers) == (1 / 3, 3, ("Ada", "Ben"))


def test_undoing_the_first_decision_withdraws_its_second_check(decided):
    undo(decided, "Ada")
    assert pages_to_check(decided, Filter("Ben", "second_checks")) == {1: 2}


def test_nothing_is_measured_without_labels(workspace):
    proposed(workspace)
    quality = measure_quality(workspace)
    assert (quality.agreement[0].agreed, quality.readers[0].accepted, quality.readers[0].missed) == (None, None, None)


def test_a_readers_accepted_edited_rejected_and_missed(any_workspace):
    aster, birchline, dunmoor = proposed(any_workspace, round_up(extra=ASIDE)).values()
    accept(any_workspace, aster, "Ada")
    accept(any_workspace, birchline, "Ada", edited(any_workspace, "Birchline K7", stance="conditional"))
    reject(any_workspace, dunmoor, "Ada", "other")
    add_elsby(any_workspace)
    assert measure_quality(any_workspace).readers[0].missed is None
    sign_off(any_workspace, 1, "Ada")
    [reader] = measure_quality(any_workspace).readers
    shares = (reader.accepted, reader.edited, reader.rejected, reader.missed)
    assert [(share.value, share.n) for share in shares] == [(1 / 3, 3)] * 4
