"""Recipes in ordinary Markdown: front matter, an Ingredients heading and its lists."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import PurePosixPath
from typing import Any

from recipebowl.errors import FormatError
from recipebowl.formats import fields, front_matter, labels, plain_text, recipemd, records, sections
from recipebowl.formats.document import Draft, Found, Link, Place, Skipped
from recipebowl.formats.markdown_blocks import Block, parse, targets
from recipebowl.formats.native import FIELDS, FLAGS, NUMBERS, from_json

_WRAPPED_LINE = 55  # editors wrap text at a greater width than this
_PROSE = re.compile(r"[^\W\d]\S* (?:\S+ ){6}[^\n]*(?:\n[^\W\d][^\n]*)*[.!]")
_WIKI_LINK = re.compile(r"\[\[([^\[\]|]{1,200})(?:\|[^\[\]]{0,200})?\]\]")


def read(place: Place, text: str) -> Iterator[Found]:
    """The recipes of one page."""
    split = place.attempt("", front_matter.split, text)
    if isinstance(split, Skipped):
        yield split
        return
    stated, body = split
    metadata = fields.by_key(stated)
    if metadata.get("format") == "recipebowl":
        yield place.attempt("", _exported, stated, parse(body))
        return
    body = body.replace("\xa0", " ").replace("\0", "")
    marked = place.attempt("", plain_text.with_headings, body)
    if isinstance(marked, Skipped):
        yield marked
        return
    blocks = parse(marked)
    pages = [blocks] if metadata.get("title") else _split(blocks)
    for number, (page, lines) in enumerate(
        zip(pages, _sources(marked, blocks, pages), strict=True), 1
    ):
        where = f"recipe {number}" if len(pages) > 1 else ""
        found = place.attempt(where, _recipe, place, metadata, page)
        if isinstance(found, Draft):
            stem = PurePosixPath(place.name).stem
            names = (place.identity, *map(_named, (stem, found.recipe.title)))
            found = replace(found, names=names, record=[stated, lines], freeform=True)
        yield found


def _sources(text: str, blocks: list[Block], pages: list[list[Block]]) -> list[list[str]]:
    """The lines that each page was parsed from, less the headings of a book's chapters."""
    lines = text.split("\n")
    on_pages = {id(block) for page in pages for block in page}
    for block in blocks:
        if block.kind == "heading" and id(block) not in on_pages:
            lines[block.line] = ""
    starts = [0, *(page[0].line for page in pages[1:]), len(lines)]
    return [lines[start:end] for start, end in pairwise(starts)]


def _named(title: str) -> str:
    return f"markdown:{fields.tidy(title).casefold()}"


def _exported(stated: dict[str, Any], blocks: list[Block]) -> Draft:
    """A page that `to_markdown` wrote, with its text left exactly as it is."""
    metadata = fields.by_key(stated)
    parts: dict[str, list[str]] = {"title": [], "ingredients": [], "steps": [], "notes": []}
    part = "notes"
    for block in blocks:
        if block.kind == "heading" and block.level == 1 and not parts["title"]:
            parts["title"].append(block.text)
        elif block.kind == "heading" and block.level == 2 and sections.part(block.text):
            part = sections.part(block.text)
        elif block.kind != "rule":
            parts[part].append(block.text + (":" if block.kind == "heading" else ""))
    record: dict[str, Any] = metadata | parts
    record |= {"title": "".join(parts["title"]), "notes": "\n\n".join(parts["notes"])}
    record |= {name: fields.flag(metadata.get(name)) for name in FLAGS}
    for name in NUMBERS:
        if (written := metadata.get(fields.key(name))) is None:
            continue
        try:
            record[name] = float(written)
        except (TypeError, ValueError):
            raise FormatError(f"'{name}' must be a number. Correct the front matter.") from None
        if record[name].is_integer() and "." not in written:
            record[name] = int(record[name])
    added = {name: value for name, value in stated.items() if name not in FIELDS}
    return Draft(fields.with_ingredients(from_json(record)), record=added, freeform=True)


