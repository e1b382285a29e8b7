"""Puts what a cook types into the pantry, and takes changes back."""

import re
from collections.abc import Sequence

from recipebowl import BowlItem, InputError, PantryItem, RecipeBowl
from recipebowl_tui.entries import SEPARATOR, listed

_YEAR = re.compile(r", *(?=20\d\d *(?:[,;]|$))")  # the comma of "9 jan, 2027"
_DATED = re.compile(r"(.*?)\s*\b(?:use[ -]by|by|until|best before)\s+(.+)", re.IGNORECASE)


def stock_up(rb: RecipeBowl, text: str) -> dict[str, str]:
    """Add the foods of a text such as "500 g spinach by friday, eggs".

    Returns each part that could not be added, with the reason.
    """
    refused: dict[str, str] = {}
    for line in _YEAR.sub(" ", text).split(SEPARATOR):
        if line.rstrip().endswith(":"):  # a heading
            continue
        for food, use_by in _arrivals(rb, line):
            for part, reason in _add(rb, food, use_by).items():
                refused[f"{part} by {use_by}" if use_by else part] = reason
    return refused


def _arrivals(rb: RecipeBowl, line: str) -> list[tuple[str, str | None]]:
    """Each food's words and date. After a comma may come a food, a remark or a date."""
    found: list[tuple[str, str | None]] = []
    for piece in listed(line):
        dated = _DATED.fullmatch(piece)
        food, use_by = (dated[1], dated[2]) if dated else (piece, None)
        before, its_date = found[-1] if found else ("", None)
        if before and not food:
            found[-1] = before, use_by
        elif before and _is_one_food(rb, f"{before}, {food}"):
            found[-1] = f"{before}, {food}", use_by or its_date
        else:
            found.append((food, use_by) if food else (piece, None))
    return found


def _is_known(item: BowlItem) -> bool:
    return item.kind == "food" and not item.partly


def _is_one_food(rb: RecipeBowl, text: str) -> bool:
    return [_is_known(item) for item in rb.read(text).items] == [True]


def _add(rb: RecipeBowl, text: str, use_by: str | None) -> dict[str, str]:
    items = rb.read(text).items
    known = list(filter(_is_known, items))
    refused = {item.text: _reason(item) for item in items if item not in known}
    try:
        if known:
            rb.pantry.add([item.text for item in known] if refused else text, use_by)
    except InputError as error:
        return {text: str(error)}
    return refused


def _reason(item: BowlItem) -> str:
    if item.kind not in ("food", "unknown"):
        return f"“{item.text}” is not a food."
    offers = " or ".join(item.did_you_mean[:2] or filter(None, [item.name]))
    return f"“{item.text}” is unknown." + f" Did you mean {offers}?" * bool(offers)


def restore(rb: RecipeBowl, before: Sequence[PantryItem], after: Sequence[PantryItem]) -> None:
    """Give the foods that an edit changed what they had. A date never comes back as a later one.

    Other foods are left alone, since they may have been put away from the shopping list since.
    """
    changed = {item.name for item in {*before} ^ {*after}}
    if edited := changed.intersection(rb.household.pantry):
        rb.pantry.remove(sorted(edited))
    for item in (item for item in before if item.name in changed):
        rb.pantry.add(item.name, None if item.guessed else item.use_by or "none", item.amount)
        if item.guessed and item not in rb.pantry.items:  # a guess made today would be later
            rb.pantry.add(item.name, item.use_by)
