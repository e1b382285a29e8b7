"""Open archives and compressed files as streams, within limits. Nothing is written to disk."""

import bz2
import gzip
import io
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO, Any, cast

from recipebowl.errors import FormatError
from recipebowl.formats import limits

DAMAGE = (OSError, EOFError, zipfile.BadZipFile, tarfile.TarError, lzma.LZMAError, zlib.error)

# zipfile unpacks the other methods without any bound on memory.
ZIP_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)

Member = tuple[str, Callable[[], IO[bytes]]]

_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ\0": lzma.open,
    b"BZh": bz2.open,
}


class ArchiveError(FormatError):
    """An archive cannot be opened."""


class BombError(Exception):
    """An archive is past a limit, so none of the rest is read. No reader catches this."""


class Budget:
    """How much one file on disk may unpack to, over all its layers."""

    def __init__(self, packed: int) -> None:
        allowed = max(limits.UNPACKED_FLOOR, packed * limits.UNPACKED_RATIO)
        self._limit = min(allowed, limits.UNPACKED_SIZE)
        self._bytes = self._files = 0

    def expect(self, size: int) -> None:
        """Refuse now if that many more bytes would be too many."""
        if self._bytes + size > self._limit:
            raise BombError(
                f"It unpacks past the limit of {self._limit // limits.MB:,} MB for a file of its "
                "size. If you trust it, unpack it and add the folder."
            )

    def spend(self, size: int = 0, files: int = 0) -> None:
        """Count what was unpacked."""
        self.expect(size)
        self._bytes += size
        self._files += files
        if self._files > limits.ARCHIVE_FILES:
            raise _too_many_files()


def _too_many_files() -> BombError:
    return BombError(f"It is past the limit of {limits.ARCHIVE_FILES:,} files. Split it.")


class _Metered(io.RawIOBase):
    """Fills each read, so that `peek` sees far, and delivers what precedes any damage."""

    def __init__(self, inner: IO[bytes], budget: Budget | None) -> None:
        self._read = cast(io.BufferedIOBase, inner).read1
        self._budget = budget
        self._damage: Exception | None = None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size = 0
        try:
            while not self._damage and size < len(buffer):
                if not (chunk := self._read(len(buffer) - size)):
                    break
                buffer[size : size + len(chunk)] = chunk
                size += len(chunk)
        except DAMAGE as error:
            self._damage = error
        if self._damage and not size:
            raise self._damage
        if self._budget:
            self._budget.spend(size)
        return size


def buffered(inner: IO[bytes], budget: Budget | None = None) -> io.BufferedReader:
    """A stream whose `peek` shows its first megabyte, and whose bytes count against the budget."""
    return io.BufferedReader(_Metered(inner, budget), limits.MB)


def decompressed(stream: io.BufferedReader) -> IO[bytes] | None:
    """The content of a gzip, xz or bzip2 stream, or None for any other."""
    head = stream.peek()
    return next(
        (open_(stream) for magic, open_ in _DECOMPRESSORS.items() if head.startswith(magic)), None
    )


def members(
    stream: io.BufferedReader, seekable: IO[bytes] | None, budget: Budget
) -> Iterator[Member] | None:
    """The path and opener of each visible file in a zip or tar, or None for any other stream."""
    head = stream.peek()
    if head.startswith((b"PK\3\4", b"PK\5\6")):
        return _zip_members(seekable or _in_memory(stream), budget)
    return _tar_members(stream, budget) if head[257:263] in (b"ustar\0", b"ustar ") else None


def is_hidden(name: str) -> bool:
    """Whether a file or folder is one that file managers hide or editors leave behind."""
    return name.startswith((".", "~$")) or name == "__MACOSX"


def _visible_path(name: str) -> str:
    parts = [part for part in re.split(r"[/\\]", name) if part not in ("", ".", "..")]
    return "" if any(map(is_hidden, parts)) else "/".join(parts)


def _in_memory(stream: io.BufferedReader) -> IO[bytes]:
    copy = io.BytesIO()
    while chunk := stream.read(limits.MB):
        if copy.tell() + len(chunk) > limits.INNER_ZIP_SIZE:
            raise limits.too_large("A zip inside another file", limits.INNER_ZIP_SIZE)
        copy.write(chunk)
    return copy


class _IndexGuard:
    """zipfile loads an archive's whole index in one read, which this refuses if it is huge."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.seek, self.tell, self.seekable = file.seek, file.tell, file.seekable

    def read(self, size: int = -1) -> bytes:
        if size > limits.ARCHIVE_INDEX_SIZE:
            raise _too_many_files()
        return self._file.read(size)


def _zip_members(file: IO[bytes], budget: Budget) -> Iterator[Member]:
    try:
        archive = zipfile.ZipFile(cast(IO[bytes], _IndexGuard(file)))
    except (NotImplementedError, ValueError) as error:
        raise zipfile.BadZipFile(error) from None
    with archive:
        entries = [entry for entry in archive.infolist() if not entry.filename.endswith("/")]
        budget.spend(files=len(entries))
        budget.expect(sum(entry.file_size for entry in entries))
        for entry in sorted(entries, key=lambda entry: entry.filename):
            is_symlink = entry.external_attr >> 28 == 0o12
            if not is_symlink and (path := _visible_path(_zip_name(entry))):
                yield path, partial(_open_zipped, archive, entry)


def _zip_name(entry: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so, and zipfile then takes them for DOS text."""
    try:
        return (
            entry.filename if entry.flag_bits & 0x800 else entry.filename.encode("cp437").decode()
        )
    except UnicodeError:
        return entry.filename


def _open_zipped(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    if entry.flag_bits & 1:
        raise FormatError("It is protected by a password. Unpack it and add the folder.")
    if entry.compress_type not in ZIP_METHODS:
        raise FormatError("It is not packed with deflate. Unpack it and add the folder.")
    try:
        return archive.open(entry)
    except (NotImplementedError, ValueError) as error:
        raise zipfile.BadZipFile(error) from None


def _tar_members(stream: io.BufferedReader, budget: Budget) -> Iterator[Member]:
    with tarfile.open(fileobj=stream, mode="r|") as archive:
        for entry in archive:
            budget.spend(files=1)
            budget.expect(entry.size - limits.MB)
            if entry.isfile() and (path := _visible_path(entry.name)):
                yield path, cast(Callable[[], IO[bytes]], partial(archive.extractfile, entry))
