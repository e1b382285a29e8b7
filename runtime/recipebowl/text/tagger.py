"""A linear-chain CRF that labels the words of ingredient lines and steps.

Each token is the sum of its features' vectors. A bidirectional LSTM turns those into a score for
each BIO tag, and Viterbi finds the best path through the scores and the learned transitions.
"""

import re
import zlib
from collections.abc import Mapping, Sequence
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Literal, Self

import msgpack
import numpy as np
from numpy.typing import NDArray

from recipebowl.errors import BundleError, InputError
from recipebowl.text.language import Language, get_language, offsets
from recipebowl.text.spans import Span

FORMAT = 1
MAX_TEXT = 50_000
"""The most characters that one call tags."""

Kind = Literal["line", "step"]
Floats = NDArray[np.float32]
_LINE = re.compile(r"[^\r\n]+")


def check_text(text: str, limit: int, what: str) -> None:
    """Refuse anything but a string of at most `limit` characters."""
    if not isinstance(text, str):
        raise InputError(f"{what} must be a string, not {type(text).__name__}.")
    if len(text) > limit:
        raise InputError(
            f"{what} has {len(text):,} characters and the limit is {limit:,}. Split it up."
        )


def word_feature(language: Language, token: str) -> str:
    """The feature that stands for the word itself. Long numbers share theirs."""
    key = language.key(token)
    return re.sub(r"\d", "0", key) if len(key) > 1 and key[-1].isdigit() else key


@lru_cache(maxsize=1 << 15)
def token_features(language: Language, token: str) -> tuple[str, ...]:
    """A token's word, ending, beginning and shape."""
    classes = (
        "0" if c.isnumeric() else "X" if c.isupper() else "x" if c.isalpha() else "." for c in token
    )
    shape = re.sub(r"(.)\1+", r"\1\1", "".join(classes))[:4]
    # Outside ASCII one character can be a whole syllable, so the ends are shorter there.
    lower = token.lower()
    size = 3 if lower.isascii() else 1
    return word_feature(language, token), f"> {lower[-size:]}", f"< {lower[:size]}", f"= {shape}"


def features(language: Language, text: str, kind: Kind | None) -> list[tuple[str, ...]]:
    """The features of each token of `text`. Training and tagging both call this."""
    tokens = language.split(text)
    rows, end = [], -1
    for token, start in zip(tokens, offsets(text, tokens), strict=True):
        rows.append((*token_features(language, token), f"_ {start == end}", f"? {kind}"))
        end = start + len(token)
    return rows


def spans_of(text: str, tokens: list[str], tags: Sequence[str], shift: int = 0) -> list[Span]:
    """Join BIO tags into spans, whose offsets are moved on by `shift`."""
    found: list[tuple[str, int, int]] = []
    for token, start, tag in zip(tokens, offsets(text, tokens), tags, strict=True):
        if tag[0] == "I":
            found[-1] = (*found[-1][:2], start + len(token))
        elif tag[0] == "B":
            found.append((tag[2:], start, start + len(token)))
    return [Span(text[a:b], label, a + shift, b + shift) for label, a, b in found]


