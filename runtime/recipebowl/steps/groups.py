"""The lines that a step means without naming them: "the dry ingredients", "everything else"."""

import re
from collections.abc import Collection, Mapping

from recipebowl.rewriting.draft import RewriteDraft

_GROUP = re.compile(
    r"((?:[\w-]+ ){0,4})ingredients\b(?: for the (\w+))?|\b(?:combine|mix|put|place) everything\b"
    r"|\beverything else\b",
    re.IGNORECASE,
)
_COUNTED = re.compile(r"\b(first|next|last) (\w+) $")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_LEFT = re.compile(r"\b(?:remaining|rest|other|else)\b")
_DRY = frozenset(["flour", "crumbs", "sugar", "salt", "spice", "sweet spice", "dried herb"])
_POWDERS = ("powder", "soda", "starch", "cream of tartar")
_WET = frozenset(["egg", "milk", "cream", "yogurt", "oil", "butter", "extract", "syrup", "water"])
_WET |= {"juice", "vinegar", "stock", "wine"}


class Groups:
    """Reads such phrases against the list. `parts` has each line's place, with its heading."""

    def __init__(self, draft: RewriteDraft, parts: Mapping[int, str]) -> None:
        self._draft, self._parts = draft, parts

    def meant(self, step: str, used: Collection[int], named: Collection[int]) -> list[int]:
        """The lines that a step's phrases stand for.

        `used` has the lines of earlier steps, and `named` those that later steps name.
        """
        lines: list[int] = []
        for phrase in _GROUP.finditer(step):
            lines += self._lines(phrase, [*used, *lines], named, step[: phrase.start()])
        return lines

    def _lines(
        self, phrase: re.Match[str], used: Collection[int], named: Collection[int], before: str
    ) -> list[int]:
        words = phrase[0].lower()
        free = [at for at in self._parts if at not in used]
        if counted := _COUNTED.search((phrase[1] or "").lower()):
            return self._counted(counted[1], counted[2], free, before)
        nearest = (phrase[2] or "".join((phrase[1] or "").split()[-1:])).lower()
        if nearest in ("dry", "sifted", "wet", "liquid"):
            dry, rest = nearest in ("dry", "sifted"), bool(_LEFT.search(words))
            return self._dry_or_wet(used, named, dry=dry, rest=rest)
        if nearest not in ("", "the", "all") and (part := self._under(nearest, free)):
            return part
        if _LEFT.search(words):
            return self._one_part([at for at in free if at not in named])
        if "all" in words.split() or not used:
            return self._one_part([at for at in free if not (used and at in named)])
        return []

    def _dry_or_wet(
        self, used: Collection[int], named: Collection[int], *, dry: bool, rest: bool
    ) -> list[int]:
        alike = [at for at in self._parts if self._is(at, dry=dry)]
        # Once some of them have been mixed, the words mean that mixture.
        if not rest and any(at in used and (not dry or self._is_flour(at)) for at in alike):
            return []
        return self._one_part([at for at in alike if at not in used and at not in named])

    def _counted(self, which: str, number: str, free: list[int], before: str) -> list[int]:
        count = _NUMBERS.index(number) + 1 if number in _NUMBERS else 0
        count = int(number[:3]) if number.isdecimal() else count
        if which == "next":  # they follow the last food named: "the flour and next 3 ingredients"
            foods = [mention.food for mention in self._draft.reader.scan(before)][-1:]
            last = [use.line for use in self._draft.uses if use.mention.food in foods]
            after = next((at for at in last if at in free), -1)
            free = [at for at in free if at > after]
        return free[-count:] if which == "last" and count else free[:count]

    def _under(self, word: str, lines: list[int]) -> list[int]:
        return [at for at in lines if word in re.findall(r"\w+", self._parts[at].lower())]

    def _one_part(self, lines: list[int]) -> list[int]:
        """Those under the same heading as the first: the cake's sugar, and not the icing's."""
        return [at for at in lines if self._parts[at] == self._parts[lines[0]]]

    def _foods(self, line: int) -> list[int]:
        return [use.mention.food for use in self._draft.uses if use.line == line]

    def _is_flour(self, line: int) -> bool:
        return any(self._draft.kind(food).name in ("flour", "crumbs") for food in self._foods(line))

    def _is(self, line: int, *, dry: bool) -> bool:
        draft = self._draft
        return any(
            draft.kind(food).name in (_DRY if dry else _WET)
            or (dry and draft.table.names[food].endswith(_POWDERS))
            for food in self._foods(line)
        )
