"""What the pages and the calendar say alike."""

from collections.abc import Collection
from datetime import date

from recipebowl.household.plan.meals import Meal


def time_taken(minutes: float | None) -> str:
    """A time in full: "1 hour 15 minutes". One that is not known is nothing."""
    counts = zip(divmod(round(minutes or 0), 60), ("hour", "minute"), strict=True)
    return " ".join(f"{count} {unit}{'s' * (count > 1)}" for count, unit in counts if count)


def day_and_month(day: date) -> str:
    """Such as "9 January"."""
    return f"{day.day} {day:%B}"


def days(first: date, last: date) -> str:
    """Such as "4 to 9 January"."""
    start = first.day if first.month == last.month else day_and_month(first)
    return day_and_month(last) if first == last else f"{start} to {day_and_month(last)}"


def dinner(meal: Meal) -> str:
    """What is eaten."""
    return f"Leftovers: {meal.title}" if meal.leftovers and meal.id else meal.title


def about(meal: Meal) -> str:
    """How long a meal takes, and why it is there."""
    return " · ".join(filter(None, ("" if meal.leftovers else time_taken(meal.minutes), meal.why)))


def warning(text: str) -> str:
    """A warning, with a mark, as a page may be printed without colour."""
    return text and f"(!) {text}"


def further_warning(meal: Meal | None, reasons: Collection[str]) -> str:
    """A meal's warning, unless it only repeats one of the `reasons` that the check gave."""
    return warning(meal.warning) if meal and meal.warning.partition(": ")[2] not in reasons else ""
