"""Foods that a line may call for without naming them, and claims that it does not stand by."""

from itertools import takewhile

from recipebowl.foods import lexicon as lex
from recipebowl.foods.phrases import Named, Phrase, implied
from recipebowl.foods.table import FoodTable

_AMOUNT = (lex.NUMBER, lex.MEASURE)
_DESCRIBING = (lex.DESCRIPTOR, lex.PREPARATION)
_CLAIMS = (lex.LIFT, lex.FREE, lex.NEGATION)


def add_doubts(table: FoodTable, phrases: list[Phrase]) -> None:
    """Give each phrase that has no food the foods that it may stand for."""
    named = [food for phrase in phrases for food in phrase.foods]
    if not named:
        return
    before, examples = None, False
    for phrase in phrases:
        examples = examples or phrase.joiner in (lex.EXAMPLE, lex.COLON)
        if not phrase.matches:
            continue
        if not phrase.foods and before and before.head:
            _everyday(table, before.head, phrase)
            _graded(table, phrase, named)
        if not phrase.foods and not examples:  # "ketchup, such as Heinz" names one food
            _stands_for(table, phrase, named)
        before = phrase


def mark_left_out(table: FoodTable, main: list[Phrase], phrases: list[Phrase]) -> None:
    """Leave unread the words whose food is missing. `phrases` has those in brackets too."""
    if len(main) > 1:
        _mark_bare_amounts(table, main)
    filled = [phrase for phrase in phrases if phrase.matches]
    for at, phrase in enumerate(filled[1:], 1):
        if phrase.joint and not phrase.foods and _lacks_its_food(table, filled[at - 1], phrase):
            after = filled[at + 1] if at + 1 < len(filled) else None
            if not (after and after.joint and _shares(table, phrase, after)):
                _leave_unread(phrase)


def _lacks_its_food(table: FoodTable, before: Phrase, phrase: Phrase) -> bool:
    """True of "with 1 fried" and "or anything", but not of "with stems removed"."""
    lists = table.lexicon.lists
    after_food = before.matches[-1][0] >= 0
    served = phrase.opener in lists["with"]
    if not (served or (after_food and phrase.joiner in (lex.AND, lex.OR))):
        return False
    said = [found[3] for found in phrase.matches]
    if any(word in lists["bits"] or word in lists["kept"] for word in said):
        return False
    if said[0] in lists["vague"] or said[-1] in lists["vague"]:
        return True
    if phrase.joiner == lex.OR:  # "fresh basil or dried"
        return False
    prepared = served and phrase.matches[-1][0] == lex.PREPARATION
    return prepared or said[-1] in lists["states"] or said[-1] in lists["styles"]


def _shares(table: FoodTable, bare: Phrase, phrase: Phrase) -> bool:
    """Whether the next phrase has the food: "with grilled or fried onions", "with a side of"."""
    if phrase.joiner == lex.OF:
        return True
    return phrase.head is not None and phrase.joiner >= lex.OR and _describes(table, [bare], phrase)


def _mark_bare_amounts(table: FoodTable, phrases: list[Phrase]) -> None:
    """Read "1 cup whole, or water" and "sugar and 2 large"."""
    opening = list(takewhile(lambda phrase: not phrase.head, phrases))
    rest = phrases[len(opening) :]
    if opening and _is_bare(opening[0]) and not (rest and _describes(table, opening, rest[0])):
        _leave_unread(opening[0])
    for at, phrase in enumerate(rest[1:], 1):
        another = phrase.opener in table.lexicon.lists.get("another", ()) and rest[at - 1].head
        if another and _is_bare(phrase) and phrase.matches[-1][0] in _DESCRIBING:
            later = next((later for later in rest[at:] if later.head), None)
            if not (later and _describes(table, rest[at : rest.index(later)], later)):
                _leave_unread(phrase)


def hedged_claim(table: FoodTable, keys: list[str]) -> range:
    """The keys of a claim that is put in doubt: "dairy-free? cheese", "preferably vegan butter"."""
    lexicon = table.lexicon
    hedges = lexicon.lists.get("hedges", {})
    asked = "?" in keys
    if not asked and hedges.keys().isdisjoint(keys):
        return range(0)
    places = [at for at, key in enumerate(keys) if key not in lex.SILENT]
    words = [keys[at] for at in places]
    for start in range(len(words)):
        for end in range(min(start + 2, len(words)), start, -1):
            code = lexicon.index.get(" ".join(words[start:end]))
            after = [word for word in words[end : end + 2] if word != ","]
            joined = after and lexicon.index.get(after[0]) in (lex.OR, lex.ASIDE)
            near = (*words[max(start - 1, 0) : start], *after[: 2 if joined else 1])
            if code in _CLAIMS and (asked or (code == lex.LIFT and hedges.keys() & near)):
                return range(places[start], places[end - 1] + 1)
    return range(0)


