"""RecipeMD: a title, a description, tags and yields; a rule; ingredients; a rule; the steps."""

import re

from recipebowl.errors import FormatError
from recipebowl.formats import details, fields
from recipebowl.formats.document import Draft, Link
from recipebowl.formats.markdown_blocks import Block, targets


def read(blocks: list[Block], identity: str) -> Draft:
    """The recipe of a page that has at least one rule."""
    if (blocks[0].kind, blocks[0].level) != ("heading", 1):
        raise FormatError("A RecipeMD file must begin with a title. Begin it with '# Title'.")
    rules = [at for at, block in enumerate(blocks) if block.kind == "rule"] + [len(blocks)]
    notes: list[str] = []
    lists: dict[str, list[str]] = {}
    for block in blocks[1 : rules[0]]:
        if block.kind != "paragraph" or not block.lead or block.lead != block.text:
            notes.append(block.text)
        elif block.emphasis in lists:
            what = "tags" if block.emphasis == "em" else "yields"
            raise FormatError(f"RecipeMD allows one paragraph of {what}. Join them.")
        else:
            lists[block.emphasis] = fields.split_tags(block.text)
    yields = lists.get("strong", [])
    for amount in yields:
        _check_amount(amount, "yield")
    lines, links = _ingredients(blocks[rules[0] + 1 : rules[1]], identity)
    recipe = fields.build(
        title=blocks[0].text,
        ingredients=lines,
        steps=[
            fields.heading(block.text) if block.kind == "heading" else block.text
            for block in blocks[rules[1] + 1 :]
        ],
        tags=lists.get("em", ()),
        notes=notes,
        **details.yields(None, yields),
    )
    return Draft(recipe, links=links)


def _check_amount(amount: str, what: str) -> None:
    if not re.match(r"\s*-?[.,]?[\d¼-¾⅐-⅞]", amount):
        raise FormatError(f"The {what} {amount.strip()!r} has no number. RecipeMD needs one.")


def _ingredients(
    blocks: list[Block], identity: str
) -> tuple[list[str], dict[str, tuple[Link, ...]]]:
    entries: list[Block] = []
    for block in blocks:
        if block.kind == "paragraph":
            raise FormatError(
                "A paragraph stands among the ingredients. Put a line of --- before the steps."
            )
        if block.kind != "heading" and block.level and entries:
            entries[-1].text += f", {block.text}"
            entries[-1].links += block.links
        else:
            entries.append(block)
    lines: list[str] = []
    links = {}
    for entry in entries:
        if entry.kind == "heading":
            lines.append(fields.heading(entry.text))
            continue
        amount = entry.lead if entry.emphasis == "em" else ""
        if amount:
            _check_amount(amount, "amount")
        name = fields.tidy(entry.text.removeprefix(amount))
        if not name:
            raise FormatError("An ingredient has no name. Name it, or remove its line.")
        lines.append(fields.ingredient(fields.compose(amount, name)))
        if entry.links:
            links[lines[-1]] = tuple(
                Link(text, amount, targets(identity, address), casual=fields.tidy(text) != name)
                for text, address in entry.links
            )
    return lines, links
