"""How much of a line a step takes: "half the butter", "2 tbsp of the oil", "the rest"."""

import re
from fractions import Fraction
from typing import NamedTuple

from recipebowl.lines.quantity import Quantity, quantity_at
from recipebowl.rewriting.draft import RewriteDraft
from recipebowl.steps.results import Use

_REST = frozenset(["remaining", "rest", "remainder"])
_SOME = frozenset(["some", "little", "bit", "most", "part", "splash", "drizzle", "knob", "handful"])
_PARTS = {"half": 2, "third": 3, "quarter": 4}
_JOINTS = frozenset(["of", "the", "a", "an", "your", "-", "."])
_CLAUSE = re.compile(r"[,;:()]|\. ")
_REACH = 7


class Share(NamedTuple):
    """What the words before a food's name say of its line. `part` is of the whole, if known."""

    use: Use = "all"
    part: Fraction | None = None
    said: str = ""
    """The amount, where the step gives one."""


def share_of(draft: RewriteDraft, line: str, before: str) -> Share:
    """Read the text of a step that comes `before` the name of a line's food."""
    words = [token.word for token in draft.tokens(_CLAUSE.split(before[-80:])[-1])][-_REACH:]
    fillers = _JOINTS | {token.word for token in draft.tokens(line) if token.word.isalpha()}
    parsed = draft.parser.parse(line)
    if len(parsed.foods) > 1:  # a part of "salt and pepper" is not a part of the line
        return Share()
    for at, word in enumerate(words):
        stated, end = quantity_at(draft.table.language, words, at) or (None, at + 1)
        if not fillers.issuperset(words[end:]):
            continue
        if _REST.intersection(words[max(at - 1, 0) : at + 1]):
            return Share("rest")
        if word.removesuffix("s") in _PARTS:
            count = 2 if word.endswith("s") and "two" in words else 3 if word.endswith("s") else 1
            return Share("some", Fraction(count, _PARTS[word.removesuffix("s")]))
        if word in _SOME:
            return Share("some")
        if stated and word not in _JOINTS:
            return _stated_share(stated, parsed.total, "the" in words[end:])
    return Share()


def _stated_share(stated: Quantity, total: Quantity | None, of_the: bool) -> Share:
    if of_the and not stated.unit and stated.most < 1:
        return Share("some", stated.most)
    alike = total and stated.to(total.unit)
    if not (total and alike and total.most):
        return Share("some", None, str(stated)) if of_the else Share()
    part = alike.most / total.most
    return Share("some", part, str(stated)) if part < 1 else Share("all", part)
