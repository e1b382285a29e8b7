"""How many scaled ingredient lines a cook cannot measure, and how many stay within 5%.

    python tests/benchmarks/measure_amounts.py FILE... [--recipes N] [--tuning] [--faults]

The judge reads the scaled text with patterns of its own, and shares no code with the rounding.
Recipes are split by a hash of their id: --tuning takes the fifth that the rules were written on.
A line counts if scaling changed it. The bound is judged where one weight or volume opens the line.
"""

import argparse
import re
import unicodedata
import zlib
from collections import Counter
from fractions import Fraction
from itertools import islice

from recipebowl import Recipe, RecipeBowl
from recipebowl_trainer.report import show_table
from recipebowl_trainer.sources import recipes_in

FACTORS = ("1/4", "1/3", "1/2", "2/3", "3/4", "4/3", "3/2", "2", "3")
TSP = Fraction("4.92892")
# For each unit: its spellings, its size in g or ml, and the parts into which tools divide it.
UNITS = {
    "tsp": (r"teaspoons?|tsps?", TSP, (8,)),
    "tbsp": (r"tablespoons?|tbsps?|tbs", 3 * TSP, (2,)),
    "fl oz": (r"fl\.? ?oz|fluid ounces?", 6 * TSP, (2,)),
    "cup": (r"cups?", 48 * TSP, (3, 4)),
    "pint": (r"pints?", 96 * TSP, (4,)),
    "quart": (r"quarts?", 192 * TSP, (4,)),
    "oz": (r"ounces?|oz", Fraction("28.3495"), (4, 10)),
    "lb": (r"pounds?|lbs?", Fraction("453.592"), (4,)),
    "kg": (r"kg|kilo\w*", 1000, (100,)),
    "g": (r"g|grams?", 1, (1,)),
    "ml": (r"ml|millilit\w+", 1, (1,)),
    "l": (r"l|lit(?:er|re)s?", 1000, (100,)),
}
NUMBER = r"(?<![\d.,/])(\d+ \d+/\d+|\d+/\d+|\d*\.\d+|\d+)(?![\d/])"
UNIT = "|".join(f"(?P<u{at}>{spelt})" for at, (spelt, _, _) in enumerate(UNITS.values()))
AMOUNT = re.compile(
    rf"{NUMBER}(?:(?:-| to ){NUMBER})?(?: (?:heap\w+|level|scant|packed))? ?(?:(?:{UNIT})\b)?",
    re.IGNORECASE,
)


def spelt_out(line):
    """The line with "1 1/2" for "1½", and a space in "50g/2oz"."""
    line = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", re.sub(r"(?<=[a-z])/", " / ", line))
    return unicodedata.normalize("NFKC", line).replace("⁄", "/")


def amounts(line):
    for found in AMOUNT.finditer(spelt_out(line)):
        unit = next((name for at, name in enumerate(UNITS) if found[f"u{at}"]), None)
        for number in filter(None, found.group(1, 2)):
            if not number.endswith("/0"):
                yield sum(map(Fraction, number.split())), unit


def is_measurable(value, unit):
    if unit is None:
        return (
            value % 1 == 0
            or (value * 2) % 1 == 0
            or value == Fraction(1, 8)
            or (value < 5 and value.denominator <= 4)
        )
    parts = UNITS[unit][2]
    if unit in ("g", "ml") and value < 10:
        parts = (10,) if unit == "g" else (2,)
    if unit == "ml" and value > 50:
        return value % 5 == 0
    return any((value * each) % 1 == 0 for each in parts)


def size(line):
    """The g or ml of the weight or volume that opens a line, with a part that is added at once."""
    text = spelt_out(line)
    first = AMOUNT.match(text)
    if not first or first[2] or not (found := list(amounts(first[0]))) or not found[0][1]:
        return None
    gap = re.match(r" (?:plus |and |\+ )?", text[first.end() :])
    more = gap and AMOUNT.match(text, first.end() + gap.end())
    found += amounts(more[0]) if more else []
    return sum(value * UNITS[unit][1] for value, unit in found if unit)


def judge(rb, recipes, factor, exact, faults):
    tally = Counter()
    for recipe in recipes:
        scaled = rb.scale(Recipe(ingredients=recipe.ingredients), factor, exact=exact)
        for old, new in zip(recipe.ingredients, scaled.ingredients, strict=True):
            if old == new:
                continue
            fresh = set(amounts(new)) - set(amounts(old))
            bad = not all(is_measurable(*each) for each in fresh)
            tally.update(lines=1, bad=bad)
            if bad and faults:
                print(f"{factor}: {old!r} -> {new!r}")
            if before := size(old):
                true = before * Fraction(factor)
                near = abs((size(new) or 0) - true) <= true * Fraction("0.0501")
                large = true >= TSP * Fraction("0.999")
                tally.update(sized=1, near=near, large=large, large_near=large and near)
                if large and not near and faults:
                    print(f"{factor}, off: {old!r} -> {new!r}")
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+")
    parser.add_argument("--recipes", type=int, default=100, help="from each file")
    parser.add_argument("--tuning", action="store_true")
    parser.add_argument("--faults", action="store_true", help="print the lines that fail")
    args = parser.parse_args()
    rb, rows = RecipeBowl(recipes=[]), {}
    for file in args.files:
        split = (
            r for r in recipes_in([file]) if (zlib.crc32(r.id.encode()) % 5 == 0) == args.tuning
        )
        recipes = list(islice(split, args.recipes))
        total = sum((judge(rb, recipes, f, False, args.faults) for f in FACTORS), Counter())
        unrounded = judge(rb, recipes, "2/3", True, False)
        rows[file.rpartition("/")[2]] = {
            "Scaled lines": str(total["lines"]),
            "Unmeasurable": f"{total['bad'] / total['lines']:.2%}",
            "Unrounded, at 2/3": f"{unrounded['bad'] / unrounded['lines']:.1%}",
            "Within 5%": f"{total['near'] / total['sized']:.1%}",
            "From 1 tsp or 5 g up": f"{total['large_near'] / total['large']:.1%}",
        }
    show_table("File", rows)


if __name__ == "__main__":
    main()
