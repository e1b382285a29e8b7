"""What the rest of the runtime needs to know about a language."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path

from recipebowl.errors import InputError

LANGUAGES = {"en": "english", "ko": "korean"}
_SCRIPTS = {"LATIN": "en", "HANGUL": "ko"}
_DATA = Path(__file__).parent.parent / "data"


@dataclass(frozen=True, slots=True)
class Grammar:
    """What rewriting a recipe needs of a language."""

    plural: Callable[[str], str]
    """The plural of a name. A name that is already plural stays as it is."""
    splice: Callable[[str, int, int, str], str]
    """Put a name in place of `text[start:end]`, and make articles and particles agree with it."""
    extend: Callable[[str, Sequence[tuple[int, int]], str], str]
    """Add a name to the end of a list in a text, given the start and end of each item."""
    line: Callable[[str, str], str]
    """An ingredient line from an amount, which may be empty, and a name."""
    add_step: Callable[[str], str]
    """A sentence that tells the cook to add the named food."""


@dataclass(frozen=True, slots=True)
class Language:
    """One language's rules. Its word lists and tables are the files in `data/<code>/`."""

    code: str
    split: Callable[[str], list[str]]
    """Cut text into tokens: words, numbers and marks, each a substring of the text, in order."""
    key: Callable[[str], str]
    """Reduce a token to the form under which it is looked up."""
    grammar: Grammar

    def data(self, name: str) -> Path:
        """The path of one of this language's data files."""
        return _DATA / self.code / name


@cache
def get_language(code: str) -> Language:
    """The language with this ISO 639-1 code."""
    if code not in LANGUAGES:
        raise InputError(f"The language {code!r} is not supported. Use {' or '.join(LANGUAGES)}.")
    language: Language = import_module(f"recipebowl.text.{LANGUAGES[code]}").LANGUAGE
    return language


def offsets(text: str, tokens: list[str]) -> list[int]:
    """Where in `text` each of its tokens starts."""
    starts, at = [], 0
    for token in tokens:
        at = text.index(token, at)
        starts.append(at)
        at += len(token)
    return starts


def language_of(text: str) -> str:
    """The code of the language whose script most of `text` is in, by bytes; English if none."""
    sizes = Counter({"en": 0})
    for letter, count in Counter(text).items():
        if code := _SCRIPTS.get(unicodedata.name(letter, "").partition(" ")[0]):
            sizes[code] += count * len(letter.encode())
    return sizes.most_common(1)[0][0]
