"""Which ingredient lines each step uses, and how much of them."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from recipebowl.lines.parser import LineParser
from recipebowl.lines.results import ParsedLine
from recipebowl.recipe import Recipe
from recipebowl.rewriting.draft import TITLE, RewriteDraft
from recipebowl.rewriting.references import references
from recipebowl.steps.groups import Groups
from recipebowl.steps.results import Method, Step, StepIngredient
from recipebowl.steps.shares import Share, share_of
from recipebowl.steps.timers import timers

_EXCEPT = re.compile(r"\b(?:except|apart from|(?:ingredients|everything|all) but)\b[^.;]*$", re.I)
_FROM_THE_TAP = re.compile(r"\b(?:(?:pot|pan|bowl) of|salted|under|pasta|cooking) (?:\w+ ){0,2}$")

_Named = dict[int, list[int]]
"""For the place of each step that names a thing, where in the step it does."""


def method(parser: LineParser, recipe: Recipe) -> Method:
    """The recipe's steps, each with its lines and timers."""
    places = [at for at, step in enumerate(recipe.steps) if not step.endswith(":")]
    places = places or list(range(len(recipe.steps)))
    taken = _Placer(RewriteDraft(parser, recipe), places).shares()
    numbers = {place: number for number, place in enumerate(places, 1)}
    listed: dict[int, list[StepIngredient]] = {place: [] for place in places}
    for line, shares in taken.items():
        for place, told in _told(parser, recipe.ingredients[line], shares, numbers):
            listed[place].append(told)
    steps, heading = [], ""
    for place, text in enumerate(recipe.steps):
        if place in numbers:
            steps.append(Step(numbers[place], text, tuple(listed[place]), timers(text), heading))
        else:
            heading = text.removesuffix(":")
    unnamed = tuple(recipe.ingredients[line] for line, shares in taken.items() if not shares)
    return Method(recipe, tuple(steps), unnamed)


def _told(
    parser: LineParser, line: str, shares: dict[int, Share], numbers: dict[int, int]
) -> Iterator[tuple[int, StepIngredient]]:
    """A line as each step that uses it shows it, so that none of it is measured out twice."""
    parsed, places = parser.parse(line), sorted(shares)
    left: Fraction | None = Fraction(1)
    for at, place in enumerate(places):
        use, part, said = shares[place]
        later = {shares[other].use for other in places[at + 1 :]}
        if use == "all" and at:
            yield place, StepIngredient(line, "again", since=numbers[places[0]])
            left = None if "rest" in later else left
            continue
        if use == "rest":
            part = left
        elif use == "all":  # "chop the herbs" takes them all; "add butter" may leave a rest
            use = "some" if "rest" in later and "some" not in later else "all"
        if use != "all":
            left = left - part if left is not None and part is not None and part <= left else None
        amount = said or _part_of(parsed, part)
        yield (
            place,
            StepIngredient(line, "all" if use == "rest" and not at else use, amount),
        )


def _part_of(line: ParsedLine, part: Fraction | None) -> str:
    if not line.total or line.extra or not part or part >= 1:
        return ""
    return str(line.total.times(part).rounded())


