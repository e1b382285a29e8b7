"""A dialog that asks several short questions at once."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar, TypeVar

from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.widgets import Label, Static

from recipebowl import InputError
from recipebowl_tui.drawing import MUTED, plain
from recipebowl_tui.entries import listed
from recipebowl_tui.lane import Lane, Saved, tell
from recipebowl_tui.screens.dialogs import Dialog
from recipebowl_tui.widgets.food_input import TextInput

T = TypeVar("T")
_QUOTED = re.compile(r"['“](.+?)['”]")


@dataclass(frozen=True, slots=True)
class Question:
    """One row of a form. `hint` shows while it is empty. Typing replaces a `selected` value.

    `argument` is what the runtime's errors call it.
    """

    label: str
    hint: str = ""
    value: str = ""
    argument: str = ""
    selected: bool = True


def whole_number(label: str, text: str) -> int | None:
    """The number in an answer such as "4" or "4 people", or None for an empty one."""
    number, _, rest = text.partition(" ")
    if text and not (number.isdecimal() and len(number) < 6 and (rest.isalpha() or not rest)):
        raise InputError(f"{label}: “{text[:30]}” is not a whole number.")
    return int(number) if text else None


class Form(Dialog[T]):
    """Gives the answers to `attempt`, in order. After an error, they are there to correct."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "enter", "Done"),
        Binding("down", "app.focus_next", "Move", key_display="↑↓"),
        Binding("up", "app.focus_previous", show=False),
    ]

    def __init__(
        self, title: str, hint: str, questions: Sequence[Question], attempt: Callable[..., T]
    ) -> None:
        self._questions = questions
        self.inputs = [_Answer(each) for each in questions]
        self._attempt, self._problem = attempt, Static(classes="problem")
        rows = (
            HorizontalGroup(Label(plain(question.label)), answer, classes="question")
            for question, answer in zip(questions, self.inputs, strict=True)
        )
        self._hint = Static(plain(hint, MUTED), classes="hint")
        super().__init__(title, self._hint, *rows, self._problem)
        # The app's lane, so that closing the form cannot hide a save from the screen below.
        self._lane, self._busy = Lane(self.app), False

    def action_enter(self) -> None:
        if not self._busy:
            self._busy = True
            answers = [each.value.strip() for each in self.inputs]
            self._problem.update(plain("One moment…", MUTED))
            self._lane.do(lambda: self._attempt(*answers), self._done, self._failed)

    def _done(self, result: T) -> None:
        if self.is_active:
            self.dismiss(result)
        else:
            self.app.screen.post_message(Saved())

    def _failed(self, message: str) -> None:
        self._busy = False
        if self.is_active:
            self._hint.display = False  # a long message needs its rows
            self._point_out(message)
        else:
            tell(self, f"Not saved. {message}", error=True)

    def _point_out(self, message: str) -> None:
        """Say what is wrong, and go to the answer that the message names or quotes."""
        quoted = set(_QUOTED.findall(message.lower())[:1])
        for question, answer in zip(self._questions, self.inputs, strict=True):
            named = f"`{question.argument}`"
            if named in message or quoted.intersection(listed(answer.value.lower())):
                message = message.replace(named, question.label)
                self.set_focus(answer)
        self._problem.update(plain(message))


class _Answer(TextInput):
    def __init__(self, question: Question) -> None:
        super().__init__(question.hint, question.value)
        self.select_on_focus = question.selected

    def on_mount(self) -> None:
        self.cursor_position = len(self.value)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Enter and the arrows up and down are the form's keys."""
        return action not in ("submit", "scroll_up", "scroll_down")
