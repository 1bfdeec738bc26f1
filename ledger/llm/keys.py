"""API keys. They live in the environment or the system keyring, and nowhere else."""

import os

from ledger.errors import Refusal

_SERVICE = "recledger"
ADDRESS_VARIABLE = "RECLEDGER_API_KEY"


def provider_of(model: str) -> str:
    """The provider's name, without loading litellm."""
    if "/" in model:
        return model.split("/")[0]
    prefixes = {"claude": "anthropic", "gemini": "gemini"}
    return next((provider for prefix, provider in prefixes.items() if model.startswith(prefix)), "openai")


def key_variable(model: str, api_base: str | None) -> str:
    """A provider's own key is never sent to another address, so an address has a variable of its own."""
    return ADDRESS_VARIABLE if api_base else f"{provider_of(model).upper()}_API_KEY"


def find_key(model: str, api_base: str | None) -> str | None:
    if key := os.environ.get(key_variable(model, api_base), "").strip():
        return key
    import keyring

    try:
        return keyring.get_password(_SERVICE, _account(model, api_base))
    except keyring.errors.KeyringError:
        return None


def save_key(model: str, api_base: str | None, key: str) -> None:
    """Store a key; an empty one removes it."""
    import keyring

    key = key.strip()
    if not (key.isascii() and key.isprintable()) or " " in key:
        raise Refusal("That is not a key: it holds spaces or unusual characters. Copy it again.")
    try:
        if key:
            keyring.set_password(_SERVICE, _account(model, api_base), key)
        elif keyring.get_password(_SERVICE, _account(model, api_base)):
            keyring.delete_password(_SERVICE, _account(model, api_base))
    except keyring.errors.KeyringError as error:
        raise Refusal(
            "The key was not saved: this computer has no keyring, or it is locked. "
            f"recledger also takes the key from the environment variable {key_variable(model, api_base)}."
        ) from error


def _account(model: str, api_base: str | None) -> str:
    return api_base or provider_of(model)
