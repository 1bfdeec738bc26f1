"""Which API key belongs to which model."""

from ledger.errors import Refusal
from ledger.models.names import maker_of, service_of
from ledger.workspace.secrets import forget_secret, keep_secret, locate_secret

_ADDRESS_VARIABLES = {"reader": "RECLEDGER_API_KEY", "judge": "RECLEDGER_JUDGE_API_KEY"}
_SAME_PROVIDER = {"ollama_chat": "ollama", "azure": "openai", "text-completion-openai": "openai"}


def provider_of(model: str) -> str:
    """Whose model it is, so that a judge can be another's."""
    if "/" in model:
        return _SAME_PROVIDER.get(model.split("/")[0], model.split("/")[0])
    return "rules" if model == "rules" else maker_of(model) or "openai"


def key_variable(model: str, api_base: str | None, role: str = "reader") -> str:
    """A provider's own key is never sent to another address, so an address has a variable of its own."""
    return _ADDRESS_VARIABLES[role] if api_base else f"{_account(model, None).upper()}_API_KEY"


def find_key(model: str, api_base: str | None, role: str = "reader") -> str | None:
    return locate_key(model, api_base, role)[0]


def locate_key(model: str, api_base: str | None, role: str = "reader") -> tuple[str | None, str]:
    """The key, and where it is kept, in words."""
    return locate_secret(_account(model, api_base), key_variable(model, api_base, role))


def save_key(model: str, api_base: str | None, key: str) -> bool:
    """Use this key from now on. False if there is no keyring, so that it lasts only as long as the window."""
    key = key.strip()
    if not (key and key.isascii() and key.isprintable()) or " " in key:
        raise Refusal("That is not a key: it holds spaces or unusual characters. Copy it again.")
    return keep_secret(_account(model, api_base), key)


def forget_key(model: str, api_base: str | None) -> None:
    forget_secret(_account(model, api_base))


def _account(model: str, api_base: str | None) -> str:
    return api_base or service_of(model, None) or model
