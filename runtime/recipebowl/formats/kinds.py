"""Tell which reader a file is for."""

import os
import re
from pathlib import PurePosixPath

from recipebowl.errors import FormatError
from recipebowl.formats.document import NotARecipeError, Place

# Each reader is a module of this package with `read(place, stream)`, imported on first use.
_READERS = {
    **dict.fromkeys((".json", ".jsonl", ".ndjson", ".jsonld", ".paprikarecipe"), "json_files"),
    **dict.fromkeys((".melarecipe", ".crumb"), "json_files"),
    **dict.fromkeys((".csv", ".tsv"), "csv_files"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "web_pages"),
    **dict.fromkeys((".md", ".markdown"), "markdown_files"),
    **dict.fromkeys((".cook", ".menu"), "cooklang"),
    **dict.fromkeys((".mmf", ".mm"), "mealmaster"),
    ".mxp": "app_text",
}
# These are not text, and most are zips inside.
_DOCUMENTS = {".docx": "documents", ".pdf": "documents", ".xlsx": "sheets", ".xlsm": "sheets"}
_OFFICE = "application/vnd.openxmlformats-officedocument."
_MEDIA_TYPES = {
    **dict.fromkeys(("text/html", "application/xhtml+xml"), ".html"),
    **dict.fromkeys(("application/json", "application/ld+json"), ".json"),
    **dict.fromkeys(("application/jsonl", "application/x-ndjson"), ".jsonl"),
    **dict.fromkeys(("application/yaml", "application/x-yaml", "text/yaml"), ".yaml"),
    **dict.fromkeys(("text/csv", "text/tab-separated-values"), ".csv"),
    "text/markdown": ".md",
    f"{_OFFICE}wordprocessingml.document": ".docx",
    f"{_OFFICE}spreadsheetml.sheet": ".xlsx",
}
_YAML = (".yaml", ".yml")
COMPRESSED = (".gz", ".xz", ".bz2")
_ARCHIVES = (*COMPRESSED, ".zip", ".tar", ".tgz", ".txz", ".paprikarecipes", ".melarecipes")
_PHOTOS = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".heic", ".avif")
# Files that may well hold recipes, and so are reported and not passed over.
_AS_TEXT = "Save it as .docx or plain text"
_AS_TABLE = "Save it as .xlsx or CSV"
_AS_PAGE = "Save the page as HTML, or add its address"
_UNPACK = "Unpack it and add the folder"
_EXPORT = "Export the recipes from that app as text"
_UNSUPPORTED = {
    ".doc": ("an old Word document", _AS_TEXT),
    ".odt": ("an OpenDocument text", _AS_TEXT),
    ".rtf": ("a Rich Text document", _AS_TEXT),
    ".pages": ("an Apple Pages document", _AS_TEXT),
    ".epub": ("an EPUB book", _AS_TEXT),
    ".one": ("a OneNote section", _AS_TEXT),
    ".enex": ("an Evernote export", "Export the notes as HTML"),
    ".mht": ("a single-file web page", _AS_PAGE),
    ".mhtml": ("a single-file web page", _AS_PAGE),
    ".webarchive": ("a Safari web archive", _AS_PAGE),
    ".xls": ("an old Excel workbook", _AS_TABLE),
    ".xlsb": ("a binary Excel workbook", _AS_TABLE),
    ".ods": ("an OpenDocument spreadsheet", _AS_TABLE),
    ".numbers": ("an Apple Numbers spreadsheet", _AS_TABLE),
    ".parquet": ("a Parquet table", _AS_TABLE),
    ".7z": ("a 7-Zip archive", _UNPACK),
    ".rar": ("a RAR archive", _UNPACK),
    ".zst": ("a Zstandard archive", _UNPACK),
    ".mx2": ("MasterCook's XML", _EXPORT),
    ".mz2": ("a MasterCook archive", _EXPORT),
    ".mc2": ("a MasterCook cookbook", _EXPORT),
    ".fdx": ("a Living Cookbook export", _EXPORT),
    ".fdxz": ("a Living Cookbook archive", _EXPORT),
    ".mcb": ("a Cookmate (My CookBook) archive", _EXPORT),
    ".grmt": ("a Gourmet export", "Export the recipes as MealMaster"),
    ".rk": ("a REZKONV file", "Export the recipes as MealMaster"),
    ".rml": ("RecipeML", "Convert it to MealMaster"),
    ".rtk": ("a My Recipe Box backup", "Export the recipes as CSV"),
}
# How some of those begin, for a file under another name such as .txt or .xml.
_OPENINGS = {
    ".rtf": r"^\{\\rtf",
    ".mx2": r"<mx2\b",
    ".fdx": r"<fdx\b",
    ".rml": r"<recipeml\b",
    ".grmt": r"<gourmetDoc\b",
    ".enex": r"<en-export\b",
    ".mcb": r"<cookbook\b",
    ".rk": r"(?m)^=====.{0,40}REZKONV",
}
_HTML = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*|<!--.*?-->\s*)*+<(?:!doctype html|html|head)", re.I | re.S
)
_APP_TEXT = re.compile(
    r"(?i)\* +Exported from +MasterCook|^\s*+-{20,}+\s++Title:.*\n+(?:\w[\w ]*:.*\n+)"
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
    return end in _READERS or end in (
        *_DOCUMENTS,
        *_ARCHIVES,
        *_UNSUPPORTED,
        *_YAML,
        ".txt",
        ".xml",
        "",
    )


def check_supported(name: str) -> None:
    """Refuse a document format that has no reader. Some of them are zips inside."""
    if (end := suffix(name)) in _UNSUPPORTED:
        raise _refusal(end)
    if is_photo(name):
        raise FormatError(
            "It is a photo, which is not read. Run it through OCR, or type the recipe."
        )


def _refusal(end: str) -> FormatError:
    what, advice = _UNSUPPORTED[end]
    return FormatError(f"It is {what} ({end}), which is not read. {advice}.")


def is_photo(name: str) -> bool:
    """Whether the name is an image's."""
    return name.lower().endswith(_PHOTOS)


def document_reader(name: str, head: bytes, media_type: str) -> str:
    """The reader's module for a Word, Excel or PDF file, whatever its name, or else nothing."""
    if head.startswith(b"%PDF"):
        return "documents"
    if head.startswith(b"\xd0\xcf\x11\xe0"):
        raise FormatError(
            "It is an old or password-protected Word or Excel file, which is not read. "
            "Save it as .docx or .xlsx, without a password."
        )
    if not head.startswith(b"PK\3\4"):
        return ""
    if b"[Content_Types].xml" in head[:100]:
        name += ".docx" if b"word/document" in head else ".xlsx" if b"xl/workbook" in head else ""
    return _DOCUMENTS.get(_MEDIA_TYPES.get(media_type) or suffix(name), "")


def is_archive(name: str) -> bool:
    """Whether the name promises a zip or tar."""
    return suffix(name) in _ARCHIVES and suffix(name) not in COMPRESSED


def reader(place: Place, head: bytes) -> str:
    """The reader's module, by the file's name, its server's word or else how it begins."""
    end = suffix(place.name)
    if end in _READERS and not place.url:
        return _READERS[end]
    text = head[:65_536].replace(b"\0", b"").decode("ascii", "ignore").replace("\r", "\n")
    if _HTML.match(text):
        return "web_pages"
    if end not in (*_READERS, *_YAML):
        declared = _MEDIA_TYPES.get(place.media_type, end)
        # Servers call anything HTML by default.
        end = end if declared == ".html" and not text.lstrip().startswith("<") else declared
    if end in _READERS:
        return _READERS[end]
    if end in _YAML:
        if re.search(r"(?im)^[ \t-]*[\w\"']{0,8}ingredients?[\"']? *:", text):
            return "yaml_files"
        raise NotARecipeError("It is not a recipe: it has no 'ingredients' key.")
    return _by_content(text, is_text=end == ".txt" or place.media_type == "text/plain")


def _by_content(text: str, is_text: bool) -> str:
    for end, opening in _OPENINGS.items():
        if re.search(opening, text[:2000]):
            raise _refusal(end)
    if re.search(r"(?im)^[ \t]*(?:MMMMM|-----).{0,80}meal-?master", text):
        return "mealmaster"
    if _APP_TEXT.search(text):
        return "app_text"
    if re.match(r'\s*(?:\[\s*)?\{\s*"', text):
        return "json_files"
    if _TABLE.search(text.partition("\n")[0]):
        return "csv_files"
    if is_text or re.search(r"(?im)^\W{0,9}ingredients\W{0,9}$", text):
        return "markdown_files"
    raise NotARecipeError(
        "It is not in a known recipe format. Use JSON, YAML, CSV, Excel, Word, PDF, HTML, "
        "Markdown, Cooklang, MealMaster or an app's export."
    )
