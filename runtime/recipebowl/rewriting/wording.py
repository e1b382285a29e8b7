"""Wording that follows a food: what is said of butter, meat or eggs, and not of their stand-ins."""

import re

from recipebowl.rewriting.amounts import quantity
from recipebowl.rewriting.draft import RewriteDraft, Sentence
from recipebowl.rewriting.following import can_be_underdone, on_the_heat, sentences_with
from recipebowl.rewriting.references import sentences_about
from recipebowl.rewriting.sentences import restated, tidied

Rules = list[tuple[re.Pattern[str], str]]


def reworded(draft: RewriteDraft, old: int, new: int) -> RewriteDraft:
    """The draft, still with `old`, but with steps that suit `new`."""
    knowledge = draft.knowledge
    if knowledge.is_flesh(old) and not knowledge.is_flesh(new):
        draft = meatless(draft, old)
    if is_scrambled(draft, old) and knowledge.kind(new).name == "protein":
        scrambling = knowledge.rules("scrambled")
        texts = {s: _applied(draft, scrambling, s.text) for s in _with_eggs(draft, old)}
        return draft.with_sentences(texts)
    about = sentences_about(draft, old)
    texts = {}
    for pattern, wording, foods in knowledge.reworded:
        if knowledge.among(old, foods) and not knowledge.among(new, foods):
            alone = not any(knowledge.among(f, foods) for f in draft.foods if f != old)
            for sentence in draft.sentences:
                if sentence in about or (alone and _is_foodless(draft, sentence)):
                    text = texts.get(sentence, sentence.text)
                    texts[sentence] = _applied(draft, [(pattern, wording)], text)
    return draft.with_sentences(texts)


def _is_foodless(draft: RewriteDraft, sentence: Sentence) -> bool:
    return all(mention.food not in draft.foods for mention in draft.foods_in(sentence))


def _applied(draft: RewriteDraft, rules: Rules, text: str) -> str:
    new = text
    for pattern, wording in rules:
        new = pattern.sub(wording, new)
    return tidied(draft, new, text) if text else ""


def meatless(draft: RewriteDraft, old: int) -> RewriteDraft:
    """The draft without the skin, bones, drippings and pink middle of one meat or fish."""
    knowledge = draft.knowledge
    own = sentences_with(draft, old)
    alone = not any(knowledge.is_flesh(food) for food in draft.foods if food != old)
    theirs = {
        s
        for f in draft.foods
        if can_be_underdone(draft, f) and f != old
        for s in sentences_about(draft, f)
    }
    texts, near = {}, False
    for sentence in draft.sentences:
        foodless = _is_foodless(draft, sentence)
        near = sentence in own or (near and sentence not in theirs and (foodless or alone))
        if near or alone:
            text = sentence.text
            if sentence in own or (near and foodless):
                signs = [found.start() for found in knowledge.pattern("flesh done").finditer(text)]
                done = draft.phrase("browned" if draft.matches("dry heat", text) else "hot")
                text = restated(draft, text, signs, done, keep_time=True)
                text = _applied(draft, knowledge.rules("of meat"), text)
            texts[sentence] = _applied(draft, knowledge.rules("of its fat"), text)
    return draft.with_sentences(texts)


def with_oil(draft: RewriteDraft, old: int, new: int) -> RewriteDraft:
    """The draft with oil for a lean food that is fried where the old one gave its own fat."""
    knowledge = draft.knowledge
    oil = draft.table.ids.get(draft.phrase("oil"))
    fatty = knowledge.is_flesh(old) and knowledge.is_in(old, "fatty")
    if oil is None or not fatty or knowledge.is_in(new, "fatty"):
        return draft
    heat = on_the_heat(draft, new)[:1]
    early = [s for s in sentences_with(draft, new) if heat and heat[0] in draft.onwards(s)[:2]]
    frying = [s for s in (*early, *heat) if draft.matches("frying", s.text)]
    fats = [food for food in draft.foods if knowledge.kind(food).name in ("oil", "butter")]
    greased = {sentence for fat in fats for sentence in sentences_about(draft, fat)}
    if frying:
        at = draft.sentences.index(frying[0])
        if not greased.isdisjoint(draft.sentences[max(at - 2, 0) : at + 1]):
            return draft
        draft = draft.preceded(frying[0], draft.phrase("oil the pan"))
    elif fats or not sentences_about(draft, oil):
        return draft
    line = draft.grammar.line(str(quantity(draft, 2, "tbsp")), draft.table.names[oil])
    return draft.rewritten(lines=(*draft.recipe.ingredients, line))


def fried_first(draft: RewriteDraft, old: int, new: int) -> RewriteDraft:
    """The draft with a step that fries a stand-in for meat that was bought ready to eat."""
    knowledge = draft.knowledge
    wanted = knowledge.is_flesh(old) and knowledge.is_in(new, "better fried") and draft.sentences
    ready = any(draft.matches("ready to eat", line) for line in draft.lines_of(new))
    if not wanted or ready or on_the_heat(draft, new):
        return draft
    name = draft.table.names[new]
    name = draft.grammar.plural(name) if knowledge.takes_plural(new) else knowledge.short(name)
    return draft.rewritten(steps=(draft.phrase("fry first", name), *draft.recipe.steps))


def is_scrambled(draft: RewriteDraft, food: int) -> bool:
    """Whether the food is eggs that are scrambled into a savoury dish, as in fried rice."""
    if draft.knowledge.kind(food).name != "egg" or not draft.savoury or draft.batter:
        return False
    text = " ".join(sentence.text for sentence in _with_eggs(draft, food))
    usual = draft.matches("scrambled in", draft.recipe.title)
    return (usual or draft.matches("scrambling", text)) and not draft.matches("setting", text)


def _with_eggs(draft: RewriteDraft, egg: int) -> list[Sentence]:
    """The sentences about eggs, each with the next one if that names no food."""
    about = sentences_about(draft, egg)
    after = (draft.onwards(sentence)[1:2] for sentence in about)
    return [*about, *(s for one in after for s in one if _is_foodless(draft, s))]
