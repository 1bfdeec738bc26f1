"""Every table. A change here needs a migration; a test compares the two."""

from datetime import UTC, datetime
from typing import Any, NotRequired

from sqlalchemy import JSON, BigInteger, Index, MetaData, UniqueConstraint
from sqlmodel import Field, SQLModel
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

UNDECIDED = ("open", "parked")  # states of a proposal


def now() -> datetime:
    return datetime.now(UTC)


class Quote(TypedDict):
    """The evidence for one field: `text` is what stands in the block from `start` to `end`."""

    field: str
    block: int
    start: int
    end: int
    text: str
    capture: NotRequired[int]  # if the page gained it after the capture that the rest is from


class Attached(TypedDict):
    """Something fetched with a capture. Its bytes are the body with this hash."""

    url: str  # as it was linked
    redirects: list[str]
    content_type: str
    sha256: str


class StoredTable(SQLModel):
    model_config = {"defer_build": True}  # tables are not validated, and building would slow every start
    # Named constraints, so that a later migration can refer to them on any database.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )


class Numbered(StoredTable):
    id: int = Field(default=None, primary_key=True)


class WriteCount(Numbered, table=True):
    """One row. Every writer updates it first, which makes writers take turns and tells screens to look again."""

    __tablename__ = "pulse"

    revision: int = Field(default=0, sa_type=BigInteger)
    moved_to: str | None = None  # set once the contents live elsewhere; no write is taken after that


class Page(Numbered, table=True):
    url: str  # as it was added
    address: str = Field(unique=True)  # normalised
    sources: list[str] = Field(default_factory=list, sa_type=JSON)  # all that its text has come through
    source: str | None = None  # the strictest of them when last looked at; for grouping only, never for rights
    moved_from: list[str] = Field(default_factory=list, sa_type=JSON)  # sources that a person has taken it out of
    saved: bool = False  # the current capture is a copy saved from a browser
    status: str = Field(default="queued", index=True)  # then fetched, extracted, incomplete or failed
    problem: str | None = None
    missing: str | None = None  # what of the article the current capture lacks; its problem, when it has no other
    removed: bool = Field(default=False, index=True)  # by a decision; it is then in no list, queue or refresh
    added_at: datetime = Field(default_factory=now)
    fetched_at: datetime | None = None  # the last try, whatever came of it
    etag: str | None = None
    last_modified: str | None = None
    capture_id: int | None = None  # the current capture; no foreign key, since captures point here
    signed_off_by: str | None = None
    is_thread: bool = False  # of a forum, where each post has an author of its own
    # What the current capture says, or a checker's correction of it: lists never open a capture.
    title: str | None = None
    category: str | None = None
    reviewer: str | None = None
    date: str | None = None
    interest: str = "none_found"
    disclosure: str | None = None
    corrected: list[str] = Field(default_factory=list, sa_type=JSON)
    signals: list[dict[str, str]] = Field(default_factory=list, sa_type=JSON)
    interest_changed: bool = False  # and its rows have not yet been compared with it

    def note_failed_fetch(self, problem: str) -> None:
        """A page that was captured before keeps that capture, and its status."""
        self.problem, self.fetched_at = problem, now()
        if self.capture_id is None:
            self.status = "failed"

    def note_incomplete(self, problem: str) -> None:
        self.status, self.problem = "incomplete", problem


class Body(StoredTable, table=True):
    sha256: str = Field(primary_key=True)
    compressed: bytes


class Capture(Numbered, table=True):
    page_id: int = Field(foreign_key="page.id", index=True)
    sha256: str = Field(foreign_key="body.sha256")
    captured_at: datetime = Field(default_factory=now)
    saved: bool = False
    final_url: str
    headers: list[list[str]] = Field(default_factory=list, sa_type=JSON)
    redirects: list[str] = Field(default_factory=list, sa_type=JSON)
    parts: list[Attached] = Field(default_factory=list, sa_type=JSON)  # the article's further pages, in order
    stylesheets: list[Attached] = Field(default_factory=list, sa_type=JSON)
    extracted_at: datetime | None = None
    extracted_by: str | None = None
    era_id: int | None = Field(default=None, foreign_key="era.id")
    second_opinion: list[str] = Field(default_factory=list, sa_type=JSON)  # products the built-in reader found
    document: str | None = None  # JSON; null until read, and for a capture that cannot be

    @property
    def came_through(self) -> list[str]:
        return addresses_of(self.redirects, self.final_url, self.parts)


