"""The tables of AI answers and of definition ratings. A change here needs a migration; a test compares the two."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, Index, UniqueConstraint
from sqlmodel import Field, Relationship, col

from ledger.workspace.store.tables import Numbered, Run, now

Index(None, col(Run.request_hash))  # runs that belong to no page are found again by this alone


class Measurement(Numbered, table=True):
    """One question, put to one model again and again. It is running for as long as it has a task."""

    __table_args__ = (Index(None, "board", "series", "id"),)

    board: str
    series: str  # a digest of the question, model and address: measurements that share it make a trend
    question: str
    model: str
    api_base: str | None = None
    judge: str | None = None
    judge_api_base: str | None = None
    most_runs: int
    started_at: datetime = Field(default_factory=now)
    finished_at: datetime | None = None
    problem: str | None = None  # why it stopped
    era_id: int | None = Field(default=None, foreign_key="era.id")
    drift: str | None = None
    sealed_as: str | None = None  # the file of its latest seal
    # The tally of its answers, kept here so that lists never open a run.
    asked: int = 0
    valid: int = 0
    disputed: int = 0
    unjudged: int = 0
    recommended: dict[str, int] = Field(default_factory=dict, sa_type=JSON)
    others: dict[str, int] = Field(default_factory=dict, sa_type=JSON)  # recommended, but not tracked
    versions: list[str] = Field(default_factory=list, sa_type=JSON)
    canary_failures: list[str] = Field(default_factory=list, sa_type=JSON)
    judge_failures: list[str] = Field(default_factory=list, sa_type=JSON)
    products: dict[str, list[str]] = Field(sa_type=JSON)  # those tracked, each with the other names it was read by
    # Few, and loaded with it: while one is open, a rate allows for both of its readings.
    disputes: list["Answer"] = Relationship(
        sa_relationship_kwargs={
            "primaryjoin": "and_(Measurement.id == Answer.measurement_id, Answer.state == 'disputed')",
            "viewonly": True,
            "lazy": "selectin",
        }
    )


class Answer(Numbered, table=True):
    """One run of a measurement, and how it was read. A reading gives the stance of each product that it found."""

    __table_args__ = (UniqueConstraint("measurement_id", "number"), Index(None, "state", "measurement_id"))

    measurement_id: int = Field(foreign_key="measurement.id")
    number: int  # from 1
    run_id: int = Field(foreign_key="run.id")
    judge_run_id: int | None = Field(default=None, foreign_key="run.id")
    state: str  # parsed (there was no judge), agreed, disputed, settled or left_out
    reason: str | None = None  # why it is left out or disputed
    lot: int = Field(index=True)  # its place in the random order in which answers are labelled
    parsed: dict[str, str] = Field(default_factory=dict, sa_type=JSON)
    judged: dict[str, str] | None = Field(default=None, sa_type=JSON)
    settled: dict[str, str] | None = Field(default=None, sa_type=JSON)
    others: list[str] = Field(default_factory=list, sa_type=JSON)


class AnswerLabel(Numbered, table=True):
    """A person's reading of an answer. Undoing one leaves it here, no longer standing."""

    __tablename__ = "answer_label"

    answer_id: int = Field(foreign_key="answer.id", index=True)
    blind: bool  # a blind label measures the readers; any other settles their disagreement
    stands: bool = True
    checker: str
    at: datetime = Field(default_factory=now)
    stances: dict[str, str] = Field(sa_type=JSON)


class PassedName(Numbered, table=True):
    """A name from the answers that a person has said is no product or, as "<product's key>≠<name>", not that one."""

    __tablename__ = "passed_name"

    key: str = Field(unique=True)
    stands: bool = True


class SourceCheck(Numbered, table=True):
    __tablename__ = "source_check"

    source: str = Field(index=True)
    url: str
    at: datetime = Field(default_factory=now)
    problem: str | None = None  # null: it answered


class Opinion(Numbered, table=True):
    """What a model made of a board's definition."""

    digest: str = Field(index=True)  # of the text that it was shown
    run_id: int = Field(foreign_key="run.id")
    model: str
    drift: str | None = None
    criteria: dict[str, Any] = Field(sa_type=JSON)
