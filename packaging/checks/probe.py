"""Runs inside the frozen program, and tries what freezing can lose and no short journey reaches."""

import importlib
import os
import sqlite3
import sys


def probe(imports: list[str]) -> None:
    """`imports` names each of our modules, and everything that they import."""
    assert getattr(sys, "frozen", False)
    assert "PySide6" not in sys.modules, "a command has loaded Qt"
    assert "_internal" not in os.environ.get("LD_LIBRARY_PATH", ""), "a browser would load the bundled libraries"
    importlib.import_module("ledger.models.client")  # first, since it tells litellm to stay offline
    for name in imports:
        importlib.import_module(name)
    _databases()
    _keyrings()
    _models()
    _numbers()
    _pages()
    _peoples_files()


def _databases() -> None:
    import psycopg
    from sqlalchemy import create_engine

    assert psycopg.pq.__impl__ == "binary"
    assert create_engine("postgresql+psycopg://").dialect.driver == "psycopg"
    sqlite3.connect(":memory:").execute("CREATE VIRTUAL TABLE words USING fts5(text)")


def _keyrings() -> None:
    from importlib.metadata import entry_points

    backends = {entry.name: entry.load() for entry in entry_points(group="keyring.backends")}
    assert {"SecretService", "Windows", "macOS"} <= backends.keys(), backends
    if sys.platform == "linux":
        assert hasattr(backends["SecretService"], "secretstorage")  # it hides a failed import
    else:
        assert backends["Windows" if sys.platform == "win32" else "macOS"].__name__ in sys.modules
        assert importlib.import_module("keyring").get_keyring().priority > 0


def _models() -> None:
    import botocore.session
    import litellm
    import tiktoken

    assert any(facts.get("input_cost_per_token") for facts in litellm.model_cost.values())
    assert "cl100k_base" in tiktoken.list_encoding_names()
    for model in ("gpt-4o", "anthropic/claude-haiku-4-5"):
        assert litellm.token_counter(model=model, text="Which kettle is best?") > 0
    for provider in ("gemini", "mistral", "groq", "azure", "bedrock", "vertex_ai", "openrouter"):
        assert litellm.get_supported_openai_params("any", custom_llm_provider=provider), provider
    assert botocore.session.get_session().get_service_model("sts").operation_names


def _numbers() -> None:
    from rapidfuzz import fuzz
    from scipy.linalg import cho_factor, cho_solve
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components
    from scipy.special import betaincinv, stdtrit

    assert cho_solve(cho_factor([[4.0]]), [8.0])[0] == 2
    assert connected_components(coo_array(([1], ([0], [1])), shape=(3, 3)))[0] == 2
    assert round(float(stdtrit(10, 0.975)), 3) == 2.228
    assert round(float(betaincinv(2, 2, 0.5)), 3) == 0.5
    assert "_py" not in fuzz.ratio.__module__, "rapidfuzz has fallen back to its slow Python form"


def _pages() -> None:
    import dateparser
    import trafilatura

    sentence = "This kettle boils a litre in three minutes, and it is quiet enough to talk over. "
    assert "kettle" in (trafilatura.extract(f"<html><body><div>{sentence * 8}</div></body></html>") or "")
    assert "kettle" in (trafilatura.extract(f"<html><body><p>{sentence}</p></body></html>", favor_recall=True) or "")
    date = dateparser.parse("3 février 2025")
    assert date is not None
    assert date.month == 2


def _peoples_files() -> None:
    import chardet

    text = "Этот чайник кипятит литр воды за три минуты, и он достаточно тихий."
    saved = text.encode("cp1251")
    assert saved.decode(chardet.detect(saved)["encoding"]) == text
