"""Counts what is done to each food, in a sample of tagged steps."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from recipebowl.bundle.features import PAD
from recipebowl.foods.lexicon import phrase_key
from recipebowl.foods.reader import LONGEST_LINE, FoodReader
from recipebowl.text.spans import Span
from recipebowl.text.tagger import Tagger
from recipebowl_trainer.corpus import Corpus

_RECIPES = 12_000
_FEWEST_SENTENCES, _MOST_SENTENCES = 10_000, 40_000
_ENOUGH = 200  # a sentence is passed over when each of its foods has been seen this often
_SENTENCE_END = re.compile(r"(?<=[.!?;])\s+")

_Clause = list[list[Span] | int]
"""A sentence's foods and its runs of activities, such as "peel and chop", in order."""


def sample(corpus: Corpus) -> NDArray[np.int32]:
    """The positions of the recipes whose steps to read. One with a rare food is likelier."""
    told = corpus.take(corpus.steps[:, 0] != PAD)
    rarest = np.append(told.counts, len(told))[told.foods].min(axis=1, initial=len(told))
    order = np.argsort(rarest * np.random.default_rng(0).random(len(told)), kind="stable")
    return told.position[order[:_RECIPES]]


def count_activities(
    reader: FoodReader, tagger: Tagger, steps: Iterable[str], corpus_size: int
) -> Counter[tuple[int, str]]:
    """How often each activity is done to each food. An activity goes by its commonest spelling."""
    limit = min(max(_FEWEST_SENTENCES, corpus_size // 2), _MOST_SENTENCES)
    clauses = list(islice(_clauses(reader, tagger, steps), limit))
    # English puts a verb before its object and Korean after it: the sentences show which.
    opening = sum(isinstance(clause[0], list) for clause in clauses if clause)
    closing = sum(isinstance(clause[-1], list) for clause in clauses if clause)
    written: Counter[tuple[int, str]] = Counter()
    for clause in clauses:
        governing: list[Span] = []
        for item in clause if opening >= closing else reversed(clause):
            if isinstance(item, list):
                governing = item
            else:
                written.update((item, span.text.lower()) for span in governing)
    spellings: Counter[str] = Counter()
    for (_, text), count in written.items():
        spellings[text] += count
    keys = {text: phrase_key(tagger.language, text) for text in spellings}
    commonest = {keys[text]: text for text, _ in reversed(spellings.most_common())}
    counts: Counter[tuple[int, str]] = Counter()
    for (food, text), count in written.items():
        counts[food, commonest[keys[text]]] += count
    return counts


def _clauses(reader: FoodReader, tagger: Tagger, steps: Iterable[str]) -> Iterator[_Clause]:
    seen: Counter[int] = Counter()
    for sentence in (part for step in steps for part in _SENTENCE_END.split(step)):
        mentions = reader.scan(sentence) if len(sentence) <= LONGEST_LINE else ()
        if all(seen[mention.food] >= _ENOUGH for mention in mentions):
            continue
        seen.update(mention.food for mention in mentions)
        clause: _Clause = []
        for span in tagger.tag(sentence, "step"):
            if span.label == "ingredient":
                clause += (m.food for m in mentions if span.start < m.end <= span.end)
            elif span.label == "activity":
                run = clause[-1] if clause else None
                if isinstance(run, list) and len(sentence[run[-1].end : span.start].split()) < 2:
                    run.append(span)
                else:
                    clause.append([span])
        yield clause
