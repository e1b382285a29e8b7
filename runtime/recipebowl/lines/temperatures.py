"""Converting the temperatures in a step."""

import re
from collections.abc import Iterator

from recipebowl.lines.kitchen import Kitchen, cue
from recipebowl.lines.restating import Edit

_TEMPERATURE = re.compile(
    r"(?<![\d.,/-])(?P<low>\d{2,3})(?:°?(?P<to>\s?[-–]\s?| to )(?P<high>\d{2,3}))?"
    r"(?:(?:\s?[°º˚]\s?|[ -]?(?i:degrees?|deg\.?)\s?| ?)"
    r"(?P<scale>(?i:fahrenheit|celsius|centigrade)\b|[CF]\b|[℃℉])|\s?[°º˚]|[ -]degrees?\b)"
)
_AFTER_A_SLASH = re.compile(r"(?<=[CF°℃℉])/")
_HOTTEST_CELSIUS, _COOLEST_OVEN_CELSIUS = 260, 100
_NEARBY = 30  # characters within which another temperature restates this one


def converted_temperatures(kitchen: Kitchen, step: str) -> Iterator[Edit]:
    """Each temperature in the kitchen's scale, unless the step gives it in both."""
    wanted = {"metric": "C", "us": "F"}.get(kitchen.system)
    found = [(m, _scale_of(m)) for m in _TEMPERATURE.finditer(_AFTER_A_SLASH.sub(" ", step))]
    for match, scale in found:
        near = (other for m, other in found if abs(m.start() - match.start()) < _NEARBY)
        if not (wanted and scale) or wanted in near:
            continue
        sentence = re.split(r"[.;] ", step[: match.start()])[-1]
        sentence += re.split(r"[.;,] [A-Z]", step[match.start() :])[0][:40]
        language = kitchen.language
        dial = cue(language, "oven").search(sentence) and not cue(language, "probe").search(
            sentence
        )
        ends = (_converted(int(n), wanted, bool(dial)) for n in match.group("low", "high") if n)
        yield match.span(), (match["to"] or "").join(map(str, ends)) + f"°{wanted}"


def _scale_of(match: re.Match[str]) -> str:
    """C or F. Bare degrees are Fahrenheit if no oven is so hot in Celsius, or else unknown."""
    if match["scale"]:
        return "F" if match["scale"][0] in "Ff℉" else "C"
    return "F" if int(match["low"]) > _HOTTEST_CELSIUS else ""


def _converted(degrees: int, wanted: str, dial: bool) -> int:
    """To the marks of an oven's `dial`, or else to the degree, as meat and sugar need."""
    exact = (degrees - 32) / 1.8 if wanted == "C" else degrees * 1.8 + 32
    is_oven = dial and (exact if wanted == "C" else degrees) >= _COOLEST_OVEN_CELSIUS
    step = {"C": 10, "F": 25}[wanted] if is_oven else 1
    return round(exact / step) * step
