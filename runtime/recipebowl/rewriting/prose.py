"""Ridding the title, the headings, the steps and the notes of foods that no line calls for."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from recipebowl.foods.check import Finding, check
from recipebowl.foods.reader import Mention
from recipebowl.foods.restrictions import Restriction
from recipebowl.rewriting.draft import SENTENCE, TITLE, Note, RewriteDraft
from recipebowl.rewriting.leaving_out import sentence_at, without_words
from recipebowl.rewriting.naming import verb_changed
from recipebowl.rewriting.references import is_verb
from recipebowl.rewriting.titles import from_foods, new_flavour, without_a_word, wordings

_TOGETHER = (1, 2, 3)


def labels_for(draft: RewriteDraft, restriction: Restriction) -> list[str]:
    """The words that may mark a food as fitting, with those that were asked for first."""
    asked = _asked_labels(draft, restriction)
    return asked + [word for word in draft.knowledge.versions if word not in asked]


def _asked_labels(draft: RewriteDraft, restriction: Restriction) -> list[str]:
    """The labels that say what was asked for. Some are several words: "vegan gluten-free"."""
    words = draft.knowledge.words
    asked = (word for label in restriction.labels for word in (label, *words(f"without {label}")))
    each = list(dict.fromkeys(word for word in asked if word in draft.knowledge.versions))
    return [" ".join(some) for size in _TOGETHER for some in combinations(each, size)]


def _true_labels(draft: RewriteDraft, restriction: Restriction) -> list[str]:
    """Those that hold for the whole dish: one that keeps its peanuts is not "nut-free"."""
    table, held = draft.table, 0
    for reading in map(draft.reader.read, draft.recipe.ingredients):
        for mention in () if reading.heading else reading.mentions:
            row = table.rows[mention.food]
            held |= (row.sure | row.maybe) & ~mention.lifted
    return [
        label
        for label in _asked_labels(draft, restriction)
        if not any(draft.ruled_out_by(word) & held for word in label.split())
    ]


def mended_prose(
    draft: RewriteDraft, restriction: Restriction, finding: Finding
) -> Iterator[RewriteDraft]:
    """Drafts in which the text of a finding may no longer name its food, best first."""
    recipe, text = draft.recipe, finding.line
    labels = _true_labels(draft, restriction)
    for mention in _suspects(draft, restriction, finding):
        if text == recipe.title:
            yield from map(draft.rewritten, wordings(draft, text, mention, labels))
        elif text in recipe.ingredients:
            at = recipe.ingredients.index(text)
            for heading in (*wordings(draft, text, mention, labels), ""):
                yield draft.with_line(at, heading)
        elif text in recipe.steps:
            certain = restriction.surely_rules_out(draft.table, mention.food)
            yield from _mended_step(draft, recipe.steps.index(text), mention, labels, certain)
    if text == recipe.title:
        yield from (draft.rewritten(f"{label.title()} {text}") for label in labels)
        yield from map(draft.rewritten, without_a_word(draft, text))
        allowed = [food for food in draft.foods if restriction.allows[food]]
        yield from map(draft.rewritten, from_foods(draft, allowed))


def _suspects(draft: RewriteDraft, restriction: Restriction, finding: Finding) -> Iterator[Mention]:
    """The words that may have caused a finding. Of "peanut sauce", "peanut" is tried first."""
    text = finding.line
    mentions = [m for m in draft.reader.scan(text) if not restriction.allows[m.food]]
    for mention in sorted(mentions, key=lambda m: draft.table.names[m.food] != finding.food):
        head = text[mention.start : mention.end].rpartition(" ")[0]
        for inner in draft.reader.scan(head):
            if new_flavour(draft, inner.food):
                yield replace(
                    inner, start=mention.start + inner.start, end=mention.start + inner.end
                )
        if mention.food not in draft.foods:
            yield mention


def _mended_step(
    draft: RewriteDraft, at: int, mention: Mention, labels: list[str], certain: bool
) -> Iterator[RewriteDraft]:
    """Rewording comes first, unless the step only suggests a food that is `certain` not to fit."""
    steps, name = draft.recipe.steps, draft.table.names[mention.food]
    sentence = sentence_at(draft, at, mention.start)
    reworded = [
        draft.rewritten(steps=(*steps[:at], text, *steps[at + 1 :]))
        for text in _step_wordings(draft, steps[at], mention, labels)
    ]
    shortened = []
    extra = draft.matches("suggestion", sentence.text) or draft.matches("topping", sentence.text)
    if extra and (shorter := without_words(draft, at, (mention.start, mention.end))):
        shortened.append(shorter.noted(Note(f"Left out of the steps: {name}.")))
    if draft.matches("aside", sentence.text) and not draft.matches("instruction", sentence.text):
        told = Note(f'Left out of the steps: "{sentence.text}"')
        shortened.append(draft.with_sentences({sentence: ""}).noted(told))
    sold_so = _is_sold_so(draft, mention.food) and not draft.knowledge.is_flesh(mention.food)
    the_dish = any(titled.food == mention.food for titled in draft.mentions[TITLE])
    own = sold_so or the_dish or bool(new_flavour(draft, mention.food))
    yield from shortened + reworded if certain and not own else reworded + shortened


def _step_wordings(
    draft: RewriteDraft, step: str, mention: Mention, labels: list[str]
) -> Iterator[str]:
    start, end = mention.start, mention.end
    name = step[start:end]
    if is_verb(draft, step, start):
        verb_end = start + draft.tokens(name)[0].end
        fat = draft.kind(mention.food).name in ("butter", "oil")
        for stand_in in [draft.phrase("oil")] if fat else [f"{word} {name}" for word in labels]:
            yield verb_changed(draft, step, start, verb_end, stand_in)
    if flavour := new_flavour(draft, mention.food):
        yield draft.grammar.splice(step, start, end, flavour)
    if draft.matches("heading", step):
        yield from wordings(draft, step, mention, labels)
    if _is_sold_so(draft, mention.food) or not draft.knowledge.is_flesh(mention.food):
        plain = name.lower() if not step[:start].strip() or step[:start].endswith(". ") else name
        yield from (draft.grammar.splice(step, start, end, f"{word} {plain}") for word in labels)
    for pattern, wording in draft.knowledge.rules("dish names"):
        if pattern.fullmatch(name):
            yield draft.grammar.splice(step, start, end, pattern.sub(wording, name))


def _is_sold_so(draft: RewriteDraft, food: int) -> bool:
    """Whether it can be bought in a version that fits some diet."""
    knowledge = draft.knowledge
    plain = any(knowledge.among(food, foods) for foods in knowledge.versions.values())
    likeness = any(knowledge.is_in(food, f"also {word}") for word in knowledge.versions)
    return plain or likeness


def relabelled(draft: RewriteDraft, restriction: Restriction) -> RewriteDraft:
    """The draft with a title that tells a changed dish from the usual one: "Vegan Bolognese"."""
    title, labels = draft.recipe.title, _true_labels(draft, restriction)
    known = any(pattern.search(title) for pattern, _ in draft.knowledge.rules("dish names"))
    if known and not title.lower().startswith(tuple(labels)):
        for mention in draft.reader.scan(title):
            if not restriction.allows[mention.food]:
                for new in map(draft.rewritten, wordings(draft, title, mention, labels)):
                    if (
                        new is not draft
                        and not check(draft.reader, restriction, new.recipe).findings
                    ):
                        return new
    return draft


def _is_clear(draft: RewriteDraft, restriction: Restriction, text: str) -> bool:
    return not check(draft.reader, restriction, replace(draft.recipe, notes=text)).findings


def with_clear_notes(draft: RewriteDraft, restriction: Restriction) -> RewriteDraft:
    """The draft without the sentences of its notes that name something avoided."""
    if not draft.recipe.notes or _is_clear(draft, restriction, draft.recipe.notes):
        return draft
    lines, gone = [], []
    for line in draft.recipe.notes.splitlines():
        texts = SENTENCE.findall(line)
        unclear = [text for text in texts if not _is_clear(draft, restriction, text)]
        kept = " ".join(text for text in texts if text not in unclear)
        lines += [line] if not unclear else [kept] if any(map(str.isalpha, kept)) else []
        gone += unclear
    for text in gone:
        draft = draft.noted(Note(f'Left out of the notes: "{text}"'))
    return draft.rewritten(notes="\n".join(lines).strip()) if gone else draft
