"""The providers that Settings offers, and where a model's text may go. Loads no litellm."""

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from allowlist.addresses import names_loopback
from ledger.errors import Refusal
from ledger.models.names import name_of, service_of, unknown_service
from ledger.workspace.machine import defaults_file, read_defaults

if TYPE_CHECKING:
    from allowlist.services import Bounds

_OLLAMA_PORT = 11434


@dataclass(frozen=True)
class Provider:
    title: str
    prefix: str  # of its models' litellm names
    hint: str = "Listed once there is a key"
    host: str | None = None  # None: the person gives its address
    root: str = ""  # the path that belongs to its address
    listing: str | None = None  # the path of its list of models, below that
    address_hint: str = "https://…/v1"


PROVIDERS = {
    "openai": Provider("OpenAI", "openai/", host="api.openai.com", root="/v1", listing="/models"),
    "anthropic": Provider("Anthropic", "anthropic/", host="api.anthropic.com", listing="/v1/models?limit=1000"),
    "gemini": Provider(
        "Gemini", "gemini/", host="generativelanguage.googleapis.com", root="/v1beta", listing="/models?pageSize=1000"
    ),
    "azure": Provider("Azure OpenAI", "azure/", "Your deployment's name", address_hint="https://….openai.azure.com"),
    "ollama": Provider("Ollama", "ollama_chat/", "Such as llama3.2", listing="/api/tags", address_hint="http://…"),
    "compatible": Provider("An OpenAI-compatible address", "openai/", "The name on that server", listing="/models"),
    "other": Provider("Another provider, by its litellm name", "", "Such as mistral/mistral-small-latest"),
}


def parts_of(model: str, api_base: str | None) -> tuple[str, str]:
    """The key in PROVIDERS, and the model's name there. `model_at` puts them together again."""
    prefix, name = f"{service_of(model, api_base)}/", name_of(model)
    for key, provider in PROVIDERS.items():
        fits = not api_base and "/" not in name if provider.host else api_base or key == "ollama"
        if provider.prefix == prefix and fits:
            return key, name
    return "other", model


def model_at(provider: str, name: str, api_base: str | None) -> str:
    """The litellm name. Raises Refusal while the choice is unfinished, or would send text to the wrong company."""
    known = PROVIDERS[provider]
    name = name.strip() if provider == "compatible" else name.strip().removeprefix(known.prefix)
    if not name:
        raise Refusal("Give the model's name.")
    if known.host and "/" in name:
        raise Refusal(f"{name} is not one of {known.title}'s names. Choose “{PROVIDERS['other'].title}”.")
    if known.prefix and not (known.host or api_base):
        raise Refusal("Give the address of the model's server.")
    if not service_of(known.prefix + name, api_base):
        raise Refusal(unknown_service(name))
    return known.prefix + name


def ollama_address() -> str:
    """OLLAMA_HOST is also where the server listens, and Ollama reads it so."""
    setting = os.environ.get("OLLAMA_HOST", "").strip(" \"'")
    scheme, _, rest = setting.rpartition("://")
    try:
        parts = urlsplit(f"//[{rest}]" if rest.count(":") > 1 and "[" not in rest else f"//{rest}")
        port = parts.port or (None if scheme else _OLLAMA_PORT)
    except ValueError:
        return f"http://localhost:{_OLLAMA_PORT}"
    host = "localhost" if parts.hostname in (None, "0.0.0.0", "::") else str(parts.hostname)
    authority = (f"[{host}]" if ":" in host else host) + (f":{port}" if port else "")
    return f"{scheme or 'http'}://{authority}{parts.path.rstrip('/')}"


def address_of(model: str, api_base: str | None) -> str | None:
    """None where it is the provider's own. litellm is given this address, so what is shown is what is used."""
    service = (service_of(model, api_base) or "").removesuffix("_chat")
    variables = [f"{service.upper()}_BASE_URL"] * (service in ("openai", "anthropic")) + [f"{service.upper()}_API_BASE"]
    fallback = f"http://localhost:{_OLLAMA_PORT}" if service == "ollama" else None
    return api_base or next(filter(None, map(os.environ.get, variables)), fallback)


def destination(model: str, api_base: str | None) -> str:
    """Where a model's text is sent, worded to follow its name."""
    if _is_relayed(model):
        return "in Ollama's cloud"
    if address := address_of(model, api_base):
        here = " on this computer" if is_on_this_computer(model, api_base) else ""
        return f"at {urlsplit(address).netloc.rpartition('@')[2]}{here}"
    service = service_of(model, api_base)
    if (known := PROVIDERS.get(service or "")) and known.host:
        return f"at {known.title} ({known.host})"
    return f"at the provider {service}" if service else "at no known provider"


def is_on_this_computer(model: str, api_base: str | None) -> bool:
    """A promise that `bounds_of` keeps."""
    return not _is_relayed(model) and names_loopback(_host(model, api_base))


def bounds_of(model: str, api_base: str | None) -> "Bounds | None":
    """The hosts that a connection for this model may reach, or None for any."""
    return names_loopback if is_on_this_computer(model, api_base) else machine_bounds()


def machine_bounds() -> "Bounds | None":
    defaults = read_defaults()[0]
    return defaults.counts_as_local if defaults.local_models_only else None


def barred_by_machine(model: str, api_base: str | None) -> str | None:
    """Why this computer's defaults keep text from this model, if they do."""
    allows = machine_bounds()
    if allows is None or (not _is_relayed(model) and allows(_host(model, api_base))):
        return None
    where = f"{'runs' if _is_relayed(model) else 'is'} {destination(model, api_base)}"
    return f"This computer is set to use only local models ({defaults_file()}), and {model} {where}."


def _is_relayed(model: str) -> bool:
    """Also through Ollama's OpenAI-compatible address."""
    return ":" in model and model.lower().endswith(("-cloud", ":cloud"))


def _host(model: str, api_base: str | None) -> str:
    return urlsplit(address_of(model, api_base) or "").hostname or ""
