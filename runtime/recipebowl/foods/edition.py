"""What a release knows about foods, and bringing an older bundle's table up to it.

A bundle's networks are tied to its foods' ids, and to nothing else in its table. So the names,
facts and word lists always come from this release, and only the order comes from the bundle.
"""

import zlib
from dataclasses import replace
from functools import cache
from pathlib import Path

from recipebowl.foods.table import FoodTable
from recipebowl.foods.table_file import Row
from recipebowl.text.language import LANGUAGES, get_language

# These files play no part in which foods a text names, or in what those hold.
_UNRELATED = (
    "bowl.py",
    "typed.py",
    "keeping.txt",
    "dinners.txt",
    "swaps.txt",
    "suggestions.txt",
    "rewriting.txt",
    "rewriting_wording.txt",
    "weights.txt",
    "weighing.txt",
)


@cache
def edition(language_code: str) -> str:
    """A checksum of the tables and rules by which this release reads and checks a recipe.

    It is taken from the files themselves, so that no correction can be left out of it by mistake.
    """
    here = Path(__file__).parent
    grammars = {LANGUAGES["en"], LANGUAGES[language_code]}  # the others read Latin words as English
    rules = [*here.glob("*.py"), *(here.parent / "text" / f"{name}.py" for name in grammars)]
    tables = get_language(language_code).data("").glob("*.txt")
    checksum = 0
    for path in (*sorted(rules), *sorted(tables)):
        if path.name not in _UNRELATED:
            checksum = zlib.crc32(path.read_bytes().replace(b"\r", b""), checksum)
    return f"{checksum:08x}"


def updated(old: FoodTable) -> FoodTable:
    """This release's table with the ids of an older one. New foods come last.

    A food that only the older table has, such as one learned from a corpus, keeps its row.
    """
    current = FoodTable.builtin(old.language.code)
    order = [*old.names, *(name for name in current.names if name not in old.ids)]
    places = {name: food for food, name in enumerate(order)}
    moved = [places[name] for name in current.names]
    rows = [
        _renumbered(current.rows[current.ids[name]], moved) if name in current.ids else old.rows[at]
        for at, name in enumerate(order)
    ]
    index = {key: moved[code] if code >= 0 else code for key, code in current.lexicon.index.items()}
    own_names = {
        key: code
        for key, code in old.lexicon.index.items()
        if code >= 0 and old.names[code] not in current.ids and key not in index
    }
    return FoodTable(
        old.language, rows, replace(current.lexicon, index=index).with_foods(own_names)
    )


def _renumbered(row: Row, moved: list[int]) -> Row:
    return row._replace(
        parent=None if row.parent is None else moved[row.parent],
        made_with=tuple(moved[part] for part in row.made_with),
        maybe_with=tuple(moved[part] for part in row.maybe_with),
        made_from=tuple(moved[part] for part in row.made_from),
    )
