"""Adding a food to a recipe, at the step where it belongs."""

from dataclasses import replace

from recipebowl.errors import AdaptError
from recipebowl.foods import lexicon as lex
from recipebowl.foods.reader import Mention
from recipebowl.rewriting.amounts import is_count, measure_of, usual, write
from recipebowl.rewriting.draft import Draft, Sentence
from recipebowl.rewriting.lines import named
from recipebowl.rewriting.objections import wrong_dish
from recipebowl.rewriting.references import references, sentences_about
from recipebowl.text.spans import Place

_SHORT_SENTENCE = 4


def add_food(draft: Draft, food: int, typed: str) -> Draft:
    """The draft with one more food. If `typed` has an amount, it is the food's line."""
    kind, name = draft.knowledge.kind(food), draft.table.names[food]
    kinds = [f for f in draft.foods if draft.knowledge.kind(f) is kind]
    if any(draft.knowledge.among(other, [food]) for other in kinds):
        raise AdaptError(f"Cannot add {name}: the recipe already has it.")
    reason = wrong_dish(draft, food)
    if "base" in kind.traits:
        reason = "it needs cooking of its own, or would upset the recipe's balance"
    if reason:
        raise AdaptError(f"Cannot add {name}: {reason}. Try it in place of another food.")

    neighbour, sentence = _neighbour(draft, food)
    given = measure_of(draft.bundle.parser.parse(typed))
    measure = given or usual(draft, food)
    name = named(draft, food, measure)
    if given:
        line = typed
    elif measure:
        amount = write(draft, measure)
        line = draft.grammar.line(amount, name)
        if kind.preparation:
            counted = is_count(draft, measure)
            prepared = draft.grammar.line(amount, f"{kind.preparation} {name}")
            line = f"{line}, {kind.preparation}" if counted else prepared
    else:
        line = draft.grammar.line(_amount_of(draft, neighbour), name)

    lines, steps = list(draft.recipe.ingredients), list(draft.recipe.steps)
    beside = [use.line + 1 for use in draft.uses if use.mention.food == neighbour]
    lines.insert(beside[0] if beside and not draft.counts_lines else len(lines), line)
    if neighbour is not None and sentence:
        steps[sentence.step] = _beside(draft, neighbour, sentence, name)
    elif steps:
        steps = _own_step(draft, food, name)
    return draft.rewritten(draft.recipe.title, lines, steps)


def _amount_of(draft: Draft, food: int | None) -> str:
    """The weight or volume of a neighbouring food, for one whose usual amount is not known."""
    for use in draft.uses:
        measure = measure_of(draft.bundle.parser.parse(draft.recipe.ingredients[use.line]))
        if use.mention.food == food and measure and not is_count(draft, measure):
            return write(draft, measure)
    return ""


def _neighbour(draft: Draft, food: int) -> tuple[int | None, Sentence | None]:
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


def _going_in(draft: Draft, food: int) -> Sentence | None:
    """The first sentence that puts a food into the dish."""
    about = sentences_about(draft, food)
    return next((s for s in about if draft.says("adding", s)), None)


def _suits(draft: Draft, food: int, other: int, sentence: Sentence) -> bool:
    """Whether the food can go through what `other` does from this sentence on."""
    knowledge = draft.knowledge
    about = sentences_about(draft, other)
    alone = len(_list_around(draft, other, sentence)) < 2
    handled = any(
        knowledge.among(other, foods) and not set(words).isdisjoint(s.words)
        for words, foods in knowledge.only_for
        for s in about[about.index(sentence) :]
    )
    later = draft.sentences[draft.sentences.index(sentence) :]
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


def _list_around(draft: Draft, food: int, sentence: Sentence) -> list[Place]:
    """The places of the foods that the sentence lists together with this one."""
    step = draft.text(sentence.step)
    own = next(
        r for r in references(draft, food) if r.place == sentence.step and r.start >= sentence.start
    )
    runs: list[list[Mention]] = []
    for mention in draft.mentions[sentence.step]:
        if sentence.start <= mention.start < sentence.end:
            if runs and mention.start <= runs[-1][-1].end + 1:
                runs[-1][-1] = replace(runs[-1][-1], end=mention.end)
            elif runs and _joins(draft, step[runs[-1][-1].end : mention.start]):
                runs[-1].append(mention)
            else:
                runs.append([mention])
    places = ([(m.start, m.end) for m in run] for run in runs)
    return next((p for p in places if p[0][0] <= own.start < p[-1][1]), [(own.start, own.end)])


