"""Following a food through the steps: when it goes in, and while it is on the heat."""

from functools import lru_cache

from recipebowl.rewriting.draft import TITLE, RewriteDraft, Sentence
from recipebowl.rewriting.references import references, sentences_about
from recipebowl.rewriting.sentences import clauses


def sentences_with(draft: RewriteDraft, food: int) -> list[Sentence]:
    """The sentences about a food, with those that may be: "grill the patties", "turn the meat".

    A food that no step names goes in with "all the ingredients", or else at the start.
    """
    named = set(sentences_about(draft, food))
    if draft.knowledge.is_flesh(food):
        others = [f for f in draft.foods if f != food and draft.knowledge.is_flesh(f)]
        theirs = {sentence for other in others for sentence in sentences_about(draft, other)}
        named |= {s for s in draft.sentences if s not in theirs and _may_mean(draft, food, s)}
        if draft.knowledge.kind(food).name == "mince":  # all the meats go into one loaf
            named |= {s for s in draft.sentences if draft.matches("shaped", s.text)}
    found = [sentence for sentence in draft.sentences if sentence in named]
    together = [sentence for sentence in draft.sentences if draft.says("lines", sentence)]
    return found or (together or draft.sentences)[:1]


def _may_mean(draft: RewriteDraft, food: int, sentence: Sentence) -> bool:
    knowledge = draft.knowledge
    flesh = (m.food for m in draft.foods_in(sentence) if knowledge.is_flesh(m.food))
    same_animal = knowledge.source(food) in map(knowledge.source, flesh)
    return same_animal or draft.matches("made of meat", sentence.text)


def can_be_underdone(draft: RewriteDraft, food: int) -> bool:
    """Whether a step may speak of this food's temperature, or of how pink or runny it is."""
    return draft.knowledge.kind(food).name in ("meat", "joint", "fish", "shellfish", "egg", "yeast")


def cooks(draft: RewriteDraft, sentence: Sentence) -> bool:
    """Whether a sentence cooks something. Heating the oven and "the cooked rice" do not."""
    text = draft.knowledge.pattern("keeping warm").sub("", sentence.text)
    return _is_cooking(draft, text, sentence) and not draft.matches("steeping", sentence.text)


@lru_cache(maxsize=64)
def on_the_heat(draft: RewriteDraft, food: int) -> tuple[Sentence, ...]:
    """The sentences that cook a food: the first that does, and those that go on with its pan."""
    about, first = sentences_with(draft, food), _first_heat(draft, food)
    found: list[Sentence] = []
    in_pan = True
    for sentence in draft.onwards(first) if first else ():
        if sentence in about:
            in_pan = (
                in_pan or cooks(draft, sentence) or draft.matches("putting back", sentence.text)
            )
        elif found and _turns_away(draft, sentence):
            in_pan = False
        if in_pan and cooks(draft, sentence):
            found.append(sentence)
        if _takes_out(draft, sentence, sentence in about):
            in_pan = False
    return tuple(found)


def _first_heat(draft: RewriteDraft, food: int) -> Sentence | None:
    """The first sentence that cooks the food itself, the pan it is in, or what it is mixed with.

    Grilling the bread for a tartare does not cook it, nor does boiling the broth for pho.
    """
    about = sentences_with(draft, food)
    company = {mention.food for mention in draft.mentions[TITLE]}.difference(draft.foods)
    met = in_pan = False
    for sentence in draft.onwards(about[0]) if about else ():
        if sentence not in about and draft.matches("another pan", sentence.text):
            in_pan = False
        for clause, ours in _clauses_with(draft, food, sentence, sentence in about):
            named = {mention.food for mention in draft.reader.scan(clause)}
            met = met or ours
            reached = ours or in_pan or (met and (not named or bool(named & company)))
            if reached and cooks(draft, sentence) and _is_cooking(draft, clause, sentence):
                return sentence
            if ours:
                company |= named
                in_pan = in_pan or draft.matches("into the pan", clause)
    return None


def _clauses_with(
    draft: RewriteDraft, food: int, sentence: Sentence, about: bool
) -> list[tuple[str, bool]]:
    """A sentence's clauses, each with whether it speaks of the food."""
    places = [r.start - sentence.start for r in references(draft, food) if r.place == sentence.step]
    found, start = [], 0
    for clause in clauses(draft, sentence.text):
        found.append((clause, any(start <= place < start + len(clause) for place in places)))
        start += len(clause)
    if about and not any(ours for _, ours in found):
        return [(clause, True) for clause, _ in found]
    return found


def _is_cooking(draft: RewriteDraft, clause: str, sentence: Sentence) -> bool:
    """A language lists its verbs of cooking either in a pattern or as words."""
    return draft.matches("cooking", clause) or draft.says("cooking", sentence)


def is_cut_first(draft: RewriteDraft, food: int) -> bool:
    """Whether a step cuts a food into pieces before it is cooked."""
    heat = on_the_heat(draft, food)
    early = (s for s in sentences_about(draft, food) if not heat or heat[0] in draft.onwards(s)[1:])
    return any(draft.matches("cutting", sentence.text) for sentence in early)


def _turns_away(draft: RewriteDraft, sentence: Sentence) -> bool:
    """Whether the cook turns to another pan, or to a food that is cooked apart."""
    own_food = draft.foods_in(sentence) and draft.matches("cooked apart", sentence.text)
    return bool(own_food) or draft.matches("another pan", sentence.text)


def _takes_out(draft: RewriteDraft, sentence: Sentence, named: bool) -> bool:
    """Whether the food leaves the heat in this sentence, and stays off it."""
    text = draft.knowledge.pattern("keeping warm").sub("", sentence.text)
    if named or not draft.foods_in(sentence):
        for clause in reversed(clauses(draft, text)):
            if draft.matches("cooking", clause) or draft.matches("putting back", clause):
                break
            if draft.matches("taking out", clause):
                return True
    return False
