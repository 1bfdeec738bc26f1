from contextlib import suppress
from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.files.dates import UnclearDate, order_proven_by, read_date
from core.files.numbers import UnclearNumber, read_number, spelled

amounts = st.decimals(min_value=-(10**9), max_value=10**9, places=4).map(lambda value: Decimal(spelled(value)))
styles = st.sampled_from([(".", ""), (".", ","), (".", "'"), (",", ""), (",", "."), (",", "\u00a0"), (",", "\u202f")])
days = st.dates(date(1970, 1, 1), date(2068, 12, 31))


def written(value, mark, grouping):
    return f"{value:,f}".translate({ord("."): mark, ord(","): grouping})


@given(amounts, styles, st.sampled_from(["", " ms", "%", " GiB", " tokens/s", " €"]))
def test_a_number_reads_back_in_any_style(value, style, unit):
    number = read_number(written(value, *style) + unit, "point" if style[0] == "." else "comma")
    assert (number.value, number.unit) == (value, unit.strip() or None)


@given(amounts, styles)
def test_without_its_decimal_mark_a_number_is_right_or_asked_about(value, style):
    with suppress(UnclearNumber):
        assert read_number(written(value, *style)).value == value


@given(st.text("0123456789.,-+eE :/'hmsT$€%١５", max_size=14) | st.text(max_size=8))
def test_any_text_is_read_or_refused(text):
    with suppress(ValueError):
        assert read_number(text, "point").value.is_finite()
    with suppress(ValueError):
        assert date.fromisoformat(read_date(text, "dmy")[:10]).year >= 1900


@pytest.mark.parametrize(
    ("cell", "value", "unit"),
    [
        ("8m16.4s", "496.4", "s"),
        ("1:02:03", "3723", "s"),
        ("5m", "5", "m"),
        ("−1,5", "-1.5", None),
        ("１２．５", "12.5", None),
        ("$1,299.99", "1299.99", "$"),
        ("EUR 12,50", "12.5", "EUR"),
        ("1.234e3", "1234", None),
        ("0,123", "0.123", None),
        ("12,34,567", "1234567", None),
    ],
)
def test_spellings_with_one_reading(cell, value, unit):
    assert read_number(cell)[:2] == (Decimal(value), unit)


@pytest.mark.parametrize(
    "cell", ["4 x 1200", "13/12/12/12", "1:30", "<5", "3-5", "1,2,3", "1.2.3", "12 34", "GPT-4", "inf"]
)
def test_what_only_resembles_a_number_is_refused(cell):
    with pytest.raises(ValueError, match="not a number"):
        read_number(cell, "point")


@given(days, st.sampled_from(["%Y-%m-%d", "%Y/%m/%d", "%Y%m%d", "%d.%m.%Y", "%d %b %Y", "%B %d, %Y", "%a, %d-%b-%y"]))
def test_a_clear_date_needs_no_order(day, layout):
    assert read_date(day.strftime(layout)) == str(day)


@given(days, st.sampled_from([("%d/%m/%Y", "dmy"), ("%m/%d/%Y", "mdy"), ("%m/%d/%y", "mdy"), ("%d-%m-%Y", "dmy")]))
def test_a_date_with_two_readings_is_never_guessed(day, style):
    text = day.strftime(style[0])
    assert read_date(text, style[1]) == str(day)
    assert order_proven_by(text) == (style[1] if day.day > 12 else None)
    if day.day <= 12 and day.day != day.month:
        with pytest.raises(UnclearDate):
            read_date(text)
    else:
        assert read_date(text) == str(day)


@pytest.mark.parametrize(
    "cell",
    ["3. März 2026", "3 mars 2026", "3 de marzo de 2026", "3 marca 2026", "Tuesday, March 3rd, 2026", "3 mrt 2026"],
)
def test_months_by_name(cell):
    assert read_date(cell) == "2026-03-03"


def test_a_zone_by_name_does_not_settle_the_day():
    assert read_date("2026-07-01 14:00 CEST") == "2026-07-01T12:00:00Z"
    assert read_date("20 July 2026 14:00 +02:00") == read_date("7/20/2026 12pm") == "2026-07-20T12:00:00Z"
    with pytest.raises(UnclearDate):
        read_date("01/06/2026 14:00 CET")


def test_times_become_utc_and_day_numbers_are_asked_about():
    assert read_date("2026-07-20 01:30+02:00") == "2026-07-19T23:30:00Z"
    assert read_date("7/20/2026 12:05 AM") == "2026-07-20T00:05:00Z"
    assert read_date("46204", "serial") == "2026-07-01"
    with pytest.raises(UnclearDate):
        read_date("46204")


@pytest.mark.parametrize(
    "cell",
    [
        "2026-02-30",
        "2026-07",
        "July 2026",
        "26-07-01",
        "31/31/2026",
        "5 jui 2026",
        "2 days ago 10:30",
        "2026-13-01 3pm",
    ],
)
def test_partial_and_impossible_dates_are_refused(cell):
    with pytest.raises(ValueError, match="whole, real date"):
        read_date(cell, "dmy")
