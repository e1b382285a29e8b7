"""The grammar of an ingredient line: phrases, their head foods, and how they join."""

from collections.abc import Sequence
from dataclasses import dataclass

from recipebowl.foods import lexicon as lex
from recipebowl.foods.matching import Match, match
from recipebowl.foods.table import FoodTable
from recipebowl.foods.table_file import Row


@dataclass(slots=True, eq=False)
class Named:
    """A food named by the keys from `start` up to `end`."""

    food: int
    start: int
    end: int
    words: str
    lifted: int = 0
    brings: int = 0
    sure: bool = True


class Phrase:
    """The words between two joining words. `head` is the food that the phrase is about.

    `joiner` is the class of the word before it, and `joint` the keys that were written, if any.
    """

    __slots__ = ("brings", "foods", "head", "joiner", "joint", "lifted", "matches", "misread")

    def __init__(self, joiner: int) -> None:
        self.joiner, self.joint = joiner, ""
        self.matches: list[Match] = []
        self.foods: list[Named] = []
        self.head: Named | None = None
        self.lifted = self.brings = 0
        self.misread = False

    def name_words(self) -> list[str]:
        """The entries after the phrase's last amount."""
        words: list[str] = []
        for code, _, _, entry in reversed(self.matches):
            if code in (lex.MEASURE, lex.NUMBER):
                break
            words.insert(0, entry)
        return words

    def rename(self, table: FoodTable, food: int, words: str) -> None:
        """Make `food` the head. The old head stays as a doubt if it had facts that this lacks."""
        old, rows = self.head, table.rows
        start, end = (old.start, old.end) if old else self.matches[-1][1:3]
        if old and _facts(rows[old.food]) & ~_facts(rows[food]):
            old.sure = False
        elif old:
            self.foods.remove(old)
        self.head = Named(food, start, end, words, self.lifted, self.brings)
        self.foods.append(self.head)

    def drop(self, named: Named) -> None:
        """Forget a name that turned out not to be a food here."""
        self.foods.remove(named)
        if named is self.head:
            self.head = None


def read_phrases(table: FoodTable, keys: list[str], outer: Sequence[Phrase] = ()) -> list[Phrase]:
    """Cut keys into phrases and settle which food each names. `outer` surrounds a bracket."""
    phrases = _split(table, keys)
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


def needs_of(table: FoodTable, phrases: list[Phrase]) -> list[list[int]]:
    """The foods that the phrases call for, each with its alternatives."""
    needs: list[list[int]] = []
    listed = 0  # how many of the last needs were joined by commas alone
    closed = blocked = False
    for place, phrase in enumerate(phrases):
        head, joiner = phrase.head, phrase.joiner
        if joiner == lex.COLON and any(later.head for later in phrases[place:]):
            needs, closed, blocked = [], False, False
        elif joiner <= lex.ASIDE and (needs or blocked):
            closed = True
        if closed:
            continue
        if head is None or phrase.misread:
            last = phrase.matches[-1][0] if phrase.matches else lex.NUMBER
            blocked = blocked or phrase.misread or last in (lex.UNKNOWN, lex.EQUIPMENT)
            if needs and phrase.matches and joiner == lex.COMMA:
                listed = 0
        elif not needs:
            needs, listed = [[head.food]], 1
        elif any(head.food in need for need in needs):
            continue
        elif joiner == lex.OR:
            merged = max(listed, 1)
            needs[-merged:] = [[*(food for need in needs[-merged:] for food in need), head.food]]
            listed = 1
        elif listed and (joiner == lex.AND or _is_list_item(table, phrase, head, needs[0][0])):
            needs.append([head.food])
            listed = listed + 1 if joiner == lex.COMMA else 1
        else:
            listed = 0
    return needs


def _is_list_item(table: FoodTable, phrase: Phrase, head: Named, first: int) -> bool:
    """Whether a phrase after a comma adds a food, rather than remarking on the first one."""
    row = table.rows[head.food]
    related = (
        first in row.made_with
        or first in table.ancestors(head.food)
        or head.food in table.ancestors(first)
    )
    return phrase.matches[-1][0] != lex.PREPARATION and not (row.group or related)


