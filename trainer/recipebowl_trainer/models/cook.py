"""The default model: made for a cook's bowl of any size, with few tags or none."""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from recipebowl.bundle.features import PAD
from recipebowl_trainer.models.base import Batch, BowlModel, multi_hot
from recipebowl_trainer.models.parallel import gathered, in_batch_loss, mean_count
from recipebowl_trainer.models.set_transformer import MASKED

RECIPE_WIDTH = 64
_SIZES = 24
_HEADS = 4
_TITLE_WORDS = 2000  # the commonest words, which a side task learns to predict
_TILT = 0.35  # foods are hidden in proportion to count ** -_TILT, so rare ones get more practice
_NEARLY_WHOLE = 0.6  # the share of bowls that lack just one food of their recipe
_RECIPE_SHARPNESS = 12.0
_RECIPE_WEIGHT = 0.15
_TITLE_WEIGHT = 0.3
_PARENT_SHARE = 0.5
_DEEPEST_FAMILY = 16


@dataclass(frozen=True)
class Shape:
    """The size of the network."""

    width: int
    hidden: int
    query: int
    dropout: float
    blocks: int = 2


EDGE = Shape(width=320, hidden=384, query=160, dropout=0.1)
WIDE = Shape(width=320, hidden=448, query=224, dropout=0.12)
LONG = Shape(width=320, hidden=384, query=320, dropout=0.1)
"""A wider query gains most for what it costs a suggestion."""
LONG_WIDE = Shape(width=512, hidden=768, query=384, dropout=0.17)
NARROW = Shape(width=128, hidden=192, query=96, dropout=0.25)
"""For a small corpus, which a larger network would memorise."""
SIZES = {"small": NARROW, "medium": EDGE, "large": WIDE}


def shape_of(weights: dict[str, Tensor], dropout: float) -> Shape:
    """The size of the network that some weights are from."""
    hidden, width = weights["blocks.0.gate.weight"].shape
    blocks = sum(name.endswith(".gate.weight") for name in weights)
    return Shape(width, hidden, weights["targets"].shape[1], dropout, blocks)


def _shuffled(ids: Tensor, weights: Tensor | float = 1.0) -> Tensor:
    """Each row in random order, PAD last. The last id is drawn in proportion to its weight."""
    keys = weights / -torch.rand(ids.shape, device=ids.device).clamp(min=1e-9).log()
    return ids.gather(1, keys.masked_fill(ids == PAD, torch.inf).argsort(1))


def _first(ids: Tensor, counts: Tensor) -> Tensor:
    """Keep the first `counts` [B, 1] ids of each row."""
    return ids.masked_fill(torch.arange(ids.shape[1], device=ids.device) >= counts, PAD)


@torch.no_grad()
def _rule_out(logits: Tensor, bowls: Tensor) -> None:
    """A food in the bowl is never the answer, and gets no gradient."""
    logits.scatter_add_(1, bowls.clamp(min=0), (bowls != PAD).to(logits.dtype) * MASKED)


def _dropout(x: Tensor, rate: float, training: bool) -> Tensor:
    # On a CPU this is several times faster than F.dropout's Bernoulli sampler.
    return x * (torch.rand_like(x).ge_(rate).div_(1 - rate)) if training else x


class GatedBlock(nn.Module):
    """A residual block whose product of two projections models pairs of foods directly."""

    def __init__(self, width: int, hidden: int, dropout: float) -> None:
        super().__init__()
        self.dropout = dropout
        self.norm = nn.LayerNorm(width)
        self.gate, self.up = nn.Linear(width, hidden), nn.Linear(width, hidden)
        self.down = nn.Linear(hidden, width)

    def forward(self, x: Tensor) -> Tensor:
        h = self.norm(x)
        h = _dropout(F.silu(self.gate(h)) * self.up(h), self.dropout, self.training)
        out: Tensor = x + self.down(h)
        return out


