"""A bundle's manifest, and the check that the files beside it are the ones that it lists."""

import zlib
from pathlib import Path
from typing import Any

import msgpack

from recipebowl.errors import BundleError

FORMAT_VERSION = 1
MANIFEST = "manifest.msgpack"
SELF_CHECKED = "recipes/texts.bin"
"""Each record of this file carries its own checksum, so opening a bundle checks only its size."""
WORDS = "recipes/words.db"
"""This one is large and seldom needed, so it is checked in full when it is first used."""

_FIX = "Export the bundle again with rb-export, or reinstall it."


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while chunk := file.read(1 << 18):
            checksum = zlib.crc32(chunk, checksum)
    return checksum


def write_manifest(folder: Path, facts: dict[str, Any]) -> None:
    """Seal a bundle: record `facts`, and the size and CRC-32 of every file."""
    paths = sorted(path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    files = {p.relative_to(folder).as_posix(): [p.stat().st_size, _checksum(p)] for p in paths}
    body = msgpack.packb({**facts, "files": files})
    sealed = {"format_version": FORMAT_VERSION, "crc32": zlib.crc32(body), "body": body}
    (folder / MANIFEST).write_bytes(msgpack.packb(sealed))


def read_manifest(folder: Path) -> dict[str, Any]:
    """The facts of a bundle whose files are all intact. Its "id" changes when any of them does."""
    path = folder / MANIFEST
    try:
        if not path.is_file():
            why = f"it has no {MANIFEST}" if folder.is_dir() else "there is no such folder"
            raise BundleError(f"{folder} is not a bundle: {why}. Make one with rb-export.", folder)
        sealed = msgpack.unpackb(path.read_bytes())
        if sealed["format_version"] > FORMAT_VERSION:
            raise BundleError(
                f"{folder} has bundle format {sealed['format_version']}, which is newer than this "
                f"release reads ({FORMAT_VERSION}). Upgrade RecipeBowl.",
                folder,
            )
        if (sealed["format_version"], sealed["crc32"]) != (
            FORMAT_VERSION,
            zlib.crc32(sealed["body"]),
        ):
            raise ValueError("wrong version or checksum")
        manifest: dict[str, Any] = msgpack.unpackb(sealed["body"])
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise BundleError(f"{path} is damaged or cannot be read. {_FIX}", path) from error
    for name in manifest["files"]:
        checked_file(folder, manifest, name, size_only=name in (SELF_CHECKED, WORDS))
    return {**manifest, "id": f"{sealed['crc32']:08x}"}


def checked_file(
    folder: Path, manifest: dict[str, Any], name: str, *, size_only: bool = False
) -> Path:
    """The path of a bundle's file, if it is still the one that the manifest lists."""
    path = folder / name
    try:
        size, checksum = manifest["files"][name]
        intact = path.stat().st_size == size and (size_only or _checksum(path) == checksum)
    except (OSError, KeyError) as error:
        raise BundleError(f"{path} is missing or cannot be read. {_FIX}", path) from error
    if not intact:
        raise BundleError(
            f"{path} is damaged: it differs from the manifest. {_FIX} "
            "If the bundle was replaced while in use, open it again.",
            path,
        )
    return path
