"""Every word and name that the reader knows, in one index of look-up keys."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, product

from recipebowl.errors import FormatError
from recipebowl.foods.facts import mask_of
from recipebowl.text.data_files import data_sections, split_list
from recipebowl.text.language import Language

# What the index holds for a word that is not a food. Foods have their ids, from 0 up.
PREPARATION, DESCRIPTOR, MEASURE, NUMBER = -1, -2, -3, -4
OPTIONAL, EQUIPMENT, NEGATION, FREE, LIFT, IMPLIED, UNKNOWN = -5, -6, -7, -8, -9, -10, -11
# From COMMA down, a word ends one phrase and starts the next.
COMMA, AND, OR, OF, ASIDE, EXAMPLE, EXTRA, COLON = -20, -21, -22, -23, -24, -25, -26, -27
CLAIMS = (LIFT, FREE, NEGATION)
_TELLING = (FREE, LIFT, IMPLIED)

_Lists = dict[str, dict[str, list[str]]]

_WORD_FILES = ("words.txt", "names.txt", "restrictions.txt", "pantry.txt")
_OPTIONAL_FILES = ("cultivars.txt",)
_CLASSES = {
    "preparations": PREPARATION,
    "descriptors": DESCRIPTOR,
    "styles": DESCRIPTOR,
    "bits": DESCRIPTOR,
    "stores": DESCRIPTOR,
    "measures": MEASURE,
    "numbers": NUMBER,
    "optional": OPTIONAL,
    "equipment": EQUIPMENT,
    "negations": NEGATION,
    "free": FREE,
    "lifts": LIFT,
    "implies": IMPLIED,
    "unsaid": UNKNOWN,
    "and": AND,
    "or": OR,
    "of": OF,
    "asides": ASIDE,
    "examples": EXAMPLE,
    "extras": EXTRA,
}
# The classes whose lists are needed after the index is made.
_KEPT = ("lifts", "implies", "styles", "bits", "negations", "free")
# The lists that a language may do without.
_OPTIONAL_LISTS = (
    *("styles", "bits", "kinds", "changes", "with", "in", "offers", "will do", "subjects", "links"),
    *("stand ins", "packs", "tasks", "kept", "states", "vague", "plurals", "purposes", "hedges"),
    *("another", "grades", "helpings", "far reaching", "far hedges", "articles", "everyday"),
    *("everyday grades", "sorts", "raw", "tools", "for", "from", "own", "called"),
    *("titles", "treated", "cultivars", "dish words", "bringing in"),
)
_MARKS = {",": COMMA, ";": COMMA, "&": AND, "+": AND, "/": OR, ":": COLON, "=": COLON}
SILENT = frozenset(["", *"-‐‑–—.*'‘’`´\"“”„®™©°º%#!?~_×″′·•…†‡<>|\\@$^⁄¢"])
"""Marks that carry no meaning in a name or an ingredient line."""


@dataclass(frozen=True)
class Lexicon:
    """`index` maps keys, joined by spaces, to a food's id or a class of word.

    `stems` holds the beginnings of its longer entries, true where descriptors may interrupt.
    `lists` holds the other sections of the word files, by the keys of their entries.
    """

    index: dict[str, int]
    stems: dict[str, bool]
    lists: _Lists = field(repr=False)

    def food(self, words: str) -> int | None:
        """The food with exactly this look-up key."""
        code = self.index.get(words, UNKNOWN)
        return code if code >= 0 else None

    def with_foods(self, foods: dict[str, int]) -> "Lexicon":
        """This lexicon with more look-up keys."""
        return Lexicon(self.index | foods, self.stems | _stems(foods), self.lists)

    @cached_property
    def lifts(self) -> dict[str, tuple[int, int]]:
        """For a word such as "vegan": the facts it lifts, and those a stand-in may bring."""
        return {
            words: (
                mask_of(fact for fact in facts if fact[0] != "?"),
                mask_of(fact[1:] for fact in facts if fact[0] == "?"),
            )
            for words, facts in self.lists["lifts"].items()
        }

    @cached_property
    def claim_keys(self) -> frozenset[str]:
        """The last word of each entry that says that something is absent."""
        claims = chain(self.lists["lifts"], self.lists["free"], self.lists["negations"])
        return frozenset(words.rpartition(" ")[2] for words in claims)

    @cached_property
    def hints(self) -> frozenset[str]:
        """The entries that may point to a food in a phrase that names none."""
        names = ("doubts", "grades", "everyday", "states", "styles", "with", "in")
        return frozenset(chain.from_iterable(self.lists[name] for name in names))

    @cached_property
    def openers(self) -> frozenset[str]:
        """The first word of each entry that names a food, qualifies one or hides one."""
        telling = {words for words, code in self.index.items() if code >= 0 or code in _TELLING}
        telling.update(self.lists["brands"])
        entries = (words.split() for words in self.index)
        return frozenset(
            parts[0]
            for parts in entries
            if " ".join(parts) in telling or not telling.isdisjoint(parts)
        )

    @cached_property
    def known_by(self) -> dict[str, list[int]]:
        """For each folded word, the foods that have it in any of their names."""
        foods: dict[str, dict[int, None]] = {}
        for words, code in self.index.items():
            for word in words.split() if code >= 0 else ():
                foods.setdefault(word, {})[code] = None
        return {word: list(each) for word, each in foods.items()}

    @cached_property
    def _before(self) -> dict[str, list[str]]:
        before: dict[str, list[str]] = {}
        for words, code in self.index.items():
            if code >= 0 and " " in words:
                first, rest = words.split(" ", 1)
                before.setdefault(rest, []).append(first)
        return before

    def is_typo(self, word: str, rest: str) -> bool:
        """Whether `word` is a slip for one that makes a longer name of `rest`: "penut butter"."""
        if rest not in self._before or len(word) < 3:
            return False
        from rapidfuzz import distance, process

        slips = 1 if len(word) < 7 else 2
        near = process.extractOne(
            word, self._before[rest], scorer=distance.OSA.distance, score_cutoff=slips
        )
        return near is not None


def both_claims(one: tuple[int, int], other: tuple[int, int]) -> tuple[int, int]:
    """The facts lifted and brought by two words: "vegan gluten-free bread" brings no milk."""
    ruled_out = (one[0] & ~one[1]) | (other[0] & ~other[1])
    return one[0] | other[0], (one[1] | other[1]) & ~ruled_out


def phrase_key(language: Language, text: str) -> str:
    """The look-up key of a name."""
    return " ".join(key for key in map(language.key, language.split(text)) if key not in SILENT)


def compile_lexicon(language: Language, names: Iterable[tuple[str, int]]) -> Lexicon:
    """Index the language's word lists together with each food's names."""
    lists = _read_lists(language)
    index = dict(_MARKS)
    for name, code in _CLASSES.items():
        index |= dict.fromkeys(lists[name] if name in _KEPT else lists.pop(name, ()), code)
    for name, food in names:
        if index.setdefault(phrase_key(language, name), food) != food:
            raise FormatError(f"The name {name!r} has two meanings. Keep one of them.")
    for words, foods in lists["readings"].items():
        if foods[0][0] != "?" and (main := index.get(phrase_key(language, foods[0]), UNKNOWN)) >= 0:
            index.setdefault(words, main)
    _add_spellings(language, index, lists)
    # A food's name or an everyday word wins over a brand that is spelt like it.
    lists["brands"] = {words: sold for words, sold in lists["brands"].items() if words not in index}
    index |= {words: DESCRIPTOR if sold else UNKNOWN for words, sold in lists["brands"].items()}
    return Lexicon(index, _stems(index), lists)


def _read_lists(language: Language) -> _Lists:
    lists: _Lists = {name: {} for name in _OPTIONAL_LISTS}
    paths = [*map(language.data, _WORD_FILES)]
    paths += (path for path in map(language.data, _OPTIONAL_FILES) if path.exists())
    sections = (data_sections(path).items() for path in paths)
    for name, lines in chain.from_iterable(sections):
        section = lists.setdefault(name, {})
        for line in lines:
            if name == "changes":  # a word may have several rules, which are kept as written
                entries, _, rule = line.partition("+")
                for entry in split_list(entries):
                    section.setdefault(phrase_key(language, entry), []).append(rule)
            else:
                entries, _, values = line.partition("=")
                for entry in split_list(entries):
                    key = phrase_key(language, entry)
                    # One name may be a sort of several foods: a Kent mango, a Kent pumpkin.
                    earlier = section.get(key, []) if name == "cultivars" else []
                    section[key] = earlier + split_list(values)
    return lists


def _add_spellings(language: Language, index: dict[str, int], lists: _Lists) -> None:
    """Add each other spelling of a food's name, with the readings that the name has."""
    readings = lists["readings"]
    spellings = {
        word: [word, *(phrase_key(language, other) for other in others)]
        for word, others in lists.pop("spellings").items()
    }
    for words, code in list(index.items()):
        parts = words.split()
        if code >= 0 and not spellings.keys().isdisjoint(parts):
            for spelling in map(" ".join, product(*(spellings.get(p, [p]) for p in parts))):
                if index.setdefault(spelling, code) == code and words in readings:
                    readings.setdefault(spelling, readings[words])


def _stems(index: dict[str, int]) -> dict[str, bool]:
    stems: dict[str, bool] = {}
    for words, code in index.items():
        parts = words.split()
        for end in range(1, len(parts)):
            stem = " ".join(parts[:end])
            stems[stem] = stems.get(stem, False) or (code >= 0 and not stem.isdigit())
    return stems
