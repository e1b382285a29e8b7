"""The one path from text to foods."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from recipebowl.foods import lexicon as lex
from recipebowl.foods.brands import read_brands
from recipebowl.foods.doubts import add_doubts, hedged_claim, mark_left_out, may_hint
from recipebowl.foods.further import Further, other_readings, settle_names
from recipebowl.foods.joining import complete_names, lift, read_phrases
from recipebowl.foods.markup import cut_brackets, is_ornament, link_paths, without_markup
from recipebowl.foods.needs import calls_for_equipment, needs_of
from recipebowl.foods.phrases import Named, Part, Phrase
from recipebowl.foods.prose import named_in_prose
from recipebowl.foods.remarks import clear_remarks
from recipebowl.foods.strange import StrangeWords
from recipebowl.foods.table import FoodTable
from recipebowl.foods.varieties import Varieties
from recipebowl.text.language import offsets

LONGEST_LINE = 2000
"""A longer ingredient line, in characters, is not read: all of it counts as not understood."""

_CACHED_LINES = 1 << 16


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


class Reading(NamedTuple):
    """What an ingredient line says.

    `needs` has an entry for each food that the line calls for, with its alternatives, first choice
    first. `mentions` has every food that it names. `unread` holds the words not understood. A line
    without needs has its food-like words in `name`, unless it is a heading, equipment or blank.
    `further` has what else its words can mean or may hold, which only the check looks at. If
    the line is `bounded`, that includes all that its unread words can mean.
    """

    needs: tuple[tuple[int, ...], ...] = ()
    mentions: tuple[Mention, ...] = ()
    optional: bool = False
    heading: bool = False
    unread: str = ""
    name: str = ""
    further: tuple[Further, ...] = ()
    bounded: bool = False


class FoodReader:
    """Finds a table's foods in ingredient lines and in prose. Safe to share between threads."""

    def __init__(self, table: FoodTable) -> None:
        self.table = table
        self._read = lru_cache(maxsize=_CACHED_LINES)(_LineReader(table).read)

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


@dataclass(slots=True)
class _Line:
    """A line being read: its tokens, where each starts, and their look-up keys."""

    text: str
    tokens: list[str]
    starts: list[int]
    keys: list[str]
    parts: list[Part]

    def quote(self, part: Part, start: int, end: int) -> str:
        first, last = part.places[start], part.places[end - 1]
        return self.text[self.starts[first] : self.starts[last] + len(self.tokens[last])]

    def words(self, wanted: int) -> list[str]:
        """The words of one class, as written."""
        return [
            self.tokens[at]
            for part in self.parts
            for phrase in part.phrases
            for code, start, end, _ in phrase.matches
            if code == wanted
            for at in part.places[start:end]
        ]


class _LineReader:
    """Most lines are plain, so a rule runs only if a glance at the words shows it may apply."""

    def __init__(self, table: FoodTable) -> None:
        self.table = table
        self._strange = StrangeWords(table)

    @cached_property
    def _varieties(self) -> Varieties:
        return Varieties(self.table)

    @cached_property
    def _unsettled(self) -> frozenset[str]:
        lists = self.table.lexicon.lists
        return frozenset((*lists["readings"], *lists["plurals"], *lists["brands"]))

    def read(self, written: str) -> Reading:
        table = self.table
        line = _cut(table, without_markup(written))
        parts, main = line.parts, line.parts[0].phrases
        phrases = main if len(parts) == 1 else [p for part in parts for p in part.phrases]
        codes, unsettled = self._glance(phrases)
        further = self._further(line, phrases, unsettled)
        if line.text is not written:
            further += _in_links(table, written)
        heading = _is_heading(table, parts[0].keys, main)
        if lex.UNKNOWN in codes:
            clear_remarks(table, line.tokens, parts, heading)
            complete_names(table, phrases)
        if len(phrases) > 1 and ("%" in line.keys or may_hint(table, phrases)):
            _add_unsaid(table, line, phrases, heading)
            unsettled = True
        if unsettled:  # those rules may have marked a word as unknown
            codes.add(lex.UNKNOWN)
        reading = _reading(table, line, codes, heading, tuple(further))
        if not reading.unread or heading or hedged_claim(table, line.keys):
            return reading
        meant = self._as_strange(line, reading.needs[0][0] if reading.needs else None)
        if meant is None:
            return reading
        return reading._replace(further=(*reading.further, *meant), bounded=True)

    def _as_strange(self, line: _Line, main: int | None) -> list[Further] | None:
        """What the unknown words may stand for, if their places tell."""
        further: list[Further] | None = None
        for words, foods in self._strange.foods(line.tokens, line.parts):
            if foods is None:
                return None
            further = [*(further or ()), *(Further(food, words, main) for food in foods)]
        return further

    def _further(self, line: _Line, phrases: list[Phrase], unsettled: bool) -> list[Further]:
        table = self.table
        further: list[Further] = []
        if unsettled:
            further += read_brands(table, line.parts, line.quote)
            settle_names(table, line.tokens, line.parts)
            further += other_readings(table, line.parts, line.quote)
        if self._varieties.may_apply(line.keys, phrases):
            further += self._varieties.doubts(line.parts, line.quote)
        return further

    def _glance(self, phrases: list[Phrase]) -> tuple[set[int], bool]:
        """The classes of a line's words, and whether any may be a brand or mean several foods."""
        codes: set[int] = set()
        unsettled, entries = False, self._unsettled
        for phrase in phrases:
            for code, start, end, words in phrase.matches:
                codes.add(code)
                # Words passed over inside a name may be a brand: "can Heinz tomato".
                if words in entries or (end - start > 2 and end - start > words.count(" ") + 1):
                    unsettled = True
        return codes, unsettled


