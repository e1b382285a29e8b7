"""The questions that a new household is asked once."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from recipebowl import RecipeBowl
from recipebowl_tui.entries import listed
from recipebowl_tui.screens.form import Form, Question, whole_number

_AS_WRITTEN = "written"
_NOTHING = ("none", "no", "nothing", "n/a", "-")


def has_profile(rb: RecipeBowl) -> bool:
    """Whether the household has said anything about itself, here or with `rb`."""
    home = rb.household
    said = home.pantry or home.avoid or home.diet or home.servings
    return bool(said) or home.units != _AS_WRITTEN or home.staples != home.default_staples


def _size_questions(rb: RecipeBowl) -> tuple[Question, Question]:
    home = rb.household
    people, units = str(home.servings or ""), home.units * (home.units != _AS_WRITTEN)
    return (
        Question("People", "how many you cook for", people, "servings"),
        Question("Units", "metric or US; empty keeps each recipe's own", units, "units"),
    )


def _save(
    rb: RecipeBowl,
    people: str,
    units: str,
    avoid: list[str] | None = None,
    diet: list[str] | None = None,
) -> None:
    servings = whole_number("People", people) or 0
    rb.household.update(avoid=avoid, diet=diet, units=units or _AS_WRITTEN, servings=servings)


def size_form(rb: RecipeBowl) -> Form[None]:
    """Edits the household's size and units."""
    hint = "Recipes, plans and the shopping list are scaled and converted to these."
    return Form("Your household", hint, _size_questions(rb), lambda *said: _save(rb, *said))


class FirstRun(Form[None]):
    """Enter goes from one question to the next, and saves after the last."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "enter", "Next"),
        Binding("escape", "dismiss", "Skip"),
    ]

    def __init__(self, rb: RecipeBowl) -> None:
        def save(avoid: str, diet: str, people: str, units: str) -> None:
            lists = (None if text.lower() in _NOTHING else listed(text) for text in (avoid, diet))
            _save(rb, people, units, *(names or None for names in lists))

        hint = "Four questions, asked once. Any answer may stay empty, and Ctrl+P finds them again."
        questions = (
            Question("Allergies", "such as peanuts, shellfish, milk"),
            Question("Diet", "such as vegetarian, halal"),
            *_size_questions(rb),
        )
        super().__init__("Welcome to RecipeBowl", hint, questions, save)

    def action_enter(self) -> None:
        if self.focused is self.inputs[-1]:
            super().action_enter()
        else:
            self.focus_next()
