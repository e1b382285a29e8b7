"""Adding a food to a recipe, at the step where it belongs."""

from recipebowl.errors import AdaptError
from recipebowl.rewriting.amounts import amount_of, amounts_of, usual, written
from recipebowl.rewriting.draft import RewriteDraft, Sentence
from recipebowl.rewriting.following import cooks, on_the_heat
from recipebowl.rewriting.lines import named
from recipebowl.rewriting.lists import list_around
from recipebowl.rewriting.objections import wrong_dish
from recipebowl.rewriting.references import references, sentences_about
from recipebowl.text.spans import Place

_SHORT_SENTENCE = 4
_ADVICE = "Try it in place of another food"


def add_food(draft: RewriteDraft, food: int, typed: str) -> RewriteDraft:
    """The draft with one more food. If `typed` has an amount, it is the food's line."""
    _check_wanted(draft, food)
    neighbour, sentence = _neighbour(draft, food)
    line, name = _new_line(draft, food, typed, neighbour)
    lines = list(draft.recipe.ingredients)
    beside = [use.line + 1 for use in draft.uses if use.mention.food == neighbour]
    lines.insert(beside[0] if beside and not draft.counts_lines else len(lines), line)
    if neighbour is not None and sentence:
        steps = list(draft.recipe.steps)
        steps[sentence.step] = _beside(draft, neighbour, sentence, name)
        return draft.rewritten(lines=lines, steps=steps)
    if draft.sentences:
        draft = _with_own_sentence(draft, food, name)
    return draft.rewritten(lines=lines)


def _check_wanted(draft: RewriteDraft, food: int) -> None:
    kind, name = draft.knowledge.kind(food), draft.table.names[food]
    kinds = [other for other in draft.foods if draft.knowledge.kind(other) is kind]
    if any(draft.knowledge.among(other, [food]) for other in kinds):
        raise AdaptError(f"add {name}", "the recipe already has it", name)
    reason = wrong_dish(draft, food)
    if "base" in kind.traits:
        reason = "it needs cooking of its own, or would upset the recipe's balance"
    if reason:
        raise AdaptError(f"add {name}", reason, name, _ADVICE)


def _new_line(draft: RewriteDraft, food: int, typed: str, neighbour: int | None) -> tuple[str, str]:
    """The food's line, and what a step calls it."""
    given = amount_of(draft.parser.parse(typed))
    amount = given or usual(draft, food)
    name, line = named(draft, food, amount), draft.grammar.line
    if given:
        return typed, name
    # A state that was typed, as in "dried kidney beans", says how the food must be cooked.
    stated = draft.matches("dried", typed) or draft.matches("ready to eat", typed)
    preparation = "" if stated else draft.knowledge.kind(food).preparation
    if amount is None:
        theirs = amounts_of(draft, neighbour) if neighbour is not None else []
        return line(next((written(a) for a in theirs if not a.is_count), ""), name), name
    if preparation and amount.is_count:
        return f"{line(written(amount), name)}, {preparation}", name
    return line(written(amount), typed if stated else f"{preparation} {name}".strip()), name


def _neighbour(draft: RewriteDraft, food: int) -> tuple[int | None, Sentence | None]:
    """A food of the recipe that is cooked like this one, and the sentence in which it goes in."""
    knowledge = draft.knowledge
    kind = knowledge.kind(food)
    if kind.name in knowledge.steps and "raw" in kind.traits and kind.name != "root":
        return None, None
    for name in (kind.name, *kind.beside):
        found = [
            (other, sentence)
            for other in draft.foods
            if knowledge.kind(other).name == name
            and not (draft.batter and name in ("root", "vegetable") and name != kind.name)
            if (sentence := _going_in(draft, other)) and _suits(draft, food, other, sentence)
        ]
        if found:
            # A food that is one of several going in is seldom the one that the dish is about.
            return max(found, key=lambda pair: len(_list_around(draft, *pair)))
    return None, None


def _going_in(draft: RewriteDraft, food: int) -> Sentence | None:
    """The first sentence that puts a food into the dish."""
    about = sentences_about(draft, food)
    return next((s for s in about if draft.says("adding", s)), None)


def _suits(draft: RewriteDraft, food: int, other: int, sentence: Sentence) -> bool:
    """Whether the food can go through what `other` does from this sentence on."""
    knowledge = draft.knowledge
    about = sentences_about(draft, other)
    alone = len(_list_around(draft, other, sentence)) < 2
    handled = any(
        knowledge.among(other, foods) and not set(words).isdisjoint(s.words)
        for words, foods in knowledge.only_for
        for s in about[about.index(sentence) :]
    )
    later = draft.onwards(sentence)
    if draft.batter and _shaping(draft) not in (*later[1:], None):
        return False
    if "raw" in knowledge.kind(food).traits:
        left_behind = alone and about[-1].step != sentence.step
        return not (handled or left_behind) and any(draft.says("long heat", s) for s in later)
    if knowledge.kind(food).name in knowledge.words("cooked kinds") and not any(
        draft.says("heat", s) for s in later
    ):
        return False
    # A food that the steps come back to is treated apart, and its neighbour would be left behind.
    again = about[about.index(sentence) + 1 :]
    apart = alone and any(s.step != sentence.step or draft.says("removing", s) for s in again)
    return not handled and not apart and not (draft.says("removing", sentence) and alone)


def _list_around(draft: RewriteDraft, food: int, sentence: Sentence) -> list[Place]:
    """The places of the foods that the sentence lists together with this one."""
    own = next(
        r for r in references(draft, food) if r.place == sentence.step and r.start >= sentence.start
    )
    return list_around(draft, sentence, (own.start, own.end))


