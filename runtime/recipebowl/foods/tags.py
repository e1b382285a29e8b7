"""Cooking tags: their names, what they imply, and the restrictions that some of them carry."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

import msgpack

from recipebowl.text.data_files import data_rows, split_list
from recipebowl.text.language import Language, get_language
from recipebowl.text.offers import spelt_like

MAX_TAGS = 630


class TagRow(NamedTuple):
    """One tag. `avoid` and `diet` are what it promises about a recipe's contents."""

    name: str
    implies: Sequence[int] = ()
    avoid: Sequence[str] = ()
    diet: Sequence[str] = ()


def _fold(language: Language, text: str) -> str:
    tokens = language.split(text)
    return " ".join(language.key(token) for token in tokens if token[0].isalnum())


class TagTable:
    """The tags that a model knows. A tag's id is its row number."""

    def __init__(self, language: Language, rows: list[TagRow], keys: dict[str, int]) -> None:
        self.language = language
        self.rows = rows
        self.names = [row.name for row in rows]
        self.ids = {name: tag for tag, name in enumerate(self.names)}
        self.keys = keys  # -1 marks a structural tag, which says nothing about a dish

    @classmethod
    def builtin(cls, code: str) -> Self:
        """The table that ships for a language."""
        language = get_language(code)
        keys: dict[str, int] = {}
        columns = []
        for line in data_rows(language.data("tags.txt")):
            if line.startswith("!"):
                keys |= {_fold(language, name): -1 for name in split_list(line[1:])}
            else:
                columns.append([split_list(column) for column in line.split("|")])
        for tag, (name, _, _, aliases) in enumerate(columns):
            keys |= {_fold(language, text): tag for text in name + aliases}
        rows = [
            TagRow(
                name[0],
                [keys[_fold(language, broader)] for broader in implies],
                [rule.removeprefix("avoid ") for rule in rules if rule.startswith("avoid ")],
                [rule.removeprefix("diet ") for rule in rules if rule.startswith("diet ")],
            )
            for name, implies, rules, _ in columns
        ]
        return cls(language, rows, keys)

    def pack(self) -> bytes:
        """The table as a bundle stores it."""
        packed = {"language": self.language.code, "rows": self.rows, "keys": self.keys}
        return bytes(msgpack.packb(packed))

    @classmethod
    def unpack(cls, data: bytes) -> Self:
        """The inverse of `pack`."""
        packed = msgpack.unpackb(data)
        rows = [TagRow(*row) for row in packed["rows"]]
        return cls(get_language(packed["language"]), rows, packed["keys"])

    def __len__(self) -> int:
        return len(self.rows)

    def with_learned(self, names: Iterable[str]) -> Self:
        """A copy that also holds those of `names` that are new, while there is room."""
        rows, keys = list(self.rows), dict(self.keys)
        for name in names:
            key = _fold(self.language, name)
            if key and key not in keys and len(rows) < MAX_TAGS:
                keys[key] = len(rows)
                rows.append(TagRow(name.strip().lower()))
        return type(self)(self.language, rows, keys)

    def updated(self) -> Self:
        """These tags under their own ids, with the restrictions that this release gives them."""
        current = {row.name: row for row in self.builtin(self.language.code).rows}
        rows = [current.get(row.name, row)._replace(implies=row.implies) for row in self.rows]
        return type(self)(self.language, rows, self.keys)

    def find(self, text: str) -> int | None:
        """The id of the tag that `text` names, if it names one."""
        tag = self.keys.get(_fold(self.language, text), -1)
        return tag if tag >= 0 else None

    def with_implied(self, tags: Iterable[int]) -> list[int]:
        """These tags and the broader ones that follow from them, in order of id."""
        return sorted({each for tag in tags for each in (tag, *self.rows[tag].implies)})

    def read(self, texts: Iterable[str]) -> list[int]:
        """The ids of a recipe's tags, implied ones included."""
        return self.with_implied(tag for text in texts if (tag := self.find(text)) is not None)

    def near(self, text: str, limit: int = 3) -> tuple[str, ...]:
        """Tags that `text` may have meant."""
        spellings = {key: self.names[tag] for key, tag in self.keys.items() if tag >= 0}
        return spelt_like(_fold(self.language, text), spellings, limit)
