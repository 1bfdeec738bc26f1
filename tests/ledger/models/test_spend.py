"""Costs that a table of token prices does not cover."""

import pytest

from ledger.models.exchange import ModelTrouble
from ledger.models.spend import OverCap, Spend, spent_today
from tests.ledger.models.providers import CHAT, ask, chat, listen, ollama, serve

# litellm silences this itself, but pytest resets the filters for each test.
pytestmark = pytest.mark.filterwarnings("ignore:.*`ReadOnly` qualifier")


@pytest.mark.parametrize(
    ("model", "usage", "dollars"),
    [
        ("perplexity/sonar", {"search_context_size": "low"}, 0.00503),
        ("perplexity/sonar", {}, 0.01203),
        ("perplexity/sonar", {"cost": {"request_cost": 0.02, "total_cost": 0.021}}, 0.021),
        ("openrouter/maker/next-years:online", {"cost": 0.02}, 0.02),
    ],
)
def test_searches_are_paid_for_within_the_cap(asker, workspace, web, model, usage, dollars):
    bodies = serve(web, CHAT, lambda _: chat("Aster", usage=usage))
    asking = asker(model, web.url("/v1"), spend_cap=0.1)
    with pytest.raises(OverCap):
        [listen(asking, f"Question {number}") for number in range(28)]
    assert 0 < spent_today(workspace.database).dollars == pytest.approx(len(bodies) * dollars)
    assert len(bodies) * dollars <= 0.1


@pytest.mark.parametrize("model", ["perplexity/sonar-deep-research", "openrouter/x-ai/grok-19-multi-agent"])
def test_a_model_whose_cost_has_no_bound_is_not_called(asker, workspace, web, model):
    serve(web, CHAT, lambda _: chat("Aster", usage={"cost": 40.0}))
    with pytest.raises(ModelTrouble, match="one call could pass the spend cap") as caught:
        listen(asker(model, web.url("/v1"), spend_cap=5), "Which kettle?")
    assert (caught.value.general, web.requests, spent_today(workspace.database)) == (True, [], Spend(0, 0))


def test_a_research_model_in_ollama_costs_nothing_and_is_called(asker, web):
    serve(web, "/api/chat", lambda _: ollama())
    assert ask(asker("ollama_chat/own-deep-research", web.url(""))) == "Aster"
