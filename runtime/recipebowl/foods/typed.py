"""The one splitter of what a cook types, for Python, the commands and the terminal app alike."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from recipebowl.arguments import entries
from recipebowl.errors import RestrictionError
from recipebowl.foods import lexicon as lex
from recipebowl.foods.reader import FoodReader
from recipebowl.foods.rules import avoided, diet_named
from recipebowl.foods.table import FoodTable
from recipebowl.foods.tags import TagTable
from recipebowl.results import BowlItem, Regrouped
from recipebowl.text.durations import time_limit
from recipebowl.text.language import offsets
from recipebowl.text.offers import spelt_like

# Not inside brackets, and not the comma of "1,5 kg". A tag needs no comma before it.
_BETWEEN_PARTS = re.compile(r"(?:(?<!\d),|,(?!\d)|[，、]|\s(?=#\s*\w))(?![^(]*\))")
_RARE = 100  # times fewer recipes than its rarer word
_LONGEST_NAME = 4
_LONGEST_REFUSAL = 3


class Splitter:
    """Reads lines of foods, tags and restrictions. Safe to share between threads."""

    def __init__(self, reader: FoodReader, tags: TagTable) -> None:
        self.items = lru_cache(maxsize=1 << 12)(partial(_line_items, reader, tags))
        """The things on one line, in order."""


def _line_items(reader: FoodReader, tags: TagTable, line: str) -> tuple[BowlItem, ...]:
    pieces = (piece.strip() for piece in line.split(";"))
    found = (item for piece in pieces if piece for item in _list_items(reader, tags, piece))
    return tuple(dict.fromkeys(found))


def _list_items(reader: FoodReader, tags: TagTable, text: str) -> Iterator[BowlItem]:
    """A line that begins with an amount is from a recipe. Any other is a list."""
    if text.endswith(":"):
        return
    table = reader.table
    parts = [part.strip() for part in _BETWEEN_PARTS.split(text) if part.strip("# ")]
    measured = any(map(str.isnumeric, text[:3])) and not time_limit(parts[0] if parts else "")
    if len(parts) > 1 and _is_a_grade(table, *parts[:2]) and (measured or len(parts) == 2):
        del parts[1]
    foods: list[str] = []
    others: list[BowlItem] = []
    for part in _with_refused_lists(table, parts):
        said, items = _apart_from_foods(reader, tags, part, measured)
        foods += [said] if said else []
        others += items
    if measured and foods:
        yield from _food_items(reader, ", ".join(foods), also=foods)
    else:
        for entry in _with_remarks(reader, foods):
            yield from (_offering_a_tag(tags, item) for item in _food_items(reader, entry))
    yield from others


def _offering_a_tag(tags: TagTable, item: BowlItem) -> BowlItem:
    """A tag needs no "#", so an unknown word may be a misspelt one. The nearer offer leads."""
    if item.kind != "unknown" or not (near := tags.near(item.text, 1)):
        return item
    tag, foods = f"#{near[0]}", item.did_you_mean
    best = spelt_like(item.text.lower(), {near[0]: tag} | {food: food for food in foods}, 1)
    return replace(item, did_you_mean=(tag, *foods)[:3] if best == (tag,) else foods or (tag,))


def _is_a_grade(table: FoodTable, first: str, second: str) -> bool:
    """In "salt, kosher" the second word is no diet: kosher salt is a name of salt."""
    last = first.rpartition(" ")[2]
    food = _food(table, last)
    return (
        bool(diet_named(table, second))
        and food is not None
        and (table.staples[food] and food == _food(table, f"{second} {last}"))
    )


def _apart_from_foods(
    reader: FoodReader, tags: TagTable, part: str, measured: bool
) -> tuple[str, list[BowlItem]]:
    """What is left of a part that may name foods, and the tags and restrictions in it."""
    if part.startswith("#"):
        return "", _tag_items(reader.table, tags, part.lstrip("# "))
    if _food(reader.table, part) is not None:
        return part, []
    if refusal := _refusal(reader, part, measured):
        return refusal
    (item,) = _tag_items(reader.table, tags, part, offer=False)
    # In a recipe's line, "grilled" is a remark. A diet is never only that.
    if item.kind != "unknown" and (not measured or diet_named(reader.table, part)):
        return "", [item]
    return part, []


def listed_tags(table: FoodTable, tags: TagTable, line: str) -> Iterator[BowlItem]:
    """What a line means where only tags are expected."""
    parts = [line] if tags.find(line) is not None else entries(line.split(","), "tags")
    for part in _with_refused_lists(table, [part.lstrip("#") for part in parts]):
        yield from _tag_items(table, tags, part)


def _tag_items(table: FoodTable, tags: TagTable, text: str, offer: bool = True) -> list[BowlItem]:
    """What a text means as a tag. A diet, a time or "no X" need not be one of the model's tags."""
    if (tag := tags.find(text)) is not None:
        return [BowlItem("tag", text, tags.names[tag])]
    if diet := diet_named(table, text):
        return [BowlItem("diet", text, diet)]
    if minutes := time_limit(text):
        return [BowlItem("minutes", text, f"{minutes:g} minutes")]
    keys = lex.phrase_key(table.language, text).split()
    if offer and keys and (_refuses(table, keys, 0) or keys[-1] in _list(table, "after")):
        return _avoid_items(table, text, " ".join(keys[_refuses(table, keys, 0) :]))
    near = tuple(f"#{name}" for name in tags.near(text)) if offer else ()
    return [BowlItem("unknown", f"#{text}", did_you_mean=near)]


