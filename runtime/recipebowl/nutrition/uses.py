"""What each line of a recipe puts into the dish."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from recipebowl.foods.reader import LONGEST_LINE
from recipebowl.foods.weights import weighing_lists
from recipebowl.lines.parser import LineParser
from recipebowl.lines.portions import portions_of
from recipebowl.lines.quantity import Quantity
from recipebowl.lines.results import ParsedLine
from recipebowl.lines.weighing import Scales, Weight, best_parts
from recipebowl.nutrients import Nutrients

_KCAL_IN_FAT = 9.0


@dataclass(frozen=True, slots=True)
class Use:
    """An amount of one food, on line number `at`, under a `heading`.

    `grams` is its edible weight, or None if that is not known. Only a `share` of that may be
    eaten, for the reason in `note`. `fat` names the figure for how much of a meat's fat stays.
    """

    at: int
    line: str
    heading: str = ""
    food: int | None = None
    weight: Weight | None = None
    amount: Quantity | None = None
    grams: float | None = None
    share: float = 1.0
    fat: str = ""
    note: str = ""

    @property
    def per_100_g(self) -> Nutrients:
        """What the food holds before it is cooked."""
        return (self.weight and self.weight.row.nutrients) or Nutrients()

    @property
    def fat_kept(self) -> float:
        """The share of its fat that does not cook out."""
        if not (self.weight and self.fat):
            return 1.0
        figures = self.weight.row.figures
        return min(figures.get(self.fat, 1.0), figures.get("fat", 1.0))

    @property
    def nutrients(self) -> Nutrients:
        """What reaches the plate."""
        held = self.per_100_g
        if lost := 1 - self.fat_kept:
            fat = Nutrients(held.fat * _KCAL_IN_FAT, fat=held.fat, saturated_fat=held.saturated_fat)
            held = held.minus(fat.times(lost))
        return held.times((self.grams or 0) * self.share / 100)


@cache
def _pattern(language_code: str, cue: str) -> re.Pattern[str]:
    return re.compile(weighing_lists(language_code)["cues"].get(cue, "(?!)"))


def says(language_code: str, cue: str, text: str) -> bool:
    """Whether a text shows one of the cues in `weighing.txt`."""
    return bool(_pattern(language_code, cue).search(text.lower()))


def uses_in(
    parser: LineParser, parse: Callable[[str], ParsedLine], scales: Scales, lines: Sequence[str]
) -> Iterator[Use]:
    """One use or more for each line that calls for food. `parse` may remember its answers."""
    heading = ""
    for at, line in enumerate(lines):
        reading = parser.reader.read(line)
        if reading.heading:
            heading = line
        elif len(line) > LONGEST_LINE or (reading.name and not reading.needs):
            yield Use(at, line, heading, amount=parse(line[:LONGEST_LINE]).total)
        elif reading.needs:
            foods = [need[0] for need in reading.needs]
            for food, parts in _amounts(parser, parse(line), foods):
                weight = scales.weight(food, line)
                if not parts:
                    yield Use(at, line, heading, food, weight)
                for part in parts:
                    grams = weight.eaten(part) if weight else None
                    yield Use(at, line, heading, food, weight, part, grams)


def _amounts(
    parser: LineParser, line: ParsedLine, foods: list[int]
) -> Iterator[tuple[int, Sequence[Quantity]]]:
    """Each food with its amounts. One without any is left out where it only tells of another."""
    yield foods[0], best_parts(line)
    if len(foods) > 1 and line.total:
        others = list(portions_of(parser, line.text, foods))[1:]
        yield from ((portion.food, portion.parts) for portion in others if portion.parts)
    elif len(foods) > 1:
        yield from ((food, ()) for food in foods[1:])
