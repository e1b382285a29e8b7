"""The dinners of the coming days."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from typing import ClassVar

from textual import on
from textual.binding import Binding, BindingType
from textual.containers import Container, VerticalScroll
from textual.widget import Widget
from textual.widgets import OptionList, Static

from recipebowl import InputError, Meal, Plan, Planned, RecipeBowl
from recipebowl_tui import plan_text
from recipebowl_tui.drawing import plain
from recipebowl_tui.entries import minutes_in
from recipebowl_tui.lane import tell
from recipebowl_tui.plan_edits import differ, is_listed, take_back
from recipebowl_tui.plan_text import Evening, evenings
from recipebowl_tui.screens.cook import CookScreen
from recipebowl_tui.screens.dialogs import Choose, Confirm
from recipebowl_tui.screens.form import Form, Question, whole_number
from recipebowl_tui.screens.page import Page
from recipebowl_tui.screens.recipe import RecipeScreen
from recipebowl_tui.screens.saving import save_plan
from recipebowl_tui.widgets.rows import RecipeRows

_DAYS = 5
_NONE_YET = (
    "No plan yet. Press n to plan the week.\n\n"
    "The dinners are chosen together: they use what goes soon in your pantry (F3), share what "
    "you buy, and keep to your allergies and diet (F6)."
)
_NEED_A_PLAN = ("another", "pin", "move", "leftovers", "remove", "shop", "clear", "cook", "print")
_LISTED, _NOT_LISTED = "✓ on the shopping list", "s updates the shopping list"


class PlanScreen(Page):
    """One row for each day, with or without a meal. Every change is saved at once."""

    AUTO_FOCUS = "#days"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "new", "New plan", tooltip="Plan the week"),
        Binding("a", "another", "Another", tooltip="Another dinner for this day"),
        Binding("space", "pin", "Pin", tooltip="Pin or unpin this dinner"),
        Binding("m", "move", "Move", tooltip="Move this dinner to another day"),
        Binding("l", "leftovers", "Leftovers", tooltip="Have leftovers on this day"),
        Binding("delete,backspace", "remove", "Remove", tooltip="Leave this day empty"),
        Binding("s", "shop", "Shop", tooltip="Send the plan to the shopping list"),
        Binding("k", "cook", "Cook", tooltip="Cook this dinner, step by step"),
        Binding("ctrl+z", "undo", "Undo", tooltip="Undo the last change to a day"),
        Binding("p", "print", "Print", tooltip="Save the plan as a page or a calendar file"),
        Binding("x", "clear", "Clear", tooltip="Clear the plan"),
    ]

    def __init__(self, rb: RecipeBowl) -> None:
        super().__init__(rb, "plan")
        self.plan = Plan((), ())
        self._use_first = ""
        self._history: list[tuple[Plan, Plan]] = []
        self.days = RecipeRows("Dinners", plan_text.draw_evening, "days")
        self._summary, self._by_day = Static(), Static(id="by-day")
        self._needs = VerticalScroll(self._summary, self._by_day, id="needs", classes="pane")

    def body(self) -> Iterable[Widget]:
        yield Container(self.days, self._needs, id="week")

    def reload(self) -> None:
        self._run(lambda: self.rb.week.plan)

    def _run(self, work: Callable[[], Plan], then: Callable[[], object] | None = None) -> None:
        """Readings and edits share a lane, so that an older plan is never drawn last."""

        def done(found: tuple[Plan, Sequence[Planned]]) -> None:
            self.show(*found)
            if then:
                then()

        self.changes.do(lambda: (work(), self.rb.shopping.recipes), done)

    def _change(self, edit: Callable[[], Plan], then: Callable[[], object] | None = None) -> None:
        """Make an edit that can be undone."""

        def recorded() -> Plan:
            before, after = self.rb.week.plan, edit()
            if differ(before, after):
                self._history.append((before, after))
            return after

        self._run(recorded, then)

    def show(self, plan: Plan, listed: Sequence[Planned]) -> None:
        """Draw a plan, and say whether it is on the shopping list."""
        self.plan = plan
        days = evenings(plan, self.rb.today) if plan.meals else ()
        self.days.show(days, _NONE_YET, keep_place=True)
        self.days.border_title = plan_text.heading(plan)
        self._needs.display = bool(plan.meals)
        self._needs.border_title = plan_text.needs_heading(plan)
        self._needs.border_subtitle = _LISTED if is_listed(plan, listed) else _NOT_LISTED
        self._summary.update(plan_text.draw_needs(plan))
        self._by_day.update(plan_text.draw_by_day(plan))
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in _NEED_A_PLAN:
            return bool(self.plan.meals)
        if action == "undo":
            return bool(self._history)
        return super().check_action(action, parameters)

    def _meal(self) -> Meal | None:
        """The meal under the cursor. On an empty day, it says what can be done."""
        evening = self.days.current
        if evening and not evening.meal:
            tell(self, "Nothing is planned for this day. Press a for a dinner.")
        return evening.meal if evening else None

    def action_new(self) -> None:
        def fill(days: str, servings: str, minutes: str, use_first: str, start: str) -> Plan:
            if (count := whole_number("Dinners", days)) is None:
                raise InputError("Say how many dinners to plan.")
            kept = self.rb.week.limits  # `rb plan` sets some that this form does not ask
            plan = self.rb.week.fill(
                count,
                servings=whole_number("People", servings),
                max_minutes=minutes_in(self.rb, minutes) if minutes else None,
                use_first=use_first or (),
                start=start or None,
                avoid=kept.get("avoid"),
                diet=kept.get("diet"),
                course=kept.get("course"),
                nutrients=kept.get("nutrients"),
            )
            self._use_first, self._history = use_first, []
            return plan

        plan, today = self.plan, self.rb.today
        first, last = (plan.meals[0].date, plan.meals[-1].date) if plan.meals else (today, today)
        start = "today" if first == today else plan_text.short_date(first)
        people = plan.servings or self.rb.household.servings
        days = max((last - first).days + 1, _DAYS)
        questions = (
            Question("Dinners", "how many days", str(days), "days"),
            Question("People", "how many eat", _figure(people), "servings"),
            Question("Minutes at most", "no limit", _figure(plan.max_minutes), "max_minutes"),
            Question("Use first", "foods that must go: spinach, leek", self._use_first),
            Question("Starting", "today, friday, next week", start),
        )
        hint = "Pinned dinners and leftovers stay. What goes soon in the pantry is used anyway."
        self.app.push_screen(Form("Plan the week", hint, questions, fill))

    def action_another(self) -> None:
        if evening := self.days.current:
            if evening.meal and evening.meal.pinned:
                tell(self, "This dinner is pinned. Space unpins it.")
            else:
                self._change(lambda: self.rb.week.another(evening.date))

    def action_pin(self) -> None:
        if meal := self._meal():
            week = self.rb.week
            self._change(lambda: week.unpin(meal.date) if meal.pinned else week.pin(meal.date))

    def action_move(self) -> None:
        if not (meal := self._meal()):
            return

        def follow(day: date) -> None:
            self.days.highlighted = (day - self.rb.today).days

        def move(to: Evening | None) -> None:
            if to:
                self._change(lambda: self.rb.week.move(meal.date, to.date), lambda: follow(to.date))

        others = [day for day in evenings(self.plan, self.rb.today, 1) if day.date != meal.date]
        title = "Move it to… (two dinners change places)"
        self.app.push_screen(Choose(title, others, plan_text.draw_day), move)

    def action_leftovers(self) -> None:
        if evening := self.days.current:
            self._change(lambda: self.rb.week.leftovers(evening.date))

    def action_remove(self) -> None:
        if meal := self._meal():
            self._change(lambda: self.rb.week.remove(meal.date))

    def action_undo(self) -> None:
        def undo() -> Plan:
            week = self.rb.week
            return take_back(week, *self._history.pop()) if self._history else week.plan

        self._run(undo)

    def action_shop(self) -> None:
        self._run(self.rb.week.shop, lambda: tell(self, "The dinners are on the list (F5)."))

    def action_print(self) -> None:
        save_plan(self)

    def action_clear(self) -> None:
        def clear(agreed: bool | None) -> None:
            if agreed:
                self._run(self.rb.week.clear, self._history.clear)

        self.app.push_screen(Confirm("Clear the plan?", plain("Pinned dinners go too.")), clear)

    @on(OptionList.OptionSelected, "#days")
    def _open(self) -> None:
        self._open_in(RecipeScreen)

    def action_cook(self) -> None:
        if (evening := self.days.current) and evening.meal and evening.meal.leftovers:
            tell(self, "This night is leftovers, so there is nothing to cook.")
        else:
            self._open_in(CookScreen)

    def _open_in(self, screen: type[RecipeScreen | CookScreen]) -> None:
        if not (meal := self._meal()):
            return
        if not meal.found:
            tell(self, "There is no recipe to open. Press a for another dinner.")
            return
        self.app.push_screen(screen(self.rb, meal.id, factor=meal.factor))


def _figure(number: float | None) -> str:
    return str(round(number)) if number else ""
