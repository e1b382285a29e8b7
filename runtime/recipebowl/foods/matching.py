"""Finding known names and words in a run of look-up keys."""

from collections.abc import Iterable
from itertools import compress

from recipebowl.foods.lexicon import DESCRIPTOR, MEASURE, NUMBER, OF, PREPARATION, UNKNOWN, Lexicon

Match = tuple[int, int, int, str]
"""A food's id or a class of word, its first key, the key after its last, and its index entry."""

_MOST_SKIPPED = 6


def match(lexicon: Lexicon, keys: list[str], prose: bool = False) -> list[Match]:
    """The longest entry from each key on, unless an earlier one already covers it.

    Entries may overlap: "brown rice vinegar" gives brown rice and then rice vinegar, so that the
    last one is the head and no food is hidden. In `prose`, a name has no gaps, and words that
    cannot bear on a food are left out.
    """
    lookup, stems = lexicon.index.get, lexicon.stems
    matches: list[Match] = []
    reach = 0
    starts: Iterable[tuple[int, str]] = enumerate(keys)
    most_skipped = 0 if prose else _MOST_SKIPPED
    last = len(keys) - 1
    if prose:
        starts = compress(starts, map(lexicon.openers.__contains__, keys))
    for start, key in starts:
        if (
            key in stems
            and start < last
            and (longer := _longer(lexicon, keys, start, most_skipped))
        ):
            if longer[2] > reach:
                reach = longer[2]
                matches.append(longer)
        elif start >= reach:
            code = lookup(key)
            if code is None:
                code = NUMBER if key[-1].isnumeric() and not key.isalpha() else UNKNOWN
            matches.append((code, start, start + 1, key))
    return matches


def _longer(lexicon: Lexicon, keys: list[str], start: int, most_skipped: int) -> Match | None:
    """The longest entry of several words from `start`, with descriptors allowed inside a name."""
    index, stems = lexicon.index, lexicon.stems
    words, best, skipped = keys[start], None, 0
    at, size = start + 1, len(keys)
    while at < size:
        grown = f"{words} {keys[at]}"
        code = index.get(grown)
        if code is not None and (code >= 0 or not skipped):
            best = (code, start, at + 1, grown)
        if grown in stems:
            words = grown
            at += 1
            continue
        if code is not None or not stems[words] or skipped == most_skipped or at == size - 1:
            break
        gap = keys[at] != "," and _gap(lexicon, keys, at, words)
        if not gap:
            break
        skipped += 1
        at += gap
    return best


def _gap(lexicon: Lexicon, keys: list[str], at: int, words: str) -> int:
    """How many keys from `at` may be passed over in a name that begins with `words`."""
    key = keys[at]
    code = lexicon.index.get(key, NUMBER if key[0].isdigit() else UNKNOWN)
    if code == PREPARATION:
        return 1
    if key in lexicon.stems and (inner := _longer(lexicon, keys, at, 0)):
        # "Low fat" is skipped whole, but "sweet" belongs to the name in "canned sweet potatoes".
        return inner[2] - at if inner[0] == DESCRIPTOR else 0
    if code == DESCRIPTOR or (code == OF and lexicon.index.get(words) == MEASURE):
        return 1
    # An amount after a food starts another food: "1 cup milk 2 oz chocolate".
    return int(NUMBER <= code < 0 and lexicon.index.get(words, UNKNOWN) < 0 and " " not in words)
