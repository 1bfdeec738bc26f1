"""A board's definition as the text of a form, and back. A board with faults can be opened too, to be mended."""

import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from importlib.resources import files
from typing import Any, NamedTuple

from core.files.dates import read_date
from core.files.faults import quoted
from core.files.numbers import spelled
from core.text import one_line
from ledger.boards.editing.cells import typed, typed_number
from ledger.boards.editing.facts import as_number, fact_text, facts_text, read_facts

Texts = dict[str, str]

WAS = "was"  # in a metric's or candidate's texts: its position in the file, so that renaming keeps its comments
TEMPLATES = {"ai_service": "An AI service", "hardware": "Hardware"}
METHODS = {"1": "By their bounds", "2": "Head to head too, within each origin"}
COMPARISONS = {"is": "is", "min": "is at least", "max": "is at most"}


@dataclass
class BoardForm:
    settings: Texts = field(default_factory=dict)
    metrics: list[Texts] = field(default_factory=list)
    candidates: list[Texts] = field(default_factory=list)
    requirements: list[Texts] = field(default_factory=list)  # name, comparison, value
    exchange_rates: list[Texts] = field(default_factory=list)  # currency, rate, date


class FormField(NamedTuple):
    label: str
    read: Callable[[str], Any] = one_line
    show: Callable[[Any], str] = str


def _number(text: str) -> int | float:
    return as_number(typed_number(text))


def _lines(text: str) -> list[str]:
    return [one_line(line) for line in text.splitlines() if line.strip()]


def _per_cent(weight: Any) -> str:
    return spelled(Decimal(str(weight)) * 100) if type(weight) in (int, Decimal) else str(weight)


def _shown_facts(facts: Any) -> str:
    return facts_text(facts) if isinstance(facts, dict) else str(facts)


def _joined(between: str) -> Callable[[Any], str]:
    return lambda names: between.join(map(str, names)) if isinstance(names, list) else str(names)


def _yes(text: str) -> bool:
    return text == "yes"


SETTINGS = {
    "title": FormField("Title"),
    "job": FormField("Job"),
    "summary": FormField("Summary", str.strip),
    "category": FormField("Category"),
    "region": FormField("Region"),
    "currency": FormField("Currency", lambda text: one_line(text).upper()),
    "budget": FormField("Budget", _number),
    "horizon_months": FormField("Months", _number),
    "workload.unit": FormField("Workload unit"),
    "workload.low": FormField("Low workload", _number),
    "workload.base": FormField("Base workload", _number),
    "workload.meters": FormField("Further meters", read_facts, _shown_facts),
    "revision": FormField("Revision", _number),
    "method": FormField("Method", _number),
    "draft": FormField("Draft", _yes, fact_text),
    "conditions": FormField("Conditions", read_facts, _shown_facts),
    "questions": FormField("Buying questions", _lines, _joined("\n")),
}
METRIC = {
    "id": FormField("Name"),
    "name": FormField("Name for readers"),
    "unit": FormField("Unit"),
    "unit_name": FormField("Unit for readers"),
    "unacceptable": FormField("Unacceptable", _number),
    "sufficient": FormField("Sufficient", _number),
    "weight": FormField(
        "Weight", lambda text: as_number(typed_number(text.strip().removesuffix("%")) / 100), _per_cent
    ),
    "critical": FormField("Critical", _yes, fact_text),
    "rationale": FormField("Why these anchors"),
    "protocols": FormField("Only these protocols", lambda text: _lines(text.replace(";", "\n")), _joined("; ")),
    "convert": FormField("Other units", read_facts, _shown_facts),
    "yields": FormField("Yield"),
}
CANDIDATE = {
    "product": FormField("Product"),
    "version": FormField("Version"),
    "features": FormField("Features", read_facts, _shown_facts),
    "name": FormField("Name for readers"),
}


def template_text(category: str) -> str:
    return files("resources").joinpath(f"templates/{category}.toml").read_text(encoding="utf-8")


def template_form(category: str) -> BoardForm:
    return form_in(template_text(category))


def form_in(text: str) -> BoardForm:
    """Raises ValueError if it is not TOML."""
    definition = tomllib.loads(text, parse_float=Decimal)  # to show 3.10 as it was written

    def entries(name: str, boxes: Mapping[str, FormField]) -> list[Texts]:
        tables = definition.get(name)
        listed = enumerate(tables if isinstance(tables, list) else ())
        return [_texts(table, boxes) | {WAS: str(position)} for position, table in listed]

    rates = [
        {"currency": currency} | _texts(rate, {"rate": FormField("Rate"), "date": FormField("Date")})
        for currency, rate in _table(definition.get("exchange_rates")).items()
    ]
    requirements = [
        {"name": name, "comparison": comparison, "value": fact_text(value)}
        for name, wanted in _table(definition.get("requirements")).items()
        for comparison, value in (wanted if isinstance(wanted, dict) else {"is": wanted}).items()
    ]
    settings = _texts({"revision": 1, "method": 1, "draft": False} | dict(definition), SETTINGS)
    return BoardForm(settings, entries("metrics", METRIC), entries("candidates", CANDIDATE), requirements, rates)


def read_box(box: FormField, text: str) -> Any:
    """None for a blank. Raises ValueError, naming the box."""
    try:
        return box.read(text) if text.strip() else None
    except ValueError as error:
        raise ValueError(f"{box.label}: {quoted(text)} {error}.") from None


def read_requirements(rows: list[Texts]) -> dict[str, Any]:
    """Raises ValueError."""
    wanted: dict[str, dict[str, Any]] = {}
    for row in rows:
        name, comparison = one_line(row["name"]), row["comparison"]
        read = _number if comparison != "is" else lambda text: typed(None, text)
        value = read_box(FormField(f"Requirement {name}", read), row["value"])
        if not name or value is None:
            raise ValueError("Each requirement needs a feature and a value.")
        limits = wanted.setdefault(name, {})
        if limits and (comparison in limits or "is" in (comparison, *limits)):
            raise ValueError(f"Requirement {name}: is given twice.")
        limits[comparison] = value
    return {name: limits.get("is", limits) for name, limits in wanted.items()}


def read_rates(rows: list[Texts]) -> dict[str, Any]:
    """Raises ValueError."""
    rates = {}
    for row in rows:
        currency = one_line(row["currency"]).upper()
        if not re.fullmatch(r"\S+", currency) or currency in rates:
            raise ValueError("Each exchange rate needs a currency of its own, such as EUR.")
        rate = read_box(FormField(f"Rate for {currency}", _number), row["rate"])
        day = read_box(FormField(f"Date of the rate for {currency}", read_date), row["date"])
        rates[currency] = {name: value for name, value in (("rate", rate), ("date", day)) if value is not None}
    return rates


def _texts(table: object, boxes: Mapping[str, FormField]) -> Texts:
    texts = {}
    for name, box in boxes.items():
        group, _, member = name.partition(".")
        value = _table(_table(table).get(group)).get(member) if member else _table(table).get(name)
        texts[name] = (
            box.show(False) if value is None and box.read is _yes else "" if value is None else box.show(value)
        )
    return texts


def _table(value: object) -> Mapping[str, Any]:
    return value if isinstance(value, dict) else {}
