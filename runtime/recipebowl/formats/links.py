"""Bring in the lines of the recipes that a recipe uses as ingredients."""

import re
import unicodedata
from collections import deque
from collections.abc import Callable
from fractions import Fraction

from recipebowl.formats import fields
from recipebowl.formats.document import Draft, Link
from recipebowl.formats.native import from_json, to_json
from recipebowl.recipe import Recipe

Scale = Callable[[str, Fraction], str]
"""Multiplies an ingredient line. Reading amounts in free text belongs to a layer above."""

_OPTIONAL = " (optional)"
_UNRESOLVED = " (see separate recipe)"
_AMOUNT = re.compile(r"([\d¼-¾⅐-⅞][\d¼-¾⅐-⅞.,/ ]*?) ?([^\W\d¼-¾⅐-⅞]+)")
_THOUSANDS = {"kg": "g", "l": "ml"}


class Linker:
    """Remembers the recipes that can be linked to, by each of their names."""

    def __init__(self, scale: Scale | None) -> None:
        self._scale = scale
        self._known: dict[str, list[Draft]] = {}

    def remember(self, draft: Draft) -> None:
        """Make a recipe available to the others."""
        for name in {unicodedata.normalize("NFC", name) for name in draft.names}:
            self._known.setdefault(name, []).append(draft)

    def resolve(self, draft: Draft) -> Recipe:
        """The recipe, followed by each recipe that it uses, once, under a heading.

        Required recipes come before optional ones, so that one used both ways counts as required.
        """
        parts: list[tuple[int, list[str]]] = []
        shares: dict[int, Fraction] = {}
        pending = deque([(draft, "", False, Fraction(1))])
        later: deque[tuple[Draft, str, bool, Fraction]] = deque()
        while pending or later:
            current, heading, optional, share = (pending or later).popleft()
            if id(current) in shares:
                shares[id(current)] += share if current is not draft else 0
                continue
            shares[id(current)] = share
            lines = [heading] if heading else []
            for line in current.recipe.ingredients:
                is_optional = optional or line.endswith(_OPTIONAL)
                found = [(link, self._find(link, current)) for link in current.links.get(line, ())]
                for link, others in found:
                    amount = f" ({link.amount})" if link.amount else ""
                    title = fields.heading(f"For the {link.name}{amount}")
                    queue = later if is_optional else pending
                    queue += (
                        (other, title, is_optional, share * _share(link.amount, other.recipe))
                        for other in others
                    )
                lines += _left_of(line, found, is_optional)
            parts.append((id(current), lines))
            fields.bounded([line for _, each in parts for line in each])
        lines = [self._scaled(line, shares[part]) for part, each in parts for line in each]
        return fields.with_ingredients(from_json(to_json(draft.recipe) | {"ingredients": lines}))

    def _scaled(self, line: str, share: Fraction) -> str:
        unchanged = share == 1 or line.endswith(":")
        return line if unchanged or not self._scale else self._scale(line, share)

    def _find(self, link: Link, user: Draft) -> list[Draft]:
        """The linked recipe. If several share its name, all of them count."""
        if link.inline:
            return [link.inline]
        for target in link.targets:
            known = self._known.get(unicodedata.normalize("NFC", target), [])
            if others := [other for other in known if other is not user]:
                return others
        return []


def _share(amount: str, recipe: Recipe) -> Fraction:
    """How much of a recipe an amount is. All of it, unless its yield is in the same unit."""
    used, unit = _measured(amount)
    is_servings = unit in ("serving", "portion")
    made, made_unit = (recipe.servings, unit) if is_servings else _measured(recipe.makes)
    if unit in ("batch", "batche", "recipe", "x"):
        made, made_unit = 1, unit
    known = used and made and unit == made_unit
    return Fraction(str(used)) / Fraction(str(made)) if known else Fraction(1)


def _measured(amount: str) -> tuple[float | None, str]:
    found = _AMOUNT.fullmatch(amount.lower())
    if not found or not (count := fields.number(found[1])):
        return None, ""
    unit = found[2].removesuffix("s")
    return (count * 1000, _THOUSANDS[unit]) if unit in _THOUSANDS else (count, unit)


def _left_of(line: str, found: list[tuple[Link, list[Draft]]], optional: bool) -> list[str]:
    """The line, marked if a recipe that it needs is absent; nothing if recipes take its place."""
    if found and all(others and not link.casual for link, others in found):
        return []
    line = line.removesuffix(_OPTIONAL)
    if any(not others and not link.casual for link, others in found):
        line += _UNRESOLVED
    return [line + _OPTIONAL if optional and not line.endswith(":") else line]