def _cut(table: FoodTable, text: str) -> _Line:
    tokens = table.language.split(text)
    starts = offsets(text, tokens)
    keys = list(map(table.language.key, tokens))
    if not text.isascii():
        keys = ["" if is_ornament(key) else key for key in keys]
    parts = _read_parts(table, keys, cut_brackets(text, keys, starts))
    return _Line(text, tokens, starts, keys, parts)


def _in_links(table: FoodTable, line: str) -> list[Further]:
    """The foods in a link's address, which may say what the line does not: ".../peanut-sauce"."""
    found = (named_in_prose(table, table.language.split(path)) for path in link_paths(line))
    return [Further(n.food, "the linked recipe", lifted=n.lifted) for each in found for n in each]


def _read_parts(table: FoodTable, keys: list[str], places: list[list[int]]) -> list[Part]:
    """The main text of a line, then each of its brackets."""
    outside = keys if len(places[0]) == len(keys) else [keys[at] for at in places[0]]
    main = read_phrases(table, outside)
    parts = [Part(places[0], outside, main)]
    for bracket in places[1:]:
        inside = [keys[at] for at in bracket]
        phrases = read_phrases(table, inside, main)
        parts.append(Part(bracket, inside, phrases))
        # Before its food, as in "(vegan) butter", a bracket only offers a choice.
        head = main[0].head
        if len(phrases) == len(main) == 1 and head and bracket[:1] > [places[0][head.start]]:
            lift(main[0], phrases[0])
    return parts


def _reading(
    table: FoodTable, line: _Line, codes: set[int], heading: bool, further: tuple[Further, ...]
) -> Reading:
    """`codes` has every class of word that the line may have."""
    tokens, parts, main = line.tokens, line.parts, line.parts[0].phrases
    found: list[Mention] = []
    for part in parts:
        for phrase in part.phrases:
            for named in phrase.foods:
                first, last = part.places[named.start], part.places[named.end - 1]
                found.append(_mention(named, tokens, line.starts, first, last))
    mentions = tuple(found)
    unread = line.words(lex.UNKNOWN) if lex.UNKNOWN in codes else []
    if hedged := hedged_claim(table, line.keys):
        unread[:0] = (tokens[at] for at in hedged if line.keys[at] not in lex.SILENT)
    optional = lex.OPTIONAL in codes and _is_optional(table, parts)
    if heading:
        return Reading((), mentions, optional, True, " ".join(unread), "", further)
    if len(main) > 1 and main[1].joiner == lex.COLON and _is_equipment(main[0]):
        return Reading((), mentions, optional)
    needs, name = needs_of(table, parts), ""
    if not needs:
        equipment = lex.EQUIPMENT in codes and calls_for_equipment(table, parts)
        unread, name = _without_a_need(line, unread, bool(mentions) or equipment)
    return Reading(needs, mentions, optional, False, " ".join(unread), name, further)


def _without_a_need(line: _Line, unread: list[str], names_something: bool) -> tuple[list[str], str]:
    """The unread words of a line that calls for no food, and its food-like words."""
    if not (unread or names_something):
        unread = [token for token in line.tokens if token[0].isalpha()]
    return unread, (_name(line.tokens, line.parts) or " ".join(unread)).lower() if unread else ""


def _add_unsaid(table: FoodTable, line: _Line, phrases: list[Phrase], heading: bool) -> None:
    """Add the foods that a line of several phrases hints at, and mark those that it leaves out."""
    if "%" in line.keys:
        _read_percentages(line.keys, line.parts)
    add_doubts(table, phrases)
    main = line.parts[0].phrases
    if not heading and any(phrase.foods for phrase in main):
        mark_left_out(table, main, phrases)


def _is_optional(table: FoodTable, parts: list[Part]) -> bool:
    """Whether the food is optional, unlike in "plus more if desired" or "toasting optional"."""
    for part in parts:
        for phrase in part.phrases:
            if phrase.joiner == lex.EXTRA:
                return False
            if any(found[0] == lex.OPTIONAL for found in phrase.matches) and (
                phrase.head or phrase.matches[0][3] not in table.lexicon.lists["tasks"]
            ):
                return True
    return False


def _read_percentages(keys: list[str], parts: list[Part]) -> None:
    """Make "2%" a descriptor, as "2 percent" is: it says which sort, and not how much."""
    for part in parts:
        for phrase in part.phrases:
            for at, (code, start, end, _) in enumerate(phrase.matches):
                if code == lex.NUMBER and keys[part.places[start] + 1 :][:1] == ["%"]:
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


def _name(tokens: list[str], parts: list[Part]) -> str:
    """The first phrase with an unknown word, without its amounts and descriptors."""
    for part in parts:
        for phrase in part.phrases:
            if any(found[0] == lex.UNKNOWN for found in phrase.matches):
                kept = (
                    part.places[at]
                    for code, start, end, _ in phrase.matches
                    if code >= 0 or code == lex.UNKNOWN
                    for at in range(start, end)
                )
                return " ".join(tokens[at] for at in dict.fromkeys(kept))
    return ""
