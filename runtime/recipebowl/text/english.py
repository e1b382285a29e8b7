"""The rules of English."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal

from recipebowl.text.language import Language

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


LANGUAGE = Language("en", _TOKEN.findall, key)
