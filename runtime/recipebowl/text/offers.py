"""What a misspelt name may have meant."""

import unicodedata
from collections.abc import Mapping

_LONGEST = 80
_NEAR_ENOUGH = 70
_BEHIND_THE_BEST = 12
_LETTERS_TO_A_SLIP = 4
_OTHER_SPELLING = 6


def spelt_like(words: str, spellings: Mapping[str, str], limit: int = 3) -> tuple[str, ...]:
    """The names that `words` may have meant, best first. `spellings` leads from keys to names.

    An offer is about as near as the best one. A name that does not itself look like `words` counts
    for less, and only if one of its other spellings is a slip or two away.
    """
    from rapidfuzz import fuzz, process
    from rapidfuzz.distance import OSA

    words = words[:_LONGEST]
    typed = _letters(words)
    matches = process.extract(
        words,
        list(spellings),
        scorer=fuzz.ratio,
        processor=None if words.isascii() else _letters,
        limit=limit * 10,
        score_cutoff=_NEAR_ENOUGH,
    )
    scores: dict[str, float] = {}
    best = 0.0
    for key, score, _ in matches:
        name, slips = spellings[key], OSA.distance(typed, _letters(key))
        own = fuzz.ratio(typed, _letters(name)) >= _NEAR_ENOUGH
        if own and slips == 1:  # the ratio counts two letters that change places as two slips
            score = max(score, 100 - 50 / max(len(typed), 1))
        if own or slips <= 1 + len(typed) // _LETTERS_TO_A_SLIP:
            best = max(best, score)
            scores[name] = max(score - (0 if own else _OTHER_SPELLING), scores.get(name, 0))
    least = max(best - _BEHIND_THE_BEST, _NEAR_ENOUGH)
    ranked = sorted(scores, key=lambda name: -scores[name])
    return tuple(name for name in ranked if scores[name] >= least)[:limit]


def _letters(text: str) -> str:
    """A Korean syllable is compared by its letters, as one slip spoils half of a short name."""
    return unicodedata.normalize("NFD", text)
