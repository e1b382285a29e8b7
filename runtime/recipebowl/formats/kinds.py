"""Tell which reader a file is for."""

import os
import re
from pathlib import PurePosixPath

from recipebowl.errors import FormatError
from recipebowl.formats.document import NotARecipeError

# Each reader is a module of this package with `read(place, stream)`, imported on first use.
_READERS = {
    **dict.fromkeys((".json", ".jsonl", ".ndjson", ".jsonld", ".paprikarecipe"), "json_files"),
    **dict.fromkeys((".csv", ".tsv"), "csv_files"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "web_pages"),
    **dict.fromkeys((".md", ".markdown"), "markdown_files"),
    **dict.fromkeys((".cook", ".menu"), "cooklang"),
    **dict.fromkeys((".mmf", ".mm"), "mealmaster"),
}
_YAML = (".yaml", ".yml")
COMPRESSED = (".gz", ".xz", ".bz2")
_ARCHIVES = (*COMPRESSED, ".zip", ".tar", ".tgz", ".txz", ".paprikarecipes")
# Files that may well hold recipes, and so are reported and not passed over.
_UNSUPPORTED = (
    *(".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", ".epub", ".mht", ".mhtml", ".webarchive"),
    *(".xls", ".xlsx", ".ods", ".numbers", ".parquet", ".7z", ".rar", ".zst"),
    *(".mx2", ".mxp", ".mz2", ".fdx", ".mcb", ".melarecipe", ".melarecipes", ".crumb"),
)
_HTML = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*|<!--.*?-->\s*)*+<(?:!doctype html|html|head)", re.I | re.S
)
_TABLE = re.compile(r"""(?im)(?:^|[,;\t])"?ingredients"?(?:[,;\t]|(?<=[,;\t]ingredients)$)""")


def suffix(name: str) -> str:
    """The end of a file's name, in lower case."""
    return PurePosixPath(name).suffix.lower()


def may_hold_recipes(name: str) -> bool:
    """Whether a file that was met in a folder or archive is worth opening."""
    stem, end = os.path.splitext(name.lower())  # noqa: PTH122 (called for every file of an archive)
    if end in COMPRESSED:
        return may_hold_recipes(stem)
    return end in _READERS or end in (*_ARCHIVES, *_UNSUPPORTED, *_YAML, ".txt", "")


def check_supported(name: str) -> None:
    """Refuse a document format that has no reader. Some of them are zips inside."""
    if (end := suffix(name)) in _UNSUPPORTED:
        raise FormatError(f"{end} files are not read. Save or export it as plain text or CSV.")


def is_archive(name: str) -> bool:
    """Whether the name promises a zip or tar."""
    return suffix(name) in _ARCHIVES and suffix(name) not in COMPRESSED


def reader(name: str, head: bytes, downloaded: bool) -> str:
    """The reader's module, by the file's name or else by how it begins."""
    end = suffix(name)
    if end in _READERS and not downloaded:
        return _READERS[end]
    text = head[:65_536].replace(b"\0", b"").decode("ascii", "ignore").replace("\r", "\n")
    if _HTML.match(text):
        return "web_pages"
    if end in _READERS:
        return _READERS[end]
    if end in _YAML:
        if re.search(r"(?im)^[ \t-]*[\w\"']{0,8}ingredients?[\"']? *:", text):
            return "yaml_files"
        raise NotARecipeError("It is not a recipe: it has no 'ingredients' key.")
    if re.search(r"(?im)^[ \t]*(?:MMMMM|-----).{0,80}meal-?master", text):
        return "mealmaster"
    if re.match(r'\s*(?:\[\s*)?\{\s*"', text):
        return "json_files"
    if _TABLE.search(text.partition("\n")[0]):
        return "csv_files"
    if end == ".txt" or re.search(r"(?im)^\W{0,9}ingredients\W{0,9}$", text):
        return "markdown_files"
    raise NotARecipeError(
        "It is not in a known recipe format. "
        "Use JSON, YAML, CSV, HTML, Markdown, Cooklang, MealMaster or an app's export."
    )
