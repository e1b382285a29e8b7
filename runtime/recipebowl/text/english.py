"""The rules of English."""

import re
import unicodedata
from functools import lru_cache

from recipebowl.text.language import Language

_FRACTIONS = "¼-¾⅐-⅞"
_LETTER = rf"(?:[^\W\d_{_FRACTIONS}]|[\u0300-\u036f])"
_TOKEN = re.compile(
    rf"{_LETTER}+(?:['’]{_LETTER}+)*|\d+(?:[.,]\d+)*(?:[/⁄]\d+)?|(?<![\w.])\.\d+|\S"
)
_IRREGULAR = {"leaves": "leaf", "loaves": "loaf", "halves": "half", "calves": "calf"}


@lru_cache(maxsize=1 << 16)
def key(token: str) -> str:
    """Fold case, accents, apostrophes and plurals: "Jalapeños" and "jalapeno" share a key."""
    word = token.casefold().replace("’", "").replace("'", "")
    if not word.isascii():
        word = "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))
    if len(word) < 4 or not word.endswith("s") or word.endswith("ss"):
        return word
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("oes", "ches", "shes", "sses", "xes")) else word[:-1]


LANGUAGE = Language("en", _TOKEN.findall, key)
