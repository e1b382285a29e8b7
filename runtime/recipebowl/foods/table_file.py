"""Reading the food table's files. `foods.txt` and `blends.txt` in `data/en` give the format."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from recipebowl.errors import FormatError
from recipebowl.foods.facts import BIT, mask_of
from recipebowl.text.data_files import data_lines, data_sections, split_list

_FLAGS = ("staple", "group", "exact")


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
    """The rows of these files as one table, with what the `blends.txt` beside them adds."""
    written = chain.from_iterable(map(data_lines, paths))
    lines = [(at, [cell.strip() for cell in line.split("|")]) for at, line in written]
    ids = {cells[0]: food for food, (_, cells) in enumerate(lines)}
    rows = [_parse_row(at, cells, ids) for at, cells in lines]
    path = paths[0].with_name("blends.txt")
    if not path.exists():
        return rows
    blends = _Blends(path, ids)
    return [
        row if "exact" in split_list(cells[3]) else blends.opened(food, rows)
        for food, (row, (_, cells)) in enumerate(zip(rows, lines, strict=True))
    ]


class _Blends:
    """What made foods may hold besides the ingredients on their rows."""

    def __init__(self, path: Path, ids: dict[str, int]) -> None:
        sections = data_sections(path)
        self.meanings = {name: [food] for name, food in ids.items()}
        try:
            for name, foods in self._entries(sections.get("lists", [])):
                self.meanings[name] = foods
            families = dict(self._entries(sections.get("families", [])))
            self.other = families.pop("other", [])
            self.by_family = {ids[name]: foods for name, foods in families.items()}
            facts = self._entries(sections.get("facts", []))
            self.by_fact = {BIT[fact]: foods for fact, foods in facts}
        except KeyError as error:
            message = f"{path.name}: {error} is no food, list or fact. Correct it or add it."
            raise FormatError(message) from None

    def _entries(self, lines: list[str]) -> Iterator[tuple[str, list[int]]]:
        for line in lines:
            names, _, held = line.partition("=")
            foods = [food for entry in split_list(held) for food in self.meanings[entry]]
            yield from ((name, foods) for name in split_list(names))

    def opened(self, food: int, rows: list[Row]) -> Row:
        """A food's row, with all that it may hold."""
        row = rows[food]
        held = self._of_family(food, rows)
        if not held:
            return row
        facts = row.sure | row.maybe
        brought = (part for bit, parts in self.by_fact.items() if facts & bit for part in parts)
        parts = dict.fromkeys((*row.maybe_with, *held, *brought))
        known = {food, *row.made_with}
        return row._replace(maybe_with=tuple(part for part in parts if part not in known))

    def _of_family(self, food: int, rows: list[Row]) -> list[int]:
        kind: int | None = food
        seen = set()  # a circle of parents is reported by the table
        while kind is not None and kind not in seen:
            if kind in self.by_family:
                return self.by_family[kind]
            seen.add(kind)
            kind = rows[kind].parent
        return self.other if len(rows[food].made_with) > 1 else []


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