def addresses_of(redirects: list[str], final_url: str, parts: list[Attached]) -> list[str]:
    """Every address that a capture's text came by way of."""
    return [*redirects, final_url, *(url for part in parts for url in (part["url"], *part["redirects"]))]


class ModelPeriod(Numbered, table=True):
    """A stretch of time in which a model did not change, as far as anyone can tell. It is stored as an "era"."""

    __tablename__ = "era"

    model: str = Field(index=True)
    api_base: str | None = None
    since: datetime = Field(default_factory=now)
    change: str | None = None  # what ended the period before; null for the first
    version: str | None = None
    behaviour: str | None = None


class CanaryDay(Numbered, table=True):
    __tablename__ = "canary_day"

    day: str = Field(index=True)  # in UTC
    model: str
    api_base: str | None = None
    task: str
    failures: list[str] = Field(default_factory=list, sa_type=JSON)


class Trial(Numbered, table=True):
    __tablename__ = "trial"

    started_at: datetime = Field(default_factory=now)
    settings: dict[str, Any] = Field(sa_type=JSON)


class TrialPage(Numbered, table=True):
    """One page of a trial of a reader. The lists hold products' names."""

    __tablename__ = "replay"

    trial_id: int = Field(foreign_key="trial.id", index=True)
    page_id: int = Field(foreign_key="page.id")
    capture_id: int = Field(foreign_key="capture.id")
    era_id: int | None = Field(default=None, foreign_key="era.id")
    seconds: float | None = None  # null until it has been read
    problem: str | None = None
    right: list[str] = Field(default_factory=list, sa_type=JSON)
    wrong: list[str] = Field(default_factory=list, sa_type=JSON)
    missed: list[str] = Field(default_factory=list, sa_type=JSON)


class Run(Numbered, table=True):
    purpose: str  # reader, judge, canary or test
    trial_id: int | None = Field(default=None, foreign_key="trial.id", index=True)
    capture_id: int | None = Field(default=None, foreign_key="capture.id", index=True)
    started_at: datetime = Field(default_factory=now, index=True)
    seconds: float | None = None
    model: str
    api_base: str | None = None
    answered_by: str | None = None
    response_id: str | None = None
    prompt_version: str
    request_hash: str
    outcome: str = "pending"
    problem: str | None = None
    # While a run is pending, and if its answer never arrives, these hold the worst case.
    input_tokens: int
    output_tokens: int
    microdollars: int | None = Field(default=None, sa_type=BigInteger)  # null: the model's price is unknown
    dropped: list[dict[str, str]] = Field(default_factory=list, sa_type=JSON)
    # JSON, because it can hold what a text column cannot: a NUL, or half a surrogate pair.
    messages: list[dict[str, str]] = Field(sa_type=JSON)
    reply: dict[str, Any] = Field(default_factory=dict, sa_type=JSON)


class Recommendation(Numbered):
    """What a proposal and a row have in common."""

    page_id: int = Field(foreign_key="page.id")
    capture_id: int = Field(foreign_key="capture.id")
    product: str
    job: str  # empty on a proposal, where it follows from category and use
    stance: str
    # These three are null on a proposal that has its page's.
    category: str | None = None
    reviewer: str | None = None
    date: str | None = None
    use: str | None = None
    award: str | None = None
    rank: int | None = None
    top_pick: bool = False
    condition: str | None = None
    drawbacks: list[str] = Field(default_factory=list, sa_type=JSON)
    model: str | None = None  # null where a person found it
    reasons: list[str] = Field(default_factory=list, sa_type=JSON)
    evidence: list[Quote] = Field(default_factory=list, sa_type=JSON)


