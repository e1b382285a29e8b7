"""What the household makes of the recipe that is open: its marks, its note, its day."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from recipebowl import LineStatus, Plan, RecipeBowl
from recipebowl_tui.drawing import MUTED, plain, stack
from recipebowl_tui.lane import Lane, Saved, tell
from recipebowl_tui.plan_text import Evening, draw_day, evenings
from recipebowl_tui.screens.dialogs import Choose
from recipebowl_tui.screens.form import Form, Question


@dataclass(frozen=True, slots=True)
class _Marks:
    favourite: bool = False
    less: bool = False
    less_foods: Sequence[str] = ()
    note: str = ""


class Opinion(VerticalScroll):
    """A line or two under a recipe's title, and the actions that change them."""

    def __init__(self, rb: RecipeBowl) -> None:
        self._text = Static()
        super().__init__(self._text)
        self._rb, self._lane = rb, Lane(self)
        self._saves = Lane(self.app)  # so that leaving the recipe cannot cancel a save
        self._recipe_id, self._marks = "", _Marks()
        self._foods: list[str] = []

    def follow(self, recipe_id: str, lines: Sequence[LineStatus]) -> None:
        """Speak of this recipe."""
        self._recipe_id = recipe_id
        self._foods = list(dict.fromkeys(food for line in lines for food in line.foods))
        self._lane.ask(self._read, self._show)

    def _read(self) -> _Marks:
        taste = self._rb.taste
        dislikes = taste.dislikes
        less = any(each.id == self._recipe_id for each in dislikes.recipes)
        foods = [food for food in self._foods if food in dislikes.foods]
        return _Marks(taste.is_favourite(self._recipe_id), less, foods, taste.note(self._recipe_id))

    def _show(self, marks: _Marks) -> None:
        self._marks = marks
        less = ", ".join([*["this recipe"] * marks.less, *marks.less_foods])
        parts = [plain("★ Favourite", "$text-primary")] * marks.favourite
        parts += [plain(f"You asked for less of: {less}", MUTED)] * bool(less)
        rows = [Content("  ").join(parts)] if parts else []
        if marks.note:
            rows.append(plain("Your note (not checked for allergens): ", MUTED) + plain(marks.note))
        self._text.update(stack(*rows))
        self.display = bool(rows)

    def _change(self, edit: Callable[[], object]) -> None:
        self._saves.do(edit, lambda _: self.app.screen.post_message(Saved()))

    def favourite(self) -> None:
        """Mark or unmark it."""
        self._change(partial(self._rb.taste.favourite, self._recipe_id, not self._marks.favourite))

    def less(self) -> None:
        """Ask whether it is the recipe or one of its foods. Choosing it again takes it back."""
        less_of, marks, whole = self._rb.taste.less_of, self._marks, "this recipe"
        asked = {whole: marks.less} | {food: food in marks.less_foods for food in self._foods}

        def draw(name: str) -> Content:
            return plain(name) + plain("  ✓ asked for; Enter takes it back" * asked[name], MUTED)

        def choose(name: str | None) -> None:
            if name == whole:
                self._change(partial(less_of, recipe=self._recipe_id, on=not marks.less))
            elif name:
                self._change(partial(less_of, name, on=not asked[name]))

        title = "Less of… (it ranks lower; for an allergy, use F6)"
        self.app.push_screen(Choose(title, list(asked), draw), choose)

    def note(self) -> None:
        """Write, change or remove its note."""
        hint = "An empty note is removed. The allergy check does not read notes."
        question = Question("Note", "Use the big pan", self._marks.note, selected=False)
        save = partial(self._rb.taste.set_note, self._recipe_id)
        self.app.push_screen(Form("Your note", hint, [question], save))

    def plan(self) -> None:
        """Pin it to a day."""

        def pinned(day: Evening, plan: Plan) -> None:
            warning = next(meal.warning for meal in plan.meals if meal.date == day.date)
            said = f"On the plan for {day.date:%A} (F7)."
            tell(self, f"{said} Mind: {warning}" if warning else said, error=bool(warning))
            self.app.screen.post_message(Saved())

        def pin(day: Evening | None) -> None:
            if day:
                self._saves.do(
                    partial(self._rb.week.pin, day.date, self._recipe_id), partial(pinned, day)
                )

        def offer(plan: Plan) -> None:
            days = evenings(plan, self._rb.today, 1)
            self.app.push_screen(
                Choose("Cook it on… (in place of what is there)", days, draw_day), pin
            )

        self._lane.do(lambda: self._rb.week.plan, offer)
