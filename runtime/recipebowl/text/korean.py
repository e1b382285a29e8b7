"""The rules of Korean: cutting words from their particles, and choosing particles."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from recipebowl.text import english
from recipebowl.text.data_files import data_rows
from recipebowl.text.language import Grammar, Language, offsets
from recipebowl.text.units import get_units

# Each particle as it is spelt after a consonant, and after a vowel.
_PAIRS = (
    *(("을", "를"), ("이", "가"), ("과", "와"), ("은", "는")),
    *(("으로", "로"), ("이나", "나"), ("이랑", "랑")),
)
_PAIR_OF = {form: pair for pair in _PAIRS for form in pair}
PARTICLES = (
    *_PAIR_OF,
    "에서",
    "에는",
    "에",
    "의",
    "도",
    "만",
    "씩",
    "까지",
    "부터",
    "보다",
    "처럼",
)
# These end so few nouns and verbs that they are cut even from words that no list has.
_UNMISTAKABLE = frozenset(("을", "를", "은", "는", "과", "와", "으로", "에서", "에는", "에"))
_ENDINGS = frozenset(
    "아어여으은는을고다며면서지진질져기게도록준주줘줍낸내낼놓둔두가야요니시세습된될듯었았"
)
_COUNTERS = ("배", "가지")  # on a number, "times" and "kinds" rather than pear and eggplant
_NIEUN, _RIEUL, _BIEUP = 4, 8, 17
_LONGEST_WORD = 24

_HANGUL = "가-힣\u1100-\u11ff"
_PIECE = re.compile(rf"([{_HANGUL}]+)|[^{_HANGUL}]+")
_ASIDE = r"(?: ?\([^()]*\))?"
_FOLLOWING = re.compile(rf"{_ASIDE}({'|'.join(_PAIR_OF)})(?=[는도만서써]?(?![가-힣]))")
_AMOUNT = re.compile(r" ?[\d½⅓⅔¼¾][\d½⅓⅔¼¾./~]* ?([A-Za-z]+|[가-힣]+)")
_BEFORE_UNIT = re.compile(" (?=[A-Za-z가-힣]+$)")
_SOUNDS = dict.fromkeys("178l", "일") | dict.fromkeys("036gmn", "삼")


@dataclass(frozen=True, slots=True)
class _Dictionary:
    words: frozenset[str]
    names: frozenset[str]
    """The foods and units, which are one token however they are spaced."""
    verbs: dict[str, str]
    """The dictionary form behind each stem."""


@cache
def _dictionary() -> _Dictionary:
    def hangul(name: str) -> list[str]:
        # The meanings are sentences, whose words have their particles on.
        text = " ".join(data_rows(LANGUAGE.data(name))).partition("[meanings]")[0]
        return re.findall("[가-힣]+", text)

    verbs: dict[str, str] = {}
    for row in data_rows(LANGUAGE.data("verbs.txt")):
        regular, _, irregular = row.partition(" = ")
        for verb in regular.split(", "):
            verbs |= dict.fromkeys(filter(None, (*_stems(verb[:-1]), *irregular.split(", "))), verb)
    # The food table's file is only a word list here: nothing of its columns is read.
    names = frozenset(hangul("foods.txt") + hangul("units.txt"))
    words = names.union(PARTICLES, *map(hangul, ("words.txt", "names.txt", "restrictions.txt")))
    return _Dictionary(words, names, verbs)


def _final(syllable: str) -> int:
    """The number of a syllable's final consonant, or 0 if it ends in a vowel."""
    return (ord(syllable) - ord("가")) % 28


def _stems(stem: str) -> Iterator[str]:
    """How a regular verb begins in each of its forms: 다지, 다진, 다질, 다집, 다져."""
    yield stem
    head, final = stem[:-1], _final(stem[-1])
    bare = ord(stem[-1]) - final
    if final in (0, _RIEUL):
        yield from (head + chr(bare + added) for added in (_NIEUN, _RIEUL, _BIEUP))
    if stem[-1] == "하":
        yield f"{head}해"
    elif (jamo := unicodedata.normalize("NFD", stem[-1])).endswith("\u1175"):  # ㅣ becomes ㅕ
        yield head + unicodedata.normalize("NFC", f"{jamo[0]}\u1167")


def verb_of(word: str) -> str | None:
    """The kitchen verb of which this is a form: 볶는다 and 볶아준 give 볶다."""
    dictionary = _dictionary()
    if word in dictionary.names or word in PARTICLES:
        return None
    for cut in range(min(len(word), _LONGEST_WORD), 0, -1):
        if word[:cut] in dictionary.verbs and _ENDINGS.issuperset(word[cut:]):
            return dictionary.verbs[word[:cut]]
    return None


def agree(word: str, particle: str) -> str:
    """The spelling of a particle that suits the word before it: 마늘을, but 대추를."""
    if particle not in _PAIR_OF:
        return particle
    spoken = unicodedata.normalize("NFC", re.sub(r"\([^()]*\)$", "", word)).lower()
    last = next(filter(str.isalnum, reversed(spoken)), "아")
    # Digits and Latin letters are judged by a syllable that ends as they do when read out.
    final = _final(last if "가" <= last <= "힣" else _SOUNDS.get(last, "아"))
    after_consonant, after_vowel = _PAIR_OF[particle]
    return after_vowel if not final or (final, after_vowel) == (_RIEUL, "로") else after_consonant


