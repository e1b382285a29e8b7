"""The one path from text to foods."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from recipebowl.foods import lexicon as lex
from recipebowl.foods.brands import read_brands
from recipebowl.foods.doubts import add_doubts, hedged_claim, mark_left_out
from recipebowl.foods.further import Further, other_readings, settle_names
from recipebowl.foods.joining import lift, read_phrases
from recipebowl.foods.markup import cut_brackets, is_ornament, link_paths, without_markup
from recipebowl.foods.needs import needs_of
from recipebowl.foods.phrases import Named, Part, Phrase
from recipebowl.foods.prose import named_in_prose
from recipebowl.foods.remarks import clear_remarks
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


@dataclass(frozen=True, slots=True)
class Reading:
    """What an ingredient line says.

    `needs` has an entry for each food that the line calls for, with its alternatives, first choice
    first. `mentions` has every food that it names. `unread` holds the words not understood. A line
    without needs has its food-like words in `name`, unless it is a heading, equipment or blank.
    `further` has what else its words can mean or may hold, which only the check looks at.
    """

    needs: tuple[tuple[int, ...], ...] = ()
    mentions: tuple[Mention, ...] = ()
    optional: bool = False
    heading: bool = False
    unread: str = ""
    name: str = ""
    further: tuple[Further, ...] = ()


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


class _LineReader:
    def __init__(self, table: FoodTable) -> None:
        self.table = table

    @cached_property
    def varieties(self) -> Varieties:
        return Varieties(self.table)

    @cached_property
    def careful(self) -> frozenset[str]:
        """The entries that do not simply mean what the index says."""
        lists = self.table.lexicon.lists
        return frozenset((*lists["brands"], *lists["readings"], *lists["plurals"]))

    def read(self, line: str) -> Reading:
        table = self.table
        text = without_markup(line)
        tokens = table.language.split(text)
        starts = offsets(text, tokens)
        keys = list(map(table.language.key, tokens))
        if not text.isascii():
            keys = ["" if is_ornament(key) else key for key in keys]
        parts = _read_parts(table, keys, cut_brackets(text, keys, starts))

        def quote(part: Part, start: int, end: int) -> str:
            last = part.places[end - 1]
            return text[starts[part.places[start]] : starts[last] + len(tokens[last])]

        further: list[Further] = []
        entries = {found[3] for part in parts for p in part.phrases for found in p.matches}
        if not self.careful.isdisjoint(entries):
            settle_names(table, tokens, parts)
            further += read_brands(table, parts, quote)
            further += other_readings(table, parts, quote)
        if _may_name_a_variety(self.varieties, keys, parts):
            further += self.varieties.doubts(parts, quote)
        if text is not line:
            further += _in_links(table, line)
        return _reading(table, tokens, starts, keys, parts, tuple(further))


def _in_links(table: FoodTable, line: str) -> list[Further]:
    """The foods in a link's address, which may say what the line does not: ".../peanut-sauce"."""
    found = (named_in_prose(table, table.language.split(path)) for path in link_paths(line))
    return [Further(n.food, "the linked recipe", lifted=n.lifted) for each in found for n in each]


def _read_parts(table: FoodTable, keys: list[str], places: list[list[int]]) -> list[Part]:
    """The main text of a line, then each of its brackets."""
    outside = [keys[at] for at in places[0]]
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


def _may_name_a_variety(varieties: Varieties, keys: list[str], parts: list[Part]) -> bool:
    if not varieties.cues.isdisjoint(keys):
        return True
    return any(len(phrase.foods) > 1 for part in parts for phrase in part.phrases)


def _reading(
    table: FoodTable,
    tokens: list[str],
    starts: list[int],
    keys: list[str],
    parts: list[Part],
    further: tuple[Further, ...],
) -> Reading:
    main = parts[0].phrases
    heading = _is_heading(table, parts[0].keys, main)
    unread = _with_code(lex.UNKNOWN, tokens, parts)
    if unread:
        clear_remarks(table, tokens, parts, heading)
    if len(parts) > 1 or len(main) > 1:
        _add_unsaid(table, keys, parts, heading)
    if unread or len(parts) > 1 or len(main) > 1:
        unread = _with_code(lex.UNKNOWN, tokens, parts)
    unread[:0] = (tokens[at] for at in hedged_claim(table, keys) if keys[at] not in lex.SILENT)
    mentions = tuple(
        [
            _mention(named, tokens, starts, part.places[named.start], part.places[named.end - 1])
            for part in parts
            for phrase in part.phrases
            for named in phrase.foods
        ]
    )
    optional = _is_optional(parts)
    if heading:
        return Reading((), mentions, optional, True, " ".join(unread), "", further)
    if len(main) > 1 and main[1].joiner == lex.COLON and _is_equipment(main[0]):
        return Reading((), mentions, optional)
    needs, name = needs_of(table, parts), ""
    if not needs:
        if not (unread or mentions or _with_code(lex.EQUIPMENT, tokens, parts)):
            unread = [token for token in tokens if token[0].isalpha()]
        name = (_name(tokens, parts) or " ".join(unread)).lower() if unread else ""
    return Reading(needs, mentions, optional, False, " ".join(unread), name, further)


def _add_unsaid(table: FoodTable, keys: list[str], parts: list[Part], heading: bool) -> None:
    """Add the foods that a line of several phrases hints at, and mark those that it leaves out."""
    if "%" in keys:
        _read_percentages(keys, parts)
    phrases = [phrase for part in parts for phrase in part.phrases]
    add_doubts(table, phrases)
    if not heading and any(phrase.foods for phrase in parts[0].phrases):
        mark_left_out(table, parts[0].phrases, phrases)


def _with_code(wanted: int, tokens: list[str], parts: list[Part]) -> list[str]:
    """The words of one class, as written."""
    return [
        tokens[at]
        for part in parts
        for phrase in part.phrases
        for code, start, end, _ in phrase.matches
        if code == wanted
        for at in part.places[start:end]
    ]


def _is_optional(parts: list[Part]) -> bool:
    """Whether the line is optional, and not only the extra in "plus more if desired"."""
    for part in parts:
        for phrase in part.phrases:
            if phrase.joiner == lex.EXTRA:
                return False
            for found in phrase.matches:
                if found[0] == lex.OPTIONAL:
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