class Tagger:
    """Labels text as activity, ingredient, quantity, unit, tool and comment."""

    def __init__(
        self,
        language: Language,
        tags: Sequence[str],
        vocabulary: Sequence[str],
        arrays: Mapping[str, NDArray[np.generic]],
    ) -> None:
        """Take weights. With F features, D dimensions, H hidden units and T tags, `arrays` holds:

        `vectors` (F + 1, D) and their row `scales`, row 0 being for unknown features; `input`
        (2, D, 4H), `recurrent` (2, H, 4H) and `bias` (2, 1, 4H), forwards then backwards, with
        the gates in the order input, forget, output, cell; `output` (2H, T) and `output_bias`;
        and the CRF's `transitions` (from, to), `first` and `last`.
        """
        self.language = language
        self._tags = tuple(tags)
        self._rows = {feature: row for row, feature in enumerate(vocabulary, 1)}
        self._stored = dict(arrays)
        self._weights = {name: array.astype(np.float32) for name, array in arrays.items()}
        self._weights["vectors"] *= self._weights["scales"][:, None]

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Read a tagger file."""
        try:
            file = msgpack.unpackb(Path(path).read_bytes())
            if file["format"] != FORMAT:
                message = f"The tagger {path} is from another release. Upgrade RecipeBowl."
                raise BundleError(message, Path(path))
            if zlib.crc32(file["model"]) != file["crc32"]:
                raise ValueError("wrong checksum")
            model = msgpack.unpackb(file["model"])
            arrays = {
                name: np.frombuffer(data, dtype).reshape(shape)
                for name, (dtype, shape, data) in model["arrays"].items()
            }
            return cls(get_language(model["language"]), model["tags"], model["vocabulary"], arrays)
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise BundleError(
                f"The tagger {path} is missing or damaged ({error}). "
                "Reinstall RecipeBowl, or export the bundle again.",
                Path(path),
            ) from error

    def save(self, path: str | PathLike[str]) -> None:
        """Write the file that `load` reads."""
        arrays = {name: (a.dtype.str, a.shape, a.tobytes()) for name, a in self._stored.items()}
        model = msgpack.packb(
            {
                "language": self.language.code,
                "tags": self._tags,
                "vocabulary": list(self._rows),
                "arrays": arrays,
            }
        )
        file = {"format": FORMAT, "crc32": zlib.crc32(model), "model": model}
        Path(path).write_bytes(msgpack.packb(file))

    def tag(self, text: str, kind: Kind | None = None) -> tuple[Span, ...]:
        """The spans of `text`, in order. `kind` says that it is a "line" or a "step", if known."""
        check_text(text, MAX_TEXT, "The text to tag")
        if kind not in ("line", "step", None):
            raise InputError(f"The kind {kind!r} is not known. Use 'line', 'step' or None.")
        spans: list[Span] = []
        for line in _LINE.finditer(text):
            if rows := features(self.language, line[0], kind):
                tags = self._best_path(self._emissions(rows))
                spans += spans_of(line[0], self.language.split(line[0]), tags, line.start())
        return tuple(spans)

    def _emissions(self, rows: list[tuple[str, ...]]) -> Floats:
        weights = self._weights
        ids = [[self._rows.get(feature, 0) for feature in row] for row in rows]
        tokens = weights["vectors"][ids].sum(axis=1)  # (n, D)
        inputs = np.stack([tokens, tokens[::-1]]) @ weights["input"] + weights["bias"]  # (2, n, 4H)
        recurrent = weights["recurrent"]
        size = recurrent.shape[1]
        states = np.empty((2, len(rows), size), np.float32)
        hidden = cell = np.zeros((2, 1, size), np.float32)
        for i in range(len(rows)):
            gates = hidden @ recurrent + inputs[:, i : i + 1]
            opened = np.tanh(gates[..., : 3 * size] * 0.5) * 0.5 + 0.5  # a sigmoid with no overflow
            cell = opened[..., size : 2 * size] * cell
            cell += opened[..., :size] * np.tanh(gates[..., 3 * size :])
            hidden = states[:, i : i + 1] = opened[..., 2 * size :] * np.tanh(cell)
        both = np.concatenate([states[0], states[1, ::-1]], axis=1)  # (n, 2H)
        scores: Floats = both @ weights["output"] + weights["output_bias"]
        return scores

    def _best_path(self, emissions: Floats) -> list[str]:
        transitions = self._weights["transitions"]
        best = [self._weights["first"] + emissions[0]]
        for row in emissions[1:]:
            best.append((best[-1][:, None] + transitions).max(axis=0) + row)
        path = [(best.pop() + self._weights["last"]).argmax()]
        while best:
            path.append((best.pop() + transitions[:, path[-1]]).argmax())
        return [self._tags[tag] for tag in reversed(path)]
