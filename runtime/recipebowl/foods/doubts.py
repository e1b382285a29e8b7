"""Foods that a line may call for without naming them."""

from recipebowl.foods import lexicon as lex
from recipebowl.foods.phrases import Named, Phrase, implied
from recipebowl.foods.table import FoodTable


def add_doubts(table: FoodTable, phrases: list[Phrase]) -> None:
    """Give each phrase that has no food the foods that it may stand for."""
    named = [food for phrase in phrases for food in phrase.foods]
    if not named:
        return
    _left_out(phrases[0], phrases[1])
    before, examples = None, False
    for phrase in phrases:
        examples = examples or phrase.joiner in (lex.EXAMPLE, lex.COLON)
        if not phrase.matches:
            continue
        if not phrase.foods:
            if phrase.joiner == lex.OR and before and before.head:
                _everyday(table, before.head, phrase)
            if not examples:  # "ketchup, such as Heinz" names one food
                _stands_for(table, phrase, named)
        before = phrase


def _left_out(first: Phrase, second: Phrase) -> None:
    """Leave "ground" unread in "1 lb ground, 1 onion": it has an amount, but no food."""
    if first.foods or len(first.matches) < 3 or not second.matches:
        return
    codes = [found[0] for found in first.matches]
    counted = second.joiner in (lex.AND, lex.COMMA) and second.matches[0][0] == lex.NUMBER
    if counted and lex.MEASURE in codes and codes[-1] == lex.DESCRIPTOR:
        first.matches[-1] = (lex.UNKNOWN, *first.matches[-1][1:])


def _everyday(table: FoodTable, first: Named, phrase: Phrase) -> None:
    """Read "vegan butter or regular" and "oat milk (or whole)"."""
    _, start, end, words = phrase.matches[-1]
    if words in table.lexicon.lists.get("everyday", ()):
        noun = first.words.rpartition(" ")[2]
        for food in {first.food if first.lifted else None, table.lexicon.food(noun)}:
            if food is not None and food not in table.ancestors(first.food):
                phrase.foods.append(Named(food, start, end, words, sure=False))


def _stands_for(table: FoodTable, phrase: Phrase, named: list[Named]) -> None:
    """Read "2 breasts, 1 onion" and "ham and Swiss", but not "duck, breasts only"."""
    last, lists = phrase.matches[-1], table.lexicon.lists
    if last[0] >= 0 or last[3] not in lists["doubts"]:
        return
    counted = phrase.joiner == lex.AND and phrase.matches[0][0] == lex.NUMBER
    if last[3] in lists["pieces"] and not counted:
        return  # "and 3 whites" are counted, and "red or white" are colours
    if any(last[3] in food.words.split() for food in named):
        return  # "chard, Swiss"
    doubts = implied(table, last, "doubts")
    kinds = {kind for food in named for kind in (food.food, *table.ancestors(food.food))}
    if kinds.isdisjoint(doubt.food for doubt in doubts):
        phrase.foods += doubts
