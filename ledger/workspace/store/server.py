"""Makes a team's database on a PostgreSQL server, with its roles and logins. Safe to repeat."""

import re
import secrets
from collections.abc import Mapping
from typing import Any, Literal, cast

from psycopg import Connection as Driver
from psycopg import sql
from sqlalchemy import URL, Connection, text

from ledger.errors import Refusal
from ledger.workspace.store import roles
from ledger.workspace.store.database import Database
from ledger.workspace.store.engines import make_engine
from ledger.workspace.store.trouble import explained

Role = Literal["keeper", "checker", "none"]

_DATABASE_NAME = re.compile(r"[a-z][a-z0-9_]{0,49}")
_LOGIN = re.compile(r"(?!pg_)\w[\w.@-]*")
_LONGEST_LOGIN = 63  # bytes; PostgreSQL cuts a longer one short without a word


def set_up(url: URL, logins: Mapping[str, Role]) -> dict[str, str]:
    """`url` holds an administrator's login and the database to make. Returns each new login's password."""
    name = url.database or ""
    if not _DATABASE_NAME.fullmatch(name):
        raise Refusal("The database's name must be lower-case letters, digits and _, and start with a letter.")
    for login in logins:
        if not _LOGIN.fullmatch(login) or len(login.encode()) > _LONGEST_LOGIN:
            raise Refusal(f"“{login}” cannot be a login: use up to 63 letters, digits and . @ - _")
    engine = make_engine(url.set(database="postgres"), writes=True)
    try:
        with explained(), engine.execution_options(isolation_level="AUTOCOMMIT").connect() as connection:
            _make_database(connection, name)
        with Database(url) as database, database.exclusively() as connection:
            roles.grant_to_checkers(connection)
            # Last, and in one transaction: no login is left behind whose password nobody has seen.
            made = {login: _admit(connection, name, login, role) for login, role in logins.items()}
    finally:
        engine.dispose()
    return {login: password for login, password in made.items() if password}


def _make_database(connection: Connection, name: str) -> None:
    able = "SELECT rolsuper OR (rolcreaterole AND rolcreatedb) FROM pg_roles WHERE rolname = session_user"
    if not connection.exec_driver_sql(able).scalar():
        raise Refusal("Setting up needs a login that may create databases and roles, such as postgres.")
    keepers, checkers = roles.keepers_of(name), roles.checkers_of(name)
    owned = text("SELECT pg_get_userbyid(datdba) FROM pg_database WHERE datname = :name")
    owner = connection.execute(owned, {"name": name}).scalar()
    if owner not in (None, keepers):
        raise Refusal(f"The server has a database called {name} that is not recledger's. Choose another name.")
    for group in (keepers, checkers):
        if not _has_role(connection, group):
            _run(connection, "CREATE ROLE {} NOLOGIN", group)
    _run(connection, "GRANT {} TO SESSION_USER", keepers)
    if owner is None:
        _run(connection, "CREATE DATABASE {} OWNER {} TEMPLATE template0 ENCODING 'UTF8'", name, keepers)
    _run(connection, "REVOKE ALL ON DATABASE {} FROM PUBLIC", name)
    _run(connection, "GRANT CONNECT ON DATABASE {} TO {}", name, checkers)


def _admit(connection: Connection, name: str, login: str, role: Role) -> str | None:
    password = None
    if not _has_role(connection, login):
        if role == "none":
            raise Refusal(f"The server has no login called {login}.")
        password = secrets.token_urlsafe(18)
        driver = cast(Driver[Any], connection.connection.driver_connection)
        # Hashed here, so that the password reaches neither the wire nor the server's log.
        hashed = driver.pgconn.encrypt_password(password.encode(), login.encode(), b"scram-sha-256").decode()
        _run(connection, "CREATE ROLE {} LOGIN PASSWORD {}", login, sql.Literal(hashed))
    for kind, group in (("keeper", roles.keepers_of(name)), ("checker", roles.checkers_of(name))):
        _run(connection, "GRANT {} TO {}" if kind == role else "REVOKE {} FROM {}", group, login)
    return password


def _has_role(connection: Connection, role: str) -> bool:
    return bool(connection.execute(text("SELECT 1 FROM pg_roles WHERE rolname = :role"), {"role": role}).first())


def _run(connection: Connection, statement: str, *parts: str | sql.Literal) -> None:
    """These statements take no parameters, so psycopg quotes the names."""
    composed = sql.SQL(statement).format(*(sql.Identifier(p) if isinstance(p, str) else p for p in parts))
    connection.exec_driver_sql(composed.as_string().replace("%", "%%"))
