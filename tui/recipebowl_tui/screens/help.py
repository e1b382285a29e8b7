"""The list of keys."""

from textual.content import Content

from recipebowl_tui.drawing import plain, stack

_KEYS = {
    "Everywhere": (
        ("F2 F3 F4 F5", "Bowl, pantry, cookbook, shopping list"),
        ("F6", "Allergies and diet"),
        ("Tab, arrows", "Move between areas and rows; the mouse works too"),
        ("Esc", "Back"),
        ("Ctrl+P", "Every command, by name"),
        ("Ctrl+T", "Light or dark"),
        ("Ctrl+Q", "Quit"),
    ),
    "Bowl": (
        ("Enter", "Add what is typed, a correction or a suggestion"),
        ("Tab", "Complete; # starts a tag"),
        ("↑ then Del", "Take a food out"),
        ("Ctrl+Z, Ctrl+L", "Undo, empty the bowl"),
        ("Ctrl+F", "Limit the time or the course"),
        ("no peanuts", "Typed, keeps a food out of this bowl's results"),
        ("Ctrl+N", "From familiar to adventurous"),
    ),
    "Recipe": (
        ("+ -", "Scale"),
        ("Enter", "Substitutes for the line"),
        ("a, d", "Rewrite: add a food, fit your allergies and diet"),
        ("c", "Rewrite with the bowl's foods that could be added"),
        ("s", "Add to the shopping list"),
    ),
    "Pantry": (("Del, Ctrl+Z", "Take a food out, undo"), ("Ctrl+S", "Staples")),
    "Cookbook": (
        ("Ctrl+O", "Import a file, a folder or an address"),
        ("Ctrl+R", "Offer or hide the starter recipes"),
        ("Del", "Delete a recipe"),
    ),
    "Shopping list": (("c, s", "Copy, save as a file"), ("Del, x", "Remove a recipe, or all")),
}


def key_list() -> Content:
    """Every key, by screen."""
    sections = (
        stack(
            plain(title, "bold $text-primary"),
            *(plain(f"  {key:16}", "bold") + plain(meaning) for key, meaning in keys),
        )
        for title, keys in _KEYS.items()
    )
    return Content("\n\n").join(sections)
