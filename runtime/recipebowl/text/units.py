"""Units of measure: their canonical names, spellings and exact sizes."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from recipebowl.errors import InputError
from recipebowl.text.data_files import data_rows
from recipebowl.text.language import Language


@dataclass(frozen=True, slots=True)
class Unit:
    """A unit. `kind` is "mass", "volume", "length" or "count"."""

    name: str
    kind: str
    factor: Fraction | None
    """The grams, millilitres or millimetres in one; None for a count."""
    singular: str
    plural: str
    pack: bool
    """Whether this counts things sold by size, such as cans."""

    def spell(self, quantity: Fraction) -> str:
        """The spelling that goes after this quantity."""
        return self.plural if quantity > 1 else self.singular


class Units:
    """One language's units, read from its `units.txt`."""

    def __init__(self, language: Language) -> None:
        self._key = language.key
        self._named: dict[str, Unit] = {}
        self._spelled: dict[tuple[str, ...], Unit] = {}
        self._capitals: dict[str, Unit] = {}
        for row in data_rows(language.data("units.txt")):
            name, kind, factor, singular, plural, others = (c.strip() for c in row.split("|"))
            pack = kind == "pack"
            size = Fraction(factor) if factor else None
            unit = Unit(name, "count" if pack else kind, size, singular, plural, pack)
            self._named[name] = unit
            for spelling in filter(None, [singular, plural, *others.split(", ")]):
                if spelling.isupper():
                    self._capitals[spelling] = unit
                else:
                    self._spelled[tuple(map(language.key, language.split(spelling)))] = unit

    def __getitem__(self, name: str) -> Unit:
        """The unit with this canonical name."""
        if name not in self._named:
            raise InputError(f"{name!r} is not a unit. Use one of: {', '.join(self._named)}.")
        return self._named[name]

    def match(self, tokens: list[str], at: int) -> tuple[Unit, int] | None:
        """The unit that is spelled from `tokens[at]` on, and the index after it."""
        keys = [self._key(token) for token in tokens[at : at + 3]]
        if not keys:
            return None
        if tokens[at] in self._capitals:
            return self._capitals[tokens[at]], at + 1
        if (
            len(keys) == 3
            and keys[1] in (".", "-")
            and (unit := self._spelled.get((keys[0], keys[2])))
        ):
            return unit, at + 3
        for length in range(len(keys), 0, -1):
            if unit := self._spelled.get(tuple(keys[:length])):
                return unit, at + length
        return None

    def convert(
        self, quantity: Fraction, source: str | None, target: str | None
    ) -> Fraction | None:
        """`quantity` of one unit in another, exactly, or None if they measure different things."""
        if source == target:
            return quantity
        if source is None or target is None:
            return None
        old, new = self[source], self[target]
        if old.kind != new.kind or old.factor is None or new.factor is None:
            return None
        return quantity * old.factor / new.factor


@cache
def get_units(language: Language) -> Units:
    """The units of a language."""
    return Units(language)