def _opens_ingredients(blocks: list[Block], at: int) -> bool:
    """Whether the block is an Ingredients heading, and not a title like "3 Ingredient Cake"."""
    block = blocks[at]
    if block.kind != "heading" or sections.part(block.text) != "ingredients":
        return False
    is_title = at == 0 or block.level == 1
    return not is_title or bool(re.fullmatch(rf"(?i)\W*(?:{sections.INGREDIENTS})\W*", block.text))


def _is_steps_heading(block: Block) -> bool:
    return block.kind == "heading" and sections.part(block.text) == "steps"


def _split(blocks: list[Block]) -> list[list[Block]]:
    """A page of several recipes, cut at each title that has ingredients and steps of its own."""
    titles: list[int] = []
    above: list[int] = []
    has_steps = True
    for at, block in enumerate(blocks):
        if block.kind != "heading":
            continue
        above = [other for other in above if blocks[other].level < block.level]
        if _opens_ingredients(blocks, at):
            if above and above[-1] not in titles:
                is_part = titles and blocks[above[-1]].level > blocks[titles[0]].level
                if not is_part and (has_steps or blocks[above[-1]].level == 1):
                    titles.append(above[-1])
                    has_steps = False
        elif _is_steps_heading(block):
            has_steps = True
        else:
            above.append(at)
    if len(titles) < 2:
        return [blocks]
    pages = [blocks[start:end] for start, end in pairwise([*titles, len(blocks)])]
    for page in pages:
        while page[-1].kind == "heading" and page[-1].level < page[0].level:
            page.pop()  # the next chapter's heading
    return pages


def _recipe(place: Place, metadata: dict[str, Any], blocks: list[Block]) -> Draft:
    headed = any(_opens_ingredients(blocks, at) for at in range(len(blocks)))
    listed = fields.first(metadata, labels.INGREDIENTS)
    components = records.lines(metadata.get("components"))
    if not (headed or listed or components):
        if any(block.kind == "rule" for block in blocks):
            return recipemd.read(blocks, place.identity)
        raise FormatError(
            "It has no Ingredients heading. Put a line that says Ingredients above them."
        )
    page = _Page(place.identity, any(map(_is_steps_heading, blocks)))
    for at, block in enumerate(blocks):
        page.add(block, blocks[at + 1 : at + 2], _opens_ingredients(blocks, at))
    # Chowdown names the recipes that a dish is made of under `components`.
    page.links |= {
        fields.ingredient(name): (Link(name, targets=(_named(name),)),) for name in components
    }
    record = page.facts | metadata
    record |= {
        "title": fields.first(metadata, labels.TITLE)
        or page.title
        or PurePosixPath(place.name).stem,
        "ingredients": records.ingredient_lines(listed) + components + page.parts["ingredients"],
        "steps": records.lines(fields.first(metadata, labels.STEPS)) + page.parts["steps"],
        "note": "\n\n".join(page.parts["notes"]),
    }
    return replace(records.read(record), links=page.links)


def _unwrapped(block: Block) -> str:
    """A step a line. A paragraph's steps end at a stop, or at a short line before a capital."""
    if block.kind != "paragraph":
        return block.text.replace("\n", " ")
    return "".join(
        line + ("\n" if line.endswith(tuple(".:!?")) or _is_whole(line, after) else " ")
        for line, after in pairwise([*block.text.split("\n"), ""])
    )


def _is_whole(line: str, after: str) -> bool:
    return len(line) < _WRAPPED_LINE and after.lstrip()[:1].isupper()


