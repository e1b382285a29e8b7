"""The app: its screens, and the keys that work on all of them."""

from collections.abc import Sequence

from textual.app import App

from recipebowl import RecipeBowl
from recipebowl_tui.screens.bowl import BowlScreen
from recipebowl_tui.themes import DARK, LIGHT


class RecipeBowlApp(App[None]):
    """RecipeBowl in the terminal."""

    TITLE = "RecipeBowl"
    CSS_PATH = "app.tcss"

    def __init__(self, rb: RecipeBowl, foods: Sequence[str] = ()) -> None:
        super().__init__()
        self.rb = rb
        self.bowl = BowlScreen(rb, foods)
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self.theme = DARK.name

    def get_default_screen(self) -> BowlScreen:
        return self.bowl
