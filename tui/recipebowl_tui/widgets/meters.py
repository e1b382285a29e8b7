"""The familiar-to-adventurous control, the reasons for a suggestion, and harmony."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget
from textual.widgets import Static

from recipebowl import DEFAULT_NOVELTY, HARMONY_VERDICTS, Harmony, Influence
from recipebowl_tui.drawing import MUTED, plain, stack

_STEPS = 4
_STEP_WIDTH = 3
_LEFT, _RIGHT = "Familiar ", " Adventurous"
_SHADES = "·░▒▓█"
_MOST_SHADED = 7


class Novelty(Widget, can_focus=True):
    """A slider with five stops."""

    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "move(-1)", "Familiar"),
        Binding("right", "move(1)", "Adventurous"),
    ]

    stop = reactive(round(DEFAULT_NOVELTY * _STEPS), init=False)

    class Changed(Message):
        """The slider moved."""

    @property
    def value(self) -> float:
        """From 0, familiar, to 1, adventurous."""
        return self.stop / _STEPS

    def validate_stop(self, stop: int) -> int:
        return max(0, min(_STEPS, stop))

    def watch_stop(self) -> None:
        self.post_message(self.Changed())

    def render(self) -> Content:
        before, after = self.stop * _STEP_WIDTH, (_STEPS - self.stop) * _STEP_WIDTH
        track = ("━" * before + "●", "$primary"), ("─" * after, MUTED)
        return Content.assemble(_LEFT, *track, _RIGHT)

    def action_move(self, by: int) -> None:
        self.stop += by

    def cycle(self) -> None:
        """Go to the next stop, and from the last to the first."""
        self.stop = (self.stop + 1) % (_STEPS + 1)

    def on_click(self, event: events.Click) -> None:
        self.stop = round((event.x - self.gutter.left - len(_LEFT)) / _STEP_WIDTH)


class Why(Widget):
    """The foods that speak for a suggestion, and with room a heat map of the whole bowl."""

    _influences: Sequence[Influence] = ()

    def show(self, name: str, influences: Sequence[Influence]) -> None:
        """Draw the influences on one suggestion, or with no name nothing."""
        self.border_title = Content.assemble("Why ", plain(name, "bold"), "?") if name else "Why"
        self._influences = influences
        self.refresh(layout=True)

    def render(self) -> Content:
        if not self._influences:
            return plain("Add a food to see why.", MUTED)
        shaded = _heat_map(self._influences) if self.screen.has_class("-tall") else []
        return stack(_reason(self._influences), *shaded)


def _reason(influences: Sequence[Influence]) -> Content:
    """Names the strongest food, and the next if it counts for a fair share of that."""
    best = influences[0].score
    names = [each.name for each in influences[:2] if each.score > 0 and each.score >= best / 3]
    return plain(f"Goes with {' and '.join(names)}." if names else "Suits the bowl as a whole.")


def _heat_map(influences: Sequence[Influence]) -> list[Content]:
    """Shades from the weakest to the strongest. When not all fit, the weakest is kept."""
    if len(influences) < 2:
        return []
    shown, high, low = list(influences), influences[0].score, influences[-1].score
    del shown[_MOST_SHADED - 1 : -1]
    rows = []
    for influence in shown:
        heat = (influence.score - low) / (high - low) if high > low else float(high > 0)
        shade = _SHADES[round(heat * (len(_SHADES) - 1))] * 3
        food = plain(f" {influence.name} ", f"on $primary {round(heat * 45)}%")
        rows.append(Content.assemble((shade, "$primary"), " ", food))
    return rows


class HarmonyMeter(Static):
    """How well the bowl's foods go together, and the one that clashes."""

    def show(self, harmony: Harmony | None) -> None:
        """Draw a score. One food has none."""
        if harmony is None:
            self.update("")
            return
        level = HARMONY_VERDICTS.index(harmony.verdict)
        style = "$text-warning" if harmony.clash or level < 2 else "$text-success"
        said = f"{harmony.clash} clashes" if harmony.clash else harmony.verdict
        dots = "●" * (level + 1) + "○" * (len(HARMONY_VERDICTS) - level - 1)
        self.update(Content("Harmony ") + plain(f"{dots} {said}", style), layout=False)
