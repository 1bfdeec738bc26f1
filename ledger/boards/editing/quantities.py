"""A row's numbers, each brought from the unit that it is written in into the row's own."""

from decimal import Decimal
from fractions import Fraction
from typing import Any

from core.files.numbers import Quantity
from core.stats.proportions import wilson
from core.stats.student import t_quantile
from ledger.boards.editing.facts import as_number
from ledger.boards.editing.fields import PLUS_MINUS, STANDARD_DEVIATION, STANDARD_ERROR, SUCCESSES, meter_in
from ledger.boards.editing.units import CENTS, currency_of, factor, metered_factor, scaled, split_rate

SPREADS = (PLUS_MINUS, STANDARD_ERROR, STANDARD_DEVIATION)
ENDS = ("uncertainty.low", "uncertainty.high")

DERIVED_FROM = "uncertainty.derived_from"

_PERIODS = {"monthly_fee": "month", "maintenance_per_year": "year", "included_units": "month"}
_NORMAL_95 = 1.959964


class WrongNumber(ValueError):
    def __init__(self, field: str, complaint: str) -> None:
        super().__init__(complaint)
        self.field = field


def measured(values: dict[str, Any]) -> dict[str, Any]:
    """A measurement's values by dotted name, with plain numbers and any spread turned into an interval."""
    numbers = {name: each for name, each in values.items() if isinstance(each, Quantity)}
    units = (numbers[name].unit for name in ("value", *ENDS) if name in numbers)
    unit = values.get("unit") or next(filter(None, units), None)
    plain: dict[str, Decimal] = {}
    for name in sorted(numbers, key=lambda name: name != "value"):
        number = numbers[name]
        if not number.unit or not unit or name not in ("value", *ENDS, *SPREADS):
            plain[name] = number.value
        elif by := factor(number.unit, unit):
            plain[name] = scaled(number.value, by)
        elif name in SPREADS and (share := factor(number.unit, "fraction")):
            plain[name] = scaled(number.value * abs(plain.get("value", Decimal(0))), share)
        else:
            raise WrongNumber(name, f"is in {number.unit}, but the row's unit is {unit}")
    rest = {name: each for name, each in values.items() if name not in numbers} | ({"unit": unit} if unit else {})
    spreads = {name: plain.pop(name) for name in SPREADS if name in plain}
    if SUCCESSES in plain:
        successes, size = plain.pop(SUCCESSES), plain.get("sample_units")
        counted = _share(successes, size, plain.get("value"), rest.setdefault("unit", "%"))
        if not spreads and not plain.keys() & set(ENDS):  # the source's own interval may know of clusters
            rest |= {"uncertainty.kind": "ci95", DERIVED_FROM: {"successes": int(successes), "n": int(size or 0)}}
            plain = counted | plain
        plain.setdefault("value", counted["value"])
    if spreads and "value" in plain and not plain.keys() >= set(ENDS):
        name, spread = next(iter(spreads.items()))
        if spread < 0:
            raise WrongNumber(name, "cannot be negative")
        if name != PLUS_MINUS:
            size = plain.get("sample_units")
            given = {name.partition(".")[2]: as_number(spread)} | ({"n": int(size)} if size else {})
            rest |= {"uncertainty.kind": "ci95", DERIVED_FROM: given}
            spread = _reach_95(name, spread, size)
        plain = {ENDS[0]: plain["value"] - spread, ENDS[1]: plain["value"] + spread} | plain
    elif spreads and not plain.keys() & set(ENDS):
        rest.pop("uncertainty.kind", None)  # there is no value for the spread to lie around
    return rest | {name: as_number(number) for name, number in plain.items()}


def priced(values: dict[str, Any]) -> dict[str, Any]:
    """A price's values, with plain amounts in its currency, for its periods and by its metered unit."""
    plain = dict(values)
    numbers = {name: each for name, each in values.items() if isinstance(each, Quantity)}
    for name in sorted(numbers, key=lambda name: name != "unit_price"):  # which may name the metered unit
        number = numbers[name]
        plain[name] = scaled(number.value, term_factor(name, number.unit, plain)) if number.unit else number.value
    return plain


def term_factor(name: str, unit: str, price: dict[str, Any]) -> Fraction:
    """Gives the price the currency and metered unit that it lacks, if this unit names them."""
    top, per = split_rate(unit)
    if (name == "unit_price" or meter_in(name)) and per:
        metered = meter_in(name) or price.setdefault("unit", per)
        by = metered_factor(metered, per)
        complaint = f"is per {per}, but the metered unit is {metered}"
    else:
        by = factor(_PERIODS.get(name, ""), per) if per else Fraction(1)
        complaint = f"cannot be per {per}"
    if by is None:
        raise WrongNumber(name, complaint)
    if name in ("min_months", "included_units"):
        wanted = "months" if name == "min_months" else price.get("unit", "")
        if not (size := metered_factor(top, wanted) if top else Fraction(1)):
            raise WrongNumber(name, f"is in {top}, " + (f"not in {wanted}" if wanted else "but no unit is metered"))
        return by * size
    if top.lower() in CENTS:
        return by / 100
    stated = price.get("currency", "")
    if (currency := currency_of(top, stated)) is None:
        cause = f"but the currency is {stated.upper()}" if stated else "which is no currency"
        raise WrongNumber(name, f"is in {top}, {cause}")
    if currency:
        price["currency"] = currency
    return by


def _share(successes: Decimal, size: Decimal | None, stated: Decimal | None, unit: str) -> dict[str, Decimal]:
    """The value and Wilson's 95% interval, in the row's unit."""
    if not size or not 0 <= successes <= size:
        raise WrongNumber(SUCCESSES, "must lie between 0 and the sample size, which must be given")
    if (by := factor("fraction", unit)) is None:
        raise WrongNumber(SUCCESSES, f"give a share in % or as a fraction, but the row's unit is {unit}")
    share = wilson(int(successes), int(size))
    assert share
    value, low, high = (Decimal(f"{each * by:.9g}") for each in (share.value, share.low, share.high))
    if stated is not None and abs(stated - value) > Decimal(1).scaleb(min(0, int(stated.as_tuple().exponent))):
        raise WrongNumber(SUCCESSES, f"{successes} of {size} are {float(value):.4g} {unit}, but the value is {stated}")
    return {"value": value, ENDS[0]: low, ENDS[1]: high}


def _reach_95(name: str, spread: Decimal, size: Decimal | None) -> Decimal:
    """Half the width of a 95% interval: by Student's t where the sample size is known."""
    if size is None or size < 2:
        if name == STANDARD_DEVIATION:
            raise WrongNumber(name, "gives an interval only with a sample size of 2 or more")
        errors = _NORMAL_95
    else:
        errors = t_quantile(int(size) - 1, 0.975)
        spread = spread / size.sqrt() if name == STANDARD_DEVIATION else spread
    return Decimal(f"{float(spread) * errors:.6g}")
