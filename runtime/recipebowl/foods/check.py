"""The allergen and diet check. It answers "contains", "unknown" or "none found", never "safe"."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from recipebowl.arguments import one_or_many
from recipebowl.errors import InputError
from recipebowl.foods.clues import Clue, FindRecipe, Said, clues
from recipebowl.foods.facts import ANIMAL, BIT, facts_of, places
from recipebowl.foods.further import Further
from recipebowl.foods.reader import FoodReader
from recipebowl.foods.restrictions import Restriction, mark_count
from recipebowl.foods.table import FoodTable
from recipebowl.recipe import Recipe

__all__ = ["Check", "Evidence", "Finding", "Verdict", "check", "evidence", "mark_count"]

Verdict = Literal["contains", "unknown", "none found"]

_NUTS = BIT["peanut"] | BIT["tree-nut"]


@dataclass(frozen=True, slots=True)
class Evidence:
    """What a recipe holds, whatever the restriction, as marks below `mark_count(table)`."""

    sure: frozenset[int] = frozenset()
    maybe: frozenset[int] = frozenset()

    def __or__(self, other: "Evidence") -> "Evidence":
        sure = self.sure | other.sure
        return Evidence(sure, (self.maybe | other.maybe) - sure)

    def verdict(self, restriction: Restriction) -> Verdict:
        """What `check` answers for the same recipe."""
        sure, pairs = self.sure, restriction.apart_marks
        if not sure.isdisjoint(restriction.sure_marks) or any(map(sure.issuperset, pairs)):
            return "contains"
        marks = sure | self.maybe
        if not marks.isdisjoint(restriction.doubt_marks) or any(map(marks.issuperset, pairs)):
            return "unknown"
        return "none found"


@dataclass(frozen=True, slots=True)
class Finding:
    """One reason not to clear a recipe. `food` is None when the line was not understood."""

    line: str
    food: str | None
    reason: str
    verdict: Verdict


@dataclass(frozen=True, slots=True)
class Check:
    """The verdict, and the findings behind it, the certain ones first.

    `restrictions` is what was looked for, and `read_as` says what each was taken to mean.
    """

    verdict: Verdict
    findings: tuple[Finding, ...] = ()
    restrictions: tuple[str, ...] = ()
    read_as: tuple[str, ...] = ()


def evidence(
    reader: FoodReader,
    title: str,
    lines: Sequence[str],
    steps: Sequence[str] = (),
    find: FindRecipe | None = None,
    notes: str = "",
    tags: Sequence[str] = (),
) -> Evidence:
    """Summarise a recipe. `find` gives the recipe that a line stands for, whose foods count too."""
    recipe = Recipe(title, tuple(lines), tuple(steps), notes=notes, tags=tuple(tags))
    return summed(reader.table, clues(reader, recipe, find))


def summed(table: FoodTable, found: Iterable[Clue]) -> Evidence:
    """What some clues amount to."""
    sure: set[int] = set()
    maybe: set[int] = set()
    sure_facts = maybe_facts = 0
    for _, mention, listed in found:
        if mention is None:
            maybe.add(mark_count(table) - 1)
        else:
            certain, facts, doubts = _weigh(table, mention, listed)
            (sure if certain else maybe).add(mention.food)
            sure_facts |= facts
            maybe_facts |= doubts
    first = len(table)
    sure.update([first + place for place in places(sure_facts)])
    maybe.update([first + place for place in places(maybe_facts)])
    return Evidence(frozenset(sure), frozenset(maybe - sure))


def check(
    reader: FoodReader,
    restriction: Restriction,
    recipe: Recipe | str | Iterable[str],
    find: FindRecipe | None = None,
) -> Check:
    """Check a recipe, its ingredient lines, or text with one ingredient a line."""
    recipe = _as_recipe(recipe)
    if not restriction:
        return Check("none found")
    found: dict[object, Finding] = {}
    every = list(clues(reader, recipe, find))
    for text, mention, listed in every:
        if mention is None:
            unread = reader.read(text).unread
            reason = f"not understood: {unread}" if listed else "no ingredient was recognised"
            found[text, reason] = Finding(text, None, reason, "unknown")
        elif finding := _finding(reader.table, restriction, text, mention, listed):
            # A variety may be like dozens of foods, and one reason is enough.
            doubt = isinstance(mention, Further) and not mention.reading
            found.setdefault((text, mention.words) if doubt else finding, finding)
    for pair in restriction.apart:
        if finding := _together(reader.table, pair, every):
            found[pair] = finding
    findings = tuple(sorted(found.values(), key=lambda f: (f.verdict != "contains", not f.line)))
    verdict = findings[0].verdict if findings else "none found"
    return Check(verdict, findings, restriction.labels, restriction.read_as)


def _as_recipe(given: Recipe | str | Iterable[str]) -> Recipe:
    if isinstance(given, Recipe):
        return given
    lines: list[str] = []
    for text in one_or_many(given):
        if not isinstance(text, str):
            kind = type(text).__name__
            raise InputError(f"Cannot check a {kind}. Pass a recipe or its lines as text.")
        lines += text.splitlines()
    return Recipe(ingredients=tuple(lines))


def _weigh(table: FoodTable, mention: Said, listed: bool) -> tuple[bool, int, int]:
    """Whether the food is certainly there, the facts that certainly are, and those that may be."""
    row = table.rows[mention.food]
    sure, maybe = row.sure, row.maybe
    certain = listed and mention.sure
    if isinstance(mention, Further):
        sure, maybe = sure & ~mention.lifted, maybe & ~mention.lifted | mention.adds
        certain = certain and not row.sure & mention.lifted
    elif mention.lifted:
        replaced = sure & mention.lifted
        sure &= ~mention.lifted
        maybe = maybe & ~mention.lifted | (mention.brings if replaced else 0)
        maybe |= replaced & _named_outright(table, mention.words)
        if certain and replaced & ANIMAL:  # vegan bacon is not certainly pork
            return False, sure, maybe
    return (True, sure, maybe) if certain else (False, 0, sure | maybe)


def _named_outright(table: FoodTable, words: str) -> int:
    """The facts that a name spells out, against a word before it: "nut-free almond extract"."""
    facts = 0
    for word in words.split():
        food = table.lexicon.food(word)
        if food is not None and not (row := table.rows[food]).made_with:
            facts |= row.sure & (_NUTS | BIT["wheat"] if row.name == "wheat" else _NUTS)
    return facts


def _finding(
    table: FoodTable, restriction: Restriction, text: str, mention: Said, listed: bool
) -> Finding | None:
    food, name = mention.food, table.names[mention.food]
    certain, facts, doubts = _weigh(table, mention, listed)
    held = list(facts_of(facts & restriction.facts))
    possible = list(facts_of(doubts & restriction.facts))
    if food in restriction.causes:
        surely = certain and food in restriction.sure_marks
        (held if surely else possible).append(table.names[restriction.causes[food]])
    subject = name
    if isinstance(mention, Further):
        subject = f"{mention.words} can mean {name}, which" if mention.reading else mention.words
        name = name if mention.main is None else table.names[mention.main]
    if held:
        avoided = held == [table.names[food]]
        reason = f"{subject} is avoided" if avoided else f"{subject} contains {_listed(held)}"
        return Finding(text, name, reason, "contains")
    if possible and not listed and not isinstance(mention, Further):
        reason = f"{name} is named but is not among the ingredients"
        more = "" if possible == [name] else f", and may contain {_listed(possible)}"
        return Finding(text, name, reason + more, "unknown")
    if possible:
        doubt = "be of a kind to avoid" if possible == [subject] else f"contain {_listed(possible)}"
        return Finding(text, name, f"{subject} may {doubt}", "unknown")
    if table.rows[food].learned:
        return Finding(text, name, f"what {name} contains is not known", "unknown")
    return None


def _together(table: FoodTable, pair: tuple[str, str], every: list[Clue]) -> Finding | None:
    """The finding for two facts that must be kept apart, on the line that has the second."""
    one, other = (_holder(table, fact, every) for fact in pair)
    if one is None or other is None:
        return None
    facts, foods = " and ".join(pair), " and ".join(dict.fromkeys((one.food, other.food)))
    if one.sure and other.sure:
        return Finding(other.text, other.food, f"{facts} are both in it: {foods}", "contains")
    return Finding(other.text, other.food, f"{facts} may both be in it: {foods}", "unknown")


class _Holder(NamedTuple):
    text: str
    food: str
    sure: bool


def _holder(table: FoodTable, fact: str, every: list[Clue]) -> _Holder | None:
    """The first food that has a fact, or else the first that may."""
    doubted = None
    for text, mention, listed in every:
        if mention is not None:
            _, facts, doubts = _weigh(table, mention, listed)
            if facts & BIT[fact]:
                return _Holder(text, table.names[mention.food], True)
            if doubts & BIT[fact] and doubted is None:
                doubted = _Holder(text, table.names[mention.food], False)
    return doubted


def _listed(names: list[str]) -> str:
    return ", ".join(dict.fromkeys(name.replace("tree-nut", "tree nuts") for name in names))
