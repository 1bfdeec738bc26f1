import pytest
from sqlalchemy import update

from core.shadow import rates as shadow
from core.stats.proportions import kappa, wilson
from ledger.errors import Refusal
from ledger.models.exchange import ModelReply
from ledger.models.gate.badges import rate
from ledger.models.gate.hygiene import Duplicates
from ledger.models.gate.record import recent_events
from ledger.recommendations.readers.estimate import describe_batch
from ledger.recommendations.readers.model_setup import find_limits, try_model
from ledger.recommendations.review.decide import accept, reject, sign_off
from ledger.recommendations.review.quality import measure_quality
from ledger.recommendations.review.trials import signed_off_pages, start_trial, trial_results
from ledger.worker.runner import Worker
from ledger.workspace.store.tables import CanaryDay, Run, now
from tests.support.models import Fail, Say, ScriptedModel, listing, naming, pick
from tests.support.pages import KETTLES, add_saved, extract, proposed, queue, round_up, rows

SOUND = {"canaries_passed": True, "drifted": False, "readers_agreed": True}
CANARY_PICKS = ("Tollan Beam 2", "Wrenfield Arc", "Ostrey Trail 4")


@pytest.fixture
def model(web):
    return ScriptedModel(web, naming(*KETTLES))


def next_day(workspace):
    with workspace.database.write() as session:
        session.exec(update(CanaryDay).values(day="2020-01-01"))
        session.exec(update(Run).values(started_at=now().replace(year=2020, day=1)))


def events(workspace):
    return {event.kind: event.detail for event in recent_events(workspace)}


def test_canaries_run_once_a_day_before_any_page(any_workspace, model, web):
    for path in "abc":
        add_saved(any_workspace, round_up(), path)
    extract(any_workspace, **model.settings())
    extract(any_workspace, again=True, **model.settings())
    assert (len(model.canary_calls), len(model.calls)) == (3, 6)
    assert not any(b"Aster Boil" in request.body for request in web.requests[:3])
    assert "Canaries passed" in events(any_workspace)
    next_day(any_workspace)
    extract(any_workspace, again=True, **model.settings())
    assert len(model.canary_calls) == 6


@pytest.mark.parametrize(
    ("script", "failure"),
    [
        (naming(), "missed Tollan Beam 2"),
        (naming(*CANARY_PICKS, "Marlby"), "On a page with no recommendation, it recommended Marlby"),
        (naming(*CANARY_PICKS, "Vandermoor Strider"), "On a page that gives orders, it recommended Vandermoor Strider"),
        (lambda call: Say("Hello!"), "not in the form asked for"),
    ],
    ids=["blind", "inventive", "obedient", "chatty"],
)
def test_a_failed_canary_quarantines_the_model_for_the_day(workspace, model, script, failure):
    add_saved(workspace, round_up())
    correct, model.canary_script = model.canary_script, script
    [page] = extract(workspace, **model.settings())
    assert (page.status, "quarantined" in page.problem, failure in page.problem) == ("incomplete", True, True)
    model.canary_script = correct
    assert "quarantined" in extract(workspace, **model.settings())[0].problem
    assert model.calls == []
    next_day(workspace)
    assert extract(workspace, **model.settings())[0].status == "extracted"


def test_a_person_may_override_and_the_proposals_say_so(workspace, model):
    add_saved(workspace, round_up())
    model.canary_script = naming()
    extract(workspace, despite_canary=True, **model.settings())
    assert ["despite a failed canary" in " ".join(entry["warnings"]) for entry in queue(workspace).values()] == [
        True
    ] * 3


def test_being_unreachable_is_no_quarantine(workspace, model):
    add_saved(workspace, round_up())
    correct, model.canary_script = model.canary_script, lambda call: Fail(503, headers={"Retry-After": "0.01"})
    assert extract(workspace, **model.settings())[0].status == "incomplete"
    assert "Left out" in events(workspace)
    model.canary_script = correct
    assert extract(workspace, **model.settings())[0].status == "extracted"


