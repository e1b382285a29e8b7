"""Writing a line without the words that keep the check from clearing it."""

from collections.abc import Iterator

from recipebowl.foods.reader import Mention
from recipebowl.rewriting.draft import Draft, Note
from recipebowl.rewriting.following import on_the_heat
from recipebowl.rewriting.lines import REMARK, rewrite_line
from recipebowl.rewriting.objections import wrong_dish
from recipebowl.rewriting.replacing import replace_food
from recipebowl.rewriting.stand_ins import StandIn


def plainer(draft: Draft, at: int, food: int | None) -> Iterator[Draft]:
    """Drafts whose line calls for the same food, without `food` or else without its unread words.

    The words may be a remark, an alternative or a brand. One that a step uses by itself may be an
    ingredient, so it stays, and the check goes on doubting it.
    """
    line = draft.recipe.ingredients[at]
    reading = draft.reader.read(line)
    unread = set() if food is not None else {token.word for token in draft.tokens(reading.unread)}
    if not reading.heading and _used_in_steps(draft, unread):
        return
    uses = [use for use in draft.uses if use.line == at]
    if not uses:
        extra = reading.optional or draft.matches("garnish", line)
        if reading.heading or draft.matches("footnote", line) or (extra and not draft.counts_lines):
            yield draft.with_line(at, "").noted(Note(f'Left out: "{line}"'))
        return
    places = [m.start for m in reading.mentions if m.food == food and m != uses[0].mention]
    places += [token.start for token in draft.tokens(line) if token.word in unread]
    first = uses[0].mention
    if len(uses) == 1 and food in draft.alternatives(first.food):
        yield replace_food(draft, first.food, StandIn(first.food, draft.table.names[first.food]))
    short = _without_remarks(line, first.end, places)
    told = f'"{line}" is written plainly, so that it can be checked.'
    yield draft.with_line(at, short).noted(Note(told))
    named = any(m.food == food != first.food and m.sure for m in draft.reader.read(short).mentions)
    if len(uses) == 1 and not named and _is_the_whole_food(draft, line, first, places):
        draft = draft.with_line(at, short)
        for use in (use for use in draft.uses if use.line == at and use.mention.food == first.food):
            plain = rewrite_line(draft, use, StandIn(first.food, draft.table.names[first.food]))
            yield draft.with_line(at, plain.texts[0]).noted(Note(told))


def in_other_sense(draft: Draft, at: int, food: int) -> Iterator[Draft]:
    """The draft with the plain name of what a savoury dish must mean: okra, for "lady fingers"."""
    for other in draft.reader.read(draft.recipe.ingredients[at]).further:
        fits = "savoury" in draft.kind(other.food).traits - draft.kind(food).traits
        if other.reading and fits and draft.savoury:
            name = draft.table.names[other.food]
            told = Note(f"Taken to mean {name}: {draft.recipe.ingredients[at]}.")
            yield replace_food(draft, food, StandIn(other.food, name)).noted(told)


def _without_remarks(line: str, name_end: int, places: list[int]) -> str:
    """The line without the brackets, and the remarks after the name, that hold these places."""
    kept = (
        found[0]
        for found in REMARK.finditer(line)
        if not any(found.start() <= place < found.end() for place in places)
        or (found.start() < name_end and not found[0].lstrip().startswith("("))
    )
    return "".join(kept).replace(" ,", ",").strip()


def _is_the_whole_food(draft: Draft, line: str, mention: Mention, places: list[int]) -> bool:
    """False where the other words say what is meant: "sambhar masala", "barbecued pork butt"."""
    food, end = mention.food, mention.end
    vague = draft.table.groups[food] or draft.table.names[food] in draft.knowledge.words("vague")
    follows = any(place >= end and not line[end:place].strip() for place in places)
    raw = "raw" in draft.kind(food).traits and draft.kind(food).name != "flour"
    left_raw = raw and bool(draft.sentences) and not on_the_heat(draft, food)
    return not (vague or follows or left_raw or wrong_dish(draft, food))


def _used_in_steps(draft: Draft, words: set[str]) -> bool:
    """Whether a step names one of these words as it would a food: "add the zorbo"."""
    return any(
        word in words and before in draft.knowledge.words("before foods")
        for sentence in draft.sentences
        for before, word in zip(sentence.words, sentence.words[1:], strict=False)
    )
