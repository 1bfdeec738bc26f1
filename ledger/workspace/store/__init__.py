"""The database: tables, transactions, migrations and the decision log."""
