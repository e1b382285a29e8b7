"""The last gate: it reads a finished rewrite for food safety, and mends or refuses it.

It goes by the text alone, whatever path made it. It judges only the foods that the rewrite brought
in, so an author's rare steak stays rare.
"""

import re
from collections import Counter
from collections.abc import Callable
from typing import NoReturn

from recipebowl.errors import AdaptError
from recipebowl.foods.facts import ANIMAL
from recipebowl.rewriting.draft import SENTENCE, CalledFor, Note, RewriteDraft, Sentence
from recipebowl.rewriting.following import can_be_underdone, cooks, on_the_heat, sentences_with
from recipebowl.rewriting.references import sentences_about
from recipebowl.rewriting.sentences import clauses, restated

_SAFE_CELSIUS = {"poultry": 74, "mince": 71, "pork": 63, "seafood": 63}
_BLOOD_WARM, _WELL_DONE = 37, 85
_TEMPERATURE = re.compile(
    r"(?<![\d.])(\d{2,3})(?:\s*(?:to|[-–])\s*\d{2,3})?"
    r"(?:\s*(?:[°º˚]|deg(?:rees?)?\.?)\s*([FC])?|\s?([FC])\b|(?=\s*(?:[.,;)]|$|for\b)))"
)


def made_safe(original: RewriteDraft, draft: RewriteDraft) -> RewriteDraft:
    """The draft with safe steps for each food that `original` lacks, or `AdaptError`."""
    had = Counter(_state(original, use) for use in original.uses)
    for food, hazard in Counter(_state(draft, use) for use in draft.uses) - had:
        if hazard and draft.sentences:
            draft = _GUARDS.get(hazard, _cooked)(draft, food, hazard)
    return draft


def _state(draft: RewriteDraft, use: CalledFor) -> tuple[int, str]:
    """A line's food, and what about it needs care, if anything."""
    food, knowledge = use.mention.food, draft.knowledge
    line, kind = draft.recipe.ingredients[use.line], knowledge.kind(food)
    ready = draft.matches("ready to eat", line) or knowledge.is_in(food, "ready to eat")
    if kind.name == "beans" and not knowledge.is_in(food, "fresh beans"):
        return food, "" if ready else "beans"
    if ready:
        spoils = knowledge.is_flesh(food) or kind.name in ("rice", "cooked grain")
        return food, "leftover" if spoils and draft.matches("leftover", line) else ""
    if "raw" not in kind.traits or kind.name == "flour" or knowledge.is_in(food, "good raw"):
        return food, ""
    if not knowledge.is_flesh(food) or use.mention.lifted & ANIMAL:
        return food, "raw"
    groups = (
        g for g in _SAFE_CELSIUS for f in (food, knowledge.source(food)) if knowledge.is_in(f, g)
    )
    return food, "raw" if kind.name == "bacon" else next(groups, "raw")


def _refuse(draft: RewriteDraft, food: int, why: str) -> NoReturn:
    name = draft.table.names[food]
    raise AdaptError(f"use {name} safely", f"{name} needs cooking, and {why}", name)


def _cooked(draft: RewriteDraft, food: int, _: str) -> RewriteDraft:
    """A food that cannot be eaten raw must meet the heat, and must not go in raw after it."""
    heat = on_the_heat(draft, food)
    if not heat and not _cooked_with_the_dish(draft, food):
        _refuse(draft, food, "no step cooks it")
    if draft.knowledge.is_flesh(food):
        about = sentences_with(draft, food)
        for sentence in draft.onwards(about[0]):
            later = not set(heat).isdisjoint(draft.onwards(sentence))
            raw = sentence in about and draft.matches("left raw", sentence.text) and not later
            if (
                raw
                or draft.matches("never cooked", sentence.text)
                or _steeps(draft, food, sentence)
            ):
                _refuse(draft, food, f'this step would leave it raw: "{sentence.text.rstrip(".")}"')
    return draft


def _cooked_with_the_dish(draft: RewriteDraft, food: int) -> bool:
    """For a food that is mixed into others, and is not named again."""
    later = draft.onwards(sentences_with(draft, food)[0])
    return not draft.knowledge.is_flesh(food) and any(cooks(draft, s) for s in later)


