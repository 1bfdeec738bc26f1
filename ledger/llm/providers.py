"""The providers that Settings offers, and what can be learnt of them without loading litellm."""

import json
import os
from dataclasses import dataclass
from urllib.parse import urlsplit

from ledger.errors import Refusal
from ledger.llm.keys import provider_of
from ledger.workspace.machine import defaults_file, read_defaults

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_MOST_BYTES = 2_000_000


@dataclass(frozen=True)
class Provider:
    title: str
    prefix: str  # of its models' litellm names
    host: str | None = None  # None: the person gives its address
    example: str = ""


PROVIDERS = {
    "openai": Provider("OpenAI", "openai/", "api.openai.com", "gpt-4.1-mini"),
    "anthropic": Provider("Anthropic", "anthropic/", "api.anthropic.com", "claude-haiku-4-5"),
    "gemini": Provider("Gemini", "gemini/", "generativelanguage.googleapis.com", "gemini-2.5-flash"),
    "ollama": Provider("Ollama", "ollama_chat/", None, "llama3.2"),
    "compatible": Provider("An OpenAI-compatible address", "openai/", None, "the name that its server uses"),
    "other": Provider("Another provider, by its litellm name", "", None, "mistral/mistral-small-latest"),
}


def parts_of(model: str, api_base: str | None) -> tuple[str, str]:
    """The key in PROVIDERS, and the model's name there."""
    provider = provider_of(model)
    if provider == "openai" and api_base:
        provider = "compatible"
    elif provider not in PROVIDERS or (api_base and provider != "ollama"):
        return "other", model
    return provider, model.partition("/")[2] or model


def ollama_address() -> str:
    address = os.environ.get("OLLAMA_HOST") or "localhost:11434"
    return address if "://" in address else f"http://{address}"


def destination(model: str, api_base: str | None) -> str:
    """Where a model's text is sent, worded to follow its name."""
    provider = provider_of(model)
    if address := _address(model, api_base):
        parts = urlsplit(address)
        return f"at {parts.netloc}" + (" on this computer" if parts.hostname in _LOOPBACK else "")
    known = PROVIDERS.get(provider)
    return f"at {known.title} ({known.host})" if known else f"at the provider {provider}"


def barred_by_machine(model: str, api_base: str | None) -> str | None:
    """Why this computer's defaults keep text from this model, if they do."""
    defaults = read_defaults()[0]
    if not defaults.local_models_only:
        return None
    relayed = provider_of(model) == "ollama" and model.lower().endswith(("-cloud", ":cloud"))
    if not relayed and defaults.counts_as_local(urlsplit(_address(model, api_base) or "").hostname or ""):
        return None
    where = "runs in Ollama's cloud" if relayed else f"is {destination(model, api_base)}"
    return f"This computer is set to use only local models ({defaults_file()}), and {model} {where}."


def _address(model: str, api_base: str | None) -> str | None:
    """None where it is the provider's own."""
    provider = provider_of(model)
    # litellm takes these from the environment when it is given no address.
    variables = (f"{provider.upper()}_BASE_URL", f"{provider.upper()}_API_BASE")
    fallback = "http://localhost:11434" if provider == "ollama" else None
    return api_base or next(filter(None, map(os.environ.get, variables)), fallback)


def ollama_models(address: str) -> list[str]:
    from http.client import HTTPException
    from urllib.request import urlopen

    if urlsplit(address).scheme not in ("http", "https"):
        raise Refusal("Ollama's address starts with http://, as in http://localhost:11434.")
    try:
        with urlopen(f"{address.rstrip('/')}/api/tags", timeout=3) as reply:
            return sorted(str(model["name"]) for model in json.loads(reply.read(_MOST_BYTES))["models"])
    except (OSError, HTTPException, ValueError, LookupError, TypeError):
        raise Refusal(f"No Ollama answers at {address}. Is it running?") from None
