"""What a PostgreSQL login may do. Keepers own the database; checkers add to it, and change only states."""

from sqlalchemy import Connection, inspect, text

_NEVER_ADDED_TO = ("alembic_version", "pulse")
_PASSING = ("job", "feed", "page_lease", "resting_lane")  # nothing in these is a record of anything
# For a table that is not listed, every column may change.
_CHANGING_COLUMNS: dict[str, tuple[str, ...]] = {
    "alembic_version": (),
    "body": (),
    "decision": (),
    "row_text": (),
    "proposal_run": (),
    "capture": ("extracted_at", "extracted_by", "era_id", "second_opinion", "document"),
    "ledger_row": ("in_force", "ended", "first_id", "revision"),
    "note": ("stands",),
    "pulse": ("revision",),
}


def keepers_of(database: str) -> str:
    return f"{database}_keepers"


def checkers_of(database: str) -> str:
    return f"{database}_checkers"


def act_as_keepers(connection: Connection) -> None:
    """So that what one keeper makes belongs to all of them. A database without our roles is left as it is."""
    if _exists(connection, keepers := keepers_of(_name(connection))):
        connection.execute(text("SELECT set_config('role', :role, true)"), {"role": keepers})


def is_keeper(connection: Connection) -> bool:
    """True on SQLite too: whoever can write the file can do anything to it."""
    if connection.dialect.name == "sqlite":
        return True
    owned = "SELECT pg_has_role(relowner, 'USAGE') FROM pg_class WHERE oid = to_regclass('decision')"
    return connection.exec_driver_sql(owned).scalar() is not False


def grant_to_checkers(connection: Connection) -> None:
    if not _exists(connection, checkers := checkers_of(_name(connection))):
        return
    quoted = connection.dialect.identifier_preparer.quote_identifier
    grants = ["USAGE ON ALL SEQUENCES IN SCHEMA public"]
    for table in inspect(connection).get_table_names():
        rights = ["SELECT"] + ["INSERT"] * (table not in _NEVER_ADDED_TO) + ["DELETE"] * (table in _PASSING)
        if (columns := _CHANGING_COLUMNS.get(table)) is None:
            rights.append("UPDATE")
        elif present := [each["name"] for each in inspect(connection).get_columns(table) if each["name"] in columns]:
            rights.append(f"UPDATE ({', '.join(present)})")
        grants.append(f"{', '.join(rights)} ON {quoted(table)}")
    for grant in grants:
        connection.exec_driver_sql(f"GRANT {grant} TO {quoted(checkers)}")


def _name(connection: Connection) -> str:
    return str(connection.exec_driver_sql("SELECT current_database()").scalar_one())


def _exists(connection: Connection, role: str) -> bool:
    return bool(connection.execute(text("SELECT 1 FROM pg_roles WHERE rolname = :role"), {"role": role}).first())
