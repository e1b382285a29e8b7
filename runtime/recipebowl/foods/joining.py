"""Settling which food each phrase names, in the light of the phrases around it."""

from collections.abc import Sequence

from recipebowl.foods import lexicon as lex
from recipebowl.foods.phrases import Named, Phrase, cut_phrases, is_host
from recipebowl.foods.table import FoodTable


def read_phrases(table: FoodTable, keys: list[str], outer: Sequence[Phrase] = ()) -> list[Phrase]:
    """Cut keys into phrases and settle which food each names. `outer` surrounds a bracket."""
    phrases = cut_phrases(table, keys)
    if len(phrases) == 1 and len(phrases[0].foods) == 1 and not outer:  # the commonest case
        return phrases
    for at in range(len(phrases) - 1, 0, -1):
        before, phrase = phrases[at - 1], phrases[at]
        if before.matches and phrase.matches and (before.head or phrase.head):
            _join(table, before, phrase, phrases)
    parts = table.lexicon.lists["parts"]
    foods = 0
    for phrase in phrases:
        for named in phrase.foods[:]:
            foods += 1
            if named.words in parts:
                _drop_part(table, named, phrase, phrases, outer)
    if foods > (0 if outer else 1):
        _name_kinds(table, phrases, outer)
    return phrases


def lift(target: Phrase, remark: Phrase) -> None:
    """Apply a remark that is nothing but lifts to the food before it: "flour, gluten-free"."""
    if target.head and remark.matches and all(found[0] == lex.LIFT for found in remark.matches):
        head, claim = target.head, (remark.lifted, remark.brings)
        head.lifted, head.brings = lex.both_claims((head.lifted, head.brings), claim)


def _join(table: FoodTable, before: Phrase, phrase: Phrase, phrases: list[Phrase]) -> None:
    """Complete names whose words lie in two phrases."""
    joiner = phrase.joiner
    if joiner == lex.COMMA:
        after = phrases[phrases.index(phrase) + 1 :]
        pieces = table.lexicon.lists["pieces"]
        if before.head and (
            phrase.matches[0][0] != lex.PREPARATION or phrase.matches[-1][3] in pieces
        ):
            lift(before, phrase)
            _invert(table, before, before.head, phrase, not any(p.matches for p in after))
        if phrase.head and any(later.joiner == lex.OR for later in after):
            _share(table, before, phrase, phrase.head)
    elif phrase.head is None:
        if joiner == lex.OR and before.head:
            _share_start(table, before.head, phrase)
    elif joiner in (lex.AND, lex.OR):
        _share(table, before, phrase, phrase.head)
        if joiner == lex.OR and before.head:
            _share_start(table, before.head, phrase)
    elif joiner in (lex.OF, lex.ASIDE):
        _piece_of(table, phrases[: phrases.index(phrase)], phrase, phrase.head)


def _invert(table: FoodTable, before: Phrase, head: Named, phrase: Phrase, last: bool) -> None:
    """Read "Oil, vegetable" and "egg, yolk only"."""
    lexicon = table.lexicon
    rest = " ".join(found[3] for found in phrase.matches if found[3] not in lexicon.lists["only"])
    if not rest or phrase.matches[0][0] in (lex.MEASURE, lex.NUMBER):
        return
    piece = rest in lexicon.lists["pieces"] and (last or len(phrase.matches) > 1)
    for words in (f"{head.words} {rest}" if piece else "", f"{rest} {head.words}"):
        if (food := lexicon.food(words)) is not None:
            if phrase.head and not piece and not last:
                return  # a list of foods
            before.rename(table, food, words)
            if phrase.head:
                phrase.rename(table, food, words)
                phrase.head = None
            elif not phrase.foods:
                phrase.matches = [(lex.DESCRIPTOR, *found[1:]) for found in phrase.matches]
            return


def _share(table: FoodTable, before: Phrase, phrase: Phrase, head: Named) -> None:
    """Give the first of two alternatives the end of the second: "chicken or beef stock"."""
    first = before.name_words()
    if not first or phrase.matches[0][0] in (lex.MEASURE, lex.NUMBER):
        return
    code = before.matches[-1][0]
    if phrase.joiner == lex.OR and not before.head:
        for named in phrase.foods:  # "regular or gluten-free flour" may be regular
            named.lifted &= before.lifted
    second = " ".join(phrase.name_words()).split() if head.words.count(" ") == 0 else []
    second = second if second[-1:] == [head.words] else head.words.split()
    for cut in range(1, len(second)):
        for skip in range(len(first)):
            words = " ".join((*first[skip:], *second[cut:]))
            if (food := table.lexicon.food(words)) is not None:
                before.rename(table, food, words)
                before.mark(-1, food)
                return
    if phrase.joiner == lex.OR and not before.head and code in (lex.DESCRIPTOR, lex.PREPARATION):
        _share_plain(table, before, head, second)


def _share_plain(table: FoodTable, before: Phrase, head: Named, second: list[str]) -> None:
    """Read "fresh or dried basil", where the first is the plain food."""
    for cut in range(1, len(second)):
        words = " ".join(second[cut:])
        if (food := table.lexicon.food(words)) is not None and not table.groups[food]:
            if food != head.food:
                before.rename(table, food, words)
            return


