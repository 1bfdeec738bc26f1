"""Which PostgreSQL server this workstation uses for a workspace, if any."""

import os
from pathlib import Path
from typing import Literal, Self
from urllib.parse import parse_qsl, unquote, urlsplit

from pydantic import BaseModel, Field, ValidationError
from sqlalchemy import URL

from allowlist.addresses import names_loopback
from core.files.faults import validation_faults
from core.files.held import patiently
from core.files.text import write_atomically
from core.files.toml import read_toml
from ledger.errors import Refusal
from ledger.workspace.folders import find_private_folder, private_folder
from ledger.workspace.secrets import locate_secret
from ledger.workspace.store.trouble import Unreachable

SERVER = "database.toml"
PASSWORD_VARIABLE = "RECLEDGER_DATABASE_PASSWORD"
_EXAMPLE = "postgresql://LOGIN@HOST:5432/DATABASE"

Tls = Literal["verify-full", "require", "disable"]

TLS_WORDS: dict[Tls, str] = {
    "verify-full": "Encrypted, and the server's certificate is checked",
    "require": "Encrypted, with no check of who answers",
    "disable": "Not encrypted",
}


class Server(BaseModel):
    host: str = Field(min_length=1)
    port: int = Field(default=5432, ge=1, le=65535)
    database: str = Field(min_length=1)
    login: str = Field(min_length=1)
    tls: Tls = "verify-full"
    certificate: str | None = None  # a PEM file with the authority that signed the server's

    @classmethod
    def of(cls, **fields: object) -> Self:
        try:
            return cls.model_validate({name: value for name, value in fields.items() if value not in ("", None)})
        except ValidationError as error:
            faults = validation_faults(error, SERVER, lambda _: None)
            raise Refusal(" ".join(f"The {fault.field} {fault.message}." for fault in faults)) from None

    @classmethod
    def parse(cls, address: str) -> Self:
        try:
            parts = urlsplit(address)
            host, port = parts.hostname or "", parts.port
        except ValueError:
            raise Refusal(f"A server's address looks like {_EXAMPLE}.") from None
        if parts.password:
            raise Refusal(f"Leave the password out of the address, and put it in {PASSWORD_VARIABLE}.")
        options = dict(parse_qsl(parts.query))
        if parts.scheme not in ("postgresql", "postgres") or options.keys() - {"sslmode", "sslrootcert"}:
            raise Refusal(f"A server's address looks like {_EXAMPLE}, with sslmode and sslrootcert as its options.")
        tls = options.get("sslmode", "disable" if names_loopback(host) else None)
        named = {"database": unquote(parts.path.strip("/")), "login": unquote(parts.username or "")}
        return cls.of(host=host, port=port, **named, tls=tls, certificate=options.get("sslrootcert"))

    @property
    def place(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{host}:{self.port}/{self.database}"

    @property
    def account(self) -> str:
        """Its password's name in the keyring."""
        return f"postgresql://{self.login}@{self.place}"

    def url(self, password: str | None = None) -> URL:
        password = password or locate_secret(self.account, PASSWORD_VARIABLE)[0]
        query: dict[str, str] = {"sslmode": self.tls}
        if self.tls == "verify-full":
            query["sslrootcert"] = self.certificate or _trusted_certificates()
        return URL.create("postgresql+psycopg", self.login, password, self.host, self.port, self.database, query)


def read_server(root: Path) -> Server | None:
    """A broken file is refused: falling back on this computer's own database would split the team's work."""
    folder = find_private_folder(root)
    if not (folder / SERVER).exists():
        return None
    server, faults = read_toml(folder, SERVER, Server)
    if server is None:
        raise Unreachable(f"The settings for the team's database need repair. {faults[0]}")
    return server


def save_server(root: Path, server: Server | None) -> None:
    import tomlkit

    file = private_folder(root) / SERVER
    if server:
        write_atomically(file, tomlkit.dumps(server.model_dump(exclude_none=True)))
    else:
        patiently(file.unlink, missing_ok=True)


def _trusted_certificates() -> str:
    import ssl

    import certifi

    return os.environ.get("SSL_CERT_FILE") or ssl.get_default_verify_paths().cafile or certifi.where()
