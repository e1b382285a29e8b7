"""The cookbook: search, import and unrecognised foods."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from textual import on
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input, OptionList

from recipebowl import Listing, RecipeBowl, Unrecognised
from recipebowl_tui.drawing import MUTED, counted, plain, timed
from recipebowl_tui.entries import Completer
from recipebowl_tui.lane import Lane, tell
from recipebowl_tui.screens.dialogs import Ask, Confirm, Read
from recipebowl_tui.screens.page import Page
from recipebowl_tui.screens.recipe import RecipeScreen
from recipebowl_tui.widgets.food_input import TextInput
from recipebowl_tui.widgets.importer import Importer, draw_skipped, sources_named
from recipebowl_tui.widgets.rows import RecipeRows, Rows

_PAGE = 100
_NONE_YET = "None yet. Ctrl+O imports a file, a folder or a web page. Typing finds starter ones."


class _Listings(RecipeRows[Listing]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("delete", "screen.delete", "Delete")]


class _Unrecognised(Rows[Unrecognised]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "select", "Fix")]


def _draw_listing(item: Listing) -> Content:
    return timed(item.title, item.minutes) + plain("" if item.own else "  starter", MUTED)


def _draw_unrecognised(item: Unrecognised) -> Content:
    return plain(f"{item.count:>4,}× ", MUTED) + plain(item.name)


class CookbookScreen(Page):
    """The list grows by a page whenever the cursor reaches its end."""

    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,left", "focus_on('#listings')", show=False),
        Binding("right", "focus_on('#unrecognised')", show=False),
        Binding("ctrl+o", "import", "Import", tooltip="Import recipes"),
        Binding("ctrl+r", "starter", "Starter", tooltip="Offer or hide the starter recipes"),
    ]

    def __init__(self, rb: RecipeBowl) -> None:
        super().__init__(rb, "cookbook")
        self._limit = _PAGE
        self._searching, self._counting = Lane(self), Lane(self)
        self.search = TextInput("A title or a food")
        self.search.border_title = "Search"
        self.importer = Importer(rb)
        self.listings = _Listings("Your recipes", _draw_listing, "listings")
        self.unrecognised = _Unrecognised("Unrecognised foods", _draw_unrecognised, "unrecognised")
        self.unrecognised.display = False

    def body(self) -> Iterable[Widget]:
        return self.search, self.importer, Horizontal(self.listings, self.unrecognised)

    def reload(self) -> None:
        book = self.rb.cookbook
        self._list(keep_place=True)
        self._counting.ask(
            lambda: (len(book), book.starter, book.unrecognised()[:_PAGE]),
            lambda found: self._show_counts(*found),
        )

    def _list(self, *, keep_place: bool) -> None:
        book, text, limit = self.rb.cookbook, self.search.value.strip(), self._limit

        def show(found: Sequence[Listing]) -> None:
            self.listings.border_title = "Recipes found" if text else "Your recipes"
            empty = "No recipe has all of these words." if text else _NONE_YET
            self.listings.show(found, empty, keep_place=keep_place)

        self._searching.ask(lambda: book.search(text, limit) if text else book.list(limit, 0), show)

    def _show_counts(self, own: int, starter: bool, unrecognised: Sequence[Unrecognised]) -> None:
        offered = "offered" if starter else "hidden"
        self.listings.border_subtitle = f"{counted(own, 'own recipe')}, starter {offered}"
        self.unrecognised.show(unrecognised, keep_place=True)
        self.unrecognised.display = bool(unrecognised)

    @on(Input.Changed)
    def _typed(self) -> None:
        self._limit = _PAGE
        self._list(keep_place=False)

    @on(Input.Submitted)
    def _submitted(self) -> None:
        self.listings.focus()

    @on(OptionList.OptionHighlighted, "#listings")
    def _moved(self, event: OptionList.OptionHighlighted) -> None:
        if event.option_index == self._limit - 1:
            self._limit += _PAGE
            self._list(keep_place=True)

    @on(OptionList.OptionSelected, "#listings")
    def _open(self) -> None:
        if listing := self.listings.current:
            self.app.push_screen(RecipeScreen(self.rb, listing.id))

    @on(OptionList.OptionSelected, "#unrecognised")
    def _fix(self) -> None:
        if item := self.unrecognised.current:
            ask = Ask(
                "Fix a food",
                f"Which known food is “{item.name}”? The allergy check will treat it as that.",
                lambda food: self.rb.cookbook.alias(item.name, food),
                Completer(self.rb),
            )
            self.app.push_screen(ask)

    def action_import(self) -> None:
        hint = "A file, a folder, an archive or a web address. You can drop a file here."
        self.app.push_screen(
            Ask("Import recipes", hint, sources_named),
            lambda sources: self.importer.start(sources) if sources else None,
        )

    @on(Importer.Finished)
    def _imported(self, event: Importer.Finished) -> None:
        self.reload()
        if event.report and event.report.skipped and self.is_active:
            self.app.push_screen(Read("Skipped", draw_skipped(event.report)))

    def action_starter(self) -> None:
        def toggle() -> None:
            self.rb.cookbook.starter = not self.rb.cookbook.starter

        self.changes.do(toggle, lambda _: self.reload())

    def action_delete(self) -> None:
        listing = self.listings.current
        if not listing:
            return
        if not listing.own:
            tell(self, "A starter recipe cannot be deleted. Ctrl+R hides them all.")
            return

        def deleted(_: object) -> None:
            tell(self, f"Deleted {listing.title}.")
            self.reload()

        def delete(agreed: bool | None) -> None:
            if agreed:
                self.changes.do(lambda: self.rb.cookbook.remove([listing.id]), deleted)

        self.app.push_screen(Confirm("Delete this recipe for good?", plain(listing.title)), delete)
