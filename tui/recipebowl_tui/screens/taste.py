"""Favourites, dislikes and what was cooked: a place to see them and to take them back."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import ClassVar

from textual import on
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList

from recipebowl import Cooked, Dislikes, Listing, RecipeBowl
from recipebowl_tui.drawing import MUTED, plain, timed
from recipebowl_tui.entries import Completer
from recipebowl_tui.plan_text import short_date
from recipebowl_tui.screens.dialogs import Ask
from recipebowl_tui.screens.page import Page
from recipebowl_tui.screens.recipe import RecipeScreen
from recipebowl_tui.widgets.rows import RecipeRows, Rows

_NO_DISLIKES = "Nothing. Press l for a food, or l on a recipe. Allergies belong under F6."


def _draw(item: Listing | Cooked | str) -> Content:
    if isinstance(item, str):
        return plain(item)
    if isinstance(item, Cooked):
        return plain(f"{item.date:%a} {short_date(item.date):>6} ", MUTED) + plain(item.title)
    return timed(item.title, item.minutes)


class TasteScreen(Page):
    """Three lists. Delete takes a row off its list, and Ctrl+Z puts it back."""

    AUTO_FOCUS = "#favourites"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "app.focus_next", "Next list", key_display="←→"),
        Binding("left", "app.focus_previous", show=False),
        Binding("delete,backspace", "remove", "Remove", tooltip="Take this off its list"),
        Binding("ctrl+z", "undo", "Undo", tooltip="Put back what was removed"),
        Binding("l", "less", "Less of a food", tooltip="Ask for less of a food"),
        Binding("h", "app.household", "Size and units"),
    ]

    def __init__(self, rb: RecipeBowl) -> None:
        super().__init__(rb, "taste")
        self._undoings: list[Callable[[], None]] = []
        self.favourites = RecipeRows[Listing]("★ Favourites", _draw, "favourites")
        self.dislikes = RecipeRows[Listing | str]("Less of", _draw, "dislikes")
        self.history = RecipeRows[Cooked]("Cooked", _draw, "history")

    def body(self) -> Iterable[Widget]:
        yield Horizontal(Vertical(self.favourites, self.dislikes), self.history)

    def reload(self) -> None:
        taste = self.rb.taste
        self.changes.ask(
            lambda: (taste.favourites, taste.dislikes, taste.history),
            lambda found: self._show(*found),
        )

    def _show(self, liked: Sequence[Listing], less: Dislikes, cooked: Sequence[Cooked]) -> None:
        self.favourites.show(liked, "None yet. Open a recipe and press f.", keep_place=True)
        self.dislikes.show((*less.foods, *less.recipes), _NO_DISLIKES, keep_place=True)
        empty = "Nothing yet. Plans keep away from what you cooked lately."
        self.history.show(cooked, empty, keep_place=True)

    def _switch(self, item: Listing | Cooked | str) -> Callable[..., None]:
        """The call that puts a row of the list in focus on that list (`on`), or takes it off."""
        taste = self.rb.taste
        if isinstance(item, str):
            return partial(taste.less_of, item)
        if isinstance(item, Cooked):
            return lambda on: (taste.cooked if on else taste.forget)(item.id, item.date)
        if self.focused is self.favourites:
            return partial(taste.favourite, item.id)
        return partial(taste.less_of, recipe=item.id)

    def action_remove(self) -> None:
        if isinstance(self.focused, Rows) and (item := self.focused.current):
            switch = self._switch(item)

            def removed(_: None) -> None:
                self._undoings.append(partial(switch, on=True))
                self.reload()

            self.changes.do(partial(switch, on=False), removed)

    def action_undo(self) -> None:
        if self._undoings:
            self.changes.do(self._undoings.pop(), lambda _: self.reload())

    def action_less(self) -> None:
        hint = "Recipes with it rank lower, and are still offered. For an allergy, use F6."
        self.app.push_screen(Ask("Less of a food", hint, self.rb.taste.less_of, Completer(self.rb)))

    @on(OptionList.OptionSelected)
    def _open(self, event: OptionList.OptionSelected) -> None:
        item = event.option_list.current if isinstance(event.option_list, Rows) else None
        if isinstance(item, Listing | Cooked):
            self.app.push_screen(RecipeScreen(self.rb, item.id))
