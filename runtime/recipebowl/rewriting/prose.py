"""Ridding the title, the headings, the steps and the notes of foods that no line calls for."""

from collections.abc import Iterator
from dataclasses import replace

from recipebowl.foods.check import Finding, check
from recipebowl.foods.reader import Mention
from recipebowl.foods.restrictions import Restriction
from recipebowl.rewriting.draft import SENTENCE, Draft, Note
from recipebowl.rewriting.leaving_out import sentence_at, without_words
from recipebowl.rewriting.naming import verb_changed
from recipebowl.rewriting.references import is_verb
from recipebowl.rewriting.titles import from_foods, new_flavour, wordings


def labels_for(draft: Draft, restriction: Restriction) -> list[str]:
    """The words that may mark a food as fitting, with the diet's own name first."""
    return sorted(draft.knowledge.versions, key=lambda word: word not in restriction.labels)


def _fitting_labels(draft: Draft, restriction: Restriction) -> list[str]:
    """Only the labels that say what was asked for, and so are true of the whole dish."""
    words = draft.knowledge.words
    asked = {word for label in restriction.labels for word in (label, *words(f"without {label}"))}
    return [word for word in labels_for(draft, restriction) if word in asked]


def mended_prose(draft: Draft, restriction: Restriction, finding: Finding) -> Iterator[Draft]:
    """Drafts in which the text of a finding may no longer name its food, best first."""
    recipe, text = draft.recipe, finding.line
    labels = _fitting_labels(draft, restriction)
    named = [m for m in draft.reader.scan(text) if draft.table.names[m.food] == finding.food]
    for mention in named:
        if text == recipe.title:
            yield from map(draft.rewritten, wordings(draft, text, mention, labels))
        elif text in recipe.ingredients:
            at = recipe.ingredients.index(text)
            for heading in (*wordings(draft, text, mention, labels), ""):
                yield draft.with_line(at, heading)
        elif text in recipe.steps:
            yield from _mended_step(draft, recipe.steps.index(text), mention, labels)
    if text == recipe.title:
        yield from (draft.rewritten(f"{label.title()} {text}") for label in labels)
        allowed = [food for food in draft.foods if restriction.allows[food]]
        yield from map(draft.rewritten, from_foods(draft, allowed))


def _mended_step(draft: Draft, at: int, mention: Mention, labels: list[str]) -> Iterator[Draft]:
    step, span = draft.text(at), (mention.start, mention.end)
    sentence, name = sentence_at(draft, at, mention.start), step[mention.start : mention.end]

    def saying(text: str) -> Draft:
        return draft.rewritten(
            steps=(*draft.recipe.steps[:at], text, *draft.recipe.steps[at + 1 :])
        )

    verb = draft.tokens(name)[0]
    if verb.word in draft.knowledge.verbs and is_verb(draft, step, mention.start):
        oil = draft.phrase("oil")
        yield saying(verb_changed(draft, step, mention.start, mention.start + verb.end, oil))
    if flavour := new_flavour(draft, mention.food):
        yield saying(draft.grammar.splice(step, *span, flavour))
    suggestion = draft.matches("suggestion", sentence.text)
    told = Note(f"Left out of the steps: {draft.table.names[mention.food]}.")
    shorter = without_words(draft, at, span)
    if suggestion and shorter:
        yield shorter.noted(told)
    if draft.matches("aside", sentence.text):
        dropped = Note(f'Left out of the steps: "{sentence.text}"')
        yield draft.with_sentences({sentence: ""}).noted(dropped)
    if draft.matches("heading", step):
        yield from map(saying, wordings(draft, step, mention, labels))
    if _can_be_labelled(draft, mention.food):
        plain = name[0].lower() + name[1:] if mention.start == sentence.start else name
        for label in labels:
            yield saying(draft.grammar.splice(step, *span, f"{label} {plain}"))
    for pattern, wording in draft.knowledge.rules("dish names"):
        if pattern.fullmatch(name):
            yield saying(draft.grammar.splice(step, *span, pattern.sub(wording, name)))
    if suggestion or draft.matches("topping", sentence.text):
        yield from [shorter.noted(told)] if shorter else ()


def _can_be_labelled(draft: Draft, food: int) -> bool:
    """Whether "vegan" can stand before it: it is a dish, or is sold in such versions."""
    knowledge = draft.knowledge
    sold_so = any(knowledge.among(food, foods) for foods in knowledge.versions.values())
    return sold_so or not knowledge.is_flesh(food)


def relabelled(draft: Draft, restriction: Restriction) -> Draft:
    """The draft with a title that tells a changed dish from the usual one: "Vegan Bolognese"."""
    title, labels = draft.recipe.title, _fitting_labels(draft, restriction)
    known = any(pattern.search(title) for pattern, _ in draft.knowledge.rules("dish names"))
    if known and not any(label in title.lower() for label in labels):
        for mention in draft.reader.scan(title):
            if not restriction.allows[mention.food]:
                for new in map(draft.rewritten, wordings(draft, title, mention, labels)):
                    if (
                        new is not draft
                        and not check(draft.reader, restriction, new.recipe).findings
                    ):
                        return new
    return draft


def _is_clear(draft: Draft, restriction: Restriction, text: str) -> bool:
    return not check(draft.reader, restriction, replace(draft.recipe, notes=text)).findings


def with_clear_notes(draft: Draft, restriction: Restriction) -> Draft:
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
