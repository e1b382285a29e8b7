"""The one path from text to foods."""

from dataclasses import dataclass
from functools import lru_cache, partial

from recipebowl.foods import lexicon as lex
from recipebowl.foods.doubts import add_doubts, hedged_claim, mark_left_out
from recipebowl.foods.phrases import Named, Phrase, lift, needs_of, read_phrases
from recipebowl.foods.prose import named_in_prose
from recipebowl.foods.table import FoodTable
from recipebowl.text.language import offsets

LONGEST_LINE = 2000
"""A longer ingredient line, in characters, is not read: all of it counts as not understood."""

_CACHED_LINES = 1 << 16
_OPEN, _CLOSE, _DASHES = frozenset("([{（"), frozenset(")]}）"), frozenset("-–—")
_SPECIAL = lex.SILENT | _OPEN | _CLOSE
_OR_FIRST = [(lex.COMMA, False), (lex.OR, True)]

_Part = tuple[list[int], list[Phrase]]
"""The main text of a line, or one bracket: the token behind each key, and the phrases."""


@dataclass(frozen=True, slots=True)
class Mention:
    """A food named at `text[start:end]`, under the look-up key `words`.

    `lifted` is the mask of facts that a word such as "vegan" takes away, and `brings` of those
    that a stand-in may have instead. A mention is not `sure` when the words may mean another food.
    """

    food: int
    start: int
    end: int
    words: str
    lifted: int = 0
    brings: int = 0
    sure: bool = True


@dataclass(frozen=True, slots=True)
class Reading:
    """What an ingredient line says.

    `needs` has an entry for each food that the line calls for, with its alternatives, first choice
    first. `mentions` has every food that it names. `unread` holds the words not understood. A line
    without needs has its food-like words in `name`, unless it is a heading, equipment or blank.
    """

    needs: tuple[tuple[int, ...], ...] = ()
    mentions: tuple[Mention, ...] = ()
    optional: bool = False
    heading: bool = False
    unread: str = ""
    name: str = ""


class FoodReader:
    """Finds a table's foods in ingredient lines and in prose. Safe to share between threads."""

    def __init__(self, table: FoodTable) -> None:
        self.table = table
        self._read = lru_cache(maxsize=_CACHED_LINES)(partial(_read_line, table))

    def read(self, line: str) -> Reading:
        """Read one ingredient line."""
        if len(line) > LONGEST_LINE:
            return Reading(unread=f"{line[:40]}...", name=f"{line[:40]}...")
        return self._read(line)

    def scan(self, text: str) -> tuple[Mention, ...]:
        """The foods named in a title or a step."""
        tokens = self.table.language.split(text)
        found = named_in_prose(self.table, tokens)
        starts = offsets(text, tokens[: found[-1].end]) if found else []
        return tuple(_mention(named, tokens, starts, named.start, named.end - 1) for named in found)


def _mention(named: Named, tokens: list[str], starts: list[int], first: int, last: int) -> Mention:
    end = starts[last] + len(tokens[last])
    return Mention(
        named.food, starts[first], end, named.words, named.lifted, named.brings, named.sure
    )


