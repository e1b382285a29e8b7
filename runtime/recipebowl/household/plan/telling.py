"""From a plan's nights to what the cook is told: why each is there, what to buy, what to mind."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from fractions import Fraction

from recipebowl.foods.check import check
from recipebowl.foods.clues import FindRecipe
from recipebowl.household.days import in_full, said, weekday
from recipebowl.household.leaning import stored_food
from recipebowl.household.plan.meals import Meal, Plan
from recipebowl.household.plan.nights import LEFTOVERS, Night, Nights, cooked_for
from recipebowl.household.plan.situation import Due, Foods, Situation, foods_of
from recipebowl.index.entries import shown_title
from recipebowl.lines.factors import factor_for
from recipebowl.ranking.dinners import get_dinners
from recipebowl.ranking.keeping import get_keeping
from recipebowl.recipe import Recipe
from recipebowl.text.spelling import inflect

_REASONS, _NAMED = 2, 2
_A_WEEK = 7
_FREEZE_WITHIN = 3  # days: meat and fish that keep no longer than this are worth a warning
_SEASONINGS = ("spices", "condiments", "international", "baking")
_SMALL_SHARE = Fraction(1, 3)
_RAW = ("meat", "seafood")
_SCALINGS = {Fraction(1, 2): "halve", Fraction(2): "double", Fraction(3): "triple"}


class Telling:
    """The nights from a day on. Earlier ones matter only as the source of leftovers."""

    def __init__(
        self,
        situation: Situation,
        nights: Nights,
        start: date,
        get: Callable[[str], Recipe | None],
        part: FindRecipe,
    ) -> None:
        self._situation, self._nights, self._part = situation, nights, part
        self._names, self._keeps = situation.table.names, get_keeping(situation.table).days
        self._days = sorted(day for day in nights if day >= start)
        found = ((day, get(night.id)) for day, night in nights.items() if night != LEFTOVERS)
        self._recipes = {day: recipe for day, recipe in found if recipe}
        self._foods = {
            day: foods_of(situation, self._recipes[day])
            for day in self._days
            if day in self._recipes
        }
        self._due = situation.due(self._days[0]) if self._days else []

    def plan(self) -> Plan:
        """All of it."""
        situation = self._situation
        meals = tuple(map(self._meal, self._days))
        return Plan(
            meals,
            tuple(sorted({name for meal in meals for name in meal.to_buy})),
            situation.servings,
            (
                *self._unused(),
                *self._too_late(),
                *self._to_freeze(),
                *self._to_cook_ahead(),
                *self._stretched(),
                *self._on_servings(meals),
            ),
            situation.restriction.labels,
            situation.restriction.read_as,
            situation.request.max_minutes,
        )

    def _said(self, day: date) -> str:
        """A day of the plan is called by its weekday, where only one has that name."""
        near = abs((day - self._days[0]).days) < _A_WEEK and (self._days[-1] - day).days < _A_WEEK
        return weekday(day) if near and len(self._days) <= _A_WEEK else in_full(day)

    def _said_on(self, day: date, other: date) -> str:
        """Under a day, one within half a week of it needs only its weekday."""
        return weekday(other) if 2 * abs((other - day).days) < _A_WEEK else self._said(other)

    def _meal(self, day: date) -> Meal:
        night = self._nights[day]
        if night != LEFTOVERS:
            return self._cooked(day, night)
        if (source := cooked_for(self._nights, day)) is None:
            warning = "no meal is cooked in the days before it"
            return Meal(day, "", "Leftovers", leftovers=True, found=False, warning=warning)
        meal, why = self._cooked(source, self._nights[source]), f"left from {weekday(source)}"
        eaten_again = replace(meal, date=day, why=why, pinned=False, leftovers=True)
        return replace(eaten_again, minutes=None, to_buy=(), scaling="")

    def _cooked(self, day: date, night: Night) -> Meal:
        pinned, readers = night.kind == "pinned", self._situation.context.readers
        if (recipe := self._recipes.get(day)) is None:
            warning = "the recipe is gone from the cookbook"
            return Meal(day, night.id, night.title, pinned=pinned, found=False, warning=warning)
        foods, minutes = self._foods.get(day, Foods([], [], [])), self._minutes(recipe)
        factor = self._factor(day, recipe)
        return Meal(
            day,
            recipe.id,
            shown_title(readers.bundle, readers.foods, recipe),
            "; ".join(list(self._reasons(day, recipe, foods))[:_REASONS]),
            minutes,
            factor,
            (*(self._names[food] for food in foods.bought), *foods.unknown),
            pinned,
            warning="; ".join(self._warnings(recipe, minutes)),
            scaling=_scaling(recipe, factor),
        )

    def _minutes(self, recipe: Recipe) -> float | None:
        shelves = () if recipe.minutes else self._situation.context.shelves
        times = (shelf.index.time(row) for shelf in shelves for row in shelf.rows_of([recipe.id]))
        return next(times, recipe.minutes)

    def _factor(self, day: date, recipe: Recipe) -> Fraction:
        nights, servings = self._nights, self._situation.servings
        again = sum(n == LEFTOVERS and cooked_for(nights, d) == day for d, n in nights.items())
        scales = servings and recipe.servings
        once = factor_for(self._situation.table.language, recipe, servings or 1) if scales else 1
        return Fraction(once) * (1 + again)

    def _warnings(self, recipe: Recipe, minutes: float | None) -> Iterator[str]:
        """A pinned meal, an edited recipe or a new allergy can break a limit."""
        situation, limit = self._situation, self._situation.request.max_minutes
        if situation.restriction:
            found = check(
                situation.context.readers.foods, situation.restriction, recipe, self._part
            )
            yield from dict.fromkeys(f"{each.verdict}: {each.reason}" for each in found.findings)
        if limit and minutes and minutes > limit:
            yield f"takes more than {limit:g} minutes"
        for nutrient in (
            situation.collection.filters.nutrients if situation.request.nutrients else ()
        ):
            for shelf in situation.context.shelves:
                breaks, may_break = shelf.nutrients.against(nutrient)
                if (breaks | may_break)[shelf.rows_of([recipe.id])].any():
                    yield f"is not known to have {nutrient}"
        if situation.servings and not recipe.servings:
            yield "does not say how many it serves, so its amounts are as written"

    def _using(self, due: Due) -> list[date]:
        return [day for day, foods in self._foods.items() if not due.forms.isdisjoint(foods.used)]

    def _saves(self, day: date, due: Due) -> bool:
        """Whether a day's meal is the first to use a food that would not have lasted."""
        in_time = day <= due.by or not due.dated
        return in_time and (due.asked or due.by <= self._days[-1]) and self._using(due)[:1] == [day]

    def _reasons(self, day: date, recipe: Recipe, foods: Foods) -> Iterator[str]:
        """The strongest first."""
        situation = self._situation
        saved = [due.food for due in self._due if self._saves(day, due)]
        if saved:
            yield f"uses up the {self._listed(saved, _NAMED + 1)}"
        if self._nights[day].kind == "pinned":
            yield "your choice"
        if situation.context.at_hand.leanings.is_favourite(recipe.id, recipe.favourite):
            yield "a favourite"
        if not (foods.bought or foods.unknown):
            yield "nothing to buy"
        held = self._from_the_pantry(foods)
        shared = self._shared(day, foods, 1 if saved or held else _NAMED)  # to fit on one line
        if held and not saved:
            yield f"uses your {self._listed(held)}"
        if shared:
            yield shared
        if (count := len(foods.bought) + len(foods.unknown)) and not (saved or shared or held):
            yield f"for a change, with {count} food{'s' * (count > 1)} to buy"

    def _from_the_pantry(self, foods: Foods) -> list[int]:
        """The foods worth naming: fresh ones first, and none that another meal uses up."""
        at_hand, table = self._situation.at_hand, self._situation.table
        used = set(foods.used).intersection(at_hand.met)
        gone = {due.food for due in self._due if due.asked or due.by <= self._days[-1]}
        held = [f for f in at_hand.pantry if f not in gone and not used.isdisjoint(table.meets(f))]
        return sorted(held, key=self._telling)

    def _telling(self, food: int) -> tuple[bool, bool, int]:
        """Lowest for the food that says most about a dinner."""
        seasoning = self._situation.table.rows[food].aisle in _SEASONINGS
        return seasoning, not self._keeps[food], self._situation.context.readers.bundle.counts[food]

    def _shared(self, day: date, foods: Foods, most: int) -> str:
        """The other day with which it shares most, and perishable foods before all."""
        rows = self._situation.table.rows
        worth_saying = (food for food in foods.bought if rows[food].aisle != "spices")
        rare_first = sorted(worth_saying, key=self._telling)
        shares = {
            other: [food for food in rare_first if food in theirs.bought]
            for other, theirs in self._foods.items()
            if 0 < abs((other - day).days) < _A_WEEK
        }
        worth = {d: sum(1 + bool(self._keeps[f]) for f in each) for d, each in shares.items()}
        if not any(worth.values()):
            return ""
        other = max(worth, key=lambda each: worth[each])
        return f"shares {self._listed(shares[other], most)} with {self._said_on(day, other)}"

    def _listed(self, foods: Sequence[int], most: int = _NAMED) -> str:
        *firsts, last = map(self._called, foods[:most])
        return f"{', '.join(firsts)} and {last}" if firsts else last

    def _called(self, food: int) -> str:
        """A food's name, in the plural if a recipe has it so: eggs, but rice."""
        table, read = self._situation.table, self._situation.context.readers.foods.read
        plural, forms = inflect(table.language, self._names[food], True), set(table.meets(food))
        lines = (line for recipe in self._recipes.values() for line in recipe.ingredients)
        with_the_word = (line for line in lines if plural.split()[-1] in line.lower())
        many = any(forms.intersection(*read(line).needs[:1]) for line in with_the_word)
        return plural if many else self._names[food]

    def _unused(self) -> Iterator[str]:
        today = self._situation.today
        for due in self._due:
            name = self._names[due.food]
            if due.stated and due.by < today:
                yield f"Past its date: {name}. Check it before you cook with it."
            elif not self._using(due) and due.asked:
                yield f"No dinner in the plan uses the {name}."
            elif not self._using(due) and due.stated and due.by <= self._days[-1]:
                yield f"No dinner in the plan uses the {name}, due by {said(due.by, today)}."

    def _too_late(self) -> Iterator[str]:
        """A guess is worth a note only for meat and fish."""
        for due in self._due:
            raw = self._situation.table.rows[due.food].aisle in _RAW
            late = [day for day in self._using(due) if day > due.by]
            if late and (due.stated or (raw and due.dated)):
                past = "will be past its date" if due.stated else "may not keep"
                freezes = raw and due.by >= self._situation.today
                fix = "Freeze some, buy fresh" if freezes else "Buy fresh"
                name, day = self._names[due.food], self._said(late[0])
                yield f"The {name} for {day} {past}. {fix}, or change that day."

    def _on_servings(self, meals: Sequence[Meal]) -> Iterator[str]:
        small = sum(meal.factor <= _SMALL_SHARE for meal in meals)
        if small > max(1, len(meals) // 2) and not any(meal.leftovers for meal in meals):
            yield "Most of these are cut down a lot. A night of leftovers would mean less to buy."
        if meals and (count := self._situation.unscalable()):
            yield f"Passed over {count:,} of your recipes for not saying how many they serve."

    def _to_cook_ahead(self) -> Iterator[str]:
        situation = self._situation
        cooked = get_dinners(situation.context.readers.bundle).ahead - {*situation.at_hand.pantry}
        ahead = [
            f"{self._called(food)} for {self._said(day)}"
            for day, foods in self._foods.items()
            for food in (*foods.bought, *foods.used)
            if food in cooked
        ]
        if ahead:
            yield f"Cook ahead, or buy ready-made: {', '.join(ahead)}."

    def _stretched(self) -> Iterator[str]:
        """Foods at hand that several dinners count on, and that may not go so far."""
        situation, found = self._situation, []
        run_out = get_dinners(situation.context.readers.bundle).run_out
        for item in situation.pantry:
            food = stored_food(situation.table, item.name)
            if food is not None and (item.amount or food in run_out):
                forms = set(situation.table.meets(food))
                dinners = sum(not forms.isdisjoint(each.used) for each in self._foods.values())
                held = f" (you have {item.amount})" * bool(item.amount)
                # An amount for two dinners was most likely bought for those two.
                if dinners > 1 + bool(item.amount):
                    found.append((-dinners, f"{self._called(food)} for {dinners} dinners{held}"))
        if most := [text for _, text in sorted(found)[: _NAMED + 1]]:
            yield f"Check that you have enough: {', '.join(most)}."

    def _to_freeze(self) -> Iterator[str]:
        rows = self._situation.table.rows
        late = [
            f"{self._names[food]} for {self._said(day)}"
            for day, foods in self._foods.items()
            for food in foods.bought
            if rows[food].aisle in _RAW
            and 0 < self._keeps[food] <= _FREEZE_WITHIN
            and self._keeps[food]
            < (day - self._days[0]).days
            < _A_WEEK  # later ones are another trip
        ]
        if late:
            yield f"Freeze, or buy nearer the day: {', '.join(late)}."


def _scaling(recipe: Recipe, factor: Fraction) -> str:
    if factor == 1:
        return ""
    if factor in _SCALINGS:
        return f"{_SCALINGS[factor]} the recipe"
    if not recipe.servings:
        return f"make the recipe {factor} times"
    return f"scale it from {recipe.servings:g} servings to {float(factor * recipe.servings):.3g}"
