"""AI answers and definition ratings."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_index("ix_run_request_hash", "run", ["request_hash"])
    _create_answer_tables()
    _create_rating_tables()


def _create_answer_tables() -> None:
    op.create_table(
        "measurement",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("board", sa.String(), nullable=False),
        sa.Column("series", sa.String(), nullable=False),
        sa.Column("question", sa.String(), nullable=False),
        sa.Column("model", sa.String(), nullable=False),
        sa.Column("api_base", sa.String()),
        sa.Column("judge", sa.String()),
        sa.Column("judge_api_base", sa.String()),
        sa.Column("most_runs", sa.Integer(), nullable=False),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("finished_at", sa.DateTime(timezone=True)),
        sa.Column("problem", sa.String()),
        sa.Column("era_id", sa.Integer()),
        sa.Column("drift", sa.String()),
        sa.Column("sealed_as", sa.String()),
        sa.Column("asked", sa.Integer(), nullable=False),
        sa.Column("valid", sa.Integer(), nullable=False),
        sa.Column("disputed", sa.Integer(), nullable=False),
        sa.Column("unjudged", sa.Integer(), nullable=False),
        sa.Column("recommended", sa.JSON(), nullable=False),
        sa.Column("others", sa.JSON(), nullable=False),
        sa.Column("versions", sa.JSON(), nullable=False),
        sa.Column("canary_failures", sa.JSON(), nullable=False),
        sa.Column("judge_failures", sa.JSON(), nullable=False),
        sa.Column("products", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["era_id"], ["era.id"], name="fk_measurement_era_id"),
        sa.PrimaryKeyConstraint("id", name="pk_measurement"),
    )
    op.create_index("ix_measurement_board_series_id", "measurement", ["board", "series", "id"])
    op.create_table(
        "answer",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("measurement_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("judge_run_id", sa.Integer()),
        sa.Column("state", sa.String(), nullable=False),
        sa.Column("reason", sa.String()),
        sa.Column("lot", sa.Integer(), nullable=False),
        sa.Column("parsed", sa.JSON(), nullable=False),
        sa.Column("judged", sa.JSON()),
        sa.Column("settled", sa.JSON()),
        sa.Column("others", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["judge_run_id"], ["run.id"], name="fk_answer_judge_run_id"),
        sa.ForeignKeyConstraint(["measurement_id"], ["measurement.id"], name="fk_answer_measurement_id"),
        sa.ForeignKeyConstraint(["run_id"], ["run.id"], name="fk_answer_run_id"),
        sa.PrimaryKeyConstraint("id", name="pk_answer"),
        sa.UniqueConstraint("measurement_id", "number", name="uq_answer_measurement_id_number"),
    )
    op.create_index("ix_answer_lot", "answer", ["lot"])
    op.create_index("ix_answer_state_measurement_id", "answer", ["state", "measurement_id"])
    op.create_table(
        "answer_label",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("answer_id", sa.Integer(), nullable=False),
        sa.Column("blind", sa.Boolean(), nullable=False),
        sa.Column("stands", sa.Boolean(), nullable=False),
        sa.Column("checker", sa.String(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("stances", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["answer_id"], ["answer.id"], name="fk_answer_label_answer_id"),
        sa.PrimaryKeyConstraint("id", name="pk_answer_label"),
    )
    op.create_index("ix_answer_label_answer_id", "answer_label", ["answer_id"])
    op.create_table(
        "passed_name",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("stands", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_passed_name"),
        sa.UniqueConstraint("key", name="uq_passed_name_key"),
    )


def _create_rating_tables() -> None:
    op.create_table(
        "source_check",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("source", sa.String(), nullable=False),
        sa.Column("url", sa.String(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("problem", sa.String()),
        sa.PrimaryKeyConstraint("id", name="pk_source_check"),
    )
    op.create_index("ix_source_check_source", "source_check", ["source"])
    op.create_table(
        "opinion",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("model", sa.String(), nullable=False),
        sa.Column("drift", sa.String()),
        sa.Column("criteria", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["run_id"], ["run.id"], name="fk_opinion_run_id"),
        sa.PrimaryKeyConstraint("id", name="pk_opinion"),
    )
    op.create_index("ix_opinion_digest", "opinion", ["digest"])
