"""Following a food through the steps: when it goes in, and while it is on the heat."""

from recipebowl.rewriting.draft import Draft, Sentence
from recipebowl.rewriting.references import sentences_about
from recipebowl.rewriting.sentences import clauses


def sentences_with(draft: Draft, food: int) -> list[Sentence]:
    """The sentences about a food, with those that may be: "grill the patties", "turn the meat".

    A food that no step names goes in with "all the ingredients", or else at the start.
    """
    named = set(sentences_about(draft, food))
    if draft.knowledge.is_flesh(food):
        others = [f for f in draft.foods if f != food and draft.knowledge.is_flesh(f)]
        theirs = {sentence for other in others for sentence in sentences_about(draft, other)}
        named |= {s for s in draft.sentences if s not in theirs and _may_mean(draft, food, s)}
    found = [sentence for sentence in draft.sentences if sentence in named]
    together = [sentence for sentence in draft.sentences if draft.says("lines", sentence)]
    return found or (together or draft.sentences)[:1]


def _may_mean(draft: Draft, food: int, sentence: Sentence) -> bool:
    knowledge = draft.knowledge
    flesh = (m.food for m in draft.foods_in(sentence) if knowledge.is_flesh(m.food))
    same_animal = knowledge.source(food) in map(knowledge.source, flesh)
    return same_animal or draft.matches("made of meat", sentence.text)


def can_be_underdone(draft: Draft, food: int) -> bool:
    """Whether a step may speak of this food's temperature, or of how pink or runny it is."""
    return draft.knowledge.kind(food).name in ("meat", "joint", "fish", "shellfish", "egg", "yeast")


def cooks(draft: Draft, sentence: Sentence) -> bool:
    """Whether a sentence cooks something. Heating the oven and "the cooked rice" do not."""
    text = draft.knowledge.pattern("keeping warm").sub("", sentence.text)
    said = draft.matches("cooking", text) or draft.says("cooking", sentence)
    return said and not draft.matches("steeping", sentence.text)


def on_the_heat(draft: Draft, food: int) -> list[Sentence]:
    """The sentences that cook a food: those that name it, and those that go on with its pan."""
    about = sentences_with(draft, food)
    found: list[Sentence] = []
    in_hand = False
    for sentence in draft.onwards(about[0]) if about else ():
        if sentence in about:
            back = cooks(draft, sentence) or draft.matches("putting back", sentence.text)
            in_hand = in_hand or back or not found
        elif _turns_away(draft, sentence, bool(found)):
            in_hand = False
        elif not found and _goes_back(draft, sentence):
            in_hand = True
        if in_hand and cooks(draft, sentence):
            found.append(sentence)
        if found and _takes_out(draft, sentence, sentence in about):
            in_hand = False
    return found


def is_cut_first(draft: Draft, food: int) -> bool:
    """Whether a step cuts a food into pieces before it is cooked."""
    heat = on_the_heat(draft, food)
    early = (s for s in sentences_about(draft, food) if not heat or heat[0] in draft.onwards(s)[1:])
    return any(draft.matches("cutting", sentence.text) for sentence in early)


def _turns_away(draft: Draft, sentence: Sentence, started: bool) -> bool:
    """Whether the cook turns to another pan, or to a food that is cooked apart."""
    own_food = draft.foods_in(sentence) and draft.matches("cooked apart", sentence.text)
    return draft.matches("another pan", sentence.text) or bool(started and own_food)


def _goes_back(draft: Draft, sentence: Sentence) -> bool:
    """Whether the whole dish is cooked, as in "bake for an hour" once its parts are together."""
    return draft.matches("whole dish", sentence.text) and not draft.foods_in(sentence)


def _takes_out(draft: Draft, sentence: Sentence, named: bool) -> bool:
    """Whether the food leaves the heat in this sentence, and stays off it."""
    text = draft.knowledge.pattern("keeping warm").sub("", sentence.text)
    if named or not draft.foods_in(sentence):
        for clause in reversed(clauses(draft, text)):
            if draft.matches("cooking", clause) or draft.matches("putting back", clause):
                break
            if draft.matches("taking out", clause):
                return True
    return False
