"""The timers of a step, each named for what is being done."""

import re

from recipebowl.steps.results import StepTimer
from recipebowl.text.step_times import Wait, waits

_SHORTEST, _LONGEST = 10, 24 * 3600
_SLOW_VERB = re.compile(
    r"\b(bake|roast|braise|simmer|boil|blanch|poach|steam|stir-fry|fry|saut[eé]|sear|brown|soften"
    r"|sweat|crisp|toast|grill|broil|cook|microwave|reduce|heat|warm|melt|chill|refrigerate|freeze"
    r"|cool|rest|stand|rise|prove|proof|marinate|soak|steep|knead|beat|whip|blend)\b"
    r"(?! (?:sugar|rice|water|lentils)\b)"
)
# In "bring to a boil", "over low heat" and "in warm milk", the word is not what is being done.
_NOUN = re.compile(r"\b(?:a|the|in|with|of|low|medium|high|gentle|from|off|reduce|golden|until) $")
_QUICK_VERB = re.compile(r"\b(stir|toss|whisk|mix|turn|leave|sit|drain|press|baste)\b")


def timers(step: str) -> tuple[StepTimer, ...]:
    """A timer for each time that the step gives, but for a moment or for days."""
    stated = (wait for wait in waits(step) if "time:" not in wait.lead)  # "Total time: 1 hour"
    found = (StepTimer(_label(w), round(w.least * 60), round(w.most * 60)) for w in stated)
    return tuple(timer for timer in found if _SHORTEST <= timer.seconds <= _LONGEST)


def _label(wait: Wait) -> str:
    # What came before an earlier time in the sentence belongs to that time.
    own = re.split(r"\b(?:minutes?|mins?|hours?|seconds)\b", wait.lead)[-1]
    verbs = [
        verb[1]
        for lead, pattern in ((own, _SLOW_VERB), (own, _QUICK_VERB), (wait.lead, _SLOW_VERB))
        for verb in reversed(list(pattern.finditer(lead)))
        if not _NOUN.search(lead, 0, verb.start())
    ]
    label = verbs[0] if verbs else "wait"
    return f"{label}, each side" if wait.each_side else label
