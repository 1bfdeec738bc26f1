"""Threads, rows' interests by kind, the catalogue's revisions, and an index of the rows' words."""

import sqlalchemy as sa
from alembic import op

from ledger.workspace.store.words import indexed

revision = "0006"
down_revision = "0005"

_MARKS = {"affiliate_link": 1, "sponsored_label": 2, "vendor_author": 4, "sells_it": 8, "hands_on": 32}
_LISTED = (
    *("in_force", "id", "page_id", "product_id", "category_id", "use_id", "job_id", "reviewer_id", "stance"),
    *("top_pick", "rank", "date", "marks", "interest", "award", "checked_by"),
)
_WORDS = {"disclosed": "disclosed", "declares_none": "declares none"}


def upgrade() -> None:
    op.add_column("page", sa.Column("is_thread", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("name", sa.Column("is_chosen", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("name", sa.Column("distinct_from", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("name", sa.Column("revision", sa.Integer(), nullable=False, server_default="0"))
    op.execute("UPDATE name SET revision = 1 WHERE alias_of IS NOT NULL OR board IS NOT NULL")
    op.add_column("ledger_row", sa.Column("marks", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("ledger_row", sa.Column("first_checked_at", sa.DateTime(timezone=True)))
    signals = (
        f"""CASE WHEN CAST(signals AS TEXT) LIKE '%"kind": "{kind}"%' THEN {bit} ELSE 0 END"""
        for kind, bit in _MARKS.items()
    )
    op.execute(
        f"UPDATE ledger_row SET marks = CASE WHEN interest = 'disclosed' THEN 16 ELSE 0 END + {' + '.join(signals)}, "
        "first_checked_at = (SELECT first.checked_at FROM ledger_row AS first WHERE first.id = ledger_row.first_id)"
    )
    _cut_into_words()
    op.create_index("ix_ledger_row_listed", "ledger_row", list(_LISTED))
    if op.get_bind().dialect.name == "postgresql":
        op.execute("CREATE INDEX row_words ON row_text USING gin (array_to_tsvector(string_to_array(text, ' ')))")
        return
    op.execute("CREATE VIRTUAL TABLE row_words USING fts5(text, content='', detail=none, tokenize=ascii)")
    op.execute("INSERT INTO row_words (rowid, text) SELECT row_id, text FROM row_text")
    op.execute(
        "CREATE TRIGGER row_text_indexed AFTER INSERT ON row_text "
        "BEGIN INSERT INTO row_words (rowid, text) VALUES (new.row_id, new.text); END"
    )


def _cut_into_words() -> None:
    """An earlier release left some fields out of a row's text."""
    query = sa.text(
        "SELECT r.id, r.signals, r.interest, r.top_pick, t.text, r.stance, r.disclosure, r.date, r.checked_by, "
        "p.url, p.title FROM ledger_row r JOIN row_text t ON t.row_id = r.id JOIN page p ON p.id = r.page_id "
        "WHERE r.id > :after ORDER BY r.id LIMIT 1000"
    ).columns(signals=sa.JSON)
    connection, after = op.get_bind(), 0
    while rows := connection.execute(query, {"after": after}).all():
        texts = []
        for after, signals, interest, top_pick, *said in rows:
            said += [_WORDS.get(interest), "top pick" * top_pick, *(signal["text"] for signal in signals)]
            texts.append({"id": after, "text": indexed(filter(None, said))})
        connection.execute(sa.text("UPDATE row_text SET text = :text WHERE row_id = :id"), texts)