class Proposal(Recommendation, table=True):
    __table_args__ = (
        Index(None, "page_id", "state"),
        Index(None, "state", "page_id", "risk", "change", "search_text"),  # lists and searches read only this
    )

    state: str = "open"  # open, parked, accepted, rejected, or retired by a later reading
    warnings: list[str] = Field(default_factory=list, sa_type=JSON)
    risk: int = 0
    disputed: bool = False  # between the reader and its judge
    era_id: int | None = Field(default=None, foreign_key="era.id")
    search_text: str = ""
    change: str | None = None  # reworded, reversed or gone, of `row_id`; or interest, of all the page's rows
    row_id: int | None = None  # also set for a withdrawn pick that is back; no foreign key, since rows point here
    edited: bool = False  # accepted with edits; the fields above stay as proposed
    reject_reason: str | None = None


class ProposalRun(StoredTable, table=True):
    __tablename__ = "proposal_run"

    proposal_id: int = Field(foreign_key="proposal.id", primary_key=True)
    run_id: int = Field(foreign_key="run.id", primary_key=True)


class Decision(Numbered, table=True):
    """Append-only, by triggers. `hash` covers every other column."""

    __table_args__ = (Index(None, "checker", "id"),)

    at: str  # text, so that the hashed bytes are the same on every database
    checker: str
    login: str | None = None  # on PostgreSQL, where a trigger holds it to the truth
    kind: str
    summary: str
    page_id: int | None = Field(default=None, foreign_key="page.id", index=True)
    proposal_id: int | None = Field(default=None, foreign_key="proposal.id")
    undoes: int | None = Field(default=None, foreign_key="decision.id", unique=True)
    detail: str  # JSON
    previous_hash: str = Field(unique=True)
    hash: str


class Name(Numbered, table=True):
    """One spelling in the catalogue. An entry is a head name and the aliases that point to it."""

    __table_args__ = (UniqueConstraint("kind", "key"),)

    kind: str  # product, category, use, job or reviewer
    key: str
    spelling: str
    alias_of: int | None = Field(default=None, foreign_key="name.id", index=True)
    board: str | None = None  # for a category or a job; for a product, where AI answers track it
    is_chosen: bool = False  # a person typed it as its entry's name, so it is no private page's word
    distinct_from: list[str] = Field(default_factory=list, sa_type=JSON)  # keys of names said to be something else
    revision: int = 0  # how many decisions have touched it


class Row(Recommendation, table=True):
    """Its content never changes: a correction is a new row that supersedes it."""

    __tablename__ = "ledger_row"
    __table_args__ = (
        Index(None, "page_id", "in_force"),
        Index(None, "product_id", "in_force"),
        Index(None, "job_id", "in_force"),
        Index(None, "reviewer_id", "in_force"),
        Index(None, "category_id", "in_force"),
        Index(None, "use_id", "in_force"),
        Index(None, "in_force", "id"),
        Index(  # sorting and filtering read only this
            "ix_ledger_row_listed",
            *("in_force", "id", "page_id", "product_id", "category_id", "use_id", "job_id", "reviewer_id", "stance"),
            *("top_pick", "rank", "date", "marks", "interest", "award", "checked_by"),
        ),
    )

    in_force: bool = False
    ended: str | None = None  # superseded, withdrawn or gone; null while in force, or once undone
    proposal_id: int | None = Field(default=None, foreign_key="proposal.id", index=True)
    supersedes: int | None = Field(default=None, foreign_key="ledger_row.id")
    first_id: int = Field(default=0, index=True)  # where its history starts: itself, or the first row that it corrects
    key: str = Field(index=True)  # names its whole history, in every database that has it
    revision: int = 0  # how many decisions have touched that history since it began
    product_id: int = Field(foreign_key="name.id")
    job_id: int | None = Field(default=None, foreign_key="name.id")
    reviewer_id: int | None = Field(default=None, foreign_key="name.id")
    category_id: int | None = Field(default=None, foreign_key="name.id")
    use_id: int | None = Field(default=None, foreign_key="name.id")
    interest: str
    disclosure: str | None = None
    signals: list[dict[str, str]] = Field(default_factory=list, sa_type=JSON)
    marks: int = 0  # its interest and the kinds of its signals, as bits
    checked_by: str
    checked_at: datetime = Field(default_factory=now)
    first_checked_at: datetime | None = None  # when its history began, here or on another computer


