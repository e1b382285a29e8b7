"""Cutting an ingredient line into phrases, each about one food at most."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

from recipebowl.foods import lexicon as lex
from recipebowl.foods.matching import Match, match
from recipebowl.foods.table import FoodTable
from recipebowl.foods.table_file import Row

_LINE_START: Match = (lex.COMMA, 0, 0, "")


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

    @property
    def opener(self) -> str:
        """The last word of `joint`: "with" in "rice, with peas"."""
        return self.joint.rpartition(" ")[2]

    def mark(self, at: int, code: int) -> None:
        """Give one of the matches another class."""
        self.matches[at] = (code, *self.matches[at][1:])

    def name(self, at: int, food: int) -> None:
        """Make one of the matches a food, and the head."""
        self.mark(at, food)
        _, start, end, words = self.matches[at]
        self.head = Named(food, start, end, words, self.lifted, self.brings)
        self.foods.append(self.head)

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


@dataclass(slots=True)
class Part:
    """The main text of a line, or one bracket. `places` has the token behind each of the keys."""

    places: list[int]
    keys: list[str]
    phrases: list[Phrase]


def cut_phrases(table: FoodTable, keys: list[str]) -> list[Phrase]:
    """Cut keys at the joining words, and at an amount that follows a food."""
    phrase = Phrase(lex.COMMA)
    phrases = [phrase]
    previous = _LINE_START
    for found in match(table.lexicon, keys):
        code = found[0]
        if code >= 0:
            _add_food(table, keys, phrase, found, previous)
        elif code >= lex.NUMBER and phrase.head is None:  # the commonest case, and a plain one
            phrase.matches.append(found)
        elif code <= lex.COMMA:
            if phrase.matches or code < lex.COMMA:
                phrase = _next_phrase(phrases, code)
            phrase.joint = f"{phrase.joint} {found[3]}" if phrase.joint else found[3]
        elif code == lex.NUMBER:
            phrase = _next_phrase(phrases, lex.AND)
            phrase.matches.append(found)
        else:
            phrase.matches.append(found)
            if previous[0] >= 0 or code < lex.NUMBER:
                _apply_word(table, phrases, previous[0])
            elif phrase.head and _is_described(table, phrase, phrase.head):
                _read_shape(table, phrase, phrase.head)
        previous = found
    return phrases


def _add_food(
    table: FoodTable, keys: list[str], phrase: Phrase, found: Match, previous: Match
) -> None:
    code, start, end, words = found
    phrase.matches.append(found)
    head = phrase.head
    if previous[0] == lex.NEGATION:
        return
    if head and head.end >= start and extends(table, keys, phrase.foods, head, found):
        head.end = end
        return
    phrase.head = Named(code, start, end, words, phrase.lifted, phrase.brings)
    phrase.foods.append(phrase.head)
    if words in table.lexicon.lists["doubts"]:
        phrase.foods += implied(table, found, "doubts")
    phrase.misread = previous[0] == lex.UNKNOWN and table.lexicon.is_typo(previous[3], words)


def _apply_word(table: FoodTable, phrases: list[Phrase], previous: int) -> None:
    """Do what the latest word, which is no food, does to its phrase."""
    phrase, lexicon = phrases[-1], table.lexicon
    if previous >= 0 and phrase.head:
        _read_shape(table, phrase, phrase.head)
    found = phrase.matches[-1]
    code, words = found[0], found[3]
    if code == lex.UNKNOWN:
        # The head word comes last, so "chicken foo" is not chicken, nor "cream of foo" cream.
        if previous >= 0:
            phrase.misread = True
        elif previous == lex.OF and phrases[-2].head:
            phrases[-2].misread = True
    elif code == lex.LIFT and previous == lex.NEGATION:  # "not nut-free" is a warning
        phrase.mark(-1, lex.UNKNOWN)
    elif code == lex.LIFT:
        claim = (phrase.lifted, phrase.brings)
        phrase.lifted, phrase.brings = lex.both_claims(claim, lexicon.lifts[words])
    elif code == lex.FREE and previous >= 0 and phrase.head:
        phrase.drop(phrase.head)
    elif code == lex.IMPLIED and previous != lex.NEGATION:
        phrase.foods += implied(table, found)


def _is_described(table: FoodTable, phrase: Phrase, head: Named) -> bool:
    """Whether only a state or a style parts the last word from the food: "honey roasted mix"."""
    lists = table.lexicon.lists
    between = (found[3] for found in phrase.matches[:-1] if found[1] >= head.end)
    return all(word in lists["states"] or word in lists["styles"] for word in between)


def _read_shape(table: FoodTable, phrase: Phrase, head: Named) -> None:
    """Tell "chocolate bars", which are chocolate, from "fig bars", which are something else."""
    kinds = table.lexicon.lists["shapes"].get(phrase.matches[-1][3])
    if kinds is not None:
        phrase.mark(-1, lex.DESCRIPTOR if is_kind(table, head.food, kinds) else lex.UNKNOWN)


def is_kind(table: FoodTable, food: int, names: Container[str]) -> bool:
    """Whether a food is one of these, or a kind of one. "-name" makes an exception."""
    for kind in (food, *table.ancestors(food)):
        name = table.names[kind]
        if name in names:
            return True
        if f"-{name}" in names:
            return False
    return False


def is_host(table: FoodTable, part: str, food: int) -> bool:
    """Whether a word such as "clove" or "rib" can name a part of this food."""
    return is_kind(table, food, table.lexicon.lists["parts"][part])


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


def foods_named(table: FoodTable, names: Sequence[str]) -> list[tuple[int, bool]]:
    """The foods in a list from a word file, each with whether it is written without a "?"."""
    foods = ((table.ids.get(name.lstrip("?")), name[0] != "?") for name in names)
    return [(food, sure) for food, sure in foods if food is not None]


def implied(table: FoodTable, found: Match, section: str = "implies") -> list[Named]:
    """The foods behind a word such as "buttered"."""
    _, start, end, words = found
    foods = foods_named(table, table.lexicon.lists[section][words])
    return [Named(food, start, end, words, sure=sure) for food, sure in foods]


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
