"""Nothing is dropped: a record's text that its recipe lacks goes to the recipe's notes.

No reader says what it passed over. The record is compared with the recipe, word by word, so the
rule also holds for fields and layouts that no reader has met.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum
from functools import lru_cache

from recipebowl.errors import FormatError
from recipebowl.formats import fields, labels, limits, records, sections
from recipebowl.formats.document import Draft
from recipebowl.formats.native import from_json, to_json
from recipebowl.recipe import Recipe


class _Kind(Enum):
    """What a field's name says about its value."""

    PHOTO = "a photo"
    METADATA = "nothing about the food in the dish"
    ECHO = "other fields' words over again"
    NUTRITION = "amounts of nutrients"
    KNOWN = "a part of the recipe"
    OTHER = "anything, and the name may be a food itself"


# Names in data sets whose words cannot be told apart once they are in one case.
_RUN_TOGETHER = ("authorid", "userid", "contributorid", "datepublished", "reviewcount")
_KINDS = {
    **dict.fromkeys(
        (
            *(*labels.TITLE, *labels.INGREDIENTS, *labels.STEPS, *labels.NOTES, *labels.FOOD),
            *(*labels.TOTAL_TIME, *labels.PREP_TIME, *labels.COOK_TIME, *labels.SERVINGS),
            *(*labels.YIELD, *labels.QUANTITY, *labels.UNIT, *labels.WRITTEN, *labels.GROUP),
            *(
                "value",
                "factor",
                "items",
                "amounts",
                "optional",
                "issection",
                "secondaryamount",
                "action",
            ),
            *("itemlistelement", "recipeingredientquantities", "components", "prep", "cook", ""),
        ),
        _Kind.KNOWN,
    ),
    **dict.fromkeys((*labels.NUTRITION, *labels.CALORIES, *labels.NUTRIENTS), _Kind.NUTRITION),
    **dict.fromkeys(
        ("display", "originaltext", "headline", "alternatename", "ner", "mainingredient", "shown"),
        _Kind.ECHO,
    ),
    **dict.fromkeys(
        (
            *labels.TAGS,
            *labels.URL,
            *labels.ORIGIN,
            *labels.RATING,
            *labels.FAVOURITE,
            *labels.ID,
            *_RUN_TOGETHER,
        ),
        _Kind.METADATA,
    ),
}
_PHOTO = re.compile(r"\b(?:image|img|photo|picture|thumbnail|thumb)s?\d*\b")
_METADATA = re.compile(
    r"\b(?:(?:u?u?id|ids|slug|hash|urls?|href|permalink|author|user|owner|sender|publisher|video"
    r"|created|updated?|modified|published|submitted|normalized|plural|abbreviation|aliases"
    r"|settings|count|version|licen[cs]e|copyright|language|locale|ratings?|reviews?|icon|colou?r"
    r"|assets|supermarket|shopping|households?|public|private|scale|statistic|score|markdown"
    r"|conversions|properties|format|template|share|shared|serving size|unit code)\b"
    r"|(?:type|context|identifier|label|order|position|index|partition|layout|draft|weight|date"
    r"|last made|made this|want to cook|in trash|is pinned|file|path|host|site name|cssclass(?:es)?"
    r"|is part of|main entity of page|potential action|is accessible for free|suitable for diet"
    r"|copyright holder|creator|contributor|full name)$(?<! weight)|^(?:date|n|num|unnamed) )"
)
_WORD = re.compile(r"[^\W\d_]+")
# Addresses, paths, file names, dates, ids, encoded data and template marks.
_NO_TEXT = re.compile(
    r"(?<!\S)(?:\w+://|www\.|data:)\S+|\w{1,9}://\S+|\]\([^()\n]{0,500}\)|\.\.?/(?:[\w -]{1,80}/)*"
    r"|(?<!\S)\S+\.(?:jpe?g|png|gif|webp|heic|svg|html?|pdf|mp4)\b|\d{4}-\d\d-\d\d\S*"
    r"|\b[\da-f-]{24,}\b|\b[\w+/=]{60,}|\{\{[^{}]{0,80}\}\}|\bPT?\d[\dYMWDTHS.]*\b"
    r"|^```\w*|^serving ?size\b.*",
    re.I,
)
_MARKDOWN_PHOTO = re.compile(r"!\[[^\[\]]{0,500}\](?:\([^()]{0,500}\))?|!\[\[[^\[\]]{0,500}\]\]")
_ONE_THING = re.compile(r"(?!.*\b(?:with|and|plus)\b)[^,;]*")
_CUT_SHORT = re.compile(r"\w{0,30}(?:\.\.\.|…)$")
_TAG = re.compile(r"</?[a-z][\w:-]*(?:\s[^<>]*|/)?>|<!--|-->", re.I)
_LABELS = re.compile(
    rf"\b(?:{sections.INGREDIENTS}|{sections.STEPS}|{sections.NOTES}|{sections.FACTS})\b", re.I
)
# Words that a reader turns into numbers or leaves out by design. None of them is a food.
_PLAIN = re.compile(
    rf"[a-z]|{sections.UNITS}|sm|md|lg|ea|fl|ts|tb|pt|qt|ga|cn|pk|pn|dr|ds|ct|bn|sl|cb|cg|dg"
    r"|min(?:ute)?[ns]?|mn|h(?:ou)?rs?|days?|sec(?:ond)?s?|stunden?|std|heures?|[분시간인]+|기준"
    r"|serv(?:e|ing)s?|portion(?:s|en)?|person(?:s|en|nes|as)?|people|makes|yields?|items?|mills"
    r"|small|medium|large|inch|dozen|about|approx|step|optional|section|none|recipe|list|cooking"
    r"|prep|cook|total|en|title|categories|amount|quantity|measure|mmmmm|an|and|as|for|in|it|of|or|plus|the|to|with"
)
_NUTRIENT = re.compile(
    r"k?cal\w*|kj|energy|(?:\w*saturated|trans|total)?(?:fat|carb|protein|sugar|fib[er]{2})\w*"
    r"|\w*saturate[ds]|trans|total|dietary|net|cholesterol|sodium|salt|potassium|calcium|iron"
    r"|vitamin|iu|mcg|per|size|servingsize|nutrition\w*|facts|daily|value|milligrams?"
)


