"""Takes back an edit of the plan, and compares a plan with the shopping list."""

from collections.abc import Sequence
from datetime import date
from fractions import Fraction

from recipebowl import Plan, Planned, Week


def _nights(plan: Plan) -> dict[date, tuple[str, bool]]:
    """Each day's recipe, or "" for leftovers, and whether it is pinned."""
    return {meal.date: ("" if meal.leftovers else meal.id, meal.pinned) for meal in plan.meals}


def differ(before: Plan, after: Plan) -> bool:
    """Whether any day has changed."""
    return _nights(before) != _nights(after)


def take_back(week: Week, before: Plan, after: Plan) -> Plan:
    """Give the days that an edit changed what they had. No step leaves leftovers without a meal."""
    old, new = _nights(before), _nights(after)
    changed = [day for day in sorted({*old, *new}) if old.get(day) != new.get(day)]
    for day, (recipe, pinned) in old.items():
        if day in changed and recipe:
            week.pin(day, recipe)
            if not pinned:
                week.unpin(day)
    for day in reversed(changed):
        if day not in old:
            week.remove(day)
        elif not old[day][0]:
            week.leftovers(day)
    return week.plan


def is_listed(plan: Plan, listed: Sequence[Planned]) -> bool:
    """Whether the shopping list has enough for every dinner."""
    spare = {each.id: each.factor for each in listed}
    for meal in plan.meals:
        if meal.found and not meal.leftovers:
            spare[meal.id] = spare.get(meal.id, Fraction(0)) - meal.factor
    return all(factor >= 0 for factor in spare.values())
