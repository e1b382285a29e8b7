"""Foods that a line may call for without naming them, and claims that it does not stand by."""

from itertools import takewhile

from recipebowl.foods import lexicon as lex
from recipebowl.foods.phrases import Named, Phrase, implied
from recipebowl.foods.table import FoodTable

_AMOUNT = (lex.NUMBER, lex.MEASURE)
_DESCRIBING = (lex.DESCRIPTOR, lex.PREPARATION)


def may_hint(table: FoodTable, phrases: list[Phrase]) -> bool:
    """A quick test, false of most lines: whether `add_doubts` or `mark_left_out` can apply."""
    first, second = phrases[:2]
    # An amount may well stand by itself: "200g/7oz flour", "1 cup of flour".
    amount = first.matches and first.matches[-1][0] in _AMOUNT and second.joiner != lex.AND
    if not (first.head or (amount and second.head and second.joint)):
        return True
    hints = table.lexicon.hints
    for phrase in phrases:
        if not phrase.head:
            joined = lex.OF <= phrase.joiner <= lex.AND
            if phrase.lifted or (phrase.joint and phrase.opener in hints):
                return True
            for code, _, _, words in phrase.matches:
                if words in hints or (joined and code != lex.PREPARATION):
                    return True
    return False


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
            _stand_in(table, before.head, phrase)
            _graded(table, phrase, named)
        if not phrase.foods and not examples:  # "ketchup, such as Heinz" names one food
            _stands_for(table, phrase, named)
        before = phrase


def mark_left_out(table: FoodTable, main: list[Phrase], phrases: list[Phrase]) -> None:
    """Leave unread the words whose food is missing. `phrases` has those in brackets too."""
    if len(main) > 1 and (not main[0].head or any(p.joiner == lex.AND for p in main)):
        _mark_bare_amounts(table, main)
    if any(phrase.joint and not phrase.foods for phrase in phrases):
        _mark_bare_offers(table, phrases)


def _mark_bare_offers(table: FoodTable, phrases: list[Phrase]) -> None:
    lists = table.lexicon.lists
    filled = [phrase for phrase in phrases if phrase.matches]
    served = False
    for at, phrase in enumerate(filled[1:], 1):
        before, after = filled[at - 1], filled[at + 1] if at + 1 < len(filled) else None
        served = phrase.opener in lists["with"] or (
            served and phrase.joiner == lex.OF and not before.foods  # "with plenty of"
        )
        if not phrase.joint or phrase.foods or (after and _shares(table, phrase, after)):
            continue
        if (
            _lacks_its_food(table, before, phrase, served)
            or _is_in_something(table, phrase, served)
            or _is_a_helping(table, before, phrase)
            or _is_only_a_pack(table, phrase)
        ):
            _leave_unread(phrase)


def _lacks_its_food(table: FoodTable, before: Phrase, phrase: Phrase, served: bool) -> bool:
    """True of "with 1 fried" and "or anything", but not of "with stems removed"."""
    lists = table.lexicon.lists
    if not (served or before.matches[-1][0] >= 0):
        return False
    if phrase.joiner == lex.COMMA and phrase.matches[0][0] != lex.NUMBER:
        return False
    if _is_a_piece(table, phrase):
        return False
    said = [found[3] for found in phrase.matches]
    offered = served or phrase.joiner in (lex.AND, lex.OR) or phrase.opener in lists["in"]
    if offered and (said[0] in lists["vague"] or said[-1] in lists["vague"]):
        return True
    state = said[-1] in lists["states"] or said[-1] in lists["styles"]
    if served:
        return state or phrase.matches[-1][0] == lex.PREPARATION or said[-1] in lists["helpings"]
    return state and (phrase.joiner == lex.AND or _counts_anew(before, phrase))


def _is_a_piece(table: FoodTable, phrase: Phrase) -> bool:
    """Whether a phrase is about a piece of the line's own food: "with stems removed"."""
    lists = table.lexicon.lists
    return any(found[3] in lists["bits"] or found[3] in lists["kept"] for found in phrase.matches)


