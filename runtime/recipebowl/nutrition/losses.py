"""What a recipe calls for and nobody eats: frying oil, marinade, brine and fat that cooks out."""

from collections.abc import Sequence
from dataclasses import replace

from recipebowl.foods.reader import FoodReader
from recipebowl.nutrition.uses import Use, says

PURE_FAT = 95  # grams in 100
_A_FILM = 45.0  # grams of oil: so little is all taken up
_DEEP = 130.0  # grams of oil: with this much, steps that fry mean it for frying
_HARD_FAT = 20  # grams of saturated fat in 100
_A_POTFUL = 400.0
_OF_THE_OIL = 0.1
_OF_THE_FOOD = 0.08  # what fried food takes up, of its own weight
_MOST_OF_THE_FOOD = 0.2
_EATEN = {
    "marinade": (0.5, "some of the marinade is thrown away"),
    "for marinating": (0.5, "some of the marinade is thrown away"),
    "brine": (0.1, "the brine is thrown away"),
    "too salty": (0.1, "so much salt is for a brine, a crust or the pot"),
    "for coating": (0.6, "only some of it sticks"),
    "for boiling": (0.1, "it is poured away"),
}
_A_DUSTING = 60.0  # grams: more of a coating than this is partly left in the dish
_PURE_SALT = 30_000  # milligrams of sodium in 100 g
_A_SEASONING, _A_DISH = 30, 400  # grams
_SALTIEST = 0.04  # of a dish's weight: saltier than the sea
_SOAKED_AISLES = ("meat", "seafood")
_SOAKED_GRAMS = 150  # this much of a solid food is what is marinated, and not the marinade
_LONGEST_STEP = 4000


def with_losses(reader: FoodReader, uses: Sequence[Use], steps: Sequence[str]) -> list[Use]:
    """The uses, each with the share of it that is eaten."""
    code = reader.table.language.code
    steps = [step[:_LONGEST_STEP] for step in steps]
    method = " ".join(steps)
    bath, bathed = _bath(reader, uses, steps, method)
    meats = {use.at for use in uses if _is_raw_meat(use)}
    drained = bool(meats) and says(code, "fat drained", method)
    named = any(_is_fat(use) and says(code, "for frying", use.line) for use in uses)
    kept = []
    for use in uses:
        if _is_for_frying(code, use, method, named):
            kept.append(_taken_up(use, uses))
        elif use.at in meats:
            fat = "fat-drained" if drained or says(code, "fat drained", use.line) else "fat"
            meat = replace(use, fat=fat)
            kept.append(replace(meat, note="some fat cooks out") if meat.fat_kept < 0.9 else meat)
        elif why := bath if use.at in bathed else _left_over(code, use, uses):
            share, note = _EATEN[why]
            kept.append(replace(use, share=share, note=note))
        else:
            kept.append(use)
    return kept


def _is_raw_meat(use: Use) -> bool:
    row = use.weight.row if use.weight else None
    return row is not None and row.state != "cooked" and row.figures.get("fat-drained", 1) < 1


def _is_fat(use: Use) -> bool:
    return use.per_100_g.fat >= PURE_FAT


def _is_for_frying(code: str, use: Use, method: str, named: bool) -> bool:
    """Where no line has `named` the frying fat, its amount and the steps tell."""
    if not _is_fat(use) or (use.grams is not None and use.grams <= _A_FILM):
        return False
    if named:
        return says(code, "for frying", use.line)
    if use.grams is None:
        return says(code, "deep frying", method)
    if not method:
        return use.grams >= 2 * _A_POTFUL
    if use.grams >= _A_POTFUL and says(code, "frying", method):
        return True
    pours = use.per_100_g.saturated_fat < _HARD_FAT  # a hard one may be in the dough
    return pours and use.grams >= _DEEP and says(code, "deep frying", method)


def _taken_up(oil: Use, uses: Sequence[Use]) -> Use:
    """The oil that fried food takes up. It depends on the food where the line gives no amount."""
    food = sum(use.grams or 0 for use in uses if use.at != oil.at and use.per_100_g.kcal > 30)
    note = "only the oil that the food takes up"
    if not oil.grams:
        return replace(oil, grams=food * _OF_THE_FOOD or None, note=note)
    taken = max(min(oil.grams * _OF_THE_OIL, food * _MOST_OF_THE_FOOD), _A_FILM / 2)
    return replace(oil, share=taken / oil.grams, note=note)


def _left_over(code: str, use: Use, uses: Sequence[Use]) -> str:
    """Why, by the line alone, not all of it is eaten. It is empty if all is."""
    if use.per_100_g.sodium > _PURE_SALT and (use.grams or 0) > _A_SEASONING:
        rest = sum(other.grams or 0 for other in uses if other.per_100_g.sodium < _PURE_SALT)
        if _A_DISH < rest < (use.grams or 0) / _SALTIEST:
            return "too salty"
    for cue in ("for boiling", "for marinating"):
        if says(code, cue, use.line):
            return cue
    plenty = (use.grams or 0) > _A_DUSTING
    whole_line = plenty and not says(code, "an added part", use.line)
    return "for coating" if whole_line and says(code, "for coating", use.line) else ""


def _bath(
    reader: FoodReader, uses: Sequence[Use], steps: Sequence[str], method: str
) -> tuple[str, set[int]]:
    """Whether a "marinade" or a "brine" is thrown away, and the lines that go into it."""
    code = reader.table.language.code
    if not says(code, "marinating", method):
        return "", set()
    if says(code, "brine discarded", method):
        bath = "brine"
    elif says(code, "marinade discarded", method) and not says(code, "marinade kept", method):
        bath = "marinade"
    else:
        return "", set()
    inside = [use for use in uses if says(code, bath, use.heading)] or _mixed(reader, uses, steps)
    return bath, {use.at for use in inside if not _is_soaked(reader, use)}


def _mixed(reader: FoodReader, uses: Sequence[Use], steps: Sequence[str]) -> list[Use]:
    """The first line for each food that the steps name before they first speak of marinating."""
    table, code = reader.table, reader.table.language.code
    last = next((at for at, step in enumerate(steps) if says(code, "marinating", step)), 0)
    named = {mention.food for step in steps[: last + 1] for mention in reader.scan(step)}
    first: dict[int, Use] = {}
    for use in uses:
        if use.food is not None and named.intersection(table.satisfies(use.food)):
            first.setdefault(use.food, use)
    return [use for use in first.values() if not says(code, "divided", use.line)]


def _is_soaked(reader: FoodReader, use: Use) -> bool:
    if use.food is None or use.amount is None:
        return False
    solid = use.amount.contents.kind != "volume" and (use.grams or 0) >= _SOAKED_GRAMS
    return reader.table.rows[use.food].aisle in _SOAKED_AISLES or (solid and not use.amount.pack)
