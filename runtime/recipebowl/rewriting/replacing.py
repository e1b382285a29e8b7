"""Putting one food in place of another, in the title, the lines and the steps."""

import re
from fractions import Fraction
from itertools import combinations_with_replacement

from recipebowl.foods.facts import ANIMAL
from recipebowl.pairing.allergens import allergen_note
from recipebowl.rewriting.amounts import by_weight, rough_grams, written
from recipebowl.rewriting.draft import TITLE, Note, RewriteDraft
from recipebowl.rewriting.lines import rewrite_line
from recipebowl.rewriting.naming import Namer
from recipebowl.rewriting.references import references
from recipebowl.rewriting.stand_ins import StandIn
from recipebowl.rewriting.wording import fried_first, reworded, with_oil
from recipebowl.text.data_files import split_list

_BEFORE_A_NAME = 6
_DRY_SHARE = Fraction(1, 3)
_MUCH_THE_SAME = Fraction(4, 5)


def replace_food(draft: RewriteDraft, old: int, new: StandIn) -> RewriteDraft:
    """The draft with `new` wherever it had `old`."""
    changed = {u.line: rewrite_line(draft, u, new) for u in draft.uses if u.mention.food == old}
    lines: list[str] = []
    more: list[str] = []
    for at, line in enumerate(draft.recipe.ingredients):
        first, *others = changed[at].texts if at in changed else [line]
        lines.append(first)
        (more if draft.counts_lines else lines).extend(others)
    draft = reworded(draft, old, new.food)
    namer = Namer(draft, old, new, list(changed.values()))
    texts = {place: draft.text(place) for place in draft.mentions}
    for reference in reversed(references(draft, old)):
        texts[reference.place] = namer.rewrite(texts[reference.place], reference)
    if new.food in draft.foods:
        texts = {place: namer.without_repeat(text) for place, text in texts.items()}
        lines = list(map(namer.without_repeat, lines))
    title, *steps = texts.values()
    if not changed and new.food not in draft.foods and draft.uses:
        more.append(new.name)  # only the steps named the old food
    prepared = new.swap and len(new.swap.foods) > 1 and new.swap.note and steps
    if new.swap and prepared:
        steps.insert(0, new.swap.note)
    note = _note(draft, old, new, bool(prepared)) if old != new.food else None
    draft = draft.rewritten(title, lines + more, steps).noted(note, (old, new.food))
    return fried_first(with_oil(draft, old, new.food), old, new.food)


def _note(draft: RewriteDraft, old: int, new: StandIn, prepared: bool) -> Note | None:
    """What to know of a swap. A ratio that is applied, or a step that is written, is not said."""
    advice = "" if prepared else new.swap.note if new.swap else new.caution
    if new.swap and len(new.swap.foods) == 1 and (new.swap.ratio != 1 or new.swap.unit):
        advice = advice.partition(". ")[2]
    allergens = allergen_note(draft.table, old, new.swap.foods if new.swap else (new.food,))
    text = " ".join(filter(None, (advice, _timing(draft, old, new.food))))
    if not text and not allergens:
        return None
    told = f"{new.name} for {draft.table.names[old]}: {text} {allergens}".replace("  ", " ")
    return Note(told.strip(), text and f"{new.name}: {text}")


def _timing(draft: RewriteDraft, old: int, new: int) -> str:
    was, will_be = map(draft.knowledge.minutes, (old, new))
    if not (was and will_be) or Fraction(*sorted((was, will_be))) > _MUCH_THE_SAME:
        return ""
    return draft.phrase("sooner" if will_be < was else "later", str(will_be))


