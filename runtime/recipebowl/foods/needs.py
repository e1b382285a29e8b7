"""Which of the foods in a line it calls for, and which are alternatives to each other."""

from recipebowl.foods import lexicon as lex
from recipebowl.foods.phrases import Named, Part, Phrase
from recipebowl.foods.table import FoodTable

_OR_FIRST = [(lex.COMMA, False), (lex.OR, True)]


def needs_of(table: FoodTable, parts: list[Part]) -> tuple[tuple[int, ...], ...]:
    """The foods that a line calls for, each with its alternatives."""
    main = parts[0].phrases
    if len(parts) == len(main) == 1:  # the commonest case
        return ((main[0].head.food,),) if main[0].head and not main[0].misread else ()
    needs = _needs_in(table, main)
    for part in parts[1:]:
        bracket = part.phrases
        if not needs and (bracket[0].head or _is_only_an_amount(parts[0])):
            needs = _needs_in(table, bracket)  # "Jeera (cumin seeds)"
        elif len(needs) == 1 and [(p.joiner, bool(p.matches)) for p in bracket[:2]] == _OR_FIRST:
            others = [food for need in _needs_in(table, bracket)[:1] for food in need]
            needs = [list(dict.fromkeys((*needs[0], *others)))]  # "butter (or margarine)"
    return tuple(map(tuple, needs))


def calls_for_equipment(table: FoodTable, parts: list[Part]) -> bool:
    """True of "a 9 by 13 inch pan", but not of "2 large, beaten with a fork"."""
    lists = table.lexicon.lists
    phrases = [phrase for part in parts for phrase in part.phrases if phrase.matches]
    for at, phrase in enumerate(phrases):
        codes = [found[0] for found in phrase.matches]
        said = {found[3] for found in phrase.matches}
        if at and phrase.joiner == lex.ASIDE and codes[0] != lex.NUMBER:
            return False
        if lex.EQUIPMENT in codes:  # "1 box Stove Top" is a product
            return codes[-1] == lex.EQUIPMENT or said.isdisjoint(lists["packs"])
        hinted = any(not said.isdisjoint(lists[name]) for name in ("doubts", "grades", "states"))
        if hinted or lex.PREPARATION in codes:
            return False
    return False


def _is_only_an_amount(main: Part) -> bool:
    """True of "1 pound (21 to 25 count prawns), shelled"."""
    return all(lex.NUMBER <= found[0] < 0 for phrase in main.phrases for found in phrase.matches)


def _needs_in(table: FoodTable, phrases: list[Phrase]) -> list[list[int]]:
    needs: list[list[int]] = []
    listed = 0  # how many of the last needs were joined by commas alone
    blocked = False
    for phrase in _after_label(phrases):
        if phrase.joiner <= lex.ASIDE and (needs or blocked):
            break
        if phrase.head is None or phrase.misread:
            last = phrase.matches[-1][0] if phrase.matches else lex.NUMBER
            blocked = blocked or phrase.misread or last in (lex.UNKNOWN, lex.EQUIPMENT)
            if phrase.matches and phrase.joiner == lex.COMMA:
                listed = 0
        elif needs:
            listed = _add_need(table, needs, listed, phrase, phrase.head)
        else:
            needs, listed = [[phrase.head.food]], 1
    return needs


def _after_label(phrases: list[Phrase]) -> list[Phrase]:
    """The phrases from the last colon that a food follows: "To serve: cashews"."""
    food_follows = False
    for place in range(len(phrases) - 1, 0, -1):
        food_follows = food_follows or phrases[place].head is not None
        if food_follows and phrases[place].joiner == lex.COLON:
            return phrases[place:]
    return phrases


def _add_need(
    table: FoodTable, needs: list[list[int]], listed: int, phrase: Phrase, head: Named
) -> int:
    """Add a later food as a need or an alternative, if it is one. Gives the new `listed`."""
    if any(head.food in need for need in needs):
        return listed
    if phrase.joiner == lex.OR:
        merged = max(listed, 1)
        needs[-merged:] = [[*(food for need in needs[-merged:] for food in need), head.food]]
        return 1
    if listed and (phrase.joiner == lex.AND or _is_list_item(table, phrase, head, needs[0][0])):
        needs.append([head.food])
        return listed + 1 if phrase.joiner == lex.COMMA else 1
    return 0


def _is_list_item(table: FoodTable, phrase: Phrase, head: Named, first: int) -> bool:
    """Whether a phrase after a comma adds a food, rather than remarking on the first one."""
    row = table.rows[head.food]
    related = (
        first in row.made_with
        or first in table.ancestors(head.food)
        or head.food in table.ancestors(first)
    )
    return phrase.matches[-1][0] != lex.PREPARATION and not (row.group or related)
