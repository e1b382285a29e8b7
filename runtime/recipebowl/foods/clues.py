"""Every place where a recipe names a food or is not understood."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from recipebowl.foods import lexicon as lex
from recipebowl.foods.brands import is_sold
from recipebowl.foods.facts import BIT
from recipebowl.foods.further import Further, lifts_in, readings_of, stand_ins
from recipebowl.foods.phrases import Named, foods_named, is_host, is_kind
from recipebowl.foods.prose import read_prose
from recipebowl.foods.reader import FoodReader, Mention, Reading
from recipebowl.foods.table import FoodTable
from recipebowl.recipe import Recipe

Said = Mention | Named | Further
Clue = tuple[str, Said | None, bool]
"""A text, a food in it (None if it is not understood), and whether it is an ingredient line."""

FindRecipe = Callable[[str], Recipe | None]
"""Gives the recipe that an ingredient line stands for, if there is one."""

# With fewer foods than this, the lines are taken not to make the dish in the title.
_FEWEST_FOR_A_DISH = 2
_NUMERALS = ("i", "ii", "iii", "iv", "v")


def clues(
    reader: FoodReader, recipe: Recipe, find: FindRecipe | None = None, *, follow: bool = True
) -> Iterator[Clue]:
    """The clues in a recipe, and with `follow` in the recipes that it uses as ingredients."""
    recipes = [recipe]
    for current in recipes:
        listed: list[Mention] = []
        headings = []
        for line in current.ingredients:
            reading = reader.read(line)
            part = find(line) if find else None
            if follow and part is not None and part not in recipes:
                recipes.append(part)
            if reading.heading:
                headings.append(line)
            else:
                listed += reading.mentions
            yield from _in_line(line, reading, linked=part is not None and part != current)
        if not listed:
            yield "", None, False
        steps = [*current.steps, *current.notes.splitlines()]
        steps += (tag for tag in current.tags if _names_an_ingredient(reader.table, tag))
        if current.title or steps or headings:
            yield from _Prose(reader.table, listed).clues([current.title, *headings], steps)


def _names_an_ingredient(table: FoodTable, tag: str) -> bool:
    """True of the tags "peanuts" and "walnut", but not of a category such as "nuts"."""
    food = table.lexicon.food(lex.phrase_key(table.language, tag))
    kinds = table.lexicon.lists["kinds"]
    if food is None or table.names[food] in kinds.get("category", ()):
        return False
    return is_kind(table, food, kinds.get("tagged", ()))


def _in_line(line: str, reading: Reading, linked: bool) -> Iterator[Clue]:
    """The clues in a line. The unread words of one `linked` to a recipe are that recipe's name."""
    if not reading.heading:
        for mention in reading.mentions:
            yield line, mention, True
        for further in reading.further:
            yield line, further, True
    if reading.unread and not (linked or reading.bounded):
        yield line, None, True


