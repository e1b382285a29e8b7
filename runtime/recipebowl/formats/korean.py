"""Two public Korean data sets: the food ministry's COOKRCP01, and okdab's three tables."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from recipebowl.formats import details, fields, records
from recipebowl.formats.document import Draft, Place, Skipped
from recipebowl.recipe import Recipe

_BREAK = re.compile(r"</?[a-zA-Z]+ ?/?>|\n")
_STRAY_LETTER = re.compile(r"(?<=[.다])[a-z]$")
_SERVES = re.compile(r"\[?\d+ ?인분(?: 기준)?\]?")
_BULLETS = "-•●·*◆■ "
# Commas were the only separator that the data set knew, so a line may run on after an amount.
_RUN_ON = re.compile(r"(?:(?<=\d)|(?<=\d[g개컵])|(?<=\dml)|(?<=\dg\))) (?=[^\d()]{1,24}[ (]\d)")
_BRACKETED = re.compile(r"\[([^\]]*)\]")
_LABEL = re.compile(r"([^:()\d]{1,30}\d?) ?: ?(?![ \d])")
_PARTS = "재료|양념장|양념|소스|드레싱|고명|장식|육수|반죽|밑간"
_LEADING_LABEL = re.compile(
    rf"(\S*(?:{_PARTS})\d?) (?=[가-힣]\D*\d)(?![약각] ?\d|약간|적당|조금|또는)"
)
# Fields that become tags or numbers, or that only file a row.
_FILING = ("cookingmethod", "difficulty", "class", "calorie", "serving", "recipe")
_BARE_LABEL = re.compile(r"[주부]?재료|양념장?|소스|드레싱|고명|장식")


def matches(record: Mapping[str, Any]) -> bool:
    """Whether a record, with names reduced by `fields.key`, is from either data set."""
    if "recipecode" in record:
        return "ingredients" not in record and not {"amount", "detail", "class"}.isdisjoint(record)
    return {"cookingmethod", "hashtag", "ingredients"} <= record.keys()


def read(original: Mapping[str, Any]) -> Draft:
    """A COOKRCP01 recipe, or the part of an okdab recipe that one row holds."""
    record = fields.by_key(original)
    rest = {name: value for name, value in original.items() if fields.key(name) not in _FILING}
    if "recipecode" in record:
        return replace(_okdab_row(record), record=rest)
    title = fields.tidy(record.get("name"))
    steps = map(fields.tidy, records.lines(record.get("instructions")))
    own_id = fields.tidy(record.get("recipeid"))
    # The data set's servings and times are fillers.
    recipe = fields.build(
        title=title,
        ingredients=_lines(title, records.lines(record["ingredients"])),
        steps=(_STRAY_LETTER.sub("", step) for step in steps),
        tags=fields.split_tags(record.get("category"), record["cookingmethod"]),
        notes=[record.get("tip")],
        id=own_id and f"cookrcp01:{own_id}",
        calories=details.calories(record),
    )
    return Draft(recipe, record=rest)


def _lines(title: str, pieces: list[str]) -> Iterator[str]:
    """Ingredient lines from pieces that were cut at every comma, and have headings inside."""
    whole: list[str] = []
    for piece in pieces:
        if whole and whole[-1].count("(") > whole[-1].count(")") and ")" in piece:
            whole[-1] += f", {piece}"
        else:
            whole.append(piece)
    if len(whole) > 1 and whole[0].replace(" ", "") == title.replace(" ", ""):
        whole[0] = fields.heading(whole[0])
    for piece in whole:
        marked = _BRACKETED.sub(
            r"\n\1:\n", _SERVES.sub("", piece, 1) if piece is whole[0] else piece
        )
        for line in _BREAK.split(marked):
            for part in _RUN_ON.split(fields.tidy(line)):
                yield from _headed(part.strip(_BULLETS))


def _headed(line: str) -> list[str]:
    if _BARE_LABEL.fullmatch(line):
        return [fields.heading(line)]
    if label := _LABEL.match(line) or _LEADING_LABEL.match(line):
        return [fields.heading(label[1]), line[label.end() :]]
    return [line]


def _okdab_row(row: Mapping[str, Any]) -> Draft:
    if "amount" in row:
        line = fields.tidy(f"{fields.text(row.get('name'))} {fields.text(row['amount'])}")
        part = Recipe(fields.tidy(row.get("recipe")), ingredients=(line,))
    elif "detail" in row:
        part = Recipe(steps=(fields.tidy(row["detail"]),), notes=fields.tidy(row.get("tip")))
    else:
        part = Recipe(
            fields.tidy(row.get("recipe")),
            tags=tuple(fields.tidy(row.get(name)) for name in ("category", "class", "difficulty")),
            url=fields.tidy(row.get("detailurl")),
            notes=fields.tidy(row.get("introduce")),
            minutes=fields.number(row.get("time")),
            servings=fields.number(row.get("serving")),
            calories=fields.number(row.get("calorie")),
        )
    code = fields.tidy(row["recipecode"])
    return Draft(replace(part, id=f"okdab:{code}"), part=fields.number(row.get("ordernum")) or 0)


def join(rows: Iterable[tuple[Place, Draft]]) -> Iterator[Recipe | Skipped]:
    """The recipes that okdab's rows make, whichever files and order they came in."""
    recipes: dict[str, list[tuple[Place, Draft]]] = defaultdict(list)
    for place, draft in rows:
        recipes[draft.recipe.id].append((place, draft))
    lacking = []
    for found in recipes.values():
        parts = [draft.recipe for _, draft in sorted(found, key=lambda row: row[1].part or 0)]
        listing = next((place for place, draft in found if draft.recipe.ingredients), None)
        if listing:
            yield listing.attempt(parts[0].id, _joined, listing.source, parts)
        else:
            lacking.append(found[0][0])
    if lacking:
        yield lacking[0].skip(
            "",
            f"No file given has the ingredients of {len(lacking):,} of its recipes. "
            "If okdab's table of ingredients was left out, give all three files together.",
        )


def _joined(source: str, parts: list[Recipe]) -> Recipe:
    head = max(parts, key=lambda part: (len(part.tags), bool(part.title)))
    lines = (line for part in parts for line in part.ingredients)
    return fields.build(
        title=head.title,
        ingredients=(each for line in lines for each in _BRACKETED.sub(r"\1:\n", line).split("\n")),
        steps=(step for part in parts for step in part.steps),
        tags=head.tags,
        notes=[part.notes for part in parts],
        id=head.id,
        source=source,
        url=head.url,
        minutes=head.minutes,
        servings=head.servings,
        calories=head.calories,
    )
