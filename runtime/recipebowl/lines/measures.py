"""The marks on a kitchen's scales, cups and spoons, and the nearest of them to an amount."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from recipebowl.text.spelling import METRIC
from recipebowl.text.units import Units

TOLERANCE = Fraction(1, 20)
SPOONS = ("tsp", "dsp", "tbsp")

_ANY = 10**12
_HAIR = Fraction(1, 200)  # nearer than this is as good as exact


class Mark(NamedTuple):
    """The multiples of `step` in a unit, from `least` to `most`."""

    unit: str | None
    step: Fraction
    least: Fraction
    most: Fraction

    def nearest(self, value: Fraction) -> Fraction:
        """The multiple that is nearest to a value, within the limits. A tie goes up."""
        return min(max(int(value / self.step + Fraction(1, 2)) * self.step, self.least), self.most)


def _marks(unit: str | None, steps: str, least: str = "0", most: int = _ANY) -> list[Mark]:
    sizes = map(Fraction, steps.split())
    return [Mark(unit, step, max(step, Fraction(least)), Fraction(most)) for step in sizes]


# Each ladder runs from what a cook would rather read to what will do.
_CUPS = _marks("cup", "1/4 1/3", most=8) + _marks("cup", "1/2", "6")
_SPOONFULS = [
    *_marks("tbsp", "1", most=15),
    *_marks("tbsp", "1/2", "1", 10),
    *_marks("tsp", "1", most=8),
    *_marks("tsp", "1/2 1/4", most=8),
    *_marks("tsp", "1/8", most=2),
]
_OUNCES = _marks("oz", "1", most=32) + _marks("oz", "1/2", most=10) + _marks("oz", "1/4", most=5)
_POUNDS = _marks("lb", "1/4", "1") + _OUNCES + _marks("oz", "1/10", most=3)
_GRAMS = [
    *_marks("kg", "1/20", "1"),
    *_marks("g", "10", "400", 2000),
    *_marks("g", "5", "50", 2000),
    *_marks("g", "1", most=100),
    *_marks("g", "1/2 1/10", most=10),
]
_MILLILITRES = [
    *_marks("l", "1/20", "1"),
    *_marks("ml", "10", "100", 2000),
    *_marks("ml", "5", most=250),
    *_marks("ml", "1", most=50),
    *_marks("ml", "1/2", most=10),
]
_PIECES = (
    _marks(None, "1 1/2") + _marks(None, "1/4 1/3", most=5) + [Mark(None, *[Fraction(1, 8)] * 3)]
)
# An amount that falls on one of these stays in the unit that its author chose.
_AS_WRITTEN = [
    *_marks("g", "1", most=999),
    *_marks("ml", "5", most=999),
    *_marks("tsp", "1/4", most=2),
    *_marks("tbsp", "1", most=8),
    *_marks("lb", "1/4"),
    *_marks("oz", "1", most=32),
    *(mark for unit in ("mg", "cl", "dsp") for mark in _marks(unit, "1")),
    *(mark for unit in ("dl", "fl oz", "pint", "quart", "gallon") for mark in _marks(unit, "1/2")),
]


def ladder(units: Units, unit: str | None, *, cups: bool = True) -> list[Mark]:
    """The marks that measure what a unit does, in its system. Spoons grow into `cups`, or ml."""
    kind = units[unit].kind if unit else "count"
    if kind == "mass":
        return _GRAMS if unit in METRIC else _POUNDS
    if kind == "length":
        return _marks(unit, "1 1/2" if unit in METRIC else "1 1/2 1/4")
    if kind != "volume":
        return [mark._replace(unit=unit) for mark in _PIECES]
    if unit in METRIC:
        return _MILLILITRES
    if unit in SPOONS and not cups:
        return _SPOONFULS + _marks("l", "1/20", "1") + _marks("ml", "10", "200", 2000)
    own = {"fl oz": _marks(unit, "1 1/2", "2"), "quart": _marks(unit, "1/4", "1")}
    own["gallon"] = _marks(unit, "1/4", "1")
    return own.get(unit or "", []) + _CUPS + _SPOONFULS


def whole_pieces(unit: str | None, *, halves: int) -> list[Mark]:
    """The marks for things that are not cut up, or only into halves, up to the count `halves`."""
    return _marks(unit, "1") + (_marks(unit, "1/2", most=halves) if halves else [])


def is_as_written(unit: str | None, *ends: Fraction) -> bool:
    """Whether an amount needs neither rounding nor another unit."""
    marks = [mark for mark in _AS_WRITTEN if mark.unit == unit]
    return any(all(mark.nearest(end) == end for end in ends) for mark in marks)


class Rounded(NamedTuple):
    """An amount on a mark, and the share by which it misses the true one."""

    unit: str | None
    least: Fraction
    most: Fraction
    error: Fraction


def nearest_mark(
    units: Units,
    marks: list[Mark],
    unit: str | None,
    ends: tuple[Fraction, Fraction],
    tolerance: Fraction = TOLERANCE,
) -> Rounded:
    """The first mark that is exact, or else the first within the tolerance, or else the nearest."""
    ways = list(_on_each(units, marks, unit, ends))
    exact = (way for way in ways if way.error < _HAIR and way.unit not in METRIC)
    near = (way for way in ways if way.error <= tolerance / (2 if way.unit in METRIC else 1))
    return next(exact, None) or next(near, None) or min(ways, key=lambda way: way.error)


def _on_each(
    units: Units, marks: list[Mark], unit: str | None, ends: tuple[Fraction, Fraction]
) -> Iterator[Rounded]:
    for mark in marks:
        ratio = units.convert(Fraction(1), unit, mark.unit) or 1
        true = [end * ratio for end in ends]
        least, most = map(mark.nearest, true)
        misses = (abs(new - old) / old for new, old in zip((least, most), true, strict=True) if old)
        yield Rounded(mark.unit, least if true[0] else true[0], most, max(misses, default=_HAIR))
