"""Tagged recipes, as what the guesser sees of them and what it should answer."""

from collections.abc import Iterable
from typing import NamedTuple

from recipebowl.bundle.features import MAX_TITLE_WORDS, PAD, first_choices, words
from recipebowl.foods.courses import Courses
from recipebowl.foods.reader import FoodReader
from recipebowl.foods.table import FoodTable
from recipebowl.foods.tags import TagTable
from recipebowl.recipe import Recipe
from recipebowl.text.data_files import split_list
from recipebowl_trainer.corpus import Corpus, places

NO_COURSE = "no course"
# These tags are cuisines, and so is every tag that implies one.
_REGIONS = split_list(
    "north american, creole, hawaiian, native american, central american, caribbean, "
    "south american, european, continental, mediterranean, jewish, middle eastern, african, "
    "asian, south west pacific, polynesian, fusion"
)
# The course that a kind of dish is taught as, when its recipe states none.
_DISHES = {
    "main dish": "soups and stews, chili, curry, burger, tacos, pizza, meatloaf, savory pie",
    "lunch": "sandwich",
    "side dish": "stuffing, salad",
    "appetizer": "dip",
    "breakfast": "omelet, pancakes and waffles, granola and porridge, muffins, scones",
    "condiment": "salsa, spread",
    "dessert": "cake, frosting, candy",
    NO_COURSE: "bread, stock, pastry",
}
_COURSE_OF = {tag: course for course, tags in _DISHES.items() for tag in split_list(tags)}
_TELLING_TAGS = {*_COURSE_OF, "soup", "stew", "casserole", "pies and tarts", "alcoholic", "sweet"}
# These say when a dish is eaten more than what it is, and give way to the other course tags.
_OCCASIONS = {"lunch", "dinner", "brunch", "snack", "sauce"}


class Example(NamedTuple):
    """One tagged recipe. Its foods are ids of the built-in table."""

    foods: list[int]
    title: list[str]
    tags: set[str]

    @property
    def telling_tags(self) -> list[str]:
        """The tags that hint at a course without being one."""
        return sorted(self.tags & _TELLING_TAGS)


class Labeller:
    """Knows which tags are courses and which are cuisines."""

    def __init__(self) -> None:
        self.table, self.tags = FoodTable.builtin("en"), TagTable.builtin("en")
        names = self.tags.names
        self.courses = {c.name: {names[tag] for tag in c.tags} for c in Courses(self.tags).all}
        """The tags that count as each course."""
        self._course_of = {tag: name for name, tags in self.courses.items() for tag in tags}
        self._course_of |= {name: name for name in self.courses}
        regions = set(map(self.tags.find, _REGIONS))
        self.cuisines = [
            name for tag, name in enumerate(names) if regions & {*self.tags.with_implied([tag])}
        ]
        self._broader = {row.name: {names[tag] for tag in row.implies} for row in self.tags.rows}
        self._settled: dict[frozenset[str], set[str]] = {}

    def settled_cuisines(self, example: Example) -> set[str]:
        """The cuisines that a recipe is known to be, or not. "Asian" alone leaves Thai open."""
        stated = frozenset(example.tags.intersection(self.cuisines))
        if stated not in self._settled:
            vague = stated.intersection(_REGIONS).difference(*(self._broader[n] for n in stated))
            settled = {name for name in self.cuisines if vague.isdisjoint(self._broader[name])}
            self._settled[stated] = settled if stated else set()
        return self._settled[stated]

    def states_course(self, example: Example) -> bool:
        """Whether the recipe has a course of its own, against which a guess can be measured."""
        return not example.tags.isdisjoint(self._course_of)

    def taught(self, example: Example) -> set[str]:
        """The courses that a recipe teaches. It teaches nothing if it is unclear what it is."""
        stated = example.tags & self._course_of.keys()
        courses = {self._course_of[tag] for tag in stated - _OCCASIONS or stated}
        implied = {_COURSE_OF[tag] for tag in example.tags & _COURSE_OF.keys()}
        return courses or implied - {NO_COURSE} or implied

    def of_corpus(self, corpus: Corpus) -> list[Example]:
        """The tagged recipes of a corpus, which may have been read with another food table."""
        names = corpus.vocabulary
        ids = places(names.foods, self.table.names).tolist()
        tagged = corpus.take(corpus.tags[:, 0] != PAD)
        return [
            Example(
                [ids[food] for food in foods.tolist() if ids[food] != PAD],
                [names.words[word] for word in title.tolist() if word != PAD],
                {names.tags[tag] for tag in tags.tolist() if tag != PAD},
            )
            for foods, title, tags in zip(tagged.foods, tagged.title, tagged.tags, strict=True)
        ]

    def of_recipes(self, recipes: Iterable[Recipe]) -> list[Example]:
        """The same, for recipes as written."""
        reader = FoodReader(self.table)
        return [
            Example(
                first_choices(map(reader.read, recipe.ingredients)),
                list(words(self.table.language, recipe.title))[:MAX_TITLE_WORDS],
                {self.tags.names[tag] for tag in self.tags.read(recipe.tags)},
            )
            for recipe in recipes
        ]
