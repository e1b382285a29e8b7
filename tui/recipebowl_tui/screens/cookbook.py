"""The cookbook: browsing, importing, writing and undoing."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import ClassVar

from textual import on
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input, OptionList

from recipebowl import Listing, RecipeBowl, Undone, Unrecognised
from recipebowl_tui.drawing import MUTED, plain, timed
from recipebowl_tui.entries import Completer
from recipebowl_tui.lane import Lane, tell
from recipebowl_tui.recipe_text import FromBowl, read_recipe
from recipebowl_tui.screens.dialogs import Ask, Choose, Confirm, Read
from recipebowl_tui.screens.editor import EditorScreen
from recipebowl_tui.screens.page import Page
from recipebowl_tui.screens.recipe import RecipeScreen
from recipebowl_tui.widgets.food_input import TextInput
from recipebowl_tui.widgets.importer import Importer, draw_report, sources_named
from recipebowl_tui.widgets.preview import Preview
from recipebowl_tui.widgets.rows import RecipeRows, Rows

_PAGE, _MOST_TAGS = 100, 500
_NONE_YET = "None yet. Ctrl+N writes one. Ctrl+O imports some. Typing finds starter ones."


class _Listings(RecipeRows[Listing]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("delete", "screen.delete", show=False)]


class _Unrecognised(Rows[Unrecognised]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "select", "Fix")]


def _draw_listing(item: Listing) -> Content:
    return timed(item.title, item.minutes) + plain("" if item.own else "  starter", MUTED)


def _draw_unrecognised(item: Unrecognised) -> Content:
    return plain(f"{item.count:>4,}× ", MUTED) + plain(item.name)


def _draw_tag(item: tuple[str, int]) -> Content:
    return plain(item[0] or "All your recipes") + plain(f"  {item[1]:,}", MUTED)


class CookbookScreen(Page):
    """The list grows by a page whenever the cursor reaches its end."""

    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,left", "focus_on('#listings')", show=False),
        Binding("right", "beside", show=False),
        Binding("ctrl+n", "new", "New", tooltip="Write a recipe"),
        Binding("ctrl+e", "edit", "Edit", tooltip="Edit this recipe", priority=True),
        Binding("ctrl+g", "tags", "Tags", tooltip="Browse by tag"),
        Binding("ctrl+z", "turn(True)", show=False, tooltip="Undo the last change to recipes"),
        Binding("ctrl+y", "turn(False)", show=False, tooltip="Redo what was undone"),
        Binding("ctrl+u", "unrecognised", show=False, tooltip="Unrecognised foods", priority=True),
        Binding("ctrl+o", "import", "Import", tooltip="Import recipes"),
        Binding("ctrl+r", "starter", show=False, tooltip="Offer or hide the starter recipes"),
    ]

    def __init__(self, rb: RecipeBowl) -> None:
        super().__init__(rb, "cookbook")
        self._limit = _PAGE
        self._tag: str | None = None
        self._searching, self._counting, self._reading = Lane(self), Lane(self), Lane(self)
        self.preview = Preview()
        self.search = TextInput("A title or a food")
        self.search.border_title = "Search"
        self.importer = Importer(rb)
        self.listings = _Listings("Your recipes", _draw_listing, "listings")
        self.unrecognised = _Unrecognised("Unrecognised foods", _draw_unrecognised, "unrecognised")
        self.unrecognised.display = False

    def body(self) -> Iterable[Widget]:
        return (
            self.search,
            self.importer,
            Horizontal(self.listings, self.preview, self.unrecognised),
        )

    def reload(self) -> None:
        book, asked = self.rb.cookbook, self.unrecognised.display
        self._list(keep_place=True)
        self._counting.ask(
            lambda: (len(book), book.starter, book.unrecognised()[:_PAGE] if asked else ()),
            lambda found: self._show_counts(*found),
        )

    def _list(self, *, keep_place: bool) -> None:
        book, text, limit = self.rb.cookbook, self.search.value.strip(), self._limit

        def show(found: Sequence[Listing]) -> None:
            title = "Recipes found" if text else f"Tagged {tag}" if tag else "Your recipes"
            self.listings.border_title = plain(title)
            empty = "No recipe has all of these words." if text else _NONE_YET
            self.listings.show(found, empty, keep_place=keep_place)
            self._preview()

        tag = self._tag
        self._searching.ask(
            lambda: book.search(text, limit) if text else book.list(limit, tag=tag), show
        )

    def _preview(self) -> None:
        if listing := self.listings.current:
            reading = partial(read_recipe, self.rb, listing.id, FromBowl())
            self._reading.ask(reading, self.preview.show, lambda _: self.preview.clear())
        else:
            self._reading.forget()
            self.preview.clear()

    def _show_counts(self, own: int, starter: bool, unrecognised: Sequence[Unrecognised]) -> None:
        offered = "offered" if starter else "hidden"
        self.listings.border_subtitle = f"{own:,} own, starter {offered}"
        self.unrecognised.show(unrecognised, "There are none.", keep_place=True)

    @on(Input.Changed)
    def _typed(self) -> None:
        self._limit = _PAGE
        self._list(keep_place=False)

    @on(Input.Submitted)
    def _submitted(self) -> None:
        self.listings.focus()

    @on(OptionList.OptionHighlighted, "#listings")
    def _moved(self, event: OptionList.OptionHighlighted) -> None:
        self._preview()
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

    def action_beside(self) -> None:
        self.set_focus(self.unrecognised if self.unrecognised.display else self.preview)

    def action_unrecognised(self) -> None:
        """Show them in place of the preview, or hide them again."""
        wanted = not self.unrecognised.display
        self.unrecognised.display, self.preview.display = wanted, not wanted
        self.set_focus(self.unrecognised if wanted else self.listings)
        self.reload()

    def action_tags(self) -> None:
        def browse(choice: tuple[str, int] | None) -> None:
            if choice:
                self._tag, self._limit, self.search.value = choice[0] or None, _PAGE, ""
                self._list(keep_place=False)
                self.listings.focus()

        def offer(tags: list[tuple[str, int]]) -> None:
            self.app.push_screen(Choose("Browse by tag", tags, _draw_tag), browse)

        book = self.rb.cookbook
        self.changes.ask(lambda: [("", len(book)), *book.tags().items()][:_MOST_TAGS], offer)

    def action_new(self) -> None:
        self.app.push_screen(EditorScreen(self.rb))

    def action_edit(self) -> None:
        if listing := self.listings.current:
            self.changes.ask(
                lambda: self.rb.recipe(listing.id),
                lambda recipe: self.app.push_screen(EditorScreen(self.rb, recipe)),
            )

    def action_turn(self, back: bool) -> None:
        def done(change: Undone) -> None:
            tell(self, f"Took back {change}." if back else f"Made {change} again.")
            self.reload()

        self.changes.do(self.rb.cookbook.undo if back else self.rb.cookbook.redo, done)

    def action_import(self) -> None:
        hint = "A file, a folder, an archive or a web address. You can drop a file here."
        self.app.push_screen(
            Ask("Import recipes", hint, sources_named),
            lambda sources: self.importer.start(sources) if sources else None,
        )

    @on(Importer.Finished)
    def _imported(self, event: Importer.Finished) -> None:
        self.reload()
        if event.report and (said := draw_report(event.report)) and self.is_active:
            self.app.push_screen(Read("About this import", said))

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
            tell(self, f"Deleted {listing.title}. Ctrl+Z brings it back.")
            self.reload()

        def delete(agreed: bool | None) -> None:
            if agreed:
                self.changes.do(lambda: self.rb.cookbook.remove([listing.id]), deleted)

        self.app.push_screen(Confirm("Delete this recipe?", plain(listing.title)), delete)
