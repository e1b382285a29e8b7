"""Saving a recipe, the plan or the list as a page to print, or the plan as a calendar file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from recipebowl import Document, InputError
from recipebowl_tui.drawing import plain
from recipebowl_tui.lane import tell
from recipebowl_tui.screens.dialogs import Ask, Choose, Confirm
from recipebowl_tui.screens.page import Page


def save_document(screen: Page, make: Callable[[], Document]) -> None:
    """Make a document and ask where it goes. A file that is there is replaced only on a yes."""
    screen.changes.do(make, partial(_ask_where, screen))


def save_plan(screen: Page) -> None:
    """Ask in which form, and save the stored plan."""
    rb = screen.rb
    forms: dict[str, Callable[[], Document]] = {
        "A page with the dinners": rb.plan_page,
        "A page with the dinners and their recipes": partial(rb.plan_page, recipes=True),
        "A calendar file": rb.plan_calendar,
    }
    choice = Choose("Save the plan as", list(forms), plain)
    screen.app.push_screen(
        choice, lambda form: save_document(screen, forms[form]) if form else None
    )


def _ask_where(screen: Page, document: Document) -> None:
    def attempt(name: str) -> Path | str:
        """Where it was saved, or else the name that is taken."""
        try:
            return document.save(name)
        except InputError as error:
            if error.argument != "overwrite":
                raise
            return name

    def replace(name: str, agreed: bool | None) -> None:
        if agreed:
            screen.changes.do(lambda: document.save(name, overwrite=True), done)

    def done(result: Path | str | None) -> None:
        if isinstance(result, Path):
            tell(screen, f"Saved {result}")
        elif result:
            confirm = Confirm("Replace the file?", plain(f"{result} is there already."))
            screen.app.push_screen(confirm, partial(replace, result))

    is_page = document.name.endswith(".html")
    use = "print it from a browser, or send it to a phone" if is_page else "open it in a calendar"
    ask = Ask("Save", f"The file's name. Then {use}.", attempt, value=document.name)
    screen.app.push_screen(ask, done)
