"""An input with a list of completions under it."""

from collections.abc import Callable
from dataclasses import dataclass

from textual import events, on
from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.message import Message
from textual.widgets import Input, OptionList

from recipebowl.cli.console import printable
from recipebowl_tui.drawing import plain
from recipebowl_tui.entries import SEPARATOR, Completer, last_entry
from recipebowl_tui.lane import tell


class TextInput(Input):
    """Keeps every line of a paste, and none of its control characters.

    `claim` may take a key. It sees keys in the order of typing, which bindings do not.
    """

    def __init__(
        self, placeholder: str, value: str = "", claim: Callable[[str], bool] | None = None
    ) -> None:
        super().__init__(printable(value), placeholder, select_on_focus=bool(value))
        self._claim = claim

    def on_key(self, event: events.Key) -> None:
        if self._claim and self._claim(event.key):
            event.prevent_default().stop()

    def _on_paste(self, event: events.Paste) -> None:
        event.prevent_default().stop()
        lines = (printable(line).strip() for line in event.text.splitlines())
        self.replace(f"{SEPARATOR} ".join(filter(None, lines)), *self.selection)


class _Completions(OptionList, can_focus=False):
    pass


class FoodInput(VerticalGroup):
    """Tab completes, the arrows choose a completion, and Enter posts `Entered`."""

    @dataclass
    class Entered(Message):
        """The text was entered, and the input is empty again."""

        text: str

    def __init__(
        self, vocabulary: Completer | None, title: str, placeholder: str, value: str = ""
    ) -> None:
        super().__init__()
        self._vocabulary = vocabulary
        self.input = TextInput(placeholder, value, self._claim)
        self.input.border_title = plain(title) or None
        self.offered: list[str] = []
        self._offered_for = value
        self._list = _Completions()
        self._list.display = False

    def compose(self) -> ComposeResult:
        yield self.input
        yield self._list

    def give_back(self, text: str) -> None:
        """Put a text that could not be used back in the input, unless more has been typed."""
        if not self.input.value:
            self.input.insert_text_at_cursor(printable(text))

    def give_back_bare(self, text: str) -> None:
        """`give_back` without completions, which would cover a reason under the input."""
        if not self.input.value:
            self.give_back(text)
            self._close()

    def refuse(self, text: str, reason: str) -> None:
        """Say why a text cannot be used, and give it back selected, so that typing replaces it."""
        if not self.input.value:
            self.give_back(text)
            self.input.select_all()
        tell(self, reason, error=True)

    @on(Input.Changed)
    def _follow(self) -> None:
        if self._vocabulary and self.input.value != self._offered_for:
            self._offer(self._vocabulary.complete(last_entry(self.input.value)[1]))

    @on(Input.Blurred)
    def _close(self) -> None:
        self._offer([])

    def _offer(self, names: list[str]) -> None:
        self._offered_for = self.input.value
        if names != self.offered:
            self.offered = names
            self._list.set_options([plain(name) for name in names])
            self._list.display = bool(names)
            self.input.border_subtitle = "Tab completes" if names else ""
        self._list.highlighted = None

    def _claim(self, key: str) -> bool:
        if key not in ("enter", "tab", "down", "up", "escape"):
            return False
        self._follow()
        choice = self._list.highlighted
        if key == "enter":
            self._enter(self.input.value if choice is None else self._completed(choice))
        elif not self.offered:
            return False
        elif key == "down":
            self._list.action_cursor_down()
        elif key == "up":
            self._list.action_cursor_up()
        else:
            if key == "tab":
                self.input.value = self._completed(choice or 0)
                self.input.action_end()
            self._close()
        return True

    def _completed(self, choice: int) -> str:
        return last_entry(self.input.value)[0] + self.offered[choice]

    @on(OptionList.OptionSelected)
    def _clicked(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self._enter(self._completed(event.option_index))

    def _enter(self, text: str) -> None:
        self.input.clear()
        self._close()
        self.post_message(self.Entered(text.strip()))
