"""An input with a list of completions under it."""

from dataclasses import dataclass
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup
from textual.message import Message
from textual.widgets import Input, OptionList

from recipebowl.cli.console import printable
from recipebowl_tui.drawing import plain
from recipebowl_tui.entries import SEPARATOR, Vocabulary, last_entry


class TextInput(Input):
    """Keeps every line of a paste, and none of its control characters."""

    def __init__(self, placeholder: str, value: str = "", id: str | None = None) -> None:
        super().__init__(printable(value), placeholder, select_on_focus=False, id=id)

    def _on_paste(self, event: events.Paste) -> None:
        event.prevent_default().stop()
        lines = (printable(line).strip() for line in event.text.splitlines())
        self.replace(f"{SEPARATOR} ".join(filter(None, lines)), *self.selection)


class _Entry(TextInput):
    """Empties itself on the Enter key itself: a binding runs after a fast typist's next keys."""

    @dataclass
    class Taken(Message):
        text: str

    def key_enter(self, event: events.Key) -> None:
        event.prevent_default().stop()
        self.post_message(self.Taken(self.value))
        self.clear()


class _Completions(OptionList, can_focus=False):
    pass


class FoodInput(VerticalGroup):
    """Tab completes, the arrows choose a completion, and Enter posts `Entered`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "complete", "Complete"),
        Binding("down", "move(1)", show=False),
        Binding("up", "move(-1)", show=False),
        Binding("escape", "close", show=False),
    ]

    @dataclass
    class Entered(Message):
        """The text was entered, and the input is empty again."""

        text: str

    def __init__(self, vocabulary: Vocabulary, title: str, placeholder: str) -> None:
        super().__init__()
        self.vocabulary = vocabulary
        self.input = _Entry(placeholder)
        self.input.border_title = plain(title)
        self._list = _Completions()
        self._list.display = False
        self._offered: list[str] = []

    def compose(self) -> ComposeResult:
        yield self.input
        yield self._list

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self._offered)

    @on(Input.Changed)
    def _changed(self, event: Input.Changed) -> None:
        event.stop()
        self._offer(self.vocabulary.complete(last_entry(self.input.value)[1]))

    @on(Input.Blurred)
    def action_close(self) -> None:
        self._offer([])

    def _offer(self, names: list[str]) -> None:
        if names != self._offered:
            self._list.set_options([plain(name) for name in names])
            self._list.display = bool(names)
            if bool(names) != bool(self._offered):
                self.call_later(self.refresh_bindings)
            self._offered = names
        self._list.highlighted = None

    def action_move(self, by: int) -> None:
        if by > 0:
            self._list.action_cursor_down()
        else:
            self._list.action_cursor_up()

    def action_complete(self) -> None:
        self.input.value = self._completed(self._list.highlighted or 0)
        self.input.action_end()

    def _completed(self, choice: int) -> str:
        return last_entry(self.input.value)[0] + self._offered[choice]

    @on(OptionList.OptionSelected)
    def _clicked(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self._enter(self._completed(event.option_index))
        self.input.clear()

    @on(_Entry.Taken)
    def _taken(self, event: _Entry.Taken) -> None:
        choice = self._list.highlighted
        finished = last_entry(event.text)[0]
        self._enter(event.text if choice is None else finished + self._offered[choice])

    def _enter(self, text: str) -> None:
        self.action_close()
        self.post_message(self.Entered(text.strip()))
