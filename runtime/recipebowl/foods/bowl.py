"""What a cook typed, understood as foods and tags."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from recipebowl.errors import InputError
from recipebowl.foods.reader import FoodReader
from recipebowl.foods.tags import TagTable
from recipebowl.results import Unknown

MAX_ENTRIES = 500
MAX_ENTRY_LENGTH = 2000


@dataclass(frozen=True, slots=True)
class Bowl:
    """Distinct food and tag ids, sorted, so that the order of typing changes nothing."""

    foods: tuple[int, ...]
    tags: tuple[int, ...]
    unknown: tuple[Unknown, ...]


def entries(given: str | Iterable[str] | None, what: str) -> list[str]:
    """The lines of one text or of several, without blank ones, within the limits."""
    lines: list[str] = []
    if given is None:
        return lines
    for text in given if hasattr(given, "__iter__") and not isinstance(given, str) else [given]:
        if not isinstance(text, str):
            raise InputError(f"`{what}` takes text, not {type(text).__name__}. Pass names.")
        lines += filter(None, map(str.strip, text.splitlines()))
        if len(lines) > MAX_ENTRIES:
            raise InputError(f"`{what}` has too many entries. Give at most {MAX_ENTRIES}.")
    if lines and max(map(len, lines)) > MAX_ENTRY_LENGTH:
        raise InputError(f"An entry of `{what}` is over {MAX_ENTRY_LENGTH} characters. Shorten it.")
    return lines


def only_food(text: str, foods: Sequence[int]) -> int:
    """The food of a text that must name just one."""
    if len(foods) != 1:
        raise InputError(f"{text!r} names {len(foods)} foods. Name exactly one.")
    return foods[0]


def read_bowl(
    reader: FoodReader,
    tag_table: TagTable,
    foods: str | Iterable[str],
    tags: str | Iterable[str] | None = (),
) -> Bowl:
    """Understand foods and tags. Whatever is not understood is reported, with near matches."""
    unknown: list[Unknown] = []
    food_ids = {f for line in entries(foods, "foods") for f in _read_foods(reader, line, unknown)}
    tag_ids = set()
    for line in entries(tags, "tags"):
        for text in (
            [line] if tag_table.find(line) is not None else entries(line.split(","), "tags")
        ):
            if (tag := tag_table.find(text)) is None:
                unknown.append(Unknown(text, tag_table.near(text), "tag"))
            else:
                tag_ids.add(tag)
    return Bowl(tuple(sorted(food_ids)), tuple(sorted(tag_ids)), tuple(dict.fromkeys(unknown)))


def _read_foods(reader: FoodReader, line: str, unknown: list[Unknown]) -> list[int]:
    reading, table = reader.read(line), reader.table
    foods = [need[0] for need in reading.needs]
    # A recipe's line calls for one food and remarks on others. Typing "rice, eggs" means both.
    for mention in () if reading.unread else reading.mentions:
        if mention.food in foods or not mention.sure or table.groups[mention.food]:
            continue
        spoken_for = any(mention.food in need for need in reading.needs)
        if not spoken_for and set(foods).isdisjoint(table.variants(mention.food)):
            foods.append(mention.food)
    if reading.unread or not foods:
        texts = dict.fromkeys(text for text in (line, reading.name, reading.unread) if text)
        near = dict.fromkeys(name for text in texts for name in table.near(text))
        used_as = tuple(table.names[food] for food in foods)
        offers = tuple(name for name in near if name not in used_as)[:3]
        unknown.append(Unknown(line, offers, "food", used_as))
    return foods
