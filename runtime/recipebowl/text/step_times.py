"""The times that steps give, and from them how long a recipe takes. Only English is understood."""

import math
import operator
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

# Fitted to publishers' total times by tests/benchmarks/measure_step_times.py.
_ALLOWANCE = (6.3, 0.85, 0.1, 3.4, 2.8)
"""The minutes that steps leave unsaid, for each of a `Work`'s `tasks`."""

_MINUTES_IN = {"min": 1, "hou": 60, "hr": 60, "hrs": 60, "day": 1440, "wee": 10080, "sec": 1 / 60}
_LONG, _OVERNIGHT = 120, 480
_AMOUNTS = {
    **{"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8},
    **{"nine": 9, "ten": 10, "twelve": 12, "fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40},
    **{"fifty": 50, "sixty": 60, "ninety": 90, "a": 1, "an": 1, "another": 1},
    **{"couple": 2, "few": 3, "several": 4, "½": 0.5, "¼": 0.25, "¾": 0.75},
}

_UNIT = re.compile(r" (?:min(?:ute)?s?|hours?|hrs?|days?|weeks?|sec(?:ond)?s|overnight)\b")
# As in "10mins". A pattern that starts with its letters is searched for much faster.
_JOINED_MINUTES = re.compile(r"min(?<=\dmin)")
_JOINED_HOURS = re.compile(r"h(?<=[\d½]h)(?=(?:ou)?r)")
_RANGE = re.compile(r"[-–—]|\b(?:to|or)\b")
_FILLERS = frozenset(["more", "additional", "extra", "further", "full", "good", "of", "long"])
_AROUND = frozenset(["about", "around", "approximately", "roughly", "for", "even", "the"])
# A time after one of these falls within another.
_WITHIN = frozenset(["every", "after", "last", "first", "final", "within", "than", "each"])
_OTHER_WAY = re.compile(
    r"\b(?:or|up to|preferably|ideally|total(?! of))\b|^(?: on high)?,(?: on)? low\b"
)
_TWICE = re.compile(r"[^.,;]{0,14}\b(?:per|each|a) side")
_ALONGSIDE = re.compile(r"\s*(?:total|in total|before (?:the|it|you)\b|into\b|left|remain|less)")
_FROM_THE_END = frozenset(["last", "final", "within"])
_AHEAD = re.compile(r" (?:ahead|in advance|before (?:the end|it|you)\b|left|less)")
_UP_TO = re.compile(r",? (?:and|or) up to \S+")
_ODD_MINUTES = re.compile(r",?(?: and)? \d+")  # as in "1 hour and 15 minutes"
_NOT_NEEDED = re.compile(
    r"\b(?:keeps?(?: well| fresh)? (?:for|up|in|at|about|\d)|will (?:keep|last|stay)|kept|lasts"
    r"|stor(?:e|ed|age)\b|leftover|reheat|(?:do|make|made)[ -]ahead|airtight|good for"
    r"|(?:can|may) be|you can|if you|if desired|optional|is best|i like"
    r"|(?:immediately|right away|warm),? or)"
)
_SLOW = ("bake ", "roast ", "braise ", "simmer until", "slow cook", "smoke ")
_WAITS = (
    *("chill ", "refrigerate", "freeze ", "until set", "until chilled", " rise ", "marinate"),
    *("cool completely", "to room temperature", "ice cream ma", "bread machine", "ferment"),
)
_HEAT = ("heat", "cook", "boil", "bake", "fry", "grill", "roast", "simmer", "steam", "oven")
_COLD = ("chill", "refrigerat", "freez", "fridge", "soak")
_BATCHES = ("cookies", "batches", "roll out", "balls", "repeat")
_MIXING = ("mix", "toss", "combine", "blend", "stir", "shake", "whisk", "spread", "pour")

_Link = Literal["then", "meanwhile", "within", "up to"]


class Work(NamedTuple):
    """What a recipe's steps say about its time."""

    stated: float
    """The minutes that they give."""
    tasks: tuple[int, ...]
    """1, the lines, the steps, and whether it is made in batches, and left to cool."""


class Wait(NamedTuple):
    """A time that a step gives, from its `least` to its `most` minutes."""

    least: float
    most: float
    lead: str
    """The words of its sentence before it, in lower case."""
    each_side: bool


def waits(step: str) -> list[Wait]:
    """The times in a step that a cook could set a timer for."""
    text, found, previous_end = _normalised(step), list[Wait](), -1
    for unit in _UNIT.finditer(text):
        at, end = unit.span()
        start = _sentence_start(text, at)
        lead = text[max(start, previous_end) : at]
        least, most, before = _duration(tuple(lead.rsplit(None, 6)[-6:]), unit[0])
        untimed = unit[0] == " overnight" or before in _FROM_THE_END or _AHEAD.match(text, end)
        if not most or untimed or (most >= _LONG and _is_optional(text, start, end, most)):
            continue
        wait = Wait(least, most, text[start:at], bool(_TWICE.match(text, end)))
        follows, previous_end = previous_end > start, end
        if follows and (_is_range(lead) or _UP_TO.fullmatch(lead)):
            found[-1] = found[-1]._replace(most=most)
        elif follows and _ODD_MINUTES.fullmatch(lead) and most < 60 <= found[-1].most:
            hours = found[-1]
            found[-1] = hours._replace(
                least=hours.least + (least if hours.least == hours.most else 0),
                most=hours.most + most,
            )
        else:
            found.append(wait)
    return found


def minutes_from_steps(steps: Sequence[str], lines: int) -> float | None:
    """The time of a recipe with so many ingredient lines, or None if its steps cannot tell."""
    if (work := read_work(steps, lines)) is None:
        return None
    total: float = work.stated + sum(map(operator.mul, _ALLOWANCE, work.tasks))
    return 5.0 * round(total / 5)


def read_work(steps: Sequence[str], lines: int) -> Work | None:
    """The stated time, unless the steps leave out one that could be most of the whole."""
    text = _normalised("\n".join(steps))
    times = _stated_times(text)
    longest = max(times, default=0)
    if not times:
        unsure = _says(text, _HEAT + _COLD + _WAITS) or not _says(text, _MIXING)
    else:
        unsure = longest < 30 and _untimed(text, _WAITS if longest >= 10 else _WAITS + _SLOW)
    cues = (_says(text, _BATCHES), "cool" in text)
    return None if unsure else Work(math.fsum(times), (1, lines, len(steps), *cues))


def _normalised(text: str) -> str:
    text = _JOINED_HOURS.sub(" h", _JOINED_MINUTES.sub(" min", text.lower()))
    return text.replace(" hour and a half", " hour 30 minutes")


def _says(text: str, words: Sequence[str]) -> bool:
    return any(map(text.__contains__, words))


def _untimed(text: str, verbs: Sequence[str]) -> bool:
    """Whether a sentence says to do one of these, and not for how long."""
    for verb in filter(text.__contains__, verbs):
        at = text.rfind(verb)
        sentence = text[_sentence_start(text, at) :].partition("\n")[0].partition(". ")[0]
        if not (
            _UNIT.search(sentence) or _NOT_NEEDED.search(sentence) or "until ready" in sentence
        ):
            return True
    return False


def _sentence_start(text: str, at: int) -> int:
    return max(text.rfind(". ", 0, at), text.rfind("\n", 0, at)) + 1


def _stated_times(text: str) -> list[float]:
    """The minutes that each time in the text adds to the whole."""
    times: list[float] = []
    spare = 0.0  # of the last wait, for what is done meanwhile
    for minutes, link in _mentions(text):
        if link == "up to":
            times[-1:] = [max([minutes, *times[-1:]])]
        elif link == "within":
            times.append(max(minutes - sum(times), 0))
        elif link == "meanwhile":
            times.append(max(minutes - spare, 0))
            spare = max(spare - minutes, 0)
        else:
            times.append(spare := minutes)
    return times


def _mentions(text: str) -> Iterator[tuple[float, _Link]]:
    """Each time that the cook must spend, and how it stands to those before it."""
    previous_end = -1
    for unit in _UNIT.finditer(text):
        at, end = unit.span()
        start = _sentence_start(text, at)
        lead = text[max(start, previous_end) : at]
        _, minutes, before = _duration(tuple(lead.rsplit(None, 6)[-6:]), unit[0])
        if not minutes or (minutes >= _LONG and _is_optional(text, start, end, minutes)):
            continue
        if before in _WITHIN or _ALONGSIDE.match(text, end):
            yield minutes, "within"
            continue
        follows, previous_end = previous_end > start, end
        if follows and _is_range(lead):
            yield minutes, "up to"
        elif not (follows and _OTHER_WAY.search(lead)):
            step = text[text.rfind("\n", 0, at) + 1 : at]
            overlaps = "meanwhile" in step or "while " in step[:40] or "meantime" in step
            sides = 2 if _TWICE.match(text, end) else 1
            yield minutes * sides, "meanwhile" if overlaps else "then"


def _is_range(lead: str) -> bool:
    """Whether these words join two times, as in "45 minutes to 1 hour"."""
    return len(lead) < 14 and lead.lstrip().startswith(("to", "-", "–"))


def _is_optional(text: str, start: int, end: int, minutes: float) -> bool:
    """Whether a long time says how the dish keeps, or is left to the cook."""
    lead = text[start:end]
    if "at least" in lead:
        return False
    at_most = "up to" in lead and (minutes >= 1440 or text.startswith((" ahead", " in adv"), end))
    return at_most or bool(_NOT_NEEDED.search(text, start, end + 14))


@lru_cache(maxsize=4096)
def _duration(words: tuple[str, ...], unit: str) -> tuple[float, float, str]:
    """The least and most minutes that the words before a unit give, and the word before those."""
    parts = re.findall(r"\d{1,4}/[1-9]\d?|\d{0,4}\.?\d{1,4}|[^\W\d_½¼¾]+|[½¼¾]", " ".join(words))
    if unit == " overnight":
        return _OVERNIGHT, _OVERNIGHT, ""
    while parts and parts[-1] in _FILLERS:
        parts.pop()
    most = _take_amount(parts)
    least = _take_amount(parts[:-1] if parts[-1:] in (["to"], ["or"]) else parts[:])
    ranged = 0 < least < most and _RANGE.search(" ".join(words))
    while parts and (parts[-1] in _AROUND or parts[-1] == "to" or _value(parts[-1])):
        parts.pop()
    size = _MINUTES_IN[unit[1:4]]
    return (least if ranged else most) * size, most * size, parts[-1] if parts else ""


def _take_amount(parts: list[str]) -> float:
    """Remove the number at the end, which for a range is its upper end."""
    if parts[-3:] == ["and", "a", "half"]:
        parts[-3:] = ["½"]
    elif parts[-2:] in (["half", "an"], ["half", "a"], ["a", "half"]):
        parts[-2:] = ["½"]
    amount = _value(parts.pop()) if parts else 0
    whole = _value(parts[-1]) if parts else 0
    if (0 < amount < 1 <= whole) or (amount < 10 and whole >= 20 and parts[-1].isalpha()):
        parts.pop()
        return amount + whole
    return amount


def _value(word: str) -> float:
    if word in _AMOUNTS or not word[-1].isdecimal():
        return _AMOUNTS.get(word, 0)
    above, _, below = word.partition("/")
    return float(above) / float(below or 1)
