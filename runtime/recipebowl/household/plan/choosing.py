"""Chooses dinners for some days, and gives each its day."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import combinations, pairwise
from typing import NamedTuple

from recipebowl.household.plan.nights import REMEMBERED_DAYS, Night, Nights
from recipebowl.household.plan.situation import Due, Situation, foods_of
from recipebowl.ranking.dinners import get_dinners
from recipebowl.ranking.keeping import get_keeping
from recipebowl.ranking.leanings import Going
from recipebowl.ranking.plan_aim import Aim, Dinner, Wants
from recipebowl.ranking.plan_search import cheapest

# In foods to buy: what it is worth to use a food that was asked for, has a date, or has a guess.
_ASKED, _STATED, _GUESSED = 12.0, 6.0, 2.5
_GOES_SOON_AFTER = timedelta(2)  # a food that outlasts the plan by more can wait for the next
_EATEN_TODAY = 10.0  # having it again costs this, and less with each day between

# For the order of the days.
_BOUGHT_AND_WAITING, _SAME_AS_YESTERDAY, _AN_HOUR_ON_A_WEEKDAY = 0.3, 0.4, 0.3
_SATURDAY = 5


def aim_for(
    situation: Situation,
    days: Sequence[date],
    kept: Nights,
    eaten: Sequence[tuple[date, str]],
    declined: Iterable[str] = (),
) -> Aim:
    """The aim for some open days beside the `kept` ones. `eaten` has days and recipes' ids."""
    ids = {night.id for night in kept.values() if night.id}
    offered = situation.dinners(len(days), ids.union(declined))
    first, last = days[0], max([*days, *kept])
    going = tuple(
        Going(due.food, tuple(sorted(due.forms)), _worth(due))
        for due in situation.due(first)
        if first <= due.by and (due.asked or due.by <= last + _GOES_SOON_AFTER)
    )
    apart = sorted(((abs((first - day).days), each) for day, each in eaten), reverse=True)
    lately = {
        recipe_id: _EATEN_TODAY * (1 - days_apart / REMEMBERED_DAYS)
        for days_apart, recipe_id in apart
        if days_apart < REMEMBERED_DAYS
    }
    context = situation.context
    taste = replace(context.at_hand.leanings.asking_for(situation.bowl.foods), soon=())
    fixed = [Dinner(shelf, int(row)) for shelf in context.shelves for row in shelf.rows_of(ids)]
    coming = {each for day, each in eaten if situation.today <= day < first}
    before = (shelf.recipe(int(row)) for shelf in context.shelves for row in shelf.rows_of(coming))
    left = situation.left_on(first, before)
    wants = Wants(left, going, taste, lately, sorted({*situation.at_hand.pantry} - {*left.pantry}))
    return Aim(context.readers.bundle, offered, fixed, wants, len(days))


def _worth(due: Due) -> float:
    return _ASKED if due.asked else _STATED if due.stated else _GUESSED


def chosen(situation: Situation, aim: Aim, days: Sequence[date]) -> Nights:
    """The best dinners, each on the day that suits it."""
    dinners = [aim.dinners[row] for row in cheapest(aim.problem, len(days))]
    due = situation.due(days[0])
    order = [_timing(situation, dinner, due) for dinner in dinners]
    best = _misfit(order, days)
    improved = True
    while improved:
        improved = False
        for one, other in combinations(range(len(order)), 2):
            for changed in _reordered(order, one, other):
                if (cost := _misfit(changed, days)) < best:
                    order, best, improved = changed, cost, True
    return {day: each.night for day, each in zip(days, order, strict=True)}


class _Timing(NamedTuple):
    """What about a dinner makes one day better for it than another."""

    night: Night
    due: list[Due]
    keeps: int | None
    """The days that its most perishable purchase keeps."""
    sorts: set[tuple[int, int]]
    hours: float


def _reordered(order: list[_Timing], one: int, other: int) -> Iterator[list[_Timing]]:
    """Two dinners change places, or the later one comes forward and those between wait a day."""
    before, between, after = order[:one], order[one + 1 : other], order[other + 1 :]
    yield [*before, order[other], *between, order[one], *after]
    yield [*before, order[other], order[one], *between, *after]


def _timing(situation: Situation, dinner: Dinner, due: list[Due]) -> _Timing:
    shelf, row = dinner
    foods, keeping = foods_of(situation, shelf.recipe(row)), get_keeping(situation.table).days
    traits = shelf.worked_out(get_dinners(situation.context.readers.bundle))
    return _Timing(
        Night(*shelf.index.card(row)[:2]),
        [each for each in due if not each.forms.isdisjoint(foods.used)],
        min((int(keeping[food]) for food in foods.bought if keeping[food]), default=None),
        set(
            enumerate(int(values[row]) for values in (traits.protein, traits.base, traits.cuisine))
        ),
        (shelf.index.time(row) or 0) / 60,
    )


def _misfit(order: Sequence[_Timing], days: Sequence[date]) -> float:
    """How badly an order suits the days. The shopping is taken to be done on the first."""
    cost = _SAME_AS_YESTERDAY * sum(len(a.sorts & b.sorts) for a, b in pairwise(order))
    seen: set[int] = set()
    for day, dinner in zip(days, order, strict=True):
        for due in dinner.due:
            late = (day - due.by).days
            # Being late at all counts most, and most for the first dinner that uses the food.
            missed = (1 + late / 10) if late > 0 else (day - days[0]).days / 50
            cost += _worth(due) * missed * (0.2 if due.food in seen else 1)
            seen.add(due.food)
        if dinner.keeps is not None:
            cost += _BOUGHT_AND_WAITING * max((day - days[0]).days - dinner.keeps, 0)
        cost += _AN_HOUR_ON_A_WEEKDAY * dinner.hours * (day.weekday() < _SATURDAY)
    return round(cost, 6)
