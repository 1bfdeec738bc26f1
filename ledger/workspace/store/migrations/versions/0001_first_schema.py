"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

APPEND_ONLY = "the decision log is append-only"


def upgrade() -> None:
    _create_tables()
    op.execute("INSERT INTO pulse (id, revision) VALUES (1, 0)")
    if op.get_bind().dialect.name == "sqlite":
        _guard_log_on_sqlite()
    else:
        _guard_log_on_postgresql()


def _guard_log_on_sqlite() -> None:
    refuse = f"BEGIN SELECT RAISE(ABORT, '{APPEND_ONLY}'); END"
    op.execute(f"CREATE TRIGGER decision_no_update BEFORE UPDATE ON decision {refuse}")
    op.execute(f"CREATE TRIGGER decision_no_delete BEFORE DELETE ON decision {refuse}")
    # INSERT OR REPLACE deletes what it collides with, and fires no delete trigger.
    collides = "id = NEW.id OR previous_hash = NEW.previous_hash OR undoes = NEW.undoes"
    op.execute(
        "CREATE TRIGGER decision_no_replace BEFORE INSERT ON decision "
        f"WHEN EXISTS (SELECT 1 FROM decision WHERE {collides}) {refuse}"
    )


def _guard_log_on_postgresql() -> None:
    op.execute(
        "CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS "
        f"$$ BEGIN RAISE EXCEPTION '{APPEND_ONLY}' USING ERRCODE = 'integrity_constraint_violation'; END $$"
    )
    op.execute(
        "CREATE TRIGGER decision_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON decision "
        "FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()"
    )
    op.execute(
        "CREATE FUNCTION refuse_other_login() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
        "IF NEW.login IS DISTINCT FROM session_user::text THEN RAISE EXCEPTION "
        "'a decision must name the login that makes it' USING ERRCODE = 'integrity_constraint_violation'; END IF; "
        "RETURN NEW; END $$"
    )
    op.execute(
        "CREATE TRIGGER decision_own_login BEFORE INSERT ON decision FOR EACH ROW EXECUTE FUNCTION refuse_other_login()"
    )


