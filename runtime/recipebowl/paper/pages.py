"""The pages for a recipe, a plan and a shopping list."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import groupby
from typing import NamedTuple

from recipebowl.foods.check import Check
from recipebowl.household.items import Item
from recipebowl.household.plan.meals import Meal, Plan
from recipebowl.paper import wording
from recipebowl.paper.document import Document, web_address
from recipebowl.paper.markup import Html, page, section, tag, to_tick
from recipebowl.recipe import Recipe


class Sheet(NamedTuple):
    """A recipe as it is printed, with the household's `note` on it."""

    title: str
    recipe: Recipe
    check: Check
    note: str
    scaled: bool


def recipe_page(sheet: Sheet) -> Document:
    """One recipe."""
    return page(sheet.title, _article(sheet))


def plan_page(plan: Plan, sheets: Mapping[date, Sheet]) -> Document:
    """The dinners by day and the foods to buy, and then a sheet for each recipe given."""
    first, last = plan.meals[0].date, plan.meals[-1].date
    serves = f"For {plan.servings:g}" if plan.servings else ""
    limit = plan.max_minutes and f"At most {wording.time_taken(plan.max_minutes)} each"
    return page(
        title := f"Dinners, {wording.days(first, last)}",
        tag("h1", title),
        _facts(serves, limit or ""),
        _checked_for(plan.read_as),
        tag("div.days", (_meal(meal, meal.date in sheets) for meal in plan.meals)),
        section("Good to know", (tag("p", note) for note in plan.notes)),
        section("To buy", tag("p", ", ".join(plan.to_buy))),
        (_article(sheets[meal.date], meal) for meal in plan.meals if meal.date in sheets),
    )


def shopping_page(
    items: Sequence[Item], to_check: Sequence[Item], sheets: Sequence[Sheet], read_as: Sequence[str]
) -> Document:
    """What to buy by aisle, and what to look for at home, for the recipes of `sheets`."""
    aisles = [
        section(aisle, tag("ul", map(_item, group)))
        for aisle, group in groupby(items, lambda item: item.aisle)
    ]
    aisles.append(section("Check that you have enough", tag("ul", map(_item, to_check))))
    titles = "; ".join(sheet.title for sheet in sheets)
    return page(
        "Shopping list",
        tag("h1", "Shopping list"),
        tag("p.soft", titles and f"For {titles}"),
        _checked_for(read_as),
        (_alarm(sheet.check, f"{sheet.title}. ") for sheet in sheets),
        tag("p", "" if items else "Nothing to buy."),
        tag("div.aisles", aisles),
    )


def _facts(*facts: str) -> Html:
    return tag("p.soft", " · ".join(filter(None, facts)))


def _checked_for(read_as: Sequence[str]) -> list[Html]:
    return [tag("p.soft", f"Checked for {sentence}") for sentence in read_as]


def _alarm(check: Check, about: str = "") -> Html:
    """Why a recipe is not cleared, or nothing."""
    if check.verdict == "none found":
        return Html()
    said = "Not for your table:" if check.verdict == "contains" else "The check cannot tell:"
    reasons = dict.fromkeys(f" {finding.reason.rstrip('.')}." for finding in check.findings)
    return tag("p.alarm", tag("b", about, said), reasons)


def _item(item: Item) -> Html:
    at_home = tag("small", item.at_home and f"At home: {item.at_home}")
    warning = tag("span.warning", wording.warning(item.warning))
    return to_tick(item.text, at_home, warning, ticked=item.ticked)


def _meal(meal: Meal, linked: bool) -> Html:
    name = wording.dinner(meal)
    return tag(
        "div.meal",
        tag("p", tag("b", f"{meal.date:%a}"), tag("small", f"{meal.date.day} {meal.date:%b}")),
        tag(
            "p",
            tag("b", tag("a", name, href=f"#day-{meal.date}") if linked else name),
            tag("small", wording.about(meal)),
            tag("span.warning", wording.warning(meal.warning)),
        ),
    )


def _article(sheet: Sheet, meal: Meal | None = None) -> Html:
    recipe, check = sheet.recipe, sheet.check
    cleared = check.read_as and not check.findings and not (meal and meal.warning)
    flagged = {finding.line for finding in check.findings}
    link = web_address(recipe.url)
    return tag(
        "article",
        tag("h1", sheet.title),
        _facts(
            f"{meal.date:%A} {wording.day_and_month(meal.date)}" if meal else "",
            f"Serves {recipe.servings:g}" if recipe.servings else "",
            recipe.makes and f"Makes {recipe.makes}",
            wording.time_taken(recipe.minutes),
        ),
        _alarm(check),
        tag("p.alarm", tag("b", wording.further_warning(meal, [f.reason for f in check.findings]))),
        tag(
            "p.soft", "Nothing that you avoid was found. Still read the labels." if cleared else ""
        ),
        _checked_for(check.read_as),
        tag(
            "div.method",
            section("Ingredients", _ingredients(recipe.ingredients, flagged)),
            section("Steps", _steps(recipe)),
        ),
        section("Notes", (tag("p", line) for line in recipe.notes.splitlines())),
        section(
            "Your note (not checked for allergens)",
            (tag("p", line) for line in sheet.note.splitlines()),
        ),
        tag(
            "footer",
            tag("p", "Amounts are scaled; times and tin sizes are not." if sheet.scaled else ""),
            tag("p", recipe.origin and f"Recipe: {recipe.origin}"),
            tag("p", tag("a", link, href=link, rel="noreferrer") if link else recipe.url),
        ),
        id=f"day-{meal.date}" if meal else "recipe",
    )


def _ingredients(lines: Sequence[str], flagged: set[str]) -> Iterator[Html]:
    def row(line: str) -> Html:
        return to_tick(tag("span.warning", wording.warning(line)) if line in flagged else line)

    for heading, group in groupby(lines, lambda line: line.endswith(":")):
        run = list(group)
        yield from (tag("h3", line) for line in run) if heading else [tag("ul", map(row, run))]


def _steps(recipe: Recipe) -> Iterator[Html]:
    for counted, group in groupby(recipe.numbered_steps(), lambda step: bool(step[0])):
        labels, texts = zip(*group, strict=True)
        if counted:
            yield tag("ol", (tag("li", text) for text in texts), start=labels[0].rstrip(". "))
        else:
            yield from (tag("h3", text) for text in texts)
