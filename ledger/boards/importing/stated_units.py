"""The unit of each bare number in a table: from its heading or a row of units, or else from a person."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from core.files.faults import quoted
from core.files.numbers import CURRENCY_CODES, Quantity, spelled
from core.files.tables.table import HeadedTable
from ledger.boards.editing.fields import field_of, label_of, meter_in
from ledger.boards.editing.quantities import ENDS, SPREADS, WrongNumber, term_factor
from ledger.boards.editing.rows import Fields
from ledger.boards.editing.units import currency_of, factor, is_known, scaled, split_rate
from ledger.boards.importing.questions import Question, asked, key_of
from ledger.boards.importing.recipe import Recipe
from ledger.boards.importing.uses import SCORES, Use

_CURRENCY = re.compile(rf"\b(?i:{CURRENCY_CODES}|cents?|euros?|kr|zł)\b|(?:\b[A-Z]{{1,2}})?\$|[€£¥₹₩₽₺₪¢]")
_RATE = re.compile(r"(?:/|\bper\b)\s*((?:\d[\d,]*)?[^/()\[\],]+?)\s*(?=$|[/()\[\],]|\bper\b|\bin\b)", re.IGNORECASE)
_YEARLY = re.compile(r"(?!.*month)(annual|yearly)\b", re.IGNORECASE)


class Stated(NamedTuple):
    unit: str
    is_sure: bool  # the min of "time_min" may be a minimum


class StatedUnits:
    def __init__(self, table: HeadedTable, uses: Mapping[str, Use], recipe: Recipe) -> None:
        self.questions: dict[str, Question] = {}
        self.notes: dict[str, None] = {}
        self._table, self._recipe = table, recipe
        self._headings = {use.role: heading for heading, use in uses.items()}
        self._of_metric = {(use.role, use.name): heading for heading, use in uses.items()}
        self._wide = {heading for heading, use in uses.items() if use.role == SCORES}
        find = _term_unit if recipe.kind == "prices" else _measure_unit
        self._stated = {heading: find(table, heading, use.role) for heading, use in uses.items()}
        self._beside: dict[tuple[str, str], str] = {}  # by column and metric: a unit that some of its cells give
        self._first: dict[str, str] = {}  # by metric: the unit of its first observation

    def notice(self, fields: Fields, column: str) -> None:
        if (value := fields.get("value")) and value.unit:
            self._beside.setdefault((column or self._headings.get("value", ""), fields.get("metric", "")), value.unit)

    def settle(self, fields: Fields, column: str, raw: bool) -> None:
        """Give each number its unit. `column` holds the value, in a wide table. Raises WrongNumber."""
        if self._recipe.kind == "prices":
            for name, heading in self._headings.items():
                if isinstance(number := fields.get(name), Quantity):
                    fields[name] = number._replace(unit=self._of_term(name, heading, number, fields))
            return
        if (value := fields.get("value")) is None:
            return
        heading = column or self._headings.get("value", "")
        of_column = self._of_values(heading, value, fields)
        written, declared = value.unit or of_column, fields.get("unit")
        # A wide table's cell that cannot be converted is believed: the board converts it, or leaves it out.
        is_believed = heading in self._wide or not value.unit
        if written and (not declared or (is_believed and not factor(written, declared))):
            fields["unit"] = written
        if raw and (unit := fields.get("unit")):
            first = self._first.setdefault(fields.get("metric", ""), unit)
            written, fields["unit"] = written or unit, first if factor(unit, first) else unit
        fields["value"] = value._replace(unit=written)
        if written and factor(written, fields["unit"]) not in (None, 1):
            self.notes[f"Values under {quoted(heading)} are converted from {written} to {fields['unit']}."] = None
        for name in (*ENDS, *SPREADS):
            if (number := fields.get(name)) and not number.unit:
                unit = self._of_interval(name, fields) or of_column
                if not unit and declared and written and factor(written, declared) != 1:
                    raise WrongNumber(name, f"could be in {written} or in {declared}; write its unit")
                fields[name] = number._replace(unit=unit)

    def _of_values(self, heading: str, value: Quantity, fields: Fields) -> str | None:
        stated, declared = self._stated.get(heading), fields.get("unit")
        if stated and declared and factor(stated.unit, declared) != 1:
            # Where a column of units contradicts the heading, the file says two things.
            if stated.is_sure and factor(stated.unit, declared) and "unit" not in self._headings:
                return self._said(heading) or stated.unit
            text = f"The heading {quoted(heading)} says {stated.unit}, but the unit given is {declared}."
            return None if value.unit else self._ask(heading, text, value, stated.unit, declared)
        bracketed = self._table.units.get(heading)
        if not stated and bracketed and declared and factor(bracketed, declared) != 1:
            self.notes[f"{quoted(bracketed)} in {quoted(heading)} is read as a remark, not as a unit."] = None
        beside = self._beside.get((heading, fields.get("metric", "")))
        if beside and declared and not value.unit:
            other = None
            if beside == "%" == declared:
                if not 0 < abs(value.value) <= 1:
                    return None
                other = "fraction"
            elif not stated and "unit" not in self._headings and factor(beside, declared) not in (None, 1):
                other = beside
            if other:
                text = f"Under {quoted(heading)}, {spelled(value.value)} stands beside numbers written in {beside}."
                return self._ask(heading, text, value, other, declared)
        return self._said(heading) or (None if declared else bracketed)

    def _of_interval(self, name: str, fields: Fields) -> str | None:
        heading = self._of_metric.get((name, fields.get("metric", ""))) or self._headings.get(name, "")
        stated, unit = self._stated.get(heading), fields.get("unit")
        if self._said(heading) or not stated or not unit:
            return self._said(heading)
        is_relative = name in SPREADS and stated.unit == "%"
        if factor(stated.unit, unit) == 1 or (stated.is_sure and (factor(stated.unit, unit) or is_relative)):
            if not factor(stated.unit, unit):
                self.notes[f"Numbers under {quoted(heading)} are read as per cent of each value."] = None
            elif factor(stated.unit, unit) != 1:
                self.notes[f"Numbers under {quoted(heading)} are converted from {stated.unit} to {unit}."] = None
            return stated.unit
        text = f"The heading {quoted(heading)} says {stated.unit}, but the values are in {unit}."
        return self._ask(heading, text, fields[name], stated.unit, unit)

    def _of_term(self, name: str, heading: str, number: Quantity, fields: Fields) -> str | None:
        stated = self._stated[heading]
        unit = stated.unit if stated else ""
        if stated and not stated.is_sure and not split_rate(number.unit or "")[1]:
            text = f"The heading {quoted(heading)} may mean amounts per year."
            unit = self._ask(heading, text, number, unit, f"{split_rate(unit)[0]}/month")
        # A cell's $ and its heading's /min make $/min.
        (top, per), (above, above_per) = split_rate(number.unit or ""), split_rate(self._said(heading) or unit)
        if (
            top and re.fullmatch(CURRENCY_CODES, above.upper()) and currency_of(top, "") == ""
        ):  # a sign that currencies share
            if currency_of(top, above) is None:
                raise WrongNumber(name, f"is in {top}, but its heading says {above}")
            top = above
        unit = (top or above) + (f"/{per or above_per}" if per or above_per else "")
        try:
            if unit and term_factor(name, unit, dict(fields)) != 1:
                wanted = f"per {fields['unit']}" if name == "unit_price" and "unit" in fields else ""
                wanted = f"{label_of('prices', name).lower()} {wanted}".replace("per unit per", "per").strip()
                self.notes[f"Amounts under {quoted(heading)} are converted from {unit} to {wanted}."] = None
        except WrongNumber:
            pass  # it is reported with the row's other faults
        return unit or None

    def _said(self, heading: str) -> str | None:
        return self._recipe.answers.get(key_of("unit", heading))

    def _ask(self, heading: str, text: str, example: Quantity, one: str, other: str) -> str:
        if heading not in self.questions:
            number = spelled(example.value)
            options = {unit: f"{number} {unit}" for unit in (one, other, self._said(heading)) if unit}
            if "fraction" in options and (by := factor("fraction", other)):
                options["fraction"] = f"{spelled(scaled(example.value, by))} {other} (a fraction)"
            self.questions[heading] = asked("unit", heading, f"{text} Which is meant?", options, self._recipe.answers)
        return self._said(heading) or other


def _measure_unit(table: HeadedTable, heading: str, role: str) -> Stated | None:
    """Brackets also hold remarks, such as (mean), so only what looks like a unit is taken for one."""
    if role not in ("value", SCORES, *ENDS, *SPREADS):
        return None
    bracketed = table.units.get(heading, "")
    if bracketed and (is_known(bracketed) or bracketed not in heading or re.fullmatch(r"\S+/\S+", bracketed)):
        return Stated(bracketed, True)
    for inside in re.findall(r"[(\[]([^()\[\]]+)[)\]]", heading):  # "Time (ms, lower is better)"
        if known := next(filter(is_known, re.split(r"\s*[,;]\s*", inside.removeprefix("in "))), None):
            return Stated(known, True)
    *before, last = re.split(r"[\s_,]+|(?=%$)", re.sub(r"\s*[(\[].*", "", heading).strip())
    if before and is_known(last) and not re.fullmatch(r"(?i:min|points?|words?|images?)|[A-Z]", last):
        return Stated(last, before[-1] == "in")
    return Stated(last, before[-1] == "in") if before and last == "min" and role not in ENDS else None


def _is_period_or_meter(words: str, role: str) -> bool:
    """A fee per user is still a fee, but a price per clip is no price per hour."""
    if role == "unit_price" or meter_in(role):
        return words.lower() != "unit" and not _CURRENCY.fullmatch(words)
    return is_known(words)


def _term_unit(table: HeadedTable, heading: str, role: str) -> Stated | None:
    field, bracketed = field_of("prices", role), table.units.get(heading, "")
    if not field or field.shape != "amount":
        return None
    words = (heading if bracketed in heading else f"{heading} ({bracketed})").replace("_", " ")
    top = split_rate(bracketed)[0]
    rates = [each for each in _RATE.findall(words) if _is_period_or_meter(each, role)]
    if role in ("min_months", "included_units"):
        counted = re.sub(r"\b(min(imum)? months|included)\b", "", _RATE.sub("", words), flags=re.IGNORECASE)
        top = top if is_known(top) else next(filter(is_known, re.findall(r"\w{3,}", counted)), "")
    elif found := _CURRENCY.search(words):
        top = found[0]
    elif not re.fullmatch(r"(?!VAT|RRP|NET|TTC|UVP)[A-Z]{3}", top):
        top = ""
    if not rates and role == "monthly_fee" and _YEARLY.match(words):
        return Stated(f"{top}/year", False)
    return Stated(top + (f"/{rates[0]}" if rates else ""), True) if top or rates else None
