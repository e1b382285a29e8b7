"""New wordings for a title or a heading that names something avoided."""

from collections.abc import Iterator

from recipebowl.foods.reader import Mention
from recipebowl.rewriting.draft import RewriteDraft

_TITLE_FOODS = 3


def wordings(draft: RewriteDraft, text: str, mention: Mention, labels: list[str]) -> Iterator[str]:
    """Ways to word `text` without what `mention` says, best first. `labels` are such as "vegan"."""
    renamed = text
    for pattern, wording in draft.knowledge.rules("dish names"):
        found = pattern.search(text)
        if found and found.start() < mention.end and mention.start < found.end():
            renamed = _spliced(draft, text, found.start(), found.end(), found.expand(wording))
    if flavour := new_flavour(draft, mention.food):
        yield _spliced(draft, text, mention.start, mention.end, flavour)
    gone = any(_is_part(draft, mention.food, old) for old, _ in draft.swapped)
    plain = not draft.table.rows[mention.food].made_with and not draft.table.groups[mention.food]
    if gone and plain and not draft.knowledge.is_in(mention.food, "dish words"):
        yield from _without(draft, text, mention)
    said = text.lower().startswith(tuple(labels))
    base = renamed if draft.matches("names meat", text) else text
    yield from (_labelled(draft, base, mention.start, label) for label in labels if not said)
    yield renamed
    head = text[mention.start : mention.end].rpartition(" ")[0]
    if head:  # "frosting", for "cream cheese frosting"
        yield text[: mention.start] + text[mention.start + len(head) :].lstrip()
    yield from _without(draft, text, mention)
    for part in draft.knowledge.pattern("title part").finditer(text, 1, mention.start):
        yield text[: part.start()].rstrip(" ,")


def _spliced(draft: RewriteDraft, text: str, start: int, end: int, name: str) -> str:
    return draft.grammar.splice(text, start, end, name.title() if text.istitle() else name)


def _is_part(draft: RewriteDraft, part: int, food: int) -> bool:
    row = draft.table.rows[food]
    return part in (food, *row.made_with, *draft.table.ancestors(food))


def new_flavour(draft: RewriteDraft, said: int) -> str:
    """What to say for "peanut" once the peanut butter has become sunflower seed butter."""
    knowledge = draft.knowledge
    for old, new in draft.swapped:
        flavour = knowledge.kind(new).name in knowledge.words("flavours")
        meat = knowledge.is_flesh(old) and draft.table.groups[said] and knowledge.is_flesh(said)
        if meat or (flavour and _is_part(draft, said, old)):
            name = knowledge.short(draft.table.names[new])
            return knowledge.pattern("product").sub("", name)
    return ""


def _labelled(draft: RewriteDraft, text: str, at: int, label: str) -> str:
    """The text with a label before the part that holds this place: "Tofu with Vegan Pesto"."""
    openings = draft.knowledge.pattern("title part").finditer(text, 0, at)
    start = max((found.end() for found in openings), default=0)
    if text[start:].lower().startswith(label):
        return text
    if text[start:][:1].isupper():
        titled = text[start:].istitle() or text[start:].split()[-1][0].isupper()
        label = label.upper() if text.isupper() else label.title() if titled else label.capitalize()
    return f"{text[:start]}{label} {text[start:]}"


def _without(draft: RewriteDraft, text: str, mention: Mention) -> Iterator[str]:
    """The text without the name and the word that tied it in, if it still names a dish."""
    pattern = draft.knowledge.pattern
    before, after = text[: mention.start], text[mention.end :]
    if tie := pattern("tie after").match(after):
        after = after[tie.end() :]
    elif not after.strip(" )")[:1].isalpha():
        before = pattern("tie before").sub("", before)
        if before == text[: mention.start]:
            return  # it was the dish itself
    rest = " ".join(f"{before} {after}".replace("( ", "(").replace("()", "").split())
    if any(map(str.isalpha, rest)):
        yield rest[0].upper() + rest[1:]


def without_a_word(draft: RewriteDraft, text: str) -> Iterator[str]:
    """The text without each word in turn, for a doubt that no food's name explains."""
    words = text.split()
    for at in reversed(range(len(words) if words[1:] else 0)):
        rest = " ".join(words[:at] + words[at + 1 :])
        yield draft.knowledge.pattern("tie before").sub("", f"{rest} ").strip()


def from_foods(draft: RewriteDraft, allowed: list[int]) -> Iterator[str]:
    """Titles made of the recipe's main foods, the longest first."""

    def slightness(food: int) -> tuple[bool, bool]:
        traits = draft.kind(food).traits
        return bool(draft.table.staples[food]) or "strong" in traits, "solid" not in traits

    foods = sorted(allowed, key=slightness)[:_TITLE_FOODS]
    names = [draft.knowledge.short(draft.table.names[food]).title() for food in foods]
    for count in range(len(names), -1, -1):
        yield ", ".join(names[:count])
