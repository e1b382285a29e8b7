"""The date and the amount of a food in the pantry, and how they are stored."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from recipebowl.household.days import said
from recipebowl.household.settings import Stored, damaged

SOON_DAYS = 3
DETAILS = "pantry: "
"""With a food's name, the key of its use-by date, whether that is a guess, and its amount."""


@dataclass(frozen=True, slots=True)
class PantryItem:
    """A food at hand. A `guessed` date is from how long such a food usually keeps.

    It goes `soon` if its date is today or within three days. `when` says all that in words.
    """

    name: str
    use_by: date | None = None
    guessed: bool = False
    amount: str = ""
    days_left: int | None = None
    soon: bool = False
    when: str = ""


def details(use_by: date | None, guessed: bool, amount: str) -> list[str]:
    """What is stored for a food."""
    return [use_by.isoformat() if use_by else "", "guess" * guessed, amount]


def stock(stored: Stored, today: date) -> Iterator[PantryItem]:
    """Each food in the pantry."""
    for name in stored.get("pantry", ()):
        try:
            written, guess, amount = stored.get(DETAILS + name, ("", "", ""))
            use_by = date.fromisoformat(written) if written else None
        except ValueError:
            raise damaged("household") from None
        if use_by is None:
            yield PantryItem(name, amount=amount)
            continue
        left, guessed = (use_by - today).days, bool(guess)
        when = f"use by {said(use_by, today)}"
        if left < 0:
            when = f"{-left} day{'s' * (left < -1)} past its date"
        when += " (a guess)" * guessed
        yield PantryItem(name, use_by, guessed, amount, left, 0 <= left <= SOON_DAYS, when)
