"""`rb new` and `rb edit`, which open the user's editor, and the commands that take changes back."""

import argparse
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from recipebowl import FormatError, InputError, Recipe, RecipeBowl, TypedRecipe
from recipebowl.cli.console import show, show_json
from recipebowl.cli.options import RECIPE_HELP, Commands, add_command, open_bowl
from recipebowl.cli.output import report, warn

_RESUME = "begin with the text of this file, such as one that could not be saved"


def register(commands: Commands) -> None:
    """Add the commands."""
    parser = add_command(commands, "new", "write a recipe in your editor", _new)
    parser.add_argument("--from", dest="start", metavar="FILE", help=_RESUME)

    parser = add_command(commands, "edit", "edit a recipe, or your copy of a starter one", _edit)
    parser.add_argument("recipe", nargs="+", metavar="RECIPE", help=RECIPE_HELP)
    parser.add_argument("--from", dest="start", metavar="FILE", help=_RESUME)

    add_command(commands, "undo", "take back the last import, edit or removal", _undo)
    add_command(commands, "redo", "make again the change that was last undone", _redo)

    parser = add_command(commands, "versions", "print a recipe's earlier versions", _versions)
    parser.add_argument("id", metavar="ID")


def _new(args: argparse.Namespace) -> None:
    _write(args, open_bowl(args), None)


def _edit(args: argparse.Namespace) -> None:
    rb = open_bowl(args)
    _write(args, rb, rb.recipe_named(" ".join(args.recipe)))


def _write(args: argparse.Namespace, rb: RecipeBowl, original: Recipe | None) -> None:
    """The typed text stays in a file beside the cookbook until it is safely stored."""
    editor, form = _editor(), rb.cookbook.text_of(original)
    path = _draft_file(rb, Path(args.start).read_bytes() if args.start else form.encode())
    try:
        draft = _typed(rb, editor, path, form, original)
        recipe = original
        if draft and original:
            rb.cookbook.update(recipe := draft.recipe)
        elif draft:
            recipe = rb.cookbook.create(draft.recipe)
    except BaseException:
        again = shlex.join(["edit", original.id] if original else ["new"])
        show(
            f"Your text is kept. Go on with: rb {again} --from {shlex.quote(str(path))}", sys.stderr
        )
        raise
    path.unlink(missing_ok=True)
    if draft is None or recipe is None:
        hint = "An editor in its own window must be told to wait, as in: code --wait"
        report(args, None, f"Nothing was changed. {hint}")
    elif args.json:
        show_json(TypedRecipe(recipe, draft.lines))
    else:
        width = min(40, max(len(line.text) for line in draft.lines))
        for line in draft.lines:
            show(f"{'?' if line.unread else ' '} {line.text:{width}}  {line}")
        show(f"Saved {rb.title(recipe)}  [{recipe.id}]. `rb undo` takes it back.")
        warn(rb, recipe)


def _typed(
    rb: RecipeBowl, editor: list[str], path: Path, form: str, original: Recipe | None
) -> TypedRecipe | None:
    """What the cook wrote, or None if nothing. At a terminal, a mistake can be mended at once."""
    while True:
        if code := subprocess.call([*editor, str(path)]):
            raise InputError(f"{editor[0]} ended with code {code}, so nothing was saved.")
        try:
            text = path.read_text("utf-8-sig")
            if text.strip() in ("", form.strip()):
                return None
            return rb.cookbook.draft(text, original)
        except UnicodeDecodeError:
            problem = "The text is not in UTF-8. Save it as that."
        except FormatError as error:
            problem = str(error)
        if not sys.stdin.isatty():
            raise InputError(problem)
        show(f"{problem} Edit it again? [Y/n]", sys.stderr)
        if sys.stdin.readline().lower() not in ("\n", "y\n", "yes\n"):
            raise InputError("Nothing was saved.")


def _editor() -> list[str]:
    chosen = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()
    if not chosen:
        chosen = next(filter(shutil.which, ("editor", "nano", "vi", "notepad")), "")
    try:
        words = [chosen] if shutil.which(chosen) else shlex.split(chosen, posix=os.name != "nt")
    except ValueError:
        words = []
    if not words or not shutil.which(program := words[0].strip('"')):
        raise InputError(f"There is no editor {chosen!r}. Set EDITOR to one, such as nano.")
    return [program, *words[1:]]


def _draft_file(rb: RecipeBowl, text: bytes) -> Path:
    folder = rb.cookbook.path.with_name("drafts")
    folder.mkdir(parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(".md", "recipe-", folder)
    with os.fdopen(handle, "wb") as file:
        file.write(text)
    return Path(name)


def _undo(args: argparse.Namespace) -> None:
    change = open_bowl(args).cookbook.undo()
    report(args, change, f"Took back {change}. `rb redo` makes it again.")


def _redo(args: argparse.Namespace) -> None:
    change = open_bowl(args).cookbook.redo()
    report(args, change, f"Made {change} again.")


def _versions(args: argparse.Namespace) -> None:
    cookbook = open_bowl(args).cookbook
    found = cookbook.versions(args.id)
    if args.json or not found:
        report(args, found, f"No other version has had the id {args.id!r}.")
        return
    for number, recipe in enumerate(found, 1):
        for line in (f"--- {number} of {len(found)}", *cookbook.text_of(recipe).splitlines(), ""):
            show(line)
