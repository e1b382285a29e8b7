"""The Korean tagger's data. No one has labelled it, so labels come from fields and from rules."""

import json
import lzma
import random
import re
import zlib
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from recipebowl.errors import InputError
from recipebowl.foods import lexicon as lex
from recipebowl.foods.reader import FoodReader, Mention
from recipebowl.foods.table import FoodTable
from recipebowl.formats import read_recipes
from recipebowl.recipe import Recipe
from recipebowl.text.korean import LANGUAGE, PARTICLES, agree, splice, verb_of
from recipebowl.text.language import offsets
from recipebowl.text.numbers import DASHES, get_numbers
from recipebowl.text.spans import Span
from recipebowl.text.tagger import Floats, Tagger
from recipebowl.text.units import get_units
from recipebowl_trainer.tagger.evaluate import score_spans, show_scores
from recipebowl_trainer.tagger.fit import fit
from recipebowl_trainer.tagger.sentences import Sentence, from_spans
from recipebowl_trainer.tagger.vectors import word_vectors

_VARIED_STEPS = 1500
_WORDS = 2500
_AFTER_NAME = re.compile(
    r"[\d½⅓⅔¼¾(]|약간|적당|적량|소량|조금|(?<= )[한두세반] ?(?=[가-힣]{1,3}$)|$"
)
_THEN = frozenset(("뒤", "후", "다음"))
_FINITE = re.compile("[가-힣]+(?:다|세요|다가)")


@dataclass(frozen=True, slots=True)
class Data:
    """Sentences to fit, two held-out sets, and word vectors."""

    train: list[Sentence]
    fields: list[Sentence]
    steps: list[Sentence]
    vectors: dict[str, Floats]


def read_data(folder: Path) -> Data:
    """Read a folder that holds `korean/`. A tenth of the recipes, by title, is held out."""
    path = folder / "korean" / "okdab-ingredients.json.xz"
    rows = _field_rows(path)
    recipes = [recipe for recipe in read_recipes([path.parent]) if isinstance(recipe, Recipe)]
    reader = FoodReader(FoodTable.builtin("ko").with_learned(_unknown_names(recipes)))

    def fields(held_out: bool) -> list[Sentence]:
        kept = (row for row in rows if _is_test(row["recipe"]) == held_out)
        pairs = dict.fromkeys((row["name"].strip(), row["amount"].strip()) for row in kept)
        return [label_line(f"{name} {amount}", len(name)) for name, amount in pairs]

    fitted = [recipe for recipe in recipes if not _is_test(recipe.title)]
    unfielded = (recipe for recipe in fitted if not recipe.id.startswith("okdab:"))
    lines = dict.fromkeys(line for r in unfielded for line in r.ingredients if line[-1] != ":")
    steps = [step for recipe in fitted for step in recipe.steps]
    train = fields(held_out=False)
    varied = _with_amounts(reader, steps, [sentence.text for sentence in train])
    train += (label_line(line, len(_AFTER_NAME.split(line)[0])) for line in lines)
    train += (label_step(reader, step) for step in (*steps, *varied))
    return Data(
        train,
        fields(held_out=True),
        [label_step(reader, step) for r in recipes if _is_test(r.title) for step in r.steps],
        word_vectors(LANGUAGE, [*lines, *steps], words=_WORDS, size=48),
    )


def _field_rows(path: Path) -> list[dict[str, str]]:
    """The ingredients that have their name and their amount in separate fields."""
    if not path.exists():
        raise InputError(f"{path} is missing. docs/korean.md says what DATA must hold.")
    rows = json.loads(lzma.decompress(path.read_bytes()))
    return [row for row in rows if isinstance(row["amount"], str) and "[" not in row["name"]]


def train(data: Data, epochs: int) -> Tagger:
    """Fit to all but the held-out recipes."""
    return fit(LANGUAGE, data.train, data.vectors, epochs=epochs)


def report(tagger: Tagger, data: Data) -> Iterator[str]:
    """Span F1 against the held-out recipes' labels."""
    for name, held_out in (("ingredient fields", data.fields), ("rule-labelled steps", data.steps)):
        yield f"{len(held_out):,} {name}: {show_scores(score_spans(tagger, held_out))}"


def label_line(line: str, name_end: int) -> Sentence:
    """Label an ingredient line whose name, with any preparation, is `line[:name_end]`."""
    tokens = LANGUAGE.split(line)
    starts = offsets(line, tokens)
    words = [i for i, token in enumerate(tokens) if token.isalnum() or " " in token]
    spans = [_span(line, tokens, i, i + 1, "comment") for i in words if tokens[i] not in PARTICLES]
    named = [i for i in words if starts[i] < name_end and not _is_remark(tokens[i])]
    if named:
        spans.append(_span(line, tokens, named[0], named[-1] + 1, "ingredient"))
        joints = (i for i in range(named[0], named[-1]) if tokens[i] in ("또는", "혹은"))
        spans += (_span(line, tokens, i, i + 1, "comment") for i in joints)
    spans += (span for span in _amounts(line, tokens, bare=True) if span.start >= name_end)
    return from_spans(LANGUAGE, line, spans, "line")