@lru_cache(maxsize=1 << 16)
def _cut(word: str) -> tuple[str, ...]:
    """The parts of an unspaced word: 다진마늘을 gives 다진, 마늘 and 을."""
    composed = _composed(word)
    if composed != word:
        parts = tuple(unicodedata.normalize("NFD", part) for part in _cut(composed))
        return parts if "".join(parts) == word else (word,)
    known = _dictionary().words
    if word in known or len(word) > _LONGEST_WORD:
        return (word,)
    cuts = [(word[: -len(end)], end) for end in PARTICLES if word.endswith(end) and word != end]
    fitting = [(stem, particle) for stem, particle in cuts if agree(stem, particle) == particle]
    for stem, particle in cuts:
        if stem in known and (len(stem) > 1 or (stem, particle) in fitting):
            return stem, particle
    return _cut_unlisted(word, fitting)


def _cut_unlisted(word: str, fitting: list[tuple[str, str]]) -> tuple[str, ...]:
    """The parts of a word that no list has. `fitting` has each stem and particle that it may be."""
    if verb_of(word):
        return (word,)
    if word.endswith("반") and word[1:] and get_units(LANGUAGE).match([_cut(word[:-1])[-1]], 0):
        return (*_cut(word[:-1]), "반")  # 컵반 and 한컵반
    for stem, particle in ((word, ""), *fitting):
        if parts := _compound(stem):
            return (*parts, particle) if particle else parts
    for stem, particle in fitting:
        if particle in _UNMISTAKABLE and len(stem) > 1:
            return (*_around_known(stem), particle)
    return _around_known(word)


def _compound(word: str) -> tuple[str, ...]:
    """The fewest known words that make up all of `word`, or nothing.

    Almost any syllable is some word, so only one part may be that short, unless a number leads.
    """
    known = _dictionary().words
    allowed = 2 if word[0] in "한두세네반" and word[1:] in _dictionary().names else 1
    best: dict[tuple[int, int], tuple[str, ...]] = {(0, 0): ()}
    for end in range(1, len(word) + 1):
        for (start, singles), parts in list(best.items()):
            part = word[start:end]
            state = (end, singles + (len(part) == 1 and part != "것"))
            if part in known and part not in PARTICLES and state[1] <= allowed:
                best[state] = min(best.get(state, (*parts, part)), (*parts, part), key=len)
    return min((parts for (end, _), parts in best.items() if end == len(word)), key=len, default=())


def _around_known(word: str) -> tuple[str, ...]:
    """Cut the longest known words out of an unknown one, leaving no lone syllable."""
    known = _dictionary().words
    for size in range(len(word), 1, -1):
        for start in range(len(word) - size + 1):
            before, part, after = word[:start], word[start : start + size], word[start + size :]
            if part in known and len(before) != 1 and len(after) != 1:
                return (*_around_known(before), part, *_around_known(after))
    return (word,) if word else ()


def split(text: str) -> list[str]:
    """Cut text into words, particles, numbers and marks. A verb keeps its ending."""
    tokens: list[str] = []
    for piece in _PIECE.finditer(text):
        tokens += _cut(piece[0]) if piece[1] else english.LANGUAGE.split(piece[0])
    names, starts = _dictionary().names, offsets(text, tokens)
    joined, at = [], 0
    while at < len(tokens):
        ends = range(min(at + 3, len(tokens)), at + 1, -1)
        end = next((end for end in ends if _composed("".join(tokens[at:end])) in names), at + 1)
        if tokens[at].isdigit() and text.startswith(_COUNTERS, starts[at] + len(tokens[at])):
            end = at + 1 + (tokens[at + 1] in _COUNTERS)
        whole = text[starts[at] : starts[end - 1] + len(tokens[end - 1])]
        if not whole.isprintable() or not set(PARTICLES).isdisjoint(tokens[at:end]):
            whole, end = tokens[at], at + 1
        joined.append(whole)
        at = end
    return joined


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


@lru_cache(maxsize=1 << 16)
def key(token: str) -> str:
    """Fold spacing and a verb's endings, and read ㎖ as ml. The ① of "소스①" has no key."""
    if "①" <= token <= "⑳":
        return ""
    word = _composed(token).replace(" ", "")
    if "\u3380" <= word <= "\u33df":
        word = unicodedata.normalize("NFKC", word)
    return (verb_of(word) or word) if "가" <= word[:1] <= "힣" else english.key(word)


def splice(text: str, start: int, end: int, name: str) -> str:
    """Put `name` in place of `text[start:end]`, and make the particle after it agree."""
    rest = text[end:]
    if name and (found := _FOLLOWING.match(rest)):
        rest = rest[: found.start(1)] + agree(name, found[1]) + rest[found.end() :]
    return text[:start] + name + rest


def extend(text: str, items: Sequence[tuple[int, int]], name: str) -> str:
    """Add `name` to a list: "파, 마늘을" gives "파, 마늘, 대추를", and "파를" "파와 대추를"."""
    end = items[-1][1]
    if amount := _AMOUNT.match(text, end):
        unit = split(amount[1])[0]
        if get_units(LANGUAGE).match([unit], 0):
            end = amount.start(1) + len(unit)
    if aside := re.match(_ASIDE, text[end:]):
        end += aside.end()
    joint = "," if len(items) > 1 else agree(text[:end], "와")
    return splice(text, end, end, f"{joint} {name}")


def line(amount: str, name: str) -> str:
    """An ingredient line. The amount comes last, with its unit written onto the number."""
    return f"{name} {_BEFORE_UNIT.sub('', amount)}".strip()


LANGUAGE = Language(
    "ko",
    split,
    key,
    Grammar(
        plural=lambda name: name,
        splice=splice,
        extend=extend,
        line=line,
        add_step=lambda name: f"{name}{agree(name, '를')} 넣는다.",
    ),
)
