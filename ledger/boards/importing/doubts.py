"""What a file leaves open to two readings. The rest of the file may settle it; otherwise a person must."""

import re
from collections.abc import Iterator
from typing import cast

from core.files.dates import DateOrder, UnclearDate, order_proven_by, read_date
from core.files.faults import quoted
from core.files.numbers import DecimalMark, Quantity, UnclearNumber, read_number, spelled
from core.files.tables.grid import Exact, Quoted
from core.files.tables.table import HeadedTable
from ledger.boards.editing.cells import Spelling, is_blank, is_sum_of_money, mark_in
from ledger.boards.editing.fields import NUMERIC, Field, field_named
from ledger.boards.importing.questions import Question, Topic

MISSING, NUMBER = "missing", "number"

_PLACEHOLDERS = ("-1", "-9", "-99", "-999", "-9999")
_MOST_MARKS = 4  # a column with more kinds of word than this is no column of numbers
_ORDERS = {"dmy": "day first", "mdy": "month first", "serial": "a spreadsheet's day number"}
_GROUPED_BESIDE = re.compile(r"\D*\d{3}\D*|.*\d ?(€|kr\.?)")  # 950 beside 4.250, or a price in the continental way
_FRACTION_WITH_COMMA = re.compile(r"\d+,(\d\d?|\d{4,})")


def mark_key(mark: str, heading: str = "") -> str:
    """Without a heading, the answer holds for every column."""
    return f"mark\t{heading}\t{mark_in(mark)}"


