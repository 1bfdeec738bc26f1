"""Keys and passwords. They live in the system keyring or the environment, and nowhere else."""

import hashlib
import os
from contextlib import suppress

_SERVICE = "recledger"
# Backends pass on their system's own errors: Windows in a session without a logon vault, D-Bus without a desktop.
_KeyringTrouble = Exception


def locate_secret(account: str, variable: str) -> tuple[str | None, str]:
    """The secret, and where it is kept, in words."""
    if secret := os.environ.get(_held(account)):
        return secret, "held until the window closes"
    if secret := os.environ.get(variable, "").strip():
        return secret, f"taken from {variable}"
    import keyring

    try:
        return keyring.get_password(_SERVICE, account), "kept in this computer's keyring"
    except _KeyringTrouble:
        return None, ""


def keep_secret(account: str, secret: str) -> bool:
    """Use this one from now on. False if there is no keyring: then only processes started by this one get it."""
    import keyring

    os.environ[_held(account)] = secret  # it must also win over a variable that holds an older one
    try:
        keyring.set_password(_SERVICE, account, secret)
    except _KeyringTrouble:
        return False
    return True


def forget_secret(account: str) -> None:
    import keyring

    os.environ.pop(_held(account), None)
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
