"""Defaults for everyone on this computer, from a file that whoever looks after it puts in place."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict

from allowlist.addresses import names_loopback
from core.files.faults import Fault
from core.files.text import write_atomically
from core.files.toml import read_toml
from ledger.workspace.preferences import home

_FOLDERS = {
    "win32": Path(os.environ.get("PROGRAMDATA", "C:/ProgramData")) / "recledger",
    "darwin": Path("/Library/Application Support/recledger"),
}


class Defaults(BaseModel):
    model_config = ConfigDict(extra="forbid")  # a misspelt local_models_only must not pass in silence

    model: str | None = None
    api_base: str | None = None
    proxy: str | None = None
    no_proxy: list[str] = []
    certificates: str | None = None
    local_models_only: bool = False
    local_hosts: list[str] = []

    def counts_as_local(self, host: str) -> bool:
        listed = [*self.local_hosts, urlsplit(self.api_base or "").hostname or ""]
        return bool(host) and (names_loopback(host) or host in map(str.lower, listed))


def defaults_file() -> Path:
    standard = _FOLDERS.get(sys.platform, Path("/etc/recledger")) / "defaults.toml"
    return standard if standard.exists() else Path(os.environ.get("RECLEDGER_DEFAULTS") or standard)


def read_defaults() -> tuple[Defaults, list[Fault]]:
    """While the file is broken no text leaves the computer, since that may be what it asks."""
    file = defaults_file()
    if not file.exists():
        return Defaults(), []
    defaults, faults = read_toml(Path(), str(file), Defaults)
    if defaults and defaults.certificates and not Path(defaults.certificates).is_file():
        faults = [Fault(str(file), None, "certificates", "no such file")]
    return defaults or Defaults(local_models_only=True), faults


def apply_network_defaults() -> None:
    """Through the environment, which the fetcher, litellm and child processes all obey. A person's own wins."""
    defaults, _ = read_defaults()
    if defaults.proxy and not any(name.lower() in ("http_proxy", "https_proxy", "all_proxy") for name in os.environ):
        os.environ["HTTP_PROXY"] = os.environ["HTTPS_PROXY"] = defaults.proxy
        direct = ["localhost", "127.0.0.1", "::1", *defaults.no_proxy, *defaults.local_hosts]
        os.environ["NO_PROXY"] = os.environ["no_proxy"] = ",".join(direct)
    if defaults.certificates and "SSL_CERT_FILE" not in os.environ:
        with suppress(OSError):  # it is listed among the faults
            os.environ["SSL_CERT_FILE"] = str(_with_public_authorities(Path(defaults.certificates)))


def _with_public_authorities(own: Path) -> Path:
    import certifi

    bundle, content = home() / "certificates.pem", Path(certifi.where()).read_bytes() + b"\n" + own.read_bytes()
    if not bundle.exists() or bundle.read_bytes() != content:
        write_atomically(bundle, content)
    return bundle