@dataclass(frozen=True, slots=True)
class Kept:
    """A recipe with its record's unplaced text, the `names` of that, and whether it had photos."""

    recipe: Recipe
    names: tuple[str, ...]
    photos: bool


def keep(draft: Draft, recipe: Recipe) -> Kept:
    """The recipe made from a draft, with whatever else the draft's record says in its notes."""
    texts = list(_texts(draft.record, "", _Kind.KNOWN))
    photos = any(kind is _Kind.PHOTO for _, kind, _ in texts)
    missing = _missing([text for text in texts if text[1] is not _Kind.PHOTO], draft, recipe)
    if not missing:
        return Kept(recipe, (), photos)
    lines = (f"{label}: {line}" if label else line for label, line in missing)
    notes = "\n\n".join(filter(None, (recipe.notes, "\n".join(lines))))
    names = dict.fromkeys(label or f"“{line[:40]}”" for label, line in missing)
    return Kept(from_json(to_json(replace(recipe, notes=notes))), tuple(names), photos)


_Text = tuple[str, _Kind, str]
"""A label, its kind, and one line of the text under it."""


@lru_cache(maxsize=4096)
def _kind(name: object) -> _Kind:
    spoken = fields.spoken(name).lower()
    if known := _KINDS.get(fields.key(name)):
        return known
    if _PHOTO.search(spoken):
        return _Kind.PHOTO
    return _Kind.METADATA if _METADATA.search(spoken) else _Kind.OTHER


def _texts(value: object, label: str, kind: _Kind) -> Iterator[_Text]:
    """Every line of text in a value, however deep."""
    if isinstance(value, str) and value[:1] in "[c":
        with suppress(FormatError):
            value = records.unquoted(value)
    if isinstance(value, str):
        yield from _lines(value, label, kind)
    elif isinstance(value, (list, tuple)):
        for item in value:
            yield from _texts(item, label, kind)
    elif isinstance(value, Mapping):
        for name, item in value.items():
            if name == "name" and value.get("@type") == "HowToStep":  # often its first words
                yield label, _Kind.ECHO, _CUT_SHORT.sub("", fields.name_of(item))
            elif item:
                yield from _field(name, item, label, kind)
    elif kind is _Kind.OTHER and value:
        yield label, kind, "yes" if value is True else fields.tidy(str(value))


def _lines(text: str, label: str, kind: _Kind) -> Iterator[_Text]:
    for line in text.splitlines():
        if "![" in line or "<img" in line:
            yield label, _Kind.PHOTO, ""
        if len(line) < limits.LINE_CHARACTERS or " " in line:  # or else it is encoded data
            yield label, kind, line.strip()


