"""Keys and passwords. They live in the system keyring, the environment or memory, and nowhere else."""

import hashlib
import os
from contextlib import suppress

_SERVICE = "recledger"
# Backends pass on their system's own errors: Windows in a session without a logon vault, D-Bus without a desktop.
_KeyringTrouble = Exception
# Not in this process's environment, which a browser or file manager that it opens would inherit.
_entered: dict[str, str] = {}


def environment_with_secrets() -> dict[str, str]:
    """For this program's own helpers."""
    return {**os.environ, **_entered}


def locate_secret(account: str, variable: str) -> tuple[str | None, str]:
    """The secret, and where it is kept, in words."""
    if secret := environment_with_secrets().get(_held(account)):
        return secret, "held until the window closes"
    if secret := os.environ.get(variable, "").strip():
        return secret, f"taken from {variable}"
    import keyring

    try:
        return keyring.get_password(_SERVICE, account), "kept in this computer's keyring"
    except _KeyringTrouble:
        return None, ""


def keep_secret(account: str, secret: str) -> bool:
    """Use this one from now on. False if there is no keyring: then only this process and its helpers get it."""
    import keyring

    _entered[_held(account)] = secret  # it must also win over a variable that holds an older one
    try:
        keyring.set_password(_SERVICE, account, secret)
    except _KeyringTrouble:
        return False
    return True


def forget_secret(account: str) -> None:
    import keyring

    _entered.pop(_held(account), None)
    with suppress(_KeyringTrouble):
        keyring.delete_password(_SERVICE, account)


def keyring_name() -> str | None:
    """None where there is none, or it is locked."""
    import keyring

    try:
        keyring.get_password(_SERVICE, "a check that the keyring answers")
    except _KeyringTrouble:
        return None
    return str(keyring.get_keyring().name)


def _held(account: str) -> str:
    return f"RECLEDGER_HELD_{hashlib.sha256(account.encode()).hexdigest()[:16].upper()}"
