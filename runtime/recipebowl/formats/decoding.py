"""A file's bytes as text, within the limits."""

import codecs
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from recipebowl.errors import FormatError
from recipebowl.formats import limits
from recipebowl.formats.document import Place

CODE_PAGES = ("cp1252", "cp1250", "cp1251", "cp949", "cp932", "gb18030")
DOS_OR_WINDOWS = ("cp437", "cp1252")

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
# What browsers read when a page or server names the first.
_SUPERSETS = {
    **{"ascii": "cp1252", "iso8859-1": "cp1252", "euc_kr": "cp949"},
    **{"shift_jis": "cp932", "gb2312": "gb18030"},
}
_UNICODE_SAMPLE = 65_536
_WORD = re.compile(r"\w")


def decode(
    place: Place, stream: io.BufferedReader, code_pages: Sequence[str] = CODE_PAGES
) -> io.TextIOWrapper:
    """The stream as text: Unicode, or else what the place declares or one of the code pages.

    Bytes that do not fit become surrogates, which fail only their record.
    """
    from chardet import detect_all

    head, declared = stream.peek(), _codec(place.charset)
    guesses = detect_all(
        head,
        ignore_threshold=True,
        max_bytes=limits.MB if code_pages else _UNICODE_SAMPLE,
        include_encodings=(*_UNICODE, *(() if declared else code_pages)),
        no_match_encoding=None,
        compat_names=False,
    )
    name = max(guesses, key=lambda guess: guess["confidence"] * _weight(head, guess))["encoding"]
    if name in code_pages:
        place.remark(f"It was read as {name}. If letters look wrong, save it as UTF-8.")
    encoding = name if name and name != "ascii" else declared or "utf-8"
    encoding = "utf-8-sig" if encoding == "utf-8" else encoding  # Both, with or without a mark.
    return io.TextIOWrapper(stream, encoding, "surrogateescape")


def _weight(head: bytes, guess: Mapping[str, Any]) -> int:
    """chardet knows languages but not recipes, and finds "˝ cup" as likely as "½ cup"."""
    usual = (
        "½¼¾°é’".encode(guess["encoding"], "ignore") if guess["encoding"] in DOS_OR_WINDOWS else b""
    )
    return 1 + sum(mark in head for mark in usual)


def _codec(charset: str) -> str:
    """Python's name for a declared encoding, or nothing if it is no encoding of text."""
    try:
        b"a".decode(charset, "ignore")
    except (LookupError, ValueError):
        return ""
    name = codecs.lookup(charset).name
    return _SUPERSETS.get(name, name)


def read_text(place: Place, stream: io.BufferedReader, limit: int) -> str:
    """All the text of a file that is parsed whole."""
    text = decode(place, stream).read(limit + 1)
    if len(text) > limit:
        raise limits.too_large("The file", limit)
    return text


def read_lines(text: io.TextIOWrapper, limit: int = limits.TEXT_SIZE) -> Iterator[str]:
    """Each line, cut after `limit` + 1 characters so that the caller can tell and refuse it."""
    blank = 0
    while line := text.readline(limit + 1):
        blank = 0 if len(line) > 200 or _WORD.search(line) else blank + 1
        if blank > limits.EMPTY_LINES:
            raise FormatError(
                f"The file is past the limit of {limits.EMPTY_LINES:,} empty lines in a row."
            )
        yield line
        while len(line) > limit and not line.endswith("\n"):
            line = text.readline(limit + 1)
