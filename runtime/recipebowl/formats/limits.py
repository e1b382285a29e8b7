"""The sizes past which input is refused. docs/formats.md states each of them."""

from recipebowl.errors import FormatError

MB = 2**20

RECIPE_CHARACTERS = 500_000
RECIPE_LINES = 1_000
LINE_CHARACTERS = 10_000

TEXT_SIZE = 2 * MB
PAGE_SIZE = 16 * MB
PAGE_TAGS = 200_000
JSON_SIZE = 64 * MB
JSON_CONTAINERS = 2_000_000
YAML_DEPTH = 20
MARKDOWN_LINES = 20_000
MARKDOWN_MARKS = 50_000
EMPTY_LINES = 1_100_000  # A spreadsheet may save all of its 1,048,576 rows.
SKIPS_IN_A_ROW = 10_000

DOCUMENT_SIZE = 256 * MB
DOCUMENT_SECONDS = 120
WORD_TEXT_SIZE = 16 * MB
WORKBOOK_TEXT_SIZE = 256 * MB

ARCHIVE_DEPTH = 5
ARCHIVE_FILES = 500_000
ARCHIVE_INDEX_SIZE = 64 * MB
INNER_ZIP_SIZE = 256 * MB
UNPACKED_RATIO = 200
UNPACKED_FLOOR = 128 * MB
UNPACKED_SIZE = 32_768 * MB

DOWNLOAD_SIZE = 2_048 * MB
DOWNLOAD_SECONDS = 3_600
SILENCE_SECONDS = 30


def too_large(what: str, limit: int) -> FormatError:
    """The error for something past a limit in bytes."""
    return FormatError(f"{what} is past the limit of {limit / MB:,.0f} MB. Split it.")