def label_step(reader: FoodReader, step: str) -> Sentence:
    """Label a step by rules: known foods and tools, amounts, and verbs by their endings."""
    tokens = LANGUAGE.split(step)
    spans = []
    for i, token in enumerate(tokens):
        if reader.table.lexicon.index.get(LANGUAGE.key(token)) == lex.EQUIPMENT:
            spans.append(_span(step, tokens, i, i + 1, "tool"))
        elif (verb_of(token) and tokens[i + 1 : i + 2] not in (["을"], ["이"])) or (
            _FINITE.fullmatch(token)
            and token not in ("한다", "준다", "보다", "된다", "좋다", "있다")
        ):
            then = not _THEN.isdisjoint(tokens[i + 1 : i + 2])
            label = "comment" if _describes(token) and not then else "activity"
            spans.append(_span(step, tokens, i, i + 1, label))
    starts = offsets(step, tokens)
    for mention in reader.scan(step):
        if mention.sure:
            spans.append(_whole_name(step, tokens, starts, mention))
    return from_spans(LANGUAGE, step, [*spans, *_amounts(step, tokens, bare=False)], "step")


def _is_test(title: str) -> bool:
    return zlib.crc32(title.strip().encode()) % 10 == 0


def _unknown_names(recipes: Sequence[Recipe]) -> list[str]:
    """What ingredient lists name and the food table lacks. One syllable is too easily misread."""
    reader = FoodReader(FoodTable.builtin("ko"))
    lines = (line for r in recipes if not _is_test(r.title) for line in r.ingredients)
    return sorted({name for line in lines if len(name := reader.read(line).name) > 1})


def _whole_name(step: str, tokens: list[str], starts: list[int], mention: Mention) -> Span:
    """A food with the words that are written onto it: 저염간장, and not just 간장."""

    def is_part(i: int, joint: int) -> bool:
        glued = 0 < joint < len(tokens) and step[starts[joint] - 1 : starts[joint] + 1].isalpha()
        return glued and tokens[i] not in PARTICLES and not _is_remark(tokens[i])

    first, after = starts.index(mention.start), bisect_left(starts, mention.end)
    while is_part(first - 1, first):
        first -= 1
    while is_part(after, after):
        after += 1
    return _span(step, tokens, first, after, "ingredient")


def _is_remark(token: str) -> bool:
    return token in ("것", "각", "약", "송송", "곱게", "잘게") or verb_of(token) is not None


def _describes(verb: str) -> bool:
    """Whether a verb's form says what a noun is like, or when, rather than what to do."""
    closed = agree(verb, "를") == "을"  # 다진, 끓는, 넣을 and 익도록 all end in a consonant
    return closed or verb.endswith(("면", "게", "기"))


def _amounts(text: str, tokens: list[str], *, bare: bool) -> Iterator[Span]:
    """Quantities with their units, and times and sizes as comments. `bare` needs no unit."""
    numbers, units, at = get_numbers(LANGUAGE), get_units(LANGUAGE), 0
    while at < len(tokens):
        if not (number := numbers.match(tokens, at)):
            at += 1
            continue
        end = number.end
        if not DASHES.isdisjoint(tokens[end : end + 1]) and (
            high := numbers.match(tokens, end + 1)
        ):
            end = high.end
        unit = units.match(tokens, end)
        if numbers.has_role(tokens, end, "other") or (unit and unit[0].kind == "length"):
            yield _span(text, tokens, at, end + 1, "comment")
        elif unit:
            yield _span(text, tokens, at, end, "quantity")
            yield _span(text, tokens, end, unit[1], "unit")
        elif bare and not numbers.has_role(tokens, end, "times"):
            yield _span(text, tokens, at, end, "quantity")
        at = end


def _span(text: str, tokens: list[str], first: int, after: int, label: str) -> Span:
    starts = offsets(text, tokens[:after])
    start, end = starts[first], starts[-1] + len(tokens[after - 1])
    return Span(text[start:end], label, start, end)


def _with_amounts(reader: FoodReader, steps: list[str], lines: list[str]) -> Iterator[str]:
    """Steps in which one food gives way to a whole ingredient line, as few steps hold amounts."""
    chooser = random.Random(0)
    for step in chooser.choices(steps, k=_VARIED_STEPS):
        if mentions := reader.scan(step):
            food = chooser.choice(mentions)
            yield splice(step, food.start, food.end, chooser.choice(lines))
