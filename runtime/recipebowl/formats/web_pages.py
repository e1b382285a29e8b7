"""Saved or downloaded web pages. Nothing that a page refers to is fetched."""

import io
import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from recipebowl.errors import FormatError, MissingExtraError
from recipebowl.formats import (
    app_pages,
    fields,
    html_text,
    limits,
    markdown_files,
    schema_org,
    sections,
)
from recipebowl.formats.decoding import read_text
from recipebowl.formats.document import Draft, Found, Place, Skipped
from recipebowl.formats.native import from_json, to_json

try:
    import extruct
    from bs4 import BeautifulSoup, ParserRejectedMarkup, Tag
    from bs4.dammit import EncodingDetector
    from recipe_scrapers import scrape_html
except ImportError as error:
    raise MissingExtraError("Reading web pages", "import") from error

_HEADING = re.compile(r"^h[1-6]$")
_UNIT = re.compile(sections.UNITS)
_CARD_NOTES = '[class*="recipe-notes" i], [class*="recipes-notes" i]'
_Node = dict[str, Any]


def read(place: Place, stream: io.BufferedReader) -> Iterator[Found]:
    """The recipes of a page: from its structured data, its site's scraper and its visible lists."""
    declared = EncodingDetector.find_declared_encoding(stream.peek(), is_html=True)
    place = replace(place, charset=place.charset or declared or "")
    # The parsers refuse surrogates. As U+FFFD a damaged byte still shows, and costs nothing more.
    text = re.sub("[\ud800-\udfff]", "\ufffd", read_text(place, stream, limits.PAGE_SIZE))
    if text.count("<") > limits.PAGE_TAGS:
        raise FormatError(f"The page is past the limit of {limits.PAGE_TAGS:,} tags.")
    if "<" not in text:
        raise FormatError("The file holds no HTML. Save the page again.")
    try:
        page = BeautifulSoup(text, "html.parser")
    except ParserRejectedMarkup:
        raise FormatError("The page's HTML is damaged. Save the page again.") from None
    if exported := app_pages.cards(page):
        for number, (card, selectors) in enumerate(exported, 1):
            yield place.attempt(f"recipe {number}", app_pages.read, card, selectors)
        return
    url = _address(page) or place.url
    nodes = _json_ld(page) or _microdata(text)
    if len(nodes) > 1:
        for number, node in enumerate(nodes, 1):
            yield place.attempt(f"recipe {number}", schema_org.read, {"url": url, **node})
        return
    found = place.attempt("", _only_recipe, nodes[0] if nodes else {}, text, page, url)
    if isinstance(found, Skipped) and not nodes and (lines := _typed(page)):
        yield from markdown_files.read_page(place, [f"Source: {url}\n\n", *lines] if url else lines)
    else:
        yield found


def _typed(page: BeautifulSoup) -> list[str]:
    """The lines of a page with no lists, as word processors save it, if labels mark a recipe."""
    lines = html_text.as_typed(page.find("article") or page.find("main") or page)
    parts = {sections.part(line) for line in lines if len(line.partition(":")[0]) < 40}
    return lines if {"ingredients", "steps"} <= parts else []


def _only_recipe(node: _Node, text: str, page: BeautifulSoup, url: str) -> Draft:
    scraped = _scraped(text, url)
    listed = schema_org.ingredients_of(node)
    shown = _shown(page, "ingredients") or _classed(page)
    best = scraped.get("recipeIngredient", [])
    if not listed or (isinstance(listed, list) and len(best) > len(listed)):
        listed = best or shown
    if not listed and not node:
        raise FormatError(
            "The page has no recipe data and no list under an Ingredients heading. "
            "Save the recipe's own page, once it has loaded."
        )
    title = page.find("h1") or page.find("title")
    defaults = {
        "name": title.get_text() if title else "",
        "url": url,
        "recipeInstructions": _shown(page, "steps"),
    }
    stated = {name: value for name, value in node.items() if value}
    # A site's own scraper knows better than its structured data where the steps divide.
    stated |= {name: scraped[name] for name in ("name", "recipeInstructions") if name in scraped}
    draft = schema_org.read(defaults | scraped | stated | {"recipeIngredient": listed})
    if not (draft.recipe.steps or shown) and _is_teaser(draft.recipe.ingredients, page):
        raise FormatError(
            "The page names some foods but holds no recipe: it has no amounts and no steps. "
            "If it asks you to sign in, do that and save the page again."
        )
    return _with_shown(draft, shown, page)


def _with_shown(draft: Draft, shown: list[str], page: BeautifulSoup) -> Draft:
    """The draft with the ingredients and notes that the page shows and its data lacks."""
    same_list, omitted = _compared(draft.recipe.ingredients, shown)
    # Lines that look like the same ingredient may still differ by a word that matters.
    notes = [html_text.lines(tag) for tag in page.select(_CARD_NOTES, limit=1)]
    draft = replace(draft, record=[draft.record, {"shown": shown * same_list, "notes": notes}])
    if same_list and omitted:
        lines = [*draft.recipe.ingredients, "Also listed on the page:", *omitted]
        return replace(draft, recipe=from_json(to_json(draft.recipe) | {"ingredients": lines}))
    return draft


