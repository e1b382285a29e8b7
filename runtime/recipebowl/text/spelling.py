"""Writing numbers, and the English nouns that agree with them."""

import re
from fractions import Fraction

from recipebowl.text.language import Language
from recipebowl.text.units import Unit

METRIC = frozenset(("mg", "g", "kg", "ml", "cl", "dl", "l", "mm", "cm"))
GLYPHS = {"1/2": "½", "1/3": "⅓", "2/3": "⅔", "1/4": "¼", "3/4": "¾"}
GLYPHS |= {"1/8": "⅛", "3/8": "⅜", "5/8": "⅝", "7/8": "⅞"}

_SINGULARS = {"leaves": "leaf", "loaves": "loaf", "halves": "half", "lbs": "lb"}
_SINGULARS |= {"chilies": "chili", "chillies": "chilli"}
_SINGULARS |= {f"{w}s": w for w in ("cookie", "brownie", "veggie", "pie", "brioche", "quiche")}
_UNCHANGING = re.compile(
    r".*(fish|ss|us|ed|ing)|shrimp|squid|salmon|trout|cod|mackerel|bream|haddock|halibut|sole|tuna"
    r"|garlic|ginger|celery|broccoli|spinach|corn|sweetcorn|lemongrass|anise|okra|choy|choi|fennel"
    r"|rhubarb|kale|cinnamon|bacon|bread|cheese|mozzarella|tofu|nori|juice|zest|zucchini|biscotti"
    r"|parsley|cilantro|coriander|basil|mint|thyme|rosemary|sage|dill|greens|bitters|each"
)
_COUNTED = frozenset(("glass", "wing", "ring", "dumpling", "seed", "pudding"))
_ABBREVIATION = re.compile(r"[^aeiou]+|oz|floz|gal|env|teasp|in")


def write_number(value: Fraction, unit: Unit | None = None, decimal: bool = False) -> str:
    """A number, exactly: "1 1/2", or "1.5" if it is metric or `decimal` and the digits end."""
    if value.denominator == 1:
        return str(value)
    # Before a small unit or none, three decimals would be read as thousands.
    places = 3 if unit and unit.factor and unit.factor > 1 else 2
    digits = value * 10**places
    if digits.denominator == 1 and (decimal or (unit and unit.name in METRIC)):
        whole, rest = divmod(int(digits), 10**places)
        return f"{whole}.{rest:0{places}}".rstrip("0")
    return f"{int(value)} {value % 1}" if value > 1 else str(value)


def inflect(language: Language, noun: str, plural: bool) -> str:
    """A noun, or a name that ends in one, in the plural or singular. It names the same food."""
    if phrase := re.fullmatch(r"(.+?)( (?:of|in|on|de) .+)", noun):  # "legs of lamb"
        return inflect(language, phrase[1], plural) + phrase[2]
    found = re.search(r"[A-Za-zÀ-ÿ]{2,}$", noun)
    if not found:
        return noun
    written, word = found[0], found[0].lower()
    if _UNCHANGING.fullmatch(word) and word not in _COUNTED:
        return noun
    changed = language.grammar.plural(word) if plural else _singular(word)
    if word not in _SINGULARS and language.key(changed) != language.key(word):
        return noun
    changed = changed.upper() if written.isupper() else written[0] + changed[1:]
    return noun[: found.start()] + changed


def inflect_unit(language: Language, written: str, plural: bool) -> str:
    """A unit as written, in the plural or singular. Abbreviations take no plural."""
    if plural and _ABBREVIATION.fullmatch(written.lower().split()[-1]):
        return written
    return inflect(language, written, plural)


def _singular(word: str) -> str:
    if word in _SINGULARS or not word.endswith("s") or word.endswith("ss"):
        return _SINGULARS.get(word, word)
    if word.endswith("ies"):
        return f"{word[:-3]}y"
    return word[:-2] if word.endswith(("oes", "ches", "shes", "sses", "xes")) else word[:-1]