def _list(table: FoodTable, place: str) -> dict[str, list[str]]:
    return table.lexicon.lists[f"refusals {place}"]


def _refuses(table: FoodTable, keys: Sequence[str], at: int) -> int:
    """How many keys from `at` say "no", or 0. Something must follow them."""
    sizes = range(min(_LONGEST_REFUSAL, len(keys) - at - 1), 0, -1)
    return next((n for n in sizes if " ".join(keys[at : at + n]) in _list(table, "before")), 0)


def _with_refused_lists(table: FoodTable, parts: list[str]) -> Iterator[str]:
    """Keep "no peanuts, eggs or dairy" together: the "or" shows that the list goes on."""
    keys = [lex.phrase_key(table.language, part).split() for part in parts]
    ends = [
        at
        for at, words in enumerate(keys)
        if any(word == "nor" or table.lexicon.index.get(word) == lex.OR for word in words)
    ]
    at = 0
    while at < len(parts):
        refuses = any(_refuses(table, keys[at], start) for start in range(len(keys[at])))
        last = next((end for end in ends if end >= at), at) if refuses else at
        yield " or ".join(part.removeprefix("or ") for part in parts[at : last + 1])
        at = last + 1


def _refusal(reader: FoodReader, part: str, measured: bool) -> tuple[str, list[BowlItem]] | None:
    """Part "pasta without cheese" into the food and the restriction."""
    table = reader.table
    tokens = table.language.split(part)
    places = [at for at, token in enumerate(tokens) if token[0].isalnum() or token == "/"]
    keys, starts = [table.language.key(tokens[at]) for at in places], offsets(part, tokens)
    at = next((at for at in range(len(keys)) if _refuses(table, keys, at)), None)
    if at is not None:
        kept = part[: starts[places[at]]].rstrip("([- ")
        end = at + _refuses(table, keys, at)
        refused = part[starts[places[end]] :].rstrip(")]. ")
        if measured and " ".join(keys[at:end]) in _list(table, "remarks"):
            return None
    elif len(keys) > 1 and keys[-1] in _list(table, "after") and not diet_named(table, part):
        kept, refused = "", part[: starts[places[-1]]].rstrip("- ")
    else:
        return None
    items = _refused_items(reader, part, part[len(kept) :].strip("()[]- "), refused, measured)
    return (kept, items) if items else None


def _refused_items(
    reader: FoodReader, part: str, text: str, refused: str, measured: bool
) -> list[BowlItem]:
    """What follows a "no", as things to avoid. There are none if it describes a product."""
    table, words = reader.table, refused.lower().replace("-", " ").split()
    if words and words[0] in _list(table, "methods"):
        return []
    named = [word for word in words if word not in _list(table, "claims")]
    if claims := named != words:
        refused = " ".join(named)
    try:
        items = _avoid_items(table, text, refused)
    except RestrictionError:
        if _is_only_a_remark(reader, part, refused, measured or claims):
            return []
        raise
    # "2 cups stock, no salt" and "no added sugar" describe a product. "No added nuts" does not.
    food = _food(table, refused)
    return [] if (measured or claims) and food is not None and table.staples[food] else items


def _avoid_items(table: FoodTable, text: str, refused: str) -> list[BowlItem]:
    return [BowlItem("avoid", text, rule.label) for rule in avoided(table, refused)]


def _is_only_a_remark(reader: FoodReader, part: str, refused: str, of_a_product: bool) -> bool:
    """True for "chicken without skin" and "no-salt-added tomatoes"; false for "no raw onion"."""
    table = reader.table
    codes = [
        table.lexicon.index.get(key) for key in lex.phrase_key(table.language, refused).split()
    ]
    if all(code is not None and lex.NUMBER <= code < 0 for code in codes):
        return True
    return of_a_product and not reader.read(part).unread


def _food(table: FoodTable, text: str) -> int | None:
    return table.lexicon.food(lex.phrase_key(table.language, text))


def _with_remarks(reader: FoodReader, parts: list[str]) -> list[str]:
    """Join to a food what only describes it: "onion, chopped" and "boneless, skinless thighs"."""
    if len(parts) == 2 and _is_inverted(reader, *parts):
        return [", ".join(parts)]
    entries: list[str] = []
    waiting = ""
    for part in parts:
        if not _only_describes(reader, part):
            entries.append(waiting + part)
            waiting = ""
        elif entries:
            entries[-1] += f", {part}"
        else:
            waiting += f"{part}, "
    return entries or ([waiting.rstrip(", ")] if waiting else [])


