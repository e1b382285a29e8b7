"""Writes recipes to a file that `rb add` reads back exactly."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from recipebowl.errors import InputError
from recipebowl.formats import to_json, to_markdown
from recipebowl.recipe import Recipe


def export(recipes: Iterable[Recipe], path: Path, overwrite: bool) -> int:
    """Write JSON Lines or Markdown, by the path's ending. The file appears only once whole."""
    markdown = path.suffix.lower() == ".md"
    if not markdown and path.suffix.lower() not in (".jsonl", ".ndjson"):
        raise InputError(f"Cannot tell the format of {path}. End its name in .jsonl or .md.")
    partial = path.with_name(f".{os.urandom(8).hex()}.partial")
    count = 0
    try:
        if not overwrite and path.exists() and path.stat().st_size:
            raise InputError(f"{path} exists. Choose another name, or use the overwrite option.")
        with partial.open("w", encoding="utf-8", newline="\n") as file:
            for recipe in recipes:
                if markdown:
                    file.write(f"{to_markdown(recipe)}\n")
                else:
                    file.write(f"{json.dumps(to_json(recipe), ensure_ascii=False)}\n")
                count += 1
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror}. Check the folder, access and free space."
        ) from error
    finally:
        with suppress(OSError):
            partial.unlink()
    return count
