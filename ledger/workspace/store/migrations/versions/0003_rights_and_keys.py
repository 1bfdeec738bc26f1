"""Pages keep their sources; rows get a key, a revision and their own signals."""

import hashlib
import json
from datetime import UTC

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for table, name in (("page", "sources"), ("page", "moved_from"), ("ledger_row", "signals")):
        op.add_column(table, sa.Column(name, sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("page", sa.Column("interest_changed", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("ledger_row", sa.Column("key", sa.String(), nullable=False, server_default=""))
    op.add_column("ledger_row", sa.Column("revision", sa.Integer(), nullable=False, server_default="0"))
    _give_keys()
    op.create_index("ix_ledger_row_key", "ledger_row", ["key"])
    # Nobody has decided with a signal in view, so each page that has rows is compared with them once.
    op.execute("UPDATE page SET interest_changed = true WHERE id IN (SELECT page_id FROM ledger_row WHERE in_force)")


def _give_keys() -> None:
    """The key that a clone gives the same row, when it finds it in a mirror that has none."""
    versions = sa.text(
        "SELECT first_id, url, product, job, checked_at, in_force FROM ledger_row JOIN page ON page.id = page_id"
        " ORDER BY in_force, ledger_row.id"
    ).columns(checked_at=sa.DateTime(timezone=True))
    histories = {}
    for first_id, url, product, job, at, in_force in op.get_bind().execute(versions):
        content = [url, product, job, f"{at.astimezone(UTC) if at.tzinfo else at:%Y-%m-%dT%H:%M:%SZ}"]
        # One that was withdrawn and accepted again within a second must not share the new row's key.
        histories[first_id] = content if in_force else [*content, first_id]
    keys = [
        {"first_id": first_id, "key": hashlib.sha256(json.dumps(content).encode()).hexdigest()[:32]}
        for first_id, content in histories.items()
    ]
    if keys:
        op.get_bind().execute(sa.text("UPDATE ledger_row SET key = :key WHERE first_id = :first_id"), keys)