class _Prose:
    """Tells foods that only the title, a heading, a step or a note names from those listed."""

    def __init__(self, table: FoodTable, listed: list[Mention]) -> None:
        self.table = table
        self.lists = table.lexicon.lists
        self.listed = listed
        self.foods = {mention.food for mention in listed}
        self.kinds = self.foods.union(
            *map(table.satisfies, self.foods),
            *(table.rows[m.food].made_with for m in listed if m.sure and not m.lifted),
        )
        self.made: set[str] = set()
        self.spelt_out: set[int] = set()

    def clues(self, titles: Sequence[str], steps: Sequence[str]) -> Iterator[Clue]:
        named = [(title, mention) for title in titles for mention in self._in_title(title)]
        for title in titles:
            yield from self._of_brands(title, self._read(title)[1])
        for step in steps:
            foods, brands = self._read(step)
            named += ((step, mention) for mention in foods)
            yield from self._of_brands(step, brands)
        self.spelt_out = {mention.food for _, mention in named}
        for text, mention in named:
            is_listed = mention.food in self.kinds or self._refers_back(mention)
            if not is_listed or self._is_another(text, mention):
                yield text, mention, False
                replacing = stand_ins(self.table, mention.food, mention.lifted, mention.words)
                yield from ((text, other, False) for other in replacing)
                if mention.words in self.lists["readings"]:
                    yield from ((text, other, False) for other in self._readings(text, mention))

    def _read(self, text: str) -> tuple[list[Named], list[str]]:
        return read_prose(self.table, self.table.language.split(text))

    def _readings(self, text: str, named: Named) -> list[Further]:
        """The other meanings of a name that the lines do not account for."""
        words = " ".join(self.table.language.split(text)[named.start : named.end])
        others = readings_of(self.table, named, words)
        return [] if any(other.food in self.kinds for other in others) else others

    def _of_brands(self, text: str, brands: list[str]) -> Iterator[Clue]:
        """What the makers sell, unless the lines have such a food: "Spread with Lurpak"."""
        for brand in brands:
            sold = foods_named(self.table, self.lists["brands"][brand])
            if not is_sold(self.table, sold, (m.food for m in self.listed if not m.lifted)):
                words = f"food from {brand.title()}"
                yield from ((text, Further(food, words), False) for food, _ in sold)

    def _in_title(self, title: str) -> list[Named]:
        """The foods in a title, less the dish itself: of "chicken soup", only chicken."""
        rows, found = self.table.rows, []
        for mention in self._read(title)[0]:
            if self._is_a_proper_name(title, mention):
                continue
            rest, _, last = mention.words.rpartition(" ")
            dishes = self.lists["dishes"]
            whole = mention.words in dishes
            dish = whole or last in dishes
            kind = mention.words if whole else last
            makes = mention.lifted & BIT["wheat"] or self._could_make(kind)  # "flourless cake"
            if not (dish and makes and self._could_be(mention, kind)):
                if self._is_the_dish(title, mention):
                    self.made |= {mention.words, last}
                else:
                    found.append(mention)
            elif mention.food in self.kinds:
                self.made.add(kind)
            else:
                self.made |= {mention.words, kind}
                dish_row = rows[mention.food]  # "steak sauce" holds no steak
                found += (
                    replace(m, lifted=mention.lifted, brings=mention.brings)
                    for m in (() if whole else self._in_title(rest))
                    if m.food in dish_row.made_with or rows[m.food].sure & dish_row.sure
                )
        return found

    def _is_a_proper_name(self, title: str, mention: Named) -> bool:
        """True of the cod in "Cape Cod", and of "Cauliflower Pizza" if the lines make it."""
        language = self.table.language
        keys = list(map(language.key, language.split(title)))
        for start in range(max(mention.start - 2, 0), mention.start + 1):
            needed = self.lists["titles"].get(" ".join(keys[start : mention.end]))
            if needed is not None:
                foods = foods_named(self.table, needed)
                made = any(food in self.kinds for food, _ in foods)
                self.made.update([mention.words] if made else [])
                return made or not foods
        return False

    def _is_the_dish(self, title: str, mention: Named) -> bool:
        """Whether the lines make a food in the title: the trifle, but not in "Tea with trifle".

        They do if it is made of other foods, and they have every fact that it is sure to have
        and every ingredient that its name spells out.
        """
        table, row = self.table, self.table.rows[mention.food]
        keys = list(map(table.language.key, table.language.split(title)))
        after = keys[mention.end : mention.end + 1]
        ends = not after or not after[0].isalpha() or after[0] in _NUMERALS
        last = ends or table.lexicon.index.get(after[0], 0) <= lex.OF
        dish = is_kind(table, mention.food, self.lists["kinds"].get("dish", ()))
        made = row.made_with or row.maybe_with
        if not (dish or (last and made and not row.group)) or len(self.foods) < _FEWEST_FOR_A_DISH:
            return False
        if any(
            key in self.lists["with"] or key in self.lists["in"] for key in keys[: mention.start]
        ):
            return False
        lacking = row.sure & ~mention.lifted
        for food in self.foods:
            lacking &= ~(table.rows[food].sure | table.rows[food].maybe)
        spelt_out = {
            table.lexicon.food(w) for w in mention.words.split() if w not in self.lists["made"]
        }
        return not lacking and all(
            part in self.kinds for part in row.made_with if part in spelt_out
        )

    def _refers_back(self, mention: Named) -> bool:
        """Whether words in prose stand for something that the listed foods are, or make."""
        table, words = self.table, mention.words
        if words in self.made:
            return True
        if words in self.lists["parts"] and any(is_host(table, words, f) for f in self.foods):
            return True
        if words in self.lists["made"] and self._could_make(words):
            return True
        return self._combines(words) or any(self._shortens(words, m) for m in self.listed)

    def _is_another(self, text: str, mention: Named) -> bool:
        """Whether the word before a name sets it apart from a listed look-alike.

        "Regular flour" is not the gluten-free one, nor "a knob of butter" the peanut butter.
        """
        table, last = self.table, mention.words.rpartition(" ")[2]
        before = table.language.split(text)[max(mention.start - 1, 0) : mention.start]
        word = table.language.key(before[0]) if before else ""
        is_everyday = word in self.lists["everyday"]
        is_new = word in self.lists["bringing in"] and last in self.lists["basics"]
        alike = [listed for listed in self.listed if listed.words.endswith(last)]
        if not (is_new or (is_everyday and (alike or mention.food in self.kinds))):
            return False
        same, named = {mention.food, table.lexicon.food(last)}, table.rows[mention.food]
        doubts = named.maybe if is_everyday else 0  # "ordinary tortillas" may be of wheat
        for listed in self.listed:
            claims = lifts_in(table, listed.words) or listed.lifted
            if claims and not is_everyday and listed in alike:
                return False  # "dust with flour" does mean the gluten-free flour
            if claims:
                continue
            is_a_kind = not same.isdisjoint(table.satisfies(listed.food))
            row = table.rows[listed.food]
            added = named.sure & ~row.sure or doubts & ~(row.sure | row.maybe)
            if (is_a_kind or listed in alike) and not added:
                return False  # "top with bacon" adds no fact to the Canadian bacon
            if is_a_kind and not is_everyday:
                return False  # "serve with noodles" means the rice noodles; "regular" ones do not
        return True

    def _could_make(self, dish: str) -> bool:
        """False for a dish whose base the lines lack: a pie with neither flour nor a crust."""
        bases = self.lists["made"].get(dish)
        if not bases:
            return True
        keys = {key for listed in self.listed for key in listed.words.split()}
        return not keys.isdisjoint(map(self.table.language.key, bases))

    def _could_be(self, dish: Named, last: str) -> bool:
        """False for a dish with none of whose facts the lines agree: curd without any dairy."""
        rows = self.table.rows
        facts = rows[dish.food].sure & ~dish.lifted
        return len(self.foods) >= _FEWEST_FOR_A_DISH and (
            not facts
            or bool(self.lists["made"].get(last))
            or any((rows[food].sure | rows[food].maybe) & facts for food in self.foods)
        )

    def _combines(self, words: str) -> bool:
        """Whether a name is only listed foods and descriptors: "garlic butter", "fried rice"."""
        codes = [self.table.lexicon.index.get(key, lex.UNKNOWN) for key in words.split()]
        return max(codes) >= 0 and all(
            code in self.kinds or lex.NUMBER <= code < 0 or code == lex.AND for code in codes
        )

    def _shortens(self, words: str, listed: Mention) -> bool:
        """Whether `words` is short for a listed name: "the milk" after "coconut milk"."""
        if not listed.words.endswith(f" {words}"):
            return False
        # Steps that say both "peanut butter" and "butter" may well mean two things.
        stand_in = listed.words.removesuffix(f" {words}") in self.lists["lifts"]
        return stand_in or listed.food not in self.spelt_out or words not in self.lists["basics"]
