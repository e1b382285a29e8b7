"""How long a fresh food keeps, by `data/LANGUAGE/keeping.txt`."""

from functools import lru_cache

import numpy as np

from recipebowl.foods.table import FoodTable
from recipebowl.text.data_files import data_sections, split_list

_SOLD_FRESH = ("produce", "meat", "seafood", "dairy", "bakery")


class Keeping:
    """`days` has each food's time from the day it is bought, or 0 if it keeps or is not known."""

    def __init__(self, table: FoodTable) -> None:
        path = table.language.data("keeping.txt")
        sections = data_sections(path) if path.is_file() else {}
        rows = (line.split(" | ") for line in sections.get("days", ()))
        listed = {name: int(days) for name, days, _ in rows}
        listed |= dict.fromkeys(split_list(",".join(sections.get("keeps", ()))), 0)
        self._preserved = frozenset(split_list(",".join(sections.get("preserved", ()))))
        self._language = table.language
        self.days = np.zeros(len(table), np.int16)
        known = [table.ids[name] for name in listed if name in table.ids]
        for food in sorted(known, key=lambda food: len(table.ancestors(food))):  # broadest first
            fresh = [k for k in table.descendants(food) if table.rows[k].aisle in _SOLD_FRESH]
            self.days[[food, *fresh]] = listed[table.names[food]]

    def guess(self, food: int, text: str) -> int | None:
        """The days for a food that was typed as `text`. "Frozen spinach" has none."""
        if self._preserved.isdisjoint(self._language.split(text.lower())):
            return int(self.days[food]) or None
        return None


get_keeping = lru_cache(maxsize=4)(Keeping)
