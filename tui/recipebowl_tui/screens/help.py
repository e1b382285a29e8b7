"""The list of keys."""

from textual.content import Content

from recipebowl_tui.drawing import plain, stack

_KEYS = {
    "Everywhere": (
        ("F2 F3 F4 F5", "Bowl, pantry, cookbook, shopping list"),
        ("F6", "Allergies and diet"),
        ("F7 F8", "The week's plan; favourites, dislikes, history"),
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
        ("+ -, v", "Scale by a serving, to any number"),
        ("u", "Metric, US or the recipe's own units"),
        ("Enter", "Substitutes for the line"),
        ("a, d", "Rewrite: add a food, fit your allergies and diet"),
        ("c", "Rewrite with the bowl's foods that could be added"),
        ("s", "Add to the shopping list"),
        ("w", "Put it on a day of the week's plan"),
        ("f, l, n", "Favourite; less of it or of a food; your note"),
        ("k", "Cook it, step by step"),
        ("p", "Save it as a page to print or send"),
    ),
    "Cook mode": (
        ("→ ←, Space", "Next step, step before; Enter at the end says cooked it"),
        ("t, m, x", "Timers: this step's, one of so many minutes, stop one"),
        ("w, g, d", "Just for tonight: a swap, a guest's diet, your own diet"),
        ("Ctrl+Z", "Back to the recipe as written"),
    ),
    "Pantry": (
        ("milk by friday", "Typed, keeps a date; “500 g rice” keeps an amount"),
        ("Enter", "On a food, change its date and amount"),
        ("Del, Ctrl+Z", "Take a food out, undo"),
        ("Ctrl+S", "Staples"),
    ),
    "Plan": (
        ("n", "Plan the week: days, people, time, what must go"),
        ("Enter", "Open the recipe, scaled for the day"),
        ("k", "Cook it, step by step"),
        ("a", "Another dinner, or one for an empty day"),
        ("Space", "Pin a dinner, so that a new plan keeps it; unpin"),
        ("m", "Move it to another day"),
        ("l", "Leftovers: the dinner before it is cooked larger"),
        ("s", "Send the plan to the shopping list"),
        ("p", "Save the plan as a page or a calendar file"),
        ("Del, x", "Empty a day, or all"),
        ("Ctrl+Z", "Undo a change to a day"),
        ("Tab", "Scroll what to mind and to buy"),
    ),
    "Taste": (
        ("Del, Ctrl+Z", "Take a row off its list, undo"),
        ("l", "Less of a food"),
        ("h", "How many you cook for, and metric or US units"),
    ),
    "Cookbook": (
        ("Ctrl+O", "Import a file, a folder or an address"),
        ("Ctrl+R", "Offer or hide the starter recipes"),
        ("Ctrl+N, Ctrl+E", "Write a recipe, edit this one"),
        ("Del", "Delete a recipe"),
        ("Ctrl+Z, Ctrl+Y", "Undo an import, an edit or a deletion; redo"),
        ("Ctrl+G", "Browse by tag"),
        ("Ctrl+U", "Show or hide the unrecognised foods"),
    ),
    "Editor": (("Ctrl+S", "Save"), ("Ctrl+R", "Drop what is not saved")),
    "Shopping list": (
        ("Space, Enter", "Tick or untick"),
        ("p", "Save the list as a page to print or send"),
        ("a", "Add anything; on a food to check, more of that"),
        ("m", "Move the ticked foods to the pantry"),
        ("c, s", "Copy, save as a file"),
        ("Del, x", "Remove a recipe or an item of your own, or all"),
    ),
}


def key_list(page: str | None) -> Content:
    """Every key, by screen, with those of `page` first."""
    ordered = sorted(_KEYS.items(), key=lambda section: section[0].lower().split()[0] != page)
    sections = (
        stack(
            plain(title, "bold $text-primary"),
            *(plain(f"  {key:16}", "bold") + plain(meaning) for key, meaning in keys),
        )
        for title, keys in ordered
    )
    return Content("\n\n").join(sections)
