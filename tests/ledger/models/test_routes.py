"""Where text goes on its way to a model, and where it never does."""

import socket
import ssl

import pytest
import trustme

from allowlist.addresses import names_loopback
from allowlist.errors import Refused
from allowlist.services import send
from ledger.models.exchange import ModelTrouble
from ledger.models.providers import destination, is_on_this_computer
from ledger.models.wire import Wire, http_client, on_line
from tests.ledger.models.providers import AZURE, CHAT, ask, chat, ollama, serve
from tests.support.web import Web

# litellm silences this itself, but pytest resets the filters for each test.
pytestmark = pytest.mark.filterwarnings("ignore:.*`ReadOnly` qualifier")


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
