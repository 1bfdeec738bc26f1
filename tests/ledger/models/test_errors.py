"""Providers' errors, as a person is told of them."""

import json

import pytest

from allowlist.services import Response
from ledger.models import retries
from ledger.models.complaints import complaint_in, trouble_of
from ledger.models.exchange import ModelTrouble
from ledger.models.runs import TooMuch
from tests.ledger.models.providers import (
    CHAT,
    GEMINI,
    ask,
    error,
    gemini,
    listen,
    quota,
    serve,
)

# litellm silences this itself, but pytest resets the filters for each test.
pytestmark = pytest.mark.filterwarnings("ignore:.*`ReadOnly` qualifier")


WRAPPED = json.dumps({"error": {"message": "The inner sentence."}})


@pytest.mark.parametrize(
    ("answer", "words", "marks"),
    [
        (error(400, "Your credit balance is too low to access the Anthropic API."), "no credit", {"general"}),
        (error(402, "This request requires more credits, or fewer max_tokens."), "no credit", {"general"}),
        (error(429, "You exceeded your current quota.", code="insufficient_quota"), "no credit", {"general"}),
        (quota("GenerateRequestsPerMinutePerProjectPerModel", "36s"), "Too many requests", {"busy"}),
        (quota("GenerateRequestsPerDayPerProjectPerModel", "36s"), "day's allowance", {"general"}),
        (error(529, "Overloaded"), "Overloaded", {"busy"}),
        (error(403, "This model requires moderation. Your input was flagged."), "would not take this text", set()),
        (error(403, "Country, region, or territory not supported"), "forbidden", {"general"}),
        ((403, "<html>Access denied</html>"), "HTTP 403 Forbidden", set()),
        (error(400, "API key not valid. Please pass a valid API key."), "The key!", {"general"}),
        ((400, {"error": "Trying to keep the first 9000 tokens when context the overflows."}), "long", {"too_long"}),
        ((200, {"error": {"message": "Context size has been exceeded."}}), "long", {"too_long"}),
        (error(429, "Request too large for m on tokens per min (TPM): Limit 30000"), "long", {"too_long"}),
        (error(400, "Provider returned error", metadata={"raw": WRAPPED}), ": The inner sentence.", set()),
        ((500, [{"error": {"message": f"Upstream said: {WRAPPED}"}}]), ": The inner sentence.", {"transient"}),
        ((500, "Traceback (most recent call last):\n  File"), "HTTP 500", {"transient"}),
    ],
)
def test_an_error_is_understood_and_put_in_the_providers_words(answer, words, marks):
    body = answer[1] if isinstance(answer[1], str) else json.dumps(answer[1])
    trouble = trouble_of(complaint_in(Response(answer[0], {}, body.encode()), None), "m", "there", "The key!")
    assert {mark for mark in ("general", "busy", "too_long", "transient") if getattr(trouble, mark)} == marks
    assert words in str(trouble)
    assert not any(junk in str(trouble) for junk in ("{", "<", "Traceback"))
    assert trouble.retry_after == (36 if "PerMinute" in body else None)


def test_a_rate_limit_is_waited_out_and_uses_up_no_attempt(asker, web, monkeypatch):
    monkeypatch.setattr(retries, "_FIRST_WAIT", 999)  # the delay must come from the reply
    bodies = serve(web, GEMINI, lambda _: gemini() if len(bodies) == 5 else quota("PerMinute", "0.02s"))
    assert listen(asker("gemini/gemini-3.5-flash", web.url(""))).outcome == "ok"
    with pytest.raises(ModelTrouble, match="go on later") as caught:
        listen(asker("gemini/gemini-3.5-flash", web.url("")), "Another question")
    assert caught.value.general  # so the batch stops, and no run is counted as spent


def test_errors_reach_the_caller_through_litellm(asker, web):
    serve(web, "/v1/messages", lambda _: error(400, "Your credit balance is too low.", type="invalid_request_error"))
    with pytest.raises(ModelTrouble, match=r"no credit left .*: Your credit balance is too low\.$"):
        ask(asker("anthropic/claude-haiku-4-5", web.url("")))
    serve(web, CHAT, lambda _: (200, {"error": "The model is loaded with context length of only 4096 tokens"}))
    with pytest.raises(TooMuch):
        ask(asker("openai/own", web.url("/v1")))
    web.serve(CHAT, "<html>Sign in</html>")
    client = asker("openai/own", web.url("/v1")).client
    with pytest.raises(ModelTrouble, match="not a model's reply"):
        client.complete(client.question([{"role": "user", "content": "Hello"}], None))
