"""The app: its screens, and the keys that work on all of them."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.reactive import var
from textual.screen import Screen

from recipebowl import RecipeBowl
from recipebowl_tui.screens.bowl import WIDE, BowlScreen
from recipebowl_tui.screens.cookbook import CookbookScreen
from recipebowl_tui.screens.dialogs import Read
from recipebowl_tui.screens.first_run import FirstRun, has_profile, size_form
from recipebowl_tui.screens.help import key_list
from recipebowl_tui.screens.household import RestrictionsDialog
from recipebowl_tui.screens.pantry import PantryScreen
from recipebowl_tui.screens.plan import PlanScreen
from recipebowl_tui.screens.shopping import ShoppingScreen
from recipebowl_tui.screens.taste import TasteScreen
from recipebowl_tui.stove import Stove
from recipebowl_tui.themes import DARK, LIGHT
from recipebowl_tui.widgets.progress import Reporter
from recipebowl_tui.widgets.top_bar import PAGES

_SCREENS = {
    "pantry": PantryScreen,
    "cookbook": CookbookScreen,
    "shopping": ShoppingScreen,
    "plan": PlanScreen,
    "taste": TasteScreen,
}


def _remember(file: Path, on: bool) -> None:
    """A choice is kept as an empty file beside the cookbook, where that can be written."""
    with suppress(OSError):
        if on:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.touch()
        else:
            file.unlink()


class RecipeBowlApp(App[None]):
    """The bowl is always at the bottom of the stack of screens. `rb` must have a cookbook."""

    TITLE = "RecipeBowl"
    CSS_PATH = "app.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (WIDE, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (40, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, f"go('{page}')", show=False) for page, key in PAGES.items()),
        Binding("f6", "restrictions", show=False),
        Binding("ctrl+t", "toggle_dark", show=False),
        Binding("f1,question_mark", "keys", "Help"),
        Binding("ctrl+p", "command_palette", "Commands", priority=True),
        Binding("ctrl+q", "quit", "Quit", priority=True),
    ]

    indexed = var(100)
    """The percentage of the cookbook's index that is ready."""

    def __init__(self, rb: RecipeBowl, foods: Sequence[str] = (), *, greet: bool = False) -> None:
        """With `greet`, a household that has no profile is asked for one, once."""
        super().__init__()
        self.rb = rb
        self.bowl = BowlScreen(rb, foods)
        self.stove = Stove(self)
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self._light = rb.cookbook.path.with_name("light-theme")
        self._greeted = rb.cookbook.path.with_name("greeted")
        self._greet = greet and not self._greeted.exists() and not has_profile(rb)
        self.theme = LIGHT.name if self._light.exists() else DARK.name

    def on_load(self) -> None:
        self.rb.cookbook.on_indexing(Reporter(self, partial(setattr, self, "indexed")))

    def on_mount(self) -> None:
        if self._greet:
            self.push_screen(FirstRun(self.rb), lambda _: _remember(self._greeted, True))

    def get_default_screen(self) -> BowlScreen:
        return self.bowl

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        for page, key in PAGES.items():
            yield SystemCommand(f"Go to {page}", key.upper(), partial(self.action_go, page))
        yield SystemCommand("Allergies and diet", "F6", self.action_restrictions)
        yield SystemCommand("Household size and units", "F8, h", self.action_household)
        for node, binding, _, _ in screen.active_bindings.values():
            if binding.tooltip and node is screen:
                run = partial(self.run_action, binding.action, screen)
                yield SystemCommand(binding.tooltip, self.get_key_display(binding), run)
        yield SystemCommand("Light or dark", "Ctrl+T", self.action_toggle_dark)
        yield SystemCommand("Help", "F1", self.action_keys)
        yield SystemCommand("Quit", "Ctrl+Q", self.action_quit)

    def action_go(self, page: str) -> None:
        """Show one of `PAGES`. It keeps its state, and any import, while another is shown."""
        if self.screen.name == page:
            return
        while len(self.screen_stack) > 1:
            self.pop_screen()
        if page in _SCREENS:
            if not self.is_screen_installed(page):
                self.install_screen(_SCREENS[page](self.rb), page)
            self.push_screen(page)

    def action_restrictions(self) -> None:
        self.push_screen(RestrictionsDialog(self.rb))

    def action_household(self) -> None:
        self.push_screen(size_form(self.rb))

    def action_keys(self) -> None:
        self.push_screen(Read("Keys", key_list(self.screen.name)))

    def action_toggle_dark(self) -> None:
        self.theme = LIGHT.name if self.current_theme.dark else DARK.name
        _remember(self._light, not self.current_theme.dark)
