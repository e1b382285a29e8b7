"""Building HTML so that a plain string is always text."""

from collections.abc import Iterable
from html import escape
from importlib.resources import files

from recipebowl.paper.document import Document, file_name, visible

# Even if some text did get through as markup, the page could load and run nothing.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"
_VOID = ("input", "meta")
_INLINE = ("a", "b", "span", "small", "input", "label")


class Html(str):
    """Markup that `tag` made. Any other string is escaped."""

    __slots__ = ()


def tag(name: str, /, *children: str | Iterable[str], **attributes: str) -> Html:
    """An element. `name` may end in a class, as "p.facts" does. With no text, it is left out."""
    element, _, style = name.partition(".")
    attributes = {"class": style, **attributes} if style else attributes
    said = "".join(f' {key}="{escape(visible(value))}"' for key, value in attributes.items())
    if element in _VOID:
        return Html(f"<{element}{said}>")
    parts = (part for each in children for part in ([each] if isinstance(each, str) else each))
    inner = "".join(part if isinstance(part, Html) else escape(visible(part)) for part in parts)
    end = "" if element in _INLINE else "\n"
    return Html(f"<{element}{said}>{inner}</{element}>{end}" if inner.strip() else "")


def to_tick(*children: str, ticked: bool = False) -> Html:
    """A row with a box, to tick with a pen or a finger."""
    box = tag("input", type="checkbox", **({"checked": ""} if ticked else {}))
    return tag("li", tag("label", box, tag("span", *children)))


def section(heading: str, *children: str | Iterable[str]) -> Html:
    """A heading over its contents, or nothing if there are none."""
    inner = tag("div", *children)
    return tag("section", tag("h2", heading), inner) if inner else Html()


def page(title: str, *body: str | Iterable[str]) -> Document:
    """A whole page, with its styles inside it."""
    styles = files("recipebowl.paper").joinpath("page.css").read_text(encoding="utf-8")
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", content=_POLICY, **{"http-equiv": "Content-Security-Policy"}),
        tag("title", title),
        tag("style", Html(styles)),
    )
    text = f"<!doctype html>\n{tag('html', head, tag('body', *body), lang='en')}"
    return Document(file_name(title, ".html"), text)
