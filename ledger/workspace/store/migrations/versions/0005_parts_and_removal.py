"""Articles in several parts, linked stylesheets, sitemaps, and pages that were removed."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("page", sa.Column("missing", sa.String(), nullable=True))
    op.add_column("page", sa.Column("removed", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.create_index("ix_page_removed", "page", ["removed"])
    for table, name in (("capture", "parts"), ("capture", "stylesheets"), ("feed", "passed_over")):
        op.add_column(table, sa.Column(name, sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("feed", sa.Column("search", sa.JSON(), nullable=False, server_default="{}"))
    # An answer of "not modified" would keep an article's further parts from ever being found.
    op.execute("UPDATE page SET etag = NULL, last_modified = NULL")
