"""Words that change what the food beside them contains: "fresh linguine", "Thai dressing"."""

from collections.abc import Iterator
from functools import cache, lru_cache

from recipebowl.foods import lexicon as lex
from recipebowl.foods.facts import ANIMAL, BIT, mask_of
from recipebowl.foods.further import Further, Quote, claim_in_name, lifts_in, stand_ins
from recipebowl.foods.phrases import Named, Part, Phrase, is_kind
from recipebowl.foods.table import FoodTable
from recipebowl.text.data_files import split_list

# Entries of the word files that the code refers to.
_MADE, _PACKING, _ANOTHER_FOOD = "made food", "packing", "another food"
_A_PACK = "a pack of one"
_LONGEST_REMARK = 3


class Varieties:
    """Finds what an unlisted variety of a food may hold."""

    def __init__(self, table: FoodTable) -> None:
        self.table = table
        lists = table.lexicon.lists
        self._styles, self._changes = lists["styles"], lists["changes"]
        self._cues: dict[str, list[str]] = {}
        for words in (*self._styles, *self._changes, *lists["lifts"]):
            self._cues.setdefault(words.split()[-1], []).append(words)
        self._packs = frozenset(lists["packs"])
        for pack in self._packs:
            self._cues.setdefault(pack, []).append(_A_PACK)
        self._cue_keys = frozenset(self._cues)
        self._matters = lru_cache(maxsize=1 << 14)(self._can_matter)
        self._brought = lru_cache(maxsize=1 << 12)(self._apply_rules)
        self._kinds = cache(self._spell_out)
        self._family = lru_cache(maxsize=1 << 10)(self._find_family)

    def may_apply(self, keys: list[str], phrases: list[Phrase]) -> bool:
        """A quick test, false of most lines: whether `doubts` can find anything."""
        cues = self._cue_keys.intersection(keys)
        for phrase in phrases:
            if len(phrase.foods) > 1 or (phrase.head and phrase.head.lifted):
                return True
            for cue in cues:
                if phrase.head and self._matters(cue, phrase.head.food):
                    return True
        return False

    def _can_matter(self, key: str, food: int) -> bool:
        """Whether an entry that has this key can change a food."""
        return any(
            self._brought(words, food) != ((), 0)
            or ((words in self._styles or words not in self._changes) and self._is_made(food))
            for words in self._cues[key]
        )

    def doubts(self, parts: list[Part], quote: Quote) -> Iterator[Further]:
        """What the words around each food of a line may bring to it."""
        phrases = [(part, phrase) for part in parts for phrase in part.phrases if phrase.matches]
        for place, (part, phrase) in enumerate(phrases):
            if head := phrase.head:
                words = _own_words(part, phrase) + _words_around(self.table, phrases, place)
                if self._is_a_flavour(part, phrase, head, quote):
                    words.append(_A_PACK)
                foods, facts = self._held(phrase, head, words)
                lifted, _ = claim_in_name(self.table, head)
                if foods or facts or lifted:
                    said = quote(part, _name_start(phrase, head), head.end)
                    yield from stand_ins(self.table, head.food, lifted, said)
                if foods or facts:
                    yield Further(head.food, said, head.food, lifted=lifted, adds=facts)
                    yield from (Further(food, said, head.food, lifted=lifted) for food in foods)

    def _is_a_flavour(self, part: Part, phrase: Phrase, head: Named, quote: Quote) -> bool:
        """Whether a pack holds one of a food: "1 tub strawberry", but not "1 tub strawberries"."""
        packed = not self._packs.isdisjoint(part.keys[: head.start])
        last = phrase.matches[-1][2] == head.end
        plain = not any(found[0] == lex.PREPARATION for found in phrase.matches)
        return packed and last and plain and quote(part, head.start, head.end).lower() == head.words

    def _held(self, phrase: Phrase, head: Named, words: list[str]) -> tuple[list[int], int]:
        """The foods and the facts that a food may hold on account of these words."""
        styled = [word for word in words if word in self._styles and not _has(head.words, word)]
        changing = [w for w in words if w in self._changes and w not in self._styles] + styled
        compound = len(phrase.foods) > 1 and self._is_compound(phrase, head)
        foods: list[int] = []
        if compound or (styled and self._is_made(head.food)):
            foods += self._family(head.food, head.words)
        facts = self._replacements(head) if head.lifted or " " in head.words else 0
        for word in (*changing, _ANOTHER_FOOD) if compound else changing:
            more_foods, more_facts = self._brought(word, head.food)
            foods += more_foods
            facts |= more_facts & ~claim_in_name(self.table, head)[0]
        return list(dict.fromkeys(foods)), facts

    def _is_compound(self, phrase: Phrase, head: Named) -> bool:
        """True of "popcorn shrimp", but not of "basil pesto" or "pork loin steak"."""
        table, row = self.table, self.table.rows[head.food]
        own = {*row.made_with, *row.made_from, *table.ancestors(head.food)}
        animal = row.sure & (ANIMAL | BIT["egg"]) and not self._is_made(head.food)
        return any(
            named.end <= head.start
            and table.lexicon.food(named.words) == named.food
            and own.isdisjoint((named.food, *table.rows[named.food].made_from))
            and head.food not in table.ancestors(named.food)
            and not self._is_among(named.food, _PACKING)
            and not (animal and table.rows[named.food].sure & ANIMAL)
            for named in phrase.foods
        )

    def _replacements(self, head: Named) -> int:
        """What a "-free" food may hold in place of what it lacks, where its row does not say."""
        table = self.table
        inside = lifts_in(table, head.words)
        if not (inside or head.lifted):
            return 0
        unlisted = head.lifted or not self._is_stand_in(head.food)
        return claim_in_name(table, head)[1] if unlisted and self._is_made(head.food) else 0

    def _apply_rules(self, word: str, food: int) -> tuple[tuple[int, ...], int]:
        """The foods and facts that the rules under [changes] give to a word beside a food."""
        table = self.table
        brought: list[str] = []
        for rule in self._changes.get(word, ()):
            kinds, _, names = rule.partition("=")
            if self._is_among(food, kinds):
                brought += split_list(names)
        # The row of "dried apricot" already says what drying brings.
        if not brought or _has(lex.phrase_key(table.language, table.names[food]), word):
            return (), 0
        foods = tuple(table.ids[name] for name in brought if name in table.ids and name not in BIT)
        return foods, mask_of(name for name in brought if name in BIT)

    def _is_made(self, food: int) -> bool:
        return self._is_among(food, _MADE)

    def _is_among(self, food: int, kinds: str) -> bool:
        """Whether a food is of a kind in a list. An empty list means any food."""
        return not kinds.strip() or is_kind(self.table, food, self._kinds(kinds))

    def _spell_out(self, kinds: str) -> frozenset[str]:
        sets = self.table.lexicon.lists["kinds"]
        return frozenset(name for kind in split_list(kinds) for name in sets.get(kind, [kind]))

    def _find_family(self, food: int, words: str) -> tuple[int, ...]:
        """The made foods that an unlisted variety of this one may be like."""
        table = self.table
        if table.groups[food]:
            return ()  # its own row doubts all that its kinds hold
        first, _, last = words.rpartition(" ")
        named = table.named_with.get(first.rpartition(" ")[2] or last, ())
        if first:  # a "curry sauce" is like the other sauces with "curry" in their names
            root = table.root(food)
            family = [other for other in named if table.root(other) == root]
        else:
            family = [other for other in named if table.names[other].endswith(f" {last}")]
        family += table.descendants(food)
        made = (other for other in family if self._is_made(other))
        # A stand-in, such as a vegetarian sausage, would be called one.
        return tuple(other for other in made if not self._is_stand_in(other))

    def _is_stand_in(self, food: int) -> bool:
        table = self.table
        return bool(lifts_in(table, lex.phrase_key(table.language, table.names[food])))


