"""Numbers as people type them: either decimal mark, grouped digits, a unit beside them, or a duration."""

import re
import unicodedata
from decimal import Decimal
from typing import Literal, NamedTuple

from core.records.fields import as_typed

DecimalMark = Literal["point", "comma"]

CURRENCY_CODES = "USD|EUR|GBP|JPY|CHF|CAD|AUD|NZD|CNY|INR|SEK|NOK|DKK|PLN|CZK|HUF|BRL|MXN|KRW|HKD|SGD|ZAR"

_LONGEST = 80
_CURRENCY = r"(?:[A-Z]{1,2})?\$|[€£¥₹₩₽₺₪]"
_LETTERS = r"(?:[^\W\d_]|[%‰°℃℉/·¢㎀-㏿])"
_CELL = re.compile(
    rf"""(?P<sign>[+-]?)
    (?:(?P<currency>{_CURRENCY}|(?:{CURRENCY_CODES}|[Kk]r\.?|Fr\.)(?![^\W\d]))\ ?
      |(?P<prefix>[^\W\d_]+\.\ |[^\W\d_]+\ ?|[~≈]\ ?))?
    (?P<inner_sign>(?<![^\W\d_])[+-])?
    (?P<digits>[0-9](?:[0-9.,'’]|\ (?=[0-9]))*|[.,][0-9]+)
    (?P<exponent>[eE][+-]?[0-9]{{1,3}})?
    \ ?(?P<unit>(?:{_CURRENCY})(?:\ ?/\ ?{_LETTERS}+)?|{_LETTERS}+(?:[ .]{_LETTERS}+)*[23.]?)?""",
    re.VERBOSE,
)
_PART = r"([0-9]+(?:[.,][0-9]+)?)"
_DURATION = re.compile(rf"(?:([0-9]+) ?h ?)?(?:([0-9]+) ?m(?:in)? ?)?(?:{_PART} ?s(?:ec)?)?")
_CLOCK = re.compile(rf"([0-9]+):([0-5][0-9]):{_PART}|()([0-9]+):([0-5][0-9][.,][0-9]+)")
_EITHER = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_WIDE_TO_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | dict.fromkeys(map(ord, "−–‐‑"), ord("-"))


class Quantity(NamedTuple):
    value: Decimal
    unit: str | None = None  # or currency
    prefix: str | None = None  # the P of P1839, or a word such as "about": the caller decides whether it matters
    mark: DecimalMark | None = None  # the decimal mark that this spelling proves


class UnclearNumber(ValueError):
    """1,234 is a little over one, or a little over a thousand."""


def read_number(cell: str, mark: DecimalMark | None = None) -> Quantity:
    """`mark` settles only what could be read both ways. Raises UnclearNumber without it, or else ValueError."""
    text = re.sub(r"(?<=\d)[,.:]--?(?= |$)", "", plain_digits(cell))  # 499,- is a price without cents
    if len(text) > _LONGEST:
        raise ValueError("is not a number")
    if duration := _duration(text):
        return duration
    found = _CELL.fullmatch(text)
    if not found or (found["sign"] and found["inner_sign"]) or (found["sign"] and found["prefix"]):
        raise ValueError("is not a number")
    digits, proven = _ungrouped(found["digits"], mark, scientific=bool(found["exponent"]))
    value = Decimal(f"{found['sign'] or found['inner_sign'] or ''}{digits}{found['exponent'] or ''}")
    unit = " ".join(filter(None, (found["currency"], found["unit"]))) or None
    return Quantity(value, unit, found["prefix"] and found["prefix"].strip(), proven)


def plain_digits(cell: str) -> str:
    """With the digits, signs and spaces of any keyboard made plain."""
    text = as_typed(cell)
    if text.isascii():
        return text
    return "".join(str(unicodedata.decimal(each, each)) for each in text.translate(_WIDE_TO_PLAIN))


def spelled(value: Decimal) -> str:
    """One spelling for each value, without an exponent where that is practical."""
    if not value or abs(value.adjusted()) > 20:
        return f"{value.normalize():e}" if value else "0"
    text = f"{value:f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def _duration(text: str) -> Quantity | None:
    # One part alone is a number with a unit: 5m may be metres. And 1:30 may be minutes or hours.
    found = _DURATION.fullmatch(text)
    if found and sum(part is not None for part in found.groups()) > 1:
        parts = found.groups()
    elif found := _CLOCK.fullmatch(text):
        parts = found.groups()[:3] if found[1] else found.groups()[3:]
    else:
        return None
    hours, minutes, seconds = (Decimal((part or "0").replace(",", ".")) for part in parts)
    return Quantity(hours * 3600 + minutes * 60 + seconds, "s")


def _ungrouped(digits: str, mark: DecimalMark | None, scientific: bool) -> tuple[str, DecimalMark | None]:
    if _EITHER.fullmatch(digits) and not scientific:
        if mark is None:
            raise UnclearNumber("could be read with either decimal mark")
        is_fraction = ("," in digits) == (mark == "comma")
        return re.sub("[.,]", "." if is_fraction else "", digits), None
    last = max(digits.rfind("."), digits.rfind(","))
    if last < 0:
        return _whole(digits), None
    proven: DecimalMark = "point" if digits[last] == "." else "comma"
    if digits.count(digits[last]) > 1:  # a repeated mark groups digits, so the other one is the decimal mark
        return _whole(digits), "comma" if proven == "point" else "point"
    fraction = digits[last + 1 :]
    if not fraction.isdigit() and (fraction or proven == "comma"):
        raise ValueError("is not a number")
    return f"{_whole(digits[:last] or '0')}.{fraction}", proven if fraction else None


def _whole(digits: str) -> str:
    # In threes, or in the Indian way: 12,34,567.
    if not re.fullmatch(r"[0-9]+|[1-9][0-9]{0,2}(\D)[0-9]{3}(\1[0-9]{3})*|[1-9][0-9]?(,[0-9]{2})+,[0-9]{3}", digits):
        raise ValueError("is not a number")
    return re.sub(r"\D", "", digits)
