"""Reading the food table's files. `data/en/foods.txt` describes their format."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from recipebowl.errors import FormatError
from recipebowl.foods.facts import BIT, mask_of
from recipebowl.text.data_files import data_lines, split_list

_FLAGS = ("staple", "group")


class Row(NamedTuple):
    """A food as stored: other foods by id, and facts as masks."""

    name: str
    parent: int | None = None
    aisle: str = ""
    staple: bool = False
    group: bool = False
    sure: int = 0
    maybe: int = 0
    made_with: tuple[int, ...] = ()
    maybe_with: tuple[int, ...] = ()
    made_from: tuple[int, ...] = ()
    aliases: str = ""
    learned: bool = False


def read_rows(paths: Sequence[Path]) -> list[Row]:
    """The rows of these files, as one table."""
    written = chain.from_iterable(map(data_lines, paths))
    lines = [(at, [cell.strip() for cell in line.split("|")]) for at, line in written]
    ids = {cells[0]: food for food, (_, cells) in enumerate(lines)}
    return [_parse_row(at, cells, ids) for at, cells in lines]


def _parse_row(at: str, cells: list[str], ids: dict[str, int]) -> Row:
    if len(cells) != 6:
        raise FormatError(f"{at} has {len(cells)} columns. Write 6, split by '|'.")
    name, parent, aisle, fact_list, part_list, aliases = cells
    facts, parts = split_list(fact_list), split_list(part_list)
    try:
        sure = mask_of(fact for fact in facts if fact[0] != "?" and fact not in _FLAGS)
        maybe = mask_of(fact[1:] for fact in facts if fact[0] == "?")
        sure, maybe = (m | BIT["gluten"] if m & BIT["wheat"] else m for m in (sure, maybe))
        return Row(
            name=name,
            parent=ids[parent] if parent else None,
            aisle=aisle,
            staple="staple" in facts,
            group="group" in facts,
            sure=sure,
            maybe=maybe & ~sure,
            made_with=tuple(ids[part.lstrip("=")] for part in parts if part[0] != "?"),
            maybe_with=tuple(ids[part[1:]] for part in parts if part[0] == "?"),
            made_from=tuple(ids[part[1:]] for part in parts if part[0] == "="),
            aliases=aliases,
        )
    except KeyError as error:
        raise FormatError(f"{at}: {error} is no food or fact. Correct it or add it.") from None
