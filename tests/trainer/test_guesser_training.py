import random

import pytest

from recipebowl import Recipe
from recipebowl.errors import InputError
from recipebowl.index.guessing import Guesser, GuesserWeights, Known
from recipebowl_trainer.__main__ import main
from recipebowl_trainer.corpus import prepare
from recipebowl_trainer.guesser.examples import Labeller
from recipebowl_trainer.guesser.fit import fit


def test_a_planted_answer_is_learned_saved_and_measured(kitchens, tmp_path, capsys):
    draw = random.Random(0)
    recipes = [
        Recipe("", tuple(draw.sample(foods, draw.randint(3, 7))), tags=(tag,))
        for tag, foods in list(kitchens.items()) * 1500
    ]
    prepare(lambda: recipes, "en").save(corpus := tmp_path / "corpus.npz")
    out = tmp_path / "en.guesser"
    assert main(["guesser", str(corpus), "--out", str(out)]) == 0
    assert "dessert or drink" in capsys.readouterr().out
    labeller = Labeller()
    guesser = Guesser(GuesserWeights.load(out), labeller.table, labeller.tags)
    for tag, foods in (("dessert", "cocoa powder,vanilla,raisin"), ("japanese", "nori,miso,sake")):
        known = Known([labeller.table.ids[name] for name in foods.split(",")], "", [])
        assert labeller.tags.find(tag) in guesser.complete([known])[0]


def test_untagged_recipes_are_refused():
    labeller = Labeller()
    examples = labeller.of_recipes([Recipe("Toast", ("bread", "butter"))])
    with pytest.raises(InputError, match="tagged recipes"):
        fit(labeller, examples, examples)
