"""Writing a recipe, with how each line is understood beside it."""

from collections.abc import Iterable
from contextlib import suppress
from hashlib import blake2b
from typing import ClassVar

from textual import events, on
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static, TextArea

from recipebowl import ReadLine, Recipe, RecipeBowl, TypedRecipe
from recipebowl.cli.console import printable
from recipebowl_tui.drawing import MUTED, counted, plain, stack
from recipebowl_tui.lane import Lane, Saved, tell
from recipebowl_tui.screens.page import Page

_HINT = "Fill in the form, with one ingredient or step a line. Or paste a whole recipe."


def _harmless(text: str) -> str:
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return "\n".join(map(printable, lines))


def _draw_line(line: ReadLine) -> Content:
    if line.heading:
        return plain(line.text, "bold")
    mark, style = ("?", "$text-warning") if line.unread else ("✓", "$text-success")
    return plain(f"{mark} {line}", style)


class _Form(TextArea):
    """Several lines pasted at the top of an untouched form take its place."""

    blank = ""

    async def _on_paste(self, event: events.Paste) -> None:
        event.prevent_default()
        event.stop()
        text = _harmless(event.text)
        if self.text == self.blank and "\n" in text.strip() and not self.cursor_location[0]:
            self.select_all()
        self.move_cursor(self.replace(text, *self.selection).end_location)


class EditorScreen(Page):
    """What is typed is written to a file at every change, and is there again until it is saved."""

    AUTO_FOCUS = "#form"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "save", "Save", tooltip="Save the recipe"),
        Binding("ctrl+r", "start_over", "Start over", tooltip="Drop what is not saved"),
    ]

    def __init__(self, rb: RecipeBowl, original: Recipe | None = None) -> None:
        super().__init__(rb, "editor")
        self._original, self._stored = original, _harmless(rb.cookbook.text_of(original))
        name = blake2b(ascii(original).encode(), digest_size=8).hexdigest()
        self._file = rb.cookbook.path.with_name("drafts") / f"recipe-{name}.md"
        self._reading, self._understood, self._saving = Lane(self), Static(), False
        self.form = _Form(self._stored, id="form", classes="pane", highlight_cursor_line=False)
        self.form.border_title = "Edit the recipe" if original else "New recipe"
        self.form.blank = rb.cookbook.text_of()

    def body(self) -> Iterable[Widget]:
        beside = VerticalScroll(self._understood, id="understood", classes="pane")
        beside.border_title = "Understood as"
        return [Horizontal(self.form, beside)]

    def on_mount(self) -> None:
        with suppress(OSError, ValueError):
            self.form.text = _harmless(self._file.read_text("utf-8"))
            tell(self, "This is the text that you left unsaved. Ctrl+R drops it.")
        self.form.move_cursor(self.form.get_cursor_line_end_location())

    def reload(self) -> None:
        text = self.form.text
        if text == self.form.blank:
            self._reading.forget()
            self._understood.update(plain(_HINT, MUTED))
            return
        self._reading.ask(
            lambda: self.rb.cookbook.draft(text, self._original),
            self._show,
            lambda problem: self._understood.update(plain(problem, "$text-warning")),
        )

    def _show(self, draft: TypedRecipe) -> None:
        recipe = draft.recipe
        steps = counted(len(recipe.steps), "step") + ", and notes" * bool(recipe.notes)
        title = plain(recipe.title or "No title", "bold $text-primary")
        self._understood.update(stack(title, *map(_draw_line, draft.lines), plain(steps, MUTED)))

    @on(TextArea.Changed)
    def _typed(self) -> None:
        self.form.border_subtitle = self._keep(self.form.text)
        self.reload()

    def _keep(self, text: str) -> str:
        """Write the text to its file, and say how that went."""
        try:
            if text == self._stored:
                self._file.unlink(missing_ok=True)
                return ""
            self._file.parent.mkdir(parents=True, exist_ok=True)
            scratch = self._file.with_suffix(".new")
            scratch.write_text(text, "utf-8", "replace")
            scratch.replace(self._file)
        except OSError:
            return "not saved, and lost if you leave"
        return "not saved, but kept if you leave"

    def action_start_over(self) -> None:
        self.form.replace(self._stored, (0, 0), self.form.document.end)

    def action_save(self) -> None:
        book, text, original = self.rb.cookbook, self.form.text, self._original

        def save() -> Recipe:
            recipe = book.draft(text, original).recipe
            if original is None:
                recipe = book.create(recipe)
            elif recipe != original:
                book.update(recipe)
            self._keep(self._stored)
            return recipe

        def saved(recipe: Recipe) -> None:
            tell(self, f"Saved {recipe.title or 'the recipe'}.")
            if self.is_active:
                self.dismiss()
            else:
                self.app.screen.post_message(Saved())

        def failed(problem: str) -> None:
            self._saving = self.form.read_only = False
            tell(self, problem, error=True)

        if not self._saving:
            self._saving = self.form.read_only = True
            Lane(self.app).do(save, saved, failed)
