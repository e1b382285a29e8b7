"""Asks what should stand in for a food, on the recipe's screen and at the stove."""

from collections.abc import Callable, Sequence
from typing import Any

from textual.screen import Screen

from recipebowl import RecipeBowl, Substitute
from recipebowl_tui.lane import tell
from recipebowl_tui.recipe_text import draw_substitute
from recipebowl_tui.screens.dialogs import Choose


class SwapChoices:
    """The substitutes for one of a dish's foods. Making it looks them up, so a lane does that."""

    def __init__(
        self,
        rb: RecipeBowl,
        food: str,
        dish: Sequence[str],
        avoid: Sequence[str],
        diet: Sequence[str],
    ) -> None:
        self._food, self._advice = food, rb.instead_of(food)
        self._found = rb.substitutes(food, [name for name in dish if name != food], avoid, diet)

    def offer(self, screen: Screen[Any], swap: Callable[[str], object]) -> None:
        """Give `swap` the food that the cook chooses. A rewrite brings the rest of a mix."""

        def chosen(choice: Substitute | None) -> None:
            if choice:
                swap(choice.foods[0])

        food, found = self._food, self._found
        if not found:
            tell(screen, f"No substitute for {food} is known. {self._advice}".strip())
            return
        weak = all(each.fit == "weak" for each in found)
        title = f"Nothing replaces {food} well. In a pinch" if weak else f"Instead of {food}"
        screen.app.push_screen(Choose(title, found, draw_substitute), chosen)
