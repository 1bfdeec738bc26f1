"""The database: tables, transactions, migrations and the decision log."""

# Whoever sees one table's metadata must see them all: a backup or a copy goes by it.
from ledger.store import answer_tables as answer_tables
