"""Machine-wide defaults, and the check of a computer."""

import json
import os
from pathlib import Path

import pytest

from ledger.models.providers import barred_by_machine
from ledger.workspace.machine import apply_network_defaults, read_defaults
from ledger.workspace.settings import read_settings, save_settings
from ledger.workspace.workspace import workspace_faults
from tests.support.commands import recledger
from tests.support.models import Fail, ScriptedModel, naming
from tests.support.pages import KETTLES, add_saved, extract, proposed, round_up


@pytest.fixture
def defaults(tmp_path, monkeypatch):
    monkeypatch.setenv("RECLEDGER_DEFAULTS", str(tmp_path / "defaults.toml"))
    return lambda text: (tmp_path / "defaults.toml").write_text(text, encoding="utf-8")


def test_the_machines_model_stands_until_a_person_chooses(root, defaults):
    defaults('model = "ollama_chat/ours"\napi_base = "http://models.example:11434"')
    settings = read_settings(root)[0]
    assert (settings.model, settings.api_base) == ("ollama_chat/ours", "http://models.example:11434")
    save_settings(root, settings.for_model("rules"))
    assert read_settings(root)[0].models == {}


def test_local_models_only_keeps_text_from_any_other_place(workspace, web, defaults):
    defaults('local_models_only = true\nlocal_hosts = ["GPU.example"]')
    hosts = ("localhost", "127.0.0.1", "gpu.example", "gpu.example.org", "")
    assert [read_defaults()[0].counts_as_local(host) for host in hosts] == [True, True, True, False, False]
    model = ScriptedModel(web, naming(*KETTLES))
    add_saved(workspace, round_up())
    relayed = model.settings("ollama") | {"model": "ollama_chat/large:120b-cloud"}
    assert "only local models" in extract(workspace, **relayed)[0].problem
    assert (model.calls, model.canary_calls) == ([], [])
    assert extract(workspace, **model.settings("ollama"))[0].status == "extracted"


def test_a_broken_defaults_file_is_named_and_lets_no_text_out(root, defaults):
    defaults("local_model_only = true")
    assert read_defaults()[0].local_models_only
    assert "local_model_only" in str(workspace_faults(root)[0])


def test_the_proxy_and_certificates_reach_the_environment(defaults, tmp_path, monkeypatch):
    (tmp_path / "ours.pem").write_text("our authority", encoding="utf-8")
    defaults(f"proxy = 'http://proxy.example:3128'\ncertificates = '{tmp_path / 'ours.pem'}'")
    kept = {name: value for name, value in os.environ.items() if not name.lower().endswith(("_proxy", "cert_file"))}
    monkeypatch.setattr(os, "environ", kept)
    apply_network_defaults()
    assert (kept["HTTPS_PROXY"], "127.0.0.1" in kept["NO_PROXY"]) == ("http://proxy.example:3128", True)
    text = Path(kept["SSL_CERT_FILE"]).read_text("utf-8")
    assert ("BEGIN CERTIFICATE" in text, text.endswith("our authority")) == (True, True)


def test_the_doctor_names_what_is_wrong_and_reports_no_key_or_page_text(workspace, web, tmp_path):
    proposed(workspace)
    model = ScriptedModel(web)
    model.canary_script = lambda call: Fail(400, "the key sk-very-secret has no such model")
    save_settings(workspace.root, workspace.settings.changed(**model.settings()))
    (workspace.root / "boards").mkdir()
    (workspace.root / "boards" / "kettles.toml").write_text("title = ", encoding="utf-8")
    proxy = f"http://ada:proxy-secret@127.0.0.1:{web.port}"
    env = {"RECLEDGER_API_KEY": "sk-very-secret", "https_proxy": proxy, "no_proxy": "127.0.0.1"}
    done = recledger(workspace.root, "doctor", "--json", "--out", tmp_path / "report.txt", status=1, env=env)
    assert {check["name"]: check["outcome"] for check in json.loads(done.stdout)} == {
        "Machine defaults": "ok",
        "Keyring": "warning",
        "Proxy": "ok",
        "Files": "failed",
        "Database": "ok",
        "Backups": "warning",
        "Model": "failed",
    }
    report = (tmp_path / "report.txt").read_text("utf-8")
    assert ("kettles.toml" in report, "no such model" in report) == (True, True)
    assert not any(word in report + done.stdout for word in ("secret", "Aster", "boiled"))


def test_hosted_models_are_barred_where_only_local_ones_may_be_used(defaults):
    assert barred_by_machine("gemini/gemini-2.5-flash", None) is None
    defaults("local_models_only = true")
    assert "is at Gemini" in barred_by_machine("gemini/gemini-2.5-flash", None)
    assert "is at models.example" in barred_by_machine("openai/any", "https://models.example/v1")