def _steeps(draft: RewriteDraft, food: int, sentence: Sentence) -> bool:
    """Whether hot broth is poured over slices that were never on the heat, as in pho."""
    if not draft.matches("steeping", sentence.text):
        return False
    own = sentences_about(draft, food)
    thin = any(draft.matches("thin", t) for t in (*draft.lines_of(food), *(s.text for s in own)))
    alone = sum(draft.knowledge.is_flesh(other) for other in draft.foods) == 1
    return thin and not (alone and on_the_heat(draft, food))


def _cooked_through(draft: RewriteDraft, food: int, hazard: str) -> RewriteDraft:
    """No wording leaves the food underdone. For poultry and mince, a step says how hot it gets."""
    draft = _cooked(draft, food, hazard)
    celsius = _SAFE_CELSIUS[hazard]
    for sentence in _concerning(draft, food) if hazard == "poultry" else ():
        if draft.matches("served rare", sentence.text):
            _refuse(draft, food, f'this dish is meant to be rare: "{sentence.text.rstrip(".")}"')
    heat = f"{celsius}°C ({celsius * 1.8 + 32:.0f}°F)"
    done = draft.phrase("cooked through", heat)
    mended = {
        sentence: restated(draft, sentence.text, signs, done, keep_time=False)
        for sentence in _concerning(draft, food)
        if (signs := _underdone(draft, sentence.text, celsius))
    }
    draft = _without_underdone_notes(draft.with_sentences(mended), celsius)
    if not mended and hazard not in ("poultry", "mince"):
        return draft
    last = _finishing(draft, food)
    if not any(_says_heat(s.text, celsius) for s in draft.onwards(last) if s.step == last.step):
        name = draft.knowledge.short(draft.table.names[draft.knowledge.source(food)])
        draft = _stating(draft, last, name, heat)
    return draft


def _stating(draft: RewriteDraft, sentence: Sentence, name: str, heat: str) -> RewriteDraft:
    """The draft with a sentence that goes on until the meat is cooked through."""
    parts = clauses(draft, sentence.text.rstrip("."))
    cooking = [at for at, part in enumerate(parts) if draft.matches("cooking", part)]
    if said := draft.knowledge.pattern("said done").search(sentence.text):
        text = f"{sentence.text[: said.end()]}, {heat}{sentence.text[said.end() :]}"
        return draft.with_sentences({sentence: text})
    plain = bool(cooking) and draft.matches("opens cooking", parts[cooking[-1]])
    if plain and not draft.matches("how long", sentence.text):
        alone = [name in m.words for m in draft.reader.scan(parts[cooking[-1]])] == [True]
        until = (
            draft.phrase("cooked through", heat)
            if alone
            else draft.phrase("until it is", name, heat)
        )
        parts[cooking[-1]] += f" {until}"
    elif plain and parts[cooking[-1] + 1 :]:
        parts[cooking[-1]] += draft.phrase("making sure", name, heat)
    else:
        return draft.followed(sentence, draft.phrase("make sure", name, heat))
    parts[cooking[-1] + 1 :] = [re.sub("^ ", ", ", part) for part in parts[cooking[-1] + 1 :]]
    return draft.with_sentences({sentence: "".join(parts) + "."})


def _finishing(draft: RewriteDraft, food: int) -> Sentence:
    """The sentence that ends a food's cooking. Loose mince is done once it is browned."""
    heat = on_the_heat(draft, food)
    if not heat:
        _refuse(draft, food, "no step cooks it")
    stated = [sentence for sentence in heat if draft.matches("stated done", sentence.text)]
    shaped = any(draft.matches("shaped", sentence.text) for sentence in draft.sentences)
    if draft.knowledge.kind(food).name == "mince" and not shaped:
        return (stated or [s for s in heat if draft.matches("browning", s.text)] or [heat[-1]])[0]
    about = sentences_with(draft, food)
    own = [s for s in heat if s in about or not draft.foods_in(s) or draft.says("long heat", s)]
    long = [sentence for sentence in own if draft.matches("long cooking", sentence.text)]
    return (stated[-1:] or long or own[-1:] or [heat[-1]])[0]


