"""A recipe's times, yield, rating and nutrition, from the record of any app."""

import re
from collections.abc import Mapping
from typing import Any

from recipebowl.formats import fields, labels, sections

_KILOJOULES_IN_A_KCAL = 4.184
_NUTRIENT_ORDER = tuple(dict.fromkeys(labels.NUTRIENTS.values()))
_SERVING = r"serv\w*|por[tczç]\w*|pers\w*|people|adults?|guests?|raci\w+|parts?|인분"
_SERVINGS = re.compile(
    rf"\d[\d.,]*(?: ?(?:-|–|to) ?\d+)? ?(?:[^\W\d]+ )?(?:{_SERVING})\b|\b(?:{_SERVING}|feeds|for)"
    r"\W{1,3}(?:about )?\d[\d.,]*",
    re.I,
)
_LEAD = re.compile(r"^(?:(?:makes|yields?)\b\W*)+", re.I)
_WORD = re.compile(r"(?!about|approx|around|to\b|or\b|e[-+]?\d)\b[^\W\d]+|(?<=\d)[^\W\de]+", re.I)
_BULK = re.compile(
    rf"(?<![a-z])(?:{sections.UNITS}|loaf|loaves|dozen|batch|cake|pie|tart|jars?)\b", re.I
)
_CALORIES = re.compile(r"(?:^\[|calories\W*)(\d[\d.,]*)|(\d[\d.,]*) ?k?cal", re.I)


def read(record: Mapping[str, Any]) -> dict[str, Any]:
    """Those fields of `Recipe`, from a record whose names have been reduced by `fields.key`."""
    prep = fields.minutes(fields.first(record, labels.PREP_TIME))
    cook = fields.minutes(fields.first(record, labels.COOK_TIME))
    total = fields.minutes(fields.first(record, labels.TOTAL_TIME))
    if "cookingduration" in record:  # Crouton's "duration" is the time before the cooking.
        prep, total = total, None
    rating = fields.first(record, labels.RATING)
    return {
        "minutes": total or fields.number((prep or 0) + (cook or 0)),
        "prep_minutes": prep,
        "cook_minutes": cook,
        **yields(fields.first(record, labels.SERVINGS), fields.first(record, labels.YIELD)),
        "rating": _rating(rating),
        "favourite": fields.flag(fields.first(record, labels.FAVOURITE)),
        "calories": calories(record),
        "nutrition": _nutrition(record),
    }


def yields(serves: object, makes: object) -> dict[str, Any]:
    """`servings` and `makes`. A yield of "1000 g" or "24 cookies" is no count of servings."""
    servings, made = None, ""
    for value, is_count in ((serves, True), (makes, False)):
        for each in fields.as_list(value):
            count, text = _yield(each, is_count)
            servings, made = servings or count, made or text
    return {"servings": servings, "makes": made}


def _yield(value: object, is_count: bool) -> tuple[float | None, str]:
    if isinstance(value, dict):
        value = fields.compose(fields.name_of(value.get("value")), value.get("unitText"))
    if not isinstance(value, str):
        return fields.number(value), ""
    text = _LEAD.sub("", fields.tidy(value[:200].strip().partition("\n")[0]))
    if stated := _SERVINGS.search(text):
        rest = text.replace(stated[0], "")
        return fields.number(stated[0]), text if fields.number(rest) and _WORD.search(rest) else ""
    count = fields.number(text)
    if not (count and _WORD.search(text)):
        return count, ""
    return count if is_count and not _BULK.search(text) else None, text


def _rating(value: object) -> float | None:
    """Stars out of five."""
    if not isinstance(value, dict):
        return fields.number(value) or (isinstance(value, str) and value.count("★")) or None
    best = fields.number(value.get("bestRating")) or 5
    return fields.number(round((fields.number(value.get("ratingValue")) or 0) * 5 / best, 2))


def calories(record: Mapping[str, Any]) -> float | None:
    """The calories in a field of their own, or in the nutrition, which may be an object or text."""
    own = fields.first(record, labels.CALORIES)
    if found := fields.number(own):
        in_joules = re.match(r"[^a-z]*(?:k ?j|kiloj)", str(own), re.I)
        return round(found / _KILOJOULES_IN_A_KCAL) if in_joules else found
    nutrition = fields.first(record, labels.NUTRITION)
    if isinstance(nutrition, dict):
        return calories(fields.by_key(nutrition))
    # Food.com's column is a list of numbers that begins with the calories.
    stated = _CALORIES.search(nutrition[:2000]) if isinstance(nutrition, str) else None
    return fields.number(stated[1] or stated[2]) if stated else None


def _nutrition(record: Mapping[str, Any]) -> str:
    nutrition = fields.first(record, labels.NUTRITION)
    if isinstance(nutrition, str):
        return "" if nutrition.startswith("[") else fields.paragraphs(nutrition)
    stated = fields.by_key(nutrition) if isinstance(nutrition, dict) else record
    amounts = {
        labels.NUTRIENTS[name]: fields.tidy(value)
        for name, value in stated.items()
        if name in labels.NUTRIENTS and type(value) in (str, int, float)
    }
    found = (label for label in _NUTRIENT_ORDER if amounts.get(label, "")[:1].isdigit())
    return "\n".join(f"{label}: {amounts[label]}" for label in found)
