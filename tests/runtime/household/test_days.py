from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recipebowl import InputError, RecipeBowl

MONDAY = date(2027, 1, 4)


@pytest.fixture(scope="module")
def rb():
    return RecipeBowl(today=MONDAY)


@pytest.mark.parametrize(
    ("meant", "texts"),
    [
        (MONDAY, ["today", "Tonight", "monday", "0 days", datetime(2027, 1, 4, 23)]),
        (date(2027, 1, 5), ["tomorrow", "tues", "a day", "by tomorrow"]),
        (date(2027, 1, 7), ["3 days", "in three days", "3d", "Thurs"]),
        (date(2027, 1, 8), ["friday", "on Fri", "this friday", "Friday 8 January", "Fri  8 Jan"]),
        (date(2027, 1, 9), ["2027-01-09", "9 jan", "January 9th", "the 9th of January, 2027"]),
        (date(2027, 1, 11), ["1 week", "next monday"]),
        (date(2027, 1, 13), ["13/1", "1/13/27", "13.1.2027"]),
        (date(2027, 1, 1), ["last friday", "3 days ago"]),
        (date(2026, 12, 30), ["30 dec"]),
    ],
)
def test_days_are_read_as_people_type_them(rb, meant, texts):
    assert {text: rb.day(text) for text in texts} == dict.fromkeys(texts, meant)


@pytest.mark.parametrize(
    ("text", "fixes"),
    [("9/1/2027", "2027-01-09 or 2027-09-01"), ("next friday", "2027-01-08 or 2027-01-15")],
)
def test_a_day_with_two_readings_is_refused_with_both(rb, text, fixes):
    with pytest.raises(InputError, match=fixes):
        rb.day(text)


@pytest.mark.parametrize("text", ["", "3", "soon", "30 feb", "monday 8 jan", "9999-01-01", 3, None])
def test_what_is_no_day_is_refused_with_examples(rb, text):
    with pytest.raises(InputError, match="tomorrow"):
        rb.day(text)


@given(st.lists(st.sampled_from([*"0139/-. ²٣", "jan", "days", "next", "fri", "2027"]), max_size=8))
def test_any_text_gives_a_date_or_a_clear_error(rb, parts):
    try:
        assert abs(rb.day("".join(parts)).year - MONDAY.year) <= 30
    except InputError as error:
        assert "Write" in str(error)