class _Placer:
    def __init__(self, draft: RewriteDraft, places: list[int]) -> None:
        self.draft, self.places = draft, places
        self.lines, self.steps = draft.recipe.ingredients, draft.recipe.steps
        self.parts: dict[int, str] = {}
        heading = ""
        for at, line in enumerate(self.lines):
            if draft.reader.read(line).heading:
                heading = line
            elif line.strip():
                self.parts[at] = heading
        self.taken: dict[int, dict[int, Share]] = {at: {} for at in self.parts}

    def shares(self) -> dict[int, dict[int, Share]]:
        """For each line, its share in each step that uses it."""
        lines_of: dict[int, list[int]] = {}
        for use in self.draft.uses:
            if use.line in self.parts and use.line not in lines_of.get(use.mention.food, ()):
                lines_of.setdefault(use.mention.food, []).append(use.line)
        # Foods with one line go first, as they show which part of the list a step works through.
        for food, lines in sorted(lines_of.items(), key=lambda each: len(each[1])):
            self._place(lines, self._by_food(food))
        for line in [at for at, shares in self.taken.items() if not shares]:
            self._place([line], self._by_word(line))
        groups = Groups(self.draft, self.parts)
        for place in self.places:
            used = [at for at, shares in self.taken.items() if any(p < place for p in shares)]
            later = [at for at, shares in self.taken.items() if any(p > place for p in shares)]
            for line in groups.meant(self.steps[place], used, later):
                if not self._is_excepted(line, place):
                    self.taken[line].setdefault(place, Share())
        return self.taken

    def _by_food(self, food: int) -> _Named:
        named: _Named = {}
        is_water = self.draft.kind(food).name == "water"
        for found in references(self.draft, food):
            if found.place == TITLE or found.form == "verb":
                continue
            if not (is_water and _FROM_THE_TAP.search(self.steps[found.place], 0, found.start)):
                named.setdefault(found.place, []).append(found.start)
        return named

    def _by_word(self, line: int) -> _Named:
        """For a food that is not known, or is named in short, by the last word of its name.

        If another line has that word too, it takes a second: "red pepper" for a red bell pepper.
        """
        name = self.draft.parser.parse(self.lines[line]).name
        own = [key for key, _ in self._keys(name)]
        others = {key for at in self.parts if at != line for key, _ in self._keys(self.lines[at])}
        named: _Named = {}
        for place in self.places if own else ():
            for (before, _), (key, start) in pairwise([("", 0), *self._keys(self.steps[place])]):
                if key == own[-1] and (key not in others or before in own[:-1]):
                    named.setdefault(place, []).append(start)
        return named

    def _keys(self, text: str) -> list[tuple[str, int]]:
        """Each word in the form in which it is looked up, with its start."""
        key = self.draft.table.language.key
        return [(key(t.word), t.start) for t in self.draft.tokens(text) if t.word.isalpha()]

    def _is_excepted(self, line: int, place: int) -> bool:
        """Whether the step says "all but" this line."""
        foods = (use.mention.food for use in self.draft.uses if use.line == line)
        starts = (start for food in foods for start in self._by_food(food).get(place, ()))
        return any(_EXCEPT.search(self.steps[place], 0, start) for start in starts)

    def _place(self, lines: list[int], named: _Named) -> None:
        """Give the steps that name a food its lines: a line to each mention, while lines last."""
        mentions = [
            (place, start)
            for place in self.places
            for start in named.get(place, ())
            if not _EXCEPT.search(self.steps[place], 0, start)
        ]
        free, last = list(lines), lines[0]
        for at, (place, start) in enumerate(mentions):
            before = self.steps[place][:start]
            shares = {line: share_of(self.draft, self.lines[line], before) for line in lines}
            if free:
                last = min(free, key=lambda line: self._distance(line, place, shares[line]))
            chosen = free if free and at == len(mentions) - 1 else [last]
            for line in chosen:
                self._take(line, place, shares[line])
            free = [line for line in free if line != last or shares[line].use == "some"]

    def _take(self, line: int, place: int, share: Share) -> None:
        earlier = self.taken[line].get(place)
        if earlier is None:
            self.taken[line][place] = share
        elif earlier.use == "some" and share.use == "rest":
            first = min(self.taken[line]) == place
            self.taken[line][place] = Share("all" if first else "rest")
        elif earlier.use == share.use == "some":
            both = earlier.part and share.part and earlier.part + share.part
            self.taken[line][place] = Share("all" if both == 1 else "some", both)

    def _distance(self, line: int, place: int, share: Share) -> tuple[bool, bool, int]:
        """How unlikely a step is to mean this line of a food's several."""
        near = [at for at, shares in self.taken.items() if place in shares and at != line]
        apart = bool(near) and all(self.parts[at] != self.parts[line] for at in near)
        return share.part != 1, apart, line
