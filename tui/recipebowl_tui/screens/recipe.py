"""One recipe: its lines and steps, scaled, swapped or rewritten."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from hashlib import blake2b
from typing import ClassVar

from textual import on
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widget import Widget
from textual.widgets import OptionList, Static

from recipebowl import Adaptation, LineStatus, RecipeBowl
from recipebowl_tui import recipe_text
from recipebowl_tui.drawing import plain, stack
from recipebowl_tui.entries import Completer
from recipebowl_tui.lane import Lane, Saved, tell
from recipebowl_tui.recipe_text import NO_BOWL, FromBowl, RecipeView, read_recipe
from recipebowl_tui.screens.cook import CookScreen
from recipebowl_tui.screens.dialogs import Ask, Confirm
from recipebowl_tui.screens.opinion import Opinion
from recipebowl_tui.screens.page import Page
from recipebowl_tui.screens.saving import save_document
from recipebowl_tui.screens.swapping import SwapChoices
from recipebowl_tui.widgets.rows import Rows

_MINE = " (my version)"
_FACTORS = (0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8)
_MOST_ONE_BY_ONE = 12  # servings
_UNITS = {"written": "each recipe's own units", "metric": "metric units", "us": "US units"}


class _Lines(Rows[LineStatus]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "select", "Swap")]


class RecipeScreen(Page):
    """Opens over the screen that named the recipe."""

    AUTO_FOCUS = "#lines"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("plus,equals_sign", "scale(1)", "Scale", key_display="+-"),
        Binding("minus", "scale(-1)", show=False),
        Binding("v", "servings", show=False, tooltip="Scale to any number of servings"),
        Binding("u", "units", "Units", tooltip="Metric, US, or the recipe's own"),
        Binding("k", "cook", "Cook", tooltip="Cook it, step by step"),
        Binding("a", "add", "Add", tooltip="Rewrite with another food"),
        Binding("d", "fit", "Diet", tooltip="Rewrite for my allergies and diet"),
        Binding("s", "shop", "Shop", tooltip="Add to the shopping list"),
        Binding("w", "opinion('plan')", "Plan", tooltip="Put it on a day of the plan"),
        Binding("f", "opinion('favourite')", "Favourite", tooltip="Mark or unmark a favourite"),
        Binding("l", "opinion('less')", "Less", tooltip="Less of this recipe or of a food"),
        Binding("n", "opinion('note')", "Note", tooltip="Write a note on this recipe"),
        Binding("p", "print", "Print", tooltip="Save it as a page to print or send"),
        Binding("c", "add_from_bowl", show=False, tooltip="Rewrite with the bowl's other foods"),
        Binding("left", "focus_on('#lines')", show=False),
        Binding("right", "focus_on('#steps')", show=False),
    ]

    def __init__(
        self,
        rb: RecipeBowl,
        recipe_id: str,
        bowl: FromBowl = NO_BOWL,
        factor: Fraction | float | None = None,
    ) -> None:
        super().__init__(rb, "recipe")
        self.recipe_id, self.bowl = recipe_id, bowl
        self.factor = factor
        self._view: RecipeView | None = None
        self._reading, self._rewriting = Lane(self), Lane(self)
        self._heading, self._steps = Static(id="heading"), Static()
        self._checked, self._opinion = Static(), Opinion(rb)
        self._verdict = VerticalScroll(self._checked, id="verdict")
        self.lines = _Lines("Ingredients", recipe_text.draw_line, "lines")
        self.lines.border_subtitle = recipe_text.LINE_LEGEND

    def body(self) -> Iterable[Widget]:
        steps = VerticalScroll(self._steps, id="steps", classes="pane")
        steps.border_title, steps.border_subtitle = "Steps", recipe_text.STEP_LEGEND
        return self._heading, self._verdict, self._opinion, Horizontal(self.lines, steps)

    def reload(self) -> None:
        wanted = self.recipe_id, self.bowl, self.factor
        self._reading.ask(lambda: read_recipe(self.rb, *wanted), self.show, self._unread)

    def _unread(self, problem: str) -> None:
        """A list may name a recipe that has since been deleted. Then there is nothing to show."""
        tell(self, problem, error=True)
        if self._view is None and self.is_current:
            self.app.pop_screen()

    def show(self, reading: RecipeView) -> None:
        """Draw a recipe."""
        recipe, self._view = reading.recipe, reading
        title = plain(reading.title, "bold $text-primary")
        facts = [recipe_text.draw_facts(recipe, reading.factor)]
        facts += recipe_text.draw_nutrition(reading.nutrition)
        if self.bowl.could_add:
            foods = ", ".join(self.bowl.could_add)
            facts.append(plain(f"+ Could add {foods} (c rewrites it)", "$text-secondary"))
        self._heading.update(stack(title, *facts))
        self._verdict.display = bool(reading.check)
        if reading.check:
            verdict = recipe_text.draw_check(reading.check)
            self._checked.update(stack(verdict, recipe_text.draw_read_as(reading.read_as)))
        self._opinion.follow(self.recipe_id, reading.lines)
        self.lines.show(reading.lines, "This recipe lists no ingredients.", keep_place=True)
        self._steps.update(recipe_text.draw_steps(recipe, reading.spans))

    def action_scale(self, by: int) -> None:
        if self._view is None:
            return
        now, serves = self.factor or self._view.factor, self._view.written_for
        steps = list(map(Fraction, _FACTORS))
        if serves and serves <= _MOST_ONE_BY_ONE:
            each = 1 / Fraction(serves).limit_denominator(100)
            steps = [each * count for count in range(1, 8 * _MOST_ONE_BY_ONE + 1)]
        self._scale_to(next((step for step in steps[::by] if (step - now) * by > 1e-6), now))

    def _scale_to(self, factor: Fraction | float | None) -> None:
        if factor:
            self.factor = factor
            self.reload()

    def action_servings(self) -> None:
        def factor_for(servings: str) -> float:
            written = self.rb.recipe(self.recipe_id)
            scaled = self.rb.scale(written, servings=servings, exact=True)
            return (scaled.servings or 1) / (written.servings or 1)

        self.app.push_screen(
            Ask("Servings", "How many is it to serve?", factor_for), self._scale_to
        )

    def action_units(self) -> None:
        def switch() -> str:
            names = list(_UNITS)
            units = names[(names.index(self.rb.household.units) + 1) % len(names)]
            self.rb.household.update(units=units)
            return units

        def switched(units: str) -> None:
            tell(self, f"Amounts are in {_UNITS[units]}.")
            self.reload()

        self.changes.do(switch, switched)

    def action_opinion(self, action: str) -> None:
        getattr(self._opinion, action)()

    def action_print(self) -> None:
        if view := self._view:
            rb, bowl = self.rb, self.bowl
            save_document(self, lambda: rb.recipe_page(view.recipe, *bowl.kept_off(rb)))

    def action_cook(self) -> None:
        self.app.push_screen(CookScreen(self.rb, self.recipe_id, self.bowl, self.factor))

    def action_shop(self) -> None:
        def added(_: object) -> None:
            tell(self, "Added to the shopping list (F5).")
            self.app.screen.post_message(Saved())

        wanted = self.recipe_id, self.factor
        Lane(self.app).do(lambda: self.rb.shopping.add(*wanted, more=True), added)

    @on(OptionList.OptionSelected, "#lines")
    def _substitutes(self) -> None:
        line = self.lines.current
        if not line or not line.foods:
            tell(self, "This line names no food that is known.")
            return
        food, dish = line.foods[0], [name for each in self.lines.items for name in each.foods]

        def swap(stand_in: str) -> None:
            self._rewriting.ask(lambda: self._adapt(swaps={food: stand_in}), self._review)

        self._rewriting.ask(
            lambda: SwapChoices(self.rb, food, dish, *self.bowl.kept_off(self.rb)),
            lambda found: found.offer(self, swap),
        )

    def _adapt(self, add: Sequence[str] = (), swaps: dict[str, str] | None = None) -> Adaptation:
        return self.rb.adapt(self.recipe_id, add, swaps, *self.bowl.kept_off(self.rb))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "add_from_bowl":
            return bool(self.bowl.could_add)
        return super().check_action(action, parameters)

    def action_add_from_bowl(self) -> None:
        self._rewriting.ask(lambda: self._adapt(self.bowl.could_add), self._review)

    def action_add(self) -> None:
        ask = Ask(
            "Add a food",
            "The recipe is rewritten to use it. You see the changes first.",
            lambda food: self._adapt([food]),
            Completer(self.rb),
        )
        self.app.push_screen(ask, self._review)

    def action_fit(self) -> None:
        def fit() -> Adaptation | None:
            check = self.rb.check(self.rb.recipe(self.recipe_id), *self.bowl.kept_off(self.rb))
            return None if check.verdict == "none found" else self._adapt()

        def show(adaptation: Adaptation | None) -> None:
            if adaptation is None:
                tell(self, "Nothing that you avoid was found. F6 sets your allergies and diet.")
            self._review(adaptation)

        self._rewriting.ask(fit, show)

    def _review(self, adaptation: Adaptation | None) -> None:
        if adaptation is None:
            return
        if not adaptation.changes:
            tell(self, "That changes nothing in this recipe.")
            return
        digest = blake2b(ascii(adaptation.recipe).encode(), digest_size=8).hexdigest()
        recipe = replace(adaptation.recipe, id=f"rewritten:{digest}")
        if all(change.part != "title" for change in adaptation.changes):
            recipe = replace(recipe, title=f"{recipe.title.removesuffix(_MINE)}{_MINE}".strip())

        def saved(_: object) -> None:
            tell(self, "Saved in your cookbook. The original is unchanged.")
            self.recipe_id, self.bowl = recipe.id, replace(self.bowl, could_add=())
            self.reload()

        def save(agreed: bool | None) -> None:
            if agreed:
                self.changes.do(lambda: self.rb.cookbook.add([recipe]), saved)

        diff = recipe_text.draw_diff(adaptation)
        self.app.push_screen(Confirm("Save this as a new recipe?", diff), save)
