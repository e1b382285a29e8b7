"""Leaving a food out: an optional one, a garnish, or a minor one that the dish does not need."""

from fractions import Fraction

from recipebowl.rewriting.amounts import rough_grams
from recipebowl.rewriting.draft import TITLE, Note, RewriteDraft, Sentence
from recipebowl.rewriting.lists import list_around, without_item
from recipebowl.rewriting.references import is_in_title, references, sentences_about
from recipebowl.rewriting.sentences import clauses, tidied
from recipebowl.text.spans import Place

_FEWEST_FOODS = 5
_A_LITTLE = Fraction(65)
"""In grams: about a quarter of a cup."""
_AN_EXTRA = Fraction(260)


def is_extra(draft: RewriteDraft, food: int) -> bool:
    """Whether every line of a food is optional, or is for garnish or for serving."""
    lines = draft.lines_of(food)
    return bool(lines) and all(
        draft.reader.read(line).optional or draft.matches("garnish", line) for line in lines
    )


def is_minor(draft: RewriteDraft, food: int) -> bool:
    """Whether the dish is whole without a food: there is little of it, and nothing rests on it."""
    knowledge = draft.knowledge
    kind, grams = knowledge.kind(food), rough_grams(draft, food)
    in_title = is_in_title(draft, food)
    if in_title or len(draft.foods) < _FEWEST_FOODS or knowledge.is_in(food, "needed"):
        return False
    about = sentences_about(draft, food)
    on_top = bool(about) and all(draft.matches("topping", sentence.text) for sentence in about)
    if knowledge.is_in(food, "extras") or (on_top and "raw" not in kind.traits):
        return grams <= _AN_EXTRA
    return grams <= _A_LITTLE and (kind.name == "other" or "base" not in kind.traits)


def left_out(draft: RewriteDraft, food: int) -> RewriteDraft | None:
    """The draft without a food, or None if some step cannot do without it."""
    own = {use.line for use in draft.uses if use.mention.food == food}
    shared = any(use.line in own and use.mention.food != food for use in draft.uses)
    if shared or (draft.counts_lines and max(own) < len(draft.recipe.ingredients) - len(own)):
        return None
    while found := [r for r in references(draft, food) if r.place != TITLE]:
        shorter = without_words(draft, found[-1].place, (found[-1].start, found[-1].end))
        if shorter is None or found[-1].form == "verb":
            return None
        draft = shorter
    rest = [line for at, line in enumerate(draft.recipe.ingredients) if at not in own]
    return draft.rewritten(lines=rest).noted(Note(f"Left out: {draft.table.names[food]}."))


def sentence_at(draft: RewriteDraft, step: int, start: int) -> Sentence:
    """The sentence of a step that holds this place."""
    return next(s for s in draft.sentences if s.step == step and start < s.end)


def without_words(draft: RewriteDraft, place: int, span: Place) -> RewriteDraft | None:
    """The draft without the food named here: from its list, or with the clause that adds it."""
    sentence = sentence_at(draft, place, span[0])
    items = list_around(draft, sentence, span)
    if len(items) > 1:
        at = next((at for at, item in enumerate(items) if span[0] < item[1]), len(items) - 1)
        steps = list(draft.recipe.steps)
        steps[place] = without_item(draft, steps[place], items, at)
        return draft.rewritten(steps=steps)
    text = _without_clause(draft, sentence, span[0] - sentence.start)
    return None if text is None else draft.with_sentences({sentence: text})


def _without_clause(draft: RewriteDraft, sentence: Sentence, at: int) -> str | None:
    parts, start = clauses(draft, sentence.text), 0
    while start + len(parts[0]) <= at:
        start += len(parts.pop(0))
    clause, before, after = parts[0], sentence.text[:start], "".join(parts[1:])
    if draft.matches("cooking", clause) or draft.matches("own cooking", after):
        return None
    if served := draft.knowledge.pattern("served with").search(clause, 0, at - start):
        return tidied(draft, before + clause[: served.end(1)] + after, sentence.text)
    adds = draft.matches("only adds", clause) and len(draft.reader.scan(clause)) == 1
    if adds or (draft.matches("topping", clause) and _tops_with(draft, clause, at - start)):
        return tidied(draft, before + after, sentence.text)
    return None


def _tops_with(draft: RewriteDraft, clause: str, at: int) -> bool:
    """Whether the food at this place is all that goes on top, and not what is topped."""
    mentions = draft.reader.scan(clause)
    joint = draft.knowledge.pattern("onto").search(clause)
    if not joint:
        return len(mentions) == 1
    after_with = bool(joint[1])
    toppings = [m for m in mentions if (m.start > joint.start()) == after_with]
    return len(toppings) == 1 and toppings[0].start <= at < toppings[0].end