class RowText(StoredTable, table=True):
    """A row's words, as `words.indexed` cuts them. Each database keeps a text index of its own kind on this."""

    __tablename__ = "row_text"

    row_id: int = Field(foreign_key="ledger_row.id", primary_key=True)
    text: str


class Recheck(Numbered, table=True):
    """What became of a row when its page changed."""

    first_row_id: int = Field(foreign_key="ledger_row.id", index=True)
    capture_id: int = Field(foreign_key="capture.id")
    proposal_id: int | None = Field(default=None, foreign_key="proposal.id", index=True)  # if it went to a person
    at: datetime = Field(default_factory=now)
    outcome: str  # unchanged, reworded, reversed, gone, back or interest
    before: str
    after: str


class SecondCheck(Numbered, table=True):
    """A verdict here is a dictionary: `accepted`, and either the fields accepted or the `reason` for rejecting."""

    __tablename__ = "second_check"
    __table_args__ = (Index(None, "state", "page_id"),)

    page_id: int = Field(foreign_key="page.id", index=True)
    proposal_id: int = Field(foreign_key="proposal.id", index=True)
    stands: bool = False  # false once the first decision is undone
    state: str = "waiting"  # then agreed, or disputed and later settled
    first_checker: str
    first_verdict: dict[str, Any] = Field(sa_type=JSON)
    second_checker: str | None = None
    second_verdict: dict[str, Any] = Field(default_factory=dict, sa_type=JSON)


class Note(Numbered, table=True):
    page_id: int = Field(foreign_key="page.id", index=True)
    proposal_id: int | None = Field(default=None, foreign_key="proposal.id")
    first_row_id: int | None = Field(default=None, foreign_key="ledger_row.id")
    stands: bool = False
    author: str
    text: str
    at: datetime = Field(default_factory=now)


class Feed(Numbered, table=True):
    __table_args__ = ({"sqlite_autoincrement": True},)

    url: str = Field(unique=True)
    title: str | None = None
    checked_at: datetime | None = None
    problem: str | None = None
    search: dict[str, Any] = Field(default_factory=dict, sa_type=JSON)  # of a sitemap, its `words` and `since`
    passed_over: list[str] = Field(default_factory=list, sa_type=JSON)  # and the URLs that a person left unticked


class Task(Numbered, table=True):
    """Work still to do. A finished task is deleted; its outcome is on its page."""

    __tablename__ = "job"
    __table_args__ = (UniqueConstraint("kind", "subject"), {"sqlite_autoincrement": True})

    kind: str
    subject: int  # the id of the page, feed or replay
    lane: str | None = Field(default=None, index=True)  # tasks of one lane never run together
    options: dict[str, Any] = Field(default_factory=dict, sa_type=JSON)
    attempts: int = 0
    interruptions: int = 0
    not_before: datetime | None = None
    station: str = ""  # the workstation that asked for it
    models: str | None = None  # those that it calls; another workstation takes it only if set up with the same
    worker: str | None = Field(default=None, index=True)
    lease_until: datetime | None = None


class RestingLane(StoredTable, table=True):
    """A host's polite gap, where workers on other machines can see it."""

    __tablename__ = "resting_lane"

    lane: str = Field(primary_key=True)
    until: datetime


class PageLease(StoredTable, table=True):
    __tablename__ = "page_lease"

    page_id: int = Field(foreign_key="page.id", primary_key=True)
    station: str
    checker: str
    until: datetime
