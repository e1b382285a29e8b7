"""Cutting a sentence into clauses, and saying anew when a food is done."""

import re

from recipebowl.rewriting.draft import RewriteDraft

_BRACKETS = re.compile(r" ?\([^()]*\)")
_LONG_ENOUGH = 10
"""A time of fewer minutes than this was meant to leave the middle underdone."""


def clauses(draft: RewriteDraft, text: str) -> list[str]:
    """The parts of a sentence that each tell the cook to do one thing. Joined, they are `text`."""
    bare = _BRACKETS.sub(lambda found: "_" * len(found[0]), text)
    cuts = [0, *(found.start() for found in draft.knowledge.pattern("next clause").finditer(bare))]
    return [text[start:end] for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True)]


def tidied(draft: RewriteDraft, text: str, was: str) -> str:
    """What is left of a sentence after cuts, with the capital and the stop that it had."""
    if text == was:
        return text
    text = re.sub(r" +(?=[ ,;.])|\(\W*\)", "", text)
    text = re.sub(r"[,;]+(?=[,;.]|$)", "", text)
    text = text.lstrip(" ,;")
    if not draft.matches("loose start", was):
        text = draft.knowledge.pattern("loose start").sub("", text)
    text = text.strip()
    if not any(map(str.isalpha, text)) or draft.matches("empty", text):
        return ""
    stop = was[-1] if was[-1] in ".!" and text[-1] not in ".!" else ""
    return (text[0].upper() if was[0].isupper() else text[0]) + text[1:] + stop


def restated(draft: RewriteDraft, text: str, signs: list[int], done: str, keep_time: bool) -> str:
    """A sentence in which a food is cooked until `done`, in place of the signs at these places.

    A clause that has a sign and cooks nothing, such as a thermometer's reading, goes. A short time
    goes too, unless `keep_time`; a long one becomes the least.
    """
    kept, start = [], 0
    for clause in clauses(draft, text):
        own = [at - start for at in signs if start <= at < start + len(clause)]
        start += len(clause)
        if not own:
            kept.append(clause)
        elif done not in "".join(kept):
            kept.append(_until(draft, clause, min(own), done, keep_time))
    return tidied(draft, "".join(kept), text)


def _until(draft: RewriteDraft, clause: str, sign: int, done: str, keep_time: bool) -> str:
    pattern = draft.knowledge.pattern
    verb = pattern("cooking").search(clause, 0, sign)
    if not verb or draft.matches("resting", clause[:sign]):
        return ""
    ends = [found.start() for found in pattern("how long").finditer(clause, verb.end())]
    ends += [found.start() for found in _BRACKETS.finditer(clause) if found.end() > sign]
    end = min([*ends, sign])
    if end == sign and "," in clause[verb.end() : sign]:
        end = clause.rindex(",", 0, sign)
    manner = "".join(found[0] for found in pattern("manner").finditer(clause, end))
    head = clause[:end].rstrip(" ,—-") + manner
    head += "," if manner or pattern("manner").search(head) else ""
    time = pattern("time").search(_BRACKETS.sub("", clause[end:]))
    if time and keep_time:
        return f"{head} {done}, {draft.phrase('about', time[0])}"
    if time and _is_long(draft, time[0]):
        return f"{head} {draft.phrase('at least', time[0])}, {done}"
    return f"{head} {done}"


def _is_long(draft: RewriteDraft, time: str) -> bool:
    least = re.match(r"\d+", time)
    minutes = bool(least and int(least[0]) >= _LONG_ENOUGH) and not draft.matches("seconds", time)
    return minutes or draft.matches("hours", time)
