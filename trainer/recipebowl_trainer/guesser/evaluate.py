"""Measures a guesser, as the runtime uses it, against recipes whose tags are hidden."""

import math
from collections.abc import Sequence

from recipebowl.index.guessing import Guesser, GuesserWeights, Known
from recipebowl_trainer.guesser.examples import Example, Labeller
from recipebowl_trainer.report import show_table

Pair = tuple[set[str], set[str]]
"""A recipe's guessed tags, and its own."""

_SWEET = {"dessert", "drink"}


def report(labeller: Labeller, weights: GuesserWeights, examples: list[Example]) -> None:
    """Print each guess's precision, and the share of the recipes with that tag that get it."""
    guesser, names = Guesser(weights, labeller.table, labeller.tags), labeller.tags.names
    titled = [each for each in examples if each.title]
    untitled = [each._replace(title=[]) for each in examples]
    for heading, part in (("With titles", titled), ("Without titles", untitled)):
        found = guesser.complete([Known(each.foods, " ".join(each.title), ()) for each in part])
        by_course, by_cuisine = [], []
        for tags, each in zip(found, part, strict=True):
            guessed = {names[tag] for tag in tags}
            if labeller.states_course(each):
                by_course.append((guessed, each.tags))
            if settled := labeller.settled_cuisines(each):
                by_cuisine.append((guessed & settled, each.tags))
        _show(f"{heading}: course", by_course, labeller.courses)
        _show_confusions(by_course, labeller.courses["main dish"])
        _show(f"{heading}: cuisine", by_cuisine, {name: {name} for name in weights.cuisines})


def _show(heading: str, pairs: Sequence[Pair], truths: dict[str, set[str]]) -> None:
    rows = {name: _figures(pairs, {name}, tags) for name, tags in truths.items()}
    rows["dessert or drink"] = _figures(pairs, _SWEET & truths.keys(), _SWEET)
    made = {name: row for name, row in rows.items() if row["Guesses"] != "0"}
    show_table(heading, {"any": _overall(pairs, truths), **made})


def _show_confusions(pairs: Sequence[Pair], meals: set[str]) -> None:
    as_sweet = _figures([pair for pair in pairs if not pair[1] & _SWEET], _SWEET, meals)
    as_meal = _figures([pair for pair in pairs if not pair[1] & meals], meals, _SWEET)
    print(f"Main dishes taken for a dessert or drink: {as_sweet['Coverage']:.4f}")
    print(f"Desserts and drinks taken for a main dish: {as_meal['Coverage']:.4f}")


def _figures(pairs: Sequence[Pair], guess: set[str], truth: set[str]) -> dict[str, float | str]:
    right = [bool(own & truth) for guessed, own in pairs if guessed & guess]
    return _row(right, sum(right), sum(bool(own & truth) for _, own in pairs))


def _overall(pairs: Sequence[Pair], truths: dict[str, set[str]]) -> dict[str, float | str]:
    """A recipe is right only if all of its guesses are, and covered if it has any."""
    made = ((guessed & truths.keys(), own) for guessed, own in pairs)
    right = [all(own & truths[name] for name in names) for names, own in made if names]
    return _row(right, len(right), len(pairs))


def _row(right: list[bool], covered: int, total: int) -> dict[str, float | str]:
    return {
        "Guesses": str(len(right)),
        "Precision": sum(right) / len(right) if right else math.nan,
        "Coverage": covered / total if total else math.nan,
    }
