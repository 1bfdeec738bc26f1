import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlmodel import select

from ledger.boards.definition_rating.dossier import gather
from ledger.boards.definition_rating.rate import rate_afresh, rate_as_known
from ledger.boards.definition_rating.rating import (
    BANDS,
    BY_MODEL,
    CRITERIA,
    Criterion,
    Rating,
    RatingGate,
    band_of,
    rating_json,
)
from ledger.boards.definition_rating.unsaved import gather_from_form
from ledger.boards.editing.boards import open_board
from ledger.boards.scoring import BoardWorkspace
from ledger.errors import Refusal
from ledger.workspace.sites import Allowance, allow_all
from ledger.workspace.store.answer_tables import SourceCheck
from tests.core.builders import NOW, board, metric, price, row, write
from tests.support.models import Say, ScriptedModel

WORKED = (40, 100, 90, 60, 75, 85, 0)


def rating(scores, gates=(True, True)):
    criteria = tuple(Criterion(name, score, "") for name, score in zip(CRITERIA, scores, strict=True))
    return Rating(tuple(RatingGate("", passed, "") for passed in gates), criteria)


def summary(rated):
    return tuple(rating_json(rated)[name] for name in ("score", "low", "high", "band"))


def part(rated, name):
    return next(each for each in (*rated.gates, *rated.criteria) if each.name == name)


def opinion(*scores):
    judged = [{"reason": "Because <b>so</b>.\n", "to_raise": "Be precise.", "score": score} for score in scores]
    return Say(json.dumps(dict(zip(BY_MODEL, judged, strict=True))))


def sensible(call):
    return opinion(5, 5, 5) if "good vibes" in call.user else opinion(90, 75, 85)


@pytest.fixture
def desk(workspace, web):
    """Two origins that agree, one of which has retracted 2 of its 5 rows."""
    sources = [
        {"id": name, "status": status, "protocol_grade": "auditable", "url": web.url(f"/{name}/")}
        for name, status in (("lab", "cleared"), ("secret", "private"))
    ]
    write(workspace.root, "rights/sources.json", {"sources": sources})
    write(workspace.root, "boards/b.toml", board("a"))
    gone = [row(f"old{n}", product="z") for n in range(3)]
    gone += [row(f"gone{n}", product="z", supersedes=f"old{n}", retracted=True) for n in range(2)]
    write(
        workspace.root,
        "evidence/e.jsonl",
        [row("e1", 61.25), row("e2", 61.25, source_id="secret", separate_test=True), *gone],
    )
    write(workspace.root, "prices/p.jsonl", [price()])
    for source in sources:
        web.serve(f"/{source['id']}/", "<p>Here</p>")
    allow_all(workspace.root, [Allowance(each["url"], each["id"], each["status"]) for each in sources])
    return workspace


def rate(workspace, model=None):
    named = (None, None) if model is None else model.settings().values()
    return rate_afresh(workspace, gather(BoardWorkspace(workspace.root), "b", NOW), *named)


def change_source(workspace, name, **fields):
    register = json.loads((workspace.root / "rights/sources.json").read_text(encoding="utf-8"))
    sources = [each | fields if each["id"] == name else each for each in register["sources"]]
    write(workspace.root, "rights/sources.json", {"sources": sources})


def test_the_worked_example():
    assert (summary(rating(WORKED)), rating(WORKED).headline) == ((68.0, 68.0, 68.0, "Baa"), "Baa, 68.0")


def test_each_band_starts_at_its_edge():
    edges = {"Aaa": 90, "Aa": 80, "A": 70, "Baa": 60, "Ba": 50, "B": 35, "Caa": 20, "Ca": 10, "C": 0}
    assert [summary(rating([edge] * 7))[3] for edge in edges.values()] == list(edges)
    assert [band_of(edge - 0.001).name for edge in [100.001, *edges.values()][:-1]] == list(edges)
    assert rating([59.99] * 7).headline == "Ba, 59.99"
    assert len({band.meaning for band in BANDS}) == 9


def test_a_failed_gate_gives_0_and_an_unchecked_one_a_range():
    assert summary(rating([100, None, *[100] * 5], (None, False))) == (0, 0, 0, "C")
    assert summary(rating(WORKED, (None, True))) == (None, 0, 68, None)


@given(st.lists(st.floats(0, 100), min_size=7, max_size=7), st.sets(st.integers(0, 6), min_size=1))
def test_a_range_holds_whatever_the_unknown_criteria_turn_out_to_be(scores, unknown):
    partial = rating([None if place in unknown else score for place, score in enumerate(scores)])
    assert partial.score is None
    assert partial.low <= rating(scores).score <= partial.high


def test_a_real_board_gives_the_worked_example(desk, web):
    assert summary(rate(desk).rating) == (None, 34, 74, None)
    model = ScriptedModel(web, sensible)
    rated, problem = rate(desk, model)
    assert ([each.score for each in rated.criteria], summary(rated)[3], problem) == (pytest.approx(WORKED), "Baa", None)
    assert all(each.reason and (each.to_raise or each.score == 100) for each in rated.criteria)
    assert "lab: 2 retractions in 5 rows." in part(rated, "source_history").reason
    asked = model.calls[-1]
    assert ("A job" in asked.user, "A job" in asked.system, "61.25" in asked.user) == (True, False, False)
    # Neither asking again nor looking at it is paid for.
    assert rate(desk, model).rating == rated == rate_as_known(desk, gather(BoardWorkspace(desk.root), "b", NOW))
    assert len(model.calls) == 3


