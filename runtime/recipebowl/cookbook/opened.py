"""What each group of the `Cookbook`'s methods works on."""

from typing import NamedTuple

from recipebowl.bundle.readers import Readers
from recipebowl.cookbook import store
from recipebowl.cookbook.database import Database
from recipebowl.cookbook.derived import Derived, Snapshot
from recipebowl.index.collection import Shelving
from recipebowl.index.memory import MemoryRecipes
from recipebowl.index.stored import StoredRecipes


class Moment(NamedTuple):
    """The cookbook as one call sees it: its state, and readers that know its aliases."""

    state: store.State
    readers: Readers


class Opened:
    """A cookbook's file and index, and the starter recipes beside them."""

    def __init__(
        self, database: Database, readers: Readers, starter: StoredRecipes | MemoryRecipes
    ) -> None:
        self.path = database.path
        self._database = database
        self._table = readers.bundle.table
        self._derived = Derived(database, readers.bundle)
        self._starter = starter
        self._shelving = Shelving()
        self._last = Moment(store.State(), readers)
        self._seen: tuple[tuple[int, ...], Moment] = ((), self._last)
        self.now()

    def now(self) -> Moment:
        """For the runtime: the cookbook as it is in the file at this moment."""
        last, stamp, (seen, moment) = self._last, self._database.stamp(), self._seen
        if stamp and stamp == seen:
            return moment
        if not (last.state.revision or self.path.exists()):
            return Moment(store.State(), last.readers)
        with self._database.read() as connection:
            state, readers = store.state(connection), last.readers
            changed = state.revision != last.state.revision
            if changed and (aliases := store.aliases(connection)) != readers.aliases:
                readers = Readers(readers.bundle, aliases)
        self._last = moment = Moment(state, readers)
        self._seen = stamp, moment
        return moment

    def _snapshot(self) -> Snapshot:
        return self._derived.at(self.now().state.revision)
