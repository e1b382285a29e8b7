"""Sharing out a line's amounts among its foods."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from recipebowl.foods.reader import Mention, Reading
from recipebowl.foods.table import FoodTable
from recipebowl.foods.weights import weighing_lists
from recipebowl.lines.kitchen import Stuff
from recipebowl.lines.parser import LineParser
from recipebowl.lines.quantity import Quantity
from recipebowl.lines.results import Amount, ParsedLine
from recipebowl.lines.totals import parts_of
from recipebowl.text.data_files import split_list
from recipebowl.text.language import Language
from recipebowl.text.numbers import get_numbers
from recipebowl.text.spelling import inflect
from recipebowl.text.units import get_units

_MOST_TO_SQUEEZE = 4


@dataclass(frozen=True, slots=True)
class Portion:
    """How much of one food a line asks for, in `parts` to be added. No amount means no parts.

    `plural` says whether the line names the food in the plural. A plain count is of the food,
    unless it has a `piece`, as "floret" in "8 broccoli florets".
    """

    food: int
    parts: tuple[Quantity, ...]
    plural: bool
    line: str
    piece: str = ""


def portions_of(parser: LineParser, line: str, foods: Sequence[int]) -> Iterator[Portion]:
    """The portions of some of a line's foods, each of which is one choice for one of its needs.

    A count of juice, zest or yolks is a count of what they come from.
    """
    if not foods:
        return
    table, parsed = parser.reader.table, parser.parse(line)
    met: set[int] = set()
    for food, mention, amount in _owners(parser, parsed, foods):
        if food in met and not amount:
            continue
        written = parts_of(table.language, parsed, amount) if amount else []
        parts = tuple(_without_own_unit(table, food, part) for part in written)
        counted = parts and not any(part.unit or part.pack for part in parts)
        bought = _counted_as(table, food) if counted else food
        met.update(table.satisfies(bought))
        name = line[mention.start : mention.end] if mention else ""
        piece = _piece(parser, line, mention) if counted and mention and bought == food else ""
        yield Portion(bought, parts, _is_plural_of(table, name, bought), line, piece)


def as_whole_things(table: FoodTable, portion: Portion) -> Portion | None:
    """Some spoons of lemon juice as the lemons that give them. None if that would take many."""
    source, weight = _counted_as(table, portion.food), Stuff(table, portion.food).weight
    each = weight and weight.row.figures.get("each")
    if source == portion.food or not (weight and each and portion.parts):
        return None
    count = sum((weight.grams(part.at_most) or math.inf) / each for part in portion.parts)
    if count > _MOST_TO_SQUEEZE:
        return None
    whole = Quantity(Fraction(count).limit_denominator(8), language=table.language.code)
    return Portion(source, (whole,), True, "")


def cuts(language: Language) -> list[str]:
    """The pieces of meat and fish that have a weight: breast, fillet and so on."""
    return split_list(weighing_lists(language.code)["rules"].get("portion", ""))


def _piece(parser: LineParser, line: str, mention: Mention) -> str:
    """The noun that follows a food's name or ends it, if that is not a name for the food itself."""
    language, read = parser.language, parser.reader.read
    after = re.match(r" [^\W\d]+(?![\w-])", line[mention.end :])
    own = {language.key(word) for word in parser.reader.table.names[mention.food].split()}
    for end in (mention.end + after.end(), mention.end) if after else (mention.end,):
        name, _, written = line[mention.start : end].lower().rpartition(" ")
        noun = inflect(language, written, False)
        if language.key(noun) in own or not read(name).needs:
            continue
        is_piece = noun in cuts(language) or get_units(language).match([noun], 0)
        if is_piece or (noun != written and not read(noun).needs):
            return noun
    return ""


def _counted_as(table: FoodTable, food: int) -> int:
    """Two yolks are two eggs, and the juice of two lemons is two lemons.

    That holds for a food that is named after its source and holds nothing of another sort. Twelve
    crostini are not twelve baguettes, nor six celery leaves six celeries.
    """
    row, language = table.rows[food], table.language
    if not row.made_from:
        return food
    source, words = table.rows[row.made_from[0]], language.split(row.name)
    added = {table.rows[f].aisle for f in (*row.made_with, *row.maybe_with)} - {source.aisle}
    is_piece = get_units(language).match(words, len(words) - 1)
    is_named = source.name.split()[-1] in row.name
    return row.made_from[0] if is_named and not added and not is_piece else food


def _owners(
    parser: LineParser, line: ParsedLine, foods: Sequence[int]
) -> Iterator[tuple[int, Mention | None, Amount | None]]:
    """Each of the foods with its place and its amount. Only "each" lets two have the same one."""
    reading, language = parser.reader.read(line.text), parser.language
    tokens, numbers = language.split(line.text), get_numbers(language)
    shared = any(numbers.has_role(tokens, at, "each") for at in range(len(tokens)))
    places = {mention.food: mention for mention in reversed(reading.mentions)}
    claimed: list[Amount | None] = []
    for number, need in enumerate(reading.needs):
        food = next((food for food in foods if food in need), None)
        mention = places.get(need[0] if food is None else food) or places.get(need[0])
        amount = line.main
        if mention and (number or food != need[0]):
            amount = _amount_just_before(line, reading, mention) or amount
        if food is not None:
            yield food, mention, amount if shared or amount not in claimed else None
        claimed.append(amount)


def _amount_just_before(line: ParsedLine, reading: Reading, mention: Mention) -> Amount | None:
    """In "2 carrots and 1 leek", the amount between two foods belongs to the second."""
    earlier = [other.end for other in reading.mentions if other.end <= mention.start]
    between = range(max(earlier, default=mention.start), mention.start)
    return next(
        (a for a in line.amounts if a.scales and a.quantity_at and a.quantity_at[0] in between),
        None,
    )


def _without_own_unit(table: FoodTable, food: int, part: Quantity) -> Quantity:
    """Two bay leaves are two of the food, and not two leaves of it."""
    if not (part.unit and part.is_count):
        return part
    language = table.language
    unit, name = get_units(language)[part.unit], language.split(table.names[food])
    same = language.key(unit.singular) == language.key(name[-1])
    return replace(part, unit=None) if same else part


def _is_plural_of(table: FoodTable, written: str, food: int) -> bool:
    language = table.language
    return inflect(language, written, False) != written and (
        language.key(written.split()[-1]) == language.key(table.names[food].split()[-1])
    )
