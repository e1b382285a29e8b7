"""The dialogs that edit the household's allergies, diet and staples."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual import on
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup, VerticalScroll
from textual.widgets import Static

from recipebowl import RecipeBowl
from recipebowl_tui.drawing import MUTED, plain, stack
from recipebowl_tui.entries import Chip, Completer, listed
from recipebowl_tui.lane import Lane, Saved, tell
from recipebowl_tui.screens.dialogs import Dialog
from recipebowl_tui.widgets.chips import Chips
from recipebowl_tui.widgets.food_input import FoodInput

Names = tuple[str, ...]


class NameList(VerticalGroup):
    """An input and chips for one of the household's lists. Every change is saved at once."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "app.focus_next", "Move", key_display="↑↓"),
        Binding("up", "app.focus_previous", show=False),
    ]

    def __init__(
        self, entry: FoodInput, read: Callable[[], Names], write: Callable[[Names], object]
    ) -> None:
        self._entry, self._chips, self._problem = entry, Chips(), Static(classes="problem")
        super().__init__(entry, self._chips, self._problem)
        # The app's lane, so that closing the dialog cannot cancel a save.
        self._read, self._write, self._lane = read, write, Lane(self.app)

    def on_mount(self) -> None:
        self._lane.do(self._read, self._show)

    def _show(self, names: Names) -> None:
        self.app.screen.post_message(Saved())  # the dialog may have been closed already
        self._problem.display = False
        if not names and self._chips.has_focus:
            self._entry.input.focus()
        self._chips.chips = tuple(map(Chip, names))

    def _save(self, change: Callable[[Names], Names], typed: str = "") -> None:
        def save() -> Names:
            self._write(change(self._read()))
            return self._read()

        def failed(message: str) -> None:
            self._problem.display = True
            self._problem.update(plain(f"Not saved. {message}"))
            self._entry.give_back_bare(typed)
            if not self.is_running:
                tell(self, f"Not saved. {message}", error=True)

        self._lane.do(save, self._show, failed)

    @on(FoodInput.Entered)
    def _entered(self, event: FoodInput.Entered) -> None:
        new = listed(event.text)
        self._save(lambda names: (*names, *new), event.text)

    @on(Chips.Removed)
    def _removed(self, event: Chips.Removed) -> None:
        self._save(lambda names: tuple(name for name in names if name != event.chip.name))


class RestrictionsDialog(Dialog[None]):
    """Edits what is kept off the table, and says what each entry is taken to mean."""

    def __init__(self, rb: RecipeBowl) -> None:
        home, self._rb, self._meanings = rb.household, rb, Static()
        avoid = FoodInput(Completer(rb, rb.allergens), "Avoid", "peanuts, shellfish, mushrooms…")
        diet = FoodInput(Completer(rb, rb.diets, foods=False), "Diet", "vegetarian, halal, vegan…")
        warning = "Enter saves. What may hold these is left out. Still read the labels."
        self._scroll = VerticalScroll(self._meanings, id="meanings")
        self._scroll.display = False
        super().__init__(
            "Allergies and diet",
            Static(plain(warning, MUTED)),
            NameList(avoid, lambda: home.avoid, lambda names: home.update(avoid=names)),
            NameList(diet, lambda: home.diet, lambda names: home.update(diet=names)),
            self._scroll,
        )
        self._lane = Lane(self)

    @on(Saved)
    def _explain(self) -> None:
        self._lane.ask(
            lambda: self._rb.restrictions().read_as, self._show, lambda why: self._show([why])
        )

    def _show(self, sentences: Sequence[str]) -> None:
        self._scroll.display = bool(sentences)
        self._meanings.update(stack(*(plain(sentence, MUTED) for sentence in sentences)))


def staples_dialog(rb: RecipeBowl) -> Dialog[None]:
    """Edits the foods that are always at hand."""
    home, entry = rb.household, FoodInput(Completer(rb), "Add a staple", "Type a food")
    return Dialog(
        "Staples",
        Static(plain("Staples are never suggested and never count as missing.", MUTED)),
        NameList(entry, lambda: home.staples, lambda names: home.update(staples=names)),
    )