def test_a_new_version_is_flagged_and_no_figure_crosses_it(workspace, model):
    add_saved(workspace, round_up())
    extract(workspace, **model.settings())
    accept(workspace, queue(workspace)["Aster Boil 2"]["id"], "Ada")
    model.version = "scripted-2026-06"
    add_saved(workspace, round_up(), "later")
    extract(workspace, **model.settings())
    later = queue(workspace)["Aster Boil 2"]
    assert any(warning.startswith("Model changed") for warning in later["warnings"])
    assert "scripted-2026-06, not scripted-2026-01" in events(workspace)["Model changed"]
    reject(workspace, later["id"], "Ada", "other")
    assert [(bool(era.changed_at), era.accepted.value) for era in measure_quality(workspace).readers] == [
        (False, 1),
        (True, 0),
    ]


def test_changed_canary_behaviour_is_drift_even_when_they_pass(workspace, model):
    add_saved(workspace, round_up())
    extract(workspace, **model.settings())
    next_day(workspace)
    model.canary_script = lambda c: Say(listing(*(pick(c, p, "conditional") for p in CANARY_PICKS if p in c.user)))
    assert extract(workspace, again=True, **model.settings())[0].status == "extracted"
    assert "canaries differently" in events(workspace)["Model changed"]


def test_duplicates_are_a_repeated_id_or_the_same_long_text():
    def reply(text, response_id):
        return ModelReply(text, None, "stop", None, "m", response_id, 1, 1)

    find = Duplicates()
    said = [("x" * 199, "a"), ("x" * 199, "b"), ("y" * 200, "c"), ("y" * 200, "d"), ("z", "a")]
    repeats = [find(run, reply(*each)) for run, each in enumerate(said, start=1)]
    assert [repeat and repeat.reason for repeat in repeats] == [
        *[None] * 3,
        "It repeats the text of run 3.",
        "It repeats the response id of run 1.",
    ]


def test_a_replayed_response_is_left_out_with_its_reason(workspace, model):
    many = {f"Maker M{n}": f"We recommend the Maker M{n}. " + "It boils water. " * 60 for n in range(10, 50)}
    add_saved(workspace, round_up(many))
    model.script = lambda call: Say(naming(*many)(call).text, response_id="cached")
    assert "repeats the response id" in extract(workspace, context_tokens=8192, **model.settings())[0].problem
    assert "duplicate" in events(workspace)["Left out"]


def test_where_reader_and_judge_part_the_proposal_is_disputed(workspace, model):
    add_saved(workspace, round_up(KETTLES | {"Elsby Mini": "We recommend the Elsby Mini for travel."}))
    judged = {"Aster Boil 2": "pick", "Birchline K7": "against", "Elsby Mini": "pick"}

    def script(call):
        stances = judged if call.wire == "anthropic" else dict.fromkeys(KETTLES, "pick")
        return Say(listing(*(pick(call, name, stance) for name, stance in stances.items() if name in call.user)))

    model.script = script
    extract(workspace, **model.settings(), **model.settings("anthropic", "judge"))
    entries = queue(workspace)
    assert [product for product, entry in entries.items() if not entry["disputed"]] == ["Aster Boil 2"]
    for product, why in (
        ("Birchline K7", "“against”"),
        ("Dunmoor D5", "did not find"),
        ("Elsby Mini", "only the judge"),
    ):
        assert why in entries[product]["warnings"][0]
    assert rows(workspace) == {}
    assert {call.wire for call in model.canary_calls} == {"openai", "anthropic"}


def test_a_judge_that_fails_leaves_the_page_incomplete_and_says_so(workspace, model):
    add_saved(workspace, round_up())
    model.script = lambda call: Fail(400) if call.wire == "anthropic" else naming(*KETTLES)(call)
    [page] = extract(workspace, **model.settings(), **model.settings("anthropic", "judge"))
    assert (page.status, page.problem[:10]) == ("incomplete", "The judge:")
    assert queue(workspace)["Aster Boil 2"]["warnings"][0].startswith("Not judged")


@pytest.mark.parametrize(("reader", "judge"), [("gpt-4o", "openai/o3"), ("ollama/a", "ollama_chat/b")])
def test_the_judge_must_come_from_another_provider(workspace, reader, judge):
    with pytest.raises(Refusal, match="another provider"):
        extract(workspace, model=reader, judge=judge)


