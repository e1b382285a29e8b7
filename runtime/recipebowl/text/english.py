"""The rules of English."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from recipebowl.text.language import Grammar, Language

_FRACTIONS = "¼-¾⅐-⅞"
_LETTER = rf"[^\W\d_{_FRACTIONS}]"
_WORD = rf"{_LETTER}+(?:[\u0300-\u036f]+{_LETTER}*|['’\u00ad\u200b]{_LETTER}+)*"
_TOKEN = re.compile(rf"{_WORD}|\d+(?:[.,]\d+)*(?:[/⁄]\d+)?|(?<![\w.])\.\d+|\S")
_UNSEEN = str.maketrans("", "", "'’\u00ad\u200b\u200c\u200d\u2060\ufeff")
_IRREGULAR = {
    **{"leaves": "leaf", "loaves": "loaf", "halves": "half", "calves": "calf", "feet": "foot"},
    **{f"{word}s": word for word in ("pie", "tie", "roe", "aloe", "sloe", "joe", "mousse")},
    **{f"{word}s": word for word in ("quiche", "brioche", "ganache", "ceviche", "brie")},
    **{f"{word}es": word[:-1] for word in ("octopus", "citrus", "cactus", "asparagus")},
    # These plurals are foods, and their singulars are not.
    **{word: word for word in ("greens", "bitters", "sprinkles", "sweets", "preserves")},
}
_PLURALS = {
    "leaf": "leaves",
    "half": "halves",
    "loaf": "loaves",
    "tomato": "tomatoes",
    "potato": "potatoes",
}
_PLURALS |= {"mango": "mangoes", "chili": "chilies", "octopus": "octopuses", "zucchini": "zucchini"}
_ARTICLE = re.compile(r"\b(an?) $", re.IGNORECASE)
_VERBS = [("is", "are"), ("has", "have")]
_VERBS += [(f"{verb}s", verb) for verb in ("begin", "start", "soften", "turn", "become")]
_VERB = re.compile(rf" ({'|'.join(verb for pair in _VERBS for verb in pair)})\b")
_MANY = re.compile("[^su]s$")
_LAST_JOINT = re.compile(r"(,?)\s+(?:and|&)\s+", re.IGNORECASE)


@lru_cache(maxsize=1 << 16)
def key(token: str) -> str:
    """Fold case, accents, apostrophes and plurals: "Jalapeños" and "jalapeno" share a key."""
    # Web pages decoded twice leave a stray letter before "®" and "™".
    word = token.rstrip("Ââ").casefold().translate(_UNSEEN)
    if not word.isascii():
        form: Literal["NFD", "NFKD"] = "NFKD" if word.isalpha() else "NFD"
        word = "".join(c for c in unicodedata.normalize(form, word) if not unicodedata.combining(c))
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) > 4 and word.endswith(("ie", "ies")):
        return word[: word.rindex("ie")] + "y"
    if len(word) < 4 or not word.endswith("s") or word.endswith("ss"):
        return word
    return word[:-2] if word.endswith(("oes", "ches", "shes", "sses", "xes")) else word[:-1]


def plural(name: str) -> str:
    """The plural of a name: "bay leaf" gives "bay leaves", and "leg of lamb" "legs of lamb"."""
    head, of, rest = name.partition(" of ")
    first, space, word = head.rpartition(" ")
    lower = word.lower()
    if lower in _PLURALS:
        word = word[0] + _PLURALS[lower][1:]
    elif lower.endswith(("ss", "sh", "ch", "x")):
        word += "es"
    elif re.search("[^aeiou]y$", lower):
        word = f"{word[:-1]}ies"
    elif not lower.endswith("s"):
        word += "s"
    return f"{first}{space}{word}{of}{rest}"


def splice(text: str, start: int, end: int, name: str) -> str:
    """Put `name` in place of `text[start:end]`, with its capitals, article and verb right."""
    name = _with_capitals(text, start, end, name)
    before, after = text[:start], text[end:]
    if name and (article := _ARTICLE.search(before)):
        ending = ("N" if text.isupper() else "n") if name[0].lower() in "aeiou" else ""
        before = f"{before[: article.start() + 1]}{ending} "
    was_many, many = bool(_MANY.search(text[start:end])), bool(_MANY.search(name))
    verb = _VERB.match(after)
    if verb and many != was_many and not re.search(r"\band (the )?$", before):
        after = f" {next(pair for pair in _VERBS if verb[1] in pair)[many]}{after[verb.end() :]}"
    return before + name + after


def _with_capitals(text: str, start: int, end: int, name: str) -> str:
    """`name` in capitals, as a title or as a sentence's opening, if `text[start:end]` is so."""
    before, old = text[:start], text[start:end]
    if old.isupper() and text.isupper() and len(old) > 2:
        return name.upper()
    if not old[:1].isupper():
        return name
    if _is_title(text) or re.match(" [A-Z]", text[end:]):
        return re.sub(r"(?<![\w'])(?!of |and )\w", lambda letter: letter[0].upper(), name)
    opens = not before.strip() or before.rstrip()[-1] in ".!?:"
    return name[:1].upper() + name[1:] if opens else name


def _is_title(text: str) -> bool:
    words = [word for word in text.split() if len(word) > 3 and word[0].isalpha()]
    capitals = sum(word[0].isupper() for word in words)
    return len(text.split()) > 1 and capitals > len(words) * 0.7 and text[-1] != "."


def extend(text: str, items: Sequence[tuple[int, int]], name: str) -> str:
    """Add `name` to a list: "a and b" gives "a, b and c", and "a, b, and c" keeps its commas."""
    start, end = items[-1]
    gap = items[-2][1] if len(items) > 1 else start
    if joint := _LAST_JOINT.search(text, gap, start):
        head = f"{text[: joint.start()]}, {text[joint.end() : end]}"
        return f"{head}{joint[1]} and {name}{text[end:]}"
    return f"{text[:end]}{',' if len(items) > 1 else ' and'} {name}{text[end:]}"


LANGUAGE = Language(
    "en",
    _TOKEN.findall,
    key,
    Grammar(
        plural,
        splice,
        extend,
        line=lambda amount, name: f"{amount} {name}".strip(),
        add_step=lambda name: f"Add the {name}.",
    ),
)
