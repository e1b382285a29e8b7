"""The names of the screens, and the household's allergies and diet."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from recipebowl_tui.drawing import MUTED, link, plain

PAGES = {
    "bowl": "f2",
    "pantry": "f3",
    "cookbook": "f4",
    "shopping": "f5",
    "plan": "f7",
    "taste": "f8",
}


class TopBar(Widget):
    """One row on a wide screen and two on a narrow one. Restrictions wrap, and are never cut."""

    ALLOW_SELECT = False

    def __init__(self, page: str) -> None:
        super().__init__()
        self._page = page
        self._rules = Static(id="rules")

    def compose(self) -> ComposeResult:
        tabs = [plain(" RecipeBowl ", "bold $text-primary")]
        for page, key in PAGES.items():
            name = f"{key.upper()} {page.capitalize()}"
            if page == self._page:
                tabs.append(plain(f" {name} ", "bold $background on $primary"))
            else:
                tabs.append(link(f" {name} ", f"app.go('{page}')"))
        yield Static(Content.assemble(*tabs), id="tabs")
        yield self._rules

    def show(self, avoid: Sequence[str], diet: Sequence[str]) -> None:
        """Draw what is kept off the table."""
        parts = [link(" F6 Edit ", "app.restrictions")]
        for label, names in (("Avoiding: ", avoid), ("Diet: ", diet)):
            told = plain(", ".join(names), "bold $text-warning") if names else plain("none", MUTED)
            parts.insert(-1, Content.assemble((label, MUTED), told))
        self._rules.update(Content("  ").join(parts))
