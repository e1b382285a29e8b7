"""Working out the items of a shopping list from recipes, and from what the cook typed."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby

from recipebowl.bundle.model import Floats
from recipebowl.foods.reader import Reading
from recipebowl.foods.restrictions import Restriction
from recipebowl.foods.table import FoodTable
from recipebowl.household.context import Context
from recipebowl.household.items import Chosen, Item
from recipebowl.index.entries import MAX_ALTERNATIVES
from recipebowl.lines.factors import read_factor
from recipebowl.lines.kitchen import Kitchen, Stuff, entry
from recipebowl.lines.portions import Portion, as_whole_things, cuts, portions_of
from recipebowl.lines.quantity import Quantity
from recipebowl.lines.scaling import scale_line
from recipebowl.lines.sums import Need, add_up
from recipebowl.ranking.line_status import to_buy
from recipebowl.recipe import Recipe
from recipebowl.text.language import Language
from recipebowl.text.spelling import inflect
from recipebowl.text.units import get_units

_MUCH_OF_A_STAPLE = 250  # grams
_Wanted = dict[tuple[int, bool], list[tuple[Portion, Fraction]]]
"""For each food, and whether it is at hand, its portions with their factors."""

AISLES = (
    *("produce", "bakery", "meat", "seafood", "dairy", "dry goods", "canned", "international"),
    *("condiments", "spices", "baking", "snacks", "drinks", "alcohol", "frozen", "other"),
)
"""In the order of a walk through a shop. Lines that name no known food are under "other"."""


def with_factors(
    language: Language, recipes: Chosen, find: Callable[[Recipe | str], Recipe]
) -> Iterator[tuple[Recipe, Fraction]]:
    """Recipes or ids, each alone or in a pair with its factor, as recipes with exact factors."""
    if isinstance(recipes, Mapping):
        recipes = recipes.items()
    elif isinstance(recipes, str) or not isinstance(recipes, Iterable):
        recipes = [recipes]
    for chosen in recipes:
        recipe, factor = chosen if isinstance(chosen, tuple) and len(chosen) == 2 else (chosen, 1)
        yield find(recipe), read_factor(language, factor)


@dataclass(frozen=True, slots=True)
class ItemRow:
    """An item, its `foods` if they are known, and a `size` that grows when more is needed.

    It is `covered` if the pantry or the staples have the food.
    """

    item: Item
    foods: tuple[str, ...] = ()
    size: float = 1.0
    covered: bool = False


def in_aisle_order(rows: Iterable[ItemRow]) -> list[ItemRow]:
    """By aisle, and then by name."""
    return sorted(rows, key=lambda row: (AISLES.index(row.item.aisle), row.item.name))


def shopping_list(context: Context, recipes: Iterable[tuple[Recipe, Fraction]]) -> tuple[Item, ...]:
    """The items to buy for some recipes, each times its factor."""
    return tuple(row.item for row in in_aisle_order(rows_for(context, recipes)) if not row.covered)


def rows_for(context: Context, recipes: Iterable[tuple[Recipe, Fraction]]) -> Iterator[ItemRow]:
    """All that some recipes need, but for small amounts of staples."""
    parser, restriction = context.readers.parser, context.restriction()
    kitchen = Kitchen(parser.language, context.profile.units)
    wanted: _Wanted = {}
    for line, factor in _factor_of_each_line(recipes).items():
        reading = parser.reader.read(line)
        if reading.optional:
            continue
        if reading.name and not reading.needs:
            text = scale_line(parser, line, factor, kitchen)
            yield ItemRow(Item(text, (), "other", text, "not checked" if restriction else ""))
        for covered, foods in _chosen(reading, context.at_hand.costs, restriction).items():
            for portion in portions_of(parser, line, foods):
                wanted.setdefault((portion.food, covered), []).append((portion, factor))
    for (food, covered), portions in _with_juice_as_fruit(parser.reader.table, wanted).items():
        warning = _warning(parser.reader.table, restriction, [food])
        row = _row(context, kitchen, food, portions, warning)
        if not covered:
            yield row
        elif _may_run_out(context, food, row):
            yield replace(row, covered=True)


def _with_juice_as_fruit(table: FoodTable, wanted: _Wanted) -> _Wanted:
    """Whoever is buying lemons anyway needs no bottle of their juice."""
    joined: _Wanted = {}
    for (food, covered), portions in wanted.items():
        for portion, factor in portions:
            whole = None if covered else as_whole_things(table, portion)
            if whole and (whole.food, False) in wanted:
                joined.setdefault((whole.food, False), []).append((whole, factor))
            else:
                joined.setdefault((food, covered), []).append((portion, factor))
    return joined


def typed_row(context: Context, text: str) -> ItemRow:
    """An item in the cook's own words. It is a food only if all of them are understood."""
    reader, restriction = context.readers.foods, context.restriction()
    reading, table = reader.read(text), reader.table
    named = [mention.food for mention in reading.mentions]
    foods = [] if reading.unread else [need[0] for need in reading.needs]
    aisle = _aisle(table.rows[foods[0]].aisle if foods else "")
    item = Item(text, (), aisle, text, _warning(table, restriction, named), own=True)
    return ItemRow(item, tuple(table.names[food] for food in foods))