def _field(name: object, value: object, label: str, outer: _Kind) -> Iterator[_Text]:
    kind = _kind(name)
    if kind is _Kind.PHOTO:
        if value != "character(0)":
            yield label, kind, ""
    elif kind is _Kind.OTHER and outer in (_Kind.KNOWN, _Kind.OTHER):
        own = fields.spoken(name)
        above = f"{label}, " if outer is _Kind.OTHER and label != own else ""
        yield from _texts(value, above + own, kind)
    elif kind is not _Kind.METADATA:
        inner = outer if outer is not _Kind.KNOWN else kind
        yield from _texts(value, label or fields.spoken(name), inner)


def _missing(texts: list[_Text], draft: Draft, recipe: Recipe) -> list[tuple[str, str]]:
    """The labels and lines that the recipe's own text does not account for."""
    placed = Counter(("", recipe.title, *recipe.ingredients, *recipe.steps))
    placed.update(recipe.notes.splitlines())
    rest = [
        (text, words)
        for text in texts
        if text[2] not in placed and (words := _said(text, draft.freeform))
    ]
    if not rest:
        return []
    unchanged = Counter(line for _, kind, line in texts if kind is not _Kind.ECHO)
    spare = _spare_words((placed - unchanged).elements(), recipe, rest)
    every_word: set[str] = set()
    missing: dict[tuple[str, ...], _Text | None] = {}
    # A word of the recipe accounts for one word of the record, and long lines choose first, so
    # that "coconut milk" does not pass for a dropped "milk".
    for text, words in sorted(rest, key=lambda pair: -len(pair[1])):
        if text[1] is _Kind.ECHO:
            every_word = every_word or set(_words(" ".join(placed)))
            if not every_word.issuperset(words):
                missing.setdefault(words, text)
        elif not missing.get(words, True) or _take(spare, words):
            missing[words] = None
        elif missing.get(words) is None:
            missing[words] = text
    lost = set(missing.values())
    return [(text[0], _shown(text[2])) for text in dict.fromkeys(texts) if text in lost]


def _spare_words(
    lines: Iterable[str], recipe: Recipe, rest: list[tuple[_Text, tuple[str, ...]]]
) -> Counter[str]:
    """The words of the recipe that are not simply a line of the record."""
    spare = Counter(_words(" ".join(lines)))
    # The check does not read `makes`, so "24 cookies" may stay there but not "24 peanut cookies".
    if len(made := _words(recipe.makes)) == 1 and _ONE_THING.fullmatch(recipe.makes):
        spare.update(made)
    if any(not label for (label, _, _), _ in rest):  # Typed text has no fields for these.
        spare.update(_words(" ".join((*recipe.tags, recipe.origin, recipe.url))))
    return spare


def _take(spare: Counter[str], words: tuple[str, ...]) -> bool:
    if not all(map(spare.get, words)):
        return False
    spare.subtract(set(words))
    return True


@lru_cache(maxsize=1024)
def _said(text: _Text, freeform: bool) -> tuple[str, ...]:
    """The words that could name a food. With none in the value, as in "Peanuts: 30 g", the name."""
    label, kind, line = text
    if kind is not _Kind.OTHER and not _WORD.search(line):
        return ()
    shown = _shown(line)
    bare = _NO_TEXT.sub(" ", shown)
    words = _words(bare)
    if kind is _Kind.NUTRITION:
        return tuple(word for word in words if not _NUTRIENT.fullmatch(word))
    if kind is _Kind.OTHER and freeform and bare == shown and words in ((), ("ye",)):
        return () if shown.lower() in ("false", "0", "") else _words(label)
    return () if words == ("ye",) else words


def _shown(line: str) -> str:
    """A line less its markup."""
    if "<" in line or "&" in line or "![" in line:
        line = _TAG.sub(" ", fields.plain(_MARKDOWN_PHOTO.sub("", line)))
    return fields.tidy(line)


def _words(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(_stem, _WORD.findall(text.casefold()))))


@lru_cache(maxsize=1 << 14)
def _stem(word: str) -> str:
    """A word less its plural, or nothing for a plain one."""
    if _PLAIN.fullmatch(word) or _LABELS.fullmatch(word):
        return ""
    return word.removesuffix("s")
