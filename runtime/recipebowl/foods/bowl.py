"""A bowl: what a cook typed, as ids and filters."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from recipebowl.arguments import Texts, entries
from recipebowl.errors import InputError, UnknownNameError
from recipebowl.foods.reader import FoodReader
from recipebowl.foods.tags import TagTable
from recipebowl.foods.typed import Splitter, listed_tags
from recipebowl.results import BowlItem, Unknown
from recipebowl.text.durations import time_limit

_LARGEST_RANGE = 20_000


@dataclass(frozen=True, slots=True)
class Bowl:
    """Distinct food and tag ids, sorted, so that the order of typing changes nothing.

    `avoid`, `diet` and `max_minutes` are the filters that its words and tags ask for. `items` has
    everything in it, in the order typed.
    """

    foods: tuple[int, ...]
    tags: tuple[int, ...]
    unknown: tuple[Unknown, ...]
    avoid: tuple[str, ...] = ()
    diet: tuple[str, ...] = ()
    max_minutes: float | None = None
    items: tuple[BowlItem, ...] = ()

    def whole(self) -> "Bowl":
        """This bowl, for a call that has no room to report a name that is not understood."""
        for item in self.unknown:
            if not item.used_as:
                raise UnknownNameError(str(item), item.text, item.did_you_mean)
        return self


class BowlReader:
    """Understands foods and tags. Whatever is not understood is reported, with near matches."""

    def __init__(self, reader: FoodReader, tags: TagTable) -> None:
        self._table, self._tags = reader.table, tags
        self._splitter = Splitter(reader, tags)

    def read(self, foods: Texts | None, tags: Texts | None = ()) -> Bowl:
        """The bowl of some typed foods, which may hold "#tags" and "no X" too, and of some tags."""
        lines = entries(foods, "foods")
        items = [item for line in lines for item in self._splitter.items(line)]
        # A heading is passed over in a list. By itself, it is reported.
        items = items or [BowlItem("unknown", line) for line in lines]
        for line in entries(tags, "tags"):
            items += listed_tags(self._table, self._tags, line)
        food_ids = sorted({self._table.ids[item.name] for item in items if item.kind == "food"})
        if all(item.kind == "food" and not item.partly for item in items):
            return Bowl(tuple(food_ids), (), (), items=tuple(items))
        return self._with_the_rest(tuple(food_ids), tuple(dict.fromkeys(items)))

    def range(self, names: Texts) -> NDArray[np.bool_]:
        """For each food, whether it is among some names, which may be as many as a shop stocks."""
        one = isinstance(names, str) or not isinstance(names, Iterable)
        given = entries(names, "among") if one else list(islice(names, _LARGEST_RANGE + 1))
        if len(given) > _LARGEST_RANGE:
            raise InputError(f"`among` has over {_LARGEST_RANGE:,} entries. Give fewer.", "among")
        ids, named = self._table.ids, np.zeros(len(self._table), bool)
        for line in (line for text in given for line in entries([text], "among")):
            items = () if line in ids else self._splitter.items(line)
            found = [ids[item.name] for item in items if item.kind == "food" and not item.partly]
            named[found if items else ids.get(line, [])] = True
        return named

    def one_food(self, text: str) -> int:
        """The food of a text that must name just one."""
        return only_food(text, self.read(text).whole().foods)

    def _with_the_rest(self, foods: tuple[int, ...], items: tuple[BowlItem, ...]) -> Bowl:
        def names(kind: str) -> list[str]:
            return [item.name for item in items if item.kind == kind]

        tag_ids = sorted({self._tags.ids[name] for name in names("tag")})
        rows = [self._tags.rows[tag] for tag in tag_ids]
        limits = filter(None, map(time_limit, (*names("minutes"), *names("tag"))))
        return Bowl(
            foods,
            tuple(tag_ids),
            tuple(_unknown(items)),
            (*names("avoid"), *(name for row in rows for name in row.avoid)),
            (*names("diet"), *(name for row in rows for name in row.diet)),
            min(limits, default=None),
            items,
        )


def only_food(text: str, foods: Sequence[int]) -> int:
    """The food of a text that must name just one."""
    if len(foods) != 1:
        raise InputError(f"{text!r} names {len(foods)} foods. Name exactly one.")
    return foods[0]


def _unknown(items: Sequence[BowlItem]) -> Iterable[Unknown]:
    found: dict[str, Unknown] = {}
    for item in items:
        if item.kind == "unknown" and item.text.startswith("#"):
            near = tuple(name.lstrip("#") for name in item.did_you_mean)
            found[item.text] = Unknown(item.text[1:], near, "tag")
        elif item.kind == "unknown" or item.partly:
            used_as = tuple(each.name for each in items if each.partly and each.text == item.text)
            found[item.text] = Unknown(item.text, item.did_you_mean, "food", used_as)
    return found.values()