def _is_teaser(lines: tuple[str, ...], page: BeautifulSoup) -> bool:
    """Whether a page has text to show, and yet its data has only the bare names of foods."""
    return not re.search(r"[\d¼-¾⅐-⅞]", "".join(lines)) and bool(page.find("p"))


def _address(page: BeautifulSoup) -> str:
    for tag in page.select('link[rel="canonical"], meta[property="og:url"]'):
        address = str(tag.get("href") or tag.get("content")).strip()
        if address.startswith(("http://", "https://")):
            return address
    return ""


def _json_ld(page: BeautifulSoup) -> list[_Node]:
    nodes: list[_Node] = []
    for script in page.select('script[type*="ld+json" i]'):
        # Pages have many such blocks, and a broken one is seldom the recipe's.
        with suppress(ValueError, RecursionError):
            data = re.sub(r"^[^\[{]*(?:\[CDATA\[[^\[{]*)?", "", script.get_text())
            nodes += schema_org.find_recipes(json.JSONDecoder(strict=False).raw_decode(data)[0])
    return _full(nodes)


def _microdata(text: str) -> list[_Node]:
    found = extruct.extract(
        text.encode(), encoding="UTF-8", syntaxes=["microdata"], uniform=True, errors="ignore"
    )
    return _full(schema_org.find_recipes(found))


def _full(nodes: list[_Node]) -> list[_Node]:
    """Each recipe once, without the teasers for other recipes, which list no ingredients."""
    full = {
        str((node.get("name"), lines)): node
        for node in nodes
        if (lines := schema_org.ingredients_of(node))
    }
    return list(full.values()) or nodes[:1]


def _scraped(text: str, url: str) -> _Node:
    """What recipe-scrapers finds, if it knows the site, under schema.org's names."""
    scraper = _tried(lambda: scrape_html(text, url)) if url else None
    if scraper is None:
        return {}
    getters = {
        "name": scraper.title,
        "recipeIngredient": scraper.ingredients,
        "recipeInstructions": scraper.instructions_list,
        "recipeYield": scraper.yields,
        "totalTime": scraper.total_time,
        "description": scraper.description,
        "author": scraper.author,
    }
    return {name: value for name, get in getters.items() if (value := _tried(get))}


def _tried(get: Callable[[], Any]) -> Any:
    # A site's scraper fails in any way at all once the site changes its layout.
    with suppress(Exception):
        return get()
    return None


def _shown(page: BeautifulSoup, part: str) -> list[str]:
    """The list items that a reader sees under the first heading of that part that has any."""
    headings = (tag for tag in page.find_all(_HEADING) if _names(tag) == part)
    for start in islice(headings, 5):
        lines: list[str] = []
        # The shortest stretch of page that holds the heading and a list.
        block = next((parent for parent in start.parents if parent.find("li")), None)
        for tag in start.find_all_next(["li", _HEADING], limit=limits.RECIPE_LINES):
            if not any(parent is block for parent in tag.parents):
                break
            if tag.name != "li":
                if _names(tag) not in ("", part) or (not _names(tag) and tag.name <= start.name):
                    break
            elif not tag.find("li") and not tag.find_parent(["nav", "footer", "aside"]):
                lines.append(_line(tag))
        if any(lines):
            return [line for line in lines if line]
    return []


def _classed(page: BeautifulSoup) -> list[str]:
    """The list items that the page's own markup calls ingredients."""
    selector = ':is(ul, ol)[class*="ingredient" i] > li, li[class*="ingredient" i]'
    return list(filter(None, map(_line, page.select(selector, limit=limits.RECIPE_LINES))))


def _line(item: Tag) -> str:
    return fields.ingredient(item.get_text(" " if item.find("span") else ""))


def _names(heading: Tag) -> str:
    """The part that a heading opens. A top heading, such as "3 ingredient cake", is a title."""
    text = fields.tidy(heading.get_text(" ")[:200])
    return "" if heading.name == "h1" else sections.part(text)


def _compared(lines: tuple[str, ...], shown: list[str]) -> tuple[bool, list[str]]:
    """Whether the data and the page plainly hold the same list, and the lines only shown."""
    rest = {line: _words(line) for line in shown if line not in lines}
    reworded = [_words(line) for line in lines if line not in shown]
    matched = len(lines) - len(reworded)
    for words in reworded:
        best = max(rest, key=lambda line: _overlap(words, rest[line]), default=None)
        if best is not None and _overlap(words, rest[best]) > 0.5:
            del rest[best]
            matched += 1
    return 2 * matched >= len(lines), [line for line in rest if rest[line]]


def _words(line: str) -> set[str]:
    words = re.findall(r"[^\W\d_]{3,}|[가-힣]+", line.casefold())
    return {word for word in words if not _UNIT.fullmatch(word)}


def _overlap(one: set[str], other: set[str]) -> float:
    return len(one & other) / (len(one | other) or 1)
