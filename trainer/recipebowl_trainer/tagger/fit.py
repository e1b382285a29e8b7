"""Fitting a tagger to labelled sentences, in any language and with any labels."""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from recipebowl.errors import InputError
from recipebowl.text.language import Language
from recipebowl.text.tagger import Floats, Tagger, features
from recipebowl_trainer.tagger.sentences import ANY, LABELS, Sentence

_DIMENSIONS = 64
_HIDDEN = 96
_FORBIDDEN = -1e4

_Features = list[tuple[str, ...]]
"""The features of each token of a sentence."""


class _Network(nn.Module):
    """The model that `Tagger` runs, with dropout and the CRF's loss."""

    known: Tensor

    def __init__(self, tags: Sequence[str], known: Tensor) -> None:
        super().__init__()
        self.register_buffer("known", known)
        self.project = nn.Linear(known.shape[1], _DIMENSIONS, bias=False)
        nn.init.normal_(self.project.weight, std=0.5)
        self.learned = nn.Parameter(torch.zeros(len(known), _DIMENSIONS))
        self.lstm = nn.LSTM(_DIMENSIONS, _HIDDEN, bidirectional=True, batch_first=True)
        self.output = nn.Linear(2 * _HIDDEN, len(tags))
        self.drop = nn.Dropout(0.25)
        # The extra row and column are the start and the end of the sentence.
        self.moves = nn.Parameter(torch.zeros(len(tags) + 1, len(tags) + 1))
        ends = [*tags, "O"]
        self.barred = torch.tensor([[b[0] == "I" and a[1:] != b[1:] for b in ends] for a in ends])

    def transitions(self) -> Tensor:
        return self.moves.masked_fill(self.barred, _FORBIDDEN)

    def forward(self, ids: Tensor, allowed: Tensor) -> Tensor:
        """Minus the log probability of all paths that keep to `allowed` (batch, n, T)."""
        learned = nn.functional.embedding_bag(ids.flatten(0, 1), self.learned, mode="sum")
        tokens = learned.view(*ids.shape[:2], -1) + self.project(self.known[ids[..., 0]])
        scores = self.output(self.drop(self.lstm(self.drop(tokens))[0])).log_softmax(-1)
        # The forward algorithm on probabilities, for the allowed paths and all paths at once.
        odds = scores.exp() + 1e-12
        moves = self.transitions().exp()
        inner, reach, totals = moves[:-1, :-1], moves[-1, :-1], []
        for column in torch.cat([odds * allowed + 1e-20, odds]).unbind(1):
            mass = reach * column  # (2 * batch, T)
            totals.append(mass.sum(1, keepdim=True))
            mass = mass / totals[-1]
            reach = mass @ inner
        paths = torch.cat([*totals, mass @ moves[:-1, -1:]], 1).log().sum(1)
        return paths[len(ids) :].sum() - paths[: len(ids)].sum()

    @torch.no_grad()
    def arrays(self) -> dict[str, np.ndarray]:
        """The weights as `Tagger` takes them: vectors in 8 bits, the rest in 16."""
        vectors = self.learned + self.project(self.known)
        scales = vectors.abs().amax(1).clamp(min=1e-3) / 127
        gates = torch.arange(4 * _HIDDEN).view(4, -1)[[0, 1, 3, 2]].flatten()

        def both_ways(name: str) -> Tensor:
            pair = [getattr(self.lstm, f"{name}_l0{way}")[gates] for way in ("", "_reverse")]
            return torch.stack(pair).view(2, 4 * _HIDDEN, -1).mT

        moves = self.transitions()
        halves = {
            "scales": scales,
            "input": both_ways("weight_ih"),
            "recurrent": both_ways("weight_hh"),
            "bias": both_ways("bias_ih") + both_ways("bias_hh"),
            "output": self.output.weight.T,
            "output_bias": self.output.bias,
            "transitions": moves[:-1, :-1],
            "first": moves[-1, :-1],
            "last": moves[:-1, -1],
        }
        arrays = {name: tensor.half().contiguous().numpy() for name, tensor in halves.items()}
        return arrays | {"vectors": (vectors / scales[:, None]).round().to(torch.int8).numpy()}