def _read_line(table: FoodTable, line: str) -> Reading:
    tokens = table.language.split(line)
    starts = offsets(line, tokens)
    keys = list(map(table.language.key, tokens))
    outside, *brackets = _cut_brackets(line, keys, starts)
    main = read_phrases(table, [keys[at] for at in outside])
    parts = [(outside, main)]
    for places in brackets:
        bracket = read_phrases(table, [keys[at] for at in places], main)
        parts.append((places, bracket))
        # Before its food, as in "(vegan) butter", a bracket only offers a choice.
        head = main[0].head
        if len(bracket) == len(main) == 1 and head and places[:1] > [outside[head.start]]:
            lift(main[0], bracket[0])
    if brackets or len(main) > 1:
        if "%" in keys:
            _read_percentages(keys, parts)
        add_doubts(table, [phrase for _, phrases in parts for phrase in phrases])
        if len(main) > 1 and any(phrase.foods for phrase in main):
            mark_left_out(table, main)

    mentions = []
    unread = [tokens[at] for at in hedged_claim(table, keys) if keys[at] not in lex.SILENT]
    optional = extra = equipment = False
    for places, phrases in parts:
        for phrase in phrases:
            extra = extra or phrase.joiner == lex.EXTRA
            for named in phrase.foods:
                first, last = places[named.start], places[named.end - 1]
                mentions.append(_mention(named, tokens, starts, first, last))
            for code, start, end, _ in phrase.matches:
                if code == lex.UNKNOWN:
                    unread += (tokens[at] for at in places[start:end])
                elif code == lex.OPTIONAL:
                    optional = optional or not extra
                elif code == lex.EQUIPMENT:
                    equipment = True

    if _is_heading(table, [keys[at] for at in outside], main):
        return Reading((), tuple(mentions), optional, heading=True)
    if len(main) > 1 and main[1].joiner == lex.COLON and _is_equipment(main[0]):
        return Reading((), tuple(mentions), optional)
    needs = _needs(table, parts)
    if needs:
        return Reading(needs, tuple(mentions), optional, False, " ".join(unread))
    if not (unread or equipment or mentions):
        unread = [token for token in tokens if token[0].isalpha()]
    name = (_name(tokens, parts) or " ".join(unread)).lower() if unread else ""
    return Reading((), tuple(mentions), optional, False, " ".join(unread), name)


def _cut_brackets(line: str, keys: list[str], starts: list[int]) -> list[list[int]]:
    """The places of the keys that matter: those outside brackets, then those of each bracket."""
    if _SPECIAL.isdisjoint(keys):
        return [list(range(len(keys)))]
    parts: list[list[int]] = [[]]
    stack = [parts[0]]
    for at, key in enumerate(keys):
        if key not in _SPECIAL:
            stack[-1].append(at)
        elif key in _OPEN:
            parts.append([])
            stack.append(parts[-1])
        elif key in _CLOSE:
            if len(stack) > 1:
                stack.pop()
        elif key in _DASHES and line[starts[at] - 1 : starts[at] + 2] == f" {key} ":
            keys[at] = ","
            stack[-1].append(at)
    return parts


def _read_percentages(keys: list[str], parts: list[_Part]) -> None:
    """Make "2%" a descriptor, as "2 percent" is: it says which sort, and not how much."""
    for places, phrases in parts:
        for phrase in phrases:
            for at, (code, start, end, _) in enumerate(phrase.matches):
                if code == lex.NUMBER and keys[places[start] + 1 : places[start] + 2] == ["%"]:
                    phrase.matches[at] = (lex.DESCRIPTOR, start, end, "percent")


def _is_heading(table: FoodTable, keys: list[str], phrases: list[Phrase]) -> bool:
    if not keys or keys[0][0].isnumeric():
        return False
    if keys[-1] == ":":
        return True
    opens = " ".join(keys[:2]) in table.lexicon.lists["headings"]
    return opens and not any(
        phrase.joiner == lex.COLON or found[0] in (lex.NUMBER, lex.MEASURE)
        for phrase in phrases
        for found in phrase.matches
    )


def _is_equipment(label: Phrase) -> bool:
    return [found[0] for found in label.matches] == [lex.EQUIPMENT]


def _needs(table: FoodTable, parts: list[_Part]) -> tuple[tuple[int, ...], ...]:
    main = parts[0][1]
    needs = needs_of(table, main)
    for _, bracket in parts[1:]:
        if not needs and bracket[0].head:
            needs = needs_of(table, bracket)  # "Jeera (cumin seeds)"
        elif len(needs) == 1 and [(p.joiner, bool(p.matches)) for p in bracket[:2]] == _OR_FIRST:
            others = [food for need in needs_of(table, bracket)[:1] for food in need]
            needs = [list(dict.fromkeys((*needs[0], *others)))]  # "butter (or margarine)"
    return tuple(map(tuple, needs))


def _name(tokens: list[str], parts: list[_Part]) -> str:
    """The first phrase with an unknown word, without its amounts and descriptors."""
    for places, phrases in parts:
        for phrase in phrases:
            if any(found[0] == lex.UNKNOWN for found in phrase.matches):
                kept = (
                    places[at]
                    for code, start, end, _ in phrase.matches
                    if code >= 0 or code == lex.UNKNOWN
                    for at in range(start, end)
                )
                return " ".join(tokens[at] for at in dict.fromkeys(kept))
    return ""
