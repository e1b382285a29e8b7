"""The files that recipes came from: whether each has since been changed, moved or deleted."""

import os
from functools import cache
from hashlib import blake2b
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from recipebowl.cookbook.merging import Standing
from recipebowl.cookbook.store import Held
from recipebowl.formats.document import Place

_CLOCK_SLACK_NS = 60 * 10**9  # files that were unpacked together are in no true order


class Origin(NamedTuple):
    """Where a recipe arrives from. `file` is a hash of the place, and empty for an object."""

    file: str = ""
    source: str = ""
    path: Path | None = None
    modified: int = 0

    @classmethod
    def of(cls, place: Place | None) -> "Origin":
        """The origin of the recipes at a place. A download has no path."""
        if place is None:
            return cls("linked")
        file = blake2b(place.identity.encode(errors="surrogatepass"), digest_size=8).hexdigest()
        try:
            path = Path(place.file).resolve()
            return cls(file, place.source, path, path.stat().st_mtime_ns)
        except (OSError, ValueError):
            return cls(file, place.source)


class Origins:
    """What the cookbook knew of files before this import, which `save` brings up to date."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._known = cache(self._look_up)
        self.seen: dict[str, Origin] = {}

    def has_moved(self, held: Held, to: Origin) -> bool:
        """Whether a recipe's file is gone, so that another file may be that one."""
        if held.file in self.seen or not (held.file and to.path):
            return False
        if known := self._known(held.file):
            return not known[0]
        return held.recipe.source == to.source  # stored before places were kept

    def standing(self, held: Held, origin: Origin) -> Standing:
        """How far a version from `origin` is believed against the stored one."""
        known = self._known(held.file) if origin.path else None
        if known and origin.modified < known[1] - _CLOCK_SLACK_NS:
            return Standing.OLDER
        untouched = known and origin.modified == known[1]
        return Standing.REWRITTEN if held.file == origin.file and not untouched else Standing.LATER

    def save(self) -> None:
        """Remember the files of this import."""
        self._connection.executemany(
            "INSERT INTO files VALUES (?, ?, ?)"
            " ON CONFLICT(file) DO UPDATE SET modified = max(modified, excluded.modified)",
            ((o.file, os.fsencode(o.path), o.modified) for o in self.seen.values() if o.path),
        )

    def _look_up(self, file: str) -> tuple[bool, int] | None:
        """Whether a file is still there, and when it had been modified."""
        query = "SELECT path, modified FROM files WHERE file = ?"
        found = self._connection.execute(query, (file,)).fetchone()
        return (os.path.exists(found[0]), found[1]) if found else None  # noqa: PTH110 - no errors
