"""`rb nutrition`: an estimate of what a recipe holds."""

import argparse

from recipebowl import Nutrients, Nutrition
from recipebowl.cli.console import show, show_json
from recipebowl.cli.options import RECIPE_HELP, Commands, add_command, open_bowl

_LABELS = {"kcal": "Energy", "saturated_fat": "  saturated", "sugars": "  sugars"}
_LABELS |= {"fibre": "  fibre"}


def register(commands: Commands) -> None:
    """Add the command."""
    parser = add_command(commands, "nutrition", "estimate a recipe's calories and nutrients", _run)
    parser.add_argument("recipe", nargs="+", metavar="RECIPE", help=RECIPE_HELP)


def _run(args: argparse.Namespace) -> None:
    rb = open_bowl(args)
    recipe = rb.recipe_named(" ".join(args.recipe))
    facts = rb.nutrition(recipe)
    if args.json:
        show_json(facts)
        return
    serves = f", serves {facts.servings:g}" if facts.servings else ""
    show(f"{rb.title(recipe)} (an estimate{serves})")
    if facts.lines:
        _show_table(facts)
        _show_lines(facts)
    else:
        show("No line has both an amount and a food whose figures are known.")
    if facts.uncounted:
        show()
        show("Not counted")
    for line in facts.uncounted:
        show(f"  {line}" + ("  (a main ingredient)" if line in facts.main_uncounted else ""))


def _show_table(facts: Nutrition) -> None:
    columns = {"A serving": facts.per_serving, "In all": facts.total}
    shown = {heading: held for heading, held in columns.items() if held}
    if facts.lower_bound:
        show("A main ingredient was not counted, so it holds at least this much.")
    show()
    show(" " * 14 + "".join(f"{heading:>13}" for heading in shown))
    for name in Nutrients.names():
        cells = (Nutrients.amount(name, getattr(held, name)) for held in shown.values())
        show(f"{_LABELS.get(name, name.capitalize()):14}" + "".join(f"{c:>13}" for c in cells))


def _show_lines(facts: Nutrition) -> None:
    show()
    show("Where the energy comes from")
    for line in sorted(facts.lines, key=lambda each: -each.share):
        energy = Nutrients.amount("kcal", line.nutrients.kcal)
        note = f"  ({line.note})" if line.note else ""
        show(f"  {line.share:4.0%} {energy:>11}  {line.line}{note}")