def _concerning(draft: RewriteDraft, food: int) -> list[Sentence]:
    """Every sentence but those that are plainly about another food that can be underdone."""
    own = sentences_with(draft, food)
    others = [f for f in draft.foods if f != food and can_be_underdone(draft, f)]
    theirs = {sentence for other in others for sentence in sentences_about(draft, other)}
    return [sentence for sentence in draft.sentences if sentence in own or sentence not in theirs]


def _underdone(draft: RewriteDraft, text: str, celsius: int) -> list[int]:
    """The places of the words that would stop the cooking too soon."""
    pattern = draft.knowledge.pattern
    bare = pattern("not pink").sub(lambda found: "_" * len(found[0]), text)
    signs = [found.start() for found in pattern("underdone").finditer(bare)]
    probe = pattern("thermometer").search(text)
    for found in _TEMPERATURE.finditer(text):
        if probe and probe.start() < found.start() and _is_low(found, celsius):
            signs.append(probe.start())
        elif (found[2] or found[3]) and _is_low(found, celsius):
            signs += [] if draft.matches("not of meat", text) else [found.start()]
    return signs


def _celsius(found: re.Match[str]) -> float:
    degrees, scale = int(found[1]), found[2] or found[3]
    return degrees if scale == "C" or (not scale and degrees < 100) else (degrees - 32) / 1.8


def _is_low(found: re.Match[str], celsius: int) -> bool:
    return _BLOOD_WARM < round(_celsius(found)) < celsius


def _says_heat(text: str, celsius: int) -> bool:
    stated = (round(_celsius(found)) for found in _TEMPERATURE.finditer(text) if found[2])
    return any(celsius <= degrees <= _WELL_DONE for degrees in stated)


def _without_underdone_notes(draft: RewriteDraft, celsius: int) -> RewriteDraft:
    notes = draft.recipe.notes
    for line in notes.splitlines():
        for text in SENTENCE.findall(line):
            if _underdone(draft, text, celsius):
                notes = notes.replace(text, "")
                draft = draft.noted(
                    Note(f'Left out of the notes, as it is not safe here: "{text}"')
                )
    return draft if notes == draft.recipe.notes else draft.rewritten(notes=notes.strip())


def _boiled(draft: RewriteDraft, food: int, _: str) -> RewriteDraft:
    """Dried beans are soaked and boiled hard. Beans that the steps take as cooked are called so."""
    about = sentences_with(draft, food)
    soaking = [sentence for sentence in about if draft.matches("soaking", sentence.text)]
    use = next(use for use in draft.uses if _state(draft, use) == (food, "beans"))
    line, name = draft.recipe.ingredients[use.line], draft.grammar.plural(draft.table.names[food])
    heat = on_the_heat(draft, food)
    stewed = [s for s in heat if draft.matches("stewing", s.text)]
    if not (soaking or draft.matches("dried", line)):
        start, end = use.mention.start, use.mention.end
        cooked = draft.phrase("bought cooked", line[start:end])
        return draft.with_line(use.line, draft.grammar.splice(line, start, end, cooked))
    if any(draft.matches("hard boil", sentence.text) for sentence in heat):
        return draft
    if (soaking or draft.matches("soaking", line)) and not stewed:
        _refuse(draft, food, "this recipe only soaks it. It must be boiled hard first")
    if soaking:
        return draft.followed(soaking[-1], draft.phrase("boil hard", name))
    long = any(draft.matches("hours", sentence.text) for sentence in heat)
    text = draft.phrase("soak and boil" if long and stewed else "cook beans", name)
    return draft.rewritten(steps=(text, *draft.recipe.steps))


def _reheated(draft: RewriteDraft, food: int, _: str) -> RewriteDraft:
    """A leftover in a hot dish is heated through."""
    if draft.served_cold:
        return draft
    heat, name = on_the_heat(draft, food), draft.table.names[draft.knowledge.source(food)]
    if any(draft.matches("heated through", sentence.text) for sentence in heat):
        return draft
    if heat:
        return draft.followed(heat[-1], draft.phrase("heat through", name))
    return draft.preceded(sentences_with(draft, food)[0], draft.phrase("reheat", name))


_GUARDS: dict[str, Callable[[RewriteDraft, int, str], RewriteDraft]] = {
    **dict.fromkeys(_SAFE_CELSIUS, _cooked_through),
    "beans": _boiled,
    "leftover": _reheated,
}