class _Page:
    """Sorts a page's blocks into the parts of a recipe."""

    def __init__(self, identity: str, has_steps_heading: bool) -> None:
        self._has_steps_heading = has_steps_heading
        self._identity = identity
        self._is_plain = not identity.lower().endswith((".md", ".markdown"))
        self._part = ""
        self._level = 0
        self._numbered = False
        self.title = ""
        self.facts: dict[str, Any] = {}
        self.parts: dict[str, list[str]] = {"ingredients": [], "steps": [], "notes": []}
        self.links: dict[str, tuple[Link, ...]] = {}

    def add(self, block: Block, following: list[Block], opens_ingredients: bool) -> None:
        after = following[0] if following else Block("rule")
        if block.kind == "heading":
            self._heading(block, after, opens_ingredients)
        elif block.kind == "rule":
            if self._part == "ingredients" and self.parts["ingredients"] and after.kind != "item":
                self._part = "steps" if after.kind != "heading" else self._part
        elif self._part == "ingredients" and not self._opens_steps(block):
            self._ingredient(block, after)
            self._numbered = block.kind == "numbered"
        elif self._part in ("ingredients", "steps"):
            self._part = "steps"
            self.parts["steps"].append(_unwrapped(block))
        else:
            self._note(block)

    def _opens_steps(self, block: Block) -> bool:
        """Whether numbered sentences follow the ingredients, with no heading in between."""
        new_list = block.kind == "numbered" and not (self._numbered or block.level)
        sentence = block.text[:1].isupper() and block.text.endswith((".", "!"))
        unlabelled = bool(self.parts["ingredients"]) and not self._has_steps_heading
        return new_list and sentence and unlabelled

    def _heading(self, block: Block, after: Block, opens_ingredients: bool) -> None:
        part = sections.part(block.text)
        if opens_ingredients:
            if len(block.text.split()) > 1 and self.parts["ingredients"]:
                self.parts["ingredients"].append(fields.heading(block.text))
            self._part, self._level = "ingredients", block.level
        elif not self._part and not self.title and (block.level == 1 or not part):
            self.title = block.text
        elif part in ("steps", "notes"):
            self._part, self._level = part, block.level
            if part == "notes" and not block.text.lower().startswith("note"):
                self.parts["notes"].append(fields.heading(block.text))
        else:
            # "## For the sauce" over bullets goes on with the ingredients at any level.
            if self._part == "ingredients" and block.level <= self._level and after.kind != "item":
                self._part = "steps"
            self.parts[self._part or "notes"].append(fields.heading(block.text))

    def _note(self, block: Block) -> None:
        kept = []
        for line in block.text.splitlines():
            if fact := sections.FACT.match(line):
                self.facts[fields.key(fact[1])] = fact[2]
            elif not (self.title or self._part) and self._is_plain:
                self.title = line
            else:
                kept.append(line)
        self.parts["notes"].append("\n".join(kept))

    def _ingredient(self, block: Block, after: Block) -> None:
        lines = self.parts["ingredients"]
        if block.kind == "paragraph":
            if block.lead == block.text and after.kind == "item":
                lines.append(fields.heading(block.text))
            elif _PROSE.fullmatch(block.text) and (lines or after.kind == "item"):
                # Among the steps, any food that it names still counts for allergen checks.
                self.parts["steps"].append(fields.tidy(block.text))
            else:
                lines += block.text.splitlines()
            return
        text = re.sub(r"^\[[ xX]\] ", "", block.text)
        line = fields.ingredient(_WIKI_LINK.sub(r"\1", text))
        has_children = after.kind in ("item", "numbered") and after.level > block.level
        if has_children and not re.search(r"\d", line):
            names_group = block.lead == block.text or line.lower().startswith("for ")
            if names_group or re.match(r"[\d¼-¾][\d/. ]*\w+ \w", after.text):
                line = fields.heading(line)
        lines.append(line)
        links = [
            *((name, targets(self._identity, address)) for name, address in block.links),
            *((name, (_named(name),)) for name in _WIKI_LINK.findall(text)),
        ]
        if links:
            self.links[line] = tuple(Link(name, "", found, casual=True) for name, found in links)
