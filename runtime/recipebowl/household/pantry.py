"""The pantry with its use-by dates and amounts."""

import re
from collections.abc import Callable
from datetime import date, timedelta
from typing import NamedTuple

from recipebowl.arguments import Texts, entries
from recipebowl.bundle.readers import Readers
from recipebowl.errors import InputError, UnknownNameError
from recipebowl.household.days import Day, read_day
from recipebowl.household.profile import Household, foods_typed
from recipebowl.household.settings import Stored
from recipebowl.household.stock import DETAILS, PantryItem, details, stock
from recipebowl.lines.results import ParsedLine
from recipebowl.ranking.keeping import get_keeping

_BETWEEN_FOODS = re.compile(r"(?:;|,(?!\d))(?![^(]*\))")
_ARTICLE_LAST = re.compile(r"\s+(of\s+)?an?$", re.IGNORECASE)  # "half an onion" is half
_NO_DATE = ("none", "never")
_LONGEST_AMOUNT = 60


class _Arrival(NamedTuple):
    name: str
    guess: date | None
    amount: str


class Pantry:
    """The foods of `rb.household.pantry`, with dates and amounts. Nothing leaves it unasked."""

    def __init__(self, household: Household, readers: Callable[[], Readers]) -> None:
        self._household, self._readers = household, readers

    @property
    def items(self) -> tuple[PantryItem, ...]:
        """Every food, the earliest date first, and then those without one."""
        items = stock(self._household.stored(), self._household.today())
        return tuple(sorted(items, key=lambda item: item.use_by or date.max))

    @property
    def soon(self) -> tuple[str, ...]:
        """The foods that go within three days, which raise the recipes that use them."""
        return tuple(item.name for item in self.items if item.soon)

    def add(self, foods: Texts, use_by: Day | None = None, amount: str | None = None) -> None:
        """Put foods in the pantry, or set the date or amount of those that are there.

        Args:
            foods: Names, or lines such as "500 g spinach", whose amount is kept.
            use_by: A date, text such as "friday" or "3 days", or "none". Without it a fresh food
                gets a guess. One that is there keeps a date that has not passed.
            amount: How much there is, in any words.
        Example:
            rb.pantry.add("spinach", use_by="tomorrow", amount="half a bag")
        """
        today = self._household.today()
        no_date = isinstance(use_by, str) and use_by.strip().lower() in _NO_DATE
        stated = None if use_by is None or no_date else read_day(use_by, today)
        if not isinstance(amount, str | None) or len(amount or "") > _LONGEST_AMOUNT:
            raise InputError('Give `amount` in a few words, such as "500 g".', "amount")
        arrivals = [each for line in entries(foods, "foods") for each in self._read(line, today)]

        def edit(stored: Stored) -> Stored:
            held = {item.name: item for item in stock(stored, today)}
            for name, guess, typed in arrivals:
                old = held.get(name, PantryItem(name))
                dated = (old.use_by, old.guessed)
                if use_by is not None:
                    dated = (stated, False)
                elif name not in held or (amount is None and (old.use_by or date.min) < today):
                    dated = (guess, guess is not None)
                much = typed or old.amount if amount is None else " ".join(amount.split())
                stored[DETAILS + name] = details(*dated, much)
            return stored | {"pantry": sorted({*held, *(each.name for each in arrivals)})}

        if arrivals:
            self._household.change(edit)

    def remove(self, foods: Texts) -> None:
        """Take foods out, with their dates and amounts.

        Args:
            foods: Names. One that is not in the pantry is an error.
        Example:
            rb.pantry.remove("spinach")
        """
        self._household.remove(pantry=foods)

    def _read(self, line: str, today: date) -> list[_Arrival]:
        readers = self._readers()
        table = readers.foods.table
        # "500 g spinach, 2 leeks" is a list, and "1 onion, chopped" is one food.
        pieces = [piece.strip() for piece in _BETWEEN_FOODS.split(line) if piece.strip()]
        try:
            typed = [(piece, foods_typed(readers, piece)) for piece in pieces]
        except UnknownNameError:
            typed = [(line, foods_typed(readers, line))]
        found = []
        for text, foods in typed:
            amount = _amount(readers.parser.parse(text)) if len(foods) == 1 else ""
            for food in foods:
                days = get_keeping(readers.bundle.table).guess(food, text)
                guess = today + timedelta(days) if days else None
                found.append(_Arrival(table.names[food], guess, amount))
        return found


def _amount(line: ParsedLine) -> str:
    """The words of a line that say how much."""
    places = [place for amount in line.amounts for place in amount.places]
    words = line.text[min(places)[0] : max(places)[1]] if places else ""
    words = _ARTICLE_LAST.sub("", words)
    return words[:_LONGEST_AMOUNT] + ")" * (words.count("(") > words.count(")"))
