"""Small questions, asked over the screen."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Generic, TypeVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import OptionList, Static

from recipebowl_tui.drawing import plain
from recipebowl_tui.entries import Completer
from recipebowl_tui.lane import Lane
from recipebowl_tui.widgets.food_input import FoodInput
from recipebowl_tui.widgets.key_bar import KeyBar
from recipebowl_tui.widgets.rows import Rows

T = TypeVar("T")


class Dialog(ModalScreen[T]):
    """A titled box. Escape closes it with no result."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", "Close")]

    def __init__(self, title: str, *body: Widget) -> None:
        super().__init__()
        self._box = VerticalGroup(*body, KeyBar(), id="box")
        self._box.border_title = plain(title)

    def compose(self) -> ComposeResult:
        yield self._box


class Ask(Dialog[T]):
    """Asks for a text and gives it to `attempt`. After an error, the text is there to correct."""

    def __init__(
        self,
        title: str,
        hint: str,
        attempt: Callable[[str], T],
        vocabulary: Completer | None = None,
        value: str = "",
    ) -> None:
        self._entry = FoodInput(vocabulary, "", "", value)
        self._attempt, self._problem = attempt, Static(classes="problem")
        super().__init__(title, Static(plain(hint)), self._entry, self._problem)
        self._lane = Lane(self)

    @on(FoodInput.Entered)
    def _entered(self, event: FoodInput.Entered) -> None:
        def failed(message: str) -> None:
            self._problem.update(plain(message))
            self._entry.give_back_bare(event.text)

        if event.text:
            self._lane.ask(lambda: self._attempt(event.text), self.dismiss, failed)


class Choose(Dialog[T], Generic[T]):
    """Asks for one of some results."""

    def __init__(self, title: str, items: Sequence[T], draw: Callable[[T], Content]) -> None:
        self._rows = Rows("", draw, "choices")
        self._rows.show(items)
        super().__init__(title, self._rows)

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "choose", "Choose", priority=True)]

    @on(OptionList.OptionSelected)
    def action_choose(self) -> None:
        self.dismiss(self._rows.current)


class Read(Dialog[bool]):
    """Shows a text that can be scrolled."""

    def __init__(self, title: str, text: Content) -> None:
        super().__init__(title, VerticalScroll(Static(text)))


class Confirm(Read):
    """Shows what is about to happen, and gives True if the cook agrees."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,y", "agree", "Yes"),
        Binding("escape,n", "dismiss", "No"),
    ]

    def action_agree(self) -> None:
        self.dismiss(True)
