"""Rows get a category, a use, an award, a rank, drawbacks and a condition. Older ones keep their job."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    for table in ("proposal", "ledger_row"):
        for name in ("category", "use", "award", "condition"):
            op.add_column(table, sa.Column(name, sa.String()))
        op.add_column(table, sa.Column("rank", sa.Integer()))
        op.add_column(table, sa.Column("top_pick", sa.Boolean(), nullable=False, server_default=sa.false()))
        op.add_column(table, sa.Column("drawbacks", sa.JSON(), nullable=False, server_default="[]"))
    for table, name in (("proposal", "reviewer"), ("proposal", "date"), ("page", "category")):
        op.add_column(table, sa.Column(name, sa.String()))
    for name in ("category_id", "use_id"):  # in SQL, since Alembic would rebuild the table on SQLite
        op.execute(
            f"ALTER TABLE ledger_row ADD COLUMN {name} INTEGER CONSTRAINT fk_ledger_row_{name} REFERENCES name (id)"
        )
        op.create_index(f"ix_ledger_row_{name}_in_force", "ledger_row", [name, "in_force"])
