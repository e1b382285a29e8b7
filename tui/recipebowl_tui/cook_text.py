"""Draws the pages of cook mode: getting ready, each step, and the end."""

import re
from collections.abc import Sequence

from textual.content import Content

from recipebowl import Step, StepIngredient, StepTimer
from recipebowl.cli.console import duration
from recipebowl_tui.drawing import MUTED, plain, stack
from recipebowl_tui.stove import Countdown, on_the_clock
from recipebowl_tui.tonight import Prepared

_SAME_UNIT = re.compile(r" (min|h|s)(?= to \d+ \1$)")  # "2 to 3 min"
_GAP = Content("\n\n")


def length(seconds: int) -> str:
    """A timer's length as a cook says it."""
    return f"{seconds} s" if seconds < 120 and seconds % 60 else duration(seconds / 60)


def draw_timer(timer: StepTimer) -> Content:
    """A timer that a step offers."""
    span = " to ".join(dict.fromkeys(map(length, (timer.seconds, timer.most))))
    return plain(f"{timer.label.capitalize()}: {_SAME_UNIT.sub('', span)}")


def draw_countdown(timer: Countdown, now: float) -> Content:
    """A timer that runs, or has rung."""
    if now >= timer.ends:
        return plain(f"! Time is up  {timer.label} (x stops it)", "bold $text-warning")
    return plain(f"{on_the_clock(timer.ends - now):>7}  ", "bold $text-primary") + plain(
        timer.label
    )


def _titled(title: str, rows: Sequence[Content]) -> list[Content]:
    return [stack(plain(title, "bold $text-primary"), *rows)] if rows else []


def _listed(lines: Sequence[str]) -> list[Content]:
    return [plain(line, "bold") if line.endswith(":") else plain(f"• {line}") for line in lines]


def _ingredient(item: StepIngredient) -> Content:
    return plain(f"  {item}", MUTED) if item.use == "again" else plain(f"• {item}")


def draw_ready(cooking: Prepared) -> Content:
    """All the ingredients, after what is different tonight."""
    problem = [plain(f"! {cooking.problem}", "bold $text-error")] if cooking.problem else []
    changes = _titled("Just for tonight (Ctrl+Z undoes it)", _listed(cooking.notes))
    lines = _titled("You need", _listed(cooking.method.recipe.ingredients))
    return _GAP.join([*problem, *changes, *lines] or [plain("No ingredients are listed.", MUTED)])


def draw_step(step: Step) -> Content:
    """A step's text, its timers, and its ingredients with the new ones first."""
    timers = [plain("t ", "bold $text-primary") + draw_timer(timer) for timer in step.timers]
    items = sorted(step.ingredients, key=lambda item: item.use == "again")
    parts = [plain(step.text, "bold"), *([stack(*timers)] if timers else [])]
    return _GAP.join(parts + _titled("For this step", list(map(_ingredient, items))))


def draw_end(cooking: Prepared) -> Content:
    """What may have been missed, the recipe's notes, and how to finish."""
    method = cooking.method
    return _GAP.join(
        [
            plain("That was the last step." if method.steps else "This recipe has no steps."),
            plain("Cooked it? Enter puts it in your history.", "bold"),
            *_titled("No step named these", _listed(method.unnamed if method.steps else ())),
            *_titled("Notes", list(map(plain, method.recipe.notes.splitlines()))),
        ]
    )
