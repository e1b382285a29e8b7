"""Measuring a tagger, and the parser on top of it, on text held out of training."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from recipebowl.foods.reader import FoodReader
from recipebowl.foods.table import FoodTable
from recipebowl.lines.parser import LineParser
from recipebowl.text.english import LANGUAGE
from recipebowl.text.spans import Span
from recipebowl.text.tagger import Tagger, spans_of
from recipebowl_trainer.tagger.english import FOLDS, Data, aligned, is_test
from recipebowl_trainer.tagger.fit import fit
from recipebowl_trainer.tagger.lines import LabelledLine, align, same_value, words
from recipebowl_trainer.tagger.sentences import Sentence, from_spans

_TASTESET = {"food": "ingredient", "quantity": "quantity", "unit": "unit"}


@dataclass(frozen=True, slots=True)
class LineScores:
    """The shares of lines whose every word, whose name and whose quantity are right."""

    lines: int
    whole: float
    names: float
    quantities: float

    def __str__(self) -> str:
        return (
            f"{self.lines:,} lines: whole {self.whole:.1%}, names {self.names:.1%}, "
            f"quantities {self.quantities:.1%}"
        )


def score_lines(tagger: Tagger, lines: Sequence[LabelledLine]) -> LineScores:
    """Score the parser. A line whose fields cannot be aligned to it is never wholly right."""
    parser = LineParser(tagger, FoodReader(FoodTable.builtin()))
    whole = names = quantities = 0
    for line in lines:
        parsed, labelled = parser.parse(line.text), align(line)
        tagged = from_spans(LANGUAGE, line.text, tagger.tag(line.text, "line"), "line")
        whole += labelled is not None and _word_labels(labelled) == _word_labels(tagged)
        names += words(parsed.name) == words(line.name)
        if parsed.quantity is None or not line.quantities:
            quantities += parsed.quantity is None and not line.quantities
        else:
            quantities += same_value(parsed.quantity, line.quantities[0])
    return LineScores(len(lines), *(right / len(lines) for right in (whole, names, quantities)))


def span_f1(pairs: Sequence[tuple[Sequence[Span], Sequence[Span]]]) -> dict[str, float]:
    """F1 of exact spans for each label and for "all", from (labelled, tagged) pairs."""
    right: Counter[str] = Counter()
    seen: Counter[str] = Counter()
    for labelled, tagged in pairs:
        right.update(span.label for span in set(labelled) & set(tagged))
        seen.update(span.label for span in (*labelled, *tagged))
    scores = {label: 2 * right[label] / count for label, count in seen.most_common()}
    return scores | {"all": 2 * right.total() / seen.total()}


def score_spans(tagger: Tagger, sentences: Sequence[Sentence]) -> dict[str, float]:
    """Span F1 on fully labelled sentences, in any language."""
    return span_f1([(_spans(tagger, s), tagger.tag(s.text)) for s in sentences])


def report(tagger: Tagger, data: Data) -> Iterator[str]:
    """The figures of a tagger that `train` made."""
    yield f"Random tenth, {score_lines(tagger, [x for x in data.lines if is_test(x.text)])}"
    yield f"RISeC test split: {show_scores(score_spans(tagger, data.risec['test']))}"
    pairs = []
    for line in (line for recipe in data.tasteset[::FOLDS] for line in recipe):
        labelled = [
            Span(span.text, _TASTESET[span.label], span.start, span.end)
            for span in _spans(tagger, line)
            if span.label in _TASTESET
        ]
        tagged = [span for span in tagger.tag(line.text) if span.label in _TASTESET.values()]
        pairs.append((labelled, tagged))
    yield f"TASTEset first fold, our conventions against its: {show_scores(span_f1(pairs))}"


def report_refits(data: Data) -> Iterator[str]:
    """The figures that need fresh fits: each publisher left out, and TASTEset's own labels."""
    for publisher in sorted({line.publisher for line in data.lines}):
        others = aligned([line for line in data.lines if line.publisher != publisher])
        tagger = fit(LANGUAGE, others, data.vectors, epochs=4)
        scores = score_lines(tagger, [x for x in data.lines if x.publisher == publisher])
        yield f"Without {publisher}, {scores}"
    labels = sorted({tag[2:] for r in data.tasteset for line in r for tag in line.tags} - {""})
    pairs = []
    for fold in range(FOLDS):
        lines = [line for i, r in enumerate(data.tasteset) if i % FOLDS != fold for line in r]
        tagger = fit(LANGUAGE, lines, data.vectors, labels=labels, epochs=12, batch_tokens=384)
        held_out = (line for recipe in data.tasteset[fold::FOLDS] for line in recipe)
        pairs += [(_spans(tagger, line), tagger.tag(line.text)) for line in held_out]
    yield f"TASTEset's own labels, {FOLDS} folds: {show_scores(span_f1(pairs))}"


def _spans(tagger: Tagger, sentence: Sentence) -> list[Span]:
    return spans_of(sentence.text, tagger.language.split(sentence.text), sentence.tags)


def _word_labels(sentence: Sentence) -> list[str]:
    pairs = zip(LANGUAGE.split(sentence.text), sentence.tags, strict=True)
    return [tag[2:] for token, tag in pairs if token[-1].isalnum()]


def show_scores(scores: dict[str, float]) -> str:
    """F1 figures on one line."""
    return ", ".join(f"{label} {score:.3f}" for label, score in scores.items())
