"""How good the top five recipes are for a few main foods of a held-out recipe.

    python tests/benchmarks/measure_bowls.py RUN [--model BUNDLE] [--split validation] [--show N]

RUN is a training run on the model's own corpus. A bowl is two or three of a recipe's main foods.
A food's other forms count as the food. --show prints bowls and their recipes, to be judged.
"""

import argparse
from pathlib import Path

import numpy as np

from recipebowl import RecipeBowl
from recipebowl_trainer.report import show_table
from recipebowl_trainer.run import Run

MAIN_AISLES = {"produce", "meat", "seafood", "dairy", "dry goods", "canned", "bakery"}
SWEET = ("dessert", "drink")
TOP = 5


def draw_bowls(rb, corpus, count, seed):
    """Pairs of a bowl and all the foods of the recipe that it was drawn from."""
    random, known = np.random.default_rng(seed), {food.name: food for food in rb.foods}
    pairs = []
    for row in random.permutation(len(corpus)):
        names = (corpus.vocabulary.foods[food] for food in corpus.foods[row] if food >= 0)
        foods = [known[name] for name in names if name in known]
        mains = [f for f in foods if f.aisle in MAIN_AISLES and not (f.staple or f.group)]
        if len(mains) >= 2:
            chosen = random.permutation(len(mains))[: random.integers(2, 4)]
            pairs.append(([mains[at] for at in chosen], foods))
        if len(pairs) == count:
            break
    return pairs


class Judge:
    def __init__(self, rb):
        self.rb, self.table = rb, rb.bundle.table
        counts = rb.bundle.counts
        self.idf = np.log(rb.bundle.manifest["training"]["recipes"] / (counts + 1.0))
        self.idf[self.table.staples] = 0
        # Each food counts as the commonest of the forms that it shares with others.
        self.form = [
            max((v for v in forms if food in self.table.variants(v)), key=counts.__getitem__)
            for food, forms in enumerate(map(self.table.variants, range(len(counts))))
        ]
        self.recipes = {}

    def vector(self, foods):
        vector = np.zeros(len(self.idf))
        forms = [self.form[food.id] for food in foods if not food.staple]
        vector[forms] = self.idf[forms]
        return vector / max(np.linalg.norm(vector), 1e-9)

    def recipe(self, recipe_id):
        """Its vector, and whether it is a dessert or a drink."""
        if recipe_id not in self.recipes:
            recipe = self.rb.recipe(recipe_id)
            foods = filter(None, map(self.rb.resolve, recipe.ingredients))
            tags = self.rb.bundle.tags
            sweet = any(tags.names[tag] in SWEET for tag in tags.read(recipe.tags))
            self.recipes[recipe_id] = self.vector(list(foods)), sweet
        return self.recipes[recipe_id]

    def figures(self, pairs):
        whole, sweet, likeness = [], [], []
        answers = self.rb.recommend_many(([food.name for food in bowl] for bowl, _ in pairs), k=TOP)
        for (bowl, foods), advice in zip(pairs, answers, strict=True):
            found = [self.recipe(match.id) for match in advice.recipes]
            whole.append(any(len(match.uses) == len(bowl) for match in advice.recipes))
            if any(food.aisle in ("meat", "seafood") for food in bowl):
                sweet.append(any(is_sweet for _, is_sweet in found))
            held_out = self.vector(foods)
            likeness.append(sum(held_out @ vector for vector, _ in found) / TOP)
        return {
            "One uses the whole bowl": np.mean(whole),
            "A sweet for meat or fish": np.mean(sweet),
            "Likeness": np.mean(likeness),
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("run", type=Path)
    parser.add_argument("--model", metavar="BUNDLE")
    parser.add_argument("--split", choices=("test", "validation"), default="test")
    parser.add_argument("--bowls", type=int, default=3000)
    parser.add_argument("--show", type=int, metavar="N")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    rb, corpus = RecipeBowl(args.model), getattr(Run.open(args.run).split, args.split)
    pairs = draw_bowls(rb, corpus, args.show or args.bowls, args.seed)
    if not args.show:
        show_table(f"{len(pairs):,} {args.split} bowls", {"Top five": Judge(rb).figures(pairs)})
    for bowl, _ in pairs if args.show else ():
        names = [food.name for food in bowl]
        titles = (f"{r.title} ({len(r.uses)})" for r in rb.recommend(names, k=TOP).recipes)
        print(f"{', '.join(names)}: {'; '.join(titles)}")


if __name__ == "__main__":
    main()