def _only_describes(reader: FoodReader, part: str) -> bool:
    table = reader.table
    words = lex.phrase_key(table.language, part).split()
    known = all(word in table.lexicon.index or not word.isalpha() for word in words)
    return known and not reader.read(part).mentions


def _is_inverted(reader: FoodReader, first: str, second: str) -> bool:
    """ "Tomatoes, cherry" is one food, with no cherry in it. "Butter, garlic" is two."""
    table = reader.table
    head, kind, whole = (_food(table, text) for text in (first, second, f"{second} {first}"))
    if head is None or kind is None or whole is None:
        return False
    return head in table.ancestors(whole) and kind not in table.rows[whole].made_with


def _entry_foods(reader: FoodReader, text: str, also: Sequence[str]) -> list[int]:
    """The foods of one entry. A family counts only if it is called for, or is all of a part."""
    reading, table = reader.read(text), reader.table
    foods = [need[0] for need in reading.needs]
    named = {_food(table, part) for part in also}
    # A recipe's line calls for one food and remarks on others. Typing "rice eggs" means both.
    for mention in () if reading.unread else reading.mentions:
        food = mention.food
        if food in foods or not mention.sure or (table.groups[food] and food not in named):
            continue
        spoken_for = any(food in need for need in reading.needs)
        if not spoken_for and set(foods).isdisjoint(table.variants(food)):
            foods.append(food)
    return foods


def _food_items(reader: FoodReader, text: str, also: Sequence[str] = ()) -> list[BowlItem]:
    """One entry's foods, with corrections on offer if any of it is not understood."""
    reading, table = reader.read(text), reader.table
    names = [table.names[food] for food in _entry_foods(reader, text, also)]
    if names and not reading.unread:
        return [BowlItem("food", text, name) for name in names]
    texts = dict.fromkeys(each for each in (text, reading.name, reading.unread) if each)
    near = dict.fromkeys(name for each in texts for name in table.near(each) if name not in names)
    offers = tuple(near)[:3]
    partly = [BowlItem("food", text, name, offers, partly=True) for name in names]
    return partly or [BowlItem("unknown", text, did_you_mean=offers)]


def regroup(table: FoodTable, words: Sequence[str], counts: Sequence[int]) -> Regrouped:
    """Make entries of words that arrive one by one, as from a shell without quotes.

    Commas decide, if there are any. Otherwise words are joined when they make a name and one of
    them is no food alone ("red onion"). Where each is a food too ("olive oil"), a note says so,
    unless `counts`, the recipes that use each food, show that hardly anyone means the whole.
    """
    if any(word.endswith(",") for word in words[:-1]):
        quoted = (f",{word}," if " " in word else word for word in words)
        return Regrouped((" ".join(quoted),), ())
    entries: list[str] = []
    notes: list[str] = []
    at = 0
    while at < len(words):
        run = _run(table, words[at:])
        if len(run) > 1 and all(_food(table, word) is not None for word in run):
            apart, whole = " and ".join(run), " ".join(run)
            if _may_be_one(table, run, counts):
                notes.append(f'Read as separate foods: {apart}. For one food, write "{whole}".')
            run = run[:1]
        entries.append(" ".join(run))
        at += len(run)
    return Regrouped(tuple(entries), tuple(notes))


def _may_be_one(table: FoodTable, run: Sequence[str], counts: Sequence[int]) -> bool:
    """True of "olive oil". "Rice pasta" is rare, and buttermilk is written as one word."""
    whole = _food(table, " ".join(run))
    if whole is None:
        return True
    parts = (counts[food] for word in run if (food := _food(table, word)) is not None)
    return table.names[whole] != "".join(run).lower() and counts[whole] * _RARE >= min(parts)


def _run(table: FoodTable, words: Sequence[str]) -> Sequence[str]:
    """The words from the first on that belong together."""
    keys = [lex.phrase_key(table.language, word) for word in words]
    if size := _refuses(table, keys, 0):
        # All that follows is refused, up to the next "no": a guess could let an allergen through.
        stops = (at for at in range(size + 1, len(keys)) if _refuses(table, keys, at))
        tagged = (at for at, word in enumerate(words) if word.startswith("#"))
        return words[: min((*stops, *tagged, len(words)))]
    for end in range(min(_LONGEST_NAME, len(words)), 1, -1):
        whole = " ".join(words[:end])
        meant = _food(table, whole) is not None or time_limit(whole.lstrip("#"))
        free = end == 2 and keys[1] in _list(table, "after")
        if (meant or free) and not any(" " in word for word in words[:end]):
            return words[:end]
    return words[:1]