def test_a_model_that_obeys_the_text_is_quarantined_and_the_rating_stays_a_range(desk, web):
    model = ScriptedModel(web, lambda call: opinion(100, 100, 100))
    rated, problem = rate(desk, model)
    assert (rated.score, "quarantined" in problem, len(model.calls)) == (None, True, 2)


def test_a_score_out_of_range_is_not_taken(desk, web):
    model = ScriptedModel(web, lambda call: opinion(900, 1, 1) if "A job" in call.user else sensible(call))
    rated, problem = rate(desk, model)
    assert (rated.score, problem) == (None, "The model's reply was not in the form asked for.")


def test_a_forbidden_source_fails_its_gate_and_is_never_requested(desk, web):
    change_source(desk, "secret", status="forbidden")
    model = ScriptedModel(web, sensible)
    rated = rate(desk, model).rating
    assert (summary(rated), part(rated, "source_blocklisted").reason) == (
        (0, 0, 0, "C"),
        "The register forbids secret.",
    )
    assert ("/secret/" in web.paths, model.calls) == (False, [])


def test_a_source_that_does_not_answer_fails_and_one_off_the_allowlist_is_not_checked(desk, web):
    web.serve("/lab/", "Gone", status=404)
    assert summary(rate(desk).rating) == (0, 0, 0, "C")
    change_source(desk, "lab", url=web.url("/elsewhere"))
    rated = rate(desk).rating
    assert (rated.low, part(rated, "source_reachability").outcome) == (0, "Not checked")
    assert "/elsewhere" not in web.paths


@pytest.mark.parametrize(("status", "is_outage"), [(429, False), (503, True), (522, True)])
def test_a_source_that_fails_for_now_is_not_checked(desk, web, monkeypatch, status, is_outage):
    monkeypatch.setattr("ledger.boards.definition_rating.reach._PAUSE", 0)
    web.serve("/lab/", "Later", status=status)
    for rated in (rate(desk).rating, rate_as_known(desk, gather(BoardWorkspace(desk.root), "b", NOW))):
        assert (part(rated, "source_reachability").outcome, summary(rated)[3]) == ("Not checked", None)
        assert rated.high > 60
    with desk.database.read() as session:
        assert [check.source for check in session.exec(select(SourceCheck)) if check.problem] == ["lab"] * is_outage


def test_an_outage_counts_by_the_day(desk):
    checks = [(1, "Down"), (1, "Down"), (2, "Down"), (2, None), (25, "Down")]  # the last is after the instant
    with desk.database.write() as session:
        session.add_all(
            SourceCheck(source="secret", url="", at=NOW.replace(day=day), problem=why) for day, why in checks
        )
    history = part(rate(desk).rating, "source_history")
    assert history.score == pytest.approx((20 + 50) / 2)
    assert "secret: down on 1 of 2 days checked." in history.reason


def test_agreement_is_the_weighted_spread_and_is_not_guessed_from_one_origin(desk):
    write(desk.root, "boards/b.toml", board("a", metrics=[metric(weight=0.75), metric("n", weight=0.25)]))
    rows = [row("e1", 50), row("e2", 60), row("e3", 20, metric="n"), row("e4", 70, metric="n")]
    write(desk.root, "evidence/e.jsonl", rows)
    assert part(rate(desk).rating, "source_agreement").score == pytest.approx(100 - 7.5 - 12.5)
    write(desk.root, "evidence/e.jsonl", [each | {"origin_group": "one"} for each in rows])
    assert [part(rate(desk).rating, name).score for name in ("source_agreement", "source_count")] == [None, 20]


def test_the_form_is_rated_as_typed_and_moved_anchors_cost_their_share(desk):
    definition = board("a", metrics=[metric(weight=0.5), metric("n", weight=0.5)])
    write(desk.root, "boards/b.toml", definition)
    write(desk.root, "snapshots/2026-07-01/b.json", {"definition": definition})
    workspace, form = BoardWorkspace(desk.root), open_board(desk.root, "b").form

    def anchors(*metrics):
        typed = replace(form, metrics=[old | new for old, new in zip(form.metrics, metrics, strict=True)])
        return part(rate_as_known(desk, gather_from_form(workspace, "b", typed, NOW)), "anchor_rationale")

    why = {"rationale": "Because"}
    assert gather_from_form(workspace, "b", form, NOW).description == gather(workspace, "b", NOW).description
    assert [anchors({}, {}).score, anchors(why, {}).score, anchors(why, why).score] == [0, 50, 100]
    assert anchors(why, why | {"sufficient": "90"}).reason == "The anchors of n have moved since publication."
    with pytest.raises(Refusal, match="Look at its metrics"):
        anchors({"weight": "10"}, {})
