"""A file's bytes as text, within the limits."""

import codecs
import io
import re
from collections.abc import Iterator

from recipebowl.errors import FormatError
from recipebowl.formats import limits

_WORD = re.compile(r"\w")
_ASCII = bytes(range(128))


def decode(stream: io.BufferedReader, dos: bool = False) -> io.TextIOWrapper:
    """The stream as text. Bytes that do not fit become surrogates, which fail only their record."""
    return io.TextIOWrapper(stream, _encoding(stream.peek(), dos), "surrogateescape")


def _encoding(head: bytes, dos: bool) -> str:
    # One damaged byte must not turn a UTF-8 corpus into another code page, and a collection of
    # 70,000 small files cannot afford a guess for each.
    text = codecs.getincrementaldecoder("utf-8")("replace").decode(head)
    damaged = text.count("\ufffd") - head.count("\ufffd".encode())
    if head.count(0) * 8 <= len(head) and 8 * damaged <= len(head.translate(None, _ASCII)):
        return "utf-8-sig"
    # charset-normalizer takes most DOS recipes for Windows-1252, which turns ½ into «.
    if dos and 0 not in head[:8] and _usual(head, "cp437") >= _usual(head, "cp1252"):
        return "cp437"

    from charset_normalizer import from_bytes

    known = ["utf_16", "utf_16_le", "utf_16_be", "cp1252"]
    best = from_bytes(head, cp_isolation=known, threshold=0.5).best()
    if best is None:
        raise FormatError("The file is not text in UTF-8, UTF-16 or Windows-1252. Save as UTF-8.")
    return best.encoding


def _usual(head: bytes, encoding: str) -> int:
    """How many of the bytes are, in that encoding, characters that recipes commonly have."""
    return sum(map(head.count, "½¼¾°éèêàâáçñüöäßîíóúÉÑ’“”–".encode(encoding, "ignore")))


def read_text(stream: io.BufferedReader, limit: int) -> str:
    """All the text of a file that is parsed whole."""
    text = decode(stream).read(limit + 1)
    if len(text) > limit:
        raise limits.too_large("The file", limit)
    return text


def read_lines(text: io.TextIOWrapper, limit: int = limits.TEXT_SIZE) -> Iterator[str]:
    """Each line, cut after `limit` + 1 characters so that the caller can tell and refuse it."""
    blank = 0
    while line := text.readline(limit + 1):
        blank = 0 if _WORD.search(line, 0, 200) or len(line) > 200 else blank + 1
        if blank > limits.EMPTY_LINES:
            raise FormatError(
                f"The file is past the limit of {limits.EMPTY_LINES:,} empty lines in a row."
            )
        yield line
        while len(line) > limit and not line.endswith("\n"):
            line = text.readline(limit + 1)
