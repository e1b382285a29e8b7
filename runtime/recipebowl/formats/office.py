"""What the readers of Word, Excel and PDF files share: limits, and errors in our own words."""

import io
import logging
import time
import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from recipebowl.errors import FormatError, RecipeBowlError
from recipebowl.formats import archives, limits

# pypdf logs each flaw that it works around, and Python prints what no handler takes.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


def whole(stream: io.BufferedReader, markup_limit: int) -> io.BytesIO:
    """The file in memory. If it is a zip, its text must not unpack past the limit."""
    data = stream.read(limits.DOCUMENT_SIZE + 1)
    if len(data) > limits.DOCUMENT_SIZE:
        raise limits.too_large("The file", limits.DOCUMENT_SIZE)
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = [part for part in archive.infolist() if "/media/" not in part.filename]
        if any(part.compress_type not in archives.ZIP_METHODS for part in parts):
            raise FormatError("It is not packed as Word and Excel pack a file. Save it again.")
        if sum(part.file_size for part in parts) > markup_limit:
            raise limits.too_large("Its text", markup_limit)
    return io.BytesIO(data)


def deadline() -> Callable[..., None]:
    """A function that raises FormatError once a file has taken too long."""
    end = time.monotonic() + limits.DOCUMENT_SECONDS

    def check(*_: object) -> None:
        if time.monotonic() > end:
            raise FormatError(
                f"It is past the limit of {limits.DOCUMENT_SECONDS} seconds to read. Split it."
            )

    return check


@contextmanager
def reading(what: str) -> Iterator[None]:
    """The libraries fail in any way at all on a damaged file, and warn of what we do not use."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (RecipeBowlError, archives.BombError):
        raise
    except Exception as error:
        raise FormatError(
            f"It cannot be read as {what} ({str(error)[:100]}). Open it and save it again."
        ) from None
