"""`rb plan`."""

import argparse
import sys
from collections.abc import Sequence
from typing import Any

from recipebowl import InputError, Plan, RecipeBowl
from recipebowl.cli.console import show, show_json
from recipebowl.cli.naming import foods_named
from recipebowl.cli.options import (
    Commands,
    add_command,
    add_filters,
    add_restrictions,
    filters,
    open_bowl,
)
from recipebowl.cli.output import heading, show_names, show_restrictions
from recipebowl.cli.saving import add_save, save
from recipebowl.cli.shopping import show_scaled

_DAYS = 5
# For each action: what follows it, and what it does.
_ACTIONS = {
    "show": ("[DAY]", "show the plan, or that day's recipe at its size"),
    "another": ("DAY", "change that day's meal for the next best"),
    "pin": ("DAY [RECIPE]", "keep that day's meal, or put a recipe there"),
    "unpin": ("DAY", "let that day be planned again"),
    "move": ("DAY DAY", "move a meal; two meals change places"),
    "leftovers": ("DAY", "eat the meal before it again, and cook that one larger"),
    "remove": ("DAY", "leave that day empty"),
    "clear": ("", "empty the plan"),
    "shop": ("", "put the meals on the shopping list"),
}
_HELP = "\n".join(
    [
        f"  {'rb plan':<26}show the plan, or if there is none make one of {_DAYS} dinners",
        f"  {'rb plan 7 [OPTIONS]':<26}plan again; pinned meals, leftovers and limits stay",
        *(f"  {f'rb plan {name} {rest}':<26}{does}" for name, (rest, does) in _ACTIONS.items()),
        '\nA DAY is such as today, tomorrow, friday, "9 jan" or 2027-01-09.',
    ]
)


def register(commands: Commands) -> None:
    """Add the command."""
    plan = add_command(commands, "plan", "choose dinners for the coming days", _plan)
    plan.epilog, plan.formatter_class = _HELP, argparse.RawDescriptionHelpFormatter
    plan.add_argument("words", nargs="*", metavar="DAYS | ACTION", help="see below")
    plan.add_argument("--days", metavar="N", help=f"how many dinners (default: {_DAYS})")
    plan.add_argument("--servings", type=float, metavar="N", help="default: the household's")
    plan.add_argument(
        "--use-first", action="append", default=[], metavar="FOOD", help="a food that must go"
    )
    plan.add_argument("--start", metavar="DAY", help="the first day (default: today)")
    plan.add_argument("--reset", action="store_true", help="drop the last plan's limits")
    plan.add_argument("--preview", action="store_true", help="store nothing")
    add_save(plan, "a page to print (.html) or a calendar file (.ics)")
    plan.add_argument("--with-recipes", action="store_true", help="put the recipes on the page")
    add_restrictions(plan)
    add_filters(plan)


def _plan(args: argparse.Namespace) -> None:
    rb = open_bowl(args)
    if args.words[:1] == ["show"] and args.words[1:]:
        _show_day(rb, args, " ".join(args.words[1:]))
        return
    plan = _asked_for(rb, args)
    _print(args, plan)
    if args.save and args.save.lower().endswith(".ics"):
        save(args, rb.plan_calendar(plan))
    elif args.save:
        save(args, rb.plan_page(plan, recipes=args.with_recipes))


def _show_day(rb: RecipeBowl, args: argparse.Namespace, day: str) -> None:
    meal = rb.week.meal(day)
    show_scaled(rb, args, rb.recipe(meal.id), rb.scale(meal.id, meal.factor))


def _print(args: argparse.Namespace, plan: Plan) -> None:
    if args.json:
        show_json(plan)
        return
    _show(plan)
    if args.words[:1] == ["shop"]:
        show("The meals are on the shopping list. See it with: rb shop")
    elif plan.meals and not (args.preview or args.save):
        show("Next: rb plan shop, rb plan another DAY, rb plan show DAY, or rb plan --help")


def _asked_for(rb: RecipeBowl, args: argparse.Namespace) -> Plan:
    action, *words = args.words or [""]
    use_first = [food for each in args.use_first for food in foods_named(rb, [each])]
    limits = {"servings": args.servings, "use_first": use_first, "start": args.start}
    limits |= {"avoid": args.avoid, "diet": args.diet, **filters(args)}
    given = {name: value for name, value in limits.items() if value not in (None, [], {})}
    asked = args.days or args.preview or args.reset or given
    if action in _ACTIONS:
        if asked:
            raise InputError(
                f"`rb plan {action}` keeps the plan's own limits. Nothing was changed. "
                "To set others, plan again, as in: rb plan 5 --max-minutes 30"
            )
        plan = _edited(rb, action, words)
    elif words or not (days := action or args.days or str(_DAYS)).isdecimal():
        raise InputError(f"Give a number of days, or one of: {', '.join(_ACTIONS)}.")
    elif action or asked or not (plan := rb.week.plan).meals:
        plan = (rb.plan if args.preview else rb.week.fill)(int(days), **_kept(rb, args, given))
    return plan


def _kept(rb: RecipeBowl, args: argparse.Namespace, given: dict[str, Any]) -> dict[str, Any]:
    """The last plan's limits under the new ones, so that next week is no slower or less safe."""
    last = {} if args.reset else rb.week.limits
    limits = last | given
    if "nutrients" in last:
        limits["nutrients"] = last["nutrients"] | given.get("nutrients", {})
    for name in ("avoid", "diet"):
        limits[name] = list(dict.fromkeys((*last.get(name, ()), *given.get(name, ()))))
    if any(value != given.get(name) for name, value in limits.items() if name in last):
        show("The last plan's limits are kept. To drop them, add --reset.", sys.stderr)
    return limits


def _edited(rb: RecipeBowl, action: str, words: Sequence[str]) -> Plan:
    week, expected = rb.week, _ACTIONS[action][0]
    if action == "move" and len(days := [word for word in words if word != "to"]) == 2:
        return week.move(*days)
    if action == "pin" and words:
        return week.pin(words[0], rb.recipe_named(" ".join(words[1:])) if words[1:] else None)
    if expected == "DAY" and words:
        on_a_day = {"another": week.another, "unpin": week.unpin, "leftovers": week.leftovers}
        return on_a_day.get(action, week.remove)(" ".join(words))
    if action in ("show", "clear", "shop") and not words:
        return week.plan if action == "show" else week.clear() if action == "clear" else week.shop()
    raise InputError(f"Nothing was changed. Say: rb plan {action} {expected}".strip())


def _show(plan: Plan) -> None:
    if not plan.meals:
        show("Nothing is planned. Make a plan with: rb plan")
        return
    serves = f" for {plan.servings:g}" if plan.servings else ""
    time = f", at most {plan.max_minutes:g} minutes each" if plan.max_minutes else ""
    show(f"Dinners{serves}{time}")
    show_restrictions(plan.read_as)
    show()
    for meal in plan.meals:
        day = f"{meal.date:%a} {meal.date.day:>2} {meal.date:%b}"
        what = f"Leftovers: {meal.title}" if meal.leftovers and meal.id else heading(meal)
        show(f"{day}  {what}{'  pinned' * meal.pinned}")
        for line in (
            "; ".join(filter(None, (meal.why, meal.scaling))),
            meal.warning and f"! {meal.warning}",
        ):
            if line:
                show(f"{'':{len(day)}}  {line}")
    show()
    show_names(f"To buy ({len(plan.to_buy)})", plan.to_buy, "nothing")
    for note in plan.notes:
        show(note)
