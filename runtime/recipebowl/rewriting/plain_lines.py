"""Writing a line without the words that keep the check from clearing it."""

from collections.abc import Iterator

from recipebowl.foods.reader import Mention
from recipebowl.rewriting.draft import CalledFor, Note, RewriteDraft
from recipebowl.rewriting.following import on_the_heat
from recipebowl.rewriting.lines import REMARK, rewrite_line
from recipebowl.rewriting.objections import wrong_dish
from recipebowl.rewriting.replacing import replace_food
from recipebowl.rewriting.stand_ins import StandIn


def plainer(draft: RewriteDraft, at: int, food: int | None) -> Iterator[RewriteDraft]:
    """Drafts whose line calls for the same food, without `food` or else without its unread words.

    The words may be a remark, an alternative or a brand. One that a step uses by itself may be an
    ingredient, so it stays, and the check goes on doubting it.
    """
    line = draft.recipe.ingredients[at]
    reading = draft.reader.read(line)
    unread = set() if food is not None else {token.word for token in draft.tokens(reading.unread)}
    uses = [use for use in draft.uses if use.line == at]
    if not uses and _can_go(draft, line, unread):
        yield draft.with_line(at, "").noted(Note(f'Left out: "{line}"'))
    if uses and not _used_in_steps(draft, unread):
        places = [m.start for m in reading.mentions if m.food == food and m != uses[0].mention]
        places += [token.start for token in draft.tokens(line) if token.word in unread]
        yield from _without_places(draft, uses, food, places)


def _can_go(draft: RewriteDraft, line: str, unread: set[str]) -> bool:
    """Whether a line that names no known food is a heading, a footnote or an unused extra."""
    reading = draft.reader.read(line)
    if reading.heading or draft.matches("footnote", line):
        return True
    extra = reading.optional or draft.matches("garnish", line)
    return extra and not draft.counts_lines and not _used_in_steps(draft, unread)


def _without_places(
    draft: RewriteDraft, uses: list[CalledFor], food: int | None, places: list[int]
) -> Iterator[RewriteDraft]:
    at, first, alone = uses[0].line, uses[0].mention, len(uses) == 1
    line, plain = draft.recipe.ingredients[at], StandIn(first.food, draft.table.names[first.food])
    if alone and food in draft.alternatives(first.food):
        yield replace_food(draft, first.food, plain)
    told = Note(f'"{line}" is written plainly, so that it can be checked.')
    short = draft.with_line(at, _without_remarks(draft, line, first.end, places)).noted(told)
    yield short
    left = short.reader.read(short.recipe.ingredients[at]).mentions
    named = any(mention.food == food != first.food and mention.sure for mention in left)
    if alone and not named and _is_the_whole_food(draft, line, first, places):
        for use in (u for u in short.uses if (u.line, u.mention.food) == (at, first.food)):
            yield short.with_line(at, rewrite_line(short, use, plain).texts[0])


def in_other_sense(draft: RewriteDraft, at: int, food: int) -> Iterator[RewriteDraft]:
    """The draft with the plain name of what a savoury dish must mean: okra, for "lady fingers"."""
    for other in draft.reader.read(draft.recipe.ingredients[at]).further:
        fits = "savoury" in draft.kind(other.food).traits - draft.kind(food).traits
        if other.reading and fits and draft.savoury:
            name = draft.table.names[other.food]
            told = Note(f"Taken to mean {name}: {draft.recipe.ingredients[at]}.")
            yield replace_food(draft, food, StandIn(other.food, name)).noted(told)


def _without_remarks(draft: RewriteDraft, line: str, name_end: int, places: list[int]) -> str:
    """The line without the brackets, and the remarks after the name, that hold these places."""
    examples = draft.knowledge.pattern("example").finditer(line, name_end)
    gone = {
        at
        for found in (*REMARK.finditer(line), *examples)
        if found.start() >= name_end or found[0].lstrip().startswith("(")
        if any(found.start() <= place < found.end() for place in places)
        for at in range(*found.span())
    }
    return (
        "".join(c for at, c in enumerate(line) if at not in gone).replace(" ,", ",").strip() or line
    )


def _is_the_whole_food(draft: RewriteDraft, line: str, mention: Mention, places: list[int]) -> bool:
    """False where the other words say what is meant: "sambhar masala", "barbecued pork butt"."""
    food, end = mention.food, mention.end
    vague = draft.table.groups[food] or draft.table.names[food] in draft.knowledge.words("vague")
    follows = any(place >= end and not line[end:place].strip() for place in places)
    raw = "raw" in draft.kind(food).traits and draft.kind(food).name != "flour"
    left_raw = raw and bool(draft.sentences) and not on_the_heat(draft, food)
    return not (vague or follows or left_raw or wrong_dish(draft, food))


def _used_in_steps(draft: RewriteDraft, words: set[str]) -> bool:
    """Whether a step names one of these words as it would a food: "add the zorbo"."""
    return any(
        word in words and before in draft.knowledge.words("before foods")
        for sentence in draft.sentences
        for before, word in zip(sentence.words, sentence.words[1:], strict=False)
    )