def fit(
    language: Language,
    sentences: Sequence[Sentence],
    vectors: Mapping[str, Floats],
    *,
    labels: Sequence[str] = LABELS,
    epochs: int = 6,
    batch_tokens: int = 1024,
    seed: int = 0,
) -> Tagger:
    """Train a tagger. `vectors` come from `word_vectors`, and may be empty."""
    sentences = [sentence for sentence in sentences if sentence.tags]
    if not sentences or epochs < 1:
        raise InputError("Training the tagger needs a labelled sentence and at least one epoch.")
    torch.manual_seed(seed)
    tags = ["O", *(f"{side}-{label}" for label in labels for side in "BI")]
    rows = [features(language, sentence.text, sentence.kind) for sentence in sentences]
    untold = features(language, "?", None)[0][-1]
    vocabulary = list(dict.fromkeys([untold, *vectors, *_common_features(rows)]))
    index = {feature: i for i, feature in enumerate(vocabulary, 1)}
    known = np.zeros((len(index) + 1, len(next(iter(vectors.values()), [0]))), np.float32)
    for word, vector in vectors.items():
        known[index[word]] = vector

    choices = {tag: i for i, tag in enumerate({tag for s in sentences for tag in s.tags})}
    masks = torch.tensor([[c == ANY or tag in c.split("|") for tag in tags] for c in choices])
    batches = _batches(_by_length(sentences, rows, choices, index), epochs, batch_tokens, seed)

    network = _Network(tags, torch.from_numpy(known))
    optimiser = torch.optim.AdamW(network.parameters(), 8e-3, weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / 30, 1 - step / len(batches))
    )
    for group, picked in tqdm(batches, "Fitting the tagger", leave=False, disable=None):
        batch = group[picked]  # (batch, n, 1 + features)
        ids = batch[..., 1:]
        ids[..., 0] *= torch.rand(ids.shape[:2]) > 0.04  # as if the word were unknown
        ids[torch.rand(len(ids)) < 0.5, :, -1] = index[untold]
        optimiser.zero_grad()
        (network(ids, masks[batch[..., 0]]) / batch_tokens).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 0.5)
        optimiser.step()
        schedule.step()
    return Tagger(language, tags, vocabulary, network.arrays())


def _common_features(rows: Sequence[_Features]) -> list[str]:
    counts = Counter(feature for row in rows for token in row for feature in token)
    # Features other than words hold a space. They must be commoner than words to earn a row.
    return [f for f, count in counts.items() if count >= (10 if " " in f else 3)]


def _by_length(
    sentences: Sequence[Sentence],
    rows: Sequence[_Features],
    choices: Mapping[str, int],
    index: Mapping[str, int],
) -> list[Tensor]:
    """The sentences of each length as (sentences, n, 1 + features), so that nothing is padded."""
    groups = defaultdict(list)
    for sentence, row in zip(sentences, rows, strict=True):
        groups[len(row)].append(
            [
                [choices[tag], *(index.get(feature, 0) for feature in token)]
                for tag, token in zip(sentence.tags, row, strict=True)
            ]
        )
    return [torch.from_numpy(np.array(group)) for group in groups.values()]


def _batches(
    groups: Sequence[Tensor], epochs: int, tokens: int, seed: int
) -> list[tuple[Tensor, Tensor]]:
    """Every epoch's batches in order, each as a group and the sentences picked from it."""
    shuffler, batches = random.Random(seed), []
    for _ in range(epochs):
        epoch = [
            (group, picked)
            for group in groups
            for picked in torch.split(torch.randperm(len(group)), max(1, tokens // group.shape[1]))
        ]
        shuffler.shuffle(epoch)
        batches += epoch
    return batches
