"""What is in a line beside its words: links, HTML, ornaments and brackets."""

import re
import unicodedata

from recipebowl.foods import lexicon as lex

_OPEN, _CLOSE, _DASHES = frozenset("([{（"), frozenset(")]}）"), frozenset("-–—")
_SPECIAL = lex.SILENT | _OPEN | _CLOSE
_LINK = re.compile(r"(?:https?://|www\.)[^\s)\]>]+")
_TAG = r"</?(?:a|b|i|p|em|br|li|bdi|ref|sup|span|strong|nowiki)(?: \w+=[^<>]*| ?/?)>"
# An entity is taken with the rest of its word, so that "jalape&ntilde;os" stays one word.
_MARKUP = re.compile(rf"{_LINK.pattern}|{_TAG}|((?:&#?\w+;[^\W\d_]*)+)")
# The blocks of emoji that show foods, drinks, plants and animals.
_FOOD_PICTURE = re.compile(
    "[\u2615\U0001f32d-\U0001f37f\U0001f382\U0001f400-\U0001f43f\U0001f942-\U0001f943"
    "\U0001f950-\U0001f96f\U0001f980-\U0001f9ae\U0001f9c0-\U0001f9cb\U0001fab0-\U0001fadf]"
)


def without_markup(line: str) -> str:
    """The line without its links and HTML, but as long as before, so that offsets still hold."""
    if "<" in line or "&" in line or "://" in line or "www." in line:
        import html  # its table of entities is slow to load

        return _MARKUP.sub(lambda found: html.unescape(found[1] or "").ljust(len(found[0])), line)
    return line


def link_paths(line: str) -> list[str]:
    """What follows the site's name in each link."""
    return [link.split("//")[-1].partition("/")[2] for link in _LINK.findall(line)]


def is_ornament(key: str) -> bool:
    """True of a bullet, a currency sign or an emoji, unless it pictures a food."""
    return (
        len(key) == 1
        and not key.isascii()
        and unicodedata.category(key) in ("So", "Sc", "Sk", "Sm", "Mn", "Cf")
        and not _FOOD_PICTURE.match(key)
    )


def cut_brackets(line: str, keys: list[str], starts: list[int]) -> list[list[int]]:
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
