"""The shopping list, by aisle."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import ClassVar

from textual import on
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList

from recipebowl import InputError, Item, Planned, RecipeBowl, user_path
from recipebowl_tui.drawing import MUTED, counted, plain, stack
from recipebowl_tui.entries import listed
from recipebowl_tui.lane import Lane, tell
from recipebowl_tui.screens.dialogs import Ask, Confirm
from recipebowl_tui.screens.page import Page
from recipebowl_tui.screens.recipe import RecipeScreen
from recipebowl_tui.screens.saving import save_document
from recipebowl_tui.widgets.rows import RecipeRows, Rows

_TO_CHECK = "Check that you have enough"
_EMPTY = "Nothing to buy. Press a to add anything, or s on a recipe or on the plan (F7)."
_NAME_WIDTH = 19


class _Items(Rows[Item | str]):
    """Things to tick, under headings."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("space,enter", "select", "Tick")]

    def is_heading(self, item: Item | str) -> bool:
        return isinstance(item, str)

    def action_up(self) -> None:
        if self.highlighted == 1:
            self.scroll_home(animate=False)  # to show the first heading
        else:
            self.action_cursor_up()


def _under_headings(items: Sequence[Item], to_check: Sequence[Item]) -> list[Item | str]:
    rows: list[Item | str] = []
    for aisle, group in groupby(items, lambda item: item.aisle):
        rows += [aisle.capitalize(), *group]
    return [*rows, _TO_CHECK, *to_check] if to_check else rows


def _draw_item(item: Item | str) -> Content:
    if isinstance(item, str):
        return plain(item, "bold $text-primary")
    box = plain(" [✓] ", "$text-success") if item.ticked else plain(" [ ] ")
    name = plain(item.name, f"strike {MUTED}" if item.ticked else "")
    amounts = " + ".join(item.amounts) + f" (you have {item.at_home})" * bool(item.at_home)
    gap = " " * max(2, _NAME_WIDTH - name.cell_length)
    rows = [Content.assemble(box, name, gap, plain(amounts.strip(), MUTED)).rstrip()]
    if item.warning:
        rows.append(plain(f"     ! {item.warning}", "bold $text-error"))
    return stack(*rows)


def _draw_planned(planned: Planned) -> Content:
    times = "" if planned.factor == 1 else f"×{planned.factor.limit_denominator(100)} "
    return plain(times if planned.found else "(deleted) ", MUTED) + plain(planned.title)


class ShoppingScreen(Page):
    """What the chosen recipes need, and the cook's own items. Every tick is saved at once."""

    AUTO_FOCUS = "#items"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a", "add", "Add", tooltip="Add an item, food or not"),
        Binding("m", "put_away", "To pantry", tooltip="Move the ticked foods to the pantry"),
        Binding("c", "copy", "Copy", tooltip="Copy the list"),
        Binding("s", "save", "Save", tooltip="Save the list as a file"),
        Binding("p", "print", "Print", tooltip="Save the list as a page to print or send"),
        Binding("delete,backspace", "remove", "Remove", tooltip="Take this off the list"),
        Binding("x", "clear", "Clear", tooltip="Clear the list"),
        Binding("left", "focus_on('#items')", show=False),
        Binding("right", "focus_on('#planned')", show=False),
    ]

    def __init__(self, rb: RecipeBowl) -> None:
        super().__init__(rb, "shopping")
        self._reading = Lane(self)
        self._to_check: Sequence[Item] = ()
        self.items = _Items("To buy", _draw_item, "items")
        self.planned = RecipeRows("Recipes", _draw_planned, "planned")

    def body(self) -> Iterable[Widget]:
        yield Horizontal(self.items, self.planned)

    def reload(self) -> None:
        shopping = self.rb.shopping
        self._reading.ask(
            lambda: (shopping.recipes, shopping.items(), shopping.to_check()),
            lambda found: self.show(*found),
        )

    def show(
        self, planned: Sequence[Planned], items: Sequence[Item], to_check: Sequence[Item]
    ) -> None:
        """Draw the list."""
        self._to_check = to_check
        self.planned.show(planned, "None yet.", keep_place=True)
        self.items.show(_under_headings(items, to_check), _EMPTY, keep_place=True)
        ticked = sum(item.ticked for item in items)
        counts = (
            counted(len(items), "item"),
            f"{ticked} ticked" * bool(ticked),
            f"{len(to_check)} to check at the end" * bool(to_check),
        )
        self.items.border_subtitle = ", ".join(filter(None, counts))

    @on(OptionList.OptionSelected, "#items")
    def _tick(self, event: OptionList.OptionSelected) -> None:
        # By the event's row: the cursor may have moved on already.
        for item in self.items.items[event.option_index : event.option_index + 1]:
            if isinstance(item, Item):
                tick = partial(self.rb.shopping.tick, item.name, not item.ticked)
                self.changes.do(tick, lambda _: self.reload())

    def action_add(self) -> None:
        hint = "Anything, food or not, with commas between: 2 l milk, bin bags"
        short = self.items.current if self.items.current in self._to_check else None
        value = short.text if isinstance(short, Item) else ""  # there was not enough after all

        def add(text: str) -> None:
            self.rb.shopping.add_item(listed(text))

        self.app.push_screen(Ask("Add to the list", hint, add, value=value))

    def action_put_away(self) -> None:
        def moved(foods: Sequence[str]) -> None:
            said = f"{counted(len(foods), 'food')} moved to the pantry (F3)."
            tell(self, said if foods else "No food to buy is ticked. Space ticks one.")
            self.reload()

        self.changes.do(self.rb.shopping.put_away, moved)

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

    def action_print(self) -> None:
        save_document(self, self.rb.shopping_page)

    def action_remove(self) -> None:
        shopping = self.rb.shopping
        gone = self.planned.current if self.planned.has_focus else self.items.current
        if isinstance(gone, Planned):
            self.changes.do(lambda: shopping.remove(gone.id), lambda _: self.reload())
        elif isinstance(gone, Item) and gone.own:
            self.changes.do(lambda: shopping.remove_item(gone.name), lambda _: self.reload())
        elif gone:
            tell(self, "A recipe needs this. Tick it if you have it, or remove the recipe (→).")

    def action_clear(self) -> None:
        def clear(agreed: bool | None) -> None:
            if agreed:
                self.changes.do(lambda: self.rb.shopping.clear(), lambda _: self.reload())

        self.app.push_screen(
            Confirm(
                "Clear the list?",
                plain("Your own items and the ticks go too. The recipes stay saved."),
            ),
            clear,
        )

    @on(OptionList.OptionSelected, "#planned")
    def _open(self) -> None:
        if planned := self.planned.current:
            self.app.push_screen(RecipeScreen(self.rb, planned.id, factor=float(planned.factor)))
