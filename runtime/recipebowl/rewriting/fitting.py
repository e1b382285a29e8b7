"""Fitting a recipe to a diet or to a list of things to avoid."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from recipebowl.errors import AdaptError
from recipebowl.foods.check import Finding, check
from recipebowl.foods.facts import BIT
from recipebowl.foods.restrictions import Restriction
from recipebowl.pairing.swaps import LabelledSwap, labelled_swaps
from recipebowl.rewriting.draft import Draft, Sentence
from recipebowl.rewriting.objections import objection
from recipebowl.rewriting.references import references, sentences_about
from recipebowl.rewriting.replacing import qualify, replace_food
from recipebowl.rewriting.stand_ins import StandIn, swaps_for

_MOST_SWAPS = 40
_IN_DIRECTIONS = BIT["egg"] | BIT["milk"]


def fit(draft: Draft, restriction: Restriction) -> Draft:
    """A draft in which the check finds nothing. Raises `AdaptError` if there is none."""
    for _ in range(_MOST_SWAPS):
        findings = check(draft.reader, restriction, draft.recipe).findings
        listed = [f for f in findings if f.food and f.line in draft.recipe.ingredients]
        if not listed:
            break
        draft = _mended(draft, restriction, listed[0])
    if findings := check(draft.reader, restriction, draft.recipe).findings:
        raise _refusal(restriction, findings[0], "Reword that part of the recipe, and try again")
    if restriction.facts & _IN_DIRECTIONS and (sentence := _packet_directions(draft)):
        reason = "a mix's own directions may call for eggs, milk or butter"
        finding = Finding(sentence.text, None, reason, "unknown")
        raise _refusal(restriction, finding, "List what they call for, and write them as steps")
    return draft


def _packet_directions(draft: Draft) -> Sentence | None:
    """The sentence that has a bought mix made up as its packet says."""
    names = draft.knowledge.words("mixes")
    mixes = [food for name, food in draft.table.ids.items() if name in names]
    used = (food for food in draft.foods if draft.knowledge.among(food, mixes))
    sentences = (sentence for food in used for sentence in sentences_about(draft, food))
    return next((sentence for sentence in sentences if draft.says("directions", sentence)), None)


def _refusal(restriction: Restriction, finding: Finding, why: str) -> AdaptError:
    line = f' in "{finding.line[:200]}"' if finding.line else ""
    labels = ", ".join(restriction.labels)
    return AdaptError(f"Cannot fit this recipe to {labels}: {finding.reason}{line}. {why}.")


def _mended(draft: Draft, restriction: Restriction, finding: Finding) -> Draft:
    """The first rewrite that rids the lines of the food found and brings in nothing avoided."""
    food = draft.table.ids[finding.food or ""]
    reasons: list[str] = []
    for attempt in _attempts(draft, restriction, food, reasons):
        if not _line_findings(attempt, restriction) - _line_findings(draft, restriction) | (
            _line_findings(attempt, restriction) & {finding.food}
        ):
            return attempt
    raise _refusal(restriction, finding, reasons[0] if reasons else "No sound swap is known")


def _line_findings(draft: Draft, restriction: Restriction) -> set[str | None]:
    return {f.food for f in check(draft.reader, restriction, draft.recipe.ingredients).findings}


def _attempts(
    draft: Draft, restriction: Restriction, food: int, reasons: list[str]
) -> Iterator[Draft]:
    table, knowledge = draft.table, draft.knowledge
    certain = bool(table.rows[food].sure & restriction.facts) or food in restriction.causes
    sold_so = [w for w, foods in knowledge.versions.items() if knowledge.among(food, foods)]
    for word in _versions(restriction, sold_so if certain else knowledge.versions):
        yield qualify(draft, food, word, certain)
    if food not in draft.foods:
        yield from _without_aside(draft, food)
        return
    for new in _stand_ins(draft, food, restriction):
        if reason := objection(draft, food, new.food, new.swap):
            reasons.append(f"With {new.name}, {reason}")
            continue
        attempt = replace_food(draft, food, new)
        yield attempt
        for word in _versions(restriction, knowledge.versions):
            for part in new.swap.foods if new.swap else ():
                if not restriction.allows[part]:
                    yield qualify(attempt, part, word, everywhere=False)
    yield from _without_optional(draft, food)


def _versions(restriction: Restriction, words: Iterable[str]) -> list[str]:
    """The words, with the diet's own name first."""
    return sorted(words, key=lambda word: word not in restriction.labels)


def _may_fit(draft: Draft, restriction: Restriction, food: int) -> bool:
    row = draft.table.rows[food]
    return not row.sure & restriction.facts and food not in restriction.causes


def _stand_ins(draft: Draft, food: int, restriction: Restriction) -> list[StandIn]:
    """The line's own alternatives, then labelled swaps; those new to the recipe come first."""
    table, knowledge = draft.table, draft.knowledge
    swaps = [
        LabelledSwap((other,), (Fraction(1),), None, "", "")
        for other in draft.alternatives(food)
        if "strong" not in knowledge.kind(other).traits
    ]
    unsorted = knowledge.kind(food).name == "other"  # nothing says it is like its broader foods
    swaps += labelled_swaps(table).get(food, ()) if unsorted else swaps_for(draft, food)
    swaps = [s for s in swaps if all(_may_fit(draft, restriction, part) for part in s.foods)]
    swaps.sort(key=lambda swap: swap.foods[0] in draft.foods)
    return [StandIn(swap.foods[0], table.names[swap.foods[0]], swap) for swap in swaps]


def _without_aside(draft: Draft, food: int) -> Iterator[Draft]:
    """The draft without a food that a line only offers, as in "oil or butter"."""
    for use in draft.uses:
        needs = draft.reader.read(draft.recipe.ingredients[use.line]).needs
        if any(food in need[1:] for need in needs):
            first = use.mention.food
            yield replace_food(draft, first, StandIn(first, draft.table.names[first]))
            return


def _without_optional(draft: Draft, food: int) -> Iterator[Draft]:
    """The draft without an optional line, if nothing else speaks of its food."""
    lines = draft.recipe.ingredients
    own = {use.line for use in draft.uses if use.mention.food == food}
    optional = all(draft.reader.read(lines[at]).optional for at in own)
    if optional and not draft.counts_lines and not references(draft, food):
        rest = [line for at, line in enumerate(lines) if at not in own]
        yield draft.rewritten(draft.recipe.title, rest, list(draft.recipe.steps))
