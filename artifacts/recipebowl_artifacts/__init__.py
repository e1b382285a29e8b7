"""The shipped bundle, its model card and the starter cookbook."""

from pathlib import Path

BUNDLE = Path(__file__).parent / "bundle"
STARTER = Path(__file__).parent / "starter"
TAGGERS = Path(__file__).parent / "taggers"
GUESSERS = Path(__file__).parent / "guessers"
