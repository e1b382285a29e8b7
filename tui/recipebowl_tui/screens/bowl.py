"""The first screen: what is in the bowl, what to add and what to cook."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from heapq import nlargest
from operator import attrgetter
from typing import ClassVar

from textual import events, on
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, HorizontalGroup, Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList, Static

from recipebowl import Advice, Harmony, RecipeBowl, RecipeMatch
from recipebowl_tui.drawing import MUTED, left_out, link, plain, stack
from recipebowl_tui.entries import Chip, Completer, filter_chips, understand
from recipebowl_tui.lane import Lane
from recipebowl_tui.recipe_text import FromBowl, read_recipe
from recipebowl_tui.screens.dialogs import Choose
from recipebowl_tui.screens.page import Page
from recipebowl_tui.screens.recipe import RecipeScreen
from recipebowl_tui.widgets.chips import Chips, draw_filter
from recipebowl_tui.widgets.food_input import FoodInput
from recipebowl_tui.widgets.meters import HarmonyMeter, Novelty, Why
from recipebowl_tui.widgets.preview import Preview
from recipebowl_tui.widgets.rows import FoodRows, RecipeRows, draw_match, draw_suggestion

WIDE = 130
"""From this many columns, a recipe is shown beside the results."""
_RESULTS = 20
_POPULARITY = attrgetter("popularity")
_FIRST = "Type a food or a #tag, or paste a list"
_MORE = "Type another, or press ↓ for the results"
_EXAMPLES = ("chicken, lemon, garlic", "chickpeas, spinach, #indian", "bananas, oats, #breakfast")


def _welcome() -> Content:
    examples = (
        Content("  ") + link(text, f"screen.example({place})")
        for place, text in enumerate(_EXAMPLES)
    )
    return stack(
        plain("What have you got?", "bold $text-primary"),
        Content(),
        plain("Type a food and press Enter, or paste a whole ingredient list."),
        plain("Add a cuisine or a course too, if you have one in mind. Try:"),
        Content(),
        *examples,
        Content(),
        plain("↓ goes to the results. F6 sets your allergies and diet.", MUTED),
        plain("Type “no peanuts” for one bowl. Ctrl+F limits the time or course.", MUTED),
    )


def _unused(advice: Advice) -> str:
    filtered = advice.restrictions or advice.max_minutes or advice.course or advice.nutrients
    recipe = "recipe that fits" if filtered else "recipe"
    return f"No {recipe} uses {' or '.join(advice.unused)}." if advice.unused else ""


class BowlScreen(Page):
    """Results follow every change to the bowl."""

    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "focus_on('#ingredients')", show=False),
        Binding("up", "focus_on('Chips')", show=False),
        Binding("left", "focus_on('#ingredients')", show=False),
        Binding("right", "focus_on('#recipes')", show=False),
        Binding("escape", "focus_on('Input')", show=False),
        Binding("ctrl+z", "undo", "Undo", tooltip="Undo the last change"),
        Binding("ctrl+l", "clear", "Empty", tooltip="Empty the bowl"),
        Binding("ctrl+f", "filter", "Filter", tooltip="Limit the time or course", priority=True),
        Binding("ctrl+n", "novelty", "Novelty", tooltip="More adventurous, then familiar"),
    ]

    def __init__(self, rb: RecipeBowl, foods: Sequence[str]) -> None:
        super().__init__(rb, "bowl")
        self._first = "\n".join(foods)
        self._history: list[tuple[Chip, ...]] = []
        self._advice, self._reasons, self._previews = Lane(self), Lane(self), Lane(self)
        tags = Completer(rb, tuple(f"#{tag}" for tag in rb.tags))
        self.entry = FoodInput(tags, "Bowl", _FIRST)
        self.chips, self.novelty, self.why = Chips(), Novelty(), Why()
        self.harmony, self.preview = HarmonyMeter(), Preview()
        self.note, self._said = Static(id="note"), Content()
        self.ingredients = FoodRows("Ingredients to add", draw_suggestion, "ingredients")
        self.recipes = RecipeRows("Recipes to cook", draw_match, "recipes")

    def body(self) -> Iterable[Widget]:
        yield from (self.entry, self.chips, self.note, Static(_welcome(), id="welcome"))
        advice = Vertical(self.ingredients, self.why, id="advice")
        yield Horizontal(advice, self.recipes, self.preview, id="results")
        yield HorizontalGroup(self.novelty, self.harmony, id="meters")

    def on_mount(self) -> None:
        if self._first:
            self.add(self._first)
        else:
            self.call_after_refresh(Lane(self).do, self._rehearse, lambda _: None, lambda _: None)

    def _rehearse(self) -> None:
        """Answer a bowl while the cook is still typing, so that their first finds all loaded."""
        *foods, other = (food.name for food in nlargest(3, self.rb.foods, key=_POPULARITY))
        self.rb.recommend(foods)
        self.rb.explain(foods, other)
        self.rb.harmony(foods)

    def names(self, *kinds: str) -> list[str]:
        """The names of the bowl's chips of some kinds."""
        return [chip.name for chip in self.chips.chips if chip.kind in kinds]

    def _tags(self) -> list[str]:
        return self.names("tag", "restriction", "minutes")

    def _from_bowl(self, match: RecipeMatch) -> FromBowl:
        return FromBowl(self.names("food"), self.names("restriction"), match.could_add)

    def add(self, text: str, instead_of: Chip | None = None) -> None:
        """Put whatever a text names into the bowl."""
        put = partial(self._put, instead_of=instead_of)
        self.changes.do(lambda: understand(self.rb, text), put, partial(self.entry.refuse, text))

    def _put(self, new: Sequence[Chip], instead_of: Chip | None = None) -> None:
        """A time limit or a course takes the place of the one before."""
        replaced = {chip.kind for chip in new} & {"minutes", "course"}
        kept = (c for c in self.chips.chips if c != instead_of and c.kind not in replaced)
        self._change(tuple(dict.fromkeys((*kept, *new))), new)

    def _change(self, chips: tuple[Chip, ...], new: Sequence[Chip] = ()) -> None:
        if chips != self.chips.chips:
            self._history.append(self.chips.chips)
        self._fill(chips, new)

    def _fill(self, chips: tuple[Chip, ...], new: Sequence[Chip] = ()) -> None:
        if not chips:
            self.entry.input.focus()
        self.chips.chips = chips
        self._show_note(new)
        self.reload()

    def _doubt(self) -> Chip | None:
        return next((chip for chip in reversed(self.chips.chips) if chip.kind == "unknown"), None)

    def _show_note(self, new: Sequence[Chip]) -> None:
        note = plain(" ".join(chip.read_as for chip in new if chip.read_as), MUTED)
        if doubt := self._doubt():
            offers = [link(name, f"screen.correct({n})") for n, name in enumerate(doubt.offers)]
            name = plain(doubt.name).truncate(30, ellipsis=True)
            said = Content.assemble("? “", name, "” is unknown. ").stylize("$text-warning")
            if offers:
                said += Content.assemble("Did you mean ", offers[0], (" (Enter)", "bold"))
                said += Content.assemble(*(Content(" or ") + other for other in offers[1:]), "?")
            else:
                said += plain("It does not count.")
            note = stack(said, note) if note else said
        self._said = note
        self._say(note)

    def _say(self, *parts: Content) -> None:
        note = stack(*filter(None, parts))
        if note or self.note.display:
            self.note.update(note)
            self.note.display = bool(note)

    def reload(self) -> None:
        """Ask for the results of the bowl as it is now."""
        foods, tags, novelty = self.names("food"), self._tags(), self.novelty.value
        course = next(iter(self.names("course")), None)
        self._reasons.forget()
        self._previews.forget()
        self._advice.ask(
            lambda: (
                self.rb.recommend(foods, tags, k=_RESULTS, novelty=novelty, course=course),
                self.rb.harmony(foods) if len(foods) > 1 else None,
            ),
            lambda found: self.show(*found),
            self._failed,
        )

    def _failed(self, message: str) -> None:
        """Older results must not stand for this bowl: they may break a new restriction."""
        self.show(Advice((), (), ()), None)
        self._say(plain(message, "$text-error"))

    def show(self, advice: Advice, harmony: Harmony | None) -> None:
        """Draw the results."""
        filled = bool(advice.foods or advice.tags)
        if filled == self.query_one("#welcome").display:
            self.query_one("#welcome").display = not filled
            self.query_one("#results").display = self.query_one("#meters").display = filled
            self.entry.input.placeholder = _MORE if filled else _FIRST
        self.ingredients.show(advice.ingredients, "Nothing to suggest.")
        self.recipes.show(advice.recipes, "No recipe fits. Take a food, a tag or a filter out.")
        self.recipes.border_subtitle = left_out(advice.unchecked, advice.unclassified)
        self._say(plain(_unused(advice), "$text-warning"), self._said)
        self.harmony.show(harmony)
        self._explain()
        self._look()

    @on(Novelty.Changed)
    def _slid(self) -> None:
        self.reload()

    @on(FoodInput.Entered)
    def _entered(self, event: FoodInput.Entered) -> None:
        if event.text:
            self.add(event.text)
        else:
            self.action_correct(0)

    @on(Chips.Removed)
    def _removed(self, event: Chips.Removed) -> None:
        self._change(tuple(chip for chip in self.chips.chips if chip != event.chip))

    @on(OptionList.OptionSelected, "#ingredients")
    def _take(self) -> None:
        if item := self.ingredients.current:
            self._put([Chip(item.name)])

    @on(OptionList.OptionHighlighted, "#ingredients")
    def _explain(self) -> None:
        if item := self.ingredients.current:
            foods, tags = self.names("food"), self._tags()
            self._reasons.ask(
                lambda: self.rb.explain(foods, item.name, tags),
                lambda influences: self.why.show(item.name, influences),
            )
        else:
            self.why.show("", ())

    @on(events.Resize)
    @on(OptionList.OptionHighlighted, "#recipes")
    def _look(self) -> None:
        match = self.recipes.current
        if match and self.size.width >= WIDE:
            bowl = self._from_bowl(match)
            self._previews.ask(lambda: read_recipe(self.rb, match.id, bowl), self.preview.show)
        elif not match:
            self.preview.clear()

    @on(OptionList.OptionSelected, "#recipes")
    def _open(self) -> None:
        if match := self.recipes.current:
            self.app.push_screen(RecipeScreen(self.rb, match.id, self._from_bowl(match)))

    def on_key(self, event: events.Key) -> None:
        """Typing goes to the input from anywhere."""
        if event.is_printable and event.character and event.character not in "? ":
            self.set_focus(self.entry.input)
            self.entry.input.insert_text_at_cursor(event.character)

    def action_example(self, place: int) -> None:
        self.add(_EXAMPLES[place])

    def action_correct(self, choice: int) -> None:
        doubt = self._doubt()
        if doubt and choice < len(doubt.offers):
            self.add(doubt.offers[choice], instead_of=doubt)

    def action_undo(self) -> None:
        if self._history:
            self._fill(self._history.pop())

    def action_clear(self) -> None:
        self._change(())

    def action_filter(self) -> None:
        choose = Choose("Show only", filter_chips(self.rb), draw_filter)
        self.app.push_screen(choose, lambda chip: self._put([chip]) if chip else None)

    def action_novelty(self) -> None:
        self.novelty.cycle()
