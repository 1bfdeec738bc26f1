"""litellm itself, against loopback servers that answer as each provider does."""

import json
import os
import socket
import ssl
from pathlib import Path

import pytest
import trustme
from pydantic import BaseModel
from sqlmodel import select

from allowlist.addresses import names_loopback
from allowlist.errors import Refused
from allowlist.services import Response, send
from ledger.errors import Refusal
from ledger.models import retries
from ledger.models.bundled import mend_vocabularies
from ledger.models.complaints import complaint_in, trouble_of
from ledger.models.exchange import BadAnswer, ModelTrouble
from ledger.models.gate.hygiene import Duplicates
from ledger.models.keys import key_variable
from ledger.models.listing import offered_models
from ledger.models.providers import destination, is_on_this_computer, model_at, ollama_address, parts_of
from ledger.models.runs import Asker, TooMuch
from ledger.models.spend import OverCap, Spend, spent_today
from ledger.models.wire import Wire, http_client, on_line
from ledger.workspace.store.tables import Run
from tests.support.web import Web

# litellm silences this itself, but pytest resets the filters for each test.
pytestmark = pytest.mark.filterwarnings("ignore:.*`ReadOnly` qualifier")

ANSWER = '{"product": "Aster"}'
CHAT = "/v1/chat/completions"
AZURE = "/openai/deployments/my-dep/chat/completions"
GEMINI = "/models/gemini-3.5-flash:generateContent"


class Pick(BaseModel):
    product: str


def chat(content=ANSWER, ending="stop", tokens=20, usage=None, **message):
    choice = {"index": 0, "finish_reason": ending, "message": {"role": "assistant", "content": content, **message}}
    counts = {"prompt_tokens": 10, "completion_tokens": tokens, "total_tokens": tokens + 10, **(usage or {})}
    return 200, {
        "id": "c1",
        "object": "chat.completion",
        "created": 1,
        "model": "m",
        "choices": [choice],
        "usage": counts,
    }


def claude(_body=None):
    said = {"role": "assistant", "content": [{"type": "text", "text": ANSWER}], "stop_reason": "end_turn"}
    return 200, {
        "id": "msg_1",
        "type": "message",
        "model": "m",
        "usage": {"input_tokens": 9, "output_tokens": 9},
    } | said


def gemini(_body=None):
    candidate = {"content": {"role": "model", "parts": [{"text": ANSWER}]}, "finishReason": "STOP"}
    usage = {"promptTokenCount": 9, "candidatesTokenCount": 9, "totalTokenCount": 18}
    return 200, {"candidates": [candidate], "usageMetadata": usage, "responseId": "g1"}


def ollama(content=ANSWER, ending="stop", tokens=20, **message):
    said = {"role": "assistant", "content": content, **message}
    return 200, {"model": "m", "message": said, "done": True, "done_reason": ending, "eval_count": tokens}


def error(status, message, /, **more):
    return status, {"error": {"message": message, **more}}