class ColumnSpellings:
    """Until a question is answered, its first option stands in, so that other faults can be reported with it."""

    def __init__(self, table: HeadedTable, fields: dict[str, Field | None], answers: dict[str, str]) -> None:
        self.questions: dict[str, Question] = {}
        self._table, self._fields, self._answers = table, fields, answers
        self._cells = {heading: self._distinct(heading) for heading in fields}
        shapes = {heading: field.shape if field else None for heading, field in fields.items()}
        self._proofs = {name: self._proven_marks(name) for name, shape in shapes.items() if shape in (*NUMERIC, None)}
        dates = (cell for heading, shape in shapes.items() if shape == "date" for cell in self._cells[heading])
        self._orders = set(filter(None, map(order_proven_by, dates)))

    def spelling(self, heading: str) -> Spelling:
        field = self._fields[heading]
        marks = {key: answer for key, answer in self._answers.items() if key.startswith("mark\t")}
        everywhere = (key.split("\t", 2) for key, answer in marks.items() if answer == MISSING)
        missing = {mark for _, column, mark in everywhere if column in ("", heading)}
        if field is None:
            return Spelling(self._mark(heading), missing=frozenset(missing))
        if field.shape == "date":
            return Spelling(order=self._order(heading), missing=frozenset(missing))
        if field.shape not in NUMERIC:
            return Spelling()
        meanings = dict(self._meanings(heading, field))
        missing |= {mark for mark, meaning in meanings.items() if meaning == MISSING}
        return Spelling(self._mark(heading), None, frozenset(missing), frozenset(meanings.keys() - missing))

    def _distinct(self, heading: str) -> dict[str, int]:
        """Each cell with the first row that has it."""
        place = self._table.headings.index(heading)
        cells: dict[str, int] = {}
        for row in self._table.rows:
            cells.setdefault(row.cells[place], row.number)
        return {cell: number for cell, number in cells.items() if not is_blank(cell, self._fields[heading])}

    def _proven_marks(self, heading: str) -> set[DecimalMark]:
        numbers = (_number(cell) for cell in self._cells[heading] if not isinstance(cell, Exact))
        return {number.mark for number in numbers if number and number.mark}

    def _mark(self, heading: str) -> DecimalMark | None:
        is_fact = self._fields[heading] is None
        texts = (cell for cell in self._cells[heading] if not isinstance(cell, (Exact, Quoted) if is_fact else Exact))
        unclear = [cell for cell in texts if _is_unclear(cell) and not (is_fact and re.search(r"[^\d.,+\s-]", cell))]
        if not unclear:
            return None
        # A condition such as a version number proves nothing about the measurements beside it.
        elsewhere = {mark for name, marks in self._proofs.items() if self._fields[name] for mark in marks}
        proven = self._proofs[heading] or elsewhere
        if "decimal" not in self._answers:
            thousandths = any(("," in cell) == ("comma" in proven) for cell in unclear)
            if len(proven) == 1 and not (thousandths and is_sum_of_money(self._fields[heading])):
                return next(iter(proven))
            if not proven and not any("," in cell for cell in unclear) and not self._may_group_by_points(heading):
                return "point"
        cell = unclear[0]
        marks: tuple[DecimalMark, ...] = ("point", "comma")
        options = {str(mark): f"{spelled(read_number(cell, mark).value)} (decimal {mark})" for mark in marks}
        return cast("DecimalMark", self._ask("decimal", "decimal", heading, cell, "Which number is it?", options))

    def _may_group_by_points(self, heading: str) -> bool:
        field, separator = self._fields[heading], self._table.grid.separator
        if separator == ";" or (field and (separator == "\t" or field.shape == "count" or is_sum_of_money(field))):
            return True
        if field and any(_GROUPED_BESIDE.fullmatch(cell.strip()) for cell in self._cells[heading]):
            return True
        return any(_FRACTION_WITH_COMMA.fullmatch(cell) for row in self._table.rows[:500] for cell in row.cells)

    def _order(self, heading: str) -> DateOrder | None:
        proven = next(iter(self._orders)) if len(self._orders) == 1 and "dates" not in self._answers else None
        for cell in self._cells[heading]:
            try:
                read_date(cell, proven)
            except UnclearDate as unclear:
                options = {str(order): f"{day} ({_ORDERS[order]})" for order, day in unclear.readings.items()}
                return cast("DateOrder", self._ask("dates", "dates", heading, cell, "Which day is it?", options))
            except ValueError:
                continue
        return (
            next(iter(self._orders)) if len(self._orders) == 1 else cast("DateOrder | None", self._answers.get("dates"))
        )

    def _meanings(self, heading: str, field: Field) -> Iterator[tuple[str, str]]:
        numbers = {cell: _number(cell, "point") for cell in self._cells[heading]}
        odd: dict[str, tuple[str, dict[str, str]]] = {}
        no_value = {MISSING: "There is no value"}
        for cell, number in numbers.items():
            if number is None and _may_mean_missing(cell.strip(), field):
                odd.setdefault(mark_in(cell), (cell, no_value))
            elif number and number.prefix:
                label = f"The number counts, without “{number.prefix}”"
                odd.setdefault(mark_in(cell), (cell, {NUMBER: label} | no_value))
        if len(odd) > _MOST_MARKS:
            odd.clear()
        read = {spelled(number.value): cell for cell, number in reversed(numbers.items()) if number}
        negative = [value for value in read if value.startswith("-")]
        suspect = negative if set(negative) <= set(_PLACEHOLDERS) and not field.name.startswith("uncertainty") else []
        # In a column of costs that is not one of ours, 0 is as often "not known" as "free".
        if "0" in read and re.search("cost|price", heading, re.IGNORECASE) and not _is_named(heading, field):
            suspect = [*suspect, "0"]
        odd |= {value: (read[value], no_value | {NUMBER: f"It really is {value}"}) for value in suspect}
        for mark, (cell, options) in odd.items():
            yield mark, self._ask("mark", mark_key(cell, heading), heading, cell, "What does it mean?", options)

    def _ask(self, topic: Topic, key: str, heading: str, cell: str, question: str, options: dict[str, str]) -> str:
        answer = self._answers.get(key) or (self._answers.get(mark_key(cell)) if topic == "mark" else None)
        answer = answer if answer in options else None
        place = f"{self._table.grid.noun.capitalize()} {self._cells[heading][cell]}"
        text = f"{place} has {quoted(cell.strip())} under {quoted(heading)}. {question}"
        self.questions.setdefault(key, Question(topic, key, text, options, answer, mark_in(cell)))
        return answer or next(iter(options))


def _may_mean_missing(cell: str, field: Field) -> bool:
    """A word or a spreadsheet's error may. A malformed number, or a formula that was never worked out, is a fault."""
    if field.shape == "amount" and cell.lower() == "free":
        return False
    return cell.startswith("#") or not re.search(r"\d[^a-zA-Z]|\d$|^=", cell)


def _is_named(heading: str, field: Field) -> bool:
    return field_named("prices", heading) == field.name


def _number(cell: str, mark: DecimalMark | None = None) -> Quantity | None:
    try:
        return read_number(cell, mark)
    except ValueError:
        return None


def _is_unclear(cell: str) -> bool:
    try:
        read_number(cell)
    except ValueError as error:
        return isinstance(error, UnclearNumber)
    return False
