"""Models' names, addresses and keys, and the lists that providers offer."""

import pytest

from ledger.errors import Refusal
from ledger.models.exchange import ModelTrouble
from ledger.models.keys import key_variable
from ledger.models.listing import offered_models
from ledger.models.providers import model_at, ollama_address, parts_of
from tests.ledger.models.providers import CHAT, ask, error, serve

# litellm silences this itself, but pytest resets the filters for each test.
pytestmark = pytest.mark.filterwarnings("ignore:.*`ReadOnly` qualifier")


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
