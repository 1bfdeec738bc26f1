"""Units of measure and of money: which spellings are one unit, and the factor from one unit into another."""

import re
import unicodedata
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache

# Each line is one kind of quantity: spellings, then their size. Symbols keep their case, since mW is not MW.
# A general library would read "pt" as a pint and "fps" as feet a second.
_KINDS = (
    "ns nanosecond=1e-9; μs us microsecond=1e-6; ms msec millisecond=1e-3; s sec second=1; min minute=60;"
    " h hr hour=3600; day=86400; wk week=604800",
    "mo month=1; quarter=3; yr year annum=12",
    "% percent pct=1; ‰=0.1; fraction=100",
    "B byte=1; kB KB=1e3; MB=1e6; GB=1e9; TB=1e12; KiB=1024; MiB=1048576; GiB=1073741824; TiB=1099511627776;"
    " bit=1/8; kbit kb=125; Mbit Mb=125e3; Gbit Gb=125e6",
    "mm=1e-3; cm=1e-2; m metre meter=1; km=1e3; inch inches=0.0254; ft=0.3048; mi mile=1609.344",
    "mg=1e-3; g gram=1; kg=1e3; lb=453.59237; oz=28.349523125",
    "ml mL=1e-3; cl=1e-2; l L litre liter=1",
    "mW=1e-3; W watt=1; kW=1e3",
    "J=1; kJ=1e3; mWh=3.6; Wh=3600; kWh=3.6e6",
    "mAh=1; Ah=1e3",
    "Hz=1; kHz=1e3; MHz=1e6; GHz=1e9",
    "Pa=1; kPa=1e3; bar=1e5",
    *("char character=1", "tok token=1", "pt point=1", "nit=1", "lm lumen=1", "word=1", "request=1", "image=1"),
    *("dB=1", "dBA=1", "°C=1", "°F=1", "fps=1", "rpm=1", "lux=1", "V volt=1"),
)
_SIZES = {
    name: (f"kind {kind}", Fraction(entry.partition("=")[2]))
    for kind, line in enumerate(_KINDS)
    for entry in line.split(";")
    for name in entry.partition("=")[0].split()
}
_RATES = {"kbps": "kbit/s", "mbps": "Mbit/s", "gbps": "Gbit/s", "mph": "mi/h", "per cent": "%"}
_MULTIPLES = {"k": 10**3, "thousand": 10**3, "m": 10**6, "million": 10**6}
_MULTIPLE = re.compile(r"(?:(\d[\d,]*) ?)?(?:(k|m|thousand|million) )?(\D.*)", re.IGNORECASE)
_PER = re.compile(r"\s*/\s*|(?:^|\s+)(?:per|an?)\s+", re.IGNORECASE)
_DIGITS_KEPT = Context(prec=15)

_SYMBOLS = {"€": "EUR", "£": "GBP", "₹": "INR", "₩": "KRW", "₽": "RUB", "₺": "TRY", "₪": "ILS", "ZŁ": "PLN"}
_SYMBOLS |= {"KČ": "CZK", "FT": "HUF", "US$": "USD", "R$": "BRL", "A$": "AUD", "AU$": "AUD", "C$": "CAD"}
_SYMBOLS |= {"CA$": "CAD", "NZ$": "NZD", "HK$": "HKD", "EURO": "EUR", "EUROS": "EUR", "円": "JPY", "元": "CNY"}
_SHARED_SYMBOLS = {"$": r"..D|MXN|BRL|ARS|CLP|COP", "¥": "JPY|CNY", "KR": "SEK|NOK|DKK|ISK", "FR": "CHF"}
CENTS = ("¢", "ct", "cent", "cents")


def is_known(unit: str) -> bool:
    return all(_size(part)[0].startswith("kind ") for part in _parts(unit))


@lru_cache(maxsize=1024)
def factor(given: str, wanted: str) -> Fraction | None:
    """How many of `wanted` make one of `given`. None if they do not measure the same thing."""
    ours, theirs = _parts(given), _parts(wanted)
    if len(ours) != len(theirs):
        return None
    result = Fraction(1)
    for place, ((kind, size), (other, by)) in enumerate(zip(map(_size, ours), map(_size, theirs), strict=True)):
        if kind != other:
            return None
        result *= by / size if place else size / by
    return result


def metered_factor(given: str, metered: str) -> Fraction | None:
    """Also where only one of them says what is metered: 60 min are one audio_hour."""
    ours, theirs = given.replace("_", " "), metered.replace("_", " ")
    tries = (ours, theirs), (ours, _last_word(theirs)), (_last_word(ours), theirs)
    if ours.split()[:-1] == theirs.split()[:-1]:
        return factor(ours, theirs) or factor(_last_word(ours), _last_word(theirs))
    return next(filter(None, (factor(*pair) for pair in tries)), None)


def scaled(value: Decimal, by: Fraction) -> Decimal:
    return value if by == 1 else _DIGITS_KEPT.divide(value * by.numerator, by.denominator)


def split_rate(unit: str) -> tuple[str, str]:
    """USD/min is USD, and min. Either may be empty."""
    top, *rest = _PER.split(unit.strip(), maxsplit=1)
    return top.strip(), "".join(rest).strip()


def currency_of(symbol: str, stated: str) -> str | None:
    """The code that a symbol stands for, which may be the stated one or empty. None if it is no such currency."""
    symbol, stated = symbol.upper().replace(" ", "").removesuffix("."), stated.upper()
    stated = _SYMBOLS.get(stated, stated)
    if not symbol or (symbol in _SHARED_SYMBOLS and re.fullmatch(f"|{_SHARED_SYMBOLS[symbol]}", stated)):
        return stated
    code = _SYMBOLS.get(symbol, symbol)
    return code if re.fullmatch("[A-Z]{3}", code) and stated in ("", code) else None


def _parts(unit: str) -> list[str]:
    text = unicodedata.normalize("NFKC", unit).strip()
    return _PER.split(_RATES.get(text.lower(), text))


def _last_word(unit: str) -> str:
    """With any multiple: 1M input tokens are 1M tokens."""
    found = _MULTIPLE.fullmatch(unit)
    return unit[: found.start(3)] + found[3].split()[-1] if found and found[3].strip() else unit


def _size(unit: str) -> tuple[str, Fraction]:
    """An unknown unit is a kind of its own."""
    found = _MULTIPLE.fullmatch(unit)
    count, multiple, name = found.groups("") if found else ("", "", unit)
    times = int(count.replace(",", "") or 1) * _MULTIPLES.get(multiple.lower(), 1) or 1
    name = name.removesuffix(".")
    word = name.lower().removesuffix("s") if len(name) > 2 and name[1:].islower() else name
    kind, size = _SIZES.get(name) or _SIZES.get(word) or (word.lower(), Fraction(1))
    return kind, size * times