def _share_start(table: FoodTable, head: Named, phrase: Phrase) -> None:
    """Give the second of two alternatives the start of the first: "chicken breast or thigh"."""
    start = head.words.rpartition(" ")[0]
    words = f"{start} {phrase.matches[0][3]}"
    if start and len(phrase.matches) == 1 and phrase.matches[0][0] != lex.MEASURE:
        food = table.lexicon.food(words)
        plain = phrase.head.food if phrase.head else None
        # "Peanut butter or oil" may well mean plain oil, but "chicken stock or broth" does not.
        if food is not None and (plain is None or plain in table.ancestors(food)):
            phrase.rename(table, food, words)


def _piece_of(table: FoodTable, earlier: list[Phrase], phrase: Phrase, head: Named) -> None:
    """Read "leg of lamb" and "zest and juice of 1 lemon"."""
    lexicon = table.lexicon
    wholes = (head.words, *(table.names[kind] for kind in table.ancestors(head.food)[:1]))
    joined = False
    for before in reversed(earlier):
        if not before.matches or before.matches[-1][0] in (lex.MEASURE, lex.NUMBER):
            break
        piece = before.matches[-1][3].rpartition(" ")[2]
        if phrase.joiner != lex.OF and piece not in lexicon.lists["pieces"]:
            break
        names = (f"{whole} {piece}" for whole in wholes)
        words = next((name for name in names if lexicon.food(name) is not None), "")
        if words:
            before.rename(table, lexicon.index[words], words)
            before.mark(-1, lexicon.index[words])
            joined = True
        elif before.head and " " not in before.head.words and phrase.joiner == lex.OF:
            before.head = None
        if before.joiner != lex.AND:
            break
    if joined:
        phrase.head = None


def _name_kinds(table: FoodTable, phrases: list[Phrase], outer: Sequence[Phrase]) -> None:
    """Read examples as kinds of the first food: "mushrooms, such as oyster", "cheese (goat)"."""
    first = next((phrase.head for phrase in outer or phrases if phrase.head), None)
    if first is None:
        return
    noun = first.words.rpartition(" ")[2]
    plain = table.lexicon.food(noun)
    examples = bool(outer and phrases[0].matches)
    for phrase in phrases:
        if phrase.joiner <= lex.ASIDE:
            examples = phrase.joiner == lex.EXAMPLE
        if examples and (named := phrase.head) and named is not first:
            kind = table.lexicon.food(f"{named.words} {noun}")
            if kind is not None and plain in table.ancestors(kind):
                named.food = kind


def complete_names(table: FoodTable, phrases: list[Phrase]) -> None:
    """Read an unknown word as a sort of the line's first food: "oil (such as rapeseed)"."""
    first = next((phrase.head for phrase in phrases if phrase.head), None)
    for phrase in phrases:
        for at, (code, _, _, word) in enumerate(phrase.matches):
            if code == lex.UNKNOWN and first and not phrase.head and phrase.joiner != lex.AND:
                nouns = (first.words, *reversed(first.words.split()))
                names = (table.lexicon.food(f"{word} {noun}") for noun in nouns)
                food = next((name for name in names if name is not None), None)
                if food is not None and _are_kin(table, food, first.food):
                    phrase.name(at, food)


def _are_kin(table: FoodTable, one: int, other: int) -> bool:
    """Whether two foods are the same, parent and child, or kinds of the same food."""
    return not {one, table.rows[one].parent}.isdisjoint((other, *table.ancestors(other)[:1]))


def _drop_part(
    table: FoodTable, part: Named, phrase: Phrase, phrases: list[Phrase], outer: Sequence[Phrase]
) -> None:
    """Drop "cloves" from "2 cloves garlic" and "ribs" from "1 pepper, ribs removed"."""
    place = phrases.index(phrase)
    hosts = [named for named in phrase.foods if named is not part]
    if place + 1 < len(phrases) and phrases[place + 1].joiner == lex.OF:
        hosts += phrases[place + 1].foods
    harmless = part.words in table.lexicon.lists["harmless parts"]
    if harmless or not _is_listed(phrases, place, bool(outer)):
        hosts += (named for earlier in (*outer, *phrases[:place]) for named in earlier.foods)
    host = next((named for named in hosts if is_host(table, part.words, named.food)), None)
    if host:
        was_head = part is phrase.head
        phrase.drop(part)
        if was_head and host in phrase.foods:
            phrase.head = host


def _is_listed(phrases: list[Phrase], place: int, in_bracket: bool) -> bool:
    """Whether a phrase is an item of a list, as in "shrimp and steak", and not a remark."""
    phrase = phrases[place]
    in_remark = in_bracket or any(p.joiner == lex.COMMA for p in phrases[1 : place + 1])
    prepared = any(p.matches[-1][0] == lex.PREPARATION for p in phrases[place:] if p.matches)
    if in_remark and prepared:
        return False
    before = {found[0] for found in phrases[place - 1].matches} if place else set()
    if before == {lex.NUMBER} and phrase.matches[0][0] != lex.NUMBER:  # "20% or more fat"
        return False
    return phrase.joiner in (lex.AND, lex.OR) or (
        phrase.joiner == lex.COMMA and len(phrase.matches) == 1 and not in_bracket
    )