def as_typed(draft: RewriteDraft, food: int, typed: str) -> RewriteDraft:
    """The draft with the version of a food that the cook typed: gluten-free, say, or dried."""
    for word in draft.knowledge.versions:
        if word in typed.lower() and word not in draft.table.names[food]:
            draft = qualify(draft, food, word, everywhere=True)
    if draft.kind(food).name != "beans" or not draft.matches("dried", typed):
        return draft
    uses = draft.uses_of(food)
    if len(uses) != 1 or draft.matches("dried", draft.recipe.ingredients[uses[0].line]):
        return draft
    grams = rough_grams(draft, food) * _DRY_SHARE
    amount = written(by_weight(draft, food, grams)) if grams else ""
    name = draft.phrase("bought dried", draft.grammar.plural(draft.table.names[food]))
    return draft.with_line(uses[0].line, draft.grammar.line(amount, name))


def qualify(draft: RewriteDraft, food: int, word: str, everywhere: bool) -> RewriteDraft:
    """The draft with a word such as "gluten-free" before a food's name.

    Of several words, the line has all, as it says what to buy. The title and the steps have only
    those that tell the food from the usual one.
    """
    lines = [_qualified_line(draft, line, food, word) for line in draft.recipe.ingredients]
    texts = {place: draft.text(place) for place in draft.mentions}
    sure = draft.table.rows[food].sure
    meat = sure & ANIMAL
    short = " ".join(each for each in word.split() if draft.ruled_out_by(each) & sure) or word
    for found in reversed(references(draft, food)) if everywhere else ():
        named = found.said == food or found.form == "name" or (meat and found.form == "source")
        labelled = found.place == TITLE and short in texts[TITLE].lower()
        if found.form != "verb" and named and not labelled:
            texts[found.place] = _with_label(
                draft, texts[found.place], found.start, found.end, short
            )
    title, *steps = texts.values()
    return draft.rewritten(title, lines, steps)


def _qualified_line(draft: RewriteDraft, line: str, food: int, word: str) -> str:
    mentions = [m for m in draft.reader.read(line).mentions if m.food == food]
    if mentions and draft.parser.parse(line).unit == "recipe":
        return line  # another recipe's result, which cannot be bought in another version
    # A brand or an example in brackets is not sold in the other version.
    outside = [m for m in mentions if line.count("(", 0, m.start) <= line.count(")", 0, m.start)]
    new = line
    for mention in reversed(outside):
        start = max([mention.start, *_unit_ends(draft, line, mention.start, mention.end)])
        new = _with_label(draft, new, start, mention.end, word)
    return _without_brand(draft, new, outside[0].start) if outside else line


def _with_label(draft: RewriteDraft, text: str, start: int, end: int, word: str) -> str:
    """The text with `word` before a name, and without the words that it makes untrue."""
    name = text[start:end]
    if word in text[max(start - len(word) - 1, 0) : end].lower():
        return text
    opens = not text[:start].strip() and (name.istitle() or name[1:].islower())
    plain = name.lower() if opens else name
    text = draft.grammar.splice(text, start, end, f"{word} {plain}")
    dropped = (draft.knowledge.dropped.get(each, "") for each in word.split())
    for untrue in split_list(",".join(dropped)):
        text = re.sub(rf"\b(?:{untrue} ({word})|({word}) {untrue})(?= )", r"\1\2", text, flags=re.I)
    return text


def _without_brand(draft: RewriteDraft, line: str, name_start: int) -> str:
    """The line without a maker's name before the food, as that maker may sell no such version."""
    tokens = [token for token in draft.tokens(line) if token.end <= name_start][-_BEFORE_A_NAME:]
    brands, key = draft.table.lexicon.lists["brands"], draft.table.language.key
    for first, last in combinations_with_replacement(range(len(tokens)), 2):
        if " ".join(key(token.word) for token in tokens[first : last + 1]) in brands:
            return line[: tokens[first].start] + line[tokens[last].end :].lstrip(" ®™")
    return line


def _unit_ends(draft: RewriteDraft, line: str, start: int, end: int) -> list[int]:
    """Where a name goes on after a unit that it covers, as in "1 can tomatoes"."""
    places = (amount.unit_at for amount in draft.parser.parse(line).amounts)
    return [place[1] + 1 for place in places if place and place[0] == start and place[1] < end]
