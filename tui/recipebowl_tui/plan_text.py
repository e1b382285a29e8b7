"""Draws a plan and its days."""

from dataclasses import dataclass
from datetime import date, timedelta

from textual.content import Content

from recipebowl import Meal, Plan
from recipebowl.cli.console import duration
from recipebowl_tui.drawing import MUTED, counted, plain, stack, timed
from recipebowl_tui.recipe_text import draw_read_as

_WEEK = 7
_DAY_WIDTH = len("Mon 28 Dec ")


@dataclass(frozen=True, slots=True)
class Evening:
    """A day, and its meal if it has one."""

    date: date
    meal: Meal | None
    today: bool


def evenings(plan: Plan, today: date, more: int = 0) -> list[Evening]:
    """Every day from today to the plan's end, at least a week, and `more` after that."""
    meals = {meal.date: meal for meal in plan.meals}
    count = max([_WEEK, *((day - today).days + 1 for day in meals)]) + more
    days = (today + timedelta(ahead) for ahead in range(count))
    return [Evening(day, meals.get(day), day == today) for day in days]


def short_date(day: date) -> str:
    """Such as "9 Jan"."""
    return f"{day.day} {day:%b}"


def draw_day(evening: Evening) -> Content:
    """A day and its dinner, on one line."""
    name = "Today" if evening.today else f"{evening.date:%a} {short_date(evening.date)}"
    day, meal = plain(name.ljust(_DAY_WIDTH), "$text-primary"), evening.meal
    if meal is None:
        return day + plain("nothing planned", MUTED)
    if meal.leftovers and meal.id:
        return day + plain("Leftovers: ", "$text-secondary") + plain(meal.title)
    pinned = plain("Pinned " * meal.pinned, "$text-secondary")
    return day + pinned + timed(meal.title, meal.minutes)


def draw_evening(evening: Evening) -> Content:
    """A day's dinner, and under it any warning and why it is there."""
    rows, indent = [draw_day(evening)], " " * _DAY_WIDTH
    if (meal := evening.meal) and meal.warning:
        rows.append(plain(f"{indent}! {meal.warning}", "bold $text-error"))
    if meal and meal.why:
        rows.append(plain(indent + meal.why, MUTED))
    return stack(*rows)


def heading(plan: Plan) -> str:
    """The plan's limits, as the title of its days."""
    people = f" for {plan.servings:g}" if plan.servings else ""
    time = f", {duration(plan.max_minutes)} or less" if plan.max_minutes else ""
    return f"Dinners{people}{time}"


def needs_heading(plan: Plan) -> str:
    """The title of `draw_needs`. It counts what may have scrolled out of view."""
    notes = f"{counted(len(plan.notes), 'thing')} to mind, " if plan.notes else ""
    return f"{notes}{counted(len(plan.to_buy), 'food')} to buy"


def draw_needs(plan: Plan) -> Content:
    """What to mind, what to buy, and what was kept off the table."""
    notes = (plain(f"! {note}", "$text-warning") for note in plan.notes)
    buy = plain("Buy: ", "bold") + plain(", ".join(plan.to_buy) or "nothing")
    return stack(*notes, buy, *filter(None, [draw_read_as(plan.read_as)]))


def draw_by_day(plan: Plan) -> Content:
    """What to buy for each dinner."""
    return Content("\n\n").join(
        plain(f"{meal.date:%A}: ", "$text-primary") + plain(", ".join(meal.to_buy), MUTED)
        for meal in plan.meals
        if meal.to_buy
    )
