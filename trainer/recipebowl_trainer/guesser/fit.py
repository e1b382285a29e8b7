"""Fits the guesser's weights on training recipes, and its thresholds on validation recipes."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from recipebowl.bundle.model import Floats
from recipebowl.errors import InputError
from recipebowl.foods.table import FoodTable
from recipebowl.index.guessing import ALWAYS, UNTITLED, GuesserWeights, food_share, title_clues
from recipebowl_trainer.guesser.examples import NO_COURSE, Example, Labeller

_LEAST_USES, _LEAST_FOR_A_CUISINE = 6, 150
_EPOCHS, _BATCH, _RATE, _DECAY = 4, 512, 0.25, 2e-6
# A guess is made only where the validation recipes show it to be right so often. A course is a
# hard filter. A cuisine only steers, and many recipes are tagged with their author's.
_COURSE_PRECISION, _CUISINE_PRECISION = 0.9, 0.85
_TOO_BROAD = ("north american", "american", "european", "continental", "south west pacific")
# The surest guesses must not buy room for those that are little better than a toss.
_LEAST_PROBABILITY, _LEAST_GUESSES, _NEVER = 0.6, 20, 2.0


def fit(labeller: Labeller, train: list[Example], validation: list[Example]) -> GuesserWeights:
    """The whole guesser."""
    train = _with_untitled([each for each in train if _teaches(labeller, each)])
    if not train:
        raise InputError("No recipe has a course or a cuisine. Give a run on tagged recipes.")
    tagged = Counter(tag for each in train for tag in each.tags)
    useful = (name for name in labeller.cuisines if name not in _TOO_BROAD)
    guessed = [name for name in useful if tagged[name] >= _LEAST_FOR_A_CUISINE]
    clues, kinds = _choose_clues(labeller.table, train)
    empty = np.zeros(0, np.float32)
    weights = GuesserWeights(
        clues, list(labeller.courses), guessed, labeller.cuisines, empty, empty
    )
    # Half of the recipes hide their tags, as most recipes that need a guess have none.
    seen = [each if at % 2 else each._replace(tags=set()) for at, each in enumerate(train)]
    # A food's weight is its own plus its ancestors', so that a rare cheese learns from cheese.
    inputs = _inputs(labeller, clues, seen) @ kinds
    own = _descend(weights, inputs, *_targets(labeller, weights, train))
    weights = weights._replace(matrix=kinds @ own)
    thresholds = [
        _thresholds(labeller, weights, [each._replace(title=[]) for each in validation]),
        _thresholds(labeller, weights, [each for each in validation if each.title]),
    ]
    return weights._replace(thresholds=np.array(thresholds, np.float32))


def _teaches(labeller: Labeller, example: Example) -> bool:
    return bool(labeller.taught(example)) or not example.tags.isdisjoint(labeller.cuisines)


def _with_untitled(examples: list[Example]) -> list[Example]:
    return examples + [each._replace(title=[]) for each in examples if each.title][::2]


def _other_clues(example: Example) -> list[str]:
    return [ALWAYS, *title_clues(example.title), *(f"tag {tag}" for tag in example.telling_tags)]


def _choose_clues(table: FoodTable, train: list[Example]) -> tuple[list[str], Any]:
    """The clues seen often enough, and a matrix that adds each food's ancestors to it."""
    used = Counter(food for each in train for food in each.foods)
    common = (food for food, count in used.items() if count >= _LEAST_USES)
    foods = sorted({kind for food in common for kind in (food, *table.ancestors(food))})
    others = Counter(clue for each in train for clue in _other_clues(each))
    frequent = {clue for clue, count in others.items() if count >= _LEAST_USES}
    clues = [f"food {table.names[food]}" for food in foods] + sorted({ALWAYS, UNTITLED, *frequent})
    row_of = {food: row for row, food in enumerate(foods)}
    kinds = sparse.eye(len(clues), dtype=np.float32, format="lil")
    for food, row in row_of.items():
        kinds[row, [row_of[kind] for kind in table.ancestors(food)]] = 0.5
    return clues, kinds.tocsr()


