"""Fitting the weights of cups, pieces and packs to a publisher's figures.

The nutrients in 100 g are never changed. Each figure is held near its starting value, and within
bounds, since the same figures convert units and add up the shopping list.
"""

from collections import defaultdict
from collections.abc import Container, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import torch

from recipebowl.foods.weights import WeightRow, WeightTable, weighing_lists
from recipebowl.lines.parser import LineParser
from recipebowl.lines.weighing import Scales
from recipebowl.nutrition.estimate import Estimator
from recipebowl.nutrition.uses import Use
from recipebowl_trainer.weights.published import Published

_LEAST_LINES = 4
_LEAST_TOLD = 0.1
"""The sum of a figure's squared shares of its recipes' energy. Below it, a fit would be noise."""
_STEPS = 150
_PRIOR = 25.0
_FLOORS = (40.0, 4.0, 4.0, 8.0)  # errors are taken relative to the figure plus this
_EMPHASIS = (1.0, 0.15, 0.3, 0.3)
_CLOSE = 0.04  # an error well beyond this is more likely the publisher's than ours
_DENSITY, _PIECE, _EDIBLE = 1.12, 1.5, 1.2  # the most that each is multiplied or divided by
_LEAST_REFUSE, _LEAST_FAT, _LEAST_FAT_DRAINED = 0.6, 0.75, 0.25
_RICH = 250  # kcal in 100 g: how such a food is cut shows in a recipe's energy
_AIRLESS = 200  # grams in a cup: a liquid or a paste fills it in only one way
_LOOSE = 75  # grams in a cup: a lighter food is mostly air, and packs in many ways


class Figure(NamedTuple):
    """One figure of the table, and its value before the fit."""

    food: str
    state: str
    name: str
    value: float


Pair = tuple[Figure | None, Figure | None]


def fitted(
    parser: LineParser,
    rows: Sequence[WeightRow],
    published: Sequence[Published],
    pinned: Container[tuple[str, str]],
) -> list[WeightRow]:
    """The rows with fitted figures, and rows for the common foods that had none of their own.

    `pinned` has the foods and names of figures that stay as they are.
    """
    table = parser.reader.table
    estimator = Estimator(parser, Scales(WeightTable(table, map(str, rows))))
    uses = [
        (number, use)
        for number, each in enumerate(published)
        for use in estimator.uses(each.recipe)
        if use.grams
    ]
    named = [_figures_of(use) for _, use in uses]
    figures = [f for f in _measurable(uses, named, published) if (f.food, f.name) not in pinned]
    places = {figure: at for at, figure in enumerate(figures)}
    used = np.array([[places.get(f, -1) if f else -1 for f in pair] for pair in named])
    forms = ("cup", *weighing_lists(table.language.code)["forms"])
    factors = _solve(uses, used, published, [_bounds(figure, forms) for figure in figures])
    changed = {(row.food, row.state): row for row in rows}
    for figure, factor in zip(figures, factors, strict=True):
        row = changed.get(figure[:2]) or WeightRow(figure.food, figure.state, "", None, {})
        value = float(f"{figure.value * factor:.3g}")
        changed[figure[:2]] = replace(row, figures={**row.figures, figure.name: value})
    return sorted(changed.values(), key=lambda row: (table.ids[row.food], row.state))


def _measurable(
    uses: Sequence[tuple[int, Use]], named: Sequence[Pair], published: Sequence[Published]
) -> list[Figure]:
    """The figures that give enough of enough recipes' energy to be fitted."""
    shares: dict[Figure, list[float]] = defaultdict(list)
    for (number, use), pair in zip(uses, named, strict=True):
        each = published[number]
        share = min(1, use.nutrients.kcal / (each.serving[0] * (each.recipe.servings or 1)))
        for figure in filter(None, pair):
            shares[figure].append(share)
    return [
        figure
        for figure, found in shares.items()
        if len(found) >= _LEAST_LINES and np.dot(found, found) >= _LEAST_TOLD
    ]


def _figures_of(use: Use) -> Pair:
    """The figure that a use's weight grows with, and the one that its fat grows with."""
    weight = use.weight
    if weight is None or use.amount is None:
        return None, None
    row, amount = weight.row, weight.contents(use.amount)
    fat = Figure(row.food, row.state, use.fat, use.fat_kept) if use.fat else None
    if amount.kind != "mass":
        name = weight.measure(amount)[0]
        if amount.kind == "volume" and name not in row.figures and use.per_100_g.kcal < _RICH:
            name = "cup"
        return Figure(row.food, row.state, name, weight.figure(name) or 0), fat
    partly_eaten = 1 > weight.edible == row.figures.get("edible")
    return Figure(row.food, row.state, "edible", weight.edible) if partly_eaten else None, fat


def _bounds(figure: Figure, forms: Sequence[str]) -> tuple[float, float]:
    """The least and the most that a figure may be multiplied by."""
    if figure.name == "edible":
        return 1 / _EDIBLE, (1 - _LEAST_REFUSE * (1 - figure.value)) / figure.value
    if figure.name == "fat":
        return _LEAST_FAT, 1 / figure.value
    if figure.name == "fat-drained":
        return _LEAST_FAT_DRAINED / figure.value, 0.99 / figure.value
    if figure.name in forms and figure.value >= _AIRLESS:
        return 1.0, 1.0
    most = _DENSITY if figure.name in forms and figure.value > _LOOSE else _PIECE
    return 1 / most, most


def _solve(
    uses: Sequence[tuple[int, Use]],
    used: np.ndarray,
    published: Sequence[Published],
    bounds: Sequence[tuple[float, float]],
) -> list[float]:
    """The factor for each figure that brings the recipes nearest to what is published."""
    owners = torch.tensor([number for number, _ in uses])  # (uses,)
    servings = torch.tensor([each.recipe.servings or 1.0 for each in published])
    target = torch.tensor([each.serving[:4] for each in published])  # (recipes, 4)
    held = [use.nutrients for _, use in uses]
    start = torch.tensor([(n.kcal, n.protein, n.fat, n.carbohydrate) for n in held])
    start /= servings[owners, None]  # (uses, 4)
    in_fat = start[:, 2:3] * torch.tensor([9.0, 0.0, 1.0, 0.0])
    known, target = ~target.isnan(), target.nan_to_num()
    weights, fats = torch.from_numpy(used % (len(bounds) + 1)).T  # the last place stands for none
    least, most = torch.tensor([*bounds, (1.0, 1.0)]).log().T
    logs = torch.zeros(len(least), requires_grad=True)
    optimiser = torch.optim.Adam([logs], lr=0.03)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, _STEPS)
    for _ in range(_STEPS):
        factors = logs.exp()[:, None]
        lines = (start + in_fat * (factors.index_select(0, fats) - 1)) * factors.index_select(
            0, weights
        )
        guess = torch.zeros_like(target).index_add(0, owners, lines)
        errors = (guess - target) / (target + torch.tensor(_FLOORS)) * known
        misses = torch.log1p((errors.square() + 1e-5).sqrt() / _CLOSE) * torch.tensor(_EMPHASIS)
        loss = misses.sum() + _PRIOR * logs.square().sum()
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()
        logs.data.clamp_(least, most)
    factors_found: list[float] = logs.exp()[:-1].tolist()
    return factors_found