def _split(table: FoodTable, keys: list[str]) -> list[Phrase]:
    lexicon = table.lexicon
    shapes, doubts = lexicon.lists["shapes"], lexicon.lists["doubts"]
    phrase = Phrase(lex.COMMA)
    phrases = [phrase]
    previous, previous_words = lex.COMMA, ""
    for found in match(lexicon, keys):
        code, start, end, words = found
        if lex.NUMBER <= code < 0 and phrase.head is None:  # the commonest case, and a plain one
            phrase.matches.append(found)
            previous = code
            continue
        if code <= lex.COMMA or (code == lex.NUMBER and phrase.head):
            if phrase.matches or code < lex.COMMA:
                phrase = _next_phrase(phrases, code if code <= lex.COMMA else lex.AND)
            if code <= lex.COMMA:
                phrase.joint += words
                previous = code
                continue
        if previous >= 0 and code < 0 and words in shapes and phrase.head:
            plain = _is_kind(table, phrase.head.food, shapes[words])
            code = lex.DESCRIPTOR if plain else lex.UNKNOWN
            found = (code, start, end, words)
        phrase.matches.append(found)
        if code >= 0:
            head = phrase.head
            if previous == lex.NEGATION:
                pass
            elif head and head.end >= start and extends(table, keys, phrase.foods, head, found):
                head.end = end
            else:
                phrase.head = Named(code, start, end, words, phrase.lifted, phrase.brings)
                phrase.foods.append(phrase.head)
                if words in doubts:
                    phrase.foods += implied(table, found, "doubts")
                phrase.misread = previous == lex.UNKNOWN and lexicon.is_typo(previous_words, words)
        elif code >= lex.NUMBER:
            pass
        elif code == lex.UNKNOWN:
            # The head word comes last, so "chicken foo" is not chicken, nor "cream of foo" cream.
            if previous >= 0:
                phrase.misread = True
            elif previous == lex.OF and phrases[-2].head:
                phrases[-2].misread = True
        elif code == lex.LIFT and previous == lex.NEGATION:  # "not nut-free" is a warning
            phrase.matches[-1] = (lex.UNKNOWN, start, end, words)
        elif code == lex.LIFT:
            lifted, brings = lexicon.lifts[words]
            phrase.lifted |= lifted
            phrase.brings |= brings
        elif code == lex.FREE and previous >= 0 and phrase.head:
            phrase.drop(phrase.head)
        elif code == lex.IMPLIED and previous != lex.NEGATION:
            phrase.foods += implied(table, found)
        previous, previous_words = code, words
    return phrases


def extends(table: FoodTable, keys: list[str], foods: list[Named], last: Named, new: Match) -> bool:
    """Whether a match only says more about the food that it touches, as in "penne pasta".

    If instead it takes over that food's last words, the food leaves `foods`: there is no canned
    chicken in "canned chicken broth".
    """
    kinds = table.ancestors(last.food)
    shared = table.lexicon.food(" ".join(keys[new[1] : last.end]))
    if new[0] in (last.food, shared, *kinds):
        return True
    rows = table.rows
    if (
        shared is not None
        and shared in kinds
        and not _facts(rows[last.food]) & ~_facts(rows[shared])
    ):
        foods.remove(last)
    return False


def _facts(row: Row) -> int:
    return row.sure | row.maybe


def implied(table: FoodTable, found: Match, section: str = "implies") -> list[Named]:
    """The foods behind a word such as "buttered"."""
    _, start, end, words = found
    names = table.lexicon.lists[section][words]
    foods = ((table.ids.get(name.lstrip("?")), name[0] != "?") for name in names)
    return [Named(food, start, end, words, sure=sure) for food, sure in foods if food is not None]


def _next_phrase(phrases: list[Phrase], joiner: int) -> Phrase:
    last = phrases[-1]
    if not last.matches and len(phrases) > 1 and last.joiner >= lex.OF:
        last.joiner = joiner  # ", or"
        return last
    phrase = Phrase(joiner)
    if joiner in (lex.COMMA, lex.AND) and not last.foods:
        phrase.lifted, phrase.brings = last.lifted, last.brings  # "vegan, gluten-free bread"
    phrases.append(phrase)
    return phrase


def lift(target: Phrase, remark: Phrase) -> None:
    """Apply a remark that is nothing but lifts to the food before it: "flour, gluten-free"."""
    if target.head and remark.matches and all(found[0] == lex.LIFT for found in remark.matches):
        target.head.lifted |= remark.lifted
        target.head.brings |= remark.brings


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
                before.matches[-1] = (food, *before.matches[-1][1:])
                return
    if phrase.joiner == lex.OR and not before.head and code in (lex.DESCRIPTOR, lex.PREPARATION):
        for cut in range(1, len(second)):  # "fresh or dried basil"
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
            before.matches[-1] = (lexicon.index[words], *before.matches[-1][1:])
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


def is_host(table: FoodTable, part: str, food: int) -> bool:
    """Whether a word such as "clove" or "rib" can name a part of this food."""
    return _is_kind(table, food, table.lexicon.lists["parts"][part])


def _is_kind(table: FoodTable, food: int, names: list[str]) -> bool:
    return any(table.names[kind] in names for kind in (food, *table.ancestors(food)))


def _drop_part(
    table: FoodTable, part: Named, phrase: Phrase, phrases: list[Phrase], outer: Sequence[Phrase]
) -> None:
    """Drop "cloves" from "2 cloves garlic" and "ribs" from "1 pepper, ribs removed"."""
    place = phrases.index(phrase)
    hosts = [named for named in phrase.foods if named is not part]
    if place + 1 < len(phrases) and phrases[place + 1].joiner == lex.OF:
        hosts += phrases[place + 1].foods
    in_remark = bool(outer) or any(p.joiner == lex.COMMA for p in phrases[1 : place + 1])
    prepared = any(p.matches[-1][0] == lex.PREPARATION for p in phrases[place:] if p.matches)
    listed = phrase.joiner in (lex.AND, lex.OR) or (
        phrase.joiner == lex.COMMA and len(phrase.matches) == 1 and not outer
    )
    harmless = part.words in table.lexicon.lists["harmless parts"]
    if harmless or not listed or (in_remark and prepared):
        hosts += (named for earlier in (*outer, *phrases[:place]) for named in earlier.foods)
    host = next((named for named in hosts if is_host(table, part.words, named.food)), None)
    if host:
        was_head = part is phrase.head
        phrase.drop(part)
        if was_head and host in phrase.foods:
            phrase.head = host
