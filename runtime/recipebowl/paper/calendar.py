"""A plan as an iCalendar file (RFC 5545), with an all-day event for each dinner."""

import re
from collections.abc import Iterator, Mapping
from datetime import UTC, date, datetime, timedelta

from recipebowl.household.plan.meals import Meal, Plan
from recipebowl.paper import wording
from recipebowl.paper.document import Document, visible, web_address
from recipebowl.paper.pages import Sheet

_OCTETS = 75
_FIRST_REVISION = datetime(2026, 1, 1, tzinfo=UTC)
# Some calendars show a description as HTML, so nothing in it may open a tag.
_OPENS_A_TAG = re.compile(r"<(?=[A-Za-z/!?])")


def plan_calendar(plan: Plan, sheets: Mapping[date, Sheet], now: datetime) -> Document:
    """An event's UID is its date's, so a later file updates the day and does not double it."""
    lines = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//RecipeBowl//Dinners//EN"]
    for meal in plan.meals:
        lines += _event(meal, sheets.get(meal.date), now)
    text = "".join(map(_folded, [*lines, "END:VCALENDAR"]))
    return Document(f"dinners-{plan.meals[0].date}.ics", text)


def _event(meal: Meal, sheet: Sheet | None, now: datetime) -> Iterator[str]:
    name = wording.dinner(meal)
    doubt = bool(meal.warning or (sheet and sheet.check.findings))
    yield "BEGIN:VEVENT"
    yield f"UID:dinner-{meal.date:%Y%m%d}@recipebowl.invalid"
    yield f"DTSTAMP:{now:%Y%m%dT%H%M%SZ}"
    # A calendar takes a changed event only if this has grown.
    yield f"SEQUENCE:{max(0, (now - _FIRST_REVISION) // timedelta(seconds=10))}"
    yield f"DTSTART;VALUE=DATE:{meal.date:%Y%m%d}"
    yield f"DTEND;VALUE=DATE:{meal.date + timedelta(1):%Y%m%d}"
    yield "TRANSP:TRANSPARENT"
    yield f"SUMMARY:{_escaped(wording.warning(name) if doubt else name)}"
    blocks = ("\\n".join(map(_escaped, filter(None, block))) for block in _described(meal, sheet))
    yield "DESCRIPTION:" + "\\n\\n".join(filter(None, blocks))
    if sheet and (link := web_address(sheet.recipe.url)):
        yield f"URL:{link}"
    yield "END:VEVENT"


def _described(meal: Meal, sheet: Sheet | None) -> Iterator[list[str]]:
    reasons = [finding.reason for finding in sheet.check.findings] if sheet else []
    yield [wording.further_warning(meal, reasons), *map(wording.warning, dict.fromkeys(reasons))]
    yield [wording.about(meal)]
    if sheet:
        recipe = sheet.recipe
        yield [f"Serves {recipe.servings:g}" if recipe.servings else "", *recipe.ingredients]
        yield [label + step for label, step in recipe.numbered_steps()]
        yield recipe.notes.splitlines()


def _escaped(text: str) -> str:
    return re.sub(r"[\\;,]", r"\\\g<0>", _OPENS_A_TAG.sub("‹", visible(text)))


def _folded(line: str) -> str:
    """A line in pieces of at most 75 octets, never cut inside a character."""
    pieces, size = [], 0
    for character in line:
        width = len(character.encode())
        if size + width > _OCTETS:
            pieces.append("\r\n ")
            size = 1
        pieces.append(character)
        size += width
    return "".join(pieces) + "\r\n"
