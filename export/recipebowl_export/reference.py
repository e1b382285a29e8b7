"""Reference inputs and outputs, which a reader of the bundle in any language must reproduce."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from recipebowl import RecipeBowl
from recipebowl.bundle.bundle import Bundle
from recipebowl.bundle.features import Fields, pad
from recipebowl.bundle.model import softmax
from recipebowl.foods.reader import FoodReader
from recipebowl.foods.tags import TagTable
from recipebowl.index.entries import vector_scale
from recipebowl.index.recipe_index import RecipeIndex
from recipebowl.recipe import Recipe

TOLERANCE = 1e-3
_TOP = 10
_CARDS = 3


def write_reference(folder: Path) -> None:
    """Write reference.json: what the runtime computes from the other files in a bundle's folder."""
    bundle, index = Bundle.open(folder), RecipeIndex.load(folder / "recipes")
    common = np.argsort(-bundle.counts, kind="stable").tolist()
    tags = sorted(range(len(bundle.tags)), key=lambda tag: -len(bundle.tags.rows[tag].implies))
    unseen = np.flatnonzero(~bundle.model.food_vectors.any(axis=1)).tolist()
    bowls: list[tuple[list[int], list[int]]] = [
        (common[10:11], []),
        (common[5:20:5], tags[:1]),
        (common[:40], tags[1:4]),
        (common[7:9] + unseen[:1], []),
        ([], tags[-1:]),
    ]
    names = [bundle.table.names[food] for food in common[:12]]
    recipes = [
        Recipe(ingredients=(names[0],)),
        Recipe(" ".join(names[-2:]), tuple(names), ("Mix well, bake until golden and serve.",)),
    ]
    reader = FoodReader(bundle.table)
    reference = {
        "tolerance": TOLERANCE,
        "bowls": [_bowl(bundle, index, *bowl) for bowl in bowls],
        "recipes": [_recipe(bundle, bundle.featurize(reader, recipe)) for recipe in recipes],
        "suggestions": _suggestions(folder, names, bundle.tags),
    }
    (folder / "reference.json").write_text(json.dumps(reference, allow_nan=False), "utf-8")


def _suggestions(folder: Path, names: list[str], tags: TagTable) -> list[dict[str, Any]]:
    """What `recommend` suggests under each kind of filter, and at both ends of novelty."""
    with RecipeBowl(folder) as rb:
        restricting = [row.name for row in tags.rows if row.avoid or row.diet]
        cases: list[dict[str, Any]] = [
            {"foods": [names[-1].upper(), "qqq"]},
            {"foods": names[-2:], "tags": rb.tags[:1], "novelty": 0},
            {"foods": names[-3:], "tags": restricting[:1], "novelty": 1},
            {"foods": names[-1:], "avoid": [*rb.allergens[:3], names[len(names) // 2]]},
            *({"foods": names[-2:], "diet": [diet]} for diet in rb.diets),
        ]
        answers = [rb.recommend(**case) for case in cases]
    return [
        {
            "request": case,
            "names": [item.name for item in advice.ingredients],
            "scores": [item.score for item in advice.ingredients],
            "unknown": [item.text for item in advice.unknown],
        }
        for case, advice in zip(cases, answers, strict=True)
    ]


def _rounded(values: NDArray[np.floating]) -> list[float]:
    return [round(value, 6) for value in values.tolist()]


def _bowl(bundle: Bundle, index: RecipeIndex, foods: list[int], tags: list[int]) -> dict[str, Any]:
    tag_ids = bundle.tags.with_implied(tags)
    context = bundle.model.context(pad([foods]), [tag_ids])
    logits, vector = bundle.model.logits(context)[0], bundle.model.recipe_query(context)[0]
    logits[foods] = -np.inf
    top = np.argsort(-logits, kind="stable")[:_TOP]
    cosines = index.vectors[:_CARDS] @ vector / vector_scale(len(vector))
    return {
        "foods": [bundle.table.names[food] for food in foods],
        "tags": [bundle.tags.names[tag] for tag in tags],
        "food_ids": foods,
        "tag_ids": tag_ids,
        "context": _rounded(context[0]),
        "top_ids": top.tolist(),
        "top_logits": _rounded(logits[top]),
        "top_probabilities": _rounded(softmax(logits.copy())[top]),
        "recipe": _rounded(vector),
        "first_recipe_ids": [index.card(row)[0] for row in range(len(cosines))],
        "first_recipe_cosines": _rounded(cosines),
    }


def _recipe(bundle: Bundle, fields: Fields) -> dict[str, Any]:
    foods, title, steps = fields
    vector = _rounded(bundle.model.embed([fields])[0])
    return {"foods": foods, "title": title, "steps": steps, "recipe": vector}
