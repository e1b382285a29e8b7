"""Filling in the table of weights from the links and the USDA's files."""

import csv
import lzma
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from recipebowl.errors import InputError
from recipebowl.foods.table import FoodTable
from recipebowl.foods.weights import WeightRow, overlaid, read_figures, weighing_lists
from recipebowl.lines.weighing import CUP_ML
from recipebowl.nutrients import Nutrients
from recipebowl.text.data_files import data_lines, split_list
from recipebowl.text.language import Language
from recipebowl.text.units import get_units

LINKS = Path(__file__).with_name("links.txt")
_COLUMNS = (
    *("kcal", "protein_g", "fat_g", "saturated_fat_g"),
    *("carbohydrate_g", "sugars_g", "fibre_g", "sodium_mg"),
)
_BOUGHT_WHOLE = ("05", "09", "10", "11", "13", "15", "17", "23")  # meat, fish and produce
_MEATS = ("05", "07", "10", "13", "17", "23")
_LEAN = 6  # grams of fat in 100: there is none to pour off such a meat
_FAT_KEPT = 0.6  # by a fatter one, when a step drains the pan
_DRAINED = 0.62  # of a can's net weight
_SIZES = {"medium": "each", "small": "small", "large": "large", "jumbo": "jumbo"}
_WHOLE_THINGS = ("fruit", "pepper", "fillet", "chop", "steak", "squash", "root", "cookie", "roll")
# A food in one of these states has another shape. In any other it fills a cup as it usually does.
_RESHAPED = ("dry", "drained", "cooked", "canned", "frozen", "sweetened", "bone-in")


@dataclass
class UsdaFood:
    """A row of one of the USDA's tables, with the grams in each of its household measures."""

    description: str
    nutrients: Nutrients
    edible: float
    meat: bool
    portions: list[tuple[str, float]] = field(default_factory=list)


def read_csv(path: Path) -> Iterator[dict[str, str]]:
    """The rows of a compressed CSV file."""
    if not path.is_file():
        raise InputError(f"{path} is missing. docs/nutrition.md lists the files that are needed.")
    with lzma.open(path, "rt", encoding="utf-8") as file:
        yield from csv.DictReader(file)


def read_usda(folder: Path) -> dict[str, UsdaFood]:
    """The foods of both tables by their numbers, of five digits and of eight."""
    foods = {
        row["ndb"]: UsdaFood(
            row["description"].lower(),
            _nutrients(row),
            1 - float(row["refuse_pct"] or 0) / 100 if _is_bought_whole(row) else 1,
            row["ndb"][:2] in _MEATS,
        )
        for row in read_csv(folder / "sr28-foods.csv.xz")
    }
    for row in read_csv(folder / "sr28-portions.csv.xz"):
        if amount := float(row["amount"]):
            foods[row["ndb"]].portions.append(
                (row["measure"].lower(), float(row["grams"]) / amount)
            )
    for row in read_csv(folder / "fndds-foods.csv.xz"):
        foods[row["food_code"]] = UsdaFood(row["description"].lower(), _nutrients(row), 1, False)
    for row in read_csv(folder / "fndds-portions.csv.xz"):
        count, _, measure = row["measure"].lower().partition(" ")
        if count == "1" and row["food_code"] in foods:
            foods[row["food_code"]].portions.append((measure, float(row["grams"])))
    return foods


def _nutrients(row: dict[str, str]) -> Nutrients:
    return Nutrients(*(float(row[column] or 0) for column in _COLUMNS))


def _is_bought_whole(row: dict[str, str]) -> bool:
    """Whether a cook buys the refuse too. The USDA counts nuts' shells and juices' rinds."""
    return row["ndb"][:2] in _BOUGHT_WHOLE and not re.search("juice|canned", row["description"])


def linked_rows(table: FoodTable, usda: dict[str, UsdaFood], links: Path) -> list[WeightRow]:
    """A row for each food and state that the links name."""
    rows = []
    for place, line in data_lines(links):
        foods, numbers, figures = line.split("|")
        states = dict(("=" + pair).split("=")[-2:] for pair in numbers.split())
        stated = read_figures(figures.replace("!", ""))
        for food in split_list(foods):
            if food not in table.ids:
                raise InputError(f"{place}: {food!r} is not a name in the food table.")
            for state in {"": "", **states, **{key.rpartition(".")[0]: "" for key in stated}}:
                number = states[state].zfill(5) if state in states else ""
                if number and number not in usda:
                    raise InputError(f"{place}: the USDA has no row {number}.")
                own = {
                    key.rpartition(".")[2]: value
                    for key, value in stated.items()
                    if key.rpartition(".")[0] == state
                }
                source = usda.get(number)
                given = _figures(table.language, source, state) if source else {}
                merged = overlaid(table.language, given, own)
                nutrients = source.nutrients if source else None
                rows.append(WeightRow(food, state, number, nutrients, merged))
    return rows


def pinned_figures(links: Path) -> set[tuple[str, str]]:
    """The food and the name of each figure that the links mark with "!"."""
    cells = (line.split("|") for _, line in data_lines(links))
    return {
        (food, name)
        for foods, _, figures in cells
        for food in split_list(foods)
        for name in re.findall(r"(\S+)=\S+!", figures)
    }


def _figures(language: Language, food: UsdaFood, state: str) -> dict[str, float]:
    if state and state not in _RESHAPED:
        return {}
    figures = {
        "edible": {"": food.edible, "bone-in": food.edible, "drained": _DRAINED}.get(state, 1)
    }
    if not state and food.meat:
        raw = re.search("raw|unprepared", food.description) and food.nutrients.fat > _LEAN
        figures |= {"fat": 1.0, "fat-drained": _FAT_KEPT if raw else 1.0}
    # A cup is weighed more exactly than a spoon, so it is heard first.
    for measure, grams in sorted(food.portions, key=lambda each: not each[0].startswith("cup")):
        for name, value in _measured(language, food, measure, grams):
            if not state or name == "cup" or name in weighing_lists(language.code)["forms"]:
                figures.setdefault(name, value)
    return figures


def _measured(
    language: Language, food: UsdaFood, measure: str, grams: float
) -> Iterator[tuple[str, float]]:
    """The figures that a household measure such as "cup, sliced" or "medium" gives."""
    words = re.findall(r"[a-z]+", measure.partition("(")[0])
    unit, _ = get_units(language).match(words, 0) or (None, 0)
    if unit and unit.kind == "volume" and unit.factor:
        cup = grams * CUP_ML / float(unit.factor)
        yield "cup", cup
        for form, spellings in weighing_lists(language.code)["forms"].items():
            if {*words, *(word.removesuffix("s") for word in words)} & {*split_list(spellings)}:
                yield form, cup
    elif unit:
        if unit.kind == "count" and not {"small", "large", "thin", "thick", "package"} & {*words}:
            yield unit.name, grams
    elif "extra" not in words and "serving" not in words:
        yield from ((_SIZES[word], grams) for word in words if word in _SIZES)
        whole = words and (words[0] in _WHOLE_THINGS or food.description.startswith(words[0]))
        if whole and not _SIZES.keys() & words:
            yield "each", grams