def _inputs(labeller: Labeller, clues: list[str], examples: Sequence[Example]) -> Any:
    """[recipes, clues], sparse."""
    column = {clue: at for at, clue in enumerate(clues)}
    food_columns = [column.get(f"food {name}") for name in labeller.table.names]
    columns: list[int] = []
    shares: list[float] = []
    starts = [0]
    for each in examples:
        foods = [at for food in each.foods if (at := food_columns[food]) is not None]
        others = [column[clue] for clue in _other_clues(each) if clue in column]
        columns += foods + others
        shares += [food_share(len(foods))] * len(foods) + [1.0] * len(others)
        starts.append(len(columns))
    return sparse.csr_array((shares, columns, starts), (len(examples), len(clues)), np.float32)


def _targets(
    labeller: Labeller, weights: GuesserWeights, examples: list[Example]
) -> tuple[Floats, NDArray[np.bool_]]:
    """Each label's right probability, and whether the recipe says anything about it."""
    courses = [*weights.courses, NO_COURSE]
    column = {name: at for at, name in enumerate(courses + weights.guessed)}
    targets = np.zeros((len(examples), len(column)), np.float32)
    told = np.zeros(targets.shape, bool)
    guessed = set(weights.guessed)
    for row, each in enumerate(examples):
        for course in (taught := labeller.taught(each)):
            targets[row, column[course]] = 1 / len(taught)
        for cuisine in each.tags & guessed:
            targets[row, column[cuisine]] = 1
        told[row, : len(courses)] = bool(taught)
        if settled := labeller.settled_cuisines(each):
            told[row, len(courses) :] = [name in settled for name in weights.guessed]
    return targets, told


def _descend(
    weights: GuesserWeights, inputs: Any, targets: Floats, told: NDArray[np.bool_]
) -> Floats:
    """Minimise the cross-entropy by AdaGrad, which suits clues of very unequal frequency."""
    matrix = np.zeros((inputs.shape[1], targets.shape[1]), np.float32)
    squares = np.full_like(matrix, 1.0)
    random = np.random.default_rng(0)
    for _ in range(_EPOCHS):
        order = random.permutation(len(targets))
        for rows in np.array_split(order, max(len(order) // _BATCH, 1)):
            batch = inputs[rows]
            errors = (weights.probabilities(batch @ matrix) - targets[rows]) * told[rows]
            slope = batch.T @ errors + _DECAY * len(rows) * matrix
            squares += slope * slope
            matrix -= _RATE * slope / np.sqrt(squares)
    return matrix


def _thresholds(
    labeller: Labeller, weights: GuesserWeights, examples: list[Example]
) -> list[float]:
    untagged = [each._replace(tags=set()) for each in examples]
    chances = weights.probabilities(_inputs(labeller, weights.clues, untagged) @ weights.matrix)
    has_course = [labeller.states_course(each) for each in examples]
    settled = [labeller.settled_cuisines(each) for each in examples]
    labels: list[tuple[set[str], list[bool], float]] = [
        *((labeller.courses[name], has_course, _COURSE_PRECISION) for name in weights.courses),
        (set(), has_course, _COURSE_PRECISION),
        *(({name}, [name in s for s in settled], _CUISINE_PRECISION) for name in weights.guessed),
    ]
    found = []
    for chance, (tags, told, precision) in zip(chances.T, labels, strict=True):
        right = np.array([not tags.isdisjoint(each.tags) for each in examples], bool)
        found.append(_lowest_safe(chance[told], right[told], precision))
    return found


def _lowest_safe(chances: Floats, right: NDArray[np.bool_], precision: float) -> float:
    """The lowest probability above which the guesses are precise enough."""
    order = np.argsort(-chances)
    made = np.arange(1, len(order) + 1)
    safe = np.cumsum(right[order]) >= precision * made
    safe &= (made >= _LEAST_GUESSES) & (chances[order] >= _LEAST_PROBABILITY)
    return float(chances[order][safe].min(initial=_NEVER))
