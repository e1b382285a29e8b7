"""The recipe under the cursor, beside the results."""

from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from recipebowl_tui.drawing import plain, stack
from recipebowl_tui.recipe_text import LINE_LEGEND, RecipeView, draw_facts, draw_line, draw_steps


class Preview(VerticalScroll):
    """A whole recipe in one column."""

    def __init__(self) -> None:
        self._text = Static()
        super().__init__(self._text, id="preview", classes="pane")
        self.border_title, self.border_subtitle = "Recipe", LINE_LEGEND

    def show(self, reading: RecipeView) -> None:
        """Draw a recipe from its top."""
        recipe = reading.recipe
        heading = stack(plain(reading.title, "bold $text-primary"), draw_facts(recipe))
        lines, steps = stack(*map(draw_line, reading.lines)), draw_steps(recipe, reading.spans)
        self._text.update(Content("\n\n").join([heading, lines, steps]))
        self.scroll_home(animate=False)

    def clear(self) -> None:
        """Show no recipe."""
        self._text.update("")