def _is_bare(phrase: Phrase) -> bool:
    """Whether a phrase is an amount, with nothing but words that describe."""
    codes = {found[0] for found in phrase.matches}
    sure = any(food.sure for food in phrase.foods)
    return lex.NUMBER in codes and not sure and codes <= {*_AMOUNT, *_DESCRIBING, lex.IMPLIED}


def _describes(table: FoodTable, bare: list[Phrase], phrase: Phrase) -> bool:
    """Whether phrases with no food are about that of the next: "1 cup fresh or frozen peas"."""
    if any(other.joiner in (lex.OF, lex.COLON, lex.EXAMPLE) for other in (*bare, phrase)):
        return True
    first, own = ([found[0] for found in each.matches] for each in (bare[0], phrase))
    counted = own[0] in _AMOUNT
    words = next((found[3] for found in phrase.matches if found[0] not in _AMOUNT), "").split()
    alike = any(
        table.lexicon.index.get(" ".join(words[:size])) in (*_DESCRIBING, lex.LIFT, lex.IMPLIED)
        for size in (1, 2)
    )
    if first[-1] in _AMOUNT:  # "1 cup plus 2 tbsp flour"
        return counted or alike or phrase.joiner != lex.AND
    if counted and phrase.joiner in (lex.AND, lex.COMMA):
        return alike and lex.MEASURE not in (*first, *own)  # "1 red and 1 green pepper"
    # The end of a longer name may be shared: "1 cup brown or jasmine rice".
    return (
        alike or (len(words) > 1 and not phrase.joint.startswith(",")) or phrase.joiner == lex.COMMA
    )


def _leave_unread(phrase: Phrase) -> None:
    phrase.mark(-1, lex.UNKNOWN)


def _everyday(table: FoodTable, first: Named, phrase: Phrase) -> None:
    """Read "oat milk (or whole)" and "vegan butter (regular works too)"."""
    lists = table.lexicon.lists
    _, start, end, words = phrase.matches[-1]
    said = [found[3] for found in phrase.matches]
    allowed = phrase.joiner == lex.OR or any(
        w in lists["offers"] or w in lists["will do"] for w in said
    )
    if (phrase.joiner == lex.OR and words in lists["everyday grades"]) or (
        allowed and any(word in lists["everyday"] for word in said)
    ):
        noun = first.words.rpartition(" ")[2]
        for food in {first.food if first.lifted else None, table.lexicon.food(noun)}:
            if food is not None and food not in table.ancestors(first.food):
                phrase.foods.append(Named(food, start, end, words, sure=False))


def _graded(table: FoodTable, phrase: Phrase, named: list[Named]) -> None:
    """Read "water or 2%" and "1 onion, 1 lb lean", but not "mayonnaise, low fat"."""
    codes = [found[0] for found in phrase.matches]
    measured = phrase.joiner == lex.COMMA and codes[:2] == [lex.NUMBER, lex.MEASURE]
    offered = phrase.joint and phrase.joiner in (lex.AND, lex.OR) and lex.NUMBER not in codes
    for found in phrase.matches if measured or offered else ():
        if found[3] in table.lexicon.lists.get("grades", ()):
            _doubt(table, phrase, implied(table, found, "grades"), named)


def _stands_for(table: FoodTable, phrase: Phrase, named: list[Named]) -> None:
    """Read "2 breasts, 1 onion" and "ham and Swiss", but not "duck, breasts only"."""
    last, lists = phrase.matches[-1], table.lexicon.lists
    if last[0] >= 0 or last[3] not in lists["doubts"]:
        return
    counted = phrase.joiner == lex.AND and phrase.matches[0][0] == lex.NUMBER
    if last[3] in lists["pieces"] and not counted:
        return  # "and 3 whites" are counted, and "red or white" are colours
    if not any(last[3] in food.words.split() for food in named):  # "chard, Swiss"
        _doubt(table, phrase, implied(table, last, "doubts"), named)


def _doubt(table: FoodTable, phrase: Phrase, doubts: list[Named], named: list[Named]) -> None:
    """Add the doubts, unless the line names a food of their kind."""
    kinds = {kind for food in named for kind in (food.food, *table.ancestors(food.food))}
    if kinds.isdisjoint(doubt.food for doubt in doubts):
        phrase.foods += doubts
