"""Why a swap would spoil a recipe."""

from recipebowl.foods.facts import ANIMAL, BIT
from recipebowl.lines.quantity import Quantity
from recipebowl.pairing.swaps import LabelledSwap, labelled_swaps
from recipebowl.rewriting.amounts import amounts_of, rough_grams
from recipebowl.rewriting.draft import RewriteDraft, Sentence
from recipebowl.rewriting.following import is_cut_first, on_the_heat
from recipebowl.rewriting.references import references, sentences_about
from recipebowl.rewriting.wording import is_scrambled, reworded

_MOST_EGGS = 3
_MOST_SPOONFULS = 4
_MIXERS_TO_A_SPIRIT = 4


def objection(
    draft: RewriteDraft, old: int, new: int, swap: LabelledSwap | None, offered: bool = False
) -> str:
    """Why the swap would spoil this recipe, or nothing."""
    if swap:
        misfit = _outside_role(draft, old, swap)
    else:
        same_kind = draft.kind(old) is draft.knowledge.kind(new)
        misfit = "" if same_kind else wrong_dish(draft, new)
        misfit = misfit or ("" if offered else other_part(draft, old, new))
    return (
        _other_cooking(draft, old, new, swap)
        or misfit
        or _needs_the_meat(draft, old, new)
        or _needs_the_alcohol(draft, old, new)
        or _other_handling(reworded(draft, old, new), old, new)
    )


def _needs_the_meat(draft: RewriteDraft, old: int, new: int) -> str:
    """Whether a meatless food would have to be a roast, or to make the stock."""
    knowledge, name = draft.knowledge, draft.table.names[old]
    if (
        not knowledge.is_flesh(old)
        or knowledge.is_flesh(new)
        or "raw" not in draft.kind(old).traits
    ):
        return ""
    about, heat = sentences_about(draft, old), on_the_heat(draft, old)
    cut_up = draft.is_cut_up(old) or is_cut_first(draft, old)
    whole_fish = knowledge.kind(old).name == "fish" and any(
        draft.matches("whole fish", line) for line in draft.lines_of(old)
    )
    large = knowledge.kind(old).name == "joint" or knowledge.is_in(old, "centrepieces")
    if whole_fish or (large and not cut_up):
        return f"it would not be the same dish: the {name} is the dish itself"
    text = " ".join(draft.recipe.steps)
    rolled = any(draft.matches("rolled", sentence.text) for sentence in about)
    if rolled and knowledge.kind(old).name in ("meat", "fish"):
        return f"there would be nothing to roll or to stuff: the {name} holds the filling"
    boiled = bool(heat) and draft.matches("in water", heat[0].text) and heat[0] in about
    if boiled and "stock" not in draft.kinds and draft.matches("own stock", text):
        return f"there would be no stock: the {name} makes it"
    return ""


def _needs_the_alcohol(draft: RewriteDraft, old: int, new: int) -> str:
    """Whether this is a drink that is mostly its alcohol."""
    rows = draft.table.rows
    if draft.heated or draft.savoury or not rows[old].sure & ~rows[new].sure & BIT["alcohol"]:
        return ""
    grams = {
        food: rough_grams(draft, food) for food in draft.foods if draft.kind(food).name != "water"
    }
    strong = sum(weight for food, weight in grams.items() if rows[food].sure & BIT["alcohol"])
    mostly = strong * _MIXERS_TO_A_SPIRIT > sum(grams.values())
    return (
        f"it would not be the same drink: it is mostly {draft.table.names[old]}" if mostly else ""
    )


def _other_cooking(draft: RewriteDraft, old: int, new: int, swap: LabelledSwap | None) -> str:
    names = draft.table.names
    was, will_be = draft.knowledge.kind(old), draft.knowledge.kind(new)
    seafood = [draft.knowledge.is_in(food, "seafood") for food in (old, new)]
    if seafood == [False, True] and any(
        draft.matches("too long for seafood", s.text) for s in on_the_heat(draft, old)
    ):
        return f"{names[new]} would not stand the long cooking that {names[old]} gets"
    if "raw" not in will_be.traits or (swap and was is will_be and draft.heated):
        return ""
    if draft.knowledge.is_in(new, "good raw") and swap:
        return ""
    if "raw" not in was.traits and not swap:
        about = sentences_about(draft, old)
        later = draft.onwards(about[0]) if about else []
        if will_be.name in was.replaced_by and any(draft.says("long heat", s) for s in later):
            return ""
        return f"{names[new]} needs cooking that this recipe does not give {names[old]}"
    if not draft.heated and will_be.name != "flour" and not _bought_cooked(draft, old):
        return f"{names[new]} needs cooking, and this recipe cooks nothing"
    return ""


def _bought_cooked(draft: RewriteDraft, food: int) -> bool:
    lines = draft.lines_of(food)
    return any(draft.matches("ready to eat", line) for line in lines)


def other_part(draft: RewriteDraft, old: int, new: int) -> str:
    """For a swap without a label, whether the two foods play the same part."""
    table, knowledge = draft.table, draft.knowledge
    names = table.names
    was, will_be = draft.kind(old), knowledge.kind(new)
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


def wrong_dish(draft: RewriteDraft, food: int) -> str:
    """Why a food does not belong in this sort of dish, or nothing."""
    traits = draft.knowledge.kind(food).traits
    if "savoury" in traits and draft.sweet:
        return "it is savoury, and this is a sweet dish"
    if "sweet" in traits and not draft.sweet:
        return "it belongs in sweet dishes, and this is not one"
    return ""