def _joins(draft: Draft, gap: str) -> bool:
    """Whether the text between two foods only makes a list of them."""
    index, key = draft.table.lexicon.index, draft.table.language.key
    tokens = [token.word for token in draft.tokens(gap)]
    codes = [index.get(key(word)) for word in tokens]
    fillers = draft.knowledge.words("joints") | draft.knowledge.words("tails")
    return not {lex.COMMA, lex.AND}.isdisjoint(codes) and all(
        code in (lex.COMMA, lex.AND, lex.MEASURE, lex.NUMBER)
        or word[0].isnumeric()
        or word in fillers
        or (code == lex.PREPARATION and word.endswith("ed"))
        for word, code in zip(tokens, codes, strict=True)
    )


def _beside(draft: Draft, neighbour: int, sentence: Sentence, name: str) -> str:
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


def _own_step(draft: Draft, food: int, name: str) -> list[str]:
    """The steps with a sentence of its own for the food."""
    steps = list(draft.recipe.steps)
    text, before = _own_sentence(draft, food, name)
    if not text:
        raise AdaptError(
            f"Cannot add {draft.table.names[food]}: no step of this recipe would cook it or mix "
            "it in. Try it in place of another food."
        )
    if not before:
        return [*steps, text]
    step = steps[before.step]
    steps[before.step] = f"{step[: before.start]}{text} {step[before.start :]}"
    return steps


def _own_sentence(draft: Draft, food: int, name: str) -> tuple[str, Sentence | None]:
    """A sentence that adds the food, if there can be one, and the sentence that it goes before."""
    knowledge = draft.knowledge
    kind = knowledge.kind(food)
    if draft.batter:
        before = _shaping(draft)
        stiff = before and before.words[0] not in knowledge.words("pouring")
        if not before or (stiff and kind.name in ("fruit", "berries")):
            return "", None
        return knowledge.batter_steps.get(kind.name, "").format(name), before
    title = {token.word for token in draft.tokens(draft.recipe.title)}
    if kind.name in knowledge.words("pot kinds") and title & knowledge.words("pots"):
        simmering = [
            s for s in draft.sentences if draft.says("simmering", s) and draft.says("long", s)
        ]
        if simmering and not draft.sweet:
            return draft.grammar.add_step(name), simmering[0 if "raw" in kind.traits else -1]
    cocktail = title & knowledge.words("drinks") or ("liquor" in draft.kinds and not draft.heated)
    snack = "savoury" in kind.traits and not (draft.heated or draft.savoury)
    if (
        cocktail
        or snack
        or (kind.name in ("fruit", "berries") and draft.heated and not draft.sweet)
    ):
        return "", None
    # It goes before "Serve hot", and before notes that come after that.
    serving = [s for s in draft.sentences[-3:] if s.words[0] in knowledge.words("serving")]
    serving = [s for s in serving if len(s.words) <= _SHORT_SENTENCE]
    text = knowledge.steps.get(kind.name, "").format(name)
    is_side = text.lower().startswith(tuple(knowledge.words("serving")))
    return text, serving[-1] if serving and not is_side else None


def _shaping(draft: Draft) -> Sentence | None:
    """The first sentence, once the flour is in, that pours or shapes the batter."""
    flours = [food for food in draft.foods if draft.knowledge.kind(food).name == "flour"]
    mixed = [s for flour in flours for s in sentences_about(draft, flour)[:1]]
    start = draft.sentences.index(mixed[0]) + 1 if mixed else len(draft.sentences)
    verbs, others = draft.knowledge.words("shaping"), draft.sentences[start:]
    return next((s for s in others if s.words[0] in verbs and not draft.says("mixing", s)), None)
