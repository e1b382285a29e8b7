"""Fitting a recipe to a diet or to a list of things to avoid."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, product

from recipebowl.errors import AdaptError
from recipebowl.foods.check import Finding, check
from recipebowl.foods.facts import BIT
from recipebowl.foods.restrictions import Restriction
from recipebowl.recipe import Recipe
from recipebowl.rewriting.draft import RewriteDraft, Sentence
from recipebowl.rewriting.leaving_out import is_extra, is_minor, left_out
from recipebowl.rewriting.objections import objection
from recipebowl.rewriting.plain_lines import in_other_sense, plainer
from recipebowl.rewriting.prose import labels_for, mended_prose, relabelled, with_clear_notes
from recipebowl.rewriting.references import sentences_about
from recipebowl.rewriting.replacing import qualify, replace_food
from recipebowl.rewriting.stand_ins import StandIn, stand_ins_for
from recipebowl.rewriting.wording import meatless

_MOST_CHANGES = 100
_IN_DIRECTIONS = BIT["egg"] | BIT["milk"]


def fit(draft: RewriteDraft, restriction: Restriction) -> RewriteDraft:
    """A draft in which the check finds nothing. Raises `AdaptError` if there is none.

    The lines come first, as mending one rewrites the steps and the title that speak of its food.
    """
    if not restriction:
        return draft
    start = draft
    if restriction.apart:
        draft = _kept_apart(draft, restriction)
    for _ in range(_MOST_CHANGES):
        if not (findings := _in_lines(draft, restriction) or _in_prose(draft, restriction)):
            break
        draft = _mended(draft, restriction, findings)
    draft = with_clear_notes(draft, restriction)
    if findings := list(check(draft.reader, restriction, draft.recipe).findings):
        raise _refusal(restriction, findings[0], "Reword that part of the recipe, and try again")
    if restriction.facts & _IN_DIRECTIONS and (sentence := _packet_directions(draft)):
        reason = "a mix's own directions may call for eggs, milk or butter"
        finding = Finding(sentence.text, None, reason, "unknown")
        raise _refusal(restriction, finding, "List what they call for, and write them as steps")
    return relabelled(draft, restriction) if draft.recipe != start.recipe else draft


def _kept_apart(draft: RewriteDraft, restriction: Restriction) -> RewriteDraft:
    """Where meat and milk may not meet, the milk goes from a dish that still has both."""
    draft = fit(draft, replace(restriction, apart=(), apart_marks=()))
    for _, second in restriction.apart:
        if check(draft.reader, restriction, draft.recipe).findings:
            draft = fit(draft, Restriction.of(draft.reader, avoid=second))
    return draft


def _in_lines(draft: RewriteDraft, restriction: Restriction) -> list[Finding]:
    findings = check(draft.reader, restriction, Recipe("", draft.recipe.ingredients)).findings
    return [f for f in findings if not (f.food and draft.reader.read(f.line).heading)]


def _in_prose(draft: RewriteDraft, restriction: Restriction) -> list[Finding]:
    """The title comes last, as what it says can explain a word in a step."""
    findings = check(draft.reader, restriction, replace(draft.recipe, notes="")).findings
    return sorted(findings, key=lambda finding: finding.line == draft.recipe.title)


def _packet_directions(draft: RewriteDraft) -> Sentence | None:
    """The sentence that has a bought mix made up as its packet says."""
    used = (food for food in draft.foods if draft.knowledge.is_in(food, "mixes"))
    sentences = (sentence for food in used for sentence in sentences_about(draft, food))
    return next((sentence for sentence in sentences if draft.says("directions", sentence)), None)


def _refusal(restriction: Restriction, finding: Finding, advice: str) -> AdaptError:
    line = f' in "{finding.line[:200]}"' if finding.line else ""
    request = f"adapt this recipe ({', '.join(restriction.labels)})"
    return AdaptError(request, finding.reason + line, finding.food, advice)


def _mended(draft: RewriteDraft, restriction: Restriction, findings: list[Finding]) -> RewriteDraft:
    """The first rewrite that settles the first finding and brings in nothing avoided."""
    finding, reasons = findings[0], list[str]()
    if _in_lines(draft, restriction):
        look, attempts = _in_lines, _for_a_line(draft, restriction, finding, reasons)
    else:
        look, attempts = _in_prose, _for_prose(draft, restriction, finding, reasons)
    before, second_best = _tally(draft, findings), None
    for attempt in attempts:
        left = look(attempt, restriction)
        after = _tally(attempt, left)
        if after[finding.food] < before[finding.food] and not after - before:
            return attempt
        if attempt.recipe.title != draft.recipe.title == finding.line and not second_best:
            second_best = None if any(f.line == attempt.recipe.title for f in left) else attempt
    if second_best:  # the old title explained a word in the steps, which is mended next
        return second_best
    unread = "Reword that line, and try again"
    advice = "No sound swap is known" if finding.food else unread
    raise _refusal(restriction, finding, reasons[0] if reasons else advice)


def _tally(draft: RewriteDraft, findings: list[Finding]) -> Counter[str | None]:
    """How often each food is found. In a step, one finding stands for every mention."""
    tally: Counter[str | None] = Counter()
    texts = (draft.recipe.title, *draft.recipe.ingredients, *draft.recipe.steps)
    for finding in findings:
        food = draft.table.ids.get(finding.food or "")
        mentions = draft.reader.scan(finding.line) if finding.line in draft.recipe.steps else ()
        named = sum(mention.food == food and not mention.lifted for mention in mentions)
        tally[finding.food] += (1 + named) * max(texts.count(finding.line), 1)
    return tally


def _for_prose(
    draft: RewriteDraft, restriction: Restriction, finding: Finding, reasons: list[str]
) -> Iterator[RewriteDraft]:
    """A staple that only the steps name is swapped as if it were listed."""
    food = draft.table.ids.get(finding.food or "")
    attempts = mended_prose(draft, restriction, finding)
    if food is None or finding.line not in draft.recipe.steps:
        return attempts
    if draft.kind(food).name == "other" or draft.knowledge.is_flesh(food):
        return attempts
    return chain(attempts, _swapped(draft, restriction, food, reasons))


def _for_a_line(
    draft: RewriteDraft, restriction: Restriction, finding: Finding, reasons: list[str]
) -> Iterator[RewriteDraft]:
    if finding.line not in draft.recipe.ingredients:
        return
    at = draft.recipe.ingredients.index(finding.line)
    food = draft.table.ids.get(finding.food or "")
    needed = [use.mention.food for use in draft.uses if use.line == at]
    own = food is not None and food in needed and not restriction.allows[food]
    if food is not None and own:
        yield from in_other_sense(draft, at, food)
        yield from _for_a_food(draft, restriction, food, reasons)
    elif food is not None and not restriction.surely_rules_out(draft.table, food):
        yield from (qualify(draft, food, word, False) for word in labels_for(draft, restriction))
    plain = list(plainer(draft, at, food))
    yield from plain
    # The line's own food may have to go in any case, and the words may go with it.
    for base, other in product(plain if own else (draft, *plain), needed):
        if other in base.foods and (not restriction.allows[other] or is_extra(base, other)):
            yield from _for_a_food(base, restriction, other, reasons)


def _for_a_food(
    draft: RewriteDraft, restriction: Restriction, food: int, reasons: list[str]
) -> Iterator[RewriteDraft]:
    """A bought version, a swap, a likeness, a bought version of a swap, and last going without."""
    knowledge, certain = draft.knowledge, restriction.surely_rules_out(draft.table, food)
    for word in labels_for(draft, restriction):
        sold_so = any(knowledge.among(food, knowledge.versions[each]) for each in word.split())
        if sold_so or not certain:
            yield qualify(draft, food, word, certain)
    swapped = []
    for attempt in _swapped(draft, restriction, food, reasons):
        swapped.append(attempt)
        yield attempt
    yield from _imitated(draft, restriction, food)
    for attempt in swapped:
        doubted = [f for f in attempt.foods if f not in draft.foods and not restriction.allows[f]]
        for word, part in product(labels_for(draft, restriction), doubted):
            yield qualify(attempt, part, word, everywhere=False)
    if is_extra(draft, food) or is_minor(draft, food):
        yield from filter(None, [left_out(draft, food)])


def _imitated(draft: RewriteDraft, restriction: Restriction, food: int) -> Iterator[RewriteDraft]:
    """A bought likeness of the food, such as the plant-based mince that holds a burger's shape."""
    knowledge = draft.knowledge
    for new in knowledge.stand_ins.get(f"shaped {knowledge.kind(food).name}", ()):
        draft = replace_food(draft, food, StandIn(new, draft.table.names[new]))
        draft, food = meatless(draft, new), new
    for word in labels_for(draft, restriction):
        if any(knowledge.is_in(food, f"also {each}") for each in word.split()):
            yield qualify(draft, food, word, everywhere=True)


def _swapped(
    draft: RewriteDraft, restriction: Restriction, food: int, reasons: list[str]
) -> Iterator[RewriteDraft]:
    for new in stand_ins_for(draft, food, restriction):
        if reason := objection(draft, food, new.food, new.swap):
            reasons.append(f"With {new.name}, {reason}")
        else:
            yield replace_food(draft, food, new)
