"""Puts what a cook types into the pantry, and takes changes back."""

import re
from collections.abc import Sequence

from recipebowl import BowlItem, InputError, PantryItem, RecipeBowl
from recipebowl_tui.entries import SEPARATOR, listed

_DATED = re.compile(r"(.*?)\s*\b(?:use[ -]by|by|until|best before)\s+(.+)", re.IGNORECASE)


def stock_up(rb: RecipeBowl, text: str) -> dict[str, str]:
    """Add the foods of a text such as "500 g spinach by friday, eggs".

    Returns each part that could not be added, with the reason.
    """
    refused: dict[str, str] = {}
    for line in text.split(SEPARATOR):
        undated: list[str] = []
        for piece in listed(line):
            if not (dated := _DATED.fullmatch(piece)):
                undated.append(piece)
            # In "milk, use by friday" the date is that of the food before it.
            elif food := dated[1] or (undated.pop() if undated else ""):
                if reasons := _add(rb, food, dated[2]):
                    refused[f"{food} by {dated[2]}"] = " ".join(reasons.values())
            else:
                refused[piece] = "Name the food before its date: spinach by friday."
        refused |= _add(rb, ", ".join(undated)) if undated else {}
    return refused


def _add(rb: RecipeBowl, text: str, use_by: str | None = None) -> dict[str, str]:
    items = rb.read(text).items
    known = [item for item in items if item.kind == "food" and not item.partly]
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


def restore(rb: RecipeBowl, before: Sequence[PantryItem]) -> None:
    """Make the pantry what it was. A date that comes back is never a later one."""
    if changed := [item.name for item in rb.pantry.items if item not in before]:
        rb.pantry.remove(changed)
    held = rb.household.pantry
    for item in (item for item in before if item.name not in held):
        rb.pantry.add(item.name, None if item.guessed else item.use_by or "none", item.amount)
        if item.guessed and item not in rb.pantry.items:  # a guess made today would be later
            rb.pantry.add(item.name, item.use_by)