def _warning(table: FoodTable, restriction: Restriction, foods: Sequence[int]) -> str:
    if all(restriction.allows[food] for food in foods):
        return ""
    is_sure = any(restriction.surely_rules_out(table, food) for food in foods)
    return f"{'holds' if is_sure else 'may hold'} something avoided"


def _chosen(reading: Reading, costs: Floats, restriction: Restriction) -> dict[bool, list[int]]:
    """One food for each of a line's needs, by whether it is at hand."""
    met = ([food for food in need[:MAX_ALTERNATIVES] if not costs[food]] for need in reading.needs)
    return {False: to_buy(reading, costs, restriction), True: [foods[0] for foods in met if foods]}


def _factor_of_each_line(recipes: Iterable[tuple[Recipe, Fraction]]) -> dict[str, Fraction]:
    lines: dict[str, Fraction] = {}
    for recipe, factor in recipes:
        for line in map(str.strip, recipe.ingredients):
            lines[line] = lines.get(line, Fraction(0)) + factor
    return lines


def _aisle(name: str) -> str:
    return name if name in AISLES else "other"


def _may_run_out(context: Context, food: int, row: ItemRow) -> bool:
    """Whether a food at hand is worth a look: a pinch of salt is not, and tap water never is."""
    table = context.readers.foods.table
    if Stuff(table, food).is_in("on tap"):
        return False
    staples = [table.ids[name] for name in context.profile.staples if name in table.ids]
    is_staple = not set(staples).isdisjoint((food, *table.ancestors(food)))
    return not is_staple or row.size >= _MUCH_OF_A_STAPLE


def _row(
    context: Context,
    kitchen: Kitchen,
    food: int,
    portions: list[tuple[Portion, Fraction]],
    warning: str,
) -> ItemRow:
    """One food's portions, each times its factor, as one thing to buy."""
    table = context.readers.foods.table
    name, language = table.names[food], table.language
    plural = 2 * sum(portion.plural for portion, _ in portions) >= len(portions)
    amounts, texts, size = [], [], 0.0
    for piece, needs in _by_piece(table, portions).items():
        size += sum(need.grams or float(need.quantity.most) for need in needs)
        for total, said, state in add_up(needs, kitchen):
            # A plain count decides the name's number. Otherwise the name is as the recipes have it.
            many = plural if total.unit else total.most > 1
            wording = entry(language, state) or "{name}"
            noun = name if total.unit else f"{name} {piece or _shared_cut(portions)}".strip()
            shown = wording.format(name=inflect(language, noun, True) if many else noun)
            amounts.append(f"{said} {wording.format(name=inflect(language, piece, many))}".strip())
            texts.append(language.grammar.line(said, shown))
    text = " + ".join(texts) or (inflect(language, name, True) if plural else name)
    if amounts and not all(portion.parts for portion, _ in portions):
        amounts, text = [*amounts, "some"], f"{text}, and some more"
    item = Item(name, tuple(amounts), _aisle(table.rows[food].aisle), text, warning)
    return ItemRow(item, (name,), size)


def _by_piece(table: FoodTable, portions: list[tuple[Portion, Fraction]]) -> dict[str, list[Need]]:
    """What can be added up: eight florets and a broccoli are not nine of anything."""
    groups: dict[str, list[Need]] = {}
    for portion, factor in portions:
        for part in portion.parts:
            need = _need(part.times(factor), Stuff(table, portion.food, portion.line))
            is_weighed = need.quantity.unit or portion.piece in cuts(table.language)
            groups.setdefault("" if is_weighed else portion.piece, []).append(need)
    return groups


def _need(quantity: Quantity, stuff: Stuff) -> Need:
    """The number in "4 lettuce leaves" counts leaves, and not lettuces."""
    counted = stuff.weight.counted if stuff.weight else ""
    found = get_units(stuff.table.language).match(counted.split(), 0)
    if found and counted != "piece" and not (quantity.unit or quantity.pack):
        quantity = replace(quantity, unit=found[0].name)
    return Need(quantity, stuff)


def _shared_cut(portions: list[tuple[Portion, Fraction]]) -> str:
    """Four salmon fillets are not four salmon: the cut that every plain count names, if any."""
    named = {each.piece for each, _ in portions if any(not part.unit for part in each.parts)}
    return named.pop() if len(named) == 1 else ""


def as_text(items: Iterable[Item], to_check: Sequence[Item]) -> str:
    """The list as plain text, with a heading for each aisle."""

    def block(heading: str, group: Iterable[Item]) -> Iterator[str]:
        yield heading
        for item in group:
            remarks = filter(None, (item.at_home and f"you have {item.at_home}", item.warning))
            line = " ".join(item.text.split()) + "".join(f" ({remark})" for remark in remarks)
            yield f"- [x] {line}" if item.ticked else f"- {line}"

    aisles = groupby(items, lambda item: item.aisle)
    blocks = ["\n".join(block(aisle.capitalize(), group)) for aisle, group in aisles]
    if to_check:
        blocks.append("\n".join(block("Check that you have enough", to_check)))
    return "\n\n".join(blocks)
