"""Snapshots. Every result is fixed here, so that a new model changes no picture.

After a change of look: pytest tests/tui/test_look.py --snapshot-update
"""

from types import SimpleNamespace

import pytest

from recipebowl import (
    HARMONY_VERDICTS,
    Advice,
    Influence,
    LineStatus,
    Recipe,
    RecipeMatch,
    Span,
    Suggestion,
)
from recipebowl_tui.app import RecipeBowlApp

FOODS = ["pork", "kimchi", "chocolate", "#korean"]
STEW = Recipe(
    "김치찌개 Kimchi Stew",
    steps=("Fry the pork in a pot.", "Simmer for 20 minutes."),
    tags=("korean", "soup"),
    servings=2,
    minutes=30,
)
LINES = (
    LineStatus("For the stew:", "heading"),
    LineStatus("200 g pork", "have"),
    LineStatus("두부 1모", "missing"),
    LineStatus("1 leek", "swap", stand_in="onion"),
    LineStatus("sesame seeds, to serve", "optional"),
)
SPANS = (
    Span("Fry", "activity", 0, 3),
    Span("pork", "ingredient", 8, 12),
    Span("pot", "tool", 18, 21),
)
ADVICE = Advice(
    (Suggestion("tofu", 1), Suggestion("green onion", 0.6), Suggestion("gochujang", 0.3)),
    (
        RecipeMatch("stew", STEW.title, ("tofu",), 2, ("pork", "kimchi"), minutes=30),
        RecipeMatch("fry", "Pork Stir-Fry", (), 1, ("pork",), could_add=("kimchi",)),
    ),
    (),
    foods=("pork", "kimchi", "chocolate"),
)
ANSWERS = {
    "recommend": ADVICE,
    "explain": (Influence("kimchi", 1.5), Influence("pork", 0.6), Influence("chocolate", -0.2)),
    "harmony": SimpleNamespace(verdict=HARMONY_VERDICTS[1], clash="chocolate"),
    "recipe": STEW,
    "lines": LINES,
}


@pytest.mark.parametrize(
    ("size", "keys"),
    [((80, 24), []), ((160, 50), ["down"]), ((80, 24), ["ctrl+t", "down", "right", "enter"])],
    ids=["bowl", "wide-bowl", "light-recipe"],
)
def test_look(snap_compare, kitchen, monkeypatch, size, keys):
    monkeypatch.delenv("NO_COLOR", raising=False)
    for name, answer in ANSWERS.items():
        monkeypatch.setattr(kitchen, name, lambda *_, answer=answer, **__: answer)
    monkeypatch.setattr(kitchen, "tag", lambda step: SPANS if step == STEW.steps[0] else ())

    async def use(pilot):
        pilot.app.bowl.entry.input.cursor_blink = False
        await pilot.pause()
        for key in ["end", *keys]:
            await pilot.press(key)
            while len(pilot.app.workers):
                await pilot.pause()

    assert snap_compare(RecipeBowlApp(kitchen, FOODS), terminal_size=size, run_before=use)