def _create_tables() -> None:
    op.create_table(
        "body",
        sa.Column("sha256", sa.String(), nullable=False),
        sa.Column("compressed", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("sha256", name="pk_body"),
    )
    op.create_table(
        "canary_day",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("day", sa.String(), nullable=False),
        sa.Column("model", sa.String(), nullable=False),
        sa.Column("api_base", sa.String()),
        sa.Column("task", sa.String(), nullable=False),
        sa.Column("failures", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_canary_day"),
    )
    op.create_index("ix_canary_day_day", "canary_day", ["day"])
    op.create_table(
        "era",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("model", sa.String(), nullable=False),
        sa.Column("api_base", sa.String()),
        sa.Column("since", sa.DateTime(timezone=True), nullable=False),
        sa.Column("change", sa.String()),
        sa.Column("version", sa.String()),
        sa.Column("behaviour", sa.String()),
        sa.PrimaryKeyConstraint("id", name="pk_era"),
    )
    op.create_index("ix_era_model", "era", ["model"])
    op.create_table(
        "feed",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("url", sa.String(), nullable=False),
        sa.Column("title", sa.String()),
        sa.Column("checked_at", sa.DateTime(timezone=True)),
        sa.Column("problem", sa.String()),
        sa.PrimaryKeyConstraint("id", name="pk_feed"),
        sa.UniqueConstraint("url", name="uq_feed_url"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "job",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("subject", sa.Integer(), nullable=False),
        sa.Column("lane", sa.String()),
        sa.Column("options", sa.JSON(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("interruptions", sa.Integer(), nullable=False),
        sa.Column("not_before", sa.DateTime(timezone=True)),
        sa.Column("station", sa.String(), nullable=False),
        sa.Column("models", sa.String()),
        sa.Column("worker", sa.String()),
        sa.Column("lease_until", sa.DateTime(timezone=True)),
        sa.PrimaryKeyConstraint("id", name="pk_job"),
        sa.UniqueConstraint("kind", "subject", name="uq_job_kind_subject"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_job_lane", "job", ["lane"])
    op.create_index("ix_job_worker", "job", ["worker"])
    op.create_table(
        "name",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("spelling", sa.String(), nullable=False),
        sa.Column("alias_of", sa.Integer()),
        sa.Column("board", sa.String()),
        sa.ForeignKeyConstraint(["alias_of"], ["name.id"], name="fk_name_alias_of"),
        sa.PrimaryKeyConstraint("id", name="pk_name"),
        sa.UniqueConstraint("kind", "key", name="uq_name_kind_key"),
    )
    op.create_index("ix_name_alias_of", "name", ["alias_of"])
    op.create_table(
        "page",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("url", sa.String(), nullable=False),
        sa.Column("address", sa.String(), nullable=False),
        sa.Column("source", sa.String()),
        sa.Column("saved", sa.Boolean(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("problem", sa.String()),
        sa.Column("added_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("fetched_at", sa.DateTime(timezone=True)),
        sa.Column("etag", sa.String()),
        sa.Column("last_modified", sa.String()),
        sa.Column("capture_id", sa.Integer()),
        sa.Column("signed_off_by", sa.String()),
        sa.Column("title", sa.String()),
        sa.Column("reviewer", sa.String()),
        sa.Column("date", sa.String()),
        sa.Column("interest", sa.String(), nullable=False),
        sa.Column("disclosure", sa.String()),
        sa.Column("corrected", sa.JSON(), nullable=False),
        sa.Column("signals", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_page"),
        sa.UniqueConstraint("address", name="uq_page_address"),
    )
    op.create_index("ix_page_status", "page", ["status"])
    op.create_table(
        "pulse",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("moved_to", sa.String()),
        sa.PrimaryKeyConstraint("id", name="pk_pulse"),
    )
    op.create_table(
        "trial",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("settings", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_trial"),
    )
    op.create_table(
        "capture",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("page_id", sa.Integer(), nullable=False),
        sa.Column("sha256", sa.String(), nullable=False),
        sa.Column("captured_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("saved", sa.Boolean(), nullable=False),
        sa.Column("final_url", sa.String(), nullable=False),
        sa.Column("headers", sa.JSON(), nullable=False),
        sa.Column("redirects", sa.JSON(), nullable=False),
        sa.Column("extracted_at", sa.DateTime(timezone=True)),
        sa.Column("extracted_by", sa.String()),
        sa.Column("era_id", sa.Integer()),
        sa.Column("second_opinion", sa.JSON(), nullable=False),
        sa.Column("document", sa.String()),
        sa.ForeignKeyConstraint(["era_id"], ["era.id"], name="fk_capture_era_id"),
        sa.ForeignKeyConstraint(["page_id"], ["page.id"], name="fk_capture_page_id"),
        sa.ForeignKeyConstraint(["sha256"], ["body.sha256"], name="fk_capture_sha256"),
        sa.PrimaryKeyConstraint("id", name="pk_capture"),
    )
    op.create_index("ix_capture_page_id", "capture", ["page_id"])
    op.create_table(
        "proposal",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("page_id", sa.Integer(), nullable=False),
        sa.Column("capture_id", sa.Integer(), nullable=False),
        sa.Column("product", sa.String(), nullable=False),
        sa.Column("job", sa.String(), nullable=False),
        sa.Column("stance", sa.String(), nullable=False),
        sa.Column("model", sa.String()),
        sa.Column("reasons", sa.JSON(), nullable=False),
        sa.Column("evidence", sa.JSON(), nullable=False),
        sa.Column("state", sa.String(), nullable=False),
        sa.Column("warnings", sa.JSON(), nullable=False),
        sa.Column("risk", sa.Integer(), nullable=False),
        sa.Column("disputed", sa.Boolean(), nullable=False),
        sa.Column("era_id", sa.Integer()),
        sa.Column("search_text", sa.String(), nullable=False),
        sa.Column("change", sa.String()),
        sa.Column("row_id", sa.Integer()),
        sa.Column("edited", sa.Boolean(), nullable=False),
        sa.Column("reject_reason", sa.String()),
        sa.ForeignKeyConstraint(["capture_id"], ["capture.id"], name="fk_proposal_capture_id"),
        sa.ForeignKeyConstraint(["era_id"], ["era.id"], name="fk_proposal_era_id"),
        sa.ForeignKeyConstraint(["page_id"], ["page.id"], name="fk_proposal_page_id"),
        sa.PrimaryKeyConstraint("id", name="pk_proposal"),
    )
    op.create_index("ix_proposal_page_id_state", "proposal", ["page_id", "state"])
    op.create_index(
        "ix_proposal_state_page_id_risk_change_search_text",
        "proposal",
        ["state", "page_id", "risk", "change", "search_text"],
    )
    op.create_table(
        "replay",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("trial_id", sa.Integer(), nullable=False),
        sa.Column("page_id", sa.Integer(), nullable=False),
        sa.Column("capture_id", sa.Integer(), nullable=False),
        sa.Column("era_id", sa.Integer()),
        sa.Column("seconds", sa.Float()),
        sa.Column("problem", sa.String()),
        sa.Column("right", sa.JSON(), nullable=False),
        sa.Column("wrong", sa.JSON(), nullable=False),
        sa.Column("missed", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["capture_id"], ["capture.id"], name="fk_replay_capture_id"),
        sa.ForeignKeyConstraint(["era_id"], ["era.id"], name="fk_replay_era_id"),
        sa.ForeignKeyConstraint(["page_id"], ["page.id"], name="fk_replay_page_id"),
        sa.ForeignKeyConstraint(["trial_id"], ["trial.id"], name="fk_replay_trial_id"),
        sa.PrimaryKeyConstraint("id", name="pk_replay"),
    )
    op.create_index("ix_replay_trial_id", "replay", ["trial_id"])
    op.create_table(
        "run",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("purpose", sa.String(), nullable=False),
        sa.Column("trial_id", sa.Integer()),
        sa.Column("capture_id", sa.Integer()),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("seconds", sa.Float()),
        sa.Column("model", sa.String(), nullable=False),
        sa.Column("api_base", sa.String()),
        sa.Column("answered_by", sa.String()),
        sa.Column("response_id", sa.String()),
        sa.Column("prompt_version", sa.String(), nullable=False),
        sa.Column("request_hash", sa.String(), nullable=False),
        sa.Column("outcome", sa.String(), nullable=False),
        sa.Column("problem", sa.String()),
        sa.Column("input_tokens", sa.Integer(), nullable=False),
        sa.Column("output_tokens", sa.Integer(), nullable=False),
        sa.Column("microdollars", sa.BigInteger()),
        sa.Column("dropped", sa.JSON(), nullable=False),
        sa.Column("messages", sa.JSON(), nullable=False),
        sa.Column("reply", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["capture_id"], ["capture.id"], name="fk_run_capture_id"),
        sa.ForeignKeyConstraint(["trial_id"], ["trial.id"], name="fk_run_trial_id"),
        sa.PrimaryKeyConstraint("id", name="pk_run"),
    )
    op.create_index("ix_run_capture_id", "run", ["capture_id"])
    op.create_index("ix_run_started_at", "run", ["started_at"])
    op.create_index("ix_run_trial_id", "run", ["trial_id"])
    op.create_table(
        "decision",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("at", sa.String(), nullable=False),
        sa.Column("checker", sa.String(), nullable=False),
        sa.Column("login", sa.String()),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("summary", sa.String(), nullable=False),
        sa.Column("page_id", sa.Integer()),
        sa.Column("proposal_id", sa.Integer()),
        sa.Column("undoes", sa.Integer()),
        sa.Column("detail", sa.String(), nullable=False),
        sa.Column("previous_hash", sa.String(), nullable=False),
        sa.Column("hash", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["page_id"], ["page.id"], name="fk_decision_page_id"),
        sa.ForeignKeyConstraint(["proposal_id"], ["proposal.id"], name="fk_decision_proposal_id"),
        sa.ForeignKeyConstraint(["undoes"], ["decision.id"], name="fk_decision_undoes"),
        sa.PrimaryKeyConstraint("id", name="pk_decision"),
        sa.UniqueConstraint("previous_hash", name="uq_decision_previous_hash"),
        sa.UniqueConstraint("undoes", name="uq_decision_undoes"),
    )
    op.create_index("ix_decision_checker_id", "decision", ["checker", "id"])
    op.create_index("ix_decision_page_id", "decision", ["page_id"])
    op.create_table(
        "ledger_row",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("page_id", sa.Integer(), nullable=False),
        sa.Column("capture_id", sa.Integer(), nullable=False),
        sa.Column("product", sa.String(), nullable=False),
        sa.Column("job", sa.String(), nullable=False),
        sa.Column("stance", sa.String(), nullable=False),
        sa.Column("model", sa.String()),
        sa.Column("reasons", sa.JSON(), nullable=False),
        sa.Column("evidence", sa.JSON(), nullable=False),
        sa.Column("in_force", sa.Boolean(), nullable=False),
        sa.Column("ended", sa.String()),
        sa.Column("proposal_id", sa.Integer()),
        sa.Column("supersedes", sa.Integer()),
        sa.Column("first_id", sa.Integer(), nullable=False),
        sa.Column("product_id", sa.Integer(), nullable=False),
        sa.Column("job_id", sa.Integer()),
        sa.Column("reviewer_id", sa.Integer()),
        sa.Column("reviewer", sa.String()),
        sa.Column("date", sa.String()),
        sa.Column("interest", sa.String(), nullable=False),
        sa.Column("disclosure", sa.String()),
        sa.Column("checked_by", sa.String(), nullable=False),
        sa.Column("checked_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["capture_id"], ["capture.id"], name="fk_ledger_row_capture_id"),
        sa.ForeignKeyConstraint(["job_id"], ["name.id"], name="fk_ledger_row_job_id"),
        sa.ForeignKeyConstraint(["page_id"], ["page.id"], name="fk_ledger_row_page_id"),
        sa.ForeignKeyConstraint(["product_id"], ["name.id"], name="fk_ledger_row_product_id"),
        sa.ForeignKeyConstraint(["proposal_id"], ["proposal.id"], name="fk_ledger_row_proposal_id"),
        sa.ForeignKeyConstraint(["reviewer_id"], ["name.id"], name="fk_ledger_row_reviewer_id"),
        sa.ForeignKeyConstraint(["supersedes"], ["ledger_row.id"], name="fk_ledger_row_supersedes"),
        sa.PrimaryKeyConstraint("id", name="pk_ledger_row"),
    )
    op.create_index("ix_ledger_row_first_id", "ledger_row", ["first_id"])
    op.create_index("ix_ledger_row_in_force_id", "ledger_row", ["in_force", "id"])
    op.create_index("ix_ledger_row_job_id_in_force", "ledger_row", ["job_id", "in_force"])
    op.create_index("ix_ledger_row_page_id_in_force", "ledger_row", ["page_id", "in_force"])
    op.create_index("ix_ledger_row_product_id_in_force", "ledger_row", ["product_id", "in_force"])
    op.create_index("ix_ledger_row_proposal_id", "ledger_row", ["proposal_id"])
    op.create_index("ix_ledger_row_reviewer_id_in_force", "ledger_row", ["reviewer_id", "in_force"])
    op.create_table(
        "proposal_run",
        sa.Column("proposal_id", sa.Integer(), nullable=False),
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["proposal_id"], ["proposal.id"], name="fk_proposal_run_proposal_id"),
        sa.ForeignKeyConstraint(["run_id"], ["run.id"], name="fk_proposal_run_run_id"),
        sa.PrimaryKeyConstraint("proposal_id", "run_id", name="pk_proposal_run"),
    )
    op.create_table(
        "second_check",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("page_id", sa.Integer(), nullable=False),
        sa.Column("proposal_id", sa.Integer(), nullable=False),
        sa.Column("stands", sa.Boolean(), nullable=False),
        sa.Column("state", sa.String(), nullable=False),
        sa.Column("first_checker", sa.String(), nullable=False),
        sa.Column("first_verdict", sa.JSON(), nullable=False),
        sa.Column("second_checker", sa.String()),
        sa.Column("second_verdict", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["page_id"], ["page.id"], name="fk_second_check_page_id"),
        sa.ForeignKeyConstraint(["proposal_id"], ["proposal.id"], name="fk_second_check_proposal_id"),
        sa.PrimaryKeyConstraint("id", name="pk_second_check"),
    )
    op.create_index("ix_second_check_page_id", "second_check", ["page_id"])
    op.create_index("ix_second_check_proposal_id", "second_check", ["proposal_id"])
    op.create_index("ix_second_check_state_page_id", "second_check", ["state", "page_id"])
    op.create_table(
        "note",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("page_id", sa.Integer(), nullable=False),
        sa.Column("proposal_id", sa.Integer()),
        sa.Column("first_row_id", sa.Integer()),
        sa.Column("stands", sa.Boolean(), nullable=False),
        sa.Column("author", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["first_row_id"], ["ledger_row.id"], name="fk_note_first_row_id"),
        sa.ForeignKeyConstraint(["page_id"], ["page.id"], name="fk_note_page_id"),
        sa.ForeignKeyConstraint(["proposal_id"], ["proposal.id"], name="fk_note_proposal_id"),
        sa.PrimaryKeyConstraint("id", name="pk_note"),
    )
    op.create_index("ix_note_page_id", "note", ["page_id"])
    op.create_table(
        "recheck",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("first_row_id", sa.Integer(), nullable=False),
        sa.Column("capture_id", sa.Integer(), nullable=False),
        sa.Column("proposal_id", sa.Integer()),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("outcome", sa.String(), nullable=False),
        sa.Column("before", sa.String(), nullable=False),
        sa.Column("after", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["capture_id"], ["capture.id"], name="fk_recheck_capture_id"),
        sa.ForeignKeyConstraint(["first_row_id"], ["ledger_row.id"], name="fk_recheck_first_row_id"),
        sa.ForeignKeyConstraint(["proposal_id"], ["proposal.id"], name="fk_recheck_proposal_id"),
        sa.PrimaryKeyConstraint("id", name="pk_recheck"),
    )
    op.create_index("ix_recheck_first_row_id", "recheck", ["first_row_id"])
    op.create_index("ix_recheck_proposal_id", "recheck", ["proposal_id"])
    op.create_table(
        "row_text",
        sa.Column("row_id", sa.Integer(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["row_id"], ["ledger_row.id"], name="fk_row_text_row_id"),
        sa.PrimaryKeyConstraint("row_id", name="pk_row_text"),
    )
    op.create_table(
        "resting_lane",
        sa.Column("lane", sa.String(), nullable=False),
        sa.Column("until", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("lane", name="pk_resting_lane"),
    )
    op.create_table(
        "page_lease",
        sa.Column("page_id", sa.Integer(), nullable=False),
        sa.Column("station", sa.String(), nullable=False),
        sa.Column("checker", sa.String(), nullable=False),
        sa.Column("until", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["page_id"], ["page.id"], name="fk_page_lease_page_id"),
        sa.PrimaryKeyConstraint("page_id", name="pk_page_lease"),
    )
