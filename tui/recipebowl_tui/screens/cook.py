"""Cook mode: one step at a time, with its ingredients and timers."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import chain, count
from typing import TYPE_CHECKING, ClassVar, cast

from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from recipebowl import InputError, RecipeBowl, Step, StepTimer
from recipebowl_tui import cook_text, recipe_text
from recipebowl_tui.drawing import MUTED, plain, stack
from recipebowl_tui.entries import minutes_in
from recipebowl_tui.lane import Lane, tell
from recipebowl_tui.recipe_text import NO_BOWL, FromBowl
from recipebowl_tui.screens.dialogs import Ask, Choose
from recipebowl_tui.screens.page import Page
from recipebowl_tui.screens.swapping import SwapChoices
from recipebowl_tui.stove import Countdown, Stove
from recipebowl_tui.tonight import Prepared, Tonight, prepare

if TYPE_CHECKING:
    from recipebowl_tui.app import RecipeBowlApp

_A_DAY = 24 * 60


class CookScreen(Page):
    """Page 0 has all the ingredients, and the page after the last step asks "cooked it?"."""

    AUTO_FOCUS = "#step"
    DEFAULT_CSS = """
    CookScreen #step { height: 1fr; padding: 0 2; }
    CookScreen.-tall #step { padding: 1 4; }
    CookScreen #step > Static { max-width: 100; }
    CookScreen #timers {
        display: none; max-height: 6; padding: 0 2; background: $surface;
        text-wrap: nowrap; text-overflow: ellipsis;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,space", "turn(1)", "Step", key_display="←→", priority=True),
        Binding("left", "turn(-1)", show=False, priority=True),
        Binding("enter", "cooked", "Cooked it"),
        Binding("enter", "turn(1)", show=False),
        Binding("t", "timer", "Timer", tooltip="Start this step's timer"),
        Binding("m", "own_timer", show=False, tooltip="Start a timer of so many minutes"),
        Binding("x", "stop", "Stop", tooltip="Stop a timer"),
        Binding("w", "swap", "Swap", tooltip="Swap a food, just for tonight"),
        Binding("g", "guest", "Guest", tooltip="Fit a guest's diet or allergy, just for tonight"),
        Binding("d", "fit", show=False, tooltip="Fit my allergies and diet, just for tonight"),
        Binding("ctrl+z", "as_written", show=False, tooltip="Undo tonight's swaps and guests"),
    ]

    def __init__(
        self,
        rb: RecipeBowl,
        recipe_id: str,
        bowl: FromBowl = NO_BOWL,
        factor: Fraction | float | None = None,
    ) -> None:
        super().__init__(rb, "cook")
        self.recipe_id, self.bowl, self.factor = recipe_id, bowl, factor
        self._reading, self._asking = Lane(self), Lane(self)
        self._cooking: Prepared | None = None
        self._heading, self._checked, self._text = Static(id="heading"), Static(), Static()
        self._verdict = VerticalScroll(self._checked, id="verdict")
        self._pane = VerticalScroll(self._text, id="step", classes="pane")
        self._countdowns, self._drawn = Static(id="timers"), 0

    @property
    def _stove(self) -> Stove:
        return cast("RecipeBowlApp", self.app).stove

    @property
    def _tonight(self) -> Tonight:
        return self._stove.on_the_go.get(self.recipe_id, Tonight())

    @property
    def _steps(self) -> Sequence[Step]:
        return self._cooking.method.steps if self._cooking else ()

    @property
    def _step(self) -> Step | None:
        return next((step for step in self._steps if step.number == self._tonight.page), None)

    def body(self) -> Iterable[Widget]:
        return self._heading, self._verdict, self._pane, self._countdowns

    def on_mount(self) -> None:
        self._stove.ticked.subscribe(self, lambda _: self._draw_timers(), immediate=True)
        self._draw_timers()

    def reload(self) -> None:
        tonight = self._tonight
        self._reading.ask(lambda: self._prepared(tonight), self._show)

    def _prepared(self, tonight: Tonight) -> Prepared:
        avoid, diet = self.bowl.kept_off(self.rb)
        tonight = replace(tonight, avoid=(*avoid, *tonight.avoid), diet=(*diet, *tonight.diet))
        return prepare(self.rb, self.recipe_id, self.factor, tonight)

    def _show(self, cooking: Prepared) -> None:
        self._cooking = cooking
        facts = recipe_text.draw_facts(cooking.method.recipe, cooking.factor)
        changed = plain("  changed for tonight" if cooking.notes else "", "$text-secondary")
        self._heading.update(stack(plain(cooking.title, "bold $text-primary") + changed, facts))
        self._verdict.display = bool(cooking.check)
        if check := cooking.check:
            checked = plain(f"Checked for: {', '.join(check.restrictions)}", MUTED)
            self._checked.update(stack(recipe_text.draw_check(check), checked))
        self.action_turn(0)

    def action_turn(self, by: int) -> None:
        if not (cooking := self._cooking):
            return
        page = max(0, min(self._tonight.page + by, len(self._steps) + 1))
        self._stove.on_the_go[self.recipe_id] = replace(self._tonight, page=page)
        if step := self._step:
            part = f": {step.heading}" if step.heading else ""
            title, text = f"Step {page} of {len(self._steps)}{part}", cook_text.draw_step(step)
        elif page:
            title, text = "Done", cook_text.draw_end(cooking)
        else:
            title, text = "Get ready (→ starts)", cook_text.draw_ready(cooking)
        self._pane.border_title = plain(title)
        self._text.update(text)
        if by:
            self._pane.scroll_home(animate=False)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        at_the_end = bool(self._cooking) and self._tonight.page > len(self._steps)
        offered = {"cooked": at_the_end, "stop": bool(self._stove.timers)}
        offered |= {"swap": not at_the_end, "guest": not at_the_end}
        return offered.get(action, super().check_action(action, parameters))

    def action_cooked(self) -> None:
        def done(_: object) -> None:
            self._stove.on_the_go.pop(self.recipe_id, None)
            tell(self, "It is in your history. Enjoy!")
            if self.is_current:
                self.app.pop_screen()

        self.changes.do(lambda: self.rb.taste.cooked(self.recipe_id), done)

    def _draw_timers(self) -> None:
        """Each second only these rows are painted. Their number alone changes the layout."""
        timers, now = self._stove.timers, self._stove.clock()
        resized, self._drawn = len(timers) != self._drawn, len(timers)
        rows = stack(*(cook_text.draw_countdown(timer, now) for timer in timers))
        self._countdowns.update(rows, layout=resized)
        if resized:
            self._countdowns.display = bool(timers)
            self.refresh_bindings()

    def _start(self, what: str, seconds: float, advice: str = "") -> None:
        step, title = self._step, self._cooking.title if self._cooking else ""
        where = f"step {step.number} of {title}" if step else title
        self._stove.start(f"{what}, {where}", seconds, advice)

    def action_timer(self) -> None:
        def start(timer: StepTimer | None) -> None:
            if timer:
                spare = timer.most - timer.seconds
                advice = f"Check it; it may need {cook_text.length(spare)} more." if spare else ""
                what = f"{timer.label.capitalize()} ({cook_text.length(timer.seconds)})"
                self._start(what, timer.seconds, advice)

        timers = self._step.timers if self._step else ()
        if len(timers) > 1:
            self.app.push_screen(Choose("Start which timer?", timers, cook_text.draw_timer), start)
        elif timers:
            start(timers[0])
        else:
            self.action_own_timer()

    def action_own_timer(self) -> None:
        def seconds_in(text: str) -> int:
            if not 0.1 <= (minutes := minutes_in(self.rb, text)) <= _A_DAY:
                raise InputError(f"Give the minutes as a number up to {_A_DAY}, such as 5 or 1.5.")
            return round(minutes * 60)

        def start(seconds: int | None) -> None:
            if seconds:
                self._start(f"{self._free_name()} ({cook_text.length(seconds)})", seconds)

        self.app.push_screen(Ask("A timer", "How many minutes?", seconds_in), start)

    def _free_name(self) -> str:
        """A name of its own for each timer, since a second one by a name restarts the first."""
        taken = {timer.label.partition(" (")[0] for timer in self._stove.timers}
        names = chain(["Timer"], (f"Timer {number}" for number in count(2)))
        return next(name for name in names if name not in taken)

    def action_stop(self) -> None:
        def stop(timer: Countdown | None) -> None:
            if timer:
                self._stove.stop(timer)

        timers = self._stove.timers
        if rung := [timer for timer in timers if timer.rung]:
            self._stove.stop(*rung)
            self.app.clear_notifications()
        elif len(timers) > 1:
            self.app.push_screen(Choose("Stop which?", timers, lambda t: plain(t.label)), stop)
        else:
            self._stove.stop(*timers)

    def _change(self, tonight: Tonight | None) -> None:
        """Cook it another way. A swap that cannot be made is dropped; a guest never is."""
        if tonight is None:
            return

        def show(cooking: Prepared) -> None:
            if cooking.problem:
                tell(self, cooking.problem, error=True)
                if set(tonight.swaps) - set(self._tonight.swaps):
                    return
            elif cooking.notes:
                tell(self, "Changed just for tonight. The first page says how.")
            self._stove.on_the_go[self.recipe_id] = replace(tonight, page=self._tonight.page)
            self.reload()

        self.changes.do(lambda: self._prepared(tonight), show)

    def action_guest(self) -> None:
        tonight = self._tonight
        hint = "Their diet, or what they cannot eat, as in: vegan, peanuts. Nothing is saved."
        ask = Ask("A guest tonight", hint, lambda text: tonight.with_guest(self.rb, text))
        self.app.push_screen(ask, self._change)

    def action_fit(self) -> None:
        self._change(replace(self._tonight, fit=True))

    def action_as_written(self) -> None:
        tell(self, "Back to the recipe as written, with no guests.")
        self._change(Tonight())

    def action_swap(self) -> None:
        def foods() -> list[str]:
            lines = self.rb.lines(cooking.method.recipe) if cooking else ()
            return list(dict.fromkeys(food for line in lines for food in line.foods))

        def choose(names: list[str]) -> None:
            if not names:
                tell(self, "This recipe names no food that is known.")
                return
            choice = Choose("Swap what, just for tonight?", names, plain)
            self.app.push_screen(choice, lambda food: self._swap(food, names) if food else None)

        cooking = self._cooking
        self._asking.ask(foods, choose)

    def _swap(self, food: str, foods: Sequence[str]) -> None:
        tonight = self._tonight
        # A rewrite starts from the recipe as written, which does not have tonight's stand-ins.
        original = self._cooking.originals.get(food, food) if self._cooking else food

        def look_up() -> SwapChoices:
            avoid, diet = self.bowl.kept_off(self.rb)
            return SwapChoices(
                self.rb, food, foods, (*avoid, *tonight.avoid), (*diet, *tonight.diet)
            )

        def swap(stand_in: str) -> None:
            self._change(tonight.with_swap(original, stand_in))

        self._asking.ask(look_up, lambda found: found.offer(self, swap))