def _has(name: str, words: str) -> bool:
    return f" {words} " in f" {name} "


def _name_start(phrase: Phrase, head: Named) -> int:
    amounts = (lex.NUMBER, lex.MEASURE)
    after = [end for code, _, end, _ in phrase.matches if code in amounts and end <= head.start]
    return after[-1] if after else min(head.start, phrase.matches[0][1])


def _own_words(part: Part, phrase: Phrase) -> list[str]:
    """A phrase's words, those inside names too, less any that is denied: "not bottled"."""
    words: list[str] = []
    denied = False
    for code, start, end, entry in phrase.matches:
        if code >= 0:
            words += part.keys[start:end]
        elif not denied:
            words.append(entry)
        denied = code == lex.NEGATION
    return words


def _words_around(table: FoodTable, phrases: list[tuple[Part, Phrase]], place: int) -> list[str]:
    """The words of short phrases with no food around one: "fresh or dried pasta (Thai)"."""
    far = table.lexicon.lists["far reaching"]
    words: list[str] = []
    for step in (-1, 1):
        at = place + step
        while 0 <= at < len(phrases) and not phrases[at][1].head:
            part, phrase = phrases[at]
            # "Covered with water" and "washed and dried" tell the cook what to do.
            told = step > 0 and (
                phrase.joiner in (lex.AND, lex.ASIDE, lex.OF)
                or (at + 1 < len(phrases) and phrases[at + 1][1].joiner == lex.ASIDE)
            )
            near = step < 0 or (not told and len(phrase.matches) <= _LONGEST_REMARK)
            words += (word for word in _own_words(part, phrase) if near or word in far)
            at += step
    return words
