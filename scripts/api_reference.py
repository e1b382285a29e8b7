"""Writes docs/api.md from the docstrings of the public names."""

import dataclasses
import inspect
import re
from collections.abc import Iterator
from pathlib import Path

import recipebowl

PAGE = Path(__file__).parents[1] / "docs" / "api.md"
INTRO = """# API reference

Every name here imports from `recipebowl`. Results are frozen dataclasses, and `--json` prints their
fields. `help()` on a call gives its arguments, its result and an example. `Texts` is one string or
several. `python scripts/api_reference.py` writes this page.
"""


def summary(thing: object) -> str:
    """A docstring's first paragraph, fit for a table's cell."""
    return " ".join((inspect.getdoc(thing) or "").split("\n\n")[0].split()).replace("|", "\\|")


def signature(name: str, function: object) -> str:
    """A call with its defaults, without its types."""
    parameters = list(inspect.signature(function).parameters.values())[1:]  # type: ignore[arg-type]
    bare = [each.replace(annotation=inspect.Parameter.empty) for each in parameters]
    return f"{name}{inspect.Signature(bare)}"


def result(function: object) -> str:
    """The type that a call returns, without modules."""
    written = inspect.formatannotation(inspect.get_annotations(function).get("return"))  # type: ignore[arg-type]
    return re.sub(r"(?:\w+\.)+(?=\w)", "", written).replace("|", "\\|")


def members(owner: type) -> Iterator[str]:
    """A row for each public call and property."""
    for name, member in inspect.getmembers(owner):
        if name.startswith("_") or summary(member).startswith("For the runtime"):
            continue
        if isinstance(member, property):
            yield f"| `{name}` | `{result(member.fget)}` | {summary(member)} |"
        elif inspect.isfunction(member):
            kind = "array" if "ndarray" in result(member) else f"`{result(member)}`"
            yield f"| `{signature(name, member)}` | {kind} | {summary(member)} |"


def page() -> str:
    """The whole reference."""
    public = {name: getattr(recipebowl, name) for name in sorted(recipebowl.__all__)}
    classes = {name: kind for name, kind in public.items() if inspect.isclass(kind)}
    errors = {name: kind for name, kind in classes.items() if issubclass(kind, Exception)}
    results = {name: kind for name, kind in classes.items() if dataclasses.is_dataclass(kind)}
    others = [name for name in classes if name not in errors | results]
    lines = [INTRO]
    for name in sorted(others, key=lambda name: name != "RecipeBowl"):
        lines += [f"## {name}\n", f"{summary(classes[name])}\n"]
        lines += ["| Call | Gives | Does |", "|---|---|---|", *members(classes[name]), ""]
    lines += ["## Results\n", "| Type | Fields | Is |", "|---|---|---|"]
    for name, kind in results.items():
        fields = (f"`{f.name}`" for f in dataclasses.fields(kind) if not f.name.startswith("_"))
        lines.append(f"| `{name}` | {', '.join(fields)} | {summary(kind)} |")
    lines += ["\n## Errors\n", "| Error | Kind of | Cause |", "|---|---|---|"]
    for name, kind in errors.items():
        base = next(each for each in kind.__mro__[1:] if not each.__name__.startswith("_"))
        lines.append(f"| `{name}` | `{base.__name__}` | {summary(kind)} |")
    rest = ", ".join(f"`{name}`" for name in public if name not in classes)
    return "\n".join([*lines, f"\n## Also\n\n{rest}\n"])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