def _beside(draft: RewriteDraft, neighbour: int, sentence: Sentence, name: str) -> str:
    """The step with the name added to the list that holds its neighbour."""
    step = draft.text(sentence.step)
    items = _list_around(draft, neighbour, sentence)
    words = draft.knowledge.words

    def ends_well(end: int) -> bool:
        after = draft.tokens(step[end : sentence.end])
        return not after or after[0].word in words("after lists") | {".", ",", ";", "!"}

    if ends_well(items[-1][1]):
        return draft.grammar.extend(step, items, name)
    if len(items) > 1:  # the last item has words of its own: "salt and pepper to taste"
        end = items[0][1] if len(items) == 2 else items[-2][1]
        return draft.grammar.splice(step, end, end, f", {name}")
    return f"{step[: sentence.end]} {draft.grammar.add_step(name)}{step[sentence.end :]}"


def _with_own_sentence(draft: RewriteDraft, food: int, name: str) -> RewriteDraft:
    """The draft with a sentence that only adds the food."""
    if draft.batter:
        added = _into_batter(draft, food, name)
    else:
        added = _into_pan(draft, food, name) or _at_the_end(draft, food, name)
    if added is None:
        name, reason = draft.table.names[food], "no step of this recipe would cook it or mix it in"
        raise AdaptError(f"add {name}", reason, name, _ADVICE)
    return added


def _into_batter(draft: RewriteDraft, food: int, name: str) -> RewriteDraft | None:
    kind, before = draft.knowledge.kind(food), _shaping(draft)
    text = draft.knowledge.batter_steps.get(kind.name, "").format(name)
    if not before or not text:
        return None
    stiff = before.words[0] not in draft.knowledge.words("pouring")
    return None if stiff and kind.name in ("fruit", "berries") else draft.preceded(before, text)


def _into_pan(draft: RewriteDraft, food: int, name: str) -> RewriteDraft | None:
    """Into the pan that the dish is cooked in: before a long simmer, or at the end."""
    kind = draft.knowledge.kind(food)
    if draft.sweet or draft.served_cold or kind.name not in draft.knowledge.words("pot kinds"):
        return None
    simmering = [s for s in draft.sentences if _simmers_the_dish(draft, s)]
    heat = [sentence for sentence in draft.sentences if cooks(draft, sentence)]
    on_the_hob = [s for s in heat[-1:] if draft.matches("in the pan", s.text)]
    last = (simmering[-1:] if draft.is_pot else []) or on_the_hob or simmering[-1:]
    stirred = draft.knowledge.pan_steps.get(kind.name, "").format(name)
    long = [sentence for sentence in simmering if draft.says("long", sentence)]
    if last and stirred:
        return draft.followed(last[0], stirred)
    if long:
        return draft.preceded(long[0 if "raw" in kind.traits else -1], draft.grammar.add_step(name))
    return None


def _simmers_the_dish(draft: RewriteDraft, sentence: Sentence) -> bool:
    """False for a glaze, and for water that is drained off."""
    if not draft.says("simmering", sentence):
        return False
    nearby = [s for s in draft.onwards(sentence)[:2] if s.step == sentence.step]
    apart = any(draft.matches("strained", s.text) for s in nearby)
    main = (f for f in draft.foods if draft.kind(f).name in draft.knowledge.words("main kinds"))
    return not apart and (draft.is_pot or any(sentence in on_the_heat(draft, f) for f in main))


def _is_out_of_place(draft: RewriteDraft, food: int) -> bool:
    """Whether a food makes no topping or side: for a drink, a snack or, as fruit, a hot dish."""
    kind = draft.knowledge.kind(food)
    title = {token.word for token in draft.tokens(draft.recipe.title)}
    if title & draft.knowledge.words("drinks") or ("liquor" in draft.kinds and not draft.heated):
        return True
    if kind.name in ("fruit", "berries"):
        return draft.heated and not draft.sweet
    return "savoury" in kind.traits and not (draft.heated or draft.savoury)


def _at_the_end(draft: RewriteDraft, food: int, name: str) -> RewriteDraft | None:
    knowledge, kind = draft.knowledge, draft.knowledge.kind(food)
    text = knowledge.steps.get(kind.name, "").format(name)
    if draft.served_cold and any(draft.matches("tossed", s.text) for s in draft.sentences[-3:]):
        text = knowledge.salad_steps.get(kind.name, "").format(name) or text
    if not text or _is_out_of_place(draft, food):
        return None
    # It goes before "Serve hot", and before notes that come after that.
    serving = [s for s in draft.sentences[-3:] if s.words[0] in knowledge.words("serving")]
    serving = [s for s in serving if len(s.words) <= _SHORT_SENTENCE]
    if serving and not text.lower().startswith(tuple(knowledge.words("serving"))):
        return draft.preceded(serving[-1], text)
    return draft.rewritten(steps=(*draft.recipe.steps, text))


def _shaping(draft: RewriteDraft) -> Sentence | None:
    """The first sentence, once the flour is in, that pours or shapes the batter."""
    flours = [food for food in draft.foods if draft.knowledge.kind(food).name == "flour"]
    mixed = [s for flour in flours for s in sentences_about(draft, flour)[:1]]
    start = draft.sentences.index(mixed[0]) + 1 if mixed else len(draft.sentences)
    verbs, others = draft.knowledge.words("shaping"), draft.sentences[start:]
    return next((s for s in others if s.words[0] in verbs and not draft.says("mixing", s)), None)