def has_amount(draft: RewriteDraft, old: int, swap: LabelledSwap) -> bool:
    """False if the swap's ratio is for each one counted, and the line does not count them."""
    small = (None, *draft.knowledge.words("single units"))
    return not swap.unit or all(amount.unit in small for amount in amounts_of(draft, old))


def _outside_role(draft: RewriteDraft, old: int, swap: LabelledSwap) -> str:
    amounts = amounts_of(draft, old)
    if not has_amount(draft, old, swap):
        return "its amount is known only for a count"
    if swap.role == "savoury" and (reason := _not_savoury(draft, old, swap, amounts)):
        return reason
    if swap.role == "baking" and not draft.batter:
        return "that works only in a batter or a dough"
    if swap.role == "seasoning" and any(map(_is_much, amounts)):
        return "that works only for a few spoonfuls"
    if draft.knowledge.kind(old).name == "egg" and swap.role:
        return _other_eggs(draft, old, swap, amounts)
    return ""


def _not_savoury(draft: RewriteDraft, old: int, swap: LabelledSwap, amounts: list[Quantity]) -> str:
    drink = "liquor" in draft.kinds and not (draft.savoury or draft.heated)
    pastry = "flour" in draft.kinds and draft.matches("pastry", " ".join(draft.recipe.steps))
    if draft.sweet or drink or ((draft.batter or pastry) and swap.ratio != 1):
        return "that works only in savoury cooking"
    meat = draft.table.rows[old].sure & ANIMAL and "solid" in draft.knowledge.kind(old).traits
    if meat and any(amount.unit == "tsp" for amount in amounts):
        return "it is only a seasoning here"
    return ""


def _other_eggs(draft: RewriteDraft, egg: int, swap: LabelledSwap, amounts: list[Quantity]) -> str:
    """Tofu stands in for eggs that are scrambled, and the other swaps for a few that bind."""
    key = draft.table.language.key
    title = {key(token.word) for token in draft.tokens(draft.recipe.title)}
    of_eggs = not title.isdisjoint(map(key, draft.knowledge.words("egg dishes")))
    if swap.role == "savoury":
        fits = is_scrambled(draft, egg) and not draft.matches("set eggs", draft.recipe.title)
        return "" if fits else "the eggs are not scrambled here"
    raised = draft.has("raising")
    moist = raised and bool(draft.kinds & {"vegetable", "root", "fruit"})  # as a carrot cake is
    many = sum(amount.value for amount in amounts) > _MOST_EGGS + moist
    binds = draft.kinds & {"flour", "crumbs"} and (raised or "soft cheese" not in draft.kinds)
    return "the eggs do more here than bind" if many or of_eggs or not binds else ""


def _is_much(amount: Quantity) -> bool:
    spoons, grams = amount.to("tbsp"), amount.to("g")
    spoonfuls = spoons.value if spoons else grams.value / 10 if grams else 0
    return spoonfuls > _MOST_SPOONFULS or amount.unit == "bunch"


def _other_handling(draft: RewriteDraft, old: int, new: int) -> str:
    """Whether a step does something to the old food that cannot be done to the new."""
    knowledge = draft.knowledge
    if knowledge.kind(old).name == "egg" and knowledge.kind(new).name == "protein":
        return ""  # it is only offered for eggs that are scrambled
    about = sentences_about(draft, old)
    # With another meat in the dish, "carve" and "shape into balls" need not be done to this one.
    others = (food for food in draft.foods if food != old and knowledge.is_flesh(food))
    shared = knowledge.is_flesh(old) and knowledge.kind(old).name != "mince" and any(others)
    rules = ((knowledge.only_for, about), (knowledge.only_in, about if shared else draft.sentences))
    for section, sentences in rules:
        for words, foods in section:
            if _can(draft, old, foods) and not _can(draft, new, foods):
                for sentence in sentences:
                    done = (at for at, word in enumerate(sentence.words) if word in words)
                    if any(not _is_of_another(draft, old, sentence, at) for at in done):
                        return f'this step would not work: "{sentence.text.rstrip(".")}"'
    return ""


def _is_of_another(draft: RewriteDraft, food: int, sentence: Sentence, at: int) -> bool:
    """Whether the word at this index is done to another food: "soften the onion in the butter"."""
    words = draft.knowledge.words
    word, *rest = draft.tokens(sentence.text)[at:]
    place, named = sentence.start + word.start, draft.foods_in(sentence)
    if any(m.start <= place < m.end and m.food != food and " " in m.words for m in named):
        return True  # it is part of a name: "bone broth"
    after = [token for token in rest if token.word not in words("articles")]
    starts = [sentence.start + token.start for token in after]
    own = {r.start for r in references(draft, food) if r.place == sentence.step}
    others = {m.start for m in draft.mentions[sentence.step] if m.food in draft.foods} - own
    # An amount may stand between the food and the word that leads to it: "in half of the butter".
    joining = words("after lists") | {",", ";"}
    leading = (
        next((token.word for token in reversed(after[:place]) if token.word in joining), "")
        for place, start in enumerate(starts)
        if start in own
    )
    return not others.isdisjoint(starts[:1]) and words("cooked in").issuperset(leading)


def _can(draft: RewriteDraft, food: int, foods: list[int]) -> bool:
    knowledge = draft.knowledge
    return knowledge.among(food, foods) or knowledge.among(knowledge.source(food), foods)
