"""Why a swap would spoil a recipe."""

from fractions import Fraction

from recipebowl.foods.facts import ANIMAL
from recipebowl.pairing.swaps import LabelledSwap, labelled_swaps
from recipebowl.rewriting.amounts import Measure, in_unit, measures_of
from recipebowl.rewriting.draft import Draft, Sentence
from recipebowl.rewriting.references import references, sentences_about

_MOST_EGGS = 3
_MOST_SPOONFULS = 4


def objection(
    draft: Draft, old: int, new: int, swap: LabelledSwap | None, offered: bool = False
) -> str:
    """Why the swap would spoil this recipe, or nothing."""
    if swap:
        misfit = _outside_role(draft, old, swap)
    else:
        same_kind = draft.knowledge.kind(old) is draft.knowledge.kind(new)
        misfit = "" if same_kind else wrong_dish(draft, new)
        misfit = misfit or ("" if offered else other_part(draft, old, new))
    return _other_cooking(draft, old, new, swap) or misfit or _other_handling(draft, old, new)


def _other_cooking(draft: Draft, old: int, new: int, swap: LabelledSwap | None) -> str:
    names = draft.table.names
    was, will_be = draft.knowledge.kind(old), draft.knowledge.kind(new)
    if "raw" not in will_be.traits or (swap and was is will_be and draft.heated):
        return ""
    if "raw" not in was.traits and not swap:
        about = sentences_about(draft, old)
        later = draft.sentences[draft.sentences.index(about[0]) :] if about else []
        if will_be.name in was.replaced_by and any(draft.says("long heat", s) for s in later):
            return ""
        return f"{names[new]} needs cooking that this recipe does not give {names[old]}"
    if not draft.heated and will_be.name != "flour" and not _bought_cooked(draft, old):
        return f"{names[new]} needs cooking, and this recipe cooks nothing"
    return ""


def _bought_cooked(draft: Draft, food: int) -> bool:
    lines = draft.lines_of(food)
    cooked = draft.knowledge.words("cooked")
    return any(token.word in cooked for line in lines for token in draft.tokens(line))


def other_part(draft: Draft, old: int, new: int) -> str:
    """For a swap without a label, whether the two foods play the same part."""
    table, knowledge = draft.table, draft.knowledge
    names = table.names
    was, will_be = knowledge.kind(old), knowledge.kind(new)
    if was.name == will_be.name and was.name not in ("other", "joint", "egg", "flour", "crumbs"):
        return ""
    if will_be.name in was.replaced_by:
        return ""
    parent = table.rows[old].parent
    siblings = parent is not None and parent == table.rows[new].parent and not table.groups[parent]
    related = siblings or new in table.ancestors(old) or old in table.ancestors(new)
    if any(old in row and new in row for row in knowledge.cuts) or (related and was is will_be):
        return ""
    others = [
        names[swap.foods[0]] for swap in labelled_swaps(table).get(old, ()) if new not in swap.foods
    ]
    offer = f". Try {' or '.join(list(dict.fromkeys(others))[:3])}" if others else ""
    return f"it is cooked differently, or does another job in the dish{offer}"


def wrong_dish(draft: Draft, food: int) -> str:
    """Why a food does not belong in this sort of dish, or nothing."""
    traits = draft.knowledge.kind(food).traits
    if "savoury" in traits and draft.sweet:
        return "it is savoury, and this is a sweet dish"
    if "sweet" in traits and not draft.sweet:
        return "it belongs in sweet dishes, and this is not one"
    return ""


def has_amount(draft: Draft, old: int, swap: LabelledSwap) -> bool:
    """False if the swap's ratio is for each one counted, and the line does not count them."""
    small = (None, *draft.knowledge.words("single units"))
    return not swap.unit or all(measure.unit in small for measure in measures_of(draft, old))


def _outside_role(draft: Draft, old: int, swap: LabelledSwap) -> str:
    measures = measures_of(draft, old)
    if not has_amount(draft, old, swap):
        return "its amount is known only for a count"
    if swap.role == "savoury" and (draft.sweet or (draft.batter and swap.ratio != 1)):
        return "that works only in savoury cooking"
    meat = draft.table.rows[old].sure & ANIMAL and "solid" in draft.knowledge.kind(old).traits
    if swap.role == "savoury" and meat and any(measure.unit == "tsp" for measure in measures):
        return "it is only a seasoning here"
    if swap.role == "baking" and not draft.batter:
        return "that works only in a batter or a dough"
    if swap.role == "seasoning" and any(_is_much(draft, measure) for measure in measures):
        return "that works only for a few spoonfuls"
    if draft.knowledge.kind(old).name == "egg" and swap.role:
        key = draft.table.language.key
        title = {key(token.word) for token in draft.tokens(draft.recipe.title)}
        dishes = {key(word) for word in draft.knowledge.words("egg dishes")}
        many = sum(measure.quantity for measure in measures) > _MOST_EGGS
        if (
            many
            or title & dishes
            or not draft.kinds & {"flour", "crumbs"}
            or "soft cheese" in draft.kinds
        ):
            return "the eggs do more here than bind"
    return ""


def _is_much(draft: Draft, measure: Measure) -> bool:
    spoonfuls = in_unit(draft, measure, "tbsp") or (in_unit(draft, measure, "g") or Fraction()) / 10
    return spoonfuls > _MOST_SPOONFULS or measure.unit == "bunch"


def _other_handling(draft: Draft, old: int, new: int) -> str:
    """Whether a step does something to the old food that cannot be done to the new."""
    knowledge = draft.knowledge
    rules = (
        (knowledge.only_for, sentences_about(draft, old)),
        (knowledge.only_in, draft.sentences),
    )
    for section, sentences in rules:
        for words, foods in section:
            if _can(draft, old, foods) and not _can(draft, new, foods):
                for sentence in sentences:
                    done = (at for at, word in enumerate(sentence.words) if word in words)
                    if any(not _is_of_another(draft, old, sentence, at) for at in done):
                        return f'this step would not work: "{sentence.text.rstrip(".")}"'
    return ""


def _is_of_another(draft: Draft, food: int, sentence: Sentence, at: int) -> bool:
    """Whether the word at this index is done to another food: "soften the onion in the butter"."""
    words = draft.knowledge.words
    after = [t for t in draft.tokens(sentence.text)[at + 1 :] if t.word not in words("articles")]
    starts = [sentence.start + token.start for token in after]
    own = {r.start for r in references(draft, food) if r.place == sentence.step}
    others = {m.start for m in draft.mentions[sentence.step] if m.food in draft.foods} - own
    leading = (
        before.word for before, start in zip(after, starts[1:], strict=False) if start in own
    )
    return not others.isdisjoint(starts[:1]) and words("cooked in").issuperset(leading)


def _can(draft: Draft, food: int, foods: list[int]) -> bool:
    knowledge = draft.knowledge
    return knowledge.among(food, foods) or knowledge.among(knowledge.source(food), foods)
