"""Which of a recipe's lines the cook has. Ranking and the shopping list see the same."""

from recipebowl.bundle.model import Floats
from recipebowl.foods.reader import FoodReader, Reading
from recipebowl.foods.restrictions import Restriction
from recipebowl.index.entries import MAX_ALTERNATIVES
from recipebowl.ranking.at_hand import Query
from recipebowl.results import LineStatus


def unmet(reading: Reading, costs: Floats) -> list[tuple[int, ...]]:
    """A line's needs for which none of the alternatives is at hand."""
    needs = (need[:MAX_ALTERNATIVES] for need in reading.needs)
    return [need for need in needs if all(costs[food] for food in need)]


def to_buy(reading: Reading, costs: Floats, restriction: Restriction) -> list[int]:
    """One food for each unmet need: the first that is allowed, if any is."""
    allows = restriction.allows
    return [next((f for f in need if allows[f]), need[0]) for need in unmet(reading, costs)]


def line_status(reader: FoodReader, query: Query, text: str) -> LineStatus:
    """One line's status for the foods at hand in a query."""
    reading, names = reader.read(text), reader.table.names
    foods = tuple(names[need[0]] for need in reading.needs)
    if reading.heading or not text.strip():
        return LineStatus(text, "heading")
    if reading.optional or not (foods or reading.name):
        return LineStatus(text, "optional", foods)
    if not foods:
        return LineStatus(text, "missing", missing=(reading.name,))
    needs = unmet(reading, query.costs)
    if not needs:
        return LineStatus(text, "have", foods)
    missing = tuple(names[need[0]] for need in needs)
    offers = [[query.stand_ins[food] for food in need if food in query.stand_ins] for need in needs]
    if not all(offers):
        return LineStatus(text, "missing", foods, missing=missing)
    stand_in = ", ".join(dict.fromkeys(names[offer[0]] for offer in offers))
    return LineStatus(text, "swap", foods, stand_in, missing)
