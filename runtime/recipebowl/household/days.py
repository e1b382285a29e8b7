"""Days, as people type them and as they say them."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, timedelta

from recipebowl.errors import InputError

Day = date | str
"""A date, or text such as "tomorrow", "friday", "3 days", "9 jan" or "2027-01-09"."""
Clock = Callable[[], date]

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july", "august", "september"),
    *("october", "november", "december"),
)
_NEAR = {"today": 0, "tonight": 0, "tomorrow": 1, "day after tomorrow": 2, "yesterday": -1}
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_LENGTHS = {"d": 1, "day": 1, "w": 7, "week": 7, "month": 30, "year": 365}
_SPAN = re.compile(rf"\+?(\d{{1,3}}|a|{'|'.join(_COUNTS)}) ?({'|'.join(_LENGTHS)})s?( ago)?")
_FILLERS = re.compile(r"\b(in|on|by|the|this|of)\b|,|(?<=\d)(st|nd|rd|th)\b")
_FURTHEST_YEARS = 30
_FIX = 'Write it as "tomorrow", "friday", "3 days", "9 jan" or 2027-01-09.'


def clock_of(today: date | Clock | None) -> Clock:
    """What tells the day, from the argument `today`."""
    if today is None:
        return date.today
    if isinstance(today, date):
        return lambda: _plain(today)
    if callable(today):
        return lambda: _plain(today())
    raise InputError(f"`today` is {today!r}. Give a date, or a function that returns one.", "today")


def _plain(day: date) -> date:
    return day.date() if isinstance(day, datetime) else day


def read_day(day: Day, today: date, *, past: bool = False) -> date:
    """The date meant. A weekday is today or the next such day, or with `past` the last."""
    if isinstance(day, date):
        readings = [_plain(day)]
    elif isinstance(day, str):
        text = " ".join(_FILLERS.sub(" ", day[:60].lower()).split())
        readings = _in_words(text, today, past) or _on_calendar(text, today)
    else:
        raise InputError(f"A day is a date or text, not {type(day).__name__}. {_FIX}", "day")
    readings = sorted({each for each in readings if abs(each.year - today.year) <= _FURTHEST_YEARS})
    if len(readings) == 1:
        return readings[0]
    if readings:
        meant, fixes = (" or ".join(map(write, readings)) for write in (in_full, date.isoformat))
        raise InputError(f"{day!r} could be {meant}. Write {fixes}.", "day")
    raise InputError(f"{str(day)[:60]!r} is not a day that can be used. {_FIX}", "day")


def _in_words(text: str, today: date, past: bool) -> list[date]:
    which, _, name = text.rpartition(" ")
    offsets: list[int] = []
    if text in _NEAR:
        offsets = [_NEAR[text]]
    elif span := _SPAN.fullmatch(text):
        count = int(span[1]) if span[1].isdigit() else 1 + max(_place(span[1], _COUNTS), 0)
        offsets = [count * _LENGTHS[span[2]] * (-1 if span[3] else 1)]
    elif (meant := _place(name, _WEEKDAYS)) >= 0:
        ahead = (meant - today.weekday()) % 7
        # Before Friday, some people's "next Friday" is this week's and others' is next week's.
        later = [ahead, ahead + 7] if meant > today.weekday() else [ahead or 7]
        meanings = {
            "": [ahead - 7 if past and ahead else ahead],
            "next": later,
            "last": [ahead - 7],
        }
        offsets = meanings.get(which, [])
    return [today + timedelta(offset) for offset in offsets]


def _place(word: str, names: tuple[str, ...]) -> int:
    """Which name a word is, whole or cut to three letters or more. -1 if none."""
    return next(
        (at for at, name in enumerate(names) if len(word) > 2 and name.startswith(word)), -1
    )


def _on_calendar(text: str, today: date) -> list[date]:
    """Every date that a day, a month and perhaps a year can be."""
    parts = re.split(r"[-/. ]+", text.strip("."))
    if len(parts) > 2 and (named := _place(parts[0], _WEEKDAYS)) >= 0:  # "Friday 8 January"
        return [day for day in _of_parts(parts[1:], today) if day.weekday() == named]
    return _of_parts(parts, today)


def _of_parts(parts: list[str], today: date) -> list[date]:
    months = [_place(part, _MONTHS) + 1 for part in parts]
    if len(parts) not in (2, 3) or any(months[2:]):
        return []
    if not all(month or part.isdecimal() for month, part in zip(months, parts, strict=True)):
        return []
    first, second, *rest = (month or int(part) for month, part in zip(months, parts, strict=True))
    if len(parts[0]) == 4 and not months[0]:
        return _dates([first], second, rest[0]) if rest else []
    years = [rest[0] + 2000 * (rest[0] < 100)] if rest else [today.year + n for n in (-1, 0, 1)]
    orders = [(first, second)] * (not months[1]) + [(second, first)] * (not months[0])
    found = (_dates(years, month, number) for month, number in orders)
    return [min(dates, key=lambda each: abs(each - today)) for dates in found if dates]


def _dates(years: list[int], month: int, number: int) -> list[date]:
    found = []
    for year in years:
        with suppress(ValueError, OverflowError):
            found.append(date(year, month, number))
    return found


def weekday(day: date) -> str:
    """Such as "Friday"."""
    return _WEEKDAYS[day.weekday()].title()


def in_full(day: date) -> str:
    """Such as "Friday 8 January"."""
    return f"{weekday(day)} {day.day} {_MONTHS[day.month - 1].title()}"


def said(day: date, today: date) -> str:
    """A day in the fewest words that leave no doubt: "tomorrow", "Friday", "9 January"."""
    ahead = (day - today).days
    if -1 <= ahead <= 1:
        return ("yesterday", "today", "tomorrow")[ahead + 1]
    name, _, rest = in_full(day).partition(" ")
    return name if 0 < ahead < 7 else rest + f" {day.year}" * (abs(ahead) > 180)
