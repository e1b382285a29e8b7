"""A titled list of results."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Generic, TypeVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from recipebowl import RecipeMatch, Suggestion
from recipebowl_tui.drawing import MUTED, bar, plain, stack, timed

T = TypeVar("T")


def _hanging(line: Content, width: int) -> list[Content]:
    indent = len(line) - len(line.plain.lstrip(" "))
    if not 0 < indent < width or line.cell_length <= width:
        return [line]
    return [Content(" " * indent) + row for row in line[indent:].wrap(width - indent)]


class _Row(Visual):
    """A row of a list. An indented line is never cut off: it goes on under its own indent."""

    def __init__(self, content: Content) -> None:
        self._content = content
        self._by_width: dict[int, Content] = {}

    def _wrapped(self, width: int) -> Content:
        if width not in self._by_width:
            lines = (row for line in self._content.split("\n") for row in _hanging(line, width))
            self._by_width[width] = stack(*lines)
        return self._by_width[width]

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        return self._wrapped(width).render_strips(width, height, style, options)

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return self._content.get_optimal_width(rules, container_width)

    def get_height(self, rules: RulesMap, width: int) -> int:
        return self._wrapped(width).get_height(rules, width)


class Rows(OptionList, Generic[T]):
    """A list that keeps the result behind each row, and says why when it is empty."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("up", "up", show=False)]

    def __init__(self, title: str, draw: Callable[[T], Content], id: str) -> None:
        super().__init__(id=id)
        self.border_title = plain(title)
        self.items: Sequence[T] = ()
        self._draw = draw

    @property
    def current(self) -> T | None:
        """The result under the cursor."""
        return self.items[self.highlighted] if self.items and self.highlighted is not None else None

    def show(self, items: Sequence[T], empty: str = "", *, keep_place: bool = False) -> None:
        """Replace the rows. `empty` stands in for none."""
        if items and items == self.items:
            return
        place = (self.highlighted or 0) if keep_place else 0
        if bool(items) != bool(self.items):
            self.refresh_bindings()
        self.items = items
        self.set_class(not items, "-empty")
        rows = [Option(_Row(self._draw(item)), disabled=self.is_heading(item)) for item in items]
        self.set_options(rows or [Option(stack(*map(plain, empty.split("\n"))), disabled=True)])
        choices = [at for at, item in enumerate(items) if not self.is_heading(item)]
        self.highlighted = next((at for at in choices if at >= place), max(choices, default=None))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "select" or bool(self.items)

    def is_heading(self, item: T) -> bool:
        """Whether the cursor passes over a row."""
        return False

    def action_up(self) -> None:
        """Move up, and from the first row to what is above the list."""
        if self.highlighted:
            self.action_cursor_up()
        else:
            self.screen.focus_previous("Input, Chips")


class RecipeRows(Rows[T]):
    """A list whose rows open as recipes."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "select", "Open")]


class FoodRows(Rows[T]):
    """A list whose rows can be added."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "select", "Add")]

    def on_mouse_move(self, event: events.MouseMove) -> None:
        """Pointing moves the cursor, because a click adds the row."""
        if self.items and (place := event.style.meta.get("option")) is not None:
            self.highlighted = place


def draw_suggestion(item: Suggestion) -> Content:
    """A bar for its strength, and its name."""
    return Content.assemble(bar(item.score, 4), " ", plain(item.name))


def draw_match(match: RecipeMatch) -> Content:
    """A time and a title, and under them what the cook has, lacks and could add."""
    have = plain(f"✓ {len(match.uses)} have  " * bool(match.uses), "$text-success")
    if match.missing:
        count = plain(f"✗ {len(match.missing)} missing", "$text-warning")
        lacks = count + plain(f": {', '.join(match.missing)}", MUTED)
    else:
        lacks = plain("nothing missing", "$text-success")
    star = plain("★ " * match.favourite, "$text-primary")
    rows = [star + timed(match.title, match.minutes), Content.assemble("  ", have, lacks)]
    if match.use_soon:
        rows.append(plain(f"  ! uses what goes soon: {', '.join(match.use_soon)}", "$text-primary"))
    if match.could_add:
        rows.append(plain(f"  + could add {', '.join(match.could_add)}", "$text-secondary"))
    return stack(*rows)
