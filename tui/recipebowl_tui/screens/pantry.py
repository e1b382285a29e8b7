"""The pantry, what it can cook, and what is worth buying."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import ClassVar, TypeVar

from textual import on
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList, Static

from recipebowl import Cookable, PantryItem, Purchase, RecipeBowl
from recipebowl_tui.drawing import MUTED, counted, left_out, plain, stack
from recipebowl_tui.entries import SEPARATOR, Completer
from recipebowl_tui.lane import Lane, tell
from recipebowl_tui.pantry_edits import restore, stock_up
from recipebowl_tui.screens.form import Form, Question
from recipebowl_tui.screens.household import staples_dialog
from recipebowl_tui.screens.page import Page
from recipebowl_tui.screens.recipe import RecipeScreen
from recipebowl_tui.widgets.food_input import FoodInput
from recipebowl_tui.widgets.rows import RecipeRows, Rows, draw_match

T = TypeVar("T")
_HINT = "Type foods, or paste a list: eggs, 500 g spinach by friday"


class _Shelf(Rows[PantryItem]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select", "Date, amount"),
        Binding("delete,backspace", "screen.remove", "Remove"),
    ]


def _draw_item(item: PantryItem) -> Content:
    name = plain(item.name) + plain(f"  {item.amount}", MUTED)
    if item.days_left is None:
        return name
    style = "$text-error" if item.days_left < 0 else "$text-warning" if item.soon else MUTED
    return stack(name, plain(f"  {'! ' * (style != MUTED)}{item.when}", style))


class PantryScreen(Page):
    """Every change is saved at once, and can be undone."""

    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,left", "focus_on('#pantry')", show=False),
        Binding("right", "focus_on('#recipes')", show=False),
        Binding("ctrl+z", "undo", "Undo", tooltip="Undo the last change"),
        Binding("ctrl+s", "staples", "Staples", tooltip="Edit the staples"),
    ]

    def __init__(self, rb: RecipeBowl) -> None:
        super().__init__(rb, "pantry")
        self._history: list[tuple[Sequence[PantryItem], Sequence[PantryItem]]] = []
        self._stock, self._cooking = Lane(self), Lane(self)
        self.entry = FoodInput(Completer(rb), "Add to the pantry", _HINT)
        self.pantry = _Shelf("Pantry, soonest first", _draw_item, "pantry")
        self.recipes = RecipeRows("Cook from the pantry", draw_match, "recipes")
        self._buy = Static(id="buy", classes="pane")
        self._buy.border_title = "Worth buying"

    def body(self) -> Iterable[Widget]:
        return self.entry, Horizontal(self.pantry, Vertical(self.recipes, self._buy))

    def reload(self) -> None:
        self._stock.ask(lambda: self.rb.pantry.items, self._show_pantry)
        self._cooking.ask(lambda: (self.rb.cookable(), self.rb.what_to_buy()), self._show_cooking)

    def _show_pantry(self, items: Sequence[PantryItem]) -> None:
        empty = "Empty. What you keep here never counts as missing."
        self.pantry.show(items, empty, keep_place=True)
        self.pantry.border_subtitle = counted(len(items), "food")

    def _show_cooking(self, found: tuple[Cookable, Purchase]) -> None:
        cookable, buy = found
        self.recipes.show(cookable.recipes, "Nothing is within two foods yet. Add what you have.")
        self.recipes.border_subtitle = left_out(cookable.unchecked)
        unlocks = plain(f" → {counted(buy.unlocks, 'more recipe')}", MUTED)
        self._buy.update(plain(", ".join(buy.foods), "bold") + unlocks)
        self._buy.display = bool(buy.foods)

    def _undoably(self, change: Callable[[], T]) -> T:
        before = self.rb.pantry.items
        try:
            return change()
        finally:
            if (after := self.rb.pantry.items) != before:
                self._history.append((before, after))

    @on(FoodInput.Entered)
    def _entered(self, event: FoodInput.Entered) -> None:
        def added(refused: dict[str, str]) -> None:
            if refused:
                self.entry.give_back(f"{SEPARATOR} ".join(refused))
                tell(self, " ".join(list(refused.values())[:3]), error=True)
            self.reload()

        add = partial(self._undoably, lambda: stock_up(self.rb, event.text))
        self.changes.do(add, added, partial(self.entry.refuse, event.text))

    @on(OptionList.OptionSelected, "#pantry")
    def _edit(self) -> None:
        if not (item := self.pantry.current):
            return
        day = item.use_by
        written = f"{day.day} {day:%b %Y}" if day else ""

        def save(use_by: str, amount: str) -> None:
            # A date that was left alone stays what it was: a guess, or the cook's own.
            changed = None if day and use_by == written else use_by or "none"
            self._undoably(lambda: self.rb.pantry.add(item.name, changed, amount))

        hint = "Write a date as tomorrow, friday, 3 days or 9 jan, or leave it empty."
        guess = "This date is a guess, from how long such a food keeps. " * item.guessed
        questions = (
            Question("Use by", "no date", written),
            Question("Amount", "500 g, half a bag", item.amount),
        )
        self.app.push_screen(Form(item.name.capitalize(), guess + hint, questions, save))

    def action_remove(self) -> None:
        if gone := self.pantry.current:
            remove = partial(self._undoably, lambda: self.rb.pantry.remove(gone.name))
            self.changes.do(remove, lambda _: self.reload())

    def action_undo(self) -> None:
        def undo() -> None:
            if self._history:
                restore(self.rb, *self._history.pop())

        self.changes.do(undo, lambda _: self.reload())

    def action_staples(self) -> None:
        self.app.push_screen(staples_dialog(self.rb))

    @on(OptionList.OptionSelected, "#recipes")
    def _open(self) -> None:
        if match := self.recipes.current:
            self.app.push_screen(RecipeScreen(self.rb, match.id))
