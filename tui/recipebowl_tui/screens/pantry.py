"""The pantry, what it can cook, and what is worth buying."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual import on
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widget import Widget
from textual.widgets import OptionList, Static

from recipebowl import Cookable, Purchase, RecipeBowl
from recipebowl_tui.drawing import MUTED, counted, left_out, plain
from recipebowl_tui.entries import SEPARATOR, Completer
from recipebowl_tui.lane import Lane, tell
from recipebowl_tui.screens.household import Names, staples_dialog
from recipebowl_tui.screens.page import Page
from recipebowl_tui.screens.recipe import RecipeScreen
from recipebowl_tui.widgets.food_input import FoodInput
from recipebowl_tui.widgets.rows import RecipeRows, Rows, draw_match


class _Shelf(Rows[str]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("delete,backspace", "screen.remove", "Remove")]


class PantryScreen(Page):
    """Every change is saved at once, and can be undone."""

    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,left", "focus_on('#pantry')", show=False),
        Binding("right", "focus_on('#recipes')", show=False),
        Binding("ctrl+z", "undo", "Undo"),
        Binding("ctrl+s", "staples", "Staples", tooltip="Edit the staples"),
    ]

    def __init__(self, rb: RecipeBowl) -> None:
        super().__init__(rb, "pantry")
        self._history: list[Names] = []
        self._stock, self._cooking = Lane(self), Lane(self)
        self.entry = FoodInput(Completer(rb), "Add to the pantry", "Type a food, or paste a list")
        self.pantry = _Shelf("Pantry", plain, "pantry")
        self.recipes = RecipeRows("Cook from the pantry", draw_match, "recipes")
        self._buy = Static(id="buy", classes="pane")
        self._buy.border_title = "Worth buying"

    def body(self) -> Iterable[Widget]:
        return self.entry, Horizontal(self.pantry, Vertical(self.recipes, self._buy))

    def reload(self) -> None:
        self._stock.ask(lambda: self.rb.household.pantry, self._show_pantry)
        self._cooking.ask(lambda: (self.rb.cookable(), self.rb.what_to_buy()), self._show_cooking)

    def _show_pantry(self, names: Names) -> None:
        empty = "Empty. What you keep here never counts as missing."
        self.pantry.show(sorted(names), empty, keep_place=True)
        self.pantry.border_subtitle = counted(len(names), "food")

    def _show_cooking(self, found: tuple[Cookable, Purchase]) -> None:
        cookable, buy = found
        self.recipes.show(cookable.recipes, "Nothing is within two foods yet. Add what you have.")
        self.recipes.border_subtitle = left_out(cookable.unchecked)
        unlocks = plain(f" → {counted(buy.unlocks, 'more recipe')}", MUTED)
        self._buy.update(plain(", ".join(buy.foods), "bold") + unlocks)
        self._buy.display = bool(buy.foods)

    def _save(self, change: Callable[[Names], Names]) -> None:
        before = self.rb.household.pantry
        self.rb.household.update(pantry=change(before))
        if self.rb.household.pantry != before:
            self._history.append(before)

    @on(FoodInput.Entered)
    def _entered(self, event: FoodInput.Entered) -> None:
        def add() -> list[str]:
            items = self.rb.read(event.text.replace(SEPARATOR, "\n")).items
            known = [item for item in items if item.kind == "food" and not item.partly]
            self._save(lambda names: (*names, *(item.name for item in known)))
            return list(dict.fromkeys(item.text for item in items if item not in known))

        def added(rest: list[str]) -> None:
            if rest:
                unknown = (replace(item, used_as=()) for item in self.rb.read(rest[:3]).unknown)
                reason = " ".join(map(str, unknown)) or "The pantry holds foods, not tags."
                self.entry.give_back(f"{SEPARATOR} ".join(rest))
                tell(self, reason, error=True)
            self.reload()

        self.changes.do(add, added, partial(self.entry.refuse, event.text))

    def action_remove(self) -> None:
        if gone := self.pantry.current:
            self.changes.do(
                lambda: self._save(lambda names: tuple(n for n in names if n != gone)),
                lambda _: self.reload(),
            )

    def action_undo(self) -> None:
        def undo() -> None:
            if self._history:
                self.rb.household.update(pantry=self._history.pop())

        self.changes.do(undo, lambda _: self.reload())

    def action_staples(self) -> None:
        self.app.push_screen(staples_dialog(self.rb))

    @on(OptionList.OptionSelected, "#recipes")
    def _open(self) -> None:
        if match := self.recipes.current:
            self.app.push_screen(RecipeScreen(self.rb, match.id))
