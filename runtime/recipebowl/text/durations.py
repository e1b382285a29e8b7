"""Limits on time, as tags and cooks put them."""

import re

_LIMIT = re.compile(
    r"(?:(?:in|under|within|less than|at most|max)\s+)*(\d{1,4}(?:\.\d+)?)[\s-]*"
    r"(?:(min|mins|minutes?|분)|h|hrs?|hours?|시간)(?:\s+(?:or less|max|meals?|recipes?|이내))?",
    re.IGNORECASE,
)


def time_limit(text: str) -> float | None:
    """The minutes that a text such as "30 minutes or less" allows, if that is all that it says."""
    found = _LIMIT.fullmatch(text.strip())
    return (float(found[1]) * (1 if found[2] else 60) or None) if found else None
