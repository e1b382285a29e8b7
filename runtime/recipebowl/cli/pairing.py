"""`rb harmony`, `rb use-up`, `rb associations` and `rb swap`."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from recipebowl import InputError, Unknown
from recipebowl.cli.console import show, show_json
from recipebowl.cli.naming import food_named, foods_named
from recipebowl.cli.options import (
    Commands,
    add_command,
    add_count,
    add_filters,
    add_restrictions,
    filters,
    open_bowl,
)
from recipebowl.cli.output import show_left_out, show_match, show_restrictions

if TYPE_CHECKING:
    from recipebowl import Pair, RecipeBowl

_SELDOM = ("rare", "unusual")


def register(commands: Commands) -> None:
    """Add the commands."""
    harmony = add_command(commands, "harmony", "score how well foods go together", _harmony)
    use_up = add_command(commands, "use-up", "find recipes that use up what you have", _use_up)
    for parser in (harmony, use_up):
        parser.add_argument("foods", nargs="+", metavar="FOOD", help="a food or an ingredient line")
    associations = add_command(
        commands, "associations", "show what is done to a food, and foods like it", _associations
    )
    swap = add_command(commands, "swap", "suggest substitutes for a food", _swap)
    for parser in (associations, swap):
        parser.add_argument("food", nargs="+", metavar="FOOD", help="one food")
    swap.add_argument(
        "--with",
        dest="context",
        action="extend",
        nargs="+",
        default=[],
        metavar="FOOD",
        help="the dish's other foods",
    )
    for parser in (use_up, swap):
        add_restrictions(parser)
        add_count(parser, 10)
    add_filters(use_up)


def _show_unknown(unknown: tuple[Unknown, ...], foods: tuple[str, ...]) -> None:
    for item in unknown:
        show(str(item), sys.stdout if foods else sys.stderr)
    if not foods:
        raise InputError("No food was understood. Name some, as in: beef shrimp egg")


def _harmony(args: argparse.Namespace) -> int:
    rb = open_bowl(args)
    harmony = rb.harmony(foods_named(rb, args.foods))
    if args.json:
        show_json(harmony)
        return 0 if harmony.foods else 1
    _show_unknown(harmony.unknown, harmony.foods)
    if len(harmony.foods) == 1:
        show(f"Only {harmony.foods[0]} is in the bowl. Harmony takes two foods or more.")
        return 0
    show(f"Harmony of {', '.join(harmony.foods)}: {harmony.verdict} ({harmony.score:+.2f})")
    if harmony.clash:
        show(f"Odd one out: {harmony.clash}")
    if harmony.verdict in _SELDOM and harmony.best:
        show(f"Most that go together: {', '.join(harmony.best)} ({harmony.best_score:+.2f})")
    _show_pairs("Best pairs", harmony.best_pairs)
    _show_pairs("Cooked together too", [p for p in harmony.worst_pairs if p.verdict not in _SELDOM])
    _show_pairs("Seldom together", [p for p in harmony.worst_pairs if p.verdict in _SELDOM])
    return 0


def _show_pairs(heading: str, pairs: Sequence[Pair]) -> None:
    if pairs:
        show()
        show(heading)
    for pair in pairs:
        show(f"  {pair.score:+.2f}  {pair.first} and {pair.second}  (recipes: {pair.recipes:,})")


def _use_up(args: argparse.Namespace) -> int:
    rb = open_bowl(args)
    found = rb.use_up(foods_named(rb, args.foods), args.avoid, args.diet, args.k, **filters(args))
    if args.json:
        show_json(found)
        return 0 if found.foods else 1
    _show_unknown(found.unknown, found.foods)
    show_restrictions(found.read_as)
    if len(found.best) > 1:
        show(f"Go together: {', '.join(found.best)}")
    show("Recipes to cook" if found.recipes else "No recipe uses any of these foods.")
    for dish in found.recipes:
        show_match(dish)
        harmony = f" (harmony {dish.score:+.2f})" if len(dish.uses) > 1 else ""
        show(f"      uses: {', '.join(dish.uses)}{harmony}")
        show(f"      left over: {', '.join(dish.left_over) or 'nothing'}")
    show_left_out(found)
    return 0


def _associations(args: argparse.Namespace) -> None:
    rb = open_bowl(args)
    found = rb.associations(food_named(rb, args.food))
    if args.json:
        show_json(found)
        return
    for heading, ties in (("Done to", found.activities), ("Used like", found.alike)):
        show(f"{heading} {found.food}" + ("" if ties else ": too few recipes to tell"))
        for tie in ties:
            show(f"  {tie.score:.2f}  {tie.name}")


def _swap(args: argparse.Namespace) -> None:
    rb = open_bowl(args)
    food, context = food_named(rb, args.food), foods_named(rb, args.context)
    found = rb.substitutes(food, context, args.avoid, args.diet, args.k)
    if args.json:
        show_json(found)
        return
    show_restrictions(rb.restrictions(args.avoid, args.diet).read_as)
    if not found:
        show(_no_swap(rb, food))
    elif all(item.fit == "weak" for item in found):
        show(f"Nothing takes the place of {food} well. In a pinch:")
    for item in found:
        show(f"{item.fit:5}  {item.name}")
        if item.note:
            show(f"       {item.note}")
        if item.nutrition_change:
            show(f"       for each 100 g of {food}: {item.nutrition_change.as_change()}")
        show(f"       why: {'; '.join(item.evidence)}")


def _no_swap(rb: RecipeBowl, food: str) -> str:
    if advice := rb.instead_of(food):
        return f"Nothing takes the place of {food}. {advice}"
    return f"No substitute for {food} is known that fits."