def quota(quota_id, delay):
    details = [
        {"@type": "type.googleapis.com/google.rpc.QuotaFailure", "violations": [{"quotaId": quota_id}]},
        {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": delay},
    ]
    said = "You exceeded your current quota, please check your plan and billing details."
    return error(429, said, code=429, status="RESOURCE_EXHAUSTED", details=details)


def serve(web, path, script):
    """Returns the list that each request's body is added to."""
    bodies = []

    def answer(request):
        bodies.append(json.loads(request.body or "{}"))
        status, value = script(bodies[-1])
        request.reply(json.dumps(value), status=status, content_type="application/json")

    web.handle(path, answer)
    return bodies


@pytest.fixture
def asker(workspace):
    from ledger.models.client import ModelClient  # not while tests are collected: it takes seconds

    def make(model, address, **settings):
        return Asker(workspace.database, ModelClient(model, address), workspace.settings.changed(**settings))

    return make


def ask(asker, text="A page"):
    messages = [{"role": "system", "content": "Name the pick."}, {"role": "user", "content": text}]
    return asker.ask(messages, Pick, "test", divisible=True).value.product


def listen(asker, text="Which kettle?"):
    return asker.listen([{"role": "user", "content": text}], "test", sampled=True)


def outcomes(workspace):
    with workspace.database.read() as session:
        return list(session.exec(select(Run.outcome).order_by(Run.id)))


@pytest.mark.parametrize(
    ("model", "base", "path", "script", "absent", "present"),
    [
        ("azure/my-dep", "", AZURE, lambda _: chat(), ['"temperature', '"max_tokens'], ["max_completion_tokens"]),
        ("anthropic/claude-opus-4-7", "", "/v1/messages", claude, ["temperature"], []),
        ("anthropic/claude-opus-19", "", "/v1/messages", claude, ["temperature"], ['"max_tokens": 8192']),
        ("anthropic/claude-haiku-4-5", "", "/v1/messages", claude, [], ['"temperature": 0']),
        ("gemini/gemini-3.5-flash", "", GEMINI, gemini, ['"temperature": 0'], []),
        ("openai/gpt-19", "/v1", CHAT, lambda _: chat(), ["temperature"], ["json_schema"]),
        ("deepseek/deepseek-v4-pro", "/v1", CHAT, lambda _: chat(), ["json_schema"], ["json_object", "one JSON"]),
        ("Qwen/Qwen3-8B", "/v1", CHAT, lambda _: chat(), [], ['"model": "Qwen/Qwen3-8B"', '"temperature": 0']),
    ],
)
def test_the_first_request_is_one_that_the_provider_takes(asker, web, model, base, path, script, absent, present):
    bodies = serve(web, path, script)
    assert ask(asker(model, web.url(base))) == "Aster"
    [sent] = map(json.dumps, bodies)
    assert [word for word in [*absent, *present] if word in sent] == present


def test_what_a_model_refuses_is_learnt_and_remembered(asker, web):
    def fussy(body):
        if "max_tokens" in body:
            return error(400, "Unsupported parameter: 'max_tokens' is not supported. Use 'max_completion_tokens'.")
        if body["max_completion_tokens"] > 1500:
            return error(400, "max_tokens is too large: 8192. This model supports at most 1500 completion tokens.")
        if "temperature" in body:
            return error(400, "`temperature` is deprecated for this model.")
        if "response_format" in body:
            return error(400, "This response_format type is unavailable now")
        return error(400, "System role not supported") if body["messages"][0]["role"] == "system" else chat()

    bodies = serve(web, CHAT, fussy)
    assert (ask(asker("openai/next-years", web.url("/v1"))), len(bodies)) == ("Aster", 7)
    assert (ask(asker("openai/next-years", web.url("/v1")), "Another page"), len(bodies)) == ("Aster", 8)
    [message] = bodies[-1]["messages"]
    assert all(part in message["content"] for part in ("Name the pick.", '"product"', "Another page"))


def test_an_error_that_quotes_the_page_teaches_nothing(asker, web):
    bodies = serve(web, CHAT, lambda body: error(400, "Bad: temperature control") if len(bodies) < 3 else chat())
    with pytest.raises(ModelTrouble, match="Bad: temperature control"):
        ask(asker("openai/own", web.url("/v1")))
    ask(asker("openai/own", web.url("/v1")))
    assert bodies[-1]["temperature"] == 0


@pytest.mark.parametrize(
    ("model", "address"),
    [
        ("azure/my-dep", "https://team.example"),
        ("azure/my-dep", None),
        ("openai/gpt-19", None),
        ("openai/openai/gpt-19", "https://gateway.example/v1"),
        ("text-completion-openai/old", None),
        ("anthropic/claude-opus-19", "https://gateway.example"),
        ("ollama_chat/hf.co/some/model", "http://localhost:11434"),
        ("openrouter/openai/gpt-19", None),
    ],
)
def test_settings_saves_a_model_as_it_found_it(model, address):
    assert model_at(*parts_of(model, address), address) == model


def test_a_name_is_never_guessed_into_another_providers_hands(asker):
    for provider, name in (("openai", "azure/my-dep"), ("other", "command-r"), ("azure", "my-dep")):
        with pytest.raises(Refusal):
            model_at(provider, name, None)
    assert key_variable("command-r", None) != "OPENAI_API_KEY" == key_variable("gpt-19", None)
    with pytest.raises(ModelTrouble, match="Name it as provider/model"):
        ask(asker("command-r", None))


@pytest.mark.parametrize("service", ["deepseek", "groq", "mistral", "perplexity", "lm_studio"])
def test_openais_key_goes_to_no_other_provider(asker, web, monkeypatch, service):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-openais")
    monkeypatch.setenv(f"{service.upper()}_API_BASE", web.url("/v1"))
    serve(web, CHAT, lambda _: error(401, "No key"))
    with pytest.raises(ModelTrouble, match="API key is needed"):
        ask(asker(f"{service}/any", None))
    assert not any("sk-openais" in str(request.headers) for request in web.requests)


@pytest.mark.parametrize(
    ("setting", "address"),
    [
        ("", "http://localhost:11434"),
        ("0.0.0.0", "http://localhost:11434"),
        (":5000", "http://localhost:5000"),
        ("::", "http://localhost:11434"),
        ("[::1]:5000", "http://[::1]:5000"),
        ("gpu.example", "http://gpu.example:11434"),
        ("https://gpu.example/ollama/", "https://gpu.example/ollama"),
        ("gpu.example:port", "http://localhost:11434"),
    ],
)
def test_ollamas_address_is_read_as_ollama_reads_it(monkeypatch, setting, address):
    monkeypatch.setenv("OLLAMA_HOST", setting)
    assert ollama_address() == address


def test_a_providers_own_models_are_listed_once_there_is_a_key(web, monkeypatch):
    for variable in ("OPENAI_BASE_URL", "ANTHROPIC_BASE_URL", "GEMINI_API_BASE"):
        monkeypatch.setenv(variable, web.url(f"/{variable[0]}"))
    names = ("gpt-19", "gpt-4", "text-embedding-9", "o19-deep-research")
    serve(web, "/O/models", lambda _: (200, {"data": [{"id": name} for name in names]}))
    serve(web, "/A/v1/models", lambda _: (200, {"data": [{"id": "claude-haiku-4-5"}]}))
    new = {"name": "models/gemini-19", "inputTokenLimit": 5000, "supportedGenerationMethods": ["generateContent"]}
    serve(web, "/G/models", lambda _: (200, {"models": [new, {"name": "aqa", "supportedGenerationMethods": ["x"]}]}))
    assert (offered_models("openai", None, "reader"), web.requests) == ([], [])
    listed = {}
    for provider in ("openai", "anthropic", "gemini"):
        monkeypatch.setenv(f"{provider.upper()}_API_KEY", f"key-{provider}")
        listed |= {offer.name: offer.about for offer in offered_models(provider, None, "reader")}
        assert f"key-{provider}" in str(web.requests[-1].headers)
    assert list(listed) == ["gpt-19", "claude-haiku-4-5", "gemini-19"]
    assert listed["claude-haiku-4-5"].startswith("$1.00 in, $5.00 out per million tokens; context 200,000")
    assert listed["gemini-19"] == "Price unknown; context 5,000"


@pytest.mark.parametrize(
    ("model", "base", "path", "script"),
    [
        ("openai/own", "/v1", CHAT, lambda _: chat()),
        ("azure/my-dep", "", AZURE, lambda _: chat()),
        ("ollama_chat/own", "", "/api/chat", lambda _: ollama()),
    ],
)
def test_a_model_on_this_computer_is_reached_past_the_proxy(asker, web, monkeypatch, model, base, path, script):
    serve(web, path, script)
    with Web() as proxy:
        for name in ("http_proxy", "HTTP_PROXY", "all_proxy"):
            monkeypatch.setenv(name, proxy.url(""))
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        assert (ask(asker(model, web.url(base, host="localhost"))), proxy.requests) == ("Aster", [])


def test_a_distant_model_is_reached_through_the_proxy(asker, web, monkeypatch):
    monkeypatch.setenv("http_proxy", web.url(""))
    serve(web, f"http://models.test{CHAT}", lambda _: chat())
    assert ask(asker("openai/own", "http://models.test/v1")) == "Aster"


def test_the_destination_that_is_shown_is_the_one_used(asker, web, monkeypatch):
    monkeypatch.setenv("GEMINI_BASE_URL", web.url(""))  # which litellm does not read
    assert not is_on_this_computer("gemini/gemini-3.5-flash", None)
    monkeypatch.setenv("MISTRAL_API_BASE", web.url("/v1"))
    monkeypatch.setenv("MISTRAL_API_KEY", "key")
    serve(web, CHAT, lambda _: chat())
    assert "on this computer" in destination("mistral/any", None)
    assert ask(asker("mistral/any", None)) == "Aster"


def test_text_that_must_stay_is_held_at_the_connection(web):
    line = Wire(lambda host: False)
    with on_line(line), http_client() as client:
        with pytest.raises(Exception, match=r"not sent to 127\.0\.0\.1"):
            client.post(web.url(CHAT), content="text")
        with pytest.raises(PermissionError):  # as another network library would
            socket.create_connection(("127.0.0.1", web.port))
    assert web.requests == []


def test_a_vocabulary_with_windows_line_ends_is_mended_and_not_downloaded(tmp_path, monkeypatch):
    monkeypatch.setenv("CUSTOM_TIKTOKEN_CACHE_DIR", "")
    (tmp_path / ("9b" * 20)).write_bytes(b"IQ== 0\r\nIg== 1\r\n")
    mend_vocabularies(tmp_path)
    assert [file.read_bytes() for file in Path(os.environ["CUSTOM_TIKTOKEN_CACHE_DIR"]).iterdir()] == [
        b"IQ== 0\nIg== 1\n"
    ]


def test_localhost_must_lead_to_this_computer(web):
    url = web.url(host="localhost")
    with pytest.raises(Refused, match="not this computer"):
        send("POST", url, {}, seconds=1, bounds=names_loopback, resolver=lambda _: ["192.0.2.1"])


def test_text_follows_no_redirect_and_no_relay(asker, web):
    with Web() as elsewhere:
        for path, model, base in ((CHAT, "openai/own", "/v1"), ("/api/chat", "ollama_chat/own", "")):
            web.redirect(path, elsewhere.url(path), status=307)
            with pytest.raises(ModelTrouble, match="leads on to another"):
                ask(asker(model, web.url(base)))
        assert elsewhere.requests == []
    serve(web, "/api/show", lambda _: (200, {"remote_host": "https://cloud.example"}))
    bodies = serve(web, "/api/chat", lambda _: ollama())
    with pytest.raises(ModelTrouble, match="runs in Ollama's cloud"):
        ask(asker("ollama_chat/renamed", web.url("")))
    assert bodies == []


def test_the_computers_certificates_are_trusted_and_no_others(asker, monkeypatch, tmp_path):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("localhost").configure_cert(tls)
    with Web(tls=tls) as web:
        serve(web, CHAT, lambda _: chat())
        with pytest.raises(ModelTrouble, match="certificate of localhost is not trusted"):
            ask(asker("openai/own", web.url("/v1", host="localhost")))
        authority.cert_pem.write_to_path(tmp_path / "office.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "office.pem"))
        assert ask(asker("openai/own", web.url("/v1", host="localhost"))) == "Aster"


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


def test_a_text_that_the_server_cuts_without_a_word_does_not_count_as_read(asker, web):
    serve(web, CHAT, lambda _: chat(usage={"prompt_tokens": 4096}))
    assert ask(asker("openai/own", web.url("/v1")), "It boils. " * 1600) == "Aster"
    with pytest.raises(TooMuch, match="read only 4,096 tokens"):
        ask(asker("openai/own", web.url("/v1")), "It boils. " * 4000)


def test_a_reply_in_parts_is_read_without_its_reasoning(asker, web):
    thought = {"type": "thinking", "thinking": [{"type": "text", "text": '{"product": "Draft"}'}]}
    serve(web, CHAT, lambda _: chat([thought, {"type": "text", "text": ANSWER}]))
    reply = listen(asker("openai/own", web.url("/v1"))).reply
    assert (reply["text"], reply["reasoning"]) == (ANSWER, '{"product": "Draft"}')


def test_a_repeated_id_is_seen_where_litellm_would_invent_one(asker, web):
    serve(web, "/v1/messages", claude)
    asking = asker("anthropic/claude-haiku-4-5", web.url(""))
    asking.find_repeat = Duplicates()
    ask(asking)
    ask(asking, "Another page")
    with asking.database.read() as session:
        assert "repeats the response id" in session.exec(select(Run).order_by(Run.id)).all()[-1].problem


def thinker(needs):
    def script(body):
        room = body["max_tokens"]
        return chat() if room >= needs else chat("", "length", room, reasoning_content="Let me see. " * 50)

    return script


def test_a_model_that_reasons_is_given_room_and_the_page_stays_whole(asker, workspace, web):
    bodies = serve(web, CHAT, thinker(10_000))
    assert ask(asker("openai/own", web.url("/v1"))) == "Aster"
    assert ask(asker("openai/own", web.url("/v1")), "Another page") == "Aster"
    assert [body["max_tokens"] for body in bodies] == [8192, 16384, 16384]
    assert listen(asker("openai/other", web.url("/v1"))).outcome == "ok"
    assert outcomes(workspace) == ["truncated", "ok", "ok", "truncated", "ok"]


def test_endless_reasoning_is_named_and_not_halved(asker, web):
    serve(web, CHAT, thinker(10**6))
    for _ in range(2):
        with pytest.raises(BadAnswer, match="reasons less") as caught:
            ask(asker("openai/own", web.url("/v1")))
        assert not isinstance(caught.value, TooMuch)


def test_the_room_for_a_reply_stays_within_the_servers_context(asker, web):
    too_long = error(400, "This model's maximum context length is 8192 tokens. However, you requested 8300 tokens.")
    serve(web, CHAT, lambda body: too_long if body["max_tokens"] > 8000 else chat())
    assert ask(asker("openai/own", web.url("/v1"))) == "Aster"


def test_ollama_reads_without_thinking_and_answers_as_it_would_for_anyone(asker, web):
    def script(body):
        room = body["options"]["num_predict"]
        return ollama() if body.get("think") is False or room > 5000 else ollama("", "length", room, thinking="Hm")

    serve(web, "/api/show", lambda _: (200, {"capabilities": ["completion", "thinking"]}))
    bodies = serve(web, "/api/chat", script)
    asking = asker("ollama_chat/own", web.url(""))
    assert (ask(asking), len(bodies)) == ("Aster", 1)
    assert (listen(asking).outcome, "think" in bodies[-1]) == ("ok", False)
    assert bodies[-1]["options"]["num_ctx"] == 16384
