"""One value of the cookbook's settings, as JSON text."""

import json
import threading
from collections.abc import Callable
from pathlib import Path

from recipebowl.cookbook.database import Database
from recipebowl.errors import CookbookError

_EMPTY = "{}"
_SELECT = "SELECT value FROM settings WHERE key = ?"

Stored = dict[str, list[str]]


class Setting:
    """A JSON object stored under a key. Without a database it is kept in memory."""

    def __init__(self, database: Database | None, key: str) -> None:
        self._database = database
        self._key = key
        self._text = _EMPTY
        self._lock = threading.Lock()
        self._seen: tuple[tuple[int, ...], str] = ((), _EMPTY)

    def text(self) -> str:
        """The JSON as it is stored now, whichever process wrote it."""
        if self._database is None:
            return self._text
        stamp, (seen, text) = self._database.stamp(), self._seen
        if stamp and stamp == seen:
            return text
        if not self._database.path.exists():
            return _EMPTY
        with self._database.read() as connection:
            row = connection.execute(_SELECT, (self._key,)).fetchone()
        text = row[0] if row else _EMPTY
        self._seen = stamp, text
        return text

    def decode(self, text: str) -> Stored:
        """The object in `text`, each of whose values is a list of strings."""
        try:
            value = json.loads(text)
        except ValueError:
            value = None
        if not isinstance(value, dict) or not all(
            isinstance(each, list) and all(isinstance(item, str) for item in each)
            for each in value.values()
        ):
            raise damaged(self._key, self._database.path if self._database else None)
        return value

    def change(self, edit: Callable[[Stored], Stored]) -> None:
        """Store what `edit` makes of the value, with no other writer in between."""
        if self._database is None:
            with self._lock:
                self._text = json.dumps(edit(self.decode(self._text)))
            return
        with self._database.write() as connection:
            row = connection.execute(_SELECT, (self._key,)).fetchone()
            text = json.dumps(edit(self.decode(row[0] if row else _EMPTY)))
            connection.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (self._key, text))


def damaged(key: str, path: Path | None = None) -> CookbookError:
    """The error for a setting that cannot be read."""
    return CookbookError(
        f"The cookbook's {key} setting is damaged. Restore a backup, or delete "
        f"the row {key!r} from its table 'settings'.",
        path,
    )
