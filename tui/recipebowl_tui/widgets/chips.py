"""The foods, tags and filters in the bowl."""

from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.reactive import reactive
from textual.style import Style
from textual.widget import Widget

from recipebowl_tui.drawing import MUTED, plain, stack
from recipebowl_tui.entries import Chip

_MOST_ROWS = 3
_WIDEST_NAME = 30
_LOOKS = {
    "food": ("", "$text-primary on $primary-muted"),
    "tag": ("#", "$text-secondary on $secondary-muted"),
    "restriction": ("! ", "$text-error on $error-muted"),
    "minutes": ("≤ ", "$text-success on $success-muted"),
    "course": ("only ", "$text-success on $success-muted"),
    "unknown": ("? ", "$text-warning on $warning-muted"),
}


def draw_filter(chip: Chip) -> Content:
    """A time limit or a course, as a choice."""
    return plain(f"{chip.name} or less" if chip.kind == "minutes" else f"only {chip.name}")


class Chips(Widget, can_focus=True):
    """Chips that wrap onto a few rows. A click or Delete removes one."""

    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "move(-1)", show=False),
        Binding("right", "move(1)", "Choose", key_display="←→"),
        Binding("delete,backspace", "remove", "Remove"),
    ]

    chips: reactive[tuple[Chip, ...]] = reactive((), layout=True)
    cursor = reactive(0)

    @dataclass
    class Removed(Message):
        """The cook took this chip out."""

        chip: Chip

    def watch_chips(self, chips: tuple[Chip, ...]) -> None:
        self.display = bool(chips)
        last = max(0, len(chips) - 1)
        self.cursor = min(self.cursor, last) if self.has_focus else last

    def _rows(self, width: int) -> list[list[Content]]:
        rows: list[list[Content]] = [[]]
        used = 0
        for place, chip in enumerate(self.chips):
            mark, style = _LOOKS[chip.kind]
            if self.has_focus and place == self.cursor:
                style += " reverse bold"
            name = plain(chip.name).truncate(_WIDEST_NAME, ellipsis=True)
            drawn = Content.assemble(" ", mark, name, " × ").stylize(style)
            if used and used + drawn.cell_length > width - len("+99 more"):
                rows.append([])
                used = 0
            rows[-1].append(drawn.stylize(Style.from_meta({"chip": place})))
            used += drawn.cell_length + 1
        return rows

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return min(len(self._rows(width)), _MOST_ROWS)

    def render(self) -> Content:
        rows = self._rows(self.size.width)
        while len(rows) > _MOST_ROWS and len(self.chips) - self.cursor <= sum(
            map(len, rows[_MOST_ROWS:])
        ):
            del rows[0]
        rows = rows[:_MOST_ROWS]
        if hidden := len(self.chips) - sum(map(len, rows)):
            rows[-1].append(plain(f"+{hidden} more", MUTED))
        return stack(*(Content(" ").join(row) for row in rows))

    def action_move(self, by: int) -> None:
        self.cursor = (self.cursor + by) % max(1, len(self.chips))

    def action_remove(self) -> None:
        if self.chips:
            self.post_message(self.Removed(self.chips[self.cursor]))

    def on_click(self, event: events.Click) -> None:
        if (place := event.style.meta.get("chip")) is not None:
            self.post_message(self.Removed(self.chips[place]))