def _is_in_something(table: FoodTable, phrase: Phrase, served: bool) -> bool:
    """True of "tossed in the usual" and "fried in unsalted", but not of "in the usual way"."""
    lists, last = table.lexicon.lists, phrase.matches[-1][3]
    vague = last in lists["vague"] and len(phrase.matches) == 1  # not "in the filling"
    unnamed = vague or last in lists["everyday"] or last in lists["states"]
    return unnamed and (served or phrase.opener in lists["in"])


def _is_a_helping(table: FoodTable, before: Phrase, phrase: Phrase) -> bool:
    """Whether a phrase says what an added amount is of: "and a splash of single"."""
    lists = table.lexicon.lists
    if phrase.joiner != lex.OF or before.foods or _is_a_piece(table, phrase):
        return False
    if phrase.matches[-1][3] in lists["articles"] or phrase.matches[-1][0] == lex.EQUIPMENT:
        return False  # "and a bit of it", "with the side of a knife"
    code, _, _, last = before.matches[-1]
    added = before.joiner == lex.AND or before.opener in lists["with"]
    return added and (code == lex.MEASURE or last in lists["helpings"] or last in lists["vague"])


def _is_only_a_pack(table: FoodTable, phrase: Phrase) -> bool:
    """True of "plus the sachet"."""
    lists, first, last = table.lexicon.lists, phrase.matches[0][3], phrase.matches[-1][3]
    return phrase.joiner == lex.AND and first in lists["articles"] and last in lists["packs"]


def _counts_anew(before: Phrase, phrase: Phrase) -> bool:
    """True of "spinach, 2 poached", but not of "3 eggs, 2 poached"."""
    first, second = ([found[0] for found in each.matches] for each in (before, phrase))
    counted = phrase.joiner == lex.COMMA and second[0] == lex.NUMBER and lex.MEASURE not in second
    return counted and (lex.NUMBER not in first or lex.MEASURE in first)


def _shares(table: FoodTable, bare: Phrase, phrase: Phrase) -> bool:
    """Whether the next phrase has the food: "with grilled or fried onions", "with a side of"."""
    if phrase.joiner == lex.OF:
        return True
    joined = phrase.joint and phrase.joiner >= lex.OR
    return bool(joined and phrase.head) and _describes(table, [bare], phrase)


def _mark_bare_amounts(table: FoodTable, phrases: list[Phrase]) -> None:
    """Read "1 cup whole, or water" and "sugar and 2 large"."""
    opening = list(takewhile(lambda phrase: not phrase.head, phrases))
    rest = phrases[len(opening) :]
    bare = opening and (_is_bare(opening[0]) or _is_only_a_sort(table, opening[0], rest))
    if bare and not (rest and _describes(table, opening, rest[0])):
        _leave_unread(opening[0])
    for at, phrase in enumerate(rest[1:], 1):
        another = phrase.opener in table.lexicon.lists["another"] and rest[at - 1].head
        if another and _is_bare(phrase) and phrase.matches[-1][0] in _DESCRIBING:
            later = next((later for later in rest[at:] if later.head), None)
            if not (later and _describes(table, rest[at : rest.index(later)], later)):
                _leave_unread(phrase)


def hedged_claim(table: FoodTable, keys: list[str]) -> range:
    """The keys of a claim that is put in doubt: "dairy-free? cheese", "preferably vegan butter"."""
    lexicon = table.lexicon
    if lexicon.claim_keys.isdisjoint(keys):
        return range(0)
    hedges, far, asked = lexicon.lists["hedges"], lexicon.lists["far hedges"], "?" in keys
    if not asked and hedges.keys().isdisjoint(keys) and far.keys().isdisjoint(keys):
        return range(0)
    places = [at for at, key in enumerate(keys) if key not in lex.SILENT]
    words = [keys[at] for at in places]
    for start in range(len(words)):
        for end in range(min(start + 2, len(words)), start, -1):
            code = lexicon.index.get(" ".join(words[start:end]))
            if code not in lex.CLAIMS:
                continue
            after = [word for word in words[end : end + 2] if word != ","]
            joined = after and lexicon.index.get(after[0]) in (lex.OR, lex.ASIDE)
            near = (*words[max(start - 1, 0) : start], *after[: 2 if joined else 1])
            hedged = hedges.keys() & near or far.keys() & words[end:]
            if asked or (code == lex.LIFT and hedged):
                return range(places[start], places[end - 1] + 1)
    return range(0)


