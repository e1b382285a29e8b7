"""A Markdown page as a flat list of blocks of plain text."""

import html
import posixpath
import re
from dataclasses import dataclass, field
from urllib.parse import unquote

from recipebowl.errors import MissingExtraError

try:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token
except ImportError as error:
    raise MissingExtraError("Reading Markdown or plain text", "import") from error

_CHARACTER = re.compile(r"&#(\d{1,7});")


@dataclass(slots=True)
class Block:
    """A "heading", "rule", "paragraph", "item" (of a bullet list or table) or "numbered" item.

    `level` is a heading's level or an item's depth. `emphasis` is "em" or "strong" if the block
    opens with such a span, and `lead` is that span's text. `links` are pairs of text and address.
    `line` is where the block begins, counted from zero.
    """

    kind: str
    level: int = 0
    text: str = ""
    emphasis: str = ""
    lead: str = ""
    line: int = 0
    links: list[tuple[str, str]] = field(default_factory=list)


def _control_character(state: StateInline, silent: bool) -> bool:
    """Decode the numeric entities that CommonMark would replace, which our exports can hold."""
    found = _CHARACTER.match(state.src, state.pos)
    if not found or int(found[1]) > 0x10FFFF:
        return False
    if not silent:
        state.pending += chr(int(found[1]))
    state.pos = found.end()
    return True


def parse(text: str) -> list[Block]:
    """The page's blocks. An item's later paragraphs join it; the items below it follow it."""
    parser = MarkdownIt("commonmark").enable("table")
    parser.inline.ruler.before("entity", "control_character", _control_character)
    page = _Page()
    line = 0
    for token in parser.parse(text):
        count = len(page.blocks)
        page.take_structure(token)
        page.take_text(token)
        line = token.map[0] if token.map else line
        for block in page.blocks[count:]:
            block.line = line
    return page.blocks


class _Page:
    """The blocks so far, with the list items and the table row that are still open."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.items: list[Block] = []
        self.row: Block | None = None

    def take_structure(self, token: Token) -> None:
        if token.type == "list_item_open":
            self.items.append(
                Block("numbered" if token.markup in ".)" else "item", len(self.items))
            )
            self.blocks.append(self.items[-1])
        elif token.type == "list_item_close":
            self.items.pop()
        elif token.type == "tr_open":
            self.row = Block("item")
        elif token.type == "tr_close" and self.row:
            self.blocks.append(self.row)
            self.row = None
        elif token.type == "thead_close":
            self.blocks.pop()
        elif token.type == "hr":
            self.blocks.append(Block("rule"))
        elif token.type == "heading_open" and not self.items:
            self.blocks.append(Block("heading", int(token.tag[1])))
        elif token.type == "paragraph_open" and not self.items:
            self.blocks.append(Block("paragraph"))

    def take_text(self, token: Token) -> None:
        if token.type == "inline":
            _add(self.row or (self.items or self.blocks)[-1], token.children or [])
        elif token.type in ("fence", "code_block", "html_block") and not _is_code(token):
            content = token.content
            if token.type == "html_block":
                content = html.unescape(re.sub(r"<[^<>]*>", "", content.replace("<li", "\n<li")))
            if self.items:
                self.items[-1].text += f"\n{content}"
            else:
                self.blocks.append(Block("paragraph", text=content))


def _is_code(token: Token) -> bool:
    """Whether a fenced block is in a language, as a note-taking app's buttons and queries are."""
    return token.info.strip().lower() not in (
        "",
        "text",
        "txt",
        "plain",
        "md",
        "markdown",
        "recipe",
    )


def _add(block: Block, tokens: list[Token]) -> None:
    block.text += " " if block.text else ""
    link = (0, "")
    for token in tokens:
        if token.type in ("text", "code_inline"):
            block.text += token.content
        elif token.type in ("softbreak", "hardbreak") or token.content.startswith("<br"):
            block.text += "\n"
        elif token.type in ("em_open", "strong_open") and not block.text and not block.emphasis:
            block.emphasis = token.tag
        elif token.type == f"{block.emphasis}_close" and not block.lead:
            block.lead = block.text
        elif token.type == "link_open":
            link = (len(block.text), str(token.attrs.get("href", "")))
        elif token.type == "link_close":
            block.links.append((block.text[link[0] :], link[1]))


def targets(identity: str, address: str) -> tuple[str, ...]:
    """The files that a link may mean: beside the page, or for "/x", under any folder above it."""
    if re.match(r"[A-Za-z][\w+.-]*:|//|#", address):
        return ()
    path = unquote(re.split("[#?]", address)[0]).rstrip("/").removesuffix(".html")
    folders = [posixpath.dirname(identity)]
    while address.startswith("/") and (above := posixpath.dirname(folders[-1])) != folders[-1]:
        folders.append(above)
    return tuple(
        posixpath.normpath(f"{folder}/{path}{suffix}")
        for folder in folders
        for suffix in ("", ".md")
    )