class CookModel(BowlModel):
    """Summed and attended food vectors, gated residual blocks and a softmax over every food."""

    parents: Tensor
    weights: Tensor
    trust: Tensor
    """The share of a teacher's probability for each food that goes into the target. The hidden
    foods make up the rest."""

    def __init__(self, counts: Tensor, parents: Tensor, tags: int, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.teacher: Callable[[Tensor, Tensor], Tensor] | None = None
        """Another model's logits for bowls and tags, to learn from beside the recipes."""
        self.register_buffer("trust", torch.full(counts.shape, 0.5), persistent=False)
        self.title_weight = _TITLE_WEIGHT
        foods, width = len(counts), shape.width
        weights = (counts + 0.0005 * counts.max() + 1) ** -_TILT
        self.register_buffer("weights", weights * counts.sum() / (weights * counts).sum())
        self.register_buffer("parents", parents)
        self.inputs = nn.Parameter(torch.zeros(foods, width))
        self.targets = nn.Parameter(torch.zeros(foods, shape.query))
        self.bias = nn.Parameter(((counts + 0.01) / counts.sum()).log())
        self.sizes = nn.Parameter(torch.zeros(_SIZES, width))
        self.tags = nn.Parameter(torch.randn(tags, width) * 0.02)
        self.blocks = nn.Sequential(
            *(GatedBlock(width, shape.hidden, shape.dropout) for _ in range(shape.blocks))
        )
        self.norm = nn.LayerNorm(width)
        self.food_decoder = nn.Linear(width, shape.query)
        self.recipe_decoder = nn.Sequential(
            nn.Linear(width, 128), nn.GELU(), nn.Linear(128, RECIPE_WIDTH)
        )
        self.title_decoder = nn.Sequential(nn.Linear(width, 64), nn.Linear(64, _TITLE_WORDS))
        self.ask = nn.Linear(width, width)

    @torch.no_grad()
    def start_from(self, vectors: Tensor) -> None:
        self.inputs.copy_(vectors * self.shape.width**0.5 * 0.3)
        self.targets.copy_(vectors[:, : self.shape.query] * 0.5)

    def _with_family(self, table: Tensor) -> Tensor:
        """Add a share of each food's parent, so that rare foods share what is learned."""
        shares = _PARENT_SHARE * (self.parents != PAD)[:, None]
        return torch.addcmul(table, table.index_select(0, self.parents.clamp(min=0)), shares)

    def _without_family(self, whole: Tensor) -> Tensor:
        """The inverse of `_with_family`. Each pass settles one more generation."""
        table, shares = whole, _PARENT_SHARE * (self.parents != PAD)[:, None]
        for _ in range(_DEEPEST_FAMILY):
            table = whole - table[self.parents] * shares
        return table

    def whole_weights(self) -> dict[str, Tensor]:
        """What predictions depend on, free of the food tree: as a bundle holds it."""
        own = {n: w.detach() for n, w in self.named_parameters() if not n.startswith("title_")}
        return own | {name: self._with_family(own[name]) for name in ("inputs", "targets")}

    def load_whole_weights(self, weights: dict[str, Tensor]) -> None:
        """The inverse of `whole_weights`."""
        tables = {name: self._without_family(weights[name]) for name in ("inputs", "targets")}
        self.load_state_dict(self.state_dict() | weights | tables)

    def food_table(self) -> Tensor:
        return self._with_family(self.inputs)

    def _attend(self, vectors: Tensor, mask: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Each bowl's size [B, 1], its sum [B, D], and its attention [B, N, heads, 1]."""
        size, present = mask.sum(1, keepdim=True), mask[..., None, None]
        summed = (mask[:, None] @ vectors)[:, 0] / size.clamp(min=1).sqrt()
        # The sum asks which foods matter most in this bowl.
        products = torch.unflatten(self.ask(summed)[:, None] * vectors, 2, (_HEADS, -1))
        scores = products.sum(3, keepdim=True) * 0.2 + (1 - present) * MASKED
        return size, summed, scores.softmax(1) * present

    def attention(self, vectors: Tensor, mask: Tensor) -> Tensor:
        return self._attend(vectors, mask)[2].mean((2, 3))

    def pool(self, vectors: Tensor, mask: Tensor) -> Tensor:
        size, summed, attention = self._attend(vectors, mask)
        attended = (attention * torch.unflatten(vectors, 2, (_HEADS, -1))).sum(1).flatten(1)
        return summed + attended + F.embedding(size[:, 0].long().clamp(max=_SIZES - 1), self.sizes)

    def context(self, pooled: Tensor, tags: Tensor) -> Tensor:
        x = pooled + tags @ self.tags * tags.sum(1, keepdim=True).clamp(min=1) ** -0.25
        context: Tensor = self.norm(self.blocks(_dropout(x, self.shape.dropout, self.training)))
        return context

    def food_query(self, context: Tensor) -> Tensor:
        query: Tensor = self.food_decoder(context)
        return query

    def food_targets(self) -> tuple[Tensor, Tensor]:
        return self._with_family(self.targets), self.bias

    def recipe_query(self, context: Tensor) -> Tensor:
        return F.normalize(self.recipe_decoder(context), dim=1)

    def _draw_bowls(self, foods: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Split recipes into bowls [B, N], hidden foods [B, N] and each hidden food's weight."""
        size = (foods != PAD).sum(1, keepdim=True)
        chance = torch.rand(2, *size.shape, device=foods.device)
        nearly_whole = chance[0] < _NEARLY_WHOLE
        foods = _shuffled(foods, torch.where(nearly_whole, self.weights[foods], 1.0))
        # Part bowls lean small, as a cook's do. A few are empty, so that tags alone can be asked.
        kept = torch.where(nearly_whole, size - 1, (chance[1] ** 1.5 * (size - 1) + 0.995).long())
        bowls = _first(foods, kept)
        hidden = foods.masked_fill(bowls != PAD, PAD)
        weights = self.weights[foods] * (hidden != PAD)
        # A lone hidden food was drawn by its weight; several were drawn evenly, so they carry it.
        return bowls, hidden, torch.where(nearly_whole, weights > 0, weights / (size - kept))

    def _draw_tags(self, tags: Tensor) -> Tensor:
        """No tags, one to three of them, or nearly all."""
        chance = torch.rand(len(tags), 1, device=tags.device)
        few = torch.randint(1, 4, chance.shape, device=tags.device)
        most = ((tags != PAD).sum(1, keepdim=True) * 0.9).ceil().long()
        kept = torch.where(chance < 0.45, 0, torch.where(chance < 0.7, few, most))
        return multi_hot(_first(_shuffled(tags), kept), len(self.tags))

    def forward(self, batch: Batch) -> Tensor:
        bowls, hidden, weights = self._draw_bowls(batch.foods)
        tags = self._draw_tags(batch.tags)
        context = self.encode(bowls, tags)
        # Adding the tilt to the logits here leaves the model's own logits untilted.
        (targets, bias), tilt = self.food_targets(), self.weights.log()
        logits = F.linear(self.food_query(context), targets, bias + tilt)
        _rule_out(logits, bowls)
        predicted = logits.float().log_softmax(1)
        if self.teacher is None:
            fit = (predicted.gather(1, hidden.clamp(min=0)) * weights).sum()
        else:
            with torch.no_grad():
                taught = self.teacher(bowls, tags).float().add_(tilt)
                _rule_out(taught, bowls)
                wanted = taught.softmax(1).mul_(self.trust)
                rest = 1 - wanted.sum(1, keepdim=True)
                wanted.mul_(weights.sum(1, keepdim=True))
                wanted.scatter_add_(1, hidden.clamp(min=0), rest * weights)
            fit = (predicted * wanted).sum()
        similarity = self.recipe_query(context) @ gathered(batch.recipe).T * _RECIPE_SHARPNESS
        loss = _RECIPE_WEIGHT * in_batch_loss(similarity) - fit / mean_count(weights.sum())
        if not self.title_weight:
            return loss
        return loss + self.title_weight * self._title_loss(context, batch.title)

    def _title_loss(self, context: Tensor, title: Tensor) -> Tensor:
        """Guessing the dish's name teaches the encoder what kind of dish a bowl is."""
        if title.is_cpu:  # elsewhere, shapes must not depend on the data
            titled = title[:, 0] != PAD
            context, title = context[titled], title[titled]
        common = (title != PAD) & (title < _TITLE_WORDS)
        logits: Tensor = self.title_decoder(context)
        chosen = logits.float().log_softmax(1).gather(1, title.clamp(0, _TITLE_WORDS - 1))
        return -(chosen * common).sum() / mean_count(common.sum()).clamp(min=1e-3)
