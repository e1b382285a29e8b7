"""The shopping list, by aisle."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path
from typing import ClassVar

from textual import on
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList, Static

from recipebowl import InputError, Item, Planned, RecipeBowl, user_path
from recipebowl_tui.drawing import MUTED, counted, plain, stack
from recipebowl_tui.lane import Lane, tell
from recipebowl_tui.screens.dialogs import Ask, Confirm
from recipebowl_tui.screens.page import Page
from recipebowl_tui.screens.recipe import RecipeScreen
from recipebowl_tui.widgets.rows import RecipeRows


def draw_items(items: Sequence[Item]) -> Content:
    """The foods of each aisle, with their amounts in a column."""
    width = min(24, max((plain(item.name).cell_length for item in items), default=0))
    aisles = []
    for aisle, group in groupby(items, lambda item: item.aisle):
        rows = [plain(aisle.capitalize(), "bold $text-primary")]
        for item in group:
            name = plain(item.name)
            gap = " " * max(2, width + 2 - name.cell_length)
            rows.append(Content.assemble("  ", name, gap, plain(" + ".join(item.amounts), MUTED)))
            if item.warning:
                rows.append(plain(f"    ! {item.warning}", "bold $text-error"))
        aisles.append(stack(*rows))
    return Content("\n\n").join(aisles)


def _draw_planned(planned: Planned) -> Content:
    times = "" if planned.factor == 1 else f"×{float(planned.factor):g} "
    return plain(times if planned.found else "(deleted) ", MUTED) + plain(planned.title)


class ShoppingScreen(Page):
    """The recipes that are planned, and what they need beyond the pantry."""

    AUTO_FOCUS = "#planned"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "copy", "Copy", tooltip="Copy the list"),
        Binding("s", "save", "Save", tooltip="Save the list as a file"),
        Binding("delete,backspace", "remove", "Remove"),
        Binding("x", "clear", "Clear", tooltip="Clear the list"),
        Binding("left", "focus_on('#planned')", show=False),
        Binding("right", "focus_on('#items')", show=False),
    ]

    def __init__(self, rb: RecipeBowl) -> None:
        super().__init__(rb, "shopping")
        self._reading, self._text = Lane(self), Static()
        self.planned = RecipeRows("Recipes", _draw_planned, "planned")
        self._items = VerticalScroll(self._text, id="items", classes="pane")
        self._items.border_title = "To buy"

    def body(self) -> Iterable[Widget]:
        yield Horizontal(self.planned, self._items)

    def reload(self) -> None:
        self._reading.ask(
            lambda: (self.rb.shopping.recipes, self.rb.shopping.items()),
            lambda found: self.show(*found),
        )

    def show(self, planned: Sequence[Planned], items: Sequence[Item]) -> None:
        """Draw the list."""
        self.planned.show(planned, "None yet. Open a recipe and press s.", keep_place=True)
        self._text.update(draw_items(items) if items else plain("Nothing to buy.", MUTED))
        self._items.border_subtitle = f"{counted(len(items), 'item')}, without pantry and staples"

    def action_copy(self) -> None:
        def copy(text: str) -> None:
            self.app.copy_to_clipboard(text)
            tell(self, "Copied. If your terminal does not allow that, s saves a file.")

        self.changes.do(lambda: self.rb.shopping.text(), copy)

    def action_save(self) -> None:
        def save(name: str) -> Path:
            path = user_path(name).absolute()
            if path.exists():
                raise InputError(f"{path} already exists. Give another name.")
            path.write_text(self.rb.shopping.text(), encoding="utf-8")
            return path

        ask = Ask("Save the list", "The name of a new text file:", save, value="shopping.txt")
        self.app.push_screen(ask, lambda path: tell(self, f"Saved {path}") if path else None)

    def action_remove(self) -> None:
        if gone := self.planned.current:
            self.changes.do(lambda: self.rb.shopping.remove(gone.id), lambda _: self.reload())

    def action_clear(self) -> None:
        def clear(agreed: bool | None) -> None:
            if agreed:
                self.changes.do(lambda: self.rb.shopping.clear(), lambda _: self.reload())

        self.app.push_screen(Confirm("Clear the list?", plain("The recipes stay saved.")), clear)

    @on(OptionList.OptionSelected)
    def _open(self) -> None:
        if planned := self.planned.current:
            self.app.push_screen(RecipeScreen(self.rb, planned.id, factor=float(planned.factor)))
