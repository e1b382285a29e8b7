"""The shipped bundle, its model card and the starter cookbook."""

from pathlib import Path

BUNDLE = Path(__file__).parent / "bundle"
STARTER = Path(__file__).parent / "starter"
TAGGERS = Path(__file__).parent / "taggers"
GUESSERS = Path(__file__).parent / "guessers"

MERGED = {
    "starter:buttery-mashed-potatoes": "starter:creamy-mashed-potatoes",
    "starter:garlic-roasted-broccoli": "starter:lemon-garlic-roasted-broccoli",
    "starter:sweet-potato-wedges": "starter:smoky-sweet-potato-wedges",
}
"""For a starter recipe that was merged into another, that one. Stored lists still have its id."""
