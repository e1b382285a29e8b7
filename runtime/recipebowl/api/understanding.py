"""The calls that read text, and the lists of what can be read."""

from collections.abc import Sequence

from recipebowl.api.cook import Calls
from recipebowl.arguments import Texts, entries
from recipebowl.foods import rules
from recipebowl.foods.bowl import Bowl
from recipebowl.foods.table import Food
from recipebowl.foods.typed import regroup
from recipebowl.lines.results import ParsedLine
from recipebowl.results import Regrouped
from recipebowl.text.spans import Span


class Understanding(Calls):
    """From text to foods, amounts and tags."""

    @property
    def foods(self) -> tuple[Food, ...]:
        """Every food that is known, in the order of `predict`'s array."""
        return self._cook.engine.foods

    @property
    def tags(self) -> tuple[str, ...]:
        """Every tag that the model knows."""
        return tuple(self._cook.engine.bundle.tags.names)

    @property
    def allergens(self) -> tuple[str, ...]:
        """The allergens and groups that `avoid` takes. It takes any of `foods` too."""
        return rules.allergens(self._cook.engine.bundle.table)

    @property
    def diets(self) -> tuple[str, ...]:
        """The diets that `diet` takes."""
        return rules.diets(self._cook.engine.bundle.table)

    @property
    def courses(self) -> tuple[str, ...]:
        """The courses that `course` takes."""
        return tuple(course.name for course in self._cook.engine.bundle.courses.all)

    def read(self, foods: Texts, tags: Texts | None = ()) -> Bowl:
        """Understand a bowl as every other call does.

        Args:
            foods: Names or ingredient lines, which may also hold "#tags" and "no X".
            tags: Cuisines, courses and methods.
        Returns:
            Ids into `foods` and `tags`, the filters asked for, what is unknown, and each item.
        Example:
            rb.read("chicken, #greek, no peanuts").items
        """
        return self._cook.readers().bowls.read(foods, tags)

    def regroup(self, words: Sequence[str]) -> Regrouped:
        """Join words that arrive one by one, as from a shell, into a bowl's entries.

        Args:
            words: Commas decide, if there are any. Otherwise words that make a name are joined.
        Returns:
            The entries, and a note on any words that could be read two ways.
        Example:
            rb.regroup(["red", "onion", "rice"]).entries
        """
        readers = self._cook.readers()
        return regroup(readers.foods.table, entries(words, "foods"), readers.bundle.counts.tolist())

    def resolve(self, line: str) -> Food | None:
        """Find the food of an ingredient line.

        Args:
            line: One line.
        Returns:
            The first food that it calls for, or None.
        Example:
            rb.resolve("2 aubergines, diced").name
        """
        needs = self._cook.readers().foods.read(" ".join(entries(line, "line"))).needs
        return self._cook.engine.food(needs[0][0]) if needs else None

    def parse(self, line: str) -> ParsedLine:
        """Split an ingredient line into its parts.

        Args:
            line: One line.
        Returns:
            Its name, amounts, foods and remarks.
        Example:
            rb.parse("2 (400 g) cans tomatoes").quantity
        """
        return self._cook.readers().parser.parse_typed(line)

    def tag(self, text: str) -> tuple[Span, ...]:
        """Label the parts of a step.

        Args:
            text: A step or a line.
        Returns:
            Its activities, ingredients, quantities, units, tools and comments.
        Example:
            rb.tag("Fry the onion in a pan.")
        """
        return self._cook.engine.bundle.tagger.tag(text)