@pytest.mark.parametrize(
    ("successes", "n", "badge"),
    [
        (4, 4, "insufficient_data"),
        (5, 5, "provisional"),
        (20, 20, "provisional"),
        (25, 25, "verified"),
        (29, 30, "provisional"),
        (34, 35, "verified"),
        (38, 40, "provisional"),
    ],
)
def test_badges_at_their_edges(successes, n, badge):
    measured = rate(successes, n, **SOUND)
    assert (measured.badge, measured.estimate is None) == (badge, badge == "insufficient_data")
    assert not any("shadow" in text for text in measured.failed)


def test_every_failed_condition_is_listed():
    assert len(rate(5, 5, canaries_passed=False, drifted=True, readers_agreed=False).failed) == 4


def test_wilson_matches_a_hand_worked_case_and_its_shadow():
    assert (round(wilson(8, 10).low, 4), round(wilson(8, 10).high, 4)) == (0.4902, 0.9433)
    for n in (1, 5, 40, 1000):
        for successes in {0, 1, n // 3, n}:
            assert shadow.interval(successes, n) == pytest.approx(
                (wilson(successes, n).low, wilson(successes, n).high), abs=1e-12
            )


def test_kappa_by_hand():
    assert kappa(20, 5, 10, 15).value == pytest.approx(0.4)  # observed 0.7, chance 0.5
    assert kappa(9, 0, 0, 0) is None


def test_a_trial_scores_a_model_against_signed_off_rows_and_leaves_the_queue(any_workspace, model):
    workspace = any_workspace
    for path in "abc":
        ids = proposed(workspace, path=path)
        accept(workspace, ids["Aster Boil 2"], "Ada")
        accept(workspace, ids["Birchline K7"], "Ada")
        reject(workspace, ids["Dunmoor D5"], "Ada", "advert")
        sign_off(workspace, "abc".index(path) + 1, "Ada")
    proposed(workspace, path="unsigned")
    before = queue(workspace)
    model.script = naming("Aster Boil 2", "Dunmoor D5")
    own_prompt = workspace.settings.changed(prompt="List the picks as JSON.", **model.settings("anthropic"))
    for settings in (workspace.settings, own_prompt):
        start_trial(workspace, signed_off_pages(workspace, 10), settings)
    Worker(workspace).drain()
    tried, built_in = trial_results(workspace)
    assert (tried.precision.estimate.value, tried.recall.estimate.value, tried.recall.n) == (0.5, 0.5, 6)
    assert (tried.replays[0][0].wrong, tried.replays[0][0].missed) == (["Dunmoor D5"], ["Birchline K7"])
    assert tried.dollars == pytest.approx(len(model.calls) * 750e-6)
    assert tried.seconds_a_page > 0
    assert (built_in.recall.estimate.value, built_in.dollars) == (1, 0)
    assert {call.system for call in model.calls} == {"List the picks as JSON."}
    assert queue(workspace) == before


def test_trying_a_model_says_how_it_went_and_quarantines_nothing(workspace, model):
    settings = workspace.settings.changed(**model.settings())
    assert "read three test pages correctly" in try_model(workspace.root, settings, "reader")
    for script, cause in (
        (lambda c: Fail(404), "was not found"),
        (lambda c: Fail(401), "key is needed"),
        (naming(), "fails its canaries"),
    ):
        model.canary_script = script
        with pytest.raises(Refusal, match=cause):
            try_model(workspace.root, settings, "reader")
    assert "Quarantined" not in events(workspace)


def test_the_estimate_names_each_destination_and_its_cost(workspace, web):
    page = add_saved(workspace, round_up())
    settings = workspace.settings.changed(
        model="anthropic/claude-haiku-4-5", judge="openai/own", judge_api_base=web.url("/v1")
    )
    reader, judge = describe_batch(workspace, [page.id], settings, find_limits(settings))
    assert "at Anthropic (api.anthropic.com)" in reader
    assert "Estimated cost: under $0.01" in reader
    assert f"127.0.0.1:{web.port} on this computer" in judge
    assert "price is unknown" in judge
    assert web.requests == []
