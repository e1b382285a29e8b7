"""What to tell the cook about the files that were read."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from recipebowl.formats.document import Place, Remark, printable

_NAMES_TOLD = 20


class Remarks:
    """Gathers remarks so that each is made once for a file, however many recipes that holds."""

    def __init__(self) -> None:
        self._photos = ""
        self._unplaced: dict[str, Counter[str]] = defaultdict(Counter)
        self._others: list[Remark] = []

    def photos(self, place: Place) -> None:
        """A file has photos."""
        self._photos = self._photos or place.file

    def unplaced(self, place: Place, names: tuple[str, ...]) -> None:
        """Text with these names went to a recipe's notes."""
        if names:
            self._unplaced[place.file].update(names)

    def take(self, place: Place) -> None:
        """Add what a reader had to say about a file."""
        label = printable(place.label)
        self._others += (Remark(label, printable(text)) for text in dict.fromkeys(place.remarks))

    def __iter__(self) -> Iterator[Remark]:
        if self._photos:
            yield Remark(printable(self._photos), "Photos are not imported, from any file.")
        for file, counts in self._unplaced.items():
            names = "; ".join(name for name, _ in counts.most_common(_NAMES_TOLD))
            more = f" and {len(counts) - _NAMES_TOLD:,} more" if len(counts) > _NAMES_TOLD else ""
            text = f"Text with no place of its own is kept in the notes: {names}{more}."
            yield Remark(printable(file), printable(text))
        yield from self._others
