"""The allergens and diet facts that a food can have. A set of them is a bit mask."""

from collections.abc import Iterable
from functools import lru_cache

ALLERGENS = (
    *("milk", "egg", "fish", "crustacean", "mollusc", "peanut", "tree-nut", "soy", "sesame"),
    *("wheat", "gluten", "celery", "mustard", "lupin", "sulphite"),
)
FACTS = (*ALLERGENS, "meat", "rennet", "honey", "alcohol")
BIT = {fact: 1 << place for place, fact in enumerate(FACTS)}
ANIMAL = BIT["meat"] | BIT["fish"] | BIT["crustacean"] | BIT["mollusc"]


def mask_of(facts: Iterable[str]) -> int:
    """The mask of these facts."""
    return sum(BIT[fact] for fact in set(facts))


@lru_cache(maxsize=1 << 14)
def places(mask: int) -> tuple[int, ...]:
    """Where in `FACTS` each fact of a mask is."""
    return tuple(place for place in range(len(FACTS)) if mask >> place & 1)


def facts_of(mask: int) -> tuple[str, ...]:
    """The names of the facts in a mask."""
    return tuple(FACTS[place] for place in places(mask))
