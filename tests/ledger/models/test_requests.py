"""What is sent to each kind of model, and how its reply is read."""

import json
import os
from pathlib import Path

import pytest
from sqlmodel import select

from ledger.models.bundled import mend_vocabularies
from ledger.models.exchange import BadAnswer, ModelTrouble
from ledger.models.gate.hygiene import Duplicates
from ledger.models.runs import TooMuch
from ledger.workspace.store.tables import Run
from tests.ledger.models.providers import (
    ANSWER,
    AZURE,
    CHAT,
    GEMINI,
    ask,
    chat,
    claude,
    error,
    gemini,
    listen,
    ollama,
    serve,
)

# litellm silences this itself, but pytest resets the filters for each test.
pytestmark = pytest.mark.filterwarnings("ignore:.*`ReadOnly` qualifier")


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


def test_a_vocabulary_with_windows_line_ends_is_mended_and_not_downloaded(tmp_path, monkeypatch):
    monkeypatch.setenv("CUSTOM_TIKTOKEN_CACHE_DIR", "")
    (tmp_path / ("9b" * 20)).write_bytes(b"IQ== 0\r\nIg== 1\r\n")
    mend_vocabularies(tmp_path)
    assert [file.read_bytes() for file in Path(os.environ["CUSTOM_TIKTOKEN_CACHE_DIR"]).iterdir()] == [
        b"IQ== 0\nIg== 1\n"
    ]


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


def outcomes(workspace):
    with workspace.database.read() as session:
        return list(session.exec(select(Run.outcome).order_by(Run.id)))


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
