"""Write a recipe as Markdown that reads back exactly."""

import re
from collections.abc import Iterator

from recipebowl.formats.native import to_json
from recipebowl.recipe import Recipe

MARKER = "format: recipebowl"

_BODY = ("title", "ingredients", "steps", "notes")
_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~$]|^[-+=]|(?<=\d)[.)](?= |$)")


def to_markdown(recipe: Recipe) -> str:
    """The recipe as a Markdown page with front matter. Pages may be joined into one file."""
    metadata = (
        f"{name}: {_yaml(value)}" for name, value in to_json(recipe).items() if name not in _BODY
    )
    blocks = ["\n".join(["---", MARKER, *metadata, "---"])]
    if recipe.title:
        blocks.append(f"# {_escaped(recipe.title)}")
    blocks += ["## Ingredients", *_lists(recipe.ingredients, numbered=False)]
    if recipe.steps:
        blocks += ["## Steps", *_lists(recipe.steps, numbered=True)]
    if recipe.notes:
        paragraphs = re.split(r"(?<=[^\n])\n\n(?=[^\n])", recipe.notes)
        blocks += ["## Notes", *map(_escaped, paragraphs)]
    return "\n\n".join(blocks) + "\n"


def _lists(lines: tuple[str, ...], numbered: bool) -> Iterator[str]:
    items: list[str] = []
    for line in lines:
        if line.endswith(":"):
            yield from ["\n".join(items)] if items else []
            yield f"### {_escaped(line[:-1])}"
            items = []
        else:
            items.append(f"{f'{len(items) + 1}.' if numbered else '-'} {_escaped(line)}")
    yield from ["\n".join(items)] if items else []


def _escaped(text: str) -> str:
    """Text that no renderer takes for markup, with line breaks and outer spaces as entities."""
    text = _MARKUP.sub(r"\\\g<0>", text)
    text = "".join(c if c.isprintable() else f"&#{ord(c)};" for c in text)
    return re.sub(r"^ | $", "&#32;", text)


def _yaml(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_yaml, value))}]"
    if not isinstance(value, str):
        return repr(value).lower()
    plain = (c if c.isprintable() and c not in '"\\<[' else f"\\U{ord(c):08x}" for c in value)
    return f'"{"".join(plain)}"'
