"""Bring in the lines of the recipes that a recipe uses as ingredients."""

import unicodedata
from collections import deque

from recipebowl.formats import fields
from recipebowl.formats.document import Draft, Link
from recipebowl.formats.native import from_json, to_json
from recipebowl.recipe import Recipe

_OPTIONAL = " (optional)"
_UNRESOLVED = " (see separate recipe)"


class Linker:
    """Remembers the recipes that can be linked to, by each of their names."""

    def __init__(self) -> None:
        self._known: dict[str, list[Draft]] = {}

    def remember(self, draft: Draft) -> None:
        """Make a recipe available to the others."""
        for name in {unicodedata.normalize("NFC", name) for name in draft.names}:
            self._known.setdefault(name, []).append(draft)

    def resolve(self, draft: Draft) -> Recipe:
        """The recipe, followed by each recipe that it uses, once, under a heading.

        Required recipes come before optional ones, so that one used both ways counts as required.
        """
        lines: list[str] = []
        done: set[int] = set()
        pending = deque([(draft, "", False)])
        later: deque[tuple[Draft, str, bool]] = deque()
        while pending or later:
            current, heading, optional = (pending or later).popleft()
            if id(current) in done:
                continue
            done.add(id(current))
            lines += [heading] if heading else []
            for line in current.recipe.ingredients:
                is_optional = optional or line.endswith(_OPTIONAL)
                links = current.links.get(line, ())
                found = [(link, self._find(link, current)) for link in links]
                for link, others in found:
                    amount = f" ({link.amount})" if link.amount else ""
                    title = fields.heading(f"For the {link.name}{amount}")
                    queue = later if is_optional else pending
                    queue += ((other, title, is_optional) for other in others)
                lines += _left_of(line, found, is_optional)
            fields.bounded(lines)
        return fields.with_ingredients(from_json(to_json(draft.recipe) | {"ingredients": lines}))

    def _find(self, link: Link, user: Draft) -> list[Draft]:
        """The linked recipe. If several share its name, all of them count."""
        if link.inline:
            return [link.inline]
        for target in link.targets:
            known = self._known.get(unicodedata.normalize("NFC", target), [])
            if others := [other for other in known if other is not user]:
                return others
        return []


def _left_of(line: str, found: list[tuple[Link, list[Draft]]], optional: bool) -> list[str]:
    """The line, marked if a recipe that it needs is absent; nothing if recipes take its place."""
    if found and all(others and not link.casual for link, others in found):
        return []
    line = line.removesuffix(_OPTIONAL)
    if any(not others and not link.casual for link, others in found):
        line += _UNRESOLVED
    return [line + _OPTIONAL if optional and not line.endswith(":") else line]
