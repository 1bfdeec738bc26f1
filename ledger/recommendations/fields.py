"""A row's fields, declared once. The card, the form, JSON, exports, the mirror, search and history follow from this."""

import datetime
import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any, Literal, Self

from core.text import one_line
from ledger.errors import Refusal
from ledger.recommendations.catalogue.names import LONGEST_NAME, LONGEST_PHRASE, name_key
from ledger.recommendations.parsing.document import SIGNAL_WORDS, Signal

STANCE_WORDS = {"pick": "Pick", "conditional": "Conditional", "against": "Against"}
INTEREST_WORDS = {"none_found": "None found", "disclosed": "Disclosed", "declares_none": "Declares none"}
REJECT_WORDS = {
    "not_a_recommendation": "Not a recommendation",
    "wrong_product": "Wrong product",
    "wrong_reviewer": "Wrong reviewer",
    "outdated": "Outdated",
    "advert": "Advert",
    "duplicate": "Duplicate",
    "other": "Other",
}
_ISO_DATE = re.compile(r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?")
_LONGEST_SENTENCE = 2000
LOWEST_RANK = 999


@dataclass(frozen=True)
class RowField:
    title: str
    kind: Literal["text", "choice", "date", "number", "flag", "phrases", "signals"] = "text"
    hint: str = ""
    choices: Mapping[str, str] = field(default_factory=dict)
    longest: int = LONGEST_PHRASE
    of_page: bool = False  # set once for all of a page's rows
    can_differ: bool = False  # though it is the page's, one proposal or row may have its own
    is_typed: bool = True
    is_quoted: bool = False  # the page's own words, which go only where its rights allow
    is_shown_empty: bool = True
    key: str = ""  # in JSON and exports, if that is not the field's name
    evidence: str = ""  # the name that its evidence has, if that is not its key

    def from_stored(self, value: Any) -> Any:
        if self.kind == "signals":  # the disclosure has a field of its own
            return tuple(Signal(**signal) for signal in value if signal["kind"] in SIGNAL_WORDS)
        return tuple(value) if self.kind == "phrases" else value

    def to_stored(self, value: Any) -> Any:
        if self.kind == "signals":
            return [asdict(signal) for signal in value]
        return list(value) if self.kind == "phrases" else value

    def parts(self, value: Any) -> list[str]:
        """The value in words: none if it is empty, and several for a list."""
        if self.kind == "signals":
            return [signal.text for signal in value]
        if self.kind == "phrases":
            return list(value)
        if self.kind == "flag":
            return ["Yes"] * value
        return [self.choices.get(value, str(value))] if value else []

    def tidied(self, value: Any) -> Any:
        match self.kind:
            case "text":
                return self._limited(value or "") or None
            case "phrases":
                return tuple(filter(None, dict.fromkeys(map(self._limited, value))))
            case "date":
                return _iso_date(value or "")
            case "number" if value is not None and not 0 < value <= LOWEST_RANK:
                raise Refusal(f"{self.title} must be a number from 1 to {LOWEST_RANK}.")
            case "choice" if value not in self.choices:
                raise Refusal(f"{self.title} must be one of: {', '.join(self.choices)}.")
        return value

    def _limited(self, text: str) -> str:
        text = one_line(text)
        if len(text) > self.longest:
            raise Refusal(f"{self.title}: this is {len(text)} characters long; the limit is {self.longest}.")
        return text


def _declare(default: object, declaration: RowField) -> Any:
    return field(default=default, metadata={"declaration": declaration})


@dataclass(frozen=True, kw_only=True)
class Fields:
    """Each is also a column of `Row`, and of `Page` or `Proposal`."""

    product: str = _declare("", RowField("Product", longest=LONGEST_NAME))
    category: str | None = _declare(
        None, RowField("Category", hint="The kind of product: team chat app", of_page=True, can_differ=True)
    )
    use: str | None = _declare(None, RowField("Use", hint="What this pick is for: travel", is_shown_empty=False))
    job: str = _declare("", RowField("Job", longest=2 * LONGEST_PHRASE + 5, is_typed=False, is_shown_empty=False))
    stance: str = _declare("pick", RowField("Stance", "choice", choices=STANCE_WORDS))
    condition: str | None = _declare(
        None, RowField("Condition", hint="What a conditional pick depends on", is_quoted=True, is_shown_empty=False)
    )
    award: str | None = _declare(
        None, RowField("Award", hint="The page's own label, word for word", is_quoted=True, is_shown_empty=False)
    )
    rank: int | None = _declare(None, RowField("Rank", "number", is_shown_empty=False))
    top_pick: bool = _declare(False, RowField("Top pick", "flag", "The page's overall winner", is_shown_empty=False))
    reasons: tuple[str, ...] = _declare((), RowField("Reasons", "phrases", is_quoted=True))
    drawbacks: tuple[str, ...] = _declare((), RowField("Drawbacks", "phrases", is_quoted=True, is_shown_empty=False))
    reviewer: str | None = _declare(
        None, RowField("Recommended by", longest=2 * LONGEST_NAME, of_page=True, can_differ=True)
    )
    date: str | None = _declare(
        None, RowField("Date", "date", "2026-06-01, 2026-06 or 2026", of_page=True, can_differ=True)
    )
    interest: str = _declare(
        "none_found", RowField("Interest", "choice", choices=INTEREST_WORDS, of_page=True, key="disclosed_interest")
    )
    disclosure: str | None = _declare(
        None,
        RowField(
            "Sentence",
            hint="The page's sentence that says so",
            longest=_LONGEST_SENTENCE,
            of_page=True,
            is_quoted=True,
            is_shown_empty=False,
            evidence="disclosed_interest",
        ),
    )
    signals: tuple[Signal, ...] = _declare((), RowField("Signals", "signals", of_page=True, is_shown_empty=False))

    @classmethod
    def of(cls, recommendation: object, page: object) -> Self:
        """From stored records. `page` gives the page's fields; a row carries its own."""
        stored = {name: getattr(page if each.of_page else recommendation, name) for name, each in FIELDS.items()}
        stored |= {name: own for name in FIELDS if FIELDS[name].can_differ and (own := getattr(recommendation, name))}
        stored["job"] = stored["job"] or job_of(stored["category"], stored["use"])
        return cls(**{name: each.from_stored(stored[name]) for name, each in FIELDS.items()})

    @classmethod
    def blank(cls, page: object) -> Self:
        return cls().with_stored({name: getattr(page, name) for name in PAGE_FIELDS})

    def with_stored(self, stored: Mapping[str, Any]) -> Self:
        return replace(self, **{name: FIELDS[name].from_stored(stored[name]) for name in FIELDS if name in stored})

    def stored(self, names: Iterable[str] | None = None) -> dict[str, Any]:
        return {name: FIELDS[name].to_stored(getattr(self, name)) for name in (FIELDS if names is None else names)}

    @property
    def page_level(self) -> dict[str, Any]:
        return self.stored(PAGE_FIELDS)

    @property
    def own(self) -> dict[str, Any]:
        return self.stored(OWN_FIELDS)

    def as_json(self) -> dict[str, Any]:
        return {FIELDS[name].key: value for name, value in self.stored().items()}

    def in_words(self, name: str, between: str = "; ") -> str:
        return between.join(FIELDS[name].parts(getattr(self, name)))

    def differing_from(self, other: "Fields", names: Iterable[str] | None = None) -> list[str]:
        return [name for name in (FIELDS if names is None else names) if getattr(self, name) != getattr(other, name)]

    def following(self, was: "Fields | None") -> Self:
        """With the job that its category and use make. An older row keeps its own until someone gives it a use."""
        was = was or Fields()
        is_older = was.has_own_job and self.use == was.use
        if self.job and (is_older or (self.category, self.use) == (was.category, was.use) or self.job != was.job):
            return self
        return replace(self, job=job_of(self.category, self.use))

    @property
    def has_own_job(self) -> bool:
        return self.job != job_of(self.category, self.use)

    def without_quotations(self) -> Self:
        emptied = {name: getattr(Fields(), name) for name, each in FIELDS.items() if each.is_quoted}
        return replace(self, **emptied, signals=tuple(signal.unquoted() for signal in self.signals))

    def tidied(self, was: "Fields | None" = None) -> Self:
        """As they should be stored. Raises Refusal, naming the field, if they cannot be."""
        tidy = self.tidied_page_level(was)._tidied(OWN_FIELDS)
        if not name_key(tidy.product or ""):
            raise Refusal("A row needs the product's name.")
        return replace(tidy, job=tidy.job or "").following(was)

    def tidied_page_level(self, was: "Fields | None" = None) -> Self:
        tidy = self._tidied(PAGE_FIELDS)
        came_without = was is not None and was.interest == "disclosed" and not was.disclosure  # as from a mirror
        if tidy.interest == "disclosed" and not (tidy.disclosure or came_without):
            raise Refusal("A disclosed interest needs the sentence that discloses it.")
        return replace(tidy, disclosure=None) if tidy.interest == "none_found" else tidy

    def _tidied(self, names: Iterable[str]) -> Self:
        return replace(self, **{name: FIELDS[name].tidied(getattr(self, name)) for name in names})


def _completed(name: str, declared: RowField) -> RowField:
    return replace(declared, key=declared.key or name, evidence=declared.evidence or declared.key or name)


FIELDS = {each.name: _completed(each.name, each.metadata["declaration"]) for each in fields(Fields)}
PAGE_FIELDS = tuple(name for name, each in FIELDS.items() if each.of_page)
OWN_FIELDS = tuple(name for name, each in FIELDS.items() if not each.of_page)
INTEREST_FIELDS = ("interest", "disclosure", "signals")


def job_of(category: str | None, use: str | None) -> str:
    return " for ".join(filter(None, (category, use)))


def check_reject_reason(reason: str) -> None:
    if reason not in REJECT_WORDS:
        raise Refusal(f"The reason must be one of: {', '.join(REJECT_WORDS)}.")


def _iso_date(text: str) -> str | None:
    """Year first, or not at all: 01-06-1999 is one day in London and another in New York."""
    if not text.strip():
        return None
    match = _ISO_DATE.fullmatch(text.strip())
    if not match:
        raise Refusal("Write the date with its year first: 2026-06-01, or 2026-06 or 2026 if the page says no more.")
    given = [int(part) for part in match.groups() if part]
    try:
        day = datetime.date(*[*given, 1, 1][:3])
    except ValueError:
        raise Refusal(f"There is no such date as {text.strip()}.") from None
    return "-".join(day.isoformat().split("-")[: len(given)])
