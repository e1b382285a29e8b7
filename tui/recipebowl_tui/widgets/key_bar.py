"""The footer: the keys that work just now."""

from textual.binding import ActiveBinding
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from recipebowl_tui.drawing import flow, link, plain, stack

_SPARED = ((), ("ctrl+p",), ("ctrl+p", "ctrl+q"))
"""Keys that are not worth a row of their own: F1 lists them."""


class KeyBar(Widget):
    """Takes a second row where Textual's own footer would hide keys. A click presses one."""

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._keys: list[tuple[str, str, str]] = []

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, self._follow)
        self.call_after_refresh(self._follow)

    def _follow(self, _: object = None) -> None:
        first: dict[str, ActiveBinding] = {}
        for each in self.screen.active_bindings.values():
            if each.binding.show and each.enabled:
                first.setdefault(each.binding.action, each)
        # What works everywhere comes last.
        ordered = sorted(
            first.values(), key=lambda a: (a.node is self.app, a.binding.key == "escape")
        )
        keys = [(b.key, self.app.get_key_display(b), b.description) for _, b, _, _ in ordered]
        if keys != self._keys:
            self._keys = keys
            self.refresh(layout=True)

    def _rows(self, width: int) -> list[Content]:
        """The fewest rows, so that the screen keeps still as the focus moves."""
        hints = {
            key: plain(f"{shown} ", "bold $text-primary") + link(does, f"app.simulate_key({key!r})")
            for key, shown, does in self._keys
        }
        choices = (
            flow((hint for key, hint in hints.items() if key not in spared), width, "  ")
            for spared in _SPARED
        )
        return min(choices, key=len)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._rows(width))

    def render(self) -> Content:
        return stack(*self._rows(self.size.width))
