"""What every full screen shares."""

from collections.abc import Iterable
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widget import Widget

from recipebowl import RecipeBowl
from recipebowl_tui.lane import Lane, Saved
from recipebowl_tui.widgets.key_bar import KeyBar
from recipebowl_tui.widgets.progress import Indexing
from recipebowl_tui.widgets.top_bar import TopBar


class Page(Screen[None]):
    """A top bar, a body and a footer. It reads its data again whenever it comes into view."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "app.back", "Back")]

    def __init__(self, rb: RecipeBowl, name: str) -> None:
        super().__init__(name=name)
        self.rb = rb
        self.changes = Lane(self)
        self._top, self._rules = TopBar(name), Lane(self)

    def compose(self) -> ComposeResult:
        yield self._top
        yield Indexing()
        yield from self.body()
        yield KeyBar()

    def body(self) -> Iterable[Widget]:
        """The widgets between the top bar and the footer."""
        raise NotImplementedError

    def reload(self) -> None:
        """Ask the runtime for what the screen shows."""
        raise NotImplementedError

    @on(events.ScreenResume)
    @on(Saved)
    def _read_again(self) -> None:
        self._rules.ask(
            lambda: (self.rb.household.avoid, self.rb.household.diet),
            lambda rules: self._top.show(*rules),
        )
        self.reload()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "focus_on":
            return self.query_one_optional(str(parameters[0])) in self.focus_chain
        return True

    def action_focus_on(self, selector: str) -> None:
        self.set_focus(self.query_one(selector))
