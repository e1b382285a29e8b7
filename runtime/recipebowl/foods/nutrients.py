"""The nutrients that are reported. Importing this loads no table."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from operator import attrgetter


@dataclass(frozen=True, slots=True)
class Nutrients:
    """Energy in kilocalories, `sodium` in milligrams, and the rest in grams.

    `carbohydrate` includes `sugars` and `fibre`, as on a US label. `fat` includes `saturated_fat`.
    """

    kcal: float = 0.0
    protein: float = 0.0
    fat: float = 0.0
    saturated_fat: float = 0.0
    carbohydrate: float = 0.0
    sugars: float = 0.0
    fibre: float = 0.0
    sodium: float = 0.0

    @staticmethod
    def names() -> tuple[str, ...]:
        """The names of the fields, in order."""
        return _NAMES

    def values(self) -> tuple[float, ...]:
        """The fields, in order."""
        values: tuple[float, ...] = _VALUES(self)
        return values

    def times(self, factor: float) -> "Nutrients":
        """So many times as much."""
        return Nutrients(*(value * factor for value in self.values()))

    @staticmethod
    def sum(parts: Iterable["Nutrients"]) -> "Nutrients":
        """All of them together."""
        return Nutrients(*map(sum, zip(*map(_VALUES, parts), strict=True)))

    def minus(self, other: "Nutrients") -> "Nutrients":
        """The difference, which is negative where `other` has more."""
        return Nutrients.sum((self, other.times(-1)))


_NAMES = tuple(field.name for field in fields(Nutrients))
_VALUES = attrgetter(*_NAMES)
