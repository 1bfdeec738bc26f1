"""Asks a provider which models it has, and Ollama what one of them can do."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from allowlist.errors import FetchError
from core.text import one_line
from ledger.errors import Refusal
from ledger.models.complaints import complaint_in
from ledger.models.keys import find_key
from ledger.models.prices import facts_of, is_unbounded, search_fee, token_prices
from ledger.models.providers import PROVIDERS, address_of, barred_by_machine, bounds_of
from ledger.models.replies import json_object

_NOT_FOR_TEXT = re.compile(r"embed|tts|whisper|dall-e|image|audio|realtime|transcribe|moderation|sora|lyria|rerank")


@dataclass(frozen=True)
class Offered:
    name: str
    about: str  # its price and context, as far as they are known
    is_relayed: bool = False


@dataclass(frozen=True)
class OllamaModel:
    context_tokens: int | None = None
    thinks: bool = False
    is_relayed: bool = False  # to Ollama's cloud, whatever it is called


def offered_models(provider: str, api_base: str | None, role: str) -> list[Offered]:
    """`provider` is a key in PROVIDERS. Empty while it needs a key, and where it lists none. Raises Refusal."""
    from allowlist.services import send  # screens load this module, and need no network for it

    known = PROVIDERS[provider]
    model, service = f"{known.prefix}any", known.prefix.removesuffix("/")
    if not known.listing:
        return []
    key = find_key(model, api_base, role)
    if known.host and not key:
        return []
    if barred := barred_by_machine(model, api_base):
        raise Refusal(barred.replace(model, "its model"))
    address = address_of(model, api_base) or f"https://{known.host}{known.root}"
    url, seconds = f"{address.rstrip('/')}{known.listing}", 10 if known.host else 3
    try:
        response = send("GET", url, _credentials(provider, key), seconds=seconds, bounds=bounds_of(model, api_base))
    except FetchError as error:
        raise Refusal(
            f"No Ollama answers at {address}. Is it running?" if provider == "ollama" else str(error)
        ) from None
    if complaint := complaint_in(response, key):
        if provider == "compatible" and (complaint.status in (404, 405) or not key):
            return []
        raise Refusal(f"Its models could not be listed: {complaint.sentence}")
    said = json_object(response.body)
    entries = said.get("data") or said.get("models")
    offers = (_offer(service, entry) for entry in (entries if isinstance(entries, list) else ()))
    return sorted(filter(None, offers), key=lambda offer: offer.name)


def ollama_model(model: str, name: str, api_base: str | None, key: str | None) -> OllamaModel:
    """Knows nothing if Ollama does not say; the call itself will then tell what is wrong."""
    from allowlist.services import send

    url, body = f"{address_of(model, api_base)}/api/show", json.dumps({"model": name}).encode()
    with suppress(FetchError, AttributeError, TypeError):
        response = send("POST", url, _credentials("ollama", key), body, seconds=10, bounds=bounds_of(model, api_base))
        said = json_object(response.body)
        sizes = (size for field, size in (said.get("model_info") or {}).items() if field.endswith(".context_length"))
        context = next((size for size in sizes if isinstance(size, int)), None)
        return OllamaModel(context, "thinking" in (said.get("capabilities") or ()), bool(said.get("remote_host")))
    return OllamaModel()


def _credentials(provider: str, key: str | None) -> dict[str, str]:
    if not key:
        return {}
    own = {"anthropic": {"x-api-key": key, "anthropic-version": "2023-06-01"}, "gemini": {"x-goog-api-key": key}}
    return own.get(provider, {"Authorization": f"Bearer {key}"})


def _offer(service: str, entry: Any) -> Offered | None:
    if not isinstance(entry, dict):
        return None
    name = one_line(str(entry.get("id") or entry.get("name") or ""))
    name = name.removeprefix("models/") if service == "gemini" else name
    if not name or _NOT_FOR_TEXT.search(name):
        return None
    if service == "ollama_chat":
        return (
            Offered(name, "Runs in Ollama's cloud", is_relayed=True) if entry.get("remote_host") else Offered(name, "")
        )
    if is_unbounded(name):
        return None
    facts = facts_of(service, name)
    ends = facts.get("deprecation_date")
    is_retired = ends and ends <= datetime.now(UTC).date().isoformat()
    methods = entry.get("supportedGenerationMethods") or ["generateContent"]
    if is_retired or facts.get("mode", "chat") not in ("chat", "responses") or "generateContent" not in str(methods):
        return None
    sent, received = token_prices(facts)
    with suppress(KeyError, TypeError, ValueError):
        sent, received = float(entry["pricing"]["prompt"]), float(entry["pricing"]["completion"])
    about = ["Price unknown"]
    if sent is not None and received is not None and sent >= 0:
        about = [f"${sent * 1e6:,.2f} in, ${received * 1e6:,.2f} out per million tokens"]
    if fee := search_fee(name, facts):
        about.append(f"up to ${fee:g} a search")
    sizes = [entry.get(field) for field in ("max_input_tokens", "inputTokenLimit", "context_length", "max_model_len")]
    if context := next((n for n in (*sizes, facts.get("max_input_tokens")) if n and isinstance(n, int)), None):
        about.append(f"context {context:,}")
    return Offered(name, "; ".join([*about, f"retires on {ends}"] if ends else about))