def _is_bare(phrase: Phrase) -> bool:
    """Whether a phrase is an amount, with nothing but words that describe."""
    codes = {found[0] for found in phrase.matches}
    sure = any(food.sure for food in phrase.foods)
    return lex.NUMBER in codes and not sure and codes <= {*_AMOUNT, *_DESCRIBING, lex.IMPLIED}


def _is_only_a_sort(table: FoodTable, phrase: Phrase, rest: list[Phrase]) -> bool:
    """True of "Greek style" before ", with honey" or ", and berries"."""
    added = rest and rest[0].joint.startswith(", ") and rest[0].joiner != lex.OR
    lists = table.lexicon.lists
    sorts = (lists["grades"], lists["states"], lists["styles"])
    return bool(added) and any(found[3] in sort for found in phrase.matches for sort in sorts)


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
    _, start, end, words = phrase.matches[-1]
    if _offers_the_everyday(table, phrase):
        noun = first.words.rpartition(" ")[2]
        for food in {first.food if first.lifted else None, table.lexicon.food(noun)}:
            if food is not None and (food != first.food or first.lifted):
                phrase.foods.append(Named(food, start, end, words, sure=False))


def _offers_the_everyday(table: FoodTable, phrase: Phrase) -> bool:
    lists = table.lexicon.lists
    if phrase.joiner == lex.OR and phrase.matches[-1][3] in lists["everyday grades"]:
        return True
    everyday = any(found[3] in lists["everyday"] for found in phrase.matches)
    return everyday and _is_a_choice(table, phrase)


def _is_a_choice(table: FoodTable, phrase: Phrase) -> bool:
    """Whether a phrase offers something in place of the food: "or ...", "... works too"."""
    lists = table.lexicon.lists
    return phrase.joiner == lex.OR or any(
        found[3] in lists["offers"] or found[3] in lists["will do"] for found in phrase.matches
    )


def _stand_in(table: FoodTable, first: Named, phrase: Phrase) -> None:
    """Read "milk (or a dairy-free alternative)" as that milk, with what replaces its dairy."""
    if phrase.lifted and _is_a_choice(table, phrase):
        _, start, end, _ = phrase.matches[-1]
        claim = (phrase.lifted, phrase.brings)
        phrase.foods.append(Named(first.food, start, end, first.words, *claim, sure=False))


def _graded(table: FoodTable, phrase: Phrase, named: list[Named]) -> None:
    """Read "water or 2%" and "1 onion, 1 lb lean", but not "mayonnaise, low fat"."""
    codes = [found[0] for found in phrase.matches]
    measured = phrase.joiner == lex.COMMA and codes[:2] == [lex.NUMBER, lex.MEASURE]
    offered = phrase.joint and phrase.joiner in (lex.AND, lex.OR) and lex.NUMBER not in codes
    for found in phrase.matches if measured or offered else ():
        if found[3] in table.lexicon.lists["grades"]:
            _doubt(table, phrase, implied(table, found, "grades"), named)


def _stands_for(table: FoodTable, phrase: Phrase, named: list[Named]) -> None:
    """Read "2 breasts, 1 onion" and "ham and Swiss", but not "duck, breasts only"."""
    last, lists = phrase.matches[-1], table.lexicon.lists
    if last[3] in lists["will do"]:  # "thighs also work"
        last = phrase.matches[0]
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
