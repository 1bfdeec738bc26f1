"""The fields of evidence and price rows, with the words that people read and write for them."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

from core.files.numbers import plain_digits

Kind = Literal["evidence", "prices"]  # also the folder that holds such rows
Shape = Literal["text", "number", "count", "amount", "date", "choice", "flag", "facts", "list"]

CLAIM_TYPES = {"MEASURED": "Measured", "STATED": "Stated, not measured", "OPINION": "An opinion"}
CONFLICTS = {
    "none": "None",
    "unknown": "Unknown",
    "affiliate": "Earns from affiliate links",
    "sponsored": "Sponsored",
    "vendor": "A vendor ran the test",
}
INTERVAL_KINDS = {"ci95": "95% confidence interval", "tolerance": "Tolerance", "unknown": "Not said"}
PRICE_KINDS = {"tariff": "Tariff: a published price list", "street": "Street: a shop's price of the day"}
PLUS_MINUS = "uncertainty.plus_minus"
STANDARD_ERROR = "uncertainty.standard_error"
STANDARD_DEVIATION = "uncertainty.standard_deviation"
SUCCESSES = "uncertainty.successes"
METERS = "unit_prices"


class Field(NamedTuple):
    name: str
    label: str
    shape: Shape = "text"
    required: bool = False
    hint: str = ""
    choices: Mapping[str, str] = {}


_FACTS_HINT = "name = value; name = value"
_BOOKKEEPING = (
    Field("id", "Row id"),
    Field("supersedes", "Id of the row it corrects"),
    Field("retracted", "Retracted", "flag"),
)
_EVIDENCE = (
    Field("product", "Product", required=True),
    Field("version", "Version", required=True, hint="As tested, such as 3 or 2026-07"),
    Field("metric", "Metric", required=True, hint="What was measured"),
    Field("value", "Value", "number"),
    Field("unit", "Unit", required=True, hint="Such as %, s or points"),
    Field("uncertainty.low", "Interval from", "number"),
    Field("uncertainty.high", "Interval to", "number"),
    Field(PLUS_MINUS, "Plus or minus", "number"),
    Field(STANDARD_ERROR, "Standard error", "number", hint="Gives a 95% interval"),
    Field(STANDARD_DEVIATION, "Standard deviation", "number"),
    Field(SUCCESSES, "Successes", "count", hint="Out of the sample size; gives a 95% interval"),
    Field("uncertainty.kind", "Kind of interval", "choice", choices=INTERVAL_KINDS),
    Field("sample_units", "Sample size", "count"),
    Field("effective_sample_size", "Effective sample size", "number"),
    Field("by_definition", "Baseline", "flag", hint="Its value is fixed by definition, not measured"),
    Field("repeats", "Repeats", "count"),
    Field("source_id", "Source", required=True),
    Field("source_url", "Link", hint="https://"),
    Field("origin_group", "Origin", required=True, hint="Who ran the test; reprints share one origin"),
    Field("separate_test", "Separate test", "flag", hint="Even if another origin has the same value"),
    Field("claim_type", "Kind of claim", "choice", required=True, choices=CLAIM_TYPES),
    Field("conflict", "Conflict of interest", "choice", required=True, choices=CONFLICTS),
    Field("tested_at", "Tested on", "date", hint="Year-month-day; undated rows do not count"),
    Field("retrieved_at", "Retrieved on", "date", required=True, hint="The day you got it, year-month-day"),
    Field("protocol", "Protocol", hint="Name and version, such as boil-test/2"),
    Field("conditions", "Conditions", "facts", hint=_FACTS_HINT),
    *_BOOKKEEPING,
    Field("observations.file", "Observations file"),
    Field("observations.sha256", "Observations hash"),
    Field("observations.clusters", "Observations grouped by", "list"),
    Field("observations.scale", "Multiply the result by", "number", hint="100 for per cent"),
    Field("observations.lowest", "Lowest rating possible", "number"),
    Field("observations.highest", "Highest rating possible", "number"),
    Field("observations.votes_for", "Observations are votes for"),
    Field("observations.against", "Observations are votes against"),
)
_PRICES = (
    Field("product", "Product", required=True),
    Field("plan", "Plan", required=True, hint="Such as retail or pay as you go"),
    Field("seller", "Seller", required=True),
    Field("kind", "Kind of price", "choice", required=True, choices=PRICE_KINDS),
    Field("currency", "Currency", required=True, hint="Such as USD"),
    Field("region", "Region", hint="Blank for anywhere"),
    Field("delivered_price", "Delivered price", "amount"),
    Field("monthly_fee", "Monthly fee", "amount"),
    Field("unit_price", "Price per unit", "amount"),
    Field("unit", "Metered unit", hint="Blank if use is not metered"),
    Field("included_units", "Units included a month", "amount"),
    Field(METERS, "Further meters", "facts", hint="unit = price; unit = price"),
    Field("min_months", "Minimum months", "amount"),
    Field("maintenance_per_year", "Maintenance a year", "amount"),
    Field("residual_value", "Resale value", "amount"),
    Field("source_id", "Source", required=True),
    Field("source_url", "Link", hint="https://"),
    Field("verified_at", "Verified on", "date", required=True, hint="Year-month-day, with a time in UTC if known"),
    Field("features", "Features", "facts", hint=_FACTS_HINT),
    *_BOOKKEEPING,
)
FIELDS: dict[Kind, dict[str, Field]] = {
    "evidence": {field.name: field for field in _EVIDENCE},
    "prices": {field.name: field for field in _PRICES},
}
FACTS: dict[Kind, str] = {"evidence": "conditions", "prices": "features"}
NOUN: dict[Kind, str] = {"evidence": "measurement", "prices": "price"}
NUMERIC: tuple[Shape, ...] = ("number", "count", "amount")
AMOUNTS = ("delivered_price", "monthly_fee", "unit_price")  # a price has at least one
WHERE = "observations.where"

_CODE = re.compile(r'(?<!["\w])[a-z]+(?:_[a-z]+)+(?!["\w])')


def squashed(text: str) -> str:
    """Without what never matters in a heading or a fixed choice: "Tested at ", testedAt and TESTED_AT are one."""
    return re.sub(r"[\W_]+", "", plain_digits(text).casefold())


_BY_HEADING = {kind: {squashed(name): name for name in fields} for kind, fields in FIELDS.items()}


def field_named(kind: Kind, heading: str) -> str | None:
    """The field that a heading names, such as value for "Value (ms)", or conditions.language."""
    if kind == "prices" and (meter := re.fullmatch(r"\s*unit[_ ]prices\s*\.\s*(\S.*?)\s*", heading, re.IGNORECASE)):
        return f"{METERS}.{meter[1]}"
    group = re.fullmatch(r"\s*(conditions|features|observations\.where)\s*[._: ]\s*(\S.*?)\s*", heading, re.IGNORECASE)
    if group and group[1].lower() in ((FACTS[kind], WHERE) if kind == "evidence" else (FACTS[kind],)):
        return f"{group[1].lower()}.{group[2]}"
    return _BY_HEADING[kind].get(squashed(re.sub(r"[(\[][^()\[\]]*[)\]]\s*$", "", heading)))


def meter_in(name: str) -> str | None:
    """The unit of a field such as unit_prices.output_token."""
    group, _, unit = name.partition(".")
    return unit if group == METERS and unit else None


def field_of(kind: Kind, name: str) -> Field | None:
    """Each further meter's price is read as the first one's is."""
    return FIELDS[kind].get("unit_price" if meter_in(name) else name)


def label_of(kind: Kind, name: str | None) -> str:
    if unit := meter_in(name or ""):
        return f"Price per {unit}"
    field = FIELDS[kind].get(name or "")
    return field.label if field else (name or "row").replace(".", ": ").capitalize()


def in_words(kind: Kind, message: str) -> str:
    """A message about stored fields, with their labels in place of their names."""
    return _CODE.sub(lambda code: label_of(kind, code[0]).lower() if code[0] in FIELDS[kind] else code[0], message)
